// Rasterizes the SVG on stdin to a PNG of the given width on stdout.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

await initWasm(readFileSync(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
/** @type {import("@resvg/resvg-wasm").ResvgRenderOptions["fitTo"]} */
const fitTo = { mode: "width", value: Number(process.argv[2]) };
process.stdout.write(new Resvg(await text(process.stdin), { fitTo }).render().asPng());
