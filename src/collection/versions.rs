//! Which games are versions of one another, even after a move or a tag was corrected.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{
    index::{Packed, round_code},
    names::Person,
};
use crate::{game::Game, text::folded};

/// Other games hardly ever share this many half-moves with one of the same players.
const TELLING_PLIES: usize = 20;
/// No other games at all share this many.
const UNMISTAKABLE_PLIES: usize = 60;
/// Correcting one move, or the order of two, changes at most this many half-moves.
const CORRECTED_PLIES: usize = 2;

/// How sure it is that two games are versions of one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// Enough to compare them, which harms nothing.
    Possible,
    /// Enough to join them, if they are in different sources and neither has a better match.
    Likely,
    /// Enough to join them anywhere.
    Sure,
}

/// How well two games match. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    certainty: Certainty,
    is_same_line: bool,
    wrong_tags: Reverse<usize>,
    plies_alike: usize,
    is_same_text: bool,
}

/// What versions are recognised by: a game's start, main line and main tags.
#[derive(Clone, Debug)]
pub(crate) struct Likeness {
    start: u64,
    line: Vec<Packed>,
    players: [Person; 2],
    has_players: bool,
    year: Option<u16>,
    round: Option<u32>,
    /// The day, the event and the site, where they are known.
    occasion: [Option<u64>; 3],
    /// Tells apart games that differ only in their variations and notes.
    text: u64,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn disagree<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> bool {
    ours.is_some() && theirs.is_some() && ours != theirs
}

impl Likeness {
    pub(crate) fn of(game: &Game) -> Self {
        let tags = &game.tags;
        let day = tags.known("Date").filter(|date| !date.contains('?')).and_then(|date| date.get(4..));
        let mut text = 0u64;
        for id in game.all() {
            let notes = game[id].notes();
            text = text.wrapping_add(hash((game[id].played(), &notes.nags, &notes.before, &notes.after)));
        }
        Self {
            start: hash((game.start().variant(), game.start().key(), &game.unplayable)),
            line: game.main_line().filter_map(|id| game[id].played()).map(Packed::new).collect(),
            players: ["White", "Black"].map(|side| Person::new(tags.get(side).unwrap_or_default())),
            has_players: tags.known("White").is_some() && tags.known("Black").is_some(),
            year: tags.year(),
            round: round_code(tags),
            occasion: [day, tags.known("Event"), tags.known("Site")]
                .map(|text| text.map(|text| hash(folded(text)))),
            text,
        }
    }

    /// Versions share at least one of these.
    fn keys(&self) -> Vec<u64> {
        let mut keys = vec![hash((self.start, &self.line))];
        for (side, player) in self.players.iter().enumerate() {
            keys.extend(player.surnames().map(|surname| hash((self.start, side, surname))));
        }
        keys
    }

    fn fit(&self, other: &Self) -> Option<Fit> {
        let is_same_line = self.line == other.line;
        let mut wrong_identity =
            usize::from(disagree(self.year, other.year)) + usize::from(disagree(self.round, other.round));
        let wrong_occasion =
            self.occasion.iter().zip(other.occasion).filter(|&(&ours, theirs)| disagree(ours, theirs));
        let wrong_occasion = wrong_occasion.count();
        if self.start != other.start || (!is_same_line && wrong_identity + wrong_occasion > 1) {
            return None;
        }
        let players = self.players.iter().zip(&other.players);
        wrong_identity += players.filter(|(ours, theirs)| !ours.has_surname_of(theirs)).count();
        let wrong_tags = wrong_identity + wrong_occasion;
        let alike = self.line.iter().zip(&other.line).filter(|(ours, theirs)| ours == theirs).count();
        let certainty = if is_same_line {
            self.certainty_with_same_line(wrong_identity, wrong_tags)
        } else {
            self.certainty_with_other_line(other, alike, wrong_tags)
        }?;
        let is_same_text = self.text == other.text;
        Some(Fit {
            certainty,
            is_same_line,
            wrong_tags: Reverse(wrong_tags),
            plies_alike: alike,
            is_same_text,
        })
    }

    fn certainty_with_same_line(&self, wrong_identity: usize, wrong_tags: usize) -> Option<Certainty> {
        let plies = self.line.len();
        if wrong_identity == 0 {
            Some(Certainty::Sure)
        } else if plies >= UNMISTAKABLE_PLIES || (plies >= TELLING_PLIES && wrong_tags == 1) {
            Some(Certainty::Likely)
        } else if plies >= TELLING_PLIES || wrong_tags == 1 {
            Some(Certainty::Possible)
        } else {
            None
        }
    }

    fn certainty_with_other_line(&self, other: &Self, alike: usize, wrong_tags: usize) -> Option<Certainty> {
        let shorter = self.line.len().min(other.line.len());
        let is_corrected = alike >= TELLING_PLIES && shorter - alike <= CORRECTED_PLIES;
        let is_half_alike = alike * 2 >= shorter;
        let is_same_round = self.has_players && self.round.is_some() && self.round == other.round;
        match wrong_tags {
            0 if is_corrected && is_same_round => Some(Certainty::Sure),
            0 if is_half_alike || (is_same_round && self.occasion[0].is_some()) => Some(Certainty::Likely),
            0 if alike > 0 || self.has_players => Some(Certainty::Possible),
            1 if is_corrected => Some(Certainty::Likely),
            1 if is_half_alike && alike >= TELLING_PLIES => Some(Certainty::Possible),
            _ => None,
        }
    }
}

/// Games by their keys, so that not each is compared with each.
#[derive(Default)]
struct Register<'a> {
    games: Vec<&'a Likeness>,
    by_key: HashMap<u64, Vec<usize>>,
}

impl<'a> Register<'a> {
    fn add(&mut self, game: &'a Likeness) {
        for key in game.keys() {
            self.by_key.entry(key).or_default().push(self.games.len());
        }
        self.games.push(game);
    }

    /// The indexes of the games that fit at least so well. A copy makes all others needless.
    fn fits(&self, game: &Likeness, least: Certainty) -> Vec<(Fit, usize)> {
        let mut fits = Vec::new();
        for key in game.keys() {
            for &index in self.by_key.get(&key).into_iter().flatten() {
                fits.extend(
                    self.games[index].fit(game).filter(|fit| fit.certainty >= least).map(|fit| (fit, index)),
                );
            }
            if fits.iter().any(|(fit, _)| fit.is_same_line && fit.certainty == Certainty::Sure) {
                break;
            }
        }
        fits
    }
}

/// For each of the new games, the index of its old version. The best fits are paired first.
fn pair(old: &[&Likeness], new: &[&Likeness], least: Certainty) -> Vec<Option<usize>> {
    let mut paired = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    // A game whose best fit went to another gets a second look among those that are left.
    loop {
        let left: Vec<_> = (0..old.len()).filter(|&index| !is_taken[index]).collect();
        let mut register = Register::default();
        for &index in &left {
            register.add(old[index]);
        }
        let mut offers = Vec::new();
        for (place, game) in new.iter().enumerate().filter(|&(place, _)| paired[place].is_none()) {
            offers.extend(
                register.fits(game, least).into_iter().map(|(fit, found)| (Reverse(fit), place, left[found])),
            );
        }
        if offers.is_empty() {
            return paired;
        }
        offers.sort();
        for (_, place, index) in offers {
            if paired[place].is_none() && !is_taken[index] {
                paired[place] = Some(index);
                is_taken[index] = true;
            }
        }
    }
}

/// For each of the new games, the index of its version among the old ones, if it has one. No old
/// game is given twice.
pub(crate) fn pair_versions(old: &[Likeness], new: &[Likeness]) -> Vec<Option<usize>> {
    pair(&Vec::from_iter(old), &Vec::from_iter(new), Certainty::Possible)
}

/// A game by the index of its source, and its index among that source's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub(crate) source: usize,
    pub(crate) game: usize,
}

/// Every game in a group with its other versions, in the order of the groups' first games.
pub(crate) fn group_versions(sources: &[Vec<Likeness>]) -> Vec<Vec<Version>> {
    // A group that has joined an earlier one stays as an empty place.
    let mut groups: Vec<Vec<Version>> = Vec::new();
    let mut joined: Vec<usize> = Vec::new();
    let mut firsts = Register::default();
    for (source, games) in sources.iter().enumerate() {
        let earlier_groups = groups.len();
        for (game, likeness) in games.iter().enumerate() {
            let fits = firsts.fits(likeness, Certainty::Sure);
            match fits.into_iter().max_by_key(|&(fit, group)| (fit, Reverse(group))) {
                Some((_, group)) => groups[joined[group]].push(Version { source, game }),
                None => {
                    firsts.add(likeness);
                    joined.push(groups.len());
                    groups.push(vec![Version { source, game }]);
                }
            }
        }
        let lacks_this_source =
            |&group: &usize| groups[group].last().is_some_and(|last| last.source != source);
        let waiting: Vec<_> = (0..earlier_groups).filter(lacks_this_source).collect();
        let old: Vec<_> = waiting.iter().map(|&group| firsts.games[group]).collect();
        for (group, found) in
            (earlier_groups..).zip(pair(&old, &firsts.games[earlier_groups..], Certainty::Likely))
        {
            if let Some(found) = found {
                let versions = std::mem::take(&mut groups[group]);
                joined[group] = waiting[found];
                groups[waiting[found]].extend(versions);
            }
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{SAMPLES, testing::game};

    fn likenesses(games: &[&str]) -> Vec<Likeness> {
        games.iter().map(|pgn| Likeness::of(&game(pgn))).collect()
    }

    fn short_draw(black: &str, year: u32) -> String {
        format!("[White \"Berg\"][Black \"{black}\"][Date \"{year}.??.??\"]\n1. d4 d5 2. c4 c6 1/2-1/2")
    }

    #[test]
    fn versions_are_paired_after_a_move_or_a_tag_was_corrected() {
        let [opera, immortal, evergreen, century] = [0, 1, 2, 3].map(|sample| SAMPLES[sample].1);
        let other_move = opera.replace("Qe6", "Qd6");
        let other_name = immortal.replace("Anderssen", "Andersen");
        assert!(other_move != opera && other_name != immortal);
        let old = likenesses(&[opera, immortal, evergreen]);
        let new = likenesses(&[century, &other_name, &other_move]);
        assert_eq!(pair_versions(&old, &new), [None, Some(1), Some(0)]);
        let sizes: Vec<_> = group_versions(&[old, new]).iter().map(Vec::len).collect();
        assert_eq!(sizes, [2, 2, 1, 1]);
    }

    #[test]
    fn short_games_that_only_look_alike_are_not_joined() {
        let first =
            likenesses(&[&short_draw("Holm", 2001), &short_draw("Dahl", 2001), &short_draw("HOLM, P", 2001)]);
        let second = likenesses(&[&short_draw("Holm", 2005), "1. e4 e5 *", "1. e4 c5 *"]);
        let sizes: Vec<_> = group_versions(&[first, second]).iter().map(Vec::len).collect();
        assert_eq!(sizes, [2, 1, 1, 1, 1]);
    }
}
