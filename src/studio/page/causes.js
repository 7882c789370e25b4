// Why one step happened, read from the steps before it in its frame.
import { stepOf } from "./memory.js";
import { branchNameOf, codeOf, joined, nameOf, shortValue, targetText, triggersText, wordsOf } from "./wording.js";

/** @import { Step, Transition } from "./format.js" */
/** @import { Moment } from "./memory.js" */
/** @import { Frame } from "./timeline.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Phrase } from "./wording.js" */

/** @type {Record<string, string>} By kind of frame. */
const outsideCauses = {
  unload: "by a reload",
  removed: "by the agent's removal",
  reset: "by a reset",
  replaced: "because the key of its subtree holds another tree",
};

/** @param {Step} step */
function isFinish(step) {
  return step.did === "success" || step.did === "failure";
}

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
 * The values, as the tick ended, of the keys that an expression reads.
 * @param {Frame} frame
 * @param {number} node
 * @param {string} expression
 * @returns {Phrase}
 */
function valuesIn(frame, node, expression) {
  const names = new Set(expression.replace(/'[^']*'|\.\w+/g, " ").match(/[\w\u0080-\uffff]+/g));
  const values = [...names].flatMap((name) => {
    const key = name === expression ? undefined : frame.tree.findKey(node, name);
    return key ? [`${name} = ${shortValue(frame.values[key.slot])}`] : [];
  });
  return values.length > 0 ? [" ", { as: "aside", text: `(${values.join(", ")})` }] : [];
}

/**
 * The finish of the child that decided a node's, if one did.
 * @param {Moment} moment
 */
function decidingChild(moment) {
  const { tree } = moment.frame;
  const { node, did } = stepOf(moment);
  const decider = tree.traits(node).decided_by;
  const isChildsFinish = (/** @type {Step} */ step) => isFinish(step) && tree.nodes[step.node].parent === node;
  const endsSearch = (/** @type {Step} */ step) =>
    decider === "last_child_with_same_result"
      ? step.node === node || !tree.holds(node, step.node) || (isChildsFinish(step) && step.did === did)
      : step.did !== "halt" && step.did !== "weigh";
  const before = decider === "itself" ? undefined : findEarlier(moment, endsSearch);
  return before && isChildsFinish(stepOf(before)) ? before : undefined;
}

/**
 * Tells of a node's finish by its name, such as "Walk failed", with any reason that its type gives.
 * @param {Tree} tree
 * @param {number} node
 * @param {"success" | "failure"} result
 * @returns {Phrase}
 */
export function finishPhrase(tree, node, result) {
  const verbs = tree.nodes[node].kind === "condition" ? [" was true", " was false"] : [" succeeded", " failed"];
  const reason = tree.isLeaf(node) ? wordsOf(tree, node, result) : undefined;
  return [nameOf(tree, node), verbs[result === "success" ? 0 : 1], ...(reason ? [": ", ...reason] : [])];
}

/**
 * What decided a node's finish: the innermost node whose own finish led to it.
 * @param {Moment} moment
 * @returns {Phrase}
 */
export function verdict(moment) {
  const child = decidingChild(moment);
  if (child) {
    return verdict(child);
  }
  const { tree } = moment.frame;
  const { node, did } = stepOf(moment);
  const result = did === "success" ? "success" : "failure";
  if (tree.isLeaf(node)) {
    const expression = tree.nodes[node].kind === "condition" ? codeOf(tree, node) : undefined;
    return [...finishPhrase(tree, node, result), ...valuesIn(moment.frame, node, expression ?? "")];
  }
  const hasRefused = result === "failure" && tree.traits(node).can_refuse;
  return (
    wordsOf(tree, node, result) ??
    (hasRefused ? [nameOf(tree, node), " refused to run its child"] : finishPhrase(tree, node, result))
  );
}

/**
 * @param {Moment} moment A guard's firing.
 * @returns {Phrase}
 */
export function guardCause(moment) {
  const { tree } = moment.frame;
  const { node } = stepOf(moment);
  const { guard } = tree.nodes[node];
  const verdicts = (guard ? tree.children[node].slice(0, guard) : [node]).flatMap((predicate) => {
    const finish = findEarlier(moment, (step) => step.node === predicate && isFinish(step));
    return finish ? [verdict(finish)] : [];
  });
  return joined(verdicts, ", and ");
}

/** @param {Transition} transition */
function hasTarget({ to, finish, back }) {
  return to !== undefined || Boolean(finish || back);
}

/** @param {Moment} moment A transition's taking. */
export function transitionOf(moment) {
  const { node, transition = 0 } = stepOf(moment);
  return (moment.frame.tree.nodes[node].transitions ?? [])[transition];
}

/**
 * @param {Moment} moment A transition's taking.
 * @returns {{from: Phrase[number], to: Phrase[number], triggers: Phrase}}
 */
export function transitionCause(moment) {
  const { frame, at } = moment;
  const { tree } = frame;
  const owner = stepOf(moment).node;
  const machine = tree.nodes[owner].kind === "state" ? (tree.nodes[owner].parent ?? 0) : owner;
  const transition = transitionOf(moment);
  const nextOfState = (/** @type {Step["did"]} */ did) =>
    frame.steps
      .slice(at)
      .find(({ node, did: what }) => what === did && tree.nodes[node].kind === "state" && tree.nodes[node].parent === machine);
  const left = hasTarget(transition) ? nextOfState("halt") : undefined;
  const returnedTo = transition.back ? nextOfState("start") : undefined;
  return {
    from: nameOf(tree, left?.node ?? owner),
    to: returnedTo ? nameOf(tree, returnedTo.node) : { as: "name", text: targetText(tree, transition) },
    triggers: [
      { as: "code", text: triggersText(tree, transition) },
      ...valuesIn(frame, machine, transition.when ?? ""),
    ],
  };
}

/**
 * Such as "because its guard fired".
 * @param {Moment} moment A halt.
 * @returns {Phrase}
 */
export function haltCause(moment) {
  const { tree, kind, steps } = moment.frame;
  const { node, cause } = stepOf(moment);
  if (cause === undefined) {
    return [outsideCauses[kind] ?? ""];
  }
  const taken = findEarlier(moment, (step) => step.did === "transition");
  if (taken && tree.nodes[cause].kind === "machine" && tree.holds(cause, stepOf(taken).node)) {
    return ["by the transition to ", transitionCause(taken).to];
  }
  const decision = findEarlier(moment, (step) => step.node === cause && step.did !== "start" && step.did !== "weigh");
  if (!decision || tree.holds(cause, node)) {
    const end = steps.slice(moment.at).find((step) => step.node === cause);
    const how = end?.did === "success" ? " succeeded" : " failed";
    return end && isFinish(end) ? ["when ", nameOf(tree, cause), how] : ["by ", nameOf(tree, cause)];
  }
  if (stepOf(decision).did === "guard") {
    return ["by the guard of ", branchNameOf(tree, cause)];
  }
  return isFinish(stepOf(decision)) ? ["because ", ...verdict(decision)] : ["in favour of ", nameOf(tree, cause)];
}
