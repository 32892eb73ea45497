//! The layout for solving on a board. The script knows no rules: every legal move is listed for it.

use serde::Serialize;
use shakmaty::{Move, Square};

use super::{
    diagram::Diagrams,
    heading::{exercise_heading, task},
    markup::{Frame, data, paragraph},
    movetext::{Medium, movetext, scene},
};
use crate::{
    export::exercise::{Exercise, is_praised},
    game::{Game, SnapshotId},
    picture::{Scene, assembly, board_name},
    rules::{Play, Style},
};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/screen.css"), include_str!("assets/quiz.css")],
    scripts: &[
        include_str!("assets/dom.js"),
        include_str!("assets/board.js"),
        include_str!("assets/hand.js"),
        include_str!("assets/score.js"),
        include_str!("assets/quiz.js"),
    ],
    opening: |title| {
        format!(
            "<div id=\"banner\"><h1>{title}</h1><button id=\"score\" class=\"control\"></button></div>\n\
             <nav id=\"numbers\" class=\"control\" aria-label=\"Exercises\"></nav>\n{}",
            include_str!("assets/stage.html")
        )
    },
    closing: |_, _| include_str!("assets/quiz.html").into(),
};

/// None if the exercise has no move to find.
pub(super) fn article(
    exercise: &Exercise,
    number: usize,
    style: Style,
    diagrams: &Diagrams,
) -> Option<String> {
    let game = &exercise.game;
    let turns = turns(exercise, style);
    let first_move = turns.first()?.choices.iter().find(|choice| choice.outcome == Some(Outcome::Right))?;
    // A score is kept under the keys of all the exercises, so another quiz starts afresh.
    let key = crc32fast::hash(format!("{} {}", game.start().fen(), first_move.text).as_bytes());
    Some(format!(
        "<article data-board=\"{}\" data-bottom=\"{}\" data-key=\"{key:08x}\"{}>\n{}{}{}{}\
         <details><summary>Answer</summary>\n{}{}</details>\n{}</article>\n",
        board_name(game.start().variant()),
        exercise.solver(),
        if game.start().pockets().is_some() { " data-pockets" } else { "" },
        exercise_heading(exercise, number),
        diagrams.draw(game.start(), exercise.solver(), &[]),
        task(exercise),
        paragraph("source", &exercise.source()),
        movetext(game, style, Medium::Board, 2),
        paragraph("themes", &exercise.themes()),
        data("turns", &turns),
    ))
}

/// One position in which the pupil is to move.
#[derive(Debug, Serialize)]
struct Turn {
    scene: String,
    choices: Vec<Choice>,
    /// The opponent's answer to the right move.
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<Reply>,
}

#[derive(Debug, Serialize)]
struct Reply {
    text: String,
    scene: String,
}

/// One way to make a legal move on the board.
#[derive(Clone, Debug, Serialize)]
struct Choice {
    from: Origin,
    to: u32,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<char>,
    /// A wrong move has no outcome and no scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<String>,
    /// What the author says of a move that is not the solution's.
    #[serde(skip_serializing_if = "String::is_empty")]
    remark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Origin {
    Square(u32),
    /// The letter of a piece in hand.
    Pocket(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Right,
    /// It wins on the spot, or the author marked it as good. The exercise ends there.
    Equal,
}

fn turns(exercise: &Exercise, style: Style) -> Vec<Turn> {
    let game = &exercise.game;
    let asked: Vec<SnapshotId> = game.main_line().skip(1).take(exercise.asked_plies).collect();
    let mut turns = Vec::new();
    for pair in asked.chunks(2) {
        // Nobody can pass on the board, so a solution ends before a null move of the solver's.
        let Some((at, Play::Move(_))) = game[pair[0]].origin else { break };
        let reply = pair.get(1).map(|&id| Reply { text: game.spell(id, style), scene: unmarked(game, id) });
        turns.push(Turn { scene: unmarked(game, at), choices: choices(game, at, style), reply });
    }
    turns
}

/// The author's arrows would give the next move away.
fn unmarked(game: &Game, id: SnapshotId) -> String {
    assembly(&Scene { marks: Vec::new(), ..scene(game, id) })
}

fn choices(game: &Game, at: SnapshotId, style: Style) -> Vec<Choice> {
    let moves = game[at].position.legal_moves();
    let mut choices = Vec::new();
    for &legal in &moves {
        let choice = choice(game, at, legal, style);
        // The king castles onto its rook. It may also go to its own new square, unless it is
        // there already or could step there, as happens in Chess960.
        if legal.is_castle()
            && let Some((from, to)) = Play::Move(legal).squares()
            && from != Some(to)
            && !moves.iter().any(|other| other.from() == from && other.to() == to)
        {
            choices.push(Choice { to: square_index(game, to), ..choice.clone() });
        }
        choices.push(choice);
    }
    choices
}

fn choice(game: &Game, at: SnapshotId, legal: Move, style: Style) -> Choice {
    let position = &game[at].position;
    let solver = position.turn();
    let play = Play::Move(legal);
    let written = game.child_with(at, play);
    let outcome = if written.is_some() && written == game[at].next() {
        Some(Outcome::Right)
    } else if position.is_won_by(play) || written.is_some_and(|id| is_praised(game[id].notes())) {
        Some(Outcome::Equal)
    } else {
        None
    };
    let scene_after = || {
        let mut tried = Game::from_start(Default::default(), position.clone());
        let id = tried.append(SnapshotId::ROOT, play);
        unmarked(&tried, id)
    };
    Choice {
        from: match legal.from() {
            Some(square) => Origin::Square(square_index(game, square)),
            None => Origin::Pocket(legal.role().of(solver).char()),
        },
        to: square_index(game, legal.to()),
        text: position.spell(play, style),
        promotion: legal.promotion().map(|role| role.of(solver).char()),
        outcome,
        scene: outcome.map(|_| scene_after()),
        remark: match written {
            Some(id) if outcome != Some(Outcome::Right) => remark(game, at, id),
            _ => String::new(),
        },
    }
}

/// The comment on a side move, unless it names the square of the right one.
fn remark(game: &Game, at: SnapshotId, id: SnapshotId) -> String {
    let words = game[id].notes().prose();
    let right = game[at].next().and_then(|right| game[right].played()).and_then(Play::as_move);
    let gives_it_away = right.is_some_and(|right| {
        words.contains(&right.to().to_string()) || (right.is_castle() && words.contains("O-O"))
    });
    if gives_it_away { String::new() } else { words }
}

/// A square as scenes count them: from the top left, with White at the bottom.
fn square_index(game: &Game, square: Square) -> u32 {
    let (files, ranks) = game.start().size();
    (ranks - 1 - u32::from(square.rank())) * files + u32::from(square.file())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    fn turns_of(fen: &str, moves: &str) -> Vec<Turn> {
        let game = game(&format!("[FEN \"{fen}\"]\n\n{moves} *"));
        turns(&Exercise::all_in(&game, Style::default())[0], Style::default())
    }

    fn accepted(turn: &Turn) -> Vec<(&str, Outcome)> {
        turn.choices.iter().filter_map(|choice| Some((choice.text.as_str(), choice.outcome?))).collect()
    }

    #[test]
    fn any_mate_and_any_praised_move_is_accepted() {
        let turns =
            turns_of("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1", "1. Ra8# (1. Rb7! {Slow.}) (1. Ra7 {No.})");
        let expected = [("Ra8#", Outcome::Right), ("Rb7", Outcome::Equal), ("Rb8#", Outcome::Equal)];
        assert_eq!(accepted(&turns[0]), expected);
        assert_eq!(turns[0].choices.iter().find(|choice| choice.text == "Ra7").unwrap().remark, "No.");
    }

    #[test]
    fn castling_is_reached_by_the_rook_and_by_the_kings_square() {
        let targets = |fen| -> Vec<u32> {
            let turns = turns_of(fen, "1. O-O");
            turns[0].choices.iter().filter(|choice| choice.text == "O-O").map(|choice| choice.to).collect()
        };
        assert_eq!(targets("k7/8/8/8/8/8/8/4K2R w K - 0 1"), [62, 63]);
        assert_eq!(targets("k7/8/8/8/8/8/8/5K1R w H - 0 1"), [63]);
    }

    #[test]
    fn nothing_gives_the_move_away_while_it_is_sought() {
        let moves = "{[%cal Ga1a7]} 1. Ra7 (1. Ra2 {Ra7 was better.}) Kh8 {[%cal Ga7a8]} 2. Ra8#";
        let turns = turns_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", moves);
        assert_eq!(turns.len(), 2);
        assert!(turns.iter().all(|turn| turn.scene.ends_with('|')));
        assert!(turns[0].choices.iter().all(|choice| choice.remark.is_empty()));
    }
}
