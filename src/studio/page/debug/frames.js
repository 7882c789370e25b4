// Frames as the page holds them, to and from frames as recordings write them.
import { Tree } from "../tree.js";

/** @import { FrameData, FrameKind, LogLine, Reload, Step } from "../format.js" */

/**
 * A whole FrameData. `running` and `values` are the very arrays of the frame before, if they are equal.
 * @typedef {object} Frame
 * @property {number} serial Gives the order of frames.
 * @property {FrameKind} kind
 * @property {number} tick
 * @property {number} time
 * @property {Tree} tree
 * @property {number[]} running
 * @property {string[]} values By slot.
 * @property {Step[]} steps
 * @property {(string | null)[]} events
 * @property {string[]} [eventData]
 * @property {LogLine[]} [log]
 * @property {string} [sent]
 * @property {Reload} [reload]
 * @property {number} [breakpoint]
 */

let framesMade = 0;

/**
 * @param {FrameData} data
 * @param {Frame | undefined} before
 * @returns {Frame}
 */
function decode(data, before) {
  const isKnown = !data.tree || data.tree.number === before?.tree.data.number;
  const tree = isKnown && before ? before.tree : data.tree && new Tree(data.tree);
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
  return { ...data, serial: ++framesMade, tree, running, values, steps, events };
}

/**
 * @param {Frame} frame
 * @param {Frame | undefined} before
 * @returns {FrameData}
 */
function encode(frame, before) {
  const fields = /** @type {Partial<Frame>} */ ({ ...frame });
  delete fields.serial;
  const base = before?.tree === frame.tree ? before : undefined;
  /** @type {[number, string][]} */
  const values = [...frame.values.entries()].filter(([slot, value]) => value !== base?.values[slot]);
  return {
    .../** @type {Omit<Frame, "serial">} */ (fields),
    tree: base ? undefined : frame.tree.data,
    running: base?.running === frame.running ? undefined : frame.running,
    values: values.length > 0 ? values : undefined,
    steps: frame.steps.length > 0 ? frame.steps : undefined,
    events: frame.events.length > 0 ? frame.events : undefined,
  };
}

/**
 * Throws if the frames contradict their trees.
 * @param {FrameData[]} frames
 * @param {Frame | undefined} before
 */
export function decodeFrames(frames, before) {
  let last = before;
  return frames.map((data) => (last = decode(data, last)));
}

/** @param {Frame[]} frames */
export function encodeFrames(frames) {
  return frames.map((frame, index) => encode(frame, frames[index - 1]));
}
