// Nothing is lost: not to the disk, another tab, a reload, a stopped server or a write that fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, rmSync } from "node:fs";
import { after, test } from "node:test";

import { launchBrowser } from "../support/browser.mjs";
import { card, editFiles, handsOn, startEditor, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const waiting = (seconds) => `{ "root": { "type": "WaitTime", "params": { "seconds": ${seconds} } } }\n`;
const name = "a.tree.json";

/** Opens the file, and makes an edit that is not saved. */
async function withUnsavedEdit(t) {
  const desk = await editFiles(t, browser, { [name]: waiting(1) });
  await desk.fill("seconds", "2");
  await untilSeconds(desk.page, 2);
  return desk;
}

function untilSeconds(page, seconds) {
  return untilText(page, ".card", `seconds ${seconds}`);
}

test("a change on disk shows by itself, and so do a new file, a deletion and new types", async (t) => {
  const { page, write, pathOf, press } = await editFiles(t, browser, { [name]: waiting(1) });
  await untilSeconds(page, 1);
  write(name, waiting(5));
  write("b.tree.json", waiting(1));
  write("graft.nodes.json", { nodes: [{ name: "Yodel", kind: "action" }] });
  await untilSeconds(page, 5);
  await untilText(page, "#files", "b");
  await untilText(page, "#palette", "Yodel");
  rmSync(pathOf(name));
  await untilText(page, "#alerts", "is not on disk");
  assert.ok(await page.isDisabled("#save-files"));
  await press("Control+z");
  await untilSeconds(page, 5);
});

test("when both sides have changed, the page asks, and either choice can be undone", async (t) => {
  const { page, write, read, press, click, save } = await withUnsavedEdit(t);
  write(name, waiting(3));
  await press("Control+s");
  await untilText(page, "#notice", "has changed on disk. Nothing was saved");
  assert.equal(read(name), waiting(3));
  await click("Compare");
  assert.deepEqual(await page.locator("#compare pre").allTextContents(), [waiting(2).trim(), waiting(3).trim()]);
  assert.equal(await page.locator("#compare mark").count(), 2);
  await click("Close");
  await click("Take the disk's");
  await untilSeconds(page, 3);
  await press("Control+z");
  await untilSeconds(page, 2);

  write(name, waiting(4));
  await click("Keep mine");
  await save();
  assert.equal(read(name), waiting(2));
  await press("Control+z");
  await untilSeconds(page, 4);
});

test("two tabs keep their own edits, and the second to save is asked", async (t) => {
  const first = await withUnsavedEdit(t);
  const second = handsOn(await first.page.context().newPage());
  await second.page.goto(first.url);
  await untilSeconds(second.page, 1);
  await second.fill("seconds", "7");
  await second.save();
  await first.page.bringToFront();
  await untilText(first.page, "#alerts", "has changed on disk, and you have unsaved edits");
  await first.page.reload();
  await untilText(first.page, "#alerts", "has changed on disk, and you have unsaved edits");
  await untilSeconds(first.page, 2);
  assert.equal(first.read(name), waiting(7));
});

test("unsaved work survives a reload in mid-word, and a server that stops and starts again", async (t) => {
  const { page, child, folder, field, fill, press, save, read } = await withUnsavedEdit(t);
  await field("seconds").fill("3");
  await page.reload();
  await untilSeconds(page, 3);
  child.kill("SIGKILL");
  await once(child, "exit");
  await untilText(page, "#alerts", "Graft is not answering");
  await fill("seconds", "4");
  await press("Control+s");
  await untilText(page, "#notice", "not answering");
  const { url } = await startEditor(t, folder);
  await untilText(page, "#alerts", "at a new address");
  await page.goto(url);
  await untilSeconds(page, 4);
  await save();
  assert.equal(read(name), waiting(4));
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a read-only file, and a disk that takes no more, give the cause and keep both sides", async (t) => {
  const { page, child, folder, pathOf, press, read, save } = await withUnsavedEdit(t);
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
  chmodSync(pathOf(name), 0o444);
  await press("Control+s");
  await untilText(page, "#notice", "it is read-only");
  chmodSync(pathOf(name), 0o644);
  limitFiles(10);
  await press("Control+s");
  await untilText(page, "#notice", "cannot be written: File too large");
  assert.deepEqual([read(name), readdirSync(folder)], [waiting(1), [name]]);
  limitFiles("unlimited");
  await save();
  assert.equal(read(name), waiting(2));
});

test("a file that is not JSON shows its line, takes no edit but of its text, and keeps its line ends", async (t) => {
  const text =
    '{\r\n  "root": { "type": "Sequence", "children": [\r\n    { "type": "A" } { "type": "B" }\r\n  ] }\r\n}\r\n';
  const { page, press, save, read } = await editFiles(t, browser, { [name]: text });
  await untilText(page, "#problems", "line 3");
  await untilText(page, "#text-marks mark", '{ "type": "A" } { "type": "B" }');
  await page.click("#tools >> text=Delete");
  await untilText(page, "#notice", "cannot be drawn");
  await press("F8");
  await page.waitForFunction(() => document.activeElement.id === "text");
  await press(",", "Enter");
  await card(page, "B").waitFor();
  await save();
  assert.equal(read(name), text.replace("} {", "},\r\n {"));
});
