use fastrand::Rng;
use proptest::prelude::*;
use shakmaty::{Bitboard, Color, Role};

use super::*;
use crate::{
    game::Game,
    library::tests::{Folder, found, mixed_games, replayed},
    pgn::testing::seeded,
    task::Task,
};

/// As `replayed`, for the games of chess alone.
fn stretches(
    games: &[Game],
    positions: usize,
    holds: impl Fn(&Position) -> bool,
) -> Vec<(usize, Option<u32>)> {
    replayed(games, positions, |position| position.as_chess().is_some() && holds(position))
}

/// A move as `played` wants it, without a piece's origin or a check.
fn written(game: &Game, id: crate::game::SnapshotId) -> Option<String> {
    let played = game[id].played()?.as_move()?;
    if played.role() == Role::Pawn || played.is_castle() {
        return Some(game.spell(id, Default::default()).trim_end_matches(['+', '#']).into());
    }
    Some(format!(
        "{}{}{}",
        played.role().upper_char(),
        if played.is_capture() { "x" } else { "" },
        played.to()
    ))
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn patterns_equal_plain_replay(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let (games, folder) = mixed_games(&mut rng);
        let hits = |typed: &str| folder.hits(&Filter::parse(typed).unwrap());
        let chess: Vec<_> = games.iter().filter(|game| game.start().as_chess().is_some()).collect();
        let all_written: Vec<Vec<_>> = games.iter().map(|game| game.main_line().map(|id| written(game, id)).collect()).collect();
        for _ in 0..15 {
            let game = chess[rng.usize(..chess.len())];
            let line: Vec<_> = game.main_line().collect();
            let ply = rng.usize(..line.len());
            let target = &game[line[ply]].position;
            let board = target.board();
            let positions = rng.usize(1..4);

            let pawns = |position: &Position| Color::ALL.map(|color| position.board().by_piece(color.pawn()));
            let wanted = stretches(&games, positions, |position| pawns(position) == pawns(target));
            prop_assert_eq!(hits(&format!("{} for:{positions}", structure_term(target).unwrap())), wanted);

            let (square, piece) = board.iter().nth(rng.usize(..board.occupied().count())).unwrap();
            let holds = |board: &shakmaty::Board| {
                board.piece_at(square) == Some(piece)
                    && !board.by_piece(Color::Black.pawn()).intersects(Bitboard::from(square.file()))
            };
            let typed = format!("pieces:\"{}{square}, no p{}\" for:{positions}", piece.char(), square.file());
            prop_assert_eq!(hits(&typed), stretches(&games, positions, |position| holds(position.board())));
            let either = |position: &Position| holds(position.board()) || holds(&position.board().clone().into_mirrored());
            prop_assert_eq!(hits(&format!("{} either-side", typed.replace(&format!("for:{positions}"), ""))), stretches(&games, 1, either));

            let pieces = |side: shakmaty::ByRole<u8>| [side.knight, side.bishop, side.rook, side.queen];
            let sides = |position: &Position| Color::ALL.map(|color| pieces(position.board().material_side(color)));
            let typed = material_term(target).unwrap().replace('P', "").replace('K', "KP*");
            let same = |position: &Position| sides(position) == sides(target) || sides(position) == [sides(target)[1], sides(target)[0]];
            prop_assert_eq!(hits(&format!("{typed} for:{positions}")), stretches(&games, positions, same));

            let Some(&[first, _, third]) = line.get(ply..ply + 3) else { continue };
            let (Some(first), Some(third)) = (written(game, first), written(game, third)) else { continue };
            let matches = |moves: &[Option<String>]| moves[0].as_ref() == Some(&first) && moves[2].as_ref() == Some(&third);
            let wanted: Vec<_> = (0..games.len())
                .filter(|&index| games[index].start().as_chess().is_some())
                .filter_map(|index| Some((index, Some(all_written[index].windows(3).position(matches)? as u32))))
                .collect();
            prop_assert_eq!(hits(&format!("played:\"{first} * {third}\"")), wanted);
        }
    }
}

#[test]
fn a_named_variant_is_searched_by_its_own_rules() {
    let (games, folder) = mixed_games(&mut Rng::with_seed(3));
    let is_variant =
        |game: &&Game| game.start().as_chess().is_none() && game.start().variant() != Variant::Dobutsu;
    assert!(games.iter().filter(is_variant).count() > 0);
    for game in games.iter().filter(is_variant) {
        let end = &game[game.end()].position;
        let is_same = |position: &Position| {
            position.variant() == end.variant() && structure_term(position) == structure_term(end)
        };
        let filter = Filter::parse(&structure_term(end).unwrap()).unwrap();
        assert_eq!(folder.hits(&filter), replayed(&games, 1, is_same));
    }
}

#[test]
fn every_theme_reads_and_famous_games_have_theirs() {
    let samples = crate::pgn::SAMPLES;
    let folder = Folder::of(&samples.iter().map(|(_, text)| *text).collect::<Vec<_>>().join("\n"));
    let library = folder.library();
    let names = |theme: &str| -> Vec<_> {
        found(&library, &format!("theme:{theme}")).iter().map(|&game| samples[game as usize].0).collect()
    };
    for theme in THEMES {
        assert!(names(theme.name).len() < samples.len() * 2 / 3, "{}", theme.name);
    }
    assert_eq!(names("double-bishop-sacrifice"), ["bishops"]);
    let with_queen_sacrifice = names("queen-sacrifice");
    assert!(["opera", "immortal", "evergreen"].iter().all(|sample| with_queen_sacrifice.contains(sample)));
    assert!(!with_queen_sacrifice.contains(&"reykjavik"));
}

#[test]
fn played_minds_captures_checks_and_sides() {
    let games = [
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0",
        "1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 *",
        "1. e4 e5 2. a3 Bc5 3. a4 Bxf2+ 4. Kxf2 *",
        "[FEN \"7k/P7/8/8/8/8/8/R3K3 w Q - 0 1\"]\n1. O-O-O Kh7 2. a8=N *",
        "1. Nf3 -- 2. g3 d5 3. Bg2 e6 4. O-O *",
    ];
    let folder = Folder::of(&games.join("\n\n"));
    let library = folder.library();
    for (typed, games) in [
        ("played:Qxf7+", &[0][..]),
        ("played:Qxf7#", &[0]),
        ("played:Qf7", &[]),
        ("played:Bxf7#", &[]),
        ("played:Bc4+", &[]),
        ("played:\"3. Bxf7 Kxf7\" either-side:yes", &[1, 2]),
        ("played:\"BxP Kx\"", &[1, 2]),
        ("played:\"0-0-0 * a8=N\"", &[3]),
        ("played:a8=Q", &[]),
        ("pieces:\"Kg1, Rf1, pd5\"", &[4]),
        ("pieces:\"Kg1, Rf1, Pd5\"", &[]),
        ("theme:underpromotion", &[3]),
        ("moves:\"e4 e5 Bc4\" either-side", &[0, 1]),
    ] {
        assert_eq!(found(&library, typed), games, "{typed}");
    }
}

#[test]
fn a_wrong_pattern_is_pointed_at() {
    for (typed, said) in [
        (
            "pieces:\"Pd4, Px9\"",
            "pieces: 'Px9' at character 6: x9 is no square, file or rank; a right one is",
        ),
        ("pieces:d4", "'d4' at character 1: it must start with one of KQRBNP"),
        ("material:KRXvKR", "'X' at character 3"),
        ("material:KR**vK", "'*' at character 4"),
        ("material:KRKR", "a v must part"),
        ("played:\"e4 Nbd7\"", "'Nbd7' at character 4: a piece's origin is never written"),
        ("played:Sf3", "'Sf3' at character 1: a piece is one of"),
        ("played:é", "it names no square"),
        ("structure:8/8", "a right one is"),
        ("for:3", "for: it needs"),
    ] {
        let message = Filter::parse(typed).err().unwrap();
        assert!(message.to_string().contains(said), "{message}");
    }
}

#[test]
fn an_opening_is_named_from_the_moves() {
    let najdorf = "1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be2 e5 7. O-O *";
    let games =
        [najdorf, &format!("[ECO \"A04\"]\n{najdorf}"), "1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 -- 5. f4 *"];
    let folder = Folder::of(&games.join("\n\n"));
    // The first search indexes the moves, the second adds the openings, and the third reads them back.
    assert_eq!(folder.hits(&Filter::parse("moves:d4").unwrap()), [(2, Some(1))]);
    for _ in 0..2 {
        assert_eq!(folder.hits(&Filter::parse("opening:najdorf").unwrap()), [(0, Some(11)), (1, Some(11))]);
    }
    let library = folder.library();
    for (typed, games) in [
        ("opening:najdorf", &[0, 1][..]),
        ("opening:\"kings indian defence\"", &[2]),
        ("opening:zukertort", &[]),
        ("eco:B90-B99", &[0]),
        ("eco:A04", &[1]),
    ] {
        assert_eq!(found(&library, typed), games, "{typed}");
    }
}

#[test]
fn variations_count_when_asked() {
    let folder = Folder::of("1. e4 e5 (1... c5 2. Nf3 (2. c3) d6) (1... c5 2. Nf3) *\n\n1. e4 c5 2. Nf3 *");
    let library = folder.library();
    assert_eq!(found(&library, "moves:\"e4 c5\""), [1]);
    assert_eq!(found(&library, "moves:\"e4 c5\" variations"), [0, 1]);
    let explored =
        library.explore(&Filter::parse("moves:\"e4 c5\" variations").unwrap(), &Task::default()).unwrap();
    let moves: Vec<_> = explored.moves.iter().map(|next| (next.san.as_str(), next.tally.games)).collect();
    assert_eq!((explored.tally.games, moves), (2, vec![("Nf3", 2), ("c3", 1)]));
    assert_eq!(explored.top_games[0].ply, 1);
}
