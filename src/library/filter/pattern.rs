//! `pieces`, `material` and `structure`, which hold in the same position, and `for`.

use std::io;

use shakmaty::{Bitboard, Color, File, Rank};

use super::{
    FilterBuilder, Hit, Test,
    material::{self, Bounds},
    pieces::{self, PieceArrival, PieceTerm},
    structure::Structure,
    value::BadValue,
};
use crate::library::{
    Block,
    index::{Census, GonePawns, Losses, MainLine, Outline, Placement, Replay, slot_of},
};

/// The values of the three filters, in the order given.
#[derive(Default)]
pub(super) struct PatternParts {
    pieces: Vec<Vec<PieceTerm>>,
    materials: Vec<Vec<Bounds>>,
    structures: Vec<Structure>,
    /// In how many positions in a row they must hold.
    pub(super) stretch: Option<usize>,
}

pub(super) fn pieces(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let mut terms = pieces::read(value)?;
    if builder.mirrors() {
        terms = terms.into_iter().map(PieceTerm::mirrored).collect();
    }
    builder.pattern.pieces.push(terms);
    Ok(())
}

pub(super) fn material(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    builder.pattern.materials.push(material::read(value, builder.variant)?);
    Ok(())
}

pub(super) fn structure(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let structure = Structure::read(value)?;
    let structure = if builder.mirrors() { structure.mirrored() } else { structure };
    builder.pattern.structures.push(structure);
    Ok(())
}

pub(super) fn stretch(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let positions = value.parse().ok().filter(|&positions| positions > 0);
    let positions = positions.ok_or("expected a number of positions in a row, such as 6")?;
    builder.pattern.stretch = builder.pattern.stretch.max(Some(positions));
    Ok(())
}

/// A filter's value for the nth pattern. Its last value goes with every later pattern.
fn nth<T: Clone>(values: &[T], n: usize) -> Option<T> {
    values.get(n).or(values.last()).cloned()
}

impl PatternParts {
    /// One pattern, and one more for each time that a filter is repeated.
    pub(super) fn patterns(&self, counts_variants: bool) -> Vec<Pattern> {
        let patterns = self.pieces.len().max(self.materials.len()).max(self.structures.len());
        let pattern = |n| {
            let pieces = nth(&self.pieces, n).unwrap_or_default();
            let structure = nth(&self.structures, n);
            let mut materials = nth(&self.materials, n).unwrap_or(vec![Bounds::ANY]);
            let mut demands: Vec<_> = pieces.iter().map(PieceTerm::demand).collect();
            let mut pawn_places: Vec<_> = pieces.iter().filter_map(PieceTerm::pawn_place).collect();
            for (color, pawns) in
                [Color::White, Color::Black].into_iter().zip(structure.iter().flat_map(|it| it.0))
            {
                demands.push((color.pawn(), pawns.count()));
                pawn_places.extend(pawns.into_iter().map(|square| (color.pawn(), square.into())));
            }
            for (piece, count) in demands {
                for bounds in &mut materials {
                    bounds.least[slot_of(piece)] = bounds.least[slot_of(piece)].max(count as u8);
                }
            }
            let origins =
                pawn_places.into_iter().map(|(pawn, place)| (slot_of(pawn), pawn_origins(pawn.color, place)));
            Pattern {
                ends: materials
                    .iter()
                    .map(|bounds| End { most_left: bounds.most_left(), losses: bounds.losses() })
                    .collect(),
                gone_pawns: structure.map_or(GonePawns::new(u16::MAX), Structure::gone_pawns),
                pawn_origins: origins.collect(),
                arrivals: pieces.iter().filter_map(PieceTerm::needed_arrival).collect(),
                materials,
                pieces,
                structure,
                stretch: self.stretch.unwrap_or(1),
                counts_variants,
            }
        };
        (0..patterns).map(pattern).collect()
    }
}

/// The squares from which a pawn could ever come to stand on a place.
fn pawn_origins(color: Color, place: Bitboard) -> Bitboard {
    let back = color.fold_wb(-8, 8);
    let mut origins = place;
    for _ in Rank::ALL {
        let behind = origins.shift(back);
        origins |= behind
            | (behind & !Bitboard::from(File::A)).shift(-1)
            | (behind & !Bitboard::from(File::H)).shift(1);
    }
    origins
}

/// What the outline of a game says, if the game has had some material.
struct End {
    most_left: Census,
    losses: Losses,
}

pub(super) struct Pattern {
    /// One of them must hold. They also have what the pieces and the structure demand.
    materials: Vec<Bounds>,
    pieces: Vec<PieceTerm>,
    structure: Option<Structure>,
    stretch: usize,
    /// Whether the games of a variant count, as they do when one is named.
    counts_variants: bool,
    /// One for each of the materials.
    ends: Vec<End>,
    /// Those of the structure.
    gone_pawns: GonePawns,
    /// For each pawn asked for: its slot, and the squares from which it could still get there.
    pawn_origins: Vec<(usize, Bitboard)>,
    arrivals: Vec<PieceArrival>,
}

impl Pattern {
    #[inline]
    fn is_allowed_by(&self, outline: &Outline) -> bool {
        let allows_structure = outline.departures.start_with(self.gone_pawns);
        let allows = |end: &End| outline.left.is_within(end.most_left) & outline.losses.include(end.losses);
        !outline.is_standard || (allows_structure && self.ends.iter().any(allows))
    }

    /// Whether the line's moves go to the places asked for, which takes no board to see.
    fn has_arrivals_of(&self, line: MainLine) -> bool {
        if self.arrivals.is_empty() || !line.outline.is_standard {
            return true;
        }
        let targets = line.targets();
        self.arrivals.iter().all(|arrival| targets[arrival.color].intersects(arrival.place))
    }

    /// Whether a game of chess could still come to match. Pawns never go back, nor come anew.
    #[inline]
    fn is_in_reach(&self, placement: &Placement, outline: &Outline) -> bool {
        let counts = placement.counts();
        let can_have = |bounds: &Bounds| {
            bounds.has_enough(counts) || (outline.has_promotion && bounds.are_in_reach(counts))
        };
        self.pawn_origins.iter().all(|&(slot, origins)| placement.squares(slot).intersects(origins))
            && self.materials.iter().any(can_have)
    }

    /// The ply at which the first long enough stretch starts.
    fn first_in(&self, mut replay: Replay, outline: &Outline) -> Option<usize> {
        let is_chess = replay.is_chess();
        let has_material =
            |placement: &Placement| self.materials.iter().any(|bounds| bounds.allow(placement.counts()));
        let mut is_material_right = has_material(&replay.placement);
        let mut held = 0;
        loop {
            let holds = is_material_right
                && self.structure.is_none_or(|structure| structure.holds(&replay.placement))
                && self.pieces.iter().all(|term| term.holds(&replay.placement));
            held = if holds { held + 1 } else { 0 };
            if held == self.stretch {
                return Some(replay.ply + 1 - held);
            }
            if replay.advance()?.changes_counts() || !is_chess {
                is_material_right = has_material(&replay.placement);
                if is_chess && !self.is_in_reach(&replay.placement, outline) {
                    return None;
                }
            }
        }
    }
}

impl Test for Pattern {
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let lines = block.lines()?;
        lines.retain_by_outline(hits, |outline| self.is_allowed_by(&outline));
        lines.retain(hits, |hit, line| {
            if !self.has_arrivals_of(line) {
                return false;
            }
            let replay = Replay::new(line, self.counts_variants);
            hit.found_at(replay.and_then(|replay| self.first_in(replay, &line.outline)))
        })
    }
}
