//! Moves and positions in words, for screen readers.

use shakmaty::{CastlingSide, Color, Role};

use super::{Play, Position};

pub(crate) fn color_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

pub(crate) fn move_in_words(before: &Position, play: Play) -> String {
    let name = |role| before.variant().role_name(role);
    let mut words = match play.as_move().map(|m| (m, m.from(), m.castling_side())) {
        None => "passes".into(),
        Some((_, _, Some(CastlingSide::KingSide))) => "castles kingside".into(),
        Some((_, _, Some(CastlingSide::QueenSide))) => "castles queenside".into(),
        Some((m, None, _)) => format!("drops {} on {}", name(m.role()), m.to()),
        Some((m, Some(from), _)) => {
            let way = m.capture().map_or("to".into(), |role| format!("takes {} on", name(role)));
            let promotion = m.promotion().map(|role| format!(", promotes to {}", name(role)));
            let passing = if m.is_en_passant() { " en passant" } else { "" };
            format!("{} {from} {way} {}{passing}{}", name(m.role()), m.to(), promotion.unwrap_or_default())
        }
    };
    if before.after(play).checked_king().is_some() {
        words += ", check";
    }
    format!("Move {}, {}: {words}.", before.move_number().number, color_name(before.turn()))
}

pub(crate) fn position_in_words(position: &Position) -> String {
    let mut words = String::new();
    for color in [Color::White, Color::Black] {
        let groups = Role::ALL.into_iter().rev().filter_map(|role| {
            let squares = position.board().by_piece(role.of(color)).into_iter();
            let mut places: Vec<_> = squares.map(|square| square.to_string()).collect();
            let held = position.pockets().map_or(0, |pockets| pockets[color][role]);
            places.extend((held > 0).then(|| format!("{held} in hand")));
            let plural = if places.len() > 1 || held > 1 { "s" } else { "" };
            let name = position.variant().role_name(role);
            (!places.is_empty()).then(|| format!("{name}{plural} {}", places.join(", ")))
        });
        words += &format!("{}: {}.\n", color_name(color), groups.collect::<Vec<_>>().join("; "));
    }
    words + color_name(position.turn()) + " to move."
}
