// What a tree may name, as the compiler tells it. docs/compiling.md describes the fields.

/** @import { Traits } from "../../format.js" */

/**
 * @typedef {object} ParamType
 * @property {string} name
 * @property {string} type
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {boolean} [optional]
 * @property {boolean} [literal_only]
 * @property {boolean} [output]
 * @property {boolean} [condition]
 * @property {boolean} [key_name]
 * @property {boolean} [any_value]
 * @property {boolean} [any_output]
 * @property {boolean} [any_list]
 */

/** @typedef {"action" | "condition" | "service" | "decorator" | "composite" | "subtree" | "machine"} Kind */

/**
 * @typedef {object} NodeType
 * @property {string} name
 * @property {Kind} kind
 * @property {boolean} [builtin]
 * @property {boolean} [isUnlisted] The compiler does not know it, so its kind is a guess.
 * @property {string} [description]
 * @property {ParamType[]} [params]
 * @property {boolean} [any_params]
 * @property {string[]} [aborts]
 * @property {boolean} [takes_force]
 * @property {Traits & {has_event_fields?: boolean}} [traits]
 */

/** @typedef {{name: string, choices?: string[], default?: unknown}} ValueType */

export class Vocabulary {
  /** @param {{nodes?: NodeType[], types?: ValueType[], functions?: string[], lists_game_types?: boolean}} data */
  constructor({ nodes = [], types = [], functions = [], lists_game_types: listsGameTypes = false }) {
    const byName = (/** @type {NodeType[]} */ some) => new Map(some.map((type) => [type.name, type]));
    this.nodes = byName(nodes.filter(({ kind }) => kind !== "service"));
    this.services = byName(nodes.filter(({ kind }) => kind === "service"));
    this.valueTypes = new Map(types.map((type) => [type.name, type]));
    /** Each is such as "min(a, b)". */
    this.functions = functions;
    this.listsGameTypes = listsGameTypes;
  }

  /** There is none if the game's own type hides it. */
  get subtree() {
    return [...this.nodes.values()].find(({ kind }) => kind === "subtree");
  }

  get valueTypeNames() {
    return ["", "[]"].flatMap((ending) => [...this.valueTypes.keys()].map((name) => name + ending));
  }
}
