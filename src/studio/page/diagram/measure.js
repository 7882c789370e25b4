// How wide text is, and how to fit it.
import { element, themeValue } from "../dom.js";

export const fonts = {
  title: `600 12.5px ${themeValue("sans")}`,
  code: `500 11.5px ${themeValue("mono")}`,
  line: `11px ${themeValue("sans")}`,
};

const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
const mostKnown = 50_000;
/** No card shows more of one text. */
const mostCharacters = 400;
/** @type {Map<string, number>} */
const known = new Map();

/**
 * @param {string} text
 * @param {string} font
 */
export function widthOf(text, font) {
  const key = font + text;
  let width = known.get(key);
  if (width === undefined) {
    ruler.font = font;
    width = ruler.measureText(text.slice(0, mostCharacters)).width;
    if (known.size === mostKnown) {
      known.clear();
    }
    known.set(key, width);
  }
  return width;
}

/**
 * How many of the characters fit, which is at least one.
 * @param {string[]} characters
 * @param {string} font
 * @param {number} room
 */
function countThatFits(characters, font, room) {
  let count = 0;
  for (let width = 0; count < characters.length && width <= room; ++count) {
    width += widthOf(characters[count], font);
    if (width > room) {
      return Math.max(1, count);
    }
  }
  return count;
}

/**
 * Breaks a name into lines. Names often differ only at their ends, so one that is still too long loses its middle.
 * @param {string} text
 * @param {string} font
 * @param {number} room
 * @param {number} mostLines
 */
export function brokenIntoLines(text, font, room, mostLines) {
  if (widthOf(text, font) <= room) {
    return [text];
  }
  const lines = [];
  let rest = [...text];
  for (let count = countThatFits(rest, font, room); count < rest.length; count = countThatFits(rest, font, room)) {
    if (lines.length === mostLines - 1) {
      const backwards = [...rest].reverse();
      return [...lines, `…${rest.slice(-countThatFits(["…", ...backwards], font, room) + 1).join("")}`];
    }
    const gap = rest.slice(0, count).findLastIndex((character) => " _-/,".includes(character)) + 1;
    const end = gap > count / 2 ? gap : count;
    lines.push(rest.slice(0, end).join(""));
    rest = rest.slice(end);
  }
  return [...lines, rest.join("")];
}
