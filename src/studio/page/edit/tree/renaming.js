import { Refusal } from "../refusal.js";
import { spliced } from "../text/splices.js";
import { endOf, fieldsOf, find, itemsOf, textAt } from "../text/syntax.js";
import { eventsOf, isName, keysOf, mentionsIn } from "./mentions.js";
import { usesOf } from "./uses.js";

/** @import { JsonText } from "../text/json-text.js" */
/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Edit } from "./node-edits.js" */
/** @import { Outline } from "./outline.js" */
/** @import { Use } from "./uses.js" */

export const notAName = "A name has letters, digits and _, starts with no digit, and is not true, false or none.";

/**
 * The names that the thing at `path` may not take, since some use would then mean something else.
 * @param {Outline} outline
 * @param {Path} path
 */
function takenNames(outline, path) {
  const holder = outline.json.at(path.slice(0, -1));
  if (typeof path.at(-1) === "number") {
    return itemsOf(holder).map((state) => textAt(state, "name"));
  }
  if (path[0] === "events" && path.length > 2) {
    return fieldsOf(holder).map(({ name }) => name);
  }
  // A key hides an event only in an expression.
  const read = mentionsIn(outline).filter(({ of, name, json }) => of === "event" && json.value !== name);
  return [
    ...keysOf(outline).map(({ name }) => name),
    ...(path[0] === "events" ? eventsOf(outline) : read.map(({ name }) => name)),
  ];
}

/**
 * @param {JsonText} json
 * @param {Use[]} uses
 * @param {string} old
 * @param {string} name
 */
function withNamesReplaced(json, uses, old, name) {
  /** @type {Map<Json, number[]>} */
  const starts = new Map();
  uses.forEach((use) => starts.set(use.json, [...(starts.get(use.json) ?? []), use.start]));
  return json.splice(
    [...starts].map(([string, each]) => {
      const value = spliced(
        String(string.value),
        each.map((start) => ({ start, end: start + old.length, text: name })),
      );
      return { start: string.offset, end: endOf(string), text: JSON.stringify(value) };
    }),
  );
}

/**
 * @param {JsonText} json
 * @param {Path} path The declaration's, under its new name.
 * @param {string | undefined} old
 * @param {string} name
 */
function withFormerName(json, path, old, name) {
  const list = [...path, "was"];
  const former = itemsOf(json.at(list));
  const stale = former.flatMap(({ value }, rank) => (value === name || value === old ? [[...list, rank]] : []));
  const trimmed = json.remove(stale.length === former.length ? [list] : stale);
  return old === undefined ? trimmed : trimmed.insert([...list, 0], [JSON.stringify(old)]);
}

/**
 * Renames a key, an event, an event's field or a state wherever it is used.
 * @param {Outline[]} files
 * @param {Outline} home
 * @param {Path} path As usesOf() takes it.
 * @param {string} name
 * @param {(file: string, name: string) => boolean} isSaved Only a name that was saved can be in a game or a save.
 * @returns {Edit}
 */
export function rename(files, home, path, name, isSaved) {
  const isState = typeof path.at(-1) === "number";
  const old = isState ? textAt(home.json.at(path), "name") : String(path.at(-1));
  if (old === undefined || old === name) {
    return { json: old === name ? home.json : home.json.set([...path, "name"], JSON.stringify(name)) };
  }
  const uses = usesOf(files, home, path);
  const isFreeText =
    (isState || (path[0] === "events" && path.length === 2)) && uses.every(({ json }) => json.value === old);
  if (!name || (!isFreeText && !isName(name))) {
    throw new Refusal(name ? notAName : "It needs a name.");
  }
  /** @type {Map<string, JsonText>} */
  const texts = new Map();
  for (const outline of new Set(uses.map((use) => use.outline))) {
    const own = uses.filter((use) => use.outline === outline);
    const isAffected = outline === home || (!isState && (path[0] === "events" || own.some(({ declares }) => declares)));
    if (isAffected && takenNames(outline, path).includes(name)) {
      throw new Refusal(`"${name}" is taken in ${outline.name}.`);
    }
    let json = withNamesReplaced(outline.json, own, old, name);
    for (const { declares } of own) {
      const renamed = isState ? declares : declares && [...declares.slice(0, -1), name];
      if (renamed && find(json.root, ...renamed)?.type === "object") {
        json = withFormerName(json, renamed, isSaved(outline.name, old) ? old : undefined, name);
      }
    }
    texts.set(outline.name, json);
  }
  const others = [...texts].filter(([file]) => file !== home.name);
  return { json: texts.get(home.name) ?? home.json, others: new Map(others.map(([file, { text }]) => [file, text])) };
}
