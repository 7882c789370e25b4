/** @import { Pen } from "./pen.js" */
/** @import { Enemy, Frame, Level, Point } from "./types.js" */
import { Captions } from "./captions.js";
import { crowdMembers, drawCrowd } from "./crowd.js";
import { drawEffects, shake } from "./effects.js";
import { drawEnemy, drawPlayer } from "./figures.js";
import { arc, colours, faded } from "./pen.js";
import { drawFloor, drawGate, drawKeys, drawObjects } from "./scenery.js";
import { drawSenses, drawWarning } from "./threats.js";

/** The whole level, fitted into a canvas. */
export class Picture {
  #canvas;
  #level;
  #pen;
  #captions = new Captions();
  #floor = document.createElement("canvas");
  /** From tiles to the canvas's pixels. */
  #fit = new DOMMatrix();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   */
  constructor(canvas, level) {
    this.#canvas = canvas;
    this.#level = level;
    this.#pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
    this.#floor.width = 0;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  toLevel({ offsetX, offsetY }) {
    return this.#fit.inverse().transformPoint({ x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio });
  }

  /**
   * @param {Frame} frame
   * @param {number} pointed The index of the enemy to mark, or -1.
   */
  draw(frame, pointed) {
    this.#fitCanvas();
    const pen = this.#pen;
    const drop = Math.round(shake(frame) * this.#fit.a);
    pen.setTransform(1, 0, 0, 1, 0, drop);
    pen.drawImage(this.#floor, 0, 0);
    const { a: scale, e: left, f: top } = this.#fit;
    pen.transform(scale, 0, 0, scale, left, top);
    pen.lineJoin = pen.lineCap = "round";
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, this.#level.rows[0].length, this.#level.rows.length);
    pen.clip();

    const crowd = crowdMembers(frame.crowd);
    frame.enemies.forEach((enemy) => drawSenses(pen, enemy, frame));
    frame.enemies.forEach((enemy) => drawWarning(pen, enemy));
    drawCrowd(pen, crowd);
    drawGate(pen, this.#level, frame);
    drawKeys(pen, frame);
    drawObjects(pen, frame);
    frame.enemies.forEach((enemy, index) => {
      drawEnemy(pen, enemy, frame);
      this.#label(enemy, index === pointed ? `Debug ${enemy.name}` : this.#captions.of(enemy, frame.time));
    });
    drawPlayer(pen, frame);
    drawEffects(pen, frame);

    const marked = frame.enemies[pointed] ?? crowd[pointed - frame.enemies.length];
    if (marked) {
      arc(pen, marked.at, marked.radius + 0.3, { line: colours.bone, width: 0.06 });
    }
    pen.restore();
  }

  /**
   * Drawn in pixels, so that it stays legible in a small window.
   * @param {Enemy} enemy
   * @param {string} text
   */
  #label({ at, radius, mood, breed }, text) {
    if (!text) {
      return;
    }
    const pen = this.#pen;
    const { x, y } = pen.getTransform().transformPoint({ x: at.x, y: at.y + radius + 0.45 });
    pen.save();
    pen.font = "600 11px system-ui, sans-serif";
    pen.textAlign = "center";
    const width = pen.measureText(text).width + 12;
    const margin = this.#fit.e + (width / 2) * devicePixelRatio;
    const middle = Math.max(margin, Math.min(x, this.#canvas.width - margin));
    const lowest = this.#fit.f + this.#level.rows.length * this.#fit.d - 17 * devicePixelRatio;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, middle, Math.min(y, lowest));
    pen.beginPath();
    pen.roundRect(-width / 2, 0, width, 17, 8);
    pen.fillStyle = faded(colours.night, 0.75);
    pen.fill();
    pen.fillStyle = breed === "friend" ? colours.friend : colours[mood];
    pen.fillText(text, 0, 12.5);
    pen.restore();
  }

  #fitCanvas() {
    const width = Math.ceil(this.#canvas.clientWidth * devicePixelRatio);
    const height = Math.ceil(this.#canvas.clientHeight * devicePixelRatio);
    if (width === this.#floor.width && height === this.#floor.height) {
      return;
    }
    Object.assign(this.#canvas, { width, height });
    Object.assign(this.#floor, { width, height });

    // Whole pixels keep the tiles' edges sharp.
    const columns = this.#level.rows[0].length;
    const rows = this.#level.rows.length;
    const scale = Math.floor(Math.min(width / columns, height / rows));
    const left = Math.floor((width - scale * columns) / 2);
    const top = Math.floor((height - scale * rows) / 2);
    this.#fit = new DOMMatrix([scale, 0, 0, scale, left, top]);

    const pen = /** @type {Pen} */ (this.#floor.getContext("2d"));
    pen.fillStyle = colours.night;
    pen.fillRect(0, 0, width, height);
    pen.setTransform(this.#fit);
    pen.lineCap = "round";
    drawFloor(pen, this.#level);
  }
}
