// What the debugger's page says of a recording, without a browser.
import { execFileSync } from "node:child_process";

import { happeningsAt, stepPhrase } from "../../src/studio/page/debug/happenings.js";
import { reasonsFor } from "../../src/studio/page/debug/reasons.js";
import { readRecording } from "../../src/studio/page/debug/recording.js";
import { programPath } from "./programs.mjs";

/** Gives the texts that tests/debug/recordings.cpp prints. */
export function makeRecordings(args, input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 29, stdio: ["pipe", "pipe", "pipe"] };
  return execFileSync(programPath("graft_recordings"), args, options).trim().split("\n");
}

export async function timelineOf(text, getBuiltins) {
  return (await readRecording(new Blob([text]), getBuiltins)).timeline;
}

/** Code goes in backticks. */
export function textOf(phrase) {
  return phrase.map((part) => (part.as === "code" ? `\`${part.text}\`` : (part.text ?? part))).join("");
}

/** Each reason is followed by its tick, as in "Walk failed @3". */
export function reasonsAt(timeline, index = timeline.frames.length - 1) {
  return reasonsFor(timeline.frames[index], timeline.memoryAt(index)).map(
    ({ phrase, moment }) => textOf(phrase) + (moment ? ` @${moment.frame.tick}` : ""),
  );
}

export function historyOf({ frames }) {
  return frames.flatMap((_, index) => happeningsAt(frames, index).map(({ phrase }) => textOf(phrase)));
}

/**
 * Gives a line for each step, happening and reason of each frame.
 * @param {string} text The recording.
 * @param {() => Promise<object[]>} [getBuiltins]
 */
export async function explain(text, getBuiltins) {
  const timeline = await timelineOf(text, getBuiltins);
  return timeline.frames.flatMap((frame, index) => [
    ...frame.steps.map((_, at) => `step: ${textOf(stepPhrase(frame, at))}`),
    ...happeningsAt(timeline.frames, index).map(({ phrase }) => `history: ${textOf(phrase)}`),
    ...reasonsFor(frame, timeline.memoryAt(index)).map(({ phrase }) => `why: ${textOf(phrase)}`),
  ]);
}
