// Using the debugger by keyboard, and with long or foreign names.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser } from "../support/browser.mjs";
import { card, debugCase, debugScenario, fieldOf, untilStatus, untilText, villager } from "./stage.mjs";

const guard = "guard-chases-searches-and-returns";
const browser = await launchBrowser();
after(() => browser.close());

function untilFocus(page, selector) {
  return page.waitForFunction((wanted) => document.activeElement.matches(wanted), selector);
}

/** Presses each key once the page has drawn the last one. */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

async function isInView(page, locator) {
  const [inner, outer] = await Promise.all([locator.boundingBox(), page.locator("#viewport").boundingBox()]);
  const isWithin = (at, size) => inner[at] >= outer[at] && inner[at] + inner[size] <= outer[at] + outer[size];
  return isWithin("x", "width") && isWithin("y", "height");
}

test("the diagram is one tab stop, and arrows reach nodes and services", async (t) => {
  const { page } = await debugScenario(t, browser, guard);
  await untilStatus(page, "Patrol", "running");
  let stops = 0;
  for (; !(await page.evaluate(() => document.activeElement.matches("#scopes input"))); ++stops) {
    await press(page, "Tab");
    assert.ok(stops < 30, "the first blackboard field is too far");
  }
  await press(page, "Escape", "ArrowDown");
  await untilText(page, ".card.selected", "Patrol");
  await press(page, "Home", "ArrowDown");
  await untilText(page, ".row.selected", "Detect");
  await untilText(page, "#node-panel", "range");
  await press(page, "F9");
  await untilText(page, "#stop-banner", "Detect");
  await press(page, "ArrowRight", "ArrowDown");
  await untilText(page, ".card.selected", "investigate");
  assert.equal(
    await page.getAttribute("#viewport", "aria-activedescendant"),
    await card(page, "investigate").getAttribute("id"),
  );
});

test("each panel has a shortcut, which the list of keys names", async (t) => {
  const { page } = await debugScenario(t, browser, guard);
  await untilStatus(page, "Patrol", "running");
  const panels = {
    a: "#search",
    o: "#switches select",
    w: "#reasons",
    b: "#scopes input",
    v: "#event-name",
    h: "#history",
    t: "#steps-panel",
    n: "#node-panel",
    l: "#log-panel",
    c: "#costs-panel",
    m: "#scrubber",
    f: "#node-search",
  };
  for (const [key, selector] of Object.entries(panels)) {
    await press(page, key);
    await untilFocus(page, selector);
    await page.focus("#viewport");
  }
  await press(page, "?");
  const listed = await page.locator("#shortcuts kbd").allTextContents();
  assert.deepEqual(
    Object.keys(panels).filter((key) => !listed.includes(key.toUpperCase())),
    [],
  );
});

test("a search goes to each match, unfolds it and brings it into view, clear of the minimap", async (t) => {
  const { page } = await debugScenario(t, browser, ...villager());
  await untilStatus(page, "trade_at_market", "running");
  await page.click("#fold-idle");
  await page.focus("#viewport");
  await press(page, "f");
  await page.keyboard.type("at_field");
  await untilText(page, "#node-matches", "1 of 6");
  await press(page, "Shift+Enter");
  await untilText(page, ".card.selected", "roam_at_field");
  assert.ok(await isInView(page, card(page, "roam_at_field")));
  const [minimap, viewport] = await Promise.all(
    ["#minimap", "#viewport"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(minimap.x + minimap.width <= viewport.x);
});

test("all passed-over branches are listed, and none is hidden", async (t) => {
  const { page } = await debugCase(t, browser, "many");
  await untilText(page, "#reasons", "Not b1: hp < 1 was false");
  assert.equal(await page.locator(".reason .passed-over").count(), await page.locator(".card[data-title^=b]").count());
  await page.locator(".reason").last().scrollIntoViewIfNeeded();
  assert.ok((await page.locator("#why").boundingBox()).height > 150);
});

test("ids name nodes, and long names that differ only at their ends stay apart", async (t) => {
  const stems = [
    "investigate_the_noise_near_the_north_gate_of_the_old_keep_".repeat(3),
    "北門付近の物音を調査してから巡回経路に戻る".repeat(3),
  ];
  const ids = stems.flatMap((stem) => [`${stem}甲`, `${stem}乙`]);
  const children = [...ids, "roar"].map((id) => ({ type: "Animate", id, params: { clip: "roar" } }));
  const tree = { root: { type: "Parallel", children: [{ type: "MemSequence", children }] } };
  const scenario = { tree: "long.tree.json", actions: { Animate: ["running", "success"] } };
  const { page } = await debugScenario(t, browser, scenario, { "long.tree.json": tree });
  await untilText(page, "#history", "roar started");
  for (const id of ids) {
    const last = card(page, id).locator(".title").last();
    assert.ok((await last.textContent()).endsWith(id.at(-1)));
    assert.ok(await last.evaluate((line) => line.scrollWidth <= line.clientWidth), id);
  }
});

test("Enter that ends an input method's word commits nothing, and a reload leaves a field alone", async (t) => {
  const { page, read, write } = await debugScenario(t, browser, guard);
  await untilStatus(page, "Patrol", "running");
  const field = fieldOf(page, "lead");
  await field.click();
  await field.fill("１，２，３");
  await field.dispatchEvent("keydown", { key: "Enter", isComposing: true, bubbles: true });
  write("guard.tree.json", read("guard.tree.json").replace('"lead": {', '"added": {"type": "int"}, "lead": {'));
  await fieldOf(page, "added").waitFor();
  await untilFocus(page, "input[aria-label=lead]");
  assert.equal(await field.inputValue(), "１，２，３");
  assert.doesNotMatch(await page.textContent("#history"), /lead/);
  await press(page, "Enter");
  await untilText(page, "#history", "lead = [1, 2, 3] was set from outside");
});
