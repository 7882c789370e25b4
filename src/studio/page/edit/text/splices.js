/** Puts `text` in place of what is from `start` up to `end`. @typedef {{start: number, end: number, text: string}} Splice */

/**
 * @param {string} text
 * @param {Splice[]} splices All refer to `text` as it is. Only those that remove may overlap.
 */
export function spliced(text, splices) {
  const pieces = [];
  let done = 0;
  for (const splice of [...splices].sort((left, right) => left.start - right.start)) {
    pieces.push(text.slice(done, Math.max(done, splice.start)), splice.text);
    done = Math.max(done, splice.end);
  }
  return pieces.join("") + text.slice(done);
}

/**
 * The shortest one splice that turns `before` into `after`.
 * @param {string} before
 * @param {string} after
 * @returns {Splice}
 */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) {
    ++start;
  }
  let tail = 0;
  while (
    tail < most - start &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  ) {
    ++tail;
  }
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
