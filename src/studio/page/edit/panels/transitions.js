// The transitions of a state or a machine, in the order in which they are tried.
import { targetChoices } from "../node-actions.js";
import { find, itemsOf, textAt } from "../text/syntax.js";
import { removeValues } from "../tree/node-edits.js";
import { fieldRow } from "./field-row.js";
import { button, foldedGroup, group, section } from "./parts.js";

/** @import { Editor } from "../editor.js" */
/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Item, Outline } from "../tree/outline.js" */
/** @import { Field } from "./field-values.js" */

const targetFields = ["to", "back", "finish"];

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} owner
 * @param {Path} path
 * @returns {Field}
 */
function targetField({ model }, outline, owner, path) {
  const json = outline.json.at(path);
  const targets = targetChoices(outline, owner);
  const written = (/** @type {string} */ field) => JSON.stringify(find(json, field)?.value || undefined);
  const current = targets.find(({ value }) => targetFields.every((field) => value[field] === written(field)));
  const shown = current?.label ?? textAt(json, "to") ?? "?";
  const commit = (/** @type {string} */ label) => {
    const target = targets.find((each) => each.label === label)?.value;
    model.edit((now) => ({
      json: targetFields.reduce((text, field) => (target ? text.set([...path, field], target[field]) : text), now.json),
    }));
  };
  const choices = [...new Set([...targets.map(({ label }) => label), shown])];
  return { label: "to", path: [...path, "to"], type: "string", choices, shown, commit };
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} owner
 * @param {Json[]} all
 * @param {number} rank
 */
function transitionPart(editor, outline, owner, all, rank) {
  const { model, actions } = editor;
  const list = [...owner.path, "transitions"];
  const [path, json] = [[...list, rank], all[rank]];
  const row = (/** @type {Omit<Field, "path">} */ field) =>
    fieldRow(model, outline, { ...field, scope: owner, path: [...path, field.label] });
  const moveBy = async (/** @type {number} */ offset) => {
    await model.edit((now) => ({ json: now.json.move(path, [...list, rank + offset]) }));
    editor.focusField([...list, rank + offset, "to"]);
  };
  const remove = () =>
    model.edit((now) => ({ json: removeValues(now.json, [path]) })).then(() => editor.focusDiagram());
  const hasNode = (/** @type {string} */ slot) => find(json, slot)?.type === "object";
  const nodeButton = (/** @type {string} */ slot, /** @type {string} */ words) =>
    hasNode(slot)
      ? button(`Go to its "${slot}" node`, () => model.select([[...path, slot]]))
      : button(words, () => actions.addAt([...path, slot], "node"));
  const rare = [
    { label: "for", type: "float", min: 0, description: 'Seconds for which "when" must have held.' },
    ...(owner.role === "state"
      ? []
      : [{ label: "except", type: "names", description: "States in which it is skipped." }]),
    { label: "force", type: "flag", description: "It breaks into a move that must finish." },
    { label: "comment", type: "comment" },
    ...(find(json, "silence") ? [{ label: "silence", type: "names" }] : []),
  ];
  return group(String(rank), "boxed", [
    group("head", "boxed-head", [
      fieldRow(model, outline, targetField(editor, outline, owner, path)),
      ...(rank > 0 ? [button("↑", () => moveBy(-1), "Try it earlier")] : []),
      ...(rank < all.length - 1 ? [button("↓", () => moveBy(1), "Try it later")] : []),
      button("✕", remove, "Remove the transition"),
    ]),
    row({ label: "event", type: "event name" }),
    row({ label: "on", type: "string", choices: ["done", "success", "failure"] }),
    row({ label: "after", type: "float", min: 0 }),
    ...(hasNode("when") ? [] : [row({ label: "when", type: "expression" })]),
    foldedGroup(
      "More",
      hasNode("when") || ["do", ...rare.map(({ label }) => label)].some((field) => find(json, field)),
      [
        ...rare.map(row),
        group("nodes", "buttons", [
          nodeButton("do", 'Add a "do" node'),
          ...(textAt(json, "when") === undefined ? [nodeButton("when", 'Use a node as "when"')] : []),
        ]),
      ],
    ),
  ]);
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} owner
 */
export function transitionSection(editor, outline, owner) {
  const all = itemsOf(find(owner.json, "transitions"));
  return section(
    owner.role === "state" ? "Transitions" : "Transitions from any state",
    [button("Add", () => editor.actions.drawTransition(owner), "Add a transition")],
    all.map((_, rank) => transitionPart(editor, outline, owner, all, rank)),
  );
}
