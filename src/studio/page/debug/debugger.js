import { addressPart } from "../address.js";
import { byId, inputById, makeOneTabStop } from "../dom.js";
import { notify } from "../notice.js";
import { Model } from "./model.js";
import { AgentList } from "./panels/agents.js";
import { BlackboardPanel } from "./panels/blackboard.js";
import { EventForm } from "./panels/event-form.js";
import { StatusBar } from "./panels/status.js";
import { Strip } from "./panels/strip.js";
import { renderSwitches } from "./panels/switches.js";
import { Tabs } from "./panels/tabs.js";
import { WhyPanel } from "./panels/why.js";
import { readRecording, saveRecording } from "./recording.js";
import { sceneOf, toggleBreakpoint } from "./scene.js";

/** @import { Diagram } from "../diagram/diagram.js" */
/** @import { Shortcut } from "../shortcuts.js" */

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

/** @param {string} selector */
function focusFirst(selector) {
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}

/** The mode of the page that shows what an agent is doing, and why. */
export class Debugger {
  /**
   * @param {Diagram} diagram
   * @param {() => void} changed
   */
  constructor(diagram, changed) {
    const model = new Model({
      changed,
      hasRecording: () => this.#openRecording(fetch("recording").then((response) => response.blob())),
    });
    this.model = model;
    this.diagram = diagram;
    this.statusBar = new StatusBar(model);
    this.agentList = new AgentList(model);
    this.strip = new Strip(model);
    this.tabs = new Tabs(model);
    this.panels = [new WhyPanel(model), this.tabs, this.strip];
    this.valuePanels = [new BlackboardPanel(model), new EventForm(model)];
    this.shortcuts = this.#listShortcuts();
    ["agent-rows", "reasons", "history"].forEach((id) => makeOneTabStop(byId(id)));

    byId("save").onclick = () => model.timeline && saveRecording(model.timeline, model.agentName);
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = async () => {
      await this.#openRecording(inputById("file").files?.[0]);
      inputById("file").value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) {
        event.preventDefault();
        this.#openRecording(event.dataTransfer.files[0]);
      }
    });
    addEventListener("hashchange", () => this.#showAgentOfAddress());
    this.#showAgentOfAddress();
    model.connect();
  }

  /** @returns {Shortcut[]} */
  #listShortcuts() {
    const { model, strip, tabs } = this;
    return [
      { keys: ["F9"], does: "Sets or removes a breakpoint on the selected node", run: () => this.#toggleBreakpoint() },
      { keys: ["Escape"], does: "Clears the selection, or leaves a field", run: () => model.select(undefined) },
      { keys: ["P"], does: "Pauses or resumes", run: () => byId("pause").click() },
      { keys: ["S"], does: "Lets one tick through", run: () => byId("step").click() },
      { keys: [",", "ArrowLeft"], does: "Goes one tick back", run: () => strip.move(-1, false) },
      { keys: [".", "ArrowRight"], does: "Goes one tick on", run: () => strip.move(1, false) },
      { keys: ["<", "Shift+ArrowLeft"], does: "Goes to the previous change", run: () => strip.move(-1, true) },
      { keys: [">", "Shift+ArrowRight"], does: "Goes to the next change", run: () => strip.move(1, true) },
      { keys: ["End"], does: "Returns to the present", run: () => model.goLive() },
      { keys: ["A", "/"], does: "Agents", run: () => byId("search").focus() },
      { keys: ["O"], does: "Switches", run: () => focusFirst("#switches select") },
      { keys: ["W"], does: "Why", run: () => byId("reasons").focus() },
      { keys: ["B"], does: "Blackboard", run: () => focusFirst("#scopes details[open] input:enabled") },
      { keys: ["V"], does: "Event to send", run: () => byId("event-name").focus() },
      { keys: ["H"], does: "History", run: () => tabs.goTo("history") },
      { keys: ["T"], does: "This tick", run: () => tabs.goTo("steps") },
      { keys: ["N"], does: "Node", run: () => tabs.goTo("node") },
      { keys: ["L"], does: "The log", run: () => tabs.goTo("log") },
      { keys: ["C"], does: "Time in callbacks", run: () => tabs.goTo("costs") },
      { keys: ["M"], does: "Timeline", run: () => byId("scrubber").focus() },
    ];
  }

  #toggleBreakpoint() {
    const { selection } = this.model;
    if (selection && this.model.isLiveTree(selection.tree)) {
      toggleBreakpoint(this.model, selection.node);
    }
  }

  /** @param {Blob | Promise<Blob> | undefined} file */
  async #openRecording(file) {
    try {
      if (file) {
        this.model.open(await readRecording(await file, getBuiltins));
        notify("");
      }
    } catch (error) {
      notify(`The recording cannot be opened: ${error instanceof Error ? error.message : error}.`);
    }
  }

  #showAgentOfAddress() {
    const agent = addressPart("agent");
    if (agent) {
      this.model.show(agent);
    }
  }

  /** The editor shows these too. */
  renderControls() {
    const { view } = this.model;
    this.statusBar.renderControls(view);
    renderSwitches(this.model);
    if (view && (document.body.dataset.mode === "debug" || !byId("values-panel").hidden)) {
      this.valuePanels.forEach((panel) => panel.render(view));
    }
  }

  render() {
    const { model } = this;
    const { view } = model;
    this.statusBar.renderTitle(view);
    this.agentList.render();
    if (view) {
      this.panels.forEach((panel) => panel.render(view));
      this.diagram.render(sceneOf(model, view));
    }
  }
}
