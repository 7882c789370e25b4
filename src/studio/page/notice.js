import { byId, setText } from "./dom.js";

const noticeMilliseconds = 8000;
let timer = 0;

/**
 * Tells, for a while, of something that the user asked for. Empty text takes the last notice away.
 * @param {string} text
 * @param {"refused" | "warning" | "reload"} style
 */
export function notify(text, style = "refused") {
  setText(byId("notice"), text);
  byId("notice").className = `banner ${style}`;
  clearTimeout(timer);
  timer = setTimeout(() => setText(byId("notice"), ""), noticeMilliseconds);
}
