// Starting `graft edit` on files of a test's own, and using its page.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { openPage } from "../support/browser.mjs";
import { programPath, startServer, temporaryFolder } from "../support/programs.mjs";

export { card, flip, setValue, untilStatus, untilText } from "../debug/stage.mjs";

export const laptop = { width: 1366, height: 768 };

/** @param files By name, each is a text or a value. Without them, the folder is a copy of trees/. */
export function makeFolder(test, files) {
  const folder = temporaryFolder(test);
  const pathOf = (name) => path.join(folder, name);
  const read = (name) => readFileSync(pathOf(name), "utf8");
  const write = (name, text) => {
    mkdirSync(path.dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), typeof text === "string" || Buffer.isBuffer(text) ? text : JSON.stringify(text));
  };
  const graft = (...words) => spawnSync(programPath("graft"), words, { cwd: folder, encoding: "utf8" });
  if (files) {
    Object.entries(files).forEach(([name, text]) => write(name, text));
  } else {
    cpSync("trees", folder, { recursive: true });
  }
  return { folder, pathOf, read, write, graft };
}

export async function startEditor(test, target, variables) {
  const server = await startServer(test, "graft", ["edit", target], variables);
  const post = (route, request, headers) =>
    fetch(`${server.url}edit/${route}`, { method: "POST", body: JSON.stringify(request), headers });
  return { ...server, post, ask: async (route, request) => (await post(route, request)).json() };
}

/** The ways in which a designer uses the page. */
export function handsOn(page) {
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  /** Types in whatever has the focus, and presses Enter. */
  const enter = async (text) => {
    await page.keyboard.insertText(text);
    await press("Enter");
  };
  /** Presses a key that opens the chooser, and takes what that text finds. */
  const choose = async (key, text) => {
    await (key && press(key));
    await page.locator("#chooser[open]").waitFor();
    await page.fill("#chooser-field", text);
    await press("Enter");
  };
  const field = (label, rank = 0) => page.locator("#side-panel").getByLabel(label, { exact: true }).locator("visible=true").nth(rank);
  /** Until the next frame, the panel still has the fields of the node that was selected before. */
  const drawn = () => page.evaluate(() => new Promise(requestAnimationFrame));
  const fill = async (label, text, rank = 0) => {
    await drawn();
    await field(label, rank).fill(text);
    await press("Enter");
  };
  const click = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const checked = () => page.locator("#problems[aria-busy=false]").waitFor({ state: "attached" });
  const save = async () => {
    await page.locator("#save-files:enabled").waitFor();
    await press("Control+s");
    await page.locator("#save-files:disabled").waitFor();
  };
  return { page, press, enter, choose, field, fill, drawn, click, checked, save };
}

export async function openEditor(test, browser, url) {
  const page = await openPage(test, browser, url, laptop);
  await page.locator("body[data-mode=edit]").waitFor();
  return handsOn(page);
}

/** Opens the file, or else the folder. */
export async function editFiles(test, browser, files, first = "") {
  const disk = makeFolder(test, files);
  const server = await startEditor(test, disk.pathOf(first));
  return { ...disk, ...server, ...(await openEditor(test, browser, server.url)) };
}
