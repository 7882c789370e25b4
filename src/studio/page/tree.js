/** @import { Traits, TreeData, TreeNode } from "./format.js" */

const deepestNode = 1024;

/** The keys are the policies of traits. @type {Map<string, "sequence" | "selector" | "ranked" | "random" | "parallel">} */
const orders = new Map([
  ["until_one_fails", "sequence"],
  ["until_one_succeeds", "selector"],
  ["highest_weight_first", "ranked"],
  ["random_order", "random"],
  ["one_at_random", "random"],
  ["all_must_succeed", "parallel"],
  ["one_must_succeed", "parallel"],
  ["threshold", "parallel"],
  ["threshold_after_all", "parallel"],
]);

/**
 * Says how a type goes through its children, if its traits tell.
 * @param {Traits} traits
 */
export function orderOf(traits) {
  return orders.get(traits.results?.children ?? "");
}

/** @typedef {{name: string, type: string, alias?: string, scope: number, slot: number}} Key */

/** One version of an agent's tree, with the links and look-ups that its data leaves out. */
export class Tree {
  static #made = 0;

  /** Tells trees apart, even those of different agents. */
  serial = ++Tree.#made;
  /** @type {Key[][]} By scope. */
  keys = [];
  slotCount = 0;

  /** @param {TreeData} data */
  constructor(data) {
    this.data = data;
    this.nodes = data.nodes;
    this.children = this.nodes.map(() => /** @type {number[]} */ ([]));
    this.services = this.nodes.map(() => /** @type {number[]} */ ([]));
    this.depths = this.nodes.map(() => 0);
    /** One past the last node below each. */
    this.ends = this.nodes.map((_, index) => index + 1);
    this.#link();
    if (data.types?.some(({ traits }) => Object.values(traits.words ?? {}).some((text) => typeof text !== "string"))) {
      throw new Error("the words of one of its types are not text");
    }
    this.keys = data.scopes.map((scope, index) =>
      scope.keys.map((key) => ({ ...key, scope: index, slot: this.slotCount++ })),
    );
  }

  #link() {
    this.require(0);
    this.nodes.forEach((node, index) => {
      const { parent = -1 } = node;
      if (parent >= index || parent < 0 !== (index === 0) || this.depths[parent] >= deepestNode) {
        throw new Error("its nodes are not a tree");
      }
      if (index > 0) {
        (node.kind === "service" ? this.services : this.children)[parent].push(index);
        this.depths[index] = this.depths[parent] + 1;
      }
      for (const transition of node.transitions ?? []) {
        [transition.to ?? 0, transition.predicate ?? 0, transition.do ?? 0].forEach((target) => this.require(target));
      }
    });
    for (let index = this.nodes.length - 1; index > 0; --index) {
      const parent = this.nodes[index].parent ?? 0;
      this.ends[parent] = Math.max(this.ends[parent], this.ends[index]);
    }
  }

  /**
   * Throws unless there is such a node.
   * @param {number} index
   */
  require(index) {
    if (typeof this.nodes[index]?.type !== "string") {
      throw new Error(`its tree has no node ${index}`);
    }
  }

  /**
   * Whether `inner` is `outer` or below it.
   * @param {number} outer
   * @param {number} inner
   */
  holds(outer, inner) {
    return outer <= inner && inner < this.ends[outer];
  }

  /**
   * The outermost node that holds `node` but not `other`.
   * @param {number} node
   * @param {number} other
   * @returns {number}
   */
  branchApart(node, other) {
    const { parent } = this.nodes[node];
    return parent === undefined || this.holds(parent, other) ? node : this.branchApart(parent, other);
  }

  /** @param {number} index */
  isLeaf(index) {
    return ["action", "condition"].includes(this.nodes[index].kind);
  }

  /**
   * For a SubTree, this gives its file or, while its key holds none, that key.
   * @param {number} index
   */
  subtreeOf(index) {
    const { subtree, subtreeKey } = this.nodes[index];
    return subtreeKey ? (this.nodes[this.children[index][0]]?.file ?? subtreeKey) : subtree;
  }

  /**
   * Whether the node's parent reads its weight.
   * @param {number} index
   */
  isWeighed(index) {
    const { parent, kind } = this.nodes[index];
    return parent !== undefined && kind !== "service" && Boolean(this.traits(parent).takes_weights);
  }

  /** @param {number} index */
  #typeOf(index) {
    return this.data.types?.[this.nodes[index].typeIndex ?? -1];
  }

  /**
   * @param {number} index
   * @returns {Traits}
   */
  traits(index) {
    return this.#typeOf(index)?.traits ?? {};
  }

  /** @param {number} index */
  order(index) {
    return orderOf(this.traits(index));
  }

  /**
   * Gives a param as the file does, or else its default. Literal text loses its quotes.
   * @param {number} index
   * @param {string} name
   * @returns {string | undefined}
   */
  param(index, name) {
    const params = [...(this.nodes[index].params ?? []), ...(this.#typeOf(index)?.defaults ?? [])];
    const param = params.find((candidate) => candidate.name === name);
    return param?.text.startsWith('"') && !param.bound ? JSON.parse(param.text) : param?.text;
  }

  /** The events that it declares, waits for or sends. */
  eventNames() {
    const declared = (this.data.events ?? []).map(({ name }) => name);
    const names = this.nodes.flatMap((node, index) => [
      ...(node.transitions ?? []).map((transition) => transition.event),
      ...[this.traits(index).reads_event, this.traits(index).sends_event].map(
        (name) => name && this.param(index, name),
      ),
    ]);
    return [...new Set([...declared, ...names].filter((name) => name !== undefined))].sort();
  }

  /**
   * Where the nodes of the version before are in this one; nowhere, unless a reload led from that to this.
   * @param {Tree} before
   * @returns {(index: number) => number | undefined}
   */
  counterpartsFrom(before) {
    const kept = this.data.number === before.data.number + 1 ? (this.data.kept ?? []) : [];
    return (index) => (kept[index] !== null && kept[index] < this.nodes.length ? kept[index] : undefined);
  }
}

/**
 * `FILE:LINE`
 * @param {TreeNode} node
 */
export function placeOf(node) {
  return `${node.file}:${node.line}`;
}

/**
 * @template Value
 * @param {Map<number, Value>} map
 * @param {(key: number) => number | undefined} move
 */
export function withKeysMoved(map, move) {
  /** @type {Map<number, Value>} */
  const moved = new Map();
  for (const [key, value] of map) {
    const next = move(key);
    if (next !== undefined) {
      moved.set(next, value);
    }
  }
  return moved;
}
