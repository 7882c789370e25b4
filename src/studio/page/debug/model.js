import { setAddressPart } from "../address.js";
import { notify } from "../notice.js";
import { Timeline } from "./timeline.js";

/** @import { Memory } from "./memory.js" */
/** @import { AgentRow, Controls, Message } from "./messages.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Tree } from "../tree.js" */

/** The moment that the page shows. @typedef {{frames: Frame[], index: number, frame: Frame, memory: Memory}} View */

/** @type {Controls} */
const noControls = { paused: false, breakpoints: [], switches: [], reloads: 0, refusal: "", refusals: 0 };
const retryMilliseconds = 1500;

/** What the page knows and what it is looking at, with its connection to the game. */
export class Model {
  /** @type {"connecting" | "open" | "lost" | "full" | "stale" | "none"} "stale": the address has another run's secret. "none": the server has no game. */
  connection = "connecting";
  /** @type {AgentRow[] | undefined} */
  agents;
  controls = noControls;
  /** @type {Map<number, string[]>} By node of the live tree. */
  breakpoints = new Map();
  /** The id of the agent to show. */
  wanted = "";
  /** @type {{timeline: Timeline, name: string} | undefined} While one is open, it is shown in place of the game. */
  recording;
  /** @type {{tree: Tree, node: number} | undefined} */
  selection;

  /** @type {{page: number, history: number} | undefined} */
  #hello;
  /** @type {Timeline | undefined} */
  #live;
  /** @type {{timeline: Timeline, index: number} | undefined} Set while looking at the past. */
  #cursor;
  /** Commands go one at a time, so that they arrive in order. */
  #sending = Promise.resolve();

  /** @param {{changed(): void,  hasRecording(): void}} listener */
  constructor(listener) {
    this.listener = listener;
  }

  connect() {
    const source = new EventSource("events");
    source.onmessage = (event) => {
      this.#receive(JSON.parse(event.data));
      this.listener.changed();
    };
    source.onerror = async () => {
      const wasRefused = source.readyState === EventSource.CLOSED;
      source.close();
      if (this.connection !== "none") {
        const page = wasRefused ? await fetch(".", { method: "HEAD" }).catch(() => undefined) : undefined;
        const refusal = page?.ok ? "full" : "stale";
        this.connection = page ? refusal : "lost";
        setTimeout(() => this.connect(), retryMilliseconds);
        this.listener.changed();
      }
    };
  }

  /** @param {Message} message */
  #receive({ hello, recording, agent = "", frames, earlier, fresh, agents, controls }) {
    if (recording) {
      this.connection = "none";
      this.listener.hasRecording();
    }
    if (hello) {
      this.connection = "open";
      this.#hello = hello;
      this.controls = noControls;
      this.#askForAgent();
    }
    if (frames) {
      this.#live = fresh || !this.#live ? new Timeline(agent, this.#hello?.history ?? 1, earlier) : this.#live;
      this.#live.add(frames);
    }
    if (agents) {
      this.agents = agents;
      if (!this.wanted && agents.length > 0) {
        this.show(agents[0][0]);
      }
    }
    if (controls) {
      if (this.controls !== noControls && controls.refusals > this.controls.refusals) {
        notify(controls.refusal);
      } else if (this.controls !== noControls && controls.reloads > this.controls.reloads) {
        notify("");
      }
      this.controls = controls;
      this.breakpoints = new Map(agent === this.wanted ? controls.breakpoints : []);
    }
  }

  #askForAgent() {
    if (this.connection === "open" && /^\d{1,20}$/.test(this.wanted)) {
      this.command({ do: "show", page: this.#hello?.page });
    }
  }

  /** @param {string} agent */
  show(agent) {
    setAddressPart("agent", agent);
    this.wanted = agent;
    this.recording = undefined;
    this.#askForAgent();
    this.goLive();
  }

  /** @param {{timeline: Timeline, name: string} | undefined} recording */
  open(recording) {
    this.recording = recording;
    this.goLive();
  }

  /**
   * Sends a command about the agent, in the tree that it now runs.
   * @param {Record<string, unknown>} fields
   */
  command(fields) {
    if (fields.do !== "show") {
      notify("");
    }
    const body = JSON.stringify({ agent: this.wanted, tree: this.#live?.frames.at(-1)?.tree.data.number, ...fields });
    this.#sending = this.#sending
      .then(() => fetch("command", { method: "POST", body }))
      .then(async (response) => (response.ok ? "" : `The game refused: ${await response.text()}.`))
      .catch(() => "The game did not answer.")
      .then((fault) => (fault ? notify(fault) : undefined));
  }

  get timeline() {
    return (
      this.#cursor?.timeline ?? this.recording?.timeline ?? (this.#live?.agent === this.wanted ? this.#live : undefined)
    );
  }

  /** @returns {View | undefined} */
  get view() {
    const { timeline } = this;
    if (!timeline) {
      return undefined;
    }
    const index = this.#cursor?.index ?? timeline.frames.length - 1;
    return { frames: timeline.frames, index, frame: timeline.frames[index], memory: timeline.memoryAt(index) };
  }

  get agentName() {
    return this.recording?.name ?? this.agents?.find(([id]) => id === this.wanted)?.[1] ?? "";
  }

  get hasGame() {
    return this.connection === "open" && !this.recording;
  }

  get isInPast() {
    return this.#cursor !== undefined;
  }

  /**
   * Whether commands about that tree's nodes and keys can be sent.
   * @param {Tree} tree
   */
  isLiveTree(tree) {
    return this.hasGame && this.#live?.frames.at(-1)?.tree === tree;
  }

  /** @param {number} index Of the view's frames. */
  goTo(index) {
    const { timeline } = this;
    if (timeline) {
      const clamped = Math.max(0, Math.min(index, timeline.frames.length - 1));
      this.#cursor = { timeline: this.#cursor?.timeline ?? timeline.frozen(), index: clamped };
      this.listener.changed();
    }
  }

  /** @param {Frame} frame */
  goToFrame(frame) {
    this.goTo(this.timeline?.frames.indexOf(frame) ?? 0);
  }

  goLive() {
    this.#cursor = undefined;
    this.listener.changed();
  }

  /** @param {{tree: Tree, node: number} | undefined} selection */
  select(selection) {
    this.selection = selection;
    this.listener.changed();
  }

  /**
   * The selected node, as it is in that version of the tree.
   * @param {Tree} tree
   */
  selectedIn(tree) {
    if (this.selection && this.selection.tree !== tree) {
      const node = tree.counterpartsFrom(this.selection.tree)(this.selection.node);
      this.selection = node === undefined ? undefined : { tree, node };
    }
    return this.selection?.node;
  }
}
