//! The evaluations that a file brings: `[%eval]` or cutechess's comment on a move, and ChessBase's
//! `[%evp]` for a whole game.
//!
//! Comments stay as they were written. What they mean is decided once, when the game is read, and
//! they are rewritten only if an edit would make the next reader decide otherwise.

use std::{borrow::Cow, cell::OnceCell};

use shakmaty::Color;

use super::{Game, Notes, Score, SnapshotId, score::split_depth};

/// The command for a review's score of a move whose `[%eval]` is someone else's, and has to stay.
pub(crate) const RESCORE: &str = "rescore";
/// In an `[%evp]`, a mate is this much less the half-moves to it.
const PROFILE_MATE: i16 = 30_000;
const PROFILE_LONGEST_MATE: i16 = 1_000;
const PROFILE_UNKNOWN: i16 = i16::MAX;
/// Nobody writes this many whole pawns by hand.
const TOO_MANY_PAWNS: u32 = 20;

/// What a whole number in an `[%eval]` counts. ChessBase writes centipawns, and others pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EvalUnit {
    Pawns,
    Centipawns,
}

fn whole_number(eval: &str) -> Option<i32> {
    split_depth(eval).0.parse().ok()
}

fn profile_score(value: i16) -> Option<Score> {
    match PROFILE_MATE - value.saturating_abs() {
        // The value is unknown, or a mate on the board, whose sign does not tell the winner.
        ..=0 => None,
        plies @ 1..PROFILE_LONGEST_MATE => Some(Score::Mate {
            winner: Color::from_white(value > 0),
            moves: u32::from(plies.unsigned_abs()).div_ceil(2),
        }),
        _ => Some(Score::Centipawns(value.into())),
    }
}

/// The value of cutechess's comment on a move, `+0.13/12 0.29s`, which is from the mover's side.
fn match_value(comment: &str) -> Option<i16> {
    if !comment.starts_with(['+', '-', '0']) {
        return None;
    }
    let (score, rest) = comment.split_once('/')?;
    let (depth, time) = rest.split(',').next()?.split_once(char::is_whitespace)?;
    depth.parse::<u8>().ok()?;
    time.split(' ').next()?.strip_suffix('s')?.parse::<f32>().ok()?;
    let size = score.trim_start_matches(['+', '-']);
    let size = match size.strip_prefix('M') {
        // It counts half-moves, and this move among them.
        Some(plies) => PROFILE_MATE + 1 - plies.parse::<i16>().ok()?.clamp(1, PROFILE_LONGEST_MATE),
        None => ((100.0 * size.parse::<f32>().ok()?).round() as i16).min(PROFILE_MATE - PROFILE_LONGEST_MATE),
    };
    Some(if score.starts_with('-') { -size } else { size })
}

impl Notes {
    pub(crate) fn eval(&self) -> Option<Score> {
        self.command(RESCORE).and_then(|score| score.parse().ok()).or_else(|| self.original_eval())
    }

    /// The score without regard to a `[%rescore]`.
    pub(super) fn original_eval(&self) -> Option<Score> {
        let Some(eval) = self.command("eval") else { return profile_score(self.profile_value?) };
        match whole_number(eval) {
            Some(number) if self.eval_unit == Some(EvalUnit::Centipawns) => Some(Score::Centipawns(number)),
            _ => eval.parse().ok(),
        }
    }
}

impl Game {
    /// Decides what the evaluations of a game that was just read mean.
    pub(crate) fn settle_evals(&mut self) {
        let unit = self.eval_unit_as_written();
        for notes in self.all_notes_mut() {
            if notes.command("eval").and_then(whole_number).is_some() {
                notes.eval_unit = Some(unit);
            }
        }
        let values =
            self.profile().unwrap_or_else(|| self.main_line().map(|id| self.match_value(id)).collect());
        let known: Vec<_> = self.main_line().zip(values).filter(|(_, value)| value.is_some()).collect();
        for (id, value) in known {
            self.notes_mut(id).profile_value = value;
        }
    }

    fn match_value(&self, id: SnapshotId) -> Option<i16> {
        let value = match_value(self[id].notes().after.first()?)?;
        Some(self[self[id].parent()?].position.turn().fold_wb(value, -value))
    }

    /// The value for each position of the main line. An `[%evp]` lists its first and last ply, and then
    /// the values. Where earlier moves were cut off, its plies may still be those of the whole game.
    fn profile(&self) -> Option<Vec<Option<i16>>> {
        let mut fields = self[SnapshotId::ROOT].notes().command("evp")?.split(',').map(str::trim);
        let first = usize::from(fields.next()?.parse::<u16>().ok()?);
        let values = fields.skip(1).map(|field| field.parse().ok().filter(|&value| value != PROFILE_UNKNOWN));
        let values = Vec::from_iter(std::iter::repeat_n(None, first).chain(values));
        let positions = self.main_line().count();
        let start = self.start();
        let cut_off = start.move_number().plies_before() as usize;
        let of_this_game = if cut_off == first || values.len() == cut_off + positions {
            values.get(cut_off..).unwrap_or_default()
        } else if values.len() <= positions || !start.is_set_up() {
            &values[..]
        } else {
            // Moves were cut off, and nothing tells at which end.
            &[]
        };
        Some((0..positions).map(|ply| of_this_game.get(ply).copied().flatten()).collect())
    }

    /// One decimal point anywhere means pawns. Without any, a depth or a large number means centipawns.
    fn eval_unit_as_written(&self) -> EvalUnit {
        let mut unit = EvalUnit::Pawns;
        for eval in self.all().filter_map(|id| self[id].notes().command("eval")) {
            let (score, depth) = split_depth(eval);
            if score.contains('.') {
                return EvalUnit::Pawns;
            }
            if whole_number(eval)
                .is_some_and(|number| !depth.is_empty() || number.unsigned_abs() >= TOO_MANY_PAWNS)
            {
                unit = EvalUnit::Centipawns;
            }
        }
        unit
    }

    /// A move's notes, such that they read back with the meaning that they have now. `unit` keeps
    /// what a reader would take whole numbers for, so that it is worked out once for a game.
    pub(crate) fn notes_to_write(&self, id: SnapshotId, unit: &OnceCell<EvalUnit>) -> Cow<'_, Notes> {
        let own = self[id].notes();
        let mut notes = Cow::Borrowed(own);
        if own.eval_unit.is_some_and(|meant| meant != *unit.get_or_init(|| self.eval_unit_as_written()))
            && let Some(eval) = own.command("eval").filter(|eval| whole_number(eval).is_some())
            && let Some(score) = own.original_eval()
        {
            let in_pawns = format!("{}{}", score.to_command(), split_depth(eval).1);
            notes.to_mut().set_command("eval", Some(&in_pawns));
        }
        if id == SnapshotId::ROOT
            && let Some(profile) = self.corrected_profile()
        {
            notes.to_mut().set_command("evp", Some(&profile));
        }
        notes
    }

    /// A new `[%evp]`, if the main line has changed so that the old one would score other moves.
    fn corrected_profile(&self) -> Option<String> {
        let written = self.profile()?;
        let values: Vec<_> = self.main_line().map(|id| self[id].notes().profile_value).collect();
        if written == values {
            return None;
        }
        let values: Vec<_> =
            values.iter().map(|value| value.unwrap_or(PROFILE_UNKNOWN).to_string()).collect();
        Some(format!("0,{},{}", values.len() - 1, values.join(",")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::Edit,
        pgn::{testing::*, to_pgn},
    };

    fn evals(game: &Game) -> String {
        let scores = game.main_line().map(|id| game[id].notes().eval());
        scores.map(|score| score.map_or("_".into(), Score::to_command)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_whole_game_tells_pawns_from_centipawns() {
        for (written, meant) in [
            (["34,18", "-5,20"], "_ 0.34 -0.05"),
            (["34,18", "#3,20"], "_ 0.34 #3"),
            (["35", "0"], "_ 0.35 0.00"),
            (["4,20", "0.30"], "_ 4.00 0.30"),
            (["3", "-1"], "_ 3.00 -1.00"),
            (["0.30/16", "+1/9"], "_ 0.30 1.00"),
            (["-M2", "+M3/20"], "_ #-2 #3"),
            (["−0.5 12", "-#4"], "_ -0.50 #-4"),
        ] {
            let [first, second] = written;
            let text = format!("1. e4 {{[%eval {first}]}} 1... e5 {{[%eval {second}]}} *");
            assert_eq!(evals(&game(&text)), meant);
            assert_eq!(movetext(&game(&text)), text);
        }
    }

    #[test]
    fn an_edit_never_changes_what_the_other_evaluations_mean() {
        let mut centipawns = game("1. e4 {[%eval 34,18]} e5");
        centipawns.notes_mut(centipawns.end()).set_command("eval", Some("0.20"));
        assert_eq!(movetext(&centipawns), "1. e4 {[%eval 0.34,18]} 1... e5 {[%eval 0.20]} *");
        let mut pawns = game("1. e4 {[%eval 4,20]} e5 {[%eval 0.2]}");
        pawns.notes_mut(pawns.end()).set_command("eval", None);
        assert_eq!(evals(&game(&to_pgn(&pawns))), "_ 4.00 _");
    }

    #[test]
    fn a_profile_of_the_whole_game_scores_the_right_moves_of_its_rest() {
        let start = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]";
        for (profile, meant) in [
            ("0,3,10,20,30,40", "0.30 0.40"),
            ("2,3,30,40", "0.30 0.40"),
            ("0,1,30,40", "0.30 0.40"),
            ("0,4,10,20,30,40,50", "_ _"),
        ] {
            let text = format!("{{[%evp {profile}]}} 2. Nf3 *");
            let read = game(&format!("{start} {text}"));
            assert_eq!((evals(&read).as_str(), movetext(&read)), (meant, text));
        }
    }

    #[test]
    fn the_scores_of_an_engine_match_are_the_movers() {
        let text = "1. f3 {book} e5 {+0.60/12 0.29s} 2. g4 {-M2/9 0s} Qh4# {+M1/3 0.001s, Black mates} 0-1";
        assert_eq!(evals(&game(text)), "_ _ -0.60 #-1 _");
        assert_eq!(evals(&game("1. e4 {+1/2 point} e5 {0.30/12 5}")), "_ _ _");
    }

    #[test]
    fn a_profile_scores_the_main_line_and_follows_its_edits() {
        let text = "{[%evp 0,4,20,-60,32767,-29999,-30000]} 1. f3 e5 2. g4 (2. e4) 2... Qh4# 0-1";
        let mut read = game(text);
        assert_eq!(evals(&read), "0.20 -0.60 _ #-1 _");
        assert_eq!(movetext(&read), text);
        let variation = read.all().find(|&id| read.starts_variation(id)).unwrap();
        Edit::new(&mut read).make_main(variation);
        assert_eq!(evals(&game(&to_pgn(&read))), "0.20 -0.60 _ _");
    }
}
