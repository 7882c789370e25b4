import { blankCanvas, themeValue } from "../dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Box, Layout } from "./layout.js" */

const padding = 6;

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
   * @param {Layout} layout
   * @param {Set<number>} running
   */
  render(layout, running) {
    const { canvas } = this;
    const { visible } = this.camera;
    canvas.hidden = layout.width < visible.width * 1.4 && layout.height < visible.height * 1.4;
    if (canvas.hidden) {
      return;
    }
    const context = blankCanvas(canvas);
    const x = (canvas.clientWidth - 2 * padding) / layout.width;
    const y = (canvas.clientHeight - 2 * padding) / layout.height;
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
