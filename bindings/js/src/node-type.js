import { call, Context, statuses } from "./context.js";
import { Layout } from "./layout.js";
import { api, check, heap, result, withScratch } from "./runtime.js";
import { scalars } from "./scalars.js";
import { kinds, valueBytes } from "./values.js";

/** @import { Host } from "./host.js" */
/** @import { Declaration, ParamOptions } from "./registry.js" */
/** @import { Scratch } from "./runtime.js" */

const nodeKinds = ["action", "condition", "service", "decorator", "composite"];

/** One node type of one world. Its one context serves every call, so that a tick makes no garbage. */
export class NodeType {
  /** The graft_call of its innermost hook that is running, or 0. */
  call = 0;

  /**
   * @param {Host} host
   * @param {Declaration<any>} declaration
   */
  constructor(host, declaration) {
    const { params = {}, state, memory, transient } = declaration;
    this.host = host;
    this.declaration = declaration;
    this.tick = declaration.tick;
    this.isTest = declaration.kind === "condition";
    /** @type {(ParamOptions & { name: string })[]} */
    this.params = Object.entries(params).map(([name, given]) => ({
      ...(typeof given === "string" ? { type: given } : given),
      name,
    }));
    this.state = state && new Layout(state, host.valueTypes, transient);
    this.memory = memory && new Layout(memory, host.valueTypes, transient);
    /** @type {Context<any>} */
    this.context = new Context(this);
  }

  /** The address of a field of the running hook's graft_call. */
  field(/** @type {number} */ offset) {
    if (this.call === 0) {
      throw new Error(`the context of "${this.declaration.name}" was used after its hook had returned`);
    }
    return this.call + offset;
  }

  /** The graft_context of that hook. */
  get handle() {
    return heap.getUint32(this.field(0), true);
  }

  /** Gives an object whose properties read the params, and write the outputs. */
  viewParams() {
    const { values } = this.host;
    const view = {};
    for (const [index, { name, type }] of this.params.entries()) {
      const scalar = scalars.get(type);
      const literalBit = index < 8 ? 1 << index : 0;
      Object.defineProperty(view, name, {
        enumerable: true,
        get: () => {
          if (scalar && heap.getUint8(this.field(call.literalBits)) & literalBit) {
            return scalar.read(this.call + call.literals + 8 * index);
          }
          check(api.graft_param_get(this.handle, index, kinds.any, result()));
          return values.read(result());
        },
        set: (value) => {
          withScratch((scratch) => check(api.graft_param_set(this.handle, index, values.make(value, type, scratch))));
        },
      });
    }
    return Object.freeze(view);
  }

  /**
   * Gives the graft_status of what a tick returned.
   * @param {any} returned
   */
  statusOf(returned) {
    if (typeof returned === "boolean") {
      return returned ? 1 : 0;
    }
    if (typeof (returned?.then ?? returned?.next) === "function") {
      throw new TypeError("it returned a promise or a generator, so register it with task()");
    }
    if (this.isTest) {
      return returned && returned !== "failure" ? 1 : 0;
    }
    const status = returned === undefined || this.declaration.kind === "service" ? 1 : statuses.indexOf(returned);
    if (status < 0) {
      throw new TypeError(`it must return a status, a boolean or nothing, not this ${typeof returned}`);
    }
    return status;
  }

  /**
   * Gives a graft_node_type.
   * @param {number} user
   * @param {Scratch} scratch
   */
  describe(user, scratch) {
    const { name, kind, description, traits, instant, sleeps, anyParams } = this.declaration;
    const hooks = /** @type {const} */ (["tick", "start", "halt", "end", "refuses"]);
    return scratch.words([
      68,
      scratch.text(name),
      scratch.text(description),
      this.#describeParams(scratch),
      this.params.length,
      scratch.text(traits && JSON.stringify(traits)),
      this.state?.describe(scratch) ?? 0,
      this.memory?.describe(scratch) ?? 0,
      ...hooks.map((hook) => (this.declaration[hook] ? api[`address_of_${hook}`]() : 0)),
      user,
      0,
      nodeKinds.indexOf(kind),
      packFlags(instant, sleeps, anyParams),
    ]);
  }

  /** @param {Scratch} scratch */
  #describeParams(scratch) {
    const paramBytes = 40 + valueBytes;
    const first = scratch.allocate(paramBytes * this.params.length);
    for (const [index, param] of this.params.entries()) {
      const { name, type, description, output, literal, optional, min, max } = param;
      const at = first + paramBytes * index;
      const head = [
        paramBytes,
        scratch.text(name),
        scratch.text(type),
        scratch.text(description),
        output ? 2 : Number(Boolean(literal)),
        packFlags(optional, min !== undefined, max !== undefined),
      ];
      head.forEach((word, rank) => heap.setUint32(at + 4 * rank, word, true));
      heap.setFloat64(at + 24, min ?? 0, true);
      heap.setFloat64(at + 32, max ?? 0, true);
      if (param.default !== undefined) {
        this.host.values.write(at + 40, param.default, type, scratch);
      }
    }
    return first;
  }
}

/**
 * Gives the word that holds those bools, a byte each.
 * @param {unknown[]} flags
 */
function packFlags(...flags) {
  return flags.reduce((/** @type {number} */ word, flag, rank) => word | (flag ? 1 << (8 * rank) : 0), 0);
}
