//! The engine's side playing someone's openings, until their games run out.

use super::LiveGame;
use crate::{
    game::SnapshotId,
    jobs::spar::BookReply,
    library::ScanError,
    text::counted,
    viewer::{
        context::{Context, Done},
        workers::{AtExit, Running},
        workspace::OpenGame,
    },
};

type Lookup = Running<Result<Option<BookReply>, ScanError>>;

#[derive(Default)]
pub(super) struct Sparring {
    /// The position that is being looked up.
    asked: Option<(SnapshotId, Lookup)>,
    /// The last position that the games lacked. The engine moves there.
    lacking: Option<SnapshotId>,
    has_run_out: bool,
}

impl LiveGame {
    /// Whether the next move is still to be looked for in the games.
    pub(super) fn awaits_book(&self, open: &OpenGame) -> bool {
        open.openings.is_some()
            && self.is_engines_turn(open)
            && !self.is_engine_held
            && self.sparring.lacking != Some(open.cursor())
    }

    pub(crate) fn is_looking_up(&self) -> bool {
        self.sparring.asked.is_some()
    }

    /// Every move is looked up, since a game may come back to known ground.
    pub(super) fn spar(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        let (here, position) = (open.cursor(), open.position().clone());
        let Some(openings) = open.openings.clone().filter(|_| self.awaits_book(open)) else {
            self.sparring.asked = None;
            return Ok(());
        };
        let Some((_, search)) = self.sparring.asked.as_ref().filter(|(asked, _)| *asked == here) else {
            let chance = context.chance.f64();
            let search = context
                .workers
                .start(AtExit::Abandon, move |task, send| send(openings.reply(&position, chance, task)));
            self.sparring.asked = Some((here, search));
            return Ok(());
        };
        let Some(reply) = search.take() else { return Ok(()) };
        self.sparring.asked = None;
        if let Ok(Some(BookReply { play, games, of_games })) = reply {
            self.sparring.has_run_out = false;
            context.say(format!(
                "{}: played in {games} of {}",
                position.spell_numbered(play, context.style()),
                counted(of_games, "game")
            ));
            self.make_move(context, play)?;
            return self.spar(context);
        }
        self.sparring.lacking = Some(here);
        if !std::mem::replace(&mut self.sparring.has_run_out, true) {
            let level = self.level();
            context.say(format!(
                "The games of {} end here. The engine goes on at level {}, {}",
                openings.name(),
                level.number(),
                level.name()
            ));
        }
        reply.map(drop).map_err(|why| format!("The games cannot be read, so the engine goes on: {why}"))
    }

    /// Where the engine's moves come from, in words.
    pub(super) fn sparring_partner(&self, open: &OpenGame) -> Option<String> {
        let name = open.openings.as_ref()?.name();
        Some(if self.sparring.has_run_out {
            format!("Out of the games of {name}")
        } else {
            format!("The openings of {name}")
        })
    }
}
