/** @import { Enemy } from "./types.js" */

/** What Graft says that each enemy is doing: its innermost state, and its running actions. */
export class Captions {
  /** @type {Map<string, {text: string, time: number}>} */
  #lastBusy = new Map();

  /**
   * No action runs on the tick that finishes a tree or a state, so a caption outlasts its action for a moment.
   * @param {Enemy} enemy
   * @param {number} time The world's clock, which a load turns back.
   */
  of({ name, paused, breed, states, actions, pose }, time) {
    if (paused) {
      return breed === "boss" ? "asleep" : "stunned";
    }
    const text = [states.at(-1), (breed === "friend" && pose.name) || actions.join(" + ")].filter(Boolean).join(" › ");
    if (actions.length > 0) {
      this.#lastBusy.set(name, { text, time });
    }
    const last = this.#lastBusy.get(name);
    return last && Math.abs(time - last.time) < 0.2 ? last.text : text;
  }
}
