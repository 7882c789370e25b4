// The level itself: floor, walls, gate and keys.
/** @import { Pen } from "./pen.js" */
/** @import { Frame, Level, Point } from "./types.js" */
import { arc, colours, faded, halo, origin, placed, polygon } from "./pen.js";

/**
 * @param {Level} level
 * @param {string} kinds
 * @returns {Point[]}
 */
function tiles(level, kinds) {
  return level.rows.flatMap((row, y) => [...row].flatMap((tile, x) => (kinds.includes(tile) ? [{ x, y }] : [])));
}

/**
 * What lies under everything, and never changes.
 * @param {Pen} pen
 * @param {Level} level
 */
export function drawFloor(pen, level) {
  const gate = tiles(level, "G")[0];
  for (const { x, y } of tiles(level, ".G")) {
    const wear = Math.abs((Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1);
    pen.fillStyle = x > gate.x ? `hsl(300 13% ${11 + 2 * wear}%)` : `hsl(222 26% ${11.5 + 2 * wear}%)`;
    pen.beginPath();
    pen.roundRect(x + 0.015, y + 0.015, 0.97, 0.97, 0.06);
    pen.fill();
  }
  for (const radius of [1.6, 4.2, 4.5]) {
    arc(pen, { x: (gate.x + level.rows[0].length) / 2, y: gate.y + 1 }, radius, { line: "#c58bd81c", width: 0.08 });
  }
  for (const route of level.routes) {
    const corners = route.map(({ x, y }) => [x, y]);
    polygon(pen, corners, { line: faded(colours.calm, 0.22), dash: [0.02, 0.25], width: 0.06 });
  }

  // Only walls beside or amid the floor are drawn, so the level has an outline and no frame.
  const isOpen = (/** @type {number} */ x, /** @type {number} */ y) => (level.rows[y]?.[x] ?? "#") !== "#";
  const walls = tiles(level, "#").filter(({ x, y }) =>
    [-1, 0, 1].some((across) => [-1, 0, 1].some((down) => isOpen(x + across, y + down))) ||
    (isOpen(x - 2, y) && isOpen(x + 2, y)),
  );
  pen.beginPath();
  walls.forEach(({ x, y }) => pen.rect(x, y, 1, 1));
  pen.shadowColor = "#000";
  pen.shadowBlur = pen.getTransform().a / 2;
  pen.fillStyle = "#333c54";
  pen.fill();
  pen.shadowBlur = 0;
  for (const { x, y } of walls) {
    if (isOpen(x, y + 1)) {
      pen.fillStyle = "#222839";
      pen.fillRect(x, y + 0.72, 1, 0.28);
    }
    if (isOpen(x, y - 1)) {
      pen.fillStyle = "#4a5676";
      pen.fillRect(x, y, 1, 0.06);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Level} level
 * @param {Frame} frame
 */
export function drawGate(pen, level, frame) {
  for (const { x, y } of tiles(level, "G")) {
    if (frame.gateOpen) {
      const shift = 0.3 * ((frame.time * 1.5) % 1);
      const arrow = [[0.15, 0.2], [0.55, 0.5], [0.15, 0.8], [0.3, 0.5]];
      placed(pen, { x: x + shift, y }, 0, () => polygon(pen, arrow, { fill: colours.player }));
    } else {
      pen.fillStyle = frame.keys.length > 0 ? colours.gold : colours.hostile;
      pen.fillRect(x + 0.45, y, 0.1, 1);
      [0.1, 0.43, 0.76].forEach((bar) => pen.fillRect(x + 0.25, y + bar, 0.5, 0.13));
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawKeys(pen, frame) {
  for (const { x, y } of frame.keys) {
    placed(pen, { x, y: y + 0.07 * Math.sin(frame.time * 3) }, -0.6, () => {
      arc(pen, origin, 1.1, { fill: halo(pen, origin, 1.1, colours.gold, [0.35, 0]) });
      arc(pen, { x: -0.24, y: 0 }, 0.16, { line: colours.gold, width: 0.1 });
      pen.fillStyle = colours.gold;
      pen.fillRect(-0.08, -0.05, 0.52, 0.1);
      [0.17, 0.35].forEach((tooth) => pen.fillRect(tooth, 0, 0.09, 0.2));
    });
  }
}

/** @type {Record<string, (pen: Pen) => void>} Each is drawn around the origin. */
const objects = {
  well(pen) {
    arc(pen, origin, 0.4, { fill: "#2f6fb3", line: "#8a94ad", width: 0.16 });
  },
  table(pen) {
    polygon(pen, [[-0.45, -0.35], [0.45, -0.35], [0.45, 0.35], [-0.45, 0.35]], { fill: "#8a6238" });
    arc(pen, origin, 0.17, { fill: colours.bone });
  },
  bed(pen) {
    polygon(pen, [[-0.35, -0.6], [0.35, -0.6], [0.35, 0.6], [-0.35, 0.6]], { fill: "#9c4a5c" });
    polygon(pen, [[-0.28, -0.53], [0.28, -0.53], [0.28, -0.25], [-0.28, -0.25]], { fill: colours.bone });
  },
};

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawObjects(pen, frame) {
  for (const { name, at } of frame.objects) {
    placed(pen, at, 0, () => objects[name](pen));
  }
}
