// One box for all that is chosen or named by typing.
import { byId, element, inputById, isEnter, setText } from "../dom.js";
import { icon } from "../icons.js";

/**
 * @template Value
 * @typedef {object} Choice
 * @property {string} label
 * @property {Value} value
 * @property {string} [note] It stands beside the label.
 * @property {string} [description]
 * @property {string} [symbol]
 */

const mostShown = 100;

/**
 * The lower, the better the choice fits what was typed. It is Infinity if it does not.
 * @param {Choice<unknown>} choice
 * @param {string} typed
 */
function misfit({ label, description = "" }, typed) {
  const [name, wanted] = [label, typed].map((text) => text.normalize("NFKC").toLowerCase());
  const holdsInOrder =
    [...wanted].reduce((from, letter) => (from < 0 ? from : name.indexOf(letter, from) + 1 || -1), 0) >= 0;
  const tests = [
    name === wanted,
    name.startsWith(wanted),
    name.includes(wanted),
    holdsInOrder,
    description.toLowerCase().includes(wanted),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

/**
 * @template Value
 * @param {Choice<Value>[]} choices
 * @param {string} typed
 */
export function matching(choices, typed) {
  const ranked = choices.map((choice) => ({ choice, misfit: typed ? misfit(choice, typed) : 0 }));
  return ranked
    .filter((each) => each.misfit < Infinity)
    .sort((left, right) => left.misfit - right.misfit)
    .map(({ choice }) => choice);
}

/**
 * Marks one row of a list box as the one that Enter takes.
 * @param {HTMLElement} field
 * @param {HTMLElement} list
 * @param {number} rank
 */
export function highlight(field, list, rank) {
  [...list.children].forEach((row, at) =>
    Object.assign(row, { id: `${list.id}-${at}`, ariaSelected: String(at === rank) }),
  );
  list.children[rank]?.scrollIntoView({ block: "nearest" });
  field.setAttribute("aria-activedescendant", list.children[rank]?.id ?? "");
}

/**
 * @param {Choice<unknown>} choice
 * @param {() => void} take
 */
export function choiceRow({ label, note = "", symbol }, take) {
  const row = element(
    "div",
    "choice",
    ...(symbol ? [icon(symbol)] : []),
    element("span", "label", label),
    element("span", "note", note),
  );
  // The field keeps the focus.
  row.onpointerdown = (event) => event.preventDefault();
  return Object.assign(row, { role: "option", onclick: take });
}

/**
 * The promise never settles if the user cancels, so that nothing after it happens.
 * @template Value
 * @param {string} title
 * @param {Choice<Value>[]} choices
 * @param {{text?: string, invent?: (typed: string) => Choice<Value>[]}} more `invent` gives choices for new names.
 * @returns {Promise<Value>}
 */
export function choose(title, choices, { text = "", invent = () => [] } = {}) {
  const [dialog, field, list] = [
    /** @type {HTMLDialogElement} */ (byId("chooser")),
    inputById("chooser-field"),
    byId("choices"),
  ];
  return new Promise((resolve) => {
    /** @type {Choice<Value>[]} */
    let shown = [];
    let rank = 0;
    const take = (/** @type {Choice<Value>} */ { value }) => {
      dialog.close();
      resolve(value);
    };
    const moveTo = (/** @type {number} */ next) => {
      rank = (next + shown.length) % shown.length;
      highlight(field, list, rank);
      setText(
        byId("chooser-detail"),
        shown[rank]?.description ?? (shown.length === 0 && choices.length > 0 ? "Nothing matches." : ""),
      );
    };
    const filter = () => {
      const typed = field.value.trim();
      const found = matching(choices, typed).slice(0, mostShown);
      const invented = typed && !choices.some(({ label }) => label === typed) ? invent(typed) : [];
      // A whole new name is seldom meant as the scattered letters of another.
      const close = found.filter((choice) => misfit(choice, typed) < 3);
      shown = [...close, ...invented, ...found.slice(close.length)];
      list.replaceChildren(...shown.map((choice) => choiceRow(choice, () => take(choice))));
      moveTo(0);
    };
    field.oninput = filter;
    field.onkeydown = (event) => {
      const offset = event.isComposing ? 0 : { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (offset) {
        event.preventDefault();
        moveTo(rank + offset);
      } else if (isEnter(event) && shown[rank]) {
        event.preventDefault();
        take(shown[rank]);
      }
    };
    dialog.onclick = ({ target }) => target === dialog && dialog.close();
    setText(byId("chooser-title"), title);
    field.value = text;
    dialog.showModal();
    filter();
  });
}

/**
 * @param {string} title
 * @param {string} text
 */
export function askForName(title, text = "") {
  return choose(title, [], { text, invent: (typed) => [{ label: typed, value: typed, note: "Enter" }] });
}
