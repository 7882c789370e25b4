// What is worth telling of one frame.

import { branchNameOf, nameOf, reloadText, shortName, shortValue, wordsOf } from "../wording.js";
import { guardCause, haltCause, refusalPhrase, transitionCause, weighedValues, weightText } from "./causes.js";
import { because, finishPhrase } from "./verdicts.js";

/** @import { Frame } from "./frames.js" */
/** @import { Phrase } from "../wording.js" */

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
  const { did, node, why, failed } = frame.steps[at];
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
      return [branchNameOf(tree, node), " had ", { as: "code", text: weightText(moment) }, ...weighedValues(moment)];
    case "refuse":
      return refusalPhrase(moment);
    case "service":
      return [name, failed ? " failed" : " ran", ...because(moment, false)];
    case "halt":
      return [name, kind === "state" ? " was left " : " was halted ", ...haltCause(moment)];
    case "start":
      return [name, kind === "state" ? " was entered" : " started"];
    case "success":
      return wordsOf(tree, node, "report") ?? finishPhrase(moment);
    case "failure":
      return finishPhrase(moment);
    default:
      return [name, why ? ` is running: ${why}` : " is running"];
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
  if (frame.kind === "restored") {
    return [{ kind: "reload", phrase: ["A save or a snapshot was loaded"] }];
  }
  if (frame.kind === "removed") {
    return [{ kind: "halt", phrase: ["The agent was removed"] }];
  }
  if (before && before.tree !== frame.tree && frame.tree.data.kept) {
    return newSubtrees(frame, before);
  }
  if (frame.sent) {
    return [
      { kind: "event", phrase: ["Sent ", { as: "name", text: String(frame.sent) }, ", for the agent's next tick"] },
    ];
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
  const lead =
    name === null ? ["An event from a save, which the tree does not name"] : ["Event ", { as: "name", text: name }];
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
    JSON.stringify([
      stepsWorthTelling(of).map((at) =>
        ["did", "node", "cause", "transition", "why"].map((field) => Reflect.get(of.steps[at], field)),
      ),
      of.log,
    ]);
  // Otherwise an action that runs and ends on every tick would bury everything else.
  const isRepeat = before?.tree === frame.tree && frame.events.length === 0 && signature(before) === signature(frame);
  const steps = isRepeat ? [] : stepsWorthTelling(frame);
  const messages = isRepeat ? [] : (frame.log ?? []).filter(([level]) => level === "info");
  /** @type {Happening[]} */
  const happenings = [
    ...frame.events.map((name, at) => ({ kind: "event", phrase: eventPhrase(name, frame.eventData?.[at]) })),
    ...steps.slice(0, mostHappenings).map((at) => ({ kind: frame.steps[at].did, phrase: stepPhrase(frame, at) })),
    ...(steps.length > mostHappenings ? [{ kind: "more", phrase: [`And ${steps.length - mostHappenings} more`] }] : []),
    ...messages.map(([, text]) => ({ kind: "remark", phrase: [String(text)] })),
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
