// The debugger and the editor, on the demo in a running Godot.
// usage: node page.test.mjs COMMAND..., in the project's folder. The command prints the page's address.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { card, handsOn, laptop, untilText } from "../../../tests/edit/desk.mjs";
import { launchBrowser, openPage } from "../../../tests/support/browser.mjs";

async function addressFrom(game) {
  for await (const line of createInterface({ input: game.stdout })) {
    if (line.startsWith("http://127.0.0.1:")) {
      game.stdout.resume();
      return line;
    }
  }
  assert.fail("the game ended without an address");
}

test("the page knows the game's tasks, and its edit reaches the game", async (t) => {
  const game = spawn(process.argv[2], process.argv.slice(3), { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => game.kill());
  const browser = await launchBrowser();
  const { page, fill, save } = handsOn(await openPage(t, browser, await addressFrom(game), laptop));
  t.after(() => browser.close());
  await untilText(page, "#tree-path", "guard.tree.json");
  await untilText(page, "body", "Guard");
  await page.click("#to-edit");
  await untilText(page, "#palette", "PlayAnimation");
  await card(page, "Chase").click();
  await fill("speed", "77");
  await save();
  await untilText(page, "#reload-banner", /Reloaded .*guard.tree.json/);
  assert.match(readFileSync("demo/guard.tree.json", "utf8"), /"speed": 77/);
});
