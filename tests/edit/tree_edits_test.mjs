// The page's edits of trees, judged by the real compiler and by the example trees' scenarios.
import { Refusal } from "../../src/studio/page/edit/refusal.js";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { parse } from "jsonc-parser";

import { JsonText } from "../../src/studio/page/edit/text/json-text.js";
import { eventsOf, keysOf } from "../../src/studio/page/edit/tree/mentions.js";
import * as edits from "../../src/studio/page/edit/tree/node-edits.js";
import { Outline } from "../../src/studio/page/edit/tree/outline.js";
import { outermost, placeBeside, placeInside } from "../../src/studio/page/edit/tree/places.js";
import { rename } from "../../src/studio/page/edit/tree/renaming.js";
import { copy, extract, paste } from "../../src/studio/page/edit/tree/transplants.js";
import { Vocabulary } from "../../src/studio/page/edit/tree/vocabulary.js";
import { Dice } from "../support/dice.mjs";
import { makeFolder, startEditor } from "./desk.mjs";

async function openFolder(t, files) {
  const disk = makeFolder(t, files);
  const { ask } = await startEditor(t, disk.folder);
  const vocabulary = new Vocabulary(
    JSON.parse((await ask("read", { versions: {}, tree: "", typesVersion: "" })).vocabulary),
  );
  const outline = (name, text = disk.read(name)) => new Outline(name, new JsonText(text), vocabulary);
  const names = () =>
    readdirSync(disk.folder, { recursive: true }).filter((name) => /\.(tree|scenario)\.json$/.test(name));
  const store = (name, { json, others = [] }) => [[name, json.text], ...others].forEach((file) => disk.write(...file));
  const check = (name, text = disk.read(name)) => ask("check", { tree: name, caller: name, drafts: { [name]: text } });
  const renameIn = (name, path, next) => {
    const all = names().map((each) => outline(each));
    store(
      name,
      rename(all, all[names().indexOf(name)], path, next, () => true),
    );
  };
  const trees = names().filter((name) => name.endsWith(".tree.json"));
  return { ...disk, vocabulary, outline, trees, store, check, renameIn };
}

function assertPasses({ graft }) {
  const { status, stderr } = graft("test", "--strict", ".");
  assert.equal(status, 0, stderr);
}

const itemOf = (outline, id) =>
  outline.items[outline.tree.nodes.findIndex((node) => node.id === id || node.label === id)];

test("with every key, event, field and state of the examples renamed, their scenarios still pass", async (t) => {
  const folder = await openFolder(t);
  // A tree that arrives through a key gets its params by name, and no file says who calls it.
  const isHandedOver = (name) => /well|bed|table/.test(name);
  let count = 0;
  for (const name of folder.trees.filter((each) => !isHandedOver(each))) {
    const now = () => folder.outline(name);
    const fresh = () => `名前${++count}`;
    keysOf(now()).forEach(({ path }) => folder.renameIn(name, path, fresh()));
    now()
      .items.filter(({ role }) => role === "state")
      .forEach(({ path }) => folder.renameIn(name, path, fresh()));
    for (const event of eventsOf(now())) {
      Object.keys(parse(folder.read(name)).events?.[event]?.data ?? {}).forEach((field) =>
        folder.renameIn(name, ["events", event, "data", field], fresh()),
      );
      folder.renameIn(name, ["events", event], fresh());
    }
  }
  assert.ok(count > 50, `only ${count} names`);
  assertPasses(folder);
});

test("a rename leaves alone what only looks like the key, and leaves `was` behind", async (t) => {
  const check = (expr, more) => ({ type: "Check", params: { expr }, ...more });
  const tree = (key, was) => ({
    blackboard: {
      [key]: { type: "float", ...was },
      x_2: { type: "float" },
      at: { type: "vec3" },
      s: { type: "string" },
    },
    root: {
      type: "PrioritySelector",
      children: [
        check(`${key}+at.x > x_2 * ${key} && s != 'x'`),
        check("x > 1", { blackboard: { x: { type: "int" } }, weight: { key } }),
        check(`${key} > 0`, { disabled: true }),
      ],
    },
  });
  const folder = await openFolder(t, { "a.tree.json": tree("x") });
  folder.renameIn("a.tree.json", ["blackboard", "x"], "y");
  assert.deepEqual(parse(folder.read("a.tree.json")), tree("y", { was: ["x"] }));
  assert.throws(() => folder.renameIn("a.tree.json", ["blackboard", "y"], "x"), /"x" is taken/);
  assert.throws(() => folder.renameIn("a.tree.json", ["blackboard", "y"], "a b"), /A name has letters/);
  folder.renameIn("a.tree.json", ["blackboard", "y"], "z");
  folder.renameIn("a.tree.json", ["blackboard", "z"], "y");
  assert.deepEqual(parse(folder.read("a.tree.json")).blackboard.y.was, ["z", "x"]);
});

test("with branches of the examples extracted as subtrees, their scenarios still pass", async (t) => {
  for (const seed of [1, 2, 3]) {
    const folder = await openFolder(t);
    const dice = new Dice(seed);
    for (const name of folder.trees) {
      for (const part of ["parts/a", "b"]) {
        const outline = folder.outline(name);
        const item = dice.pick(outline.items.filter(({ role }) => role === "node"));
        folder.store(name, extract(outline, item, name.replace(".tree", `-${part}.tree`)));
      }
    }
    const { status, stderr } = folder.graft("test", ".");
    assert.equal(status, 0, `seed ${seed}: ${stderr}`);
  }
});

test("every branch of the boss compiles when it is pasted into a file in another folder", async (t) => {
  const folder = await openFolder(t);
  const boss = folder.outline("boss.tree.json");
  for (const item of boss.items.filter(({ role }) => role === "node")) {
    const empty = folder.outline("village/new.tree.json", "{}\n");
    const { json } = paste(empty, empty.items[0], copy(boss, [item]), false);
    assert.deepEqual(
      (await folder.check(empty.name, json.text)).filter(({ severity }) => severity === "error"),
      [],
      json.text,
    );
  }
});

test("random edits of shape keep ids unique, and put no field where it may not stand", async (t) => {
  const folder = await openFolder(t);
  const types = [...folder.vocabulary.nodes.values()];
  const wrappers = types.filter(({ kind }) => kind === "composite" || kind === "decorator");
  // An edit may leave something to fill in, or take a node from the keys and states that it names.
  const isExpected = ({ severity, message }) =>
    severity === "warning" ||
    / needs | must have |, but the key|unknown (key|state)|no state|"when"|is empty|inside/.test(message);
  let made = 0;
  for (let seed = 1; seed <= 40; ++seed) {
    const dice = new Dice(seed);
    let outline = folder.outline(dice.pick(folder.trees));
    for (let count = 0; count < 10; ++count) {
      const [item, other] = [0, 1].map(() =>
        dice.pick(outline.items.filter(({ json, role }) => json && role === "node")),
      );
      const [items, type] = [outermost([item, other].slice(dice.below(2))), dice.pick(types)];
      const place = item && (placeInside(other, "node") ?? placeBeside(other, "node", dice.below(2)));
      const edit = dice.pick([
        () => place && edits.move(outline, items, place),
        () => edits.wrap(outline, items, dice.pick(wrappers)),
        () => edits.unwrap(outline, item),
        () => edits.canBecome(outline, item, type) && edits.retype(outline, item, type),
        () => edits.toggleDisabled(outline, items),
        () => paste(outline, other, copy(outline, items), false),
        () => item.parent && edits.remove(outline, [item]),
      ]);
      try {
        const { json } = (item && edit()) || outline;
        made += json === outline.json ? 0 : 1;
        outline = folder.outline(outline.name, json.text);
      } catch (error) {
        assert.ok(error instanceof Refusal, error.stack);
      }
      const faults = (await folder.check(outline.name, outline.json.text)).filter((each) => !isExpected(each));
      assert.deepEqual(
        faults.map(({ message }) => message),
        [],
        `seed ${seed}: ${outline.json.text}`,
      );
    }
  }
  assert.ok(made > 150, `only ${made} edits`);
});

test("wrapping and unwrapping give back the same tree, with the weight on the outside between", async (t) => {
  const folder = await openFolder(t);
  const boss = folder.outline("boss.tree.json");
  const shoot = boss.childrenOf(itemOf(boss, "attacks_2"))[1];
  const wrapped = folder.outline(
    boss.name,
    edits.wrap(boss, [shoot], folder.vocabulary.nodes.get("Inverter")).json.text,
  );
  const wrapper = wrapped.itemAround(shoot.path);
  assert.deepEqual(parse(wrapped.json.sourceOf(wrapper.json)), {
    type: "Inverter",
    weight: 2,
    child: { type: "Shoot", params: { shots: 3 } },
  });
  assert.equal(edits.unwrap(wrapped, wrapper).json.text, boss.json.text);
});

test("each fix that the compiler offers removes its warning, and keeps the comments", async (t) => {
  const guard = '{ "type": "Check", "params": { "expr": "n > 0" } }';
  const run = '{ "type": "AlwaysRunning" }';
  const set = '"type": "Set", "params": { "key": "n", "value": 1 }';
  const below = (first) => `{ "type": "MemSelector", "children": [\n    // note\n    ${first},\n    ${run} ] }`;
  const roots = {
    "repeated-action": below(
      `{ "type": "Sequence", "children": [ { ${set} }, { "type": "WaitTicks", "params": { "ticks": 2 } }, ${guard} ] }`,
    ),
    "useless-abort": below(`{ "type": "Sequence", "abort": "self", "children": [ ${guard}, ${run} ] }`),
    "empty-composite": below('{ "type": "Selector", "children": [ { "type": "AlwaysFailure", "disabled": true } ] }'),
    "cooldown-after-guard": below(
      `{ "type": "MemSequence", "abort": "both", "children": [ ${guard}, { "type": "Cooldown", "params": { "seconds": 1 }, "child": ${run} } ] }`,
    ),
    "service-feeds-own-guard": below(
      `{ "type": "MemSequence", "abort": "both", "services": [ { ${set} } ], "children": [ ${guard}, ${run} ] }`,
    ),
    "useless-force": `{ "type": "StateMachine", // note\n "states": [ { "name": "a", "transitions": [ { "after": 1, "to": "a", "force": true } ] } ] }`,
  };
  const folder = await openFolder(t, {});
  for (const [name, root] of Object.entries(roots)) {
    const text = `{\n  "blackboard": { "n": { "type": "int" } },\n  "root": ${root}\n}\n`;
    const warnings = await folder.check("a.tree.json", text);
    assert.deepEqual(
      warnings.map((each) => each.name),
      [name],
    );
    const fixed = new JsonText(text).patch(warnings[0].fix.patch).text;
    assert.deepEqual(await folder.check("a.tree.json", fixed), [], fixed);
    assert.match(fixed, /\/\/ note/);
  }
});

test("any JSON can be outlined", async (t) => {
  const { outline } = await openFolder(t, {});
  const junk = [
    "1",
    '"x"',
    "null",
    "[]",
    "{}",
    "[1, {}]",
    '{"key": 1}',
    '[{"name": 1, "transitions": [1, {"when": {}, "do": 2}]}]',
  ];
  const fields = [
    "type",
    "id",
    "params",
    "children",
    "child",
    "states",
    "services",
    "transitions",
    "weight",
    "tree",
    "abort",
  ];
  for (const type of ["Sequence", "StateMachine", "Inverter", "SubTree", "Mine"]) {
    for (const text of fields.flatMap((field) =>
      junk.map((value) => `{"root": {"${field}": ${value}, "type": "${type}"}}`),
    )) {
      const { items, tree } = outline("a.tree.json", text);
      assert.equal(items.length, tree.nodes.length, text);
    }
  }
});
