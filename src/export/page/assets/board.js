// Draws a position from the parts in the page's kit. Squares count from a8, whichever way the board is turned.
import { find } from "./dom.js";

/**
 * @typedef {{ markup: string, name: string }} Figure
 * @typedef {{ columns: number, rows: number, ground: string, figures: Record<string, Figure> }} Parts
 * @typedef {{ boards: Record<string, Parts[]>, lastMove: string, check: string,
 *   brushes: { color: string, ring: string }[] }} Kit
 *
 * @typedef {object} Scene
 * @property {string[]} pieces A letter for each square, or a space.
 * @property {string} pockets A letter for each piece in hand.
 * @property {number[]} lastMove
 * @property {number[]} check
 * @property {{ brush: number, from: number, to: number }[]} marks
 *
 * @typedef {number | string} Origin A square, or the letter of a piece in hand.
 * @typedef {{ picked?: Origin, targets?: number[], isLifted?: boolean, hinted?: Origin }} Highlights
 */

const SIDE = 100;
const FILES = "abcdefgh";
/** Dōbutsu's pieces fill their squares, so its coordinates stand outside the board, in a margin. */
const MARGIN = 30;

/** @type {Kit} */
const kit = JSON.parse(find(".kit").textContent);

/**
 * Reads what `assembly` in picture/kit.rs writes.
 * @param {string} text
 * @returns {Scene}
 */
export function readScene(text) {
  const [pieces, pockets, lastMove, check, marks] = text.split("|");
  const words = (/** @type {string} */ list) => list.split(" ").filter(Boolean);
  return {
    pieces: [...pieces.replace(/\d+/g, run => " ".repeat(Number(run)))],
    pockets,
    lastMove: words(lastMove).map(Number),
    check: words(check).map(Number),
    marks: words(marks).map(mark => {
      const [brush, from, to] = mark.split(",").map(Number);
      return { brush, from, to };
    }),
  };
}

export class Board {
  /**
   * @param {HTMLElement} article The game or exercise.
   * @param {boolean} isFlipped Whether Black is at the bottom.
   */
  constructor(article, isFlipped) {
    this.name = article.dataset.board ?? "chess";
    this.hasPockets = "pockets" in article.dataset;
    this.isFlipped = isFlipped;
    this.parts = kit.boards[this.name][Number(isFlipped)];
    this.margin = this.name === "dobutsu" ? MARGIN : 0;
  }

  /**
   * Turns a square into its place from the top left of the drawing, and back.
   * @param {number} index
   */
  turned(index) {
    return this.isFlipped ? this.parts.columns * this.parts.rows - 1 - index : index;
  }

  /** @param {number} square */
  corner(square) {
    const place = this.turned(square);
    return { x: (place % this.parts.columns) * SIDE, y: Math.floor(place / this.parts.columns) * SIDE };
  }

  /** The side of a square on the screen, in pixels. */
  squareSize() {
    return (find("#board").getBoundingClientRect().width * SIDE) / (this.parts.columns * SIDE + this.margin);
  }

  /** @param {{ clientX: number, clientY: number }} point */
  squareAt({ clientX, clientY }) {
    const { columns, rows } = this.parts;
    const { right, top } = find("#board").getBoundingClientRect();
    const column = columns + Math.floor((clientX - right) / this.squareSize());
    const row = Math.floor((clientY - top) / this.squareSize());
    const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
    return isInside ? this.turned(row * columns + column) : undefined;
  }

  /** @param {string} letter */
  picture(letter) {
    const { name, markup } = this.parts.figures[letter];
    return `<svg viewBox="0 0 ${SIDE} ${SIDE}" role="img" aria-label="${name}">${markup}</svg>`;
  }

  /**
   * @param {string} markup
   * @param {number} square
   */
  place(markup, square) {
    const { x, y } = this.corner(square);
    return `<g transform="translate(${x} ${y})">${markup}</g>`;
  }

  /**
   * @param {Scene} scene
   * @param {Highlights} highlights
   */
  draw(scene, highlights = {}) {
    const { picked, targets = [], isLifted, hinted } = highlights;
    const { columns, rows, ground, figures } = this.parts;
    const pieces = scene.pieces.map((letter, square) => {
      if (letter === " ") return "";
      const look = isLifted && square === picked ? "piece lifted" : "piece";
      return this.place(`<g class="${look}" data-square="${square}" data-piece="${letter}">${figures[letter].markup}</g>`, square);
    });
    const target = (/** @type {number} */ square) =>
      scene.pieces[square] === " " ? '<circle class="target" cx="50" cy="50" r="15"/>' : '<circle class="target taken" cx="50" cy="50" r="45"/>';

    find("#stage").classList.toggle("pockets", this.hasPockets);
    document.body.classList.toggle("dobutsu", this.name === "dobutsu");
    const svg = find("#board");
    svg.setAttribute("viewBox", `${-this.margin} 0 ${columns * SIDE + this.margin} ${rows * SIDE + this.margin}`);
    svg.innerHTML = [
      ground,
      ...scene.lastMove.map(square => this.place(kit.lastMove, square)),
      ...scene.check.map(square => this.place(kit.check, square)),
      typeof picked === "number" ? this.place('<rect class="picked" width="100" height="100"/>', picked) : "",
      ...pieces,
      this.margin ? this.outerLabels() : this.innerLabels(),
      ...scene.marks.map(mark => this.mark(mark)),
      ...targets.map(square => this.place(target(square), square)),
      typeof hinted === "number" ? this.place('<circle class="hinted" cx="50" cy="50" r="45"/>', hinted) : "",
    ].join("");
    this.drawPocket("white", scene.pockets.match(/([A-Z])\1*/g) ?? [], highlights);
    this.drawPocket("black", scene.pockets.match(/([a-z])\1*/g) ?? [], highlights);
  }

  /** The kit's own coordinates are too small to read on a phone. */
  innerLabels() {
    let markup = "";
    for (let square = 0; square < 64; square += 1) {
      const { x, y } = this.corner(square);
      const look = (x + y) % (2 * SIDE) === 0 ? "on-light" : "on-dark";
      if (x === 0) {
        markup += `<text class="${look}" x="11" y="${y + 22}">${8 - Math.floor(square / 8)}</text>`;
      }
      if (y === 7 * SIDE) {
        markup += `<text class="${look}" x="${x + 89}" y="${y + 93}">${FILES[square % 8]}</text>`;
      }
    }
    return markup;
  }

  outerLabels() {
    const { columns, rows } = this.parts;
    let markup = "";
    for (let square = 0; square < columns * rows; square += 1) {
      const { x, y } = this.corner(square);
      markup += `<rect class="cell" x="${x}" y="${y}" width="${SIDE}" height="${SIDE}"/>`;
      if (x === 0) {
        markup += `<text x="${-MARGIN / 2}" y="${y + 59}">${rows - Math.floor(square / columns)}</text>`;
      }
      if (y === (rows - 1) * SIDE) {
        markup += `<text x="${x + SIDE / 2}" y="${y + SIDE + 25}">${FILES[square % columns]}</text>`;
      }
    }
    return markup;
  }

  /**
   * An arrow has the outline of `arrow` in picture/sprite.rs. There are too many lengths for the kit to hold them.
   * @param {Scene["marks"][number]} mark
   */
  mark({ brush, from, to }) {
    const { color, ring } = kit.brushes[brush];
    if (from === to) return this.place(ring, from);
    const across = this.corner(to).x - this.corner(from).x;
    const down = this.corner(to).y - this.corner(from).y;
    const tip = 42 + Math.hypot(across, down);
    const degrees = (Math.atan2(down, across) * 180) / Math.PI;
    const outline = `M74 43 H${tip - 34} V29 L${tip} 50 L${tip - 34} 71 V57 H74 C65 57 65 43 74 43 Z`;
    return this.place(`<path d="${outline}" fill="${color}" opacity="0.8" transform="rotate(${degrees} 50 50)"/>`, from);
  }

  /**
   * The strip above or below the board that belongs to a side.
   * @param {string} color
   */
  side(color) {
    return find((color === "black") === this.isFlipped ? "#bottom" : "#top");
  }

  /**
   * @param {string} color
   * @param {string[]} runs A run of letters for each kind of piece.
   * @param {Highlights} highlights
   */
  drawPocket(color, runs, { picked, hinted }) {
    const slots = runs.map(run => {
      const letter = run[0];
      const look = ["held", letter === picked ? "picked" : "", letter === hinted ? "hinted" : ""].join(" ");
      const count = run.length > 1 ? `<b>${run.length}</b>` : "";
      return `<span class="${look}" data-piece="${letter}">${this.picture(letter)}${count}</span>`;
    });
    find(".pocket", this.side(color)).innerHTML = slots.join("");
  }

  /**
   * Lets the piece that has just been drawn on `to` glide there.
   * @param {number} from
   * @param {number} to
   */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const across = this.corner(from).x - this.corner(to).x;
    const down = this.corner(from).y - this.corner(to).y;
    const frames = { transform: [`translate(${across}px, ${down}px)`, "none"] };
    document.querySelector(`#board [data-square="${to}"]`)?.animate(frames, { duration: 220, easing: "ease-out" });
  }
}
