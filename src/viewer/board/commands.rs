//! What the commands do that work on any game on the board, studied or played.

use super::Board;
use crate::{
    export::Format,
    game::CommentPlace,
    viewer::{
        actions::{Direction, collecting, handouts, new_game, options, share, tags},
        command::Command,
        context::{Context, Done},
    },
};

/// While the board shows other moves, these would change one that is not in sight.
const EDITS_OF_THE_MOVE: &[Command] = &[
    Command::Edit,
    Command::Comment,
    Command::CommentBefore,
    Command::Nag,
    Command::Mark,
    Command::Diagram,
    Command::Promote,
    Command::Demote,
    Command::Mainline,
    Command::Delete,
    Command::Cut,
    Command::Replace,
];

impl Board {
    /// None for another command.
    pub(crate) fn run(&mut self, context: &mut Context, command: Command, argument: &str) -> Option<Done> {
        if self.is_away() && EDITS_OF_THE_MOVE.contains(&command) {
            return Some(Err("These moves are not in the game: :keep adds them, and Left goes back".into()));
        }
        if let Some(line) =
            self.excursion.as_mut().filter(|line| command == Command::Autoplay && line.has_left())
        {
            line.toggle_running();
            return Some(Ok(()));
        }
        // `fen` and `copy-fen` take the position that is shown. Every other command acts on the game's
        // own position, so the board goes back to that.
        let shown = self
            .excursion
            .take_if(|excursion| excursion.has_left() && !matches!(command, Command::Fen | Command::CopyFen));
        Some(match command {
            Command::Forward => self.step(context, 1),
            Command::Back => self.step(context, -1),
            Command::First => self.go_to_ply(context, 0),
            Command::Last => self.go_to_ply(context, usize::MAX),
            Command::ForwardTen => self.step(context, 20),
            Command::BackTen => self.step(context, -20),
            Command::NextLine => self.choose_line(context, Direction::Forward),
            Command::PreviousLine => self.choose_line(context, Direction::Backward),
            Command::ReturnToGame => self.return_to_game(context),
            Command::Autoplay => self.toggle_autoplay(context),
            Command::Read => options::toggle_reading(context),
            Command::Fold => self.fold(context),
            Command::FoldAll => self.fold_all(context),
            Command::Redo => self.redo(context),
            Command::Edit => self.edit_menu(context),
            Command::Comment => self.comment(context, CommentPlace::AfterMove, argument),
            Command::CommentBefore => self.comment(context, CommentPlace::BeforeMove, argument),
            Command::Nag => self.nag(context, argument),
            Command::Mark => self.mark(context, argument),
            Command::Diagram => self.toggle_diagram(context),
            Command::Tag => tags::command(context, self.game, argument),
            Command::Promote => self.promote(context),
            Command::Demote => self.demote(context),
            Command::Mainline => self.make_main_line(context),
            Command::Delete => self.delete_variation(context),
            Command::Cut => self.cut_rest(context),
            Command::Replace => self.replace(context, argument),
            Command::Problems => self.show_problems(context),
            Command::Jump => self.jump_menu(context),
            Command::SeekNext => self.seek(context, argument, Direction::Forward),
            Command::SeekPrevious => self.seek(context, argument, Direction::Backward),
            Command::Search => self.search(context, argument),
            Command::JumpBack => self.retrace(context, Direction::Backward),
            Command::JumpForward => self.retrace(context, Direction::Forward),
            Command::Route => self.follow_piece(context, argument),
            Command::Pin => self.toggle_pin(context),
            Command::Transposition => self.go_to_transposition(context),
            Command::Overview => self.overview(context),
            Command::Hint => self.hint(context),
            Command::Resign => self.resign(context, argument),
            Command::Draw => self.offer_draw(context),
            Command::Export if argument.is_empty() => share::menu(context, self.game),
            Command::Export => share::export_game(context, self.game, argument, Format::Png),
            Command::Handout => handouts::command(context, argument),
            Command::Collect => collecting::collect(context, argument),
            Command::Fen => self.position(context).and_then(|position| context.said(position.fen())),
            Command::CopyFen => {
                self.position(context).and_then(|position| share::copy_fen(context, position.fen()))
            }
            Command::CopyPgn => share::copy_pgn(context, self.game),
            Command::Setup => {
                self.position(context).and_then(|position| new_game::set_up(context, &position))
            }
            _ => {
                self.excursion = shown.or(self.excursion.take());
                return None;
            }
        })
    }
}
