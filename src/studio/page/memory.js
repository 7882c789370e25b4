/** @import { Frame } from "./timeline.js" */
/** @import { Tree } from "./tree.js" */

/** A step, as its frame and its index there. @typedef {{frame: Frame, at: number}} Moment */

/**
 * What the frames up to one say of each node and key. A moment may be from before a reload: read its steps
 * against its own frame's tree.
 */
export class Memory {
  /** @type {Frame | undefined} The last one. */
  frame;
  /** @type {Map<number, Moment>} By node: when it last started, or ran as a service. */
  starts = new Map();
  /** @type {Map<number, Moment>} By node: when it last finished or was halted. */
  ends = new Map();
  /** @type {Map<number, Moment>} By sequence: when a watch of its guard last failed. */
  failedGuards = new Map();
  /** @type {Map<number, Moment>} By node: when its parent last read its weight. */
  scores = new Map();
  /** @type {Map<number, {frame: Frame, before: string}>} By slot: when its value last changed. */
  changes = new Map();

  copy() {
    return Object.assign(new Memory(), {
      frame: this.frame,
      starts: new Map(this.starts),
      ends: new Map(this.ends),
      failedGuards: new Map(this.failedGuards),
      scores: new Map(this.scores),
      changes: new Map(this.changes),
    });
  }

  /** @param {Frame} frame The next one. */
  advance(frame) {
    const before = this.frame;
    if (before && frame.time < before.time) {
      // The game went back to a save, so nothing known so far led here.
      Object.assign(this, new Memory());
    } else if (before && before.tree !== frame.tree) {
      this.#moveTo(frame.tree, before.tree);
    } else if (before && before.values !== frame.values) {
      frame.values.forEach((value, slot) => {
        if (value !== before.values[slot]) {
          this.changes.set(slot, { frame, before: before.values[slot] });
        }
      });
    }
    this.frame = frame;
    frame.steps.forEach(({ did, node, check }, at) => {
      if (did === "start" || did === "service") {
        this.starts.set(node, { frame, at });
      } else if (did === "success" || did === "failure" || did === "halt") {
        this.ends.set(node, { frame, at });
      } else if (did === "weigh") {
        this.scores.set(node, { frame, at });
      }
      const parent = frame.tree.nodes[node].parent ?? 0;
      if (check && did === "failure" && frame.tree.nodes[parent].guard) {
        this.failedGuards.set(parent, { frame, at });
      }
    });
  }

  /**
   * @param {Tree} tree
   * @param {Tree} before
   */
  #moveTo(tree, before) {
    const counterpart = tree.counterpartsFrom(before);
    this.starts = withKeysMoved(this.starts, counterpart);
    this.ends = withKeysMoved(this.ends, counterpart);
    this.failedGuards = withKeysMoved(this.failedGuards, counterpart);
    this.scores = withKeysMoved(this.scores, counterpart);
    this.changes = new Map();
  }
}

/**
 * @template Value
 * @param {Map<number, Value>} map
 * @param {(key: number) => number | undefined} move
 */
export function withKeysMoved(map, move) {
  /** @type {Map<number, Value>} */
  const moved = new Map();
  for (const [key, value] of map) {
    const next = move(key);
    if (next !== undefined) {
      moved.set(next, value);
    }
  }
  return moved;
}

/** @param {Moment} moment */
export function stepOf(moment) {
  return moment.frame.steps[moment.at];
}

/** So that nothing stays recent for ever in a game whose ticks take no time. */
const mostTicksASecond = 240;

/**
 * Whether `then` is the tick of `now`, or within `seconds` of it.
 * @param {Frame} then
 * @param {Frame} now
 * @param {number} seconds
 */
export function isRecent(then, now, seconds) {
  return then.tick === now.tick || (now.time - then.time < seconds && now.tick - then.tick < seconds * mostTicksASecond);
}
