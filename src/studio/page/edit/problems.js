import { ask, coalesced } from "./files/server.js";
import { Lines } from "./text/lines.js";
import { pathAtOffset } from "./text/syntax.js";

/** @import { Diagnostic } from "./files/server.js" */
/** @import { EditModel } from "./model.js" */
/** @import { JsonText } from "./text/json-text.js" */
/** @import { Path } from "./text/syntax.js" */

/** Its `path` is in the file in view. For one in a subtree, that is the SubTree's. @typedef {Diagnostic & {path?: Path}} Problem */

/** What the compiler says of the file in view. It is asked after each edit, and nothing waits for it. */
export class Problems {
  /** @type {{name: string, json?: JsonText, list: Problem[]}} */
  #latest = { name: "", list: [] };

  /** @param {EditModel} model */
  constructor(model) {
    this.model = model;
  }

  /** They may be those of the text just before. */
  get list() {
    return this.#latest.name === this.model.name ? this.#latest.list : [];
  }

  get areCurrent() {
    return this.#latest.json === this.model.file?.json;
  }

  check = coalesced(async () => {
    const { name, callers, file, workspace } = this.model;
    const json = file?.json;
    // An empty file is a tree that has not been begun.
    const isChecked = workspace.trees.includes(name) && (file?.fault || json?.text.trim());
    const request = { tree: name, caller: callers[0] ?? name, drafts: workspace.drafts };
    const diagnostics = isChecked ? await ask("check", request).catch(() => undefined) : [];
    this.#latest = diagnostics && json ? { name, json, list: placed(diagnostics, name, json) } : { name, list: [] };
    this.model.changed();
  });
}

/**
 * @param {Diagnostic[]} diagnostics
 * @param {string} name
 * @param {JsonText} json
 * @returns {Problem[]}
 */
function placed(diagnostics, name, { text, root }) {
  const lines = new Lines(diagnostics.length > 0 ? text : "");
  return diagnostics.map((diagnostic) => {
    const place = [diagnostic, ...diagnostic.notes].find(({ file }) => file === name);
    return { ...diagnostic, path: place && root && pathAtOffset(root, lines.offsetOf(place)) };
  });
}
