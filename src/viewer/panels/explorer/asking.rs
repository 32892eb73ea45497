//! Keeps the explorer's answer in step with the board: it asks, remembers and looks ahead.

use super::{
    ExplorerPanel,
    answer::{Explored, Question, start_search},
};
use crate::{
    library::Filter,
    rules::Position,
    viewer::{
        actions::players::{explored_reference, explorer_filter},
        board::Board,
        context::{Context, Done},
        workers::Running,
        workspace::OpenGame,
    },
};

/// How far back the explorer looks for where a line left the known games.
const OPENING_PLIES: usize = 80;
const MOST_REMEMBERED: usize = 500;

fn earlier_positions(open: &OpenGame, board: &Board) -> Vec<Position> {
    let plies = if board.excursion.is_some() { 0 } else { open.line.ply().min(OPENING_PLIES) };
    open.line.snapshots()[..plies].iter().map(|&id| open.game()[id].position.clone()).collect()
}

impl ExplorerPanel {
    fn show(&mut self, context: &mut Context, board: &Board, answer: Explored) -> Done {
        self.last_rows = answer.rows_of_games() + answer.named.len();
        self.filter = Some(answer.filter.clone());
        let open = board.open(context)?;
        let line = Some(&open.line).filter(|_| board.excursion.is_none());
        let position_at = |ply| Some(open.game()[*line?.snapshots().get(ply)?].position.clone());
        let here = board.position(context)?;
        let most_played = answer.found.moves.first().map(|most| here.after(most.play));
        let previous =
            open.line.ply().checked_sub(1).and_then(position_at).filter(|_| answer.found.tally.games > 0);
        // Nothing is gained by looking ahead at a position that no game goes on to.
        let has_games =
            |next: &Position| answer.found.moves.iter().any(|known| here.after(known.play) == *next);
        let next = position_at(open.line.ply() + 1).or(most_played).filter(has_games);
        self.neighbours = [previous, next].into_iter().flatten().collect();
        self.answer = Some(answer);
        Ok(())
    }

    fn take_answer_ahead(&mut self) {
        if let Some((question, search)) = self.ahead.take() {
            match search.take() {
                Some(answer) => answer.iter().for_each(|answer| self.remember(question.clone(), answer)),
                None => self.ahead = Some((question, search)),
            }
        }
    }

    fn look_ahead(&mut self, context: &mut Context, earlier: &[Position]) {
        while self.ahead.is_none()
            && let (Some(asked), Some(filter), Some(position)) =
                (&self.asked, &self.filter, self.neighbours.pop())
        {
            let question = Question { position, ..asked.clone() };
            if self.recalled(&question).is_none() {
                self.ahead = Some((
                    question.clone(),
                    start_search(context, earlier.to_vec(), filter.clone(), question),
                ));
            }
        }
    }

    fn remember(&mut self, question: Question, answer: &Explored) {
        // Where a line left the games depends on the line, and not only on the position.
        if answer.found.tally.games > 0 {
            self.remembered.truncate(MOST_REMEMBERED - 1);
            self.remembered.insert(0, (question, answer.clone()));
        }
    }

    fn recalled(&self, question: &Question) -> Option<Explored> {
        self.remembered.iter().find(|(asked, _)| asked == question).map(|(_, answer)| answer.clone())
    }

    fn ask(&mut self, context: &mut Context, board: &Board, question: Question) -> Done {
        let begun = self.ahead.take().filter(|(asked, _)| *asked == question).map(|(_, search)| search);
        self.neighbours.clear();
        if let Some(answer) = self.recalled(&question) {
            (self.search, self.asked) = (None, Some(question));
            return self.show(context, board, answer);
        }
        let typed = Filter::parse(&question.filter)
            .map_err(|why| format!("The explorer shares the list's filter, which is wrong: {why}"))?;
        let games =
            |question: &Question| (question.filter.clone(), question.reference.clone(), question.revision);
        self.filter.take_if(|_| self.asked.as_ref().map(games) != Some(games(&question)));
        self.remembered.retain(|(asked, _)| games(asked) == games(&question));
        let filter = self.filter.clone().unwrap_or(typed);
        if self.asked.as_ref().is_none_or(|asked| asked.position != question.position) {
            self.answer = None;
        }
        self.asked = Some(question.clone());
        let earlier = earlier_positions(board.open(context)?, board);
        self.search = Some(begun.unwrap_or_else(|| start_search(context, earlier, filter, question)));
        Ok(())
    }

    fn take_answer(&mut self, context: &mut Context, board: &Board) -> Done {
        if let Some(answer) = self.search.as_ref().and_then(Running::take) {
            let answer = answer.map_err(|why| format!("The explorer cannot read {why}"))?;
            if let Some(doubt) = &answer.doubt {
                context.warn(doubt.clone());
            }
            if let Some(asked) = self.asked.clone() {
                self.remember(asked, &answer);
            }
            self.search = None;
            self.show(context, board, answer)?;
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, context: &mut Context, board: &Board) -> Done {
        self.take_answer_ahead();
        let reference = explored_reference(context);
        let open_files = context.workspace.files().iter().filter(|_| reference.is_none());
        let question = Question {
            open_games: open_files.map(|file| file.stored_len()).sum(),
            position: board.position(context)?,
            filter: explorer_filter(context).into(),
            revision: reference.is_none().then(|| context.workspace.revision()),
            reference,
            bottom: context.bottom(),
        };
        if self.asked.as_ref() != Some(&question) {
            self.ask(context, board, question)?;
        }
        self.take_answer(context, board)?;
        if !self.neighbours.is_empty() {
            let earlier = earlier_positions(board.open(context)?, board);
            self.look_ahead(context, &earlier);
        }
        Ok(())
    }
}
