// All that the library calls, as imports.c declares it. None lets an exception out.
import { call } from "./context.js";
import { describeThrown } from "./errors.js";
import { hosts } from "./host.js";
import { reportAt } from "./reports.js";
import { api, textAt, u32, withScratch } from "./runtime.js";
import { narrowed, slotOf } from "./scalars.js";

/** @import { Arrival, Host } from "./host.js" */

/** @type {Host | undefined} */
let latest;

/** @param {number} user */
function hostOf(user) {
  return latest?.user === user ? latest : (latest = /** @type {Host} */ (hosts.get(user)));
}

/**
 * @param {number} at It is a graft_call.
 * @param {"start" | "halt" | "end" | "refuses"} [hook] Without one, it is the tick.
 */
function runHook(at, hook) {
  const host = hostOf(u32(at + call.worldUser));
  const type = host.types[u32(at + call.user)];
  const outer = type.call;
  type.call = at;
  try {
    const { entity } = host.agentOf(at);
    return hook
      ? Number(Boolean(type.declaration[hook]?.(entity, type.context)))
      : type.statusOf(type.tick(entity, type.context));
  } catch (thrown) {
    withScratch((scratch) => api.graft_context_fault(u32(at), scratch.text(describeThrown(thrown))));
    return 0;
  } finally {
    type.call = outer;
  }
}

/**
 * A throw gives 0, which refuses the save.
 * @param {number} user
 * @param {(arrival: Arrival, host: Host) => number} work
 */
function duringLoad(user, work) {
  const host = hostOf(user);
  const arrival = /** @type {Arrival} */ (host.arrival);
  try {
    return work(arrival, host);
  } catch (thrown) {
    arrival.thrown = thrown;
    return 0;
  }
}

/** @type {Record<string, (...words: any[]) => unknown>} */
export const callbacks = {
  tick: (at) => runHook(at),
  start: (at) => runHook(at, "start"),
  halt: (at) => runHook(at, "halt"),
  end: (at) => runHook(at, "end"),
  refuses: (at) => runHook(at, "refuses"),
  onLog: (user, level, line) =>
    hostOf(user).log(/** @type {const} */ (["info", "warning", "error"])[level], textAt(line)),
  onReload(user, report) {
    const host = hostOf(user);
    host.loggingFaults(() => host.options.onReload?.(reportAt(report)));
  },
  onRemoved(user, id) {
    const host = hostOf(user);
    const agent = host.find(BigInt.asUintN(64, id));
    host.agents[slotOf(id)] = undefined;
    host.loggingFaults(() => agent && host.options.onRemoved?.(agent));
  },
  readFile: (user, path, contents) => hostOf(user).files.read(textAt(path), contents),
  release(user) {
    hostOf(user).release();
    latest = undefined;
  },
  deferred(user) {
    const host = hostOf(user);
    host.loggingFaults(/** @type {() => void} */ (host.deferred.shift()));
  },
  acceptEntity: (user, bits) =>
    duringLoad(user, ({ entities, entityOf }) => {
      const id = narrowed(BigInt.asUintN(64, bits));
      const entity = entityOf?.(id);
      if (entity === undefined) {
        throw new Error(`entityOf() gave nothing for ${id}`);
      }
      entities.set(id, entity);
      return 1;
    }),
  remapTree: (user, path) =>
    duringLoad(user, ({ remapTree }, { reply }) => {
      reply.free();
      return reply.text(remapTree?.(textAt(path)));
    }),
};
