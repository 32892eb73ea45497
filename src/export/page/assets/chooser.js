// The list of a page's games, with a search.
import { find, findAll, findDialog, ignoreSecondTap, makeButton } from "./dom.js";
import { folded, searchFor } from "./search.js";

/** The state of the history's entry for an open search, which lets Back close it. */
const SEARCHING = "searching";

export class Chooser {
  /**
   * @param {HTMLElement[]} articles
   * @param {(index: number) => void} choose
   */
  constructor(articles, choose) {
    this.articles = articles;
    this.choose = choose;
    this.dialog = findDialog("#chooser");
    this.search = /** @type {HTMLInputElement} */ (find("#search"));
    /** @type {{ button: HTMLElement, words: string, result: string }[]} */
    this.rows = [];
    this.search.oninput = () => {
      this.filter();
      find("#list").scrollTop = 0;
    };
    this.dialog.onkeydown = event => this.onKey(event);
    this.dialog.onclose = () => {
      if (history.state === SEARCHING && !this.dialog.open) history.back();
    };
    addEventListener("popstate", () => {
      if (history.state !== SEARCHING) this.dialog.close();
    });
  }

  /** @param {number} current The index of the game on the board. */
  open(current) {
    history.pushState(SEARCHING, "");
    this.dialog.showModal();
    this.refresh();
    this.rows.forEach(({ button }, index) => button.setAttribute("aria-current", String(index === current)));
    this.search.select();
    this.rows[current].button.scrollIntoView({ block: "center" });
  }

  /** Lists the games that have arrived since the last time. */
  refresh() {
    if (!this.dialog.open) return;
    for (const article of this.articles.slice(this.rows.length)) this.rows.push(this.makeRow(article, this.rows.length));
    this.filter();
  }

  /**
   * @param {HTMLElement} article
   * @param {number} index
   */
  makeRow(article, index) {
    const button = makeButton("", () => {
      this.dialog.close();
      ignoreSecondTap();
      this.choose(index);
    });
    const facts = findAll(".facts span:not(.annotator)", article).map(fact => fact.textContent);
    const cells = {
      place: String(index + 1),
      players: find("h2", article).textContent,
      outcome: article.querySelector(".result")?.textContent ?? "",
      where: facts.join(" · "),
    };
    for (const [className, textContent] of Object.entries(cells)) {
      button.append(Object.assign(document.createElement("span"), { className, textContent }));
    }
    find("#list").append(button);
    const words = folded([...Object.values(cells), article.dataset.names].join(" "));
    return { button, words, result: folded(cells.outcome) };
  }

  filter() {
    const fits = searchFor(this.search.value);
    for (const row of this.rows) row.button.hidden = !fits(row);
    const count = this.shown().length;
    const all = `${this.rows.length} games`;
    find("#found").textContent = count === this.rows.length ? all : `${count || "None"} of ${all}`;
  }

  shown() {
    return this.rows.map(row => row.button).filter(button => !button.hidden);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const stops = [this.search, ...this.shown()];
    const here = stops.findIndex(stop => stop === document.activeElement);
    if (event.key === "ArrowDown") {
      stops[here + 1]?.focus();
    } else if (event.key === "ArrowUp") {
      stops[here - 1]?.focus();
    } else if (event.key === "Enter" && here === 0) {
      stops[1]?.click();
    } else {
      return;
    }
    event.preventDefault();
  }
}
