/** @import { Box } from "./layout.js" */

const scales = { least: 0.02, leastReadable: 0.72, mostAutomatic: 1.15, most: 2.5 };
const margins = { side: 20, top: 20, bottom: 52 };
const leastDrag = 4;

/**
 * Where content of that length starts in the room: centred if it fits, else with `focus` as central as can be.
 * @param {number} room @param {number} length @param {number} focus
 */
function startOf(room, length, focus) {
  return length <= room ? (room - length) / 2 : Math.max(room - length, Math.min(0, room / 2 - focus));
}

/** Pans and zooms. It frames the diagram by itself until the user moves it. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  isAutomatic = true;
  #subject = "";
  /** @type {Map<string, {x: number, y: number, scale: number, isAutomatic: boolean}>} */
  #views = new Map();

  /**
   * @param {HTMLElement} viewport
   * @param {HTMLElement} content
   * @param {() => void} moved
   */
  constructor(viewport, content, moved) {
    this.viewport = viewport;
    this.content = content;
    this.moved = moved;

    viewport.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = viewport.getBoundingClientRect();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), event.clientX - left, event.clientY - top);
      },
      { passive: false },
    );
  }

  /**
   * Each subject keeps its own view. Returns whether this one has none yet.
   * @param {string} subject
   */
  turnTo(subject) {
    const isNew = subject !== this.#subject && !this.#views.has(subject);
    if (subject !== this.#subject) {
      const { x, y, scale, isAutomatic } = this;
      this.#views.set(this.#subject, { x, y, scale, isAutomatic });
      Object.assign(this, this.#views.get(subject) ?? { isAutomatic: true });
      this.#subject = subject;
    }
    return isNew;
  }

  /**
   * Pans for as long as the pointer is down.
   * @param {PointerEvent} press
   */
  drag(press) {
    const start = { x: this.x - press.clientX, y: this.y - press.clientY };
    const dragging = new AbortController();
    const move = (/** @type {PointerEvent} */ event) => {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > leastDrag) {
        // Capturing also keeps the release from clicking a card.
        this.viewport.setPointerCapture(event.pointerId);
      }
      if (this.viewport.hasPointerCapture(event.pointerId)) {
        this.#takeOver(start.x + event.clientX, start.y + event.clientY);
      }
    };
    addEventListener("pointermove", move, { signal: dragging.signal });
    for (const ending of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(ending, () => dragging.abort(), { signal: dragging.signal });
    }
  }

  /**
   * @param {number} factor
   * @param {number} x The point of the viewport that stays where it is.
   * @param {number} y
   */
  zoom(factor, x = this.viewport.clientWidth / 2, y = this.viewport.clientHeight / 2) {
    const before = this.scale;
    this.scale = Math.max(scales.least, Math.min(scales.most, before * factor));
    this.#takeOver(x - ((x - this.x) * this.scale) / before, y - ((y - this.y) * this.scale) / before);
  }

  /** @param {number} x @param {number} y A point of the diagram. */
  centreOn(x, y) {
    this.#takeOver(this.viewport.clientWidth / 2 - x * this.scale, this.viewport.clientHeight / 2 - y * this.scale);
  }

  /** @param {number} x @param {number} y */
  panBy(x, y) {
    this.#takeOver(this.x + x, this.y + y);
  }

  /** @param {{width: number, height: number}} size */
  hasRoomFor({ width, height }) {
    const { clientWidth, clientHeight } = this.viewport;
    return Math.min(clientWidth / width, clientHeight / height) * 0.85 >= scales.leastReadable;
  }

  /** @param {{width: number, height: number}} size */
  showAll(size) {
    this.#frame(size, undefined, scales.least, 0);
    this.#takeOver(this.x, this.y);
  }

  /**
   * Unless the user has taken over: shows all, or as much around `focus` as stays readable.
   * @param {{width: number, height: number}} size
   * @param {Box | undefined} focus
   * @param {number} covered How much of the viewport's top is under banners.
   */
  follow(size, focus, covered) {
    if (this.isAutomatic) {
      this.#frame(size, focus, scales.leastReadable, covered);
    }
  }

  /**
   * Pans just far enough to show the box.
   * @param {Box} box
   * @param {number} covered
   */
  reveal(box, covered) {
    const { scale, viewport } = this;
    const [left, top] = [box.x * scale, box.y * scale];
    const [right, bottom] = [left + box.width * scale, top + box.height * scale];
    this.x = Math.max(margins.side - left, Math.min(this.x, viewport.clientWidth - margins.side - right));
    this.y = Math.max(margins.top + covered - top, Math.min(this.y, viewport.clientHeight - margins.bottom - bottom));
  }

  apply() {
    this.content.classList.toggle("gliding", this.isAutomatic);
    this.content.style.transform = `translate(${Math.round(this.x)}px, ${Math.round(this.y)}px) scale(${this.scale})`;
  }

  /** The part of the diagram that is in view. @returns {Box} */
  get visible() {
    const { x, y, scale, viewport } = this;
    return { x: -x / scale, y: -y / scale, width: viewport.clientWidth / scale, height: viewport.clientHeight / scale };
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {Box | undefined} focus
   * @param {number} leastScale
   * @param {number} covered
   */
  #frame(size, focus, leastScale, covered) {
    const top = margins.top + covered;
    const width = this.viewport.clientWidth - 2 * margins.side;
    const height = this.viewport.clientHeight - top - margins.bottom;
    this.scale = Math.max(leastScale, Math.min(scales.mostAutomatic, width / size.width, height / size.height));
    this.x = margins.side + startOf(width, size.width * this.scale, (focus?.x ?? 0) * this.scale);
    this.y = top + startOf(height, size.height * this.scale, (focus?.y ?? 0) * this.scale);
  }

  /** @param {number} x @param {number} y */
  #takeOver(x, y) {
    Object.assign(this, { x, y, isAutomatic: false });
    this.moved();
  }
}
