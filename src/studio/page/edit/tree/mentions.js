// Finds where a file names keys, events and other files' keys. It works on files with errors, and on disabled
// nodes, of which the compiler can say nothing.
import { keySections } from "../text/style.js";
import { fieldsOf, find, itemsOf, textAt } from "../text/syntax.js";
import { nameBeside } from "./file-names.js";

/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Item, Outline } from "./outline.js" */

/** @typedef {{name: string, path: Path, json: Json}} Declaration */

/**
 * @typedef {object} Mention
 * @property {"key" | "event" | "field" | "argument"} of An argument is a SubTree's param.
 * @property {string} name
 * @property {string} [owner] A field's event, or an argument's file.
 * @property {Json} [declaration] A key's.
 * @property {Json} json The string that holds the name, which may be a field's name.
 * @property {number} start Where the name is in that string.
 * @property {Item} item
 */

export const namePattern = String.raw`[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*`;
/** It passes over text, numbers and the fields of other things, so that it finds no name in them. */
const tokenPattern = new RegExp(
  String.raw`'[^']*'?|\d[\w.]*|\.\s*${namePattern}|(${namePattern})(\s*\(|\s*\.\s*(${namePattern}))?`,
  "g",
);
export const constants = ["true", "false", "none"];

/**
 * Whether an expression could hold it.
 * @param {string} text
 */
export function isName(text) {
  return new RegExp(`^${namePattern}$`).test(text) && !constants.includes(text);
}

/**
 * The sections of keys that an item sees, the innermost first.
 * @param {Item | undefined} item
 * @returns {Path[]}
 */
function scopesOf(item) {
  return item ? [[...item.path, "blackboard"], ...scopesOf(item.parent)] : keySections.map((section) => [section]);
}

/**
 * @param {Outline} outline
 * @param {Path} scope
 * @returns {Declaration[]}
 */
export function declarationsIn(outline, scope) {
  return fieldsOf(outline.json.at(scope)).map(({ name, value }) => ({ name, path: [...scope, name], json: value }));
}

/**
 * @param {Outline} outline
 * @param {Item | undefined} item
 */
export function keysSeenBy(outline, item) {
  const declarations = scopesOf(item).flatMap((scope) => declarationsIn(outline, scope));
  return new Map([...declarations].reverse().map((key) => [key.name, key]));
}

/**
 * All keys that the file declares, in any scope.
 * @param {Outline} outline
 */
export function keysOf(outline) {
  const owners = outline.items.filter(({ json }) => find(json, "blackboard"));
  const scopes = [...scopesOf(undefined), ...owners.map(({ path }) => [...path, "blackboard"])];
  return scopes.flatMap((scope) => declarationsIn(outline, scope));
}

/**
 * The param that names the item's event, if it has one.
 * @param {Item} item
 */
export function eventParamOf({ type }) {
  return type?.traits?.reads_event ?? type?.traits?.sends_event;
}

class Finder {
  /** @type {Mention[]} */
  mentions = [];

  /** @param {Outline} outline */
  constructor(outline) {
    this.outline = outline;
    this.fileKeys = keysSeenBy(outline, undefined);
    outline.items.forEach((item) => this.#visit(item));
  }

  /** @param {Item} item */
  #visit(item) {
    // A node's own keys are hidden from its weight.
    this.#binding(find(item.json, "weight"), item, item.parent);
    this.#binding(find(item.json, "tree"), item, item);
    this.#params(item);
    for (const transition of itemsOf(find(item.json, "transitions"))) {
      this.#note("event", find(transition, "event"), item);
      this.#expression(find(transition, "when"), item, item);
    }
  }

  /** @param {Item} item */
  #params(item) {
    const { json, type } = item;
    const subtree = textAt(json, "tree");
    const event = textAt(json, "params", eventParamOf(item) ?? "");
    for (const { name, nameJson, value } of fieldsOf(find(json, "params"))) {
      const param = type?.params?.find((candidate) => candidate.name === name);
      if (subtree !== undefined) {
        this.#note("argument", nameJson, item, { owner: nameBeside(this.outline.name, subtree) });
      } else if (!param && type?.traits?.has_event_fields) {
        this.#note("field", nameJson, item, { owner: event });
      }
      if (value.type === "object") {
        this.#binding(value, item, item);
      } else if (param?.condition) {
        this.#expression(value, item, item);
      } else if (param?.key_name) {
        this.#key(value, item, item);
      } else if (name === eventParamOf(item)) {
        this.#note("event", value, item);
      }
    }
  }

  /**
   * @param {string} name
   * @param {Item | undefined} scope
   * @returns {Json | undefined}
   */
  #declarationOf(name, scope) {
    return scope
      ? (find(scope.json, "blackboard", name) ?? this.#declarationOf(name, scope.parent))
      : this.fileKeys.get(name)?.json;
  }

  /** @param {Mention["of"]} of @param {Json | undefined} json @param {Item} item @param {Partial<Mention>} more */
  #note(of, json, item, more = {}) {
    if (json && typeof json.value === "string") {
      this.mentions.push({ of, name: json.value, json, start: 0, item, ...more });
    }
  }

  /** @param {Json | undefined} json @param {Item} item @param {Item | undefined} scope */
  #key(json, item, scope) {
    this.#note("key", json, item, { declaration: json && this.#declarationOf(String(json.value), scope) });
  }

  /** @param {Json | undefined} json @param {Item} item @param {Item | undefined} scope */
  #binding(json, item, scope) {
    this.#key(find(json, "key"), item, scope);
    this.#expression(find(json, "expr"), item, scope);
  }

  /** @param {Json | undefined} json @param {Item} item @param {Item | undefined} scope */
  #expression(json, item, scope) {
    for (const { 0: whole, 1: name, 2: after, 3: field, index } of (textAt(json) ?? "").matchAll(tokenPattern)) {
      if (!name || after?.endsWith("(") || constants.includes(name)) {
        continue;
      }
      const declaration = this.#declarationOf(name, scope);
      if (field && !declaration) {
        this.#note("event", json, item, { name, start: index });
        this.#note("field", json, item, { name: field, start: index + whole.length - field.length, owner: name });
      } else {
        this.#note("key", json, item, { name, start: index, declaration });
      }
    }
  }
}

/** @type {WeakMap<Outline, Mention[]>} */
const known = new WeakMap();

/** @param {Outline} outline */
export function mentionsIn(outline) {
  const mentions = known.get(outline) ?? new Finder(outline).mentions;
  known.set(outline, mentions);
  return mentions;
}

/**
 * The events that the file declares or names.
 * @param {Outline} outline
 */
export function eventsOf(outline) {
  const named = mentionsIn(outline).filter(({ of }) => of === "event");
  return [...new Set([...declarationsIn(outline, ["events"]), ...named].map(({ name }) => name))];
}
