import { api, check, heap, listAt, nameAt, result, u32, withScratch } from "./runtime.js";
import { toWhole } from "./scalars.js";
import { Keys, kinds, send } from "./values.js";

/** @import { Agent } from "./agent.js" */
/** @import { NodeType } from "./node-type.js" */
/** @import { World } from "./world.js" */

export const statuses = /** @type {const} */ (["failure", "success", "running"]);
const haltReasons = /** @type {const} */ (["preempted", "reset", "reload", "removed", "threw", "load", "replaced"]);
const wakeCauses = /** @type {const} */ (["none", "alarm", "edit", "load", "wake"]);
const scopes = /** @type {const} */ (["node", "tree", "global", "group"]);

/** @typedef {typeof statuses[number]} Status */
/** @typedef {{ agentId: bigint, number: bigint }} Ticket It names one request of one running action. */

/** The offsets of a graft_call's fields. */
export const call = {
  user: 8,
  worldUser: 12,
  state: 16,
  memory: 20,
  agent: 24,
  entity: 32,
  now: 40,
  dt: 48,
  haltReason: 56,
  status: 60,
  isStarting: 64,
  literalBits: 65,
  literals: 72,
};

/**
 * @param {number} at
 * @returns {Status | undefined}
 */
export const statusAt = (at) => statuses[u32(at)];

/** One child of the node whose hook is running. Graft halts whatever that leaves running. */
export class Child {
  #parent;

  /**
   * @internal
   * @param {NodeType} parent
   * @param {number} index
   */
  constructor(parent, index) {
    this.#parent = parent;
    this.index = index;
  }

  /** What it last returned in this run of its parent. This follows it through reloads and saves. */
  get status() {
    return statusAt(this.#info() + 4);
  }

  /** The parent has "abort": "self", and should tick this finished predicate again. */
  get isRetested() {
    return Boolean(u32(this.#info() + 8) & 0xff);
  }

  /** It is finishing a move, so the parent should not turn away from it. */
  get isCommitted() {
    return Boolean(u32(this.#info() + 8) & 0xff00);
  }

  /** Starts it, or resumes it if it is running. */
  tick() {
    check(api.graft_child_tick(this.#parent.handle, this.index, result()));
    return statuses[u32(result())];
  }

  halt() {
    check(api.graft_child_halt(this.#parent.handle, this.index));
  }

  /** Watches a child that was passed over. If a guard in it fires, it halts the others and ticks this one. */
  interrupt() {
    check(api.graft_child_interrupt(this.#parent.handle, this.index, result()));
    return statusAt(result());
  }

  #info() {
    heap.setUint32(result(), 12, true);
    check(api.graft_child_describe(this.#parent.handle, this.index, result()));
    return result();
  }
}

/**
 * What a hook can learn about, and do to, the agent that it runs for. Use it only until the hook returns.
 * @template [Entity=any]
 */
export class Context {
  #type;
  /** @type {Child[][]} */
  #childrenByCount = [];

  /**
   * @internal
   * @param {NodeType} type
   */
  constructor(type) {
    /** @param {number} offset */
    const storage = (offset) => () => u32(type.field(offset)) || refuseState();
    this.#type = type;
    /**
     * Reading one gives its value at this moment. Assigning to an output writes its key.
     * @type {Record<string, any>}
     */
    this.params = type.viewParams();
    /** @type {Record<string, any>} */
    this.state = type.state?.view(storage(call.state)) ?? Object.freeze({});
    /** @type {Record<string, any>} */
    this.memory = type.memory?.view(storage(call.memory)) ?? Object.freeze({});
    /** A decorator's one child. */
    this.child = new Child(type, 0);
  }

  /** @returns {World<Entity>} */
  get world() {
    return this.#type.host.world;
  }

  /** @returns {Agent<Entity>} */
  get agent() {
    return this.#type.host.agentOf(this.#type.field(0));
  }

  /** The agent's clock, in seconds. */
  get now() {
    return heap.getFloat64(this.#type.field(call.now), true);
  }

  /** The seconds that this tick covers. */
  get dt() {
    return heap.getFloat64(this.#type.field(call.dt), true);
  }

  /** Whether this is the node's first tick since it last finished or was halted. */
  get isStarting() {
    return heap.getUint8(this.#type.field(call.isStarting)) !== 0;
  }

  /**
   * In a halt, and at the end of a run that was halted.
   * @returns {typeof haltReasons[number] | undefined}
   */
  get haltReason() {
    return haltReasons[u32(this.#type.field(call.haltReason))];
  }

  /** At the end of a run that finished. */
  get finalStatus() {
    return statusAt(this.#type.field(call.status));
  }

  /** @returns {readonly Child[]} */
  get children() {
    check(api.graft_child_count(this.#type.handle, result()));
    const length = u32(result());
    return (this.#childrenByCount[length] ??= Array.from({ length }, (_, index) => new Child(this.#type, index)));
  }

  /** The keys that the node sees. */
  get keys() {
    return this.keysIn("node");
  }

  /**
   * A look-up starts there, goes on outwards, and ends with the globals.
   * @param {typeof scopes[number]} scope
   */
  keysIn(scope) {
    return new Keys(this.#type.host.values, "context", this.#type.handle, scopes.indexOf(scope));
  }

  /** For a type with the trait takes_weights: each child's weight. */
  readWeights() {
    check(api.graft_child_weights(this.#type.handle, result(), result() + 4));
    return listAt(result(), 8, (at) => heap.getFloat64(at, true));
  }

  /**
   * How many events of that name are visible to this node.
   * @param {string} event
   */
  countEvents(event) {
    withScratch((scratch) => check(api.graft_event_count(this.#type.handle, nameAt(event, scratch), result())));
    return u32(result());
  }

  /**
   * Reads a field of one of those events. It is undefined if there is no such event.
   * @param {string} event
   * @param {string} field
   * @returns {any}
   */
  eventField(event, field, rank = 0) {
    const isVisible = withScratch((scratch) =>
      check(
        api.graft_event_get(
          this.#type.handle,
          nameAt(event, scratch),
          rank,
          nameAt(field, scratch),
          kinds.any,
          result(),
        ),
        ["noEvent"],
      ),
    );
    return isVisible ? this.#type.host.values.read(result()) : undefined;
  }

  /**
   * Takes the first of them away from all nodes, and returns whether there was one.
   * @param {string} event
   */
  takeEvent(event) {
    return withScratch((scratch) =>
      check(api.graft_event_take(this.#type.handle, nameAt(event, scratch)), ["noEvent"]),
    );
  }

  /**
   * Sends it to the agents of the entity with that id.
   * @param {number | bigint} entityId
   * @param {string} event
   * @param {Record<string, unknown>} [data]
   */
  sendTo(entityId, event, data = {}) {
    return send(this.#type.host.values, event, data, (at) =>
      api.graft_context_send_to_entity(this.#type.handle, toWhole(entityId, "entity"), at),
    );
  }

  /**
   * Sends it to the other members of the agent's group.
   * @param {string} event
   * @param {Record<string, unknown>} [data]
   */
  sendToGroup(event, data = {}) {
    return send(this.#type.host.values, event, data, (at) => api.graft_context_send_to_group(this.#type.handle, at));
  }

  /** One draw from the agent's own generator, in [0, 1). */
  random() {
    check(api.graft_context_random(this.#type.handle, result()));
    return heap.getFloat64(result(), true);
  }

  /**
   * Writes a line to the world's log, with this node's file and line.
   * @param {string} message
   */
  log(message) {
    withScratch((scratch) => check(api.graft_context_log(this.#type.handle, scratch.text(message))));
  }

  /**
   * Runs it once the outermost call into the world is over.
   * @param {() => void} work
   */
  defer(work) {
    const { host, handle } = this.#type;
    check(api.graft_context_defer(handle, api.address_of_deferred(), host.user));
    host.deferred.push(work);
  }

  /**
   * For a type with the trait lets_agent_sleep: it must be ticked again by then. `now` means the next tick.
   * @param {number} time
   */
  wakeAt(time) {
    check(api.graft_context_wake_at(this.#type.handle, time));
  }

  /**
   * Return it from an action that `sleeps`, which is then not ticked for so long, or until it is woken.
   * @returns {Status}
   */
  sleep(seconds = Infinity) {
    check(api.graft_context_sleep(this.#type.handle, seconds));
    return "running";
  }

  /**
   * The game can wake just this run of this action with it. Any earlier one goes stale.
   * @returns {Ticket}
   */
  takeTicket() {
    check(api.graft_context_ticket(this.#type.handle, result()));
    return { agentId: heap.getBigUint64(result(), true), number: heap.getBigUint64(result() + 8, true) };
  }

  /** What came with the ticket, on the tick that follows the wake. */
  get answer() {
    return statusAt(this.#waking() + 4);
  }

  get wakeCause() {
    return wakeCauses[u32(this.#waking())];
  }

  #waking() {
    check(api.graft_context_waking(this.#type.handle, result(), result() + 4));
    return result();
  }
}

/** @returns {never} */
function refuseState() {
  throw new Error("a node that is not running has no state");
}
