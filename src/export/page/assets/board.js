// Draws a position from the parts in the page's kit.
import { find } from "./dom.js";
import { kit } from "./kit.js";
import { colorOf, isDrop } from "./move.js";

/**
 * @import { Origin, Position } from "./move.js"
 *
 * @typedef {object} Scene
 * @property {Position} position
 * @property {string[]} lastMove Its squares.
 * @property {string[]} marks Each is a brush's number and two squares: `0e2e4`.
 *
 * @typedef {{ picked?: Origin, targets?: string[], isLifted?: boolean, hinted?: Origin }} Highlights
 */

const SIDE = 100;
const FILES = "abcdefgh";
/** Dōbutsu's pieces fill their squares, so its coordinates stand outside the board, in a margin. */
const MARGIN = 30;

export class Board {
  /**
   * @param {HTMLElement} article The game or exercise.
   * @param {boolean} isFlipped Whether Black is at the bottom.
   */
  constructor(article, isFlipped) {
    this.name = article.dataset.rules === "dobutsu" ? "dobutsu" : "chess";
    this.isFlipped = isFlipped;
    this.parts = kit.boards[this.name][Number(isFlipped)];
    this.margin = this.name === "dobutsu" ? MARGIN : 0;
  }

  /** Every square, from the top left of the drawing. */
  squares() {
    const { columns, rows } = this.parts;
    const name = (/** @type {number} */ index) => FILES[index % columns] + (rows - Math.floor(index / columns));
    const squares = Array.from({ length: columns * rows }, (_, index) => name(index));
    return this.isFlipped ? squares.reverse() : squares;
  }

  /** @param {string} square */
  corner(square) {
    const { columns, rows } = this.parts;
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return { x: (this.isFlipped ? columns - 1 - file : file) * SIDE, y: (this.isFlipped ? rank : rows - 1 - rank) * SIDE };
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
    return isInside ? this.squares()[row * columns + column] : undefined;
  }

  /** @param {string} letter */
  picture(letter) {
    const { name, markup } = this.parts.figures[letter];
    return `<svg viewBox="0 0 ${SIDE} ${SIDE}" role="img" aria-label="${name}">${markup}</svg>`;
  }

  /**
   * @param {string} markup
   * @param {string} square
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
    const { position, lastMove, marks } = scene;
    const [placed, pockets, check] = [position.pieces(), position.pockets(), position.checkedKing()];
    const pieces = [...placed].map(([square, letter]) => {
      const look = isLifted && square === picked ? "piece lifted" : "piece";
      return this.place(`<g class="${look}" data-square="${square}" data-piece="${letter}">${figures[letter].markup}</g>`, square);
    });
    const target = (/** @type {string} */ square) =>
      placed.has(square) ? '<circle class="target taken" cx="50" cy="50" r="45"/>' : '<circle class="target" cx="50" cy="50" r="15"/>';

    find("#stage").classList.toggle("pockets", pockets !== undefined);
    document.body.classList.toggle("dobutsu", this.name === "dobutsu");
    const svg = find("#board");
    svg.setAttribute("viewBox", `${-this.margin} 0 ${columns * SIDE + this.margin} ${rows * SIDE + this.margin}`);
    svg.innerHTML = [
      ground,
      ...lastMove.map(square => this.place(kit.lastMove, square)),
      check ? this.place(kit.check, check) : "",
      picked && !isDrop(picked) ? this.place('<rect class="picked" width="100" height="100"/>', picked) : "",
      ...pieces,
      this.margin ? this.outerLabels() : this.innerLabels(),
      ...marks.map(mark => this.mark(mark)),
      ...targets.map(square => this.place(target(square), square)),
      hinted && !isDrop(hinted) ? this.place('<circle class="hinted" cx="50" cy="50" r="45"/>', hinted) : "",
    ].join("");
    for (const color of ["white", "black"]) {
      const runs = (pockets?.match(/(.)\1*/g) ?? []).filter(run => colorOf(run) === color);
      this.drawPocket(color, runs, color === position.turn ? highlights : {});
    }
  }

  /** The kit's own coordinates are too small to read on a phone. */
  innerLabels() {
    let markup = "";
    for (const square of this.squares()) {
      const { x, y } = this.corner(square);
      const look = (x + y) % (2 * SIDE) === 0 ? "on-light" : "on-dark";
      if (x === 0) {
        markup += `<text class="${look}" x="11" y="${y + 22}">${square[1]}</text>`;
      }
      if (y === 7 * SIDE) {
        markup += `<text class="${look}" x="${x + 89}" y="${y + 93}">${square[0]}</text>`;
      }
    }
    return markup;
  }

  outerLabels() {
    const { rows } = this.parts;
    let markup = "";
    for (const square of this.squares()) {
      const { x, y } = this.corner(square);
      markup += `<rect class="cell" x="${x}" y="${y}" width="${SIDE}" height="${SIDE}"/>`;
      if (x === 0) {
        markup += `<text x="${-MARGIN / 2}" y="${y + 59}">${square[1]}</text>`;
      }
      if (y === (rows - 1) * SIDE) {
        markup += `<text x="${x + SIDE / 2}" y="${y + SIDE + 25}">${square[0]}</text>`;
      }
    }
    return markup;
  }

  /**
   * An arrow has the outline of `arrow` in picture/sprite.rs. There are too many lengths for the kit to hold them.
   * @param {string} mark
   */
  mark(mark) {
    const { color, ring } = kit.brushes[Number(mark[0])];
    const [from, to] = [mark.slice(1, 3), mark.slice(3)];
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
      const origin = `${letter.toUpperCase()}@`;
      const look = ["held", origin === picked ? "picked" : "", origin === hinted ? "hinted" : ""].join(" ");
      const count = run.length > 1 ? `<b>${run.length}</b>` : "";
      return `<span class="${look}" data-piece="${letter}">${this.picture(letter)}${count}</span>`;
    });
    find(".pocket", this.side(color)).innerHTML = slots.join("");
  }

  /**
   * Lets the piece that has just been drawn on `to` glide there.
   * @param {string} from
   * @param {string} to
   */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const across = this.corner(from).x - this.corner(to).x;
    const down = this.corner(from).y - this.corner(to).y;
    const frames = { transform: [`translate(${across}px, ${down}px)`, "none"] };
    document.querySelector(`#board [data-square="${to}"]`)?.animate(frames, { duration: 220, easing: "ease-out" });
  }
}
