// The game, the move and the side in the page's address: #game=3&move=17b&line=31.1&side=black
import { branches, label, lineFrom, siblings } from "./tree.js";

/** @import { Snapshot } from "./tree.js" */

const RETRY_MILLISECONDS = 1000;
let retry = 0;

/**
 * `17` is White's 17th move and `17b` Black's, as on the command line.
 * @param {Snapshot} snapshot
 */
function moveName(snapshot) {
  return label(snapshot).split(" ")[0].replace("...", "b").replace(".", "");
}

/**
 * @param {number} index Of the game, from 0.
 * @param {Snapshot} at
 * @param {string} side At the bottom.
 */
export function addressOf(index, at, side) {
  const fields = new URLSearchParams({ game: String(index + 1) });
  if (at.parent) fields.set("move", moveName(at));
  const turns = branches(at).map(first => `${first.ply}.${siblings(first).indexOf(first)}`);
  if (turns.length > 0) fields.set("line", turns.join("-"));
  fields.set("side", side);
  return `#${fields}`;
}

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {Map<number, number>} */
  const turns = new Map();
  for (const turn of fields.get("line")?.split("-") ?? []) {
    const [ply, choice] = turn.split(".").map(Number);
    turns.set(ply, choice);
  }
  return {
    hasGame: fields.has("game"),
    index: Number(fields.get("game") ?? 1) - 1,
    side: fields.get("side"),
    /** A move that the game lacks gives its start. */
    moveIn: (/** @type {Snapshot} */ start) =>
      lineFrom(start, turns).find(snapshot => moveName(snapshot) === fields.get("move")) ?? start,
  };
}

/**
 * @param {string} address
 * @param {"pushState" | "replaceState"} method The first lets the browser's Back return to the present address.
 */
export function writeAddress(address, method) {
  clearTimeout(retry);
  try {
    history[method](null, "", address);
  } catch {
    // Browsers refuse a flood of changes, such as a held key makes. Some throw and some keep quiet.
  }
  if (location.hash !== address) {
    retry = setTimeout(() => writeAddress(address, method), RETRY_MILLISECONDS);
  }
}
