import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Captions } from "../../tools/arena/page/captions.js";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { programPath, startServer, temporaryFolder } from "../support/programs.mjs";

/** Keeps the frame that the page last received in `window.shown`. */
function keepFrames() {
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => (window.shown = JSON.parse(event.data)));
    }
  };
}

/** Clicks the boss where it sleeps. The level is 44 by 20 tiles, in the middle of the canvas. */
async function clickBoss(page) {
  const { x, y } = await page.evaluate(() => window.shown.enemies[0].at);
  const { width, height } = await page.locator("canvas").boundingBox();
  const tile = Math.floor(Math.min(width / 44, height / 20));
  await page.locator("canvas").click({ position: { x: width / 2 + (x - 22) * tile, y: height / 2 + (y - 10) * tile } });
}

/** The name of the style sheet's colour that the toast has. */
function toastColour(page) {
  return page.locator("#toast").evaluate((toast) => {
    const probe = toast.parentElement.appendChild(document.createElement("i"));
    const found = ["--player", "--danger"].find((name) => {
      probe.style.color = `var(${name})`;
      return getComputedStyle(probe).color === getComputedStyle(toast).color;
    });
    probe.remove();
    return found;
  });
}

/** The ids or tags of what is cut off, by its own box or by the window's sides. */
function cutOff(page) {
  return page.locator("header > *, main > *, section, button").evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return element.scrollWidth > element.clientWidth + 1 || left < 0 || right > innerWidth;
      })
      .map((element) => element.id || element.tagName),
  );
}

test("the arena is played, edited, saved and debugged in a browser", async (t) => {
  const browser = await launchBrowser();
  const trees = temporaryFolder(t);
  cpSync("trees", trees, { recursive: true });
  const { url, child } = await startServer(t, "graft-arena", ["--trees", trees, "--crowd", "200"]);
  const page = await openPage(t, browser, "about:blank");
  t.after(() => browser.close());
  await page.setViewportSize({ width: 660, height: 700 }); // Without a GPU, every pixel of every frame costs.
  await page.addInitScript(keepFrames);
  await page.goto(url);
  await page.getByText("8 agents").waitFor();

  const until = (condition, argument) => page.waitForFunction(condition, argument);
  const edit = (file, before, after) => {
    writeFileSync(path.join(trees, file), readFileSync(path.join(trees, file), "utf8").replace(before, after));
  };

  await t.test("the keys move the player, and a quick-load brings them back", async () => {
    await page.keyboard.press("l");
    await page.getByText("There is no quick-save yet").waitFor();
    assert.equal(await toastColour(page), "--danger");
    await page.keyboard.press("k");
    await page.getByText("Saved", { exact: true }).waitFor();
    assert.equal(await toastColour(page), "--player");
    const start = await page.evaluate(() => window.shown.player.at.x);
    await page.keyboard.down("ArrowLeft");
    await until((x) => window.shown.player.at.x < x - 1, start);
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.press("l");
    await until((x) => window.shown.player.at.x === x, start);
  });

  await t.test("leaving the window tells the game, which spares the player", async () => {
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await page.getByText("Nothing can hurt you while you are in another window").waitFor();
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await until(() => !window.shown.player.away);
  });

  await t.test("a saved edit widens the sentries' sight", async () => {
    edit("guard.tree.json", '"range": 3', '"range": 4');
    await page.getByRole("log").getByText("reloaded guard.tree.json").waitFor();
    await until(() => Math.max(...window.shown.enemies[1].sight) === 4);
    assert.ok(await page.getByText("an enemy to open it in the debugger").isVisible());
  });

  await t.test("a page that is opened again shows the last edit, but not as news", async () => {
    await page.reload();
    await page.getByRole("log").getByText("reloaded guard.tree.json").waitFor();
    assert.equal(await page.locator("#toast").textContent(), "");
  });

  await t.test("the goal and the rest are whole at every width", async () => {
    for (const [key, goal] of [["b", "Leave the red ground"], ["r", "Stand on each key"]]) {
      await page.keyboard.press(key);
      await page.getByText(goal).waitFor();
      for (const width of [1260, 960, 700, 420, 660]) {
        await page.setViewportSize({ width, height: 700 });
        assert.deepEqual(await cutOff(page), [], `at ${width} px`);
      }
    }
  });

  await t.test("a refused edit shows its diagnostics as text, until it is undone", async () => {
    edit("guard.tree.json", '"Chase"', '"<b>Chase</b>"');
    await page.getByText('guard.tree.json:20:21: error: unknown node type "<b>Chase</b>"').waitFor();
    edit("guard.tree.json", '"<b>Chase</b>"', '"Chase"');
    await page.getByText("the refused edit was undone").waitFor();
  });

  await t.test("the crowd comes with the tick's cost, and goes", async () => {
    await page.getByRole("button", { name: "Crowd" }).click();
    await page.getByText(/^208 agents: [\d.]+ ms a tick/).waitFor();
    await page.keyboard.press("c");
    await page.getByText(/^8 agents/).waitFor();
  });

  await t.test("a click opens the enemy in the debugger, which can hold and step the game", async () => {
    const [debuggerPage] = await Promise.all([page.waitForEvent("popup"), clickBoss(page)]);
    await debuggerPage.getByRole("heading", { name: "The Warden" }).waitFor();

    await debuggerPage.locator("#pause").click();
    await page.getByText("Held by the debugger").waitFor();
    const held = await page.evaluate(() => window.shown.time);
    await debuggerPage.locator("#step").click();
    await until((time) => window.shown.held && window.shown.time > time, held);
    assert.equal(Math.round(60 * ((await page.evaluate(() => window.shown.time)) - held)), 1);
    await debuggerPage.locator("#pause").click();
    await until(() => !window.shown.held);
  });

  await t.test("a new game begins where the player is, after a quick-load has brought them back there", async () => {
    await page.keyboard.press("v");
    await until(() => window.shown.objects.length > 0);
    await page.keyboard.press("l");
    await until(() => window.shown.objects.length === 0);
    await page.keyboard.press("b");
    await until(() => window.shown.stage === "fighting");
    assert.equal(await page.evaluate(() => window.shown.enemies[0].name), "The Warden");
  });

  await t.test("an interrupt ends the game cleanly, and the page says so and drops the game's refusal", async () => {
    edit("guard.tree.json", '"Chase"', '"Chaise"');
    await page.getByText('unknown node type "Chaise"').waitFor();
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "exit"), [0, null]);
    await page.getByText("The game has ended.").waitFor();
    assert.doesNotMatch(await page.getByRole("log").innerText(), /Chaise|refused/);
  });

  await t.test("a later run that does not know the page's address is not taken for too many pages", async () => {
    await page.route("**/*", (route) => route.fulfill({ status: 404 }));
    await page.waitForResponse(new URL("level", url).href);
    assert.equal(await page.locator("#status").textContent(), "The game has ended.");
  });
});

test("a caption does not blink between two attacks, and goes when the enemy is idle", () => {
  const captions = new Captions();
  const sentry = (...actions) => ({ name: "West sentry", breed: "sentry", states: [], actions });
  assert.equal(captions.of(sentry("Animate"), 5), "Animate");
  assert.equal(captions.of(sentry(), 5.02), "Animate");
  assert.equal(captions.of(sentry("Strike"), 5.04), "Strike");
  assert.equal(captions.of(sentry(), 6), "");
  assert.equal(captions.of(sentry(), 1), "");
});

test("the largest crowd is saved and loaded, however long that takes", async (t) => {
  const { url, child } = await startServer(t, "graft-arena", ["--crowd", "100000"]);
  const command = async (body) => {
    const response = await fetch(new URL("command", url), { method: "POST", body, headers: { origin: new URL(url).origin } });
    return `${response.status} ${await response.text()}`;
  };
  assert.equal(await command("crowd"), "200 A crowd arrives");
  assert.equal(await command("save"), "200 Saved");

  // Stopping the game in mid-load stands in for a slow machine. No timing can change the right answer.
  const load = command("load");
  await setTimeout(100);
  child.kill("SIGSTOP");
  await setTimeout(5500).finally(() => child.kill("SIGCONT"));
  assert.equal(await load, "200 Loaded");

  // Requests that still wait for a frame do not keep the game from ending.
  const loads = [command("load").catch(() => "cut off")];
  await setTimeout(100);
  loads.push(command("load").catch(() => "cut off"));
  await setTimeout(100);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [0, null]);
  await Promise.all(loads);
});

test("a folder without the trees is refused with the file's name", (t) => {
  const run = spawnSync(programPath("graft-arena"), ["--trees", temporaryFolder(t)], { encoding: "utf8" });
  assert.equal(run.status, 1);
  assert.match(run.stderr, /^sentry\.tree\.json:1:1: error: .*no such file in .*graft-/m);
});
