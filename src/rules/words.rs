//! Moves and positions in words, for screen readers.

use shakmaty::{Color, Move, Role};

use super::{Play, Position, Variant};

pub(crate) fn color_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

fn way_in_words(played: Move, variant: Variant) -> String {
    if let Some(side) = played.castling_side() {
        return format!("castles {}", if side.is_king_side() { "kingside" } else { "queenside" });
    }
    let piece = variant.role_name(played.role());
    let to = played.to();
    let Some(from) = played.from() else { return format!("drops {piece} on {to}") };
    let mut words = match played.capture() {
        Some(taken) => format!("{piece} {from} takes {} on {to}", variant.role_name(taken)),
        None => format!("{piece} {from} to {to}"),
    };
    if played.is_en_passant() {
        words += " en passant";
    }
    if let Some(role) = played.promotion() {
        words += &format!(", promotes to {}", variant.role_name(role));
    }
    words
}

pub(crate) fn move_in_words(before: &Position, play: Play) -> String {
    let mut words = match play {
        Play::Move(played) => way_in_words(played, before.variant()),
        Play::Null => "passes".into(),
    };
    if before.after(play).checked_king().is_some() {
        words += ", check";
    }
    format!("Move {}, {}: {words}.", before.move_number().number, color_name(before.turn()))
}

pub(crate) fn position_in_words(position: &Position) -> String {
    let mut words = String::new();
    for color in [Color::White, Color::Black] {
        let mut groups = Vec::new();
        for role in Role::ALL.into_iter().rev() {
            let squares = position.board().by_piece(role.of(color)).into_iter();
            let mut places: Vec<_> = squares.map(|square| square.to_string()).collect();
            let held = position.pockets().map_or(0, |pockets| pockets[color][role]);
            if held > 0 {
                places.push(format!("{held} in hand"));
            }
            if !places.is_empty() {
                let plural = if places.len() > 1 || held > 1 { "s" } else { "" };
                groups.push(format!("{}{plural} {}", position.variant().role_name(role), places.join(", ")));
            }
        }
        words += &format!("{}: {}.\n", color_name(color), groups.join("; "));
    }
    words + color_name(position.turn()) + " to move."
}

/// How the game has ended, or whose move it is.
pub(crate) fn state_in_words(position: &Position) -> String {
    position.ending().map_or(format!("{} to move", color_name(position.turn())), |ending| ending.to_string())
}
