// Asks the page's exercises one at a time.
import { Board, readScene } from "./board.js";
import { enable, find, findAll, findDialog, makeButton } from "./dom.js";
import { Hand } from "./hand.js";
import { Score } from "./score.js";

/**
 * @import { Origin, Scene } from "./board.js"
 * @import { Choice } from "./hand.js"
 * @typedef {{ scene: string, choices: Choice[], reply?: { text: string, scene: string } }} Turn
 */

/** In milliseconds: how long a move stays on the board before it is answered or taken back. */
const PAUSE = 650;
const MARK_NAMES = {
  new: "not tried",
  slipped: "not finished",
  solved: "solved",
  helped: "solved with help",
  shown: "answer shown",
};

const articles = findAll("article");
const score = new Score(articles.map(article => article.dataset.key ?? ""));
const hand = new Hand(play);
const summary = findDialog("#summary");
const numbers = articles.map((_, index) => makeButton(String(index + 1), () => begin(index)));
let exercise = readExercise(score.current);
let pause = 0;

/** @param {number} index */
function readExercise(index) {
  const article = articles[index];
  /** @type {Turn[]} */
  const turns = JSON.parse(find(".turns", article).textContent);
  const board = new Board(article, article.dataset.bottom === "black");
  const themes = article.querySelector(".themes")?.textContent;
  return { article, board, turns, turn: 0, unusedThemes: themes };
}

/** @param {number} index */
function begin(index) {
  clearTimeout(pause);
  exercise.article.classList.remove("open");
  exercise = readExercise(index);
  exercise.article.classList.add("open");
  score.current = index;
  score.save();
  setAnswered(false);
  find("#board").setAttribute("aria-label", find(".diagram", exercise.article).getAttribute("aria-label") ?? "");
  say("", "Tap or drag a piece to make your move.");
  ask();
  numbers[index].scrollIntoView({ block: "nearest", inline: "center" });
}

/** @param {boolean} isAnswered */
function setAnswered(isAnswered) {
  find("details", exercise.article).toggleAttribute("open", isAnswered);
  document.body.classList.toggle("answered", isAnswered);
  drawScore();
}

/**
 * @param {"" | "right" | "wrong" | "hint"} tone
 * @param {string} text
 */
function say(tone, text) {
  find("#feedback").className = tone;
  find("#feedback").textContent = text;
}

/** @param {Origin} [hinted] */
function ask(hinted) {
  const { scene, choices } = exercise.turns[exercise.turn];
  hand.show({ board: exercise.board, scene: readScene(scene), choices, hinted });
  enable("#hint", hinted === undefined);
}

/**
 * Shows a position in which the pupil cannot move.
 * @param {Scene} scene
 */
function showStill(scene) {
  hand.show({ board: exercise.board, scene, choices: [] });
  enable("#hint", false);
}

/** @param {Choice} choice */
function play(choice) {
  if (!choice.scene) {
    refuse(choice);
    return;
  }
  const scene = readScene(choice.scene);
  const { reply } = exercise.turns[exercise.turn];
  const isLast = choice.outcome === "equal" || exercise.turn + 1 === exercise.turns.length;
  showStill(scene);
  if (isLast) score.note("solved");
  if (choice.outcome === "equal") {
    finish("right", `Solved! ${choice.text} works too. ${choice.remark ?? ""}`);
    return;
  }
  if (!reply) {
    finish("right", `Solved! ${choice.text} is right.`);
    return;
  }
  say("right", `${choice.text} is right.`);
  pause = setTimeout(() => {
    const after = readScene(reply.scene);
    if (isLast) {
      showStill(after);
      finish("right", `Solved! ${choice.text} is right. The reply is ${reply.text}.`);
    } else {
      exercise.turn += 1;
      ask();
      say("right", `${choice.text} is right. The reply is ${reply.text}. What now?`);
    }
    slideLastMove(after);
  }, PAUSE);
}

/** @param {Scene} scene */
function slideLastMove({ lastMove, pieces }) {
  const from = lastMove.find(square => pieces[square] === " ");
  const to = lastMove.find(square => pieces[square] !== " ");
  if (from !== undefined && to !== undefined) exercise.board.slide(from, to);
}

/**
 * Shows the piece on the wrong square for a moment, and takes it back.
 * @param {Choice} choice
 */
function refuse({ from, to, text, promotion, remark }) {
  const RED = 1;
  const scene = readScene(exercise.turns[exercise.turn].scene);
  scene.pieces[to] = promotion ?? hand.pieceAt(from);
  if (typeof from === "number") scene.pieces[from] = " ";
  const hinted = hand.offer?.hinted;
  showStill({ ...scene, check: [], marks: [{ brush: RED, from: to, to }] });
  score.note("slipped");
  say("wrong", `Not ${text}. ${remark ?? "Try again."}`);
  pause = setTimeout(() => ask(hinted), PAUSE);
}

/** The first hint is the idea, if the exercise names one. The next is the piece to move. */
function hint() {
  score.note("slipped");
  if (exercise.unusedThemes) {
    say("hint", `Look for: ${exercise.unusedThemes}.`);
    exercise.unusedThemes = undefined;
    return;
  }
  const right = exercise.turns[exercise.turn].choices.find(choice => choice.outcome === "right");
  if (!right) return;
  ask(right.from);
  const { name } = exercise.board.parts.figures[hand.pieceAt(right.from)];
  say("hint", `${typeof right.from === "number" ? "Move" : "Drop"} the marked ${name}.`);
}

function giveUp() {
  clearTimeout(pause);
  score.note("shown");
  finish("", "Tap a move to see it on the board.");
  showMove(mainLine()[2 * exercise.turn]);
}

/**
 * @param {"" | "right"} tone
 * @param {string} text
 */
function finish(tone, text) {
  for (const move of findAll(".current", exercise.article)) move.classList.remove("current");
  setAnswered(true);
  say(tone, text);
  const { article } = exercise;
  // On a phone, the board gives way to an explanation that does not fit.
  document.body.style.removeProperty("--overflow");
  document.body.style.setProperty("--overflow", `${article.scrollHeight - article.clientHeight}px`);
  article.scrollTop = 0;
}

function mainLine() {
  return findAll(".moves > .move", exercise.article);
}

/** @param {HTMLElement} move A move of the answer. */
function showMove(move) {
  for (const other of findAll(".move", exercise.article)) other.classList.toggle("current", other === move);
  const scene = readScene(move.dataset.scene ?? "");
  showStill(scene);
  slideLastMove(scene);
}

function drawScore() {
  find("#score").textContent = `Score ${score.points()} / ${articles.length}`;
  numbers.forEach((button, index) => {
    const mark = score.marks[index];
    button.className = mark;
    button.setAttribute("aria-label", `Exercise ${index + 1}, ${MARK_NAMES[mark]}`);
    button.setAttribute("aria-current", String(index === score.current));
  });
  find("#onward").textContent = score.nextOpen() === undefined ? "See my score" : "Next";
}

function showSummary() {
  const counts = {
    "solved at the first try": score.count("solved"),
    "solved with help, for half a point": score.count("helped"),
    "given up": score.count("shown"),
    "still to do": score.count("new") + score.count("slipped"),
  };
  const lines = Object.entries(counts).filter(([, count]) => count > 0);
  find("#total").textContent = `${score.points()} out of ${articles.length}`;
  find("#breakdown").textContent = lines.map(([words, count]) => `${count} ${words}`).join("\n");
  summary.showModal();
}

find("#numbers").replaceChildren(...numbers);
find("#hint").onclick = hint;
find("#give-up").onclick = giveUp;
find("#again").onclick = () => begin(score.current);
find("#onward").onclick = () => {
  const open = score.nextOpen();
  if (open === undefined) showSummary();
  else begin(open);
};
find("#score").onclick = showSummary;
find("#close-summary").onclick = () => summary.close();
find("#restart").onclick = () => {
  summary.close();
  score.clear();
  begin(0);
};
document.addEventListener("click", ({ target }) => {
  const move = target instanceof Element ? target.closest(".move") : null;
  if (move instanceof HTMLElement) showMove(move);
});
begin(score.current);
