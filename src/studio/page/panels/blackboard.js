import { byId, element, inputById, setText, showList } from "../dom.js";
import { isRecent } from "../memory.js";
import { shortName, shortValue, titleOf } from "../wording.js";

/** @import { Model, View } from "../model.js" */
/** @import { Key, Tree } from "../tree.js" */

const markedSeconds = 1.5;
const mostScopes = 500;

/**
 * The JSON for what was typed: text needs no quotes, and a vec3 no brackets.
 * @param {string} typed
 * @param {string} type
 */
function jsonFor(typed, type) {
  if (type === "string" || type === "tree") {
    return /^".*"$/s.test(typed) ? typed : JSON.stringify(typed);
  }
  if (type === "entity" && typed.trim() === "none") {
    return "0";
  }
  return type === "vec3" && !typed.includes("[") ? `[${typed}]` : typed;
}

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
      groups.push({ scope, title, note, keys: tree.keys[scope], isActive: owner === undefined || running.has(owner) });
    }
  }
  groups.push({ scope: -2, title: "shared", note: "group", keys: [...outer.shared.values()], isActive: true });
  groups.push({ scope: -1, title: "globals", note: "world", keys: [...outer.global.values()], isActive: true });
  return groups
    .filter((group) => group.keys.length > 0)
    .sort((left, right) => Number(right.isActive) - Number(left.isActive))
    .slice(0, mostScopes);
}

/** The agent's keys by scope, and the form that sends it an event. */
export class BlackboardPanel {
  /** @type {Tree | undefined} */
  #tree;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    byId("event-form").onsubmit = (event) => {
      event.preventDefault();
      model.command({ do: "send", event: inputById("event-name").value.trim() });
    };
  }

  /** @param {Key} key */
  #keyElement(key) {
    const input = element("input", "value");
    input.ariaLabel = key.name;
    input.spellcheck = false;
    const send = (/** @type {string} */ value) =>
      this.model.command({ do: "set", scope: key.scope, key: key.name, value });
    if (key.type === "bool") {
      input.type = "button";
      input.onclick = () => send(String(input.value !== "true"));
    } else {
      input.onfocus = () => {
        input.value = this.model.view?.frame.values[key.slot] ?? "";
        input.select();
      };
      input.onblur = this.model.listener.changed;
      input.onkeydown = (event) => {
        if (event.key === "Enter") {
          send(jsonFor(input.value, key.type));
        }
        if (event.key === "Enter" || event.key === "Escape") {
          input.blur();
        }
      };
    }
    const note = key.alias ? `= caller's ${key.alias}` : key.type;
    return element("label", "key", element("span", "name", key.name), element("span", "note", note), input);
  }

  /**
   * @param {HTMLElement} row
   * @param {Key} key
   * @param {View} view
   * @param {boolean} canEdit
   */
  #updateKey(row, key, { frame, memory }, canEdit) {
    const input = /** @type {HTMLInputElement} */ (row.lastElementChild);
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
    if (this.#tree !== tree) {
      this.#tree = tree;
      byId("event-names").replaceChildren(...tree.eventNames().map((name) => element("option", "", name)));
    }
    inputById("event-fields").disabled = !canEdit;
    const groups = groupsOf(view);
    setText(byId("no-keys"), groups.length === 0 ? "This tree has no keys." : "");
    showList(
      byId("scopes"),
      groups,
      (group) => `${tree.serial} ${group.scope}`,
      ({ title, note }) => {
        const group = element(
          "details",
          "scope",
          element("summary", "", title, element("span", "note", note)),
          element("div"),
        );
        group.ontoggle = this.model.listener.changed;
        return group;
      },
      (group, { keys, isActive }) => {
        if (group.dataset.active !== String(isActive)) {
          group.dataset.active = String(isActive);
          group.open = isActive;
        }
        showList(
          group.children[1],
          group.open ? keys : [],
          (key) => key,
          (key) => this.#keyElement(key),
          (row, key) => this.#updateKey(row, key, view, canEdit),
        );
      },
    );
  }
}
