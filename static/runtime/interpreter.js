// The module that PyScript imports as its interpreter: Pyodide, configured for this site.
import { loadPyodide as loadStockPyodide, version } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

export { version };

const DOWNLOAD_TIMEOUT_MS = 45_000;

const loader = /** @type {HTMLElement} */ (document.querySelector("script[data-release]"));
/** @type {typeof import("../loader/release.js").release} */
const { assets, later } = JSON.parse(loader.dataset.release ?? "");
/** @param {string} name */
const getAssetUrl = (name) => new URL(assets[name], location.href).href;

/**
 * Downloads and opens the bytecode packs that the first screen does not need.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
async function fetchDeferredPacks(pyodide) {
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const packs = Object.entries(later).map(async ([name, integrity]) => {
    // The retry bypasses a corrupt copy in the HTTP cache.
    const response = await fetch(getAssetUrl(name), { integrity, signal }).catch(() =>
      fetch(getAssetUrl(name), { integrity, signal, cache: "reload" }),
    );
    return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
  });
  for (const { name, bytes } of await Promise.all(packs)) {
    pyodide.FS.writeFile(`/lib/packs/${name}`, bytes);
  }
  pyodide.pyimport("sitecustomize").open_new_packs(); // now, so that no tap pays for it
}

/** @param {Parameters<typeof loadStockPyodide>[0]} options */
export async function loadPyodide(options) {
  const pyodide = await loadStockPyodide({
    ...options,
    indexURL: new URL(".", getAssetUrl("pyodide.asm.wasm")).href,
    stdLibURL: getAssetUrl("python_stdlib.zip"),
    createPyodideModule: (await import(getAssetUrl("pyodide.asm.js"))).default,
    // Nothing is installed at run time.
    lockFileContents: /** @type {import("pyodide").Lockfile} */ ({ info, packages: {} }),
  });
  /** @type {Promise<void> | null} */
  let pendingFetch = null;
  const snapcheckFetchCode = () =>
    (pendingFetch ??= fetchDeferredPacks(pyodide).catch((error) => {
      pendingFetch = null;
      dispatchEvent(new Event("snapcheck:code-download-failed"));
      throw error;
    }));
  Object.assign(globalThis, { snapcheckFetchCode });
  const enableGarbageCollection = () => {
    const gc = pyodide.pyimport("gc");
    gc.freeze(); // modules are never freed, so exclude them from later collections
    gc.enable();
  };
  addEventListener("py:done", enableGarbageCollection, { once: true });
  return pyodide;
}
