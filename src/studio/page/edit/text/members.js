// The splices that add and remove members of an object or an array. jsonc-parser's own `modify` cannot serve: it
// drops the comments between members, and lays whole lines out anew.
import { beginsLine, indentAt, lineStart } from "./lines.js";
import { endOf, marksIn } from "./syntax.js";

/** @import { Splice } from "./splices.js" */
/** @import { Style } from "./style.js" */
/** @import { Json, Mark } from "./syntax.js" */

/** A field that would end past this column goes on the next line. */
const lastColumn = 120;
const lineBreak = /[\r\n]/;

/** @param {string} text @param {Json} container @param {number} rank The gap is the one before this member. */
function gapBefore(text, container, rank) {
  const members = container.children ?? [];
  const start = rank > 0 ? endOf(members[rank - 1]) : container.offset + 1;
  const end = members[rank]?.offset ?? endOf(container) - 1;
  const marks = marksIn(text, start, end);
  const comma = marks.find(({ kind }) => kind === "comma");
  const comments = marks.filter((mark) => mark !== comma);
  const opening = comma?.end ?? start;
  /** These are on the line of what comes before the gap. */
  const trailing = comments.filter((mark) => mark.start >= opening && !lineBreak.test(text.slice(opening, mark.start)));
  return { start, end, comma, comments, trailing, opening };
}

/** @param {string} fragment @param {string} indent @param {Style} style */
export function indented(fragment, indent, style) {
  return fragment.replace(/\n(?=(.?))/g, (_, next) => style.lineEnd + (next ? indent : ""));
}

/**
 * @param {string} text
 * @param {Json} container
 * @param {number} rank How many members come before the new ones.
 * @param {string[]} fragments For an object, each begins with its name.
 * @param {Style} style
 * @param {boolean} wantsLine
 * @returns {Splice[]}
 */
export function insertion(text, container, rank, fragments, style, wantsLine) {
  const members = container.children ?? [];
  const gap = gapBefore(text, container, rank);
  const at = gap.trailing.at(-1)?.end ?? gap.opening;
  const neighbour = members[rank - 1] ?? members[0];
  const isObject = container.type === "object";
  const isTooLong = isObject && at - lineStart(text, at) + fragments[0].length > lastColumn && lineBreak.test(text);
  const takesLine =
    wantsLine ||
    gap.trailing.some(({ kind }) => kind === "line comment") ||
    (neighbour ? beginsLine(text, neighbour.offset) || isTooLong : style.isExpanded);

  const outer = indentAt(text, container.offset);
  const model = [neighbour, members[rank], ...members].find((member) => member && beginsLine(text, member.offset));
  const inner = model ? indentAt(text, model.offset) : outer + style.indent;
  const separator = takesLine ? style.lineEnd + inner : " ";
  const body = fragments
    .map((each) => indented(each, takesLine ? inner : indentAt(text, at), style))
    .join(`,${separator}`);

  if (members.length === 0 && gap.comments.length === 0) {
    const padding = isObject || takesLine ? style.padding : "";
    const closesLine = takesLine && (isObject || style.isExpanded || !style.closesInLine);
    const whole = (takesLine ? separator : padding) + body + (closesLine ? style.lineEnd + outer : padding);
    return [{ start: gap.start, end: gap.end, text: whole }];
  }
  if (rank < members.length) {
    const isTight = rank === 0 && at === gap.end && !takesLine;
    return [{ start: at, end: at, text: isTight ? `${body}, ` : `${separator}${body},` }];
  }
  const comma = rank > 0 ? [{ start: gap.start, end: gap.start, text: "," }] : [];
  return [...comma, { start: at, end: at, text: separator + body }];
}

/**
 * The comments that are about a member: those just above it, and one at the end of its line.
 * @param {string} text
 * @param {Json} container
 * @param {number} rank
 * @returns {{above: Mark[], beside: Mark[]}}
 */
export function commentsOf(text, container, rank) {
  const gap = gapBefore(text, container, rank);
  /** @type {Mark[]} */
  const above = [];
  for (const mark of [...gap.comments].reverse()) {
    const between = text.slice(mark.end, above[0]?.start ?? gap.end);
    if (!beginsLine(text, mark.start) || !/^[ \t]*(\r\n?|\n)?[ \t]*$/.test(between)) {
      break;
    }
    above.unshift(mark);
  }
  const { trailing } = gapBefore(text, container, rank + 1);
  const isAlone = beginsLine(text, gap.end) && trailing.length === 1 && trailing[0].kind === "line comment";
  return { above, beside: isAlone ? trailing : [] };
}

/** @param {string} text @param {number} offset @param {1 | -1} way */
function pastBlanks(text, offset, way) {
  while (/[ \t\r\n]/.test(text[way > 0 ? offset : offset - 1] ?? "")) {
    offset += way;
  }
  return offset;
}

/**
 * Removes the members from `first` to `last`, with the blanks on one side.
 * @param {string} text
 * @param {Json} container
 * @param {{first: number, last: number}} run
 * @param {boolean} withComments
 * @returns {[start: number, end: number][]}
 */
function rangesOfRun(text, container, { first, last }, withComments) {
  const [before, after] = [gapBefore(text, container, first), gapBefore(text, container, last + 1)];
  const [above] = withComments ? commentsOf(text, container, first).above : [];
  const [beside] = withComments ? commentsOf(text, container, last).beside : [];
  const start = above?.start ?? before.end;
  const isCommaNext = after.comma && after.comments.every((mark) => mark.start > after.opening - 1);
  const end = (isCommaNext || !after.comma ? beside?.end : undefined) ?? (isCommaNext ? after.opening : after.start);

  const blanks = { start: pastBlanks(text, start, -1), end: pastBlanks(text, end, 1) };
  const endsLine = lineBreak.test(text.slice(end, blanks.end));
  const followsComment = before.comments.some(
    ({ kind, end: at }) => kind === "line comment" && at >= blanks.start && at <= start,
  );
  // Whatever comes next would otherwise join the line before, and be commented out or read as being about that.
  const takesPlace = endsLine
    ? first === 0 && !beginsLine(text, start) && Boolean(after.comma)
    : first === 0 || followsComment || text[blanks.end] === "/";
  /** @type {[number, number][]} */
  const ranges = [takesPlace ? [start, blanks.end] : [blanks.start, end]];
  for (const mark of [after.comma, beside]) {
    if (mark) {
      ranges.push([mark.start, mark.end]);
    }
  }
  return ranges;
}

/**
 * Comments outside the members stay, unless `withComments` takes those that commentsOf() gives.
 * @param {string} text
 * @param {Json} container
 * @param {number[]} ranks In rising order.
 * @param {boolean} withComments
 * @returns {Splice[]}
 */
export function removal(text, container, ranks, withComments) {
  const count = container.children?.length ?? 0;
  const hasComments = (/** @type {number} */ rank) => gapBefore(text, container, rank).comments.length > 0;
  /** @type {{first: number, last: number}[]} */
  const runs = [];
  for (const rank of ranks) {
    const run = runs.at(-1);
    if (run?.last === rank - 1 && !hasComments(rank)) {
      run.last = rank;
    } else {
      runs.push({ first: rank, last: rank });
    }
  }
  if (ranks.length === count && runs.length === 1 && !hasComments(0) && !hasComments(count)) {
    return [{ start: container.offset + 1, end: endOf(container) - 1, text: "" }];
  }
  const ranges = runs.flatMap((run) => rangesOfRun(text, container, run, withComments));
  const firstOfTail = ranks.find((rank, index) => count - rank === ranks.length - index);
  const lastComma = firstOfTail ? gapBefore(text, container, firstOfTail).comma : undefined;
  if (lastComma) {
    ranges.push([lastComma.start, lastComma.end]);
  }
  return ranges.map(([start, end]) => ({ start, end, text: "" }));
}
