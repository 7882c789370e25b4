import { byId, element, setAttribute, setText, shape, showList } from "../dom.js";
import { Camera } from "./camera.js";
import { cardElement } from "./face.js";
import { layOut } from "./layout.js";
import { Minimap } from "./minimap.js";
import { neighbourOf } from "./navigation.js";
import { NodeSearch } from "./search.js";

/** @import { Tree } from "../tree.js" */
/** @import { Box, Card, Layout } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

/** Past this many cards, only those near the view are made. */
const mostCardsAtOnce = 300;
/** How far past the view's edges that reaches, in pixels of the diagram. */
const reach = 200;
/** Below this scale no text can be read, so a crowd of cards is painted as plain boxes. */
const leastScaleForCards = 0.3;
const zoomStep = 1.3;

/**
 * @param {HTMLElement} target
 * @param {Box} box
 */
function moveTo(target, { x, y, width, height }) {
  Object.assign(target.style, { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px` });
}

/**
 * The node whose card or row holds that element.
 * @param {EventTarget | null} target
 */
export function nodeAt(target) {
  const holder = target instanceof Element ? target.closest("#cards [data-node]") : null;
  return holder ? Number(holder.getAttribute("data-node")) : undefined;
}

/**
 * A service is a row of its node's card.
 * @param {Tree} tree
 * @param {number} node
 */
function cardNodeOf(tree, node) {
  return tree.nodes[node].kind === "service" ? (tree.nodes[node].parent ?? 0) : node;
}

/** A tree, drawn. It is one tab stop, and the arrow keys move the selection. */
export class Diagram {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Layout | undefined} */
  layout;
  /** @type {{tree?: Tree, drawn: Map<number, string>}} What the layout was made from: each node's drawn children. */
  #laidOut = { drawn: new Map() };
  /** @type {{tree?: Tree, node?: number}} What was last brought into view. */
  #revealed = {};

  /** @param {() => void} changed Asks for a redraw. */
  constructor(changed) {
    this.changed = changed;
    const viewport = byId("viewport");
    this.camera = new Camera(viewport, byId("canvas"), changed);
    this.minimap = new Minimap(/** @type {HTMLCanvasElement} */ (byId("minimap")), this.camera);
    this.search = new NodeSearch(changed);
    viewport.addEventListener("pointerdown", (event) => {
      const node = nodeAt(event.target);
      if (node === undefined || !this.#scene?.grab?.(event, node)) {
        this.camera.drag(event);
      }
    });
    viewport.addEventListener("click", (event) => this.#click(event));
    viewport.addEventListener("keydown", (event) => this.#pressKey(event));
    byId("zoom-in").onclick = () => this.camera.zoom(zoomStep);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / zoomStep);
    byId("zoom-all").onclick = () => this.layout && this.camera.showAll(this.layout);
    byId("follow").onclick = () => {
      this.camera.isAutomatic = !this.camera.isAutomatic;
      changed();
    };
    byId("fold-idle").onclick = () => {
      if (this.#scene) {
        this.#scene.folding.foldsIdle = !this.#scene.folding.foldsIdle;
        changed();
      }
    };
  }

  /** @param {number} node */
  #toggleFolding(node) {
    const card = this.layout?.cards.get(node);
    if (card?.more) {
      this.#scene?.folding.showMore(node);
    } else if (card?.canFold) {
      this.#scene?.folding.setOpen(node, card.hidden > 0);
      if (this.#scene?.selected.some((other) => this.#scene?.tree.holds(node, other))) {
        this.#scene.select(node, false);
      }
    }
    this.changed();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const node = nodeAt(event.target);
    const action = /** @type {Element} */ (event.target).getAttribute("data-action");
    if (!this.#scene || node === undefined) {
      return;
    }
    byId("viewport").focus();
    if (action === "handle") {
      this.#scene.pressHandle(node);
    } else if (action === "fold") {
      this.#toggleFolding(node);
    } else if (event.detail === 2) {
      this.#scene.open(node);
    } else {
      this.#scene.select(node, event.shiftKey || event.ctrlKey || event.metaKey);
    }
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const scene = this.#scene;
    if (!scene || !this.layout || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const node = scene.selected.at(-1);
    const next = neighbourOf(scene.tree, this.layout, node ?? 0, event.key);
    if (next !== undefined) {
      if (event.key === "ArrowRight" && node !== undefined && this.layout.cards.get(node)?.hidden) {
        scene.folding.setOpen(node, true);
      }
      // The first arrow lands on what is running.
      scene.select(node === undefined ? ([...scene.running].at(-1) ?? 0) : next, event.shiftKey);
    } else if (node !== undefined && event.key === "Enter") {
      scene.open(node);
    } else if (node !== undefined && event.key === " ") {
      this.#toggleFolding(node);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.camera.zoom(event.key === "-" ? 1 / zoomStep : zoomStep);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Most ticks fold and unfold nothing, and keep the layout.
   * @param {Scene} scene
   */
  #layOut(scene) {
    const { tree, folding } = scene;
    folding.use(tree);
    const check = folding.childrenToDraw(scene);
    const isSame = (/** @type {[number, string]} */ [node, children]) => String(check(node)) === children;
    if (!this.layout || this.#laidOut.tree !== tree || ![...this.#laidOut.drawn].every(isSame)) {
      const childrenToDraw = folding.childrenToDraw(scene);
      this.#laidOut = { tree, drawn: new Map() };
      this.layout = layOut(tree, (node) => {
        const children = childrenToDraw(node);
        this.#laidOut.drawn.set(node, String(children));
        return children;
      });
    }
    return this.layout;
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #aimCamera({ tree, subject, selected, running, isFollowed }, layout) {
    const cursor = selected.at(-1);
    const focus =
      cursor === undefined ? [...running].findLast((node) => layout.cards.has(node)) : cardNodeOf(tree, cursor);
    const card = layout.cards.get(focus ?? 0);
    const covered = byId("banners").offsetHeight;
    this.minimap.makeRoom(layout);
    const isFirstSight = this.camera.turnTo(subject);
    if (isFirstSight || isFollowed || this.camera.hasRoomFor(layout)) {
      this.camera.follow(layout, card, covered);
    }
    if (card && cursor !== undefined && (this.#revealed.node !== cursor || this.#revealed.tree !== tree)) {
      this.camera.reveal(card, covered);
    }
    this.#revealed = { tree, node: cursor };
    this.camera.apply();
  }

  /**
   * Gives a test of whether something between two heights is worth drawing.
   * @param {Layout} layout
   * @returns {(top: number, bottom: number) => boolean}
   */
  #nearView(layout) {
    const { y, height } = this.camera.visible;
    return (top, bottom) => layout.cards.size <= mostCardsAtOnce || (bottom > y - reach && top < y + height + reach);
  }

  /** @param {Scene} scene */
  render(scene) {
    this.#scene = scene;
    const { tree, running } = scene;
    const layout = this.#layOut(scene);
    const matches = this.search.render(scene);
    const selected = new Set(scene.selected);
    const cursor = scene.selected.at(-1);
    const keyOf = (/** @type {{node: number}} */ { node }) => `${tree.serial} ${node}`;
    this.#aimCamera(scene, layout);

    const isNear = this.#nearView(layout);
    const near = [...layout.cards.values()].filter((card) => isNear(card.y, card.y + card.height));
    const isCrowd = near.length > mostCardsAtOnce && this.camera.scale < leastScaleForCards;
    const cursorCard = cursor === undefined ? undefined : layout.cards.get(cardNodeOf(tree, cursor));
    showList(
      byId("cards"),
      [...(isCrowd ? [] : near), ...(cursorCard ? [cursorCard] : [])],
      keyOf,
      (card) => cardElement(tree, card.node),
      (made, card) => this.#updateCard(made, card, selected, matches),
    );
    const boxes = near.map(({ x, y, width, height }) => (isCrowd ? `M${x} ${y}h${width}v${height}h${-width}z` : ""));
    setAttribute(byId("boxes"), "d", boxes.join(""));
    const bands = layout.bands.filter(({ y, height }) => isNear(y, y + height));
    showList(byId("bands"), bands, keyOf, () => element("div", "band"), moveTo);
    this.#drawLines(layout, scene, isNear);
    this.minimap.render(layout, running);
    setAttribute(byId("viewport"), "aria-activedescendant", cursor === undefined ? "" : `node-${cursor}`);
    byId("follow").ariaPressed = String(this.camera.isAutomatic);
    byId("fold-idle").ariaPressed = String(scene.folding.foldsIdle);
  }

  /**
   * @param {HTMLElement} made
   * @param {Card} card
   * @param {Set<number>} selected
   * @param {Set<number>} matches
   */
  #updateCard(made, card, selected, matches) {
    const { canFold, hidden, more } = card;
    moveTo(made, card);
    made.classList.toggle("joins-above", card.above);
    made.classList.toggle("joins-below", card.below);
    made.classList.toggle("folded", hidden + more > 0);
    for (const part of [made, ...made.querySelectorAll(".row.service")]) {
      const node = Number(part.getAttribute("data-node"));
      part.classList.toggle("selected", selected.has(node));
      part.classList.toggle("match", matches.has(node));
      setAttribute(part, "aria-selected", String(selected.has(node)));
    }
    const fold = /** @type {HTMLElement} */ (made.lastElementChild);
    fold.hidden = !canFold;
    setText(fold, hidden + more > 0 ? `+${hidden + more}` : "−");
    this.#scene?.decorate(made, card);
  }

  /**
   * The lines of one style make one path. The bright ones come last, as they overlap the others.
   * @param {Layout} layout
   * @param {Scene} scene
   * @param {(top: number, bottom: number) => boolean} isNear
   */
  #drawLines({ edges, arrows }, { running, isBright }, isNear) {
    /** @type {Record<string, string>} */
    const paths = { edge: "", arrow: "", "edge bright": "", "arrow bright": "" };
    for (const { node, path, top, bottom } of edges) {
      paths[running.has(node) ? "edge bright" : "edge"] += isNear(top, bottom) ? path : "";
    }
    for (const arrow of arrows) {
      paths[isBright(arrow) ? "arrow bright" : "arrow"] += arrow.path;
    }
    showList(
      byId("lines"),
      Object.entries(paths),
      ([style]) => style,
      ([style]) => shape("path", { class: style }),
      (path, [, outline]) => setAttribute(path, "d", outline),
    );
  }
}
