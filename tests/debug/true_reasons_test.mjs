// On random trees, whatever a reason claims must have happened. GRAFT_RECORDINGS sets how many are tried.
import assert from "node:assert/strict";
import { test } from "node:test";

import { happeningsAt } from "../../src/studio/page/debug/happenings.js";
import { reasonsFor } from "../../src/studio/page/debug/reasons.js";
import { nameOf } from "../../src/studio/page/wording.js";
import { makeRecordings, reasonsAt, textOf, timelineOf } from "../support/explanations.mjs";

const texts = makeRecordings(["random", process.env.GRAFT_RECORDINGS ?? "120"]);
const timelines = await Promise.all(texts.map((text) => timelineOf(text)));
const wholes = timelines.filter((_, index) => index % 2 === 0);

const claims = [
  [/^ (was|became) true|^ succeeded|^ turned that into success/, (step) => step.did === "success"],
  [/^ (was|became) false|^ failed|^ turned that into failure/, (step) => step.did === "failure" || step.failed],
  [/^ refused/, (step) => step.did === "refuse" || step.did === "failure"],
];

/** Works an expression out from the values that a phrase quotes for it. Gives nothing if it needs others. */
function evaluate(expression, aside) {
  const quoted = [...aside.slice(1, -1).matchAll(/([\w.]+) = (.*?)(?=, [\w.]+ = |$)/g)];
  const scope = { none: 0, Hit: {} };
  for (const [, name, json] of quoted) {
    (name.startsWith("Hit.") ? scope.Hit : scope)[name.replace("Hit.", "")] = JSON.parse(json);
  }
  const isExact = !/random|now/.test(expression) && !/\.\d{3}/.test(aside);
  return isExact ? new Function(...Object.keys(scope), `return ${expression}`)(...Object.values(scope)) : undefined;
}

/** Counts what it checks in `seen`. */
function checkPhrase(phrase, frame, seen) {
  phrase.forEach((part, at) => {
    const [, isSuch] = (part.as && claims.find(([words]) => words.test(phrase[at + 1]))) ?? [];
    if (!isSuch) {
      return;
    }
    const hasHappened = frame.steps.some((step) => isSuch(step) && nameOf(frame.tree, step.node).text === part.text);
    assert.ok(hasHappened, `in tick ${frame.tick}: ${textOf(phrase)}`);
    seen.steps += 1;
    const value =
      part.as === "code" && phrase[at + 3]?.as === "aside" ? evaluate(part.text, phrase[at + 3].text) : undefined;
    if (value !== undefined) {
      assert.equal(value, phrase[at + 1].endsWith("true"), textOf(phrase));
      seen.values += 1;
    }
  });
}

/** The condition had the other result just before, and has not had it since. */
function checkTurn({ frame, at }, frames) {
  const { node, did } = frame.steps[at];
  const tests = frames
    .flatMap((each) => (each.tree === frame.tree ? each.steps : []))
    .filter((step) => step.node === node && ["success", "failure"].includes(step.did));
  const rank = tests.indexOf(frame.steps[at]);
  assert.notEqual(tests[rank - 1]?.did, did);
  assert.deepEqual([...new Set(tests.slice(rank).map((step) => step.did))], [did]);
}

test("each reason names steps that happened, with their results, times and values", () => {
  const seen = { steps: 0, values: 0, turns: 0, transitions: 0 };
  for (const timeline of wholes) {
    timeline.frames.forEach((frame, index) => {
      for (const { kind, node, phrase, moment } of reasonsFor(frame, timeline.memoryAt(index))) {
        const text = textOf(phrase);
        assert.doesNotMatch(text, /undefined|NaN|\[object/);
        if (!moment) {
          continue;
        }
        const step = moment.frame.steps[moment.at];
        assert.ok(timeline.frames.slice(0, index + 1).includes(moment.frame), text);
        checkPhrase(phrase, moment.frame, seen);
        if (text.includes(" became ")) {
          checkTurn(moment, timeline.frames.slice(0, index + 1));
          seen.turns += 1;
        }
        if (moment.frame.tree !== frame.tree) {
          continue;
        }
        if (kind === "passed-over") {
          assert.ok(!frame.running.includes(node) && frame.tree.holds(node, step.node), text);
        } else if (step.did === "transition" && kind === "state") {
          const { to = node } = frame.tree.nodes[step.node].transitions[step.transition];
          assert.equal(to, node, text);
          seen.transitions += 1;
        }
      }
      happeningsAt(timeline.frames, index).forEach(({ phrase }) => checkPhrase(phrase, frame, seen));
    });
  }
  assert.ok(
    Object.values(seen).every((count) => count > 50),
    JSON.stringify(seen),
  );
});

test("a recording of only the last ticks gives the reasons that the whole gives, and so does a copy that a page saves", async () => {
  let older = 0;
  for (const [rank, whole] of wholes.entries()) {
    const short = timelines[2 * rank + 1];
    const saved = await timelineOf(JSON.stringify({ graft_recording: 1, agent: { id: "1" }, ...short.encoded() }));
    assert.deepEqual(reasonsAt(short), reasonsAt(whole), `seed ${rank + 1}`);
    assert.deepEqual(reasonsAt(saved), reasonsAt(whole), `seed ${rank + 1}`);
    older += reasonsAt(short).filter((reason) => reason.split("@")[1] < short.frames[0].tick).length;
  }
  assert.ok(older > 30, `only ${older} reasons were older than their recordings`);
});
