//! Questions about a line: where things happen in it, and where a piece went.

use std::collections::HashMap;

use shakmaty::{Bitboard, Color, Move, Role, Square};

use super::{Game, Line, SnapshotId};
use crate::{
    rules::{OPENING_PLIES, Opening, Play, Position, Style},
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

impl Game {
    /// The main line's last position that has a name, with its ply. `name_of` is one of `Opening`'s lookups.
    pub(crate) fn last_named(&self, name_of: fn(&Position) -> Option<Opening>) -> Option<(usize, Opening)> {
        let opening = self.main_line().enumerate().take(OPENING_PLIES + 1);
        opening.filter_map(|(ply, id)| Some((ply, name_of(&self[id].position)?))).last()
    }
}

impl Landmark {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Capture => "capture".into(),
            Self::Check => "check".into(),
            Self::Promotion => "promotion".into(),
            Self::QueenTrade => "queen trade".into(),
            Self::Comment => "comment".into(),
            Self::Fork => "fork in the tree".into(),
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

/// How many queens, rooks, bishops and knights are on the board.
fn pieces_left(position: &Position) -> usize {
    let board = position.board();
    (board.occupied() & !board.pawns() & !board.kings()).count()
}

impl Line {
    /// The first ply with at most ten pieces beside kings and pawns, or with a back rank mostly developed.
    pub(crate) fn middlegame(&self, game: &Game) -> Option<usize> {
        self.snapshots().iter().position(|&id| {
            let position = &game[id].position;
            let at_home = |color: Color| position.board().by_color(color) & Bitboard::from(color.backrank());
            pieces_left(position) <= 10 || Color::ALL.into_iter().any(|color| at_home(color).count() < 4)
        })
    }

    /// The first ply with at most six pieces beside kings and pawns.
    pub(crate) fn endgame(&self, game: &Game) -> Option<usize> {
        self.snapshots().iter().position(|&id| pieces_left(&game[id].position) <= 6)
    }

    /// Each ply at which the piece now on `square` arrived somewhere, and where, over the whole line.
    pub(crate) fn route(&self, game: &Game, square: Square) -> Vec<(usize, Square)> {
        let snapshots = self.snapshots();
        let mut route = Vec::new();
        let mut at = square;
        // The ply at which the piece was dropped, or else the start.
        let mut entered = 0;
        for ply in (1..=self.ply()).rev() {
            let Some(hop) = hops(game[snapshots[ply]].played()).into_iter().find(|hop| hop.to == at) else {
                continue;
            };
            let Some(from) = hop.from else {
                entered = ply;
                break;
            };
            route.push((ply, at));
            at = from;
        }
        route.push((entered, at));
        route.reverse();
        at = square;
        let owner = game[self.cursor()].position.board().color_at(square);
        for (ply, &id) in snapshots.iter().enumerate().skip(self.ply() + 1) {
            if let Some(hop) = hops(game[id].played()).into_iter().find(|hop| hop.from == Some(at)) {
                route.push((ply, hop.to));
                at = hop.to;
            }
            if game[id].position.board().color_at(at) != owner {
                break;
            }
        }
        route
    }
}

/// The way of one piece in a half-move.
struct Hop {
    /// None for a drop.
    from: Option<Square>,
    to: Square,
}

/// The pieces that a half-move moves: two in castling, and none in a null move.
fn hops(play: Option<Play>) -> Vec<Hop> {
    let mut hops = Vec::new();
    if let Some((from, to)) = play.and_then(Play::squares) {
        hops.push(Hop { from, to });
    }
    if let Some(Play::Move(played)) = play
        && let Some(side) = played.castling_side()
    {
        let rook = played.to();
        hops.push(Hop { from: Some(rook), to: Square::from_coords(side.rook_to_file(), rook.rank()) });
    }
    hops
}

impl Game {
    /// For each snapshot, the next one in another line that has the same position.
    pub(crate) fn transpositions(&self) -> HashMap<SnapshotId, SnapshotId> {
        let mut links = HashMap::new();
        // Lines that reach a position at different moves are left out: that is mostly repetition. So
        // only a half-move that several lines have is looked at.
        let mut by_position = HashMap::<_, Vec<SnapshotId>>::new();
        let mut at_this_ply = vec![SnapshotId::ROOT];
        let mut at_next_ply = Vec::new();
        while !at_this_ply.is_empty() {
            if let [only] = &mut at_this_ply[..] {
                *only =
                    self.onward(*only).skip(1).take_while(|&id| self.is_plain(id)).last().unwrap_or(*only);
            }
            for &id in &at_this_ply {
                let position = &self[id].position;
                if at_this_ply.len() > 1 {
                    by_position.entry((position.key(), position.move_number().number)).or_default().push(id);
                }
                at_next_ply.extend_from_slice(self[id].children());
            }
            std::mem::swap(&mut at_this_ply, &mut at_next_ply);
            at_next_ply.clear();
        }
        for alike in by_position.values().filter(|alike| alike.len() > 1) {
            for (place, &id) in alike.iter().enumerate() {
                let next = alike[(place + 1) % alike.len()];
                if self[id].position == self[next].position {
                    links.insert(id, next);
                }
            }
        }
        links
    }
}
