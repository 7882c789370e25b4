// All that the editor can do, for its keys, its toolbar and its list of commands.
import { byId } from "../dom.js";
import { keyText } from "../shortcuts.js";
import { choose } from "./chooser.js";
import * as files from "./file-actions.js";
import { attempt } from "./model.js";
import { goToNextProblem, applyFixAtCursor } from "./panels/problem-list.js";
import { Refusal } from "./refusal.js";
import * as edits from "./tree/node-edits.js";

/** @import { Shortcut } from "../shortcuts.js" */
/** @import { Editor } from "./editor.js" */

/**
 * `tool` is the text of its button on the toolbar, and `button` the id of one elsewhere. With `isNative`, the
 * browser turns its key into an event of the clipboard.
 * @typedef {Shortcut & {run: () => unknown, tool?: string, button?: string, isNative?: boolean}} Command
 */

/**
 * @param {Editor} editor
 * @returns {Command[]}
 */
function nodeCommands(editor) {
  const { actions, clipboard } = editor;
  const focusOwn = (/** @type {string} */ field) => editor.focusField([...actions.target.path, field]);
  const readClipboard = () =>
    navigator.clipboard.readText().catch(() => Promise.reject(new Refusal("Press Ctrl+V to paste.")));
  return [
    { keys: ["A", "Insert"], does: "Add inside, or after", tool: "Add", run: () => actions.add(false) },
    { keys: ["Shift+A"], does: "Add after", run: () => actions.add(true) },
    { keys: ["S"], does: "Add a service", run: () => actions.addService() },
    { keys: ["T"], does: "Add a transition", run: () => actions.drawTransition() },
    { keys: ["W"], does: "Wrap in a decorator or a composite", tool: "Wrap", run: () => actions.wrap() },
    {
      keys: ["U"],
      does: "Unwrap",
      tool: "Unwrap",
      run: () => actions.editTargets((outline) => edits.unwrap(outline, actions.target)),
    },
    { keys: ["C"], does: "Change the type", tool: "Type", run: () => actions.retype() },
    { keys: ["X"], does: "Disable or enable", tool: "Disable", run: () => actions.editTargets(edits.toggleDisabled) },
    { keys: ["E"], does: "Extract as a subtree", tool: "Extract", run: () => actions.extract() },
    { keys: ["Delete", "Backspace"], does: "Delete", tool: "Delete", run: () => actions.editTargets(edits.remove) },
    {
      keys: ["F2"],
      does: "Name the node or state",
      run: () => focusOwn(actions.cursor.role === "state" ? "name" : "id"),
    },
    { keys: ["M"], does: "Comment", run: () => focusOwn("comment") },
    { keys: ["Ctrl+D"], does: "Duplicate", run: () => actions.duplicate() },
    {
      keys: ["Ctrl+C"],
      does: "Copy as JSON",
      isNative: true,
      run: () => navigator.clipboard.writeText(clipboard.copy()),
    },
    { keys: ["Ctrl+X"], does: "Cut", isNative: true, run: () => navigator.clipboard.writeText(clipboard.cut()) },
    { keys: ["Ctrl+V"], does: "Paste", isNative: true, run: async () => clipboard.paste(await readClipboard()) },
    { keys: ["Ctrl+ArrowUp"], does: "Move up", run: () => actions.nudge("up") },
    { keys: ["Ctrl+ArrowDown"], does: "Move down", run: () => actions.nudge("down") },
    { keys: ["Ctrl+ArrowLeft"], does: "Move out of the parent", run: () => actions.nudge("out") },
    { keys: ["Ctrl+ArrowRight"], does: "Move into the node above", run: () => actions.nudge("in") },
  ];
}

/**
 * @param {Editor} editor
 * @returns {Command[]}
 */
function fileCommands(editor) {
  const { model } = editor;
  const worksInFields = "select, [data-undoes-edits]";
  return [
    { keys: ["Ctrl+Z"], does: "Undo", tool: "Undo", worksInFields, run: () => model.travel("past") },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", tool: "Redo", worksInFields, run: () => model.travel("future") },
    {
      keys: ["Ctrl+S"],
      does: "Save all files",
      button: "save-files",
      worksInFields: true,
      run: () => files.save(model),
    },
    { keys: [], does: "Drop this file's unsaved edits", run: () => files.revert(model) },
    {
      keys: ["N"],
      does: "Make a new tree",
      button: "new-tree",
      run: () => files.newTree(model).then(() => editor.focusDiagram()),
    },
    { keys: ["O"], does: "Open a tree", run: () => files.chooseTree(model).then(() => editor.focusDiagram()) },
    { keys: ["B"], does: "Go back from a subtree", run: () => files.leaveSubtree(model) },
    { keys: ["I"], does: "Go to the node's fields", run: () => editor.showPanel("fields") },
    { keys: ["K"], does: "Go to the keys", run: () => editor.showPanel("keys") },
    { keys: ["V"], does: "Go to the events", run: () => editor.showPanel("events") },
    { keys: ["L"], does: "Go to the palette", run: () => byId("palette-search").focus() },
    { keys: ["J"], does: "Show or hide the JSON", tool: "JSON", run: () => editor.textPane.toggle() },
    { keys: ["F8"], does: "Go to the next problem", worksInFields: true, run: () => goToNextProblem(editor) },
    { keys: ["Q"], does: "Apply the fix of the node's warning", run: () => applyFixAtCursor(model) },
  ];
}

/**
 * @param {Editor} editor
 * @returns {Command[]}
 */
function trialCommands(editor) {
  const { trial } = editor;
  const commands = [
    { keys: ["R"], does: "Run the tree from its start", button: "run", run: () => trial.start() },
    { keys: ["Shift+R"], does: "Stop the run", button: "stop", run: () => trial.stop() },
    { keys: ["Shift+K"], does: "Keep the run as a test", button: "keep", run: () => trial.keep() },
  ];
  return [
    ...(trial.isOffered ? commands : []),
    { keys: ["P"], does: "Pause or resume", run: () => byId("pause").click() },
    { keys: ["Shift+V"], does: "Go to the live values", run: () => editor.showPanel("values") },
    { keys: ["Shift+S"], does: "Go to the switches", run: () => byId("switches").querySelector("select")?.focus() },
  ];
}

/**
 * @param {Editor} editor
 * @returns {Command[]}
 */
export function commandsOf(editor) {
  const commands = [...nodeCommands(editor), ...fileCommands(editor), ...trialCommands(editor)];
  const choices = commands.map(({ does, keys, run }) => ({ label: does, note: keyText(keys[0] ?? ""), value: run }));
  const list = async () => (await choose("Do", choices))();
  /** @type {Command} */
  const all = { keys: ["Ctrl+K"], does: "List all commands", tool: "More…", worksInFields: true, run: list };
  return [...commands, all].map((command) => ({ ...command, run: () => attempt(command.run) }));
}
