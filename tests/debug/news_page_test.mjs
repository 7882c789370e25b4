// What the debugger tells of the log, of edits beside the tree, and of its own commands.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";

import { launchBrowser, openPage } from "../support/browser.mjs";
import { startServer } from "../support/programs.mjs";
import { debugCase, debugScenario, flip, setValue, untilStatus, untilText } from "./stage.mjs";

const guard = "guard-chases-searches-and-returns";
const browser = await launchBrowser();
after(() => browser.close());

test("a service's error after a rename shows in the page, until it is put right", async (t) => {
  const { page, read, write } = await debugScenario(t, browser, guard);
  await untilStatus(page, "Patrol", "running");
  const original = read("guard.tree.json");
  write("guard.tree.json", original.replaceAll("sees_intruder", "sees"));
  await untilText(page, "#log-banner", "sees_intruder");
  await page.click("#log-banner");
  await untilText(page, "#log", /sees_intruder.*times/);
  write("guard.tree.json", original);
  await page.locator("#log-banner").waitFor({ state: "hidden" });
});

test("a node that is scripted in the scenario after the edit that needs it runs, and the agent goes on", async (t) => {
  const { page, read, write } = await debugScenario(t, browser, guard);
  await flip(page, "Detect", "sees_intruder = true");
  await untilStatus(page, "Chase", "running");
  write(
    "guard.tree.json",
    read("guard.tree.json")
      .replace('"LookAround"', '"Sniff"')
      .replace(/, "params": { "seconds": 1 }/, ""),
  );
  await untilText(page, "#reload-banner", /Refused.*Sniff/s);
  write("live.scenario.json", read("live.scenario.json").replace('"Patrol":', '"Sniff": "running", "Patrol":'));
  await page.locator("#switches").getByLabel("Sniff", { exact: true }).waitFor();
  await page.locator("#reload-banner .refused").first().waitFor({ state: "hidden" });
  await untilStatus(page, "Chase", "running");
  await flip(page, "Detect", "sees_intruder = false");
  await untilStatus(page, "Sniff", "running");

  write("live.scenario.json", "{");
  await untilText(page, "#log-banner", /live\.scenario\.json:1:\d+: error/);
  await untilStatus(page, "Sniff", "running");
});

test("while paused, a sent event shows as waiting, and each step's transition is in the history", async (t) => {
  const { page } = await debugCase(t, browser, "tr");
  await untilStatus(page, "idle", "running");
  await page.click("#pause");
  for (const [event, history] of [
    ["A", "idle → a on A"],
    ["B", "a → b on B"],
    ["Bee", "Event Bee"],
  ]) {
    await page.fill("#event-name", event);
    await page.keyboard.press("Enter");
    await untilText(page, "#event-waiting", `Waiting for the next tick: ${event}`);
    await page.click("#step");
    await untilText(page, "#history", history);
  }
  await untilText(page, "#history", "idle → a on A");
  await page.click("#log-tab");
  await untilText(page, "#log", '"Bee"');
});

test("an event is sent with its data, and an old error goes with the next good edit", async (t) => {
  const tree = {
    events: { Hit: { data: { amount: "int", by: "string" } } },
    blackboard: { hurt: { type: "int" } },
    root: { type: "WaitEvent", params: { event: "Hit", amount: { key: "hurt" } } },
  };
  const { page, write } = await debugScenario(t, browser, { tree: "hit.tree.json" }, { "hit.tree.json": tree });
  await untilText(page, "#doing", "WaitEvent");
  await page.fill("#event-name", "Hit");
  await page.fill("#event-data [name=amount]", "12");
  await page.fill("#event-data [name=by]", "the cook");
  await page.keyboard.press("Enter");
  await untilText(page, "#history", 'Event Hit {"amount":12, "by":"the cook"}');

  await setValue(page, "hurt", "much");
  await untilText(page, "#notice", '"hurt" was not set');
  write("hit.tree.json", JSON.stringify({ ...tree, root: { type: "AlwaysRunning" } }));
  await untilText(page, "#reload-banner", "Reloaded");
  assert.equal(await page.textContent("#notice"), "");
});

test("a page reconnects to a restarted game with a fixed secret, and else says that the address is old", async (t) => {
  const start = (port, secret) =>
    startServer(t, "graft", ["debug", `trees/${guard}.scenario.json`, "--port", port], { GRAFT_SECRET: secret });
  let { url, child } = await start("0", "fixed");
  const page = await openPage(t, browser, url);
  for (const [secret, mode] of [
    ["fixed", "Live"],
    ["", "The game has a new address"],
  ]) {
    await untilText(page, "#mode", "Live");
    child.kill();
    await once(child, "exit");
    await untilText(page, "#mode", "Disconnected");
    ({ url, child } = await start(new URL(url).port, secret));
    await untilText(page, "#mode", mode);
  }
});

test("when a crowd leaves, the list shows those who are left, wherever it was scrolled to", async (t) => {
  const { url } = await startServer(t, "graft_debug_crowd", []);
  const page = await openPage(t, browser, url);
  await untilText(page, ".agent[aria-current=true]", "7000");
  await flip(page, "Crowd", "gone");
  await untilText(page, "#agent-count", /^10$/);
  await page.locator(".agent", { hasText: /<b>0/ }).click({ timeout: 2000 });
  await untilText(page, "#doing", "WaitTime");
});
