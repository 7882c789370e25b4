// Lines and columns, counted as the compiler counts them.

/**
 * @param {string} text
 * @param {number} offset
 */
export function lineStart(text, offset) {
  while (offset > 0 && !"\r\n".includes(text[offset - 1])) {
    --offset;
  }
  return offset;
}

/**
 * The blanks with which the line begins.
 * @param {string} text
 * @param {number} offset
 */
export function indentAt(text, offset) {
  return text.slice(lineStart(text, offset), offset).match(/^[ \t]*/)?.[0] ?? "";
}

/**
 * @param {string} text
 * @param {number} offset
 */
export function beginsLine(text, offset) {
  while (offset > 0 && " \t".includes(text[offset - 1])) {
    --offset;
  }
  return offset > 0 && "\r\n".includes(text[offset - 1]);
}

export class Lines {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const ends = [...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length);
    this.starts = [text.startsWith("\uFEFF") ? 1 : 0, ...ends];
  }

  /** @param {number} offset */
  lineOf(offset) {
    let [low, high] = [1, this.starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = this.starts[middle] <= offset ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** @param {{line: number, column: number}} place A column is a character, which may be two of JavaScript's. */
  offsetOf({ line, column }) {
    let offset = this.starts[line - 1] ?? this.text.length;
    for (let count = 1; count < column && offset < this.text.length; ++count) {
      offset += (this.text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return offset;
  }
}
