//! The search for material.

use std::io;

use shakmaty::{ByRole, Role};

use super::{Builder, Hit, Test};
use crate::{
    collection::{Block, Needs},
    rules::{Position, Variant},
};

/// Exactly these pieces, with either side as White.
struct Material {
    sides: [ByRole<u8>; 2],
    /// Whether the games of a variant count, as they do when one is named.
    counts_variants: bool,
}

pub(super) fn material(builder: &mut Builder, value: &str) -> Result<(), String> {
    let count = |side: &str| {
        let mut pieces = ByRole::<u8>::default();
        for letter in side.trim().chars() {
            let role = Role::from_char(letter)?;
            pieces[role] = pieces[role].checked_add(1)?;
        }
        Some(pieces)
    };
    let sides =
        value.split_once(['v', 'V', '-']).and_then(|(ours, theirs)| Some([count(ours)?, count(theirs)?]));
    let sides = sides.ok_or("expected chess pieces such as KRPvKR; material search is for chess only")?;
    builder.require(Material { sides, counts_variants: builder.variant.is_some() });
    Ok(())
}

impl Material {
    fn is_in(&self, position: &Position) -> bool {
        let counts =
            position.as_chess().is_some() || (self.counts_variants && position.variant() != Variant::Dobutsu);
        let pieces = position.board().material();
        counts && (self.sides == [pieces.white, pieces.black] || self.sides == [pieces.black, pieces.white])
    }
}

impl Test for Material {
    fn needs(&self) -> Needs {
        Needs::LINES
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let wanted: usize = self.sides.iter().flat_map(ByRole::iter).map(|&count| usize::from(count)).sum();
        block.lines()?.retain(hits, |hit, line| {
            let [white, black] = line.outline.left.pieces;
            if line.outline.is_standard && usize::from(white + black) > wanted {
                return false;
            }
            let found = line
                .replay(|_, position| position.board().occupied().count() == wanted && self.is_in(position));
            hit.ply = hit.ply.or(found.as_ref().map(|(ply, _)| *ply as u32));
            found.is_some()
        })
    }
}
