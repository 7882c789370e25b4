import assert from "node:assert/strict";
import test from "node:test";

import { refused, Rig } from "./package.mjs";

const idle = { type: "AlwaysSuccess" };
const declare = (types) => Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));

test("each built-in type is written and read back", () => {
  const samples = {
    bool: [true],
    int: [-5, 2 ** 53 - 1, -(2n ** 63n)],
    float: [0.1, 3, -Infinity],
    string: ["", "\ufeff守衛\0😀"],
    vec3: [{ x: 1, y: 2, z: 3 }],
    entity: [7, 2n ** 64n - 1n],
    tree: ["main.tree.json"],
    "string[]": [[], ["a", ""]],
    "bool[]": [[false, true]],
  };
  const types = Object.keys(samples);
  const { keys } = new Rig().start(idle, {
    blackboard: declare(Object.fromEntries(types.map((type, index) => [`k${index}`, type]))),
  }).agent;
  for (const [index, type] of types.entries()) {
    for (const value of samples[type]) {
      keys.set(`k${index}`, value);
      assert.deepEqual([keys.typeOf(`k${index}`), keys.get(`k${index}`)], [type, value]);
    }
  }
});

test("a value that does not fit throws, and changes nothing", () => {
  const { agent } = new Rig().start(idle, {
    blackboard: declare({ n: "int", s: "string", e: "entity", l: "int[]", b: "bool", v: "vec3" }),
  });
  const misfits = [
    ["n", 1.5],
    ["n", "1"],
    ["n", 2n ** 63n],
    ["n", NaN],
    ["e", -1],
    ["s", 1],
    ["s", undefined],
    ["l", [1, null]],
    ["l", 1],
    ["b", 1],
    ["v", { x: 1 }],
  ];
  misfits.forEach(([key, value]) => refused("wrongType", () => agent.keys.set(key, value)));
  refused("badValue", () => agent.keys.set("s", "\ud83d"));
  refused("badValue", () => agent.keys.get("n\0x"));
  refused("badValue", () => agent.keys.get(undefined));
  refused("unknownKey", () => agent.keys.set("m", 1));
  assert.equal(["n", "s", "e", "l"].map((key) => agent.keys.getJson(key)).join(""), '0""0[]');
  agent.remove();
  refused("staleAgent", () => agent.keys.get("n"));
  assert.deepEqual([agent.exists, agent.send("Hit")], [false, false]);
});

test("value types have defaults, and take nothing that they would lose", () => {
  const rig = new Rig();
  rig.registry.valueType("stance", ["stand", "crouch"]);
  rig.registry.valueType("loadout", {
    stance: "stance",
    name: { type: "string", default: "fists", capacity: 5 },
    owner: "entity",
  });
  const { keys } = rig.start(idle, { blackboard: declare({ kit: "loadout", kits: "loadout[]" }) }).agent;
  assert.deepEqual(keys.get("kit"), { stance: "stand", name: "fists", owner: 0 });
  keys.set("kits", [{ stance: "crouch", owner: 9 }]);
  rig.world.forgetEntities([9]);
  assert.equal(keys.getJson("kits"), '[{"name":"fists","owner":0,"stance":"crouch"}]');
  refused("badValue", () => keys.set("kit", { name: "halberd" }));
  refused("badValue", () => keys.set("kit", { stance: "prone" }));
  refused("unknownKey", () => keys.set("kit", { nmae: "axe" }));
  assert.throws(() => (keys.get("kit").name = "axe"), TypeError);
});

test("events carry data to groups", () => {
  const rig = new Rig();
  rig.registry.action("Bleed", (name, context) => {
    for (let rank = 0; rank < context.countEvents("Hit"); ++rank) {
      rig.note(`${name} ${context.eventField("Hit", "from", rank)} ${context.eventField("Hit", "at", rank).z}`);
    }
  });
  const { world, tree, agent } = rig.start(
    { type: "Bleed" },
    { events: { Hit: { data: { from: "entity", at: "vec3" } } }, shared: declare({ alert: "bool" }) },
  );
  const bob = world.spawn(tree, "bob", { group: 2 });
  tree.broadcast("Hit", { from: 2n ** 60n, at: { x: 1, y: 2, z: 3 } });
  world.group(2).send("Hit", { from: 4 });
  refused("unknownKey", () => bob.send("Hit", { form: 4 }));
  assert.equal(rig.tick(), `ann ${2n ** 60n} 3, bob ${2n ** 60n} 3, bob 4 0`);
  world.group(2).keys.set("alert", true);
  assert.deepEqual(
    [agent.keys.get("alert"), bob.keys.get("alert"), world.group(2).members[0] === bob, bob.groupId],
    [false, true, true, 2],
  );
});

test("the memory may grow in the middle of any call", () => {
  const rig = new Rig();
  let size = 2 ** 20;
  rig.registry.action(
    "Grow",
    (_, { params, state }) => {
      params.text = "x".repeat((size *= 2));
      rig.note(params.text.length + ++state.ticks - size);
      return "running";
    },
    { params: { text: { type: "string", output: true } }, state: { ticks: "int" } },
  );
  rig.start({ type: "Grow", params: { text: { key: "text" } } }, { blackboard: declare({ text: "string" }) });
  assert.equal(rig.tick() + rig.tick() + rig.tick() + rig.tick(), "1234");
  rig.world.dispose();
});

test("the deepest tree that loads also ticks, and a deeper file is refused", () => {
  const nest = (depth) => (depth === 0 ? idle : { type: "Parallel", children: [nest(depth - 1)] });
  const rig = new Rig().start(nest(255));
  rig.tick();
  assert.equal(rig.agent.status, "success");
  refused("brokenTree", () => rig.world.load("deep.tree.json", `{"editor": ${"[".repeat(100_000)}`));
  rig.world.load(
    "editor.tree.json",
    `{"root": {"type": "AlwaysSuccess", "editor": ${'{"a":'.repeat(1000)}1${"}".repeat(1000)}}}`,
  );
  assert.equal(rig.world.loadSave(rig.world.save(), () => "ann").outcome, "applied");
});
