use std::{collections::BTreeMap, fs, ops::ControlFlow, path::PathBuf};

use super::codec::{move_table, packed};
use crate::{
    library::{Changes, Needs, check_not_imported, find_sources, tests::Folder},
    pgn::{Source, read_text, to_pgn},
    store::Expected,
};

/// The codes of 1. e4 e5 (1... c5 2. Nf3) 2. Nf3, with the marks of its variation.
const OPEN_GAME: &[u8] = &[128, 254, 128, 105, 255, 120, 105, 255];
const OPEN_GAME_PGN: &str = "1. e4 e5 (1... c5 2. Nf3) 2. Nf3";

/// A database's files by extension.
#[derive(Clone)]
struct Base(BTreeMap<&'static str, Vec<u8>>);

fn names(entries: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes: Vec<u8> = [entries.len() as u32, 0, 1_234_567_890, 90, 0, 0, 0]
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .collect();
    for entry in entries {
        bytes.extend([0; 9].iter().chain(entry).copied().chain(std::iter::repeat(0)).take(99));
    }
    bytes
}

fn scrambled(codes: &[u8], mode: u8) -> Vec<u8> {
    let place = |code: u8| move_table(mode).unwrap().iter().position(|&own| own == code).unwrap() as u8;
    let mut moves = 0_u8;
    let mut owed = 0;
    let mut bytes = Vec::new();
    for &code in codes {
        bytes.push(if mode == 0 { place(code).wrapping_add(moves) } else { place(code.wrapping_add(moves)) });
        match (owed, code) {
            (0, _) if mode == 5 => owed = 1,
            (0, 235) => owed = 2,
            (0, 236 | 254 | 255) => {}
            (2, _) => owed = 1,
            _ => (owed, moves) = (0, moves + 1),
        }
    }
    bytes
}

fn number(square: &str) -> u8 {
    (square.as_bytes()[0] - b'a') * 8 + square.as_bytes()[1] - b'1'
}

fn word(from: &str, to: &str, high_bits: u16) -> [u8; 2] {
    (u16::from(number(from)) | u16::from(number(to)) << 6 | high_bits << 12).to_be_bytes()
}

/// Each piece is its square and its four bits.
fn setup(turn_and_file: u8, castling: u8, pieces: &[(&str, u8)]) -> Vec<u8> {
    let square_bits = |square| match pieces.iter().find(|(name, _)| number(name) == square) {
        Some((_, piece)) => format!("1{piece:04b}"),
        None => "0".into(),
    };
    let bits = format!("{:0<192}", (0..64).map(square_bits).collect::<String>());
    let board = (0..24).map(|at| u8::from_str_radix(&bits[at * 8..][..8], 2).unwrap());
    [1, turn_and_file, castling, 9].into_iter().chain(board).collect()
}

impl Base {
    fn new() -> Self {
        let mut head = vec![0; 46];
        head[4] = 46;
        let player = [b"M\xfcller".as_slice(), &[0; 24], b"Anna"].concat();
        Self(BTreeMap::from([
            ("cbh", head),
            ("cbg", vec![0; 26]),
            ("cba", vec![0; 26]),
            ("cbp", names(&[player, b"\xd2\xe0\xeb\xfc".to_vec()])),
            ("cbt", names(&[b"Club cup".to_vec()])),
            ("cbc", names(&[Vec::new()])),
        ]))
    }

    fn file(&mut self, extension: &str) -> &mut Vec<u8> {
        self.0.get_mut(extension).unwrap()
    }

    /// Each note is its move's index, its type and its data.
    fn add(&mut self, kind: u8, mode: u8, setup: &[u8], codes: &[u8], notes: &[(i32, u8, &[u8])]) {
        let mut record = vec![0; 46];
        record[0] = kind;
        record[1..5].copy_from_slice(&(self.file("cbg").len() as u32).to_be_bytes());
        record[14] = 1;
        record[24..31].copy_from_slice(&[0x0f, 0xd4, 0x5c, 2, 0, 3, 1]);
        record[31..37].copy_from_slice(&[7, 8, 0, 0, 0, 128]);
        let mut head = ((4 + setup.len() + codes.len()) as u32).to_be_bytes();
        head[0] = mode | if setup.is_empty() { 0 } else { 0x40 };
        self.file("cbg").extend([head.as_slice(), setup, &scrambled(codes, mode)].concat());
        if !notes.is_empty() {
            record[5..9].copy_from_slice(&(self.file("cba").len() as u32).to_be_bytes());
            let item = |&(index, kind, data): &(i32, u8, &[u8])| {
                [&index.to_be_bytes()[1..], &[kind, 0, 6 + data.len() as u8], data].concat()
            };
            let items: Vec<u8> = notes.iter().flat_map(item).collect();
            self.file("cba").extend([0, 0, 1, 1, 0, 14, 14, 0, 0, notes.len() as u8 + 1]);
            self.file("cba").extend((14 + items.len() as u32).to_be_bytes().into_iter().chain(items));
        }
        self.file("cbh").extend(record);
        let records = (self.file("cbh").len() / 46) as u32;
        self.file("cbh")[6..10].copy_from_slice(&records.to_be_bytes());
    }

    fn sample() -> Self {
        let mut base = Self::new();
        let notes: [(i32, u8, &[u8]); 8] = [
            (-1, 0x02, b"\0\0Sch\xf6n \x9e"),
            (0, 0x03, &[1, 14]),
            (1, 0x02, b"\0\0\xd5\xee\xf0\xee\xf8\xee"),
            (2, 0x04, &[4, 29]),
            (2, 0x05, &[2, 1, 64]),
            (3, 0x82, b"\0\0Or \xa4f6"),
            (4, 0x07, &[0, 1, 2, 0]),
            (4, 0x21, &[25, 0, 0, 0, 12, 0]),
        ];
        base.add(1, 0, &[], OPEN_GAME, &notes);
        base.add(0x81, 0, &[], OPEN_GAME, &[]);
        base.add(3, 0, &[], &[], &[]);
        base.add(1, 4, &[], OPEN_GAME, &[]);
        let words = [("e2", "e4", 0), ("e7", "e5", 8), ("g1", "f3", 4), ("c7", "c5", 0), ("g1", "f3", 4)];
        base.add(1, 5, &[], words.map(|(from, to, bits)| word(from, to, bits)).as_flattened(), &[]);
        let ending = setup(0x10 | 1, 0, &[("e1", 1), ("a4", 6), ("h7", 6), ("e8", 9), ("b4", 14)]);
        let [high, low] = word("h7", "h8", 3);
        base.add(1, 0, &ending, &[113, 235, high, low, 0, 100, 255], &[]);
        let mut shuffled = setup(0, 2, &[("b1", 1), ("e1", 5), ("a8", 9)]);
        shuffled.extend([number("b1"), number("a8"), number("e1"), 0, 0, 0, 0, 0]);
        let [high, low] = word("g1", "g1", 0);
        base.add(1, 10, &shuffled, &[235, high, low, 3, 39, 255], &[]);
        base
    }

    fn archive(&self, stem: &[u8]) -> Vec<u8> {
        Self::archive_of(&[(stem, self)])
    }

    fn archive_of(bases: &[(&[u8], &Self)]) -> Vec<u8> {
        let files: Vec<_> =
            bases.iter().flat_map(|&(stem, base)| base.0.iter().map(move |file| (stem, file))).collect();
        let mut table = vec![8, 0, files.len() as u8, 0, 173, 0, 3, 0];
        let mut streams = Vec::new();
        for &(stem, (extension, bytes)) in &files {
            let blocks = bytes.chunks(100).zip([0, 1, 2, 3].into_iter().cycle());
            let stream: Vec<u8> = blocks.flat_map(|(text, mode)| packed(text, mode)).collect();
            let mut entry = [stem, b".", extension.as_bytes()].concat();
            entry.resize(128, 0);
            let offset = 8 + 173 * files.len() + streams.len();
            entry.extend(
                [offset, stream.len(), bytes.len()].into_iter().flat_map(|n| (n as u32).to_le_bytes()),
            );
            entry.resize(173, 0);
            table.extend(entry);
            streams.extend(stream);
        }
        [table, streams].concat()
    }
}

impl Folder {
    fn write_base(&self, base: &Base) -> PathBuf {
        for (extension, bytes) in &base.0 {
            self.write(&format!("base.{extension}"), bytes);
        }
        self.root().join("base.cbh")
    }

    /// Each game as PGN on one line, and everything that is said about the source.
    fn read(&self, path: PathBuf) -> (Vec<String>, String) {
        let collection = match self.opener().open(Source::File(path), || ()) {
            Ok(collection) => collection,
            Err(error) => return (Vec::new(), error.to_string()),
        };
        let mut said: Vec<_> = collection.remarks().iter().map(|remark| remark.message.clone()).collect();
        let mut games = Vec::new();
        while let Some(reading) = collection.read(games.len()).unwrap() {
            said.extend(reading.problems.iter().map(|problem| problem.headline("")));
            let pgn = to_pgn(&reading.game);
            assert_eq!(read_text(&pgn).len(), 1, "{pgn}");
            games.push(pgn.replace('\n', " "));
        }
        (games, said.join("\n"))
    }
}

#[test]
fn tags_trees_notes_and_starts_are_read() {
    let folder = Folder::new();
    let (games, said) = folder.read(folder.write_base(&Base::sample()));
    assert_eq!(said, "skipped 1 deleted game and 1 text page");
    assert_eq!(
        games[0],
        "[Event \"Club cup\"] [Site \"?\"] [Date \"2026.02.28\"] [Round \"3.1\"] [White \"Müller, Anna\"] \
         [Black \"Таль\"] [Result \"1-0\"] [ECO \"A00\"] [WhiteElo \"1800\"]  {Schön [#]} 1. e4 $1 $14 e5 {Хорошо} \
         ({Or Nf6} 1... c5 2. Nf3 {[%emt 0:01:02]} {[%eval 0.25,12]}) 2. Nf3 {[%csl Rd5] [%cal Ga1h8]} 1-0 "
    );
    for (game, expected) in games[1..].iter().zip([
        OPEN_GAME_PGN,
        OPEN_GAME_PGN,
        "[FEN \"4k3/7P/8/8/Pp6/8/8/4K3 b - a3 0 9\"]  9... bxa3 10. h8=N -- 11. Ng6",
        "9. O-O Kb8 10. Rf2",
    ]) {
        assert!(game.contains(expected), "{game}");
    }
    assert!(games.len() == 5 && games[4].contains("[Variant \"Chess960\"]"));
}

#[test]
fn an_archive_gives_the_same_games_and_writes_nothing_by_its_names() {
    let folder = Folder::new();
    let base = Base::sample();
    let from_archive = folder.read(folder.write("A.CBV", base.archive(b"..\\../Er\xf6ffnung")));
    let names = fs::read_dir(folder.root()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".own").collect::<Vec<_>>(), ["A.CBV"]);
    assert_eq!(from_archive, folder.read(folder.write_base(&base)));
}

#[test]
fn every_database_of_an_archive_is_read_with_its_own_files() {
    let (folder, first, mut second, mut broken) = (Folder::new(), Base::sample(), Base::new(), Base::new());
    second.add(
        1,
        4,
        &[],
        OPEN_GAME,
        &[(0, 0x02, b"\0\0The \xa5 is good\xb1, \xb9\xa4f3 \xb2"), (1, 0x02, b"\0\0\xb3")],
    );
    broken.0.remove("cbg");
    let archive = Base::archive_of(&[(b"a", &first), (b"b", &broken), (b"c", &second)]);
    let (games, said) = folder.read(folder.write("all.cbv", archive));
    assert_eq!(games, [&first, &second].map(|base| folder.read(folder.write_base(base)).0).concat());
    assert!(games[5].contains("1. e4 {The ♗ is good±, ⌓Nf3 ⩲} 1... e5 {⩱}"), "{}", games[5]);
    assert!(said.ends_with("in b, the archive has no .cbg file, so there are no moves"), "{said}");
}

#[test]
fn a_scid_file_is_named() {
    let folder = Folder::new();
    assert!(folder.read(folder.write("club.SG4", "binary")).1.contains("Scid database"));
}

#[test]
fn each_fault_is_named_and_the_other_games_are_read() {
    let faulty = |change: fn(&mut Base)| {
        let (folder, mut base) = (Folder::new(), Base::sample());
        change(&mut base);
        let (games, said) = folder.read(folder.write_base(&base));
        format!("{} games: {said}", games.len())
    };
    for (said, games, cause) in [
        (faulty(|base| drop(base.0.remove("cbg"))), 0, "base.cbg is missing, so there are no moves"),
        (faulty(|base| drop(base.0.remove("cbp"))), 5, "base.cbp is missing, so the players have no names"),
        (faulty(|base| base.file("cbt")[8] = 0), 5, "tournaments (.cbt) is damaged"),
        (faulty(|base| base.file("cba")[29] = 9), 5, ":1:1: error: game 1: its comments are damaged"),
        (faulty(|base| base.file("cbg")[32] = scrambled(&[128, 240], 0)[1]), 5, "damaged after 1. e4"),
        (faulty(|base| _ = base.file("cbg").pop()), 5, ":7:1: error: game 5: its moves lie past the end"),
        (faulty(|base| _ = base.file("cbh").pop()), 4, "the .cbh file is cut short"),
        (faulty(|base| base.file("cbh")[9] += 1), 5, "the .cbh file is cut short"),
        (faulty(|base| _ = base.file("cbp").pop()), 5, "players (.cbp) is cut short"),
        (faulty(|base| base.file("cbh")[4] = 0), 0, "not a ChessBase database"),
    ] {
        assert!(said.starts_with(&format!("{games} games")) && said.contains(cause), "{said}");
    }
    let folder = Folder::new();
    let mut huge = Base::sample().archive(b"base");
    huge[8 + 173 * 3 + 139] = 0x7f;
    for (name, bytes, cause) in [
        ("a.cbz", vec![0x5a; 400], "encrypted"),
        ("a.2cbh", vec![0; 400], "ChessBase can save it as .cbh"),
        ("a.cbg", vec![0; 400], "open the .cbh file"),
        ("a.cbv", huge, "impossible size"),
    ] {
        let said = folder.read(folder.write(name, &bytes)).1;
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_game_that_lacks_its_end_mark_is_whole() {
    let (folder, mut base) = (Folder::new(), Base::new());
    base.add(1, 0, &[], &[128, 128], &[]);
    base.add(1, 0, &[], &[128, 128, 240], &[]);
    *base.file("cbh").last_mut().unwrap() = 1;
    let (games, said) = folder.read(folder.write_base(&base));
    assert!(games.len() == 2 && games.iter().all(|game| game.ends_with(" 1. e4 e5 1-0 ")), "{games:?}");
    assert_eq!(said, ":2:1: warning: game 2: its record has bytes after 1... e5 that are no moves");
}

#[test]
fn a_folder_stands_for_a_database_in_any_case() {
    let folder = Folder::new();
    for (extension, bytes) in &Base::sample().0 {
        let name = format!("base.{extension}");
        folder.write(&if *extension == "cbh" { name.to_uppercase() } else { name }, bytes);
    }
    folder.write("members.csv", b"Name,Rating\nAnna,1800\n");
    let sources = find_sources(&[folder.root().to_owned()], None, &crate::task::Task::default()).unwrap();
    assert_eq!(sources, [Source::File(folder.root().join("BASE.CBH"))]);
    assert_eq!(folder.read(sources[0].path().unwrap().to_owned()).0.len(), 5);
}

#[test]
fn a_database_is_saved_only_as_pgn() {
    let folder = Folder::new();
    let path = folder.write_base(&Base::sample());
    let collection = folder.opener().open(Source::File(path.clone()), || ()).unwrap();
    assert!(!collection.is_writable() && check_not_imported(&path.with_extension("CBG")).is_err());
    let mut changes = Changes { added: ["1. c4 *\n".into()].into(), ..Changes::default() };
    changes.replaced.insert(1, "[Event \"New\"]\n\n1. d4 *\n".into());
    changes.removed.insert(2);
    assert!(collection.save(&changes, &path, &Expected::Anything).is_err());
    collection.save(&changes, &path.with_extension("pgn"), &Expected::Absent).unwrap();
    let (stored, saved) = (folder.read(path.clone()).0, folder.read(path.with_extension("pgn")).0);
    assert_eq!([&saved[0], &saved[2], &saved[3]], [&stored[0], &stored[3], &stored[4]]);
    assert!(saved.len() == 5 && saved[1].contains("1. d4") && saved[4].contains("1. c4"));
}

#[test]
fn the_index_follows_a_change_in_a_companion() {
    let (folder, mut base) = (Folder::new(), Base::new());
    for _ in 0..3000 {
        base.add(1, 0, &[], OPEN_GAME, &[]);
    }
    for event in ["First", "First", "Second"] {
        base.0.insert("cbt", names(&[event.into()]));
        let scan = folder.opener().pass(&Source::File(folder.write_base(&base))).unwrap();
        let mut games = 0;
        let mut take = |block: crate::library::Block| {
            assert_eq!((block.summary(0).event.as_str(), block.extent.first), (event, games));
            games += block.extent.games;
            ControlFlow::Continue(())
        };
        scan.run(Needs::ROWS, &|visit| visit.block, &mut take).unwrap();
        assert_eq!(games, 3000);
    }
}

#[test]
fn seeded_damage_never_panics_and_never_gives_an_illegal_move() {
    let folder = Folder::new();
    let mut chance = fastrand::Rng::with_seed(17);
    let mut damage = |bytes: &mut Vec<u8>| {
        for _ in 0..chance.usize(1..4) {
            let at = chance.usize(..bytes.len());
            match chance.u8(..12) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, chance.u8(..)),
                2..5 => bytes[at] = [0, 0x7f, 0xff][chance.usize(..3)],
                _ => bytes[at] = chance.u8(..),
            }
        }
    };
    let sample = Base::sample();
    let archive = sample.archive(b"base");
    let mut games_read = 0;
    for round in 0..900 {
        let mut base = sample.clone();
        let mut archive = archive.clone();
        let path = match ["cbh", "cbg", "cbg", "cba", "cbp", "cbv"][round % 6] {
            "cbv" => {
                damage(&mut archive);
                folder.write("a.cbv", &archive)
            }
            extension => {
                damage(base.file(extension));
                folder.write_base(&base)
            }
        };
        for game in folder.read(path).0 {
            assert_eq!(read_text(&game)[0].first_error(), None, "round {round}: {game}");
            games_read += 1;
        }
    }
    assert!(games_read > 3000, "{games_read}");
}
