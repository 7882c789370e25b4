// Undo and redo. Each file has its own steps, and a step that changed several files is in the list of each.
import { Refusal } from "../refusal.js";
import { JsonText } from "../text/json-text.js";
import { difference } from "../text/splices.js";

/** @import { Splice } from "../text/splices.js" */
/** @import { Path } from "../text/syntax.js" */
/** @import { OpenFile } from "./open-file.js" */

/**
 * @typedef {object} Step
 * @property {Map<OpenFile, Splice>} splices These take it back or, once it is undone, make it again.
 * @property {Map<OpenFile, string>} created The files that it made. Undoing it never deletes one from the disk.
 * @property {Path[]} [selection] To restore with it.
 * @property {unknown} [gesture] Steps of one gesture, such as typing in a field, become one.
 */

/**
 * Changes the file, and gives the splice that changes it back.
 * @param {OpenFile} file
 * @param {JsonText} json
 * @param {string} before
 */
function exchange(file, json, before = file.text) {
  file.replace(json);
  // The copy lets go of the whole text, which a slice would hold on to.
  return structuredClone(difference(json.text, before));
}

/**
 * @param {Map<OpenFile, JsonText>} texts The first is that of the file in view.
 * @param {Pick<Step, "selection" | "gesture">} details
 */
export function record(texts, details = {}) {
  /** @type {Step} */
  const step = { splices: new Map(), created: new Map(), ...details };
  const [first] = texts.keys();
  for (const [file, json] of [...texts].filter(([each, { text }]) => text !== each.text)) {
    const last = file.past.at(-1);
    const back = last?.splices.get(file);
    if (last && back && step.gesture !== undefined && last.gesture === step.gesture) {
      last.splices.set(file, exchange(file, json, file.json.splice([back]).text));
    } else if (file !== first && file.text === "" && file.past.length === 0) {
      step.created.set(file, json.text);
      file.replace(json);
    } else {
      step.splices.set(file, exchange(file, json));
      file.past.push(step);
    }
    file.future = [];
  }
}

/**
 * Undoes or redoes the file's latest step, and gives the selection that goes with it.
 * @param {OpenFile} file
 * @param {"past" | "future"} from
 * @param {Path[]} selection
 */
export function travel(file, from, selection) {
  const step = file[from].at(-1);
  if (!step) {
    throw new Refusal(`There is nothing to ${from === "past" ? "undo" : "redo"}.`);
  }
  const ahead = [...step.splices.keys()].find((other) => other[from].at(-1) !== step);
  if (ahead) {
    throw new Refusal(`That step also changed ${ahead.name}, which has been edited since.`);
  }
  for (const [other, splice] of step.splices) {
    step.splices.set(other, exchange(other, other.json.splice([splice])));
    other[from].pop();
    other[from === "past" ? "future" : "past"].push(step);
  }
  for (const [made, text] of step.created) {
    const [now, next] = from === "past" ? [text, ""] : ["", text];
    if (made.text === now && !made.disk.version) {
      made.replace(new JsonText(next));
    }
  }
  const restored = step.selection;
  Object.assign(step, { selection, gesture: undefined });
  return restored;
}
