import { byId, element, inputById, isEnter, makeOneTabStop, rowButton, setText, showList } from "../../dom.js";
import { icon } from "../../icons.js";
import { matching } from "../chooser.js";
import { aimAtPlaces } from "../dragging.js";
import { attempt } from "../model.js";
import { placeNear } from "../tree/places.js";
import { typeChoices } from "../type-choices.js";

/** @import { Choice } from "../chooser.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Template } from "../type-choices.js" */

const mostShown = 300;

/** All types, to click or to drag into the diagram. */
export class Palette {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    makeOneTabStop(byId("palette"));
    const search = inputById("palette-search");
    search.oninput = () => this.render();
    search.onkeydown = (event) => {
      const first = /** @type {HTMLElement | null} */ (byId("palette").firstElementChild);
      if (isEnter(event) || (event.key === "ArrowDown" && !event.isComposing)) {
        event.preventDefault();
        event.key === "Enter" ? first?.click() : first?.focus();
      }
    };
  }

  /** @param {Choice<Template>} choice */
  #row({ label, symbol = "", description = "", value }) {
    const { actions } = this.editor;
    const role = value.type.kind === "service" ? "service" : "node";
    const add = () => attempt(() => actions.addFrom(placeNear(actions.cursor, role), value));
    const row = rowButton("choice", add, icon(symbol), element("span", "label", label));
    const describe = (/** @type {string} */ words) => () => setText(byId("palette-detail"), words);
    row.onpointerdown = (press) =>
      this.editor.drag(
        press,
        label,
        aimAtPlaces(role, [], (place) => actions.addFrom(place, value)),
      );
    return Object.assign(row, {
      onpointerenter: describe(description),
      onfocus: describe(description),
      onpointerleave: describe(""),
      onblur: describe(""),
    });
  }

  render() {
    const { model } = this.editor;
    const choices = model.outline ? matching(typeChoices(model), inputById("palette-search").value.trim()) : [];
    const keyOf = (/** @type {Choice<Template>} */ { label, note, description, value }) =>
      JSON.stringify([label, note, description, value.fields]);
    showList(byId("palette"), choices.slice(0, mostShown), keyOf, (choice) => this.#row(choice));
  }
}
