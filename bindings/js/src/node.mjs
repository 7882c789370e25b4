// In Node.js, the WebAssembly and any tree that is not given come from the disk.
import { readFileSync } from "node:fs";

import { platform } from "./files.js";
import { init as initFrom } from "./index.js";

export * from "./index.js";

/** @type {typeof initFrom} */
export function init(source = readFileSync(new URL("../graft.wasm", import.meta.url))) {
  platform.readFile = (path) => readFileSync(path);
  return initFrom(source);
}
