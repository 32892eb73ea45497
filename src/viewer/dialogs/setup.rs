//! Setting up a position by hand.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{
    layout::{Rect, Size},
    text::Span,
};
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use super::accept_or_cancel;
use crate::{
    picture::Scene,
    rules::{Language, Position, Variant, color_name, parse_fen},
    viewer::{
        canvas::{BOLD, CHOSEN, Canvas, Ink, piece_badge, take_left, take_top},
        context::{Context, Dialog, Done},
        keymap::Keymap,
        pointer::Target,
        remark::Hint,
    },
};

struct Castling {
    name: &'static str,
    fen_letter: char,
    king: Square,
    rook: Square,
}

const CASTLINGS: [Castling; 4] = [
    Castling { name: "White castles short", fen_letter: 'K', king: Square::E1, rook: Square::H1 },
    Castling { name: "White castles long", fen_letter: 'Q', king: Square::E1, rook: Square::A1 },
    Castling { name: "Black castles short", fen_letter: 'k', king: Square::E8, rook: Square::H8 },
    Castling { name: "Black castles long", fen_letter: 'q', king: Square::E8, rook: Square::A8 },
];

/// Gets the position, or none if the editor was cancelled.
type OnEnd = Box<dyn FnOnce(&mut Context, Option<Position>) -> Done>;

struct Setup {
    /// Its `selected` square is the cursor.
    scene: Scene,
    turn: Color,
    /// What a click puts down.
    brush: Piece,
    language: Language,
    wants_castling: [bool; 4],
    on_end: OnEnd,
}

pub(crate) fn open_setup(
    context: &mut Context,
    position: &Position,
    on_end: impl FnOnce(&mut Context, Option<Position>) -> Done + 'static,
) -> Done {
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
        on_end: Box::new(on_end),
    })
}

impl Setup {
    fn roles(&self) -> Vec<Role> {
        let letters = Language::English.letters(self.scene.variant);
        Role::ALL.into_iter().rev().filter(|&role| letters.letter(role) != ' ').collect()
    }

    /// For each castling right: whether it holds, if the king and rook are where it could.
    fn castlings(&self) -> [Option<bool>; 4] {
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

    fn position(&self) -> Result<Position, String> {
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

    fn accept(self, context: &mut Context) -> Done {
        match self.position() {
            Ok(position) => (self.on_end)(context, Some(position)),
            Err(fault) => {
                context.open_dialog(self)?;
                Err(format!("Not a legal position yet: {fault}"))
            }
        }
    }
}

/// Each key that works now, and what it does.
fn keys(setup: &Setup) -> Vec<(KeyCode, String)> {
    let mut keys = vec![(KeyCode::Tab, format!("{} to move", color_name(setup.turn)))];
    for ((holds, Castling { name, .. }), digit) in setup.castlings().into_iter().zip(CASTLINGS).zip('1'..) {
        if let Some(holds) = holds {
            keys.push((KeyCode::Char(digit), format!("{name}: {}", if holds { "yes" } else { "no" })));
        }
    }
    keys.push((KeyCode::Delete, "Empty this square".into()));
    keys.push((KeyCode::End, "Empty the board".into()));
    keys.push((KeyCode::Home, "The starting position".into()));
    keys
}

impl Dialog for Setup {
    fn key(mut self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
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
        context.open_dialog(*self)
    }

    fn cancel(self: Box<Self>, context: &mut Context) -> Done {
        (self.on_end)(context, None)
    }

    fn click(mut self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Piece(piece)) => self.brush = piece,
            Some(Target::Square(square)) => {
                self.scene.selected = Some(square);
                self.stamp();
            }
            _ => {}
        }
        context.open_dialog(*self)
    }

    fn paste(self: Box<Self>, context: &mut Context, _: &str) -> Done {
        context.open_dialog(*self)?;
        Err("Finish or cancel this position first".into())
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        accept_or_cancel(Vec::new(), "done")
    }

    fn fills_screen(&self) -> bool {
        true
    }

    fn takes_a_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: Rect) {
        let scene = &self.scene;
        take_top(&mut area, 1);
        let Some(geometry) = canvas.fit(scene.size(), Size::new(area.width - 30, area.height), true) else {
            return;
        };
        let margin = area.width.saturating_sub(geometry.size().width + 50) / 2;
        take_left(&mut area, margin);
        let corner = take_left(&mut area, geometry.size().width + 2).as_position();
        canvas.board(scene.clone(), geometry, corner, true);
        area.width = area.width.min(48);
        canvas.heading(&mut area, "Set up a position", "", Ink::Accent);
        for color in [Color::White, Color::Black] {
            let mut row = take_top(&mut area, 1);
            for piece in self.roles().into_iter().map(|role| role.of(color)) {
                let letter = self.language.letters(scene.variant).piece_letter(piece);
                let letter = canvas.put(
                    &mut row,
                    Span::styled(letter.to_string(), if piece == self.brush { CHOSEN } else { BOLD }),
                );
                let badge = canvas.put(&mut row, piece_badge(scene.variant, piece, scene.theme, canvas.look));
                canvas.hit(letter.union(badge), Target::Piece(piece));
                take_left(&mut row, 1);
            }
        }
        let usage = "Move with the arrows and type a letter, or click a piece and then squares.";
        canvas.paragraph(&mut area, usage, canvas.ink(Ink::Faint));
        take_top(&mut area, 1);
        for (code, words) in keys(self) {
            let row = take_top(&mut area, 1);
            canvas
                .line(row, vec![canvas.span(format!("{:<5}", code.to_string()), Ink::Accent), words.into()]);
            canvas.hit(row, Target::Key(code));
        }
        take_top(&mut area, 1);
        match self.position() {
            Ok(position) => canvas.paragraph(&mut area, &position.fen(), canvas.ink(Ink::Good)),
            Err(fault) => {
                canvas.paragraph(&mut area, &format!("Not legal yet: {fault}"), canvas.ink(Ink::Bad))
            }
        }
    }

    fn words(&self) -> String {
        "The position editor needs the full screen. Type paste and a FEN.".into()
    }
}
