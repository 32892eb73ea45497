// The rules of Dōbutsu shogi, as in rules/dobutsu.rs. No library has them.
import { PASS, colorOf, destinationOf, isDrop, opponentOf, originOf, outcomeInWords, pieceOf } from "./move.js";

/** @import { Move, Position } from "./move.js" */

const SQUARES = ["a4", "b4", "c4", "a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];
/** @type {Record<string, string>} */
const ANIMALS = { P: "C", B: "E", R: "G", Q: "H", K: "L" };
/** @type {Record<string, (across: number, forward: number) => boolean>} Which of a lion's steps each piece has. */
const STEPS = {
  P: (across, forward) => across === 0 && forward === 1,
  B: (across, forward) => across !== 0 && forward !== 0,
  R: (across, forward) => across === 0 || forward === 0,
  Q: (across, forward) => across === 0 || forward >= 0,
  K: () => true,
};
const HAND_ORDER = "RBPrbp";

/** @param {string} color */
function farRank(color) {
  return color === "white" ? "4" : "1";
}

/**
 * @param {string} piece
 * @param {string} from
 * @param {string} to
 */
function reaches(piece, from, to) {
  const across = to.charCodeAt(0) - from.charCodeAt(0);
  const forward = (Number(to[1]) - Number(from[1])) * (colorOf(piece) === "white" ? 1 : -1);
  return Math.max(Math.abs(across), Math.abs(forward)) === 1 && STEPS[piece.toUpperCase()](across, forward);
}

/** @param {string} piece */
function letterInFen(piece) {
  return pieceOf(ANIMALS[piece.toUpperCase()].replace("H", "+C"), colorOf(piece));
}

/** @implements {Position} */
export class DobutsuPosition {
  /** @param {string} fen */
  static read(fen) {
    const [placement, hands, , turn, , , , number] = fen.split(/[[\] ]/);
    const letters = (/** @type {string} */ text) =>
      (text.replace(/\d/g, run => " ".repeat(Number(run))).match(/\+?[a-z ]/gi) ?? []).map(
        written => [..."PBRQKpbrqk"].find(piece => letterInFen(piece) === written) ?? "",
      );
    const board = new Map();
    letters(placement).forEach((piece, index) => piece && board.set(SQUARES[index], piece));
    return new DobutsuPosition(board, letters(hands).join(""), turn === "w" ? "white" : "black", Number(number));
  }

  /**
   * @param {Map<string, string>} board
   * @param {string} hands
   * @param {string} turn
   * @param {number} number
   */
  constructor(board, hands, turn, number) {
    this.board = board;
    this.hands = [...hands].sort((a, b) => HAND_ORDER.indexOf(a) - HAND_ORDER.indexOf(b)).join("");
    this.turn = turn;
    this.number = number;
  }

  pieces() {
    return this.board;
  }

  pockets() {
    return this.hands;
  }

  /** @param {string} color */
  lion(color) {
    return SQUARES.find(square => this.board.get(square) === pieceOf("K", color));
  }

  /** @param {string} color */
  isLionAttacked(color) {
    const lion = this.lion(color);
    return [...this.board].some(([from, piece]) => lion && colorOf(piece) !== color && reaches(piece, from, lion));
  }

  checkedKing() {
    return this.isLionAttacked(this.turn) ? this.lion(this.turn) : undefined;
  }

  /** The side that has taken the other's lion, or brought its own safely across. */
  winner() {
    const waiting = opponentOf(this.turn);
    const isAcross = (/** @type {string} */ color) => this.lion(color)?.[1] === farRank(color);
    if (!this.lion(this.turn)) return waiting;
    if (isAcross(this.turn)) return this.turn;
    return isAcross(waiting) && !this.isLionAttacked(waiting) ? waiting : undefined;
  }

  moves() {
    if (this.winner()) return [];
    const isOwn = (/** @type {string | undefined} */ piece) => piece !== undefined && colorOf(piece) === this.turn;
    const moves = [];
    for (const to of SQUARES.filter(square => !isOwn(this.board.get(square)))) {
      for (const [from, piece] of this.board) {
        const promotes = piece.toUpperCase() === "P" && to[1] === farRank(this.turn);
        if (isOwn(piece) && reaches(piece, from, to)) moves.push(from + to + (promotes ? "q" : ""));
      }
      for (const piece of new Set(this.hands)) {
        if (isOwn(piece) && !this.board.has(to)) moves.push(`${piece.toUpperCase()}@${to}`);
      }
    }
    return moves;
  }

  /** @param {Move} move */
  landing(move) {
    return destinationOf(move);
  }

  /**
   * The capital letter of the piece that makes a move.
   * @param {Move} move
   */
  mover(move) {
    return isDrop(move) ? move[0] : (this.board.get(originOf(move)) ?? "").toUpperCase();
  }

  /** @param {Move} move */
  after(move) {
    const board = new Map(this.board);
    let { hands } = this;
    if (move !== PASS) {
      const piece = pieceOf(move[4] ?? this.mover(move), this.turn);
      const taken = board.get(destinationOf(move))?.toUpperCase() ?? "";
      // A hen changes sides as a chick, and a lion not at all.
      hands += pieceOf(taken.replace("Q", "P").replace("K", ""), this.turn);
      if (isDrop(move)) hands = hands.replace(piece, "");
      board.delete(originOf(move));
      board.set(destinationOf(move), piece);
    }
    return new DobutsuPosition(board, hands, opponentOf(this.turn), this.number + Number(this.turn === "black"));
  }

  /** @param {Move} move */
  san(move) {
    const [from, to, mover] = [originOf(move), destinationOf(move), this.mover(move)];
    if (isDrop(move)) return `${ANIMALS[mover]}@${to}`;
    const isRival = (/** @type {Move} */ other) =>
      other !== move && !isDrop(other) && destinationOf(other) === to && this.mover(other) === mover;
    const rival = this.moves().find(isRival);
    const origin = rival ? from[rival[0] === from[0] ? 1 : 0] : "";
    return ANIMALS[mover] + origin + (this.board.has(to) ? "x" : "") + to + (move[4] ? "+" : "");
  }

  ending() {
    return this.moves().length > 0 ? "" : outcomeInWords(this.winner() ?? opponentOf(this.turn));
  }

  fen() {
    const cells = SQUARES.map(square => {
      const piece = this.board.get(square);
      return (piece ? letterInFen(piece) : " ") + (square[0] === "c" && square !== "c1" ? "/" : "");
    });
    const placement = cells.join("").replace(/ +/g, run => String(run.length));
    return `${placement}[${[...this.hands].map(letterInFen).join("")}] ${this.turn[0]} - - 0 ${this.number}`;
  }
}
