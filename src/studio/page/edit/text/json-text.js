import { Refusal } from "../refusal.js";
import { beginsLine, indentAt } from "./lines.js";
import { commentsOf, indented, insertion, removal } from "./members.js";
import { spliced } from "./splices.js";
import { deservesLine, rankAmong, styleOf } from "./style.js";
import { endOf, fieldsOf, find, itemsOf, marksIn, parse, startsWith } from "./syntax.js";

/** @import { Splice } from "./splices.js" */
/** @import { Style } from "./style.js" */
/** @import { Json, Path } from "./syntax.js" */

/** A step of a JSON Patch. @typedef {{op: "add" | "remove" | "move", path: string, from?: string, value?: unknown}} PatchStep */

/**
 * Where `path` is once the values at `removed` have gone.
 * @param {Path} path
 * @param {Path[]} removed
 * @returns {Path}
 */
export function afterRemoving(path, removed) {
  return path.map((step, level) => {
    const isBefore = (/** @type {Path} */ other) =>
      other.length === level + 1 && other[level] < step && startsWith(path, other.slice(0, level));
    return typeof step === "number" ? step - removed.filter(isBefore).length : step;
  });
}

/** The text of a file or a fragment. An edit gives another, which differs only where it must. */
export class JsonText {
  /** @type {{root: Json | undefined} | undefined} */
  #parsed;
  /** @type {Style | undefined} */
  #style;
  #isFragment;

  /**
   * @param {string} text
   * @param {Style} [style] A fragment has that of the file which it is for.
   */
  constructor(text, style) {
    this.text = text;
    this.#isFragment = style !== undefined;
    this.#style = style && { ...style, lineEnd: "\n" };
  }

  /** There is none unless the text is JSON. */
  get root() {
    return (this.#parsed ??= { root: parse(this.text) }).root;
  }

  get style() {
    return (this.#style ??= styleOf(this.text));
  }

  /** @param {Path} path */
  at(path) {
    return find(this.root, ...path);
  }

  /** @param {Json} json */
  sourceOf(json) {
    return this.text.slice(json.offset, endOf(json));
  }

  /**
   * @param {Json} json
   * @param {boolean} withComments Puts the comments that are about it first.
   */
  fragmentOf(json, withComments = false) {
    const member = memberOf(json);
    const container = withComments ? member.parent : undefined;
    const comments = container && commentsOf(this.text, container, container.children?.indexOf(member) ?? 0);
    const afterName =
      member.children?.[0] && withComments && member !== json
        ? marksIn(this.text, endOf(member.children[0]), json.offset)
        : [];
    const lines = [
      ...(comments?.above ?? []),
      ...afterName,
      ...(comments?.beside ?? []),
      { start: json.offset, end: endOf(json) },
    ];
    const lineEnds = new RegExp(`(?:\\r\\n?|\\n)[ \\t]{0,${indentAt(this.text, json.offset).length}}`, "g");
    return lines.map(({ start, end }) => this.text.slice(start, end).replace(lineEnds, "\n")).join("\n");
  }

  /**
   * Opens a fragment for edits in this text's style.
   * @param {string} fragment
   */
  open(fragment) {
    return new JsonText(fragment, this.style);
  }

  /**
   * The fragment of a new object.
   * @param {Record<string, string | undefined>} fields Each value is a fragment.
   * @returns {string}
   */
  object(fields) {
    return Object.entries(fields).reduce((made, [name, value]) => made.set([name], value), this.open("{}")).text;
  }

  /** @param {Splice[]} splices */
  splice(splices) {
    return new JsonText(spliced(this.text, splices), this.#isFragment ? this.style : undefined);
  }

  /**
   * Replaces a value, or adds it with any objects that it needs around it. Without a fragment, it removes it.
   * @param {Path} path
   * @param {string | undefined} fragment
   * @returns {JsonText}
   */
  set(path, fragment) {
    const old = this.at(path);
    if (fragment === undefined) {
      return this.remove([path]);
    }
    if (!old) {
      return this.insert(path, [fragment]);
    }
    const text = indented(fragment, indentAt(this.text, old.offset), this.style);
    return this.splice([{ start: old.offset, end: endOf(old), text }]);
  }

  /**
   * Adds items to an array, from that index on; or one field that an object lacks.
   * @param {Path} path
   * @param {string[]} fragments
   * @returns {JsonText}
   */
  insert(path, fragments) {
    const [outer, step] = [path.slice(0, -1), path[path.length - 1]];
    const container = this.at(outer);
    const isItem = typeof step === "number";
    if (container?.type !== (isItem ? "array" : "object")) {
      return this.#withEmpty(outer, isItem ? "[]" : "{}").insert(path, fragments);
    }
    const members = container.children ?? [];
    const wantsLine = deservesLine(path, fragments[0]) || (path.length === 1 && !this.#isFragment);
    if (isItem) {
      return this.splice(
        insertion(this.text, container, Math.min(step, members.length), fragments, this.style, wantsLine),
      );
    }
    const usual = rankAmong(
      path,
      fieldsOf(container).map(({ name }) => name),
    );
    // A line of its own must not cut into one that several fields share.
    const rank =
      wantsLine && usual < members.length && !beginsLine(this.text, members[usual].offset) ? members.length : usual;
    return this.splice(
      insertion(this.text, container, rank, [`${JSON.stringify(step)}: ${fragments[0]}`], this.style, wantsLine),
    );
  }

  /**
   * @param {Path} path
   * @param {string} brackets
   */
  #withEmpty(path, brackets) {
    const old = this.at(path);
    if (old && old.type !== "null" && old.children?.length !== 0) {
      const name = typeof path.at(-1) === "string" ? `"${path.at(-1)}"` : "This";
      const shape = brackets === "[]" ? "a list" : "an object";
      throw new Refusal(`${name} is not ${shape}, and what it holds would be lost. Put its JSON right first (J).`);
    }
    if (this.root) {
      return this.set(path, brackets);
    }
    if (this.text.trim()) {
      throw new Error("A text that is not JSON has no values to edit.");
    }
    return new JsonText(`${this.text}{}${this.style.lineEnd}`);
  }

  /**
   * @param {Path[]} paths None may be inside another.
   * @param {boolean} withComments
   */
  remove(paths, withComments = false) {
    /** @type {Map<Json, Set<Json>>} */
    const byContainer = new Map();
    for (const json of paths.flatMap((path) => this.at(path) ?? [])) {
      const member = memberOf(json);
      if (member.parent) {
        byContainer.set(member.parent, (byContainer.get(member.parent) ?? new Set()).add(member));
      }
    }
    const splices = [...byContainer].flatMap(([container, members]) => {
      const ranks = (container.children ?? []).flatMap((member, rank) => (members.has(member) ? [rank] : []));
      return removal(this.text, container, ranks, withComments);
    });
    return splices.length > 0 ? this.splice(splices) : this;
  }

  /**
   * @param {Path} from
   * @param {Path} to Where it goes, once it has left its place.
   */
  move(from, to) {
    const json = this.at(from);
    return json ? this.remove([from], true).insert(to, [this.fragmentOf(json, true)]) : this;
  }

  /** @param {string} pointer A JSON Pointer. */
  #pathOf(pointer) {
    /** @type {Path} */
    const path = [];
    for (const step of pointer.split("/").slice(1)) {
      const container = this.at(path);
      const index = step === "-" ? itemsOf(container).length : Number(step);
      path.push(container?.type === "array" ? index : step.replaceAll("~1", "/").replaceAll("~0", "~"));
    }
    return path;
  }

  /**
   * @param {PatchStep[]} steps
   * @returns {JsonText}
   */
  patch(steps) {
    return steps.reduce((/** @type {JsonText} */ json, { op, path, from = "", value }) => {
      if (op === "move") {
        return json.move(json.#pathOf(from), json.remove([json.#pathOf(from)]).#pathOf(path));
      }
      return json.set(json.#pathOf(path), op === "add" ? JSON.stringify(value) : undefined);
    }, this);
  }
}

/**
 * The value, with its name if it has one.
 * @param {Json} json
 */
function memberOf(json) {
  return json.parent?.type === "property" ? json.parent : json;
}
