// The bar at the top, and the banners about pauses and reloads.
import { byId, element, inputById, setText, showOne } from "../../dom.js";
import { stepPhrase } from "../happenings.js";
import { icon } from "../../icons.js";
import { agentTitle, phraseElement, reloadText } from "../../wording.js";

/** @import { Reload } from "../../format.js" */
/** @import { Model, View } from "../model.js" */

const goodNewsMilliseconds = 8000;

/**
 * @param {Model} model
 * @returns {[style: string, text: string]}
 */
function modeOf(model) {
  if (model.recording) {
    return ["past", "Recording"];
  }
  if (model.connection !== "open") {
    const texts = {
      connecting: "Connecting",
      lost: "Disconnected",
      full: "Too many pages are open",
      stale: "The game has a new address",
      none: "No game",
    };
    return ["lost", texts[model.connection]];
  }
  if (model.isInPast) {
    return ["past", "Looking back"];
  }
  return model.controls.paused ? ["paused", "Paused"] : ["live", "Live"];
}

/**
 * Why there is nothing to show.
 * @param {Model} model
 */
function emptyText({ connection, agents, wanted }) {
  if (connection !== "open") {
    if (connection === "stale") {
      return "Open the address that the game gave at its last start.";
    }
    return connection === "full"
      ? "Close another page of this debugger."
      : "No game is connected. Drop a recording here to open it.";
  }
  if (!agents) {
    return "Waiting for the game to tick…";
  }
  if (agents.length === 0) {
    return "The world has no agents.";
  }
  return agents.some(([id]) => id === wanted) ? "" : "There is no such agent. Choose one from the list.";
}

/** @param {Reload} reload */
function reloadElement(reload) {
  const style = reload.outcome === "refused" ? "refused" : "reload";
  const lines = element("pre", "", reload.diagnostics.join("\n"));
  return element("div", `banner ${style}`, icon(style), element("span", "", reloadText(reload)), lines);
}

export class StatusBar {
  /** @type {{reloads: number, until: number} | undefined} The latest reload, and how long to show it. */
  #news;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    byId("pause").onclick = () => this.#control(model.controls.paused ? "resume" : "pause");
    byId("step").onclick = () => this.#control("step");
    byId("close-recording").onclick = () => model.open(undefined);
  }

  /** @param {string} verb */
  #control(verb) {
    this.model.command({ do: verb });
    this.model.goLive();
  }

  /** @param {View | undefined} view */
  renderControls(view) {
    const { model } = this;
    const [style, text] = modeOf(model);
    byId("mode").className = `with-game ${style}`;
    setText(byId("mode"), text);
    setText(byId("pause"), model.controls.paused ? "Resume" : "Pause");
    inputById("pause").disabled = inputById("step").disabled = !model.hasGame;
    this.#renderStop(view);
    this.#renderReload(view);
  }

  /** @param {View | undefined} view */
  renderTitle(view) {
    const { model } = this;
    const title = view ? agentTitle(model.timeline?.agent ?? "", model.agentName) : "";
    setText(byId("agent-name"), title);
    setText(byId("tree-path"), view?.frame.tree.data.path ?? "");
    document.title = title ? `${title} · Graft` : "Graft debugger";
    inputById("save").disabled = !view;
    byId("close-recording").hidden = !model.recording || model.connection === "none";
    document.body.classList.toggle("is-empty", !view);
    document.body.classList.toggle("is-recording", Boolean(model.recording));
    setText(byId("nothing"), view ? "" : emptyText(model));
  }

  /** @param {View | undefined} view */
  #renderStop(view) {
    const { model } = this;
    const { stoppedBy } = model.controls;
    byId("stop-banner").hidden = !stoppedBy || !model.hasGame || model.isInPast;
    if (!stoppedBy) {
      return;
    }
    const frame = stoppedBy === model.wanted ? view?.frames.findLast((one) => one.breakpoint !== undefined) : undefined;
    showOne(byId("stop-banner"), frame ?? stoppedBy, () => {
      const link = element("button", "", "Show that agent");
      link.onclick = () => model.show(stoppedBy);
      const detail = frame ? phraseElement(stepPhrase(frame, frame.breakpoint ?? 0)) : link;
      return element(
        "div",
        "banner breakpoint",
        icon("breakpoint"),
        element("span", "", "Paused at a breakpoint: ", detail),
      );
    });
  }

  /**
   * A refusal stays until the files are put right. Looking back, a frame shows its own reload.
   * @param {View | undefined} view
   */
  #renderReload(view) {
    const { model } = this;
    const { reloads, reload: latest } = model.controls;
    if (latest && reloads !== this.#news?.reloads) {
      this.#news = { reloads, until: performance.now() + goodNewsMilliseconds };
      setTimeout(model.listener.changed, goodNewsMilliseconds + 1);
    }
    const isCurrent = latest?.outcome === "refused" || performance.now() < (this.#news?.until ?? 0);
    const live = isCurrent ? latest : undefined;
    const reload = model.isInPast || model.recording ? view?.frame.reload : live;
    byId("reload-banner").hidden = !reload;
    if (reload) {
      showOne(byId("reload-banner"), JSON.stringify(reload), () => reloadElement(reload));
    }
  }
}
