//! Which games are versions of one another, even after a move or a tag was corrected.

use std::cmp::Reverse;

use super::{
    register::Register,
    same_game::{Certainty, Likeness},
};

/// For each of the new games, the index of its old version, and how sure that is. The best fits are
/// paired first, and no old game is given twice.
pub(crate) fn pair_versions(
    old: &[&Likeness],
    new: &[&Likeness],
    least: Certainty,
) -> Vec<Option<(usize, Certainty)>> {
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
        for (rank, place) in (0..new.len()).filter(|&place| paired[place].is_none()).enumerate() {
            let fits = register.fits(new[place], rank, least);
            offers.extend(fits.into_iter().map(|(fit, found)| (Reverse(fit), place, left[found])));
        }
        if offers.is_empty() {
            return paired;
        }
        offers.sort();
        for (Reverse(fit), place, index) in offers {
            if paired[place].is_none() && !is_taken[index] {
                paired[place] = Some((index, fit.certainty));
                is_taken[index] = true;
            }
        }
    }
}

/// A game by the index of its source, and its index among that source's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub(crate) source: usize,
    pub(crate) game: usize,
}

/// Every game in a group with its other versions, in the order of the groups' first games.
pub(crate) fn group_versions(sources: &[Vec<&Likeness>]) -> Vec<Vec<Version>> {
    // A group that has joined an earlier one stays as an empty place.
    let mut groups: Vec<Vec<Version>> = Vec::new();
    let mut joined: Vec<usize> = Vec::new();
    let mut firsts = Register::default();
    for (source, games) in sources.iter().enumerate() {
        let earlier_groups = groups.len();
        // `Ash, I.` fits both `Ash, Ida` and `Ash, Ina`, but must not bring those two together.
        let admits = |group: &[Version], game: &Likeness| {
            group.iter().all(|member| !sources[member.source][member.game].contradicts(game))
        };
        for (game, likeness) in games.iter().enumerate() {
            let mut fits = firsts.fits(likeness, 0, Certainty::Sure);
            fits.retain(|&(_, group)| admits(&groups[joined[group]], likeness));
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
            (earlier_groups..).zip(pair_versions(&old, &firsts.games[earlier_groups..], Certainty::Likely))
        {
            if let Some((found, _)) = found
                && groups[group].iter().all(|new| admits(&groups[waiting[found]], games[new.game]))
            {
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
    use crate::{
        pgn::{
            SAMPLES,
            testing::{game, random_play},
        },
        rules::Position,
    };

    fn likenesses(games: &[&str]) -> Vec<Likeness> {
        games.iter().map(|pgn| Likeness::of(&game(pgn))).collect()
    }

    fn grouped(sources: &[Vec<Likeness>]) -> Vec<Vec<Version>> {
        group_versions(&sources.iter().map(Vec::from_iter).collect::<Vec<_>>())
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
        let pairs = pair_versions(&Vec::from_iter(&old), &Vec::from_iter(&new), Certainty::Possible);
        assert_eq!(pairs, [None, Some((1, Certainty::Likely)), Some((0, Certainty::Likely))]);
        let sizes: Vec<_> = grouped(&[old, new]).iter().map(Vec::len).collect();
        assert_eq!(sizes, [2, 2, 1, 1]);
    }

    #[test]
    fn a_corrected_game_is_found_among_very_many_of_one_player() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut random_game = || {
            let mut position = Position::default();
            let mut moves = String::from("[White \"Berg\"][Black \"Holm\"] 1. c3 a6");
            position = position.after_line(&position.parse_line(["c3", "a6"].into_iter()).unwrap());
            for _ in 0..24 {
                let Some(play) = random_play(&mut rng, &position) else { break };
                moves += &format!(" {}", position.san(play));
                position.play(play);
            }
            Likeness::of(&game(&moves))
        };
        let rest = "d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O";
        let [played, corrected] = ["1. e4 e5 2. Nf3", "1. Nf3 e5 2. e4"]
            .map(|start| game(&format!("[White \"Berg\"][Black \"Holm\"] {start} {rest}")));
        let mut old = Vec::from_iter((0..300).map(|_| random_game()));
        old.insert(150, Likeness::of(&played));
        let pairs = pair_versions(&Vec::from_iter(&old), &[&Likeness::of(&corrected)], Certainty::Likely);
        assert_eq!(pairs, [Some((150, Certainty::Likely))]);
        let all = Vec::from_iter(&old);
        assert!(
            pair_versions(&all, &all, Certainty::Sure)
                .iter()
                .enumerate()
                .all(|(place, pair)| pair.unwrap().0 == place)
        );
    }

    #[test]
    fn games_that_disagree_stay_apart_however_long_they_are() {
        let moves =
            SAMPLES[3].1.split_once("\n\n").unwrap().1.trim_end().rsplit_once(char::is_whitespace).unwrap().0;
        for [first, second] in [
            ["Date \"2025.01.04\"", "Date \"2025.01.05\""],
            ["UTCTime \"18:00:00\"", "UTCTime \"18:07:10\""],
            ["Site \"https://lichess.org/Fox00000\"", "Site \"https://lichess.org/Fox00001\""],
            ["Link \"https://club.example/view?id=1\"", "Link \"https://club.example/view?id=2\""],
            ["Result \"0-1\"", "Result \"1/2-1/2\""],
            ["Board \"1\"", "Board \"2\""],
            ["Round \"4.1\"", "Round \"4.2\""],
            ["Black \"Ash, Daniel\"", "Black \"Ash, Daniela\""],
            ["Black \"Ida Ash\"", "Black \"Una Ash\""],
        ] {
            let source = |tag: &str| {
                let black = if tag.starts_with("Black") { "" } else { "[Black \"Holm\"]" };
                likenesses(&[&format!("[White \"Berg\"]{black}[{tag}]\n{moves}")])
            };
            assert_eq!(grouped(&[source(first), source(second)]).len(), 2, "{first}");
            assert_eq!(grouped(&[source(first), source(first)]).len(), 1, "{first}");
        }
    }

    #[test]
    fn an_initial_does_not_bring_two_people_together() {
        let games =
            ["Ash, I.", "Ash, Ida", "Ash, Ina"].map(|name| Likeness::of(&game(&short_draw(name, 2001))));
        assert_eq!(grouped(&[games.into()]).iter().map(Vec::len).collect::<Vec<_>>(), [2, 1]);
    }

    #[test]
    fn short_games_that_only_look_alike_are_not_joined() {
        let first =
            likenesses(&[&short_draw("Holm", 2001), &short_draw("Dahl", 2001), &short_draw("HOLM, P", 2001)]);
        let second = likenesses(&[&short_draw("Holm", 2005), "1. e4 e5 *", "1. e4 c5 *"]);
        let sizes: Vec<_> = grouped(&[first, second]).iter().map(Vec::len).collect();
        assert_eq!(sizes, [2, 1, 1, 1, 1]);
    }
}
