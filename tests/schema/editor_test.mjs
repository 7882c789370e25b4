// What VS Code shows a designer, from its own JSON language service, with the settings of docs/editing.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import service from "vscode-json-languageservice";

import { programPath } from "../support/programs.mjs";

/** @param {string[]} args */
const graft = (...args) => execFileSync(programPath("graft"), args, { encoding: "utf8" });

/** @type {Record<string, string>} */
const schemaFiles = {
  "file:///game/tree.schema.json": graft("schema", "--nodes", "trees/graft.nodes.json"),
  "file:///game/scenario.schema.json": graft("schema", "--for", "scenario"),
  "file:///game/any.schema.json": graft("schema"),
};

const settings = JSON.parse(/```jsonc\n(.*?)```/s.exec(readFileSync("docs/editing.md", "utf8"))?.[1] ?? "");
const editor = service.getLanguageService({
  schemaRequestService: async (uri) => schemaFiles[uri],
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
});
editor.configure({
  schemas: settings["json.schemas"].map((/** @type {{ fileMatch: string[], url: string }} */ { fileMatch, url }) => ({
    fileMatch,
    uri: new URL(url, "file:///game/").href,
  })),
});

/**
 * @param {string} marked A file's text, in which ^ is the cursor.
 * @param {string} name
 */
function open(marked, name = "guard.tree.json") {
  const text = service.TextDocument.create(`file:///game/ai/${name}`, "json", 1, marked.replace("^", ""));
  return { text, cursor: text.positionAt(marked.indexOf("^")), json: editor.parseJSONDocument(text) };
}

/** @param {string} node */
const inTree = (node) => `{ "root": { "type": "MemSequence", "children": [ ${node} ] } }`;

/**
 * What would be inserted, by label.
 * @param {string} marked
 * @param {string} [name]
 */
async function offers(marked, name) {
  const { text, cursor, json } = open(marked, name);
  const list = await editor.doComplete(text, cursor, json);
  return Object.fromEntries((list?.items ?? []).map((item) => [item.label, item.insertText]));
}

/** @param {string} marked */
async function hover(marked) {
  const { text, cursor, json } = open(marked);
  return String((await editor.doHover(text, cursor, json))?.contents).replaceAll("\\", "");
}

/**
 * Each as the marked text, then the message.
 * @param {string} file
 * @param {string} [name]
 */
async function marks(file, name) {
  const { text, json } = open(file, name);
  // What VS Code asks for in its plain JSON mode.
  const found = await editor.doValidation(text, json, { comments: "error", trailingCommas: "error" });
  return found.map(({ range, message }) => `${text.getText(range)} ${message}`);
}

test("completion offers the game's types, each where it can stand", async () => {
  const nodes = await offers(inTree(`{ "type": ^ }`));
  assert.ok('"MoveTo"' in nodes && '"WaitTime"' in nodes && !('"Detect"' in nodes));
  const services = await offers(inTree(`{ "type": "Patrol", "services": [ { "type": ^ } ] }`));
  assert.ok('"Detect"' in services && !('"MoveTo"' in services));
  assert.match((await offers(inTree("^"))).type ?? "", /"type": "\$1"/);
});

test("completion offers a type's params, their defaults, and bindings", async () => {
  const params = (/** @type {string} */ inside) => offers(inTree(`{ "type": "MoveTo", "params": { ${inside} } }`));
  const names = await params("^");
  assert.deepEqual(Object.keys(names).sort(), ["speed", "target"]);
  assert.match(names.speed ?? "", /^"speed"/);
  assert.deepEqual(Object.keys(await params(`"speed": ^`)).sort(), ["4", "expr", "key"]);
  assert.deepEqual(Object.keys(await params(`"target": ^`)).sort(), ["[0,0,0]", "expr", "key"]);
  assert.deepEqual(Object.keys(await params(`"speed": { ^ }`)).sort(), ["expr", "key"]);
});

test("hovering explains types, params and fields", async () => {
  assert.match(await hover(inTree(`{ "type": "Mo^veTo" }`)), /^\W*MoveTo`: Walks to a point\.$/);
  assert.equal(await hover(inTree(`{ "type": "MoveTo", "params": { "sp^eed": 1 } }`)), "Units a second. Default: 4.0.");
  assert.match(await hover(inTree(`{ "type": "Selector", "abort": "lower^_priority" }`)), /later sibling/);
  assert.match(await hover(`{ "ro^ot": {} }`), /each tick starts/);
  assert.match(await hover(`{ "$schema": "../any.schema.json", "root": { "type": "Wait^Time" } }`), /Runs for a time/);
});

test("each slip is marked once, in words that a designer can use", async () => {
  const transition = (/** @type {string} */ fields) =>
    `{ "type": "StateMachine", "states": [ { "name": "a", "transitions": [ { ${fields} } ] } ] }`;
  /** @type {[string, RegExp][]} */
  const slips = [
    [`{ "type": "MoveTo", "params": { "target": [1, 2, 3], "sped": 1 } }`, /^"sped" "MoveTo" has these params: "target", "speed"/],
    [`{ "type": "MoveT" }`, /^"MoveT" No such type/],
    [`{ "type": "Patrol", "speed": 1 }`, /^"speed" .* inside "params"/],
    [`{ "type": "Patrol", "weight": 2 }`, /^2 Only a child of "PrioritySelector"/],
    [`{ "type": "Patrol", "params": { "speed": "pace" } }`, /^"pace" Must be a float, { "key": "NAME" } or/],
    [`{ "type": "Patrol", "params": { "speed": -3 } }`, /^-3 .* minimum of 0/],
    [`{ "type": "Patrol", "params": { "speed": { "key": "a", "expr": "a" } } }`, /not both/],
    [`{ "type": "Patrol", "blackboard": { "1st": { "type": "int" } } }`, /^"1st" A key's name/],
    [transition(`"to": "a"`), /needs a trigger/],
    [transition(`"after": 1`), /needs "to", "finish" or "back"/],
    [transition(`"after": 1, "to": "a", "finish": "success"`), /only one of/],
  ];
  for (const [node, expected] of slips) {
    const found = await marks(inTree(node));
    assert.equal(found.length, 1, `${node} gives ${found.join("; ")}`);
    assert.match(found[0], expected);
  }
});

test("comments are accepted, and trailing commas are not", async () => {
  assert.deepEqual(await marks(`// A guard.\n${inTree(`/* Slowly. */ { "type": "Patrol" }`)}`), []);
  assert.deepEqual(await marks(`// A test.\n{ "tree": "a", "steps": [] }`, "a.scenario.json"), []);
  assert.equal((await marks(`// No schema covers this.\n{}`, "other.json")).length, 1);
  assert.deepEqual(await marks(inTree(`{ "type": "Patrol" },`)), [", Trailing comma"]);
});

test("scenarios get completion and marks too", async () => {
  assert.ok("trace" in (await offers(`{ "steps": [ { "expect": { ^ } } ] }`, "a.scenario.json")));
  assert.match((await marks(`{ "tree": "a", "steps": [ { "tick": 2 } ] }`, "a.scenario.json")).join(), /^"tick" /);
});

test("the examples have no marks", async () => {
  const names = readdirSync("trees").filter((name) => /\.(tree|scenario)\.json$/.test(name));
  assert.ok(names.length > 0);
  for (const name of names) {
    const withoutOwnSchema = readFileSync(`trees/${name}`, "utf8").replace(/"\$schema": "[^"]*",/, "");
    assert.deepEqual(await marks(withoutOwnSchema, name), [], name);
  }
});
