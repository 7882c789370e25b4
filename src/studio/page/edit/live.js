// Which nodes of the running agent are those of the file in view.
import { ask } from "./files/server.js";

/** @import { View } from "../debug/model.js" */
/** @import { Tree } from "../tree.js" */
/** @import { Outline } from "./tree/outline.js" */

const millisecondsBeforeAskingAgain = 1000;

/**
 * Pairs nodes from the top down, by what they are. The file may have been edited since the agent's was loaded.
 * @param {Outline} outline
 * @param {Tree} live
 * @param {number} root Of the file, in `live`.
 */
function pairNodes({ tree, items }, live, root) {
  const sortOf = (/** @type {Tree} */ some, /** @type {number} */ node) => {
    const { kind, type, label, id } = some.nodes[node];
    return JSON.stringify(kind === "state" ? label : [type, id]);
  };
  const pairs = new Map(tree.nodes[0].type === live.nodes[root].type ? [[0, root]] : []);
  for (const [own, other] of pairs) {
    const unpaired = live.children[other].map((node) => ({ node, sort: sortOf(live, node) }));
    for (const child of tree.children[own].filter((node) => !items[node].isDisabled)) {
      const rank = unpaired.findIndex(({ sort }) => sort === sortOf(tree, child));
      if (rank >= 0) {
        pairs.set(child, unpaired.splice(rank, 1)[0].node);
      }
    }
  }
  return pairs;
}

export class LiveNodes {
  /** @type {Map<string, string>} By the path that the game knows a file by: its name in the folder. */
  #names = new Map();
  /** @type {{outline?: Outline, live?: Tree, root?: number, pairs: Map<number, number>}} */
  #latest = { pairs: new Map() };

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * It is empty for a file outside the folder.
   * @param {string} path
   */
  async nameOf(path) {
    if (!this.#names.has(path)) {
      this.#names.set(path, "");
    }
    const { name } = await ask("find", { path });
    this.#names.set(path, name);
    this.changed();
    return name;
  }

  /**
   * By the index of an item, this gives the agent's node. Of several uses of a subtree, one that runs is shown.
   * @param {Outline} outline
   * @param {View} view
   */
  pairsFor(outline, { frame: { tree: live, running } }) {
    const tops = [...live.nodes.keys()].filter((node) => node === 0 || live.subtreeOf(live.nodes[node].parent ?? 0));
    const roots = tops.filter((node) => {
      const { file, kind } = live.nodes[node];
      if (!this.#names.has(file)) {
        this.nameOf(file).catch(() => setTimeout(() => this.#names.delete(file), millisecondsBeforeAskingAgain));
      }
      return kind !== "service" && this.#names.get(file) === outline.name;
    });
    const root =
      roots.find((node) => running.includes(node)) ?? roots.find((node) => node === this.#latest.root) ?? roots[0];
    if (outline !== this.#latest.outline || live !== this.#latest.live || root !== this.#latest.root) {
      this.#latest = { outline, live, root, pairs: root === undefined ? new Map() : pairNodes(outline, live, root) };
    }
    return this.#latest.pairs;
  }
}
