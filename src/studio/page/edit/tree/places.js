// Where a node, a service or a state can go. A place is the path that it would have there.
import { Refusal } from "../refusal.js";
import { find, itemsOf, startsWith } from "../text/syntax.js";

/** @import { Path } from "../text/syntax.js" */
/** @import { Item, Role } from "./outline.js" */

/**
 * @param {Path} path That of an item in a list.
 * @param {number} offset
 * @returns {Path}
 */
export function siblingOf(path, offset) {
  return [...path.slice(0, -1), Number(path.at(-1)) + offset];
}

/** @param {Pick<Item, "json" | "role" | "type">} item */
export function ownsTransitions({ json, role, type }) {
  return Boolean(json) && (role === "state" || type?.kind === "machine");
}

/** @param {Item} owner A state or a machine. */
export function machineOf(owner) {
  return owner.role === "state" ? (owner.parent ?? owner) : owner;
}

/** @param {Path} path */
export function isInList(path) {
  return typeof path.at(-1) === "number";
}

/**
 * Leaves out the gaps, and the items that are inside others. The rest come in tree order.
 * @param {Item[]} items
 */
export function outermost(items) {
  const all = new Set(items);
  const isInside = (/** @type {Item | undefined} */ item) => {
    while (item && !all.has(item)) {
      item = item.parent;
    }
    return item !== undefined;
  };
  return [...all]
    .filter(({ json, parent }) => json && !isInside(parent))
    .sort((left, right) => left.index - right.index);
}

/**
 * As the last of the item's members.
 * @param {Item} item
 * @param {Role} role
 * @returns {Path | undefined}
 */
export function placeInside({ json, path, role: own, type }, role) {
  const end = (/** @type {string} */ list) => [...path, list, itemsOf(find(json, list)).length];
  if (!json) {
    return own === role ? path : undefined;
  }
  if (role === "service") {
    return own === "node" ? end("services") : undefined;
  }
  if (type?.kind === (role === "state" ? "machine" : "composite")) {
    return end(role === "state" ? "states" : "children");
  }
  const takesChild = role === "node" && (own === "state" || type?.kind === "decorator");
  return takesChild && !find(json, "child") ? [...path, "child"] : undefined;
}

/**
 * A decorator and its child are drawn as one stack, so they have the same neighbours.
 * @param {Item} item
 * @returns {Item}
 */
export function topOfStack(item) {
  return item.role === "node" && item.parent?.type?.kind === "decorator" ? topOfStack(item.parent) : item;
}

/**
 * @param {Item} item
 * @param {Role} role
 * @param {0 | 1} side Before it, or after it.
 * @returns {Path | undefined}
 */
export function placeBeside(item, role, side) {
  const { path, json, role: own } = topOfStack(item);
  return own === role && json && isInList(path) ? siblingOf(path, side) : undefined;
}

/**
 * Inside the item, or else after it or after the nearest item above it that has neighbours.
 * @param {Item} item
 * @param {Role} role
 * @param {boolean} prefersBeside
 */
export function placeNear(item, role, prefersBeside = false) {
  let place = (prefersBeside ? placeBeside(item, role, 1) : undefined) ?? placeInside(item, role);
  for (let /** @type {Item | undefined} */ near = item; near && !place; near = near.parent) {
    place = placeBeside(near, role, 1);
    if (!place && near.role === "state") {
      break;
    }
  }
  if (!place) {
    throw new Refusal(
      role === "node"
        ? "There is no room for a node here. Wrap this one in a composite first (W)."
        : `A ${role} cannot go here.`,
    );
  }
  return place;
}

/**
 * Says why the items cannot move to that place, or nothing.
 * @param {Item[]} items
 * @param {Path} place
 */
export function obstacleToMoving(items, place) {
  if (items.some(({ path }) => place.length > path.length && startsWith(place, path))) {
    return "It cannot go inside itself.";
  }
  if (items.some(({ role }) => role !== items[0].role)) {
    return "Nodes, services and states cannot move together.";
  }
  return items.length > 1 && !isInList(place) ? "There is room for only one here." : "";
}
