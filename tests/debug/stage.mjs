// Starting `graft debug` on files of a test's own, and finding things in its page.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { openPage } from "../support/browser.mjs";
import { startServer, temporaryFolder } from "../support/programs.mjs";

/**
 * Runs a scenario in a copy of trees/, at 20 ticks a second, so that its history covers a slow test.
 * @param {object | string} scenario Or the name of one in trees/.
 * @param {Record<string, object>} files More to write there.
 */
export async function debugScenario(test, browser, scenario, files = {}) {
  const folder = temporaryFolder(test);
  cpSync("trees", folder, { recursive: true });
  const read = (name) => readFileSync(path.join(folder, name), "utf8");
  const write = (name, text) => writeFileSync(path.join(folder, name), text);
  const fields = typeof scenario === "string" ? JSON.parse(read(`${scenario}.scenario.json`)) : scenario;
  for (const [name, json] of Object.entries({
    ...files,
    "live.scenario.json": { steps: [{}], ...fields, dt: 1 / 20 },
  })) {
    write(name, JSON.stringify(json, null, 1));
  }
  const { url, child } = await startServer(test, "graft", [
    "debug",
    path.join(folder, "live.scenario.json"),
    "--port",
    "0",
  ]);
  return { page: await openPage(test, browser, url), url, child, folder, read, write };
}

export function card(page, title) {
  return page.locator(`.card[data-title=${JSON.stringify(title)}]`);
}

/** Waits until the card with that title has that status. */
export function untilStatus(page, title, status) {
  return card(page, title)
    .and(page.locator(`[data-status=${status}]`))
    .waitFor();
}

/** Waits until something that matches the selector has that text. */
export function untilText(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export async function tickShown(page) {
  return Number((await page.textContent("#tick")).replace("tick ", ""));
}

/** Sets the switch of a scripted leaf to the first choice with that text. */
export async function flip(page, leaf, text) {
  const menu = page.locator("#switches").getByLabel(leaf, { exact: true });
  await menu.selectOption({ label: await menu.locator("option", { hasText: text }).first().textContent() });
}

export function fieldOf(page, key) {
  return page.locator("#scopes").getByLabel(key, { exact: true }).first();
}

export async function setValue(page, key, text) {
  const field = fieldOf(page, key);
  await field.click();
  await field.fill(text);
  await field.press("Enter");
}

/** Runs one of the trees in cases/. */
export function debugCase(test, browser, name) {
  const read = (ending) => JSON.parse(readFileSync(`tests/debug/cases/${name}.${ending}.json`, "utf8"));
  return debugScenario(test, browser, read("scenario"), { [`${name}.tree.json`]: read("tree") });
}

/** A villager with six needs, each met in one of five ways: 229 nodes. */
export function villager() {
  const needs = { flee: "fear", eat: "hunger", sleep: "fatigue", trade: "greed", work: "duty", roam: "boredom" };
  const places = ["home", "tavern", "market", "mill", "field"];
  const check = (expr) => ({ type: "Check", params: { expr } });
  const way = (need, place, rank) => ({
    type: "MemSequence",
    id: `${need}_at_${place}`,
    children: [
      check(`hour < ${5 * (rank + 1)}`),
      { type: "LimitTime", params: { seconds: 600 }, child: { type: "WalkTo", params: { place } } },
      { type: "Greet" },
      { type: "Perform", params: { clip: need } },
      { type: "Set", params: { key: needs[need], value: 0 } },
    ],
  });
  const branch = ([need, key]) => ({
    type: "MemSequence",
    id: need,
    abort: "both",
    children: [
      check(`${key} > 50`),
      { type: "MemSelector", children: places.map((place, rank) => way(need, place, rank)) },
    ],
  });
  const levels = Object.values(needs).map((key, rank) => [key, { type: "int", default: 20 * rank }]);
  const tree = {
    blackboard: { ...Object.fromEntries(levels) },
    globals: { hour: { type: "int", default: 13 } },
    root: { type: "MemSelector", children: Object.entries(needs).map(branch) },
  };
  const scenario = { tree: "villager.tree.json", actions: { WalkTo: "running", Greet: "success", Perform: "running" } };
  return [scenario, { "villager.tree.json": tree }];
}
