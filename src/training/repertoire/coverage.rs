//! How much of what opponents play a repertoire answers, by the moves of reference games.

use std::collections::{BTreeMap, HashMap};

use super::{EntryId, Path, Repertoire};
use crate::{
    game::Game,
    order::OrderBy,
    rules::{Play, Position},
};

/// Lines that repeat a position would otherwise be followed for ever.
const MOST_PLIES: usize = 400;
/// A line that is met less often than this changes no figure.
const NEGLIGIBLE: f64 = 1e-9;

/// What reference games played in the positions of one repertoire.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replies {
    games: usize,
    counts: HashMap<(EntryId, Play), usize>,
}

impl Replies {
    pub(crate) fn add_game(&mut self, repertoire: &Repertoire, game: &Game) {
        if game.unplayable.is_some() {
            return;
        }
        self.games += 1;
        for id in game.main_line() {
            if let Some((before, play @ Play::Move(_))) = game[id].origin
                && let Some(entry) = repertoire.find(&game[before].position)
            {
                *self.counts.entry((entry, play)).or_default() += 1;
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.games += other.games;
        for (key, count) in other.counts {
            *self.counts.entry(key).or_default() += count;
        }
    }
}

/// A reply for which the repertoire has no answer.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    pub(crate) after: Path,
    pub(crate) position: Position,
    pub(crate) reply: Play,
    /// The share of the side's games that would meet it.
    pub(crate) share: f64,
    /// The reference games that played it there.
    pub(crate) games: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Coverage {
    pub(crate) reference_games: usize,
    /// Of the replies that the side can expect inside its lines, the share that it has an answer to.
    /// None if no reference game has a reply there.
    pub(crate) covered: Option<f64>,
    /// The likeliest first.
    pub(crate) gaps: Vec<Gap>,
}

/// For each position, the share of games that stand in it. Ordered, so that sums are repeatable.
type Shares = BTreeMap<EntryId, f64>;

impl Repertoire {
    /// Follows imagined games through the repertoire. The side plays each of its moves equally often,
    /// and the opponent plays as the reference games do. A line whose last move is the side's own
    /// ends there by choice, so what follows it is no gap.
    pub(crate) fn coverage(&self, replies: &Replies) -> Coverage {
        let mut played: Vec<Vec<(Play, usize)>> = vec![Vec::new(); self.entries.len()];
        for (&(entry, play), &count) in &replies.counts {
            played[entry].push((play, count));
        }
        for (entry, moves) in self.entries.iter().zip(&mut played) {
            moves.order_by_key(|&(play, _)| entry.position.uci(play));
        }
        let mut shares = self.starting_shares(&played, replies.games);
        let mut open: BTreeMap<(EntryId, usize), f64> = BTreeMap::new();
        let mut all_replies = 0.0;
        for _ in 0..MOST_PLIES {
            let mut next = Shares::new();
            for (id, share) in shares.into_iter().filter(|&(_, share)| share > NEGLIGIBLE) {
                let entry = &self.entries[id];
                if entry.position.turn() == self.side {
                    for own in &entry.moves {
                        *next.entry(own.leads_to).or_default() += share / entry.moves.len() as f64;
                    }
                } else if !entry.moves.is_empty() {
                    let games: usize = played[id].iter().map(|&(_, count)| count).sum();
                    for (index, &(play, count)) in played[id].iter().enumerate() {
                        let likelihood = share * count as f64 / games as f64;
                        all_replies += likelihood;
                        match self.find(&entry.position.after(play)).filter(|&after| self.has_answer(after)) {
                            Some(after) => *next.entry(after).or_default() += likelihood,
                            None => *open.entry((id, index)).or_default() += likelihood,
                        }
                    }
                }
            }
            shares = next;
        }
        let unanswered: f64 = open.values().sum();
        let mut gaps = Vec::new();
        for ((id, index), share) in open {
            let (reply, games) = played[id][index];
            let position = self.entries[id].position.clone();
            gaps.push(Gap { after: self.path_to(id), position, reply, share, games });
        }
        gaps.order_by(|a, b| b.share.total_cmp(&a.share));
        let covered = (all_replies > 0.0).then(|| (1.0 - unanswered / all_replies).max(0.0));
        Coverage { reference_games: replies.games, covered, gaps }
    }

    /// A chapter that no earlier position leads to begins with the reference games that reach it.
    fn starting_shares(&self, played: &[Vec<(Play, usize)>], games: usize) -> Shares {
        let mut starts: Vec<_> = self.starts.iter().flatten().copied().collect();
        starts.order_by_key(|&id| (self.entries[id].position.is_set_up(), self.entries[id].move_number));
        let mut is_reached = vec![false; self.entries.len()];
        let mut shares = Shares::new();
        for start in starts {
            if is_reached[start] {
                continue;
            }
            let reaching: usize = played[start].iter().map(|&(_, count)| count).sum();
            let share = if self.entries[start].position.is_set_up() {
                (reaching as f64 / games.max(1) as f64).min(1.0)
            } else {
                1.0
            };
            shares.insert(start, share);
            let mut waiting = vec![start];
            while let Some(id) = waiting.pop() {
                if !std::mem::replace(&mut is_reached[id], true) {
                    waiting.extend(self.entries[id].moves.iter().map(|book_move| book_move.leads_to));
                }
            }
        }
        shares
    }
}
