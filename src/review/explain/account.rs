//! The account of a line in words: what its first move does, what follows, and what that wins.

use shakmaty::{Bitboard, Position as _};

use super::{
    Cause,
    contrast::Contrast,
    deed::{Deed, Sort, Step, TELLING},
    gain::{GAIN_PLIES, Gain},
    lesson::PLAIN,
    trade::SURE_PLIES,
    words::spell,
};
use crate::{order::OrderBy, review::motif::safety::material_gain};

/// A lighter deed adds nothing to an account that has a weightier one.
const WORTH_A_CLAUSE: i32 = 3;

pub(super) struct Account {
    /// The line up to the first move that is described.
    pub(super) moves: String,
    /// What that move does, and what follows.
    pub(super) deeds: String,
    /// The weightiest of the deeds.
    pub(super) chief: Deed,
    pub(super) weight: i32,
    /// The pieces that any of the deeds goes for.
    pub(super) targets: Bitboard,
    /// How many half-moves the words cover.
    pub(super) plies: usize,
    /// How many half-moves are played out to show it.
    pub(super) shown_plies: usize,
    /// Whether any of the deeds meets the other line, and so may give its first move away.
    pub(super) is_a_defence: bool,
    /// Whether the point is a capture, so that a reader would ask why the first move is not taken back.
    pub(super) is_about_a_capture: bool,
}

impl Account {
    /// The bare line up to a piece that it wins.
    pub(super) fn of_gain(contrast: &Contrast) -> Option<Self> {
        let gain = contrast
            .gain
            .as_ref()
            .filter(|gain| gain.net > 1 && (gain.is_sure || gain.line.moves.len() <= SURE_PLIES))?;
        let (words, plies) = (format!("wins {}", gain.words.as_ref()?), gain.line.moves.len());
        let targets = Bitboard::from(gain.line.moves.last()?.to());
        let chief = Deed {
            words: words.clone(),
            targets,
            sort: Sort::Capture,
            cause: Cause::Material,
            weight: PLAIN,
            is_small: false,
        };
        Some(Self {
            moves: spell(&gain.line, .., contrast.first.style),
            deeds: words,
            chief,
            weight: PLAIN,
            targets,
            plies,
            shown_plies: gain.plies.max(GAIN_PLIES),
            is_a_defence: false,
            is_about_a_capture: true,
        })
    }

    /// `opening` is what the first move does, and `sequel` a later move's place and deed.
    pub(super) fn new(
        contrast: &Contrast,
        mut opening: Vec<Deed>,
        sequel: Option<(usize, Deed)>,
    ) -> Option<Self> {
        // What follows would make no sense without a piece that was taken first.
        let needs_opening = |deed: &Deed| contrast.first.wins_a_piece_at_once() && !deed.is_a_win();
        let is_light = opening.iter().all(|deed| deed.weight < WORTH_A_CLAUSE);
        if is_light && sequel.as_ref().is_some_and(|(_, deed)| !needs_opening(deed)) {
            opening.clear();
        }
        let (moves, mut deeds) = in_words(contrast, &opening, sequel.as_ref());
        let plies = sequel.as_ref().map_or(1, |(ply, _)| ply + 1);
        let mut told = Vec::from_iter(opening.into_iter().map(|deed| (0, deed)).chain(sequel));
        let is_a_prospect = |ply: usize, deed: &Deed| ply > 0 && !contrast.is_borne_out(ply, deed);
        told.order_by_key(|(ply, deed)| i32::from(is_a_prospect(*ply, deed)) - deed.weight);
        let (ply, chief) = told.first()?.clone();
        let winning = told.iter().find(|(ply, deed)| contrast.is_borne_out(*ply, deed)).map(|(_, deed)| deed);
        deeds.extend(contrast.gain.as_ref().and_then(|gain| outcome(gain, winning, &chief)));
        let is_sure =
            |ply: usize, deed: &Deed| contrast.is_forced_until(ply) || contrast.is_borne_out(ply, deed);
        let has_second =
            told.get(1).is_some_and(|(ply, deed)| deed.weight >= WORTH_A_CLAUSE && is_sure(*ply, deed));
        // The later a point comes, the more it depends on the other side's choices.
        let doubt = i32::from(ply > 2) + i32::from(!is_sure(ply, &chief));
        let takes_at_once =
            |(ply, deed): &(usize, Deed)| *ply == 0 && deed.sort == Sort::Capture && deed.weight >= TELLING;
        let is_about_a_capture = chief.sort == Sort::Capture || told.iter().any(takes_at_once);
        Some(Self {
            moves,
            deeds,
            weight: chief.weight + i32::from(has_second) - doubt,
            chief,
            targets: told.iter().fold(Bitboard::EMPTY, |all, (_, deed)| all | deed.targets),
            plies,
            shown_plies: contrast.gain.as_ref().map_or(0, |gain| gain.plies).max(GAIN_PLIES),
            is_a_defence: told.iter().any(|(_, deed)| deed.sort == Sort::Defence),
            is_about_a_capture,
        })
    }
}

/// What a line wins, to follow the words on its deeds. `winning` is the deed that brings that about.
fn outcome(gain: &Gain, winning: Option<&Deed>, chief: &Deed) -> Option<String> {
    match (winning, &gain.words) {
        (Some(deed), _) if deed.is_a_win() => None,
        (Some(_), Some(words)) => Some(format!(", winning {words}")),
        // A fork or a trap shows by itself that the loser's other ways are no better.
        (Some(deed), None) => (gain.net > 1 && deed.weight >= PLAIN - 1 && deed.sort != Sort::Capture)
            .then(|| ", winning material".into()),
        (None, Some(words)) => (gain.net > 1 && gain.is_sure && chief.sort > Sort::Defence)
            .then(|| format!(", and later wins {words}")),
        (None, None) => None,
    }
}

/// The moves that an account starts with, and the words after them.
fn in_words(contrast: &Contrast, opening: &[Deed], sequel: Option<&(usize, Deed)>) -> (String, String) {
    let Step { line, style, .. } = contrast.first;
    let and = if opening.first().is_some_and(|deed| deed.words.contains(',')) { ", and " } else { " and " };
    let at_once = Vec::from_iter(opening.iter().map(|deed| deed.words.as_str())).join(and);
    let Some(&(ply, ref deed)) = sequel else { return (spell(line, ..1, style), at_once) };
    // The gain may come only with a later capture.
    let is_ahead =
        |step: &Step| material_gain(contrast.case.lines.baseline(), step.half.after.board(), line.us()) > 0;
    let ends_an_exchange =
        deed.is_a_win() && contrast.first.at(ply).is_some_and(|step| step.takes_back() && is_ahead(&step));
    let then = match contrast.gain.as_ref().and_then(|gain| gain.words.as_ref()) {
        Some(words) if ends_an_exchange && contrast.is_borne_out(ply, deed) => format!("wins {words}"),
        _ => deed.words.clone(),
    };
    if opening.is_empty() {
        return (spell(line, ..=ply, style), then);
    }
    let (between, next) = (spell(line, 1..ply, style), spell(line, ply..=ply, style));
    (spell(line, ..1, style), format!("{at_once}; after {between}, {next} {then}"))
}
