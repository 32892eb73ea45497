//! A reviewed game as a whole: how it went, and the few moments that decided it.

use std::collections::BTreeSet;

use shakmaty::Color;

use super::{
    Judged, Report, Verdict,
    annotate::GOOD_MOVE_NAG,
    explain::{Moment, Standing, winner_anyway},
    points_lost,
    saved::{GameStamp, saved_explanation},
};
use crate::{
    game::{Game, nag_symbol},
    order::OrderBy,
    rules::{OPENING_PLIES, Opening, Style, color_name, is_in_book},
    text::listed,
};

const MOST_MOMENTS: usize = 3;
/// An advantage that lasts fewer half-moves was a slip and its answer, and no part of the story.
const LASTING_PLIES: usize = 4;
/// In points of Win%: what an error counts for besides, if the game was lost from then on.
const WEIGHT_OF_DECIDING: f64 = 25.0;
/// The share that an error counts for if its side won on the board all the same.
const SHARE_FOR_THE_WINNER: f64 = 0.5;

pub(crate) struct Story {
    pub(crate) summary: String,
    /// In the order of the game.
    pub(crate) moments: Vec<KeyMoment>,
    /// Names some of the moves that the review praises.
    pub(crate) praise: Option<String>,
}

pub(crate) struct KeyMoment {
    pub(crate) ply: usize,
    /// The move with its sign.
    pub(crate) label: String,
    pub(crate) text: String,
}

/// Errors with one lesson: an idea that was missed again, or a slip and the answer that let it pass.
struct Episode {
    /// The gravest of them.
    ply: usize,
    weight: f64,
    plies: Vec<usize>,
}

/// The main line's first move after the last position in the book, with the last name that the game had.
pub(crate) fn first_ply_out_of_book(game: &Game) -> Option<(usize, Opening)> {
    let (_, name) = game.last_named(Opening::of)?;
    let opening = game.main_line().enumerate().take(OPENING_PLIES + 1);
    let (ply, last) = opening.filter(|&(_, id)| is_in_book(&game[id].position)).last()?;
    game[last].next().map(|_| (ply + 1, name))
}

/// How White stands at each ply that has a score, up to the first that has none.
fn standings(report: &Report) -> Vec<Standing> {
    report.plies.iter().map_while(|ply| Some(Standing::of(ply.score?, Color::White))).collect()
}

fn leader(standing: Standing) -> Option<Color> {
    (standing != Standing::Level).then(|| Color::from_white(standing > Standing::Level))
}

/// The side that is winning at the end, and the ply from which it always stood better.
fn decision(standings: &[Standing]) -> Option<(Color, usize)> {
    let last = *standings.last().filter(|last| matches!(last, Standing::Winning | Standing::Losing))?;
    let from =
        standings.iter().rposition(|&standing| leader(standing) != leader(last)).map_or(0, |ply| ply + 1);
    Some((leader(last)?, from))
}

fn episodes(game: &Game, report: &Report) -> Vec<Episode> {
    let standings = standings(report);
    let winning_from =
        standings.iter().rposition(|standing| Some(standing) != standings.last()).map(|ply| ply + 1);
    let (winner, on_top_from) = decision(&standings).unzip();
    let deciding = [on_top_from, on_top_from.and(winning_from)];
    let mut episodes: Vec<Episode> = Vec::new();
    for (ply, pair) in (1..).zip(report.plies.windows(2)) {
        let (Some(before), Some(after), Some(verdict)) = (pair[0].score, pair[1].score, pair[1].verdict)
        else {
            continue;
        };
        if verdict < Verdict::Mistake || winner_anyway(before, after).is_some() {
            continue;
        }
        let bonus = if deciding.contains(&Some(ply)) { WEIGHT_OF_DECIDING } else { 0.0 };
        let mover = game[pair[0].id].position.turn();
        let share = if winner == Some(mover) { SHARE_FOR_THE_WINNER } else { 1.0 };
        let weight = share * points_lost(before, after, mover) + bonus;
        let same_misses = report.same_misses(game, ply);
        let is_same_idea = |earlier: &usize| same_misses.contains(earlier);
        let belongs = |episode: &&mut Episode| {
            episode.plies.last() == Some(&(ply - 1)) || episode.plies.iter().any(is_same_idea)
        };
        match episodes.iter_mut().rev().find(belongs) {
            Some(episode) => {
                episode.plies.push(ply);
                if weight > episode.weight {
                    (episode.ply, episode.weight) = (ply, weight);
                }
            }
            None => episodes.push(Episode { ply, weight, plies: vec![ply] }),
        }
    }
    episodes.order_by(|first, second| second.weight.total_cmp(&first.weight));
    episodes.truncate(MOST_MOMENTS);
    episodes
}

/// The plies of the moments that decided a game with scores, the gravest first.
pub(super) fn key_plies(game: &Game, report: &Report) -> Vec<usize> {
    episodes(game, report).iter().map(|episode| episode.ply).collect()
}

fn move_number(game: &Game, report: &Report, ply: usize) -> u32 {
    game[report.plies[ply.saturating_sub(1)].id].position.move_number().number
}

/// A move with the sign that it has in the game, unless that says the opposite of the review.
fn label(game: &Game, judged: Judged, style: Style) -> String {
    let notes = game[judged.id].notes();
    let agrees = if judged.verdict.is_some() { notes.is_blamed() } else { notes.is_praised() };
    let reviews_own = judged.verdict.map_or(GOOD_MOVE_NAG, Verdict::nag);
    let nag = notes.judgement().filter(|_| agrees).unwrap_or(reviews_own);
    game.label(judged.id, style) + &nag_symbol(nag)
}

/// Sacrifices come first, and then the earliest.
fn praise(game: &Game, report: &Report, style: Style) -> Option<String> {
    let good = report.plies.iter().enumerate().filter(|(_, judged)| judged.verdict.is_none());
    let mut praised = Vec::from_iter(
        good.filter_map(|(ply, judged)| Some((ply, saved_explanation(game, judged.id)?.moment?))),
    );
    praised.order_by_key(|&(_, moment)| moment != Moment::Sacrifice);
    praised.truncate(MOST_MOMENTS);
    praised.order_by_key(|&(ply, _)| ply);
    let labels = Vec::from_iter(praised.into_iter().map(|(ply, _)| label(game, report.plies[ply], style)));
    let start = if labels.len() == 1 { "A good find was" } else { "Good finds were" };
    (!labels.is_empty()).then(|| format!("{start} {}", listed(&labels, "and")))
}

fn moment(game: &Game, report: &Report, episode: &Episode, style: Style) -> KeyMoment {
    let judged = report.plies[episode.ply];
    let own_label = label(game, judged, style);
    let mut text = own_label.clone();
    if let Some(explanation) = saved_explanation(game, judged.id) {
        text += &format!(" {}", style.applied_to(&explanation.sentence));
    }
    // An episode may reach further than one error's neighbours.
    let further = episode.plies.iter().copied().filter(|&ply| report.misses_the_same(episode.ply, ply));
    let same_misses = BTreeSet::from_iter(report.same_misses(game, episode.ply).into_iter().chain(further));
    let better = judged.best.zip(game[judged.id].parent().map(|before| &game[before].position));
    if let Some((best, position)) = better {
        let (side, name) = (color_name(position.turn()), position.spell(best, style));
        if !text.contains(&position.spell_numbered(best, style)) {
            text += &format!(" {name} was best.");
        }
        if !same_misses.is_empty() {
            let numbers = same_misses.iter().map(|&ply| move_number(game, report, ply).to_string());
            let moves = if same_misses.len() == 1 { "move" } else { "moves" };
            text +=
                &format!(" {side} missed {name} at {moves} {} too.", listed(&Vec::from_iter(numbers), "and"));
        }
    }
    let others = episode.plies.iter().filter(|ply| !same_misses.contains(ply)).map(|&ply| report.plies[ply]);
    let untold = others.filter(|other| !text.contains(&game.label(other.id, style)));
    let untold = Vec::from_iter(untold.map(|other| label(game, other, style)));
    if !untold.is_empty() {
        text += &format!(" It goes together with {}", listed(&untold, "and"));
    }
    KeyMoment { ply: episode.ply, label: own_label, text }
}

/// Who stood better, and when.
fn course(game: &Game, report: &Report) -> Vec<String> {
    let standings = standings(report);
    let number = |ply: usize| move_number(game, report, ply);
    // Each lead that lasted, with the ply at which it began and whether it came to a win.
    let mut leads: Vec<(Color, usize, bool)> = Vec::new();
    let decided = decision(&standings);
    let mut ply = 0;
    let until_decided = &standings[..decided.map_or(standings.len(), |(_, from)| from)];
    for stretch in until_decided.chunk_by(|&first, &second| leader(first) == leader(second)) {
        let is_won = stretch.iter().any(|standing| matches!(standing, Standing::Winning | Standing::Losing));
        match (leader(stretch[0]).filter(|_| stretch.len() >= LASTING_PLIES), leads.last_mut()) {
            (Some(side), Some(last)) if last.0 == side => last.2 |= is_won,
            (Some(side), _) => leads.push((side, ply, is_won)),
            (None, _) => {}
        }
        ply += stretch.len();
    }
    let is_the_winner = |side| decided.is_some_and(|(winner, _)| side == winner);
    let of_the_loser = leads.iter().rev().find(|&&(side, ..)| !is_the_winner(side));
    let earlier = of_the_loser.or(leads.last().filter(|&&(.., is_won)| is_won));
    let had = earlier.map(|&(side, ply, is_won)| {
        let how = if is_won { "had a winning position" } else { "stood better" };
        let was_lost = leads.iter().any(|&(other, from, is_won)| other != side && from < ply && is_won);
        let first =
            if was_lost { format!("{} was winning first. Then ", color_name(!side)) } else { String::new() };
        format!("{first}{} {how} after taking the lead at move {}", color_name(side), number(ply))
    });
    let mut sentences = vec![match (had, decided) {
        (Some(had), Some((side, from))) if of_the_loser.is_none() => {
            let lost = if side.is_white() { Standing::Losing } else { Standing::Winning };
            let since = earlier.map_or(0, |&(_, ply, _)| ply);
            let slip =
                if standings[since..from].contains(&lost) { "was briefly losing" } else { "let it slip" };
            format!("{had}, {slip}, and was on top again from move {}.", number(from))
        }
        (Some(had), Some((side, from))) => {
            format!("{had}, but {} was on top from move {}.", color_name(side), number(from))
        }
        (None, Some((side, from))) => {
            format!("{} was on top from move {} to the end.", color_name(side), number(from))
        }
        (Some(had), None) if standings.last() == Some(&Standing::Level) => {
            format!("{had}, but in the end it was level.")
        }
        (Some(had), None) => format!("{had}."),
        (None, None) => "Neither side stood better for long.".into(),
    }];
    let is_whole = standings.len() == report.plies.len() && game.result().is_known();
    if is_whole && game.result().winner() != decided.map(|(side, _)| side) {
        sentences.push(match game.result().winner() {
            Some(side) if game.loser_on_time().is_some() => format!("{} won on time.", color_name(side)),
            Some(side) => format!("{} won, though the last position was not won.", color_name(side)),
            None => "The game was drawn all the same.".into(),
        });
    }
    sentences
}

impl Story {
    /// The summary with the moments' moves, for a place where each move has its own sentence.
    pub(crate) fn in_short(&self) -> String {
        let labels = Vec::from_iter(self.moments.iter().map(|moment| moment.label.clone()));
        let turned = (!labels.is_empty()).then(|| format!("It turned on {}", listed(&labels, "and")));
        Vec::from_iter([Some(self.summary.clone()), turned, self.praise.clone()].into_iter().flatten())
            .join(" ")
    }

    /// None unless plyback has reviewed the game.
    pub(crate) fn of(game: &Game, style: Style) -> Option<Self> {
        GameStamp::read(game)?;
        let report = Report::of_notes(game);
        let book = first_ply_out_of_book(game).map(|(ply, opening)| {
            // A game may come back to the book by another order of moves, and be judged on the way.
            let has_strayed = report.plies[..ply].iter().any(|judged| !is_in_book(&game[judged.id].position));
            let (label, how) =
                (game.label(report.plies[ply].id, style), if has_strayed { " for good" } else { "" });
            format!("{label} left the book{how} ({}).", opening.name)
        });
        let summary = Vec::from_iter(book.into_iter().chain(course(game, &report))).join(" ");
        let mut episodes = episodes(game, &report);
        episodes.order_by_key(|episode| episode.ply);
        Some(Self {
            summary,
            moments: episodes.iter().map(|episode| moment(game, &report, episode, style)).collect(),
            praise: praise(game, &report, style),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        pgn::{testing::game, to_pgn},
        review::{Explanation, PlayedMove, explain::Cause, explain_line, saved::save_explanation},
    };

    /// A game in which only the knights move, with a score for each half-move.
    fn story(scores: &[i32], result: &str) -> Story {
        let moves = "Nf3 Nf6 Nh4 Nh5 Ng2 Ng7 Ne3 Ne6 Nc2".split(' ').zip(scores);
        let moves: String = moves.map(|(san, pawns)| format!("{san} {{[%eval {pawns}.0]}} ")).collect();
        let start = "[FEN \"4k1n1/8/8/8/8/8/P7/4K1N1 w - - 0 1\"] {[%review 0.0 0]}";
        Story::of(&game(&format!("{start} {moves} {result}")), Style::default()).unwrap()
    }

    #[test]
    fn a_move_on_the_way_to_a_named_opening_is_in_the_book() {
        let scotch = game("1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Bc5 5. Be3 Qf6 6. c3 d6 *");
        assert_eq!(first_ply_out_of_book(&scotch).map(|(ply, _)| ply), Some(12));
    }

    #[test]
    fn a_game_that_came_back_to_the_book_is_said_to_leave_it_for_good() {
        let summary = |moves: &str| {
            Story::of(&game(&format!("{{[%review 0.0 0]}} {moves} *")), Style::default()).unwrap().summary
        };
        assert!(summary("e4 e5 Nf3 Nc6 Bc4 Bc5 h4").starts_with("4. h4 left the book ("));
        assert!(summary("Nf3 e5 e4 Bc5 Bc4 Nc6 h4").starts_with("4. h4 left the book for good ("));
    }

    #[test]
    fn a_slip_and_its_answer_are_one_moment_and_a_decided_game_has_none() {
        let told = story(&[0, 3, 0, 0, 0, 6, 6, 10, 6], "1-0");
        assert_eq!(told.summary, "White was on top from move 3 to the end.");
        assert_eq!(Vec::from_iter(told.moments.iter().map(|moment| moment.ply)), [2, 6]);
    }

    #[test]
    fn the_losers_errors_decide_a_game_before_the_winners() {
        let told = story(&[0, 4, -3, -3, -3, 2, 2, 6, 6], "1-0");
        assert_eq!(Vec::from_iter(told.moments.iter().map(|moment| moment.ply)), [2, 6, 8]);
    }

    #[test]
    fn a_move_that_was_missed_again_is_told_with_its_move_numbers() {
        let pgn = "{[%review 0.0 0]} 1. a3 {[%eval -1.5] [%review e2e4 2 mistake]} a6 {[%eval -1.5]} \
                   2. h3 {[%eval -2.2] [%review e2e4 6 inaccuracy]} h6 {[%eval -2.2]} *";
        let told = Story::of(&game(pgn), Style::default()).unwrap();
        assert_eq!(told.moments[0].text, "1. a3? e4 was best. White missed e4 at move 2 too.");
    }

    #[test]
    fn a_moment_has_the_users_sign_unless_that_praises_it() {
        let pgn = "{[%review 0.0 0]} 1. a3!! $18 {[%eval -3] [%review e2e4 0 blunder]} a6 {[%eval -3]} *";
        let reviewed = game(pgn);
        assert_eq!(Story::of(&reviewed, Style::default()).unwrap().moments[0].label, "1. a3??");
        let agreed = game(&pgn.replace("!!", "?"));
        assert_eq!(Story::of(&agreed, Style::default()).unwrap().moments[0].label, "1. a3?");
        assert_eq!(crate::review::turning_points(&reviewed, 1, 1), [1]);
    }

    #[test]
    fn two_pieces_that_are_hung_are_two_moments_though_the_same_move_was_best() {
        let mut reviewed = game(
            "{[%review 0.0 0]} 1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Ba6 {[%eval -3] [%review g1f3 4 blunder]} \
             Nxa6 {[%eval -3]} 3. Qg4 {[%eval -3]} d6 {[%eval -3]} 4. Qe6+ {[%eval -9] [%review g1f3 4 blunder]} *",
        );
        let line = Vec::from_iter(reviewed.main_line());
        assert_eq!(Story::of(&reviewed, Style::default()).unwrap().moments.len(), 1);
        for (error, reply) in [(line[3], "Nxa6"), (line[7], "Bxe6")] {
            let (tried, after) =
                (PlayedMove::leading_to(&reviewed, error).unwrap(), &reviewed[error].position);
            let loss = explain_line(tried, &after.parse_line([reply].into_iter()).unwrap(), Style::default());
            let comment =
                save_explanation(&reviewed, error, &Explanation { cause: Some(Cause::Material), ..loss });
            reviewed.notes_mut(error).after.push(comment);
        }
        let reviewed = game(&to_pgn(&reviewed));
        assert_eq!(Story::of(&reviewed, Style::default()).unwrap().moments.len(), 2);
    }

    #[test]
    fn the_summary_tells_a_lead_that_was_lost_and_a_result_against_the_board() {
        let lost_lead = story(&[0, 3, 3, 3, 3, 3, -4, -4], "0-1").summary;
        assert!(lost_lead.starts_with("White had a winning position") && lost_lead.ends_with("from move 4."));
        let slipped = story(&[0, 3, 3, 3, 3, 3, 0, 4, 4], "1-0").summary;
        assert!(slipped.ends_with("at move 1, let it slip, and was on top again from move 4."), "{slipped}");
        let escaped = story(&[0, 3, 3, 3, 3, 3, -5, 4, 4], "1-0");
        assert!(escaped.summary.contains("at move 1, was briefly losing, and"), "{}", escaped.summary);
        assert!(escaped.moments[1].text.ends_with("It goes together with 4. Ne3??"));
        let both = "[FEN \"4k1n1/8/8/8/8/8/P7/4K1N1 w - - 0 1\"] {[%review 4.0 0]} Nf3 {[%eval 4]} Nf6 {[%eval 4]} \
                    Nh4 {[%eval 4]} Nh5 {[%eval 4]} Ng2 {[%eval -4]} Ng7 {[%eval -4]} Ne3 {[%eval -4]} \
                    Ne6 {[%eval -4]} Nc2 {[%eval 0]} *";
        let both = Story::of(&game(both), Style::default()).unwrap().summary;
        assert!(both.starts_with("White was winning first. Then Black had a winning position"), "{both}");
        assert!(
            story(&[0, 0, 0], "1-0").summary.ends_with("White won, though the last position was not won.")
        );
        assert!(story(&[0, 0, 0], "{White wins on time} 1-0").summary.ends_with("White won on time."));
    }
}
