//! Each part of a view, in words.

use shakmaty::Color;

use crate::{
    app::{
        Dialog, Keymap, Start, StartItem,
        view::{BoardView, ExplorerView, ListView, MomentsView, QuestionView, Threat, Tone},
    },
    game::{NAGS, Score, SnapshotId},
    library::Figures,
    rules::{Play, Position, Style, color_name, move_in_words, position_in_words},
    text::counted,
};

const GAMES_LISTED: usize = 20;
const OUTLINE_ROWS: usize = 120;
const EXPLORER_MOVES: usize = 8;

fn score_in_words(score: Score) -> String {
    match score {
        Score::Mate { winner, moves } => format!("{} mates in {moves}.", color_name(winner)),
        Score::Centipawns(won @ (10_000 | -10_000)) => {
            format!("{} wins.", color_name(Color::from_white(won > 0)))
        }
        Score::Centipawns(centipawns) => {
            let leader = color_name(Color::from_white(centipawns >= 0));
            format!("{leader} leads by {:.1} pawns.", f64::from(centipawns).abs() / 100.0)
        }
    }
}

pub(super) fn about_start(start: &Start) -> String {
    let mut samples = Vec::new();
    for item in &start.items {
        if let StartItem::Sample { name, .. } = item {
            samples.push(*name);
        }
    }
    let mut words = format!("Type load and a file, or load and a sample: {}.", samples.join(", "));
    if let Some(due) = &start.due {
        words += &format!("\n{due}. Type train.");
    }
    words
}

pub(super) fn about_list(list: &ListView) -> String {
    if let Some(fault) = list.fault {
        return format!("That is no filter. {fault}");
    }
    let mut words = String::new();
    for row in (0..list.len.min(GAMES_LISTED)).filter_map(|row| list.row(row)) {
        let game = row.summary;
        let result = game.result.as_str().replace("1/2", "½");
        let year = game.year.map(|year| year.to_string()).unwrap_or_default();
        let marked = if row.is_marked { ", marked" } else { "" };
        words += &format!(
            "Game {}: {} against {}, {result}, {} {year}{marked}\n",
            row.number, game.white, game.black, game.event
        );
    }
    words + &format!("{}. Type game and a number, or list and words to filter.", counted(list.len, "game"))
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
    if board.state.tone == Tone::Prompt {
        lines.push(format!("{}.", board.state.text.trim_end_matches('.')));
    }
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
    let score = board.open.score(board.open.cursor()).map(score_in_words).unwrap_or_default();
    let mut words =
        format!("{score} Best is {}", move_in_words(board.open.position(), hint)).trim().to_owned();
    for group in &board.results {
        words += &format!("\n{}.", group.text);
    }
    words
}

pub(super) fn about_threat(threat: &Threat) -> String {
    match threat {
        Threat::Line { position, plays, .. } if let Some(&first) = plays.first() => {
            format!("The threat is {}", move_in_words(position, first))
        }
        Threat::TheCheckItself => "The threat is the check itself.".into(),
        _ => "There is no threat.".into(),
    }
}

pub(super) fn about_explorer(explorer: &ExplorerView) -> String {
    let Some(found) = explorer.found else { return String::new() };
    let mut words = format!("{} reached this position.", counted(found.tally.games, "game"));
    for next in found.moves.iter().take(EXPLORER_MOVES) {
        let tally = next.tally;
        words += &format!(
            "\n{} {}: White won {}, {} drawn, Black won {}.",
            move_in_words(&explorer.position, next.play),
            counted(tally.games, "game"),
            tally.white,
            tally.draws,
            tally.black
        );
        let Figures { score, rating, performance, last_year } = next.figures;
        words.extend(score.map(|score| format!(" Score {score:.0}%.")));
        words.extend(rating.map(|rating| format!(" Average rating {rating}.")));
        words.extend(performance.map(|performance| format!(" Performance {performance}.")));
        words.extend(last_year.map(|year| format!(" Last played in {year}.")));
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

/// Empty until every moment is scored.
pub(super) fn about_moments(all: &MomentsView) -> String {
    let mut words = all.title.clone();
    for moment in &all.moments {
        let (Some(timing), Some(score)) = (&moment.timing, moment.score) else { return String::new() };
        words += &format!("\n{}: {}. {}", moment.label, timing.text, score_in_words(score));
    }
    words
}

pub(super) fn about_feedback(question: &QuestionView) -> String {
    question.feedback.iter().map(|remark| remark.text.as_str()).collect::<Vec<_>>().join("\n")
}

/// How a card's position came about: by its moves, or else piece by piece.
pub(super) fn about_card(board: &BoardView, style: Style) -> String {
    let game = board.open.game();
    let plays = game.plays_to(board.open.cursor());
    if *game.start() != Position::start(game.start().variant()) {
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
    format!("{} Type {} to end.", words.trim_end(), keymap.hint("stop"))
}

fn as_sentence(title: &str) -> String {
    if title.ends_with('?') { title.into() } else { format!("{title}.") }
}

pub(super) fn about_dialog(dialog: &Dialog) -> String {
    match dialog {
        Dialog::Menu(menu) => {
            let mut words = format!("{} {}\n", as_sentence(&menu.title), menu.text);
            for (item, number) in menu.items.iter().zip(1..) {
                // A single letter is only the item's key.
                let detail = if item.detail.len() > 1 || item.cycles() { item.detail.as_str() } else { "" };
                words += &format!("{number}: {} {detail}\n", item.label);
            }
            words + "Type a number, or cancel."
        }
        Dialog::Prompt(prompt) => format!("{} {}", as_sentence(&prompt.title), prompt.hint),
        Dialog::Editor(editor) => format!("{}. Type a line to add.", editor.title),
        Dialog::Form(form) => {
            let filled = form.fields.iter().filter(|field| !field.input.value().is_empty());
            let lines: String =
                filled.map(|field| format!("{}: {}\n", field.label.trim(), field.input.value())).collect();
            format!("{}\n{lines}Type tag, a name and a value to change one.", form.title)
        }
        Dialog::Sheet(sheet) => format!("{}\n{}", sheet.title, sheet.text),
        Dialog::Outline(outline) => {
            let mut words = outline.title.clone();
            let mut links = 0;
            for row in outline.rows.iter().take(OUTLINE_ROWS) {
                words.push('\n');
                if row.leads_somewhere() {
                    links += 1;
                    words += &format!("{links}: ");
                }
                let figures: Vec<_> = row.detail.split_whitespace().collect();
                words += format!("{} {}", row.text, figures.join(" ")).trim_end();
            }
            if outline.rows.len() > OUTLINE_ROWS {
                words += &format!("\nAnd {} more rows.", outline.rows.len() - OUTLINE_ROWS);
            }
            words + "\nType a number, or cancel."
        }
        Dialog::Overview(overview) => {
            let captions: Vec<_> = overview.diagrams.iter().map(|diagram| diagram.caption.as_str()).collect();
            format!("The turning points; type a move's number to go there.\n{}", captions.join("\n"))
        }
        Dialog::Setup(_) => "The position editor needs the full screen. Type paste and a FEN.".into(),
    }
}
