// No edit takes away or changes in silence what the user did not ask it to.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser } from "../support/browser.mjs";
import { card, editFiles, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const name = "a.tree.json";
const sequence = (...types) => ({ root: { type: "Sequence", children: types.map((type) => ({ type })) } });
const lines = (...children) =>
  ['{ "root": { "type": "Sequence", "children": [', ...children.map((line) => `\t${line}`), "] } }"].join("\r\n");

test("a value of the wrong shape is not replaced to make room for an edit", async (t) => {
  const { page, press, choose, field } = await editFiles(t, browser, {
    [name]: { blackboard: { hp: "int" }, root: { type: "Sequence", children: { type: "Precious" } } },
  });
  await card(page, "Sequence").waitFor();
  await choose("a", "Other");
  await untilText(page, "#notice", '"children" is not a list');
  await press("k");
  await field("default").fill("3");
  await untilText(page, "#notice", '"hp" is not an object');
  assert.ok(await page.isDisabled("#save-files"));
});

test("comments follow a node that is cut, and outlast the node that is unwrapped", async (t) => {
  const { page, press, save, read } = await editFiles(t, browser, {
    [name]: lines(
      "// about A",
      '{ "type": "A" }, // beside A',
      '{ "type": "Inverter", // why',
      '\t"child": { "type": "B" } }',
    ),
  });
  await card(page, "A").click();
  await press("Control+x", "u", "Control+v");
  await save();
  assert.equal(read(name), lines("// why", '{ "type": "B" },', "// about A", "// beside A", '{ "type": "A" }'));
});

test("the page names the fields that an edit had to remove", async (t) => {
  const wait = { type: "WaitTime", weight: 3, params: { seconds: { key: "pause" } } };
  const random = { type: "RandomSelector", comment: "Keep it fresh.", children: [wait, { type: "B" }] };
  const { page, press, choose, field } = await editFiles(t, browser, {
    [name]: { blackboard: { pause: { type: "float", default: 2 } }, root: { type: "Sequence", children: [random] } },
  });
  await card(page, "WaitTime").click();
  await choose("c", "AlwaysRunning");
  await untilText(page, "#notice", 'removed "seconds".');
  await press("Control+ArrowLeft");
  await untilText(page, "#notice", 'removed "weight".');
  await card(page, "RandomSelector").click();
  await press("u");
  await untilText(page, "#notice", 'removed "comment".');
  await press("k");
  await field("type").selectOption("string");
  await untilText(page, "#notice", 'removed "default".');
});

test("states that are duplicated together lead to each other", async (t) => {
  const state = (own, to) => ({ name: own, transitions: [{ after: 1, to }] });
  const { page, press, save, read } = await editFiles(t, browser, {
    [name]: { root: { type: "StateMachine", states: [state("up", "down"), state("down", "end"), { name: "end" }] } },
  });
  await card(page, "up").waitFor();
  await press("ArrowDown", "Shift+ArrowDown", "Control+d");
  await save();
  assert.deepEqual(JSON.parse(read(name)).root.states.slice(2, 4), [state("up_2", "down_2"), state("down_2", "end")]);
});

test("a change of type is for one node, and remembers that a new name is a condition", async (t) => {
  const { page, press, choose, save, read } = await editFiles(t, browser, { [name]: sequence("A", "B") });
  await card(page, "A").click();
  await press("Shift+ArrowDown", "c");
  await untilText(page, "#notice", "one node at a time");
  await card(page, "B").click();
  await press("c");
  await page.fill("#chooser-field", "IsNear");
  await press("ArrowDown", "Enter");
  await save();
  assert.deepEqual(JSON.parse(read(name)).root.children[1], { type: "IsNear", editor: { kind: "condition" } });
  await choose("c", "AlwaysRunning");
  await save();
  assert.deepEqual(JSON.parse(read(name)), sequence("A", "AlwaysRunning"));
});

test("a change on disk turns neither the selection nor an open question to another node", async (t) => {
  const { page, press, choose, write } = await editFiles(t, browser, { [name]: sequence("A", "B") });
  await card(page, "B").click();
  await press("a");
  write(name, sequence("New", "A", "B"));
  await card(page, "New").waitFor();
  await choose("", "Late");
  await untilText(page, "#notice", "changed meanwhile");
  assert.equal(await page.getAttribute(".card.selected", "data-title"), "B");
  assert.ok(await page.isDisabled("#save-files"));
});

test("no tree gets a name that would hide it, or that Windows cannot hold", async (t) => {
  const { page, choose } = await editFiles(t, browser, { [name]: sequence("A") });
  await card(page, "A").waitFor();
  for (const typed of [".hid", "a:b"]) {
    await choose("n", typed);
    await untilText(page, "#notice", `${typed}.tree.json cannot be made`);
  }
});
