// What the editor's server reads and writes, and what it refuses.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";

import { startServer } from "../support/programs.mjs";
import { makeFolder, startEditor } from "./desk.mjs";

const idle = '{"root": {"type": "AlwaysRunning"}}';
const other = '{"root": {"type": "AlwaysSuccess"}}';

async function serve(t, files, target = "") {
  const disk = makeFolder(t, files);
  const server = await startEditor(t, disk.pathOf(target));
  const look = async (name) =>
    (await server.ask("read", { versions: { [name]: null }, tree: name, typesVersion: "" })).files[name];
  const save = async (name, text) =>
    server.ask("save", { files: { [name]: { text, version: (await look(name)).version } } });
  return { ...disk, ...server, look, save };
}

test("it lists trees and scenarios at any depth, but not hidden ones or other files", async (t) => {
  const names = ["a.tree.json", "b/敵 1.tree.json", "b/c.scenario.json", ".git/x.tree.json", "notes.json"];
  const { ask } = await serve(t, Object.fromEntries(names.map((name) => [name, idle])), "a.tree.json");
  const listing = await ask("list", {});
  assert.deepEqual(
    [listing.first, listing.names],
    ["a.tree.json", ["a.tree.json", "b/c.scenario.json", "b/敵 1.tree.json"]],
  );
});

test("nothing outside the folder, and nothing but trees and scenarios, is read, written or compiled", async (t) => {
  const secret = '{"root": {"type": "TopSecret", "children": []}}';
  const { ask, look, save, pathOf, read } = await serve(
    t,
    { "ai/notes.txt": secret, "ai-2/x.tree.json": secret, "x.tree.json": secret },
    "ai",
  );
  symlinkSync("../x.tree.json", pathOf("ai/link.tree.json"));
  symlinkSync("notes.txt", pathOf("ai/notes.tree.json"));
  symlinkSync("../new.tree.json", pathOf("ai/dangling.tree.json"));
  symlinkSync("..", pathOf("ai/up"));
  const names = [
    "../x.tree.json",
    pathOf("x.tree.json"),
    "../ai-2/x.tree.json",
    "..\\x.tree.json",
    "link.tree.json",
    "up/x.tree.json",
  ];
  names.push("none/../up/x.tree.json", "none/../link.tree.json", "up/new.tree.json", "dangling.tree.json");
  names.push("notes.txt", "notes.tree.json", "notes.txt\0.tree.json", "graft.nodes.json");
  for (const name of names) {
    assert.match((await look(name)).fault, /opens only/, name);
    assert.match((await save(name, other)).refusal.fault, /opens only/, name);
    const drafts = { "a.tree.json": JSON.stringify({ root: { type: "SubTree", tree: name } }) };
    const said = JSON.stringify(await ask("check", { tree: "a.tree.json", caller: "a.tree.json", drafts }));
    assert.ok(said.includes("error") && !said.includes("TopSecret"), said);
  }
  assert.deepEqual(
    [read("x.tree.json"), read("ai/notes.txt"), existsSync(pathOf("new.tree.json"))],
    [secret, secret, false],
  );
  assert.deepEqual((await ask("list", {})).names, []);
});

test("a request needs the secret, and must come from the page", async (t) => {
  const { url, post, folder } = await serve(t, {});
  const request = { files: { "a.tree.json": { text: idle, version: "" } } };
  for (const route of ["list", "read", "check", "save", "find", "trial"]) {
    const bare = await fetch(new URL(`/edit/${route}`, url), { method: "POST", body: JSON.stringify(request) });
    assert.equal(bare.status, 403);
    assert.equal((await post(route, request, { Origin: "http://example.com" })).status, 403);
    assert.ok([200, 400].includes((await post(route, [1])).status));
  }
  assert.deepEqual(readdirSync(folder), []);
  assert.equal((await post("save", request)).status, 200);
  assert.deepEqual(readdirSync(folder), ["a.tree.json"]);
});

test("a debugger has no editor unless its game allows one", async (t) => {
  const { url } = await startServer(t, "graft_debug_crowd", []);
  assert.equal((await fetch(new URL("edit/list", url), { method: "POST", body: "{}" })).status, 404);
});

test("a save keeps the file's mode and its links, and takes a file of any size up to the limit", async (t) => {
  const { save, look, read, pathOf, folder } = await serve(t, { "a.tree.json": idle });
  chmodSync(pathOf("a.tree.json"), 0o640);
  symlinkSync("a.tree.json", pathOf("link.tree.json"));
  const large = `\uFEFF${other}\r\n`.padEnd(16 * 2 ** 20 - 2, "\n");
  assert.equal((await save("link.tree.json", large)).refusal, undefined);
  assert.ok(read("a.tree.json") === large && (await look("a.tree.json")).text === large);
  assert.equal(statSync(pathOf("a.tree.json")).mode & 0o777, 0o640);
  assert.match((await save("a.tree.json", `${large} `)).refusal.fault, /16 MiB/);
  assert.deepEqual(readdirSync(folder), ["a.tree.json", "link.tree.json"]);
});

test("a save writes none of its files if one has changed, is read-only, or has appeared", async (t) => {
  const { ask, look, read, write, pathOf } = await serve(t, {
    "a.tree.json": idle,
    "b.tree.json": idle,
    "c.tree.json": idle,
  });
  const { version } = await look("a.tree.json");
  write("b.tree.json", `${idle} `);
  chmodSync(pathOf("c.tree.json"), 0o444);
  for (const [name, base, fault] of [
    ["b.tree.json", version, /changed/],
    ["c.tree.json", version, /read-only/],
    ["b.tree.json", "", /changed/],
  ]) {
    const { refusal } = await ask("save", {
      files: { "a.tree.json": { text: other, version }, [name]: { text: other, version: base } },
    });
    assert.match(refusal.fault, fault);
    assert.deepEqual([refusal.name, read("a.tree.json"), read(name).trim()], [name, idle, idle]);
  }
});

test("of many pages that save the same version at once, one wins", async (t) => {
  const { ask, look, read } = await serve(t, { "a.tree.json": idle });
  const { version } = await look("a.tree.json");
  const texts = Array.from({ length: 8 }, (_, rank) => `${other} // ${rank}`);
  const answers = await Promise.all(texts.map((text) => ask("save", { files: { "a.tree.json": { text, version } } })));
  assert.deepEqual(
    texts.filter((_, rank) => !answers[rank].refusal),
    [read("a.tree.json")],
  );
});

test("a file that is not UTF-8 is not handed out with other bytes", async (t) => {
  const files = {
    "wide.tree.json": Buffer.from(`\uFEFF${idle}`, "utf16le"),
    "latin.tree.json": Buffer.from(`${idle} // é`, "latin1"),
  };
  const { look } = await serve(t, files);
  for (const name of Object.keys(files)) {
    const { text, fault } = await look(name);
    assert.deepEqual([text, fault], [undefined, "it is not in UTF-8; save it so in a text editor"]);
  }
});

test("graft edit refuses what is neither a folder nor a tree", (t) => {
  const { graft } = makeFolder(t, { "notes.txt": "" });
  for (const path of ["notes.txt", "missing", "missing/a.tree.json"]) {
    const { status, stderr } = graft("edit", path);
    assert.deepEqual([status, /neither a folder nor/.test(stderr)], [1, true]);
  }
});
