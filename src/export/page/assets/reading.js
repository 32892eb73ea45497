// Keeps the current move and all that is said of it in view.
import { find, findAll } from "./dom.js";

/** In pixels, between the text and the edge of its pane. */
const PADDING = 4;

/**
 * A move with its comments, in the order of the text. For a quoted move, that is its sentence.
 * @param {HTMLElement} move
 */
function passageOf(move) {
  const sentence = move.closest(".comment");
  if (sentence) return [sentence];
  const before = move.previousElementSibling;
  const passage = before?.matches(".before") ? [before, move] : [move];
  for (let note = move.nextElementSibling; note?.matches(".comment:not(.before), .unread"); note = note.nextElementSibling) {
    passage.push(note);
  }
  return passage;
}

/**
 * The top and the bottom of a move's passage, on the screen.
 * @param {HTMLElement} move
 */
function extent(move) {
  const boxes = passageOf(move).map(element => element.getBoundingClientRect());
  return { top: boxes[0].top, bottom: boxes[boxes.length - 1].bottom };
}

/**
 * Lets Tab reach the lines that are quoted at this move, and not the hundreds of others.
 * @param {HTMLElement} article
 * @param {HTMLElement} move
 */
export function offerQuotes(article, move) {
  const passage = passageOf(move);
  for (const quote of findAll(".quote", article)) {
    quote.tabIndex = passage.some(element => element.contains(quote)) ? 0 : -1;
  }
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
