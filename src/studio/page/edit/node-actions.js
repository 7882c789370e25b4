// What the user can do to the selected nodes.
import { titleOf } from "../wording.js";
import { askForName, choose } from "./chooser.js";
import { Refusal } from "./refusal.js";
import { find, itemsOf, textAt } from "./text/syntax.js";
import { nameBeside, treeEnding, withEnding } from "./tree/file-names.js";
import * as edits from "./tree/node-edits.js";
import {
  isInList,
  machineOf,
  outermost,
  ownsTransitions,
  placeBeside,
  placeInside,
  placeNear,
  siblingOf,
  topOfStack,
} from "./tree/places.js";
import { copy, extract, paste } from "./tree/transplants.js";
import { inventTypes, typeChoices } from "./type-choices.js";

/** @import { EditModel } from "./model.js" */
/** @import { Path } from "./text/syntax.js" */
/** @import { Item, Outline, Role } from "./tree/outline.js" */
/** @import { Template } from "./type-choices.js" */

export class NodeActions {
  /**
   * @param {EditModel} model
   * @param {(path?: Path) => void} focusField Without a path, it goes to the first field that must be filled in.
   */
  constructor(model, focusField) {
    this.model = model;
    this.focusField = focusField;
  }

  get cursor() {
    return this.model.selected.at(-1) ?? this.model.requireOutline().items[0];
  }

  /** The selected items that are not inside each other. */
  get targets() {
    this.model.requireOutline();
    const items = outermost(this.model.selected);
    if (items.length === 0) {
      throw new Refusal("Select a node first.");
    }
    return items;
  }

  /** For what can be done to only one item. */
  get target() {
    const [item, ...others] = this.targets;
    if (others.length > 0) {
      throw new Refusal("That works on one node at a time.");
    }
    return item;
  }

  /** @param {(outline: Outline, items: Item[]) => edits.Edit} make */
  editTargets(make) {
    return this.model.edit((outline) => make(outline, this.targets));
  }

  /**
   * @param {Path} place
   * @param {Template} template
   */
  addFrom(place, { type, fields }) {
    const outline = this.model.requireOutline();
    this.model.apply(edits.add(outline, place, [edits.newNode(outline.json, type, fields)]));
    this.focusField();
  }

  /**
   * Asks what to put there.
   * @param {Path} place
   * @param {Role} role
   */
  async addAt(place, role) {
    if (role === "state") {
      const name = JSON.stringify(await this.model.answerTo(askForName("Add a state named")));
      const outline = this.model.requireOutline();
      this.model.apply(edits.add(outline, place, [outline.json.object({ name })]));
    } else {
      const choices = typeChoices(this.model).filter(
        ({ value }) => (value.type.kind === "service") === (role === "service"),
      );
      const invent = inventTypes(this.model, role === "service" ? [role] : ["action", "condition"]);
      this.addFrom(place, await this.model.answerTo(choose(`Add a ${role}`, choices, { invent })));
    }
  }

  /** @param {boolean} prefersBeside */
  add(prefersBeside) {
    const { cursor } = this;
    const beside = prefersBeside ? placeBeside(cursor, cursor.role, 1) : undefined;
    /** @type {Role[]} */
    const roles = ["node", "state"];
    const inside = roles.find((role) => placeInside(cursor, role));
    const role = beside || !inside ? cursor.role : inside;
    return this.addAt(placeNear(cursor, role, prefersBeside), role);
  }

  addService() {
    return this.addAt(placeNear(this.cursor, "service"), "service");
  }

  async wrap() {
    const { targets } = this;
    if (targets.some(({ role }) => role !== "node")) {
      throw new Refusal("Only nodes can be wrapped.");
    }
    const kinds = targets.length > 1 ? ["composite"] : ["decorator", "composite"];
    const choices = typeChoices(this.model).filter(({ value }) => kinds.includes(value.type.kind));
    const { type } = await this.model.answerTo(choose("Wrap in", choices));
    this.model.apply(edits.wrap(this.model.requireOutline(), this.targets, type));
    this.focusField();
  }

  async retype() {
    const item = this.target;
    const outline = this.model.requireOutline();
    if (item.role === "state") {
      throw new Refusal("A state has no type.");
    }
    const fits = (/** @type {Template} */ { type, fields }) =>
      !fields && (type.kind === "service") === (item.role === "service") && edits.canBecome(outline, item, type);
    const invent = (/** @type {string} */ name) =>
      inventTypes(this.model, ["action", "condition", "service"])(name).filter(({ value }) => fits(value));
    const choices = typeChoices(this.model).filter(({ value }) => fits(value));
    const { type } = await this.model.answerTo(choose("Change the type to", choices, { invent }));
    this.model.apply(edits.retype(this.model.requireOutline(), this.target, type));
    this.focusField();
  }

  duplicate() {
    return this.editTargets((outline, items) => paste(outline, items[items.length - 1], copy(outline, items), true));
  }

  /** @param {"up" | "down" | "out" | "in"} way */
  nudge(way) {
    return this.editTargets((outline, chosen) => {
      const items = outermost(way === "out" ? chosen : chosen.map(topOfStack));
      const [first, last] = [items[0], items[items.length - 1]];
      const neighbour = (/** @type {Item} */ { path }, /** @type {number} */ offset) => {
        const beside = siblingOf(path, offset);
        return isInList(path) && outline.json.at(beside) ? outline.itemAround(beside) : undefined;
      };
      const anchor = {
        up: neighbour(first, -1),
        in: neighbour(first, -1),
        down: neighbour(last, 1),
        out: first.parent,
      }[way];
      const place =
        anchor &&
        (way === "in" ? placeInside(anchor, first.role) : placeBeside(anchor, first.role, way === "up" ? 0 : 1));
      if (!place) {
        throw new Refusal("It cannot go that way.");
      }
      return edits.move(outline, items, place);
    });
  }

  async extract() {
    const { model } = this;
    const typed = await model.answerTo(askForName("Extract as a subtree named", textAt(this.targets[0].json, "id")));
    const name = nameBeside(model.name, withEnding(typed, treeEnding));
    await model.workspace.create(name);
    await this.editTargets((outline, items) => {
      if (items.length > 1) {
        throw new Refusal("Wrap the nodes in a composite first (W).");
      }
      return extract(outline, items[0], name);
    });
  }

  /**
   * @param {Item} owner A state, or its machine.
   * @param {Record<string, string>} target The fields that say where it leads.
   */
  addTransition(owner, target) {
    const { json } = this.model.requireOutline();
    const path = [...owner.path, "transitions", itemsOf(find(owner.json, "transitions")).length];
    this.model.apply({ json: json.insert(path, [json.object(target)]), select: [owner.path] });
    this.focusField([...path, "event"]);
  }

  /** @param {Item | undefined} owner The nearest state or machine at or above it gets the transition. */
  async drawTransition(owner = this.cursor) {
    while (owner && !ownsTransitions(owner)) {
      owner = owner.parent;
    }
    if (!owner) {
      throw new Refusal("Select a state or a machine first.");
    }
    const outline = this.model.requireOutline();
    const title = `From ${titleOf(outline.tree, owner.index)}, go to`;
    this.addTransition(owner, await this.model.answerTo(choose(title, targetChoices(outline, owner))));
  }
}

/**
 * Where a transition of that state or machine can lead.
 * @param {Outline} outline
 * @param {Item} owner
 * @returns {import("./chooser.js").Choice<Record<string, string>>[]}
 */
export function targetChoices(outline, owner) {
  const machine = machineOf(owner);
  const states = outline
    .childrenOf(machine)
    .flatMap(({ json, role }) => (role === "state" ? (textAt(json, "name") ?? []) : []));
  return [
    ...states.map((name) => ({ label: name, value: { to: JSON.stringify(name) }, symbol: "state" })),
    { label: "back to the last state", value: { back: "true" }, symbol: "transition" },
    { label: "finish with success", value: { finish: '"success"' }, symbol: "success" },
    { label: "finish with failure", value: { finish: '"failure"' }, symbol: "failure" },
    { label: "stay, and only do something", value: {}, symbol: "action" },
  ];
}
