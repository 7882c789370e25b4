import { textAt } from "../text/syntax.js";

/** @import { Path } from "../text/syntax.js" */
/** @import { Item, Outline } from "./outline.js" */

/**
 * Finds an item again, by its id or else by its text, after a change of which only the result is known.
 * @param {Outline} before
 * @param {Outline} after
 * @param {Path} path It comes back itself unless the item is at another, and can be told from the rest.
 */
export function whereNow(before, after, path) {
  const old = before.itemAround(path);
  if (!old?.json) {
    return path;
  }
  const [id, source] = [textAt(old.json, "id"), before.json.sourceOf(old.json)];
  const isSame = (/** @type {Item} */ { json }) =>
    id === undefined
      ? json?.length === source.length && after.json.sourceOf(json) === source
      : textAt(json, "id") === id;
  const found = after.items.filter(isSame);
  const isUnique = found.length === 1 && (id !== undefined || before.json.text.split(source).length === 2);
  return isUnique && found[0] !== after.itemAround(path) ? found[0].path : path;
}
