// Turns taps and drags on the board into legal moves.
import { find, findDialog, makeButton, preventFlings } from "./dom.js";

/**
 * @import { Board, Origin, Scene } from "./board.js"
 *
 * @typedef {object} Choice As in export/page/quiz.rs.
 * @property {Origin} from
 * @property {number} to
 * @property {string} text
 * @property {string} [promotion]
 * @property {"right" | "equal"} [outcome]
 * @property {string} [scene]
 * @property {string} [remark]
 *
 * @typedef {{ board: Board, scene: Scene, choices: Choice[], hinted?: Origin }} Offer
 */

/** In pixels. A finger that moves less has tapped. */
const LEAST_DRAG = 6;
const PROMOTION_ORDER = "qrbnk";

export class Hand {
  /** @param {(choice: Choice) => void} play */
  constructor(play) {
    this.play = play;
    /** @type {Offer | undefined} */
    this.offer = undefined;
    /** @type {Origin | undefined} */
    this.picked = undefined;
    /** @type {{ x: number, y: number, isLifted: boolean, wasPicked: boolean } | undefined} */
    this.grip = undefined;
    this.promotion = findDialog("#promotion");
    const stage = find("#stage");
    stage.onpointerdown = event => this.press(event);
    stage.onpointermove = event => this.drag(event);
    stage.onpointerup = event => this.release(event);
    stage.onpointercancel = () => this.pick(undefined);
    preventFlings(stage, () => stage.classList.contains("playable"));
  }

  /**
   * Shows a position. With no choices, its pieces cannot be moved.
   * @param {Offer} offer
   */
  show(offer) {
    this.offer = offer;
    find("#stage").classList.toggle("playable", offer.choices.length > 0);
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
    board.draw(scene, { picked: this.picked, targets: this.reachable().map(choice => choice.to), isLifted, hinted });
    find("#lifted").classList.toggle("shown", isLifted);
  }

  reachable() {
    return this.offer?.choices.filter(choice => choice.from === this.picked) ?? [];
  }

  /** @param {Origin} origin */
  pieceAt(origin) {
    return typeof origin === "string" ? origin : (this.offer?.scene.pieces[origin] ?? " ");
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.offer?.choices.length || !event.isPrimary || event.button !== 0) return;
    const { board } = this.offer;
    const held = event.target instanceof HTMLElement ? event.target.dataset.piece : undefined;
    const origin = held ?? board.squareAt(event);
    // The board is drawn anew under the pointer, so the events must go to something that stays.
    find("#stage").setPointerCapture(event.pointerId);
    if (this.reachable().some(choice => choice.to === origin)) {
      this.grip = { x: event.clientX, y: event.clientY, isLifted: false, wasPicked: false };
      return;
    }
    // The solver is always at the bottom.
    const isOwn = origin !== undefined && (board.isFlipped ? /[a-z]/ : /[A-Z]/).test(this.pieceAt(origin));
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
    const choices = this.reachable().filter(choice => choice.to === square);
    const isPutBack = grip.isLifted ? square !== this.picked : grip.wasPicked;
    this.pick(choices.length > 0 || isPutBack ? undefined : this.picked);
    if (choices.length === 1) this.play(choices[0]);
    if (choices.length > 1) this.askPromotion(offer.board, choices);
  }

  /**
   * @param {Board} board
   * @param {Choice[]} choices
   */
  askPromotion(board, choices) {
    const rank = (/** @type {Choice} */ choice) => PROMOTION_ORDER.indexOf(choice.promotion?.toLowerCase() ?? "");
    const buttons = choices.sort((a, b) => rank(a) - rank(b)).map(choice => {
      let isPressed = false;
      const button = makeButton("", () => {});
      button.innerHTML = board.picture(choice.promotion ?? "");
      button.onpointerdown = () => (isPressed = true);
      // The tap that opened the dialog ends in a click, which may land on a button.
      button.onclick = event => {
        if (!isPressed && event.detail > 0) return;
        this.promotion.close();
        this.play(choice);
      };
      return button;
    });
    find("#promotions").replaceChildren(...buttons);
    this.promotion.showModal();
  }
}
