// Edits of a tree's shape.
import { Refusal } from "../refusal.js";
import { afterRemoving } from "../text/json-text.js";
import { declarationSections } from "../text/style.js";
import { commentsIn, fieldsOf, find, itemsOf, marksIn, endOf } from "../text/syntax.js";
import { missingFrom, withLossesNoted } from "./losses.js";
import { isInList, obstacleToMoving, siblingOf } from "./places.js";

/** @import { JsonText } from "../text/json-text.js" */
/** @import { Path } from "../text/syntax.js" */
/** @import { Item, Outline } from "./outline.js" */
/** @import { NodeType } from "./vocabulary.js" */

/**
 * @typedef {object} Edit
 * @property {JsonText} json The new text of the file in view.
 * @property {Path[]} [select]
 * @property {Map<string, string>} [others] The new texts of other files, by name.
 * @property {string} [notice] For the user.
 */

/** These fields say how a node stands among its neighbours, so they stay with its place. */
const fieldsOfPlace = ["weight", "disabled"];
/** An empty one of these says nothing. */
const optionalHolders = ["params", "services", "transitions", ...declarationSections, "data", "editor"];

/**
 * Removes values, and the holders that this leaves empty.
 * @param {JsonText} json
 * @param {Path[]} paths
 * @param {boolean} withComments
 */
export function removeValues(json, paths, withComments = false) {
  const after = json.remove(paths, withComments);
  const holders = paths
    .map((path) => path.slice(0, -1))
    .filter((path) => optionalHolders.includes(String(path.at(-1))));
  const isBlank = (/** @type {Path} */ path) => {
    const holder = after.at(path);
    return holder?.children?.length === 0 && marksIn(after.text, holder.offset + 1, endOf(holder) - 1).length === 0;
  };
  return after.remove(holders.map((path) => afterRemoving(path, paths)).filter(isBlank));
}

/**
 * The fragment of a new node or service.
 * @param {JsonText} json
 * @param {NodeType} type
 * @param {Record<string, string>} fields
 */
export function newNode(json, { name, kind, isUnlisted }, fields = {}) {
  return json.object({
    type: JSON.stringify(name),
    // Nothing else says what the leaf is, and a trial needs to know.
    editor: isUnlisted && kind === "condition" ? json.object({ kind: '"condition"' }) : undefined,
    children: kind === "composite" ? "[]" : undefined,
    states: kind === "machine" ? "[]" : undefined,
    ...fields,
  });
}

/**
 * Takes from a node the fields that its new place does not allow.
 * @param {Outline} outline
 * @param {string} fragment
 * @param {Path} place
 */
function fittedTo(outline, fragment, place) {
  const parent = isInList(place) ? outline.itemAround(place.slice(0, -2)) : undefined;
  const unwanted = [...(parent?.type?.traits?.takes_weights ? [] : [["weight"]]), ...(parent ? [] : [["disabled"]])];
  return outline.json.open(fragment).remove(unwanted).text;
}

/**
 * @param {Path} place
 * @param {number} count
 */
function pathsFrom(place, count) {
  return isInList(place) ? Array.from({ length: count }, (_, rank) => siblingOf(place, rank)) : [place];
}

/**
 * @param {Outline} outline
 * @param {Path} place
 * @param {string[]} fragments
 * @returns {Edit}
 */
export function add(outline, place, fragments) {
  const fitted = fragments.map((fragment) => fittedTo(outline, fragment, place));
  if (!isInList(place) && fitted.length > 1) {
    throw new Refusal("There is room for only one here.");
  }
  const json = isInList(place) ? outline.json.insert(place, fitted) : outline.json.set(place, fitted[0]);
  return { json, select: pathsFrom(place, fitted.length) };
}

/**
 * @param {Outline} outline
 * @param {Item} item
 * @param {boolean} withComments
 */
export function fragmentOf({ json }, item, withComments = false) {
  return item.json ? json.fragmentOf(item.json, withComments) : "";
}

/**
 * @param {Outline} outline
 * @param {Item[]} items As outermost() gives them, here and below.
 * @param {boolean} withComments
 * @returns {Edit}
 */
export function remove(outline, items, withComments = false) {
  const paths = items.map(({ path }) => path);
  const json = removeValues(outline.json, paths, withComments);
  const first = afterRemoving(paths[0], paths);
  const earlier = siblingOf(first, -1);
  return { json, select: [isInList(first) && !json.at(first) && json.at(earlier) ? earlier : first] };
}

/**
 * @param {Outline} outline
 * @param {Item[]} items
 * @param {Path} place As it is before they leave theirs.
 * @returns {Edit}
 */
export function move(outline, items, place) {
  const obstacle = obstacleToMoving(items, place);
  if (obstacle) {
    throw new Refusal(obstacle);
  }
  const paths = items.map(({ path }) => path);
  const target = afterRemoving(place, paths);
  const select = pathsFrom(target, items.length);
  if (JSON.stringify(select) === JSON.stringify(paths)) {
    return { json: outline.json };
  }
  const fragments = items.map((item) => fittedTo(outline, fragmentOf(outline, item, true), place));
  return withLossesNoted(outline.json, paths, {
    json: removeValues(outline.json, paths, true).insert(target, fragments),
    select,
  });
}

/**
 * Puts `outer` where the item is, with the fields that belong to that place.
 * @param {Outline} outline
 * @param {Item} item
 * @param {(inner: string) => string} outer It gets the item without those fields.
 */
export function replaceBy(outline, item, outer) {
  const { json } = outline;
  let made = json.open(outer(json.open(fragmentOf(outline, item)).remove(fieldsOfPlace.map((field) => [field])).text));
  for (const field of fieldsOfPlace) {
    const value = find(item.json, field);
    made = value ? made.set([field], json.fragmentOf(value)) : made;
  }
  return json.set(item.path, made.text);
}

/**
 * @param {Outline} outline
 * @param {Item[]} items
 * @param {NodeType} type A decorator or a composite.
 * @returns {Edit}
 */
export function wrap(outline, items, type) {
  const { json } = outline;
  const [first] = items;
  const around = (/** @type {string[]} */ inner) =>
    json.open(newNode(json, type)).insert(type.kind === "composite" ? ["children", 0] : ["child"], inner).text;
  if (items.length === 1) {
    return { json: replaceBy(outline, first, (inner) => around([inner])), select: [first.path] };
  }
  if (type.kind !== "composite" || items.some(({ parent, path }) => parent !== first.parent || !isInList(path))) {
    throw new Refusal("Several nodes can be wrapped only in a composite, and only if they have one parent.");
  }
  const inner = items.map((item) => json.open(fragmentOf(outline, item, true)));
  const kept = inner.map((node) => (type.traits?.takes_weights ? node : node.remove([["weight"]])).text);
  const emptied = json.remove(
    items.map(({ path }) => path),
    true,
  );
  return withLossesNoted(
    json,
    items.map(({ path }) => path),
    { json: emptied.insert(first.path, [around(kept)]), select: [first.path] },
  );
}

/**
 * Puts a node's children in its place. The comments in its text go above them.
 * @param {Outline} outline
 * @param {Item} item
 * @returns {Edit}
 */
export function unwrap(outline, item) {
  const children = outline.childrenOf(item);
  const { path, type } = item;
  if (children.length === 0 || !["decorator", "composite"].includes(type?.kind ?? "")) {
    throw new Refusal("Only a decorator or a composite with children can be unwrapped.");
  }
  if (itemsOf(find(item.json, "services")).length + fieldsOf(find(item.json, "blackboard")).length > 0) {
    throw new Refusal("Its services or keys would be lost. Move or remove them first.");
  }
  const fragments = children.map((child) => fittedTo(outline, fragmentOf(outline, child, true), path));
  const comments = missingFrom(commentsIn(fragmentOf(outline, item)), fragments.flatMap(commentsIn));
  fragments[0] = [...comments, fragments[0]].join("\n");
  if (children.length === 1) {
    return withLossesNoted(outline.json, [path], {
      json: replaceBy(outline, item, () => fragments[0]),
      select: [path],
    });
  }
  if (!isInList(path)) {
    throw new Refusal("There is room for only one of its children here.");
  }
  const isDisabled = find(item.json, "disabled")?.value === true;
  const members = fragments.map((each) => (isDisabled ? outline.json.open(each).set(["disabled"], "true").text : each));
  const json = outline.json.remove([path]).insert(path, members);
  return withLossesNoted(outline.json, [path], { json, select: pathsFrom(path, children.length) });
}

/**
 * Whether the item can become that type and keep its children.
 * @param {Outline} outline
 * @param {Item} item
 * @param {NodeType} type
 */
export function canBecome(outline, item, { kind }) {
  const count = outline.childrenOf(item).length;
  if (count > 0 && (kind === "machine" || item.type?.kind === "machine")) {
    return false;
  }
  return count === 0 || kind === "composite" || (kind === "decorator" && count === 1);
}

/**
 * Keeps all that the new type also has.
 * @param {Outline} outline
 * @param {Item} item
 * @param {NodeType} type
 * @returns {Edit}
 */
export function retype(outline, item, type) {
  const { kind, params = [] } = type;
  const old = outline.json.open(fragmentOf(outline, item));
  let node = old.set(["type"], JSON.stringify(type.name));
  if (kind === "composite" && !old.at(["children"])) {
    node = node.set(["children"], "[]").move(["child"], ["children", 0]);
  } else if (kind === "decorator" && !old.at(["child"])) {
    node = node.move(["children", 0], ["child"]).remove([["child", "disabled"]]);
  }
  const allowed = {
    abort: type.aborts?.includes(String(old.at(["abort"])?.value)),
    force: type.takes_force,
    children: kind === "composite",
    tree: kind === "subtree",
    states: kind === "machine",
    transitions: kind === "machine",
  };
  const takesAny = type.any_params || kind === "subtree";
  const strangers = fieldsOf(old.at(["params"])).filter(
    ({ name }) => !takesAny && !params.some((own) => own.name === name),
  );
  const children = [["child"], ...itemsOf(node.at(["children"])).map((_, rank) => ["children", rank])];
  node = node.remove(type.traits?.takes_weights ? [] : children.map((path) => [...path, "weight"]));
  node = node.remove(Object.entries(allowed).flatMap(([field, isAllowed]) => (isAllowed ? [] : [[field]])));
  node = removeValues(
    node,
    strangers.map(({ name }) => ["params", name]),
  );
  if (type.isUnlisted && kind === "condition") {
    node = node.set(["editor", "kind"], '"condition"');
  } else if (item.type?.isUnlisted && item.type.kind === "condition") {
    node = removeValues(node, [["editor", "kind"]]);
  }
  return withLossesNoted(outline.json, [item.path], { json: outline.json.set(item.path, node.text) });
}

/**
 * Enables the items if all are disabled, and else disables them.
 * @param {Outline} outline
 * @param {Item[]} items
 * @returns {Edit}
 */
export function toggleDisabled(outline, items) {
  const paths = items.map(({ path }) => [...path, "disabled"]);
  if (paths.every((path) => outline.json.at(path)?.value === true)) {
    return { json: outline.json.remove(paths) };
  }
  if (items.some(({ path, role }) => !isInList(path) || role === "state")) {
    throw new Refusal("Only a service, or a child of a composite, can be disabled.");
  }
  return { json: paths.reduce((json, path) => json.set(path, "true"), outline.json) };
}
