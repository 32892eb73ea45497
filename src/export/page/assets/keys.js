// The keyboard, which does the same on every page.
import { find, targetOf } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/**
 * @param {Replay} replay
 * @param {Record<string, () => void>} ownKeys What this page has besides.
 */
export function listenToKeys(replay, ownKeys) {
  const { actions, hand: { field } } = replay;
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Home: actions.first,
    ArrowLeft: actions.back,
    ArrowRight: actions.forward,
    End: actions.last,
    ArrowUp: () => replay.alternative(-1),
    ArrowDown: () => replay.alternative(1),
    Escape: actions.leave,
    f: actions.flip,
    F: actions.flip,
    ...ownKeys,
  };
  let hasJustFlipped = false;

  /** @param {string} text */
  function startTyping(text) {
    if (field.getClientRects().length === 0) replay.showTools(true);
    field.value = text;
    field.focus();
  }

  /**
   * What a key does, unless that is left to the browser.
   * @param {KeyboardEvent} event
   */
  function actionOf(event) {
    const { key } = event;
    const quote = targetOf(event, ".quote");
    if (quote && (key === "Enter" || key === " ")) return () => quote.click();
    if (event.target === field) {
      if (field.value && key === "Escape") return () => (field.value = "");
      if (field.value || key === "f" || key === "F") return undefined;
      return keys[key];
    }
    // F flips the board, but it also starts f4 and fxe5. Only the next key tells.
    if (hasJustFlipped && /^[1-8x]$/.test(key)) {
      return () => {
        actions.flip();
        startTyping(`f${key}`);
      };
    }
    return keys[key] ?? (/^[\p{L}\d@]$/u.test(key) ? () => startTyping(key) : undefined);
  }

  document.addEventListener("keydown", event => {
    // Many keyboards need AltGr for brackets and @, and Windows reports that as Ctrl and Alt.
    const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isBoardAway = document.querySelector("dialog[open]") || find("#board").getClientRects().length === 0;
    if (isShortcut || isBoardAway) return;
    const action = actionOf(event);
    hasJustFlipped = action === actions.flip;
    if (!action) return;
    event.preventDefault();
    action();
  });
}
