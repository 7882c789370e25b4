// Why a node finished as it did. Its traits say which of its children decide, and give its own words.
import { joined, nameOf, shortValue, targetText, triggersText, wordsOf } from "../wording.js";
import { isBefore, stepOf } from "./memory.js";

/** @import { Step } from "../format.js" */
/** @import { Phrase } from "../wording.js" */
/** @import { Memory, Moment } from "./memory.js" */

/**
 * @typedef {object} Verdict
 * @property {Phrase} phrase
 * @property {Moment} moment The step that it tells of, which gives its time.
 * @property {boolean} [isTurn] That step changed a condition's result.
 */

/** A verdict names at most this many causes. */
const mostCauses = 3;

/** @param {Step} step */
export function isFinish(step) {
  return step.did === "success" || step.did === "failure";
}

/**
 * The steps before this one in its frame, the latest first, back to where `owner` began its tick.
 * @param {Moment} moment
 * @param {number} owner
 */
export function earlierInTickOf({ frame, at }, owner) {
  const moments = [];
  for (let earlier = at - 1; earlier >= 0; --earlier) {
    const step = frame.steps[earlier];
    if (step.node === owner && (isFinish(step) || ["start", "running", "halt"].includes(step.did))) {
      break;
    }
    moments.push({ frame, at: earlier });
  }
  return moments;
}

/**
 * Such as ` (hp = 20)`. A key that is the whole test needs no value.
 * @param {Step} step
 * @param {string} test
 * @returns {Phrase}
 */
export function testedValues({ tested = [] }, test) {
  const values = tested.filter(([name]) => name !== test).map(([name, json]) => `${name} = ${shortValue(json)}`);
  return values.length > 0 ? [" ", { as: "aside", text: `(${values.join(", ")})` }] : [];
}

/**
 * What a node itself gave as the reason for a step, as " because ...". The words of its type hold only if no child decided.
 * @param {Moment} moment
 * @param {boolean} isAlone
 * @returns {Phrase}
 */
export function because(moment, isAlone) {
  const { did, node, why } = stepOf(moment);
  const words = isAlone ? wordsOf(moment.frame.tree, node, did === "success" ? "success" : "failure") : undefined;
  const reason = why ? [why] : words;
  return reason ? [" because ", ...reason] : [];
}

/**
 * Such as "Walk failed", with the node's own reason.
 * @param {Moment} moment
 * @param {string} verb For a condition.
 * @returns {Phrase}
 */
export function finishPhrase(moment, verb = "was") {
  const { tree } = moment.frame;
  const step = stepOf(moment);
  const name = nameOf(tree, step.node);
  const isSuccess = step.did === "success";
  if (tree.nodes[step.node].kind === "condition") {
    return [name, ` ${verb} ${isSuccess}`, ...testedValues(step, name.text), ...because(moment, true)];
  }
  return [name, isSuccess ? " succeeded" : " failed", ...because(moment, tree.isLeaf(step.node))];
}

/** @param {Moment} moment A transition's taking. */
export function transitionOf(moment) {
  const { node, transition = 0 } = stepOf(moment);
  return (moment.frame.tree.nodes[node].transitions ?? [])[transition];
}

/**
 * @param {Moment} moment A transition's taking.
 * @returns {Phrase}
 */
export function triggersPhrase(moment) {
  const transition = transitionOf(moment);
  const text = triggersText(moment.frame.tree, transition);
  return [{ as: "code", text }, ...testedValues(stepOf(moment), transition.when ?? "")];
}

/**
 * The children that gave a node's result in an earlier tick of its run, while it waited for the others.
 * @param {Moment} moment
 * @param {Memory | undefined} memory
 */
function earlierDeciders(moment, memory) {
  const { node, did } = stepOf(moment);
  const end = memory?.marks.end.get(node);
  const start = memory?.marks.start.get(node);
  const isLatestRun = end && stepOf(end) === stepOf(moment) && (!start || isBefore(start, end));
  if (!memory || !isLatestRun || memory.frame?.tree !== moment.frame.tree) {
    return [];
  }
  return moment.frame.tree.children[node]
    .flatMap((child) => memory.inRunOf("end", child, node) ?? [])
    .filter((finish) => stepOf(finish).did === did && isBefore(finish, moment));
}

/**
 * The finishes of the children that decided a node's, in order. A service that failed counts as one.
 * @param {Moment} moment
 * @param {Memory | undefined} memory
 * @returns {Moment[]}
 */
function decidersOf(moment, memory) {
  const { tree } = moment.frame;
  const { node, did } = stepOf(moment);
  const returns = earlierInTickOf(moment, node)
    .filter((earlier) => tree.nodes[stepOf(earlier).node].parent === node)
    .filter((earlier) => isFinish(stepOf(earlier)) || stepOf(earlier).did === "running" || stepOf(earlier).failed)
    .reverse();
  const last = returns.at(-1);
  const alike = returns.filter((earlier) => stepOf(earlier).did === did);
  const decider = tree.traits(node).decided_by;
  if (last && stepOf(last).failed) {
    return [last];
  }
  if (decider === "last_child_with_same_result") {
    return alike.length > 0 ? alike : earlierDeciders(moment, memory);
  }
  if (decider === "itself" || !last || !isFinish(stepOf(last))) {
    return [];
  }
  const triedAll = did === "failure" && ["selector", "ranked", "random"].includes(tree.order(node) ?? "");
  const neededAll = did === "success" && tree.order(node) === "sequence" && tree.nodes[node].predicate;
  return (triedAll || neededAll) && alike.includes(last) ? alike : [last];
}

/**
 * @param {Moment} moment A condition's finish.
 * @param {Memory | undefined} memory
 * @returns {Verdict}
 */
function conditionVerdict(moment, memory) {
  const turn = memory?.marks.turn.get(stepOf(moment).node);
  return turn && turn.frame.tree === moment.frame.tree && !isBefore(moment, turn)
    ? { phrase: finishPhrase(turn, "became"), moment: turn, isTurn: true }
    : { phrase: finishPhrase(moment), moment };
}

/**
 * @param {Moment} moment A machine's finish.
 * @returns {Verdict | undefined}
 */
function machineVerdict(moment) {
  const { tree } = moment.frame;
  const { node } = stepOf(moment);
  const taken = earlierInTickOf(moment, node).find((earlier) => stepOf(earlier).did === "transition");
  if (!taken || !transitionOf(taken).finish) {
    return undefined;
  }
  const lead = [nameOf(tree, node), ` took its transition to ${targetText(tree, transitionOf(taken))} `];
  return { phrase: [...lead, ...triggersPhrase(taken)], moment: taken };
}

/**
 * Several causes are all told as they were at this step, so that they have one time.
 * @param {Moment[]} causes
 * @param {Memory | undefined} memory
 * @param {number} most
 * @returns {Verdict}
 */
export function jointVerdict(causes, memory = undefined, most = mostCauses) {
  const last = causes[causes.length - 1];
  const named = causes.filter(({ frame }) => frame === last.frame).slice(-most);
  if (named.length === 1) {
    return verdict(last, memory, most);
  }
  const phrases = named.map((cause) => verdict(cause, undefined, 1).phrase);
  return { phrase: joined(phrases, ", and "), moment: last };
}

/**
 * Tells what decided a node's finish, and what the nodes between made of that.
 * @param {Moment} moment
 * @param {Memory} [memory] With it, a condition is told by when its result last changed.
 * @param {number} most
 * @returns {Verdict}
 */
export function verdict(moment, memory = undefined, most = mostCauses) {
  const { tree } = moment.frame;
  const { node, did, why } = stepOf(moment);
  const { kind } = tree.nodes[node];
  const name = nameOf(tree, node);
  const outcome = did === "success" ? " succeeded" : " failed";
  const byTransition = kind === "machine" ? machineVerdict(moment) : undefined;
  if (byTransition) {
    return byTransition;
  }
  const deciders = kind === "service" ? [] : decidersOf(moment, memory);
  if (deciders.length === 0 && kind === "condition") {
    return conditionVerdict(moment, memory);
  }
  if (deciders.length === 0) {
    const reason = because(moment, true);
    const hasRefused = reason.length === 0 && did === "failure" && tree.traits(node).can_refuse;
    return { phrase: [name, hasRefused ? " refused to run its child" : outcome, ...reason], moment };
  }
  const cause = jointVerdict(deciders, why ? undefined : memory, most);
  const decider = stepOf(deciders[deciders.length - 1]);
  if (why) {
    return { ...cause, phrase: [...cause.phrase, ", and ", name, outcome, ...because(moment, false)] };
  }
  const isChanged = isFinish(decider) && decider.did !== did;
  return isChanged ? { ...cause, phrase: [...cause.phrase, ", and ", name, ` turned that into ${did}`] } : cause;
}
