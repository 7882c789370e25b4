// The types that the palette and the chooser offer.
import { orderOf } from "../tree.js";
import { shortName } from "../wording.js";
import { pathFrom } from "./tree/file-names.js";

/** @import { Choice } from "./chooser.js" */
/** @import { EditModel } from "./model.js" */
/** @import { Kind, NodeType } from "./tree/vocabulary.js" */

/** A type, with the fields that a new node of it starts with. @typedef {{type: NodeType, fields?: Record<string, string>}} Template */

/** @type {Kind[]} */
const kindsInOrder = ["composite", "machine", "action", "condition", "decorator", "subtree", "service"];

/**
 * @param {NodeType} type
 * @returns {Choice<Template>}
 */
function choiceOf(type) {
  const { name, kind, description, isUnlisted } = type;
  const note = isUnlisted ? `the game's ${kind}` : kind;
  return {
    label: name,
    value: { type },
    note,
    description,
    symbol: kind === "composite" ? (orderOf(type.traits ?? {}) ?? "selector") : kind,
  };
}

/**
 * Without a list of the game's types, those that the file already uses stand in for it.
 * @param {EditModel} model
 * @returns {Choice<Template>[]}
 */
export function typeChoices(model) {
  const { vocabulary, trees } = model.workspace;
  const { subtree } = vocabulary;
  const used = vocabulary.listsGameTypes
    ? []
    : (model.outline?.items ?? []).flatMap(({ type }) => (type?.isUnlisted ? [type] : []));
  const types = [
    ...vocabulary.nodes.values(),
    ...vocabulary.services.values(),
    ...new Map(used.map((type) => [type.name, type])).values(),
  ];
  const rankOf = (/** @type {NodeType} */ { kind, builtin }) =>
    2 * kindsInOrder.indexOf(kind) + Number(Boolean(builtin));
  const files = trees.flatMap((name) => {
    const fields = { tree: JSON.stringify(pathFrom(model.name, name)) };
    return subtree && name !== model.name
      ? [
          {
            ...choiceOf(subtree),
            label: shortName(name),
            description: `Runs ${name}.`,
            value: { type: subtree, fields },
          },
        ]
      : [];
  });
  return [...types.sort((left, right) => rankOf(left) - rankOf(right)).map(choiceOf), ...files];
}

/**
 * Offers any name as one of the game's types, unless there is a list of those.
 * @param {EditModel} model
 * @param {Kind[]} kinds
 */
export function inventTypes(model, kinds) {
  return (/** @type {string} */ name) =>
    (model.workspace.vocabulary.listsGameTypes ? [] : kinds).map((kind) => ({
      ...choiceOf({ name, kind, isUnlisted: true, any_params: true }),
      note: `new ${kind}`,
      description: "There is no graft.nodes.json, so this is taken for one of the game's types.",
    }));
}
