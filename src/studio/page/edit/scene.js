// What the diagram shows of a file: its problems, and what the running agent does in it.
import { showStatus } from "../debug/scene.js";
import { Folding } from "../diagram/folding.js";
import { setAttribute, showOne } from "../dom.js";
import { icon } from "../icons.js";
import { titleOf } from "../wording.js";
import { aimAtPlaces } from "./dragging.js";
import { enterSubtree } from "./file-actions.js";
import { attempt } from "./model.js";
import { textAt } from "./text/syntax.js";
import { move } from "./tree/node-edits.js";
import { machineOf, outermost, ownsTransitions } from "./tree/places.js";

/** @import { View } from "../debug/model.js" */
/** @import { Scene } from "../diagram/scene.js" */
/** @import { Aimer } from "./dragging.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Problem } from "./problems.js" */
/** @import { Item, Outline } from "./tree/outline.js" */

/** @type {Map<string, Folding>} By file. */
const foldings = new Map();

/**
 * @param {Editor} editor
 * @param {Item} owner A state, or its machine.
 * @returns {Aimer}
 */
function aimAtStates({ actions }, owner) {
  const machine = machineOf(owner);
  return (pointed) => {
    /** @type {Item | undefined} */
    let state = pointed;
    while (state && !(state.role === "state" && state.parent === machine)) {
      state = state.parent;
    }
    const name = textAt(state?.json, "name");
    return state && name !== undefined
      ? { item: state, mark: "inside", drop: () => actions.addTransition(owner, { to: JSON.stringify(name) }) }
      : { item: pointed, mark: "inside", obstacle: "A transition leads to a state of the same machine." };
  };
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {PointerEvent} press
 * @param {Item} item
 */
function grab(editor, outline, press, item) {
  const { model } = editor;
  const title = titleOf(outline.tree, item.index);
  if (/** @type {Element} */ (press.target).matches(".handle")) {
    editor.drag(press, `From ${title} to…`, aimAtStates(editor, item));
  } else {
    const items = outermost(model.selected.includes(item) ? model.selected : [item]);
    const aimer = aimAtPlaces(item.role, items, (place) => model.apply(move(outline, items, place)));
    editor.drag(press, items.length > 1 ? `${items.length} nodes` : title, aimer);
  }
}

/**
 * By the index of an item, the worst problem on it.
 * @param {Outline} outline
 * @param {Problem[]} problems
 */
function worstProblems(outline, problems) {
  const byGravity = [...problems].sort((left, right) => right.severity.localeCompare(left.severity));
  return new Map(byGravity.map((problem) => [problem.path && outline.itemAround(problem.path)?.index, problem]));
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {View | undefined} view Of the agent that runs, if any does.
 * @returns {Scene}
 */
export function sceneOf(editor, outline, view) {
  const { model, actions } = editor;
  const { tree, items, name } = outline;
  const folding =
    foldings.get(name) ?? new Folding({ foldsIdleAbove: Infinity, mostUnfolded: 2000, childrenAtOnce: 1000 });
  foldings.set(name, folding);
  const live = view ? editor.liveNodes.pairsFor(outline, view) : new Map();
  const running = new Set(view?.frame.running);
  const problems = worstProblems(outline, model.problems.list);
  const { selected } = model;
  return {
    tree,
    subject: `file ${name}`,
    folding,
    selected: selected.map(({ index }) => index),
    running: new Set([...live].flatMap(([own, other]) => (running.has(other) ? [own] : []))),
    isFollowed: false,
    lingers: () => false,
    isBright: () => false,
    select(node, adds) {
      const others = adds ? selected.filter(({ index }) => index !== node) : [];
      const isDropped = adds && others.length < selected.length && others.length > 0;
      model.select([...others, ...(isDropped ? [] : [items[node]])].map(({ path }) => path));
    },
    open: (node) =>
      attempt(async () => {
        const item = items[node];
        await (item.json
          ? (await enterSubtree(model, item)) || editor.showPanel("fields")
          : actions.addAt(item.path, item.role));
      }),
    pressHandle: (node) => attempt(() => actions.drawTransition(items[node])),
    grab(press, node) {
      const isTaken = press.button === 0 && Boolean(items[node].json);
      if (isTaken) {
        grab(editor, outline, press, items[node]);
      }
      return isTaken;
    },
    decorate(card, { node, hidden }) {
      const { json, role, type, path } = items[node];
      const isWithin = (/** @type {number | undefined} */ index) => index !== undefined && tree.holds(node, index);
      const own = [node, ...tree.services[node], ...(hidden > 0 ? [...problems.keys()].filter(isWithin) : [])];
      const problem = own.map((index) => problems.get(index)).find(Boolean);
      const mark = /** @type {HTMLElement} */ (card.querySelector(".mark"));
      if (view && live.has(node) && !problem) {
        showStatus(card, view, live.get(node));
      } else {
        setAttribute(card, "data-status", problem?.severity ?? "idle");
        card.classList.remove("bright");
        showOne(mark, problem?.severity, () => icon(problem?.severity ?? ""));
      }
      setAttribute(mark, "title", problem?.message ?? "");
      setAttribute(card, "aria-description", problem?.message ?? "");
      card.classList.toggle("gap", !json);
      card.classList.toggle("first", role === "state" && Boolean(json) && path.at(-1) === 0);
      card.classList.toggle("has-handle", ownsTransitions({ json, role, type }));
      setAttribute(
        /** @type {Element} */ (card.querySelector(".handle")),
        "title",
        "Drag to a state to draw a transition (T)",
      );
      for (const part of [card, ...card.querySelectorAll(".row.service")]) {
        part.classList.toggle("disabled", items[Number(part.getAttribute("data-node"))].isDisabled);
      }
    },
  };
}
