// What the diagram shows of an agent: the status of each node, scores and breakpoints.
import { Folding } from "../diagram/folding.js";
import { byId, setAttribute, setText, showOne } from "../dom.js";
import { icon } from "../icons.js";
import { scoreText } from "../wording.js";
import { transitionBefore } from "./causes.js";
import { isRecent, stepOf } from "./memory.js";

/** @import { Arrow } from "../diagram/layout.js" */
/** @import { Scene } from "../diagram/scene.js" */
/** @import { Model, View } from "./model.js" */

/** A result is bright for this long, so that the eye can catch it at 60 ticks a second. */
const brightSeconds = 0.6;
/** A branch that has just stopped stays open this long, so that one can see how it ended. */
const lingerSeconds = 1.5;

const folding = new Folding({ foldsIdleAbove: 30, mostUnfolded: 1000, childrenAtOnce: 50 });

/**
 * @param {View} view
 * @param {number} node
 */
function lingers({ frame, memory }, node) {
  const end = memory.marks.end.get(node);
  if (!end || !isRecent(end.frame, frame, lingerSeconds)) {
    return false;
  }
  // In a tree that ends on every tick, what succeeded stands in for what runs.
  const wasRunning = memory.marks.start.get(node)?.frame !== end.frame;
  return wasRunning || (stepOf(end).did === "success" && end.frame.running.length === 0);
}

/**
 * @param {View} view
 * @param {Arrow} arrow
 */
function ledToItsState({ frame, memory }, { owner, transition, to }) {
  const start = frame.running.includes(to) ? memory.marks.start.get(to) : undefined;
  const taken = start?.frame.tree === frame.tree && transitionBefore(start, frame.tree.nodes[to].parent ?? 0);
  return Boolean(taken && stepOf(taken).node === owner && stepOf(taken).transition === transition);
}

/**
 * Shows on a card how its node is doing.
 * @param {HTMLElement} card
 * @param {View} view
 * @param {number} node
 */
export function showStatus(card, { frame, memory }, node) {
  const end = memory.marks.end.get(node);
  const status = frame.running.includes(node) ? "running" : ((end && stepOf(end).did) ?? "idle");
  const weighing = memory.marks.weighing.get(node);
  setAttribute(card, "data-status", status);
  card.classList.toggle("bright", end !== undefined && isRecent(end.frame, frame, brightSeconds));
  showOne(/** @type {Element} */ (card.querySelector(".mark")), status, () => icon(status));
  setText(/** @type {Element} */ (card.querySelector(".score")), weighing ? scoreText(stepOf(weighing).weight) : "");
}

/**
 * @param {Model} model
 * @param {number} node
 */
export function toggleBreakpoint(model, node) {
  model.command({ do: "break", node, on: model.breakpoints.has(node) ? [] : ["start"] });
}

/**
 * @param {Model} model
 * @param {View} view
 * @returns {Scene}
 */
export function sceneOf(model, view) {
  const { frame, memory } = view;
  const { tree } = frame;
  const selected = model.selectedIn(tree);
  const hasBreakpoint = (/** @type {number} */ node) => model.isLiveTree(tree) && model.breakpoints.has(node);
  return {
    tree,
    subject: `agent ${model.timeline?.agent}`,
    folding,
    selected: selected === undefined ? [] : [selected],
    running: new Set(frame.running),
    isFollowed: true,
    lingers: (node) => lingers(view, node),
    isBright: (arrow) => ledToItsState(view, arrow),
    select: (node) => model.select({ tree, node }),
    open: () => byId("node-panel").focus(),
    pressHandle: (node) => toggleBreakpoint(model, node),
    decorate(card, { node }) {
      showStatus(card, view, node);
      card.classList.toggle("has-handle", model.isLiveTree(tree));
      card.classList.toggle("has-breakpoint", [node, ...tree.services[node]].some(hasBreakpoint));
      card.classList.toggle("hit", frame.steps[frame.breakpoint ?? -1]?.node === node);
      setAttribute(/** @type {Element} */ (card.querySelector(".handle")), "title", "Breakpoint (F9)");
      for (const row of card.querySelectorAll(".row.service")) {
        const run = memory.marks.start.get(Number(row.getAttribute("data-node")));
        row.classList.toggle("ran", run?.frame.tick === frame.tick);
      }
    },
  };
}
