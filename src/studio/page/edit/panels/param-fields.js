// The fields of a node's params, made from its type's declaration.
import { fieldsOf, find, textAt } from "../text/syntax.js";
import { declarationsIn, eventParamOf, keysSeenBy } from "../tree/mentions.js";

/** @import { EditModel } from "../model.js" */
/** @import { Item, Outline } from "../tree/outline.js" */
/** @import { ParamType } from "../tree/vocabulary.js" */
/** @import { Field, Form } from "./field-values.js" */

/** @typedef {Omit<Field, "path">} ParamField */

/** @type {Form[]} */
export const allForms = ["value", "key", "expr"];

/**
 * @param {Outline} outline
 * @param {Item} item
 * @param {ParamType} param
 * @returns {Pick<Field, "type" | "forms">}
 */
function controlOf(outline, item, param) {
  if (param.condition || param.key_name || param.name === eventParamOf(item)) {
    const nameOf = param.key_name ? "key name" : "event name";
    return { type: param.condition ? "expression" : nameOf };
  }
  if (param.any_value) {
    const keyParam = item.type?.params?.find((other) => other.key_name)?.name ?? "";
    const key = keysSeenBy(outline, item).get(textAt(item.json, "params", keyParam) ?? "");
    return { type: textAt(key?.json, "type") ?? "any", forms: allForms };
  }
  const type = param.any_output || param.any_list ? "any" : param.type;
  if (param.output || param.any_output) {
    return { type, forms: ["key"] };
  }
  return { type, forms: param.literal_only ? ["value"] : allForms };
}

/**
 * A SubTree's params are the keys of its file.
 * @param {EditModel} model
 * @param {Item} item
 * @returns {ParamField[]}
 */
function calleeFields(model, item) {
  const file = model.workspace.files.get(model.calleeOf(item) ?? "");
  return (file ? declarationsIn(model.outlineOf(file), ["blackboard"]) : []).map(({ name, json }) => {
    const value = find(json, "default");
    const fallback = value && (textAt(value) ?? file?.json.sourceOf(value));
    return {
      label: name,
      type: textAt(json, "type") ?? "any",
      forms: allForms,
      default: fallback,
      description: textAt(json, "comment"),
    };
  });
}

/**
 * @param {Outline} outline
 * @param {Item} item
 * @returns {ParamField[]}
 */
function eventFields(outline, item) {
  const { has_event_fields: hasFields, reads_event: isRead } = item.type?.traits ?? {};
  const event = hasFields ? textAt(item.json, "params", eventParamOf(item) ?? "") : undefined;
  const fields = event === undefined ? [] : fieldsOf(outline.json.at(["events", event, "data"]));
  return fields.map(({ name, value }) => ({
    label: name,
    type: textAt(value) ?? "any",
    forms: isRead ? ["key"] : allForms,
  }));
}

/**
 * Params that the file gives and the type lacks come last, so that they can be emptied.
 * @param {EditModel} model
 * @param {Outline} outline
 * @param {Item} item
 * @returns {Field[]}
 */
export function paramFields(model, outline, item) {
  /** @type {ParamField[]} */
  const declared = (item.type?.params ?? []).map((param) => ({
    ...param,
    ...controlOf(outline, item, param),
    label: param.name,
    isRequired: param.default === undefined && !param.optional,
  }));
  const given = fieldsOf(find(item.json, "params")).map(({ name }) => ({ label: name, type: "any", forms: allForms }));
  const all = [...declared, ...calleeFields(model, item), ...eventFields(outline, item), ...given];
  return all
    .filter(({ label }, rank) => all.findIndex((other) => other.label === label) === rank)
    .map((field) => ({ ...field, path: [...item.path, "params", field.label], scope: item }));
}
