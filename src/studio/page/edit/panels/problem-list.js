// The compiler's errors and warnings, with their fixes.
import { byId } from "../../dom.js";
import { icon } from "../../icons.js";
import { Refusal } from "../refusal.js";
import { itemsOf } from "../text/syntax.js";
import { treeEnding } from "../tree/file-names.js";
import { button, group, showParts, text } from "./parts.js";

/** @import { Editor } from "../editor.js" */
/** @import { EditModel } from "../model.js" */
/** @import { Problem } from "../problems.js" */
/** @import { JsonText } from "../text/json-text.js" */

/**
 * @param {EditModel} model
 * @param {(json: JsonText) => JsonText} change It refers to the text that was checked.
 */
function answer(model, change) {
  return model.edit(({ json }) => {
    if (!model.problems.areCurrent) {
      throw new Refusal("The tree has changed since it was checked. Try again.");
    }
    return { json: change(json) };
  });
}

/**
 * @param {JsonText} json
 * @param {Problem} problem
 */
function silenced(json, { path = [], name }) {
  const isOwner = json.at(path)?.type === "object" && path.at(-1) !== "params" && path.at(-1) !== "weight";
  const list = [...(isOwner ? path : path.slice(0, -1)), "silence"];
  return json.insert([...list, itemsOf(json.at(list)).length], [JSON.stringify(name)]);
}

/**
 * @param {Editor} editor
 * @param {Problem} problem
 */
async function goTo(editor, problem) {
  const { model } = editor;
  if (
    problem.file !== model.name &&
    problem.file.endsWith(treeEnding) &&
    model.workspace.names.includes(problem.file)
  ) {
    await model.open(
      problem.file,
      problem.path && !model.callers.includes(problem.file) ? [...model.callers, model.name] : [],
    );
  }
  if (problem.file !== model.name) {
    return;
  }
  const path = model.outline?.pathAt(problem) ?? [];
  const item = model.outline?.itemAround(path);
  if (item) {
    model.select([path]);
  }
  // A binding's error is inside its field.
  if ([path, path.slice(0, -1)].some((each) => editor.sidePanel.focusField(each))) {
    return;
  }
  if (item) {
    editor.focusField();
  } else {
    editor.textPane.goTo(problem);
  }
}

/** @type {Problem | undefined} */
let lastVisited;

/** @param {Editor} editor */
export function goToNextProblem(editor) {
  const { list } = editor.model.problems;
  lastVisited = list[(list.findIndex((problem) => problem === lastVisited) + 1) % list.length];
  if (!lastVisited) {
    throw new Refusal("There are no problems.");
  }
  return goTo(editor, lastVisited);
}

/** @param {EditModel} model */
export function applyFixAtCursor(model) {
  const outline = model.requireOutline();
  const fixable = model.problems.list.filter(({ fix, file }) => fix && file === model.name);
  const { fix } = fixable.find(({ path = [] }) => outline.itemAround(path) === model.selected.at(-1)) ?? {};
  if (!fix) {
    throw new Refusal("This node has no warning with a clear fix.");
  }
  return answer(model, (json) => json.patch(fix.patch));
}

/** @param {Editor} editor */
export function renderProblems(editor) {
  const { model } = editor;
  const rows = model.problems.list.map((problem, rank) => {
    const { severity, message, file, line, fix, name, source } = problem;
    const isHere = file === model.name;
    return group(String(rank), "problem-row", [
      { key: severity, create: () => /** @type {HTMLElement} */ (/** @type {Element} */ (icon(severity))) },
      group("words", "words", [
        button(message, () => goTo(editor, problem)),
        ...(model.outline || !source ? [] : [text("pre", "", source)]),
      ]),
      ...(fix && isHere ? [button(fix.title, () => answer(model, (json) => json.patch(fix.patch)))] : []),
      ...(name && isHere ? [button("Silence", () => answer(model, (json) => silenced(json, problem)))] : []),
      text("span", "note", isHere ? `line ${line}` : `${file}:${line}`),
    ]);
  });
  const verdict = model.workspace.outage ? "Not checked" : "No problems";
  byId("problems").ariaBusy = String(!model.problems.areCurrent);
  showParts(byId("problems"), rows.length > 0 || !model.outline ? rows : [text("p", "empty", verdict)]);
}
