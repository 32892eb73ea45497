// Keeps the current move and all that is said of it in view.
import { find } from "./dom.js";

/** In pixels, between the text and the edge of its pane. */
const PADDING = 4;

/**
 * The top of a move's first comment and the bottom of its last, on the screen.
 * @param {HTMLElement} move
 */
function extent(move) {
  const before = move.previousElementSibling;
  const first = before?.matches(".before") ? before : move;
  /** @type {Element} */
  let last = move;
  while (last.nextElementSibling?.matches(".comment:not(.before), .unread")) {
    last = last.nextElementSibling;
  }
  return { top: first.getBoundingClientRect().top, bottom: last.getBoundingClientRect().bottom };
}

/**
 * @param {HTMLElement} article
 * @param {HTMLElement} move
 */
export function bringIntoView(article, move) {
  const isStart = move.matches(".start");
  if (isStart) article.scrollTop = 0;
  const pane = article.getBoundingClientRect();
  const { top, bottom } = extent(move);
  // Room that is left over shows the text around the move, except at the start, where the heading comes first.
  const context = Math.max(PADDING, isStart ? 0 : (pane.height - (bottom - top)) / 3);
  const toShowBottom = bottom + context - pane.bottom;
  const toShowTop = top - context - pane.top;
  article.scrollTop += Math.min(Math.max(0, toShowBottom), toShowTop);
  offerMore(article, move);
}

/**
 * Shows a button while a comment goes on below the pane.
 * @param {HTMLElement} article
 * @param {HTMLElement} move
 */
export function offerMore(article, move) {
  const pane = article.getBoundingClientRect();
  const { top, bottom } = extent(move);
  const more = find("#more");
  more.hidden = bottom <= pane.bottom + 1 || top > pane.top + pane.height / 2;
  more.onclick = () => article.scrollBy({ top: pane.height * 0.7, behavior: "smooth" });
}
