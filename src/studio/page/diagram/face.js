// What a node's card says, and how much room that takes. diagram.css has the same measures.
import { element, themeValue } from "../dom.js";
import { icon } from "../icons.js";
import { placeOf } from "../tree.js";
import { codeOf, paramsBesideTitle, paramText, targetText, titleOf, triggersText } from "../wording.js";

/** @import { Tree } from "../tree.js" */

/**
 * @typedef {object} Face
 * @property {string} symbol
 * @property {string} title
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
const widths = { least: 96, line: 136, most: 196 };
const scoreWidth = 38;
const mostLines = 3;
const mostRows = 8;

const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
const fonts = ["sans", "mono"].map(themeValue);

/**
 * @param {string} text
 * @param {string} style
 * @param {boolean} isCode
 */
function widthOf(text, style, isCode = false) {
  ruler.font = `${style} ${fonts[Number(isCode)]}`;
  return ruler.measureText(text.slice(0, 100)).width;
}

/**
 * @param {Tree} tree
 * @param {number} index
 */
function symbolOf(tree, index) {
  const { kind, final } = tree.nodes[index];
  if (kind === "composite") {
    const order = tree.order(index) ?? "selector";
    return order === "ranked" ? "selector" : order;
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
    if (lines.length === mostLines || (lines.length > 0 && widthOf(longer, "11px") <= widths.line)) {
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
    !isCode && node.kind !== "state" && title !== node.type && !tree.subtreeOf(index) ? node.type : "",
    node.subtreeKey ? `from ${node.subtreeKey}` : "",
    node.abort ? `abort ${node.abort.replace("_", " ")}` : "",
    node.force ? "force" : "",
    node.weight ? paramText(node.weight) : "",
    ...params,
  ]);
  const role = node.kind === "state" || node.label === "child" ? "" : node.label;
  const note = roleInTransition(tree, index) || role || (tree.isLeaf(index) && node.id) || "";
  const rows = rowsOf(tree, index);
  const width = Math.max(
    widths.least,
    56 + (tree.isWeighed(index) ? scoreWidth : 0) + widthOf(title, isCode ? "500 11.5px" : "600 12.5px", isCode) + (note ? 6 + widthOf(note, "11px") : 0),
    ...[...lines, ...rows.map((row) => row.text)].map((line) => 40 + widthOf(line, "11px")),
  );
  const height = headHeight + lines.length * lineHeight + rows.length * rowHeight + (rows.length > 0 ? 4 : 0);
  return {
    symbol: symbolOf(tree, index),
    title,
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
 * Its buttons and rows say what a click does in `data-action`.
 * @param {Tree} tree
 * @param {number} index
 */
export function cardElement(tree, index) {
  const node = tree.nodes[index];
  const face = faceOf(tree, index);
  const button = (/** @type {string} */ action, /** @type {string} */ label) => {
    const made = element("button", action);
    made.dataset.action = action;
    made.title = made.ariaLabel = label;
    return made;
  };
  const title = element("span", face.isCode ? "title code" : "title", face.title);
  const note = element("span", "note", face.note);
  const rows = face.rows.map(({ symbol, text, service }) => {
    const row = element("div", "row", icon(symbol), element("span", "", text));
    row.dataset.node = String(service ?? index);
    return row;
  });
  const card = element(
    "div",
    `card ${node.kind}`,
    element("div", "head", icon(face.symbol), title, note, element("span", "score"), element("span", "mark")),
    ...face.lines.map((line) => element("div", "line", line)),
    ...rows,
    button("breakpoint", "Breakpoint"),
    button("fold", "Fold or unfold"),
  );
  card.dataset.node = String(index);
  card.dataset.title = face.title;
  card.tabIndex = 0;
  card.title = [face.title, ...face.lines, ...face.rows.map((row) => row.text), node.comment, placeOf(node)]
    .filter(Boolean)
    .join("\n");
  return card;
}
