import { isField } from "../shortcuts.js";
import { attempt } from "./model.js";
import { remove } from "./tree/node-edits.js";
import { copy, paste } from "./tree/transplants.js";

/** @import { NodeActions } from "./node-actions.js" */
/** @import { Clipping } from "./tree/transplants.js" */

/** Nodes travel as plain JSON, so they also go to and from any text editor. */
export class Clipboard {
  /** @type {Clipping | undefined} It knows which keys its text needs. */
  #latest;

  /** @param {NodeActions} actions */
  constructor(actions) {
    this.actions = actions;
    /** @type {(type: "copy" | "cut" | "paste", handle: (data: DataTransfer) => unknown) => void} */
    const listen = (type, handle) =>
      document.addEventListener(type, (event) => {
        const { clipboardData } = event;
        const isForText = isField(document.activeElement) || (type !== "paste" && String(getSelection()) !== "");
        if (
          clipboardData &&
          !isForText &&
          document.body.dataset.mode === "edit" &&
          !document.querySelector("dialog[open]")
        ) {
          event.preventDefault();
          attempt(() => handle(clipboardData));
        }
      });
    listen("copy", (data) => data.setData("text/plain", this.copy()));
    listen("cut", (data) => data.setData("text/plain", this.cut()));
    listen("paste", (data) => this.paste(data.getData("text/plain")));
  }

  copy(withComments = false) {
    this.#latest = copy(this.actions.model.requireOutline(), this.actions.targets, withComments);
    return this.#latest.text;
  }

  /** The comments about the nodes go with them, as in a drag. */
  cut() {
    const text = this.copy(true);
    this.actions.editTargets((outline, items) => remove(outline, items, true));
    return text;
  }

  /** @param {string} text Windows may have changed its line ends. */
  paste(text) {
    const clipping = this.#latest?.text === text.replaceAll("\r\n", "\n") ? this.#latest : { text };
    return this.actions.model.edit((outline) => paste(outline, this.actions.cursor, clipping, false));
  }
}
