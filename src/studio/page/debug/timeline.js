import { decodeEarlier, encodeEarlier } from "./earlier.js";
import { decodeFrames, encodeFrames } from "./frames.js";
import { Memory } from "./memory.js";

/** @import { Earlier, FrameData } from "../format.js" */
/** @import { Frame } from "./frames.js" */

/** As in the game, frames go early when there are this many steps and values in all. */
const mostWeight = 2_000_000;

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
  #base;
  /** @type {{memory: Memory, index: number} | undefined} The last answer of memoryAt(). */
  #cached;

  /**
   * @param {string} agent
   * @param {number} ticksToKeep
   * @param {Earlier} [earlier]
   */
  constructor(agent, ticksToKeep, earlier) {
    this.#base = earlier ? decodeEarlier(earlier) : new Memory();
    this.agent = agent;
    this.ticksToKeep = ticksToKeep;
  }

  /**
   * Throws if the frames contradict their trees.
   * @param {FrameData[]} frames
   */
  add(frames) {
    for (const frame of decodeFrames(frames, this.frames.at(-1) ?? this.#base.frame)) {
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
    return { earlier: encodeEarlier(this.#base), frames: encodeFrames(this.frames) };
  }
}
