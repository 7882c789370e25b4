// Promises and generators as actions.

/** @import { Context, Status } from "./context.js" */
/** @import { Hooks, Tick } from "./registry.js" */

/** Seconds that are added up as doubles may miss a tick's time by this much. */
const rounding = 1e-9;

/** @typedef {{ isSettled: boolean, isRejected?: boolean, value?: unknown }} Outcome */

/**
 * A promise's outcome is known only in a later microtask. That of a wait is known in the tick that ends it.
 * @type {WeakMap<object, Outcome>}
 */
const outcomes = new WeakMap();

/**
 * @param {PromiseLike<unknown>} promise
 * @returns {Outcome}
 */
function follow(promise) {
  const outcome = outcomes.get(promise) ?? { isSettled: false };
  promise.then(
    (value) => Object.assign(outcome, { isSettled: true, value }),
    (value) => Object.assign(outcome, { isSettled: true, isRejected: true, value }),
  );
  return outcome;
}

/**
 * @param {any} value
 * @returns {value is PromiseLike<unknown>}
 */
const isPromise = (value) => typeof value?.then === "function";

/**
 * One run of a task. A save cannot hold it, so after a load or a restore the action starts again.
 * @template [Entity=any]
 */
export class Task {
  #controller = new AbortController();
  #now;
  /** @type {{ time: number, outcome: Outcome, resolve: (value: void) => void, reject: (reason: unknown) => void }[]} */
  #waits = [];
  /** @type {[string, unknown][]} */
  #writes = [];
  /** @type {Context<Entity> | undefined} */
  #context;
  /** @type {Generator<unknown, unknown, any> | undefined} */
  #generator;
  /** @type {Outcome} */
  #awaited = { isSettled: true };

  /**
   * @internal
   * @param {Context<Entity>} context
   */
  constructor(context) {
    this.#now = context.now;
    this.agent = context.agent;
    /** The params as they were at the start. */
    this.params = Object.freeze({ ...context.params });
  }

  /** It is aborted when the run ends. Pass it to whatever else the task awaits. */
  get signal() {
    return this.#controller.signal;
  }

  /** It exists in each step of a generator, and in an async function until its first await. */
  get context() {
    if (!this.#context) {
      throw new Error("the node is not being ticked; use the task's agent, params and write()");
    }
    return this.#context;
  }

  /**
   * It is fulfilled by the first later tick by which so much has passed on the agent's clock, and rejected if the node
   * is halted first.
   * @returns {Promise<void>}
   */
  wait(seconds = 0) {
    const outcome = { isSettled: false };
    /** @type {Promise<void>} */
    const promise = new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.#waits.push({ time: this.#now + seconds - rounding, outcome, resolve, reject });
    });
    // One that nobody awaits any more is no unhandled rejection.
    promise.catch(() => {});
    outcomes.set(promise, outcome);
    return promise;
  }

  /**
   * Writes an output in this tick of the node, or else in its next.
   * @param {string} output
   * @param {unknown} value
   */
  write(output, value) {
    this.#writes.push([output, value]);
  }

  /**
   * @internal
   * @param {Context<Entity>} context
   * @param {() => any} [start]
   * @returns {Status}
   */
  step(context, start) {
    this.#context = context;
    this.#now = context.now;
    try {
      this.#endWaits();
      if (start) {
        this.#begin(start());
      }
      const status = this.#advance();
      for (const [output, value] of this.#writes.splice(0)) {
        context.params[output] = value;
      }
      return status;
    } finally {
      this.#context = undefined;
    }
  }

  /** @internal */
  cancel() {
    this.#controller.abort();
    this.#waits.splice(0).forEach(({ reject }) => reject(this.signal.reason));
    this.#generator?.return(undefined);
  }

  #endWaits() {
    for (const { time, outcome, resolve } of this.#waits) {
      if (time <= this.#now) {
        outcome.isSettled = true;
        resolve();
      }
    }
    this.#waits = this.#waits.filter(({ outcome }) => !outcome.isSettled);
  }

  /** @param {any} started */
  #begin(started) {
    if (isPromise(started)) {
      this.#awaited = follow(started);
    } else if (typeof started?.next === "function" && Symbol.iterator in started) {
      this.#generator = started;
    } else {
      throw new TypeError("a task must return a promise or a generator that is not async");
    }
  }

  /** @returns {Status} */
  #advance() {
    const { isSettled, isRejected, value } = this.#awaited;
    if (!isSettled) {
      return "running";
    }
    if (!this.#generator && isRejected) {
      throw value;
    }
    const step = this.#generator?.[isRejected ? "throw" : "next"](value) ?? { done: true, value };
    if (step.done) {
      return step.value === false || step.value === "failure" ? "failure" : "success";
    }
    if (step.value !== undefined && !isPromise(step.value)) {
      throw new TypeError("a task can yield only a promise, or nothing; for a time, yield task.wait()");
    }
    this.#awaited = step.value ? follow(step.value) : { isSettled: true };
    return "running";
  }
}

/**
 * The node's state is the number of its task in the world's table.
 * @template Entity
 * @param {(entity: Entity, task: Task<Entity>) => unknown} start
 * @returns {Hooks<Entity> & { tick: Tick<Entity> }}
 */
export function taskHooks(start) {
  return {
    state: { task: "int" },
    transient: true,
    tick(entity, context) {
      const { host } = context.world;
      const running = host.tasks.get(context.state.task);
      if (running) {
        return running.step(context);
      }
      const task = new Task(context);
      context.state.task = ++host.lastTask;
      host.tasks.set(host.lastTask, task);
      return task.step(context, () => start(entity, task));
    },
    end(_, context) {
      const { tasks } = context.world.host;
      const task = tasks.get(context.state.task);
      tasks.delete(context.state.task);
      task?.cancel();
    },
  };
}
