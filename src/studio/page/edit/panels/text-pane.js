import { byId, element, setText } from "../../dom.js";
import { Lines } from "../text/lines.js";
import { difference } from "../text/splices.js";
import { endOf, pathAtOffset } from "../text/syntax.js";

/** @import { EditModel } from "../model.js" */
/** @import { JsonText } from "../text/json-text.js" */

/**
 * A text area turns every line end into "\n".
 * @param {string} text
 */
function asShown(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * @param {string} text
 * @param {number} shownOffset In asShown(text).
 */
function trueOffset(text, shownOffset) {
  let offset = shownOffset;
  for (let at = text.indexOf("\r\n"); at >= 0 && at < offset; at = text.indexOf("\r\n", at + 2)) {
    ++offset;
  }
  return offset;
}

/** The file's JSON beside its diagram, with the selected node marked. It can be typed in. */
export class TextPane {
  #isWanted = false;
  #area = /** @type {HTMLTextAreaElement} */ (byId("text"));
  /** @type {JsonText | undefined} The text that the area is in step with. */
  #shown;
  /** @type {unknown} */
  #gesture;

  /**
   * @param {EditModel} model
   * @param {() => void} renderNow
   */
  constructor(model, renderNow) {
    this.model = model;
    this.renderNow = renderNow;
    this.#area.onfocus = () => (this.#gesture = {});
    this.#area.onblur = () => model.finishTyping();
    this.#area.oninput = () => {
      byId("text-marks").replaceChildren(`${this.#area.value}\n`);
      model.type(() => this.#commit());
    };
    this.#area.onclick = () => {
      const { outline } = model;
      if (outline?.json.root) {
        model.select([pathAtOffset(outline.json.root, trueOffset(outline.json.text, this.#area.selectionStart))]);
      }
    };
  }

  toggle() {
    this.#isWanted = !this.#isWanted;
    this.model.changed();
  }

  /** @param {{line: number, column: number}} place */
  goTo(place) {
    this.#isWanted = true;
    this.renderNow();
    const offset = new Lines(this.#area.value).offsetOf(place);
    this.#area.setSelectionRange(offset, offset);
    this.#area.focus();
  }

  #commit() {
    const json = this.model.file?.json;
    if (json) {
      const { start, end, text } = difference(asShown(json.text), this.#area.value);
      const [from, to] = [start, end].map((offset) => trueOffset(json.text, offset));
      this.#shown = json.splice([{ start: from, end: to, text: text.replaceAll("\n", json.style.lineEnd) }]);
      this.model.apply({ json: this.#shown }, this.#gesture);
    }
  }

  /**
   * The selected node or, in a text that is not JSON, the line of the error.
   * @param {string} text
   */
  #markedRange(text) {
    const { outline, selected, problems, name } = this.model;
    const json = selected.at(-1)?.json;
    const error = outline ? undefined : problems.list.find(({ file }) => file === name);
    const starts = error ? new Lines(text).starts : [];
    return error
      ? [starts[error.line - 1], starts[error.line] ?? text.length]
      : [json?.offset ?? 0, json ? endOf(json) : 0];
  }

  render() {
    const { file, outline } = this.model;
    const isShown = Boolean(
      file && !file.fault && (this.#isWanted || !outline || document.activeElement === this.#area),
    );
    byId("text-pane").hidden = !isShown;
    if (!file || !isShown) {
      return;
    }
    if (this.#shown !== file.json) {
      this.#shown = file.json;
      this.#area.value = file.text;
    }
    const { text } = file;
    const [start, end] = this.#markedRange(text);
    const mark = element("mark", outline ? "" : "error", asShown(text.slice(start, end)));
    if (this.#area.value === asShown(text)) {
      byId("text-marks").replaceChildren(asShown(text.slice(0, start)), mark, `${asShown(text.slice(end))}\n`);
    }
    setText(byId("text-place"), end > 0 ? `line ${new Lines(text).lineOf(start)}` : "");
    const scroller = byId("text-scroll");
    const isInView =
      mark.offsetTop >= scroller.scrollTop && mark.offsetTop < scroller.scrollTop + scroller.clientHeight - 40;
    if (!isInView && document.activeElement !== this.#area) {
      scroller.scrollTop = mark.offsetTop - 60;
    }
  }
}
