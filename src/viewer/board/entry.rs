//! A move on its way in: the line that it is typed on, or the piece that was picked up.

use crossterm::event::KeyCode;
use shakmaty::{Bitboard, Move, Piece, Square};

use super::{EntryView, misprint::Misprint};
use crate::{
    game::{Brush, Mark},
    picture::Scene,
    rules::{MoveNumber, Play, Position, Style},
    viewer::remark::{Hint, Ink, Remark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Square(Square),
    Hand(Piece),
}

impl Pick {
    pub(super) fn moves(self, position: &Position) -> impl Iterator<Item = Move> {
        position.legal_moves().into_iter().filter(move |legal| match self {
            Self::Square(square) => legal.from() == Some(square),
            Self::Hand(piece) => legal.is_put() && legal.role() == piece.role,
        })
    }
}

/// In Chess960 the king may land where it could also step, so castling goes to the rook.
pub(super) fn clicked_target(position: &Position, legal: Move) -> Square {
    match Play::Move(legal).squares() {
        Some((_, to)) if !position.castles_freely() => to,
        _ => legal.to(),
    }
}

/// A move that would not play, and why.
pub(super) struct RefusedMove {
    pub(super) typed: String,
    pub(super) why: String,
    /// Earlier moves whose change would make it legal, the likeliest first.
    pub(super) misprints: Vec<Misprint>,
}

#[derive(Default)]
pub(crate) struct Entry {
    /// One word, unless a move has been refused: then the words typed since wait behind it.
    pub(crate) text: String,
    /// The words that wait while the refused one is being corrected.
    pub(super) behind: String,
    /// After a space the line stays open although it is empty.
    pub(super) is_kept_open: bool,
    /// While Tab goes through the completions: what was typed before it.
    pub(super) stem: Option<String>,
    pub(super) refusal: Option<RefusedMove>,
    pub(crate) picked: Option<Pick>,
}

/// The word without a move number before it, as in `12.Nf3`, `12...` or `…Nf6`.
pub(super) fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

impl Entry {
    pub(crate) fn is_open(&self) -> bool {
        self.is_kept_open || !self.text.is_empty()
    }

    pub(crate) fn offers_misprint(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| !refusal.misprints.is_empty())
    }

    /// Sets the waiting words aside, so that the refused one can be typed again.
    pub(super) fn return_to_first_word(&mut self) {
        let (first, rest) = self.text.split_once(' ').unwrap_or((&self.text, ""));
        *self =
            Self { text: first.into(), behind: rest.trim().into(), is_kept_open: true, ..Self::default() };
    }

    pub(crate) fn close(&mut self) {
        *self = Self::default();
    }

    /// The legal moves that fit what is being typed.
    pub(super) fn completions(&self, position: &Position, style: Style) -> Vec<(Play, String)> {
        let typed = without_number(self.stem.as_ref().unwrap_or(&self.text));
        let is_number = typed.starts_with(|c: char| c.is_ascii_digit()) && !typed.starts_with("0-");
        if typed.is_empty() || is_number || self.refusal.is_some() {
            return Vec::new();
        }
        let mut found = position.completions(typed, style);
        let mut letters = typed.chars();
        let with_capital: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        // Alone, `b` may be a pawn or a bishop. Nothing else in lower case starts both.
        if with_capital != typed {
            let as_piece = position.completions(&with_capital, style);
            let more: Vec<_> =
                as_piece.into_iter().filter(|completion| !found.contains(completion)).collect();
            found.extend(more);
        }
        found
    }

    /// Shows on the board where the picked piece or the typed move can go.
    pub(crate) fn draw_on(&self, scene: &mut Scene, position: &Position, style: Style) {
        if let Some(pick) = self.picked {
            if let Pick::Square(square) = pick {
                scene.selected = Some(square);
            }
            scene.targets = pick.moves(position).map(|legal| clicked_target(position, legal)).collect();
        }
        let found = self.completions(position, style);
        let exact = found.iter().find(|(_, text)| *text == self.text);
        match (exact, &found[..]) {
            (Some(&(play, _)), _) | (None, &[(play, _)]) => {
                scene.marks.extend(Mark::of_play(play, Brush::Green))
            }
            _ => {
                scene.targets |=
                    found.iter().filter_map(|(play, _)| Some(play.squares()?.1)).collect::<Bitboard>()
            }
        }
    }

    /// What is wrong with the refused move, and what could be done about it.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let Some(refusal) = &self.refusal else { return Vec::new() };
        let mut remarks = vec![Remark::new(&refusal.why, Ink::Bad)];
        if let Some(misprint) = refusal.misprints.first() {
            let question = format!(
                "Was {} really {}? Then it plays. Tab changes that.",
                misprint.written, misprint.meant
            );
            remarks.push(Remark::new(question, Ink::Accent));
        }
        if refusal.misprints.len() > 1 {
            remarks
                .push(Remark::new(format!("Down shows {} more.", refusal.misprints.len() - 1), Ink::Faint));
        }
        remarks
    }

    pub(crate) fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.offers_misprint() {
            hints.push(Hint::key(KeyCode::Tab, "change the earlier move"));
        }
        if self.refusal.is_none() {
            hints.extend([Hint::plain("Space", "next move"), Hint::key(KeyCode::Tab, "complete")]);
            hints.extend([Hint::plain("1-0", "result"), Hint::key(KeyCode::Enter, "done")]);
        }
        hints.push(Hint::key(KeyCode::Esc, "cancel"));
        hints
    }

    pub(crate) fn view(&self, position: &Position, style: Style) -> Option<EntryView<'_>> {
        if !self.is_open() {
            return None;
        }
        let text = self.text.as_str();
        if !self.is_kept_open && text.parse::<MoveNumber>().is_ok() {
            let note = Remark::new("Enter jumps; add b for Black's move", Ink::Faint);
            return Some(EntryView { label: "Go to move".into(), text, note });
        }
        let words: Vec<_> = self.completions(position, style).into_iter().map(|(_, word)| word).collect();
        let word = without_number(text);
        let note = if self.refusal.is_some() {
            Remark::new("will not play; Left goes back to it", Ink::Bad)
        } else if !self.behind.is_empty() {
            Remark::new(format!("then {}", self.behind), Ink::Faint)
        } else if !words.is_empty() {
            Remark::new(words.join("  "), Ink::Note)
        } else if let Ok(play) = position.parse_move(word, style.language) {
            Remark::new(position.spell(play, style), Ink::Faint)
        } else if word.is_empty() || word.starts_with(|c: char| c.is_ascii_digit()) {
            Remark::new("", Ink::Faint)
        } else {
            Remark::new("no legal move starts so", Ink::Faint)
        };
        Some(EntryView { label: position.move_number().dotted(), text, note })
    }
}
