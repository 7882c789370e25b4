// The keys and the events that a file declares.
import { askForName } from "../chooser.js";
import { findUses, renameEverywhere } from "../file-actions.js";
import { Refusal } from "../refusal.js";
import { find, textAt } from "../text/syntax.js";
import { withLossesNoted } from "../tree/losses.js";
import { declarationsIn, eventsOf, isName } from "../tree/mentions.js";
import { removeValues } from "../tree/node-edits.js";
import { notAName } from "../tree/renaming.js";
import { withDeclaration } from "../tree/transplants.js";
import { fieldRow } from "./field-row.js";
import { button, group, section, text } from "./parts.js";

/** @import { Editor } from "../editor.js" */
/** @import { Path } from "../text/syntax.js" */
/** @import { Outline } from "../tree/outline.js" */

const numberTypes = ["int", "float"];

/**
 * Asks for a name, and declares it. Gives its path.
 * @param {Editor} editor
 * @param {Path} scope
 * @param {"key" | "event" | "field"} what
 */
async function declare({ model }, scope, what) {
  const name = await model.answerTo(askForName(`Add ${what === "event" ? "an" : "a"} ${what} named`));
  const outline = model.requireOutline();
  const { json } = outline;
  const path = [...scope, name];
  if (json.at(path) || (what !== "event" && !isName(name))) {
    throw new Refusal(json.at(path) ? `"${name}" is declared already.` : notAName);
  }
  const fragment = { key: json.object({ type: '"float"' }), event: "{}", field: '"float"' }[what];
  model.apply({ json: withDeclaration(outline, json, path, fragment) });
  return path;
}

/**
 * The name of what is at `path`, with its buttons.
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Path} path
 */
function nameRow({ model }, outline, path) {
  const shown = String(path.at(-1));
  const commit = (/** @type {string} */ name) => renameEverywhere(model, path, name);
  const remove = () => model.edit(({ json }) => ({ json: removeValues(json, [path]) }));
  return group("head", "boxed-head", [
    fieldRow(model, outline, { label: "name", path, type: "string", isName: true, shown, commit }),
    button("Uses", () => findUses(model, path), "Find its uses"),
    ...(outline.json.at(path) ? [button("✕", remove, "Remove it")] : []),
  ]);
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Path} path Where the type's name stands.
 * @param {Path[]} values These go if they cannot be of the new type.
 */
function typeRow({ model }, outline, path, values) {
  const shown = textAt(outline.json.at(path)) ?? "";
  const commit = (/** @type {string} */ type) => {
    const stale = numberTypes.includes(type) && numberTypes.includes(shown) ? [] : values;
    model.edit(({ json }) =>
      withLossesNoted(json, [path.slice(0, -1)], { json: json.set(path, JSON.stringify(type)).remove(stale) }),
    );
  };
  const choices = [...new Set([...outline.vocabulary.valueTypeNames, shown])];
  return fieldRow(model, outline, { label: "type", path, type: "string", choices, shown, commit });
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Path} scope
 * @param {string} title
 * @param {string} hint
 */
export function keySection(editor, outline, scope, title, hint = "") {
  const { model } = editor;
  const add = async () => editor.focusField([...(await declare(editor, scope, "key")), "type"]);
  const keys = declarationsIn(outline, scope).map(({ path, json }, rank) => {
    const row = (/** @type {string} */ label, /** @type {string} */ type) =>
      fieldRow(model, outline, { label, type, path: [...path, label] });
    return group(String(rank), "boxed", [
      nameRow(editor, outline, path),
      typeRow(editor, outline, [...path, "type"], [[...path, "default"]]),
      row("default", textAt(json, "type") ?? "any"),
      ...(find(json, "was") ? [row("was", "names")] : []),
      row("comment", "comment"),
    ]);
  });
  return section(title, [button("Add", add, `Add a key to ${title}`)], [text("p", "hint", hint), ...keys]);
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 */
export function keyParts(editor, outline) {
  return [
    keySection(
      editor,
      outline,
      ["blackboard"],
      "Blackboard",
      "Each agent has its own. They are also this tree's params, as a subtree.",
    ),
    keySection(editor, outline, ["shared"], "Shared", "The agents of a group have one copy."),
    keySection(editor, outline, ["globals"], "Globals", "The whole world has one copy."),
    section(
      "This file",
      [],
      [fieldRow(editor.model, outline, { label: "comment", type: "comment", path: ["comment"] })],
    ),
  ];
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 */
export function eventParts(editor, outline) {
  const { model } = editor;
  const events = eventsOf(outline).map((name, rank) => {
    const path = ["events", name];
    const declareIt = () => model.edit((now) => ({ json: withDeclaration(now, now.json, path, "{}") }));
    const addField = async () => editor.focusField(await declare(editor, [...path, "data"], "field"));
    const details = () => [
      fieldRow(model, outline, {
        label: "keep",
        path: [...path, "keep"],
        type: "float",
        min: 0,
        description: "Seconds for which it waits to be used.",
      }),
      fieldRow(model, outline, { label: "comment", path: [...path, "comment"], type: "comment" }),
      ...declarationsIn(outline, [...path, "data"]).map((field, at) =>
        group(`field ${at}`, "boxed", [nameRow(editor, outline, field.path), typeRow(editor, outline, field.path, [])]),
      ),
      button("Add a field", addField),
    ];
    return group(String(rank), "boxed", [
      nameRow(editor, outline, path),
      ...(outline.json.at(path) ? details() : [button("Declare it, to give it data", declareIt)]),
    ]);
  });
  const add = async () => editor.focusField([...(await declare(editor, ["events"], "event")), "keep"]);
  return [section("Events", [button("Add", add, "Add an event")], events)];
}
