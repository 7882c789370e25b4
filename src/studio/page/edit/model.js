import { notify } from "../notice.js";
import { record, travel } from "./files/history.js";
import { coalesced, ServerFault } from "./files/server.js";
import { Workspace } from "./files/workspace.js";
import { Problems } from "./problems.js";
import { Refusal } from "./refusal.js";
import { JsonText } from "./text/json-text.js";
import { textAt } from "./text/syntax.js";
import { whereNow } from "./tree/counterparts.js";
import { nameBeside, treeEnding } from "./tree/file-names.js";
import { Outline } from "./tree/outline.js";

/** @import { OpenFile } from "./files/open-file.js" */
/** @import { Listing } from "./files/server.js" */
/** @import { Path } from "./text/syntax.js" */
/** @import { Edit } from "./tree/node-edits.js" */
/** @import { Item } from "./tree/outline.js" */

/** What is typed goes into the file once the keys have rested this long. */
const typingMilliseconds = 120;

const atRoot = [["root"]];

/**
 * Tells the user why the work could not be done, if it could not.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof ServerFault)) {
      throw error;
    }
    notify(error instanceof Refusal ? error.message : `That could not be done: ${error.message}.`);
  }
}

/** The file in view, what is selected in it, and the way that edits get into it. */
export class EditModel {
  name = "";
  /** The files through whose SubTrees the user came here, the outermost first. @type {string[]} */
  callers = [];
  /** It rises with each change of anything that the panels show. */
  revision = 0;

  /** @type {Map<string, Path[]>} By file. */
  #selections = new Map();
  /** @type {Map<string, Outline>} */
  #outlines = new Map();
  /** @type {{timer: number, commit: () => void} | undefined} */
  #typing;
  /** Commits the name that is being typed. @type {(() => unknown) | undefined} */
  #name;
  /** @type {Promise<unknown> | undefined} */
  #renaming;
  /** The file in view, as it was before the latest change on disk. @type {Outline | undefined} */
  #beforeNews;

  /**
   * @param {Listing} listing
   * @param {{changed(): void, textChanged(): void}} listener
   */
  constructor(listing, listener) {
    this.listener = listener;
    this.workspace = new Workspace(listing, {
      willChange: () => {
        this.finishTyping();
        this.#beforeNews = this.outline;
      },
      changed: () => {
        this.#followSelection();
        this.textChanged();
      },
    });
    this.problems = new Problems(this);
  }

  get file() {
    return this.workspace.files.get(this.name);
  }

  /** @param {OpenFile} file */
  outlineOf({ name, json }) {
    const { vocabulary } = this.workspace;
    let outline = this.#outlines.get(name);
    if (outline?.json !== json || outline.vocabulary !== vocabulary) {
      outline = new Outline(name, json, vocabulary, outline);
      this.#outlines.set(name, outline);
    }
    return outline;
  }

  /** There is none unless the file in view is a tree, and is JSON or still empty. */
  get outline() {
    const { file } = this;
    const isReadable = file && !file.fault && (file.json.root?.type === "object" || !file.text.trim());
    return isReadable && this.name.endsWith(treeEnding) ? this.outlineOf(file) : undefined;
  }

  requireOutline() {
    this.finishTyping();
    if (!this.outline) {
      throw new Refusal(this.file ? "This file cannot be drawn as a tree. Edit its text." : "No tree is open.");
    }
    return this.outline;
  }

  /** Reads every tree and scenario, for an edit or a search that concerns them all. */
  async allOutlines() {
    await this.workspace.list();
    await this.workspace.read(this.workspace.names);
    return [...this.workspace.files.values()].map((file) => this.outlineOf(file));
  }

  get selection() {
    return this.#selections.get(this.name) ?? atRoot;
  }

  /** @returns {Item[]} The last is where the keyboard is. There is at least one, if there is an outline. */
  get selected() {
    const { outline } = this;
    return outline ? [...new Set(this.selection.map((path) => outline.itemAround(path) ?? outline.items[0]))] : [];
  }

  /** @param {Path[]} paths */
  select(paths) {
    this.finishTyping();
    this.#selections.set(this.name, paths);
    this.changed();
  }

  /** Keeps the same nodes selected when a change on disk has moved them. */
  #followSelection() {
    const [before, { outline, selection }] = [this.#beforeNews, this];
    this.#beforeNews = undefined;
    if (before && outline && before.json !== outline.json) {
      const paths = selection.map((path) => whereNow(before, outline, path));
      if (paths.some((path, rank) => path !== selection[rank])) {
        this.#selections.set(this.name, paths);
      }
    }
  }

  /**
   * Waits for the user's answer to a question about the file in view, and refuses it if that has changed meanwhile.
   * @template Answer
   * @param {Promise<Answer>} question
   */
  async answerTo(question) {
    this.finishTyping();
    const asked = this.file?.text;
    const answer = await question;
    if (this.file?.text !== asked) {
      throw new Refusal("Nothing was done, since the tree changed meanwhile. Try again.");
    }
    return answer;
  }

  /**
   * @param {string} name
   * @param {string[]} callers
   */
  async open(name, callers = []) {
    await this.finishAllTyping();
    this.workspace.tree = name;
    await this.workspace
      .read([name])
      .catch((error) => (this.workspace.files.has(name) ? undefined : Promise.reject(error)));
    Object.assign(this, { name, callers });
    this.textChanged();
  }

  /**
   * The file that a SubTree names.
   * @param {Item} item
   */
  calleeOf({ json }) {
    const path = textAt(json, "tree");
    return path?.endsWith(treeEnding) ? nameBeside(this.name, path) : undefined;
  }

  #readCallees = coalesced(async () => {
    const names = (this.outline?.items ?? []).flatMap((item) => this.calleeOf(item) ?? []);
    const unread = names.filter((name) => !this.workspace.files.has(name));
    await (unread.length > 0 ? this.workspace.read(unread).catch(() => {}) : undefined);
  });

  changed() {
    ++this.revision;
    this.listener.changed();
  }

  textChanged() {
    // The request goes first, so that the compiler works while the page draws.
    this.problems.check();
    this.workspace.store.keep(this.workspace.files.values());
    this.#readCallees();
    this.listener.textChanged();
    this.changed();
  }

  /**
   * @param {Edit} edit Any other files that it changes have been read.
   * @param {unknown} [gesture] Edits of one gesture are undone together.
   */
  apply({ json, select, notice = "", others = new Map() }, gesture) {
    const fileNamed = (/** @type {string} */ name) => /** @type {OpenFile} */ (this.workspace.files.get(name));
    const texts = new Map([[fileNamed(this.name), json]]);
    others.forEach((text, name) => texts.set(fileNamed(name), new JsonText(text)));
    record(texts, { selection: this.selection, gesture });
    if (select) {
      this.#selections.set(this.name, select);
    }
    notify(notice, "warning");
    this.textChanged();
  }

  /**
   * Makes an edit, or tells why it cannot.
   * @param {(outline: Outline) => Edit} make
   * @param {unknown} [gesture]
   */
  edit(make, gesture) {
    return attempt(() => this.apply(make(this.requireOutline()), gesture));
  }

  /**
   * Calls `commit` once typing rests, or before anything else happens.
   * @param {() => void} commit
   */
  type(commit) {
    clearTimeout(this.#typing?.timer);
    this.#typing = { commit, timer: setTimeout(() => this.finishTyping(), typingMilliseconds) };
  }

  finishTyping() {
    const typing = this.#typing;
    this.#typing = undefined;
    clearTimeout(typing?.timer);
    typing?.commit();
  }

  /**
   * Half a name is worth nothing, so `commit` waits for finishAllTyping().
   * @param {() => unknown} commit A rename gives a promise, since it first reads the other files.
   */
  typeName(commit) {
    this.#name = commit;
  }

  /** Gives a promise only while a rename is under way. */
  finishAllTyping() {
    this.finishTyping();
    const commit = this.#name;
    this.#name = undefined;
    const work = commit?.();
    if (work) {
      const all = Promise.all([this.#renaming, work]).finally(() => {
        this.#renaming = this.#renaming === all ? undefined : this.#renaming;
      });
      this.#renaming = all;
    }
    return this.#renaming;
  }

  /** @param {"past" | "future"} from */
  travel(from) {
    this.finishTyping();
    if (this.file) {
      this.select(travel(this.file, from, this.selection) ?? this.selection);
      notify("");
      this.textChanged();
    }
  }
}
