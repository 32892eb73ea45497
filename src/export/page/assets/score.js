// How each exercise went, kept in the browser. Only the first try at an exercise counts.

/**
 * `slipped` is an exercise that is still open after a hint or a wrong move.
 * @typedef {"new" | "slipped" | "solved" | "helped" | "shown"} Mark
 */

export class Score {
  /** @param {string[]} keys One for each exercise. */
  constructor(keys) {
    let hash = 0;
    for (const key of keys) hash = (Math.imul(hash, 31) + parseInt(key, 16)) >>> 0;
    this.key = `plyback-quiz-1 ${hash} ${document.title}`;
    const kept = this.read();
    /** @type {Mark[]} */
    this.marks = keys.map((_, index) => kept?.marks?.[index] ?? "new");
    /** The exercise on the board. */
    this.current = keys[kept?.current ?? 0] ? (kept?.current ?? 0) : 0;
  }

  /** @returns {{ marks?: Mark[], current?: number } | null} */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? history.state);
    } catch {
      // A browser that gives a file no storage still keeps the tab's history through a reload.
      return JSON.parse(history.state);
    }
  }

  save() {
    const kept = JSON.stringify({ marks: this.marks, current: this.current });
    try {
      localStorage.setItem(this.key, kept);
    } catch {
      history.replaceState(kept, "");
    }
  }

  /** @param {number} index */
  isOpen(index) {
    return this.marks[index] === "new" || this.marks[index] === "slipped";
  }

  /** @param {"slipped" | "solved" | "shown"} event What has happened in the current exercise. */
  note(event) {
    if (!this.isOpen(this.current)) return;
    const hadHelp = event === "solved" && this.marks[this.current] === "slipped";
    this.marks[this.current] = hadHelp ? "helped" : event;
    this.save();
  }

  /** @param {Mark} wanted */
  count(wanted) {
    return this.marks.filter(mark => mark === wanted).length;
  }

  /** A point for an exercise solved at once, and half a point for one that needed a hint or another try. */
  points() {
    const halves = 2 * this.count("solved") + this.count("helped");
    if (halves === 1) return "½";
    return `${Math.floor(halves / 2)}${halves % 2 ? "½" : ""}`;
  }

  /** The next exercise that is still open, going round to the first. */
  nextOpen() {
    const order = this.marks.map((_, step) => (this.current + 1 + step) % this.marks.length);
    return order.find(index => this.isOpen(index));
  }

  clear() {
    this.marks.fill("new");
    this.save();
  }
}
