import { Tree } from "../../tree.js";
import { Lines } from "../text/lines.js";
import { difference } from "../text/splices.js";
import { fieldsOf, find, itemsOf, pathAtOffset, textAt } from "../text/syntax.js";

/** @import { Argument, Transition, TreeNode, TypeData } from "../../format.js" */
/** @import { JsonText } from "../text/json-text.js" */
/** @import { Json, Path } from "../text/syntax.js" */
/** @import { Kind, NodeType, Vocabulary } from "./vocabulary.js" */

/** @typedef {"node" | "service" | "state"} Role */

/**
 * A node, a service or a state of the file. One without `json` is a gap: a place where one is missing.
 * @typedef {object} Item
 * @property {Path} path
 * @property {Role} role
 * @property {Json} [json]
 * @property {NodeType} [type] A state has none.
 * @property {Item} [parent]
 * @property {number} index In the outline's tree.
 * @property {boolean} isDisabled It is, or something above it is.
 */

export const stateSlots = ["enter", "child", "exit"];
/** The compiler refuses far fewer levels than this. */
const deepestDrawn = 600;

/**
 * For a type that the compiler does not know.
 * @param {Json} node
 * @returns {Kind}
 */
function guessKind(node) {
  /** @type {[string, Kind][]} */
  const signs = [
    ["states", "machine"],
    ["children", "composite"],
    ["child", "decorator"],
    ["tree", "subtree"],
  ];
  const leaf = textAt(node, "editor", "kind") === "condition" ? "condition" : "action";
  return signs.find(([field]) => find(node, field))?.[1] ?? leaf;
}

/** One file's text as a tree that the diagram can draw, whatever errors it has. Subtrees stay closed. */
export class Outline {
  /** @type {Item[]} In tree order. */
  items = [];
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {Map<Json | string, Item>} A gap is known by its path. */
  #itemsByJson = new Map();
  /** @type {Map<NodeType | undefined, number>} */
  #typeIndexes = new Map();

  /**
   * @param {string} name The file's.
   * @param {JsonText} json
   * @param {Vocabulary} vocabulary
   * @param {Outline} [before] An earlier version, whose folding should last.
   */
  constructor(name, json, vocabulary, before) {
    this.name = name;
    this.json = json;
    this.vocabulary = vocabulary;
    this.lines = new Lines(json.text);
    this.#add(json.at(["root"]), ["root"], "node", undefined);
    /** @type {Tree} */
    this.tree = new Tree({
      number: (before?.tree.data.number ?? 0) + 1,
      path: name,
      nodes: this.#nodes,
      types: [...this.#typeIndexes.keys()].map((type) => typeData(type)),
      scopes: [],
      descriptions: {},
      kept: before && this.#counterpartsIn(before),
    });
  }

  /**
   * The innermost item that holds the value at `path`.
   * @param {Path} path
   */
  itemAround(path) {
    let found = this.#itemsByJson.get(JSON.stringify(path));
    let json = found ? undefined : this.json.root;
    for (const step of path) {
      json = find(json, step);
      found = (json && this.#itemsByJson.get(json)) ?? found;
    }
    return found;
  }

  /** @param {{line: number, column: number}} place */
  pathAt(place) {
    return this.json.root ? pathAtOffset(this.json.root, this.lines.offsetOf(place)) : [];
  }

  /** @param {Item} item */
  childrenOf(item) {
    return this.tree.children[item.index].map((index) => this.items[index]).filter(({ json }) => json);
  }

  /** @param {Outline} before */
  #counterpartsIn(before) {
    const { start, end, text } = difference(before.json.text, this.json.text);
    const byOffset = new Map(this.items.map(({ json, index }) => [json?.offset, index]));
    return before.items.map(({ json }) => {
      const offset = json?.offset ?? start;
      return byOffset.get(offset < end ? offset : offset + text.length - (end - start)) ?? null;
    });
  }

  /**
   * @param {Json | undefined} json
   * @param {Path} path
   * @param {Role} role
   * @param {Item | undefined} parent
   */
  #add(json, path, role, parent) {
    const type = json && role !== "state" ? this.#typeOf(json, role) : undefined;
    const isDisabled = Boolean(parent?.isDisabled) || find(json, "disabled")?.value === true;
    /** @type {Item} */
    const item = { path, role, json, type, parent, index: this.items.length, isDisabled };
    this.items.push(item);
    this.#nodes.push(this.#describe(item));
    this.#itemsByJson.set(json ?? JSON.stringify(path), item);
    if (json && role !== "service" && path.length < deepestDrawn) {
      this.#addMembers(item);
    }
    return item.index;
  }

  /**
   * @param {Json} json
   * @param {Role} role
   * @returns {NodeType}
   */
  #typeOf(json, role) {
    const name = textAt(json, "type") ?? "?";
    const listed = (role === "service" ? this.vocabulary.services : this.vocabulary.nodes).get(name);
    return listed ?? { name, kind: role === "service" ? role : guessKind(json), any_params: true, isUnlisted: true };
  }

  /** @param {Item} item */
  #addMembers(item) {
    const { json, path, role, type } = item;
    const addList = (/** @type {string} */ field, /** @type {Role} */ memberRole) =>
      itemsOf(find(json, field)).map((member, rank) => this.#add(member, [...path, field, rank], memberRole, item));
    addList("services", "service");
    addList("children", "node");
    const states = addList("states", "state");
    for (const slot of role === "state" ? stateSlots : ["child"]) {
      if (find(json, slot) || type?.kind === "decorator") {
        this.#add(find(json, slot), [...path, slot], "node", item);
      }
    }
    if (type?.kind === "machine" && states.length === 0) {
      this.#add(undefined, [...path, "states", 0], "state", item);
    } else if (type?.kind === "composite" && itemsOf(find(json, "children")).length === 0) {
      this.#add(undefined, [...path, "children", 0], "node", item);
    } else if (type?.kind === "machine") {
      const statesByName = new Map(states.map((state) => [this.#nodes[state].label, state]));
      [item.index, ...states].forEach((owner) => this.#addTransitions(this.items[owner], item, statesByName));
    }
  }

  /**
   * @param {Item} owner
   * @param {Item} machine
   * @param {Map<string | undefined, number>} states
   */
  #addTransitions(owner, machine, states) {
    this.#nodes[owner.index].transitions = itemsOf(find(owner.json, "transitions")).map((json, rank) => {
      const number = (/** @type {string} */ field) =>
        find(json, field) ? Number(find(json, field)?.value) : undefined;
      const node = (/** @type {string} */ field) =>
        find(json, field)?.type === "object"
          ? this.#add(find(json, field), [...owner.path, "transitions", rank, field], "node", machine)
          : undefined;
      /** @type {Transition} */
      const transition = {
        line: this.lines.lineOf(json.offset),
        to: states.get(textAt(json, "to")),
        targetName: textAt(json, "to"),
        finish: textAt(json, "finish"),
        back: find(json, "back")?.value === true,
        force: find(json, "force")?.value === true,
        event: textAt(json, "event"),
        on: textAt(json, "on"),
        after: number("after"),
        for: number("for"),
        when: textAt(json, "when"),
        predicate: node("when"),
        do: node("do"),
      };
      return transition;
    });
  }

  /**
   * @param {string} name
   * @param {Json} value
   * @returns {Argument}
   */
  #argument(name, value) {
    const binding = textAt(value, "key") ?? textAt(value, "expr");
    const literal = value.children ? this.json.sourceOf(value).replace(/\s+/g, " ") : this.json.sourceOf(value);
    return { name, text: binding ?? literal, bound: binding !== undefined };
  }

  /**
   * @param {Item} item
   * @returns {TreeNode}
   */
  #describe({ json, path, role, type, parent }) {
    const place = { file: this.name, line: this.lines.lineOf(json?.offset ?? 0), column: 1, parent: parent?.index };
    if (!json) {
      return { ...place, type: `Add a ${role}…`, kind: "action" };
    }
    const comment = textAt(json, "comment");
    if (!type) {
      const final = find(json, "final")?.value === true;
      return { ...place, type: role, kind: "state", label: textAt(json, "name") ?? "?", comment, final };
    }
    const listed = type.isUnlisted ? undefined : type;
    this.#typeIndexes.set(listed, this.#typeIndexes.get(listed) ?? this.#typeIndexes.size);
    const weight = find(json, "weight");
    const subtreeKey = textAt(json, "tree", "key");
    return {
      ...place,
      type: type.name,
      typeIndex: this.#typeIndexes.get(listed),
      kind: type.kind === "subtree" ? "decorator" : type.kind,
      id: textAt(json, "id"),
      label: parent?.role === "state" ? String(path.at(-1)) : undefined,
      comment,
      abort: textAt(json, "abort")?.replace(/^none$/, ""),
      force: find(json, "force")?.value === true,
      subtree: textAt(json, "tree"),
      subtreeKey,
      interval: Number(find(json, "interval")?.value ?? 0),
      onStart: find(json, "on_start")?.value === true,
      weight: weight && this.#argument("weight", weight),
      params: fieldsOf(find(json, "params")).map(({ name, value }) => this.#argument(name, value)),
    };
  }
}

/**
 * @param {NodeType | undefined} type
 * @returns {TypeData}
 */
function typeData(type) {
  const params = (type?.params ?? []).filter((param) => param.default !== undefined);
  return {
    traits: type?.traits ?? {},
    defaults: params.map((param) => ({ name: param.name, text: JSON.stringify(param.default) })),
  };
}
