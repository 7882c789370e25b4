// Taking nodes to another place or file, with the keys and events that they need.
import { Refusal } from "../refusal.js";
import { JsonText } from "../text/json-text.js";
import { declarationSections, restyled } from "../text/style.js";
import { commentsIn, endOf, fieldsOf, find, itemsOf, pathOf, startsWith, textAt } from "../text/syntax.js";
import { nameBeside, pathFrom } from "./file-names.js";
import { eventsOf, keysSeenBy, mentionsIn } from "./mentions.js";
import { add, fragmentOf, newNode, replaceBy } from "./node-edits.js";
import { Outline } from "./outline.js";
import { placeNear } from "./places.js";

/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Edit } from "./node-edits.js" */
/** @import { Item, Role } from "./outline.js" */

/** A declaration, for the top of another file. @typedef {{section: string, name: string, fragment: string}} Need */
/** @typedef {{text: string, role?: Role, file?: string, needs?: Need[]}} Clipping Text from elsewhere has only `text`. */

/**
 * The keys and events that the items use, and that are declared outside them.
 * @param {Outline} outline
 * @param {Item[]} items
 * @param {(path: Path) => boolean} counts Whether the use at that path does.
 * @returns {Need[]}
 */
function needsOf(outline, items, counts = () => true) {
  const isInside = (/** @type {Json} */ { offset }) =>
    items.some(({ json }) => json && json.offset <= offset && offset < endOf(json));
  const declarations = mentionsIn(outline)
    .filter(({ json }) => isInside(json) && counts(pathOf(json)))
    .flatMap(
      ({ of, name, declaration }) =>
        declaration ?? (of === "event" ? outline.json.at(["events", name]) : undefined) ?? [],
    );
  return [...new Set(declarations)]
    .filter((json) => !isInside(json))
    .map((json) => {
      const [section, name] = pathOf(json).slice(-2).map(String);
      return { section, name, fragment: outline.json.fragmentOf(json) };
    });
}

/**
 * @param {Outline} outline
 * @param {Item[]} items
 * @param {boolean} withComments
 * @returns {Clipping}
 */
export function copy(outline, items, withComments = false) {
  const fragments = items.map((item) => fragmentOf(outline, item, withComments));
  const text = fragments.length === 1 ? fragments[0] : outline.json.open("[]").insert([0], fragments).text;
  if (items.some(({ role }) => role !== items[0].role)) {
    throw new Refusal("Nodes, services and states cannot be copied together.");
  }
  return { text, role: items[0].role, file: outline.name, needs: needsOf(outline, items) };
}

/**
 * @param {Outline} outline
 * @param {Json} json
 * @returns {Role}
 */
function guessRole({ vocabulary }, json) {
  const type = textAt(json, "type");
  if (type === undefined) {
    return "state";
  }
  return find(json, "interval") || (vocabulary.services.has(type) && !vocabulary.nodes.has(type)) ? "service" : "node";
}

/**
 * Gives `name`, or else that with the next free number, and takes it.
 * @param {string} name
 * @param {Set<unknown>} taken
 */
function claim(name, taken) {
  const stem = name.replace(/_\d+$/, "");
  for (let number = 2; taken.has(name); ++number) {
    name = `${stem}_${number}`;
  }
  taken.add(name);
  return name;
}

/**
 * Keeps the ids and the states' names of what was pasted apart from the rest, and its subtrees the same files.
 * @param {Outline} outline
 * @param {Path[]} pasted
 * @param {string} source The file that it came from.
 */
function settled(outline, pasted, source) {
  const tops = pasted.flatMap((path) => outline.itemAround(path) ?? []);
  const fresh = new Set(tops.flatMap(({ index }) => outline.items.slice(index, outline.tree.ends[index])));
  const old = outline.items.filter((item) => !fresh.has(item));
  const ids = new Set(old.map(({ json }) => textAt(json, "id")));
  const states = new Set(old.filter(({ parent }) => parent === tops[0].parent).map(({ json }) => textAt(json, "name")));
  /** @type {(json: Json | undefined, change: (text: string) => string) => import("../text/splices.js").Splice[]} */
  const rewrite = (json, change) => {
    const text = typeof json?.value === "string" ? change(json.value) : json?.value;
    return json && text !== json.value ? [{ start: json.offset, end: endOf(json), text: JSON.stringify(text) }] : [];
  };
  /** @type {Map<string, string>} */
  const newNames = new Map();
  const claimState = (/** @type {string} */ name) => {
    const claimed = claim(name, states);
    newNames.set(name, claimed);
    return claimed;
  };
  const names = tops.flatMap(({ json }) => rewrite(find(json, "name"), claimState));
  // States that were copied together lead to each other, and not to their originals.
  const targets = tops
    .filter(({ role }) => role === "state")
    .flatMap(({ json }) => itemsOf(find(json, "transitions")))
    .flatMap((json) => rewrite(find(json, "to"), (name) => newNames.get(name) ?? name));
  const fields = [...fresh].flatMap(({ json }) => [
    ...rewrite(find(json, "id"), (id) => claim(id, ids)),
    ...rewrite(find(json, "tree"), (path) =>
      source === outline.name ? path : pathFrom(outline.name, nameBeside(source, path)),
    ),
  ]);
  // A copy of a state was never known by the former names of its original.
  const renamed = tops.filter(({ json }) => names.some(({ start }) => start === find(json, "name")?.offset));
  return outline.json.splice([...names, ...targets, ...fields]).remove(renamed.map(({ path }) => [...path, "was"]));
}

/**
 * Declares what the file lacks.
 * @param {Outline} outline
 * @param {Item | undefined} parent Of the place that needs them.
 * @param {JsonText} json The outline's text, with edits that declare nothing.
 * @param {Need[]} needs
 */
function withNeeds(outline, parent, json, needs) {
  const keys = keysSeenBy(outline, parent);
  for (const { section, name, fragment } of needs) {
    if (section === "events" ? !json.at([section, name]) : !keys.has(name)) {
      json = withDeclaration(
        outline,
        json,
        [section, name],
        json.open(restyled(fragment, json.style)).remove([["was"]]).text,
      );
    }
  }
  return json;
}

/**
 * A file that declares one event must declare all that it names, so the first brings the others with it.
 * @param {Outline} outline
 * @param {JsonText} json
 * @param {Path} path
 * @param {string} fragment
 */
export function withDeclaration(outline, json, path, fragment) {
  const unlisted = path[0] === "events" && !json.at(["events"]) ? eventsOf(outline) : [];
  return unlisted.reduce((text, event) => text.set(["events", event], "{}"), json).set(path, fragment);
}

/**
 * @param {Outline} outline
 * @param {Item} near
 * @param {Clipping} clipping Its text is one node, state or service, a list of them, or a whole tree file.
 * @param {boolean} prefersBeside
 * @returns {Edit}
 */
export function paste(outline, near, { text, role, file = outline.name, needs = [] }, prefersBeside) {
  const source = new JsonText(text);
  const values =
    source.root?.type === "array" ? itemsOf(source.root) : [source.at(["root"]) ?? source.root ?? []].flat();
  if (values.length === 0 || !values.every((json) => textAt(json, "type") ?? textAt(json, "name"))) {
    throw new Refusal("The clipboard holds no node as JSON.");
  }
  const sections = source.at(["root"]) ? declarationSections : [];
  const declared = sections.flatMap((section) =>
    fieldsOf(source.at([section])).map(({ name, value }) => ({ section, name, fragment: source.fragmentOf(value) })),
  );
  const place = placeNear(near, role ?? guessRole(outline, values[0]), prefersBeside);
  const above = values[0] === source.root ? commentsIn(text.slice(0, values[0].offset).replace(/\r\n?/g, "\n")) : [];
  const fragments = values.map((json) =>
    restyled([...above, source.fragmentOf(json, true)].join("\n"), outline.json.style),
  );
  const { json, select = [] } = add(outline, place, fragments);
  const after = new Outline(outline.name, json, outline.vocabulary);
  return {
    json: withNeeds(after, after.itemAround(place)?.parent, settled(after, select, file), [...needs, ...declared]),
    select,
  };
}

/**
 * Moves a branch into a new file, and calls that from its place. Its keys become params.
 * @param {Outline} outline
 * @param {Item} item
 * @param {string} name The new file's.
 * @returns {Edit}
 */
export function extract(outline, item, name) {
  const { json, vocabulary } = outline;
  const { subtree } = vocabulary;
  if (!subtree || item.role !== "node") {
    throw new Refusal("Only a node can become a subtree.");
  }
  const needs = needsOf(outline, [item], (path) => !startsWith(path, [...item.path, "weight"]));
  const passed = needs.filter(({ section }) => section === "blackboard");
  const bindings = passed.map((key) => [key.name, json.object({ key: JSON.stringify(key.name) })]);
  const schema = textAt(json.root, "$schema");
  const { lineEnd, indent } = json.style;
  let made = new JsonText(`{${lineEnd}${indent}"root": {}${lineEnd}}${lineEnd}`);
  const caller = replaceBy(outline, item, (branch) => {
    made = made.set(["root"], branch);
    const call = json.open(newNode(json, subtree, { tree: JSON.stringify(pathFrom(outline.name, name)) }));
    return bindings.reduce((node, [key, binding]) => node.set(["params", key], binding), call).text;
  });
  const isRelative = schema !== undefined && !/^([a-z]+:|\/)/i.test(schema);
  made = made.set(
    ["$schema"],
    JSON.stringify(
      isRelative ? `./${pathFrom(name, nameBeside(outline.name, schema))}`.replace("./../", "../") : schema,
    ),
  );
  const alone = new Outline(name, made, vocabulary);
  const text = withNeeds(alone, undefined, settled(alone, [["root"]], outline.name), needs).text;
  return { json: caller, select: [item.path], others: new Map([[name, text]]) };
}
