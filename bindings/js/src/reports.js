// The library's reports, as plain objects.
import { heap, listAt, textAt, u32 } from "./runtime.js";

/**
 * @typedef {object} Diagnostic One problem in a file.
 * @property {"warning" | "error"} severity
 * @property {string} message
 * @property {string} name For a warning, the name that a node's "silence" knows it by.
 * @property {string} file
 * @property {number} line
 * @property {number} column
 */

/**
 * @typedef {object} NodeInfo Which node of which file.
 * @property {string} type
 * @property {string} id It is empty if the file gives none.
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {number} agentCount How many agents were running it.
 * @property {bigint} agentId For one that a save's load interrupted, its agent's.
 */

/**
 * @typedef {object} Report What came of a reload, or of the load of a save.
 * @property {"unchanged" | "applied" | "refused" | "deferred"} outcome
 * @property {string} summary One line, such as "reloaded guard.tree.json; kept Patrol x3".
 * @property {string} text The diagnostics, each on a line.
 * @property {Diagnostic[]} diagnostics
 * @property {string[]} appliedFiles
 * @property {string[]} refusedFiles
 * @property {NodeInfo[]} kept The actions that went on running through a reload.
 * @property {NodeInfo[]} stopped The game's nodes that a reload halted, or that a load dropped without a halt.
 * @property {bigint[]} reassigned These ids named an agent before a load, and now name one with another entity.
 */

/** @param {number} at */
const textFrom = (at) => textAt(u32(at));

/** @param {number} at */
const placeAt = (at) => ({ file: textFrom(at), line: u32(at + 4), column: u32(at + 8) });

/** @param {number} at */
export const textsAt = (at) => listAt(at, 4, textFrom);

/** @param {number} at */
export const idsAt = (at) => listAt(at, 8, (item) => heap.getBigUint64(item, true));

/**
 * @param {number} at
 * @returns {NodeInfo[]}
 */
export function nodesAt(at) {
  return listAt(at, 32, (node) => ({
    type: textFrom(node + 8),
    id: textFrom(node + 12),
    ...placeAt(node + 16),
    agentCount: u32(node + 28),
    agentId: heap.getBigUint64(node, true),
  }));
}

/**
 * @param {number} at
 * @returns {Report}
 */
export function reportAt(at) {
  return {
    outcome: /** @type {const} */ (["unchanged", "applied", "refused", "deferred"])[u32(at)],
    summary: textFrom(at + 4),
    text: textFrom(at + 8),
    diagnostics: listAt(at + 12, 24, (each) => ({
      severity: u32(each + 20) === 2 ? "error" : "warning",
      message: textFrom(each),
      name: textFrom(each + 4),
      ...placeAt(each + 8),
    })),
    appliedFiles: textsAt(at + 20),
    refusedFiles: textsAt(at + 28),
    kept: nodesAt(at + 36),
    stopped: nodesAt(at + 44),
    reassigned: idsAt(at + 52),
  };
}
