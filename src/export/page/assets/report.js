// A report shares its page with its example games, and shows while the address names none of them.
import { find, targetOf } from "./dom.js";

export class Report {
  constructor() {
    /** @type {HTMLElement | null} The link that led to the game on the board. */
    this.link = null;
    this.scrolled = 0;
    find("#report").onclick = event => (this.link = targetOf(event, "a"));
    find("#to-report").hidden = false;
    find("#to-report").onclick = () => (location.hash = "");
  }

  /** @param {boolean} isShown */
  show(isShown) {
    if (document.body.classList.contains("reading") === isShown) return;
    if (!isShown) this.scrolled = scrollY;
    document.body.classList.toggle("reading", isShown);
    scrollTo(0, isShown ? this.scrolled : 0);
    (isShown ? (this.link ?? find("#report a")) : find("#board")).focus({ preventScroll: true });
  }
}
