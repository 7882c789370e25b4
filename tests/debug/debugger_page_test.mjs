import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { download, launchBrowser, openPage } from "../support/browser.mjs";
import { startServer } from "../support/programs.mjs";
import { card, debugScenario, fieldOf, flip, setValue, tickShown, untilStatus, untilText, villager } from "./stage.mjs";

const guard = "guard-chases-searches-and-returns";
const browser = await launchBrowser();
after(() => browser.close());

async function patrollingGuard(t) {
  const stage = await debugScenario(t, browser, guard);
  await untilStatus(stage.page, "Patrol", "running");
  return stage;
}

async function startChase(page) {
  await flip(page, "Detect", "sees_intruder = true");
  await untilStatus(page, "Chase", "running");
}

test("a status change is shown with its reason, and scrubbing goes back before it", async (t) => {
  const { page } = await patrollingGuard(t);
  await untilText(page, "#reasons", "Not chase: sees_intruder was false");
  await startChase(page);
  await untilStatus(page, "Patrol", "halt");
  await untilText(page, "#doing", "Chase");
  await untilText(page, "#reasons", "chase: sees_intruder became true");
  await untilText(page, "#reasons", "The guard of chase interrupted Patrol");
  await untilText(page, "#history", "Patrol was halted by the guard of chase");

  await page.click("#earlier-change");
  await untilText(page, "#mode", "Looking back");
  await untilText(page, ".key.changed", "sees_intruder");
  await page.click("#steps-tab");
  await untilText(page, "#steps", "The guard of chase fired");
  const sighting = await tickShown(page);
  await page.keyboard.press(",");
  await untilStatus(page, "Patrol", "running");
  assert.equal(await tickShown(page), sighting - 1);
  assert.equal(await fieldOf(page, "sees_intruder").inputValue(), "false");
  assert.ok(await fieldOf(page, "sees_intruder").isDisabled());

  await page.click("#scrubber", { position: { x: 0.5, y: 40 } });
  await untilText(page, "#tick", /^tick [0-3]$/);
  await page.click("#to-present");
  await untilStatus(page, "Chase", "running");
  await flip(page, "Detect", "sees_intruder = false");
  await page.click("#history-tab");
  await untilText(page, "#history", "Chase was halted because sees_intruder was false");
});

test("a breakpoint pauses the world, which steps, takes edits, shows in a second page and resumes", async (t) => {
  const { page, url } = await patrollingGuard(t);
  await card(page, "Chase").locator("button.handle").click();
  await page.waitForSelector(".card.has-breakpoint");
  await startChase(page);
  await untilText(page, "#stop-banner", "Paused at a breakpoint: Chase started");
  const stopped = await tickShown(page);
  await setValue(page, "lead", "7, 8, 9");
  await untilText(page, "#history", "lead = [7, 8, 9] was set from outside");
  assert.equal(await tickShown(page), stopped);

  await page.click("#step");
  await untilText(page, "#tick", `tick ${stopped + 1}`);
  const second = await openPage(t, browser, url);
  await untilText(second, "#mode", "Paused");
  await untilText(second, "#tick", `tick ${stopped + 1}`);
  await second.close();

  await card(page, "Chase").click();
  await untilText(page, "#node-panel", "guard.tree.json:20:11");
  await page.getByLabel("is halted").check();
  await page.click("#pause");
  await untilText(page, "#mode", "Live");
  await flip(page, "Detect", "sees_intruder = false");
  await untilText(page, "#stop-banner", "Chase was halted because sees_intruder was false");
});

test("editing values and sending an event steer the boss, and a wrong value is refused", async (t) => {
  const scenario = JSON.parse(readFileSync("trees/boss-changes-phase.scenario.json", "utf8"));
  const { page } = await debugScenario(t, browser, scenario);
  await untilStatus(page, "phase_1", "running");
  await setValue(page, "health", "a lot");
  await untilText(page, "#notice", '"health" was not set');
  await setValue(page, "health", "55");
  await untilStatus(page, "phase_2", "running");
  await untilText(page, "#history", "phase_1 → roar when health <= 60 (health = 55)");
  await untilText(page, "#reasons", "In phase_2: came from roar on done");
  await untilText(page, "#reasons", "was drawn at random");

  await page.fill("#event-name", "Hit");
  await page.keyboard.press("Enter");
  await untilText(page, "#history", "Event Hit");
  await untilText(page, "#history", "was halted by the transition to stagger");
  await untilText(page, "#reasons", "In phase_2: resumed");
  await page.click("#costs-tab");
  await untilText(page, "#cost-rows", /TrackPlayer :[\d.]+ [nµm]s/);
});

test("scores, shared keys, event data and a tree from a key all show", async (t) => {
  const hit = { event: "Hit", do: { type: "Set", params: { key: "fear", value: { expr: "Hit.amount" } } } };
  const needs = {
    type: "PrioritySelector",
    params: { rescore: 0.1 },
    children: [
      { type: "SubTree", id: "use", tree: { key: "object" }, weight: { expr: "thirst * 2" } },
      { type: "Stroll", weight: 0.25 },
    ],
  };
  const tree = {
    events: { Hit: { data: { amount: "int" } } },
    shared: { fear: { type: "int" } },
    blackboard: { thirst: { type: "float" }, object: { type: "tree", default: "well.tree.json" } },
    root: { type: "StateMachine", transitions: [hit], states: [{ name: "live", child: needs }] },
  };
  const files = {
    "main.tree.json": tree,
    "well.tree.json": { root: { type: "Drink" } },
    "alarm.tree.json": {
      events: tree.events,
      root: { type: "Emit", params: { event: "Hit", amount: 7 } },
    },
  };
  const scenario = { tree: "main.tree.json", actions: { Drink: "running", Stroll: "running" } };
  const { page } = await debugScenario(t, browser, scenario, files);
  await untilStatus(page, "Stroll", "running");
  await setValue(page, "thirst", "0.4");
  await untilStatus(page, "Drink", "running");
  await card(page, "use").locator(".score", { hasText: "0.8" }).waitFor();
  await card(page, "Stroll").locator(".score", { hasText: "0.25" }).waitFor();
  await untilText(page, "#reasons", "weight thirst * 2 = 0.8");

  await setValue(page, "object", "alarm.tree.json");
  await untilText(page, "#history", 'Event Hit {"amount":7}');
  await page.click("#pause");
  await untilText(page, "#scopes summary", "shared");
  await page.waitForFunction(() => document.querySelector("input[aria-label=fear]").value === "7");
  const { frames } = JSON.parse((await download(page, "#save")).text);
  assert.ok(frames.some(({ kind }) => kind === "replaced"));
});

test("a file edit arrives with what it kept and halted, and a broken one is refused", async (t) => {
  const { page, read, write } = await patrollingGuard(t);
  const original = read("guard.tree.json");
  await card(page, "Patrol").click();
  write("guard.tree.json", original.replace('"speed": 2', '"speed": 9'));
  await untilText(page, "#reload-banner", "Reloaded guard.tree.json. Kept Patrol.");
  await untilText(page, ".card.selected", "speed 9");

  write("guard.tree.json", original.replace('"type": "Repeat"', '"type": "Repaet"'));
  await untilText(page, "#reload-banner", /Refused.*guard\.tree\.json:28:\d+: error: .*Repaet/s);
  await page.reload();
  await untilText(page, "#reload-banner", "Refused");
  await untilText(page, ".card[data-status=running]", "speed 9");

  write("guard.tree.json", original.replace('"type": "Patrol"', '"type": "Chase"'));
  await untilText(page, "#reload-banner", "Halted Patrol.");
  await untilText(page, "#history", "Patrol was halted by a reload");
  await page.locator(".entry", { hasText: "Kept Patrol" }).click();
  await untilStatus(page, "Patrol", "running");
});

test("a recording is saved after the game has died, and opens without it", async (t) => {
  const { page, child, folder, read, write } = await patrollingGuard(t);
  write("guard.tree.json", read("guard.tree.json").replace('"speed": 5', '"speed": 6'));
  await untilText(page, "#reload-banner", "Reloaded");
  await startChase(page);
  child.kill("SIGKILL");
  await once(child, "exit");
  await untilText(page, "#mode", "Disconnected");
  const story = await page.textContent("#history");
  const saved = await download(page, "#save");
  assert.equal(saved.name, "guard.recording.json");
  writeFileSync(path.join(folder, "saved.json"), saved.text);

  const { url } = await startServer(t, "graft", ["debug", "--recording", path.join(folder, "saved.json")]);
  const replay = await openPage(t, browser, url);
  await untilStatus(replay, "Chase", "running");
  await untilText(replay, "#mode", "Recording");
  assert.equal(await replay.textContent("#history"), story);
  assert.ok(await replay.isDisabled("#pause"));
  await replay.locator(".entry").last().click();
  await untilStatus(replay, "Patrol", "running");
  await untilText(replay, ".card", "speed 5");
});

test("a recording of format 1 opens, and a damaged one is refused with the cause", async (t) => {
  const file = "tests/debug/format-1/guard.recording.json";
  const { url } = await startServer(t, "graft", ["debug", "--recording", file]);
  const page = await openPage(t, browser, url);
  await untilText(page, "#reasons", "The guard of chase interrupted Patrol");

  const text = readFileSync(file, "utf8");
  const damaged = [
    [text.replace('"graft_recording":1', '"graft_recording":2'), "needs a newer Graft"],
    ["{}", "it is not a recording"],
    [text.replace('"parent":0', '"parent":5'), "its nodes are not a tree"],
    [text.replace(/"node":\d+/, '"node":999'), "its tree has no node 999"],
    [text.slice(0, 500), "it is cut short"],
  ];
  for (const [contents, cause] of damaged) {
    await page.setInputFiles("#file", {
      name: "bad.json",
      mimeType: "application/json",
      buffer: Buffer.from(contents),
    });
    await untilText(page, "#notice", cause);
    await untilText(page, "#doing", "Chase");
  }
});

test("names from tree files stay text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const state = { name: markup, comment: markup, child: { type: "Walk", id: markup, params: { to: markup } } };
  const tree = {
    blackboard: { text: { type: "string", default: markup } },
    root: { type: "StateMachine", states: [{ ...state, transitions: [{ event: markup, to: markup }] }] },
  };
  const scenario = { tree: "<i>.tree.json", actions: { Walk: "running" } };
  const { page, write } = await debugScenario(t, browser, scenario, { "<i>.tree.json": tree });
  await untilText(page, "#reasons", `In ${markup}`);
  await page.fill("#event-name", markup);
  await page.keyboard.press("Enter");
  await untilText(page, "#history", `Event ${markup}`);
  await card(page, markup).last().locator(".head").click();
  await untilText(page, "#node-panel h3", markup);
  write("<i>.tree.json", JSON.stringify({ root: { type: markup } }));
  await untilText(page, "#reload-banner", markup);
  assert.equal(await page.locator("img:not(.brand img), i").count(), 0);
});

test("a 200-node tree folds what is idle, unfolds and zooms", async (t) => {
  const { page } = await debugScenario(t, browser, ...villager());
  await untilStatus(page, "trade_at_market", "running");
  await untilText(page, "#reasons", "Not eat: hunger > 50 was false (hunger = 20)");
  assert.ok((await page.locator(".card").count()) < 30);
  await card(page, "flee").locator("button.fold").click();
  await card(page, "fear > 50").waitFor();
  await page.click("#fold-idle");
  await page.locator(".card").nth(228).waitFor({ state: "attached" });

  const scaleBecomes = (low, high) =>
    page.waitForFunction(
      ([least, most]) => {
        const scale = new DOMMatrix(document.getElementById("canvas").style.transform).a;
        return scale > least && scale < most;
      },
      [low, high],
    );
  await page.click("#zoom-all");
  await scaleBecomes(0, 0.2);
  await page.click("#follow");
  await scaleBecomes(0.7, 0.8);
  await page.click("#zoom-in");
  await scaleBecomes(0.9, 1);
});

test("10,000 agents can be scrolled, searched and linked to, and one scrubbed back 600 ticks", async (t) => {
  const { url } = await startServer(t, "graft_debug_crowd", []);
  const page = await openPage(t, browser, url);
  await untilText(page, "#agent-count", "10,000");
  await untilText(page, "#agent-name", "Élan <b>7000");
  await untilText(page, ".agent[aria-current=true]", "WaitTime");
  await untilText(page, "#span", /^([7-9]|1\d)\d\d ticks kept/);
  await page.keyboard.press("ArrowLeft");
  await untilText(page, "#mode", "Looking back");
  const latest = await tickShown(page);
  const scrubber = page.locator("#scrubber");
  await scrubber.fill(String(Number(await scrubber.inputValue()) - 600));
  await untilText(page, "#tick", new RegExp(`^tick ${latest - 600}$`));

  assert.ok((await page.locator(".agent").count()) < 40);
  await page.locator("#agent-scroll").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.locator(".agent", { hasText: "<b>9999" }).click();
  await untilText(page, "#doing", "AlwaysRunning");

  await page.fill("#search", "waiter");
  await untilText(page, "#agent-count", /^10 of 10,000/);
  await page.fill("#search", "élan 4321");
  await untilText(page, "#agent-count", /^1 of 10,000/);
  await page.keyboard.press("Enter");
  await untilText(page, "#agent-name", "<b>4321");
  await page.evaluate((address) => location.assign(address), url);
  await untilText(page, "#agent-name", "<b>7000");
  await page.evaluate(() => location.assign("#agent=12345678901"));
  await untilText(page, "#nothing", "There is no such agent");
});
