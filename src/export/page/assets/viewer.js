// Plays through the page's games on a board.
import { addressOf, readAddress, writeAddress } from "./address.js";
import { Board, readScene } from "./board.js";
import { Chooser } from "./chooser.js";
import { enable, find, findAll, makeButton, preventFlings } from "./dom.js";
import { bringIntoView, offerMore } from "./reading.js";
import { branches, label, lineFrom, next, readTree, siblings } from "./tree.js";

/** @import { Snapshot } from "./tree.js" */

const articles = findAll("article");
const pageTitle = document.title;
/** @type {Map<number, ReturnType<typeof readGame>>} */
const opened = new Map();
const chooser = new Chooser(articles, chooseGame);
let game = gameAt(0);

/** @param {number} index */
function readGame(index) {
  const article = articles[index];
  const snapshots = readTree(article);
  const [start] = snapshots.values();
  const graph = article.querySelector(".graph");
  return { index, article, snapshots, graph, start, at: start, side: article.dataset.bottom ?? "white" };
}

/** @param {number} index */
function gameAt(index) {
  const found = opened.get(index) ?? readGame(index);
  opened.set(index, found);
  return found;
}

/** @param {number} index */
function showGame(index) {
  game.article.classList.remove("open");
  game = gameAt(index);
  game.article.classList.add("open");
  game.article.onscroll = () => offerMore(game.article, game.at.element);
  find("#graph").replaceChildren(game.graph ?? "");
  if (articles.length === 1) return;
  const players = find("h2", game.article).textContent;
  find("#chosen").textContent = `${index + 1} of ${articles.length} · ${players}`;
  document.title = `${players} · ${pageTitle}`;
  enable("#previous-game", index > 0);
  enable("#next-game", index + 1 < articles.length);
}

/** @param {number} index */
function chooseGame(index) {
  if (!articles[index] || index === game.index) return;
  const { at, side } = gameAt(index);
  writeAddress(addressOf(index, at, side), "pushState");
  showGame(index);
  draw();
}

function followAddress() {
  const { index, side, moveIn } = readAddress();
  showGame(articles[index] ? index : 0);
  game.side = side === "white" || side === "black" ? side : (game.article.dataset.bottom ?? "white");
  jump(moveIn(game.start));
}

/** @param {Snapshot | undefined} snapshot */
function go(snapshot) {
  if (!snapshot) return;
  game.at.element.classList.remove("current");
  game.at = snapshot;
  if (snapshot.parent) snapshot.parent.chosen = snapshot;
  draw();
  writeAddress(addressOf(game.index, game.at, game.side), "replaceState");
}

/**
 * Makes the line through a snapshot the current one, and goes there.
 * @param {Snapshot | undefined} snapshot
 */
function jump(snapshot) {
  if (!snapshot) return;
  for (const other of game.snapshots.values()) other.chosen = undefined;
  for (let step = snapshot; step.parent; step = step.parent) step.parent.chosen = step;
  go(snapshot);
}

function draw() {
  const { article, at } = game;
  const board = new Board(article, game.side === "black");
  board.draw(readScene(at.element.dataset.scene ?? ""));
  find("#board").setAttribute("aria-label", at.parent ? `The board after ${label(at)}` : "The board at the start");
  for (const color of ["white", "black"]) {
    const name = find(".name", board.side(color));
    name.className = `name turn ${color}`;
    name.replaceChildren(find(`h2 .${color}`, article).cloneNode(true));
  }
  const [sideLine] = branches(at);
  game.graph?.querySelector(".cursor")?.setAttribute("d", `M${sideLine ? sideLine.ply - 1 : at.ply} 0V100`);
  drawControls();
  at.element.classList.add("current");
  bringIntoView(article, at.element);
}

function drawControls() {
  const { at } = game;
  const ahead = next(at);
  for (const selector of ["#first", "#back"]) enable(selector, Boolean(at.parent));
  for (const selector of ["#last", "#forward"]) enable(selector, Boolean(ahead));
  find("#current").textContent = label(at);
  find("#evaluation").textContent = at.element.dataset.score ?? "";
  find("#leave").hidden = branches(at).length === 0;
  find("#ahead").textContent = ahead ? label(ahead) : "";
  find("#forward").classList.toggle("aside", Boolean(ahead && branches(ahead).length > 0));

  const moveButton = (/** @type {Snapshot} */ move) => {
    const button = makeButton(label(move), () => jump(move));
    button.classList.toggle("aside", branches(move).length > 0);
    button.setAttribute("aria-current", String(move === ahead));
    return button;
  };
  find("#forks").replaceChildren(...(at.children.length > 1 ? at.children.map(moveButton) : []));
  find("#rivals").replaceChildren(...siblings(at).filter(other => other !== at).map(moveButton));
}

const actions = {
  first: () => jump(game.start),
  back: () => go(game.at.parent),
  forward: () => go(next(game.at)),
  last() {
    let end = game.at;
    for (let step = next(end); step; step = next(step)) end = step;
    go(end);
  },
  flip() {
    game.side = game.side === "white" ? "black" : "white";
    go(game.at);
  },
  /** Goes to the game's own move in the place where the side line began. */
  leave() {
    const [outermost] = branches(game.at);
    if (outermost) jump(siblings(outermost)[0]);
  },
  choose() {
    if (articles.length > 1) chooser.open(game.index);
  },
  "previous-game": () => chooseGame(game.index - 1),
  "next-game": () => chooseGame(game.index + 1),
};

function nextAlternative() {
  jump(siblings(game.at)[siblings(game.at).indexOf(game.at) + 1]);
}

/** From anywhere in a side line, goes to the move listed before its first. */
function previousAlternative() {
  const first = branches(game.at).pop();
  if (first) jump(siblings(first)[siblings(first).indexOf(first) - 1]);
}

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  ArrowUp: previousAlternative,
  ArrowDown: nextAlternative,
  Escape: actions.leave,
  f: actions.flip,
  F: actions.flip,
  "/": actions.choose,
  "[": actions["previous-game"],
  "]": actions["next-game"],
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = keys[event.key];
  if (!action || chooser.dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

/** @param {PointerEvent} event */
function onGraph(event) {
  if (event.buttons !== 1) return;
  const { left, width } = find("#graph").getBoundingClientRect();
  const line = lineFrom(game.start);
  jump(line[Math.round(((event.clientX - left) / width) * (line.length - 1))]);
}

for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = action;
find("#graph").onpointerdown = onGraph;
find("#graph").onpointermove = onGraph;
preventFlings(find("#graph"));
find("#games").hidden = articles.length === 1;
document.body.classList.toggle("several", articles.length > 1);
document.addEventListener("keydown", onKey);
document.addEventListener("click", ({ target }) => {
  const move = target instanceof Element ? target.closest(".move") : null;
  if (move instanceof HTMLElement) jump(game.snapshots.get(move.dataset.id));
});
addEventListener("hashchange", followAddress);
addEventListener("resize", () => bringIntoView(game.article, game.at.element));
followAddress();
