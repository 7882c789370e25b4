// A value type, a state or a memory, as plain bytes that the library can copy, save and hash.
import { GraftError } from "./errors.js";
import { bytesAt, heap, textAt, toUtf8 } from "./runtime.js";
import { scalars, wrongType } from "./scalars.js";

/** @import { Scratch } from "./runtime.js" */
/** @import { Shape } from "./scalars.js" */

/**
 * @typedef {object} FieldOptions
 * @property {string} type It is "bool", "int", "float", "vec3", "entity", "string", a value type, or "child": a child's
 *   index, which a reload keeps true or makes -1.
 * @property {unknown} [default]
 * @property {number} [capacity] The most bytes that a string holds; 63 unless this says otherwise.
 */

/** @typedef {Record<string, string | FieldOptions>} Fields Each is a type's name, or options. */

const nestedKind = 8;

/**
 * @param {number} capacity
 * @returns {Shape}
 */
function textShape(capacity) {
  return {
    bytes: capacity + 1,
    fieldKind: 6,
    read: (at) => textAt(at),
    write(at, value) {
      const bytes = toUtf8(value);
      if (bytes.length > capacity || bytes.includes(0)) {
        throw new GraftError("badValue", `this text holds at most ${capacity} bytes, and no NUL`);
      }
      bytesAt(at, capacity + 1)
        .fill(0)
        .set(bytes);
    },
  };
}

/** @type {Shape} */
const childShape = {
  bytes: 4,
  fieldKind: 7,
  read: (at) => heap.getInt32(at, true),
  write(at, value) {
    if (value !== (value | 0)) {
      throw wrongType(value, "child");
    }
    heap.setInt32(at, value, true);
  },
};

/** It is a Shape too, so that one can be a field of another. */
export class Layout {
  fieldKind = nestedKind;
  /** @type {{ name: string, shape: Shape, offset: number, initial: unknown }[]} */
  #fields = [];
  /** @type {string[]} */
  #choices = [];

  /**
   * @param {Fields | string[]} members An enum is a list of names.
   * @param {Map<string, Layout>} valueTypes
   * @param {boolean} [isTransient]
   */
  constructor(members, valueTypes, isTransient = false) {
    this.isTransient = isTransient;
    this.bytes = 0;
    if (Array.isArray(members)) {
      this.#choices = [...members];
      this.bytes = 4;
      return;
    }
    for (const [name, given] of Object.entries(members)) {
      const { type, capacity = 63, default: initial } = typeof given === "string" ? { type: given } : given;
      const special = type === "string" ? textShape(capacity) : type === "child" && childShape;
      const shape = special || (scalars.get(type) ?? valueTypes.get(type));
      if (!shape) {
        throw new GraftError("wrongType", `the field "${name}" cannot have the type ${JSON.stringify(type)}`);
      }
      this.#fields.push({ name, shape, offset: this.bytes, initial });
      this.bytes += shape.bytes;
    }
  }

  /** @param {number} at */
  read(at) {
    if (this.#choices.length > 0) {
      return this.#choices[heap.getUint32(at, true)];
    }
    // A change to a copy would be lost.
    return Object.freeze(
      Object.fromEntries(this.#fields.map(({ name, shape, offset }) => [name, shape.read(at + offset)])),
    );
  }

  /**
   * A field that is left out gets its default.
   * @param {number} at
   * @param {any} value
   */
  write(at, value) {
    if (this.#choices.length > 0) {
      if (!this.#choices.includes(value)) {
        throw new GraftError("badValue", `the value must be one of ${JSON.stringify(this.#choices)}`);
      }
      heap.setUint32(at, this.#choices.indexOf(value), true);
      return;
    }
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw wrongType(value, "object");
    }
    const stray = Object.keys(value).find((name) => !this.#fields.some((field) => field.name === name));
    if (stray !== undefined) {
      throw new GraftError("unknownKey", `the type has no field "${stray}"`);
    }
    this.#writeDefaults(at);
    for (const { name, shape, offset } of this.#fields.filter((field) => Object.hasOwn(value, field.name))) {
      shape.write(at + offset, value[name]);
    }
  }

  /**
   * Gives an object whose properties are the fields, in place.
   * @param {() => number} address
   * @returns {Record<string, any>}
   */
  view(address) {
    const view = {};
    for (const { name, shape, offset } of this.#fields) {
      Object.defineProperty(view, name, {
        enumerable: true,
        get:
          shape.fieldKind === 4
            ? () => Object.freeze(shape.read(address() + offset))
            : () => shape.read(address() + offset),
        set(value) {
          shape.write(address() + offset, value);
        },
      });
    }
    return Object.freeze(view);
  }

  /**
   * Gives a graft_layout.
   * @param {Scratch} scratch
   * @returns {number}
   */
  describe(scratch) {
    const initial = scratch.allocate(this.bytes);
    this.#writeDefaults(initial);
    const fields = this.#fields.flatMap(({ name, shape, offset }) => [
      scratch.text(name),
      offset,
      shape.bytes,
      shape.fieldKind,
      0,
      shape instanceof Layout ? shape.describe(scratch) : 0,
    ]);
    const choices = this.#choices.map((name) => scratch.text(name));
    return scratch.words([
      32,
      this.bytes,
      initial,
      scratch.words(fields),
      this.#fields.length,
      scratch.words(choices),
      choices.length,
      this.isTransient,
    ]);
  }

  /** @param {number} at */
  #writeDefaults(at) {
    bytesAt(at, this.bytes).fill(0);
    for (const { shape, offset, initial } of this.#fields) {
      if (initial !== undefined) {
        shape.write(at + offset, initial);
      } else if (shape instanceof Layout) {
        shape.#writeDefaults(at + offset);
      }
    }
  }
}
