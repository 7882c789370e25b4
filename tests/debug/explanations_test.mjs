// What the page says of nodes comes from their types' traits.
import assert from "node:assert/strict";

import { readFileSync } from "node:fs";
import { test } from "node:test";

import { explain, makeRecordings } from "../support/explanations.mjs";
import { startServer } from "../support/programs.mjs";

const oldRecording = "tests/debug/format-1/guard.recording.json";
const builtinNames = { Recharge: "Cooldown", Allowance: "LimitRuns", Quorum: "ParallelThreshold" };

const recordings = makeRecordings(["twins"]);

async function builtinsOfServer(t) {
  const { url } = await startServer(t, "graft", ["debug", "--recording", oldRecording]);
  const builtins = await (await fetch(`${url}builtin-traits`)).json();
  return async () => builtins;
}

/**
 * Explains one tick. The first node is the root, and the others are its children.
 * @param {{type: string, kind: string, traits?: object, defaults?: object[]}[]} nodes
 * @param {string} steps Such as "start 0, failure 0".
 */
function explainTick(nodes, steps, running = []) {
  const tree = {
    nodes: nodes.map((node, index) => ({ ...node, typeIndex: index, parent: index > 0 ? 0 : undefined })),
    types: nodes.map(({ traits = {}, defaults }) => ({ traits, defaults })),
    scopes: [],
  };
  const frame = { kind: "tick", tick: 1, time: 0, tree, running };
  frame.steps = steps.split(", ").map((step) => ({ did: step.split(" ")[0], node: Number(step.split(" ")[1]) }));
  return explain(JSON.stringify({ graft_recording: 1, agent: { id: "1" }, frames: [frame] }));
}

test("a game's twins of three built-ins are explained as those are", async () => {
  const said = [];
  for (let index = 0; index < recordings.length; index += 2) {
    const lines = await explain(recordings[index + 1]);
    const renamed = lines.map((line) => line.replace(/Recharge|Allowance|Quorum/g, (name) => builtinNames[name]));
    assert.deepEqual(renamed, await explain(recordings[index]));
    said.push(...lines);
  }
  for (const words of [/it was cooling down/, /its limit of \d was used up/, /Not Quorum: .* (failed|was false)/]) {
    assert.match(said.join("\n"), words);
  }
});

test("a recording of release 1.0 is explained", async (t) => {
  const lines = await explain(readFileSync(oldRecording, "utf8"), await builtinsOfServer(t));
  const expected = readFileSync("tests/debug/format-1/guard.explanations.txt", "utf8").trim().split("\n");
  assert.deepEqual([...new Set(lines)], expected);
});

test("a recording of release 2.0 is explained", async (t) => {
  const stored = (name) => readFileSync(`tests/releases/2.0/debugger/${name}`, "utf8");
  const lines = await explain(stored("game.recording.json"), await builtinsOfServer(t));
  assert.deepEqual([...new Set(lines)], stored("game.explanations.txt").trim().split("\n"));
});

test("a recording without traits gets those of its built-ins, but not for a type that hides one", async (t) => {
  const getBuiltins = await builtinsOfServer(t);
  const withoutTraits = (text, ...fields) =>
    JSON.stringify(JSON.parse(text), (key, value) =>
      ["types", "typeIndex", ...fields].includes(key) ? undefined : value,
    );
  for (const text of recordings.filter((_, index) => index % 2 === 0)) {
    assert.deepEqual(await explain(withoutTraits(text), getBuiltins), await explain(text));
    assert.doesNotMatch(String(await explain(withoutTraits(text, "builtin"), getBuiltins)), /cooling|its limit/);
  }
});

test("the traits say which child decided", async () => {
  const leaves = ["Walk", "Talk"].map((type) => ({ type, kind: "action" }));
  const cause = async (decided_by) => {
    const root = { type: "Both", kind: "composite", traits: { decided_by } };
    return (await explainTick([root, ...leaves], "start 0, failure 1, success 2, failure 0")).at(-1);
  };
  assert.equal(
    await cause(undefined),
    "why: The tree ended with failure: Talk succeeded, and Both turned that into failure",
  );
  assert.equal(await cause("last_child_with_same_result"), "why: The tree ended with failure: Walk failed");
  assert.equal(await cause("itself"), "why: The tree ended with failure: Both failed");
});

test("words take params, then defaults, and are left out if they name neither", async () => {
  const refusal = async (words, params) => {
    const defaults = [{ name: "cost", text: "2" }];
    const root = { type: "Stamina", kind: "decorator", params, defaults, traits: { can_refuse: true, words } };
    return (await explainTick([root, { type: "Walk", kind: "action" }], "start 0, failure 0"))
      .at(-1)
      .replace(/^.*?failure: (Stamina failed because )?/, "");
  };
  assert.equal(await refusal({ failure: "it needs `{cost}`" }), "it needs `2`");
  assert.equal(
    await refusal({ failure: "it needs {cost}" }, [{ name: "cost", text: '"`{cost}"' }]),
    "it needs `{cost}",
  );
  assert.equal(await refusal({ failure: "it needs {rest}" }), "Stamina refused to run its child");
  await assert.rejects(refusal({ failure: 7 }), /words of one of its types are not text/);
});

test("a leaf's words follow its name, and a parent's tell how it chose", async () => {
  const root = { type: "Auction", kind: "composite", traits: { words: { choice: "bid most, with `{weight}`" } } };
  const walk = { type: "Walk", kind: "action", traits: { words: { failure: "there was no path" } } };
  const lines = await explainTick(
    [root, walk, { type: "Talk", kind: "action" }],
    "failure 1, start 2, running 2",
    [0, 2],
  );
  assert.deepEqual(lines.slice(3), [
    "history: Walk failed because there was no path",
    "history: Talk started",
    "why: Talk: Walk failed because there was no path",
    "why: Talk bid most, with `weight 1`",
  ]);
});
