// Between JavaScript's values and a graft_value.
import { GraftError } from "./errors.js";
import { api, check, heap, listAt, nameAt, result, textAt, toUtf8, u32, withScratch } from "./runtime.js";
import { scalars, wrongType } from "./scalars.js";

/** @import { Layout } from "./layout.js" */
/** @import { Scratch } from "./runtime.js" */

/** A graft_value has its kind, the name of its type, and then the value. */
export const valueBytes = 32;
const payload = 8;

export const kinds = {
  nothing: 0,
  bool: 1,
  int: 2,
  float: 3,
  string: 4,
  vec3: 5,
  entity: 6,
  object: 7,
  list: 8,
  json: 9,
  any: 10,
};
const scalarsByKind = Object.keys(kinds).map((name) => scalars.get(name));

/** A value as tree files write it, which a key or a field of any type takes. */
export class Json {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** The value types of one world. */
export class Values {
  #layouts;

  /** @param {Map<string, Layout>} layouts */
  constructor(layouts) {
    this.#layouts = layouts;
  }

  /**
   * @param {number} at
   * @returns {any}
   */
  read(at) {
    const kind = u32(at);
    const scalar = scalarsByKind[kind];
    if (scalar || kind === kinds.nothing) {
      return scalar?.read(at + payload);
    }
    if (kind === kinds.list) {
      return listAt(at + payload, valueBytes, (item) => this.read(item));
    }
    if (kind === kinds.object) {
      return this.#layouts.get(textAt(u32(at + 4)))?.read(u32(at + payload));
    }
    return textAt(u32(at + payload), u32(at + payload + 4));
  }

  /**
   * @param {number} at
   * @param {any} value
   * @param {string} type
   * @param {Scratch} scratch
   */
  write(at, value, type, scratch) {
    const scalar = value instanceof Json ? undefined : scalars.get(type);
    if (scalar) {
      scalar.write(at + payload, value);
      heap.setUint32(at, kinds[/** @type {"int"} */ (type)], true);
      return;
    }
    const [kind, data, size] = this.#encode(value, type, scratch);
    [kind, 0, data, size].forEach((word, index) => heap.setUint32(at + 4 * index, word, true));
  }

  /**
   * @param {any} value
   * @param {string} type
   * @param {Scratch} scratch
   */
  make(value, type, scratch) {
    const at = scratch.allocate(valueBytes);
    this.write(at, value, type, scratch);
    return at;
  }

  /**
   * @param {any} value
   * @param {string} type
   * @param {Scratch} scratch
   * @returns {[kind: number, data: number, size: number]}
   */
  #encode(value, type, scratch) {
    const layout = this.#layouts.get(type);
    if (value instanceof Json || ((type === "string" || type === "tree") && typeof value === "string")) {
      const bytes = toUtf8(value instanceof Json ? value.text : value);
      return [value instanceof Json ? kinds.json : kinds.string, scratch.copy(bytes), bytes.length];
    }
    if (layout) {
      const object = scratch.allocate(layout.bytes);
      layout.write(object, value);
      return [kinds.object, object, layout.bytes];
    }
    if (!type.endsWith("[]") || !Array.isArray(value)) {
      throw wrongType(value, type);
    }
    const items = scratch.allocate(valueBytes * value.length);
    for (const [index, item] of value.entries()) {
      this.write(items + valueBytes * index, item, type.slice(0, -2), scratch);
    }
    return [kinds.list, items, value.length];
  }
}

/** The keys that an agent, a group or a node sees. */
export class Keys {
  #values;
  #owner;
  #functions;

  /**
   * @internal
   * @param {Values} values
   * @param {"agent" | "group" | "context"} kind
   * @param {number} handle
   * @param {number | bigint} id
   */
  constructor(values, kind, handle, id) {
    this.#values = values;
    this.#owner = /** @type {const} */ ([handle, id]);
    this.#functions = { get: api[`graft_${kind}_get`], set: api[`graft_${kind}_set`] };
  }

  /**
   * An int or an entity is a BigInt only where a number would not be exact. A list or an object is a copy.
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    return this.#values.read(this.#read(key, kinds.any));
  }

  /**
   * The value as tree files write it.
   * @param {string} key
   * @returns {string}
   */
  getJson(key) {
    return this.#values.read(this.#read(key, kinds.json));
  }

  /**
   * The name of the key's type, or undefined if there is no such key.
   * @param {string} key
   */
  typeOf(key) {
    return textAt(u32(this.#read(key, kinds.nothing) + 4)) || undefined;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    // For a key that is not there, the library tells why.
    const type = this.typeOf(key) ?? this.get(key);
    withScratch((scratch) => {
      try {
        check(this.#functions.set(...this.#owner, nameAt(key, scratch), this.#values.make(value, type, scratch)));
      } catch (error) {
        throw error instanceof GraftError && !error.message.includes(key)
          ? new GraftError(error.code, `"${key}": ${error.message}`)
          : error;
      }
    });
  }

  /**
   * @param {string} key
   * @param {number} wanted
   */
  #read(key, wanted) {
    withScratch((scratch) => check(this.#functions.get(...this.#owner, nameAt(key, scratch), wanted, result())));
    return result();
  }
}

/**
 * JSON.stringify(), but a BigInt is a number and a vector is a list, as tree files have them.
 * @param {any} value
 * @returns {string}
 */
function toJson(value) {
  if (value instanceof Json || typeof value === "bigint") {
    return value instanceof Json ? value.text : String(value);
  }
  if (Array.isArray(value)) {
    return `[${value.map(toJson)}]`;
  }
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value) ?? "null";
  }
  if (
    ["x", "y", "z"].every((axis) => typeof value[axis] === "number") &&
    (value.constructor !== Object || Object.keys(value).length === 3)
  ) {
    return toJson([value.x, value.y, value.z]);
  }
  return `{${Object.entries(value).map(([name, field]) => `${JSON.stringify(name)}:${toJson(field)}`)}}`;
}

/**
 * It returns false if the event found no room, or nobody to go to. The tree's declaration gives each field its type.
 * @param {Values} values
 * @param {string} name
 * @param {Record<string, unknown>} data
 * @param {(event: number) => number} deliver It takes a graft_event.
 */
export function send(values, name, data, deliver) {
  return withScratch((scratch) => {
    const fields = Object.entries(data);
    const fieldBytes = 8 + valueBytes;
    const first = scratch.allocate(fieldBytes * fields.length);
    for (const [index, [field, value]] of fields.entries()) {
      const fieldName = nameAt(field, scratch);
      heap.setUint32(first + fieldBytes * index, fieldName, true);
      values.write(first + fieldBytes * index + 8, new Json(toJson(value)), "", scratch);
    }
    return check(deliver(scratch.words([nameAt(name, scratch), first, fields.length])), [
      "tooManyEvents",
      "staleAgent",
    ]);
  });
}
