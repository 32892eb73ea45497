// Asks the page's exercises one at a time.
import { confirmFirst } from "./confirm.js";
import { enable, find, findAll, ignoreSecondTap, makeButton } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { isDrop, originOf } from "./move.js";
import { spell } from "./notation.js";
import { Replay, readGame, wordsOf } from "./replay.js";
import { Score } from "./score.js";
import { MARK_NAMES, Summary, numberOf } from "./summary.js";
import { lineFrom, makeDetour } from "./tree.js";

/**
 * @import { Move, Origin } from "./move.js"
 * @import { Snapshot } from "./tree.js"
 * @typedef {"asking" | "refuted" | "answered"} Phase After a wrong move, the pupil may look at its punishment.
 */

/** In milliseconds: how long a move stays on the board before it is answered. */
const PAUSE = 650;
const PHASES = ["asking", "refuted", "answered"];

const articles = findAll("article");
const score = new Score(JSON.parse(find(".keys").textContent), articles.map(article => Number(article.dataset.slot)));
const summary = new Summary(articles, score, begin);
const numbers = articles.map((article, index) => makeButton(numberOf(article), () => begin(index)));
const replay = new Replay(readGame(articles[score.current]), drawPanel);
/** @type {Phase} */
let phase = "asking";
/** The position in which the pupil is to move. */
let asked = replay.game.start;
let hasNamedTheme = false;
let pause = 0;

/** @param {number} index */
function begin(index) {
  if (!articles[index]) return;
  score.turnTo(index);
  replay.open(readGame(articles[index]));
  numbers[index].scrollIntoView({ block: "nearest", inline: "center" });
  if (score.isOpen(index)) {
    startOver();
    return;
  }
  const mark = score.markOf(index);
  finish(replay.game.start, mark === "shown" ? "" : "right", `Finished: ${MARK_NAMES[mark]}.`);
}

function startOver() {
  asked = replay.game.start;
  hasNamedTheme = false;
  ask("", "Tap or drag a piece, or type your move.");
}

/**
 * Sets the board and the words for a phase, and drops a reply that was still to come.
 * @param {Phase} next
 * @param {Snapshot} snapshot
 * @param {"" | "right" | "wrong" | "hint"} tone
 * @param {(string | Node)[]} words
 */
function enter(next, snapshot, tone, words) {
  clearTimeout(pause);
  phase = next;
  for (const name of PHASES) document.body.classList.toggle(name, name === phase);
  const { article } = replay.game;
  find("details", article).toggleAttribute("open", phase === "answered");
  const feedback = find("#feedback");
  feedback.className = tone;
  feedback.replaceChildren(...words);
  replay.jump(snapshot);
  // On a phone, the board gives way to words that do not fit.
  document.body.style.removeProperty("--overflow");
  const overflow = [article, feedback].reduce((sum, pane) => sum + pane.scrollHeight - pane.clientHeight, 0);
  document.body.style.setProperty("--overflow", `${overflow}px`);
  article.scrollTop = 0;
}

/**
 * @param {"" | "right" | "hint"} tone
 * @param {string} text
 * @param {Origin} [hinted]
 */
function ask(tone, text, hinted) {
  replay.question = { answer: judge, hinted };
  enter("asking", asked, tone, [text]);
}

/**
 * @param {Snapshot} snapshot
 * @param {"" | "right"} tone
 * @param {(string | Node)[]} words
 */
function finish(snapshot, tone, ...words) {
  replay.question = undefined;
  enter("answered", snapshot, tone, words);
}

/** @param {Move} move */
function judge(move) {
  const text = spell(asked.position, move);
  const [right] = asked.children;
  if (move === right.move) {
    accept(right, text);
    return;
  }
  const { content } = /** @type {HTMLTemplateElement} */ (find(".responses", replay.game.article));
  const response = findAll(`[data-at="${asked.element?.dataset.id}"][data-move="${move}"]`, content).pop();
  const words = [...(response?.cloneNode(true).childNodes ?? [])];
  const [, tried, reply] = makeDetour(asked, [move, ...wordsOf(response?.dataset.reply)], asked);
  if (response?.className === "equal") {
    score.note("solved");
    finish(tried, "right", `Solved! ${text} works too. `, ...words);
  } else if (response?.className === "good") {
    ask("hint", `${text} is good too, and costs you nothing. ${response.textContent}`);
  } else {
    score.note("slipped");
    replay.question = undefined;
    enter("refuted", tried, "wrong", [`Not ${text}. `, ...words]);
    if (reply) pause = setTimeout(() => showReply(tried, reply), PAUSE);
  }
}

/**
 * Plays the punishment, unless the pupil has gone on already.
 * @param {Snapshot} tried
 * @param {Snapshot} reply
 */
function showReply(tried, reply) {
  if (replay.game.at !== tried) return;
  replay.go(reply);
  replay.slide();
}

/**
 * @param {Snapshot} right
 * @param {string} text
 */
function accept(right, text) {
  const plies = Number(replay.game.article.dataset.plies);
  const reply = right.ply < plies ? right.children[0] : undefined;
  const isLast = right.ply + 2 > plies;
  if (isLast) score.note("solved");
  if (!reply?.move) {
    finish(right, "right", `Solved! ${text} is right.`);
    return;
  }
  const told = `${text} is right. The reply is ${spell(right.position, reply.move)}.`;
  replay.question = {};
  enter("asking", right, "right", [`${text} is right.`]);
  pause = setTimeout(() => {
    asked = reply;
    if (isLast) finish(reply, "right", `Solved! ${told}`);
    else ask("right", `${told} What now?`);
    replay.slide();
  }, PAUSE);
}

/** The first hint is the idea, if the exercise names one. The next is the piece to move. */
function hint() {
  score.note("slipped");
  const themes = replay.game.article.querySelector(".themes")?.textContent;
  if (themes && !hasNamedTheme) {
    hasNamedTheme = true;
    ask("hint", `Look for: ${themes}.`);
    ignoreSecondTap();
    return;
  }
  const origin = originOf(asked.children[0].move ?? "");
  const { name } = replay.board().parts.figures[replay.hand.pieceAt(origin)];
  ask("hint", `${isDrop(origin) ? "Drop" : "Move"} the marked ${name}.`, origin);
}

function giveUp() {
  score.note("shown");
  finish(asked.children[0], "", "Tap a move to see it on the board.");
  replay.slide();
  ignoreSecondTap();
}

function tryAgain() {
  if (phase === "refuted") replay.jump(asked);
  else startOver();
  ignoreSecondTap();
}

function goOn() {
  const open = score.nextOpen();
  if (open === undefined) summary.show();
  else begin(open);
  ignoreSecondTap();
}

function drawPanel() {
  const { at, article, start } = replay.game;
  // Every way out of a refutation leads back to the question, and none into the answer.
  if (phase === "refuted" && !at.home) {
    ask("", "Try another move.");
    return;
  }
  const isAway = phase === "answered" && !lineFrom(start).includes(at);
  find("#leave").hidden = !isAway;
  find("#again").hidden = phase === "asking" || isAway;
  find("#again").classList.toggle("primary", phase === "refuted");
  find("#onward").classList.toggle("primary", phase === "answered");
  enable("#hint", Boolean(replay.question?.answer) && !replay.question?.hinted);
  if (!at.parent) find("#board").setAttribute("aria-label", find(".diagram", article).getAttribute("aria-label") ?? "");
  if (phase === "answered" && at.parent) at.element?.scrollIntoView({ block: "nearest" });
  drawScore();
}

function drawScore() {
  find("#score").textContent = `Score ${score.points()} / ${articles.length}`;
  numbers.forEach((button, index) => {
    const mark = score.markOf(index);
    button.className = mark;
    button.setAttribute("aria-label", `Puzzle ${button.textContent}, ${MARK_NAMES[mark]}`);
    button.setAttribute("aria-current", String(index === score.current));
  });
  const onward = phase === "answered" ? "Next" : "Skip";
  find("#onward").textContent = score.nextOpen() === undefined ? "Result" : onward;
}

function takeStoredScore() {
  score.load();
  drawScore();
}

find("#numbers").replaceChildren(...numbers);
find("#hint").onclick = () => {
  if (!replay.question?.answer) return;
  if (score.markOf(score.current) === "new") confirmFirst("A hint costs half a point. Take it?", "Take a hint", hint);
  else hint();
};
find("#give-up").onclick = () => {
  if (!replay.question?.answer) return;
  if (score.isOpen(score.current)) confirmFirst("Seeing the answer gives up this puzzle.", "Show it", giveUp);
  else giveUp();
};
find("#again").onclick = tryAgain;
find("#onward").onclick = goOn;
find("#score").onclick = () => summary.show();
listenToKeys(replay, { "[": () => begin(score.current - 1), "]": () => begin(score.current + 1) });
addEventListener("storage", takeStoredScore);
addEventListener("focus", takeStoredScore);
begin(score.current);
