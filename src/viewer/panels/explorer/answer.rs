//! What the explorer asks about a position, and how a worker finds the answer.

use std::{path::PathBuf, sync::Arc};

use shakmaty::Color;

use crate::{
    library::{Exploration, Filter, Library, ScanError},
    rules::{NamedMove, Opening, Position},
    task::Task,
    viewer::{
        actions::players::hold_reference,
        context::Context,
        workers::{AtExit, Running},
        workspace::Revision,
    },
};

/// All that the answer depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub(super) position: Position,
    pub(super) filter: String,
    pub(super) reference: Option<PathBuf>,
    /// None for a reference file, which no edit changes.
    pub(super) revision: Option<Revision>,
    pub(super) bottom: Color,
    pub(super) open_games: usize,
}

#[derive(Clone)]
pub(super) struct Explored {
    pub(super) found: Exploration,
    /// With one person for each name. Finding them is slower than a step.
    pub(super) filter: Filter,
    /// Who else a name might have meant.
    pub(super) doubt: Option<String>,
    /// With no game here: the ply of the first position that no game has.
    pub(super) left_at: Option<usize>,
    /// Whether it has only the games of one player with one colour.
    pub(super) is_of_one_side: bool,
    /// They stand in for reference games.
    pub(super) named: Vec<NamedMove>,
}

impl Explored {
    pub(super) fn rows_of_games(&self) -> usize {
        self.found.moves.len() + self.found.top_games.len()
    }
}

pub(super) type Search = Running<Result<Explored, ScanError>>;

/// `earlier` has the line's first positions, to find where it left the known games.
pub(super) fn start_search(
    context: &mut Context,
    earlier: Vec<Position>,
    filter: Filter,
    question: Question,
) -> Search {
    let (own, kept) = (context.workspace.library(), Arc::clone(&context.reference));
    context.workers.start(AtExit::Abandon, move |task, send| {
        let library = question
            .reference
            .as_ref()
            .map_or(Ok(own.clone()), |path| hold_reference(&kept, path, own.opener(), task));
        send(library.and_then(|library| explore(&library, &filter, &question, &earlier, task)));
    })
}

fn explore(
    library: &Library,
    filter: &Filter,
    question: &Question,
    earlier: &[Position],
    task: &Task,
) -> Result<Explored, ScanError> {
    let has_own_games = question.reference.is_some() || !question.filter.is_empty();
    let named = || if has_own_games { Vec::new() } else { Opening::moves_from(&question.position) };
    // One game says nothing that its moves beside the board do not.
    if !has_own_games && question.open_games < 2 && (question.open_games == 0 || !named().is_empty()) {
        let found = Exploration::default();
        return Ok(Explored {
            found,
            filter: filter.clone(),
            doubt: None,
            left_at: None,
            is_of_one_side: false,
            named: named(),
        });
    }
    let naming = task.without_notices();
    let filter = library.for_figures(filter, &naming)?;
    let at = |position: &Position| library.explore(&filter.clone().reaching(position.clone()), task);
    let mut found = at(&question.position)?;
    let mut left_at = None;
    if found.tally.games == 0 {
        let is_known = |position: &Position| at(position).is_ok_and(|found| found.tally.games > 0);
        left_at = Some(earlier.partition_point(is_known)).filter(|&ply| ply > 0);
    }
    // A player's repertoire is the games with the colour at the bottom of the board.
    let own = question.bottom.fold_wb(found.as_white.take(), found.as_black.take());
    let (is_of_one_side, doubt) = (own.is_some(), naming.trouble());
    let mut found = own.map_or(found, |own| *own);
    // Nor do a repertoire's own chapters, which have no results.
    let named = if found.tally.score(Color::White).is_none() { named() } else { Vec::new() };
    if !named.is_empty() {
        found.top_games.clear();
    }
    Ok(Explored { found, filter, doubt, left_at, is_of_one_side, named })
}
