// The package under test is installed in the project that GRAFT_JS_PROJECT names.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const project = process.env.GRAFT_JS_PROJECT;
assert.ok(project, "run these tests through tools/dev bindings");

export const graft = await import(pathToFileURL(createRequire(path.join(project, "main.js")).resolve("graft-ai")));
await graft.init();

/** A world whose entities are names. */
export class Rig {
  registry = new graft.Registry();
  log = "";
  #notes = [];
  note = (text) => void this.#notes.push(String(text));

  start(root, declarations = {}, options = {}) {
    this.world = new graft.World(this.registry, { onLog: (_, line) => (this.log += `${line}\n`), ...options });
    this.tree = this.world.load("main.tree.json", { ...declarations, root });
    this.agent = this.world.spawn(this.tree, "ann");
    return this;
  }

  addWalk() {
    this.registry.action("Walk", (name) => (this.note(`${name} walks`), "running"), {
      halt: (_, { haltReason }) => this.note(haltReason),
    });
  }

  edit(root) {
    return this.world.reload({ "./main.tree.json": { root } });
  }

  takeNotes() {
    return this.#notes.splice(0).join(", ");
  }

  tick() {
    this.world.tick(0.1);
    return this.takeNotes();
  }

  /** Promises go on only after a tick. */
  async frame() {
    this.world.tick(0.1);
    await new Promise(setImmediate);
    return this.takeNotes();
  }
}

export const refused = (code, work) => assert.throws(work, { name: "GraftError", code });
