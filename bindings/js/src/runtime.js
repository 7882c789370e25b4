// The WebAssembly instance, and its memory.
import { codeOf, GraftError } from "./errors.js";

/**
 * The functions of graft.h. Each takes numbers, but a BigInt for a 64-bit integer.
 * @type {Record<string, (...words: (number | bigint | boolean)[]) => number>}
 */
export let api;

/**
 * It is replaced when the memory grows, which any call may cause.
 * @type {DataView}
 */
export let heap;

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Promise<void> | undefined} */
let loading;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function viewMemory() {
  heap = new DataView(memory.buffer);
}

/** Graft uses no system call, but the C library refers to a few. Each answers that it is not supported. */
const noSystem = new Proxy({}, { get: () => () => 52 });

/**
 * @param {WebAssembly.ModuleImports} callbacks
 * @param {() => Promise<BufferSource | WebAssembly.Module>} getSource
 */
export function instantiate(callbacks, getSource) {
  const load = async () => {
    const source = await getSource();
    const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
    const { exports } = await WebAssembly.instantiate(module, {
      graft: callbacks,
      env: { emscripten_notify_memory_growth: viewMemory },
      wasi_snapshot_preview1: Object.setPrototypeOf({ environ_sizes_get: () => 0, environ_get: () => 0 }, noSystem),
    });
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    viewMemory();
    api = /** @type {typeof api} */ (exports);
    api._initialize();
  };
  return (loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  }));
}

export function requireInit() {
  if (!api) {
    throw new Error("Graft has not been loaded: first await init()");
  }
}

/** @param {number} at */
export function u32(at) {
  return heap.getUint32(at, true);
}

/**
 * It views the memory, so copy it before the next call.
 * @param {number} at
 * @param {number} size
 */
export function bytesAt(at, size) {
  return new Uint8Array(heap.buffer, at, size);
}

/** @param {number} at The address of a graft_bytes. */
export function copyOfBytesAt(at) {
  return bytesAt(u32(at), u32(at + 4)).slice();
}

/**
 * @param {number} at
 * @param {number} [size] Without it, the text ends at its NUL.
 */
export function textAt(at, size = new Uint8Array(heap.buffer, at).indexOf(0)) {
  return at === 0 ? "" : decoder.decode(bytesAt(at, size));
}

/** @param {string} text */
export function toUtf8(text) {
  if (typeof text !== "string" || /\p{Surrogate}/u.test(text)) {
    throw new GraftError(
      "badValue",
      typeof text === "string" ? "a text has half of a character" : `${typeof text} is not text`,
    );
  }
  return encoder.encode(text);
}

/**
 * Throws unless the graft_error is OK or one of those that are expected. It returns whether it is OK.
 * @param {number} code
 * @param {import("./errors.js").ErrorCode[]} [expected]
 */
export function check(code, expected) {
  if (code !== 0 && !expected?.includes(codeOf(code))) {
    throw new GraftError(codeOf(code), textAt(api.graft_last_error()).trimEnd());
  }
  return code === 0;
}

/** Memory for the arguments of a call. */
export class Scratch {
  /** @type {number[]} */
  #blocks = [];

  /**
   * It is all zeros.
   * @param {number} size
   */
  allocate(size) {
    const at = size < 2 ** 31 ? api.malloc(size + 1) : 0;
    if (at === 0) {
      throw new GraftError("outOfMemory", "there is not enough memory");
    }
    this.#blocks.push(at);
    bytesAt(at, size + 1).fill(0);
    return at;
  }

  /**
   * A NUL follows the copy.
   * @param {Uint8Array} bytes
   */
  copy(bytes) {
    const at = this.allocate(bytes.length);
    bytesAt(at, bytes.length).set(bytes);
    return at;
  }

  /** @param {string | undefined} text */
  text(text) {
    if (typeof text === "string" && text.includes("\0")) {
      throw new GraftError("badValue", "a name or a path cannot hold a NUL");
    }
    return text === undefined ? 0 : this.copy(toUtf8(text));
  }

  /**
   * Gives a struct whose fields are each a pointer or a 32-bit number.
   * @param {(number | boolean)[]} words
   */
  words(words) {
    const at = this.allocate(4 * words.length);
    words.forEach((word, index) => heap.setUint32(at + 4 * index, Number(word), true));
    return at;
  }

  /** It can be used again afterwards. */
  free() {
    while (this.#blocks.length > 0) {
      api.free(/** @type {number} */ (this.#blocks.pop()));
    }
  }
}

/**
 * @template T
 * @param {(scratch: Scratch) => T} work
 */
export function withScratch(work) {
  const scratch = new Scratch();
  try {
    return work(scratch);
  } finally {
    scratch.free();
  }
}

const lasting = new Scratch();
/** @type {Map<string, number>} */
const names = new Map();
let resultPlace = 0;

/**
 * Gives the address of a name. The first few thousand are kept, so that a tick need not encode them.
 * @param {string} name
 * @param {Scratch} scratch
 */
export function nameAt(name, scratch) {
  let at = names.get(name);
  if (at === undefined) {
    const isKept = names.size < 4096 && name?.length <= 256;
    at = (isKept ? lasting : scratch).text(name);
    if (isKept) {
      names.set(name, at);
    }
  }
  return at;
}

/** The place for a call's result. Calls fill it last, so nested ones can share it, but read it at once. */
export function result() {
  return (resultPlace ||= lasting.allocate(64));
}

/**
 * @template T
 * @param {number} at It holds the address of an array, and then its length.
 * @param {number} stride
 * @param {(item: number) => T} read
 */
export function listAt(at, stride, read) {
  const first = u32(at);
  return Array.from({ length: u32(at + 4) }, (_, index) => read(first + stride * index));
}
