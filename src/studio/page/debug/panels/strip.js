import { blankCanvas, byId, inputById, setText, themeValue } from "../../dom.js";
import { happeningsAt } from "../happenings.js";
import { nameOf } from "../../wording.js";

/** @import { Model, View } from "../model.js" */
/** @import { Frame } from "../frames.js" */

const marksHeight = 14;
const mostStateLanes = 2;
/** A short timeline does not stretch to fill the strip. */
const leastFrames = 60;
const hues = [212, 158, 36, 280, 188, 338, 96, 16, 248, 58];
/** Colours by kind of happening, the most important first. */
const marks = Object.entries({
  breakpoint: "failure",
  refused: "failure",
  reload: "success",
  guard: "halt",
  transition: "machine",
  event: "dim",
  edit: "dim",
});

/** @type {WeakMap<number[], {states: string[], actions: string}>} By a frame's `running`. */
const knownLanes = new WeakMap();

/** @param {Frame} frame */
function lanesOf({ tree, running }) {
  const titles = (/** @type {string} */ kind) =>
    running.filter((node) => tree.nodes[node].kind === kind).map((node) => nameOf(tree, node).text);
  const lanes = knownLanes.get(running) ?? {
    states: titles("state"),
    actions: titles("action").slice(0, 5).join(", "),
  };
  knownLanes.set(running, lanes);
  return lanes;
}

/** The timeline: a lane for the states and one for the actions, marks for what caused changes, and a scrubber. */
export class Strip {
  /** @type {Map<string, number>} */
  #huesByLabel = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const scrubber = inputById("scrubber");
    scrubber.oninput = () => model.goTo(scrubber.valueAsNumber);
    byId("earlier").onclick = () => this.move(-1, false);
    byId("later").onclick = () => this.move(1, false);
    byId("earlier-change").onclick = () => this.move(-1, true);
    byId("later-change").onclick = () => this.move(1, true);
    byId("to-present").onclick = () => model.goLive();
  }

  /**
   * Going past the end returns to the present.
   * @param {number} direction
   * @param {boolean} toChange Whether to skip frames in which nothing happened.
   */
  move(direction, toChange) {
    const { view } = this.model;
    if (!view) {
      return;
    }
    let index = view.index + direction;
    while (toChange && view.frames[index] && happeningsAt(view.frames, index).length === 0) {
      index += direction;
    }
    if (index >= view.frames.length) {
      this.model.goLive();
    } else {
      this.model.goTo(index);
    }
  }

  /** @param {View} view */
  render({ frames, index, frame }) {
    const slots = Math.max(frames.length, leastFrames);
    const scrubber = Object.assign(inputById("scrubber"), { max: String(frames.length - 1), value: String(index) });
    scrubber.style.width = `${(100 * frames.length) / slots}%`;
    setText(byId("tick"), `tick ${frame.tick}`);
    setText(byId("clock"), `${frame.time.toFixed(2)} s`);
    setText(byId("span"), `${frames[frames.length - 1].tick - frames[0].tick + 1} ticks kept`);
    setText(byId("to-present"), this.model.recording ? "To the end" : "To the present");
    byId("to-present").hidden = !this.model.isInPast;

    const canvas = /** @type {HTMLCanvasElement} */ (byId("lanes"));
    const context = blankCanvas(canvas);
    const slot = canvas.clientWidth / slots;
    const lanes = frames.map(lanesOf);
    const stateLanes = Math.min(
      mostStateLanes,
      lanes.reduce((most, { states }) => Math.max(most, states.length), 0),
    );
    const height = (canvas.clientHeight - marksHeight) / (stateLanes + 1);
    for (let lane = 0; lane <= stateLanes; ++lane) {
      const labels = lanes.map(({ states, actions }) => (lane < stateLanes ? (states[lane] ?? "") : actions));
      this.#drawLane(context, labels, slot, marksHeight + lane * height, height - 2);
    }
    this.#drawMarks(context, frames, slot);
    context.fillStyle = themeValue("text");
    context.fillRect(Math.min((index + 0.5) * slot, canvas.clientWidth - 1) - 1, 0, 2, canvas.clientHeight);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string[]} labels By frame.
   * @param {number} slot @param {number} top @param {number} height
   */
  #drawLane(context, labels, slot, top, height) {
    const [tone, ink] = [themeValue("lane-tone"), themeValue("text")];
    context.font = `500 11px ${themeValue("sans")}`;
    context.textBaseline = "middle";
    for (let first = 0, end = 1; first < labels.length; first = end++) {
      const label = labels[first];
      while (labels[end] === label) {
        ++end;
      }
      if (label) {
        const hue = this.#huesByLabel.get(label) ?? hues[this.#huesByLabel.size % hues.length];
        this.#huesByLabel.set(label, hue);
        const width = Math.max(1, (end - first) * slot - 1);
        context.fillStyle = `hsl(${hue} ${tone})`;
        context.beginPath();
        context.roundRect(first * slot, top, width, height, 3);
        context.fill();
        if (context.measureText(label).width + 10 < width) {
          context.fillStyle = ink;
          context.fillText(label, first * slot + 6, top + height / 2 + 0.5);
        }
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame[]} frames
   * @param {number} slot
   */
  #drawMarks(context, frames, slot) {
    const colours = marks.map(([, name]) => themeValue(name));
    for (const index of frames.keys()) {
      const happenings = happeningsAt(frames, index);
      const mark =
        happenings.length > 0 ? marks.findIndex(([kind]) => happenings.some((one) => one.kind === kind)) : -1;
      if (mark >= 0) {
        context.fillStyle = colours[mark];
        context.fill(new Path2D(`M${index * slot - 4} 4h8l-4 7z`));
      }
    }
  }
}
