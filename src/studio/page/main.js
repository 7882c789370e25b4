import { addressPart, setAddressPart } from "./address.js";
import { Debugger } from "./debug/debugger.js";
import { Diagram } from "./diagram/diagram.js";
import { byId, inputById } from "./dom.js";
import { Editor } from "./edit/editor.js";
import { diagramShortcuts, runShortcut, showShortcuts } from "./shortcuts.js";

let isRenderDue = false;

function changed() {
  if (!isRenderDue) {
    isRenderDue = true;
    requestAnimationFrame(render);
  }
}

const diagram = new Diagram(changed);
const debugging = new Debugger(diagram, changed);
/** There is none unless the server allows editing. @type {Editor | undefined} */
let editing;
/** @type {Debugger | Editor} */
let mode = debugging;

function render() {
  if (isRenderDue) {
    isRenderDue = false;
    const hasGame = editing?.hasGame ?? true;
    mode = editing && !hasGame ? editing : mode;
    document.body.dataset.mode = mode === debugging ? "debug" : "edit";
    document.body.classList.toggle("has-game", hasGame);
    if (editing) {
      setAddressPart("edit", mode === editing ? editing.model.name : null);
    }
    byId("modes").hidden = !editing;
    byId("to-edit").ariaPressed = String(mode === editing);
    byId("to-debug").ariaPressed = String(mode === debugging);
    inputById("to-debug").disabled = !hasGame;
    debugging.renderControls();
    mode.render();
  }
}

/** @param {Debugger | Editor} next */
function turnTo(next) {
  if (next !== mode) {
    editing?.model.finishTyping();
    if (next === editing) {
      editing.showSource();
    }
    mode = next;
    changed();
    render();
    byId("viewport").focus();
  }
}

function shortcuts() {
  const other = mode === editing ? debugging : editing;
  const modes = other
    ? [{ keys: ["G"], does: "Goes between the editor and the debugger", run: () => turnTo(other) }]
    : [];
  const help = { keys: ["?"], does: "Shows this list", run: () => byId("help").click() };
  // Edits may be unsaved in the debugger too, where the browser would offer to save the page.
  const save = other === editing ? (editing?.shortcuts.filter(({ keys }) => keys.includes("Ctrl+S")) ?? []) : [];
  return [...diagramShortcuts, ...mode.shortcuts, ...save, ...modes, help];
}

byId("to-edit").onclick = () => turnTo(editing ?? mode);
byId("to-debug").onclick = () => turnTo(debugging);
byId("help").onclick = () => showShortcuts(shortcuts());
// A key acts on what the one before it did, even if no frame has come between them.
addEventListener("keydown", ({ target }) => target === byId("viewport") && render(), { capture: true });
addEventListener("keydown", (event) => runShortcut(event, shortcuts()));
addEventListener("hashchange", () => addressPart("edit") === null && turnTo(debugging));
new ResizeObserver(changed).observe(byId("viewport"));
matchMedia("(prefers-color-scheme: dark)").onchange = changed;

const wantedFile = addressPart("edit");
Editor.start(diagram, debugging.model, { changed, render }, wantedFile).then((editor) => {
  editing = editor;
  mode = editor && (wantedFile !== null || editor.trial.isOffered) ? editor : mode;
  changed();
  render();
  if (mode === editor) {
    byId("viewport").focus();
  }
});
changed();
