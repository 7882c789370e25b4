import { byId, element, inputById, isEnter, rowButton, setText, showList } from "../../dom.js";
import { agentTitle, shortName } from "../../wording.js";

/** @import { AgentRow } from "../messages.js" */
/** @import { Model } from "../model.js" */

/** As in agents.css. */
const rowHeight = 44;

/** The searchable list of agents. Only the rows in view exist. */
export class AgentList {
  /** @type {{agents?: AgentRow[], search?: string, rows: AgentRow[]}} */
  #found = { rows: [] };
  #revealed = "";

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    byId("agent-scroll").onscroll = model.listener.changed;
    byId("search").oninput = () => {
      byId("agent-scroll").scrollTop = 0;
      model.listener.changed();
    };
    byId("search").onkeydown = (event) => {
      const [first] = this.#matches();
      if (isEnter(event) && first) {
        model.show(first[0]);
      } else if (event.key === "ArrowDown" && !event.isComposing) {
        event.preventDefault();
        byId("agent-rows").querySelector("button")?.focus();
      }
    };
  }

  /** Those whose name, tree and activity hold every word of the search. */
  #matches() {
    const { agents } = this.model;
    const search = inputById("search").value;
    if (agents !== this.#found.agents || search !== this.#found.search) {
      const words = search.toLowerCase().split(/\s+/).filter(Boolean);
      const isMatch = (/** @type {AgentRow} */ [id, name, tree, activity]) => {
        const text = `${agentTitle(id, name)} ${shortName(tree)} ${activity}`.toLowerCase();
        return words.every((word) => word === id || text.includes(word));
      };
      this.#found = { agents, search, rows: words.length > 0 ? (agents ?? []).filter(isMatch) : (agents ?? []) };
    }
    return this.#found.rows;
  }

  render() {
    const { model } = this;
    const scroller = byId("agent-scroll");
    const rows = this.#matches();
    const counts = [...new Set([rows.length, model.agents?.length ?? 0])];
    setText(byId("agent-count"), counts.map((count) => count.toLocaleString("en")).join(" of "));
    byId("agent-rows").style.height = `${rows.length * rowHeight}px`;
    if (this.#revealed !== model.wanted && rows.length > 0) {
      this.#revealed = model.wanted;
      const place = rows.findIndex(([id]) => id === model.wanted) * rowHeight;
      if (
        place >= 0 &&
        (place + rowHeight < scroller.scrollTop || place > scroller.scrollTop + scroller.clientHeight)
      ) {
        scroller.scrollTop = place - scroller.clientHeight / 3;
      }
    }

    // The padding below would otherwise hold a list that has shrunk at its old length.
    const top = Math.min(scroller.scrollTop, rows.length * rowHeight - scroller.clientHeight);
    const first = Math.max(0, Math.floor(top / rowHeight) - 2);
    const inView = rows.slice(first, first + Math.ceil(scroller.clientHeight / rowHeight) + 5);
    byId("agent-rows").style.paddingTop = `${first * rowHeight}px`;
    showList(
      byId("agent-rows"),
      inView,
      ([id]) => id,
      ([id]) =>
        rowButton("agent", () => model.show(id), ...["name", "tree", "activity"].map((part) => element("span", part))),
      (row, [id, name, tree, activity]) => {
        [agentTitle(id, name), shortName(tree), activity || "nothing running"].forEach((text, part) =>
          setText(row.children[part], text),
        );
        row.title = `${agentTitle(id, name)}\n${activity}`;
        row.ariaCurrent = String(id === model.wanted && !model.recording);
      },
    );
  }
}
