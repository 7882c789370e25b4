import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { programPath, startServer, temporaryFolder } from "../support/programs.mjs";

const scenario = "trees/guard-investigates-a-noise.scenario.json";
const recording = "tests/debug/format-1/guard.recording.json";

function assertRefused(args, status, message) {
  const result = spawnSync(programPath("graft"), ["debug", ...args], { encoding: "utf8", timeout: 60_000 });
  assert.deepEqual([result.status, result.stdout], [status, ""]);
  assert.match(result.stderr, message);
}

test("it serves on the port asked for, refuses one in use, and ends well when interrupted", async (t) => {
  const first = await startServer(t, "graft", ["debug", scenario]);
  const { port } = new URL(first.url);
  assertRefused([scenario, "--port", port], 1, /cannot listen on 127\.0\.0\.1:\d+/);
  first.child.kill("SIGINT");
  assert.deepEqual(await once(first.child, "exit"), [0, null]);

  const second = await startServer(t, "graft", ["debug", scenario, "--port", port]);
  assert.equal(new URL(second.url).port, port);
  assert.match(await (await fetch(second.url)).text(), /<title>Graft/);
  assert.equal((await fetch(first.url)).status, 403);
});

test("nothing is served without the secret, which GRAFT_SECRET fixes", async (t) => {
  const { url } = await startServer(t, "graft", ["debug", scenario], { GRAFT_SECRET: "open sesame" });
  assert.equal(new URL(url).pathname, "/secret-open~20sesame/");
  for (const route of ["/", "/events", "/builtin-traits", "/secret-/events", "/secret-open/events"]) {
    assert.equal((await fetch(new URL(route, url))).status, 403);
  }
  assert.equal((await fetch(new URL("/command", url), { method: "POST", body: '{"do":"pause"}' })).status, 403);
});

test("a wrong call exits with 2", () => {
  assertRefused([], 2, /SCENARIO/);
  assertRefused([scenario, "--recording", recording], 2, /excludes/);
  for (const port of ["65536", "-1", "http"]) {
    assertRefused([scenario, "--port", port], 2, /--port/);
  }
});

test("a faulty scenario, tree or recording exits with 1, and names the cause", (t) => {
  const file = path.join(temporaryFolder(t), "input.json");
  assertRefused([file], 1, /input\.json:1:1: error: /);
  assertRefused(["--recording", file], 1, /input\.json:1:1: error: cannot read/);
  writeFileSync(file, '{"tree": "missing.tree.json", "steps": [{}]}');
  assertRefused([file], 1, /missing\.tree\.json/);

  const text = readFileSync(recording, "utf8");
  for (const [contents, cause] of [
    ["", /cut short/],
    [text.slice(0, 900), /cut short/],
    ["[".repeat(500_000) + "]".repeat(500_000), /no "graft_recording"/],
    ['{"graft_recording": "1"}', /no "graft_recording"/],
    [readFileSync(scenario), /no "graft_recording"/],
    [text.replace('"graft_recording":1', '"graft_recording":2'), /format, 2, needs a newer Graft/],
  ]) {
    writeFileSync(file, contents);
    assertRefused(["--recording", file], 1, cause);
  }
  truncateSync(file, 257 * 2 ** 20);
  assertRefused(["--recording", file], 1, /limit of 256 MiB/);
});
