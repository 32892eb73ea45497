// Small helpers for the elements of a page.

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
 * A dialog that a tap beside it closes.
 * @param {string} selector
 */
export function findDialog(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  dialog.addEventListener("pointerdown", ({ clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) dialog.close();
  });
  return dialog;
}

/**
 * Keeps a quick drag from ending in a fling. Chromium starts one in spite of `touch-action: none`,
 * and spends the next tap on stopping it.
 * @param {HTMLElement} area
 * @param {() => boolean} takesDrags
 */
export function preventFlings(area, takesDrags = () => true) {
  const prevent = (/** @type {Event} */ event) => {
    if (takesDrags() && event.cancelable) event.preventDefault();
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
 * @param {string} selector
 * @param {boolean} isEnabled
 */
export function enable(selector, isEnabled) {
  find(selector).toggleAttribute("disabled", !isEnabled);
}
