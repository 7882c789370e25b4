// Brings the recordings of earlier releases up to what format.js describes.

/** @import { FrameData, Recording, Traits, TreeData } from "../format.js" */

/** The server gives a list of these. @typedef {{name: string, kind: string, traits: Traits}} Builtin */

/**
 * Release 1.0 recorded no traits. Only its built-ins had any, so they get those of today's.
 * @param {TreeData} tree
 * @param {Builtin[]} builtins
 */
function addTypes(tree, builtins) {
  tree.types = [{ traits: {} }];
  /** @type {Map<Builtin, number>} */
  const places = new Map();
  for (const node of tree.nodes) {
    const builtin = builtins.find(
      ({ name, kind }) => node.builtin && name === node.type && (kind === "service") === (node.kind === "service"),
    );
    if (builtin && !places.has(builtin)) {
      places.set(builtin, tree.types.push({ traits: builtin.traits }) - 1);
    }
    node.typeIndex = (builtin && places.get(builtin)) ?? 0;
  }
}

/**
 * In release 1.0, only a clock that went back told of a loaded save.
 * @param {FrameData} frame
 * @param {number} index
 * @param {FrameData[]} frames
 * @returns {FrameData[]}
 */
function withRestoring(frame, index, frames) {
  const { tick, time } = frame;
  return time < frames[index - 1]?.time ? [{ kind: "restored", tick, time }, frame] : [frame];
}

/**
 * Changes the recording in place.
 * @param {Recording} recording
 * @param {() => Promise<Builtin[]>} getBuiltins It is called only for a recording that needs them.
 */
export async function migrate(recording, getBuiltins) {
  if (recording.frames[0].tree?.types) {
    return;
  }
  const builtins = await getBuiltins();
  for (const { tree } of recording.frames) {
    if (tree) {
      addTypes(tree, builtins);
    }
  }
  recording.frames = recording.frames.flatMap(withRestoring);
}
