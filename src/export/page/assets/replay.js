// The board that every page has: it steps through a game, its side lines, quoted lines and the reader's own moves.
import { Board } from "./board.js";
import { enable, find, findAll, keepFocus, targetOf } from "./dom.js";
import { Hand } from "./hand.js";
import { PASS, isDrop, opponentOf, originOf } from "./move.js";
import { copyText, notify } from "./notice.js";
import { branches, label, makeDetour, next, readTree, siblings } from "./tree.js";

/**
 * @import { Move, Origin } from "./move.js"
 * @import { Snapshot } from "./tree.js"
 * @typedef {ReturnType<typeof readGame>} Game
 *
 * @typedef {object} Question While a quiz asks, the board gives nothing away and steps nowhere.
 * @property {(move: Move) => void} [answer] Without it, the pieces cannot be moved.
 * @property {Origin} [hinted]
 */

/** @param {HTMLElement} article */
export function readGame(article) {
  const snapshots = readTree(article);
  const [start] = snapshots.values();
  return { article, snapshots, start, at: start, side: article.dataset.bottom ?? "white" };
}

/**
 * The words of a data attribute.
 * @param {string | undefined} list
 */
export function wordsOf(list) {
  return list ? list.split(" ") : [];
}

export class Replay {
  /**
   * @param {Game} game
   * @param {() => void} onDraw Draws what the page has besides the board.
   */
  constructor(game, onDraw) {
    this.game = game;
    this.onDraw = onDraw;
    /** @type {Question | undefined} */
    this.question = undefined;
    this.hand = new Hand(move => (this.question ? this.question.answer?.(move) : this.play(move)));
    /** @type {Record<string, () => void>} What each button does, by its id. */
    this.actions = {
      first: () => this.browse(this.game.start),
      back: () => this.step(this.game.at.parent),
      forward: () => this.step(next(this.game.at)),
      last: () => this.step(this.endOfLine()),
      leave: () => this.leave(),
      flip: () => this.flip(),
      copy: () => this.copyPosition(),
      "show-tools": () => this.showTools(!document.body.classList.contains("with-tools")),
    };
    document.addEventListener("click", event => this.onClick(event));
  }

  /** @param {Game} game */
  open(game) {
    this.game.article.classList.remove("open");
    this.game = game;
    game.article.classList.add("open");
  }

  /** The place in the game itself: the one on the board, or the one from which a detour began. */
  place() {
    return this.game.at.home ?? this.game.at;
  }

  /** @param {Snapshot} snapshot */
  go(snapshot) {
    const { at } = this.game;
    // A detour is forgotten once the reader has stepped back past its start.
    if (at.chosen?.home && !snapshot.home) at.chosen = undefined;
    this.game.at = snapshot;
    if (snapshot.parent) snapshot.parent.chosen = snapshot;
    this.draw();
  }

  /**
   * Makes the line through a snapshot the current one, and goes there.
   * @param {Snapshot} snapshot
   */
  jump(snapshot) {
    for (const other of this.game.snapshots.values()) other.chosen = undefined;
    for (let step = snapshot; step.parent; step = step.parent) step.parent.chosen = step;
    this.go(snapshot);
  }

  /**
   * The reader's step along the current line.
   * @param {Snapshot | undefined} snapshot
   */
  step(snapshot) {
    if (snapshot && !this.question) this.go(snapshot);
  }

  /**
   * The reader's jump to any line.
   * @param {Snapshot | undefined} snapshot
   */
  browse(snapshot) {
    if (snapshot && !this.question) this.jump(snapshot);
  }

  endOfLine() {
    let end = this.game.at;
    for (let step = next(end); step; step = next(step)) end = step;
    return end;
  }

  /**
   * Follows the game if it has the move, and else makes a detour.
   * @param {Move} move
   */
  play(move) {
    const { at } = this.game;
    this.go(at.children.find(child => child.move === move) ?? makeDetour(at, [move], this.place())[1]);
  }

  /**
   * @param {HTMLElement} quote A line in a sentence, as export/page/prose.rs writes it.
   * @param {HTMLElement} wanted One of its moves.
   */
  followQuote(quote, wanted) {
    const { from, line: moves, home } = quote.dataset;
    const [start, commented] = [from, home].map(id => this.game.snapshots.get(id));
    if (!start || !commented) return;
    const line = makeDetour(start, wordsOf(moves), commented);
    // A sentence may give one line in several pieces.
    const pieces = findAll(`[data-from="${from}"][data-line="${moves}"] [data-step]`, quote.parentElement ?? quote);
    for (const element of [...pieces, wanted]) {
      const snapshot = line[Number(element.dataset.step)];
      if (snapshot.home) snapshot.element = element;
    }
    this.browse(line[Number(wanted.dataset.step)]);
  }

  /** Where one press leads back to: the start of a detour, or the game's own move in place of a side line. */
  wayBack() {
    const { at } = this.game;
    const [outermost] = branches(at);
    return at.home ?? at.chosen?.home ?? (outermost && siblings(outermost)[0]);
  }

  leave() {
    this.browse(this.wayBack());
  }

  /** @param {number} offset 1 for the next alternative to the current move, or -1 for the one before its line. */
  alternative(offset) {
    const move = offset > 0 ? this.game.at : branches(this.game.at).pop();
    if (move) this.browse(siblings(move)[siblings(move).indexOf(move) + offset]);
  }

  flip() {
    this.game.side = opponentOf(this.game.side);
    this.draw();
  }

  async copyPosition() {
    if (await copyText(this.game.at.position.fen())) notify("The position is copied, as FEN.");
  }

  /**
   * A small screen keeps the field for typing, and the buttons beside it, out of the way.
   * @param {boolean} areShown
   */
  showTools(areShown) {
    document.body.classList.toggle("with-tools", areShown);
    find("#show-tools").setAttribute("aria-expanded", String(areShown));
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const [button, quote, move] = ["button", ".quote", ".move"].map(selector => targetOf(event, selector));
    if (button) this.actions[button.id]?.();
    if (quote) this.followQuote(quote, targetOf(event, "[data-step]") ?? find("[data-step]", quote));
    if (move) this.browse(this.game.snapshots.get(move.dataset.id));
  }

  board() {
    return new Board(this.game.article, this.game.side === "black");
  }

  /** The squares of the move that led to the position on the board. */
  lastMove() {
    const { parent, move } = this.game.at;
    if (!parent || !move) return wordsOf(this.game.article.dataset.lastMove);
    if (move === PASS) return [];
    return [...(isDrop(move) ? [] : [originOf(move)]), parent.position.landing(move)];
  }

  /** Lets the piece that has just moved glide to its square. */
  slide() {
    const [from, to] = this.lastMove();
    if (to) this.board().slide(from, to);
  }

  draw() {
    const { question, game: { at } } = this;
    const marks = question ? [] : wordsOf(at.element?.dataset.marks);
    const moves = question && !question.answer ? [] : at.position.moves();
    const scene = { position: at.position, lastMove: this.lastMove(), marks };
    this.hand.show({ board: this.board(), scene, moves, hinted: question?.hinted });
    find("#board").setAttribute("aria-label", at.parent ? `The board after ${label(at)}` : "The board at the start");
    for (const element of findAll(".current")) element.classList.remove("current");
    at.element?.classList.add("current");
    enable("#first, #back", Boolean(at.parent));
    enable("#last, #forward", Boolean(next(at)));
    this.onDraw();
    keepFocus();
  }
}
