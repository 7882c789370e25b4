import assert from "node:assert/strict";
import test from "node:test";

import { Rig } from "./package.mjs";

const walk = { type: "Walk" };

test("an agent that is given another tree halts what it did", () => {
  const rig = new Rig();
  rig.addWalk();
  rig.start(walk).tick();
  rig.agent.setTree(rig.world.load("other.tree.json", { root: { type: "AlwaysFailure" } }));
  assert.deepEqual([rig.tick(), rig.agent.status], ["reset", "failure"]);
});

test("a node sends to its group and to an entity, and takes each event once", () => {
  const rig = new Rig();
  rig.registry.action("Chat", (name, context) => {
    if (name === "ann" && context.isStarting) {
      context.sendToGroup("Call");
      context.sendTo(70, "Call");
    }
    while (context.takeEvent("Call")) {
      rig.note(name);
    }
    return "running";
  });
  rig.start({ type: "Chat" }, { events: { Call: {} } }).agent.setGroup(5);
  rig.world.spawn(rig.tree, "bob").setGroup(5);
  rig.world.spawn(rig.tree, "cy", { id: 70 });
  rig.world.spawn(rig.tree, "di");
  assert.deepEqual([rig.tick(), rig.tick(), rig.tick()].filter(Boolean), ["bob, cy"]);
});

test("a composite reads its children's weights, and its end hook the result", () => {
  const rig = new Rig();
  const weigh = (_, context) => (rig.note(context.readWeights()), "failure");
  const end = (_, { finalStatus }) => rig.note(finalStatus);
  rig.registry.composite("Weigh", weigh, { traits: { takes_weights: true }, end });
  const children = [2, { expr: "1 / 4" }].map((weight) => ({ type: "AlwaysSuccess", weight }));
  assert.equal(rig.start({ type: "Weigh", children }).tick(), "2,0.25, failure");
});

test("a composite sees which child to test again, and which is finishing a move", () => {
  const rig = new Rig();
  rig.registry.condition("Sees", () => true);
  const look = (_, { children }) => {
    children.forEach((child) => child.tick());
    children.forEach(({ isRetested, isCommitted }) => rig.note([isRetested, isCommitted]));
    return "running";
  };
  rig.registry.composite("Look", look, { traits: { takes_abort: true } });
  const lookAt = (last) => rig.start({ type: "Look", abort: "self", children: [{ type: "Sees" }, last] }).tick();
  const child = { type: "AlwaysRunning" };
  assert.equal(lookAt(child), "true,false, false,false");
  assert.equal(lookAt({ type: "Uninterruptible", child }), "false,false, false,true");
});

test("a node that lets its agent sleep is ticked again at the time that it gave", () => {
  const rig = new Rig();
  const doze = (_, context) => (context.wakeAt(1), context.now >= 1 ? "success" : "running");
  rig.registry.decorator("Doze", doze, { traits: { lets_agent_sleep: true } });
  rig.start({ type: "Doze", child: { type: "AlwaysRunning" } });
  const statuses = [0.25, 0.25, 0.25, 0.25].map((seconds) => (rig.world.tick(seconds), rig.agent.status));
  assert.deepEqual(statuses, ["running", "running", "running", "success"]);
});
