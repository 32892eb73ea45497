// Chess and its variants, by the rules of chessops.
import { PASS, destinationOf, isDrop, opponentOf, outcomeInWords, pieceOf } from "./move.js";
import { chessops } from "./vendor/chessops.js";

/**
 * @import { Move, Position } from "./move.js"
 * @import { Chess } from "./vendor/chessops.js"
 */

const ROLES = /** @type {const} */ (["pawn", "knight", "bishop", "rook", "queen", "king"]);
const COLORS = /** @type {const} */ (["white", "black"]);

/** @implements {Position} */
export class ChessPosition {
  /**
   * @param {string} rules The variant's name in UCI.
   * @param {string} fen
   */
  static read(rules, fen) {
    const chess = chessops.defaultPosition(rules);
    // The export has checked the position, and allows some composed ones that chessops would refuse.
    chess.setupUnchecked(chessops.parseFen(fen).unwrap());
    return new ChessPosition(chess, rules === "antichess" ? "qrbnk" : "qrbn");
  }

  /**
   * @param {Chess} chess
   * @param {string} promotions The letters of what a pawn may become.
   */
  constructor(chess, promotions) {
    this.chess = chess;
    this.promotions = promotions;
    this.turn = chess.turn;
    this.number = chess.fullmoves;
  }

  pieces() {
    const pieces = new Map();
    for (const [square, { role, color }] of this.chess.board) {
      pieces.set(chessops.makeSquare(square), pieceOf(chessops.roleToChar(role), color));
    }
    return pieces;
  }

  pockets() {
    const { pockets } = this.chess;
    if (!pockets) return undefined;
    const runs = COLORS.flatMap(color =>
      ROLES.map(role => pieceOf(chessops.roleToChar(role), color).repeat(pockets[color][role])),
    );
    return runs.join("");
  }

  checkedKing() {
    const king = this.chess.board.kingOf(this.chess.turn);
    return king !== undefined && this.chess.isCheck() ? chessops.makeSquare(king) : undefined;
  }

  moves() {
    const { board, pockets, turn } = this.chess;
    const isOnLastRank = (/** @type {Move} */ move) => /[18]$/.test(move);
    const moves = [];
    for (const [from, destinations] of this.chess.allDests()) {
      for (const to of destinations) {
        const move = chessops.makeSquare(from) + chessops.makeSquare(to);
        const promotes = board.getRole(from) === "pawn" && isOnLastRank(move);
        moves.push(...(promotes ? [...this.promotions].map(letter => move + letter) : [move]));
      }
    }
    for (const role of ROLES.filter(held => pockets?.[turn][held])) {
      for (const to of this.chess.dropDests()) {
        const move = `${chessops.roleToChar(role).toUpperCase()}@${chessops.makeSquare(to)}`;
        if (role !== "pawn" || !isOnLastRank(move)) moves.push(move);
      }
    }
    return moves;
  }

  /** @param {Move} move */
  landing(move) {
    const to = destinationOf(move);
    const side = isDrop(move) ? undefined : chessops.castlingSide(this.chess, chessops.parseUci(move));
    return side ? { a: "c", h: "g" }[side] + to[1] : to;
  }

  /** @param {Move} move */
  after(move) {
    const chess = this.chess.clone();
    if (move === PASS) {
      chess.halfmoves += 1;
      chess.fullmoves += Number(chess.turn === "black");
      chess.turn = opponentOf(chess.turn);
      chess.epSquare = undefined;
    } else {
      chess.play(chessops.parseUci(move));
    }
    return new ChessPosition(chess, this.promotions);
  }

  /** @param {Move} move */
  san(move) {
    return chessops.makeSan(this.chess, chessops.parseUci(move));
  }

  ending() {
    const outcome = this.chess.outcome();
    return outcome ? outcomeInWords(outcome.winner) : "";
  }

  fen() {
    return chessops.makeFen(this.chess.toSetup());
  }
}
