// Builds trees/boss.tree.json from an empty file, through the page alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser } from "../support/browser.mjs";
import { card, makeFolder, openEditor, startEditor, untilText } from "./desk.mjs";

const browser = await launchBrowser();
after(() => browser.close());

function withoutRemarks(text) {
  return JSON.parse(text, (name, value) => (["comment", "$schema"].includes(name) ? undefined : value));
}

test("the boss that is built in the page is the one in trees/, and passes its scenarios", async (t) => {
  const { folder, read, write, graft } = makeFolder(t);
  const original = read("boss.tree.json");
  write("boss.tree.json", "");
  const { url } = await startEditor(t, `${folder}/boss.tree.json`);
  const { page, press, enter, choose, field, fill, drawn, click, save } = await openEditor(t, browser, url);

  const goTo = async (name) => {
    await press("f");
    await page.fill("#node-search", name);
    await press("Escape");
  };
  const bind = async (label, form, text) => {
    await drawn();
    await field(`Form of ${label}`).selectOption(form);
    await fill(label, text);
  };
  const set = async (values) => {
    for (const [label, text] of Object.entries(values)) {
      await fill(label, text);
    }
  };
  const add = async (type, values = {}, key = "a") => {
    await choose(key, type);
    await set(values);
  };
  const addTransition = async (target, { on, ...triggers }, rank = 0) => {
    await choose("t", target);
    await (on && field("on", rank).selectOption(on));
    for (const [label, text] of Object.entries(triggers)) {
      await fill(label, text, rank);
    }
    await page.focus("#viewport");
  };

  await card(page, "Add a node…").waitFor();
  await press("k");
  for (const [rank, [name, type, value]] of [
    ["health", "int", "100"],
    ["range", "float", "10"],
    ["armored_until", "float", ""],
  ].entries()) {
    await click("Add a key to Blackboard");
    await choose("", name);
    await field("type", rank).selectOption(type);
    await fill("default", value, rank);
  }

  await add("StateMachine", { id: "life" });
  await add("TrackPlayer", { range: "range", interval: "0.2" }, "s");
  await press("ArrowLeft");
  await add("fight");
  await add("stagger", {}, "Shift+A");
  await addTransition("fight", { on: "done" });
  await click("Add exit");
  await add("Set", { key: "armored_until" }, "");
  await bind("value", "expr", "now() + 3");
  await press("ArrowLeft");
  await add("Animate", { clip: "stagger", seconds: "0.6", id: "stagger" });
  await press("ArrowLeft");
  await add("dead", {}, "Shift+A");
  await field("final").check();
  await add("Animate", { clip: "death", seconds: "3", id: "death" });
  await press("Home");
  await addTransition("dead", { when: "health <= 0" });
  await press("ArrowRight");
  await addTransition("stagger", { event: "Hit", when: "now() >= armored_until" });

  await add("StateMachine", { id: "phases" });
  await field("resume").selectOption("true");
  await press("Escape");
  await add("phase_1");
  await add("roar", {}, "Shift+A");
  await add("phase_2", {}, "Shift+A");
  await addTransition("roar", { when: "health <= 30" });
  await add("phase_3", {}, "Shift+A");
  await press("ArrowUp", "ArrowUp");
  await addTransition("phase_3", { on: "done", when: "health <= 30" });
  await addTransition("phase_2", { on: "done" }, 1);
  await add("Animate", { clip: "roar", seconds: "1.5", id: "roar" });
  await press("ArrowLeft", "ArrowUp");
  await addTransition("roar", { when: "health <= 60" });

  await add("Repeat");
  await add("RandomSelector", { id: "attacks_1" });
  await field("no_repeat").selectOption("true");
  await field("fallback").selectOption("true");
  await press("Escape");
  await add("boss-melee", { weight: "3" });
  await bind("range", "key", "range");
  await add("Shoot", { weight: "1" });
  await add("Cooldown", { seconds: "6" });
  await bind("weight", "expr", "range > 5 ? 4 : 0");
  await add("Leap");
  await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+c", "ArrowLeft", "ArrowDown", "ArrowDown", "Control+v");

  await goTo("attacks_2");
  await press("ArrowRight");
  await set({ weight: "2", speed: "4.5", damage: "15" });
  await press("ArrowDown");
  await set({ weight: "2", shots: "3" });
  await press("ArrowDown");
  await set({ seconds: "4" });
  await press("ArrowLeft");
  await add("MemSelector", {}, "w");
  await add("Cooldown", { seconds: "4" });
  await press("Control+ArrowUp");
  await add("MemSequence", { id: "anti_air" });
  await field("abort").selectOption("lower_priority");
  await press("Escape");
  await choose("a", "Check");
  await enter("range < 4");
  await add("PlayerAirborne");
  await add("Strike", { move: "uppercut", damage: "15", windup: "0.2" });

  await card(page, "phase_3").click();
  await press("Control+v");
  await goTo("attacks_3");
  await press("ArrowRight");
  await set({ speed: "6", damage: "20", swings: "2" });
  await press("ArrowDown");
  await set({ weight: "2" });
  await bind("shots", "expr", "8 - floor(health / 10)");
  await press("ArrowDown");
  await bind("seconds", "expr", "1 + health / 10");
  await bind("weight", "value", "3");
  await press("ArrowDown");
  await set({ damage: "30" });

  await untilText(page, "#problems", "No problems");
  await save();
  assert.deepEqual(withoutRemarks(read("boss.tree.json")), withoutRemarks(original));
  const { status, stderr } = graft("test", "--strict", ".");
  assert.equal(status, 0, stderr);
});
