// Colours and strokes that the drawing modules share. They draw in tiles.
/** @import { Point } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const fullTurn = 2 * Math.PI;

export const colours = {
  night: "#0b0e15",
  player: "#5eead4",
  gold: "#fbc94a",
  bone: "#f1ead8",
  steel: "#e3e9f6",
  boss: "#c060e8",
  friend: "#8fd16a",
  calm: "#86aefc",
  suspicious: "#fbb040",
  hostile: "#ff5468",
  stunned: "#79839b",
};

/**
 * @param {string} colour As #rrggbb.
 * @param {number} opacity
 */
export function faded(colour, opacity) {
  const alpha = Math.round(255 * Math.min(1, Math.max(0, opacity)));
  return colour + alpha.toString(16).padStart(2, "0");
}

/**
 * Fills the current path, outlines it, or both.
 * @param {Pen} pen
 * @param {{fill?: string | CanvasGradient, line?: string, width?: number, dash?: number[]}} style
 */
export function paint(pen, { fill, line, width = 0.05, dash = [] }) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (line) {
    pen.strokeStyle = line;
    pen.lineWidth = width;
    pen.setLineDash(dash);
    pen.stroke();
  }
}

/** @typedef {Parameters<typeof paint>[1]} Style */

/**
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {Style} style
 * @param {[number, number]} angles
 */
export function arc(pen, at, radius, style, angles = [0, fullTurn]) {
  pen.beginPath();
  pen.arc(at.x, at.y, Math.max(0, radius), ...angles);
  paint(pen, style);
}

/**
 * @param {Pen} pen
 * @param {number[][]} corners
 * @param {Style} style
 */
export function polygon(pen, corners, style) {
  pen.beginPath();
  corners.forEach(([x, y]) => pen.lineTo(x, y));
  pen.closePath();
  paint(pen, style);
}

/**
 * A colour that changes its opacity from the centre to the rim.
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {string} colour
 * @param {[number, number]} opacities
 */
export function halo(pen, at, radius, colour, [centre, rim]) {
  const gradient = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  gradient.addColorStop(0, faded(colour, centre));
  gradient.addColorStop(1, faded(colour, rim));
  return gradient;
}

export const origin = { x: 0, y: 0 };

/**
 * Runs `draw` with the origin at `at`, and the x axis along `facing`.
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} facing
 * @param {() => void} draw
 */
export function placed(pen, at, facing, draw) {
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(facing);
  draw();
  pen.restore();
}
