import { blankCanvas, themeValue } from "../dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Box, Layout } from "./layout.js" */

const padding = 6;
const mostScale = 0.25;

/** The whole diagram in small, shown while much of it is out of view. A click or a drag goes there. */
export class Minimap {
  #scales = { x: 1, y: 1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    const go = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1) {
        camera.centreOn((event.offsetX - padding) / this.#scales.x, (event.offsetY - padding) / this.#scales.y);
      }
    };
    canvas.addEventListener("pointerdown", go);
    canvas.addEventListener("pointermove", go);
  }

  /**
   * It stands beside the viewport, so that it covers nothing. It comes and goes at different sizes, lest it flicker.
   * @param {Layout} layout
   */
  makeRoom(layout) {
    const { visible } = this.camera;
    const excess = Math.max(layout.width / visible.width, layout.height / visible.height);
    this.canvas.hidden = excess < (this.canvas.hidden ? 1.5 : 1.2);
  }

  /**
   * @param {Layout} layout
   * @param {Set<number>} running
   */
  render(layout, running) {
    const { canvas } = this;
    const { visible } = this.camera;
    if (canvas.hidden) {
      return;
    }
    const context = blankCanvas(canvas);
    const x = (canvas.clientWidth - 2 * padding) / layout.width;
    const y = Math.min(mostScale, (canvas.clientHeight - 2 * padding) / layout.height);
    this.#scales = { x, y };
    /** @type {(box: Box, least: number) => [number, number, number, number]} */
    const small = (box, least) => [
      padding + box.x * x,
      padding + box.y * y,
      box.width * x,
      Math.max(least, box.height * y),
    ];
    for (const isRunning of [false, true]) {
      context.fillStyle = themeValue(isRunning ? "running" : "edge");
      for (const card of layout.cards.values()) {
        if (running.has(card.node) === isRunning) {
          context.fillRect(...small(card, isRunning ? 3 : 1));
        }
      }
    }
    context.strokeStyle = themeValue("dim");
    context.strokeRect(...small(visible, 1));
  }
}
