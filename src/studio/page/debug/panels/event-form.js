import { byId, element, inputById, showList } from "../../dom.js";
import { jsonFor } from "../../typed-values.js";

/** @import { Tree } from "../../tree.js" */
/** @import { Model, View } from "../model.js" */

/** Sends the agent an event. One that the tree declares gets a field for each of its own. */
export class EventForm {
  /** @type {Tree | undefined} */
  #tree;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    byId("event-name").oninput = model.listener.changed;
    byId("event-form").onsubmit = (event) => {
      event.preventDefault();
      const given = [...byId("event-data").querySelectorAll("input")].filter(({ value }) => value !== "");
      const data = given.map(({ name, value, placeholder: type }) => [name, jsonFor(value, type)]);
      model.command({ do: "send", event: inputById("event-name").value.trim(), data: Object.fromEntries(data) });
    };
  }

  /** @param {View} view */
  render({ frames, index, frame: { tree } }) {
    if (this.#tree !== tree) {
      this.#tree = tree;
      byId("event-names").replaceChildren(...tree.eventNames().map((name) => element("option", "", name)));
    }
    inputById("event-fields").disabled = !this.model.isLiveTree(tree) || this.model.isInPast;
    const declared = tree.data.events?.find(({ name }) => name === inputById("event-name").value.trim());
    showList(
      byId("event-data"),
      declared?.fields ?? [],
      (field) => JSON.stringify(field),
      ({ name, type }) =>
        element("label", "", name, Object.assign(element("input"), { name, placeholder: type, autocomplete: "off" })),
    );
    const lastTick = frames.findLastIndex(({ kind }, rank) => rank <= index && kind === "tick");
    const waiting = frames.slice(lastTick + 1, index + 1).flatMap(({ sent }) => sent ?? []);
    byId("event-waiting").textContent = waiting.length > 0 ? `Waiting for the next tick: ${waiting.join(", ")}` : "";
  }
}
