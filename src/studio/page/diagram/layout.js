// Where the cards go. Trees grow to the right, with earlier children higher. A decorator sits on top of its
// child, and a machine is a column of its states. A state that holds only a machine sits on top of it.
import { Contour } from "./contour.js";
import { faceOf, headHeight } from "./face.js";

/** @import { Tree } from "../tree.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * `hidden` counts the nodes below it that are folded away; `more`, the children that a long list leaves out.
 * `above` and `below` say that it touches another card of its stack.
 * @typedef {Box & {node: number, canFold: boolean, hidden: number, more: number, above: boolean, below: boolean}} Card
 */
/** @typedef {{owner: number, transition: number, to: number, path: string}} Arrow */
/**
 * @typedef {object} Layout
 * @property {Map<number, Card>} cards By node.
 * @property {{node: number, path: string, top: number, bottom: number}[]} edges Each leads to its node.
 * @property {(Box & {node: number})[]} bands One behind each open machine.
 * @property {Arrow[]} arrows
 * @property {number} width
 * @property {number} height
 */
/**
 * A stack of cards, with all that hangs from it. Its joint, where lines meet it, is the middle of its last card's head.
 * @typedef {object} Block
 * @property {number[]} stack
 * @property {Block[]} children
 * @property {boolean} isColumn
 * @property {number} width
 * @property {number} above From its joint to the top of its stack.
 * @property {number} below From its joint to the bottom of its stack.
 * @property {number} depth The same, but for a column, to the bottom of its band.
 * @property {number} x
 * @property {number} down From its parent's joint to its own.
 */

const gaps = { column: 38, trunk: 12, sibling: 7, cousin: 8, state: 9 };
const band = { gutter: 28, padding: 7 };
/** Cards of a stack share a border. */
const overlap = 1;

/**
 * A line that leaves one point and reaches the other heading right.
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1
 */
function elbow(x0, y0, x1, y1) {
  const x = x1 - gaps.trunk;
  const radius = Math.min(7, Math.abs(y1 - y0) / 2);
  const turn = Math.sign(y1 - y0) * radius;
  return `M${x0} ${y0}H${x - radius}Q${x} ${y0} ${x} ${y0 + turn}V${y1 - turn}Q${x} ${y1} ${x + radius} ${y1}H${x1}`;
}

/**
 * An arrow through a machine's gutter: from the side of a state, or from under the machine's own card.
 * @param {Card} from
 * @param {Card} to
 * @param {number | undefined} distance In states; unset for the machine's own.
 */
function arrow(from, to, distance) {
  const end = to.y + headHeight / 2 - 4;
  const x = to.x - Math.min(band.gutter - 5, 8 + 5 * (distance ?? Infinity));
  const start = distance === undefined ? from.y + from.height : from.y + headHeight / 2 + 5;
  const turn = Math.sign(end - start) * 4;
  const leaving =
    distance === undefined ? `M${x} ${start}` : `M${from.x} ${start}H${x + 4}Q${x} ${start} ${x} ${start + turn}`;
  return `${leaving}V${end - turn}Q${x} ${end} ${x + 4} ${end}H${to.x - 1}m-4-3l4 3-4 3`;
}

/**
 * @param {Tree} tree
 * @param {number} node
 */
function canFold(tree, node) {
  return tree.children[node].length > 0 && (tree.nodes[node].kind !== "decorator" || Boolean(tree.subtreeOf(node)));
}

/**
 * @param {Tree} tree
 * @param {(node: number) => number[]} childrenToDraw
 * @param {number} first
 * @returns {Block}
 */
function measure(tree, childrenToDraw, first) {
  const stack = [first];
  let last = first;
  const drawnBelow = (/** @type {number} */ node) => (canFold(tree, node) ? childrenToDraw(node) : tree.children[node]);
  const stacksOn = (/** @type {number} */ upper, /** @type {number} */ lower) =>
    tree.nodes[upper].kind === "decorator" ||
    (tree.nodes[upper].kind === "state" && tree.nodes[lower].kind === "machine");
  let drawn = drawnBelow(last);
  while (drawn.length === 1 && stacksOn(last, drawn[0])) {
    last = drawn[0];
    stack.push(last);
    drawn = drawnBelow(last);
  }
  const children = drawn.map((child) => measure(tree, childrenToDraw, child));
  const isColumn = tree.nodes[last].kind === "machine" && children.length > 0;
  const faces = stack.map((node) => faceOf(tree, node));
  const childWidth = Math.max(0, ...children.map((child) => child.width));
  const inset = band.gutter + band.padding;
  const width = Math.max(isColumn ? childWidth + inset : 0, ...faces.map((face) => face.width));
  children.forEach((child) => (child.width = childWidth));
  const above = faces.slice(0, -1).reduce((sum, face) => sum + face.height - overlap, headHeight / 2);
  const below = faceOf(tree, last).height - headHeight / 2;
  return { stack, children, isColumn, width, above, below, depth: below, x: 0, down: 0 };
}

/**
 * Packs the block's children as closely as they go, and returns its contour around its joint.
 * @param {Block} block
 * @param {number} x
 * @returns {Contour}
 */
function arrange(block, x) {
  const { children, isColumn, width } = block;
  const childX = isColumn ? x + band.gutter : x + width + gaps.column;
  const packed = new Contour();
  block.x = x;
  children.forEach((child, rank) => {
    child.width = isColumn ? width - band.gutter - band.padding : child.width;
    const contour = arrange(child, childX);
    child.down = rank === 0 ? 0 : packed.clearanceFor(contour) + (isColumn ? gaps.state : gaps.sibling);
    packed.add(contour, child.down);
  });

  const contour = new Contour();
  contour.addBox(x, x + width, -block.above, block.below);
  const last = children.at(-1);
  if (last) {
    const shift = isColumn ? block.below + gaps.state + children[0].above : -Math.round(last.down / 2);
    children.forEach((child) => (child.down += shift));
    contour.add(packed, shift);
    if (isColumn) {
      block.depth = last.down + last.depth + band.padding;
      contour.addBox(x, x + width, 0, block.depth);
    } else {
      contour.addBox(
        childX - gaps.trunk,
        childX + 1,
        children[0].down - children[0].above,
        last.down + last.depth + gaps.cousin,
      );
    }
  }
  return contour;
}

/**
 * @param {Layout} layout
 * @param {Tree} tree
 * @param {number} machine
 * @param {number[]} states
 */
function addArrows({ cards, arrows }, tree, machine, states) {
  const cardOf = (/** @type {number} */ node) => /** @type {Card} */ (cards.get(node));
  for (const owner of [machine, ...states]) {
    tree.nodes[owner].transitions?.forEach(({ to = -1 }, transition) => {
      if (states.includes(to)) {
        const distance = owner === machine ? undefined : Math.abs(states.indexOf(to) - states.indexOf(owner));
        arrows.push({ owner, transition, to, path: arrow(cardOf(owner), cardOf(to), distance) });
      }
    });
  }
}

/**
 * @param {Layout} layout
 * @param {Tree} tree
 * @param {Block} block
 * @param {number} joint
 */
function place(layout, tree, block, joint) {
  const { stack, children, width, x } = block;
  const last = stack[stack.length - 1];
  let y = joint - block.above;
  for (const node of stack) {
    const below = node !== last;
    const folds = canFold(tree, node);
    const hidden = folds && !below && children.length === 0 ? tree.ends[node] - tree.children[node][0] : 0;
    const more = below || hidden ? 0 : tree.children[node].length - children.length;
    const { height } = faceOf(tree, node);
    layout.cards.set(node, {
      node,
      x,
      y,
      width,
      height,
      canFold: folds,
      hidden,
      more,
      above: node !== stack[0],
      below,
    });
    y += height - overlap;
  }
  for (const child of children) {
    place(layout, tree, child, joint + child.down);
    if (!block.isColumn) {
      const [top, bottom] = [joint + Math.min(0, child.down), joint + Math.max(0, child.down)];
      layout.edges.push({
        node: child.stack[0],
        path: elbow(x + width, joint, child.x, joint + child.down),
        top,
        bottom,
      });
    }
  }
  if (block.isColumn) {
    layout.bands.unshift({ node: last, x, y: joint, width, height: block.depth });
    addArrows(
      layout,
      tree,
      last,
      children.map((child) => child.stack[0]),
    );
  }
}

/**
 * @param {Tree} tree
 * @param {(node: number) => number[]} childrenToDraw
 * @returns {Layout}
 */
export function layOut(tree, childrenToDraw) {
  const root = measure(tree, childrenToDraw, 0);
  const { top, bottom, right } = arrange(root, 0).bounds;
  const layout = {
    cards: new Map(),
    edges: [],
    bands: [],
    arrows: [],
    width: right + gaps.trunk,
    height: bottom - top,
  };
  place(layout, tree, root, -top);
  return layout;
}
