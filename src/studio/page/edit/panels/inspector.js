// The fields of the selected node, service or state.
import { titleOf } from "../../wording.js";
import { askForName } from "../chooser.js";
import { enterSubtree, renameEverywhere } from "../file-actions.js";
import { find, textAt } from "../text/syntax.js";
import { move } from "../tree/node-edits.js";
import { stateSlots } from "../tree/outline.js";
import { keySection } from "./declarations.js";
import { fieldRow } from "./field-row.js";
import { allForms, paramFields } from "./param-fields.js";
import { button, group, section, text } from "./parts.js";
import { transitionSection } from "./transitions.js";

/** @import { Editor } from "../editor.js" */
/** @import { Item, Outline } from "../tree/outline.js" */
/** @import { Field } from "./field-values.js" */
/** @import { Part } from "./parts.js" */

/** Its label is also its name in the item's object. @typedef {Omit<Field, "path">} OwnField */

/** @type {OwnField[]} */
const serviceFields = [
  { label: "interval", type: "float", default: 0, min: 0, description: "Seconds between runs; 0 is every tick." },
  { label: "jitter", type: "float", default: 0, min: 0, description: "Each interval varies by up to this much." },
  { label: "on_start", type: "flag", description: "It also runs whenever its node starts." },
];

/**
 * Those that its type and its parent allow, and any other that the file gives, so that it can be emptied.
 * @param {Item} item
 * @returns {OwnField[]}
 */
function flowFields({ json, type, parent, role }) {
  const abort =
    "Which conditions interrupt: its own halt it (self), or its first ones halt later branches (lower_priority).";
  /** @type {[unknown, OwnField][]} */
  const fields = [
    [type?.kind === "subtree", { label: "tree", type: "tree", forms: ["value", "key"], isRequired: true }],
    [
      type?.aborts,
      { label: "abort", type: "string", choices: type?.aborts ?? [], default: "none", description: abort },
    ],
    [
      type?.takes_force && find(json, "abort"),
      { label: "force", type: "flag", description: "Its guard breaks into a move that must finish." },
    ],
    [
      role === "node" && parent?.type?.traits?.takes_weights,
      { label: "weight", type: "float", forms: allForms, default: 1, scope: parent },
    ],
  ];
  return fields.flatMap(([isAllowed, field]) => (isAllowed || find(json, field.label) ? [field] : []));
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} item
 * @param {OwnField[]} fields
 */
function ownRows({ model }, outline, item, fields) {
  return fields.map((field) => fieldRow(model, outline, { scope: item, ...field, path: [...item.path, field.label] }));
}

/**
 * @param {Item} item
 * @returns {OwnField[]}
 */
function noteFields({ json }) {
  const silence = { label: "silence", type: "names", description: "The warnings that it does not get." };
  return [{ label: "comment", type: "comment" }, ...(find(json, "silence") ? [silence] : [])];
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} state
 * @returns {Part[]}
 */
function stateParts(editor, outline, state) {
  const { model, actions } = editor;
  const { json, path } = state;
  const commit = (/** @type {string} */ name) => renameEverywhere(model, path, name);
  const makeFirst = () =>
    model.edit((now) => move(now, [state], [...path.slice(0, -1), 0])).then(() => editor.focusDiagram());
  const empty = stateSlots.filter((slot) => !find(json, slot));
  return [
    text("p", "hint", path.at(-1) === 0 ? "The machine starts in this state." : ""),
    ...ownRows(editor, outline, state, [
      { label: "name", type: "string", isName: true, commit },
      ...(find(json, "was")
        ? [{ label: "was", type: "names", description: "Reloads and saves still find it by these names." }]
        : []),
      { label: "final", type: "flag", description: "If this is set, no transition leaves the state." },
      ...noteFields(state),
    ]),
    group("buttons", "buttons", [
      ...empty.map((slot) => button(`Add ${slot}`, () => actions.addAt([...path, slot], "node"))),
      ...(path.at(-1) === 0 ? [] : [button("Make first", makeFirst)]),
    ]),
    transitionSection(editor, outline, state),
  ];
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @param {Item} item
 * @returns {Part[]}
 */
function nodeParts(editor, outline, item) {
  const { model, actions } = editor;
  const { type, path, role, json } = item;
  const addParam = async () => {
    const param = [...path, "params", await model.answerTo(askForName("Add a param named"))];
    await model.edit((now) => ({ json: now.json.at(param) ? now.json : now.json.set(param, "0") }));
    editor.focusField(param);
  };
  const takesAny = type?.any_params || textAt(json, "tree", "key") !== undefined;
  const services = outline.tree.services[item.index].map((index) => ({
    ...button(titleOf(outline.tree, index), () => model.select([outline.items[index].path])),
    key: `service ${index}`,
  }));
  const parts = [
    text("p", "hint", type?.description ?? ""),
    ...ownRows(
      editor,
      outline,
      item,
      flowFields(item).filter(({ label }) => label === "tree"),
    ),
    ...paramFields(model, outline, item).map((field) =>
      group(`param ${field.label}`, "", [fieldRow(model, outline, field)]),
    ),
    ...ownRows(editor, outline, item, [
      ...(role === "service" ? serviceFields : flowFields(item).filter(({ label }) => label !== "tree")),
      { label: "id", type: "string", isName: true },
      ...noteFields(item),
    ]),
    group("buttons", "buttons", [
      ...(takesAny ? [button("Add a param", addParam)] : []),
      ...(model.calleeOf(item)
        ? [button("Open the subtree", () => enterSubtree(model, item).then(() => editor.focusDiagram()))]
        : []),
    ]),
  ];
  const sections = () => [
    ...(type?.kind === "machine" ? [transitionSection(editor, outline, item)] : []),
    section(
      "Services",
      [button("Add", () => actions.addService(), "Add a service")],
      [group("list", "buttons", services)],
    ),
    keySection(editor, outline, [...path, "blackboard"], "Its own keys"),
  ];
  return role === "service" ? parts : [...parts, ...sections()];
}

/**
 * @param {Editor} editor
 * @param {Outline} outline
 * @returns {Part[]}
 */
export function inspectorParts(editor, outline) {
  const { selected } = editor.model;
  const item = selected[selected.length - 1];
  if (!item.json) {
    return [
      text("p", "hint", `A ${item.role} is missing here.`),
      button(`Add a ${item.role}`, () => editor.actions.addAt(item.path, item.role)),
    ];
  }
  const title = `${item.type?.name ?? "State"}${selected.length > 1 ? ` (and ${selected.length - 1} more)` : ""}`;
  const parts = (item.role === "state" ? stateParts : nodeParts)(editor, outline, item);
  return [group(JSON.stringify([outline.name, item.path, item.type?.name]), "", [text("h3", "", title), ...parts])];
}
