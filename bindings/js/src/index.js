import { instantiate } from "./runtime.js";
import { callbacks } from "./callbacks.js";

export { Agent, Group, Tree } from "./agent.js";
export { Child, Context } from "./context.js";
export { GraftError } from "./errors.js";
export { Registry } from "./registry.js";
export { Task } from "./task.js";
export { Json } from "./values.js";
export { Snapshot, World } from "./world.js";

/**
 * Loads the WebAssembly. Await it once, before making a world.
 * @param {URL | string | BufferSource | WebAssembly.Module} [source] The package's graft.wasm, unless this gives
 *   another address for it, or its bytes.
 * @returns {Promise<void>}
 */
export function init(source = new URL("../graft.wasm", import.meta.url)) {
  return instantiate(callbacks, async () => {
    if (typeof source !== "string" && !(source instanceof URL)) {
      return source;
    }
    const response = await fetch(source);
    if (!response.ok) {
      throw new Error(`cannot fetch ${source}: ${response.status}`);
    }
    return response.arrayBuffer();
  });
}
