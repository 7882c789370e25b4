// What Graft has logged about the agent.
import { byId, element, setText, showList } from "../../dom.js";
import { icon } from "../../icons.js";
import { isRecent } from "../memory.js";

/** @import { Frame } from "../frames.js" */
/** @import { Model, View } from "../model.js" */

const mostLines = 200;
/** The latest fault stands over the diagram for this long, or until an edit is applied. */
const alertSeconds = 6;

/**
 * Each text once, the latest first.
 * @param {View} view
 */
function linesOf({ frames, index }) {
  /** @type {Map<string, {level: string, text: string, frame: Frame, count: number}>} */
  const lines = new Map();
  for (let earlier = index; earlier >= 0; --earlier) {
    for (const [level, text] of [...(frames[earlier].log ?? [])].reverse()) {
      const line = lines.get(text) ?? { level, text: String(text), frame: frames[earlier], count: 0 };
      line.count += 1;
      lines.set(text, line);
    }
  }
  return [...lines.values()];
}

/**
 * @param {Model} _
 * @param {View} view
 */
export function renderLog(_, view) {
  const lines = linesOf(view).slice(0, mostLines);
  byId("no-log").hidden = lines.length > 0;
  showList(
    byId("log"),
    lines,
    ({ text }) => text,
    ({ level, text }) =>
      element("div", "happening", icon(level), element("span", "phrase", text, element("span", "when"))),
    (row, { count, frame }) =>
      setText(
        /** @type {Element} */ (row.querySelector(".when")),
        ` tick ${frame.tick}${count > 1 ? `, ${count} times` : ""}`,
      ),
  );
}

/**
 * Warnings and errors show whichever tab is open.
 * @param {View} view
 */
export function renderLogAlerts(view) {
  const { frames, index, frame } = view;
  const faults = linesOf(view).filter(({ level }) => level !== "info");
  const [latest] = faults;
  const isMended = (/** @type {Frame} */ later) =>
    later.serial > latest.frame.serial && (later.reload?.outcome === "applied" || later.kind === "restored");
  const isCurrent = latest && isRecent(latest.frame, frame, alertSeconds) && !frames.slice(0, index + 1).some(isMended);
  setText(byId("log-count"), faults.length > 0 ? String(faults.length) : "");
  setText(byId("log-banner"), isCurrent ? latest.text : "");
  byId("log-banner").className = `banner ${latest?.level === "warning" ? "warning" : "refused"}`;
}
