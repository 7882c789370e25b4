// Edits of JSON text change only what they must. GRAFT_PROPERTY_CASES sets how many random files are tried.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { record, travel } from "../../src/studio/page/edit/files/history.js";
import { OpenFile } from "../../src/studio/page/edit/files/open-file.js";
import { afterRemoving, JsonText } from "../../src/studio/page/edit/text/json-text.js";
import { startsWith } from "../../src/studio/page/edit/text/syntax.js";
import { Dice } from "../support/dice.mjs";

const names = ["type", "id", "params", "children", "child", "comment", "体力", 'a"b', "blackboard", "x/y"];
const commentPattern = /\/\/ c\d+[^\r\n]*|\/\* c\d+[^]*?\*\//g;

/** It does not use the parser under test. */
function valueOf(text) {
  return JSON.parse(text.replace(/^\uFEFF/, "").replace(commentPattern, ""));
}

function randomValue(dice, depth) {
  const members = Array.from({ length: depth > 0 ? dice.below(5) : 0 }, () => randomValue(dice, depth - 1));
  const fields = Object.fromEntries(members.map((member) => [dice.pick(names), member]));
  return dice.pick([members, fields, members, fields, dice.pick([1, -2.5, true, null, "a, b ]", "//", "😀"])]);
}

/** Writes a value with any blanks and comments that JSON allows. */
function randomText(dice, value) {
  const lineEnd = dice.pick(["\n", "\r\n", "\r"]);
  const commentRate = dice.pick([3, 10, 1000]);
  let comments = 0;
  const blanks = () => dice.pick(["", " ", " ", `${lineEnd}  `, `${lineEnd}\t`, lineEnd + lineEnd]);
  const comment = () => dice.pick([`// c${++comments}, ] }${lineEnd}`, `/* c${++comments},${blanks()}*/`]);
  const gap = () => blanks() + (dice.oneIn(commentRate) ? comment() + gap() : "");
  const write = (each) => {
    if (typeof each !== "object" || each === null) {
      return JSON.stringify(each);
    }
    const isList = Array.isArray(each);
    const members = Object.entries(each).map(
      ([name, member]) =>
        gap() + (isList ? "" : `${JSON.stringify(name)}: `) + write(member) + (dice.oneIn(4) ? gap() : ""),
    );
    return (isList ? "[" : "{") + members.join(",") + gap() + (isList ? "]" : "}");
  };
  return dice.pick(["", "\uFEFF"]) + gap() + write(value) + gap();
}

function pathsIn(value, path = []) {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [
    path,
    ...entries.flatMap(([name, member]) => pathsIn(member, [...path, Array.isArray(value) ? Number(name) : name])),
  ];
}

const at = (value, path) => path.reduce((inner, step) => inner[step], value);

function removeValue(value, path) {
  const holder = at(value, path.slice(0, -1));
  return Array.isArray(holder) ? holder.splice(path.at(-1), 1) : delete holder[path.at(-1)];
}

function insertValue(value, path, member) {
  const holder = at(value, path.slice(0, -1));
  return Array.isArray(holder) ? holder.splice(path.at(-1), 0, member) : (holder[path.at(-1)] = member);
}

function randomPlace(dice, value) {
  const path = dice.pick(pathsIn(value).filter((each) => at(value, each) instanceof Object));
  const holder = at(value, path);
  const free = [...names, `new${Object.keys(holder).length}_${dice.below(1e6)}`].filter((name) => !(name in holder));
  return [...path, Array.isArray(holder) ? dice.below(holder.length + 1) : dice.pick(free)];
}

const commentsIn = (text) => (text.match(commentPattern) ?? []).map((comment) => comment.match(/c\d+/)[0]);

function isSubsequence(short, long) {
  let from = 0;
  return [...short].every((character) => (from = long.indexOf(character, from) + 1) > 0);
}

/** Makes one edit both to the text and to the value. It also gives the parts whose comments may go. */
function editBoth(dice, json, value) {
  const paths = pathsIn(value).slice(1);
  const [path, fresh] = [dice.pick(paths), randomValue(dice, 2)];
  const fragment = JSON.stringify(fresh, null, dice.pick([0, 2]));
  const kind = path ? dice.pick(["insert", "set", "remove", "move"]) : "insert";
  if (kind === "insert") {
    const place = randomPlace(dice, value);
    insertValue(value, place, fresh);
    const after = json.insert(place, [fragment]);
    assert.ok(isSubsequence(json.text.replace(/([[{])\s+(?=[\]}])/g, "$1"), after.text), "an insertion only adds");
    return [after, []];
  }
  if (kind === "set") {
    at(value, path.slice(0, -1))[path.at(-1)] = fresh;
    const [after, { offset, length }] = [json.set(path, fragment), json.at(path)];
    assert.ok(
      after.text.startsWith(json.text.slice(0, offset)) && after.text.endsWith(json.text.slice(offset + length)),
    );
    return [after, [json.at(path)]];
  }
  if (kind === "move") {
    const moved = at(value, path);
    removeValue(value, path);
    const place = randomPlace(dice, value);
    insertValue(value, place, moved);
    return [json.move(path, place), []];
  }
  const chosen = paths.filter((each) => each === path || dice.oneIn(4));
  const doomed = chosen.filter((each) => !chosen.some((other) => other !== each && startsWith(each, other)));
  doomed.forEach((each, rank) => removeValue(value, afterRemoving(each, doomed.slice(0, rank))));
  const after = json.remove(doomed);
  assert.ok(isSubsequence(after.text, json.text), "a removal only removes");
  const members = doomed
    .map((each) => json.at(each))
    .map((each) => (each.parent.type === "property" ? each.parent : each));
  return [after, members];
}

test("random edits give the JSON that they give on values, keep comments, and can all be undone and redone", () => {
  for (let seed = 1; seed <= Number(process.env.GRAFT_PROPERTY_CASES ?? 1500); ++seed) {
    const dice = new Dice(seed);
    const value = { root: randomValue(dice, 3) };
    const first = randomText(dice, value);
    const file = new OpenFile("a", { version: "1", text: first });
    for (let count = 0; count < 8; ++count) {
      const before = file.json;
      const [after, replaced] = editBoth(dice, before, value);
      const story = `seed ${seed}: ${JSON.stringify(before.text)} became ${JSON.stringify(after.text)}`;
      assert.ok(after.root, story);
      assert.deepEqual(valueOf(after.text), value, story);
      const lost = replaced.flatMap((part) => commentsIn(before.sourceOf(part)));
      assert.deepEqual([...commentsIn(after.text), ...lost].sort(), commentsIn(before.text).sort(), story);
      record(new Map([[file, after]]), { gesture: dice.pick([undefined, 1]) });
    }
    const last = file.text;
    for (const [from, goal] of [
      ["past", first],
      ["future", last],
    ]) {
      while (file[from].length > 0) {
        travel(file, from, []);
      }
      assert.equal(file.text, goal, `seed ${seed}`);
    }
  }
});

test("what is new follows the file's layout", () => {
  const table = [
    [
      '{\n  "root": { "type": "A", "children": [\n    { "type": "B" } ] }\n}\n',
      '{\n  "root": { "type": "A", "id": "a", "children": [\n    { "type": "B" },\n    { "type": "C", "params": { "n": 1 } } ] }\n}\n',
    ],
    [
      '{\r\n\t"root": {\r\n\t\t"type": "A",\r\n\t\t"children": []\r\n\t}\r\n}',
      '{\r\n\t"root": {\r\n\t\t"type": "A",\r\n\t\t"id": "a",\r\n\t\t"children": [\r\n\t\t\t{\r\n\t\t\t\t"type": "C",\r\n' +
        '\t\t\t\t"params": {\r\n\t\t\t\t\t"n": 1\r\n\t\t\t\t}\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}',
    ],
    [
      '{\n    "root": {"type": "A", "children": [\n        {"type": "B"} // last\n    ]}\n}',
      '{\n    "root": {"type": "A", "id": "a", "children": [\n        {"type": "B"}, // last\n        {"type": "C", "params": {"n": 1}}\n    ]}\n}',
    ],
  ];
  for (const [before, after] of table) {
    const json = new JsonText(before);
    const node = json.open(json.object({ type: '"C"' })).set(["params", "n"], "1").text;
    const edited = json.insert(["root", "children", 9], [node]).set(["root", "id"], '"a"');
    assert.equal(edited.text, after);
    const count = edited.at(["root", "children"]).children.length;
    assert.equal(
      edited.remove([
        ["root", "id"],
        ["root", "children", count - 1],
      ]).text,
      before,
    );
  }
});

test("a moved value takes its comments and its exact numbers along, and a removed one leaves comments behind", () => {
  const json = new JsonText('[\n  // first\n  {"n": 18446744073709551615}, // big\n  {"n": 1.50}\n]');
  assert.equal(json.move([0], [1]).text, '[\n  {"n": 1.50},\n  // first\n  // big\n  {"n": 18446744073709551615}\n]');
  assert.equal(json.remove([[0]]).text, '[\n  // first\n  // big\n  {"n": 1.50}\n]');
});

test("a step that changed two files is undone in both, but not past a later edit of either", () => {
  const [a, b] = ["a", "b"].map((name) => new OpenFile(name, { version: "1", text: "1" }));
  const change = (files, text) => record(new Map(files.map((file) => [file, new JsonText(text)])));
  change([a, b], "2");
  change([b], "3");
  assert.throws(() => travel(a, "past", []), /also changed b/);
  travel(b, "past", []);
  travel(a, "past", []);
  assert.deepEqual([a.text, b.text, a.isUnsaved], ["1", "1", false]);
});

test("the copy of jsonc-parser is the package's, but for one import and a note to the type checker", () => {
  const copy = (name) => readFileSync(`src/studio/page/vendor/jsonc-parser/${name}`, "utf8");
  const original = (name) => readFileSync(`node_modules/jsonc-parser/${name}`, "utf8");
  for (const name of ["parser.js", "scanner.js"]) {
    assert.equal(
      copy(name),
      `// @ts-nocheck\n${original(`lib/esm/impl/${name}`).replace("./scanner", "./scanner.js")}`,
    );
  }
  assert.equal(copy("LICENSE.md"), original("LICENSE.md"));
});
