import { byId, element, showList } from "../../dom.js";

/** @import { Model } from "../model.js" */

/**
 * The choices that the game offers.
 * @param {Model} model
 */
export function renderSwitches(model) {
  const switches = model.hasGame ? model.controls.switches : [];
  byId("switch-panel").hidden = switches.length === 0;
  showList(
    byId("switches"),
    [...switches.entries()],
    ([index, { name, choices }]) => JSON.stringify([index, name, choices]),
    ([index, { name, choices }]) => {
      const menu = element("select", "", ...choices.map((choice) => element("option", "", choice)));
      menu.ariaLabel = name;
      menu.onchange = () => model.command({ do: "choose", switch: index, choice: menu.selectedIndex });
      return element("label", "switch", element("span", "", name), menu);
    },
    (row, [, { chosen, choices }]) => {
      // Only a change from the game moves it, or each redraw would undo a choice that is on its way.
      if (row.dataset.chosen !== String(chosen)) {
        row.dataset.chosen = String(chosen);
        row.title = choices[chosen] ?? "";
        /** @type {HTMLSelectElement} */ (row.lastElementChild).selectedIndex = chosen;
      }
    },
  );
}
