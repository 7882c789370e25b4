// What is worth telling of one frame.
import { finishPhrase, guardCause, haltCause, transitionCause } from "./causes.js";
import { branchNameOf, nameOf, reloadText, scoreText, shortName, shortValue, wordsOf } from "./wording.js";

/** @import { Frame } from "./timeline.js" */
/** @import { Phrase } from "./wording.js" */

/**
 * `kind` is a step's `did`, or "event", "subtree", "edit", "reload", "refused" or "breakpoint".
 * @typedef {{kind: string, phrase: Phrase}} Happening
 */

const mostHappenings = 24;

/**
 * @param {Frame} frame
 * @param {number} at
 * @returns {Phrase}
 */
export function stepPhrase(frame, at) {
  const moment = { frame, at };
  const { tree } = frame;
  const { did, node } = frame.steps[at];
  const name = nameOf(tree, node);
  const { kind } = tree.nodes[node];
  switch (did) {
    case "guard":
      return ["The guard of ", branchNameOf(tree, node), " fired: ", ...guardCause(moment)];
    case "transition": {
      const { from, to, triggers } = transitionCause(moment);
      return [from, " → ", to, " ", ...triggers];
    }
    case "weigh":
      return [branchNameOf(tree, node), ` scored ${scoreText(frame.steps[at].weight)}`];
    case "halt":
      return [name, kind === "state" ? " was left " : " was halted ", ...haltCause(moment)];
    case "start":
      return [name, kind === "state" ? " was entered" : " started"];
    case "success":
      return wordsOf(tree, node, "report") ?? finishPhrase(tree, node, did);
    case "failure":
      return finishPhrase(tree, node, did);
    default:
      return [name, did === "service" ? " ran" : " is running"];
  }
}

/**
 * An action that finishes as it starts is told once, by its finish.
 * @param {Frame} frame
 * @param {number} at
 */
function isWorthTelling({ tree, steps }, at) {
  const { did, node } = steps[at];
  if (did === "guard" || did === "transition") {
    return true;
  }
  if (tree.nodes[node].kind !== "action" || did === "running" || did === "weigh") {
    return false;
  }
  return did !== "start" || steps[at + 1]?.node !== node || steps[at + 1].did === "running";
}

/**
 * Tells of each SubTree whose key has handed it another tree.
 * @param {Frame} frame
 * @param {Frame} before
 * @returns {Happening[]}
 */
function newSubtrees({ tree }, before) {
  const counterpart = tree.counterpartsFrom(before.tree);
  return before.tree.nodes.flatMap(({ subtreeKey }, old) => {
    const node = subtreeKey ? counterpart(old) : undefined;
    if (!subtreeKey || node === undefined || tree.subtreeOf(node) === before.tree.subtreeOf(old)) {
      return [];
    }
    const now = tree.children[node].length > 0 ? shortName(tree.subtreeOf(node) ?? "") : "no tree that can run";
    return [{ kind: "subtree", phrase: [{ as: "code", text: subtreeKey }, " now holds ", { as: "name", text: now }] }];
  });
}

/**
 * @param {Frame} frame
 * @param {Frame | undefined} before
 * @returns {Happening[]}
 */
function outsideHappenings(frame, before) {
  if (frame.reload) {
    return [{ kind: frame.reload.outcome === "refused" ? "refused" : "reload", phrase: [reloadText(frame.reload)] }];
  }
  if (frame.kind === "removed") {
    return [{ kind: "halt", phrase: ["The agent was removed"] }];
  }
  if (before && before.tree !== frame.tree && frame.tree.data.kept) {
    return newSubtrees(frame, before);
  }
  if (before && frame.time < before.time) {
    return [{ kind: "reload", phrase: ["The game went back to an earlier time"] }];
  }
  const edited = frame.kind === "look" && before?.tree === frame.tree ? frame.tree.keys.flat() : [];
  return edited
    .filter(({ slot, alias }) => !alias && frame.values[slot] !== before?.values[slot])
    .map(({ name, slot }) => ({
      kind: "edit",
      phrase: [{ as: "code", text: `${name} = ${shortValue(frame.values[slot])}` }, " was set from outside"],
    }));
}

/**
 * @param {string | null} name
 * @param {string | undefined} data
 * @returns {Phrase}
 */
function eventPhrase(name, data) {
  /** @type {Phrase} */
  const lead = name === null ? ["An event that the tree does not name"] : ["Event ", { as: "name", text: name }];
  return data ? [...lead, " ", { as: "code", text: shortValue(String(data)) }] : lead;
}

/** @param {Frame} frame */
function stepsWorthTelling(frame) {
  return [...frame.steps.keys()].filter((at) => isWorthTelling(frame, at));
}

/**
 * @param {Frame} frame
 * @param {Frame | undefined} before
 * @returns {Happening[]}
 */
function findHappenings(frame, before) {
  const signature = (/** @type {Frame} */ of) =>
    stepsWorthTelling(of).map((at) => of.steps[at].did + of.steps[at].node);
  // Otherwise an action that runs and ends on every tick would bury everything else.
  const isRepeat = before?.tree === frame.tree && String(signature(before)) === String(signature(frame));
  /** @type {Happening[]} */
  const happenings = [
    ...frame.events.map((name, at) => ({ kind: "event", phrase: eventPhrase(name, frame.eventData?.[at]) })),
    ...(isRepeat ? [] : stepsWorthTelling(frame))
      .slice(0, mostHappenings)
      .map((at) => ({ kind: frame.steps[at].did, phrase: stepPhrase(frame, at) })),
    ...outsideHappenings(frame, before),
  ];
  if (frame.breakpoint !== undefined && frame.steps[frame.breakpoint]) {
    happenings.push({ kind: "breakpoint", phrase: ["Breakpoint: ", ...stepPhrase(frame, frame.breakpoint)] });
  }
  return happenings;
}

/** @type {WeakMap<Frame, Happening[]>} */
const known = new WeakMap();

/**
 * @param {Frame[]} frames
 * @param {number} index
 */
export function happeningsAt(frames, index) {
  const happenings = known.get(frames[index]) ?? findHappenings(frames[index], frames[index - 1]);
  known.set(frames[index], happenings);
  return happenings;
}
