// Why a guard fired, a transition was taken or a node was halted, read from the steps around it in its frame.
import { branchNameOf, nameOf, paramText, scoreText, targetText } from "../wording.js";
import { stepOf } from "./memory.js";
import {
  because,
  earlierInTickOf,
  isFinish,
  jointVerdict,
  testedValues,
  transitionOf,
  triggersPhrase,
  verdict,
} from "./verdicts.js";

/** @import { Step, Transition } from "../format.js" */
/** @import { Phrase } from "../wording.js" */
/** @import { Moment } from "./memory.js" */

/** @type {Record<string, string>} By kind of frame. */
const outsideCauses = {
  unload: "by a reload",
  removed: "by the agent's removal",
  reset: "by a reset",
  replaced: "because the key of its subtree holds another tree",
};

/**
 * The nearest earlier step of the frame that passes the test.
 * @param {Moment} moment
 * @param {(step: Step) => boolean} test
 * @returns {Moment | undefined}
 */
export function findEarlier({ frame, at }, test) {
  for (let earlier = at - 1; earlier >= 0; --earlier) {
    if (test(frame.steps[earlier])) {
      return { frame, at: earlier };
    }
  }
  return undefined;
}

/**
 * @param {Moment} moment A guard's firing.
 * @returns {Phrase}
 */
export function guardCause(moment) {
  const { tree } = moment.frame;
  const { node } = stepOf(moment);
  const { guard } = tree.nodes[node];
  const finishes = (guard ? tree.children[node].slice(0, guard) : [node]).flatMap(
    (predicate) => findEarlier(moment, (step) => step.node === predicate && isFinish(step)) ?? [],
  );
  return finishes.length > 0 ? jointVerdict(finishes).phrase : [];
}

/**
 * @param {Moment} moment A watch's stop at a decorator.
 * @returns {Phrase}
 */
export function refusalPhrase(moment) {
  return [nameOf(moment.frame.tree, stepOf(moment).node), " refused to run its child", ...because(moment, true)];
}

/**
 * Such as "weight hunger * 2 = 0.8".
 * @param {Moment} moment A weighing, or else any step of the node.
 */
export function weightText(moment) {
  const step = stepOf(moment);
  const { weight = { name: "weight", text: "1", bound: false } } = moment.frame.tree.nodes[step.node];
  return paramText(weight) + (weight.bound && step.did === "weigh" ? ` = ${scoreText(step.weight)}` : "");
}

/** @param {Moment} moment A weighing. */
export function weighedValues(moment) {
  return testedValues(stepOf(moment), moment.frame.tree.nodes[stepOf(moment).node].weight?.text ?? "");
}

/** @param {Transition} transition */
function hasTarget({ to, finish, back }) {
  return to !== undefined || Boolean(finish || back);
}

/** @param {Moment} moment A transition's taking. */
function machineOf(moment) {
  const owner = stepOf(moment).node;
  const { kind, parent = 0 } = moment.frame.tree.nodes[owner];
  return kind === "state" ? parent : owner;
}

/**
 * The transition with a target that a machine last took, in the tick of it that this step is part of.
 * @param {Moment} moment
 * @param {number} machine
 */
export function transitionBefore(moment, machine) {
  const isTaken = (/** @type {Moment} */ earlier) =>
    stepOf(earlier).did === "transition" && machineOf(earlier) === machine && hasTarget(transitionOf(earlier));
  return earlierInTickOf(moment, machine).find(isTaken);
}

/**
 * @param {Moment} moment A transition's taking.
 * @returns {{from: Phrase[number], to: Phrase[number], triggers: Phrase}}
 */
export function transitionCause(moment) {
  const { frame, at } = moment;
  const { tree } = frame;
  const transition = transitionOf(moment);
  const isState = (/** @type {number} */ node) =>
    tree.nodes[node].kind === "state" && tree.nodes[node].parent === machineOf(moment);
  const nextOfState = (/** @type {Step["did"]} */ did) =>
    frame.steps.slice(at).find((step) => step.did === did && isState(step.node));
  const left = hasTarget(transition) ? nextOfState("halt") : undefined;
  const returnedTo = transition.back ? nextOfState("start") : undefined;
  return {
    from: nameOf(tree, left?.node ?? stepOf(moment).node),
    to: returnedTo ? nameOf(tree, returnedTo.node) : { as: "name", text: targetText(tree, transition) },
    triggers: triggersPhrase(moment),
  };
}

/**
 * @param {Moment} moment A halt.
 * @param {number} parent The node above it that asked for it.
 * @returns {Phrase}
 */
function haltByParent(moment, parent) {
  const { frame } = moment;
  const { tree, steps } = frame;
  const isReturn = (/** @type {Step} */ step) => step.node === parent && (isFinish(step) || step.did === "running");
  const at = steps.findIndex((step, index) => index > moment.at && isReturn(step));
  const startsAnother = steps
    .slice(moment.at, at)
    .some((step) => step.did === "start" && tree.nodes[step.node].parent === parent);
  if (at >= 0 && isFinish(steps[at]) && !startsAnother) {
    return ["as ", nameOf(tree, parent), " ended: ", ...verdict({ frame, at }).phrase];
  }
  const lead = ["by ", nameOf(tree, parent)];
  const ofChildren = earlierInTickOf(moment, parent)
    .filter((earlier) => tree.nodes[stepOf(earlier).node].parent === parent)
    .reverse();
  const finishes = ofChildren.filter((earlier) => isFinish(stepOf(earlier)));
  if (steps[at]?.why) {
    return [...lead, `: ${steps[at].why}`];
  }
  if (ofChildren.some((earlier) => stepOf(earlier).did === "weigh")) {
    return [...lead, ", after it read the weights again"];
  }
  return finishes.length > 0 ? [...lead, ", after ", ...jointVerdict(finishes).phrase] : lead;
}

/**
 * @param {Moment} moment A halt.
 * @param {number} rival A node that has begun to run in its place.
 * @returns {Phrase}
 */
function haltForRival(moment, rival) {
  const { tree } = moment.frame;
  const branch = tree.branchApart(rival, stepOf(moment).node);
  const isTest = (/** @type {Step} */ { node, did }) =>
    did === "success" && Boolean(tree.nodes[node].predicate) && tree.holds(branch, node);
  const test = findEarlier(moment, isTest);
  return ["in favour of ", nameOf(tree, rival), ...(test ? [", after ", ...verdict(test).phrase] : [])];
}

/**
 * Such as "by the guard of chase".
 * @param {Moment} moment A halt.
 * @returns {Phrase}
 */
export function haltCause(moment) {
  const { tree, kind } = moment.frame;
  const { node, cause } = stepOf(moment);
  if (cause === undefined) {
    return [outsideCauses[kind] ?? ""];
  }
  if (tree.nodes[cause].kind === "machine" && tree.holds(cause, node)) {
    const taken = tree.nodes[tree.branchApart(node, cause)].kind === "state" && transitionBefore(moment, cause);
    return taken ? ["by the transition to ", transitionCause(taken).to] : ["by ", nameOf(tree, cause)];
  }
  if (tree.holds(cause, node)) {
    return haltByParent(moment, cause);
  }
  const decision = findEarlier(moment, (step) => step.node === cause && step.did !== "start" && step.did !== "weigh");
  if (decision && stepOf(decision).did === "guard") {
    return ["by the guard of ", branchNameOf(tree, cause)];
  }
  const hasEnded = decision && (isFinish(stepOf(decision)) || stepOf(decision).failed);
  return hasEnded ? ["because ", ...verdict(decision).phrase] : haltForRival(moment, cause);
}
