use std::{fs, ops::ControlFlow, path::Path};

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::{
    game::Game,
    pgn::{SAMPLES, Source, read_text, testing::*, to_pgn},
    store::{Folders, Settings, Text},
};

/// Game indexes with the ply of their first match, through the index in `root`.
fn indexed(root: &Path, query: &Query) -> Vec<(usize, Option<usize>)> {
    let (path, cache) = (root.join("games.pgn"), Cache::new(&Folders::under(root), &Settings::default()));
    let text = Text::of_file(fs::File::open(&path).unwrap()).unwrap();
    let scan = Scan { needs: query.needs(), language: None, cached: Some((&cache, &path, &text)) };
    let mut found = Vec::new();
    let hits = |visit: Visit| {
        let mut hits = Vec::new();
        query.for_each_hit(&visit.block, |hit| hits.push((visit.block.extent.first + hit.index, hit.ply)));
        hits
    };
    scan.run(text.reader(0), hits, |hits| {
        found.extend(hits);
        ControlFlow::Continue(())
    })
    .unwrap();
    found
}

fn replayed(games: &[Game], wanted: impl Fn(&crate::rules::Position) -> bool) -> Vec<(usize, Option<usize>)> {
    let first = |game: &Game| game.main_line().position(|id| wanted(&game[id].position));
    games.iter().map(first).enumerate().filter(|(_, ply)| ply.is_some()).collect()
}

fn samples() -> String {
    SAMPLES.iter().map(|(_, text)| format!("{text}\n")).collect()
}

fn men(position: &crate::rules::Position) -> [String; 2] {
    let board = position.board();
    [board.white(), board.black()].map(|side| {
        let mut letters: Vec<_> =
            side.into_iter().map(|square| board.role_at(square).unwrap().upper_char()).collect();
        letters.sort();
        letters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn indexed_search_equals_plain_replay(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut games: Vec<_> = read_text(&samples()).into_iter().map(|reading| reading.game).collect();
        for _ in 0..30 {
            let mut game = Game::new(if rng.bool() { random_start(&mut rng) } else { Default::default() });
            let mut at = game.end();
            for _ in 0..rng.usize(..300) {
                let Some(play) = random_play(&mut rng, &game[at].position) else { break };
                at = game.append(at, play);
            }
            games.extend([game.clone(), game]);
        }
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("games.pgn"), games.iter().map(to_pgn).collect::<Vec<_>>().join("\n")).unwrap();
        for _ in 0..25 {
            let game = &games[rng.usize(..games.len())];
            let line: Vec<_> = game.main_line().take(*rng.choice(&[3, 999, 999]).unwrap()).collect();
            let target = &game[line[rng.usize(..line.len())]].position;
            let query = Query::default().reaching(target.clone());
            prop_assert_eq!(indexed(root.path(), &query), replayed(&games, |position| position == target));
            if target.size() == (8, 8) {
                let [white, black] = men(target);
                let query = Query::parse(&format!("material:{black}v{white}")).unwrap();
                let same = |own: [String; 2]| own == [white.as_str(), &black] || own == [black.as_str(), &white];
                prop_assert_eq!(indexed(root.path(), &query), replayed(&games, |p| p.size() == (8, 8) && same(men(p))));
            }
        }
    }
}

#[test]
fn the_answer_is_right_whatever_happens_to_the_index() {
    let root = tempfile::tempdir().unwrap();
    let (pgn, cache) = (root.path().join("games.pgn"), root.path().join("cache"));
    let query = Query::parse("moves:\"e4 e5 Nf3 d6\"").unwrap();
    let padding = format!("[Event \"long\"]\n\n{{{}}} 1. d4 *\n\n", "word ".repeat(120_000));
    fs::write(&pgn, [samples(), padding.repeat(2), samples()].concat()).unwrap();
    let right = [(0, Some(4)), (SAMPLES.len() + 2, Some(4))];
    assert_eq!(indexed(root.path(), &query), right);
    let index = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let sound = fs::read(&index).unwrap();
    for at in (0..sound.len()).step_by(sound.len() / 12) {
        let mut flipped = sound.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped[..], &sound[..at]] {
            fs::write(&index, damaged).unwrap();
            assert_eq!(indexed(root.path(), &query), right, "damaged at {at}");
        }
    }
    fs::write(&pgn, fs::read_to_string(&pgn).unwrap().replacen("Nf3 d6", "Nc3 d6", 1)).unwrap();
    assert_eq!(indexed(root.path(), &query), right[1..], "changed to the same size");
    fs::remove_dir_all(&cache).unwrap();
    fs::write(&cache, "a file where the folder should be").unwrap();
    assert_eq!(indexed(root.path(), &query), right[1..]);
}

#[test]
fn tag_filters_sorting_and_the_explorer() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("games.pgn");
    let game = |white, black, year, result, moves| {
        format!(
            "[White \"{white}\"][Black \"{black}\"][Date \"{year}.01.02\"][ECO \"B9{}\"]\n{moves} {result}\n",
            year % 10
        )
    };
    let games = [
        game("Réti", "Tal", 1921, "1-0", "1. Nf3 d5 2. d4 c5"),
        game("Tal", "Euwe", 1955, "1/2", "1. d4 d5 2. Nf3 c5"),
        game("Anand", "Tal", 1989, "0-1", "1. d4 d5 2. Nf3 e6"),
    ];
    fs::write(&path, games.concat()).unwrap();
    let cache = Cache::new(&Folders::under(root.path()), &Settings::default());
    let catalog =
        Library::open(Source::File(path), cache, None, || ()).unwrap().catalog_with_lines(|_| ()).unwrap();
    let found = |typed, order| {
        catalog.search(&Query::parse(typed).unwrap(), order).iter().map(|m| m.game).collect::<Vec<_>>()
    };
    for (typed, games) in [
        ("RETI", &[0][..]),
        ("black:tal year:1950-1990", &[2]),
        ("eco:B91-B95 tal", &[0, 1]),
        ("result:½-½", &[1]),
        ("1989", &[2]),
    ] {
        assert_eq!(found(typed, Order::default()), games, "{typed}");
    }
    assert_eq!(found("", Order { column: Column::White, descending: false }), [2, 0, 1]);
    let exploration = catalog.explore(&Query::parse("player:tal moves:\"d4 d5 Nf3\"").unwrap());
    assert_eq!(exploration.tally, Tally { games: 3, white: 1, draws: 1, black: 1 });
    assert_eq!((exploration.moves[0].san.as_str(), exploration.moves[0].tally.games), ("c5", 2));
    assert_eq!(exploration.as_black.unwrap().tally.score(shakmaty::Color::Black), Some(50.0));
}
