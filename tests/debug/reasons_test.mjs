// The words that the page gives for each built-in. A reason is followed by the tick that it is dated by.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { historyOf, makeRecordings, reasonsAt, timelineOf } from "../support/explanations.mjs";
import { programPath, temporaryFolder } from "../support/programs.mjs";

const leaves = {
  actions: {
    Idle: "running",
    Walk: "running",
    Shoot: "failure",
    Shout: "success",
    Aim: ["running", "running", "success"],
  },
  conditions: { Sees: true, Hears: false },
};
const keys = {
  hp: { type: "int", default: 100 },
  a: { type: "bool" },
  b: { type: "float", default: 1 },
  list: { type: "int[]", default: [1, 2] },
  none_yet: { type: "tree" },
};
const typesSeen = new Set();

function node(type, params = {}, ...below) {
  const isComposite = /Sequence|Selector|Parallel|IfElse/.test(type);
  const parts = below.map((part) => (typeof part === "string" ? { type: part } : part));
  return { type, params, ...(isComposite ? { children: parts } : { child: parts[0] }) };
}
const check = (expr) => node("Check", { expr });
const orIdle = (branch, type = "MemSelector") => node(type, {}, branch, "Idle");
const guarded = (id, expr, ...rest) => ({ ...node("MemSequence", {}, check(expr), ...rest), id, abort: "both" });
const shared = (name) => JSON.parse(readFileSync(`tests/debug/cases/${name}.tree.json`, "utf8"));

/** `tree` is a whole file, or its root. */
async function play(t, tree, steps = [{}], fields = {}) {
  const file = path.join(temporaryFolder(t), "case.scenario.json");
  const files = { "main.tree.json": tree.root ? tree : { blackboard: keys, root: tree }, ...fields.files };
  writeFileSync(file, JSON.stringify({ tree: "main.tree.json", ...leaves, ...fields, files, steps }));
  const timeline = await timelineOf(makeRecordings(["scenarios"], file)[0]);
  timeline.frames[0].tree.nodes.forEach(({ type }) => typesSeen.add(type));
  return timeline;
}

function explains(name, tree, steps, reasons, fields) {
  test(name, async (t) => assert.deepEqual(reasonsAt(await play(t, tree, steps, fields)), reasons));
}

function tellsInHistory(name, tree, steps, ...lines) {
  test(name, async (t) => {
    const history = historyOf(await play(t, tree, steps));
    assert.deepEqual(
      history.filter((line) => lines.includes(line)),
      lines,
      history.join("\n"),
    );
  });
}

const once = [{}];
const ticks = (count) => [{ ticks: count }];

explains("a parallel blames the child that failed", shared("par"), once, ["Not attack: Shoot failed @1"]);
explains("so does a threshold", shared("thr"), once, ["Not attack: Shoot failed @1"]);
explains("one success is enough", shared("any"), once, ["The tree ended with success: Shout succeeded @1"]);
explains(
  "a threshold that waits for all blames a child of an earlier tick",
  orIdle({ ...node("ParallelThreshold", { wait_for_all: true }, "Shoot", "Aim"), id: "attack" }),
  ticks(4),
  ["Not attack: Shoot failed @1"],
);
explains("a threshold out of reach", orIdle(node("ParallelThreshold", { successes: 2 }, "Walk")), once, [
  "Not ParallelThreshold: ParallelThreshold failed because it has fewer children than must succeed @1",
]);

explains("the next by priority", shared("prio"), once, [
  "Walk was next after Shoot failed, with `weight 1` @1",
  "Shoot failed @1",
]);
explains("a weight of 0", shared("prio2"), once, [
  "Walk ranked highest, with `weight hunger = 2` @1",
  "Not Idle: it was skipped, with `weight fear = 0` @1",
]);
const weighted = (type, params, ...weights) =>
  node(type, params, ...["Walk", "Idle"].map((leaf, rank) => ({ type: leaf, weight: weights[rank] })));
explains(
  "inertia",
  weighted("PrioritySelector", { rescore: 0, inertia: 1 }, 3, { expr: "b * 2" }),
  [{}, { set: { b: 1.75 } }],
  [
    "PrioritySelector: it kept its child, since no other outweighed that by more than the inertia @2",
    "Walk ranked highest, with `weight 3` @1",
    "Not Idle: it had `weight b * 2 = 3.5` (b = 1.75) @2",
  ],
);
tellsInHistory(
  "rescoring",
  weighted("PrioritySelector", { rescore: 0 }, 3, { key: "b" }),
  [{}, { set: { b: 4 } }],
  "Walk was halted by PrioritySelector, after it read the weights again",
);
explains("no weight above 0", weighted("RandomSelector", {}, 0, 0), once, [
  "The tree ended with failure: RandomSelector failed because no child had a weight above 0 @1",
]);
explains(
  "a draw after a failure",
  node("RandomSelector", { fallback: true }, { type: "Shoot", weight: 1e9 }, "Walk", { type: "Idle", weight: 0.001 }),
  once,
  [
    "Walk was drawn at random after Shoot failed, with `weight 1` @1",
    "Shoot failed @1",
    "Not Idle: it was not drawn, with `weight 0.001` @1",
  ],
);
explains("no repeat", node("RandomSelector", { no_repeat: true }, { type: "Shout", weight: 1e9 }, "Walk"), ticks(2), [
  "RandomSelector: it left the child that ran last out of the draw @2",
  "Walk was drawn at random, with `weight 1` @2",
  "Not Shout: it was not drawn, with `weight 1000000000` @2",
]);
explains(
  "a guard that takes over from a picker was not picked",
  node("PrioritySelector", {}, guarded("flee", "a", "Walk"), "Idle"),
  [{}, { set: { a: true } }],
  ["flee: `a` became true @2", "The guard of flee interrupted Idle @2"],
);

const hurt = [{ ticks: 70 }, { set: { hp: 20 }, ticks: 3 }, { set: { hp: 10 }, ticks: 3 }];
explains("a test is dated by its change", shared("re"), hurt, ["Walk: `hp < 30` became true (hp = 20) @71"]);
tellsInHistory(
  "the history names the test",
  shared("re"),
  hurt,
  "Idle was halted by IfElse, after `hp < 30` was true (hp = 20)",
);
explains(
  "the branch not taken is left out",
  shared("ifstale"),
  [{}, { set: { a: false } }],
  ["Idle: `a` became false @2"],
);
explains("an action as the test", shared("ifact"), once, ["Idle: Shoot failed @1"]);

explains("a force and an inverter", shared("force"), once, [
  "Not Shout: Shout succeeded, and ForceFailure turned that into failure @1",
  "Not Sees: Sees was true, and Inverter turned that into failure @1",
]);
explains("a forced success", node("ForceSuccess", {}, "AlwaysFailure"), once, [
  "The tree ended with success: AlwaysFailure failed, and ForceSuccess turned that into success @1",
]);
explains("a limit of runs", shared("limit"), ticks(3), [
  "Not Shout: LimitRuns failed because its limit of 2 was used up @3",
]);
explains("one run", shared("once"), ticks(2), [
  "Not Shoot: RunOnce failed because its child had already had its one run @2",
]);
explains(
  "resuming",
  shared("resume"),
  [{}, { set: { a: true } }, { set: { a: false } }],
  ["Not flee: `a` became false @3", "chores: it went on where it had left off @3"],
);
explains("pacing", node("ResumingSequence", { paced: true }, "AlwaysSuccess", "Walk"), once, [
  "ResumingSequence starts its next child on the next tick",
]);
explains("time", orIdle(node("LimitTime", { seconds: 0.1 }, "AlwaysRunning")), ticks(3), [
  "Not AlwaysRunning: LimitTime failed because its time ran out @3",
]);
tellsInHistory(
  "ticks",
  orIdle(node("LimitTicks", { ticks: 1 }, node("WaitTicks", { ticks: 9 }))),
  ticks(2),
  "WaitTicks was halted as LimitTicks ended: LimitTicks failed because its ticks ran out",
);
explains("a count", orIdle(node("RepeatUntilSuccess", { count: 2 }, "Shoot")), ticks(2), [
  "Not Shoot: Shoot failed, and RepeatUntilSuccess failed because its count was reached @2",
]);
for (const type of ["Repeat", "RepeatUntilFailure"]) {
  explains(type, node(type, {}, node("Log", { message: 1 })), once, [
    `${type} starts its child again on the next tick`,
  ]);
}
explains("a period", node("Every", { seconds: 5 }, node("Emit", { event: "Ping" })), once, [
  "Every is waiting for its next period",
]);
explains("a list", node("ForEach", { list: { key: "list" }, item: { key: "hp" } }, "Shout"), once, [
  "ForEach goes on to the next item on the next tick",
]);
explains("an empty list", node("ForEach", { list: [], item: { key: "hp" } }, "Shout"), once, [
  "The tree ended with success: ForEach succeeded because its list had no item left @1",
]);
explains(
  "a pause holds a guard back",
  orIdle(node("Cooldown", { seconds: 9 }, guarded("attack", "a", "Shout"))),
  [{ set: { a: true } }, { ticks: 2 }],
  ["Not attack: Cooldown refused to run its child because it was cooling down @3"],
);
const twoAgents = { agents: ["late", "early"] };
const lateToken = (params) => orIdle(guarded("go", "a", node("Token", { name: "door", ...params }, "Walk")));
const comesSecond = [{ agent: "early", set: { a: true } }, { set: { a: true } }];
explains(
  "no place",
  lateToken({}),
  comesSecond,
  ["Not go: Token failed because no place `door` was free @2"],
  twoAgents,
);
explains(
  "waiting for a place",
  lateToken({ wait: true }),
  comesSecond,
  ["go: `a` became true @2", "The guard of go interrupted Idle @2", "Token is waiting for a place `door`"],
  twoAgents,
);
explains("a commitment", node("Uninterruptible", {}, node("WaitTime", { seconds: 9 })), once, [
  "WaitTime is not interrupted until it ends, except by force @1",
]);
explains(
  "a restart",
  node("RestartOnChange", { value: { key: "hp" } }, "Walk"),
  [{}, { set: { hp: 1 } }],
  ["RestartOnChange: it started its child again, since its value changed @2"],
);
explains(
  "events",
  node(
    "MemSelector",
    {},
    node("HasEvent", { event: "A" }),
    node("TakeEvent", { event: "B" }),
    node("WaitEvent", { event: "C" }),
  ),
  once,
  ["HasEvent was false @1", "TakeEvent failed because there was no `B` @1"],
);
explains("an empty key", orIdle({ type: "SubTree", id: "use", tree: { key: "none_yet" } }), once, [
  "Not use: use failed because its key held no tree that can run @1",
]);
explains(
  "a subtree's own keys",
  orIdle({ type: "SubTree", tree: "sub.tree.json", params: { hp: 3 } }),
  once,
  ["Not sub: `hp > 5` was false (hp = 3) @1"],
  { files: { "sub.tree.json": { blackboard: { hp: { type: "int" } }, root: check("hp > 5") } } },
);

const overwrite = node("Set", { key: "hp", value: 1 });
explains("a value is quoted as it was tested", node("MemSequence", {}, check("hp > 50"), overwrite, "Walk"), once, [
  "Walk: `hp > 50` was true (hp = 100) @1",
]);
explains("all that failed", orIdle({ ...node("Selector", {}, "Hears", check("hp < 9")), id: "alert" }), once, [
  "Not alert: Hears was false, and `hp < 9` was false (hp = 100) @1",
]);
tellsInHistory(
  "a selector that starts over",
  orIdle(node("Sequence", {}, check("hp < 9"), "Walk"), "Selector"),
  [{}, { set: { hp: 1 } }],
  "Idle was halted in favour of Walk, after `hp < 9` was true (hp = 1)",
);
tellsInHistory(
  "leaves of one type are told apart",
  node("MemSequence", {}, node("Shout", { word: "halt" }), node("Shout", { word: "go" }), {
    type: "Shout",
    id: "cheer",
  }),
  once,
  "Shout halt succeeded",
  "Shout go succeeded",
  "cheer succeeded",
);

test("every branch that was passed over is listed, after the cause of the last change", async (t) => {
  const tree = shared("many");
  const reasons = reasonsAt(
    await play(t, tree, [
      { set: { hp: 4 }, ticks: 2 },
      { set: { hp: 100 }, ticks: 2 },
    ]),
  );
  const others = tree.root.children.flatMap(({ id }) => (id && id !== "b5" ? id : []));
  assert.equal(reasons[0], "Not b5: `hp < 5` became false (hp = 100) @3");
  assert.deepEqual(
    reasons.slice(1).map((reason) => reason.match(/^Not (\w+)/)[1]),
    others,
  );
});

tellsInHistory(
  "two transitions in a row",
  shared("tr"),
  [{}, { send: ["A"] }, { send: ["B"] }],
  "idle → a `on A`",
  "a → b `on B`",
);
const machine = {
  type: "StateMachine",
  id: "mind",
  states: [
    { name: "calm", transitions: [{ event: "Hit", when: "Hit.amount < hp", to: "sore", do: overwrite }] },
    { name: "sore", child: { type: "Shout" }, transitions: [{ after: 1, finish: "failure" }] },
  ],
};
const hitTree = { events: { Hit: { data: { amount: "int" } } }, blackboard: keys, root: orIdle(machine) };
const hit = { send: [{ event: "Hit", data: { amount: 7 } }] };
explains(
  "a transition quotes its event, and its keys as they were",
  hitTree,
  [{}, hit],
  [
    "In sore: came from calm `on Hit, when Hit.amount < hp, do hp = 1` (Hit.amount = 7, hp = 100) @2",
    "sore waits for a transition, since Shout succeeded @2",
  ],
);
explains(
  "a machine that finishes",
  hitTree,
  [{ ...hit, ticks: 12 }],
  ["Not mind: mind took its transition to finish with failure `after 1 s` @11"],
);

test("the cases above cover every built-in", () => {
  const schema = execFileSync(programPath("graft"), ["schema"], { encoding: "utf8" });
  const builtins = new Set([...schema.matchAll(/"const": "([A-Z]\w+)"/g)].map(([, name]) => name));
  assert.ok(builtins.has("Cooldown"));
  assert.deepEqual(
    [...builtins].filter((name) => !typesSeen.has(name)),
    [],
  );
});
