import assert from "node:assert/strict";
import test from "node:test";

import { Rig } from "./package.mjs";

const work = { type: "Work" };

function startWaiter() {
  const rig = new Rig();
  rig.registry.task(
    "Work",
    async (_, task) => {
      try {
        rig.note("begins");
        await task.wait(task.params.seconds);
        task.write("found", 7);
        return false;
      } finally {
        rig.note(task.signal.aborted ? "cancelled" : "done");
      }
    },
    { params: { seconds: { type: "float", default: 0.3 }, found: { type: "int", output: true } } },
  );
  return rig.start({ ...work, params: { found: { key: "n" } } }, { blackboard: { n: { type: "int" } } });
}

test("an async task waits on its agent's clock, and its write and result come in its next tick", async () => {
  const rig = startWaiter();
  assert.deepEqual(
    [await rig.frame(), await rig.frame(), await rig.frame(), await rig.frame()],
    ["begins", "", "", "done"],
  );
  rig.tick();
  assert.deepEqual([rig.agent.status, rig.agent.keys.get("n")], ["failure", 7]);
});

test("a halt, a restore, a load and disposal each cancel it", async () => {
  const rig = startWaiter();
  const { world, agent } = rig;
  await rig.frame();
  for (const cancel of [
    () => agent.reset(),
    () => world.restore(world.takeSnapshot()),
    () => world.loadSave(world.save(), () => "ann"),
  ]) {
    cancel();
    assert.equal(await rig.frame(), "begins, cancelled");
  }
  world.dispose();
  await new Promise(setImmediate);
  assert.deepEqual([rig.takeNotes(), rig.log], ["cancelled", ""]);
});

test("a rejection is logged, and fails the node", async () => {
  const rig = new Rig();
  rig.registry.task("Work", () => Promise.reject(new Error("no path")));
  await rig.start(work).frame();
  rig.tick();
  assert.equal(rig.agent.status, "failure");
  assert.match(rig.log, /"Work" threw: Error: no path/);
});

test("a generator steps inside its ticks, and is closed by a halt", () => {
  const rig = new Rig();
  rig.registry.task("Work", function* (_, task) {
    try {
      yield;
      rig.note(task.context.now);
      yield task.wait(0.2);
    } finally {
      rig.note("ends");
    }
  });
  rig.start(work);
  assert.deepEqual(
    [rig.tick(), rig.tick(), rig.tick(), rig.tick(), rig.agent.status],
    ["", "0.2", "", "ends", "success"],
  );
  rig.tick();
  rig.agent.remove();
  assert.equal(rig.takeNotes(), "ends");
});

test("a generator gets the outcome of a promise, and may yield nothing else", async () => {
  const rig = new Rig();
  rig.registry.task("Work", function* () {
    rig.note(yield Promise.resolve("path"));
    try {
      yield Promise.reject("blocked");
    } catch (reason) {
      rig.note(reason);
    }
    yield 2.5;
  });
  rig.start(work);
  assert.deepEqual(
    [await rig.frame(), await rig.frame(), await rig.frame(), rig.agent.status],
    ["", "path", "blocked", "failure"],
  );
  assert.match(rig.log, /can yield only a promise/);
});
