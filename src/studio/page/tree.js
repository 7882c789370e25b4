/** @import { TreeData, TreeNode } from "./format.js" */

const deepestNode = 1024;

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
    this.keys = data.scopes.map((scope, index) =>
      scope.keys.map((key) => ({ ...key, scope: index, slot: this.slotCount++ })),
    );
    /** @type {Map<string, Key[]>} */
    this.keysByName = new Map();
    for (const key of this.keys.flat()) {
      const named = this.keysByName.get(key.name) ?? [];
      named.push(key);
      this.keysByName.set(key.name, named);
    }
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
        [transition.to ?? 0, transition.predicate ?? 0].forEach((target) => this.require(target));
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

  /** @param {number} index */
  isLeaf(index) {
    return ["action", "condition"].includes(this.nodes[index].kind);
  }

  /**
   * @param {number} index
   * @param {...string} types
   */
  isBuiltin(index, ...types) {
    return Boolean(this.nodes[index].builtin) && types.includes(this.nodes[index].type);
  }

  /**
   * A param as the file gives it; literal text loses its quotes.
   * @param {number} index
   * @param {string} name
   * @returns {string | undefined}
   */
  param(index, name) {
    const param = this.nodes[index].params?.find((candidate) => candidate.name === name);
    return param?.text.startsWith('"') && !param.bound ? JSON.parse(param.text) : param?.text;
  }

  /**
   * The key that a node means by that name.
   * @param {number} index
   * @param {string} name
   */
  findKey(index, name) {
    let file = this.nodes[index].parent;
    while (file !== undefined && !this.nodes[file].subtree) {
      file = this.nodes[file].parent;
    }
    const nearness = (/** @type {Key} */ key) => {
      const { kind, owner } = this.data.scopes[key.scope];
      if (kind === "node") {
        return owner !== undefined && owner > (file ?? -1) && this.holds(owner, index) ? 3 + owner : 0;
      }
      return kind === "global" ? 1 : 2 * Number(owner === file);
    };
    const visible = (this.keysByName.get(name) ?? []).filter(nearness);
    return visible.sort((left, right) => nearness(right) - nearness(left)).at(0);
  }

  /** The events that it waits for or sends. */
  eventNames() {
    const names = this.nodes.flatMap((node, index) => [
      ...(node.transitions ?? []).map((transition) => transition.event),
      node.builtin ? this.param(index, "event") : undefined,
    ]);
    return [...new Set(names.filter((name) => name !== undefined))].sort();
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
