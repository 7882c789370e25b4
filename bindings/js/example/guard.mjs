import { setTimeout as sleep } from "node:timers/promises";

import { init, Registry, World } from "graft-ai";

await init();

/** @type {Registry<{ distance: number }>} */
const registry = new Registry();
registry.condition("PlayerWithin", (guard, { params }) => guard.distance <= params.range, {
  params: { range: "float" },
});
registry.action("Patrol", (guard) => (--guard.distance > 0 ? "running" : "success"), {
  halt: () => console.log("patrol halted"),
});

registry.action(
  "Volley",
  (guard, { params, state }) => {
    params.ammo -= 1;
    return ++state.fired < params.shots ? "running" : "success";
  },
  {
    params: { shots: { type: "int", default: 3, min: 1 }, ammo: { type: "int", output: true } },
    state: { fired: "int" },
  },
);

registry.task("Shout", async (guard, task) => {
  console.log("Who goes there?");
  await task.wait(0.5);
});

const world = new World(registry);
const guard = { distance: 6 };
const agent = world.spawn(world.load("guard.tree.json"), guard);
while (agent.status !== "success") {
  world.reload(); // It applies any saved edit of the file.
  world.tick(0.1);
  await sleep(100);
}

console.log(`${agent.keys.get("ammo")} shots are left`);
agent.send("Hit", { amount: 3 });

const save = world.save();
world.loadSave(save, () => guard);
world.dispose();
