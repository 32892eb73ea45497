// A quiz's result: what was missed, in words that a pupil can send to the coach.
import { confirmFirst } from "./confirm.js";
import { find, findDialog, ignoreSecondTap, makeButton } from "./dom.js";
import { copyText } from "./notice.js";

/** @import { Score } from "./score.js" */

export const MARK_NAMES = {
  new: "not tried",
  slipped: "not finished",
  solved: "solved at the first try",
  helped: "solved with help",
  shown: "answer shown",
};

/** @param {HTMLElement} article */
export function numberOf(article) {
  return find(".number", article).textContent;
}

export class Summary {
  /**
   * @param {HTMLElement[]} articles
   * @param {Score} score
   * @param {(index: number) => void} begin
   */
  constructor(articles, score, begin) {
    this.articles = articles;
    this.score = score;
    this.begin = begin;
    this.dialog = findDialog("#summary");
    find("#copy-result").onclick = async () => {
      if (await copyText(this.text())) find("#copy-result").textContent = "Copied";
    };
    find("#restart").onclick = () =>
      confirmFirst("Clear your score, and start again?", "Clear it", () => {
        score.clear();
        this.leaveFor(0);
      });
  }

  /** @param {number} index */
  leaveFor(index) {
    this.dialog.close();
    ignoreSecondTap();
    this.begin(index);
  }

  total() {
    return `${this.score.points()} out of ${this.articles.length}`;
  }

  /** The exercises that are finished but cost something, each with its answer, theme and source. */
  missed() {
    return this.articles.flatMap((article, index) => {
      const mark = this.score.markOf(index);
      if (mark !== "helped" && mark !== "shown") return [];
      const facts = [".moves > .move", ".themes", ".source"].map(part => article.querySelector(part)?.textContent);
      return { index, text: `No. ${numberOf(article)}, ${MARK_NAMES[mark]}: ${facts.filter(Boolean).join(" · ")}` };
    });
  }

  breakdown() {
    const numbers = (/** @type {(index: number) => boolean} */ fits) =>
      this.articles.filter((_, index) => fits(index)).map(numberOf).join(", ");
    const groups = {
      "Solved at the first try": numbers(index => this.score.markOf(index) === "solved"),
      "Still to do": numbers(index => this.score.isOpen(index)),
    };
    return Object.entries(groups).flatMap(([words, list]) => (list ? `${words}: ${list}` : []));
  }

  text() {
    return [`${document.title}: ${this.total()}`, ...this.breakdown(), ...this.missed().map(({ text }) => text)].join("\n");
  }

  show() {
    find("#total").textContent = this.total();
    find("#breakdown").textContent = this.breakdown().join("\n");
    find("#missed").replaceChildren(...this.missed().map(({ index, text }) => makeButton(text, () => this.leaveFor(index))));
    find("#copy-result").textContent = "Copy for my coach";
    this.dialog.showModal();
    ignoreSecondTap();
  }
}
