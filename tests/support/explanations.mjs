// What the debugger's page says of a recording, without a browser.
import { happeningsAt, stepPhrase } from "../../src/studio/page/happenings.js";
import { reasonsFor } from "../../src/studio/page/reasons.js";
import { readRecording } from "../../src/studio/page/recording.js";

/** Code goes in backticks. */
function textOf(phrase) {
  return phrase.map((part) => (part.as === "code" ? `\`${part.text}\`` : (part.text ?? part))).join("");
}

/**
 * Gives a line for each step, happening and reason of each frame.
 * @param {string} text The recording.
 * @param {() => Promise<object[]>} [getBuiltins]
 */
export async function explain(text, getBuiltins) {
  const { timeline } = await readRecording(new Blob([text]), getBuiltins);
  return timeline.frames.flatMap((frame, index) => [
    ...frame.steps.map((_, at) => `step: ${textOf(stepPhrase(frame, at))}`),
    ...happeningsAt(timeline.frames, index).map(({ phrase }) => `history: ${textOf(phrase)}`),
    ...reasonsFor(frame, timeline.memoryAt(index)).map(({ phrase }) => `why: ${textOf(phrase)}`),
  ]);
}
