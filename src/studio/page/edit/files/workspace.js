import { Refusal } from "../refusal.js";
import { JsonText } from "../text/json-text.js";
import { treeEnding } from "../tree/file-names.js";
import { Vocabulary } from "../tree/vocabulary.js";
import { DraftStore } from "./draft-store.js";
import { record } from "./history.js";
import { OpenFile } from "./open-file.js";
import { ask, ServerFault } from "./server.js";

/** @import { DiskFile, Drafts, Listing } from "./server.js" */

/** The folder's files, kept in step with the disk. */
export class Workspace {
  /** @type {Map<string, OpenFile>} Those that have been read. */
  files = new Map();
  /** The types are those that the tree of this name sees. */
  tree = "";
  vocabulary = new Vocabulary({});
  /** Why the server cannot be reached, or nothing. */
  outage = "";

  #typesVersion = "";
  /** Reads and saves go one at a time, so that no old answer can undo a newer one. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Listing} listing
   * @param {{willChange(): void, changed(): void}} listener It hears of changes that come from the server.
   */
  constructor(listing, listener) {
    this.listing = listing;
    this.listener = listener;
    this.store = new DraftStore(listing.path);
  }

  get unsaved() {
    return [...this.files.values()].filter(({ isUnsaved }) => isUnsaved);
  }

  /** @returns {Drafts} */
  get drafts() {
    return Object.fromEntries(this.unsaved.map(({ name, text }) => [name, text]));
  }

  /** The files on disk, and the new ones. */
  get names() {
    return [...new Set([...this.listing.names, ...this.unsaved.map(({ name }) => name)])].sort();
  }

  get trees() {
    return this.names.filter((name) => name.endsWith(treeEnding));
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.then(
      () => this.#setOutage(""),
      (error) => this.#setOutage(error instanceof ServerFault ? error.message : ""),
    );
    return result;
  }

  /** @param {string} outage */
  #setOutage(outage) {
    if (outage !== this.outage) {
      this.outage = outage;
      this.listener.changed();
    }
  }

  /** Returns how many drafts of closed pages it took over. */
  async restoreDrafts() {
    const drafts = await this.store.leftOver();
    await this.read(drafts.map(({ name }) => name));
    for (const draft of drafts) {
      const file = /** @type {OpenFile} */ (this.files.get(draft.name));
      file.baseVersion = draft.version;
      record(new Map([[file, new JsonText(draft.text)]]));
      this.store.forget(draft);
    }
    this.store.keep(this.files.values());
    return this.unsaved.length;
  }

  list() {
    return this.#inTurn(async () => {
      const [before, now] = [this.listing, await ask("list", {})];
      this.listing = now;
      if (JSON.stringify(before) !== JSON.stringify(now)) {
        this.listener.changed();
      }
    });
  }

  /**
   * Reads those files, and looks for changes in the ones that are open.
   * @param {string[]} names
   */
  read(names = []) {
    return this.#inTurn(async () => {
      const all = [...names, ...this.files.keys()];
      const versions = Object.fromEntries(all.map((name) => [name, this.files.get(name)?.disk.version ?? null]));
      const news = await ask("read", { versions, tree: this.tree, typesVersion: this.#typesVersion });
      if (Object.keys(news.files).length > 0 || news.vocabulary) {
        this.listener.willChange();
        Object.entries(news.files).forEach(([name, disk]) => this.#take(name, disk));
        this.vocabulary = news.vocabulary ? new Vocabulary(JSON.parse(news.vocabulary)) : this.vocabulary;
        this.#typesVersion = news.typesVersion ?? this.#typesVersion;
        this.listener.changed();
      }
    });
  }

  /**
   * Gives the empty file of that name, for its text to be put in.
   * @param {string} name
   */
  async create(name) {
    if (/(^|\/)\.(?!\.?\/)|[<>:"|?*]/.test(name)) {
      throw new Refusal(`${name} cannot be made: a name cannot begin with a dot, or hold any of < > : " | ? *.`);
    }
    await this.read([name]);
    const file = /** @type {OpenFile} */ (this.files.get(name));
    if (file.fault || file.text.trim()) {
      throw new Refusal(`${name} cannot be made: ${file.fault ?? "there is already such a file"}.`);
    }
    return file;
  }

  /**
   * @param {string} name
   * @param {DiskFile} disk
   */
  #take(name, disk) {
    const file = this.files.get(name) ?? new OpenFile(name, disk);
    const hadEdits = file.isUnsaved;
    this.files.set(name, file);
    file.disk = disk;
    if (!hadEdits || !file.isUnsaved) {
      this.takeFromDisk(file);
    }
  }

  /**
   * Drops the unsaved edits, as a step that can be undone.
   * @param {OpenFile} file
   */
  takeFromDisk(file) {
    record(new Map([[file, new JsonText(file.diskText)]]));
    file.baseVersion = file.disk.version;
  }

  /**
   * Lets the page's text replace the disk's at the next save. Undo leads to the disk's.
   * @param {OpenFile} file
   */
  keepOwn(file) {
    const own = file.json;
    this.takeFromDisk(file);
    record(new Map([[file, own]]));
  }

  /** Saves all unsaved files, and returns their names. */
  async save() {
    const { names, refusal } = await this.#inTurn(async () => {
      const files = Object.fromEntries(
        this.unsaved.map(({ name, text, baseVersion }) => [name, { text, version: baseVersion }]),
      );
      const answer = await ask("save", { files });
      for (const [name, version] of Object.entries(answer.versions)) {
        Object.assign(this.files.get(name) ?? {}, { disk: { version, text: files[name].text }, baseVersion: version });
        this.listing.names.push(name);
      }
      this.listener.changed();
      return { names: Object.keys(answer.versions), refusal: answer.refusal };
    });
    if (refusal) {
      await this.read();
      const saved = names.length > 0 ? `Only ${names.join(", ")} could be saved.` : "Nothing was saved.";
      throw new Refusal(`${refusal.name} cannot be written: ${refusal.fault}. ${saved} Your edits are kept.`);
    }
    return names;
  }
}
