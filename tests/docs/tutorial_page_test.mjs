// Follows docs/tutorial.md in the editor. Each file and each output must be what the tutorial shows.
// With GRAFT_PICTURES set to a folder, it takes the tutorial's pictures too.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { card, editFiles, flip, untilStatus, untilText } from "../edit/desk.mjs";
import { launchBrowser } from "../support/browser.mjs";

const browser = await launchBrowser();
after(() => browser.close());

/** The tutorial's blocks that are still to come. */
const blocks = [...readFileSync("docs/tutorial.md", "utf8").matchAll(/^```(.*)\n([^]*?)^```/gm)];

function nextBlock(fence) {
  const [, found, text] = blocks.shift();
  assert.equal(found, fence);
  return text;
}

function withoutAddress(text) {
  return text.replace(/:\d+\/secret-\w+/, "");
}

test("the tutorial", async (t) => {
  const files = { "graft.nodes.json": nextBlock("json graft.nodes.json") };
  const { page, url, press, choose, click, field, fill, save, read, write, graft } = await editFiles(t, browser, files);
  const expectFile = (name) => assert.equal(read(name), nextBlock(`json ${name}`));
  const expectOutput = () => {
    const [, command, shown] = nextBlock("console").match(/^\$ graft (.*)\n([^]*)/);
    const { stdout, stderr } = graft(...command.split(" "));
    assert.equal(stderr + stdout, shown);
  };
  const picture = async (name) => {
    if (process.env.GRAFT_PICTURES) {
      await page.waitForTimeout(500);
      await page.screenshot({ path: `${process.env.GRAFT_PICTURES}/tutorial-${name}.png` });
    }
  };
  assert.equal(withoutAddress(nextBlock("console")).split("\n")[1], withoutAddress(url));

  await click("Make a first tree");
  await choose("", "guard");
  await card(page, "Add a node…").waitFor();
  await choose("a", "pat");
  await fill("speed", "-1");
  await untilText(page, ".field .problem", "at least 0");
  await fill("speed", "3");
  await save();
  expectFile("guard.tree.json");

  await choose("w", "memsel");
  await choose("a", "memseq");
  await press("Control+ArrowUp");
  await field("abort").selectOption("both");
  await press("Escape");
  await choose("a", "sees");
  await choose("a", "shout");
  await press("j", "Escape", "a");
  await page.fill("#chooser-field", "cha");
  await picture("adding");
  await press("Enter");
  await save();
  expectFile("guard.tree.json");

  await card(page, "MemSequence").click();
  await choose("c", "Sequence");
  await untilText(page, "#problems", nextBlock("text").trim());
  await picture("warning");
  await click('Use "MemSequence"');

  await click("Run");
  await untilStatus(page, "Patrol", "running");
  await flip(page, "Shout", /^success$/);
  await flip(page, "SeesPlayer", "true");
  await untilStatus(page, "Chase", "running");
  await card(page, "Shout").click();
  await choose("a", "waittime");
  await fill("seconds", "1");
  await untilText(page, "#reload-banner", "Kept Chase");
  await picture("running");
  await press("Control+z", "Control+z");
  await card(page, "WaitTime").waitFor({ state: "detached" });

  await flip(page, "SeesPlayer", "false");
  await untilStatus(page, "Patrol", "running");
  await click("Keep as a test");
  await choose("", "chase");
  await untilText(page, "#notice", "Saved chase.scenario.json");
  expectOutput();

  write("chase.scenario.json", nextBlock("json chase.scenario.json"));
  await card(page, "MemSequence").click();
  await field("abort").selectOption("lower_priority");
  await save();
  expectOutput();
  assert.deepEqual(blocks, []);
});
