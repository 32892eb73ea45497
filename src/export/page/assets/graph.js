// The graph of a reviewed game: a tap or a drag on it chooses a move.
import { find, findAll, preventFlings } from "./dom.js";
import { LEAST_DRAG } from "./hand.js";

/** In pixels: how far to either side of an error's dot a tap still means that error. */
const SNAP_DISTANCE = 12;

/**
 * The ply under a pointer, or that of the nearest dot within reach.
 * @param {PointerEvent} event
 * @param {number} reach
 */
function plyAt({ clientX, clientY }, reach) {
  const graph = find("#graph .graph");
  const { left, top, width, height } = graph.getBoundingClientRect();
  const plies = Number(graph.dataset.plies);
  let nearest = { ply: Math.round(((clientX - left) / width) * plies), distance: Infinity };
  for (const dot of findAll(".error", graph)) {
    const [ply, depth] = (dot.getAttribute("d")?.match(/\d+/g) ?? []).map(Number);
    const across = left + (ply / plies) * width - clientX;
    const down = top + (depth / 100) * height - clientY;
    // A graver error has a larger dot, and the distance is to its rim.
    const distance = Math.hypot(across, down) - parseFloat(getComputedStyle(dot).strokeWidth) / 2;
    if (Math.abs(across) < reach && distance < nearest.distance) nearest = { ply, distance };
  }
  return Math.max(0, Math.min(plies, nearest.ply));
}

/** @param {(ply: number) => void} choose */
export function listenToGraph(choose) {
  const area = find("#graph");
  /** @type {{ x: number, isDragged: boolean } | undefined} */
  let press;
  area.onpointerdown = event => {
    if (event.button !== 0) return;
    press = { x: event.clientX, isDragged: false };
    choose(plyAt(event, SNAP_DISTANCE));
  };
  area.onpointermove = event => {
    if (!press || event.buttons !== 1) return;
    press.isDragged ||= Math.abs(event.clientX - press.x) >= LEAST_DRAG;
    if (press.isDragged) choose(plyAt(event, 0));
  };
  addEventListener("pointerup", () => (press = undefined));
  preventFlings(area);
}
