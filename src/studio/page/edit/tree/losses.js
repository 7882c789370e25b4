// What an edit takes away besides what the user asked for, so that they can be told.
import { commentsIn, fieldsOf, itemsOf } from "../text/syntax.js";

/** @import { JsonText } from "../text/json-text.js" */
/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Edit } from "./node-edits.js" */

/** These come and go with any change of shape. */
const fieldsOfShape = ["type", "child", "children", "params", "editor", "kind"];

/**
 * Those of `before` that `after` lacks. Each counts as often as it occurs, and blanks do not matter.
 * @param {string[]} before
 * @param {string[]} after
 */
export function missingFrom(before, after) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const count = (/** @type {string} */ text, /** @type {number} */ change) => {
    const key = text.replace(/\s+/g, " ");
    const sum = (counts.get(key) ?? 0) + change;
    counts.set(key, sum);
    return sum;
  };
  after.forEach((text) => count(text, 1));
  return before.filter((text) => count(text, -1) < 0);
}

/**
 * @param {Json | undefined} json
 * @param {string[]} names It adds to these.
 */
function fieldNamesIn(json, names = []) {
  itemsOf(json).forEach((item) => fieldNamesIn(item, names));
  for (const { name, value } of fieldsOf(json)) {
    // A binding goes with its param.
    const isBinding = (name === "key" || name === "expr") && json?.children?.length === 1;
    if (!isBinding && !fieldsOfShape.includes(name)) {
      names.push(name);
    }
    fieldNamesIn(value, names);
  }
  return names;
}

/**
 * Gives the edit a notice of the fields and comments that it removes, if there are any.
 * @param {JsonText} before
 * @param {Path[]} paths It changes only the values there. They end up at `edit.select`, or else stay.
 * @param {Edit} edit
 * @returns {Edit}
 */
export function withLossesNoted(before, paths, edit) {
  const old = paths.flatMap((path) => before.at(path) ?? []);
  const now = (edit.select ?? paths).flatMap((path) => edit.json.at(path) ?? []);
  const namesIn = (/** @type {Json[]} */ values) => values.flatMap((json) => fieldNamesIn(json));
  const fields = new Set(missingFrom(namesIn(old), namesIn(now)));
  // A comment may have moved out of its value.
  const hadComments = old.some((json) => commentsIn(before.sourceOf(json)).length > 0);
  const { length } = hadComments ? missingFrom(commentsIn(before.text), commentsIn(edit.json.text)) : [];
  const comments = length === 1 ? "a comment" : `${length} comments`;
  const lost = [...[...fields].map((name) => `"${name}"`), ...(length > 0 ? [comments] : [])];
  const list = new Intl.ListFormat("en-GB").format(lost);
  return lost.length > 0 ? { ...edit, notice: `That also removed ${list}. Undo takes it back.` } : edit;
}
