import { byId, element, rowButton, setText, showList, showOne } from "../../dom.js";
import { icon } from "../../icons.js";
import { reasonsFor } from "../reasons.js";
import { placeOf } from "../../tree.js";
import { nameOf, phraseElement, secondsText } from "../../wording.js";

/** @import { Model, View } from "../model.js" */

const mostLeaves = 3;
const mostReasons = 300;

/** @param {View} view */
function headlineOf({ frame, memory }) {
  const { tree, running } = frame;
  const innermost = running.filter((node, rank) => !tree.holds(node, running[rank + 1] ?? -1));
  const actions = innermost.filter((node) => tree.isLeaf(node));
  const tips = actions.length > 0 ? actions : innermost;
  if (tips.length === 0) {
    return { doing: frame.kind === "removed" ? "Removed" : "Nothing is running", since: "", place: "" };
  }
  const names = [...new Set(tips.map((node) => nameOf(tree, node).text))];
  const start = memory.marks.start.get(tips[0]);
  const since = start ? `for ${secondsText(frame.time - start.frame.time)}` : "since before the recording began";
  return {
    doing:
      names.slice(0, mostLeaves).join(", ") +
      (names.length > mostLeaves ? ` and ${names.length - mostLeaves} more` : ""),
    since,
    place: placeOf(tree.nodes[tips[0]]),
  };
}

/** What the agent is doing, and the decisions that led there. */
export class WhyPanel {
  /** The panel only grows while it shows one agent, so that the diagram below it does not jump about. */
  #room = { agent: "", height: 0 };

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** @param {View} view */
  render(view) {
    const { frame, memory } = view;
    const { doing, since, place } = headlineOf(view);
    setText(byId("doing"), doing);
    setText(byId("since"), since);
    setText(byId("place"), place);

    const reasons = reasonsFor(frame, memory);
    const omitted = reasons.length > mostReasons ? `And ${reasons.length - mostReasons} more.` : "";
    setText(byId("reasons-note"), reasons.length > 0 ? omitted : "No decision on the way to it has been recorded.");
    showList(
      byId("reasons"),
      reasons.slice(0, mostReasons),
      (reason) => `${frame.tree.serial} ${reason.kind} ${reason.node}`,
      ({ kind, node }) => {
        const select = () => this.model.select({ tree: frame.tree, node });
        return rowButton("reason", select, icon(kind), element("span", "words"), element("span", "when"));
      },
      (row, { phrase, moment }) => {
        const words = phraseElement(phrase);
        showOne(row.children[1], words.textContent, () => words);
        const ago =
          moment?.frame.tick === frame.tick ? "now" : `${secondsText(frame.time - (moment?.frame.time ?? 0))} ago`;
        setText(row.children[2], moment ? ` ${ago}` : "");
      },
    );
    this.#makeRoom();
  }

  #makeRoom() {
    const agent = this.model.timeline?.agent ?? "";
    const needed = Math.max(byId("reasons").offsetHeight + 44, byId("doing").offsetHeight + 84);
    this.#room = { agent, height: Math.max(needed, agent === this.#room.agent ? this.#room.height : 0) };
    byId("why").style.height = `${this.#room.height}px`;
  }
}
