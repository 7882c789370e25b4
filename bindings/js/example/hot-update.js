import source from "./guard.tree.json";

/** @param {import("graft-ai").World} world */
export function loadGuard(world) {
  import.meta.hot?.accept("./guard.tree.json", (module) => module && world.reload({ "guard.tree.json": module }));
  return world.load("guard.tree.json", source);
}
