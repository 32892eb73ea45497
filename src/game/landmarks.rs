//! Questions about a line: where things happen in it, and where a piece went.

use shakmaty::{Bitboard, Color, Move, Role, Square};

use super::{Game, Line, SnapshotId};
use crate::{
    rules::{Play, Position, Style},
    text::folded,
};

/// A kind of move worth jumping to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Landmark {
    Capture,
    Check,
    Promotion,
    QueenTrade,
    Comment,
    Fork,
    /// A move that changes what stands on the square.
    Square(Square),
    /// Text in a move or its comments, whatever its case and accents.
    Text(String),
}

impl Landmark {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Capture => "capture".into(),
            Self::Check => "check".into(),
            Self::Promotion => "promotion".into(),
            Self::QueenTrade => "queen trade".into(),
            Self::Comment => "comment".into(),
            Self::Fork => "fork".into(),
            Self::Square(square) => format!("change on {square}"),
            Self::Text(text) => format!("match for “{text}”"),
        }
    }

    fn is_at(&self, game: &Game, id: SnapshotId, style: Style) -> bool {
        let snapshot = &game[id];
        let played = snapshot.played().and_then(Play::as_move);
        let prose = || snapshot.notes().prose_before() + &snapshot.notes().prose();
        match self {
            Self::Capture => played.is_some_and(Move::is_capture),
            Self::Check => snapshot.position.checked_king().is_some(),
            Self::Promotion => played.is_some_and(Move::is_promotion),
            Self::QueenTrade => {
                let takes_queen = |id: SnapshotId| {
                    game[id].played().and_then(Play::as_move).and_then(Move::capture) == Some(Role::Queen)
                };
                // The answer may come after a check or two in between.
                takes_queen(id) && game.onward(id).skip(1).step_by(2).take(2).any(takes_queen)
            }
            Self::Comment => !prose().is_empty(),
            Self::Fork => snapshot.children().len() > 1,
            Self::Square(square) => snapshot.parent().is_some_and(|parent| {
                game[parent].position.differences(&snapshot.position).contains(*square)
            }),
            Self::Text(text) => {
                game.spell(id, style).contains(text.as_str()) || folded(&prose()).contains(&folded(text))
            }
        }
    }

    /// The nearest such snapshot after or before the cursor. Text is sought in the whole tree and
    /// wraps around; the others keep to the line.
    pub(crate) fn seek(&self, game: &Game, line: &Line, forward: bool, style: Style) -> Option<SnapshotId> {
        let mut ahead: Vec<_> = match self {
            Self::Text(_) => {
                let mut all: Vec<_> = game.all().collect();
                let here = all.iter().position(|&id| id == line.cursor())?;
                all.rotate_left(here + usize::from(forward));
                all
            }
            _ if forward => line.snapshots()[line.ply() + 1..].to_vec(),
            _ => line.snapshots()[..line.ply()].to_vec(),
        };
        if !forward {
            ahead.reverse();
        }
        ahead.into_iter().find(|&id| self.is_at(game, id, style))
    }
}

fn officers(position: &Position) -> usize {
    let board = position.board();
    (board.occupied() & !board.pawns() & !board.kings()).count()
}

impl Line {
    /// The first ply with ten officers or fewer, or with a back rank mostly developed.
    pub(crate) fn middlegame(&self, game: &Game) -> Option<usize> {
        self.snapshots().iter().position(|&id| {
            let position = &game[id].position;
            let at_home = |color: Color| position.board().by_color(color) & Bitboard::from(color.backrank());
            officers(position) <= 10 || Color::ALL.into_iter().any(|color| at_home(color).count() < 4)
        })
    }

    /// The first ply with six officers or fewer.
    pub(crate) fn endgame(&self, game: &Game) -> Option<usize> {
        self.snapshots().iter().position(|&id| officers(&game[id].position) <= 6)
    }

    /// Each ply at which the piece now on `square` arrived somewhere, and where, over the whole line.
    pub(crate) fn route(&self, game: &Game, square: Square) -> Vec<(usize, Square)> {
        let snapshots = self.snapshots();
        let mut route = Vec::new();
        let (mut at, mut born) = (square, 0);
        for ply in (1..=self.ply()).rev() {
            match hops(game[snapshots[ply]].played()).find(|&(_, to)| to == at) {
                Some((Some(from), to)) => {
                    route.push((ply, to));
                    at = from;
                }
                Some((None, _)) => {
                    born = ply;
                    break;
                }
                None => {}
            }
        }
        route.push((born, at));
        route.reverse();
        at = square;
        let owner = game[self.cursor()].position.board().color_at(square);
        for (ply, &id) in snapshots.iter().enumerate().skip(self.ply() + 1) {
            if let Some((_, to)) = hops(game[id].played()).find(|&(from, _)| from == Some(at)) {
                route.push((ply, to));
                at = to;
            }
            if game[id].position.board().color_at(at) != owner {
                break;
            }
        }
        route
    }
}

/// Each piece's way in a half-move: castling moves two.
fn hops(play: Option<Play>) -> impl Iterator<Item = (Option<Square>, Square)> {
    let rook = play.and_then(Play::as_move).and_then(|m| {
        Some((Some(m.to()), Square::from_coords(m.castling_side()?.rook_to_file(), m.to().rank())))
    });
    play.and_then(Play::squares).into_iter().chain(rook)
}

impl Game {
    /// For each snapshot, the next one in another line that has the same position.
    pub(crate) fn transpositions(&self) -> std::collections::HashMap<SnapshotId, SnapshotId> {
        if self.main_line().count() == self.id_bound() {
            return Default::default();
        }
        // Lines that reach a position at different moves are left out: that is mostly repetition.
        let mut keyed: Vec<_> = (self.all())
            .map(|id| ((self[id].position.key(), self[id].position.move_number().number), id))
            .collect();
        keyed.sort_by_key(|&(key, _)| key);
        let twins = keyed.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        twins
            .flat_map(|group| group.iter().zip(group.iter().cycle().skip(1)))
            .map(|(from, to)| (from.1, to.1))
            .filter(|&(from, to)| self[from].position == self[to].position)
            .collect()
    }
}
