// The page only draws what the game sends, and sends back keys and clicks.
/** @import { Frame, Point } from "./types.js" */
import { crowdMembers } from "./crowd.js";
import { Hud, element } from "./hud.js";
import { watchKeyboard } from "./keyboard.js";
import { Picture } from "./picture.js";

const level = await (await fetch("level")).json();
const canvas = /** @type {HTMLCanvasElement} */ (element("level"));
const picture = new Picture(canvas, level);
const hud = new Hud(level);

/** @type {Frame | undefined} */
let frame;
/** @type {Point | undefined} */
let pointer;
/** @type {Promise<unknown>} */
let lastPost = Promise.resolve();

/**
 * Posts one at a time, so that a key's release cannot overtake its press.
 * @param {string} route
 * @param {string} body
 */
function post(route, body) {
  const answer = lastPost
    .then(() => fetch(route, { method: "POST", body }))
    .then(async (response) => ({ ok: response.ok, text: await response.text() }))
    .catch(() => ({ ok: false, text: "The game does not answer" }));
  lastPost = answer;
  return answer;
}

/** The index of the enemy under the pointer, or -1. The cast comes before the crowd. */
function pointedEnemy() {
  if (!frame || !pointer) {
    return -1;
  }
  const { x, y } = pointer;
  /** @param {{at: Point, radius: number}[]} bodies */
  const nearest = (bodies) => {
    const gaps = bodies.map(({ at, radius }) => Math.hypot(at.x - x, at.y - y) - radius);
    const least = gaps.reduce((a, b) => Math.min(a, b), 0.6);
    return gaps.indexOf(least);
  };
  const inCast = nearest(frame.enemies);
  const inCrowd = inCast < 0 ? nearest(crowdMembers(frame.crowd)) : -1;
  return inCrowd < 0 ? inCast : frame.enemies.length + inCrowd;
}

/**
 * The debugger gets one window of its own, so that the game stays in sight.
 * @param {number} enemy
 */
async function inspect(enemy) {
  const { ok, text } = await post("inspect", String(enemy));
  const opened = ok ? window.open(text, "graft-debugger", "popup,width=1360,height=860") : null;
  if (opened) {
    opened.focus();
  } else {
    hud.toast(ok ? `The browser blocked the debugger's window. It is at ${text}` : text, true);
  }
}

canvas.addEventListener("pointermove", (event) => (pointer = picture.toLevel(event)));
canvas.addEventListener("pointerleave", () => (pointer = undefined));
canvas.addEventListener("click", (event) => {
  pointer = picture.toLevel(event);
  const enemy = pointedEnemy();
  if (enemy >= 0) {
    inspect(enemy);
  }
});

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    hud.showBusy(button.dataset.busy ?? "One moment…");
    const { ok, text } = await post("command", button.dataset.command ?? "");
    hud.toast(text, !ok);
  });
}

const sendKeys = watchKeyboard((held) => post("controls", held.join(" ")));

/** @type {string | undefined} */
let unread;

function showLatest() {
  if (unread === undefined) {
    return;
  }
  frame = /** @type {Frame} */ (JSON.parse(unread));
  unread = undefined;
  const pointed = pointedEnemy();
  canvas.style.cursor = pointed < 0 ? "" : "pointer";
  picture.draw(frame, pointed);
  hud.show(frame);
}

const frames = new EventSource("frames");
frames.addEventListener("open", sendKeys);
frames.addEventListener("error", async () => {
  unread = undefined;
  // A stream is also refused by a later run of the game on this port, to which this address means nothing.
  const isRefused = frames.readyState === EventSource.CLOSED && (await fetch("level").then(({ ok }) => ok, () => false));
  hud.showDisconnected(isRefused);
});
frames.addEventListener("message", (event) => {
  if (unread === undefined) {
    requestAnimationFrame(showLatest);
  }
  unread = event.data;
});
