// The page's words for nodes, values and times.
import { element } from "./dom.js";

/** @import { Argument, Occasion, Reload, Transition } from "./format.js" */
/** @import { Tree } from "./tree.js" */

/**
 * Words, among which some are a node's name, an expression, or an aside.
 * @typedef {(string | Part)[]} Phrase
 * @typedef {{as: "name" | "code" | "aside", text: string}} Part
 */

/** @param {Phrase} phrase */
export function phraseElement(phrase) {
  const parts = phrase.map((part) => (typeof part === "string" ? part : element("span", part.as, part.text)));
  return element("span", "phrase", ...parts);
}

/**
 * @param {Phrase[]} phrases
 * @param {string} separator
 * @returns {Phrase}
 */
export function joined(phrases, separator) {
  return phrases.flatMap((phrase, index) => (index === 0 ? phrase : [separator, ...phrase]));
}

/** @param {string} path */
function fileName(path) {
  return path.replace(/^.*\//, "");
}

/** @param {string} path */
export function shortName(path) {
  return fileName(path).replace(/\.tree\.json$/, "");
}

/** Splitting at it leaves the names of params at the odd places. */
const placeholder = /\{([^{}]+)\}/;

/**
 * Fills in a text of a type's words. The result is undefined if a param that it names has no value.
 * @param {string | undefined} text
 * @param {(name: string) => string | undefined} valueOf
 */
function filled(text, valueOf) {
  const pieces = text?.split(placeholder).map((piece, at) => (at % 2 === 1 ? valueOf(piece) : piece));
  return pieces?.includes(undefined) ? undefined : pieces?.join("");
}

/**
 * What a node's type has to say of it, if anything.
 * @param {Tree} tree
 * @param {number} index
 * @param {Occasion} occasion
 * @param {Map<string, string>} extras These are values for names besides those of its params.
 * @returns {Phrase | undefined}
 */
export function wordsOf(tree, index, occasion, extras = new Map()) {
  /** @type {Phrase} */
  const phrase = [];
  for (const [at, piece] of (tree.traits(index).words?.[occasion]?.split("`") ?? []).entries()) {
    const text = filled(piece, (name) => extras.get(name) ?? tree.param(index, name));
    if (text === undefined) {
      return undefined;
    }
    if (text) {
      phrase.push(at % 2 === 1 ? { as: "code", text } : text);
    }
  }
  return phrase.length > 0 ? phrase : undefined;
}

/**
 * What a node's params say in place of its type, such as a condition's expression.
 * @param {Tree} tree
 * @param {number} index
 */
export function filledTitle(tree, index) {
  return filled(tree.traits(index).words?.title, (name) => tree.param(index, name));
}

/**
 * The same, unless the node has an id, which names it instead.
 * @param {Tree} tree
 * @param {number} index
 */
export function codeOf(tree, index) {
  return tree.nodes[index].id ? undefined : filledTitle(tree, index);
}

/**
 * Lists the params that a node's title does not show.
 * @param {Tree} tree
 * @param {number} index
 */
export function paramsBesideTitle(tree, index) {
  const title = filledTitle(tree, index) === undefined ? "" : tree.traits(index).words?.title;
  return (tree.nodes[index].params ?? []).filter(({ name }) => !title?.includes(`{${name}}`));
}

/**
 * @param {Tree} tree
 * @param {number} index
 * @returns {string}
 */
export function titleOf(tree, index) {
  const node = tree.nodes[index];
  if (node.kind === "state") {
    return node.label ?? "";
  }
  const subtree = tree.subtreeOf(index);
  return node.id || (codeOf(tree, index) ?? (subtree ? shortName(subtree) : node.type));
}

/** @type {WeakMap<Tree, Map<string, string | undefined>>} By type: the first param in which its nameless leaves differ. */
const tellingParams = new WeakMap();

/**
 * @param {Tree} tree
 * @param {string} type
 */
function tellingParamOf(tree, type) {
  const known = tellingParams.get(tree) ?? new Map();
  tellingParams.set(tree, known);
  if (!known.has(type)) {
    const twins = [...tree.nodes.keys()].filter((index) => tree.nodes[index].type === type && !tree.nodes[index].id);
    const names = new Set(twins.flatMap((twin) => (tree.nodes[twin].params ?? []).map(({ name }) => name)));
    const differs = (/** @type {string} */ name) => new Set(twins.map((twin) => tree.param(twin, name))).size > 1;
    known.set(type, [...names].find(differs));
  }
  return known.get(type);
}

/**
 * Leaves of one type that have no id are told apart by a param, as in "Animate roar".
 * @param {Tree} tree
 * @param {number} index
 * @returns {Part}
 */
export function nameOf(tree, index) {
  const { type, id } = tree.nodes[index];
  const title = titleOf(tree, index);
  if (codeOf(tree, index) !== undefined) {
    return { as: "code", text: title };
  }
  const param = tree.isLeaf(index) && !id ? tellingParamOf(tree, type) : undefined;
  const value = param && tree.param(index, param);
  return { as: "name", text: value ? `${title} ${value}` : title };
}

/**
 * The name of a branch. One without an id is best known by what it decorates, or by its last action.
 * @param {Tree} tree
 * @param {number} index
 * @returns {Part}
 */
export function branchNameOf(tree, index) {
  const { id, kind } = tree.nodes[index];
  const subtree = tree.subtreeOf(index);
  const last = tree.children[index].at(-1);
  const isAnonymous = kind === "decorator" || tree.order(index) === "sequence";
  return id || subtree || last === undefined || !isAnonymous ? nameOf(tree, index) : branchNameOf(tree, last);
}

/** @param {Argument} param */
export function paramText(param) {
  const value = param.bound ? param.text : param.text.replace(/^"(.+)"$/, "$1");
  return param.bound && param.name === value ? value : `${param.name} ${value}`;
}

/**
 * Such as `Hit, when health < 5`.
 * @param {Tree} tree
 * @param {Transition} transition
 */
export function triggersText(tree, transition) {
  const { event, on, after, when, predicate } = transition;
  const triggers = [
    event && `on ${event}`,
    on && `on ${on}`,
    after !== undefined && `after ${shortNumber(after)} s`,
    when && `when ${when}`,
    predicate !== undefined && `when ${titleOf(tree, predicate)}`,
    transition.for !== undefined && `for ${shortNumber(transition.for)} s`,
    transition.force && "by force",
    transition.do !== undefined && `do ${titleOf(tree, transition.do)}`,
  ];
  return triggers.filter(Boolean).join(", ");
}

/**
 * @param {Tree} tree
 * @param {Transition} transition
 */
export function targetText(tree, transition) {
  if (transition.to !== undefined) {
    return titleOf(tree, transition.to);
  }
  if (transition.finish) {
    return `finish with ${transition.finish}`;
  }
  return transition.targetName ?? (transition.back ? "back" : "stay");
}

/** @param {number | null | undefined} weight As a step has it. */
export function scoreText(weight) {
  return typeof weight === "number" ? shortNumber(weight) : "not finite";
}

/** @param {number} number */
function shortNumber(number) {
  return String(Number(Math.abs(number) < 1 ? number.toPrecision(3) : number.toFixed(3)));
}

/**
 * A value's JSON, with fractions cut short and room after commas. Text and whole numbers stay exact.
 * @param {string} json
 */
export function shortValue(json) {
  return json.replace(/"(?:[^"\\]|\\.)*"|(-?\d+\.\d+(?:e[-+]?\d+)?)|,/g, (token, fraction) => {
    if (fraction) {
      return shortNumber(Number(fraction));
    }
    return token === "," ? ", " : token;
  });
}

/** @param {number} seconds */
export function secondsText(seconds) {
  return `${seconds.toFixed(seconds < 0.095 ? 2 : 1)} s`;
}

/** @param {number} ns */
export function durationText(ns) {
  if (ns < 1000) {
    return `${Math.round(ns)} ns`;
  }
  const [amount, unit] = ns < 1e6 ? [ns / 1e3, "µs"] : [ns / 1e6, "ms"];
  return `${amount.toFixed(amount < 100 ? 1 : 0)} ${unit}`;
}

/**
 * @param {string} id
 * @param {string | undefined} name
 */
export function agentTitle(id, name) {
  return name || `Agent ${id}`;
}

/** @param {Reload} reload */
export function reloadText(reload) {
  const files = reload.files.map(fileName).join(", ");
  if (reload.outcome === "refused") {
    return `Refused the edit${files && ` of ${files}`}. The old tree still runs.`;
  }
  if (reload.outcome === "unchanged") {
    return "The refused edit was undone.";
  }
  const list = (/** @type {string} */ verb, /** @type {Reload["kept"]} */ actions) => {
    const names = actions.map(({ type, agents }) => (agents > 1 ? `${type} ×${agents}` : type));
    return names.length > 0 ? ` ${verb} ${names.join(", ")}.` : "";
  };
  return `Reloaded ${files}.${list("Kept", reload.kept)}${list("Halted", reload.halted)}`;
}
