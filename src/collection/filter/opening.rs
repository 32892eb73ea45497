//! `opening` and `eco`: the opening that a game's moves have.
//!
//! A game's opening is the last of its positions that has a name in lichess's list.

use std::{
    collections::HashMap,
    io,
    ops::RangeInclusive,
    sync::{LazyLock, Mutex, PoisonError},
};

use esca::openings::{Opening, lookup};
use shakmaty::CastlingMode;

use super::{Builder, Hit, Test, tags};
use crate::{
    collection::{
        Block, Needs,
        index::{MainLine, Named, eco_code},
    },
    rules::Position,
    text::folded,
};

/// The list's longest line has 36 half-moves, and another order of them may take a few more.
const DEEPEST_PLY: usize = 40;

/// The openings met so far. A block remembers a game's opening as its place here.
#[derive(Default)]
struct Met {
    openings: Vec<Opening>,
    places: HashMap<Opening, u16>,
}

static MET: LazyLock<Mutex<Met>> = LazyLock::new(Mutex::default);

fn last_named(line: MainLine) -> Option<(Opening, usize)> {
    if !line.outline.is_standard {
        return None;
    }
    let mut ours = Position::default();
    let mut theirs = esca::Game::new(esca::classic()).position().clone();
    let mut last = None;
    for (ply, packed) in (1..=DEEPEST_PLY).zip(line.moves()) {
        let play = packed.unpack(ours.board())?;
        // The list knows no null move, and writes castling as the king taking its rook.
        let written = play.as_move().map(|played| played.to_uci(CastlingMode::Chess960).to_string());
        let Some(played) = written.and_then(|written| written.parse().ok()) else { break };
        ours.play(play);
        theirs = theirs.play(&esca::CLASSIC, played);
        if let Some(opening) = lookup(&theirs) {
            last = Some((opening, ply));
        }
    }
    last
}

fn name(line: MainLine) -> Named {
    let Some((opening, ply)) = last_named(line) else { return Named::Nameless };
    let Met { openings, places } = &mut *MET.lock().unwrap_or_else(PoisonError::into_inner);
    let place = *places.entry(opening).or_insert_with(|| {
        openings.push(opening);
        openings.len() as u16 - 1
    });
    Named::Opening { place, ply: ply as u8 }
}

/// Keeps the hits whose opening is wanted. Naming one is slow, so the block remembers it.
fn narrow_by_opening(
    block: &Block,
    hits: &mut Vec<Hit>,
    is_wanted: impl Fn(Opening) -> bool,
) -> io::Result<()> {
    let lines = block.lines()?;
    let mut named = lines.named.lock().unwrap_or_else(PoisonError::into_inner);
    named.resize(block.extent.games, Named::NotYet);
    let mut unnamed: Vec<_> = hits.iter().copied().filter(|hit| named[hit.index] == Named::NotYet).collect();
    lines.retain(&mut unnamed, |hit, line| {
        named[hit.index] = name(line);
        false
    })?;
    let met = MET.lock().unwrap_or_else(PoisonError::into_inner).openings.clone();
    let mut verdicts = vec![None; met.len()];
    hits.retain_mut(|hit| {
        let Named::Opening { place, ply } = named[hit.index] else { return false };
        let place = usize::from(place);
        *verdicts[place].get_or_insert_with(|| is_wanted(met[place])) && hit.found_at(Some(ply.into()))
    });
    Ok(())
}

/// Text as names are compared: the list has American spelling, and people leave out apostrophes.
fn plain(text: &str) -> String {
    folded(text).replace('\'', "").replace("defence", "defense").replace("centre", "center")
}

struct NameHas(Vec<String>);

pub(super) fn opening(builder: &mut Builder, value: &str) -> Result<(), String> {
    let text = plain(value);
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err("expected words of a name, such as najdorf or \"queen's gambit declined\"".into());
    }
    builder.require(NameHas(words.into_iter().map(str::to_owned).collect()));
    Ok(())
}

impl Test for NameHas {
    fn needs(&self) -> Needs {
        Needs::LINES
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        narrow_by_opening(block, hits, |opening| {
            let name = plain(opening.name);
            self.0.iter().all(|word| name.contains(word))
        })
    }
}

struct Eco(RangeInclusive<u16>);

pub(super) fn eco(builder: &mut Builder, value: &str) -> Result<(), String> {
    builder.require(Eco(
        tags::range(value, tags::exact_eco_code).ok_or("expected a code such as B90, or B90-B99")?
    ));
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
        let mut by_moves: Vec<_> = hits.iter().copied().filter(|hit| tagged(hit) == 0).collect();
        if !by_moves.is_empty() {
            let is_wanted =
                |opening: Opening| eco_code(opening.eco).is_some_and(|code| self.0.contains(&code));
            narrow_by_opening(block, &mut by_moves, is_wanted)?;
        }
        hits.retain(|hit| {
            self.0.contains(&tagged(hit))
                || by_moves.binary_search_by_key(&hit.index, |found| found.index).is_ok()
        });
        Ok(())
    }
}
