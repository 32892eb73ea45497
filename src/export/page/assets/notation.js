// Writes moves in the page's notation, and reads typed ones.
import { DobutsuPosition } from "./dobutsu.js";
import { kit } from "./kit.js";
import { PASS, destinationOf, isDrop, originOf } from "./move.js";

/** @import { Move, Position } from "./move.js" */

/**
 * Dōbutsu has the same letters in every language.
 * @param {Position} position
 * @param {string} text With English letters.
 * @param {Record<string, string>} letters
 */
function translated(position, text, letters) {
  return position instanceof DobutsuPosition ? text : text.replace(/[NBRQK]/g, letter => letters[letter]);
}

/**
 * A move with its number, such as `17... Nf6`.
 * @param {Position} position
 * @param {Move} move
 */
export function spellNumbered(position, move) {
  return `${position.number}${position.turn === "white" ? "." : "..."} ${spell(position, move)}`;
}

/**
 * @param {Position} position
 * @param {Move} move
 */
export function spell(position, move) {
  if (move === PASS) return "--";
  const { notation, shown } = kit.style;
  const san = position.san(move);
  if (notation === "uci" && !isDrop(move)) return originOf(move) + position.landing(move) + move.slice(4);
  const long = san.replace(/^([A-Z]?)[a-h]?[1-8]?(x?)(?=[a-h][1-8])/, (_, piece, takes) => piece + originOf(move) + (takes || "-"));
  return translated(position, notation === "long" ? long : san, shown);
}

/**
 * Leaves out the signs that people write or omit as they like.
 * @param {string} text
 */
function bare(text) {
  return text.replace(/^\s*\d+\s*[.…]+/, "").replace(/[\sx:=+#!?–-]/g, "").replace(/[0o]/g, "O");
}

/**
 * The ways to type a move, with English letters. Some of them may fit other moves too.
 * @param {Position} position
 * @param {Move} move
 */
function waysToType(position, move) {
  const [from, to, san] = [originOf(move), destinationOf(move), position.san(move)];
  if (isDrop(move)) return [san, move];
  if (san.startsWith("O")) {
    const isAlsoAStep = position.moves().includes(from + position.landing(move));
    return [san, move, isAlsoAStep ? move : from + position.landing(move)];
  }
  const piece = san.match(/^[A-Z]/)?.[0] ?? "";
  const origins = piece ? ["", from[0], from[1], from] : [from];
  const ways = [san.replace(/=./, ""), from + to, ...origins.map(origin => piece + origin + to)];
  return [...ways, ...ways.map(way => way + move.slice(4).toUpperCase())];
}

/**
 * The legal moves that a typed one can mean. The page's own letters come before English ones, and
 * capitals may be left out: `bxc3` is the pawn's move if there is one, and else the bishop's.
 * @param {Position} position
 * @param {string} text
 */
export function readTyped(position, text) {
  const moves = position.moves().map(move => ({ move, ways: waysToType(position, move) }));
  const asTyped = (/** @type {string} */ way) => bare(way);
  const inAnyCase = (/** @type {string} */ way) => bare(way.toLowerCase());
  const inOwnLetters = (/** @type {string} */ way) => translated(position, way, kit.style.typed);
  const inEnglish = (/** @type {string} */ way) => way;
  for (const inLetters of [inOwnLetters, inEnglish]) {
    for (const fold of [asTyped, inAnyCase]) {
      const found = moves.filter(({ ways }) => ways.some(way => fold(inLetters(way)) === fold(text)));
      if (found.length > 0) return found.map(({ move }) => move);
    }
  }
  return [];
}
