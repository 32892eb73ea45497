// What the rules of every game have in common.

/**
 * @typedef {string} Move As in UCI: `e2e4`, `e7e8q`, `N@f7`, or `0000` for a pass. A king castles onto its rook.
 * @typedef {string} Origin A square such as `e2`, or a piece in hand such as `N@`.
 *
 * @typedef {object} Position It never changes. Dōbutsu's animals have the letters of chess pieces.
 * @property {string} turn `white` or `black`.
 * @property {number} number Of the move about to be played.
 * @property {() => Map<string, string>} pieces The letter on each square, a capital for White.
 * @property {() => string | undefined} pockets A letter for each piece in hand, in games that have drops.
 * @property {() => string | undefined} checkedKing
 * @property {() => Move[]} moves
 * @property {(move: Move) => string} landing Where the moved piece ends up.
 * @property {(move: Move) => Position} after
 * @property {(move: Move) => string} san
 * @property {() => string} ending In words; empty while the game goes on.
 * @property {() => string} fen
 */

export const PASS = "0000";

/** @param {Move} move */
export function originOf(move) {
  return move.slice(0, 2);
}

/** @param {Move} move */
export function destinationOf(move) {
  return move.slice(2, 4);
}

/** @param {string} text */
export function isDrop(text) {
  return text[1] === "@";
}

/** @param {string} color */
export function opponentOf(color) {
  return color === "white" ? "black" : "white";
}

/** @param {string} letter */
export function colorOf(letter) {
  return letter === letter.toUpperCase() ? "white" : "black";
}

/**
 * @param {string} letter
 * @param {string} color
 */
export function pieceOf(letter, color) {
  return color === "white" ? letter.toUpperCase() : letter.toLowerCase();
}

/** @param {string | undefined} winner */
export function outcomeInWords(winner) {
  if (!winner) return "A draw";
  return winner === "white" ? "White wins" : "Black wins";
}
