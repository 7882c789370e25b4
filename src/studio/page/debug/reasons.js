// "Why is this agent doing that?": the decisions that led to the nodes that are running.
import { branchNameOf, nameOf, wordsOf } from "../wording.js";
import {
  findEarlier,
  haltCause,
  refusalPhrase,
  transitionBefore,
  transitionCause,
  weighedValues,
  weightText,
} from "./causes.js";
import { isBefore, stepOf } from "./memory.js";
import { isFinish, verdict } from "./verdicts.js";

/** @import { Step } from "../format.js" */
/** @import { Tree } from "../tree.js" */
/** @import { Phrase } from "../wording.js" */
/** @import { Memory, Moment } from "./memory.js" */
/** @import { Frame } from "./frames.js" */

/**
 * @typedef {object} Reason
 * @property {"state" | "chosen" | "passed-over" | "guard" | "halt" | "remark" | "waiting"} kind
 * @property {number} node
 * @property {Phrase} phrase
 * @property {Moment} [moment] The step that it tells of. One that tells how things stand has none.
 * @property {boolean} [isChange] That step turned the agent from what it was doing.
 */

/** `{failed}` names at most this many children. */
const mostFailuresNamed = 3;

/**
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @returns {Reason}
 */
function stateReason(tree, memory, node) {
  const lead = ["In ", nameOf(tree, node)];
  const start = memory.marks.start.get(node);
  if (!start) {
    return { kind: "state", node, phrase: [...lead, " since before the recording began"] };
  }
  const then = start.frame.tree;
  const machine = then.nodes[stepOf(start).node].parent ?? 0;
  const taken = transitionBefore(start, machine);
  if (taken) {
    const { from, triggers } = transitionCause(taken);
    return {
      kind: "state",
      node,
      moment: taken,
      isChange: true,
      phrase: [...lead, ": came from ", from, " ", ...triggers],
    };
  }
  const isFirst = then.children[machine][0] === stepOf(start).node;
  const how = isFirst ? ": the machine's first state" : ": resumed where the machine left off";
  return { kind: "state", node, moment: start, phrase: [...lead, how] };
}

/**
 * The latest step that kept a branch from running: its own failure, or else what a watch of it found.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} branch
 */
function latestObstacle(tree, memory, branch) {
  const { end, refusal } = memory.marks;
  const found = [end.get(branch)];
  let inner = branch;
  for (; tree.nodes[inner].kind === "decorator" && tree.children[inner].length > 0; inner = tree.children[inner][0]) {
    found.push(refusal.get(inner));
  }
  const guard = tree.children[inner].slice(0, tree.nodes[inner].guard ?? 0).map((member) => end.get(member));
  found.push(...guard.filter((test) => test && stepOf(test).check));
  return found
    .flatMap((moment) => (moment && ["failure", "refuse"].includes(stepOf(moment).did) ? [moment] : []))
    .sort((left, right) => (isBefore(left, right) ? -1 : 1))
    .at(-1);
}

/**
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @returns {Reason[]}
 */
function passedOverReasons(tree, memory, node) {
  const obstacle = latestObstacle(tree, memory, node);
  if (!obstacle) {
    return [];
  }
  const { phrase, moment, isTurn } =
    stepOf(obstacle).did === "refuse"
      ? { phrase: refusalPhrase(obstacle), moment: obstacle, isTurn: false }
      : verdict(obstacle, memory);
  const start = memory.marks.start.get(node);
  const wasRunning = moment.frame === memory.marks.end.get(node)?.frame && start?.frame !== moment.frame;
  const lead = tree.isLeaf(node) ? [] : ["Not ", branchNameOf(tree, node), ": "];
  return [{ kind: "passed-over", node, moment, isChange: isTurn || wasRunning, phrase: [...lead, ...phrase] }];
}

/**
 * Why a child of a parent that reads weights is not the one that runs.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @param {number} parent
 * @returns {Reason[]}
 */
function outweighedReasons(tree, memory, node, parent) {
  const end = memory.inRunOf("end", node, parent);
  if (end && stepOf(end).did === "failure") {
    return passedOverReasons(tree, memory, node);
  }
  const moment = memory.inRunOf("weighing", node, parent);
  const isSkipped = moment && (stepOf(moment).weight ?? 1) <= 0;
  if (!moment || (!isSkipped && tree.children[parent].every((child) => !tree.nodes[child].weight))) {
    return [];
  }
  const how = tree.order(parent) === "random" ? "it was not drawn, with " : "it had ";
  /** @type {Phrase} */
  const weight = [isSkipped ? "it was skipped, with " : how, { as: "code", text: weightText(moment) }];
  const phrase = ["Not ", branchNameOf(tree, node), ": ", ...weight, ...weighedValues(moment)];
  return [{ kind: "passed-over", node, moment, phrase }];
}

/**
 * How a parent came to the child that runs, if its type has words for that.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @param {number} parent
 * @returns {Reason[]}
 */
function choiceReasons(tree, memory, node, parent) {
  const start = memory.inRunOf("start", node, parent);
  if (!start) {
    return [];
  }
  const { node: child } = stepOf(start);
  const isAboutChild = (/** @type {Step} */ step) =>
    step.node === child || (step.did === "guard" && start.frame.tree.holds(child, step.node));
  const last = findEarlier(start, isAboutChild);
  if (last && stepOf(last).did === "guard" && tree.isWeighed(node)) {
    return [];
  }
  const weighing = last && stepOf(last).did === "weigh" ? last : undefined;
  const failed = tree.children[parent].filter((other) => {
    const end = memory.inRunOf("end", other, parent);
    return other !== node && end && stepOf(end).did === "failure" && isBefore(end, start);
  });
  const names = failed.slice(0, mostFailuresNamed).map((other) => branchNameOf(tree, other).text);
  const others = failed.length > names.length ? ` and ${failed.length - names.length} more` : "";
  const extras = new Map([
    ["weight", weightText(weighing ?? start)],
    ["failed", names.join(", ") + others],
  ]);
  const how =
    (failed.length > 0 && wordsOf(tree, parent, "next_choice", extras)) || wordsOf(tree, parent, "choice", extras);
  const values = weighing ? weighedValues(weighing) : [];
  return how
    ? [{ kind: "chosen", node, moment: start, phrase: [branchNameOf(tree, node), " ", ...how, ...values] }]
    : [];
}

/**
 * What the children before this one came to in their parent's run. A sequence or a parallel tells only of its tests.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @param {number} parent
 * @returns {Reason[]}
 */
function earlierChildReasons(tree, memory, node, parent) {
  const isChoice = tree.order(parent) === undefined;
  return tree.children[parent].flatMap((child) => {
    const end = child < node && (isChoice || tree.nodes[child].predicate) && memory.inRunOf("end", child, parent);
    if (!end || !isFinish(stepOf(end))) {
      return [];
    }
    const { phrase, moment, isTurn } = verdict(end, memory);
    const lead = branchNameOf(tree, isChoice ? node : parent);
    return [{ kind: "chosen", node: child, moment, isChange: isTurn, phrase: [lead, ": ", ...phrase] }];
  });
}

/**
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @returns {Reason[]}
 */
function interruptionReasons(tree, memory, node) {
  const start = memory.marks.start.get(node);
  const isInterrupted = (/** @type {Step} */ step) =>
    start !== undefined &&
    step.did === "halt" &&
    step.cause === stepOf(start).node &&
    start.frame.tree.isLeaf(step.node);
  const moment = start && tree.nodes[node].guard && findEarlier(start, isInterrupted);
  if (!moment) {
    return [];
  }
  const victim = nameOf(moment.frame.tree, stepOf(moment).node);
  return [
    { kind: "guard", node, moment, phrase: ["The guard of ", branchNameOf(tree, node), " interrupted ", victim] },
  ];
}

/**
 * What a running node has to say for itself.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @param {number | undefined} child Its first that is running.
 * @returns {Reason[]}
 */
function ownReasons(tree, memory, node, child) {
  /** @type {Reason[]} */
  const reasons = [];
  const name = nameOf(tree, node);
  const remark = memory.inRunOf("remark", node, child ?? node);
  if (remark) {
    reasons.push({ kind: "remark", node, moment: remark, phrase: [name, `: ${stepOf(remark).why}`] });
  }
  const waiting = child === undefined && wordsOf(tree, node, "waiting");
  if (waiting) {
    reasons.push({ kind: "waiting", node, phrase: [name, " ", ...waiting] });
  }
  const body = tree.children[node].find((part) => tree.nodes[part].label === "child");
  const end = child === undefined && body !== undefined && memory.inRunOf("end", body, node);
  if (end && isFinish(stepOf(end))) {
    const { phrase, moment } = verdict(end);
    reasons.push({ kind: "waiting", node, moment, phrase: [name, " waits for a transition, since ", ...phrase] });
  }
  return reasons;
}

/**
 * Why the parent of a running node runs that one.
 * @param {Tree} tree
 * @param {Memory} memory
 * @param {number} node
 * @param {number} parent
 * @returns {Reason[]}
 */
function parentReasons(tree, memory, node, parent) {
  if (tree.nodes[node].kind === "state") {
    return [stateReason(tree, memory, node)];
  }
  const siblings = tree.children[parent].filter((other) => other !== node);
  const choice = choiceReasons(tree, memory, node, parent);
  if (tree.order(parent) === "selector") {
    return [...siblings.flatMap((other) => (other < node ? passedOverReasons(tree, memory, other) : [])), ...choice];
  }
  if (["ranked", "random"].includes(tree.order(parent) ?? "")) {
    return [...choice, ...siblings.flatMap((other) => outweighedReasons(tree, memory, other, parent))];
  }
  const earlier = tree.nodes[parent].kind === "composite" ? earlierChildReasons(tree, memory, node, parent) : [];
  return [...earlier, ...interruptionReasons(tree, memory, parent), ...choice];
}

/**
 * For an agent with nothing running: how its root last ended.
 * @param {Memory} memory
 * @returns {Reason[]}
 */
function endReasons(memory) {
  const end = memory.marks.end.get(0);
  if (!end) {
    return [];
  }
  const { did } = stepOf(end);
  if (did === "halt") {
    return [{ kind: "halt", node: 0, moment: end, phrase: ["The tree was halted ", ...haltCause(end)] }];
  }
  const { phrase, moment } = verdict(end, memory);
  const kind = did === "success" ? "chosen" : "passed-over";
  return [{ kind, node: 0, moment, phrase: [`The tree ended with ${did}: `, ...phrase] }];
}

/**
 * Of the changes in one tick, the first led to the others.
 * @param {Reason[]} reasons
 */
function withLastChangeFirst(reasons) {
  const changes = reasons.flatMap((reason) => (reason.isChange && reason.moment ? [{ reason, ...reason.moment }] : []));
  const [first] = changes.sort((left, right) => right.frame.serial - left.frame.serial || left.at - right.at);
  return first ? [first.reason, ...reasons.filter((reason) => reason !== first.reason)] : reasons;
}

/**
 * The cause of the last change comes first, and then the others from the root inwards.
 * @param {Frame} frame
 * @param {Memory} memory
 * @returns {Reason[]}
 */
export function reasonsFor({ tree, running, kind }, memory) {
  const reasons = running.length === 0 ? endReasons(memory) : [];
  /** A parallel's tests would be told again for each child that runs. */
  const told = new Set();
  running.forEach((node, rank) => {
    const { parent } = tree.nodes[node];
    if (parent !== undefined && !told.has(parent)) {
      told.add(parent);
      reasons.push(...parentReasons(tree, memory, node, parent));
    }
    reasons.push(
      ...ownReasons(tree, memory, node, tree.holds(node, running[rank + 1] ?? -1) ? running[rank + 1] : undefined),
    );
  });
  /** @type {Reason} */
  const pause = { kind: "halt", node: 0, phrase: ["The game has paused this agent, so it gets no ticks"] };
  return [...(kind === "paused" ? [pause] : []), ...withLastChangeFirst(reasons)];
}
