// The two lists of what happened: the changes of many ticks, and every step of one.
import { byId, element, rowButton, showList, showOne } from "../../dom.js";
import { happeningsAt, stepPhrase } from "../happenings.js";
import { icon } from "../../icons.js";
import { durationText, phraseElement } from "../../wording.js";

/** @import { Model, View } from "../model.js" */
/** @import { Frame } from "../frames.js" */

const mostEntries = 60;
const mostSteps = 500;
/** @type {Record<string, string>} By kind of frame. */
const whyNotTicked = { idle: "it was asleep or not due", paused: "the game has paused it" };

/**
 * The latest first, from the tick in view backwards.
 * @param {Model} model
 * @param {View} view
 */
export function renderHistory(model, { frames, index }) {
  const indices = [];
  for (let earlier = index; earlier >= 0 && indices.length < mostEntries; --earlier) {
    if (happeningsAt(frames, earlier).length > 0) {
      indices.push(earlier);
    }
  }
  byId("no-history").hidden = indices.length > 0;
  showList(
    byId("history"),
    indices,
    (earlier) => frames[earlier],
    (earlier) => {
      const frame = frames[earlier];
      const lines = happeningsAt(frames, earlier).map(({ kind, phrase }) =>
        element("span", "happening", icon(kind), phraseElement(phrase)),
      );
      const when = element("span", "when", `tick ${frame.tick} · ${frame.time.toFixed(2)} s`);
      return rowButton("entry", () => model.goToFrame(frame), when, ...lines);
    },
    (entry, earlier) => (entry.ariaCurrent = String(earlier === index)),
  );
}

/** @param {Frame} frame */
function stepElements(frame) {
  const rows = frame.steps.slice(0, mostSteps).flatMap(({ did, node, ns, check }, at) => {
    if (did === "start" && frame.tree.nodes[node].kind === "condition") {
      return [];
    }
    const phrase = stepPhrase(frame, at);
    if (check) {
      phrase.push(" ", { as: "aside", text: "(watching a guard)" });
    }
    const row = element(
      "div",
      "happening",
      icon(did),
      phraseElement(phrase),
      element("span", "when", ns ? durationText(ns) : ""),
    );
    row.style.paddingLeft = `${Math.min(frame.tree.depths[node], 12) * 7}px`;
    return row;
  });
  if (frame.steps.length > mostSteps) {
    rows.push(element("p", "empty", `And ${frame.steps.length - mostSteps} more.`));
  }
  const why = whyNotTicked[frame.kind] ?? "this moment lies between ticks";
  return rows.length > 0 ? rows : [element("p", "empty", `The agent was not ticked: ${why}.`)];
}

/**
 * @param {Model} _
 * @param {View} view
 */
export function renderSteps(_, { frame }) {
  showOne(byId("steps"), frame, () => element("div", "", ...stepElements(frame)));
}
