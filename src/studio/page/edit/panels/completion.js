// The list that offers names while one is typed in a field.
import { byId, isEnter } from "../../dom.js";
import { choiceRow, highlight, matching } from "../chooser.js";

/** @import { Choice } from "../chooser.js" */

/** A choice's value goes in place of the text from `start` to the caret. @typedef {{start: number, choices: Choice<string>[]}} Offer */

const mostShown = 30;

/**
 * @param {HTMLInputElement} field
 * @param {(before: string) => Offer | undefined} offerFor It gets the text before the caret.
 */
export function addCompletion(field, offerFor) {
  const list = byId("completions");
  /** @type {Offer} */
  let offer = { start: 0, choices: [] };
  let rank = -1;

  const show = (/** @type {Offer} */ next, /** @type {number} */ marked) => {
    [offer, rank] = [next, marked];
    list.hidden = offer.choices.length === 0;
    field.ariaExpanded = String(!list.hidden);
    list.replaceChildren(...offer.choices.map((choice) => choiceRow(choice, () => take(choice))));
    // It opens beside the panel, so that it hides neither the field's error nor the next field.
    const room = innerHeight - list.offsetHeight - 8;
    const [{ top }, panel] = [field, field.closest("aside") ?? field].map((each) => each.getBoundingClientRect());
    Object.assign(list.style, { top: `${Math.min(top, room)}px`, right: `${innerWidth - panel.left + 4}px` });
    highlight(field, list, rank);
  };
  const close = () => show({ start: 0, choices: [] }, -1);
  const take = (/** @type {Choice<string>} */ { value }) => {
    field.setRangeText(value, offer.start, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  };
  const open = () => {
    const before = field.value.slice(0, field.selectionStart ?? 0);
    const { start = 0, choices = [] } = offerFor(before) ?? {};
    const word = before.slice(start);
    const found = matching(choices, word).slice(0, mostShown);
    // Tab and Enter take the first only if it goes on from what is typed.
    const goesOn = word !== "" && found[0]?.value.startsWith(word) && !choices.some(({ label }) => label === word);
    show({ start, choices: found.length === 1 && found[0].value === word ? [] : found }, goesOn ? 0 : -1);
  };

  Object.assign(field, { role: "combobox", ariaExpanded: "false" });
  field.setAttribute("aria-controls", list.id);
  field.addEventListener("input", open);
  field.addEventListener("focus", () => field.value === "" && open());
  field.addEventListener("blur", close);
  field.addEventListener("keydown", (event) => {
    const count = offer.choices.length;
    if (event.isComposing) {
      return;
    }
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      count === 0
        ? open()
        : show(
            offer,
            (Math.max(rank, event.key === "ArrowUp" ? 0 : -1) + (event.key === "ArrowUp" ? count - 1 : 1)) % count,
          );
    } else if (rank >= 0 && (isEnter(event) || (event.key === "Tab" && !event.shiftKey))) {
      take(offer.choices[rank]);
    } else if (count > 0 && event.key === "Escape") {
      close();
    } else {
      return;
    }
    event.preventDefault();
  });
}
