// What the user can do to files, and to names that reach across them.
import { notify } from "../notice.js";
import { shortName, titleOf } from "../wording.js";
import { askForName, choose } from "./chooser.js";
import { Refusal } from "./refusal.js";
import { JsonText } from "./text/json-text.js";
import { pathOf, textAt } from "./text/syntax.js";
import { nameBeside, treeEnding, withEnding } from "./tree/file-names.js";
import { rename } from "./tree/renaming.js";
import { usesOf } from "./tree/uses.js";

/** @import { EditModel } from "./model.js" */
/** @import { Path } from "./text/syntax.js" */
/** @import { Item } from "./tree/outline.js" */

/** @param {EditModel} model */
export async function save(model) {
  await model.finishAllTyping();
  const names = await model.workspace.save();
  notify(names.length > 0 ? `Saved ${names.join(", ")}.` : "There is nothing to save.", "reload");
}

/** @param {EditModel} model */
export async function newTree(model) {
  const name = nameBeside("", withEnding(await askForName("Make a tree named"), treeEnding));
  (await model.workspace.create(name)).replace(new JsonText("{}\n"));
  await model.open(name);
}

/** @param {EditModel} model */
export async function chooseTree(model) {
  const choices = model.workspace.trees.map((name) => ({ label: name, value: name, symbol: "subtree" }));
  await model.open(await choose("Open", choices));
}

/**
 * Returns whether the item is a SubTree that names a file.
 * @param {EditModel} model
 * @param {Item} item
 */
export async function enterSubtree(model, item) {
  const callee = model.calleeOf(item);
  await (callee && model.open(callee, [...model.callers, model.name]));
  return Boolean(callee);
}

/**
 * @param {EditModel} model
 * @param {number} rank Of the caller to go back to.
 */
export async function leaveSubtree(model, rank = model.callers.length - 1) {
  if (rank < 0) {
    throw new Refusal("This tree was not opened from another.");
  }
  await model.open(model.callers[rank], model.callers.slice(0, rank));
}

/** @param {EditModel} model */
export function revert(model) {
  model.finishTyping();
  if (model.file) {
    model.workspace.takeFromDisk(model.file);
    model.textChanged();
  }
}

/**
 * @param {EditModel} model
 * @param {Path} path As usesOf() takes it.
 * @param {string} name
 */
export async function renameEverywhere(model, path, name) {
  const { file, workspace } = model;
  const oldName = () => textAt(file?.json.root, ...path, "name");
  const before = oldName();
  const files = await model.allOutlines();
  const isSaved = (/** @type {string} */ owner, /** @type {string} */ old) =>
    Boolean(workspace.files.get(owner)?.diskText.includes(JSON.stringify(old)));
  if (model.file !== file || oldName() !== before) {
    throw new Refusal("Nothing was renamed, since the tree changed meanwhile.");
  }
  const edit = rename(files, model.requireOutline(), path, name, isSaved);
  model.apply(edit);
  const unread = files.filter(
    ({ json, name: other }) => !json.root && (json.text.trim() || workspace.files.get(other)?.fault),
  );
  if (unread.length > 0) {
    notify(
      `These cannot be read, so any use in them keeps the old name: ${unread.map((each) => each.name).join(", ")}.`,
    );
  } else if (edit.others?.size) {
    notify(`Also renamed in ${[...edit.others.keys()].join(", ")}.`, "reload");
  }
}

/**
 * @param {EditModel} model
 * @param {Path} path
 */
export async function findUses(model, path) {
  const files = await model.allOutlines();
  const uses = usesOf(files, model.requireOutline(), path).filter(
    ({ item, outline }) => item || outline.name !== model.name,
  );
  const choices = uses.map((use) => ({
    label: use.item ? titleOf(use.outline.tree, use.item.index) : pathOf(use.json).join("."),
    note: `${shortName(use.outline.name)}:${use.outline.lines.lineOf(use.json.offset)}`,
    description: String(use.json.value),
    value: use,
  }));
  if (choices.length === 0) {
    notify(`Nothing uses "${path.at(-1)}".`, "reload");
    return;
  }
  const { outline, json } = await choose(
    `${choices.length} ${choices.length === 1 ? "use" : "uses"} of ${path.at(-1)}`,
    choices,
  );
  await (outline.name === model.name || model.open(outline.name));
  model.select([pathOf(json)]);
}
