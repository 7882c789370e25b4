import { findEarlier } from "../causes.js";
import { byId, element, setAttribute, setText, shape, showList, showOne } from "../dom.js";
import { icon } from "../icons.js";
import { isRecent, stepOf } from "../memory.js";
import { scoreText } from "../wording.js";
import { Camera } from "./camera.js";
import { cardElement } from "./face.js";
import { Folding } from "./folding.js";
import { layOut } from "./layout.js";
import { Minimap } from "./minimap.js";

/** @import { Model, View } from "../model.js" */
/** @import { Tree } from "../tree.js" */
/** @import { Box, Card, Layout } from "./layout.js" */

const mostCards = 1000;
/** A result is bright for this long, so that the eye can catch it at 60 ticks a second. */
const brightSeconds = 0.6;
const zoomStep = 1.3;

/**
 * @param {HTMLElement} target
 * @param {Box} box
 */
function moveTo(target, { x, y, width, height }) {
  Object.assign(target.style, { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px` });
}

/** The agent's tree, drawn with the status of each node. */
export class Diagram {
  #folding = new Folding();
  /** @type {Layout | undefined} */
  #layout;
  /** @type {{tree?: Tree, drawn: Map<number, string>}} What the layout was made from: each node's drawn children. */
  #laidOut = { drawn: new Map() };
  #agent = "";

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const { changed } = model.listener;
    this.camera = new Camera(byId("viewport"), byId("canvas"), changed);
    this.minimap = new Minimap(/** @type {HTMLCanvasElement} */ (byId("minimap")), this.camera);
    byId("viewport").addEventListener("click", (event) => this.#click(/** @type {Element} */ (event.target)));
    byId("cards").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLDivElement) {
        this.#click(event.target);
      }
    });
    byId("zoom-in").onclick = () => this.camera.zoom(zoomStep);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / zoomStep);
    byId("zoom-all").onclick = () => this.#layout && this.camera.showAll(this.#layout);
    byId("follow").onclick = () => {
      this.camera.isAutomatic = !this.camera.isAutomatic;
      changed();
    };
    byId("fold-idle").onclick = () => {
      this.#folding.foldsIdle = !this.#folding.foldsIdle;
      changed();
    };
  }

  /** @param {Element} target */
  #click(target) {
    const { model } = this;
    const tree = model.view?.frame.tree;
    const holder = target.closest("[data-node]");
    if (!tree || !holder) {
      return;
    }
    const node = Number(holder.getAttribute("data-node"));
    const action = target.getAttribute("data-action");
    const card = this.#layout?.cards.get(node);
    if (action === "breakpoint") {
      model.command({ do: "break", node, on: model.breakpoints.has(node) ? [] : ["start"] });
    } else if (action === "fold" && card?.more) {
      this.#folding.showMore(node);
    } else if (action === "fold") {
      this.#folding.setOpen(node, Boolean(card?.hidden));
    } else {
      model.select(node === model.selectedIn(tree) ? undefined : { tree, node });
    }
    model.listener.changed();
  }

  /**
   * Most ticks fold and unfold nothing, and keep the layout.
   * @param {View} view
   * @param {number | undefined} selected
   */
  #layOut(view, selected) {
    const { tree } = view.frame;
    const check = this.#folding.childrenToDraw(view, selected, mostCards);
    const isSame = (/** @type {[number, string]} */ [node, children]) => String(check(node)) === children;
    if (!this.#layout || this.#laidOut.tree !== tree || ![...this.#laidOut.drawn].every(isSame)) {
      const childrenToDraw = this.#folding.childrenToDraw(view, selected, mostCards);
      this.#laidOut = { tree, drawn: new Map() };
      this.#layout = layOut(tree, (node) => {
        const children = childrenToDraw(node);
        this.#laidOut.drawn.set(node, String(children));
        return children;
      });
    }
    return this.#layout;
  }

  /** @param {View} view */
  render(view) {
    const { frame } = view;
    const { tree } = frame;
    const agent = this.model.timeline?.agent ?? "";
    this.camera.isAutomatic ||= agent !== this.#agent;
    this.#agent = agent;
    this.#folding.use(tree);
    const selected = this.model.selectedIn(tree);
    const layout = this.#layOut(view, selected);
    const running = new Set(frame.running);
    const keyOf = (/** @type {{node: number}} */ { node }) => `${tree.serial} ${node}`;

    byId("cards").classList.toggle("live", this.model.isLiveTree(tree));
    showList(
      byId("cards"),
      [...layout.cards.values()],
      keyOf,
      (card) => cardElement(tree, card.node),
      (made, card) => this.#updateCard(made, card, view, running),
    );
    showList(byId("bands"), layout.bands, keyOf, () => element("div", "band"), moveTo);
    this.#drawLines(layout, view, running);

    const focus = selected ?? frame.running.findLast((node) => layout.cards.has(node)) ?? 0;
    this.camera.follow(layout, layout.cards.get(focus), byId("banners").offsetHeight);
    this.minimap.render(layout, running);
    byId("follow").ariaPressed = String(this.camera.isAutomatic);
    byId("fold-idle").ariaPressed = String(this.#folding.foldsIdle);
  }

  /**
   * @param {HTMLElement} made
   * @param {Card} card
   * @param {View} view
   * @param {Set<number>} running
   */
  #updateCard(made, card, { frame, memory }, running) {
    const { node, canFold, hidden, more } = card;
    const { model } = this;
    const end = memory.ends.get(node);
    const status = running.has(node) ? "running" : ((end && stepOf(end).did) ?? "idle");
    const hasBreakpoint = (/** @type {number} */ index) => model.isLiveTree(frame.tree) && model.breakpoints.has(index);
    moveTo(made, card);
    made.classList.toggle("joins-above", card.above);
    made.classList.toggle("joins-below", card.below);
    setAttribute(made, "data-status", status);
    made.classList.toggle("bright", end !== undefined && isRecent(end.frame, frame, brightSeconds));
    made.classList.toggle("selected", model.selection?.node === node);
    made.classList.toggle("has-breakpoint", [node, ...frame.tree.services[node]].some(hasBreakpoint));
    made.classList.toggle("hit", frame.steps[frame.breakpoint ?? -1]?.node === node);
    made.classList.toggle("folded", hidden + more > 0);
    showOne(/** @type {Element} */ (made.querySelector(".mark")), status, () => icon(status));
    const weighing = memory.scores.get(node);
    setText(/** @type {Element} */ (made.querySelector(".score")), weighing ? scoreText(stepOf(weighing).weight) : "");
    const fold = /** @type {HTMLElement} */ (made.lastElementChild);
    fold.hidden = !canFold;
    setText(fold, hidden + more > 0 ? `+${hidden + more}` : "−");
    for (const row of frame.tree.services[node].length > 0 ? made.querySelectorAll(".row:has(.service)") : []) {
      const run = memory.starts.get(Number(row.getAttribute("data-node")));
      row.classList.toggle("ran", run?.frame.tick === frame.tick);
    }
  }

  /**
   * Bright lines come last, as they overlap the others.
   * @param {Layout} layout
   * @param {View} view
   * @param {Set<number>} running
   */
  #drawLines({ edges, arrows }, { frame, memory }, running) {
    const ledHere = (/** @type {Layout["arrows"][number]} */ { owner, transition, to }) => {
      const start = running.has(to) ? memory.starts.get(to) : undefined;
      const taken = start?.frame.tree === frame.tree && findEarlier(start, (step) => step.did === "transition");
      return taken && stepOf(taken).node === owner && stepOf(taken).transition === transition;
    };
    const lines = [
      ...edges.map(({ node, path }) => ({ key: node, path, style: running.has(node) ? "edge bright" : "edge" })),
      ...arrows.map((arrow) => ({
        key: `${arrow.owner} ${arrow.transition}`,
        path: arrow.path,
        style: ledHere(arrow) ? "arrow bright" : "arrow",
      })),
    ].sort((left, right) => Number(left.style.endsWith("bright")) - Number(right.style.endsWith("bright")));
    showList(
      byId("lines"),
      lines,
      (line) => line.key,
      () => shape("path"),
      (path, line) => {
        setAttribute(path, "d", line.path);
        setAttribute(path, "class", line.style);
      },
    );
  }
}
