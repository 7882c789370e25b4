/** @import { Diagnostic } from "./reports.js" */

const codes = /** @type {const} */ ([
  "none",
  "staleAgent",
  "unknownTree",
  "unknownKey",
  "wrongType",
  "badValue",
  "tooManyEvents",
  "staleSnapshot",
  "busy",
  "fault",
  "badSave",
  "newerSave",
  "brokenTree",
  "fileFailed",
  "staleTicket",
  "notSerializable",
  "treeInUse",
  "outOfMemory",
  "unsupported",
]);
const codesFrom100 = /** @type {const} */ (["staleHandle", "noEvent"]);

/** @typedef {typeof codes[number] | typeof codesFrom100[number]} ErrorCode */

/**
 * @param {number} number A graft_error.
 * @returns {ErrorCode}
 */
export function codeOf(number) {
  return number < 100 ? codes[number] : codesFrom100[number - 100];
}

/** A call was refused, and has changed nothing. */
export class GraftError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "GraftError";
    this.code = code;
    /**
     * The problems of a tree that did not load.
     * @type {Diagnostic[]}
     */
    this.diagnostics = [];
  }
}

/**
 * Anything can be thrown, even what cannot become a text.
 * @param {unknown} thrown
 */
export function describeThrown(thrown) {
  try {
    const text = String(thrown);
    const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
    return (stack.startsWith(text) ? stack : `${text} ${stack}`).trim().replace(/[\0\p{Surrogate}]/gu, "?");
  } catch {
    return "a value that cannot be shown";
  }
}
