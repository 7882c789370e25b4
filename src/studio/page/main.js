import { Diagram } from "./diagram/diagram.js";
import { byId, inputById, setText } from "./dom.js";
import { Model } from "./model.js";
import { AgentList } from "./panels/agents.js";
import { BlackboardPanel } from "./panels/blackboard.js";
import { renderCosts } from "./panels/costs.js";
import { renderHistory, renderSteps } from "./panels/history.js";
import { renderNode } from "./panels/node.js";
import { StatusBar } from "./panels/status.js";
import { Strip } from "./panels/strip.js";
import { renderSwitches } from "./panels/switches.js";
import { renderWhy } from "./panels/why.js";
import { readRecording, saveRecording } from "./recording.js";

/** @import { View } from "./model.js" */

const noticeMilliseconds = 6000;

let isRenderDue = false;
let noticeTimer = 0;
let tab = "history";
/** @type {number | undefined} */
let lastSelected;

/** They are fetched at once, since the game may be gone by the time that a recording needs them. */
const builtins = fetch("builtin-traits")
  .then((response) => response.json())
  .catch(() => undefined);

async function getBuiltins() {
  const known = await builtins;
  if (!known) {
    throw new Error("it is from release 1.0, and this page never reached its server; reload the page");
  }
  return known;
}

const model = new Model({
  changed() {
    if (!isRenderDue) {
      isRenderDue = true;
      requestAnimationFrame(render);
    }
  },
  notify(text) {
    setText(byId("notice"), text);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => setText(byId("notice"), ""), noticeMilliseconds);
  },
  hasRecording: () => openRecording(fetch("recording").then((response) => response.blob())),
});
const statusBar = new StatusBar(model);
const agentList = new AgentList(model);
const diagram = new Diagram(model);
const blackboard = new BlackboardPanel(model);
const strip = new Strip(model);

/** @type {Record<string, (view: View) => void>} */
const tabs = {
  history: (view) => renderHistory(model, view),
  steps: renderSteps,
  node: (view) => renderNode(model, view),
  costs: (view) => renderCosts(model, view),
};

/** @param {View} view */
function renderTabs(view) {
  const selected = model.selectedIn(view.frame.tree);
  if (selected !== lastSelected && (selected !== undefined || tab === "node")) {
    tab = selected === undefined ? "history" : "node";
  }
  lastSelected = selected;
  for (const name of Object.keys(tabs)) {
    byId(`${name}-tab`).ariaSelected = String(name === tab);
    byId(`${name}-panel`).hidden = name !== tab;
  }
  tabs[tab](view);
}

function render() {
  isRenderDue = false;
  const { view } = model;
  statusBar.render(view);
  agentList.render();
  renderSwitches(model);
  if (view) {
    renderWhy(model, view);
    diagram.render(view);
    blackboard.render(view);
    renderTabs(view);
    strip.render(view);
  }
}

/** @param {Blob | Promise<Blob> | undefined} file */
async function openRecording(file) {
  try {
    if (file) {
      model.open(await readRecording(await file, getBuiltins));
    }
  } catch (error) {
    model.listener.notify(`The recording cannot be opened: ${error instanceof Error ? error.message : error}.`);
  }
}

function showAgentOfAddress() {
  const agent = new URLSearchParams(location.hash.slice(1)).get("agent");
  if (agent) {
    model.show(agent);
  }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, input:not([type=range])")) {
    return;
  }
  const action = {
    ArrowLeft: () => strip.move(-1, event.shiftKey),
    ArrowRight: () => strip.move(1, event.shiftKey),
    End: () => model.goLive(),
    Escape: () => model.select(undefined),
    p: () => byId("pause").click(),
    s: () => byId("step").click(),
    "/": () => byId("search").focus(),
  }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

for (const name of Object.keys(tabs)) {
  byId(`${name}-tab`).onclick = () => {
    tab = name;
    model.listener.changed();
  };
}
byId("save").onclick = () => model.timeline && saveRecording(model.timeline, model.agentName);
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async () => {
  await openRecording(inputById("file").files?.[0]);
  inputById("file").value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openRecording(event.dataTransfer?.files[0]);
});
addEventListener("keydown", pressKey);
addEventListener("hashchange", showAgentOfAddress);
new ResizeObserver(model.listener.changed).observe(byId("viewport"));
matchMedia("(prefers-color-scheme: dark)").onchange = model.listener.changed;

showAgentOfAddress();
model.connect();
