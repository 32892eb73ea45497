//! `material`: how many pieces each side has, as in `KRP*vKRP*`.

use shakmaty::{ByRole, Color, Role};

use super::value::BadValue;
use crate::{
    library::index::{Census, Losses, SLOTS, slot_of},
    rules::{Position, Variant},
};

const EXAMPLE: &str = "KRP*vKRP*";
const ANY_NUMBER: u8 = 64;
/// The order in which players name their pieces.
const BY_WORTH: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// The least and the most of each piece that a side may have.
#[derive(Clone, Copy, Default)]
struct CountRange {
    least: ByRole<u8>,
    most: ByRole<u8>,
}

/// The same for a whole board, by slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) least: [u8; SLOTS],
    most: [u8; SLOTS],
}

impl Bounds {
    pub(super) const ANY: Self = Self { least: [0; SLOTS], most: [ANY_NUMBER; SLOTS] };

    fn new(white: CountRange, black: CountRange) -> Self {
        let mut bounds = Self::ANY;
        for (color, side) in [(Color::White, white), (Color::Black, black)] {
            for role in Role::ALL {
                bounds.least[slot_of(role.of(color))] = side.least[role];
                bounds.most[slot_of(role.of(color))] = side.most[role];
            }
        }
        bounds
    }

    #[inline]
    pub(super) fn allow(&self, counts: &[u8; SLOTS]) -> bool {
        (0..SLOTS).fold(true, |all, slot| {
            all & (self.least[slot] <= counts[slot]) & (counts[slot] <= self.most[slot])
        })
    }

    #[inline]
    pub(super) fn has_enough(&self, counts: &[u8; SLOTS]) -> bool {
        (0..SLOTS).fold(true, |all, slot| all & (self.least[slot] <= counts[slot]))
    }

    /// What a game must have lost, if it ever was within the bounds.
    pub(super) fn losses(&self) -> Losses {
        Losses::of(|piece| self.most[slot_of(piece)].into())
    }

    /// Whether a game of chess with these pieces could still promote to enough of each.
    #[inline]
    pub(super) fn are_in_reach(&self, counts: &[u8; SLOTS]) -> bool {
        Color::ALL.into_iter().all(|color| {
            let slots = Role::ALL.map(|role| slot_of(role.of(color)));
            // Only a pawn can become a piece that is missing.
            let missing: u8 =
                slots[1..].iter().map(|&slot| self.least[slot].saturating_sub(counts[slot])).sum();
            counts[slots[0]] >= self.least[slots[0]] + missing
        })
    }

    /// The most that a game may have left at its end, if it ever was within the bounds.
    pub(super) fn most_left(&self) -> Census {
        let colors = [Color::White, Color::Black];
        let most = |role: Role, color| self.most[slot_of(role.of(color))];
        Census {
            pieces: colors.map(|color| {
                Role::ALL.into_iter().fold(0, |sum: u8, role| sum.saturating_add(most(role, color)))
            }),
            pawns: colors.map(|color| most(Role::Pawn, color)),
        }
    }
}

fn side(text: &str, letters: &str) -> Result<CountRange, BadValue> {
    let mut side = CountRange::default();
    for (at, letter) in letters.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let mistake = |reason: &str| {
            let part = &letters[at..at + letter.len_utf8()];
            BadValue::from(reason).at(part, text, EXAMPLE)
        };
        if letter == '*' {
            if !letters[..at].ends_with(char::is_alphabetic) {
                return Err(mistake("a * must follow a piece's letter"));
            }
            continue;
        }
        let role =
            Role::from_char(letter).ok_or_else(|| mistake("the pieces of chess are K, Q, R, B, N and P"))?;
        if letters[at + 1..].starts_with('*') {
            side.most[role] = ANY_NUMBER;
        } else if side.least.iter().sum::<u8>() == ANY_NUMBER {
            return Err(mistake("no board holds so many pieces"));
        } else {
            side.least[role] += 1;
            side.most[role] = side.most[role].max(side.least[role]);
        }
    }
    Ok(side)
}

/// The bounds with either side as White. Unless a variant is named, a side has a king without naming it.
pub(super) fn read(text: &str, variant: Option<Variant>) -> Result<Vec<Bounds>, BadValue> {
    let (first, second) = text
        .split_once(['v', 'V', '-'])
        .ok_or_else(|| format!("a v must part the two sides; a right one is \"{EXAMPLE}\""))?;
    let mut sides = [side(text, first)?, side(text, second)?];
    for side in &mut sides {
        if variant.is_none() && side.most.king == 0 {
            side.least.king = 1;
            side.most.king = 1;
        }
    }
    let mut both_ways = vec![Bounds::new(sides[0], sides[1]), Bounds::new(sides[1], sides[0])];
    both_ways.dedup();
    Ok(both_ways)
}

/// The typed filter for games that come to have this position's material. Dōbutsu has none.
pub(crate) fn material_term(position: &Position) -> Option<String> {
    let material = position.board().material();
    let letters = |side: ByRole<u8>| {
        BY_WORTH.map(|role| role.upper_char().to_string().repeat(side[role].into())).concat()
    };
    let term = format!("material:{}v{}", letters(material.white), letters(material.black));
    super::term_in_variant(position, &term)
}
