//! Setting up a position by hand.

use crossterm::event::KeyCode;
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use crate::{
    app::{
        Context, Done, NewGame, Target,
        actions::{games, new_game},
    },
    game::Game,
    picture::Scene,
    rules::{Language, Position, Variant, parse_fen},
};

struct Castling {
    fen_letter: char,
    king: Square,
    rook: Square,
}

const CASTLINGS: [Castling; 4] = [
    Castling { fen_letter: 'K', king: Square::E1, rook: Square::H1 },
    Castling { fen_letter: 'Q', king: Square::E1, rook: Square::A1 },
    Castling { fen_letter: 'k', king: Square::E8, rook: Square::H8 },
    Castling { fen_letter: 'q', king: Square::E8, rook: Square::A8 },
];

pub(crate) struct Setup {
    /// Its `selected` square is the cursor.
    pub(crate) scene: Scene,
    pub(crate) turn: Color,
    /// What a click puts down.
    pub(crate) brush: Piece,
    pub(crate) language: Language,
    wants_castling: [bool; 4],
    /// The form to go back to; with none, the position becomes a game of the file.
    form: Option<NewGame>,
}

pub(in crate::app) fn open_setup(context: &mut Context, position: &Position, form: Option<NewGame>) -> Done {
    let scene = Scene::of_position(position, context.bottom(), context.settings.theme);
    let rights = position
        .as_chess()
        .map_or(Bitboard::FULL, |chess| shakmaty::Position::castles(chess).castling_rights());
    context.open_dialog(Setup {
        scene: Scene { check: None, pockets: None, selected: Some(Square::B2), ..scene },
        turn: position.turn(),
        brush: Color::White.pawn(),
        language: context.style().language,
        wants_castling: CASTLINGS.map(|castling| rights.contains(castling.rook)),
        form,
    })
}

impl Setup {
    pub(crate) fn roles(&self) -> Vec<Role> {
        let letters = Language::English.letters(self.scene.variant);
        Role::ALL.into_iter().rev().filter(|&role| letters.letter(role) != ' ').collect()
    }

    /// For each castling right: whether it holds, if the king and rook are where it could.
    pub(crate) fn castlings(&self) -> [Option<bool>; 4] {
        std::array::from_fn(|index| {
            let castling = &CASTLINGS[index];
            let color = Color::from_white(castling.fen_letter.is_uppercase());
            let board = &self.scene.board;
            let is_possible = board.piece_at(castling.king) == Some(color.king())
                && board.piece_at(castling.rook) == Some(color.rook())
                && self.scene.variant != Variant::Antichess;
            is_possible.then_some(self.wants_castling[index])
        })
    }

    fn fen_of_rank(&self, rank: u32) -> String {
        let letters = Language::English.letters(self.scene.variant);
        let (files, _) = self.scene.size();
        let squares: Vec<_> =
            (0..files).map(|file| self.scene.board.piece_at(Square::new(rank * 8 + file))).collect();
        let mut text = String::new();
        for run in squares.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => text.push(letters.piece_letter(piece)),
                None => text += &run.len().to_string(),
            }
        }
        text
    }

    pub(crate) fn position(&self) -> Result<Position, String> {
        let (_, ranks) = self.scene.size();
        let placement: Vec<_> = (0..ranks).rev().map(|rank| self.fen_of_rank(rank)).collect();
        let held = CASTLINGS.iter().zip(self.castlings()).filter(|&(_, holds)| holds == Some(true));
        let mut rights: String = held.map(|(castling, _)| castling.fen_letter).collect();
        if rights.is_empty() {
            rights.push('-');
        }
        let fen = format!("{} {} {rights} - 0 1", placement.join("/"), self.turn.char());
        parse_fen(&fen, Some(self.scene.variant)).map_err(|fault| fault.to_string())
    }

    /// Puts the brush's piece on the cursor, or takes the same piece off.
    fn stamp(&mut self) {
        if let Some(square) = self.scene.selected
            && self.scene.board.remove_piece_at(square) != Some(self.brush)
        {
            self.scene.board.set_piece_at(square, self.brush);
        }
    }

    fn move_cursor(&mut self, right: i32, down: i32) {
        let (column, row) = self.scene.place_of(self.scene.selected.unwrap_or(Square::A1));
        if let Some(square) =
            self.scene.square_at(column.wrapping_add_signed(right), row.wrapping_add_signed(down))
        {
            self.scene.selected = Some(square);
        }
    }

    pub(super) fn clicked(mut self, target: Target) -> Self {
        match target {
            Target::Piece(piece) => self.brush = piece,
            Target::Square(square) => {
                self.scene.selected = Some(square);
                self.stamp();
            }
            _ => {}
        }
        self
    }

    pub(super) fn cancel(self, context: &mut Context) -> Done {
        self.form.map_or(Ok(()), |form| new_game::ask_again(context, form))
    }

    fn accept(self, context: &mut Context) -> Done {
        match (self.position(), self.form.clone()) {
            (Ok(start), Some(form)) => new_game::ask_again(context, NewGame { start: Some(start), ..form }),
            (Ok(start), None) => {
                context.dialogs.clear();
                games::add(context, vec![Game::new(start).into()])?;
                context.said("The position is set up as a new game: type its moves")
            }
            (Err(fault), _) => {
                context.open_dialog(self)?;
                Err(format!("Not a legal position yet: {fault}"))
            }
        }
    }

    pub(super) fn key(mut self, context: &mut Context, code: KeyCode) -> Done {
        let letters = self.language.letters(self.scene.variant);
        match code {
            KeyCode::Enter => return self.accept(context),
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -1),
            KeyCode::Down => self.move_cursor(0, 1),
            KeyCode::Tab => self.turn = !self.turn,
            KeyCode::Delete | KeyCode::Backspace if let Some(square) = self.scene.selected => {
                self.scene.board.discard_piece_at(square);
            }
            KeyCode::Home => self.scene.board = Position::start(self.scene.variant).board().clone(),
            KeyCode::End => self.scene.board = Board::empty(),
            KeyCode::Char(digit @ '1'..='4') => self.wants_castling[digit as usize - '1' as usize] ^= true,
            KeyCode::Char(' ') => self.stamp(),
            KeyCode::Char(letter) if let Some(role) = letters.role(letter.to_ascii_uppercase()) => {
                self.brush = role.of(Color::from_white(letter.is_uppercase()));
                self.stamp();
            }
            _ => {}
        }
        context.open_dialog(self)
    }
}
