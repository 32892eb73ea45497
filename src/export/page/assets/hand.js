// Turns taps, drags and typed text into legal moves.
import { find, findDialog, ignoreSecondTap, makeButton, preventFlings, targetOf } from "./dom.js";
import { colorOf, destinationOf, isDrop, originOf, pieceOf } from "./move.js";
import { readTyped, spell } from "./notation.js";
import { notify } from "./notice.js";

/**
 * @import { Board, Scene } from "./board.js"
 * @import { Move, Origin } from "./move.js"
 * @typedef {{ board: Board, scene: Scene, moves: Move[], hinted?: Origin }} Offer
 */

/** In pixels. A finger that moves less has tapped. */
export const LEAST_DRAG = 6;

export class Hand {
  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.play = play;
    /** @type {Offer | undefined} */
    this.offer = undefined;
    /** @type {Origin | undefined} */
    this.picked = undefined;
    /** @type {{ x: number, y: number, isLifted: boolean, wasPicked: boolean } | undefined} */
    this.grip = undefined;
    this.promotion = findDialog("#promotion");
    this.field = /** @type {HTMLInputElement} */ (find("#typed"));
    this.field.onkeydown = event => {
      if (event.key !== "Enter") return;
      // The same Enter would press the first button of a dialog that the move opens.
      event.preventDefault();
      this.playTyped();
    };
    const stage = find("#stage");
    stage.onpointerdown = event => this.press(event);
    stage.onpointermove = event => this.drag(event);
    stage.onpointerup = event => this.release(event);
    stage.onpointercancel = () => this.pick(undefined);
    preventFlings(stage);
  }

  /**
   * Shows a position. With no moves, its pieces stay where they are.
   * @param {Offer} offer
   */
  show(offer) {
    this.offer = offer;
    this.promotion.close();
    find("#stage").classList.toggle("playable", offer.moves.length > 0);
    this.pick(undefined);
  }

  /** @param {Origin | undefined} origin */
  pick(origin) {
    this.picked = origin;
    this.grip = undefined;
    this.draw();
  }

  draw() {
    if (!this.offer) return;
    const { board, scene, hinted } = this.offer;
    const isLifted = this.grip?.isLifted ?? false;
    const targets = board.squares().filter(square => this.movesTo(square).length > 0);
    board.draw(scene, { picked: this.picked, targets, isLifted, hinted });
    find("#lifted").classList.toggle("shown", isLifted);
  }

  /**
   * The picked piece's moves to a square. A king castles onto its rook, or onto its own new square,
   * unless it is there already or could step there, as happens in Chess960.
   * @param {string | undefined} square
   */
  movesTo(square) {
    if (!this.offer || square === this.picked) return [];
    const { moves, scene } = this.offer;
    const own = moves.filter(move => originOf(move) === this.picked);
    const direct = own.filter(move => destinationOf(move) === square);
    return direct.length > 0 ? direct : own.filter(move => scene.position.landing(move) === square);
  }

  /**
   * The letter of the piece there, or an empty string.
   * @param {Origin} origin
   */
  pieceAt(origin) {
    const position = this.offer?.scene.position;
    if (!position) return "";
    return isDrop(origin) ? pieceOf(origin[0], position.turn) : (position.pieces().get(origin) ?? "");
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.offer?.moves.length || !event.isPrimary || event.button !== 0) return;
    const { board, scene } = this.offer;
    const held = targetOf(event, ".held")?.dataset.piece;
    const origin = held ? `${held.toUpperCase()}@` : board.squareAt(event);
    // The board is drawn anew under the pointer, so the events must go to something that stays.
    find("#stage").setPointerCapture(event.pointerId);
    if (this.movesTo(origin).length > 0) {
      this.grip = { x: event.clientX, y: event.clientY, isLifted: false, wasPicked: false };
      return;
    }
    const piece = held ?? (origin && this.pieceAt(origin));
    const isOwn = piece && colorOf(piece) === scene.position.turn;
    if (piece && !isOwn && !this.picked) notify(`It is ${scene.position.turn === "white" ? "White" : "Black"}'s move.`);
    const wasPicked = origin === this.picked;
    this.pick(isOwn ? origin : undefined);
    if (isOwn) this.grip = { x: event.clientX, y: event.clientY, isLifted: false, wasPicked };
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { grip, offer, picked } = this;
    if (!grip || !offer || picked === undefined || !event.isPrimary) return;
    const lifted = find("#lifted");
    if (!grip.isLifted) {
      if (Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < LEAST_DRAG) return;
      grip.isLifted = true;
      lifted.innerHTML = offer.board.parts.figures[this.pieceAt(picked)].markup;
      lifted.style.width = `${offer.board.squareSize() * 1.2}px`;
      this.draw();
    }
    lifted.style.left = `${event.clientX}px`;
    lifted.style.top = `${event.clientY}px`;
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { grip, offer } = this;
    if (!grip || !offer || !event.isPrimary) return;
    const square = offer.board.squareAt(event);
    // A finger that rolls over the edge of the piece's square has only tapped it.
    const hasRolled = Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < offer.board.squareSize() / 3;
    const aimedAt = hasRolled ? offer.board.squareAt({ clientX: grip.x, clientY: grip.y }) : square;
    const moves = this.movesTo(aimedAt);
    const isPutBack = hasRolled ? grip.wasPicked : square !== this.picked;
    this.pick(moves.length > 0 || isPutBack ? undefined : this.picked);
    if (moves.length > 0) this.choose(offer, moves);
  }

  playTyped() {
    const text = this.field.value.trim();
    if (!this.offer || !text) return;
    const { scene, moves: allowed } = this.offer;
    const moves = readTyped(scene.position, text).filter(move => allowed.includes(move));
    if (new Set(moves.map(originOf)).size === 1) {
      this.field.value = "";
      this.choose(this.offer, moves);
      return;
    }
    const names = moves.map(move => spell(scene.position, move));
    notify(moves.length > 0 ? `Which one: ${names.join(" or ")}?` : `${text} is not a legal move here.`);
    this.field.select();
  }

  /**
   * Plays a move, or asks which piece to promote to.
   * @param {Offer} offer
   * @param {Move[]} moves
   */
  choose({ board, scene }, moves) {
    notify("");
    if (moves.length === 1) {
      this.play(moves[0]);
      return;
    }
    const buttons = moves.map(move => {
      let isPressed = false;
      const button = makeButton("", () => {});
      button.innerHTML = board.picture(pieceOf(move[4], scene.position.turn));
      button.onpointerdown = () => (isPressed = true);
      // The tap that opened the dialog ends in a click, which may land on a button.
      button.onclick = event => {
        if (!isPressed && event.detail > 0) return;
        ignoreSecondTap();
        this.promotion.close();
        this.play(move);
      };
      return button;
    });
    find("#promotions").replaceChildren(...buttons);
    this.promotion.showModal();
  }
}
