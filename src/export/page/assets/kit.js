// What the export has put in the page for its scripts: the board's parts, and how moves are written.
import { find } from "./dom.js";

/**
 * @typedef {{ markup: string, name: string }} Figure
 * @typedef {{ columns: number, rows: number, ground: string, figures: Record<string, Figure> }} Parts
 * @typedef {{ notation: string, shown: Record<string, string>, typed: Record<string, string> }} Style
 *   `shown` and `typed` give the page's own sign for each English piece letter.
 */

/**
 * @type {{ boards: Record<string, Parts[]>, lastMove: string, check: string,
 *   brushes: { color: string, ring: string }[], style: Style }}
 */
export const kit = JSON.parse(find(".kit").textContent);
