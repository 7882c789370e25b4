import { download } from "../dom.js";
import { recordingFormat } from "../format.js";
import { happeningsAt } from "./happenings.js";
import { migrate } from "./migration.js";
import { reasonsFor } from "./reasons.js";
import { Timeline } from "./timeline.js";

/** @import { Recording } from "../format.js" */
/** @import { Builtin } from "./migration.js" */

/** The limit is the same as that of `graft debug --recording`. */
const mostMebibytes = 256;

/**
 * Throws an error that says what is wrong with the file.
 * @param {Blob} file
 * @param {() => Promise<Builtin[]>} getBuiltins
 */
export async function readRecording(file, getBuiltins) {
  if (file.size > mostMebibytes * 2 ** 20) {
    throw new Error(`it is over the limit of ${mostMebibytes} MiB`);
  }
  /** @type {Recording | null} */
  const recording = await new Response(file).json().catch(() => {
    throw new Error("it is cut short, or is not JSON");
  });
  if (!recording || !Number.isInteger(recording.graft_recording) || recording.graft_recording < 1) {
    throw new Error("it is not a recording");
  }
  if (recording.graft_recording > recordingFormat) {
    throw new Error(`its format, ${recording.graft_recording}, needs a newer Graft`);
  }
  if (!Array.isArray(recording.frames) || recording.frames.length === 0 || !recording.agent) {
    throw new Error("it has no agent or no frames");
  }
  try {
    await migrate(recording, getBuiltins);
    return { timeline: timelineOf(recording), name: String(recording.agent.name ?? "") };
  } catch (error) {
    throw error instanceof TypeError ? new Error("one of its frames is damaged") : error;
  }
}

/** @param {Recording} recording */
function timelineOf(recording) {
  const timeline = new Timeline(String(recording.agent.id), Infinity, recording.earlier);
  timeline.add(recording.frames);
  // Any fault in a frame shows now, rather than in the middle of drawing.
  timeline.frames.forEach((_, index) => happeningsAt(timeline.frames, index));
  reasonsFor(timeline.frames[0], timeline.memoryAt(0));
  return timeline;
}

/**
 * Downloads the recording.
 * @param {Timeline} timeline
 * @param {string} name The agent's.
 */
export function saveRecording(timeline, name) {
  /** @type {Recording} */
  const recording = {
    graft_recording: recordingFormat,
    agent: { id: timeline.agent, name },
    ...timeline.encoded(),
  };
  download(
    `${(name || "agent").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.recording.json`,
    `${JSON.stringify(recording)}\n`,
  );
}
