import assert from "node:assert/strict";
import test from "node:test";

import { graft, refused, Rig } from "./package.mjs";

const walk = { type: "Walk" };

test("a composite keeps its child through an edit, and the same type can be its own child", () => {
  const rig = new Rig();
  rig.addWalk();
  rig.registry.composite(
    "Loyal",
    (_, { children, state, params }) => {
      const status = children[state.child].tick();
      rig.note(params.name);
      return status;
    },
    { params: { name: { type: "string", literal: true } }, state: { child: "child" } },
  );
  const loyal = (name, ...children) => ({ type: "Loyal", params: { name }, children });
  assert.equal(rig.start(loyal("outer", loyal("inner", walk))).tick(), "ann walks, inner, outer");
  const report = rig.edit(loyal("outer", loyal("inner", { type: "AlwaysFailure" }, walk)));
  assert.deepEqual([report.outcome, report.kept[0].type, report.appliedFiles], ["applied", "Walk", ["main.tree.json"]]);
  assert.equal(rig.tick(), "ann walks, inner, outer");
});

test("a bad tree throws its diagnostics, and a bad edit is reported", async () => {
  const rig = new Rig();
  rig.addWalk();
  const { world } = rig.start(walk);
  assert.throws(
    () => world.load("b.tree.json", '{\n"root": {"type": "Wlak"}}'),
    ({ code, diagnostics: [first] }) => code === "brokenTree" && first.line === 2 && first.severity === "error",
  );
  refused("brokenTree", () => world.load("main.tree.json", undefined, { ammo: "int" }));
  refused("brokenTree", () => world.load("main.tree.json", "oops"));
  assert.deepEqual(rig.edit("oops").refusedFiles, ["main.tree.json"]);
  assert.equal(rig.tick(), "ann walks");
  const module = await import('data:text/javascript,export default {root: {type: "AlwaysSuccess"}}');
  assert.equal(world.reload({ "main.tree.json": module }).stopped[0].type, "Walk");
});

test("a mistake in registering is named", () => {
  const registry = new graft.Registry();
  assert.throws(() => registry.action("A", () => {}, { onHalt() {} }), /no option "onHalt"/);
  assert.throws(() => registry.action("A", { tick() {} }), /needs a function/);
  registry.action("A", () => {}, { params: { n: { type: "integer" } } });
  assert.throws(() => new graft.World(registry), /param "n" of "A" has a type that is not registered/);
});

test("whatever a hook throws, or wrongly returns, is logged and fails its node", () => {
  const rig = new Rig();
  rig.addWalk();
  const recurse = () => recurse() + 1;
  const hooks = {
    Trip: [() => JSON.parse("{"), /SyntaxError/],
    Deep: [recurse, /RangeError/],
    Odd: [
      () => {
        throw Object.create(null);
      },
      /cannot be shown/,
    ],
    Async: [async () => {}, /register it with task/],
    Typo: [() => "runing", /must return a status/],
    Stray: [(_, { state }) => void (state.ticks = 1), /TypeError/],
  };
  Object.entries(hooks).forEach(([name, [tick]]) =>
    rig.registry.action(name, tick, { halt: (_, { haltReason }) => rig.note(haltReason) }),
  );
  rig.start({ type: "Selector", children: [...Object.keys(hooks).map((type) => ({ type })), walk] });
  assert.equal(rig.tick(), `${"threw, ".repeat(6)}ann walks`);
  Object.values(hooks).forEach(([, words]) => assert.match(rig.log, words));
});

test("a context that is kept throws, and a world that a hook disposes ends after the tick", () => {
  const rig = new Rig();
  let kept;
  rig.registry.action("Quit", (_, context) => {
    kept = context;
    context.world.dispose();
    context.defer(() => rig.note("deferred"));
    return "running";
  });
  rig.start({ type: "Quit" }, {}, { onRemoved: ({ entity }) => rig.note(`${entity} is gone`) });
  assert.equal(rig.tick(), "deferred, ann is gone");
  assert.throws(() => kept.random(), /after its hook had returned/);
  refused("staleHandle", () => rig.tick());
});

test("a ticket wakes its action", () => {
  const rig = new Rig();
  let ticket;
  rig.registry.action(
    "Ask",
    (_, context) => {
      rig.note(context.wakeCause);
      return context.answer ?? ((ticket = context.takeTicket()), context.sleep());
    },
    { sleeps: true },
  );
  const { world, agent } = rig.start({ type: "Ask" });
  assert.equal(rig.tick() + rig.tick(), "none");
  assert.ok(world.isWaiting(ticket) && world.wake(ticket, "failure"));
  assert.deepEqual([rig.tick(), agent.status, world.wake(ticket)], ["wake", "failure", false]);
});

test("saves and snapshots bring back entities", () => {
  const rig = new Rig();
  rig.addWalk();
  rig.registry.decorator("Wrap", (_, { child }) => child.tick(), { start: rig.note });
  const { world, tree, agent } = rig.start(walk);
  rig.tick();
  const [snapshot, save, ann] = [world.takeSnapshot(), world.save(), agent.save()];
  agent.remove();
  world.spawn(tree, "bob");
  assert.equal(rig.tick(), "removed, bob walks");
  world.restore(snapshot);
  assert.deepEqual([rig.tick(), agent.exists], ["ann walks", true]);
  snapshot.dispose();

  assert.throws(
    () => world.loadSave(save, () => undefined),
    ({ code, cause }) => code === "fault" && /nothing for 1/.test(cause),
  );
  refused("badSave", () => world.loadSave(save.slice(1), () => "x"));
  world.discardAgents();
  rig.edit({ type: "Wrap", child: walk });
  world.loadSave(save, (id) => `no. ${id}`);
  assert.equal(world.loadAgent(ann, "cy").agent.entityId, 2);
  assert.equal(rig.tick(), "no. 1, cy, no. 1 walks, cy walks");
});

test("an agent can be paused, slowed and thinned", () => {
  const rig = new Rig();
  rig.registry.action("Time", (_, { dt }) => rig.note(dt), { instant: true });
  const { agent, tree } = rig.start({ type: "Time" });
  agent.setTimeScale(0.5);
  agent.pause();
  assert.deepEqual([rig.tick(), agent.isPaused, agent.timeScale, agent.tree.number], ["", true, 0.5, tree.number]);
  agent.resume();
  assert.equal(rig.tick(), "0.05");
  refused("badValue", () => agent.setTickInterval(2 ** 32 + 1));
  refused("badValue", () => rig.world.tick());
  refused("treeInUse", () => tree.unload());
});
