//! Where one opponent's games meet the user's repertoires.

use std::collections::HashMap;

use super::{Path, Repertoire};
use crate::{
    library::Match,
    order::OrderBy,
    rules::{Play, Position},
};

/// A line that is met less often than this is not followed.
const NEGLIGIBLE: f64 = 0.002;
/// Lines that repeat a position would otherwise be followed for ever.
const MOST_PLIES: usize = 60;

/// A line of the repertoire, as far as the opponent's games follow it.
#[derive(Clone, Debug)]
pub(crate) struct Meeting {
    pub(crate) path: Path,
    /// The opponent's next move, if the repertoire has no answer to it.
    pub(crate) unanswered: Option<Play>,
    /// How likely a game against this opponent is to go so.
    pub(crate) share: f64,
    /// The games with the opponent's last move of it, each just after that move.
    pub(crate) games: Vec<Match>,
}

/// The first move that each of the repertoires has in a position.
fn main_moves(repertoires: &[Repertoire], position: &Position) -> Vec<Play> {
    let mut plays = Vec::new();
    for repertoire in repertoires {
        let first = repertoire.find(position).and_then(|id| repertoire.entries[id].moves.first());
        plays.extend(first.map(|known| known.play).filter(|play| !plays.contains(play)));
    }
    plays
}

/// The opponent's moves in each position of the repertoires, with the games that had them.
fn replies<'a>(
    repertoires: &[Repertoire],
    games: impl Iterator<Item = (Match, &'a [Play])>,
) -> HashMap<u64, Vec<(Play, Vec<Match>)>> {
    let mut replies: HashMap<u64, Vec<(Play, Vec<Match>)>> = HashMap::new();
    for (at, plays) in games {
        let mut position = Position::default();
        for (ply, &play) in plays.iter().enumerate().take(MOST_PLIES) {
            if repertoires
                .iter()
                .any(|repertoire| position.turn() != repertoire.side && repertoire.find(&position).is_some())
            {
                let known = replies.entry(position.key()).or_default();
                match known.iter_mut().find(|(own, _)| *own == play) {
                    Some((_, games)) if games.last().is_some_and(|last| last.game == at.game) => {}
                    Some((_, games)) => games.push(at.at_ply(ply + 1)),
                    None => known.push((play, vec![at.at_ply(ply + 1)])),
                }
            }
            position.play(play);
        }
    }
    replies
}

/// Follows imagined games from the usual start, the likeliest first. The user plays each repertoire's main
/// move, and the opponent as in `games`. All the repertoires are of one side.
pub(crate) fn meetings<'a>(
    repertoires: &[Repertoire],
    games: impl Iterator<Item = (Match, &'a [Play])>,
) -> Vec<Meeting> {
    let Some(side) = repertoires.first().map(Repertoire::side) else { return Vec::new() };
    let replies = replies(repertoires, games);
    let mut ended: Vec<Meeting> = Vec::new();
    let start = Meeting {
        path: Path { start: Position::default(), plays: Vec::new() },
        unanswered: None,
        share: 1.0,
        games: Vec::new(),
    };
    let mut lines = vec![(Position::default(), start)];
    for _ in 0..MOST_PLIES {
        let mut longer: Vec<(Position, Meeting)> = Vec::new();
        for (position, line) in lines.into_iter().filter(|(_, line)| line.share >= NEGLIGIBLE) {
            let own = main_moves(repertoires, &position);
            let theirs = replies.get(&position.key()).filter(|_| !own.is_empty());
            let steps: Vec<(Play, f64, Vec<Match>)> = match theirs {
                _ if position.turn() == side => {
                    own.iter().map(|&play| (play, 1.0 / own.len() as f64, line.games.clone())).collect()
                }
                Some(theirs) => {
                    let all: usize = theirs.iter().map(|(_, games)| games.len()).sum();
                    theirs
                        .iter()
                        .map(|(play, games)| (*play, games.len() as f64 / all as f64, games.clone()))
                        .collect()
                }
                None => Vec::new(),
            };
            if steps.is_empty() && !line.games.is_empty() {
                ended.push(line.clone());
            }
            for (play, chance, games) in steps {
                let (after, mut next) =
                    (position.after(play), Meeting { share: line.share * chance, games, ..line.clone() });
                if after.turn() == side && main_moves(repertoires, &after).is_empty() {
                    ended.push(Meeting { unanswered: Some(play), ..next });
                    continue;
                }
                next.path.plays.push(play);
                // Two orders of moves to one position are one line, named by the likelier.
                match longer.iter_mut().find(|(known, _)| *known == after) {
                    Some((_, known)) if known.share >= next.share => known.share += next.share,
                    Some((_, known)) => *known = Meeting { share: known.share + next.share, ..next },
                    None => longer.push((after, next)),
                }
            }
        }
        lines = longer;
    }
    ended.order_by(|one, other| other.share.total_cmp(&one.share));
    ended
}
