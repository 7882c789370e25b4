import { isRecent, stepOf, withKeysMoved } from "../memory.js";

/** @import { View } from "../model.js" */
/** @import { Tree } from "../tree.js" */

/** A larger tree starts with its idle branches folded. */
const mostNodesUnfolded = 30;
/** A branch that has just stopped stays open this long, so that one can see how it ended. */
const lingerSeconds = 1.5;
/** A long list of children is shown this many at a time. */
const childrenAtOnce = 50;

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
    return this.#foldsIdle ?? (this.#tree?.nodes.length ?? 0) > mostNodesUnfolded;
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
    this.#lengths.set(node, (this.#lengths.get(node) ?? childrenAtOnce) + childrenAtOnce);
  }

  /**
   * For a node, the children to draw: none if it is folded.
   * @param {View} view
   * @param {number | undefined} selected
   * @param {number} budget Once this many are drawn, only running branches and those that the user opened unfold.
   * @returns {(node: number) => number[]}
   */
  childrenToDraw({ frame, memory }, selected, budget) {
    const { tree } = frame;
    const running = new Set(frame.running);
    const leadsToSelection = (/** @type {number} */ node) => selected !== undefined && tree.holds(node, selected);
    const lingers = (/** @type {number} */ node) => {
      const end = memory.ends.get(node);
      if (!end || !isRecent(end.frame, frame, lingerSeconds)) {
        return false;
      }
      // In a tree that ends on every tick, what succeeded stands in for what runs.
      const wasRunning = memory.starts.get(node)?.frame !== end.frame;
      return wasRunning || (stepOf(end).did === "success" && end.frame.running.length === 0);
    };
    let drawn = 0;
    return (node) => {
      const isWanted = node === 0 || running.has(node) || (leadsToSelection(node) && node !== selected);
      if (!(this.#opened.get(node) ?? (isWanted || (drawn < budget && (!this.foldsIdle || lingers(node)))))) {
        return [];
      }
      const length = this.#lengths.get(node) ?? childrenAtOnce;
      const children = tree.children[node]
        .filter((child, rank) => rank < length || running.has(child) || leadsToSelection(child))
        .slice(0, length + childrenAtOnce);
      drawn += children.length;
      return children;
    };
  }
}
