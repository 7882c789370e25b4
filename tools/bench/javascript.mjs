// Times the guard and deep trees in JavaScript, beside the same by hand.
// usage: node javascript.mjs GRAFT-PACKAGE-FOLDER, from the project's root.
import path from "node:path";
import { pathToFileURL } from "node:url";

import { byHand, race } from "./javascript_race.mjs";

/** @import { Creature, Entrant } from "./javascript_race.mjs" */

const { init, Registry, World } = await import(pathToFileURL(path.resolve(process.argv[2], "src/node.mjs")).href);
await init();

/**
 * @param {string} workload
 * @returns {Entrant}
 */
export function withGraft(workload) {
  const registry = new Registry();
  /** @param {(self: Creature, context: any) => unknown} hook */
  const typed = (hook) => hook;
  const tag = "int";
  registry.condition(
    "Flag",
    typed((self, { params }) => self.flag(params.bit)),
    { params: { bit: "int" } },
  );
  registry.condition(
    "HasAmmo",
    typed((self) => self.hasAmmo()),
  );
  registry.condition("Never", () => false);
  registry.action(
    "Step",
    typed((self, { params }) => self.step(params.tag)),
    { params: { tag } },
  );
  registry.action(
    "Fire",
    typed((self) => self.fire()),
  );
  registry.action(
    "Refill",
    typed((self) => self.refill()),
  );
  registry.action(
    "Work",
    typed((self, { params, isStarting }) => (self.work(params.tag, params.length, isStarting) ? "running" : "success")),
    { params: { tag, length: "int" }, halt: typed((self, { params }) => self.haltWork(params.tag)) },
  );
  return (creatures) => {
    const world = new World(registry, { onLog() {} });
    const tree = world.load(`tools/bench/trees/${workload}.tree.json`);
    creatures.forEach((creature) => world.spawn(tree, creature));
    return { tick: () => world.tick(1 / 60), otherBytes: () => world.bytes };
  };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const workload of /** @type {const} */ (["guard", "deep"])) {
    race(workload, { "by hand": byHand[workload], Graft: withGraft(workload) });
  }
}
