// JSON with comments, read by jsonc-parser into values that know their place in the text.
import { findNodeAtOffset, getNodePath, parseTree } from "../../vendor/jsonc-parser/parser.js";
import { createScanner } from "../../vendor/jsonc-parser/scanner.js";

/** The names and indexes that lead to a value. @typedef {(string | number)[]} Path */

/**
 * An object's children are properties, and a property's are its name and its value.
 * @typedef {object} Json
 * @property {"object" | "array" | "property" | "string" | "number" | "boolean" | "null"} type
 * @property {number} offset
 * @property {number} length
 * @property {unknown} [value] A large number is rounded here, so edits copy the text instead.
 * @property {Json[]} [children]
 * @property {Json} [parent]
 */

/** @typedef {{kind: "comma" | "line comment" | "block comment", start: number, end: number}} Mark */

/** By jsonc-parser's SyntaxKind. @type {Record<number, Mark["kind"]>} */
const markKinds = { 5: "comma", 12: "line comment", 13: "block comment" };

/**
 * Gives nothing unless all of the text is JSON.
 * @param {string} text
 * @returns {Json | undefined}
 */
export function parse(text) {
  /** @type {unknown[]} */
  const errors = [];
  try {
    const root = parseTree(text.replace(/^\uFEFF/, " "), errors);
    return errors.length === 0 ? root : undefined;
  } catch {
    return undefined; // It is nested too deeply for the stack.
  }
}

/**
 * The commas and comments in a gap between values.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function marksIn(text, start, end) {
  const scanner = createScanner(text.slice(start, end));
  /** @type {Mark[]} */
  const marks = [];
  while (scanner.getPosition() < end - start) {
    const kind = markKinds[scanner.scan()];
    if (kind) {
      marks.push({ kind, start: start + scanner.getTokenOffset(), end: start + scanner.getPosition() });
    }
  }
  return marks;
}

/** @param {string} text */
export function commentsIn(text) {
  const marks = /\/[/*]/.test(text) ? marksIn(text, 0, text.length) : [];
  return marks.flatMap(({ kind, start, end }) => (kind === "comma" ? [] : text.slice(start, end)));
}

/** @param {Json} json */
export function endOf(json) {
  return json.offset + json.length;
}

/**
 * @param {Json | undefined} json
 * @returns {Json[]} It is empty for anything but an array.
 */
export function itemsOf(json) {
  return (json?.type === "array" && json.children) || [];
}

/**
 * @param {Json | undefined} json
 * @returns {{name: string, nameJson: Json, value: Json}[]} It is empty for anything but an object.
 */
export function fieldsOf(json) {
  return ((json?.type === "object" && json.children) || []).map(({ children: [nameJson, value] = [] }) => ({
    name: String(nameJson.value),
    nameJson,
    value,
  }));
}

/**
 * @param {Json | undefined} json
 * @param {Path} path
 */
export function find(json, ...path) {
  for (const step of path) {
    const properties = (json?.type === "object" && json.children) || [];
    json =
      typeof step === "number"
        ? itemsOf(json)[step]
        : properties.find(({ children }) => children?.[0].value === step)?.children?.[1];
  }
  return json;
}

/**
 * Gives nothing unless the value there is a string.
 * @param {Json | undefined} json
 * @param {Path} path
 */
export function textAt(json, ...path) {
  const value = find(json, ...path)?.value;
  return typeof value === "string" ? value : undefined;
}

/**
 * @param {Json} json For a field's name, the path is that of its value.
 * @returns {Path}
 */
export function pathOf(json) {
  return getNodePath(json);
}

/**
 * @param {Json} root
 * @param {number} offset
 */
export function pathAtOffset(root, offset) {
  return pathOf(findNodeAtOffset(root, offset) ?? root);
}

/**
 * @param {Path} path
 * @param {Path} start
 */
export function startsWith(path, start) {
  return start.every((step, rank) => step === path[rank]);
}
