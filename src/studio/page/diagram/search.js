import { byId, inputById, isEnter, setText } from "../dom.js";
import { titleOf, triggersText } from "../wording.js";

/** @import { Tree } from "../tree.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {Tree} tree
 * @param {number} index
 */
function searchedText(tree, index) {
  const { type, comment, subtree, weight, params = [], transitions = [] } = tree.nodes[index];
  const values = [weight ?? [], params].flat().map(({ text }) => text);
  const triggers = transitions.map((transition) => triggersText(tree, transition));
  return [titleOf(tree, index), type, comment, subtree, ...values, ...triggers].join(" ").toLowerCase();
}

/** Finds the nodes whose name, type, params, transitions or comment hold every word that is typed. */
export class NodeSearch {
  /** @type {{tree?: Tree, query?: string, nodes: Set<number>}} */
  #found = { nodes: new Set() };
  /** @type {Scene | undefined} */
  #scene;

  /** @param {() => void} changed */
  constructor(changed) {
    const field = inputById("node-search");
    field.oninput = () => {
      this.#go(0);
      changed();
    };
    field.onkeydown = (event) => {
      if (isEnter(event)) {
        this.#go(event.shiftKey ? -1 : 1);
      } else if (event.key === "Escape" && !event.isComposing) {
        event.preventDefault();
        field.value = "";
        byId("viewport").focus();
        changed();
      }
    };
  }

  /** @param {Tree} tree */
  #matches(tree) {
    const query = inputById("node-search").value;
    if (tree !== this.#found.tree || query !== this.#found.query) {
      const words = query.toLowerCase().split(/\s+/).filter(Boolean);
      const isMatch = (/** @type {number} */ index) => words.every((word) => searchedText(tree, index).includes(word));
      this.#found = { tree, query, nodes: new Set(words.length > 0 ? [...tree.nodes.keys()].filter(isMatch) : []) };
    }
    return this.#found.nodes;
  }

  /** @param {number} offset From the match that is selected. */
  #go(offset) {
    const scene = this.#scene;
    const matches = scene ? [...this.#matches(scene.tree)] : [];
    if (scene && matches.length > 0) {
      const rank = matches.indexOf(scene.selected.at(-1) ?? -1);
      scene.select(matches[rank < 0 ? 0 : (rank + offset + matches.length) % matches.length], false);
    }
  }

  /**
   * Returns the matches.
   * @param {Scene} scene
   */
  render(scene) {
    this.#scene = scene;
    const matches = this.#matches(scene.tree);
    const rank = [...matches].indexOf(scene.selected.at(-1) ?? -1);
    const count = rank < 0 ? `${matches.size} found` : `${rank + 1} of ${matches.size}`;
    setText(byId("node-matches"), this.#found.query?.trim() ? count : "");
    return matches;
  }
}
