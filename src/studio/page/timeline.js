import { Memory } from "./memory.js";
import { Tree } from "./tree.js";

/** @import { FrameData, FrameKind, Reload, Step } from "./format.js" */

/**
 * A whole FrameData. `running` and `values` are the very arrays of the frame before, if they are equal.
 * @typedef {object} Frame
 * @property {FrameKind} kind
 * @property {number} tick
 * @property {number} time
 * @property {Tree} tree
 * @property {number[]} running
 * @property {string[]} values By slot.
 * @property {Step[]} steps
 * @property {(string | null)[]} events
 * @property {string[]} [eventData]
 * @property {Reload} [reload]
 * @property {number} [breakpoint]
 */

/** As in the game, frames go early when there are this many steps and values in all. */
const mostWeight = 2_000_000;

/**
 * @param {FrameData} data
 * @param {Frame | undefined} before
 * @returns {Frame}
 */
function decode(data, before) {
  const tree = data.tree ? new Tree(data.tree) : before?.tree;
  if (!tree || !Number.isFinite(data.tick) || !Number.isFinite(data.time)) {
    throw new Error("a frame lacks its tree, tick or time");
  }
  const base = data.tree ? undefined : before;
  const { steps = [], events = [], running = base?.running ?? [] } = data;
  data.running?.forEach((index) => tree.require(index));
  for (const step of steps) {
    tree.require(step.node);
    tree.require(step.cause ?? 0);
    if (step.did === "transition" && !tree.nodes[step.node].transitions?.[step.transition ?? -1]) {
      throw new Error("a step takes a transition that its tree lacks");
    }
  }
  let values = base?.values ?? new Array(tree.slotCount).fill("");
  if (data.values) {
    const changed = new Map(data.values);
    values = values.map((value, slot) => String(changed.get(slot) ?? value));
  }
  return { ...data, tree, running, values, steps, events };
}

/**
 * @param {Frame} frame
 * @param {Frame | undefined} before
 * @returns {FrameData}
 */
function encode(frame, before) {
  const base = before?.tree === frame.tree ? before : undefined;
  /** @type {[number, string][]} */
  const values = [...frame.values.entries()].filter(([slot, value]) => value !== base?.values[slot]);
  return {
    ...frame,
    tree: base ? undefined : frame.tree.data,
    running: base?.running === frame.running ? undefined : frame.running,
    values: values.length > 0 ? values : undefined,
    steps: frame.steps.length > 0 ? frame.steps : undefined,
    events: frame.events.length > 0 ? frame.events : undefined,
  };
}

/** @param {Frame} frame */
function weightOf(frame) {
  return 1 + frame.steps.length + frame.values.length / 8;
}

/** One agent's latest frames, and what was known at each. */
export class Timeline {
  /** @type {Frame[]} */
  frames = [];
  #weight = 0;
  /** What the frames that have been dropped leave behind. */
  #base = new Memory();
  /** @type {{memory: Memory, index: number} | undefined} The last answer of memoryAt(). */
  #cached;

  /**
   * @param {string} agent
   * @param {number} ticksToKeep
   */
  constructor(agent, ticksToKeep) {
    this.agent = agent;
    this.ticksToKeep = ticksToKeep;
  }

  /**
   * Throws if the frames contradict their trees.
   * @param {FrameData[]} frames
   */
  add(frames) {
    for (const data of frames) {
      const frame = decode(data, this.frames.at(-1));
      this.frames.push(frame);
      this.#weight += weightOf(frame);
    }
    if (Number.isFinite(this.ticksToKeep)) {
      this.#dropOldFrames();
    }
  }

  #dropOldFrames() {
    const last = this.frames.length - 1;
    let count = 0;
    while (
      count < last &&
      (this.frames[last].tick - this.frames[count].tick >= this.ticksToKeep || this.#weight > mostWeight)
    ) {
      this.#base.advance(this.frames[count]);
      this.#weight -= weightOf(this.frames[count++]);
    }
    this.frames.splice(0, count);
    if (this.#cached) {
      this.#cached.index -= count;
    }
  }

  /**
   * It changes with the next call.
   * @param {number} index
   */
  memoryAt(index) {
    if (!this.#cached || this.#cached.index > index || this.#cached.index < -1) {
      this.#cached = { memory: this.#base.copy(), index: -1 };
    }
    while (this.#cached.index < index) {
      this.#cached.memory.advance(this.frames[++this.#cached.index]);
    }
    return this.#cached.memory;
  }

  /** A copy that stays as it is while the game goes on. */
  frozen() {
    const copy = new Timeline(this.agent, Infinity);
    copy.frames = this.frames.slice();
    copy.#base = this.#base.copy();
    return copy;
  }

  encoded() {
    return this.frames.map((frame, index) => encode(frame, this.frames[index - 1]));
  }
}
