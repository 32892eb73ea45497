//! Comparing and joining two versions of a game.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::{
    pgn::{testing::*, to_pgn},
    rules::{Play, Style},
};

/// Adds moves and notes at random. Each comment is a word of its own, so that a repeat shows.
fn annotate(game: &mut Game, rng: &mut Rng, author: &str) {
    let mut ids: Vec<_> = game.all().collect();
    for step in 0..rng.usize(..60) {
        let id = ids[if rng.bool() { rng.usize(..ids.len()) } else { ids.len() - 1 }];
        let mut edit = Edit::new(game);
        match rng.usize(..10) {
            0 => edit.notes(id, |notes| notes.after.push(format!("{author}{step}"))),
            1 if id != SnapshotId::ROOT => {
                edit.notes(id, |notes| notes.before.push(format!("{author}{step}")))
            }
            2 => edit.notes(id, |notes| notes.toggle_nag(rng.u8(1..20))),
            3 if author == "pupil" => {
                if rng.bool() {
                    edit.delete(id)
                } else {
                    edit.make_main(id)
                }
                ids = game.all().collect();
            }
            _ => ids.extend(random_play(rng, &edit.game()[id].position).map(|play| edit.play(id, play))),
        }
    }
}

fn two_versions(seed: u64) -> [Game; 2] {
    let mut rng = Rng::with_seed(seed);
    let mut original = Game::new(random_start(&mut rng));
    annotate(&mut original, &mut rng, "original");
    ["coach", "pupil"].map(|author| {
        let mut version = original.clone();
        version.tags.set("Result", rng.choice(["*", "1-0"]).unwrap());
        annotate(&mut version, &mut rng, author);
        version
    })
}

/// For each line of moves, all its notes, as often as they stand there.
fn content(game: &Game) -> BTreeMap<String, Vec<String>> {
    let mut content = BTreeMap::<_, Vec<_>>::new();
    for id in game.all() {
        let notes = game[id].notes();
        let own = content.entry(format!("{:?}", game.plays_to(id))).or_default();
        own.extend(notes.nags.iter().map(u8::to_string).chain(notes.after.clone()));
        own.extend(notes.before.iter().map(|comment| format!("before {comment}")));
        own.sort();
    }
    content
}

fn main_line(game: &Game) -> Vec<Play> {
    game.plays_to(game.end())
}

fn merged(first: &Game, second: &Game) -> Game {
    let mut game = first.clone();
    Edit::new(&mut game).merge(second);
    game
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_merge_loses_nothing_and_repeats_nothing(seed: u64) {
        let [first, second] = two_versions(seed);
        let joined = merged(&first, &second);
        let mut union = BTreeMap::<_, BTreeSet<_>>::new();
        for (line, notes) in content(&first).into_iter().chain(content(&second)) {
            union.entry(line).or_default().extend(notes);
        }
        let once_each: BTreeMap<_, _> = union.into_iter().map(|(line, notes)| (line, Vec::from_iter(notes))).collect();
        // Only the last move of a finished game may stand twice, to carry what follows it.
        prop_assert!(joined.all().count() <= once_each.len() + usize::from(first.result().is_known()));
        prop_assert_eq!(content(&joined), once_each);
        prop_assert!(main_line(&joined).starts_with(&main_line(&first)));
        if first.result().is_known() && !main_line(&first).is_empty() {
            prop_assert_eq!(main_line(&joined), main_line(&first));
        }
        for again in [&first, &second, &joined] {
            prop_assert_eq!(to_pgn(&merged(&joined, again)), to_pgn(&joined));
        }
    }

    #[test]
    fn differences_can_be_taken_in_any_order_and_undone(seed: u64) {
        let [old, new] = two_versions(seed);
        let mut found = differences(&old, &new);
        Rng::with_seed(seed).shuffle(&mut found);
        let (mut game, mut history) = (old.clone(), History::default());
        for difference in &found {
            history.record(&mut game, SnapshotId::ROOT, |edit| difference.apply(edit).unwrap());
        }
        prop_assert_eq!(content(&game), content(&new));
        prop_assert!(main_line(&game).starts_with(&main_line(&new)));
        prop_assert!(differences(&game, &new).is_empty());
        while history.undo(&mut game).is_some() {}
        prop_assert_eq!(to_pgn(&game), to_pgn(&old));
    }
}

#[test]
fn comments_are_joined_by_sentence_and_command() {
    for (first, second, joined) in [
        ("{Best by test.}", "{Best  by\ntest. Fischer said so.}", "{Best by test. Fischer said so.}"),
        ("{Good. It takes d5.}", "{Good. It frees a bishop.}", "{Good. It takes d5.} {It frees a bishop.}"),
        ("{not good}", "{good}", "{not good} {good}"),
        ("{[%clk 0:01:00] fast}", "{[%eval 0.3] [%clk 0:01:00]}", "{[%clk 0:01:00] fast} {[%eval 0.3]}"),
        ("{one} {two}", "{one two}", "{one} {two}"),
    ] {
        let [first, second] = [first, second].map(|notes| game(&format!("1. e4 {notes} *")));
        assert_eq!(movetext(&merged(&first, &second)), format!("1. e4 {joined} *"));
    }
}

#[test]
fn a_merge_fills_in_tags_and_keeps_its_own() {
    let first = game("[White \"Berg\"][Date \"2001.??.??\"][Site \"?\"]\n1. e4 *");
    let second = game("[White \"Berg, A\"][Date \"2001.03.17\"][Site \"Oslo\"]\n1. e4 1-0");
    let tags = merged(&first, &second).tags;
    let values = ["White", "Date", "Site", "Result"].map(|name| tags.get(name).unwrap());
    assert_eq!(values, ["Berg", "2001.03.17", "Oslo", "1-0"]);
}

#[test]
fn differences_are_told_in_the_order_of_reading() {
    let old = game("[Site \"Oslo\"]\n1. e4! {a b} e5 (1... c5) (1... e6 2. d4) 2. Nf3 Nc6 *");
    let new = game("1. e4?! {a\nb} e5 (1... e6) (1... c5 {sharp}) 2. Nc3 Nc6 *");
    let style = Style::default();
    let tell =
        |found: &Difference| format!("{} {}", found.place_name(old.start(), style), found.describe(style));
    assert_eq!(
        differences(&old, &new).iter().map(tell).collect::<Vec<_>>(),
        [
            "Start drops the Site tag “Oslo”",
            "1. e4 changes the sign ! to ?!",
            "1... e6 drops 2. d4",
            "1... c5 adds the comment “sharp”",
            "1... e5 plays 2. Nc3 Nc6 in place of 2. Nf3 Nc6",
        ]
    );
}

#[test]
fn a_corrected_move_order_hides_nothing_that_follows() {
    let old = game("1. Nf3 {early} d5 2. d4 {joined} Nf6 (2... c5) 3. e3 e6 4. c4 c5 {mine} 1-0");
    let new = game("1. d4 d5 2. Nf3 {joined} Nf6 $1 (2... c5) 3. c4 e6 4. e3 c5 {theirs} (4... Be7) 1-0");
    let found = differences(&old, &new);
    assert_eq!(
        found.iter().map(|found| found.describe(Style::default())).collect::<Vec<_>>(),
        [
            "plays 1. d4 d5 2. Nf3 in place of 1. Nf3 d5 2. d4, with its comments",
            "adds the sign !",
            "plays 3. c4 e6 4. e3 in place of 3. e3 e6 4. c4",
            "adds 4... Be7",
            "changes the comment “mine” to “theirs”",
        ]
    );
    let taking = |order: &[usize]| {
        let mut game = old.clone();
        for &index in order {
            found[index].apply(&mut Edit::new(&mut game)).unwrap();
        }
        movetext(&game)
    };
    assert_eq!(taking(&[0]), "1. d4 d5 2. Nf3 {joined} 2... Nf6 (2... c5) 3. e3 e6 4. c4 c5 {mine} 1-0");
    for order in [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0], [2, 4, 0, 3, 1], [0, 3, 4, 1, 2]] {
        assert_eq!(taking(&order), movetext(&new), "{order:?}");
    }
}

/// A walk takes short cuts through plain moves, and must find what the links themselves say.
#[test]
fn walks_agree_with_the_links_after_any_edits() {
    let mut plain = 0;
    for seed in 0..100 {
        let [coach, pupil] = two_versions(seed);
        let mut game = crate::pgn::read_game(&to_pgn(&pupil));
        let mut spelled = crate::pgn::SpelledMoves::default();
        assert_eq!(spelled.pgn_of(&game), to_pgn(&game));
        game.append_copy(SnapshotId::ROOT, &coach, coach[SnapshotId::ROOT].next().unwrap_or_default());
        annotate(&mut game, &mut Rng::with_seed(seed), "pupil");
        let (mut history, fourth) = (History::default(), game.main_line().take(4).last().unwrap());
        history.record(&mut game, fourth, |edit| {
            edit.delete(fourth);
            fourth
        });
        history.undo(&mut game);
        if seed % 3 == 0 {
            history.redo(&mut game);
        }
        game.end_line_at(game.main_line().take(3).last().unwrap());
        assert_eq!(spelled.pgn_of(&game), to_pgn(&game));
        for id in game.all() {
            plain += usize::from(game.is_plain(id));
            let parent = game[id].parent();
            assert_eq!((game.after(id), game.backward(id).nth(1)), (game[id].next(), parent));
            assert_eq!(game.has_notes(id), game[id].notes.is_some());
            assert!(!game.is_plain(id) || game[parent.unwrap()].children() == [id]);
        }
    }
    assert!(plain > 100, "{plain}");
}
