// One labelled control of the side panel.
import { byId, element, isEnter, setText } from "../../dom.js";
import { attempt } from "../model.js";
import { parse, startsWith } from "../text/syntax.js";
import { isName, keysSeenBy } from "../tree/mentions.js";
import { removeValues } from "../tree/node-edits.js";
import { addCompletion } from "./completion.js";
import { formOf, fragmentFor, rangeText, shownText, sortOf } from "./field-values.js";
import { offerFor } from "./offers.js";

/** @import { EditModel } from "../model.js" */
/** @import { Outline } from "../tree/outline.js" */
/** @import { Field, Form } from "./field-values.js" */
/** @import { Part } from "./parts.js" */

let rowsMade = 0;

/**
 * @param {Field} field
 * @param {Form} form
 * @param {Outline} outline
 * @returns {string[] | undefined}
 */
function choicesOf({ type, choices }, form, { vocabulary }) {
  const all = choices ?? (type === "bool" ? ["true", "false"] : vocabulary.valueTypes.get(type)?.choices);
  return form === "value" ? all : undefined;
}

/** @param {unknown} value */
function defaultText(value) {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "").replaceAll(",", ", ");
}

class FieldRow {
  /** @type {HTMLInputElement} */
  control;
  /** What the file said when the control was last in step with it. @type {string | undefined} */
  #known;
  /** @type {unknown} */
  #gesture;
  #complaint = "";

  /**
   * @param {EditModel} model
   * @param {Field} field
   * @param {Outline} outline
   */
  constructor(model, field, outline) {
    this.model = model;
    this.field = field;
    this.outline = outline;
    this.form = formOf(field, outline.json.at(field.path));
    this.control = this.#makeControl(choicesOf(field, this.form, outline));
    this.control.id = `field-${++rowsMade}`;
    this.problem = element("p", "problem");
    this.declare = Object.assign(element("button", "declare"), { onclick: () => this.#declareKey() });
    const label = Object.assign(element("label", "", field.label), { htmlFor: this.control.id });
    const hint = [
      field.description,
      !field.description || (field.min === undefined && field.max === undefined) ? "" : `(${rangeText(field)})`,
    ]
      .filter(Boolean)
      .join(" ");
    const forms = (field.forms?.length ?? 0) > 1 ? [this.#makeFormMenu()] : [];
    this.element = element(
      "div",
      "field",
      label,
      element("div", "controls", this.control, ...forms),
      element("p", "hint", hint),
      this.problem,
      this.declare,
    );
  }

  /** @param {string[] | undefined} choices */
  #makeControl(choices) {
    const { field } = this;
    const fallback = defaultText(field.default);
    if (field.type === "flag" || choices) {
      const options = [
        new Option(fallback && `${fallback} (default)`, ""),
        ...(choices ?? []).map((choice) => new Option(choice, choice)),
      ];
      const made = choices
        ? element("select", "", ...options.slice(field.commit ? 1 : 0))
        : Object.assign(element("input"), { type: "checkbox" });
      made.onchange = () => this.#commit();
      return /** @type {HTMLInputElement} */ (made);
    }
    const sort = sortOf(field, this.form);
    const made = /** @type {HTMLInputElement} */ (
      element(sort === "comment" ? "textarea" : "input", sort === "comment" ? "" : "code")
    );
    const hint =
      this.form === "value" ? fallback || (field.isName || sort === "comment" ? "" : rangeText(field)) : sort;
    Object.assign(made, { placeholder: hint, spellcheck: sort === "comment", autocomplete: "off" });
    addCompletion(made, (before) => offerFor(this.model, { ...this.field, sort }, before));
    made.addEventListener("focus", () => (this.#gesture = {}));
    made.addEventListener("input", () => this.#type());
    made.addEventListener("blur", () => this.model.finishAllTyping());
    made.addEventListener("keydown", (event) => {
      if (isEnter(event) && !event.defaultPrevented && !event.shiftKey) {
        event.preventDefault();
        this.#leave();
      }
    });
    return made;
  }

  #makeFormMenu() {
    const { forms = [], label } = this.field;
    const menu = element("select", "form", ...forms.map((form) => new Option(form, form, false, form === this.form)));
    Object.assign(menu, { ariaLabel: `Form of ${label}`, title: "A fixed value, a key, or an expression" });
    menu.onchange = () => this.#turnInto(/** @type {Form} */ (menu.value));
    return menu;
  }

  /** @param {Form} form */
  #turnInto(form) {
    const { value } = this.control;
    const isText = this.form === "value" && typeof this.outline.json.at(this.field.path)?.value === "string";
    const carried = {
      value: "",
      key: this.form === "expr" && isName(value) ? value : "",
      expr: isText ? `'${value}'` : value,
    };
    this.#write(fragmentFor(this.field, form, carried[form], this.outline.json));
    this.element.dispatchEvent(new CustomEvent("graft-focus", { bubbles: true, detail: this.field.path }));
  }

  /**
   * @param {string | undefined} fragment
   * @param {unknown} [gesture]
   */
  #write(fragment, gesture) {
    const { path } = this.field;
    this.model.edit(
      ({ json }) => ({ json: fragment === undefined ? removeValues(json, [path]) : json.set(path, fragment) }),
      gesture,
    );
    this.#known = this.model.file && shownText(this.field, this.model.file.json);
  }

  #commit() {
    const { field, control, form } = this;
    const typed = field.type === "flag" ? (control.checked && "true") || "" : control.value;
    const fragment = field.type === "flag" ? typed || undefined : fragmentFor(field, form, typed, this.outline.json);
    this.#complaint =
      field.commit || fragment === undefined || parse(fragment) ? "" : `This is not a value of the type ${field.type}.`;
    if (field.commit) {
      this.#known = undefined;
      return attempt(() => field.commit?.(typed.trim())).then(() => this.model.changed());
    }
    if (this.#complaint) {
      this.model.changed();
    } else {
      this.#write(fragment, this.#gesture);
    }
    return undefined;
  }

  #type() {
    if (this.field.isName) {
      this.model.typeName(() => (this.control.value === this.#known ? undefined : this.#commit()));
      this.#markUndo();
    } else {
      this.model.type(() => this.#commit());
    }
  }

  /** While the control has text that the file lacks, undoing is left to the browser. */
  #markUndo() {
    const isAhead = this.#complaint || (this.field.isName && this.control.value !== this.#known);
    this.control.toggleAttribute("data-undoes-edits", !isAhead);
  }

  #leave() {
    this.model.finishAllTyping();
    if (!this.#complaint) {
      this.element.dispatchEvent(new CustomEvent("graft-focus", { bubbles: true }));
    }
  }

  /** The key that the control names, if there is none of that name. */
  get #missingKey() {
    const { field, outline } = this;
    const name = sortOf(field, this.form) === "key name" ? shownText(field, outline.json) : "";
    return isName(name) && !keysSeenBy(outline, field.scope).has(name) ? name : undefined;
  }

  get #keyType() {
    return this.outline.vocabulary.valueTypeNames.includes(this.field.type) ? this.field.type : "float";
  }

  #declareKey() {
    const path = ["blackboard", this.#missingKey ?? ""];
    this.model.edit(({ json }) => ({ json: json.set(path, json.object({ type: JSON.stringify(this.#keyType) })) }));
    byId("viewport").focus();
  }

  /**
   * @param {Field} field
   * @param {Outline} outline
   */
  update(field, outline) {
    Object.assign(this, { field, outline });
    const { control } = this;
    const shown = shownText(field, outline.json);
    // What is being typed stays, unless the file has changed in some other way.
    if (shown !== this.#known) {
      Object.assign(control, field.type === "flag" ? { checked: shown === "true" } : { value: shown });
      [this.#known, this.#complaint] = [shown, ""];
    }
    const isOwn = (/** @type {import("../text/syntax.js").Path | undefined} */ path) =>
      path && startsWith(path, field.path) && (field.shown === undefined || path.length === field.path.length);
    const problem = this.model.problems.list.find(({ path }) => isOwn(path));
    setText(this.problem, this.#complaint || (problem?.message ?? ""));
    this.problem.className = `problem ${this.#complaint ? "error" : problem?.severity}`;
    control.ariaInvalid = String(Boolean(this.#complaint) || problem?.severity === "error");
    this.#markUndo();
    control.dataset.path = JSON.stringify(field.path);
    control.required = Boolean(field.isRequired) && shown === "";
    setText(this.declare, this.#missingKey ? `Declare ${this.#missingKey} as a key of the type ${this.#keyType}` : "");
  }
}

/** @type {WeakMap<HTMLElement, FieldRow>} */
const rows = new WeakMap();

/**
 * The row sends the event "graft-focus" to ask for the focus to move on, or to the path in its detail.
 * @param {EditModel} model
 * @param {Outline} outline
 * @param {Field} field
 * @returns {Part}
 */
export function fieldRow(model, outline, field) {
  const { label, type, forms, description, min, max } = field;
  const form = formOf(field, outline.json.at(field.path));
  return {
    key: JSON.stringify([
      label,
      type,
      form,
      forms,
      description,
      field.default,
      min,
      max,
      choicesOf(field, form, outline),
    ]),
    create() {
      const row = new FieldRow(model, field, outline);
      rows.set(row.element, row);
      return row.element;
    },
    update: (made) => rows.get(made)?.update(field, outline),
  };
}
