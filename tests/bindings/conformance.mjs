// Runs the conformance scenarios on a *player*: a small program that does each command through one binding's public API.
//
//   begin                        forgets all types, files and scripts
//   type KIND NAME               registers a scripted action, condition or service
//   script ENTITY NAME WORD...   its statuses, "true" or "false", or pairs of a key and its JSON
//   file PATH TEXT               world: makes a new one, and drops the old without callbacks
//   spawn PATH ENTITY SEED GROUP reload: gives the refused files
//   tick SECONDS                 gives each agent's line of the trace
//   reset, status, running, states ENTITY
//   get ENTITY KEY               set ENTITY KEY JSON               send ENTITY EVENT [FIELD JSON]...
//   hash                         save: gives it in hex             load HEX
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { findNodeAtLocation, parseTree } from "jsonc-parser";

import { programPath } from "../support/programs.mjs";

const folder = "tests/conformance";

/** A player that takes a command on each line, and answers on one. Each word is UTF-8 in hex, and ends in a space. */
export function startPlayer(test, program, ...args) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  test.after(() => child.stdin.end());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (...words) => {
    child.stdin.write(`${words.map((word) => `${Buffer.from(word).toString("hex")} `).join("")}\n`);
    const { value, done } = await lines.next();
    assert.ok(!done, `the player ended at "${words[0]}"`);
    const answer = value.split(" ").slice(0, -1);
    return answer.map((word) => Buffer.from(word, "hex").toString());
  };
}

class ScenarioRun {
  constructor(text, player) {
    this.text = text;
    this.root = parseTree(text);
    this.scenario = JSON.parse(text);
    this.ask = (...words) => player(...words.map(String));
    this.names = this.scenario.agents ?? [""];
    this.dt = this.scenario.dt ?? 0.1;
    this.files = new Map();
    this.accepted = new Map();
  }

  /** The names and texts of an object's fields. JSON.stringify() would turn 1.0 into 1. */
  written(...path) {
    const fields = findNodeAtLocation(this.root, path)?.children ?? [];
    return fields.map(({ children: [name, value] }) => [
      name.value,
      this.text.slice(value.offset, value.offset + value.length),
    ]);
  }

  entityOf(name) {
    return Math.max(this.names.indexOf(name), 0) + 1;
  }

  entitiesOf({ agent }) {
    return (agent ? [agent] : this.names).map((name) => this.entityOf(name));
  }

  async giveFiles(files) {
    for (const [path, text] of files) {
      await this.ask("file", path, text);
    }
  }

  async changeFiles(...path) {
    for (const [name, text] of this.written(...path)) {
      this.files.set(name, text.startsWith('"') ? JSON.parse(text) : text);
    }
    await this.giveFiles(this.files);
  }

  async changeScripts(owner, ...path) {
    for (const entity of this.entitiesOf(owner)) {
      for (const [name, script] of Object.entries({ ...owner.conditions, ...owner.actions })) {
        await this.ask("script", entity, name, ...[script].flat());
      }
      for (const name of Object.keys(owner.services ?? {})) {
        await this.ask("script", entity, name, ...this.written(...path, "services", name).flat());
      }
    }
  }

  async start() {
    const { scenario, ask } = this;
    await ask("begin");
    for (const kind of ["action", "condition", "service"]) {
      for (const name of Object.keys(scenario[`${kind}s`] ?? {})) {
        await ask("type", kind, name);
      }
    }
    await this.changeScripts(scenario);
    await this.changeFiles("files");
    this.accepted = new Map(this.files);
    await ask("world");
    for (const index of this.names.keys()) {
      await ask("spawn", scenario.tree, index + 1, (scenario.seed ?? 0) + index, scenario.agents ? 1 : 0);
    }
  }

  async loadIntoNewWorld(save) {
    await this.giveFiles(this.accepted);
    await this.ask("world");
    await this.ask("load", save);
    await this.giveFiles(this.files);
  }

  async prepare(step, ...path) {
    const { ask } = this;
    await this.changeScripts(step, ...path);
    if (step.reload) {
      await this.changeFiles(...path, "reload");
      const refused = await ask("reload");
      this.files.forEach((text, name) => refused.includes(name) || this.accepted.set(name, text));
    }
    for (const entity of step.reset ? this.entitiesOf(step) : []) {
      await ask("reset", entity);
    }
    if (step.restore) {
      await this.loadIntoNewWorld(...(await ask("save")));
    }
    for (const entity of this.entitiesOf(step)) {
      for (const [key, json] of this.written(...path, "set")) {
        await ask("set", entity, key, json);
      }
      for (const [rank, event] of (step.send ?? []).entries()) {
        await ask("send", entity, event.event ?? event, ...this.written(...path, "send", rank, "data").flat());
      }
    }
    this.dt = step.dt ?? this.dt;
  }

  /** Gives what the player has for each thing that is expected. */
  async observe(entity, expected, traces) {
    const { ask } = this;
    const values = {};
    for (const key of Object.keys(expected.values ?? {})) {
      values[key] = JSON.parse(...(await ask("get", entity, key)));
    }
    const seen = {
      trace: traces.map((lines) => lines[entity - 1]),
      status: (await ask("status", entity))[0],
      running: (await ask("running", entity)).filter((type) => Object.hasOwn(this.scenario.actions ?? {}, type)),
      states: await ask("states", entity),
      values,
    };
    return Object.fromEntries(Object.keys(expected).map((name) => [name, seen[name]]));
  }

  async playSteps(name) {
    for (const [index, step] of this.scenario.steps.entries()) {
      await this.prepare(step, "steps", index);
      const traces = [];
      while (traces.length < (step.ticks ?? 1)) {
        traces.push(await this.ask("tick", this.dt));
      }
      const { agents, ...own } = step.expect ?? {};
      for (const [agent, expected] of [[step.agent, own], ...Object.entries(agents ?? {})]) {
        const where = `${name}, step ${index + 1}`;
        assert.deepEqual(
          { where, ...(await this.observe(this.entityOf(agent), expected, traces)) },
          { where, ...expected },
        );
      }
    }
  }
}

/** Each scenario also ends with the hash and the save that C++ ends with, and then loads that save. */
export async function checkConformance(player) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".scenario.json"));
  const input = names.map((name) => `${folder}/${name}\n`).join("");
  const references = execFileSync(programPath("graft_reference"), {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  }).split("\n");
  assert.ok(names.length > 150);
  for (const [index, name] of names.entries()) {
    const [hash, save] = references[index].split(" ");
    const run = new ScenarioRun(readFileSync(`${folder}/${name}`, "utf8"), player);
    await run.start();
    await run.playSteps(name);
    assert.deepEqual([name, ...(await player("hash")), ...(await player("save"))], [name, hash, save]);
    await run.loadIntoNewWorld(save);
    assert.deepEqual([name, ...(await player("hash"))], [name, hash]);
  }
}
