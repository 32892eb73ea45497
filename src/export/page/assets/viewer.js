// Plays through the page's games on a board. It starts after the first game, while the others still arrive.
import { addressOf, readAddress, writeAddress } from "./address.js";
import { Chooser } from "./chooser.js";
import { enable, find, findAll, makeButton } from "./dom.js";
import { listenToGraph } from "./graph.js";
import { listenToKeys } from "./keys.js";
import { notify } from "./notice.js";
import { bringIntoView, offerMore, offerQuotes } from "./reading.js";
import { Replay, readGame } from "./replay.js";
import { Report } from "./report.js";
import { branches, label, lineFrom, next, siblings } from "./tree.js";

/**
 * @import { Game } from "./replay.js"
 * @import { Snapshot } from "./tree.js"
 */

const pageTitle = document.title;
/** The games that have arrived whole. */
const articles = findAll("article");
/** @type {Map<number, { game: Game, graph: Element | null }>} */
const opened = new Map();
const chooser = new Chooser(articles, index => chooseGame(index, "replaceState"));
const report = document.querySelector("#report") ? new Report() : undefined;
const replay = new Replay(gameAt(0).game, drawPanel);
let gameIndex = 0;
/** Whether the address names a game that has yet to arrive. */
let isWaiting = false;

/** @param {number} index */
function gameAt(index) {
  const article = articles[index];
  const found = opened.get(index) ?? { game: readGame(article), graph: article.querySelector(".graph") };
  opened.set(index, found);
  return found;
}

function isLoading() {
  return document.readyState === "loading";
}

/** @param {number} index */
function showGame(index) {
  const { game, graph } = gameAt(index);
  gameIndex = index;
  replay.open(game);
  game.article.onscroll = () => offerMore(game.article, textOnBoard());
  find("#graph").replaceChildren(...(graph ? [graph] : []));
  // Beside the graph the button has room of its own, and never moves.
  const place = find(graph ? "#overview" : "#ways");
  if (!place.contains(find("#next-mistake"))) place.append(find("#next-mistake"));
  find("#next-mistake").hidden = !game.article.querySelector("[data-mistake]");
  drawGames();
}

function drawGames() {
  const hasBar = articles.length > 1 || report !== undefined;
  find("#games").hidden = !hasBar;
  document.body.classList.toggle("several", hasBar);
  if (!hasBar) return;
  const players = find("h2", articles[gameIndex]).textContent;
  const place = `${gameIndex + 1} of ${articles.length}${isLoading() ? "…" : ""}`;
  find("#chosen").textContent = isWaiting ? `Loading game ${readAddress().index + 1}…` : `${place} · ${players}`;
  document.title = report ? pageTitle : `${players} · ${pageTitle}`;
  enable("#previous-game", gameIndex > 0);
  enable("#next-game", gameIndex + 1 < articles.length);
}

/**
 * @param {number} index
 * @param {"pushState" | "replaceState"} method
 */
function chooseGame(index, method = "pushState") {
  if (!articles[index] || index === gameIndex) return;
  const { at, side } = gameAt(index).game;
  isWaiting = false;
  writeAddress(addressOf(index, at.home ?? at, side), method);
  showGame(index);
  replay.draw();
}

function followAddress() {
  const { hasGame, index, side, moveIn } = readAddress();
  report?.show(!hasGame);
  if (report && !hasGame) return;
  isWaiting = isLoading() && index >= articles.length;
  showGame(articles[index] ? index : 0);
  const { game } = replay;
  game.side = side === "white" || side === "black" ? side : (game.article.dataset.bottom ?? "white");
  replay.jump(isWaiting ? game.start : moveIn(game.start));
}

function takeArrivals() {
  // The last article may be only partly there, until something follows it.
  const arrived = findAll("article").filter(article => article.nextElementSibling || !isLoading());
  articles.push(...arrived.slice(articles.length));
  if (isWaiting && (articles[readAddress().index] || !isLoading())) followAddress();
  drawGames();
  chooser.refresh();
}

/** The text of the move on the board. For the reader's own moves, that of the last one that has any. */
function textOnBoard() {
  const { at, start, article } = replay.game;
  let shown = at;
  while (!shown.element && shown.parent?.home) shown = shown.parent;
  return shown.element ?? (at.home ?? start).element ?? article;
}

function drawPanel() {
  const { article, side } = replay.game;
  for (const color of ["white", "black"]) {
    const name = find(".name", replay.board().side(color));
    name.className = `name turn ${color}`;
    name.replaceChildren(find(`h2 .${color}`, article).cloneNode(true));
  }
  document.querySelector("#graph .cursor")?.setAttribute("d", `M${plyInGame()} 0V100`);
  drawControls();
  offerQuotes(article, textOnBoard());
  bringIntoView(article, textOnBoard());
  if (!isWaiting) writeAddress(addressOf(gameIndex, replay.place(), side), "replaceState");
}

/** The half-move of the main line that is on the board, or from which the line on the board branches. */
function plyInGame() {
  const [sideLine] = branches(replay.place());
  return sideLine ? sideLine.ply - 1 : replay.place().ply;
}

/** @param {Snapshot} snapshot */
function isAside(snapshot) {
  return snapshot.home !== undefined || branches(snapshot).length > 0;
}

function drawControls() {
  const { at } = replay.game;
  const ahead = next(at);
  find("#current").textContent = label(at);
  find("#evaluation").textContent = at.home ? at.position.ending() || "not in the game" : (at.element?.dataset.score ?? "");
  find("#leave").hidden = !replay.wayBack();
  find("#ahead").textContent = ahead ? label(ahead) : "";
  find("#forward").classList.toggle("aside", Boolean(ahead && isAside(ahead)));

  const moveButton = (/** @type {Snapshot} */ move) => {
    const button = makeButton(label(move).replace(/^\S+ /, ""), () => replay.jump(move));
    button.classList.toggle("aside", isAside(move));
    return button;
  };
  const listed = (/** @type {string} */ word, /** @type {Snapshot[]} */ moves) =>
    moves.length > 0 ? [Object.assign(document.createElement("small"), { textContent: word }), ...moves.map(moveButton)] : [];
  find("#forks").replaceChildren(...listed("or next", at.children.filter(child => child !== ahead)));
  find("#rivals").replaceChildren(...listed("instead", siblings(at).filter(other => other !== at)));
}

/** After the last mistake comes the first. */
function nextMistake() {
  const mistakes = lineFrom(replay.game.start).filter(({ element }) => element?.hasAttribute("data-mistake"));
  const later = mistakes.find(({ ply }) => ply > plyInGame() + Number(branches(replay.place()).length > 0));
  if (!later && mistakes.length > 0) notify("No later mistake. This is the first.");
  replay.browse(later ?? mistakes[0]);
}

function openChooser() {
  if (articles.length > 1) chooser.open(gameIndex);
}

find("#choose").onclick = openChooser;
find("#previous-game").onclick = () => chooseGame(gameIndex - 1);
find("#next-game").onclick = () => chooseGame(gameIndex + 1);
find("#next-mistake").onclick = nextMistake;
listenToKeys(replay, {
  "/": openChooser,
  "[": () => chooseGame(gameIndex - 1),
  "]": () => chooseGame(gameIndex + 1),
  m: nextMistake,
  M: nextMistake,
});
listenToGraph(ply => replay.browse(lineFrom(replay.game.start)[ply]));
new MutationObserver(takeArrivals).observe(find("#panel"), { childList: true });
addEventListener("DOMContentLoaded", takeArrivals);
addEventListener("hashchange", followAddress);
addEventListener("resize", () => bringIntoView(replay.game.article, textOnBoard()));
followAddress();
