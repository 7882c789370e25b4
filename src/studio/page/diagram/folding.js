import { withKeysMoved } from "../tree.js";

/** @import { Tree } from "../tree.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} FoldingLimits
 * @property {number} foldsIdleAbove A tree of more nodes starts with its idle branches folded.
 * @property {number} mostUnfolded Once this many are drawn, only what runs, is selected or was opened unfolds.
 * @property {number} childrenAtOnce A long list of children is shown this many at a time.
 */

/** Which nodes show their children. */
export class Folding {
  /** @type {Tree | undefined} */
  #tree;
  /** @type {Map<number, boolean>} By node: what the user chose. */
  #opened = new Map();
  /** @type {Map<number, number>} By node: how many of its children the user asked for. */
  #lengths = new Map();
  /** @type {boolean | undefined} Unset until the user chooses. */
  #foldsIdle;

  /** @param {FoldingLimits} limits */
  constructor(limits) {
    this.limits = limits;
  }

  /** @param {Tree} tree */
  use(tree) {
    if (this.#tree && this.#tree !== tree) {
      const counterpart = tree.counterpartsFrom(this.#tree);
      this.#opened = withKeysMoved(this.#opened, counterpart);
      this.#lengths = withKeysMoved(this.#lengths, counterpart);
    }
    this.#tree = tree;
  }

  get foldsIdle() {
    return this.#foldsIdle ?? (this.#tree?.nodes.length ?? 0) > this.limits.foldsIdleAbove;
  }

  set foldsIdle(folds) {
    this.#foldsIdle = folds;
    this.#opened.clear();
  }

  /**
   * @param {number} node
   * @param {boolean} isOpen
   */
  setOpen(node, isOpen) {
    this.#opened.set(node, isOpen);
  }

  /** @param {number} node */
  showMore(node) {
    const { childrenAtOnce } = this.limits;
    this.#lengths.set(node, (this.#lengths.get(node) ?? childrenAtOnce) + childrenAtOnce);
  }

  /**
   * For a node, the children to draw: none if it is folded. The way to the selection is never folded.
   * The function counts what it has given, so each walk needs a new one.
   * @param {Scene} scene
   * @returns {(node: number) => number[]}
   */
  childrenToDraw({ tree, running, selected, lingers }) {
    const { mostUnfolded, childrenAtOnce } = this.limits;
    const cursor = selected.at(-1) ?? -1;
    let drawn = 0;
    return (node) => {
      const hidesCursor = tree.holds(node, cursor) && cursor >= tree.children[node][0];
      const isWanted = node === 0 || running.has(node) || (drawn < mostUnfolded && (!this.foldsIdle || lingers(node)));
      if (!hidesCursor && !(this.#opened.get(node) ?? isWanted)) {
        return [];
      }
      const length = this.#lengths.get(node) ?? childrenAtOnce;
      const children = tree.children[node]
        .filter((child, rank) => rank < length || running.has(child) || tree.holds(child, cursor))
        .filter((child, rank) => rank < length + childrenAtOnce || tree.holds(child, cursor));
      drawn += children.length;
      return children;
    };
  }
}
