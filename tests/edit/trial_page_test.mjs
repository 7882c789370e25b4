// Running a tree from the editor.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openPage } from "../support/browser.mjs";
import { startServer } from "../support/programs.mjs";
import { card, editFiles, flip, handsOn, laptop, makeFolder, setValue, untilStatus, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

test("a tree runs at once, takes unsaved edits and new types as it goes, and is kept as a test", async (t) => {
  const chase = { type: "MemSequence", abort: "both", children: [{ type: "Sees" }, { type: "Chase" }] };
  const tree = { root: { type: "MemSelector", children: [chase, { type: "Patrol" }] } };
  const { page, press, choose, click, read, write, graft } = await editFiles(t, browser, {
    "ai/guard.tree.json": tree,
  });
  await click("Run");
  await untilStatus(page, "Patrol", "running");
  await card(page, "Patrol").click();
  await choose("w", "Repeat");
  await untilText(page, "#reload-banner", "Kept Patrol");
  await card(page, "Sees").click();
  await choose("a", "Shout");
  await flip(page, "Sees", "true");
  await untilStatus(page, "Shout", "running");
  assert.equal(read("ai/guard.tree.json"), JSON.stringify(tree));
  await flip(page, "Shout", "running x9, success");
  await untilStatus(page, "Chase", "running");

  await page.click("#to-debug");
  await untilText(page, "#doing", "Chase");
  await press("g");
  await click("Keep as a test");
  await choose("", "chases");
  await untilText(page, "#notice", "Saved ai/chases.scenario.json");
  const { steps } = JSON.parse(read("ai/chases.scenario.json"));
  assert.deepEqual([...new Set(steps.flatMap(({ expect }) => expect.running))], ["Patrol", "Shout", "Chase"]);
  assert.equal(graft("test", "--strict", ".").stdout, "1 passed, 0 failed\n");
  write("ai/guard.tree.json", read("ai/guard.tree.json").replace("both", "none"));
  assert.equal(graft("test", ".").stdout.split("\n").at(-2), "0 passed, 1 failed");
  await click("Stop");
  await page.locator("#to-debug:disabled").waitFor();
});

test("values that are set and events that are sent go into the test", async (t) => {
  const { page, choose, click, read, graft } = await editFiles(t, browser, undefined, "boss.tree.json");
  await click("Run");
  await untilStatus(page, "phase_1", "running");
  await page.click("#values-tab");
  await setValue(page, "health", "50");
  await untilStatus(page, "attacks_1", "halt");
  await page.fill("#event-name", "Hit");
  await click("Send");
  await untilStatus(page, "fight", "halt");
  await click("Keep as a test");
  await choose("", "kept");
  await untilText(page, "#notice", "Saved kept");
  const { steps } = JSON.parse(read("kept.scenario.json"));
  assert.deepEqual(
    steps.flatMap(({ set, send }) => set ?? send ?? []),
    [{ health: 50 }, "Hit"],
  );
  assert.deepEqual(steps.at(-1).expect.states, ["stagger"]);
  assert.equal(graft("test", "--strict", "kept.scenario.json").status, 0);
});

test("a tree with errors does not start, and one that gets an error runs on", async (t) => {
  const { page, click, fill } = await editFiles(t, browser, { "a.tree.json": { root: { type: "WaitTime" } } });
  await click("Run");
  await untilText(page, "#notice", "It cannot run: the tree has errors");
  await fill("seconds", "1000");
  await click("Run");
  await untilStatus(page, "WaitTime", "running");
  await fill("seconds", "-1");
  await untilStatus(page, "WaitTime", "error");
  await page.click("#to-debug");
  await untilText(page, "#doing", "WaitTime");
});

test("in the arena, Edit opens the running tree, and a save reloads it", async (t) => {
  const { folder, read } = makeFolder(t);
  const { url } = await startServer(t, "graft-arena", ["--trees", folder]);
  const address = await (await fetch(`${url}inspect`, { method: "POST", body: "1" })).text();
  const { page, fill, save } = handsOn(await openPage(t, browser, address, laptop));
  await untilText(page, "#tree-path", "sentry.tree.json");
  await page.locator(".card[data-status=running]").first().waitFor();
  await page.click("#to-edit");
  await untilText(page, "#trail", "sentry.tree.json");
  await page.locator(".card[data-status=running]").first().waitFor();
  await untilText(page, "#palette", "Patrol");
  assert.ok(await page.isHidden("#run"));
  await card(page, "Strike").click();
  await fill("damage", "77");
  await save();
  await untilText(page, "#reload-banner", /Reloaded sentry.tree.json. Kept Patrol/);
  assert.match(read("sentry.tree.json"), /"damage": 77/);
});

test("Ctrl+S saves in the debugger too, and only the tree that runs offers a restart", async (t) => {
  const tree = { root: { type: "WaitTime", params: { seconds: 100 } } };
  const { page, press, choose, click, fill, read } = await editFiles(t, browser, {
    "a.tree.json": tree,
    "b.tree.json": tree,
  });
  await fill("seconds", "200");
  await click("Run");
  await untilText(page, "#run", "Restart");
  await choose("o", "b.tree");
  await untilText(page, "#run", "Run");
  await press("g");
  await page.locator("body[data-mode=debug]").waitFor();
  await press("Control+s");
  await untilText(page, "#notice", "Saved a.tree.json");
  assert.match(read("a.tree.json"), /200/);
});
