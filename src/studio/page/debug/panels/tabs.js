import { byId } from "../../dom.js";
import { TabList } from "../../tab-list.js";
import { renderCosts } from "./costs.js";
import { renderHistory, renderSteps } from "./history.js";
import { renderLog, renderLogAlerts } from "./log.js";
import { renderNode } from "./node.js";

/** @import { Model, View } from "../model.js" */

/** @type {Record<string, (model: Model, view: View) => void>} */
const renderers = { history: renderHistory, steps: renderSteps, node: renderNode, log: renderLog, costs: renderCosts };

/** Shows one of the panels below the blackboard. Selecting a node shows Node. */
export class Tabs {
  /** @type {number | undefined} */
  #lastSelected;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.list = new TabList(Object.keys(renderers), model.listener.changed);
    byId("log-banner").onclick = () => this.list.show("log");
  }

  /** @param {string} name */
  goTo(name) {
    this.list.show(name);
    byId(name === "history" ? "history" : `${name}-panel`).focus();
  }

  /** @param {View} view */
  render(view) {
    const selected = this.model.selectedIn(view.frame.tree);
    const isInUse = byId(`${this.list.shown}-panel`).contains(document.activeElement);
    if (selected !== undefined && selected !== this.#lastSelected && !isInUse) {
      this.list.show("node");
    } else if (selected === undefined && this.#lastSelected !== undefined && this.list.shown === "node") {
      this.list.show("history");
    }
    this.#lastSelected = selected;
    renderers[this.list.shown](this.model, view);
    renderLogAlerts(view);
  }
}
