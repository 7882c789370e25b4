// Handles to what a world holds.
import { statusAt } from "./context.js";
import { idsAt, nodesAt, textsAt } from "./reports.js";
import { api, check, copyOfBytesAt, heap, result, u32 } from "./runtime.js";
import { readWhole, toWhole } from "./scalars.js";
import { Keys, send } from "./values.js";

/** @import { Host } from "./host.js" */

/** One loaded tree of one world, through every reload. */
export class Tree {
  #host;

  /**
   * @internal
   * @param {Host} host
   * @param {number} number
   */
  constructor(host, number) {
    this.#host = host;
    /** No other tree of any world has it. */
    this.number = number;
  }

  /**
   * Sends it to every agent of the tree. This returns false if none has room for it.
   * @param {string} event
   * @param {Record<string, unknown>} [data]
   */
  broadcast(event, data = {}) {
    return send(this.#host.values, event, data, (at) => api.graft_tree_send(this.#host.handle, this.number, at));
  }

  /** It is refused while an agent runs the tree. */
  unload() {
    check(api.graft_world_unload(this.#host.handle, this.number));
  }
}

/** Agents that share keys, places and pauses. */
export class Group {
  #host;
  #id;

  /**
   * @internal
   * @param {Host} host
   * @param {bigint} id
   */
  constructor(host, id) {
    this.#host = host;
    this.#id = id;
    /** Its shared keys, and then the globals. */
    this.keys = new Keys(host.values, "group", host.handle, id);
  }

  /** They are in the order in which they tick. */
  get members() {
    check(api.graft_world_agents(this.#host.handle, this.#id, result(), result() + 4));
    return idsAt(result()).map((id) => /** @type {Agent} */ (this.#host.find(id)));
  }

  /**
   * This returns false if no member has room for it.
   * @param {string} event
   * @param {Record<string, unknown>} [data]
   */
  send(event, data = {}) {
    return send(this.#host.values, event, data, (at) => api.graft_group_send(this.#host.handle, this.#id, at));
  }

  /** Puts its shared keys back to their defaults, and ends its pauses. */
  reset() {
    check(api.graft_group_reset(this.#host.handle, this.#id));
  }
}

/**
 * One agent of one world. From a callback, the calls that change it are put off until the outermost call ends, but for
 * writes and events.
 * @template [Entity=any]
 */
export class Agent {
  #host;

  /**
   * @internal
   * @param {Host} host
   * @param {bigint} id
   * @param {Entity} entity
   * @param {number | bigint} entityId
   */
  constructor(host, id, entity, entityId) {
    this.#host = host;
    /** It is good again after the world's save is loaded. */
    this.id = id;
    this.entity = entity;
    /** Keys and saves know the entity by it. */
    this.entityId = entityId;
  }

  /** It is false once the agent has been removed, or its world disposed. */
  get exists() {
    return this.#host.find(this.id) !== undefined;
  }

  /** Its top file's keys, then its group's, then the globals. */
  get keys() {
    return new Keys(this.#host.values, "agent", this.#host.handle, this.id);
  }

  /** What the root last returned. It is undefined before the first tick, and after a reset. */
  get status() {
    return statusAt(this.#info() + 36);
  }

  get tree() {
    return new Tree(this.#host, u32(this.#info() + 32));
  }

  /** It is 0 for none. */
  get groupId() {
    return readWhole(this.#info() + 16, false);
  }

  get timeScale() {
    const info = this.#info();
    return heap.getFloat64(info + 24, true);
  }

  get isPaused() {
    return Boolean(u32(this.#info() + 40) & 0xff);
  }

  /** The running leaves, in tree order. */
  get runningActions() {
    this.#call("running", result(), result() + 4);
    return nodesAt(result());
  }

  /** The current state of each running machine, outer ones first. */
  get states() {
    this.#call("states", result(), result() + 4);
    return textsAt(result());
  }

  /**
   * It is visible throughout the agent's next tick. This returns false if the agent is gone, or has 256 pending.
   * @param {string} event
   * @param {Record<string, unknown>} [data]
   */
  send(event, data = {}) {
    return send(this.#host.values, event, data, (at) => api.graft_agent_send(this.#host.handle, this.id, at));
  }

  /** Halts what it is running, and then forgets it. */
  remove() {
    this.#call("remove");
  }

  /** Halts what it is running, and puts its keys and all that it remembers back to the start. */
  reset() {
    this.#call("reset");
  }

  /**
   * Resets it onto another tree.
   * @param {Tree} tree
   */
  setTree(tree) {
    this.#call("set_tree", tree.number);
  }

  /** @param {number | bigint} group */
  setGroup(group) {
    this.#call("set_group", toWhole(group, "group"));
  }

  /** Stops its ticks and its clock, and halts nothing. */
  pause() {
    this.#call("set_paused", true);
  }

  resume() {
    this.#call("set_paused", false);
  }

  /** @param {number} scale It is from 0 to 1,000. */
  setTimeScale(scale) {
    this.#call("set_time_scale", scale);
  }

  /** @param {number} ticks It is then ticked only on every nth tick, from 1 to 256. */
  setTickInterval(ticks) {
    this.#call("set_tick_interval", ticks === ticks >>> 0 ? ticks : 0);
  }

  /** Wakes those of its actions that sleep with no time set. */
  wake() {
    this.#call("wake");
  }

  /** The agent with its own clock, but without its entity or the globals. */
  save() {
    this.#call("save", result());
    return copyOfBytesAt(result());
  }

  /**
   * @param {string} name
   * @param {(number | bigint | boolean)[]} words
   */
  #call(name, ...words) {
    check(api[`graft_agent_${name}`](this.#host.handle, this.id, ...words));
  }

  #info() {
    heap.setUint32(result(), 48, true);
    this.#call("describe", result());
    return result();
  }
}
