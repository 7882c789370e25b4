// The editor's requests; ../../../edit/editor.cpp answers them, and `graft edit` those about a trial.

/** @import { PatchStep } from "../text/json-text.js" */

/**
 * @typedef {object} DiskFile
 * @property {string} version It is empty if there is no such file.
 * @property {string} [text]
 * @property {string} [fault] Why there is no text.
 * @property {boolean} [isReadOnly]
 */

/** @typedef {{file: string, line: number, column: number, message: string}} Remark */
/**
 * @typedef {object} DiagnosticDetails
 * @property {"error" | "warning"} severity
 * @property {string} name A warning's, for `silence`.
 * @property {string} source The line that it is about.
 * @property {Remark[]} notes
 * @property {{title: string, patch: PatchStep[]}} [fix]
 */
/** @typedef {Remark & DiagnosticDetails} Diagnostic */
/** Unsaved texts, by name. @typedef {Record<string, string>} Drafts */
/** @typedef {{path: string, exists: boolean, first: string, names: string[], isCutShort: boolean}} Listing */

/**
 * For each request, what it takes and what it gives.
 * @typedef {object} Requests
 * @property {[{}, Listing]} list
 * @property {[{path: string}, {name: string}]} find The name of a file that a world has loaded.
 * @property {[{versions: Record<string, string | null>, tree: string, typesVersion: string},
 *   {files: Record<string, DiskFile>, typesVersion?: string, vocabulary?: string}]} read It gives only what differs.
 * @property {[{tree: string, caller: string, drafts: Drafts}, Diagnostic[]]} check
 * @property {[{files: Record<string, {text: string, version: string}>},
 *   {versions: Record<string, string>, refusal?: {name: string, fault: string}}]} save
 * @property {[{do: "look" | "start" | "follow" | "stop" | "keep", tree?: string, drafts?: Drafts},
 *   {tree: string, test?: string, fault?: string}]} trial
 */

/** The server did not answer, or would not. */
export class ServerFault extends Error {
  /** @param {string} message @param {number} status It is 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} request
 * @returns {Promise<Requests[Name][1]>}
 */
export async function ask(name, request) {
  const unanswered = () => Promise.reject(new ServerFault("Graft is not answering", 0));
  const response = await fetch(`edit/${name}`, { method: "POST", body: JSON.stringify(request) }).catch(unanswered);
  if (!response.ok) {
    const reason = response.status === 403 ? "Graft has started again, at a new address" : await response.text();
    throw new ServerFault(reason, response.status);
  }
  return response.json().catch(unanswered);
}

/**
 * Gives a function that runs `work`. Calls during a run lead to just one more run after it.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let isRunning = false;
  let isDue = false;
  return async () => {
    isDue = true;
    if (!isRunning) {
      isRunning = true;
      try {
        while (isDue) {
          isDue = false;
          await work();
        }
      } finally {
        isRunning = false;
      }
    }
  };
}
