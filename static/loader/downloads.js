// Starts the downloads early, counts the bytes, and serves each response to PyScript or Pyodide
// when they fetch it. Neither reports progress or a failed download itself.
import { hasServiceWorker } from "./offline.js";
import { reportDownloadProgress, showError } from "./panel.js";
import { getAssetUrl, release } from "./release.js";

const WASM_MEDIA_TYPE = "application/wasm";
const FAILURE_FLAG_KEY = "snapcheck:download-failed";
const NEARLY_COMPLETE_FRACTION = 0.99; // the remainder takes about one request's round trip
const totalBytes = Object.values(release.downloads).reduce((sum, size) => sum + size);
const isCached = hasServiceWorker();
let receivedBytes = 0;

/** @typedef {ReturnType<typeof trackDownload>} Download */

/**
 * Returns a rejection handler that reports `code` and never settles, which halts startup.
 * @type {(code: import("./panel.js").ErrorCode) => (error: unknown) => Promise<never>}
 */
const createFailureHandler = (code) => (error) => {
  console.error(error);
  showError(code);
  return new Promise(() => {});
};

/** Reads and clears the flag that a download failed, and may be corrupt in the HTTP cache. */
function consumeFailureFlag() {
  try {
    const hasFailed = FAILURE_FLAG_KEY in sessionStorage;
    delete sessionStorage[FAILURE_FLAG_KEY];
    return hasFailed;
  } catch {
    return false; // storage is blocked
  }
}

/** @param {unknown} error */
function handleDownloadFailure(error) {
  try {
    sessionStorage[FAILURE_FLAG_KEY] = "";
  } catch {} // storage is blocked
  return createFailureHandler("download")(error);
}

/** @param {number} byteCount */
function addReceivedBytes(byteCount) {
  receivedBytes += byteCount;
  reportDownloadProgress(receivedBytes / totalBytes);
}

/**
 * @param {Response} response
 * @param {number} expectedSize
 * @param {() => void} onNearlyComplete
 */
async function countBytes(response, expectedSize, onNearlyComplete) {
  // The service worker verified the file when it cached it, so it is not read twice.
  if (isCached) return addReceivedBytes(expectedSize);
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.clone().body).getReader();
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    addReceivedBytes(chunk.value.length);
    if (size > NEARLY_COMPLETE_FRACTION * expectedSize) onNearlyComplete();
  }
  // Some hosts serve an HTML page with status 200 for a missing file.
  if (size !== expectedSize)
    throw new Error(`${response.url} has ${size} bytes, not ${expectedSize}`);
}

/**
 * @param {string} name
 * @param {Promise<Response>} request
 */
function trackDownload(name, request) {
  const response = request
    .then((result) => {
      if (!result.ok) throw new Error(`${result.url} returned HTTP ${result.status}`);
      return result;
    })
    .catch(handleDownloadFailure);
  let onNearlyComplete = () => {};
  /** @type {Promise<void>} */
  const nearlyComplete = new Promise((resolve) => (onNearlyComplete = resolve));
  const complete = response
    .then((result) => countBytes(result, release.downloads[name], onNearlyComplete))
    .catch(handleDownloadFailure);
  return { response, nearlyComplete, complete };
}

/** @param {Download} download */
async function compileWasm({ response, complete }) {
  let wasmResponse = await response;
  // Only the original response can use the browser's cache of compiled code.
  if (wasmResponse.headers.get("Content-Type") !== WASM_MEDIA_TYPE) {
    wasmResponse = new Response(wasmResponse.body, {
      headers: { "Content-Type": WASM_MEDIA_TYPE },
    });
  }
  try {
    return await WebAssembly.compileStreaming(wasmResponse);
  } catch (error) {
    await complete; // a failed download is reported first, as the cause
    return createFailureHandler("oldWasm")(error);
  }
}

/**
 * Returns a function that restores the native `fetch` and `instantiateStreaming`.
 * @param {Promise<unknown>} firstPaint
 */
export function startDownloads(firstPaint) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const cache = consumeFailureFlag() ? "reload" : "default";
  /** @type {Map<string, Download>} */
  const downloadsByUrl = new Map();
  /** @type {(name: string, prerequisite: Promise<unknown> | false) => Download} */
  const startDownload = (name, prerequisite) => {
    const sendRequest = () => fetch(getAssetUrl(name), { cache });
    const download = trackDownload(
      name,
      prerequisite ? prerequisite.then(sendRequest) : sendRequest(),
    );
    downloadsByUrl.set(getAssetUrl(name), download);
    return download;
  };

  // From the network it starts at once. From the cache it waits for the first paint.
  const wasm = startDownload("pyodide.asm.wasm", isCached && firstPaint);
  const compiled = compileWasm(wasm);
  for (const name of ["pyscript.toml", "main.py"]) startDownload(name, firstPaint);
  // In sequence: each downloads while the previous is processed, without competing for bandwidth.
  const stdlib = startDownload("python_stdlib.zip", isCached ? firstPaint : wasm.nearlyComplete);
  for (const name of ["library.pack", "snapcheck.pack"]) startDownload(name, stdlib.complete);

  globalThis.fetch = (url, ...options) => {
    const download = downloadsByUrl.get(new URL(String(url), location.href).href);
    return download ? download.complete.then(() => download.response) : fetch(url, ...options);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    const instance = await WebAssembly.instantiate(module, imports).catch(
      createFailureHandler("oldWasm"),
    );
    return { module, instance };
  };
  return () => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    downloadsByUrl.clear();
  };
}

/** @param {string[]} names */
export function preloadModules(...names) {
  for (const name of names) {
    const link = document.createElement("link");
    Object.assign(link, { rel: "modulepreload", href: getAssetUrl(name) });
    document.head.append(link);
  }
}
