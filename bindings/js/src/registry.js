import { Layout } from "./layout.js";
import { taskHooks } from "./task.js";

/** @import { Context, Status } from "./context.js" */
/** @import { Fields } from "./layout.js" */
/** @import { Task } from "./task.js" */

/**
 * @typedef {object} ParamOptions
 * @property {string} type As tree files name it, such as "float" or "vec3[]".
 * @property {unknown} [default]
 * @property {number} [min] A literal outside the range is a load error, and a bound value is clamped.
 * @property {number} [max]
 * @property {string} [description]
 * @property {boolean} [optional] Tree files may leave it out. It is then undefined, and writes go nowhere.
 * @property {boolean} [literal] Tree files may not bind it to a key or an expression.
 * @property {boolean} [output] Tree files bind it to a key, which an assignment to it writes.
 */

/**
 * @typedef {object} TypeOptions
 * @property {Record<string, string | ParamOptions>} [params] Each is a type's name, or options.
 * @property {string} [description] A sentence or two for designers.
 * @property {object} [traits] As in graft.nodes.json.
 * @property {boolean} [anyParams] Tree files may also give it params that it does not declare.
 */

/**
 * @template Entity
 * @typedef {object} Hooks
 * @property {Fields} [state] It is made afresh at each start. Saves hold it.
 * @property {Fields} [memory] It lasts until the agent is reset. Saves hold it.
 * @property {boolean} [transient] Saves leave the state and the memory out.
 * @property {boolean} [instant] The action always finishes in the tick that starts it.
 * @property {boolean} [sleeps] The action may sleep, and take tickets.
 * @property {(entity: Entity, context: Context<Entity>) => void} [start] It runs before the first tick of each run.
 * @property {(entity: Entity, context: Context<Entity>) => void} [halt] It runs when a run is stopped before it finishes.
 * @property {(entity: Entity, context: Context<Entity>) => void} [end] It runs last in each run, however that ends.
 * @property {(entity: Entity, context: Context<Entity>) => boolean} [refuses] Whether a decorator would now fail without
 *   ticking its child.
 */

/**
 * True, and nothing, are success.
 * @template Entity
 * @typedef {(entity: Entity, context: Context<Entity>) => Status | boolean | void} Tick
 */

/**
 * @template Entity
 * @typedef {TypeOptions & Hooks<Entity>} NodeOptions
 */

/**
 * @template Entity
 * @typedef {NodeOptions<Entity> & { name: string, kind: string, tick: Tick<Entity> }} Declaration
 */

const knownOptions = [
  "params",
  "description",
  "traits",
  "anyParams",
  "state",
  "memory",
  "transient",
  "instant",
  "sleeps",
  "start",
  "halt",
  "end",
  "refuses",
];
const knownOfParams = ["type", "default", "min", "max", "description", "optional", "literal", "output"];

/**
 * A misspelt option would otherwise do nothing.
 * @param {object} options
 * @param {string[]} known
 * @param {string} owner
 */
export function refuseStrays(options, known, owner) {
  const stray = Object.keys(options).find((name) => !known.includes(name));
  if (stray !== undefined) {
    throw new TypeError(`${owner} has no option "${stray}"; it has ${known.join(", ")}`);
  }
}

/**
 * The node types and value types that tree files may use, beside the built-ins. A world takes a copy, so register
 * everything first. The entity is how callbacks find their agent in the game.
 * @template [Entity=any]
 */
export class Registry {
  /**
   * @internal
   * @type {Declaration<Entity>[]}
   */
  nodes = [];
  /**
   * @internal
   * @type {Map<string, Layout>}
   */
  valueTypes = new Map();

  /**
   * @param {string} name
   * @param {Tick<Entity>} tick
   * @param {NodeOptions<Entity>} [options]
   */
  action(name, tick, options) {
    return this.#add("action", name, tick, options);
  }

  /**
   * Aborts may call it at any point of a tick, so it should change nothing.
   * @param {string} name
   * @param {(entity: Entity, context: Context<Entity>) => unknown} test
   * @param {TypeOptions} [options]
   */
  condition(name, test, options) {
    return this.#add("condition", name, /** @type {Tick<Entity>} */ (test), options);
  }

  /**
   * It runs at an interval while the node that it stands on is ticked.
   * @param {string} name
   * @param {(entity: Entity, context: Context<Entity>) => void} tick
   * @param {NodeOptions<Entity>} [options]
   */
  service(name, tick, options) {
    return this.#add("service", name, tick, options);
  }

  /**
   * @param {string} name
   * @param {Tick<Entity>} tick It steers `context.child`.
   * @param {NodeOptions<Entity>} [options]
   */
  decorator(name, tick, options) {
    return this.#add("decorator", name, tick, options);
  }

  /**
   * @param {string} name
   * @param {Tick<Entity>} tick It steers `context.children`.
   * @param {NodeOptions<Entity>} [options]
   */
  composite(name, tick, options) {
    return this.#add("composite", name, tick, options);
  }

  /**
   * An action that runs until its promise settles, or its generator returns. False or "failure" is failure. A generator
   * takes one step on each tick, and may yield a promise to wait for it.
   * @param {string} name
   * @param {(entity: Entity, task: Task<Entity>) => PromiseLike<unknown> | Generator<unknown, unknown, any>} start
   * @param {TypeOptions} [options]
   */
  task(name, start, options = {}) {
    refuseStrays(options, knownOptions.slice(0, 4), `"${name}"`);
    const { tick, ...hooks } = taskHooks(start);
    return this.#add("action", name, tick, { ...options, ...hooks });
  }

  /**
   * Lets keys and params hold an object with those fields, or one of those names.
   * @param {string} name
   * @param {Fields | string[]} members
   */
  valueType(name, members) {
    if (this.valueTypes.has(name)) {
      throw new TypeError(`"${name}" is registered twice`);
    }
    this.valueTypes.set(name, new Layout(members, this.valueTypes));
    return this;
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {Tick<Entity>} tick
   * @param {NodeOptions<Entity>} [options]
   */
  #add(kind, name, tick, options = {}) {
    if (typeof tick !== "function") {
      throw new TypeError(`"${name}" needs a function, and then any options`);
    }
    refuseStrays(options, knownOptions, `"${name}"`);
    for (const [param, given] of Object.entries(options.params ?? {})) {
      refuseStrays(typeof given === "string" ? {} : given, knownOfParams, `the param "${param}"`);
    }
    this.nodes.push({ ...options, name, kind, tick });
    return this;
  }
}
