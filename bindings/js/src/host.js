import { Agent } from "./agent.js";
import { call } from "./context.js";
import { describeThrown } from "./errors.js";
import { Files } from "./files.js";
import { NodeType } from "./node-type.js";
import { api, check, heap, requireInit, result, Scratch, u32, withScratch } from "./runtime.js";
import { readWhole, slotOf } from "./scalars.js";
import { Values } from "./values.js";

/** @import { Registry } from "./registry.js" */
/** @import { Task } from "./task.js" */
/** @import { World, WorldOptions } from "./world.js" */

/**
 * @typedef {object} Arrival What the callbacks of a save's load need.
 * @property {Map<number | bigint, unknown>} entities They are by id.
 * @property {(id: number | bigint) => unknown} [entityOf]
 * @property {(path: string) => string} [remapTree]
 * @property {unknown} [thrown]
 */

/**
 * The library knows each by its `user`.
 * @type {Map<number, Host>}
 */
export const hosts = new Map();
let lastUser = 0;

/** All of a world that its users do not see. It lives until the world is disposed. */
export class Host {
  user = ++lastUser;
  handle = 0;
  /**
   * An agent's slot is the low half of its id.
   * @type {(Agent<any> | undefined)[]}
   */
  agents = [];
  /** @type {Map<number, Task>} */
  tasks = new Map();
  lastTask = 0;
  /** @type {(() => void)[]} */
  deferred = [];
  /** @type {Arrival | undefined} */
  arrival;
  /** It holds what a callback last returned. */
  reply = new Scratch();

  /**
   * @param {World<any>} world
   * @param {Registry<any>} registry
   * @param {WorldOptions<any>} options
   */
  constructor(world, registry, options) {
    requireInit();
    this.world = world;
    this.options = { ...options };
    this.files = new Files(options.readFile);
    this.valueTypes = new Map(registry.valueTypes);
    this.values = new Values(this.valueTypes);
    this.types = registry.nodes.map((declaration) => new NodeType(this, declaration));
    check(api.graft_registry_create(result()));
    const native = u32(result());
    try {
      withScratch((scratch) => this.#create(native, scratch));
    } finally {
      api.graft_registry_destroy(native);
    }
    hosts.set(this.user, this);
  }

  /**
   * A load can start a decorator before its agent has a slot here.
   * @param {number} at It is a graft_call.
   */
  agentOf(at) {
    const known = /** @type {Agent<any>} */ (this.agents[u32(at + call.agent)]);
    if (!this.arrival) {
      return known;
    }
    const id = readWhole(at + call.entity, false);
    const { entities } = this.arrival;
    return entities.has(id) ? new Agent(this, heap.getBigUint64(at + call.agent, true), entities.get(id), id) : known;
  }

  /**
   * @param {bigint} id
   * @returns {Agent<any> | undefined}
   */
  find(id) {
    const agent = this.agents[slotOf(id)];
    return agent?.id === id ? agent : undefined;
  }

  /**
   * @param {bigint} id
   * @param {unknown} entity
   * @param {number | bigint} entityId
   */
  place(id, entity, entityId) {
    return (this.agents[slotOf(id)] = new Agent(this, id, entity, entityId));
  }

  /**
   * @param {"info" | "warning" | "error"} level
   * @param {string} line
   */
  log(level, line) {
    try {
      if (this.options.onLog) {
        this.options.onLog(level, line);
        return;
      }
    } catch (thrown) {
      console.error(thrown);
    }
    console[level === "warning" ? "warn" : level](`[graft] ${line}`);
  }

  /** @param {() => void} callback */
  loggingFaults(callback) {
    try {
      callback();
    } catch (thrown) {
      this.log("error", `a callback threw: ${describeThrown(thrown)}`);
    }
  }

  /** For when the agents have been replaced without a halt. */
  cancelTasks() {
    const tasks = [...this.tasks.values()];
    this.tasks.clear();
    tasks.forEach((task) => this.loggingFaults(() => task.cancel()));
  }

  release() {
    hosts.delete(this.user);
    this.agents = [];
    this.files.free();
    this.reply.free();
  }

  /**
   * @param {number} registry
   * @param {Scratch} scratch
   */
  #create(registry, scratch) {
    for (const [name, layout] of this.valueTypes) {
      check(api.graft_registry_add_value_type(registry, scratch.text(name), layout.describe(scratch)));
    }
    this.types.forEach((type, index) => check(api.graft_registry_add_node(registry, type.describe(index, scratch))));
    const callbacks = ["onLog", "onReload", "onRemoved", "readFile", "release"].map((name) =>
      api[`address_of_${name}`](),
    );
    check(api.graft_world_create(registry, scratch.words([36, this.user, ...callbacks, 0, 0]), result()));
    this.handle = u32(result());
  }
}
