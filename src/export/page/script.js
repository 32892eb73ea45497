"use strict";
const byId = id => document.getElementById(id);
const kit = JSON.parse(byId("kit").textContent);
const articles = [...document.querySelectorAll("article")];
const SIDE = 100;

const opened = new Map();
let game;

// Links an article's moves into a tree. A parent always comes before its children, main line first.
function readGame(article) {
  const snapshots = new Map();
  for (const element of article.querySelectorAll("[data-id]")) {
    const parent = snapshots.get(element.dataset.parent);
    const snapshot = { element, parent, children: [], chosen: undefined };
    parent?.children.push(snapshot);
    snapshots.set(element.dataset.id, snapshot);
  }
  const [start] = snapshots.values();
  return { article, snapshots, start, at: start, flipped: article.dataset.bottom === "black" };
}

function openGame(index) {
  if (game) game.article.hidden = true;
  if (!opened.has(index)) opened.set(index, readGame(articles[index]));
  game = opened.get(index);
  game.article.hidden = false;
  byId("stage").className = game.article.dataset.board;
  go(game.at);
}

const label = snapshot => snapshot.element.textContent || "Start";
// Going back and then forward stays in the variation.
const next = snapshot => snapshot.chosen ?? snapshot.children[0];
const siblings = snapshot => snapshot.parent?.children ?? [snapshot];

function go(snapshot) {
  if (!snapshot) return;
  game.at.element.classList.remove("current");
  game.at = snapshot;
  snapshot.element.classList.add("current");
  if (snapshot.parent) {
    snapshot.parent.chosen = snapshot;
    snapshot.element.scrollIntoView({ block: "nearest" });
  } else {
    game.article.scrollTop = 0;
  }
  drawBoard();
  drawControls();
}

// Makes the line through `snapshot` the current one, and goes there.
function jump(snapshot) {
  for (const other of game.snapshots.values()) other.chosen = undefined;
  for (let step = snapshot; step.parent; step = step.parent) step.parent.chosen = step;
  go(snapshot);
}

function nextAlternative() {
  const other = siblings(game.at)[siblings(game.at).indexOf(game.at) + 1];
  if (other) jump(other);
}

// From anywhere in a variation, goes to the move listed before the variation's first.
function previousAlternative() {
  let first = game.at;
  while (first.parent && siblings(first)[0] === first) first = first.parent;
  if (first.parent) jump(siblings(first)[siblings(first).indexOf(first) - 1]);
}

// The outline of `arrow` in picture/sprite.rs. There are too many lengths for the kit to hold them.
function arrow([fromX, fromY], [toX, toY], color) {
  const tip = 42 + Math.hypot(toX - fromX, toY - fromY);
  const degrees = Math.atan2(toY - fromY, toX - fromX) * 180 / Math.PI;
  const outline = `M74 43 H${tip - 34} V29 L${tip} 50 L${tip - 34} 71 V57 H74 C65 57 65 43 74 43 Z`;
  return `<path d="${outline}" fill="${color}" opacity="0.8" transform="rotate(${degrees} 50 50)"/>`;
}

function drawBoard() {
  const board = kit.boards[game.article.dataset.board][Number(game.flipped)];
  const { columns, rows } = board;
  const [pieces, pockets, lastMove, check, marks] = game.at.element.dataset.scene.split("|");
  const corner = square => {
    const index = game.flipped ? columns * rows - 1 - square : square;
    return [index % columns * SIDE, Math.floor(index / columns) * SIDE];
  };
  const place = (markup, square) => `<g transform="translate(${corner(square)})">${markup}</g>`;
  const drawMark = mark => {
    const [brush, from, to] = mark.split(",").map(Number);
    const { color, ring } = kit.brushes[brush];
    return place(from === to ? ring : arrow(corner(from), corner(to), color), from);
  };
  const highlight = (markup, squares) => (squares.match(/\d+/g) ?? []).map(square => place(markup, Number(square)));
  const squares = [...pieces.replace(/\d+/g, run => " ".repeat(run))];
  const svg = byId("board");
  svg.setAttribute("viewBox", `0 0 ${columns * SIDE} ${rows * SIDE}`);
  svg.setAttribute("aria-label", game.at.parent ? `The board after ${label(game.at)}` : "The board at the start");
  svg.innerHTML = [
    board.ground,
    ...highlight(kit.lastMove, lastMove),
    ...highlight(kit.check, check),
    ...squares.map((letter, square) => letter === " " ? "" : place(board.figures[letter].markup, square)),
    board.labels,
    ...(marks.match(/\S+/g) ?? []).map(drawMark),
  ].join("");
  drawSide(byId(game.flipped ? "top" : "bottom"), "white", pockets.match(/([A-Z])\1*/g), board);
  drawSide(byId(game.flipped ? "bottom" : "top"), "black", pockets.match(/([a-z])\1*/g), board);
}

// `held` has a run of letters for each kind of piece in the pocket.
function drawSide(side, color, held, board) {
  const [name, pocket] = side.children;
  name.className = `name ${color}`;
  name.replaceChildren(game.article.querySelector(`h1 .${color}`).cloneNode(true));
  pocket.innerHTML = (held ?? []).map(run => {
    const figure = board.figures[run[0]];
    const picture = `<svg viewBox="0 0 ${SIDE} ${SIDE}" role="img" aria-label="${figure.name}">${figure.markup}</svg>`;
    return picture + (run.length > 1 ? `<b>${run.length}</b>` : "");
  }).join("");
}

function drawControls() {
  byId("first").disabled = byId("back").disabled = !game.at.parent;
  byId("last").disabled = byId("forward").disabled = !next(game.at);
  byId("current").textContent = label(game.at);
  byId("rivals").replaceChildren(...siblings(game.at).filter(other => other !== game.at).map(other => {
    const button = document.createElement("button");
    button.textContent = label(other);
    button.title = "Play this move instead (↑ ↓)";
    button.onclick = () => jump(other);
    return button;
  }));
}

const actions = {
  first: () => jump(game.start),
  back: () => go(game.at.parent),
  forward: () => go(next(game.at)),
  last() {
    let end = game.at;
    while (next(end)) end = next(end);
    go(end);
  },
  flip() {
    game.flipped = !game.flipped;
    drawBoard();
  },
};
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.forward, End: actions.last,
  ArrowUp: previousAlternative, ArrowDown: nextAlternative, f: actions.flip, F: actions.flip,
};

function fillChooser(chooser) {
  articles.forEach((article, index) => {
    const parts = ["h1", ".facts span", ".result"].map(part => article.querySelector(part)?.textContent);
    chooser.add(new Option(`${index + 1}. ${parts.filter(Boolean).join(" · ")}`));
  });
  chooser.onchange = () => openGame(chooser.selectedIndex);
  chooser.hidden = false;
  document.body.classList.add("several");
}

function onKey(event) {
  // The chooser keeps its own keys, except the two that step.
  const isChoosing = event.target === byId("chooser") && !["ArrowLeft", "ArrowRight"].includes(event.key);
  if (!keys[event.key] || isChoosing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
}

if (articles.length > 0) {
  for (const article of articles) article.hidden = true;
  if (articles.length > 1) fillChooser(byId("chooser"));
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", event => {
    const move = event.target.closest(".move");
    if (move) jump(game.snapshots.get(move.dataset.id));
  });
  document.body.classList.add("live");
  byId("stage").hidden = false;
  openGame(0);
}
