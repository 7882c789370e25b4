// How a file is laid out, so that new text can look the same.
// A fragment is the text of one value, perhaps after comments. Its lines end in "\n", and are indented as if it
// began a line that is not.

/** @import { Path } from "./syntax.js" */

/**
 * @typedef {object} Style
 * @property {string} lineEnd
 * @property {string} indent One level.
 * @property {string} padding What stands inside the braces of an object on one line.
 * @property {boolean} isExpanded Every field has a line of its own.
 * @property {boolean} closesInLine A list's closing bracket follows its last item.
 */

export const keySections = ["blackboard", "shared", "globals"];
export const declarationSections = [...keySections, "events"];
const longFields = [...declarationSections, "services", "transitions", "do", "enter", "child", "exit"];
const fieldOrder = [
  ...["$schema", "format", "type", "name", "id", "was", "tree", "disabled", "abort", "weight", "final"],
  ...["interval", "jitter", "on_start", "default", "data", "keep"],
  ...["event", "on", "after", "when", "for", "except", "to", "back", "finish", "force"],
  ...["params", "silence", "editor", "comment", "events", ...keySections, "services", "transitions"],
  ...["do", "enter", "child", "exit", "children", "states", "root"],
];

/**
 * @param {string} text
 * @returns {Style}
 */
export function styleOf(text) {
  return {
    lineEnd: text.match(/\r\n?|\n/)?.[0] ?? "\n",
    indent: text.match(/^[ \t]+(?=["{])/m)?.[0] ?? "  ",
    padding: text.includes('{"') && !text.includes('{ "') ? "" : " ",
    isExpanded: /\{[ \t]*[\r\n]\s*"type"/.test(text) && !/\{ *"type"/.test(text),
    closesInLine: /\} *\]/.test(text) || !/[\r\n][ \t]*\]/.test(text),
  };
}

/**
 * Whether a new member deserves a line of its own, even among others that share one.
 * @param {Path} path
 * @param {string} fragment
 */
export function deservesLine(path, fragment) {
  const [holder, step] = [String(path.at(-2)), path.at(-1)];
  if (typeof step === "number") {
    return /^[{/]/.test(fragment);
  }
  return declarationSections.includes(holder) || (holder !== "params" && longFields.includes(step ?? ""));
}

/**
 * How many of an object's fields come before a new one.
 * @param {Path} path The new one's.
 * @param {string[]} names
 */
export function rankAmong(path, names) {
  const rank = fieldOrder.indexOf(String(path.at(-1)));
  const hasOwnNames = [...declarationSections, "params", "data"].includes(String(path.at(-2)));
  return rank < 0 || hasOwnNames ? names.length : names.findLastIndex((name) => fieldOrder.indexOf(name) < rank) + 1;
}

/**
 * Gives a fragment from elsewhere the file's indentation.
 * @param {string} fragment
 * @param {Style} style
 */
export function restyled(fragment, style) {
  const levels = new RegExp(`^(?:${styleOf(fragment).indent})+`, "gm");
  const width = styleOf(fragment).indent.length;
  return fragment.replace(levels, (blanks) => style.indent.repeat(blanks.length / width));
}
