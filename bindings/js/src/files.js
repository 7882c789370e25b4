import { describeThrown } from "./errors.js";
import { api, check, heap, result, Scratch, textAt, toUtf8, u32, withScratch } from "./runtime.js";

/** @typedef {string | Uint8Array | object} Source A file's text or bytes, or the value that it holds. */
/** @typedef {(path: string) => Source | undefined} FileReader It returns undefined for a file that is not there. */

/** @type {{ readFile: FileReader }} */
export const platform = { readFile: () => undefined };

/** @param {Source} source */
function bytesOf(source) {
  if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    return new Uint8Array(source).slice();
  }
  // A bundler gives an imported file as a module.
  const value =
    Object.prototype.toString.call(source) === "[object Module]" ? /** @type {any} */ (source).default : source;
  return toUtf8(typeof value === "string" ? value : JSON.stringify(value, null, 2));
}

/** The files of one world: those that it was given, and then those of its reader. */
export class Files {
  /** @type {Map<string, Uint8Array>} */
  #given = new Map();
  /** @type {Set<string>} */
  #read = new Set();
  #reply = new Scratch();
  #reader;

  /** @param {FileReader} [reader] */
  constructor(reader = platform.readFile) {
    this.#reader = reader;
  }

  /**
   * It takes all of them, or else none. It returns whether the world has read any of them before.
   * @param {number} world
   * @param {Record<string, Source>} sources
   */
  give(world, sources) {
    const files = Object.entries(sources).map(([path, source]) => {
      withScratch((scratch) => check(api.graft_world_tidy_path(world, scratch.text(path), result())));
      return /** @type {const} */ ([textAt(u32(result())), bytesOf(source)]);
    });
    files.forEach(([path, bytes]) => this.#given.set(path, bytes));
    return files.some(([path]) => this.#read.has(path));
  }

  /**
   * @param {string} path
   * @param {number} contents It is a graft_bytes, for the file or the reason why it cannot be read.
   */
  read(path, contents) {
    /** @param {Uint8Array} bytes */
    const reply = (bytes) => {
      const at = this.#reply.copy(bytes);
      heap.setUint32(contents, at, true);
      heap.setUint32(contents + 4, bytes.length, true);
    };
    this.#reply.free();
    try {
      const source = this.#given.get(path) ?? this.#reader(path);
      if (source === undefined || source === null) {
        return false;
      }
      if (typeof (/** @type {any} */ (source).then) === "function") {
        throw new Error("readFile returned a promise; fetch the file first, and pass it to load()");
      }
      reply(bytesOf(source));
      this.#read.add(path);
      return true;
    } catch (thrown) {
      reply(toUtf8(describeThrown(thrown).split("\n")[0]));
      return false;
    }
  }

  free() {
    this.#reply.free();
  }
}
