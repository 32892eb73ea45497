//! Each part of a view, in words.

use shakmaty::Color;

use crate::{
    game::{NAGS, Score, SnapshotId},
    pgn::SAMPLES,
    rules::{Play, Style, color_name, move_in_words, position_in_words},
    text::counted,
    viewer::{
        board::{BoardView, QuestionView},
        canvas::clock,
        command::Command,
        keymap::Keymap,
        listing::themes_in_words,
        remark::Ink,
        view::ListView,
    },
};

const GAMES_LISTED: usize = 20;

pub(super) fn about_start(due: Option<&str>) -> String {
    let samples: Vec<_> = SAMPLES.iter().map(|&(name, _)| name).collect();
    let mut words = format!(
        "Type open and a file, or open and a sample: {}. catch-up learns from your own games.",
        samples.join(", ")
    );
    if let Some(due) = due {
        words += &format!("\n{due}. Type train.");
    }
    words
}

pub(super) fn about_list(list: &ListView) -> String {
    if let Some(fault) = list.listing.fault.as_deref() {
        return format!("That is no filter. {fault}");
    }
    let mut words = if list.len() == 0 { format!("{}\n", list.listing.why_none) } else { String::new() };
    for row in (0..list.len().min(GAMES_LISTED)).filter_map(|row| list.row(row)) {
        let game = row.summary;
        let result = game.result.as_str().replace("1/2", "½");
        let year = game.year.map(|year| year.to_string()).unwrap_or_default();
        let marked = if row.is_marked { ", marked" } else { "" };
        if game.rating.is_some() || game.themes.is_some() {
            let rating = game.rating.map(|rating| format!("rated {rating}"));
            let themes = themes_in_words(&game);
            words += &format!(
                "Puzzle {}: {}{marked}\n",
                row.number,
                Vec::from_iter(rating.into_iter().chain(themes)).join(", ")
            );
            continue;
        }
        words += &format!(
            "Game {}: {} against {}, {result}, {} {year}{marked}\n",
            row.number, game.white, game.black, game.event
        );
    }
    words + &format!("{}. Type game and a number, or list and words to filter.", counted(list.len(), "game"))
}

pub(super) fn about_game(board: &BoardView) -> String {
    let tags = &board.open.game().tags;
    let mut words = if tags.has_players() {
        format!("{} against {}. {}", tags.player(Color::White), tags.player(Color::Black), tags.occasion())
    } else {
        format!("A game without players' names. {}", tags.occasion())
    };
    if let Some(opponent) = &board.opponent {
        words += &format!("\n{opponent}");
    }
    words
}

pub(super) fn about_move(board: &BoardView) -> String {
    if let Some(excursion) = &board.excursion {
        return format!("Looking at {}. Type back to return, or keep to add it.", excursion.moves);
    }
    let open = board.open;
    let game = open.game();
    let here = open.cursor();
    let in_words =
        |id: SnapshotId| Some(move_in_words(&game[game[id].parent()?].position, game[id].played()?));
    let mut lines = vec![in_words(here).unwrap_or("The start.".into())];
    if game.variation_start(here).is_some() {
        lines.push("In a variation.".into());
    }
    if let Some((.., meaning)) = NAGS.iter().find(|(nag, ..)| Some(*nag) == open.notes().judgement()) {
        lines.push(format!("Marked: {meaning}."));
    }
    lines.extend(board.remarks.iter().map(|remark| remark.text.clone()));
    if board.state.ink == Ink::Accent {
        lines.push(format!("{}.", board.state.text.trim_end_matches('.')));
    }
    lines.extend(
        board.clocks.map(|left| format!("White has {}, Black {}.", clock(left.white), clock(left.black))),
    );
    let choices = game[here].children().len();
    if choices > 1 {
        let next = open.line.next().and_then(in_words).unwrap_or_default();
        lines.push(format!("A fork of {choices} lines. Next is {next}"));
    } else if here == game.end() && game.result().is_known() {
        lines.push(format!("The end of the game. The result is {}.", game.result()));
    }
    lines.join("\n")
}

pub(super) fn about_hint(board: &BoardView, hint: Play) -> String {
    let score = board.open.score(board.open.cursor()).map(Score::in_words).unwrap_or_default();
    let mut words =
        format!("{score} Best is {}", move_in_words(board.open.position(), hint)).trim().to_owned();
    for group in &board.results {
        words += &format!("\n{}.", group.text);
    }
    words
}

pub(super) fn about_figures(board: &BoardView) -> Vec<String> {
    if !board.open.report().has_scores() {
        return Vec::new();
    }
    [Color::White, Color::Black]
        .map(|color| format!("{}: {}.", color_name(color), board.open.figures(color)))
        .into()
}

pub(super) fn about_feedback(question: &QuestionView) -> String {
    question.feedback.iter().map(|remark| remark.text.as_str()).collect::<Vec<_>>().join("\n")
}

/// How a card's position came about: by its moves, or else piece by piece.
pub(super) fn about_card(board: &BoardView, style: Style) -> String {
    let game = board.open.game();
    let plays = game.plays_to(board.open.cursor());
    if game.start().is_set_up() {
        return position_in_words(board.position());
    }
    if plays.is_empty() {
        "The start.".into()
    } else {
        format!("After {}.", game.start().spell_line(&plays, style))
    }
}

pub(super) fn about_question(question: &QuestionView, keymap: &Keymap) -> String {
    let words = format!("{}. {} {}", question.title, question.question, question.note);
    format!("{} Type {} to end.", words.trim_end(), keymap.hint(Command::Stop))
}
