// What is typed in a field reaches the file, and the keyboard is never stranded.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { doubleClick, launchBrowser } from "../support/browser.mjs";
import { card, editFiles, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const name = "a.tree.json";
const wait = (seconds) => ({ type: "WaitTime", params: { seconds } });
const untilFocus = (page, selector) => page.locator(`${selector}:focus`).waitFor();

test("a name that is still in its field is saved, and outlasts a change of file and a reload", async (t) => {
  const tree = { blackboard: { hp: { type: "float" } }, root: wait({ key: "hp" }) };
  const { page, press, field, read } = await editFiles(t, browser, { [name]: tree, "b.tree.json": tree });
  await card(page, "WaitTime").waitFor();
  await press("k");
  await field("name").fill("health");
  await press("Control+s");
  await untilText(page, "#notice", "Saved");
  assert.deepEqual(JSON.parse(read(name)).root, wait({ key: "health" }));

  await field("name").fill("体力");
  await page.click('#files [title="b.tree.json"]');
  await untilText(page, "#trail", "b.tree.json");
  await page.click('#files [title="a.tree.json"]');
  await untilText(page, ".card", "体力");

  await press("F2");
  await field("id").fill("rest");
  await page.reload();
  await card(page, "rest").waitFor();
});

test("undo works from a field and a menu, but leaves an unfinished name to the browser", async (t) => {
  const { page, press, choose, field } = await editFiles(t, browser, {
    [name]: { root: { type: "MemSequence", children: [wait(1)] } },
  });
  await card(page, "WaitTime").waitFor();
  await field("abort").selectOption("both");
  await field("abort").focus();
  await press("Control+z");
  await page.locator("#save-files:disabled").waitFor();

  await press("Escape");
  await choose("a", "WaitTime");
  await untilFocus(page, "[data-path]");
  await press("7", "Control+z", "Control+z");
  await untilFocus(page, "#viewport");
  await page.locator("#save-files:disabled").waitFor();

  await press("Control+y", "Control+y", "F2", "x", "Control+z");
  assert.equal(await field("id").inputValue(), "");
  assert.equal(await field("seconds").inputValue(), "7");
});

test("the focus returns to the diagram after a fix, and Escape leaves a text that has no diagram", async (t) => {
  const { page, press, choose, click } = await editFiles(t, browser, {
    [name]: { root: { type: "MemSequence", children: [] } },
    "b.tree.json": "{ oops",
  });
  await click("Silence");
  await untilFocus(page, "#viewport");
  await choose("o", "b.tree");
  await page.click("#text");
  await press("Escape");
  await choose("o", "a.tree");
  await untilText(page, "#trail", name);
});

test("typing in a text of several lines keeps its line ends", async (t) => {
  const { press, field, save, read } = await editFiles(t, browser, {
    [name]: { root: { type: "Say", params: { words: "Halt!\nWho goes there" } } },
  });
  await field("words").focus();
  await press("End", "ArrowLeft", "?");
  await save();
  assert.equal(JSON.parse(read(name)).root.params.words, "Halt!\nWho goes there?");
});

test("a missing subtree says so, and the diagram has the focus after one that cannot be opened", async (t) => {
  const children = ["gone.tree.json", "b.tree.json"].map((tree) => ({ type: "SubTree", tree }));
  const { page, press } = await editFiles(t, browser, {
    [name]: { root: { type: "Sequence", children } },
    "b.tree.json": "{ oops",
  });
  await doubleClick(card(page, "gone"));
  await untilText(page, "#trail", "not on disk");
  await press("b");
  await doubleClick(card(page, "b"));
  await untilText(page, "#nothing", "not a tree");
  await page.waitForFunction(() => document.activeElement === document.body);
  await press("b");
  await card(page, "b").waitFor();
  await untilFocus(page, "#viewport");
});
