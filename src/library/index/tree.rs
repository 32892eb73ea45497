//! All the moves of a game that has variations.

use serde::{Deserialize, Serialize};

use super::Packed;
use crate::{
    game::{Game, Step},
    rules::Position,
};

/// No packed move has these bytes.
const BEGIN_VARIATION: [u8; 2] = [0xfe, 0xff];
const END_VARIATION: [u8; 2] = [0xff, 0xff];

/// A game's moves and brackets in the order that PGN writes them.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Tree {
    /// The game's index in its block.
    pub(super) index: usize,
    steps: Vec<[u8; 2]>,
}

/// Where a game has a position, and what it plays there.
pub(crate) struct Occurrence {
    /// The first ply of the main line with the position, or else the one that its variation leaves from.
    pub(crate) ply: usize,
    /// Each move once.
    pub(crate) moves: Vec<Packed>,
}

/// A line that is being followed.
#[derive(Clone)]
struct Walker {
    before: Position,
    now: Position,
}

impl Tree {
    pub(super) fn of(game: &Game, index: usize) -> Self {
        let pack = |step| match step {
            Step::Move(id) => game[id].played().map_or([0; 2], |play| Packed::new(play).to_bytes()),
            Step::BeginVariation => BEGIN_VARIATION,
            Step::EndVariation => END_VARIATION,
        };
        Self { index, steps: game.walk(Default::default()).map(pack).collect() }
    }

    pub(crate) fn find(&self, start: Position, is_wanted: impl Fn(&Position) -> bool) -> Option<Occurrence> {
        let mut in_main_line = is_wanted(&start).then_some(0);
        let mut in_variation = None;
        let mut moves = Vec::new();
        let mut main_plies = 0;
        let mut cursor = Walker { before: start.clone(), now: start };
        let mut outer = Vec::new();
        for &step in &self.steps {
            match step {
                BEGIN_VARIATION => {
                    outer.push(cursor.clone());
                    cursor.now = cursor.before.clone();
                }
                END_VARIATION => cursor = outer.pop()?,
                bytes => {
                    let packed = Packed::from_bytes(bytes)?;
                    if is_wanted(&cursor.now) && !moves.contains(&packed) {
                        moves.push(packed);
                    }
                    cursor.before = cursor.now.clone();
                    cursor.now.play(packed.unpack(cursor.before.board())?);
                    main_plies += usize::from(outer.is_empty());
                    if is_wanted(&cursor.now) && outer.is_empty() {
                        in_main_line.get_or_insert(main_plies);
                    } else if is_wanted(&cursor.now) {
                        in_variation.get_or_insert(main_plies - 1);
                    }
                }
            }
        }
        Some(Occurrence { ply: in_main_line.or(in_variation)?, moves })
    }
}
