const stripWidth = 4;

/** How far up and down some boxes reach, strip by strip. It lets a short branch tuck in beside a long one. */
export class Contour {
  /** @type {Map<number, {top: number, bottom: number}>} */
  #strips = new Map();

  /** @param {number} left @param {number} right @param {number} top @param {number} bottom */
  addBox(left, right, top, bottom) {
    for (let strip = Math.floor(left / stripWidth); strip * stripWidth < right; ++strip) {
      this.#extend(strip, top, bottom);
    }
  }

  /**
   * @param {Contour} other
   * @param {number} down How far it is moved.
   */
  add(other, down) {
    for (const [strip, { top, bottom }] of other.#strips) {
      this.#extend(strip, top + down, bottom + down);
    }
  }

  /**
   * How far down `other` must move to lie just below this.
   * @param {Contour} other
   */
  clearanceFor(other) {
    let down = -Infinity;
    for (const [strip, { top }] of other.#strips) {
      down = Math.max(down, (this.#strips.get(strip)?.bottom ?? -Infinity) - top);
    }
    return down;
  }

  get bounds() {
    const bounds = { top: 0, bottom: 0, right: 0 };
    for (const [strip, { top, bottom }] of this.#strips) {
      bounds.top = Math.min(bounds.top, top);
      bounds.bottom = Math.max(bounds.bottom, bottom);
      bounds.right = Math.max(bounds.right, (strip + 1) * stripWidth);
    }
    return bounds;
  }

  /** @param {number} strip @param {number} top @param {number} bottom */
  #extend(strip, top, bottom) {
    const known = this.#strips.get(strip) ?? { top, bottom };
    this.#strips.set(strip, { top: Math.min(known.top, top), bottom: Math.max(known.bottom, bottom) });
  }
}
