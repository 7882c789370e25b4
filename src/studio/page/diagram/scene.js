// What a mode of the page tells the diagram.

/** @import { Tree } from "../tree.js" */
/** @import { Folding } from "./folding.js" */
/** @import { Arrow, Card } from "./layout.js" */

/**
 * @typedef {object} Scene
 * @property {Tree} tree
 * @property {string} subject Names the agent or the file. Each subject has a view of its own.
 * @property {Folding} folding
 * @property {number[]} selected The last is where the keyboard is.
 * @property {Set<number>} running
 * @property {boolean} isFollowed Whether the view keeps to what runs or is selected, until the user moves it.
 *   Otherwise it frames a tree only while all of it fits.
 * @property {(node: number) => boolean} lingers Whether a branch that is not running should stay unfolded.
 * @property {(element: HTMLElement, card: Card) => void} decorate It is called for each card on each redraw.
 * @property {(arrow: Arrow) => boolean} isBright
 * @property {(node: number, adds: boolean) => void} select With `adds`, Shift or Ctrl was held.
 * @property {(node: number) => void} open A double click, or Enter.
 * @property {(node: number) => void} pressHandle A click on the dot of a card.
 * @property {(event: PointerEvent, node: number) => boolean} [grab] Returns whether it takes the drag, which otherwise pans.
 */
