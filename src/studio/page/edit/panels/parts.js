// Panels describe what they hold anew after each change. An element lasts as long as its part's key, so that the
// focus and half-typed text survive.
import { element, setText, showList } from "../../dom.js";
import { attempt } from "../model.js";

/**
 * @typedef {object} Part
 * @property {string} key
 * @property {() => HTMLElement} create
 * @property {(made: HTMLElement) => void} [update]
 */

/**
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function showParts(parent, parts) {
  showList(
    parent,
    parts,
    ({ key }) => key,
    ({ create }) => create(),
    (made, { update }) => update?.(made),
  );
}

/**
 * @param {string} key
 * @param {string} classes
 * @param {Part[]} parts
 * @returns {Part}
 */
export function group(key, classes, parts) {
  return { key, create: () => element("div", classes), update: (made) => showParts(made, parts) };
}

/**
 * A group that the user can close.
 * @param {string} title
 * @param {boolean} isOpen At first.
 * @param {Part[]} parts
 * @returns {Part}
 */
export function foldedGroup(title, isOpen, parts) {
  return {
    key: title,
    create: () => Object.assign(element("details"), { open: isOpen }),
    update: (made) => showParts(made, [text("summary", "", title), ...parts]),
  };
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} classes
 * @param {string} words
 * @returns {Part}
 */
export function text(tag, classes, words) {
  return { key: `${tag} ${classes} ${words}`, create: () => element(tag, classes, words) };
}

/**
 * @param {string} label
 * @param {() => unknown} run
 * @param {string} [meaning] For a label that is only a sign.
 * @returns {Part}
 */
export function button(label, run, meaning) {
  return {
    key: `button ${meaning ?? label}`,
    create: () => Object.assign(element("button"), meaning && { title: meaning, ariaLabel: meaning }),
    update(made) {
      setText(made, label);
      made.onclick = () => attempt(run);
    },
  };
}

/**
 * @param {string} title
 * @param {Part[]} buttons They stand beside the title.
 * @param {Part[]} parts
 */
export function section(title, buttons, parts) {
  return group(title, "section", [group("head", "section-head", [text("h2", "", title), ...buttons]), ...parts]);
}
