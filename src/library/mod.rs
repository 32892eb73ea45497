//! The only way to games: their sources and formats, the index, filters, and who is who.
//!
//! A [`Library`] is some sources with their unsaved edits. It streams them, or holds each as a
//! [`Collection`], and a job cannot tell which.

mod append;
mod catalog;
mod chessbase;
mod collection;
mod converted;
mod copies;
mod exercises;
mod explore;
mod figures;
mod filter;
mod found;
mod games;
mod index;
mod member;
mod members;
mod names;
mod nearest;
mod numbering;
mod opener;
mod parts;
mod pass;
mod player;
mod register;
mod same_game;
mod scan;
mod search;
mod selection;
mod sources;
mod spellings;
mod stream;
mod texts;
mod units;
mod versions;

#[cfg(test)]
mod tests;

pub(crate) use append::{append_chosen_games, append_games};
pub(crate) use catalog::Catalog;
pub(crate) use catalog::Summary;
pub(crate) use collection::{Changes, Collection, save_new};
pub(crate) use explore::{Exploration, TopGame};
pub(crate) use figures::{Figures, Tally, performance_over};
use filter::Hit;
pub(crate) use filter::{FILTERS, Filter, FilterError, THEMES, material_term, structure_term};
pub(crate) use found::Found;
pub(crate) use index::Needs;
use index::{Block, Extent};
pub(crate) use member::{Edits, Member, Unsaved};
pub(crate) use members::{GameName, Library};
pub(crate) use numbering::{FileId, GameId, GameRef, IdSupply, Match, Numbering};
pub(crate) use opener::Opener;
pub(crate) use player::{Player, PlayersGame, fullest_spellings};
pub(crate) use register::Register;
pub(crate) use same_game::{Certainty, Likeness, Round};
pub(crate) use search::{Column, Order};
pub(crate) use selection::{GameNumbers, Selection};
pub(crate) use sources::{check_not_imported, find_sources};
pub(crate) use spellings::{Rename, Spelling};
pub(crate) use stream::ScanError;
pub(crate) use texts::{ReadGame, Texts};
pub(crate) use versions::{group_versions, pair_versions};
