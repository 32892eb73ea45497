// A game's moves as a tree, read from its article.
import { ChessPosition } from "./chess.js";
import { DobutsuPosition } from "./dobutsu.js";
import { findAll } from "./dom.js";
import { spellNumbered } from "./notation.js";

/**
 * @import { Move, Position } from "./move.js"
 *
 * @typedef {object} Snapshot
 * @property {Position} position
 * @property {number} ply
 * @property {Snapshot[]} children The first continues the line.
 * @property {Snapshot} [parent]
 * @property {Move} [move] The one that led here.
 * @property {HTMLElement} [element] Where the text has the move.
 * @property {Snapshot} [chosen] The child last visited, so that Back and Forward stay in a side line.
 * @property {Snapshot} [home] Set in a detour, which is a line that the game lacks: the reader's own moves, or
 *   those that a sentence quotes. It is the place in the game that the reader came from.
 */

/**
 * @param {Snapshot} parent
 * @param {Move} move
 * @returns {Snapshot}
 */
function snapshotAfter(parent, move) {
  return { position: parent.position.after(move), ply: parent.ply + 1, children: [], parent, move };
}

/**
 * Every snapshot by its id, with the start first. A parent always comes before its children.
 * @param {HTMLElement} article
 */
export function readTree(article) {
  const { rules = "chess", fen = "" } = article.dataset;
  const position = rules === "dobutsu" ? DobutsuPosition.read(fen) : ChessPosition.read(rules, fen);
  /** @type {Map<string | undefined, Snapshot>} */
  const snapshots = new Map();
  for (const element of findAll("[data-id]", article)) {
    const { id, parent: parentId, move = "" } = element.dataset;
    const parent = snapshots.get(parentId);
    /** @type {Snapshot} */
    const snapshot = parent ? snapshotAfter(parent, move) : { position, ply: 0, children: [] };
    snapshot.element = element;
    parent?.children.push(snapshot);
    snapshots.set(id, snapshot);
  }
  return snapshots;
}

/**
 * Makes a line that starts at `from`, and returns it with `from` first. The game's own tree is left as it is.
 * @param {Snapshot} from
 * @param {Move[]} moves
 * @param {Snapshot} home
 */
export function makeDetour(from, moves, home) {
  const line = [from];
  for (const move of moves) {
    const parent = line[line.length - 1];
    const snapshot = { ...snapshotAfter(parent, move), home };
    if (parent !== from) parent.children.push(snapshot);
    line.push(snapshot);
  }
  return line;
}

/** @param {Snapshot} snapshot */
export function label({ parent, move, element, home }) {
  if (!parent || !move) return "Start";
  return home ? spellNumbered(parent.position, move) : (element?.textContent ?? "");
}

/**
 * @param {Snapshot} snapshot
 * @returns {Snapshot | undefined}
 */
export function next(snapshot) {
  return snapshot.chosen ?? snapshot.children[0];
}

/** @param {Snapshot} snapshot */
export function siblings(snapshot) {
  return snapshot.parent && !snapshot.home ? snapshot.parent.children : [snapshot];
}

/**
 * The first move of each side line that holds a snapshot, from the outermost.
 * @param {Snapshot} snapshot
 */
export function branches(snapshot) {
  const found = [];
  for (let step = snapshot; step.parent; step = step.parent) {
    if (siblings(step)[0] !== step) found.push(step);
  }
  return found.reverse();
}

/**
 * A line from the start to its end.
 * @param {Snapshot} start
 * @param {Map<number, number>} turns Which alternative to take at a ply, where it is not the first.
 */
export function lineFrom(start, turns = new Map()) {
  const line = [start];
  for (;;) {
    const child = line[line.length - 1].children[turns.get(line.length) ?? 0];
    if (!child) return line;
    line.push(child);
  }
}
