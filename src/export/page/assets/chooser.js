// The list of a page's games, with a search.
import { find, findAll, findDialog, makeButton } from "./dom.js";

/**
 * Text as the search compares it: without case or accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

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
    /** @type {{ button: HTMLElement, words: string }[]} */
    this.rows = [];
    this.search.oninput = () => this.filter();
    this.dialog.onkeydown = event => this.onKey(event);
    find("#close-chooser").onclick = () => this.dialog.close();
  }

  /** @param {number} current The index of the game on the board. */
  open(current) {
    if (this.rows.length === 0) {
      this.rows = this.articles.map((article, index) => this.makeRow(article, index));
    }
    this.rows.forEach(({ button }, index) => button.setAttribute("aria-current", String(index === current)));
    this.filter();
    this.dialog.showModal();
    this.search.select();
    this.rows[current].button.scrollIntoView({ block: "center" });
  }

  /**
   * @param {HTMLElement} article
   * @param {number} index
   */
  makeRow(article, index) {
    const button = makeButton("", () => {
      this.dialog.close();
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
    return { button, words: folded([...Object.values(cells), article.dataset.names].join(" ")) };
  }

  filter() {
    const wanted = folded(this.search.value).split(/[\s,]+/);
    for (const { button, words } of this.rows) {
      button.hidden = !wanted.every(word => words.includes(word));
    }
    const count = this.shown().length;
    const all = `${this.rows.length} games`;
    find("#found").textContent = count === this.rows.length ? all : `${count || "None"} of ${all}`;
    find("#list").scrollTop = 0;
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
