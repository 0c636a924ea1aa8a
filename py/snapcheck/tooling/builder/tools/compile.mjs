// Compiles packs of bytecode with Pyodide: `compile.mjs library|app DIRECTORY`, with a job as JSON
// on stdin. `library` writes python_stdlib.zip and the library packs to DIRECTORY; `app` reads
// those and writes the app's packs. The job supplies every module name.
import { readFileSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

// zstd levels: the fastest for intermediate files, and the smallest for shipped ones.
const MIN_LEVEL = 1;
const MAX_LEVEL = 19;

const [task, directory] = process.argv.slice(2);
/** @typedef {Record<"sources" | "patched", Record<string, string>>} Sources by path */
/** @typedef {Sources & Record<"startup" | "deferred" | "browserOnly", string[]>} Job */
const job = /** @type {Job} */ (await json(process.stdin));
/** @type {(name: string, bytes: { toJs(): Uint8Array }) => void} */
const writeOutput = (name, bytes) => writeFileSync(`${directory}/${name}`, bytes.toJs());

/** @param {Parameters<typeof loadPyodide>[0]} [options] */
async function startPython(options) {
  // A fixed hash seed makes the output, and so the asset paths, reproducible.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env, ...options });
  for (const name of ["packs.py", "import_tracer.py"]) {
    pyodide.FS.writeFile(name, readFileSync(new URL(name, import.meta.url)));
  }
  return pyodide;
}
/** @type {(names: string[], excluded: string[]) => string[]} */
const excludeNames = (names, excluded) => names.filter((name) => !excluded.includes(name));
const startTrimmedPython = () => startPython({ stdLibURL: `${directory}/python_stdlib.zip` });

/**
 * Import `names` in `pyodide`, and return the import_tracer module.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} names
 * @param {boolean} isOptional whether to ignore a name that is not a module
 */
function importModules(pyodide, names, isOptional) {
  const tracer = pyodide.pyimport("import_tracer");
  tracer.import_modules.callKwargs(names, { is_optional: isOptional });
  return tracer;
}

async function compileLibrary() {
  const stock = await startPython();
  for (const [path, source] of Object.entries(job.sources)) {
    stock.FS.mkdirTree(stock.PATH.dirname(`${stock.FS.cwd()}/${path}`));
    stock.FS.writeFile(path, source);
  }
  const paths = importModules(stock, [...job.startup, ...job.deferred], true).list_stdlib_paths();
  const packs = stock.pyimport("packs");
  const sources = packs.read_stdlib_sources(paths);
  for (const path in job.patched) {
    if (!sources.has(path)) throw new Error(`${path} is patched, but nothing imports it`);
  }
  sources.update(stock.toPy({ ...job.patched, ...job.sources }));
  const modules = packs.compile_modules(sources);

  // Patched modules import less, so restart on them to find which modules each phase needs.
  writeOutput("python_stdlib.zip", packs.create_stdlib_zip(modules, [...modules], MIN_LEVEL));
  const trimmed = await startTrimmedPython();
  /** @type {(names: string[]) => string[]} */
  const traceImports = (names) => importModules(trimmed, names, true).list_modules().toJs();
  const bootstrap = traceImports([]);
  const snippets = trimmed.pyimport("import_tracer").record_snippets();
  const startup = [...traceImports(job.startup), ...job.browserOnly];
  const startupSnippets = stock.toPy(snippets.toJs());
  const deferred = excludeNames(traceImports(job.deferred), startup);
  writeOutput("python_stdlib.zip", packs.create_stdlib_zip(modules, bootstrap, MAX_LEVEL));
  writeOutput(
    "library.pack",
    packs.create_pack(modules, excludeNames(startup, bootstrap), startupSnippets, MAX_LEVEL),
  );
  writeOutput(
    "library-later.pack",
    packs.create_pack(modules, deferred, stock.toPy({}), MAX_LEVEL),
  );
}

async function compileApp() {
  const stock = await startPython();
  const packs = stock.pyimport("packs");
  const modules = packs.compile_modules(stock.toPy(job.sources));
  const names = [...modules];

  // Importing the app checks that the trimmed library is complete, and records the snippets.
  const trimmed = await startTrimmedPython();
  for (const name of ["library.pack", "library-later.pack"]) {
    trimmed.FS.writeFile(`/lib/packs/${name}`, readFileSync(`${directory}/${name}`));
  }
  const fullPack = packs.create_pack(modules, names, stock.toPy({}), MIN_LEVEL);
  trimmed.FS.writeFile("/lib/packs/app", fullPack.toJs());
  const snippets = trimmed.pyimport("import_tracer").record_snippets();
  const namesByFile = {
    "snapcheck.pack": job.startup,
    "snapcheck-later.pack": excludeNames(names, job.startup),
  };
  for (const [file, packNames] of Object.entries(namesByFile)) {
    snippets.clear();
    importModules(trimmed, excludeNames(packNames, job.browserOnly), false);
    const packSnippets = stock.toPy(snippets.toJs());
    writeOutput(file, packs.create_pack(modules, packNames, packSnippets, MAX_LEVEL));
  }
}

await (task === "library" ? compileLibrary : compileApp)().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
