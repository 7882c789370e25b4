import { byId } from "../../dom.js";
import { TabList } from "../../tab-list.js";
import { keySections } from "../text/style.js";
import { eventParts, keyParts } from "./declarations.js";
import { inspectorParts } from "./inspector.js";
import { group, showParts } from "./parts.js";

/** @import { Editor } from "../editor.js" */
/** @import { Path } from "../text/syntax.js" */

/** The debugger fills in the last. */
const contents = { fields: inspectorParts, keys: keyParts, events: eventParts, values: undefined };

/** @typedef {keyof typeof contents} PanelName */

/** The selected node's fields, or the file's keys or events. */
export class SidePanel {
  /** @type {Path[] | undefined} */
  #selection;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.tabs = new TabList(/** @type {PanelName[]} */ (Object.keys(contents)), () => editor.model.changed());
    byId("side-panel").addEventListener("graft-focus", (event) =>
      editor.focusField(/** @type {CustomEvent} */ (event).detail ?? undefined),
    );
  }

  /** @returns {HTMLInputElement[]} */
  get #controls() {
    return [
      .../** @type {NodeListOf<HTMLInputElement>} */ (byId(`${this.tabs.shown}-panel`).querySelectorAll("[data-path]")),
    ];
  }

  /** @param {PanelName} name */
  #showNow(name) {
    this.#selection = this.editor.model.selection;
    this.tabs.show(name);
    this.editor.renderNow();
  }

  /** @param {PanelName} name */
  goTo(name) {
    this.#showNow(name);
    (this.#controls[0] ?? byId(`${name}-panel`).querySelector("input:enabled, button"))?.focus();
  }

  /**
   * Returns whether there is such a field.
   * @param {Path} [path] Without one, it looks for a field that must be filled in.
   */
  focusField(path) {
    const section = String(path?.[0] ?? "root");
    const isOfFile = [...keySections, "comment"].includes(section);
    const home = section === "events" ? section : (isOfFile && "keys") || "fields";
    const left = document.activeElement;
    this.#showNow(path || this.editor.model.selection !== this.#selection ? home : this.tabs.shown);
    const isWanted = (/** @type {HTMLInputElement} */ control) =>
      path ? control.dataset.path === JSON.stringify(path) : control.required && control !== left;
    const control = path ? this.#controls.findLast(isWanted) : this.#controls.find(isWanted);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
    control?.select?.();
    return Boolean(control);
  }

  render() {
    const { outline, selection } = this.editor.model;
    if ((selection !== this.#selection && this.#selection) || (this.tabs.shown === "values" && !this.editor.hasGame)) {
      this.tabs.show("fields");
    }
    this.#selection = selection;
    const partsOf = contents[this.tabs.shown];
    if (partsOf) {
      showParts(byId(`${this.tabs.shown}-panel`), [
        group(outline?.name ?? "", "", outline ? partsOf(this.editor, outline) : []),
      ]);
    }
  }
}
