//! `opening` and `eco`: the opening that a game's moves have.

use std::{io, ops::RangeInclusive};

use super::{FilterBuilder, Hit, Test, tags, value::BadValue};
use crate::library::{Block, Needs, index::comparable_name};

struct NameHas(Vec<String>);

pub(super) fn opening(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let text = comparable_name(value);
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err("expected words of a name, such as najdorf or \"queen's gambit declined\"".into());
    }
    builder.require(NameHas(words.into_iter().map(str::to_owned).collect()));
    Ok(())
}

impl Test for NameHas {
    fn needs(&self) -> Needs {
        Needs::OPENINGS
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let openings = block.lines()?.openings_of(hits)?;
        let has_words = |name: &str| self.0.iter().all(|word| name.contains(word));
        let is_wanted: Vec<_> = openings.names.iter().map(has_words).collect();
        hits.retain_mut(|hit| match openings.of_game(hit.index) {
            Some(named) if is_wanted[usize::from(named.name)] => hit.found_at(Some(named.ply.into())),
            _ => false,
        });
        Ok(())
    }
}

struct Eco(RangeInclusive<u16>);

pub(super) fn eco(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let codes = tags::range(value, tags::exact_eco_code).ok_or("expected a code such as B90, or B90-B99")?;
    builder.require(Eco(codes));
    Ok(())
}

impl Test for Eco {
    fn needs(&self) -> Needs {
        Needs::ROWS.and(Needs::LINES)
    }

    fn searches_moves(&self) -> bool {
        false
    }

    /// The tag decides. Only a game without one is judged by its moves.
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let tagged = |hit: &Hit| block.rows()[hit.index].eco;
        let untagged: Vec<_> = hits.iter().copied().filter(|hit| tagged(hit) == 0).collect();
        let openings = block.lines()?.openings_of(&untagged)?;
        hits.retain(|hit| match tagged(hit) {
            0 => openings.of_game(hit.index).is_some_and(|named| self.0.contains(&named.eco)),
            code => self.0.contains(&code),
        });
        Ok(())
    }
}
