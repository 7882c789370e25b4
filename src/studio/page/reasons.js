// "Why is this agent doing that?": the decisions that led to the nodes that are running.
import { findEarlier, haltCause, transitionCause, transitionOf, verdict } from "./causes.js";
import { stepOf } from "./memory.js";
import { branchNameOf, joined, nameOf, paramText, scoreText, wordsOf } from "./wording.js";

/** @import { Step } from "./format.js" */
/** @import { Memory, Moment } from "./memory.js" */
/** @import { Frame } from "./timeline.js" */
/** @import { Phrase } from "./wording.js" */

/**
 * @typedef {object} Reason
 * @property {"state" | "chosen" | "passed-over" | "guard" | "halt"} kind
 * @property {number} node
 * @property {Phrase} phrase
 * @property {Frame} [frame] When it was decided, unless that was before the recording began.
 */

const mostReasons = 30;
/** This many of one selector's children are told of; the diagram shows the rest. */
const mostPassedOver = 4;

/**
 * @param {Moment} taken A transition's taking.
 * @param {number} state The first that was entered afterwards.
 */
function goesBackTo(taken, state) {
  const { nodes } = taken.frame.tree;
  const owner = stepOf(taken).node;
  return Boolean(transitionOf(taken).back) && [owner, nodes[owner].parent].includes(nodes[state].parent);
}

/**
 * @param {Frame} frame
 * @param {Memory} memory
 * @param {number} node
 * @returns {Reason}
 */
function stateReason({ tree }, memory, node) {
  const lead = ["In ", nameOf(tree, node)];
  const start = memory.starts.get(node);
  if (!start) {
    return { kind: "state", node, phrase: [...lead, " since before the recording began"] };
  }
  const entered = stepOf(start).node;
  const taken = findEarlier(start, (step) => step.did === "transition");
  if (taken && (transitionOf(taken).to === entered || goesBackTo(taken, entered))) {
    const { from, triggers } = transitionCause(taken);
    return { kind: "state", node, frame: start.frame, phrase: [...lead, ": came from ", from, " ", ...triggers] };
  }
  const isFirst = tree.children[tree.nodes[node].parent ?? 0][0] === node;
  const how = isFirst ? ": the machine's first state" : ": resumed where the machine left off";
  return { kind: "state", node, frame: start.frame, phrase: [...lead, how] };
}

/**
 * The latest failure of a branch, or of the guard at its top.
 * @param {Frame} frame
 * @param {Memory} memory
 * @param {number} branch
 * @returns {Moment | undefined}
 */
function latestFailure({ tree }, memory, branch) {
  let guarded = branch;
  while (tree.nodes[guarded].kind === "decorator" && tree.children[guarded].length > 0) {
    guarded = tree.children[guarded][0];
  }
  const end = memory.ends.get(branch);
  const failure = end && stepOf(end).did === "failure" ? end : undefined;
  const guard = memory.failedGuards.get(guarded);
  return guard && guard.frame.tick > (failure?.frame.tick ?? -1) ? guard : failure;
}

/**
 * Why a selector's earlier children are not running.
 * @param {Frame} frame
 * @param {Memory} memory
 * @param {number} node
 * @param {number} selector
 * @returns {Reason[]}
 */
function selectionReasons(frame, memory, node, selector) {
  const { tree } = frame;
  const isPicker = tree.order(selector) !== "selector";
  const since = isPicker ? (memory.starts.get(selector)?.frame.tick ?? 0) : 0;
  const others = tree.children[selector].filter((other) => (isPicker ? other !== node : other < node));
  return others.slice(-mostPassedOver).flatMap((other) => {
    const failure = latestFailure(frame, memory, other);
    if (!failure || failure.frame.tick < since) {
      return [];
    }
    const lead = tree.isLeaf(other) ? [] : ["Not ", branchNameOf(tree, other), ": "];
    return [{ kind: "passed-over", node: other, frame: failure.frame, phrase: [...lead, ...verdict(failure)] }];
  });
}

/**
 * How a parent came to the child that runs, if its type has words for that.
 * @param {Frame} frame
 * @param {Memory} memory
 * @param {number} node
 * @param {number} parent
 * @returns {Reason[]}
 */
function choiceReasons({ tree }, memory, node, parent) {
  const { weight = { name: "weight", text: "1", bound: false } } = tree.nodes[node];
  const start = memory.starts.get(node);
  const weighing = start && weight.bound && findEarlier(start, (step) => step.did === "weigh" && step.node === stepOf(start).node);
  const score = weighing ? ` = ${scoreText(stepOf(weighing).weight)}` : "";
  const how = wordsOf(tree, parent, "choice", new Map([["weight", paramText(weight) + score]]));
  return how ? [{ kind: "chosen", node, frame: start?.frame, phrase: [branchNameOf(tree, node), " ", ...how] }] : [];
}

/**
 * The conditions that let a sequence get this far, and what its guard interrupted.
 * @param {Frame} frame
 * @param {Memory} memory
 * @param {number} node
 * @param {number} sequence
 * @returns {Reason[]}
 */
function sequenceReasons({ tree }, memory, node, sequence) {
  const passed = tree.children[sequence]
    .filter((child) => child < node && tree.nodes[child].predicate)
    .flatMap((child) => memory.ends.get(child) ?? [])
    .slice(0, mostReasons);
  if (passed.length === 0) {
    return [];
  }
  const phrase = [branchNameOf(tree, sequence), ": ", ...joined(passed.map(verdict), ", and ")];
  const start = memory.starts.get(sequence);
  const isInterrupted = (/** @type {Step} */ step) =>
    start !== undefined &&
    step.did === "halt" &&
    step.cause === stepOf(start).node &&
    start.frame.tree.isLeaf(step.node);
  const halt = start && findEarlier(start, isInterrupted);
  if (halt) {
    phrase.push(", so its guard interrupted ", nameOf(halt.frame.tree, stepOf(halt).node));
  }
  return [{ kind: halt ? "guard" : "chosen", node: sequence, frame: (start ?? passed[0]).frame, phrase }];
}

/**
 * For an agent with nothing running: how its root last ended.
 * @param {Memory} memory
 * @returns {Reason[]}
 */
function endReasons(memory) {
  const end = memory.ends.get(0);
  if (!end) {
    return [];
  }
  const { did } = stepOf(end);
  const phrase =
    did === "halt" ? ["The tree was halted ", ...haltCause(end)] : [`The tree ended with ${did}: `, ...verdict(end)];
  return [{ kind: did === "success" ? "chosen" : "passed-over", node: 0, frame: end.frame, phrase }];
}

/**
 * From the root inwards.
 * @param {Frame} frame
 * @param {Memory} memory
 * @returns {Reason[]}
 */
export function reasonsFor(frame, memory) {
  const { tree } = frame;
  /** @type {Reason[]} */
  const reasons = frame.running.length === 0 ? endReasons(memory) : [];
  if (frame.kind === "paused") {
    reasons.unshift({ kind: "halt", node: 0, phrase: ["The game has paused this agent, so it gets no ticks"] });
  }
  for (const node of frame.running) {
    const { parent, kind } = tree.nodes[node];
    if (parent === undefined || reasons.length >= mostReasons) {
      continue;
    }
    if (kind === "state") {
      reasons.push(stateReason(frame, memory, node));
    } else if (["selector", "ranked", "random"].includes(tree.order(parent) ?? "")) {
      reasons.push(...selectionReasons(frame, memory, node, parent));
    } else if (tree.nodes[parent].kind === "composite") {
      reasons.push(...sequenceReasons(frame, memory, node, parent));
    }
    reasons.push(...choiceReasons(frame, memory, node, parent));
  }
  return reasons;
}
