// Where the arrow keys lead. Left and Right go to the parent and the first child. Up and Down go through what is
// drawn in one column: services, a decorator's child, a machine's states, and siblings.

/** @import { Tree } from "../tree.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @param {Tree} tree
 * @param {Layout} layout
 * @param {number} node
 */
function beneath(tree, layout, node) {
  const card = layout.cards.get(node);
  const isColumn = card?.below || (tree.nodes[node].kind === "machine" && !card?.hidden);
  return [...tree.services[node], ...(isColumn ? tree.children[node] : [])];
}

/**
 * The nodes that share a column with this one and have its parent.
 * @param {Tree} tree
 * @param {Layout} layout
 * @param {number} node
 */
function peersOf(tree, layout, node) {
  const { parent } = tree.nodes[node];
  if (parent === undefined) {
    return [node];
  }
  const column = beneath(tree, layout, parent);
  return column.includes(node) ? column : tree.children[parent];
}

/**
 * @param {Tree} tree
 * @param {Layout} layout
 * @param {number} node
 * @returns {number | undefined}
 */
function nextPeer(tree, layout, node) {
  const peers = peersOf(tree, layout, node);
  const { parent } = tree.nodes[node];
  return peers[peers.indexOf(node) + 1] ?? (parent === undefined ? undefined : nextPeer(tree, layout, parent));
}

/**
 * @param {Tree} tree
 * @param {Layout} layout
 * @param {number} node
 * @returns {number}
 */
function lowestOf(tree, layout, node) {
  const last = beneath(tree, layout, node).at(-1);
  return last === undefined ? node : lowestOf(tree, layout, last);
}

/**
 * Gives nothing for another key, and `node` itself where there is no way on.
 * @param {Tree} tree
 * @param {Layout} layout
 * @param {number} node
 * @param {string} key
 */
export function neighbourOf(tree, layout, node, key) {
  const { parent = node, kind } = tree.nodes[node];
  switch (key) {
    case "ArrowLeft":
      return parent;
    case "ArrowRight":
      return tree.children[kind === "service" ? parent : node][0] ?? node;
    case "ArrowDown":
      return beneath(tree, layout, node)[0] ?? nextPeer(tree, layout, node) ?? node;
    case "ArrowUp": {
      const peers = peersOf(tree, layout, node);
      const above = peers[peers.indexOf(node) - 1];
      return above === undefined ? parent : lowestOf(tree, layout, above);
    }
    case "Home":
      return 0;
    default:
      return undefined;
  }
}
