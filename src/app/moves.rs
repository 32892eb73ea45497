//! Entering a move: typed, or clicked.

use crossterm::event::KeyCode;
use shakmaty::{Bitboard, Move, Piece, Role, Square};

use super::{App, Menu, Outcome, keymap::starts_entry};
use crate::{
    game::BranchAs,
    rules::{MoveError, MoveNumber, Play, Position},
};

const LONGEST_ENTRY: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Square(Square),
    Hand(Piece),
}

/// A move or a move number on its way in.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) text: String,
    /// While Tab goes through the completions: what was typed before it.
    stem: Option<String>,
    pub(crate) picked: Option<Pick>,
}

impl Entry {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }
}

impl Pick {
    fn moves(self, position: &Position) -> impl Iterator<Item = Move> {
        position.legal_moves().into_iter().filter(move |m| match self {
            Self::Square(square) => m.from() == Some(square),
            Self::Hand(piece) => m.is_put() && m.role() == piece.role,
        })
    }

    pub(super) fn targets(self, position: &Position) -> Bitboard {
        self.moves(position).map(|m| clicked_target(position, m)).collect()
    }
}

/// In Chess960 the king may land where it could also step, so castling goes to the rook.
fn clicked_target(position: &Position, m: Move) -> Square {
    Play::Move(m).squares().filter(|_| !position.castles_freely()).map_or(m.to(), |(_, to)| to)
}

impl App {
    /// The legal moves that fit what is being typed.
    pub(crate) fn completions(&self) -> Vec<(Play, String)> {
        let typed = self.entry.stem.as_ref().unwrap_or(&self.entry.text);
        let is_number = typed.starts_with(|c: char| c.is_ascii_digit()) && !typed.starts_with("0-");
        if typed.is_empty() || is_number {
            Vec::new()
        } else {
            self.study.position().completions(typed, self.style())
        }
    }

    pub(super) fn entry_key(&mut self, code: KeyCode) -> Option<Outcome> {
        let is_typing = !self.entry.text.is_empty();
        match code {
            KeyCode::Char(' ') if is_typing => {}
            KeyCode::Char(c) if is_typing || starts_entry(c) => {
                self.autoplay.is_on = false;
                self.entry
                    .text
                    .extend((self.entry.text.len() < LONGEST_ENTRY && !c.is_control()).then_some(c));
            }
            _ if !is_typing => return None,
            KeyCode::Backspace => _ = self.entry.text.pop(),
            KeyCode::Esc => self.entry.clear(),
            KeyCode::Enter => {
                let text = std::mem::take(&mut self.entry).text;
                return Some(self.enter(&text));
            }
            KeyCode::Tab => {
                let found = self.completions();
                let current = found
                    .iter()
                    .position(|(_, text)| *text == self.entry.text)
                    .filter(|_| self.entry.stem.is_some());
                let (_, next) = found.iter().cycle().nth(current.map_or(0, |at| at + 1))?;
                let typed = std::mem::replace(&mut self.entry.text, next.clone());
                self.entry.stem.get_or_insert(typed);
                return Some(Ok(()));
            }
            _ => {
                self.entry.clear();
                return None;
            }
        }
        (self.entry.stem, self.entry.picked) = (None, None);
        Some(Ok(()))
    }

    pub(super) fn is_entry(&self, text: &str) -> bool {
        text.parse::<MoveNumber>().is_ok()
            || self.study.position().parse_move(text, self.style().language) != Err(MoveError::Unreadable)
    }

    /// Jumps to a typed number, or plays a typed move.
    pub(super) fn enter(&mut self, text: &str) -> Outcome {
        if let Ok(number) = text.parse() {
            return if self.training.is_some() {
                Err("Not during training: Esc ends it".into())
            } else {
                self.go_to_move(number)
            };
        }
        let position = self.study.position();
        let promotions =
            position.completions(text, self.style()).into_iter().filter_map(|(play, _)| play.as_move());
        let promotions: Vec<_> = promotions.filter(|m| m.is_promotion()).collect();
        match position.parse_move(text, self.style().language) {
            Ok(play) => self.play_move(play),
            Err(MoveError::Ambiguous(_))
                if promotions.len() > 1 && promotions.iter().all(|m| m.from() == promotions[0].from()) =>
            {
                self.ask_promotion(&promotions)
            }
            Err(why) => Err(format!("{text} is {why}")),
        }
    }

    fn ask_promotion(&mut self, moves: &[Move]) -> Outcome {
        let order = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King];
        let letters = self.style().language.letters(self.study.position().variant());
        let choices = order
            .into_iter()
            .filter_map(|role| Some((role, *moves.iter().find(|m| m.promotion() == Some(role))?)));
        let menu = choices.fold(Menu::new("Promote to"), |menu, (role, m)| {
            let name = self.study.position().variant().role_name(role);
            let label = super::capitalised(name);
            menu.keyed(letters.letter(role).to_ascii_lowercase(), label, move |app| {
                app.play_move(Play::Move(m))
            })
        });
        self.open_dialog(menu)
    }

    pub(super) fn click_square(&mut self, square: Square) -> Outcome {
        self.set_focus(self.focus.filter(|&(panel, _)| panel != super::Panel::Engine));
        let position = self.study.position();
        let picked = std::mem::take(&mut self.entry).picked;
        let goes_there = |m: &Move| m.to() == square || clicked_target(position, *m) == square;
        let moves: Vec<_> =
            picked.into_iter().flat_map(|pick| pick.moves(position)).filter(goes_there).collect();
        let is_own = |square| position.board().color_at(square) == Some(position.turn());
        match (&moves[..], picked) {
            ([only], _) => self.play_move(Play::Move(*only)),
            ([_, ..], _) => self.ask_promotion(&moves),
            (_, Some(Pick::Square(from))) if from == square => Ok(()),
            (_, Some(Pick::Square(from))) if is_own(from) && !is_own(square) => {
                self.enter(&format!("{from}{square}"))
            }
            (_, Some(Pick::Hand(piece))) if !is_own(square) => self.enter(
                format!("{}@{square}", self.style().language.letters(position.variant()).letter(piece.role))
                    .trim_start(),
            ),
            _ => {
                self.entry.picked = position.board().piece_at(square).map(|_| Pick::Square(square));
                Ok(())
            }
        }
    }

    pub(super) fn click_hand(&mut self, piece: Piece) -> Outcome {
        if piece.color != self.study.position().turn() {
            return Err(format!("It is {}'s move", crate::rules::color_name(!piece.color)));
        }
        self.entry.picked = Some(Pick::Hand(piece)).filter(|&pick| self.entry.picked != Some(pick));
        Ok(())
    }

    /// Plays a legal move at the cursor: a guess in training, else a move of the tree.
    pub(super) fn play_move(&mut self, play: Play) -> Outcome {
        let (game, from) = (&self.study.game, self.study.cursor());
        if let Some(reason) = &game.unplayable {
            return Err(format!("No move can be played: {reason}"));
        }
        if play == Play::Null && self.study.position().passed().is_none() {
            return Err("A side in check cannot pass".into());
        }
        if self.training.is_some() {
            return self.try_move(play);
        }
        let is_new = game.child_with(from, play).is_none();
        if let Some(ending) = self.game_over().filter(|_| is_new) {
            return Err(format!("The game is over. {ending}"));
        }
        let is_branch =
            is_new && (game[from].next().is_some() || (from == game.end() && game.result().is_known()));
        self.study.edit(|edit| edit.branch(from, &[play], BranchAs::Variation));
        self.autoplay.is_on = false;
        self.analyst.moved_to(self.study.cursor());
        if is_branch && self.study.seats.is_none() {
            self.say(format!(
                "A new variation: {} undoes, {} returns to the game",
                self.keymap.hint("undo"),
                self.keymap.hint("return")
            ));
        }
        self.arrived()?;
        self.announce_ending()
    }
}
