// What stays over the diagram until it is dealt with: files that have changed on both sides, and a lost server.
import { byId, download, element, setText } from "../../dom.js";
import { lineStart, Lines } from "../text/lines.js";
import { difference } from "../text/splices.js";
import { button, group, showParts, text } from "./parts.js";

/** @import { OpenFile } from "../files/open-file.js" */
/** @import { EditModel } from "../model.js" */

/**
 * Shows the lines, with a mark on each that the other side lacks.
 * @param {HTMLElement} pane
 * @param {string} lines
 * @param {string} other
 */
function showMarked(pane, lines, other) {
  const shared = new Set(other.split(/^/m));
  pane.replaceChildren();
  for (const line of lines.split(/^/m)) {
    pane.append(shared.has(line) ? line : element("mark", "", line));
  }
}

/**
 * Shows the lines from the first that differs to the last.
 * @param {OpenFile} file
 */
function compare({ name, text: own, diskText }) {
  const { start, end, text: theirs } = difference(own, diskText);
  const lines = (/** @type {string} */ whole, /** @type {number} */ upTo) =>
    whole.slice(lineStart(own, start), upTo) + whole.slice(upTo).match(/^.*/)?.[0];
  setText(byId("compare-title"), `${name}, from line ${new Lines(own).lineOf(start)}`);
  const [left, right] = [lines(own, end), lines(diskText, start + theirs.length)];
  showMarked(byId("compare-own"), left, right);
  showMarked(byId("compare-disk"), right, left);
  /** @type {HTMLDialogElement} */ (byId("compare")).showModal();
}

/**
 * @param {EditModel} model
 * @param {OpenFile} file
 */
function conflictPart(model, file) {
  const settle = (/** @type {"keepOwn" | "takeFromDisk"} */ way) => () => {
    model.finishTyping();
    model.workspace[way](file);
    model.textChanged();
  };
  const what = file.disk.version ? "has changed on disk" : "has been deleted from the disk";
  return group(file.name, "banner warning alert", [
    text("span", "", `${file.name} ${what}, and you have unsaved edits. Undo takes back either choice.`),
    button("Compare", () => compare(file)),
    button("Keep mine", settle("keepOwn")),
    button("Take the disk's", settle("takeFromDisk")),
  ]);
}

/** @param {EditModel} model */
export function renderAlerts(model) {
  const { unsaved, outage, store } = model.workspace;
  const { file } = model;
  const isGone = file && !file.disk.version && !file.isUnsaved && file.past.length > 0;
  const keeping = store.isFull
    ? "This browser cannot store your unsaved edits, so keep this tab open."
    : "Unsaved edits stay in this browser, and come back when the folder is opened again.";
  const trouble = [
    text("span", "", `${outage && `${outage}. `}${unsaved.length > 0 ? keeping : ""}`),
    ...unsaved.map(({ name, text: own }) => button(`Download ${name}`, () => download(name.replace(/.*\//, ""), own))),
  ];
  showParts(byId("alerts"), [
    ...(outage || store.isFull ? [group("outage", "banner alert", trouble)] : []),
    ...unsaved.filter(({ hasConflict }) => hasConflict).map((each) => conflictPart(model, each)),
    ...(isGone ? [text("div", "banner warning", `${file.name} is not on disk. Undo brings its text back.`)] : []),
  ]);
}
