import test from "node:test";

import { checkConformance } from "../../../tests/bindings/conformance.mjs";
import { graft } from "./package.mjs";

const pairsOf = (words) =>
  words.flatMap((word, index) => (index % 2 ? [] : [[word, new graft.Json(words[index + 1])]]));

/** The player of conformance.mjs. A command that has an answer returns a list. */
function makePlayer() {
  let registry, world, files, scripts;
  let calls = [];
  const agent = (entity) => world.agents[entity - 1];
  const trace = (entity, token) => void (calls[entity] = `${calls[entity] ?? ""}${token} `);
  const types = {
    condition: (name) => [
      (entity) => (trace(entity, `${name}=${scripts[entity][name][0]}`), scripts[entity][name][0] === "true"),
    ],
    service: (name) => [
      (entity, context) => {
        trace(entity, `@${name}`);
        pairsOf(scripts[entity][name]).forEach(([key, value]) => context.keys.set(key, value));
      },
    ],
    action: (name) => [
      (entity, { state, isStarting }) => {
        const script = scripts[entity][name];
        const status = script[Math.min(state.ticks++, script.length - 1)];
        trace(entity, `${isStarting ? "+" : ""}${name}=${status}`);
        return status;
      },
      { state: { ticks: "int" }, halt: (entity) => trace(entity, `-${name}`) },
    ],
  };
  const commands = {
    begin: () => void ([registry, files, scripts] = [new graft.Registry(), new Map(), []]),
    type(kind, name) {
      const [tick, options] = types[kind](name);
      registry[kind](name, tick, { ...options, anyParams: true });
    },
    script: (entity, name, ...words) => void ((scripts[entity] ??= {})[name] = words),
    file: (path, text) => void files.set(path, text),
    world() {
      world?.discardAgents();
      world?.dispose();
      world = new graft.World(registry, { readFile: (path) => files.get(path), onLog() {} });
    },
    spawn: (path, ...numbers) => {
      const [id, seed, group] = numbers.map(BigInt);
      world.spawn(world.load(path), Number(id), { id, seed, group });
    },
    reload: () => world.reload().refusedFiles,
    tick(seconds) {
      world.tick(Number(seconds));
      const lines = world.agents.map(({ entity, status }) => `${calls[entity] ?? ""}=> ${status}`);
      calls = [];
      return lines;
    },
    reset: (entity) => agent(entity).reset(),
    status: (entity) => [agent(entity).status],
    running: (entity) => agent(entity).runningActions.map(({ type }) => type),
    states: (entity) => agent(entity).states,
    get: (entity, key) => [agent(entity).keys.getJson(key)],
    set: (entity, key, json) => agent(entity).keys.set(key, new graft.Json(json)),
    send: (entity, event, ...fields) => void agent(entity).send(event, Object.fromEntries(pairsOf(fields))),
    hash: () => [String(world.stateHash())],
    save: () => [Buffer.from(world.save()).toString("hex")],
    load: (hex) => void world.loadSave(Buffer.from(hex, "hex"), (id) => id),
  };
  return async (command, ...words) => commands[command](...words) ?? [];
}

test("JavaScript passes the conformance scenarios, with the hashes and saves of C++", () =>
  checkConformance(makePlayer()));
