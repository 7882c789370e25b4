import { Debugger } from "./debug/debugger.js";
import { Diagram } from "./diagram/diagram.js";
import { byId } from "./dom.js";
import { diagramShortcuts, runShortcut, showShortcuts } from "./shortcuts.js";

let isRenderDue = false;

function changed() {
  if (!isRenderDue) {
    isRenderDue = true;
    requestAnimationFrame(render);
  }
}

const diagram = new Diagram(changed);
const mode = new Debugger(diagram, changed);

function render() {
  isRenderDue = false;
  mode.render();
}

function shortcuts() {
  const help = { keys: ["?"], does: "Shows this list", run: () => byId("help").click() };
  return [...diagramShortcuts, ...mode.shortcuts, help];
}

byId("help").onclick = () => showShortcuts(shortcuts());
addEventListener("keydown", (event) => runShortcut(event, shortcuts()));
new ResizeObserver(changed).observe(byId("viewport"));
matchMedia("(prefers-color-scheme: dark)").onchange = changed;
