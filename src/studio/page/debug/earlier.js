// The part of a recording that tells of the ticks before its first frame.
import { markKinds, Memory } from "./memory.js";
import { decodeFrames, encodeFrames } from "./frames.js";

/** @import { Earlier } from "../format.js" */

/**
 * Throws if a mark names a step or a node that is not there.
 * @param {Earlier} earlier
 */
export function decodeEarlier(earlier) {
  const frames = decodeFrames(earlier.frames, undefined);
  const memory = Object.assign(new Memory(), { frame: frames.at(-1), lastTicked: Number(earlier.lastTicked) });
  for (const [kind, node, rank, at] of earlier.marks) {
    if (!frames[rank]?.steps[at]) {
      throw new Error("one of its marks names no step");
    }
    memory.frame?.tree.require(node);
    if (markKinds.includes(kind)) {
      memory.marks[kind].set(node, { frame: frames[rank], at });
    }
  }
  return memory;
}

/**
 * @param {Memory} memory
 * @returns {Earlier | undefined}
 */
export function encodeEarlier({ frame: last, marks, lastTicked }) {
  if (!last) {
    return undefined;
  }
  const all = markKinds.flatMap((kind) => [...marks[kind]].map(([node, moment]) => ({ kind, node, ...moment })));
  const frames = [...new Set([last, ...all.map(({ frame }) => frame)])].sort(
    (left, right) => left.serial - right.serial,
  );
  const ranks = new Map(frames.map((frame, rank) => [frame, rank]));
  return {
    frames: encodeFrames(frames),
    marks: all.map(({ kind, node, frame, at }) => [kind, node, ranks.get(frame) ?? 0, at]),
    lastTicked,
  };
}
