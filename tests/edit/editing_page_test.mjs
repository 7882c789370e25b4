// Editing trees in the page, by pointer and by keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { parse } from "jsonc-parser";

import { launchBrowser } from "../support/browser.mjs";
import { card, editFiles, untilStatus, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const leaves = (...types) => types.map((type) => ({ type }));
const typesOf = (node) => (node.children ? { [node.type]: node.children.map(typesOf) } : node.type);

/** Presses on one thing and moves to that height of another, from 0 to 1. The button stays down. */
async function hold(page, from, to, height) {
  const [start, end] = [await from.boundingBox(), await to.boundingBox()];
  await page.mouse.move(start.x + start.width / 2, start.y + start.height / 2);
  await page.mouse.down();
  await page.mouse.move(end.x + end.width / 2, end.y + end.height * height, { steps: 4 });
  await page.locator("#drop-mark").waitFor();
}

async function drag(page, from, to, height) {
  await hold(page, from, to, height);
  await page.mouse.up();
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

test("an empty folder offers a first tree, which can be made in Japanese without a list of types", async (t) => {
  const { page, choose, press, fill, click, save, read, graft } = await editFiles(t, browser, {});
  await click("Make a first tree");
  await choose("", "衛兵");
  await card(page, "Add a node…").waitFor();
  await choose("a", "memseq");
  await press("a");
  await page.fill("#chooser-field", "敵が見える");
  await page.dispatchEvent("#chooser-field", "keydown", { key: "Enter", isComposing: true });
  await press("ArrowDown", "Enter");
  await choose("a", "WaitTime");
  await fill("seconds", "１．５");
  await press("F2");
  await fill("id", "待つ");
  await save();
  assert.equal(
    read("衛兵.tree.json"),
    `{
  "root": { "type": "MemSequence", "children": [
    { "type": "敵が見える", "editor": { "kind": "condition" } },
    { "type": "WaitTime", "id": "待つ", "params": { "seconds": 1.5 } } ] }
}
`,
  );
  assert.equal(graft("check", "--strict", ".").status, 0);
});

test("an edit changes only its own text, and undoing it gives the first bytes", async (t) => {
  const text =
    '\uFEFF// top\r\n{\r\n\t"root": {"children": [ /* a */\r\n\t\t{"params": {"seconds": 1.50}, "type": "WaitTime"} // b\r\n\t], "type": "MemSequence"}\r\n}';
  const { page, press, fill, choose, save, read } = await editFiles(t, browser, { "a.tree.json": text });
  await card(page, "WaitTime").click();
  assert.ok(await page.isDisabled("#save-files"));
  await fill("seconds", "2");
  await choose("a", "AlwaysRunning");
  await save();
  assert.equal(
    read("a.tree.json"),
    text.replace("1.50", "2").replace("} // b", '}, // b\r\n\t\t{"type": "AlwaysRunning"}'),
  );
  await press("Control+z", "Control+z");
  await save();
  assert.equal(read("a.tree.json"), text);
  await press("Control+y");
  await untilText(page, ".card", "seconds 2");
});

test("dragging reorders and reparents, shows the place, and refuses what cannot be", async (t) => {
  const root = {
    type: "Parallel",
    children: [{ type: "MemSequence", children: leaves("A", "B") }, ...leaves("C", "D")],
  };
  const { page, press, save, read } = await editFiles(t, browser, { "a.tree.json": { root } });
  const [sequence, a, b, c, d] = ["MemSequence", ..."ABCD"].map((title) => card(page, title));
  await hold(page, sequence, a, 0.9);
  await untilText(page, "#drag-label.refused", "cannot go inside itself");
  await page.mouse.up();
  await hold(page, d, a, 0.1);
  await page.locator("#drop-mark.before").waitFor();
  await press("Escape");
  await page.mouse.up();
  assert.ok(await page.isDisabled("#save-files"));

  await drag(page, b, a, 0.1);
  await c.click();
  await d.click({ modifiers: ["Shift"] });
  await drag(page, d, sequence, 0.5);
  await page.fill("#palette-search", "AlwaysFailure");
  await drag(page, page.locator("#palette .choice").first(), sequence, 0.05);
  await save();
  assert.deepEqual(typesOf(parse(read("a.tree.json")).root), {
    Parallel: ["AlwaysFailure", { MemSequence: [..."BACD"] }],
  });
});

test("keys move, wrap, unwrap, retype, disable, duplicate and delete", async (t) => {
  const root = { type: "MemSequence", children: [{ type: "A", id: "a" }, ...leaves("B", "C")] };
  const { page, press, choose, enter, save, read } = await editFiles(t, browser, { "a.tree.json": { root } });
  const saved = async () => (await save(), parse(read("a.tree.json")).root);
  await card(page, "a").waitFor();
  await press("ArrowRight", "Control+ArrowDown", "Shift+ArrowDown");
  await choose("w", "Parallel");
  assert.deepEqual(typesOf(await saved()), { MemSequence: ["B", { Parallel: ["A", "C"] }] });
  await choose("c", "MemSelector");
  await press("Control+d", "ArrowRight", "Control+ArrowLeft", "x", "m");
  await enter("later");
  assert.deepEqual((await saved()).children.at(-1), { type: "A", id: "a_2", disabled: true, comment: "later" });
  await page.locator(".card.disabled").waitFor();
  await press("Control+ArrowRight", "Delete", "ArrowLeft", "u");
  assert.deepEqual(typesOf(await saved()), { MemSequence: ["B", { MemSelector: ["A", "C"] }, "C"] });
});

test("nodes are cut, copied and pasted between files with their keys, and as plain JSON", async (t) => {
  const { page, press, choose, save, read, graft } = await editFiles(t, browser, undefined, "guard.tree.json");
  await card(page, "chase").click();
  await press("Control+c");
  await choose("o", "village/bed");
  await untilText(page, "#trail", "bed");
  await press("Control+v", "Control+v");
  await card(page, "chase_2").waitFor();
  await press("Control+x", "j");
  await card(page, "chase_2").waitFor({ state: "detached" });
  await save();
  assert.deepEqual(parse(read("village/bed.tree.json")).blackboard.sees_intruder, { type: "bool" });
  assert.equal(graft("check", ".").status, 0);

  await page.locator("#text").evaluate((area) => {
    const start = area.value.indexOf('{ "type": "Chase"');
    area.focus();
    area.setSelectionRange(start, area.value.indexOf("} }", start) + 3);
  });
  await press("Control+c", "Escape", "Control+v");
  await card(page, "Chase").nth(1).waitFor();
});

test("the inspector follows the declarations, and an expression completes and shows its error as it is typed", async (t) => {
  const { page, press, field, fill, click, save, read } = await editFiles(t, browser, undefined, "guard.tree.json");
  await card(page, "Chase").click();
  await untilText(page, "#fields-panel", "Units a second. (float, at least 0)");
  await field("speed").fill("fast");
  await untilText(page, ".field .problem", "not a value of the type float");
  await field("speed").fill("-1");
  await untilText(page, ".field .problem", "at least 0");
  await untilStatus(page, "Chase", "error");

  await field("Form of speed").selectOption("expr");
  await page.keyboard.type("susp");
  await press("Tab");
  await untilText(page, ".field .problem", "bool");
  await page.keyboard.type(" ? lead.");
  await untilText(page, "#completions", "z");
  await page.keyboard.type("x : ab");
  await untilText(page, "#completions", "abs(x)");
  await press("Enter");
  await page.keyboard.type("2)");
  await untilText(page, "#problems", "No problems");
  await save();
  assert.match(read("guard.tree.json"), /"speed": \{ "expr": "suspicious \? lead.x : abs\(2\)" \}/);

  await field("Form of speed").selectOption("key");
  await fill("speed", "pace");
  await click("Declare pace as a key of the type float");
  await card(page, "chase").click();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await field("abort").selectOption("self");
  await page.click(".row.service");
  await fill("interval", ".5");
  await save();
  const { blackboard, root } = parse(read("guard.tree.json"));
  assert.deepEqual(
    [blackboard.pace, root.children[0].abort, root.services[0].interval],
    [{ type: "float" }, "self", 0.5],
  );
});

test("a key's uses are found, and its rename reaches callers and scenarios, and is undone as one step", async (t) => {
  const { page, press, field, fill, choose, click, save, read, graft } = await editFiles(
    t,
    browser,
    undefined,
    "boss-melee.tree.json",
  );
  const first = read("boss.tree.json");
  await card(page, "close_in").waitFor();
  await press("k");
  await fill("name", "距離");
  await untilText(page, "#notice", "Also renamed in");
  await save();
  assert.deepEqual(parse(read("boss-melee.tree.json")).blackboard.距離.was, ["range"]);
  assert.equal(read("boss.tree.json"), first.replaceAll(/(?<=\n +"params": \{ )"range"/g, '"距離"'));
  assert.equal(graft("test", "--strict", ".").status, 0);
  await press("Control+z");
  await save();
  assert.equal(read("boss.tree.json"), first);

  await field("type", 2).selectOption("string");
  await untilStatus(page, "Approach", "error");
  await click("Find its uses");
  await untilText(page, "#chooser", "boss:");
  await choose("", "boss-melee");
  await untilText(page, "#trail", "boss.tree.json");
  await untilText(page, ".card.selected", "boss-melee");
});

test("states are added, linked by dragging, renamed and ordered", async (t) => {
  const root = { type: "StateMachine", states: [{ name: "idle", transitions: [{ after: 1, to: "idle" }] }] };
  const { page, press, choose, enter, fill, click, save, read } = await editFiles(t, browser, {
    "a.tree.json": { root },
  });
  await card(page, "idle").waitFor();
  await choose("a", "flee");
  await card(page, "idle").hover();
  await drag(page, card(page, "idle").locator(".handle"), card(page, "flee"), 0.5);
  await enter("Hit");
  await click("Try it earlier");
  await card(page, "flee").click();
  await click("Make first");
  await choose("t", "back");
  await fill("after", "2");
  await card(page, "idle").click({ position: { x: 40, y: 10 } });
  await press("F2");
  await enter("rest");
  await card(page, "rest").waitFor();
  await save();
  assert.deepEqual(parse(read("a.tree.json")).root.states, [
    { name: "flee", transitions: [{ after: 2, back: true }] },
    {
      name: "rest",
      was: ["idle"],
      transitions: [
        { event: "Hit", to: "flee" },
        { after: 1, to: "rest" },
      ],
    },
  ]);
});

test("an event gets data, which its nodes and expressions then offer", async (t) => {
  const root = { type: "MemSequence", children: [{ type: "WaitEvent", params: { event: "Go" } }] };
  const { page, press, choose, enter, field, fill, click, save, read, graft } = await editFiles(t, browser, {
    "a.tree.json": { root },
  });
  await card(page, "WaitEvent").waitFor();
  await press("v");
  await click("Add an event");
  await choose("", "Hit");
  await page.getByRole("button", { name: "Add a field" }).last().click();
  await choose("", "amount");
  await field("type").selectOption("int");
  await press("Escape");
  await choose("a", "Emit");
  await enter("Hit");
  await fill("amount", "3");
  await save();
  assert.deepEqual(parse(read("a.tree.json")).events, { Go: {}, Hit: { data: { amount: "int" } } });
  assert.equal(graft("check", ".").status, 0);
});

test("a branch is extracted with its keys as params, opened in place, and left again", async (t) => {
  const { page, press, choose, fill, save, read, graft } = await editFiles(t, browser, undefined, "guard.tree.json");
  await card(page, "investigate").click();
  await choose("e", "search");
  await untilText(page, ".card.selected", "search");
  await save();
  assert.deepEqual(parse(read("guard.tree.json")).root.children[1].params, {
    suspicious: { key: "suspicious" },
    lead: { key: "lead" },
  });
  assert.equal(graft("test", "--strict", ".").status, 0);
  await press("Enter");
  await card(page, "LookAround").click();
  await untilText(page, "#problems", "No problems");
  await fill("seconds", "-1");
  await press("b");
  await untilStatus(page, "search", "error");
  await press("F8");
  await untilText(page, "#trail h1", "search.tree.json");
  await page.waitForFunction(() => document.activeElement.value === "-1");
});

test("a warning stands on its node, and a click fixes it or silences it", async (t) => {
  const root = { type: "Sequence", children: [{ type: "Emit", params: { event: "A" } }, { type: "AlwaysRunning" }] };
  const { page, press, click, save, read } = await editFiles(t, browser, { "a.tree.json": { root } });
  await untilStatus(page, "Sequence", "warning");
  await click("Silence");
  await untilText(page, "#problems", "No problems");
  await press("Control+z");
  await click('Use "MemSequence"');
  await save();
  assert.deepEqual(parse(read("a.tree.json")).root, { ...root, type: "MemSequence" });
});

test("text from files stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const tree = {
    blackboard: { [markup]: { type: markup } },
    root: { type: markup, id: markup, comment: markup, params: { [markup]: markup } },
  };
  const { page, press } = await editFiles(t, browser, { "<img src=x>.tree.json": tree });
  await untilText(page, "#problems", markup);
  await press("j", "k", "Escape", "c");
  await untilText(page, "#chooser", "Change");
  assert.equal(await page.locator("img").count(), 1);
});
