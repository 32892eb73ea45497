//! Setting up a position by hand.

use crossterm::event::{KeyCode, KeyEvent};
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use super::{App, Dialog, NewGame, Outcome, Screen, Study, Target};
use crate::{
    game::Game,
    picture::Scene,
    rules::{Language, Position, Variant, parse_fen},
};

/// Each right's FEN letter, and the squares of its king and rook.
const CASTLINGS: [(char, Square, Square); 4] = [
    ('K', Square::E1, Square::H1),
    ('Q', Square::E1, Square::A1),
    ('k', Square::E8, Square::H8),
    ('q', Square::E8, Square::A8),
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

impl Setup {
    pub(crate) fn roles(&self) -> Vec<Role> {
        let letters = Language::English.letters(self.scene.variant);
        Role::ALL.into_iter().rev().filter(|&role| letters.letter(role) != ' ').collect()
    }

    /// For each right: whether it holds, if the king and rook are where it could.
    pub(crate) fn castlings(&self) -> [Option<bool>; 4] {
        std::array::from_fn(|index| {
            let (letter, king, rook) = CASTLINGS[index];
            let (color, board) = (Color::from_white(letter.is_uppercase()), &self.scene.board);
            let is_possible =
                board.piece_at(king) == Some(color.king()) && board.piece_at(rook) == Some(color.rook());
            (is_possible && self.scene.variant != Variant::Antichess).then_some(self.wants_castling[index])
        })
    }

    pub(crate) fn position(&self) -> Result<Position, String> {
        let (scene, letters) = (&self.scene, Language::English.letters(self.scene.variant));
        let (files, ranks) = scene.size();
        let row = |rank: u32| {
            let cells: Vec<_> =
                (0..files).map(|file| scene.board.piece_at(Square::new(rank * 8 + file))).collect();
            let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].map_or(run.len().to_string(), |piece| letters.piece_letter(piece).into()))
                .collect::<String>()
        };
        let rights = CASTLINGS.iter().zip(self.castlings()).filter(|&(_, holds)| holds == Some(true));
        let rights = Some(rights.map(|((letter, ..), _)| letter).collect::<String>())
            .filter(|rights| !rights.is_empty());
        let placement = (0..ranks).rev().map(row).collect::<Vec<_>>().join("/");
        let fen = format!("{placement} {} {} - 0 1", self.turn.char(), rights.as_deref().unwrap_or("-"));
        parse_fen(&fen, Some(scene.variant)).map_err(|fault| fault.to_string())
    }

    /// Puts the brush's piece on the cursor, or takes the same piece off.
    fn stamp(&mut self) {
        let (Some(square), board) = (self.scene.selected, &mut self.scene.board) else { return };
        if board.remove_piece_at(square) != Some(self.brush) {
            board.set_piece_at(square, self.brush);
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
}

impl App {
    pub(super) fn open_setup(&mut self, form: Option<NewGame>) -> Outcome {
        let position = match &form {
            Some(form) => form.start.clone().unwrap_or_else(|| Position::start(form.variant)),
            None if self.screen == Screen::Board => self.study.position().clone(),
            None => Position::default(),
        };
        let scene = Scene::of_position(&position, self.bottom(), self.settings.theme);
        let scene = Scene { check: None, pockets: None, selected: Some(Square::B2), ..scene };
        let rights = position
            .as_chess()
            .map_or(Bitboard::FULL, |chess| shakmaty::Position::castles(chess).castling_rights());
        let wants_castling = CASTLINGS.map(|(.., rook)| rights.contains(rook));
        let (turn, brush, language) = (position.turn(), Color::White.pawn(), self.style().language);
        self.open_dialog(Dialog::Setup(Setup { scene, turn, brush, language, wants_castling, form }))
    }

    pub(super) fn setup_key(&mut self, mut setup: Setup, key: KeyEvent) -> Outcome {
        let scene = &mut setup.scene;
        let (column, row) = scene.place_of(scene.selected.unwrap_or(Square::A1));
        let step = |right: i32, down: i32| {
            scene
                .square_at(column.wrapping_add_signed(right), row.wrapping_add_signed(down))
                .or(scene.selected)
        };
        let letters = setup.language.letters(scene.variant);
        match key.code {
            KeyCode::Esc => return setup.form.map_or(Ok(()), |form| self.new_game_menu(Some(form))),
            KeyCode::Enter => match (setup.position(), setup.form.clone()) {
                (Ok(start), Some(form)) => {
                    return self.new_game_menu(Some(NewGame { start: Some(start), ..form }));
                }
                (Ok(start), None) => {
                    self.dialogs.clear();
                    self.add_study(Study::from(Game::new(start)).unsaved());
                    return self.said("The position is set up as a new game: type its moves");
                }
                (Err(fault), _) => self.warn(format!("Not a legal position yet: {fault}")),
            },
            KeyCode::Left => scene.selected = step(-1, 0),
            KeyCode::Right => scene.selected = step(1, 0),
            KeyCode::Up => scene.selected = step(0, -1),
            KeyCode::Down => scene.selected = step(0, 1),
            KeyCode::Tab => setup.turn = !setup.turn,
            KeyCode::Delete | KeyCode::Backspace => {
                scene.selected.into_iter().for_each(|square| scene.board.discard_piece_at(square))
            }
            KeyCode::Home => scene.board = Position::start(scene.variant).board().clone(),
            KeyCode::End => scene.board = Board::empty(),
            KeyCode::Char(digit @ '1'..='4') => setup.wants_castling[digit as usize - '1' as usize] ^= true,
            KeyCode::Char(' ') => setup.stamp(),
            KeyCode::Char(letter) if let Some(role) = letters.role(letter.to_ascii_uppercase()) => {
                setup.brush = role.of(Color::from_white(letter.is_uppercase()));
                setup.stamp();
            }
            _ => {}
        }
        self.open_dialog(Dialog::Setup(setup))
    }
}
