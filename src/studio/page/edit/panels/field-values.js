// Between the JSON of a field and the text in its control.
import { jsonFor } from "../../typed-values.js";
import { itemsOf, parse, textAt } from "../text/syntax.js";

/** @import { JsonText } from "../text/json-text.js" */
/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Item } from "../tree/outline.js" */

/** @typedef {"value" | "key" | "expr"} Form */

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {Path} path
 * @property {string} type A value type; or "any", "flag", "comment", "names", "expression", "key name" or "event name".
 * @property {Form[]} [forms] It is only a value unless this says otherwise.
 * @property {Item} [scope] It sees this item's keys.
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {boolean} [isRequired]
 * @property {boolean} [isName] Typing in it counts only once it is finished.
 * @property {string} [shown] With `commit`, it stands for something other than the value at `path`.
 * @property {(text: string) => unknown} [commit]
 */

const plainTexts = ["comment", "expression", "key name", "event name"];

/**
 * @param {Field} field
 * @param {Json | undefined} value
 * @returns {Form}
 */
export function formOf({ forms = ["value"] }, value) {
  return forms.find((form) => form !== "value" && textAt(value, form) !== undefined) ?? forms[0];
}

/**
 * What is typed in the field, in that form.
 * @param {Field} field
 * @param {Form} form
 */
export function sortOf({ type }, form) {
  return { value: type, key: "key name", expr: "expression" }[form];
}

/**
 * @param {Field} field
 * @param {Form} form
 * @param {string} typed
 * @returns {string | undefined} Empty text gives nothing, which leaves the field out.
 */
function literalFor(field, form, typed) {
  const sort = sortOf(field, form);
  if (typed.trim() === "") {
    return undefined;
  }
  if (plainTexts.includes(sort) || (field.choices && sort !== "bool")) {
    return JSON.stringify(sort.endsWith(" name") ? typed.trim() : typed);
  }
  if (sort === "names") {
    return `[${typed
      .split(/[,，、]/)
      .filter((name) => name.trim())
      .map((name) => JSON.stringify(name.trim()))
      .join(", ")}]`;
  }
  // People leave out the zero of 0.5, and JSON does not allow that.
  const json = jsonFor(typed, sort).replace(/^(-?)\./, "$10.");
  const isText = !["bool", "int", "float", "entity", "vec3"].includes(sort) && !sort.endsWith("[]");
  return isText && !parse(json) ? JSON.stringify(typed) : json;
}

/**
 * @param {Field} field
 * @param {JsonText} json
 */
export function shownText(field, json) {
  const value = json.at(field.path);
  const form = formOf(field, value);
  const text = form === "value" ? textAt(value) : textAt(value, form);
  if (field.shown !== undefined || !value) {
    return field.shown ?? "";
  }
  if (field.type === "names") {
    return itemsOf(value)
      .map((name) => name.value)
      .join(", ");
  }
  // A one-line control would drop the line ends from its value.
  if (text !== undefined && /[\r\n]/.test(text) && field.type !== "comment") {
    return sortOf(field, form) === "expression" ? text.replace(/[\r\n]+/g, " ") : JSON.stringify(text);
  }
  const needsNoQuotes =
    text !== undefined && (form !== "value" || literalFor(field, form, text) === JSON.stringify(text));
  return needsNoQuotes ? text : json.sourceOf(value).replace(/\s*[\r\n]\s*/g, " ");
}

/**
 * The fragment for what was typed.
 * @param {Field} field
 * @param {Form} form
 * @param {string} typed
 * @param {JsonText} json
 */
export function fragmentFor(field, form, typed, json) {
  const literal = literalFor(field, form, typed);
  // An empty binding stays, since nothing else would remember its form.
  const isKept = form !== "value" && (literal !== undefined || form !== field.forms?.[0]);
  return isKept ? json.object({ [form]: literal ?? '""' }) : literal;
}

/**
 * Such as "float, 0 to 10".
 * @param {Field} field
 */
export function rangeText({ type, min, max }) {
  if (min !== undefined && max !== undefined) {
    return `${type}, ${min} to ${max}`;
  }
  return [type, min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`]
    .filter(Boolean)
    .join(", ");
}
