//! What a mode allows to be shown of a game on the board.

use std::time::Duration;

use shakmaty::ByColor;

use super::{Folds, Pick};
use crate::{
    game::{Score, SnapshotId},
    library::GameRef,
    picture::Scene,
    rules::{Play, Position, Variant, color_name},
    viewer::{
        choices::Pin,
        context::{Context, Reviewing},
        remark::{Ink, Remark},
        workspace::OpenGame,
    },
};

/// Below this, a running clock shows tenths of a second.
pub(crate) const SHORT_OF_TIME: Duration = Duration::from_secs(10);

pub(crate) struct BoardView<'a> {
    /// None in a quiz whose cards come from elsewhere.
    pub(crate) identity: Option<GameRef>,
    /// In a quiz, this is a copy that ends at the question.
    pub(crate) open: &'a OpenGame,
    /// The file's name, and the game's number in it.
    pub(crate) place: Whereabouts<'a>,
    pub(crate) scene: Scene,
    /// Moves that the board shows beyond the cursor, and that are not in the game.
    pub(crate) excursion: Option<ExcursionView>,
    /// Whose move it is, or how the game has ended.
    pub(crate) state: Remark,
    /// Whether Enter has something to do, other than reading a comment.
    pub(crate) awaits_enter: bool,
    /// Who the user plays against.
    pub(crate) opponent: Option<String>,
    /// The times of a game that is being played with a clock.
    pub(crate) clocks: Option<ByColor<Duration>>,
    /// For the bar beside the board.
    pub(crate) score: Option<Score>,
    pub(crate) score_change: Option<ScoreChange>,
    /// The comment on the current move, and what plyback has to add.
    pub(crate) remarks: Vec<Remark>,
    /// Whether the command `why` has a line to show for those remarks.
    pub(crate) can_play_out: bool,
    pub(crate) hint: Option<Play>,
    /// From the tables: the moves that win, that draw and that lose.
    pub(crate) results: Vec<Remark>,
    pub(crate) entry: Option<EntryView<'a>>,
    pub(crate) picked: Option<Pick>,
    /// Whether Up and Down go to a panel, and so cannot choose at a fork.
    pub(crate) is_panel_focused: bool,
    pub(crate) folds: &'a Folds,
    pub(crate) pin: Option<&'a Pin>,
    pub(crate) review: Option<&'a Reviewing>,
    /// The moves that a panel marks on the timeline.
    pub(crate) timeline: Vec<(SnapshotId, Ink)>,
    pub(crate) question: Option<QuestionView<'a>>,
}

#[derive(Default)]
pub(crate) struct Whereabouts<'a> {
    pub(crate) file: &'a str,
    pub(crate) number: usize,
    pub(crate) games: usize,
    pub(crate) is_removed: bool,
}

pub(crate) struct ExcursionView {
    /// The moves shown so far, with their numbers.
    pub(crate) moves: String,
    /// The position that they lead to.
    pub(crate) position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoreChange {
    pub(crate) before: Option<Score>,
    pub(crate) after: Score,
}

/// A move on its way in.
pub(crate) struct EntryView<'a> {
    /// The move's number, or "Go to move".
    pub(crate) label: String,
    pub(crate) text: &'a str,
    /// The moves that it could become, or why there is none.
    pub(crate) note: Remark,
}

pub(crate) struct QuestionView<'a> {
    pub(crate) title: &'a str,
    pub(crate) question: &'a str,
    /// The annotator's words on a move that is being taught.
    pub(crate) note: &'a str,
    /// Whether the position is no continuation of the last card's.
    pub(crate) starts_afresh: bool,
    pub(crate) is_judging: bool,
    /// What the last answer came to.
    pub(crate) feedback: Vec<Remark>,
}

/// Whose move it is, in the words of the position's game.
pub(crate) fn state_of(position: &Position) -> Remark {
    let side = color_name(position.turn());
    if let Some(ending) = position.ending() {
        Remark::new(ending.to_string(), Ink::Accent)
    } else if position.checked_king().is_none() {
        Remark::new(format!("{side} to move"), Ink::Faint)
    } else if position.variant() == Variant::Dobutsu {
        Remark::new(format!("{side}'s lion is in danger"), Ink::Bad)
    } else {
        Remark::new(format!("Check! {side} to move"), Ink::Bad)
    }
}

impl<'a> BoardView<'a> {
    /// The position that the board shows.
    pub(crate) fn position(&self) -> &Position {
        self.excursion.as_ref().map_or(self.open.position(), |excursion| &excursion.position)
    }

    /// The board and the moves alone. A mode adds what else it allows.
    pub(crate) fn new(
        context: &'a Context,
        identity: Option<GameRef>,
        open: &'a OpenGame,
        scene: Scene,
        folds: &'a Folds,
    ) -> Option<Self> {
        let workspace = &context.workspace;
        let place = match identity {
            Some(game) => Whereabouts {
                file: workspace.file(game.file).ok()?.name(),
                number: workspace.index_of(game)? + 1,
                games: workspace.len(),
                is_removed: workspace.is_removed(game),
            },
            None => Whereabouts::default(),
        };
        let is_playable = open.game().unplayable.is_none();
        Some(Self {
            identity,
            open,
            place,
            scene,
            excursion: None,
            state: if is_playable {
                state_of(open.position())
            } else {
                Remark::new("cannot be played", Ink::Bad)
            },
            awaits_enter: false,
            opponent: None,
            clocks: None,
            score: None,
            score_change: None,
            remarks: Vec::new(),
            can_play_out: false,
            hint: None,
            results: Vec::new(),
            entry: None,
            picked: None,
            is_panel_focused: false,
            folds,
            pin: None,
            review: None,
            timeline: Vec::new(),
            question: None,
        })
    }
}
