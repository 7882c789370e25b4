// Dragging nodes, new types and transitions across the diagram.
import { nodeAt } from "../diagram/diagram.js";
import { byId, setText } from "../dom.js";
import { attempt } from "./model.js";
import { obstacleToMoving, placeBeside, placeInside, topOfStack } from "./tree/places.js";

/** @import { Camera } from "../diagram/camera.js" */
/** @import { Path } from "./text/syntax.js" */
/** @import { Item, Outline, Role } from "./tree/outline.js" */

/**
 * What a drop would do where the pointer is.
 * @typedef {object} Aim
 * @property {Item} item The mark is on its card.
 * @property {"before" | "after" | "inside"} mark
 * @property {string} [obstacle] Why nothing can be dropped here.
 * @property {() => unknown} [drop]
 */

/** `height` says how far down the item's card the pointer is, from 0 to 1. @typedef {(item: Item, height: number) => Aim} Aimer */

const leastDrag = 5;
/** This bridges the gaps between cards. */
const reach = 7;
const edge = { width: 28, speed: 9 };

/**
 * Aims at the place before, after or inside a card.
 * @param {Role} role
 * @param {Item[]} moved
 * @param {(place: Path) => unknown} drop
 * @returns {Aimer}
 */
export function aimAtPlaces(role, moved, drop) {
  return (pointed, height) => {
    const item = pointed.role === "service" && role !== "service" ? (pointed.parent ?? pointed) : pointed;
    const inside = placeInside(item, role);
    const side = height < 0.5 ? 0 : 1;
    const beside = inside && Math.abs(height - 0.5) < 0.25 ? undefined : placeBeside(item, role, side);
    const place = beside ?? inside;
    const obstacle = place ? obstacleToMoving(moved, place) : `There is no room for a ${role} here.`;
    if (!place || obstacle) {
      return { item, mark: "inside", obstacle };
    }
    const aim = { drop: () => drop(place) };
    if (!beside) {
      return { ...aim, item, mark: "inside" };
    }
    return side === 0 ? { ...aim, item: topOfStack(item), mark: "before" } : { ...aim, item, mark: "after" };
  };
}

/**
 * @param {Outline} outline
 * @param {Aimer} aimer
 * @param {{clientX: number, clientY: number}} pointer
 */
function aimFrom(outline, aimer, { clientX, clientY }) {
  const nodes = [0, -reach, reach].flatMap(
    (offset) => nodeAt(document.elementFromPoint(clientX, clientY + offset)) ?? [],
  );
  const box = byId(`node-${nodes[0]}`)?.getBoundingClientRect();
  return box && aimer(outline.items[nodes[0]], (clientY - box.top) / box.height);
}

/**
 * @param {Aim | undefined} aim
 * @param {string} label
 * @param {{clientX: number, clientY: number}} pointer
 */
function showAim(aim, label, { clientX, clientY }) {
  const box = aim && byId(`node-${aim.item.index}`)?.getBoundingClientRect();
  Object.assign(byId("drop-mark"), { hidden: !box, className: aim?.obstacle ? "refused" : aim?.mark });
  if (box) {
    Object.assign(byId("drop-mark").style, {
      left: `${box.left}px`,
      top: `${box.top}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
  }
  setText(byId("drag-label"), aim?.obstacle || label);
  byId("drag-label").className = aim?.obstacle ? "refused" : "";
  byId("drag-label").style.translate = `${clientX + 14}px ${clientY + 14}px`;
}

/**
 * Pans while the pointer is just inside an edge of the view.
 * @param {Camera} camera
 * @param {{clientX: number, clientY: number}} pointer
 */
function panAtEdges(camera, { clientX, clientY }) {
  const { left, right, top, bottom } = camera.viewport.getBoundingClientRect();
  const push = (/** @type {number} */ depth) => (depth >= 0 && depth < edge.width ? edge.speed : 0);
  const [x, y] = [push(clientX - left) - push(right - clientX), push(clientY - top) - push(bottom - clientY)];
  if ((x || y) && clientX >= left && clientX <= right) {
    camera.panBy(x, y);
  }
}

/**
 * Follows the pointer until it is released. Escape gives up.
 * @param {PointerEvent} press
 * @param {{camera: Camera, outline: Outline, label: string, aimer: Aimer, isCurrent: () => boolean}} drag
 */
export function startDrag(press, { camera, outline, label, aimer, isCurrent }) {
  const dragging = new AbortController();
  const { signal } = dragging;
  /** @type {PointerEvent | undefined} It is unset until the pointer has moved far enough. */
  let pointer;
  const follow = () => {
    // The file may change on disk in the middle of a drag.
    if (!isCurrent()) {
      dragging.abort();
    } else if (pointer && !signal.aborted) {
      panAtEdges(camera, pointer);
      showAim(aimFrom(outline, aimer, pointer), label, pointer);
      requestAnimationFrame(follow);
    }
  };
  const move = (/** @type {PointerEvent} */ event) => {
    const isFirst = !pointer;
    pointer =
      pointer || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > leastDrag
        ? event
        : undefined;
    if (pointer && isFirst) {
      // Capturing keeps the release from clicking anything.
      document.body.setPointerCapture(event.pointerId);
      follow();
    }
  };
  const release = (/** @type {PointerEvent} */ event) => {
    const aim = pointer && isCurrent() ? aimFrom(outline, aimer, event) : undefined;
    dragging.abort();
    attempt(() => aim?.drop?.());
  };
  signal.onabort = () => showAim(undefined, "", press);
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", () => dragging.abort(), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && dragging.abort(), { signal });
}
