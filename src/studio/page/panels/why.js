import { byId, element, setText, showList, showOne } from "../dom.js";
import { icon } from "../icons.js";
import { reasonsFor } from "../reasons.js";
import { placeOf } from "../tree.js";
import { phraseElement, secondsText, titleOf } from "../wording.js";

/** @import { Model, View } from "../model.js" */

const mostLeaves = 3;

/** @param {View} view */
function headlineOf({ frame, memory }) {
  const { tree, running } = frame;
  const innermost = running.filter((node, rank) => !tree.holds(node, running[rank + 1] ?? -1));
  const actions = innermost.filter((node) => tree.isLeaf(node));
  const tips = actions.length > 0 ? actions : innermost;
  if (tips.length === 0) {
    return { doing: frame.kind === "removed" ? "Removed" : "Nothing is running", since: "", place: "" };
  }
  const names = [...new Set(tips.map((node) => titleOf(tree, node)))];
  const start = memory.starts.get(tips[0]);
  const since = start ? `for ${secondsText(frame.time - start.frame.time)}` : "since before the recording began";
  return {
    doing:
      names.slice(0, mostLeaves).join(", ") +
      (names.length > mostLeaves ? ` and ${names.length - mostLeaves} more` : ""),
    since,
    place: placeOf(tree.nodes[tips[0]]),
  };
}

/**
 * What the agent is doing, and the decisions that led there.
 * @param {Model} model
 * @param {View} view
 */
export function renderWhy(model, view) {
  const { frame, memory } = view;
  const { doing, since, place } = headlineOf(view);
  setText(byId("doing"), doing);
  setText(byId("since"), since);
  setText(byId("place"), place);

  const reasons = reasonsFor(frame, memory);
  byId("no-reasons").hidden = reasons.length > 0;
  showList(
    byId("reasons"),
    reasons,
    (reason) => `${frame.tree.serial} ${reason.kind} ${reason.node}`,
    ({ kind, node }) => {
      const row = element("button", "reason", icon(kind), element("span", "words"), element("span", "when"));
      row.onclick = () => model.select({ tree: frame.tree, node });
      return row;
    },
    (row, reason) => {
      const words = phraseElement(reason.phrase);
      showOne(row.children[1], words.textContent, () => words);
      const ago =
        reason.frame?.tick === frame.tick ? "now" : `${secondsText(frame.time - (reason.frame?.time ?? 0))} ago`;
      setText(row.children[2], reason.frame ? ago : "");
    },
  );
}
