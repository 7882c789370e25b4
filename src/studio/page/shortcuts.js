// Keys that work anywhere on the page, and the list that shows them.
import { byId, element } from "./dom.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys Such as "P", "Shift+ArrowLeft" or "Ctrl+S". On a Mac, Cmd counts as Ctrl.
 * @property {string} does
 * @property {() => unknown} [run] Without it, the key is only listed: some part of the page handles it.
 * @property {true | string} [worksInFields] In all, or in those that match a selector.
 */

/**
 * Names a key as Shortcut does. A letter of another alphabet counts as the Latin one on its key.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key) || (code.startsWith("Key") && /^[^ -~]$/u.test(key));
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.slice(3);
  const shift = shiftKey && (isLetter || key.length > 1) ? "Shift+" : "";
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shift}${isLetter ? letter : key}`;
}

/** @param {EventTarget | null} target */
export function isField(target) {
  return (
    target instanceof Element &&
    target.matches("select, textarea, input:not([type=range], [type=button], [type=checkbox])")
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {Shortcut[]} shortcuts
 */
export function runShortcut(event, shortcuts) {
  if (event.defaultPrevented || event.isComposing || !event.key || document.querySelector("dialog[open]")) {
    return;
  }
  const name = nameOfKey(event);
  const shortcut = shortcuts.find(({ keys, run }) => run && keys.includes(name));
  const field = isField(event.target) ? /** @type {HTMLElement} */ (event.target) : undefined;
  const allowed = shortcut?.worksInFields;
  if (shortcut && (!field || allowed === true || (allowed && field.matches(allowed)))) {
    event.preventDefault();
    shortcut.run?.();
  } else if (name === "Escape" && field) {
    // There may be no diagram to take the focus.
    field.blur();
    byId("viewport").focus();
  }
}

/** @type {Record<string, string>} */
const arrows = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** @param {string} key */
export function keyText(key) {
  return key.replace(/Arrow(\w+)/, (_, way) => arrows[way]);
}

/** @param {Shortcut[]} shortcuts */
export function showShortcuts(shortcuts) {
  const rows = shortcuts.map(({ keys, does }) =>
    element(
      "div",
      "",
      element("dt", "", ...keys.map((key) => element("kbd", "", keyText(key)))),
      element("dd", "", does),
    ),
  );
  byId("shortcut-list").replaceChildren(...rows);
  /** @type {HTMLDialogElement} */ (byId("shortcuts")).showModal();
}

/** @type {Shortcut[]} */
export const diagramShortcuts = [
  { keys: ["D"], does: "Goes to the diagram", run: () => byId("viewport").focus() },
  { keys: ["ArrowLeft", "ArrowRight"], does: "In the diagram: the parent; the first child" },
  { keys: ["ArrowUp", "ArrowDown"], does: "In the diagram: the node or service above; below" },
  { keys: ["Space"], does: "In the diagram: folds or unfolds" },
  { keys: ["+", "-"], does: "In the diagram: zooms" },
  { keys: ["F"], does: "Finds a node; Enter goes to the next", run: () => byId("node-search").focus() },
];
