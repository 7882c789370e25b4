// Unsaved work, kept in the browser. Each tab writes under an id of its own, and holds a lock of that name while it
// is open. A new tab takes over the drafts of those that have closed.

/** @import { OpenFile } from "./open-file.js" */

/** @typedef {{key: string, name: string, text: string, version: string, time: number}} Draft */

const idKey = "graft-tab";
/** A page that was reloaded lets go of its lock within this time. A duplicated tab's original never does. */
const handOverMilliseconds = 1000;

export class DraftStore {
  #id = crypto.randomUUID();
  /** @type {Map<string, string>} By name, the version and the text that are stored. */
  #stored = new Map();
  /** Whether the browser has refused to keep some draft. */
  isFull = false;

  /** @param {string} folder Its absolute path. */
  constructor(folder) {
    this.folder = folder;
  }

  /** @param {string} name */
  #keyOf(name) {
    return JSON.stringify([this.folder, this.#id, name]);
  }

  /**
   * For each file, the newest draft that no open tab owns.
   * @returns {Promise<Draft[]>}
   */
  async leftOver() {
    await new Promise((held) => navigator.locks.request(this.#id, () => new Promise(() => held(undefined))));
    try {
      const signal = AbortSignal.timeout(handOverMilliseconds);
      await navigator.locks.request(sessionStorage.getItem(idKey) ?? idKey, { signal }, () => {}).catch(() => {});
      sessionStorage.setItem(idKey, this.#id);
      const open = new Set((await navigator.locks.query()).held?.map(({ name }) => name));
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`[${JSON.stringify(this.folder)},`));
      const drafts = keys
        .filter((key) => !open.has(JSON.parse(key)[1]))
        .map((key) => ({ ...JSON.parse(localStorage[key]), key, name: JSON.parse(key)[2] }))
        .sort((left, right) => left.time - right.time);
      return [...new Map(drafts.map((draft) => [draft.name, draft])).values()];
    } catch {
      return []; // The user has turned storage off.
    }
  }

  /** @param {Draft} draft One that is now in an open file. */
  forget(draft) {
    localStorage.removeItem(draft.key);
  }

  /** @param {Iterable<OpenFile>} files */
  keep(files) {
    this.isFull = false;
    for (const { name, text, baseVersion: version, isUnsaved } of files) {
      const state = isUnsaved ? `${version} ${text}` : "";
      try {
        if (state !== (this.#stored.get(name) ?? "") && isUnsaved) {
          localStorage.setItem(this.#keyOf(name), JSON.stringify({ text, version, time: Date.now() }));
        } else if (!isUnsaved && this.#stored.get(name)) {
          localStorage.removeItem(this.#keyOf(name));
        }
        this.#stored.set(name, state);
      } catch {
        this.isFull = true;
      }
    }
  }
}
