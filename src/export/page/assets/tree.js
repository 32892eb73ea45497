// A game's moves as a tree, read from its article.
import { findAll } from "./dom.js";

/**
 * @typedef {object} Snapshot
 * @property {HTMLElement} element
 * @property {number} ply
 * @property {Snapshot | undefined} parent
 * @property {Snapshot[]} children The first continues the line.
 * @property {Snapshot | undefined} chosen The child last visited, so that Back and Forward stay in a side line.
 */

/**
 * Every snapshot by its id, with the start first. A parent always comes before its children.
 * @param {HTMLElement} article
 */
export function readTree(article) {
  /** @type {Map<string | undefined, Snapshot>} */
  const snapshots = new Map();
  for (const element of findAll("[data-id]", article)) {
    const parent = snapshots.get(element.dataset.parent);
    /** @type {Snapshot} */
    const snapshot = { element, ply: parent ? parent.ply + 1 : 0, parent, children: [], chosen: undefined };
    parent?.children.push(snapshot);
    snapshots.set(element.dataset.id, snapshot);
  }
  return snapshots;
}

/** @param {Snapshot} snapshot */
export function label(snapshot) {
  return snapshot.element.textContent || "Start";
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
  return snapshot.parent?.children ?? [snapshot];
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
