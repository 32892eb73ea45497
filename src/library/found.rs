//! The selected games of one block, as a scan hands them to its work.

use std::io;

use super::{Block, Hit, Match, Member, Selection, Summary};

pub(crate) struct Found<'a> {
    pub(super) member: &'a Member,
    pub(super) block: &'a Block,
    /// The index of the block's first game in its source.
    pub(super) first: usize,
    pub(super) hits: Vec<Hit>,
}

impl<'a> Found<'a> {
    pub(super) fn new(
        member: &'a Member,
        block: &'a Block,
        first: usize,
        selection: &Selection,
    ) -> io::Result<Self> {
        let mut hits = selection.filter.hits(block)?;
        if let Some(numbers) = &selection.numbers {
            hits.retain(|hit| numbers.contains(first + hit.index + 1));
        }
        if !member.edits.removed.is_empty() {
            hits.retain(|hit| !member.edits.removed.contains(&member.game_at(first + hit.index).game));
        }
        Ok(Self { member, block, first, hits })
    }

    pub(crate) fn len(&self) -> usize {
        self.hits.len()
    }

    pub(super) fn to_match(&self, hit: Hit) -> Match {
        Match { game: self.member.game_at(self.first + hit.index), ply: hit.ply }
    }

    /// Needs a scan that asked for rows.
    pub(crate) fn summaries(&self) -> impl Iterator<Item = (Match, Summary)> {
        self.hits.iter().map(|&hit| (self.to_match(hit), self.block.summary(hit.index)))
    }
}
