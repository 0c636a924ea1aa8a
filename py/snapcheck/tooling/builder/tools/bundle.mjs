// Bundles the scripts and styles, given the patched files as JSON on stdin.
// Prints JSON: the files, and their npm packages.
import { readdirSync, realpathSync } from "node:fs";
import { json } from "node:stream/consumers";
import { build } from "esbuild";

const patched = Object.entries(/** @type {Record<string, string>} */ (await json(process.stdin)));
const unapplied = new Map(
  patched
    .filter(([path]) => path.endsWith(".js"))
    .map(([path, text]) => [realpathSync(`node_modules/${path}`), text]),
);
/** @type {import("esbuild").Plugin} */
const pyscript = {
  name: "pyscript",
  setup({ onLoad, onResolve }) {
    // Exclude PyScript's lazy imports that the page never uses: editors, terminals, packages.
    onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "dynamic-import" && !/(toml|error)\.js$/.test(path) ? { external: true } : null,
    );
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const contents = unapplied.get(path);
      return unapplied.delete(path) ? { contents } : null;
    });
  },
};

const OVERRIDES = "responsive.css"; // last, so that it wins at equal specificity
const styles = readdirSync("static/css")
  .filter((name) => name.endsWith(".css") && name !== OVERRIDES)
  .sort()
  .concat(OVERRIDES);
/** @type {Record<string, import("esbuild").BuildOptions>} */
const BUNDLES = {
  // An unsupported browser must still run the loader, which reports that it is unsupported.
  "loader.js": { entryPoints: ["static/loader/main.js"], format: "iife", target: "es2017" },
  "dev-loader.js": { entryPoints: ["static/dev/loader.js"], format: "iife" },
  "sw.js": { entryPoints: ["static/sw.js"], format: "iife" },
  "page.js": { entryPoints: ["static/page/main.js"] },
  "live.js": { entryPoints: ["static/live/main.js"] },
  "interpreter.js": { entryPoints: ["static/runtime/interpreter.js"], external: ["node:*"] },
  "core.js": { entryPoints: ["@pyscript/core"], plugins: [pyscript] },
  "styles.css": {
    stdin: {
      contents: styles.map((name) => `@import "./${name}";`).join("\n"),
      resolveDir: "static/css",
      loader: "css",
    },
  },
};

/** @type {Record<string, string>} */
const files = {};
const packages = new Set();
for (const [name, options] of Object.entries(BUNDLES)) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome112", "firefox121", "safari16.4"],
    ...options,
    write: false,
    metafile: true,
  }).catch(() => process.exit(1)); // esbuild has printed the error
  files[name] = outputFiles[0].text;
  for (const input of Object.keys(metafile.inputs)) {
    const match = input.match(/^(?!\(disabled\)).*node_modules\/(@[^/]+\/)?[^/]+/);
    if (match) packages.add(match[0]);
  }
}
if (unapplied.size) throw new Error(`Patched, but not bundled: ${[...unapplied.keys()]}`);
process.stdout.write(JSON.stringify({ files, packages: [...packages].sort() }));
