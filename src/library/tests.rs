use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use fastrand::Rng;
use proptest::prelude::*;

use super::{pass::Visit, *};
use crate::{
    game::Game,
    pgn::{SAMPLES, Source, read_text, testing::*, to_pgn},
    rules::Position,
    store::{Expected, Folders, SaveError, Settings},
    task::Task,
};

/// A folder of sources, with plyback's own files hidden in it.
pub(super) struct Folder(tempfile::TempDir);

impl Folder {
    pub(super) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With this text as `games.pgn`.
    pub(super) fn of(text: &str) -> Self {
        let folder = Self::new();
        folder.write("games.pgn", text);
        folder
    }

    pub(super) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    pub(super) fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self) -> PathBuf {
        self.root().join("games.pgn")
    }

    pub(super) fn opener(&self) -> Opener {
        Opener::new(&Folders::under(&self.root().join(".own")), &Settings::default(), Default::default())
    }

    fn open(&self) -> Arc<Collection> {
        self.opener().open(Source::File(self.path()), || ()).unwrap()
    }

    pub(super) fn library(&self) -> Library {
        Library::of_sources(vec![Source::File(self.path())], &self.opener())
    }

    /// What `work` gives for each block, through the index.
    fn blocks<T: Send + 'static>(&self, needs: Needs, work: impl Fn(Visit) -> T + Sync) -> Vec<T> {
        let mut results = Vec::new();
        let mut take = |result| {
            results.push(result);
            ControlFlow::Continue(())
        };
        self.opener().pass(&Source::File(self.path())).unwrap().run(needs, &work, &mut take).unwrap();
        results
    }

    /// Game indexes with the ply of their first match.
    pub(super) fn hits(&self, filter: &Filter) -> Vec<(usize, Option<u32>)> {
        let hits = |visit: Visit| {
            let hits = filter.hits(&visit.block).unwrap();
            hits.iter().map(|hit| (visit.block.extent.first + hit.index, hit.ply)).collect::<Vec<_>>()
        };
        self.blocks(filter.needs(), hits).concat()
    }
}

/// The first ply of each game from which `holds` is true for so many positions.
pub(super) fn replayed(
    games: &[Game],
    positions: usize,
    holds: impl Fn(&Position) -> bool,
) -> Vec<(usize, Option<u32>)> {
    let first = |game: &Game| {
        let held: Vec<_> = game.main_line().map(|id| holds(&game[id].position)).collect();
        held.windows(positions).position(|window| !window.contains(&false)).map(|ply| ply as u32)
    };
    games.iter().map(first).enumerate().filter(|(_, ply)| ply.is_some()).collect()
}

fn samples() -> String {
    SAMPLES.iter().map(|(_, text)| format!("{text}\n")).collect()
}

/// The samples, and random games of every variant, each twice.
pub(super) fn mixed_games(rng: &mut Rng) -> (Vec<Game>, Folder) {
    let mut games: Vec<_> = read_text(&samples()).into_iter().map(|reading| reading.game).collect();
    for _ in 0..30 {
        let mut game = Game::new(if rng.bool() { random_start(rng) } else { Position::default() });
        let mut at = game.end();
        for _ in 0..rng.usize(..300) {
            let Some(play) = random_play(rng, &game[at].position) else { break };
            at = game.append(at, play);
        }
        games.extend([game.clone(), game]);
    }
    let folder = Folder::of(&games.iter().map(to_pgn).collect::<Vec<_>>().join("\n"));
    (games, folder)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn indexed_search_equals_plain_replay(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (games, folder) = mixed_games(&mut rng);
        for _ in 0..25 {
            let game = &games[rng.usize(..games.len())];
            let line: Vec<_> = game.main_line().take(*rng.choice(&[3, 22, 999]).unwrap()).collect();
            let target = &game[line[rng.usize(..line.len())]].position;
            let filter = Filter::default().reaching(target.clone());
            let wanted = replayed(&games, 1, |position| position == target);
            prop_assert_eq!(&folder.hits(&filter), &wanted);
            let typed = format!("variant:\"{}\" fen:\"{}\"", target.variant().into_str(), target.fen());
            prop_assert_eq!(folder.hits(&Filter::parse(&typed).unwrap()), wanted);
            if target.as_chess().is_some() {
                let filter = Filter::parse(&material_term(target).unwrap()).unwrap();
                let either_way = [target.board().material(), target.board().material().into_swapped()];
                let wanted = replayed(&games, 1, |position| position.as_chess().is_some() && either_way.contains(&position.board().material()));
                prop_assert_eq!(folder.hits(&filter), wanted);
            }
        }
    }
}

#[test]
fn shelved_moves_are_searched_like_those_in_memory() {
    let (games, folder) = mixed_games(&mut Rng::with_seed(1));
    let mut block = folder.blocks(Needs::LINES, |visit| visit.block).remove(0);
    let mut filters: Vec<_> =
        games.iter().map(|game| Filter::default().reaching(game[game.end()].position.clone())).collect();
    filters.push(Filter::parse("material:KRPvKR").unwrap());
    let hits = |block: &Block| filters.iter().map(|filter| filter.hits(block).unwrap()).collect::<Vec<_>>();
    let in_memory = hits(&block);
    let shelf = Arc::new(folder.opener().cache.nameless_file().unwrap());
    folder.blocks(Needs::LINES, |visit| visit.block)[0].lines.as_mut().unwrap().shelve(&shelf);
    block.lines.as_mut().unwrap().shelve(&shelf);
    assert_eq!(hits(&block), in_memory);
}

fn long_game(number: usize, bytes: usize) -> String {
    format!("[Event \"long {number}\"]\n\n{{{}}} 1. d4 *\n\n", "word ".repeat(bytes / 5))
}

#[test]
fn the_answer_is_right_whatever_happens_to_the_index() {
    let folder = Folder::of(&[samples(), long_game(1, 600_000), long_game(2, 600_000), samples()].concat());
    let cache = folder.root().join(".own/cache");
    let filter = Filter::parse("moves:\"e4 e5 Nf3 d6\"").unwrap();
    let right = [(0, Some(4)), (SAMPLES.len() + 2, Some(4))];
    assert_eq!(folder.hits(&filter), right);
    let index = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let sound = fs::read(&index).unwrap();
    for at in (0..sound.len()).step_by(sound.len() / 12) {
        let mut flipped = sound.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped[..], &sound[..at]] {
            fs::write(&index, damaged).unwrap();
            assert_eq!(folder.hits(&filter), right, "damaged at {at}");
        }
    }
    let text = fs::read_to_string(folder.path()).unwrap();
    fs::write(folder.path(), text.replacen("Nf3 d6", "Nc3 d6", 1)).unwrap();
    assert_eq!(folder.hits(&filter), right[1..], "changed to the same size");
    fs::remove_dir_all(&cache).unwrap();
    fs::write(&cache, "a file where the folder should be").unwrap();
    assert_eq!(folder.hits(&filter), right[1..]);
}

#[test]
fn only_the_changed_blocks_are_indexed_again() {
    let mut games: Vec<_> = (0..60).map(|number| long_game(number, 100_000)).collect();
    let folder = Folder::of(&games.concat());
    // Each game's number, event and line, as the index has them.
    let listing = |folder: &Folder| {
        let block = |visit: Visit| {
            let is_read_again = visit.batch.is_some();
            let events: Vec<_> =
                (0..visit.block.extent.games).map(|index| visit.block.summary(index).event).collect();
            let batch = visit.into_batch(Some(events.len() - 1)).unwrap();
            let line = |piece: &crate::pgn::Piece| batch.origin.after(&batch.bytes[..piece.range.start]);
            let games: Vec<_> =
                batch.games().zip(events).map(|(piece, event)| (piece.number, line(piece), event)).collect();
            (games, is_read_again)
        };
        let blocks = folder.blocks(Needs::ROWS, block);
        let read_again =
            blocks.iter().filter(|(_, is_read_again)| *is_read_again).flat_map(|(games, _)| games).count();
        (blocks.into_iter().flat_map(|(games, _)| games).collect::<Vec<_>>(), read_again)
    };
    assert_eq!(listing(&folder).1, 60);
    let changes: [fn(&mut Vec<String>); 3] = [
        |games| games.push(long_game(99, 10)),
        |games| games[3] = "[Event \"short\"]\n\n\n1. e4 *\n\n".into(),
        |games| drop(games.remove(35)),
    ];
    for change in changes {
        change(&mut games);
        fs::write(folder.path(), games.concat()).unwrap();
        let (listed, read_again) = listing(&folder);
        assert_eq!(listed, listing(&Folder::of(&games.concat())).0);
        assert!((1..=22).contains(&read_again), "{read_again}");
        assert_eq!(listing(&folder), (listed, 0));
    }
}

fn three_games() -> Folder {
    let game = |white, black, year, result, moves| {
        let eco = format!("B9{}", year % 10);
        format!(
            "[White \"{white}\"][Black \"{black}\"][Date \"{year}.01.02\"][ECO \"{eco}\"]\n{moves} {result}\n"
        )
    };
    let games = [
        game("Réti", "Tal", 1921, "1-0", "1. Nf3 d5 2. d4 c5"),
        game("Tal", "Euwe", 1955, "1/2", "1. d4 d5 2. Nf3 c5"),
        game("Anand", "Tal", 1989, "0-1", "1. d4 d5 2. Nf3 e6"),
    ];
    Folder::of(&games.concat())
}

fn indexes(library: &Library, matches: &[Match]) -> Vec<u32> {
    matches.iter().map(|found| library.name_of(found.game).number as u32 - 1).collect()
}

/// The indexes of the games that pass a typed filter.
pub(super) fn found(library: &Library, typed: &str) -> Vec<u32> {
    let selection = Filter::parse(typed).unwrap().into();
    indexes(library, &library.search(&selection, Order::default(), &Task::default()).unwrap())
}

#[test]
fn tag_filters_sorting_and_the_explorer() {
    let folder = three_games();
    let library = folder.library();
    for (typed, games) in [
        ("RETI", &[0][..]),
        ("black:tal year:1950-1990", &[2]),
        ("eco:B91-B95 tal", &[0, 1]),
        ("result:½-½", &[1]),
        ("1989", &[2]),
        ("player:euwe player:tal", &[1]),
        ("moves:Nf3 moves:\"d4 d5 Nf3\"", &[0]),
    ] {
        assert_eq!(found(&library, typed), games, "{typed}");
    }
    let by_white = Order { column: Column::White, descending: false };
    let sorted = library.search(&Selection::default(), by_white, &Task::default()).unwrap();
    assert_eq!(indexes(&library, &sorted), [2, 0, 1]);
    let filter = Filter::parse("player:tal moves:\"d4 d5 Nf3\"").unwrap();
    let exploration = library.explore(&filter, &Task::default()).unwrap();
    assert_eq!(exploration.tally, Tally { games: 3, white: 1, draws: 1, black: 1 });
    assert_eq!((exploration.moves[0].san.as_str(), exploration.moves[0].tally.games), ("c5", 2));
    assert_eq!(exploration.as_black.unwrap().tally.score(shakmaty::Color::Black), Some(50.0));
}

#[test]
fn a_search_sees_edited_and_added_games() {
    let folder = three_games();
    let collection = folder.open();
    let catalog = collection.wait_until_indexed();
    let first = collection.read(0).unwrap().unwrap().game;
    assert_eq!(catalog.summary(0), Some(Summary::of_game(&first)));
    let mut ids = IdSupply::default();
    let unsaved = |pgn: &str| Unsaved::from(Arc::from(pgn));
    let edits = Edits {
        replaced: [(1, unsaved("[White \"Keres\"]\n1. e4 *"))].into(),
        added: vec![(ids.one(), unsaved(&to_pgn(&first)))],
        ..Edits::default()
    };
    let member = Member::new(FileId(0), "games.pgn", Some(collection), ids.numbering().into(), edits);
    let library = Library::of_members(vec![member], &folder.opener());
    assert_eq!(found(&library, ""), [0, 1, 2, 3]);
    assert_eq!(found(&library, "tal"), [0, 2, 3]);
    assert_eq!(found(&library, "keres moves:e4"), [1]);
    assert_eq!(library.explore(&Filter::default(), &Task::default()).unwrap().moves.len(), 3);
}

#[test]
fn a_variant_is_not_chess() {
    let folder =
        Folder::of("1. e4 *\n\n[Variant \"Atomic\"]\n1. e4 *\n\n[Variant \"King of the Hill\"]\n1. e4 *\n");
    let library = folder.library();
    assert_eq!(found(&library, "moves:e4"), [0]);
    assert_eq!(found(&library, "material:KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPPP"), [0]);
    assert_eq!(found(&library, "moves:e4 variant:atomic"), [1]);
    assert_eq!(found(&library, &format!("variant:koth fen:\"{}\"", Position::default().fen())), [2]);
    assert_eq!(library.explore(&Filter::default(), &Task::default()).unwrap().tally.games, 1);
}

#[test]
fn a_save_keeps_untouched_bytes_and_refuses_what_it_could_not_read() {
    let folder = Folder::of("1.e4   *\r\n\r\n1.d4   *\r\n\r\n1.c4   *\r\n");
    let collection = folder.open();
    let expected = Expected::Unchanged(collection.fingerprint().unwrap().clone());
    let too_deep = format!("1. e4 {}{} *", "(1. d4 ".repeat(10_001), ")".repeat(10_001));
    let unreadable = Changes { added: [too_deep].into(), ..Changes::default() };
    assert!(matches!(collection.save(&unreadable, &folder.path(), &expected), Err(SaveError::Unreadable(_))));
    let changes = Changes {
        replaced: [(1, "1. b3 *\n".to_owned())].into(),
        removed: [2].into(),
        added: ["1. g3 *\n".into()].into(),
        as_utf8: false,
    };
    let saved = collection.save(&changes, &folder.path(), &expected).unwrap();
    assert_eq!(folder.open().fingerprint(), Some(&saved));
    let text = fs::read_to_string(folder.path()).unwrap();
    assert!(text.starts_with("1.e4   *\r\n\r\n1. b3 *\r\n") && text.ends_with("\r\n1. g3 *\r\n"), "{text:?}");
    assert!(matches!(collection.save(&changes, &folder.path(), &expected), Err(SaveError::Changed)));
}

#[test]
fn a_folder_stands_for_its_game_files_in_order() {
    let folder = Folder::of("1. e4 *");
    fs::create_dir(folder.root().join("a")).unwrap();
    for name in ["z.PGN", "a/b.pgn.gz", "notes.md", ".hidden.pgn"] {
        folder.write(name, "1. e4 *");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.root().join("a/loop")).unwrap();
    let sources =
        find_sources(&[folder.root().to_owned(), "opera".into()], None, &crate::task::Task::default())
            .unwrap();
    let names: Vec<_> = sources.iter().map(Source::short_name).collect();
    assert_eq!(names, ["b.pgn.gz", "games.pgn", "z.PGN", "opera"]);
}

#[test]
fn the_explorer_gives_the_figures_of_the_side_to_move() {
    let game = |white, black, year, result| {
        format!("[WhiteElo \"{white}\"][BlackElo \"{black}\"][Date \"{year}\"]\n1. e4 c5 {result}\n\n")
    };
    let games = [
        game(2400, 2000, 1990, "0-1"),
        game(2200, 2100, 2005, "1/2-1/2"),
        game(0, 0, 2001, "1-0"),
        game(2900, 0, 1980, "*"),
    ];
    let folder = Folder::of(&games.concat());
    let explored = folder.library().explore(&Filter::parse("moves:e4").unwrap(), &Task::default()).unwrap();
    // Three points of four against 2300 is 400 * log10(3) above it.
    let figures = Figures {
        is_mostly_rated: true,
        score: Some(50.0),
        rating: Some(2050),
        performance: Some(2491),
        last_year: Some(2005),
    };
    assert_eq!(explored.moves[0].figures, figures);
    assert_eq!(explored.figures, figures);
}

#[test]
fn copies_are_told_from_look_alikes() {
    let game = |white, black, year, round, moves| {
        format!("[White \"{white}\"][Black \"{black}\"][Date \"{year}\"][Round \"{round}\"]\n{moves} *\n\n")
    };
    let first = [
        game("Berg, Anna", "Holm, Per", "2001", "3", "1. d4"),
        game("Berg, Anna", "Holm, Per", "2001", "4", "1. d4"),
        game("Berg, Anna", "Holm, Per", "2005", "3", "1. d4"),
        game("Holm, Per", "Berg, Anna", "2001", "3", "1. d4"),
        game("Berg, Anna", "Holm, Per", "2001", "3", "1. d4 d5"),
    ];
    let second =
        [game("Anna Berg", "HOLM,P", "????", "03", "1. d4"), game("Bergh", "Holm", "2005", "?", "1. d4")];
    let folders = [first.concat(), second.concat()].map(|text| Folder::of(&text));
    let sources = folders.iter().map(|folder| Source::File(folder.path())).collect();
    let (library, task) = (Library::of_sources(sources, &folders[0].opener()), Task::default());
    let groups = |renames: &[Rename]| -> Vec<Vec<_>> {
        let selection = Selection { renames: renames.to_vec(), ..Selection::default() };
        let name = |found: &Match| (found.game.file.0, library.name_of(found.game).number - 1);
        library
            .copies(&selection, &task)
            .unwrap()
            .iter()
            .map(|group| group.iter().map(name).collect())
            .collect()
    };
    assert_eq!(groups(&[]), [[(0, 0), (1, 0)]]);
    assert_eq!(groups(&["Bergh=Berg".parse().unwrap()]), [[(0, 0), (1, 0)], [(0, 2), (1, 1)]]);
    assert_eq!(found(&library, "unique:yes"), [0, 1, 2, 3, 4, 1]);
    let spellings = library.spellings("Berg, A", &Selection::default(), &task).unwrap();
    let names: Vec<_> = spellings.into_iter().map(|it| (it.name, it.games)).collect();
    assert_eq!(names, [("Berg, Anna".to_owned(), 5), ("Anna Berg".to_owned(), 1)]);
    assert_eq!(
        library.search(&Filter::of_spelling("Holm").into(), Order::default(), &task).unwrap().len(),
        1
    );
}
