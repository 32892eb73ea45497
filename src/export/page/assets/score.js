// How each exercise went, kept in the browser. Only the first try at an exercise counts.

/**
 * `slipped` is an exercise that is still open after a hint or a wrong move.
 * @typedef {"new" | "slipped" | "solved" | "helped" | "shown"} Mark
 * @typedef {{ marks: Mark[], current: number }} Stored Version 1, which tests/fixtures has.
 */

export class Score {
  /**
   * @param {number[]} keys One for each exercise that the games offer, even if the page leaves it out.
   * @param {number[]} slots For each exercise on the page, the place of its key.
   */
  constructor(keys, slots) {
    let hash = 0;
    for (const key of keys) hash = (Math.imul(hash, 31) + key) >>> 0;
    this.key = `plyback-quiz-1 ${hash} ${document.title}`;
    this.slots = slots;
    /** @type {Stored} */
    this.stored = { marks: keys.map(() => "new"), current: 0 };
    this.hasStorage = true;
    this.load();
    /** The exercise on the board. Each tab has its own. */
    this.current = Math.max(0, slots.indexOf(this.stored.current));
  }

  /** Takes up what is stored, which another tab may have changed. */
  load() {
    // A browser that gives a file no storage still keeps the tab's history through a reload.
    let text = history.state;
    try {
      if (this.hasStorage) text = localStorage.getItem(this.key) ?? text;
    } catch {
      this.hasStorage = false;
    }
    try {
      const { marks, current } = JSON.parse(text);
      this.stored = { marks: this.stored.marks.map((_, slot) => marks[slot] ?? "new"), current };
    } catch {
      // Nothing is stored yet, or nothing that can be read.
    }
  }

  /** @param {(marks: Mark[]) => void} change Made to the latest marks, so that no tab undoes another's work. */
  update(change = () => {}) {
    this.load();
    change(this.stored.marks);
    const text = JSON.stringify({ marks: this.stored.marks, current: this.slots[this.current] });
    try {
      localStorage.setItem(this.key, text);
    } catch {
      this.hasStorage = false;
      history.replaceState(text, "");
    }
  }

  /** @param {number} index */
  markOf(index) {
    return this.stored.marks[this.slots[index]];
  }

  /** @param {number} index */
  isOpen(index) {
    return this.markOf(index) === "new" || this.markOf(index) === "slipped";
  }

  /** @param {number} index */
  turnTo(index) {
    this.current = index;
    this.update();
  }

  /** @param {"slipped" | "solved" | "shown"} event What has happened in the current exercise. */
  note(event) {
    this.update(marks => {
      const hadHelp = event === "solved" && this.markOf(this.current) === "slipped";
      if (this.isOpen(this.current)) marks[this.slots[this.current]] = hadHelp ? "helped" : event;
    });
  }

  /** @param {Mark} wanted */
  count(wanted) {
    return this.slots.filter((_, index) => this.markOf(index) === wanted).length;
  }

  /** A point for an exercise solved at once, and half a point for one that needed a hint or another try. */
  points() {
    const halves = 2 * this.count("solved") + this.count("helped");
    if (halves === 1) return "½";
    return `${Math.floor(halves / 2)}${halves % 2 ? "½" : ""}`;
  }

  /** The next other exercise that is still open, going round to the first. */
  nextOpen() {
    const order = this.slots.slice(1).map((_, step) => (this.current + 1 + step) % this.slots.length);
    return order.find(index => this.isOpen(index));
  }

  clear() {
    this.update(marks => marks.fill("new"));
  }
}
