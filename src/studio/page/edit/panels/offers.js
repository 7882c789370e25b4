// The names that each sort of field completes.
import { fieldsOf, find, textAt } from "../text/syntax.js";
import { pathFrom } from "../tree/file-names.js";
import { constants, declarationsIn, eventsOf, keysSeenBy, namePattern } from "../tree/mentions.js";

/** @import { EditModel } from "../model.js" */
/** @import { Item, Outline } from "../tree/outline.js" */
/** @import { Offer } from "./completion.js" */

const lastWord = new RegExp(String.raw`(?:(${namePattern})\.)?(${namePattern})?$`);

/** @param {string} name @param {string} [note] */
function named(name, note) {
  return { label: name, value: name, note };
}

/**
 * @param {Outline} outline
 * @param {Item | undefined} scope
 * @param {string} [type] Those of this type come first.
 */
function keyChoices(outline, scope, type) {
  const keys = [...keysSeenBy(outline, scope).values()].map(({ name, json }) => named(name, textAt(json, "type")));
  return [...keys.filter(({ note }) => note === type), ...keys.filter(({ note }) => note !== type)];
}

/**
 * @param {Outline} outline
 * @param {Item | undefined} scope
 * @param {string} before
 * @returns {Offer | undefined}
 */
function expressionOffer(outline, scope, before) {
  const [, owner, word = ""] = before.match(lastWord) ?? [];
  const start = before.length - word.length;
  const isInText = before.split("'").length % 2 === 0;
  if (isInText || (!owner && /[\d.]$/.test(before.slice(0, start)))) {
    return undefined;
  }
  if (owner) {
    const key = keysSeenBy(outline, scope).get(owner);
    const axes = textAt(key?.json, "type") === "vec3" ? ["x", "y", "z"].map((axis) => named(axis, "float")) : [];
    const fields = fieldsOf(outline.json.at(["events", owner, "data"])).map(({ name, value }) =>
      named(name, textAt(value)),
    );
    return { start, choices: key ? axes : fields };
  }
  const events = declarationsIn(outline, ["events"]).filter(({ json }) => find(json, "data"));
  const functions = outline.vocabulary.functions.map((signature) => ({
    label: signature.replace(/\(.*/, ""),
    value: signature.replace(/\(.+\)/, "("),
    note: signature,
  }));
  return {
    start,
    choices: [
      ...keyChoices(outline, scope),
      ...events.map(({ name }) => named(name, "event")),
      ...functions,
      ...constants.map((name) => named(name)),
    ],
  };
}

/**
 * @param {EditModel} model
 * @param {{sort: string, type: string, scope?: Item}} field
 * @param {string} before
 * @returns {Offer | undefined}
 */
export function offerFor({ outline, workspace }, { sort, type, scope }, before) {
  if (!outline) {
    return undefined;
  }
  switch (sort) {
    case "expression":
      return expressionOffer(outline, scope, before);
    case "key name":
      return { start: 0, choices: keyChoices(outline, scope, type) };
    case "event name":
      return {
        start: 0,
        choices: eventsOf(outline)
          .filter((name) => name && (name !== before || outline.json.at(["events", name])))
          .map((name) => named(name)),
      };
    case "tree":
      return {
        start: 0,
        choices: workspace.trees
          .filter((name) => name !== outline.name)
          .map((name) => named(pathFrom(outline.name, name))),
      };
    default:
      return undefined;
  }
}
