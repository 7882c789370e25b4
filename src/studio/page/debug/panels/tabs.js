import { byId } from "../../dom.js";
import { renderCosts } from "./costs.js";
import { renderHistory, renderSteps } from "./history.js";
import { renderLog, renderLogAlerts } from "./log.js";
import { renderNode } from "./node.js";

/** @import { Model, View } from "../model.js" */

/** @type {Record<string, (model: Model, view: View) => void>} */
const renderers = { history: renderHistory, steps: renderSteps, node: renderNode, log: renderLog, costs: renderCosts };
const names = Object.keys(renderers);

/** Shows one of the panels below the blackboard. Selecting a node shows Node. */
export class Tabs {
  #shown = "history";
  /** @type {number | undefined} */
  #lastSelected;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    names.forEach((name, rank) => {
      byId(`${name}-tab`).onclick = () => this.#show(name);
      byId(`${name}-tab`).onkeydown = (event) => {
        const next = names.at((rank + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)) % names.length) ?? name;
        if (next !== name) {
          event.preventDefault();
          this.#show(next);
          byId(`${next}-tab`).focus();
        }
      };
    });
    byId("log-banner").onclick = () => this.#show("log");
  }

  /** @param {string} shown */
  #show(shown) {
    this.#shown = shown;
    for (const name of names) {
      Object.assign(byId(`${name}-tab`), { ariaSelected: String(name === shown), tabIndex: name === shown ? 0 : -1 });
      byId(`${name}-panel`).hidden = name !== shown;
    }
    this.model.listener.changed();
  }

  /** @param {string} name */
  goTo(name) {
    this.#show(name);
    byId(name === "history" ? "history" : `${name}-panel`).focus();
  }

  /** @param {View} view */
  render(view) {
    const selected = this.model.selectedIn(view.frame.tree);
    const isInUse = byId(`${this.#shown}-panel`).contains(document.activeElement);
    if (selected !== undefined && selected !== this.#lastSelected && !isInUse) {
      this.#show("node");
    } else if (selected === undefined && this.#lastSelected !== undefined && this.#shown === "node") {
      this.#show("history");
    }
    this.#lastSelected = selected;
    renderers[this.#shown](this.model, view);
    renderLogAlerts(view);
  }
}
