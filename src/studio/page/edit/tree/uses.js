// Where a key, an event, a field or a state is named, in all of a folder's trees and scenarios.
import { fieldsOf, find, itemsOf, textAt } from "../text/syntax.js";
import { nameBeside, scenarioEnding } from "./file-names.js";
import { mentionsIn } from "./mentions.js";

/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Mention } from "./mentions.js" */
/** @import { Item, Outline } from "./outline.js" */

/**
 * @typedef {object} Use
 * @property {Outline} outline
 * @property {Json} json The string that holds the name.
 * @property {number} start Where the name is in it.
 * @property {Item} [item] A declaration, and a use in a scenario, have none.
 * @property {Path} [declares] The declaration that should remember a former name.
 */

/** @param {Outline} outline @param {Json[]} strings @returns {Use[]} */
function asUses(outline, strings) {
  return strings.map((json) => ({ outline, json, start: 0 }));
}

/** @param {(Json | undefined)[]} objects @param {string} name */
function fieldNames(objects, name) {
  return objects.flatMap((object) =>
    fieldsOf(object).flatMap((field) => (field.name === name ? [field.nameJson] : [])),
  );
}

/** @param {(Json | undefined)[]} values @param {string} name */
function equalStrings(values, name) {
  return values.flatMap((json) => (json?.value === name ? [json] : []));
}

/** @param {Json | undefined} object */
function valuesOf(object) {
  return fieldsOf(object).map(({ value }) => value);
}

/** @param {Outline} outline @param {(mention: Mention) => boolean} isWanted @returns {Use[]} */
function mentioned(outline, isWanted) {
  return mentionsIn(outline).flatMap((mention) => (isWanted(mention) ? [{ ...mention, outline }] : []));
}

/** @param {Outline} outline @param {Path} path @param {boolean} hasWas @returns {Use[]} */
function declared(outline, path, hasWas) {
  const names = fieldNames([outline.json.at(path.slice(0, -1))], String(path.at(-1)));
  return names.map((json) => ({ outline, json, start: 0, declares: hasWas ? path : undefined }));
}

/**
 * The parts of a scenario that are about the files on disk. A tree that it spells out keeps its own names.
 * @param {Outline} outline
 * @param {string} [tree] Unless the scenario runs this one, it has no such parts.
 */
function scenarioParts({ name, json: { root } }, tree) {
  const runs = [find(root, "tree"), ...valuesOf(find(root, "trees"))].map((path) =>
    nameBeside(name, textAt(path) ?? ""),
  );
  const isRelevant = name.endsWith(scenarioEnding) && !find(root, "files") && (!tree || runs.includes(tree));
  const all = isRelevant ? itemsOf(find(root, "steps")) : [];
  const firstEdit = all.findIndex((step) => find(step, "reload"));
  const steps = firstEdit < 0 ? all : all.slice(0, firstEdit);
  return {
    steps,
    services: [...(isRelevant ? [root] : []), ...steps].flatMap((part) => valuesOf(find(part, "services"))),
    expectations: steps.flatMap((step) => [find(step, "expect"), ...valuesOf(find(step, "expect", "agents"))]),
    events: steps.flatMap((step) => itemsOf(find(step, "send"))),
  };
}

/** @param {Outline[]} files @param {Outline} home @param {Path} path */
function usesOfKey(files, home, path) {
  const name = String(path.at(-1));
  const isOfFile = path.length === 2;
  // All files that declare a shared key or a global mean the same one.
  const isCommon = isOfFile && path[0] !== "blackboard";
  const declarers = files.filter((file) => file === home || (isCommon && file.json.at(path)));
  return files.flatMap((file) => {
    const declaration = declarers.includes(file) ? file.json.at(path) : undefined;
    const { steps, services, expectations } = scenarioParts(file, isCommon ? undefined : home.name);
    const values = [...steps.map((step) => find(step, "set")), ...expectations.map((each) => find(each, "values"))];
    const isPassed = (/** @type {Mention} */ each) =>
      each.of === "argument" && each.owner === home.name && each.name === name;
    return [
      ...(declaration ? declared(file, path, true) : []),
      ...mentioned(
        file,
        (each) => (declaration && each.declaration === declaration) || (isOfFile && !isCommon && isPassed(each)),
      ),
      ...asUses(file, fieldNames([...services, ...(isOfFile ? values : [])], name)),
    ];
  });
}

/** @param {Outline} file @param {string} event */
function usesOfEvent(file, event) {
  const sent = scenarioParts(file).events.map((json) => find(json, "event") ?? json);
  return [
    ...declared(file, ["events", event], false),
    ...mentioned(file, ({ of, name }) => of === "event" && name === event),
    ...asUses(file, equalStrings(sent, event)),
  ];
}

/** @param {Outline} file @param {string} event @param {string} field */
function usesOfField(file, event, field) {
  const sent = scenarioParts(file).events.filter((json) => textAt(json, "event") === event);
  return [
    ...declared(file, ["events", event, "data", field], false),
    ...mentioned(file, ({ of, name, owner }) => of === "field" && name === field && owner === event),
    ...asUses(
      file,
      fieldNames(
        sent.map((json) => find(json, "data")),
        field,
      ),
    ),
  ];
}

/**
 * @param {Outline[]} files
 * @param {Outline} home
 * @param {Item} state
 * @returns {Use[]}
 */
function usesOfState(files, home, { json, path, parent: machine }) {
  const name = textAt(json, "name") ?? "";
  const owners = machine ? [machine, ...home.childrenOf(machine)] : [];
  const targets = owners.flatMap((item) => {
    const names = itemsOf(find(item.json, "transitions")).flatMap((each) => [
      find(each, "to"),
      ...itemsOf(find(each, "except")),
    ]);
    return asUses(home, equalStrings(names, name)).map((use) => ({ ...use, item }));
  });
  // A scenario does not say which machine it means.
  const isUnique =
    home.items.filter((item) => item.role === "state" && textAt(item.json, "name") === name).length === 1;
  const expected = (isUnique ? files : []).flatMap((file) => {
    const states = scenarioParts(file, home.name).expectations.flatMap((each) => itemsOf(find(each, "states")));
    return asUses(file, equalStrings(states, name));
  });
  const own = asUses(home, equalStrings([find(json, "name")], name)).map((use) => ({ ...use, declares: path }));
  return [...own, ...targets, ...expected];
}

/**
 * @param {Outline[]} files They include `home`.
 * @param {Outline} home
 * @param {Path} path That of a state, or of a declaration. An event need not be declared.
 * @returns {Use[]}
 */
export function usesOf(files, home, path) {
  const [section, event, , field] = path.map(String);
  if (section === "events") {
    return files.flatMap((file) => (field === undefined ? usesOfEvent(file, event) : usesOfField(file, event, field)));
  }
  const state = typeof path.at(-1) === "number" ? home.itemAround(path) : undefined;
  return state ? usesOfState(files, home, state) : usesOfKey(files, home, path);
}
