// The text and gauges around the picture.
/** @import { Frame, Level, Reload } from "./types.js" */

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Leaves unchanged text alone, so that it can be selected and copied.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (element(id).textContent !== text) {
    element(id).textContent = text;
  }
}

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Frame} frame */
function goal(frame) {
  if (frame.stage === "sneaking") {
    return frame.gateOpen ? "The gate is open. Go east." : "Stand on each key to steal it. Stay out of the circles.";
  }
  return frame.stage === "fighting" ? "Leave the red ground in time, then strike." : "";
}

/** @param {Frame} frame */
function status(frame) {
  if (frame.held) {
    return "Held by the debugger. Step or resume there.";
  }
  if (frame.player.away) {
    return "Nothing can hurt you while you are in another window. Click here to play.";
  }
  return frame.crowd ? "Nothing can hurt you in a crowd. Run through it." : "";
}

/** @param {Frame} frame */
function verdict({ stage, hunted, enemies, objects, bossHealth }) {
  if (stage === "won") {
    return hunted === 0 ? "No guard ever gave chase." : `Guards chased you for ${hunted} s. Can you do it unseen?`;
  }
  if (!enemies[0].paused) {
    return `${enemies[0].name} had ${bossHealth} health left.`;
  }
  return objects.length > 0
    ? "What one guard of the squad sees, they all know."
    : "Sentries hear you run; hounds smell you through walls.";
}

/** @param {Reload | null} reload */
function showReload(reload) {
  element("reload").classList.toggle("applied", reload?.applied === true);
  element("reload").classList.toggle("refused", reload?.applied === false);
  element("reload-hint").hidden = reload !== null;
  write("reload-summary", reload?.summary ?? "");
  write("reload-details", reload?.diagnostics.join("\n") ?? "");
}

export class Hud {
  #level;
  /**
   * Undefined until the first frame from this run of the game.
   * @type {number | undefined}
   */
  #shownReload;
  /** @type {number[]} */
  #costs = [];

  /** @param {Level} level */
  constructor(level) {
    this.#level = level;
  }

  /** @param {Frame} frame */
  show(frame) {
    const found = this.#level.keys - frame.keys.length;
    write("keys", "◆".repeat(found) + "◇".repeat(frame.keys.length));
    element("keys").ariaLabel = `${found} of ${this.#level.keys} keys`;
    write("goal", goal(frame));
    write("clock", clock(frame.played));
    write("status", status(frame));
    write("folder", frame.folder);
    Object.assign(element("health"), { value: frame.player.health });
    Object.assign(element("boss-health"), { max: frame.bossFullHealth, value: frame.bossHealth });
    element("boss-name").textContent = frame.enemies[0].name;
    element("boss").hidden = frame.stage !== "fighting" && frame.enemies[0].paused;

    element("ending").hidden = frame.stage !== "won" && frame.stage !== "lost";
    element("ending").className = frame.stage;
    write("ending-title", frame.stage === "won" ? `${frame.enemies[0].name} fell in ${clock(frame.played)}` : "You fell");
    write("ending-detail", verdict(frame));

    this.#showCost(frame);
    const number = frame.reload?.number ?? 0;
    if (number !== this.#shownReload) {
      showReload(frame.reload);
      if (frame.reload && this.#shownReload !== undefined) {
        this.#announce(frame.reload);
      }
      this.#shownReload = number;
    }
  }

  /** @param {boolean} isRefused */
  showDisconnected(isRefused) {
    write("status", isRefused ? "The game is open in too many pages. Close one, and reload." : "The game has ended.");
    showReload(null);
    this.#shownReload = undefined;
  }

  /**
   * Says what the game is busy with, until the next toast. Work that is soon done shows nothing.
   * @param {string} text
   */
  showBusy(text) {
    this.#showToast(text, "busy", [0, 1], { delay: 300, duration: 200, fill: "forwards" });
  }

  /** @param {string} text */
  toast(text, isBadNews = false) {
    this.#showToast(text, isBadNews ? "bad" : "", [1, 1, 1, 0], { duration: 1500 + 50 * text.length });
  }

  /**
   * @param {string} text
   * @param {"" | "bad" | "busy"} tone
   * @param {number[]} opacity
   * @param {KeyframeAnimationOptions} timing
   */
  #showToast(text, tone, opacity, timing) {
    const toast = element("toast");
    toast.textContent = text;
    toast.className = tone;
    toast.getAnimations().forEach((animation) => animation.cancel());
    toast.animate({ opacity }, timing);
  }

  /** @param {Frame} frame */
  #showCost(frame) {
    element("cost").classList.toggle("crowded", frame.crowd !== "");
    if (frame.held) {
      return;
    }
    const agents = `${frame.agents.toLocaleString("en")} agents`;
    const hasChanged = !element("cost").textContent?.startsWith(agents);
    this.#costs = [...(hasChanged ? [] : this.#costs), frame.tickNanoseconds];
    if (hasChanged || this.#costs.length >= 30) {
      const median = this.#costs.sort((a, b) => a - b)[Math.floor(this.#costs.length / 2)];
      const each = frame.crowd ? `, ${Math.round(median / frame.agents)} ns each` : "";
      write("cost", `${agents}: ${(median / 1e6).toFixed(3)} ms a tick${each}, callbacks included`);
      this.#costs = [];
    }
  }

  /** @param {Reload} reload */
  #announce({ applied }) {
    element("reload").animate({ backgroundColor: [applied ? "#1d5c3a" : "#6e222c", "#0b0e15"] }, 1200);
    this.toast(applied ? "The enemies run what you saved" : "Your edit was refused; the old trees run on", !applied);
  }
}
