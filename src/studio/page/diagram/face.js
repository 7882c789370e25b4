// What a node's card says, and how much room that takes. diagram.css has the same measures.
import { element } from "../dom.js";
import { icon } from "../icons.js";
import { placeOf } from "../tree.js";
import { codeOf, filledTitle, paramsBesideTitle, paramText, targetText, titleOf, triggersText } from "../wording.js";
import { brokenIntoLines, fonts, widthOf } from "./measure.js";

/** @import { Tree } from "../tree.js" */

/**
 * @typedef {object} Face
 * @property {string} symbol
 * @property {string} title
 * @property {string[]} titleLines
 * @property {boolean} isCode
 * @property {string} note Beside the title.
 * @property {string[]} lines Below it.
 * @property {{symbol: string, text: string, service?: number}[]} rows Services and transitions.
 * @property {number} width
 * @property {number} height
 */

export const headHeight = 28;
const lineHeight = 14;
const rowHeight = 18;
const widths = { least: 96, line: 136, most: 216 };
const scoreWidth = 38;
const mostTitleLines = 4;
const mostLines = 3;
const mostRows = 8;

/**
 * @param {Tree} tree
 * @param {number} index
 */
function symbolOf(tree, index) {
  const { kind, final } = tree.nodes[index];
  if (kind === "composite") {
    return tree.order(index) ?? "selector";
  }
  if (tree.subtreeOf(index)) {
    return "subtree";
  }
  return final ? "final" : kind;
}

/**
 * @param {Tree} tree
 * @param {number} index
 * @returns {Face["rows"]}
 */
function rowsOf(tree, index) {
  const services = tree.services[index].map((service) => {
    const { interval, onStart } = tree.nodes[service];
    const every = interval ? `every ${Number(interval.toPrecision(3))} s` : "every tick";
    return { symbol: "service", text: `${titleOf(tree, service)} ${every}${onStart ? " and on start" : ""}`, service };
  });
  const transitions = (tree.nodes[index].transitions ?? []).map((transition) => ({
    symbol: "transition",
    text: `${targetText(tree, transition)} ${triggersText(tree, transition)}`,
  }));
  const rows = [...services, ...transitions];
  const more = { symbol: "more", text: `and ${rows.length - mostRows + 1} more` };
  return rows.length > mostRows ? [...rows.slice(0, mostRows - 1), more] : rows;
}

/**
 * As many to a line as fit. The last line takes all that are left.
 * @param {string[]} facts
 */
function wrapped(facts) {
  /** @type {string[]} */
  const lines = [];
  for (const fact of facts.filter(Boolean)) {
    const longer = `${lines.at(-1)} · ${fact}`;
    if (lines.length === mostLines || (lines.length > 0 && widthOf(longer, fonts.line) <= widths.line)) {
      lines[lines.length - 1] = longer;
    } else {
      lines.push(fact);
    }
  }
  return lines;
}

/**
 * A child of a machine that is not a state belongs to a transition.
 * @param {Tree} tree
 * @param {number} index
 */
function roleInTransition(tree, index) {
  const { parent, kind } = tree.nodes[index];
  if (parent === undefined || kind === "state" || tree.nodes[parent].kind !== "machine") {
    return "";
  }
  const transitions = [parent, ...tree.children[parent]].flatMap((owner) => tree.nodes[owner].transitions ?? []);
  return transitions.some((transition) => transition.do === index) ? "do" : "when";
}

/**
 * @param {Tree} tree
 * @param {number} index
 * @returns {Face}
 */
function makeFace(tree, index) {
  const node = tree.nodes[index];
  const title = titleOf(tree, index);
  const isCode = codeOf(tree, index) !== undefined;
  const params = paramsBesideTitle(tree, index).map((param) => paramText(param).replace(/ true$/, ""));
  const lines = wrapped([
    !isCode && node.kind !== "state" && title !== node.type && !tree.subtreeOf(index) && !filledTitle(tree, index)
      ? node.type
      : "",
    node.id ? (filledTitle(tree, index) ?? "") : "",
    node.subtreeKey ? `from ${node.subtreeKey}` : "",
    node.abort ? `abort ${node.abort.replace("_", " ")}` : "",
    node.force ? "force" : "",
    node.weight ? paramText(node.weight) : "",
    ...params,
  ]);
  const role = node.kind === "state" || node.label === "child" ? "" : node.label;
  const note = roleInTransition(tree, index) || role || "";
  const rows = rowsOf(tree, index);
  const font = isCode ? fonts.code : fonts.title;
  const beside = 56 + (tree.isWeighed(index) ? scoreWidth : 0) + (note ? 6 + widthOf(note, fonts.line) : 0);
  const titleLines = brokenIntoLines(title, font, widths.most - beside - 1, mostTitleLines);
  const width = Math.max(
    widths.least,
    ...titleLines.map((line) => beside + 1 + widthOf(line, font)),
    ...[...lines, ...rows.map((row) => row.text)].map((line) => 40 + widthOf(line, fonts.line)),
  );
  const textHeight = (titleLines.length - 1 + lines.length) * lineHeight;
  const height = headHeight + textHeight + rows.length * rowHeight + (rows.length > 0 ? 4 : 0);
  return {
    symbol: symbolOf(tree, index),
    title,
    titleLines,
    isCode,
    note,
    lines,
    rows,
    width: Math.min(Math.ceil(width), widths.most),
    height,
  };
}

/** @type {WeakMap<Tree, Face[]>} */
const faces = new WeakMap();

/**
 * @param {Tree} tree
 * @param {number} index
 */
export function faceOf(tree, index) {
  const known = faces.get(tree) ?? [];
  faces.set(tree, known);
  return (known[index] ??= makeFace(tree, index));
}

/**
 * @param {HTMLElement} made
 * @param {Tree} tree
 * @param {number} index
 * @param {string} ariaLabel
 */
function asTreeItem(made, tree, index, ariaLabel) {
  made.dataset.node = String(index);
  return Object.assign(made, {
    id: `node-${index}`,
    role: "treeitem",
    ariaLevel: String(tree.depths[index] + 1),
    ariaLabel,
  });
}

/**
 * Its buttons say what a click does in `data-action`.
 * @param {Tree} tree
 * @param {number} index
 */
export function cardElement(tree, index) {
  const node = tree.nodes[index];
  const face = faceOf(tree, index);
  const button = (/** @type {string} */ action, /** @type {string} */ label) => {
    const made = element("button", action);
    made.dataset.action = action;
    Object.assign(made, { title: label, tabIndex: -1, ariaHidden: "true" });
    return made;
  };
  const titleStyle = face.isCode ? "title code" : "title";
  const title = element("span", titleStyle, face.titleLines[0]);
  const note = element("span", "note", face.note);
  const rows = face.rows.map(({ symbol, text, service }) => {
    const row = element("div", `row ${symbol}`, icon(symbol), element("span", "", text));
    return service === undefined ? row : asTreeItem(row, tree, service, text);
  });
  const card = element(
    "div",
    `card ${node.kind}`,
    element("div", "head", icon(face.symbol), title, note, element("span", "score"), element("span", "mark")),
    ...face.titleLines.slice(1).map((line) => element("div", `line ${titleStyle}`, line)),
    ...face.lines.map((line) => element("div", "line", line)),
    ...rows,
    button("handle", ""),
    button("fold", "Fold or unfold (Space)"),
  );

  card.dataset.title = face.title;

  card.title = [face.title, ...face.lines, ...face.rows.map((row) => row.text), node.comment, placeOf(node)]
    .filter(Boolean)
    .join("\n");
  return asTreeItem(card, tree, index, [face.title, ...face.lines].join(", "));
}
