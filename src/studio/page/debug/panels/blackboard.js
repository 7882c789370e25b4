import { byId, element, isEnter, setText, showList } from "../../dom.js";
import { isRecent } from "../memory.js";
import { jsonFor } from "../../typed-values.js";
import { shortName, shortValue, titleOf } from "../../wording.js";

/** @import { Model, View } from "../model.js" */
/** @import { Key } from "../../tree.js" */

const markedSeconds = 1.5;
const mostScopes = 500;

/**
 * The scopes to list: the top file's, the shared keys, the globals, and those of nodes and subtrees; the running ones come first.
 * @param {View} view
 */
function groupsOf({ frame }) {
  const { tree } = frame;
  const running = new Set(frame.running);
  /** @type {Record<string, Map<string, Key>>} Each file that uses one of these declares it. */
  const outer = { shared: new Map(), global: new Map() };
  const groups = [];
  for (const [scope, { kind, owner }] of tree.data.scopes.entries()) {
    if (kind === "global" || kind === "shared") {
      tree.keys[scope].forEach((key) => outer[kind].set(key.name, key));
    } else {
      const title = owner === undefined ? shortName(tree.data.path) : titleOf(tree, owner);
      const note =
        owner === undefined ? "tree" : `${kind === "tree" ? "subtree" : "node"}, line ${tree.nodes[owner].line}`;
      groups.push({ title, note, keys: tree.keys[scope], isActive: owner === undefined || running.has(owner) });
    }
  }
  groups.push({ title: "shared", note: "group", keys: [...outer.shared.values()], isActive: true });
  groups.push({ title: "globals", note: "world", keys: [...outer.global.values()], isActive: true });
  /** @type {Map<string, number>} */
  const namesakes = new Map();
  return groups
    .filter((group) => group.keys.length > 0)
    .map((group) => {
      const rank = (namesakes.get(group.title) ?? 0) + 1;
      namesakes.set(group.title, rank);
      return { ...group, identity: `${rank} ${group.title}` };
    })
    .sort((left, right) => Number(right.isActive) - Number(left.isActive))
    .slice(0, mostScopes);
}

/** The agent's keys by scope. A row lasts through reloads, so that one can go on typing in it. */
export class BlackboardPanel {
  /** @type {WeakMap<Element, Key>} The key that each field stands for in the tree in view. */
  #keys = new WeakMap();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** @param {Key} key */
  #keyElement(key) {
    const input = element("input", "value");
    input.ariaLabel = key.name;
    input.spellcheck = false;
    const current = () => this.#keys.get(input) ?? key;
    const send = (/** @type {string} */ value) =>
      this.model.command({ do: "set", scope: current().scope, key: key.name, value });
    if (key.type === "bool") {
      input.type = "button";
      input.onclick = () => send(String(input.value !== "true"));
    } else {
      input.onfocus = () => {
        input.value = this.model.view?.frame.values[current().slot] ?? "";
        input.select();
      };
      input.onblur = this.model.listener.changed;
      input.onkeydown = (event) => {
        if (isEnter(event)) {
          send(jsonFor(input.value, key.type));
          // The row takes the focus, so that the value is live again and Tab goes on from here.
          input.parentElement?.focus();
        }
      };
    }
    const note = key.alias ? `= caller's ${key.alias}` : key.type;
    const row = element("label", "key", element("span", "name", key.name), element("span", "note", note), input);
    return Object.assign(row, { tabIndex: -1 });
  }

  /**
   * @param {HTMLElement} row
   * @param {Key} key
   * @param {View} view
   * @param {boolean} canEdit
   */
  #updateKey(row, key, { frame, memory }, canEdit) {
    const input = /** @type {HTMLInputElement} */ (row.lastElementChild);
    this.#keys.set(input, key);
    const change = memory.changes.get(key.slot);
    input.disabled = !canEdit;
    if (document.activeElement !== input || key.type === "bool") {
      input.value = shortValue(frame.values[key.slot]);
    }
    row.classList.toggle("changed", change !== undefined && isRecent(change.frame, frame, markedSeconds));
    row.title = change ? `${key.name} was ${shortValue(change.before)} until tick ${change.frame.tick}` : key.name;
  }

  /** @param {View} view */
  render(view) {
    const { tree } = view.frame;
    const canEdit = this.model.isLiveTree(tree) && !this.model.isInPast;

    const groups = groupsOf(view);
    setText(byId("no-keys"), groups.length === 0 ? "This tree has no keys." : "");
    showList(
      byId("scopes"),
      groups,
      (group) => group.identity,
      ({ title }) => {
        const group = element(
          "details",
          "scope",
          element("summary", "", title, element("span", "note")),
          element("div"),
        );
        group.ontoggle = this.model.listener.changed;
        return group;
      },
      (group, { keys, note, isActive }) => {
        setText(/** @type {Element} */ (group.querySelector(".note")), note);
        if (group.dataset.active !== String(isActive) && !group.contains(document.activeElement)) {
          group.dataset.active = String(isActive);
          group.open = isActive;
        }
        showList(
          group.children[1],
          group.open ? keys : [],
          ({ name, type, alias }) => JSON.stringify([name, type, alias]),
          (key) => this.#keyElement(key),
          (row, key) => this.#updateKey(row, key, view, canEdit),
        );
      },
    );
  }
}
