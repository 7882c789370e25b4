import { shape } from "./dom.js";

/** Outlines on a 14 by 14 grid. @type {Record<string, string>} */
const outlines = {
  sequence: "M2 7h9.5M8 3.5 11.5 7 8 10.5",
  selector: "M2 7h3l3-4h4M5 7l3 4h4",
  parallel: "M2 4.5h9M2 9.5h9M9 2.5l2 2-2 2M9 7.5l2 2-2 2",
  random: "M2.5 2.5h9v9h-9zM5 5h.1M7 7h.1M9 9h.1",
  decorator: "M7 2.5 11.5 7 7 11.5 2.5 7z",
  subtree: "M3.5 1.5H8L11 4.5v8H3.5zM8 1.5v3h3",
  machine: "M11.5 7A4.5 4.5 0 0 1 3.5 9.8M2.5 7a4.5 4.5 0 0 1 8-2.8M11 1.5v3H8M3 12.5v-3h3",
  state: "M7 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
  final: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2zM7 5.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
  condition: "M4.5 5a2.5 2.5 0 1 1 3.6 2.2C7.4 7.6 7 8 7 9M7 11.5v.1",
  action: "M8 1.5 3 8h3.5L6 12.5 11 6H7.5z",
  service: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM7 4.5V7l1.7 1",
  running: "M4.5 3v8L11 7z",
  success: "M3 7.5 6 10.5 11 4",
  failure: "M3.5 3.5l7 7M10.5 3.5l-7 7",
  halt: "M3.5 3.5h7v7h-7z",
  guard: "M7 1.5 11.5 3v4c0 2.5-2 4.5-4.5 5.5C4.5 11.5 2.5 9.5 2.5 7V3z",
  event: "M2 3.5h10v7H2zM2 4l5 4 5-4",
  edit: "M2.5 11.5 3 9l6.5-6.5 2 2L5 11z",
  remark: "M2 3h10v6.5H7L4.5 12V9.5H2z",
  refused: "M7 2l5.5 10h-11zM7 6v2.5M7 10.3v.1",
};

/** @type {Record<string, string>} */
const synonyms = {
  ranked: "selector",
  start: "running",
  chosen: "success",
  weigh: "selector",
  "passed-over": "failure",
  transition: "sequence",
  reload: "machine",
  breakpoint: "state",
  refuse: "halt",
  warning: "refused",
  error: "refused",
  info: "remark",
  waiting: "service",
};

/** @param {string} name */
export function icon(name) {
  const made = shape("svg", { class: `icon ${name}`, viewBox: "0 0 14 14", "aria-hidden": "true" });
  made.append(shape("path", { d: outlines[synonyms[name] ?? name] ?? "" }));
  return made;
}
