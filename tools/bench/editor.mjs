// @ts-check
// Times the editor in a browser, beside `graft check` on the same file.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { launchBrowser } from "../../tests/support/browser.mjs";

const graft = process.argv[2];
const turns = 15;

/**
 * A selector of guarded branches, of ten nodes each.
 * @param {number} nodes
 */
function treeText(nodes) {
  const branch = (/** @type {number} */ rank) => ({
    type: "MemSequence",
    id: `branch_${rank}`,
    abort: "both",
    children: [
      { type: "Check", params: { expr: `need == ${rank}` } },
      { type: "LimitTime", params: { seconds: 5 }, child: { type: "WalkTo", params: { speed: 2 } } },
      { type: "MemSelector", children: [{ type: "Greet" }, { type: "Inverter", child: { type: "Wave" } }] },
      { type: "WaitTime", params: { seconds: 1 } },
      { type: "Set", params: { key: "need", value: rank + 1 } },
    ],
  });
  const children = Array.from({ length: nodes / 10 }, (_, rank) => branch(rank));
  return JSON.stringify({ blackboard: { need: { type: "int" } }, root: { type: "MemSelector", children } }, null, 2);
}

/** @param {number[]} times */
function median(times) {
  return [...times].sort((left, right) => left - right)[times.length >> 1];
}

/** @param {string} file */
function timeCheck(file) {
  const start = performance.now();
  if (spawnSync(graft, ["check", file]).status !== 0) {
    throw new Error("the benchmark's tree has errors");
  }
  return performance.now() - start;
}

/**
 * Milliseconds from the key's press to the end of the first frame in which the selector matches.
 * @param {import("playwright-core").Page} page
 * @param {string} key
 * @param {string} selector
 */
async function timeKey(page, key, selector) {
  const timer = await page.evaluateHandle((wanted) => {
    const elapsed = new Promise((resolve) => {
      const look = (/** @type {number} */ start) =>
        requestAnimationFrame(() => {
          // This runs after the page's own drawing in that frame, and after the browser's.
          setTimeout(() => (document.querySelector(wanted) ? resolve(performance.now() - start) : look(start)));
        });
      addEventListener("keydown", ({ timeStamp }) => look(timeStamp), { once: true, capture: true });
    });
    return { elapsed };
  }, selector);
  await page.keyboard.press(key);
  return /** @type {number} */ (await timer.evaluate(({ elapsed }) => elapsed));
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} file
 */
async function measure(page, file) {
  const checked = "#problems[aria-busy=false]";
  await page.locator(".card").first().waitFor();
  await page.locator(checked).waitFor();
  await page.focus("#viewport");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");

  /** @type {Record<string, number[]>} */
  const times = { check: [], edit: [], key: [] };
  for (let turn = 0; turn < turns; ++turn) {
    times.check.push(timeCheck(file));
    // Disabling the branch's guard gives a warning, and enabling it takes that away.
    times.edit.push(await timeKey(page, "x", turn % 2 ? `${checked}:not(:has(.warning))` : `${checked} .warning`));
    await page.waitForTimeout(300);
  }
  await page.keyboard.press("m");
  for (let turn = 0; turn < turns; ++turn) {
    times.key.push(await timeKey(page, "a", "body"));
  }
  return [times.check, times.edit, times.key].map(median);
}

const folder = mkdtempSync(path.join(tmpdir(), "graft-"));
const browser = await launchBrowser();
/** @type {Record<string, Record<string, number>>} */
const table = {};
try {
  for (const nodes of [1000, 10000]) {
    const file = path.join(folder, `${nodes}.tree.json`);
    writeFileSync(file, treeText(nodes));
    const server = spawn(graft, ["edit", file], { stdio: ["ignore", "pipe", "ignore"] });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    try {
      await page.goto((await once(createInterface({ input: server.stdout }), "line"))[0]);
      const [check, edit, key] = await measure(page, file);
      table[`${nodes} nodes`] = {
        "graft check, ms": Math.round(check),
        "edit with diagnostics, ms": Math.round(edit),
        ratio: Number((edit / check).toFixed(1)),
        "typed letter, ms": Math.round(key),
      };
    } finally {
      await page.close();
      server.kill();
    }
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
console.table(table);
