import { byId } from "./dom.js";

/**
 * Tabs with the ids "NAME-tab", each of which shows the element "NAME-panel". They are one stop for Tab.
 * @template {string} Name
 */
export class TabList {
  /**
   * @param {Name[]} names
   * @param {() => void} changed
   */
  constructor(names, changed) {
    this.names = names;
    this.changed = changed;
    this.shown = names[0];
    names.forEach((name, rank) => {
      byId(`${name}-tab`).onclick = () => this.show(name);
      byId(`${name}-tab`).onkeydown = (event) => {
        const next = names.at((rank + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)) % names.length) ?? name;
        if (next !== name) {
          event.preventDefault();
          this.show(next);
          byId(`${next}-tab`).focus();
        }
      };
    });
  }

  /** @param {Name} shown */
  show(shown) {
    if (shown !== this.shown) {
      this.shown = shown;
      for (const name of this.names) {
        Object.assign(byId(`${name}-tab`), { ariaSelected: String(name === shown), tabIndex: name === shown ? 0 : -1 });
        byId(`${name}-panel`).hidden = name !== shown;
      }
      this.changed();
    }
  }
}
