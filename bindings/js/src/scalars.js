// The built-in types that are plain bytes, both in a graft_value and in a layout.
import { GraftError } from "./errors.js";
import { heap } from "./runtime.js";

/** @typedef {{ x: number, y: number, z: number }} Vec3 */

/**
 * @typedef {object} Shape How one type lies in memory.
 * @property {number} bytes
 * @property {number} fieldKind A graft_field_kind.
 * @property {(at: number) => any} read
 * @property {(at: number, value: any) => void} write
 */

/**
 * @param {unknown} value
 * @param {string} type
 */
export function wrongType(value, type) {
  const shown = typeof value === "number" || typeof value === "bigint" || !value ? String(value) : `a ${typeof value}`;
  return new GraftError("wrongType", `${shown} does not fit the type ${type}`);
}

/**
 * A 64-bit integer is a number where that is exact, and else a BigInt.
 * @param {number} at
 * @param {boolean} isSigned
 */
export function readWhole(at, isSigned) {
  const high = isSigned ? heap.getInt32(at + 4, true) : heap.getUint32(at + 4, true);
  const number = high * 2 ** 32 + heap.getUint32(at, true);
  if (Number.isSafeInteger(number)) {
    return number;
  }
  return isSigned ? heap.getBigInt64(at, true) : heap.getBigUint64(at, true);
}

/**
 * @param {unknown} value
 * @param {string} type It is signed only if this is "int".
 */
export function toWhole(value, type) {
  const whole = typeof value === "bigint" || Number.isInteger(value) ? BigInt(/** @type {number} */ (value)) : null;
  if (whole === null || whole !== (type === "int" ? BigInt.asIntN : BigInt.asUintN)(64, whole)) {
    throw wrongType(value, type);
  }
  return whole;
}

/**
 * @param {string} type
 * @param {number} fieldKind
 * @returns {Shape}
 */
function wholeShape(type, fieldKind) {
  const isSigned = type === "int";
  return {
    bytes: 8,
    fieldKind,
    read: (at) => readWhole(at, isSigned),
    write(at, value) {
      if (Number.isSafeInteger(value) && (isSigned || value >= 0)) {
        heap.setUint32(at, value, true);
        heap.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
      } else {
        heap.setBigUint64(at, toWhole(value, type), true);
      }
    },
  };
}

/**
 * @param {unknown} value
 * @param {string} type
 */
function toNumber(value, type) {
  if (typeof value !== "number") {
    throw wrongType(value, type);
  }
  return value;
}

/** @type {Map<string, Shape>} */
export const scalars = new Map([
  [
    "bool",
    {
      bytes: 1,
      fieldKind: 0,
      read: (at) => heap.getUint8(at) !== 0,
      write(at, value) {
        if (typeof value !== "boolean") {
          throw wrongType(value, "bool");
        }
        heap.setUint8(at, Number(value));
      },
    },
  ],
  ["int", wholeShape("int", 1)],
  [
    "float",
    {
      bytes: 8,
      fieldKind: 3,
      read: (at) => heap.getFloat64(at, true),
      write: (at, value) => heap.setFloat64(at, toNumber(value, "float"), true),
    },
  ],
  [
    "vec3",
    {
      bytes: 24,
      fieldKind: 4,
      read: (at) => ({
        x: heap.getFloat64(at, true),
        y: heap.getFloat64(at + 8, true),
        z: heap.getFloat64(at + 16, true),
      }),
      write(at, value) {
        const parts = Array.isArray(value) && value.length === 3 ? value : [value?.x, value?.y, value?.z];
        parts.map((part) => toNumber(part, "vec3")).forEach((part, axis) => heap.setFloat64(at + 8 * axis, part, true));
      },
    },
  ],
  ["entity", wholeShape("entity", 5)],
]);

/**
 * Gives a number where one is exact.
 * @param {bigint} whole It is not negative.
 */
export function narrowed(whole) {
  return whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : whole;
}

/** @param {bigint} agentId */
export function slotOf(agentId) {
  return Number(BigInt.asUintN(32, agentId));
}
