// The player and the enemies, from above. Each figure is drawn facing along the x axis, with a radius of 1.
/** @import { Pen } from "./pen.js" */
/** @import { Enemy, Frame, Point } from "./types.js" */
import { arc, colours, faded, fullTurn, halo, origin, paint, placed, polygon } from "./pen.js";

const outline = { line: colours.night, width: 0.14 };

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} length
 * @param {number} width
 * @param {string} fill
 */
function oval(pen, x, length, width, fill) {
  pen.beginPath();
  pen.ellipse(x, 0, length, width, 0, 0, fullTurn);
  paint(pen, { fill, ...outline });
}

/**
 * Draws the shape, and its mirror image.
 * @param {Pen} pen
 * @param {number[][]} corners
 * @param {string} fill
 */
function pair(pen, corners, fill) {
  for (const side of [1, -1]) {
    polygon(pen, corners.map(([x, y]) => [x, side * y]), { fill });
  }
}

/** @type {Record<Enemy["breed"], (pen: Pen, colour: string, enemy: Enemy, time: number) => void>} */
const figures = {
  sentry(pen, colour) {
    polygon(pen, [[-1, 0.95], [1.5, 0.95]], { line: "#b59b78", width: 0.18 });
    polygon(pen, [[1.4, 0.68], [2.2, 0.95], [1.4, 1.22]], { fill: colours.bone });
    oval(pen, 0, 0.75, 1.15, colour);
    oval(pen, 0.12, 0.62, 0.62, colours.steel);
    arc(pen, { x: 0.05, y: 0 }, 0.42, { line: colours.night, width: 0.18 }, [-0.9, 0.9]);
  },

  hound(pen, colour, enemy, time) {
    const wag = enemy.paused ? 0 : 0.5 * Math.sin(time * 10);
    polygon(pen, [[-1.1, 0.2], [-2.2, wag], [-1.1, -0.2]], { fill: colour });
    oval(pen, -0.2, 1.2, 0.62, colour);
    polygon(pen, [[0.5, 0.55], [1.1, 0.5], [1.9, 0], [1.1, -0.5], [0.5, -0.55]], { fill: colours.steel, ...outline });
    pair(pen, [[0.95, 0.35], [0.25, 0.95], [0.5, 0.15]], colours.steel);
    pair(pen, [[1.35, 0.12], [1.05, 0.34], [1.05, 0.12]], colours.night);
  },

  friend(pen, colour) {
    oval(pen, 0, 0.7, 1.05, colour);
    oval(pen, 0.15, 0.55, 0.55, "#e8c9a0");
  },
  boss(pen, colour, { pose, paused }) {
    const raised = ["slash", "uppercut", "smash"].includes(pose.name) ? pose.progress : 0;
    placed(pen, { x: 0.1, y: 0.95 }, 0.25 + 1.3 * raised, () => {
      const blade = [[0, -0.1], [1.5, -0.17], [1.9, 0], [1.5, 0.17], [0, 0.1]];
      polygon(pen, blade, { fill: "#c9d1e3" });
    });
    polygon(pen, [[0, 1], [-1.15, 0.8], [-0.95, 0.35], [-1.35, 0], [-0.95, -0.35], [-1.15, -0.8], [0, -1]], {
      fill: faded(colour, 0.55),
    });
    oval(pen, 0, 0.72, 1.1, colour);
    pair(pen, [[0.05, 0.3], [0.3, 0.8], [1.15, 0.62], [0.5, 0.52], [0.45, 0.25]], colours.bone);
    oval(pen, 0.2, 0.48, 0.44, "#2a2036");
    pair(pen, [[0.55, 0.06], [0.38, 0.28], [0.32, 0.1]], paused ? colours.stunned : colours.gold);
  },
};

/**
 * Draws a shadow on the ground, and the figure above it.
 * @param {Pen} pen
 * @param {{at: Point, facing: number, height: number, radius: number}} body
 * @param {() => void} draw
 */
function standing(pen, { at, facing, height, radius }, draw) {
  arc(pen, { x: at.x, y: at.y + 0.12 }, radius * 1.1, { fill: "#00000066" });
  placed(pen, { x: at.x, y: at.y - 0.6 * height }, facing, () => {
    const size = radius * (1 + 0.2 * height);
    pen.scale(size, size);
    draw();
  });
}

/**
 * @param {Enemy} enemy
 * @param {Frame} frame
 */
function colourOf(enemy, frame) {
  if (enemy.paused || (enemy.breed === "boss" && frame.stage === "won")) {
    return colours.stunned;
  }
  if (enemy.breed === "boss") {
    return enemy.pose.name === "stagger" ? colours.bone : colours.boss;
  }
  return enemy.breed === "friend" ? colours.friend : colours[enemy.mood];
}

/**
 * @param {Pen} pen
 * @param {Enemy} enemy
 * @param {Frame} frame
 */
export function drawEnemy(pen, enemy, frame) {
  const { name, progress } = enemy.pose;
  if (name === "roar" || name === "death") {
    for (const wave of [0, 1 / 3, 2 / 3]) {
      const spread = (3 * progress + wave) % 1;
      arc(pen, enemy.at, 1 + 4 * spread, { line: faded(colours.boss, 0.8 * (1 - spread)), width: 0.12 });
    }
  }
  const reel = name === "stagger" || name === "death" ? 0.4 * (1 - progress) * Math.sin(frame.time * 30) : 0;
  standing(pen, { ...enemy, facing: enemy.facing + reel }, () =>
    figures[enemy.breed](pen, colourOf(enemy, frame), enemy, frame.time),
  );
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawPlayer(pen, { player, time, stage }) {
  const colour = stage === "lost" ? colours.stunned : colours.player;
  const glow = player.sneaking ? 0.9 : 1.6;
  arc(pen, player.at, glow, { fill: halo(pen, player.at, glow, colour, [0.3, 0]) });
  pen.globalAlpha = player.reeling && Math.floor(time * 15) % 2 === 0 ? 0.35 : 1;
  standing(pen, { ...player, radius: player.sneaking ? 0.32 : 0.38 }, () => {
    const flutter = 0.15 * Math.sin(time * 7);
    polygon(pen, [[0.1, 0.75], [1.9, 0.7], [0.1, 1.05]], { fill: colours.bone });
    const cloak = [[0, 0.95], [-1.5, 0.6 + flutter], [-1.15, 0], [-1.5, flutter - 0.6], [0, -0.95]];
    polygon(pen, cloak, { fill: "#1f9c8d" });
    oval(pen, 0, 0.9, 0.9, colour);
    arc(pen, origin, 0.55, { line: colours.night, width: 0.24 }, [-0.8, 0.8]);
  });
  pen.globalAlpha = 1;
  if (player.stealing > 0) {
    const top = -Math.PI / 2;
    arc(pen, player.at, 0.8, { line: colours.gold, width: 0.14 }, [top, top + fullTurn * player.stealing]);
  }
}
