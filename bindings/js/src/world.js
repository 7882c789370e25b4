import { Group, Tree } from "./agent.js";
import { statuses } from "./context.js";
import { GraftError } from "./errors.js";
import { Host } from "./host.js";
import { refuseStrays } from "./registry.js";
import { idsAt, reportAt } from "./reports.js";
import { api, check, copyOfBytesAt, heap, result, textAt, u32, withScratch } from "./runtime.js";
import { narrowed, readWhole, slotOf, toWhole } from "./scalars.js";

/** @import { Agent } from "./agent.js" */
/** @import { Status, Ticket } from "./context.js" */
/** @import { FileReader, Source } from "./files.js" */
/** @import { Arrival } from "./host.js" */
/** @import { Registry } from "./registry.js" */
/** @import { Report } from "./reports.js" */
/** @import { Scratch } from "./runtime.js" */

/**
 * What any of these callbacks throws is logged.
 * @template Entity
 * @typedef {object} WorldOptions
 * @property {Record<string, Source>} [files] Trees and subtrees, by path.
 * @property {FileReader} [readFile] It gives any other file, and cannot call the world. In Node.js it is the disk.
 * @property {(level: "info" | "warning" | "error", line: string) => void} [onLog] Without it, the log goes to the console.
 * @property {(report: Report) => void} [onReload] It runs after each reload that was applied or refused.
 * @property {(agent: Agent<Entity>) => void} [onRemoved] It is an agent's last callback.
 */

/**
 * @typedef {object} LoadSaveOptions
 * @property {(path: string) => string} [remapTree] It gives the path to load for a saved tree's.
 * @property {boolean} [hasSavedRequests] The game has saved its tickets, and will answer them, so their actions sleep on.
 */

/** A copy of a world's state. Its memory is freed when it or its world is disposed. */
export class Snapshot {
  /** @internal */
  contents = { world: 0, number: 0, highestId: 0n, agents: /** @type {Host["agents"]} */ ([]) };

  dispose() {
    check(api.graft_snapshot_destroy(this.contents.world, this.contents.number), ["staleHandle", "staleSnapshot"]);
    this.contents.agents = [];
  }
}

/**
 * Trees, the agents that run them, and their clock. A call that is refused changes nothing, and throws a GraftError.
 * Its memory is freed only by dispose().
 * @template [Entity=any]
 */
export class World {
  #highestId = 0n;

  /**
   * @param {Registry<Entity>} registry
   * @param {WorldOptions<Entity>} [options]
   */
  constructor(registry, options = {}) {
    refuseStrays(options, ["files", "readFile", "onLog", "onReload", "onRemoved"], "a world");
    /**
     * @internal
     * @type {Host}
     */
    this.host = new Host(this, registry, options);
    try {
      this.host.files.give(this.#handle, options.files ?? {});
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The clock, in seconds. */
  get now() {
    check(api.graft_world_now(this.#handle, result()));
    return heap.getFloat64(result(), true);
  }

  /**
   * They are in the order in which they tick.
   * @returns {Agent<Entity>[]}
   */
  get agents() {
    return new Group(this.host, 0n).members;
  }

  get globals() {
    return new Group(this.host, 0n).keys;
  }

  /** The bytes that the world and its snapshots hold in WebAssembly's memory. */
  get bytes() {
    check(api.graft_world_memory(this.#handle, result()));
    return u32(result());
  }

  /**
   * Compiles a tree and its subtrees.
   * @param {string} path One that is already loaded gives the same tree.
   * @param {Source} [source] It stands for the file from now on. If the path is in use, this is an edit.
   * @param {Record<string, string>} [requiredKeys] The tree must declare these with these types, after every edit too.
   */
  load(path, source, requiredKeys = {}) {
    const isEdit = source !== undefined && this.host.files.give(this.#handle, { [path]: source });
    return withScratch((scratch) => {
      if (isEdit) {
        this.#reporting(scratch, (place) => api.graft_world_reload(this.#handle, place));
      }
      const keys = Object.entries(requiredKeys)
        .flat()
        .map((text) => scratch.text(text));
      const options = scratch.words([20, 0, 0, scratch.words(keys), keys.length / 2]);
      const tree = scratch.words([0]);
      this.#reporting(scratch, (place) => api.graft_world_load(this.#handle, scratch.text(path), options, tree, place));
      return new Tree(this.host, u32(tree));
    });
  }

  /**
   * Takes any new versions of files, reads the others again, and applies the changes to the running agents. An edit
   * with an error is only reported.
   * @param {Record<string, Source>} [files]
   */
  reload(files = {}) {
    this.host.files.give(this.#handle, files);
    check(api.graft_world_reload(this.#handle, result()), ["brokenTree"]);
    return reportAt(u32(result()));
  }

  /**
   * Advances the clock, and then ticks each agent once.
   * @param {number} seconds
   */
  tick(seconds) {
    check(api.graft_world_tick(this.#handle, seconds));
  }

  /**
   * @param {Tree} tree
   * @param {Entity} entity
   * @param {{ id?: number | bigint, group?: number | bigint, seed?: number | bigint }} [options] Keys and saves know the
   *   entity by its id, which is otherwise the next above all so far. Without a seed, one follows from the agent's id.
   * @returns {Agent<Entity>}
   */
  spawn(tree, entity, options = {}) {
    refuseStrays(options, ["id", "group", "seed"], "spawn()");
    const { id = this.#highestId + 1n, group = 0, seed } = options;
    return withScratch((scratch) => {
      const given = scratch.words([32, 0, 0, 0, 0, 0, seed !== undefined, 0]);
      heap.setBigUint64(given + 8, toWhole(group, "group"), true);
      heap.setBigUint64(given + 16, toWhole(seed ?? 0, "seed"), true);
      check(api.graft_world_spawn(this.#handle, tree?.number, toWhole(id, "entity"), given, result()));
      return this.#place(heap.getBigUint64(result(), true), () => entity);
    });
  }

  /**
   * It is undefined if there is no such agent.
   * @param {bigint} id
   * @returns {Agent<Entity> | undefined}
   */
  agent(id) {
    return this.host.find(id);
  }

  /** @param {number | bigint} id It is any but 0, and need have no members yet. */
  group(id) {
    if (toWhole(id, "group") === 0n) {
      throw new GraftError("badValue", "the group 0 is none");
    }
    return new Group(this.host, toWhole(id, "group"));
  }

  /**
   * Wakes the one action that took the ticket. It returns false for a stale one.
   * @param {Ticket} ticket
   * @param {Status} [answer]
   */
  wake(ticket, answer = "success") {
    return this.#withTicket(ticket, (at) => api.graft_ticket_wake(this.#handle, at, statuses.indexOf(answer)));
  }

  /** @param {Ticket} ticket */
  isWaiting(ticket) {
    return this.#withTicket(ticket, (at) => api.graft_ticket_check(this.#handle, at));
  }

  /**
   * Sets to 0 every key, item and event's field that holds one of these.
   * @param {(number | bigint)[]} ids
   */
  forgetEntities(ids) {
    const bytes = new Uint8Array(BigUint64Array.from(ids, (id) => toWhole(id, "entity")).buffer);
    withScratch((scratch) => check(api.graft_world_forget_entities(this.#handle, scratch.copy(bytes), ids.length)));
  }

  /** Forgets every agent, and runs no hook. */
  discardAgents() {
    check(api.graft_world_discard_agents(this.#handle));
    this.host.agents = [];
    this.host.cancelTasks();
  }

  /** The clock, the globals and every agent. */
  save() {
    check(api.graft_world_save(this.#handle, result()));
    return copyOfBytesAt(result());
  }

  /**
   * Replaces the clock, the globals and all agents, without halting them.
   * @param {Uint8Array | ArrayBuffer} save It is from any language.
   * @param {(id: number | bigint) => Entity | undefined} entityOf If it finds no entity, the save is refused.
   * @param {LoadSaveOptions} [options]
   */
  loadSave(save, entityOf, options = {}) {
    const { host } = this;
    const entities = new Map();
    const report = this.#load(save, { entities, entityOf }, options, (bytes, size, given, place) =>
      api.graft_world_load_save(this.#handle, bytes, size, given, place),
    );
    const before = host.agents;
    host.agents = [];
    check(api.graft_world_agents(this.#handle, 0n, result(), result() + 4));
    for (const agent of idsAt(result())) {
      // A hook may have spawned one as the load ended.
      this.#place(agent, (id) => (entities.has(id) ? entities.get(id) : before[slotOf(agent)]?.entity));
    }
    host.cancelTasks();
    return report;
  }

  /**
   * Adds the agent of an Agent's save(), from this world or any other.
   * @param {Uint8Array | ArrayBuffer} save
   * @param {Entity} entity
   * @param {LoadSaveOptions & { id?: number | bigint }} [options]
   * @returns {Report & { agent: Agent<Entity> }}
   */
  loadAgent(save, entity, { id = this.#highestId + 1n, ...options } = {}) {
    const whole = toWhole(id, "entity");
    const entities = new Map([[narrowed(whole), entity]]);
    let agent = 0n;
    const report = this.#load(save, { entities }, options, (bytes, size, given, place) => {
      const code = api.graft_world_load_agent(this.#handle, bytes, size, whole, given, result(), place);
      agent = heap.getBigUint64(result(), true);
      return code;
    });
    return { ...report, agent: this.#place(agent, () => entity) };
  }

  /** Copies all that ticks change, for rollback. Pass an old snapshot to reuse its memory. */
  takeSnapshot(snapshot = new Snapshot()) {
    heap.setUint32(result(), snapshot.contents.number, true);
    check(api.graft_snapshot_take(this.#handle, result()));
    snapshot.contents = {
      world: this.#handle,
      number: u32(result()),
      highestId: this.#highestId,
      agents: [...this.host.agents],
    };
    return snapshot;
  }

  /**
   * It also undoes spawns and removals. It is refused after a reload, an unload or the load of a save.
   * @param {Snapshot} snapshot
   */
  restore({ contents }) {
    check(api.graft_snapshot_restore(this.#handle, contents.number));
    this.#highestId = contents.highestId;
    this.host.agents = [...contents.agents];
    this.host.cancelTasks();
  }

  /** It is the same on every platform, and in every language, for the same state. */
  stateHash() {
    check(api.graft_world_state_hash(this.#handle, result()));
    return heap.getBigUint64(result(), true);
  }

  /** The text of graft.nodes.json, which tells the `graft` program and its editor about the game's types. */
  toNodesJson() {
    check(api.graft_world_nodes_json(this.#handle, result()));
    return textAt(u32(result()));
  }

  /** Removes the agents, which halts them. From a callback, it is put off until the outermost call ends. */
  dispose() {
    api.graft_world_destroy(this.#handle);
  }

  /** @returns {number} */
  get #handle() {
    return this.host.handle;
  }

  /**
   * @param {bigint} agent
   * @param {(id: number | bigint) => unknown} entityOf
   * @returns {Agent<any>}
   */
  #place(agent, entityOf) {
    heap.setUint32(result(), 48, true);
    check(api.graft_agent_describe(this.#handle, agent, result()));
    const id = readWhole(result() + 8, false);
    this.#highestId = id > this.#highestId ? BigInt(id) : this.#highestId;
    return this.host.place(agent, entityOf(id), id);
  }

  /**
   * @param {Ticket} ticket
   * @param {(at: number) => number} use
   */
  #withTicket({ agentId, number }, use) {
    const bytes = new Uint8Array(BigUint64Array.of(agentId, number).buffer);
    return withScratch((scratch) => check(use(scratch.copy(bytes)), ["staleTicket"]));
  }

  /**
   * A refusal gets the diagnostics of the report.
   * @param {Scratch} scratch
   * @param {(place: number) => number} call
   */
  #reporting(scratch, call) {
    const place = scratch.words([0]);
    try {
      check(call(place));
      return reportAt(u32(place));
    } catch (error) {
      throw u32(place)
        ? Object.assign(/** @type {GraftError} */ (error), { diagnostics: reportAt(u32(place)).diagnostics })
        : error;
    }
  }

  /**
   * @param {Uint8Array | ArrayBuffer} save
   * @param {Arrival} arrival
   * @param {LoadSaveOptions} options
   * @param {(bytes: number, size: number, options: number, place: number) => number} call
   */
  #load(save, arrival, options, call) {
    refuseStrays(options, ["remapTree", "hasSavedRequests"], "a load");
    const { host } = this;
    const { remapTree, hasSavedRequests = false } = options;
    const outer = host.arrival;
    host.arrival = Object.assign(arrival, { remapTree });
    try {
      return withScratch((scratch) => {
        const bytes = new Uint8Array(save);
        const given = scratch.words([
          24,
          host.user,
          0,
          api.address_of_acceptEntity(),
          remapTree ? api.address_of_remapTree() : 0,
          hasSavedRequests,
        ]);
        return this.#reporting(scratch, (place) => call(scratch.copy(bytes), bytes.length, given, place));
      });
    } catch (error) {
      throw "thrown" in arrival ? Object.assign(/** @type {GraftError} */ (error), { cause: arrival.thrown }) : error;
    } finally {
      host.arrival = outer;
    }
  }
}
