// Small helpers for the elements of a page.

/** A second tap within so many milliseconds and pixels of the first belongs to it. */
const DOUBLE_TAP = { time: 500, distance: 30 };
let lastTap = { time: -Infinity, x: 0, y: 0, isGuarded: false };
let hasHadFocus = false;

/**
 * The element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The element of this kind in which an event happened.
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf({ target }, selector) {
  return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);
}

/** Call this when a tap has put something new under the finger, so that a double tap does not press it. */
export function ignoreSecondTap() {
  lastTap.isGuarded = true;
}

/** @param {MouseEvent} event */
function isUnwanted({ timeStamp, clientX, clientY }) {
  const isNear = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < DOUBLE_TAP.distance;
  return lastTap.isGuarded && isNear && timeStamp - lastTap.time < DOUBLE_TAP.time;
}

/** @param {MouseEvent} event */
function watchClick(event) {
  const isFromKey = event.detail === 0;
  if (!isFromKey && isUnwanted(event)) event.stopPropagation();
  else lastTap = { time: isFromKey ? -Infinity : event.timeStamp, x: event.clientX, y: event.clientY, isGuarded: false };
}

/**
 * A dialog that its Close button closes, and so does a tap beside it.
 * @param {string} selector
 */
export function findDialog(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", ({ clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isPressedOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  });
  // The dialog stays until the click, which would otherwise go to whatever lies under it.
  dialog.addEventListener("click", event => {
    if ((isPressedOutside && event.target === dialog) || targetOf(event, ".close")) {
      dialog.close();
      ignoreSecondTap();
    }
    isPressedOutside = false;
  });
  dialog.addEventListener("close", keepFocus);
  return dialog;
}

/** Gives the focus to the board, if the element that had it is gone or hidden. */
export function keepFocus() {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || focused.getClientRects().length === 0;
  if (hasHadFocus && isLost) find("#board").focus({ preventScroll: true });
}

/**
 * Keeps a quick drag from ending in a fling. Chromium starts one in spite of `touch-action: none`,
 * and spends the next tap on stopping it.
 * @param {HTMLElement} area
 */
export function preventFlings(area) {
  const prevent = (/** @type {Event} */ event) => {
    if (event.cancelable) event.preventDefault();
  };
  const watch = (/** @type {EventTarget | null} */ target) => {
    target?.addEventListener("touchmove", prevent, { passive: false });
  };
  watch(area);
  // A touch stays with the element that it began on, even after a redraw has taken that out of the area.
  area.addEventListener("pointerdown", event => watch(event.target), { capture: true });
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function makeButton(text, action) {
  const button = document.createElement("button");
  button.textContent = text;
  button.onclick = action;
  return button;
}

/**
 * A button with the `disabled` attribute would drop the focus, so this only greys it.
 * @param {string} selector
 * @param {boolean} isEnabled
 */
export function enable(selector, isEnabled) {
  for (const button of findAll(selector)) button.setAttribute("aria-disabled", String(!isEnabled));
}

addEventListener("click", watchClick, { capture: true });
addEventListener("pointerdown", event => isUnwanted(event) && event.stopPropagation(), { capture: true });
addEventListener("focusin", () => (hasHadFocus = true));
