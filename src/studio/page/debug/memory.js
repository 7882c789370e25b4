import { withKeysMoved } from "../tree.js";

/** @import { MarkKind, Step } from "../format.js" */
/** @import { Tree } from "../tree.js" */
/** @import { Frame } from "./frames.js" */

/** A step, as its frame and its index there. @typedef {{frame: Frame, at: number}} Moment */

/** @type {MarkKind[]} */
export const markKinds = ["start", "end", "turn", "weighing", "remark", "refusal"];

/** @type {Partial<Record<Step["did"], MarkKind>>} */
const kindOfStep = {
  start: "start",
  service: "start",
  success: "end",
  failure: "end",
  halt: "end",
  weigh: "weighing",
  refuse: "refusal",
};

/**
 * @param {(kind: MarkKind) => Map<number, Moment>} make
 * @returns {Record<MarkKind, Map<number, Moment>>}
 */
function byKind(make) {
  return /** @type {any} */ (Object.fromEntries(markKinds.map((kind) => [kind, make(kind)])));
}

/**
 * What the frames up to one say of each node and key. A moment may be from before a reload: read its steps
 * against its own frame's tree. ../../debug/landmarks.cpp follows the same rules for the frames that the game drops.
 */
export class Memory {
  /** @type {Frame | undefined} The last one. */
  frame;
  /** The tick of the last frame in which the agent was ticked. */
  lastTicked = 0;
  /** By kind, then by node. format.js says what each kind marks. */
  marks = byKind(() => new Map());
  /** @type {Map<number, {frame: Frame, before: string}>} By slot: when its value last changed. */
  changes = new Map();

  copy() {
    const marks = byKind((kind) => new Map(this.marks[kind]));
    return Object.assign(new Memory(), this, { marks, changes: new Map(this.changes) });
  }

  /** @param {Frame} frame The next one. */
  advance(frame) {
    const before = this.frame;
    if (frame.kind === "restored") {
      this.marks = byKind(() => new Map());
      this.changes = new Map();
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
    frame.steps.forEach(({ did, node, why }, at) => {
      const kind = did === "running" && why ? "remark" : kindOfStep[did];
      if (kind === "end" && frame.tree.nodes[node].kind === "condition") {
        this.#noteTurn({ frame, at });
      }
      if (kind) {
        this.marks[kind].set(node, { frame, at });
      }
    });
    if (frame.kind === "tick") {
      this.lastTicked = frame.tick;
    }
  }

  /**
   * Nobody knows when a condition changed if there were ticks in which it was not tested.
   * @param {Moment} moment
   */
  #noteTurn(moment) {
    const { node, did } = stepOf(moment);
    const before = this.marks.end.get(node);
    if (!before || before.frame.tick < this.lastTicked) {
      this.marks.turn.delete(node);
    } else if (stepOf(before).did !== did) {
      this.marks.turn.set(node, moment);
    }
  }

  /**
   * An edit may have changed what a condition tests, so its turn is forgotten.
   * @param {Tree} tree
   * @param {Tree} before
   */
  #moveTo(tree, before) {
    const counterpart = tree.counterpartsFrom(before);
    this.marks = byKind((kind) => (kind === "turn" ? new Map() : withKeysMoved(this.marks[kind], counterpart)));
    this.changes = new Map();
  }

  /**
   * Gives a node's mark, unless that is from before the start of `owner`.
   * @param {MarkKind} kind
   * @param {number} node
   * @param {number} owner
   */
  inRunOf(kind, node, owner) {
    const [mark, start] = [this.marks[kind].get(node), this.marks.start.get(owner)];
    return mark && start && isBefore(mark, start) ? undefined : mark;
  }
}

/** @param {Moment} moment */
export function stepOf(moment) {
  return moment.frame.steps[moment.at];
}

/**
 * @param {Moment} left
 * @param {Moment} right
 */
export function isBefore(left, right) {
  return left.frame === right.frame ? left.at < right.at : left.frame.serial < right.frame.serial;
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
  return (
    then.tick === now.tick || (now.time - then.time < seconds && now.tick - then.tick < seconds * mostTicksASecond)
  );
}
