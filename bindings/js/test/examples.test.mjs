// The examples, as they come in the installed package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { launchBrowser, openPage } from "../../../tests/support/browser.mjs";
import { graft, project } from "./package.mjs";

const installed = path.join(project, "node_modules/graft-ai");
cpSync(path.join(installed, "example"), project, { recursive: true });
const inProject = (...words) => execFileSync(process.execPath, words, { cwd: project, encoding: "utf8" });

test("all that a browser loads is under 400 kB when gzipped", (t) => {
  const sizes = ["graft.wasm", "src/index.js"].map(
    (name) => gzipSync(readFileSync(path.join(installed, name)), { level: 9 }).length,
  );
  t.diagnostic(`gzipped, graft.wasm is ${sizes[0]} bytes, and the script ${sizes[1]}`);
  assert.ok(sizes[0] + sizes[1] < 400_000);
});

test("the example for Node.js runs", () => {
  assert.equal(inProject("guard.mjs"), "patrol halted\nWho goes there?\n3 shots are left\n");
});

test("the example for a bundler reloads the module that it is handed", async () => {
  const tree = (type) => `data:text/javascript,export default {root: {type: "${type}"}}`;
  const code = readFileSync(path.join(project, "hot-update.js"), "utf8").replace(
    'from "./guard.tree.json"',
    `from '${tree("AlwaysFailure")}'`,
  );
  const hot = "export let accepted; import.meta.hot = { accept: (_, callback) => (accepted = callback) };";
  writeFileSync(path.join(project, "bundled.mjs"), hot + code);
  const bundled = await import(pathToFileURL(path.join(project, "bundled.mjs")));
  const world = new graft.World(new graft.Registry(), { onLog() {} });
  const agent = world.spawn(bundled.loadGuard(world), {});
  bundled.accepted(await import(tree("AlwaysSuccess")));
  world.tick(0.1);
  assert.equal(agent.status, "success");
});

test("the package's types take the example, and refuse a wrong status", () => {
  const typeCheck = (file) =>
    inProject(
      path.resolve("node_modules/typescript/bin/tsc"),
      file,
      "--noEmit",
      "--strict",
      "--checkJs",
      "--allowJs",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "--types",
      "node",
      "--typeRoots",
      path.resolve("node_modules/@types"),
    );
  typeCheck("guard.mjs");
  writeFileSync(
    path.join(project, "wrong.mts"),
    'import { Registry } from "graft-ai"; new Registry().action("A", () => "runing");',
  );
  assert.throws(
    () => typeCheck("wrong.mts"),
    ({ stdout }) => /"runing"/.test(stdout),
  );
});

test("the one-page example runs in a browser, and follows edits", async (t) => {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(path.join(installed, path.normalize(url))).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { "content-type": types[path.extname(url)] ?? "application/octet-stream" })
      .end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launchBrowser();
  const page = await openPage(t, browser, `http://127.0.0.1:${server.address().port}/example/index.html`);
  t.after(() => browser.close().then(() => server.close()));
  const until = (selector, hasText) => page.locator(selector).filter({ hasText }).waitFor();

  await until("#doing", "WalkTo");
  const text = await page.inputValue("textarea");
  await page.fill("textarea", text.replace("Chase", "Chace"));
  await until("#report", 'did you mean "Chase"');
  await page.fill("textarea", text.replace("120", "1000"));
  await page.hover("canvas");
  await until("#doing", "Chase");
  assert.doesNotMatch(await page.textContent("#report"), /error/);
});
