// Building the page. Text only ever becomes text nodes and attribute values.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function element(tag, classes = "", ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function shape(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Leaves equal text alone, so that a selection in it survives.
 * @param {Node} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * Leaves an equal value alone, which spares the browser restyling.
 * @param {Element} target
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(target, name, value) {
  if (target.getAttribute(name) !== value) {
    target.setAttribute(name, value);
  }
}

/**
 * An Enter that only picks a word of an input method does not count. Safari tells of that by its key code alone.
 * @param {KeyboardEvent} event
 */
export function isEnter(event) {
  return event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
}

/**
 * Makes a list one stop for Tab. Up and Down then move through its rows, which must have a `tabIndex` of -1.
 * @param {HTMLElement} list
 */
export function makeOneTabStop(list) {
  list.tabIndex = 0;
  list.addEventListener("keydown", (event) => {
    const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (offset) {
      event.preventDefault();
      const rows = /** @type {HTMLElement[]} */ ([...list.children]);
      rows[Math.max(0, rows.findIndex((row) => row.contains(document.activeElement)) + offset)]?.focus();
    }
  });
}

/**
 * A row of a list that is one stop for Tab.
 * @param {string} classes
 * @param {() => unknown} onclick
 * @param {...(Node | string)} children
 */
export function rowButton(classes, onclick, ...children) {
  return Object.assign(element("button", classes, ...children), { tabIndex: -1, onclick });
}

/**
 * A value of theme.css, for drawing on a canvas.
 * @param {string} name
 */
export function themeValue(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Clears the canvas, and returns a context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function blankCanvas(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @type {WeakMap<Element, Map<unknown, Element>>} */
const childrenByKey = new WeakMap();

/**
 * Gives `parent` one child for each item. A child lasts as long as its key, so clicks, focus and animations
 * survive the many redraws of each second.
 * @template Item
 * @template {Element} Child
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => Child} create
 * @param {(child: Child, item: Item) => void} [update]
 */
export function showList(parent, items, keyOf, create, update) {
  const before = childrenByKey.get(parent) ?? new Map();
  /** @type {Map<unknown, Child>} */
  const now = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const child = now.get(key) ?? before.get(key) ?? create(item);
    update?.(child, item);
    now.set(key, child);
  }
  for (const [key, child] of before) {
    if (!now.has(key)) {
      child.remove();
    }
  }
  let next = parent.firstChild;
  for (const child of now.values()) {
    // Moving an element takes the focus from it, so those in its way move instead.
    while (child !== next && child.parentNode === parent && child.contains(document.activeElement)) {
      const inTheWay = /** @type {ChildNode} */ (next);
      next = inTheWay.nextSibling;
      parent.append(inTheWay);
    }
    if (child === next) {
      next = child.nextSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
  childrenByKey.set(parent, now);
}

/**
 * Builds the content again only when `key` has changed.
 * @param {Element} parent
 * @param {unknown} key
 * @param {() => Element} create
 */
export function showOne(parent, key, create) {
  showList(parent, [key], (same) => same, create);
}

/**
 * Hands the user a file of JSON.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
