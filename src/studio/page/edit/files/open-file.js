import { JsonText } from "../text/json-text.js";

/** @import { Step } from "./history.js" */
/** @import { DiskFile } from "./server.js" */

/** A file as the page has it, beside what is on disk. One that does not exist has empty text. */
export class OpenFile {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];

  /**
   * @param {string} name
   * @param {DiskFile} disk
   */
  constructor(name, disk) {
    this.name = name;
    this.disk = disk;
    this.json = new JsonText(this.diskText);
    /** The version on disk that the unsaved edits started from. */
    this.baseVersion = disk.version;
  }

  get text() {
    return this.json.text;
  }

  /** @param {JsonText} json */
  replace(json) {
    this.json = json;
    if (!this.isUnsaved) {
      this.baseVersion = this.disk.version;
    }
  }

  get diskText() {
    return this.disk.text ?? "";
  }

  get isUnsaved() {
    return this.text !== this.diskText;
  }

  /** Both the page and the disk have changed, and the user has not chosen between them. */
  get hasConflict() {
    return this.isUnsaved && this.baseVersion !== this.disk.version;
  }

  /** Why it cannot be opened, if it cannot. */
  get fault() {
    return this.disk.version ? this.disk.fault : undefined;
  }
}
