//! Where the game on the board left the user's repertoire.

use super::verdict::Opinion;
use crate::{
    game::{Brush, Mark, SnapshotId},
    training::repertoire::Departure,
    viewer::{
        command::Command,
        context::Context,
        remark::{Remark, Tone},
        workspace::{OpenGame, Revision},
    },
};

/// All that the departure depends on.
#[derive(PartialEq)]
struct Basis {
    revision: Revision,
    is_flipped: bool,
    repertoires: u64,
}

#[derive(Default)]
pub(super) struct KnownDeparture {
    basis: Option<Basis>,
    /// With the snapshot after the move that left.
    found: Option<(Departure, SnapshotId)>,
}

impl KnownDeparture {
    pub(super) fn follow(&mut self, context: &Context, open: &OpenGame) {
        let basis = Basis {
            revision: open.revision(),
            is_flipped: context.choices.is_flipped,
            repertoires: context.trained.counts,
        };
        if self.basis.as_ref() == Some(&basis) {
            return;
        }
        self.basis = Some(basis);
        self.found = context.trained.departure(open.game(), context.bottom()).and_then(|departure| {
            let after = open.game().main_line().nth(departure.ply + 1)?;
            Some((departure, after))
        });
    }

    /// Speaks at the start of the game, and at the move itself.
    pub(super) fn remark_on(&self, context: &Context, open: &OpenGame, opinion: &mut Opinion) {
        let Some((departure, after)) = &self.found else { return };
        let words = || departure.describe(context.style());
        if open.cursor() == *after {
            opinion.remarks.push(Remark::new(words() + ".", Tone::Note));
            opinion
                .marks
                .extend(departure.expected.iter().filter_map(|&play| Mark::of_play(play, Brush::Blue)));
        } else if open.cursor() == SnapshotId::ROOT && !context.shows(Command::Explorer) {
            let label = open.game().label(*after, context.style());
            let words =
                format!("Out of your repertoire at {label} ({})", context.key_for(Command::Departure));
            opinion.remarks.push(Remark::new(words, Tone::Note));
        }
    }
}
