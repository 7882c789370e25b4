import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

/**
 * The path of a program that the build made.
 * @param {string} name
 */
export function programPath(name) {
  assert.ok(process.env.GRAFT_BIN_DIR, "GRAFT_BIN_DIR must name the folder of programs, such as build/release/bin");
  return path.resolve(process.env.GRAFT_BIN_DIR, name);
}

/**
 * Starts a program that serves a page and prints its address first. It is ended after the test.
 * @param {import("node:test").TestContext} test
 * @param {string} name
 * @param {string[]} args
 * @param {Record<string, string>} variables More for its environment.
 */
export async function startServer(test, name, args, variables = {}) {
  const env = { ...process.env, ...variables };
  const child = spawn(programPath(name), args, { env, stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => child.kill());
  const lines = createInterface({ input: child.stdout });
  const [url] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  assert.match(url ?? "(it ended)", /^http:\/\/127\.0\.0\.1:\d+\//, `${name} must print its address first`);
  return { url, child };
}

/**
 * An empty folder, which is removed after the test.
 * @param {import("node:test").TestContext} test
 */
export function temporaryFolder(test) {
  const folder = mkdtempSync(path.join(tmpdir(), "graft-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
