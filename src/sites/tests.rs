use std::{io::Write, net::TcpListener, path::Path, time::Duration};

use super::{covered::Covered, identity::Known, whole::read_games, *};
use crate::pgn::tags_of;

fn sites_at(origin: &str) -> Sites {
    let (lichess, chesscom) = (origin.to_owned(), origin.to_owned());
    Sites { lichess, chesscom, lichess_token: None, contact: None, patience: Duration::from_millis(200) }
}

#[test]
fn addresses_are_read_as_people_copy_them() {
    let sites = sites_at("http://127.0.0.1:1");
    let game = Wanted::Game { id: "abcd1234".into() };
    let study =
        |chapter: Option<&str>| Wanted::Study { id: "Study123".into(), chapter: chapter.map(Into::into) };
    let round = |game: Option<&str>| Wanted::Round { id: "Round123".into(), game: game.map(Into::into) };
    let player = |site| Wanted::Player { site, name: "Anna_B".into() };
    for (text, wanted) in [
        ("lichess:Anna_B", player(Site::Lichess)),
        ("Chess.com:@Anna_B", player(Site::ChessCom)),
        ("https://lichess.org/@/Anna_B/all", player(Site::Lichess)),
        ("https://www.chess.com/member/Anna_B", player(Site::ChessCom)),
        ("https://lichess.org/abcd1234", game.clone()),
        ("lichess.org/abcd1234wxyz", game.clone()),
        ("http://www.lichess.org/abcd1234/black#31", game),
        ("https://lichess.org/study/Study123/", study(None)),
        ("https://lichess.org/study/Study123/Chapter1?x=1", study(Some("Chapter1"))),
        ("https://lichess.org/broadcast/open/round-1/Round123#boards", round(None)),
        ("https://lichess.org/broadcast/open/round-1/Round123/Game1234", round(Some("Game1234"))),
    ] {
        assert_eq!(sites.parse(text), Ok(wanted), "{text}");
        assert!(is_address(text), "{text}");
    }
    for text in [
        "lichess:",
        "lichess:../account",
        "https://lichess.org/training",
        "https://lichess.org/ééééé",
        "https://lichess.org/broadcast/open/Tour1234",
        "https://lichess.org.example/abcd1234",
        "https://www.chess.com/game/live/1",
    ] {
        assert!(sites.parse(text).is_err(), "{text}");
    }
    assert!(!is_address("club.pgn") && !is_address("C:\\games.pgn") && !is_address("lichess.org.pgn"));
}

#[test]
fn a_stream_that_is_cut_anywhere_gives_only_whole_games() {
    let game =
        "[Event \"Cup 1-0\"]\n[Result \"1-0\"]\n\n1. e4 { It was 1-0\n} 1... e5 { [%clk 0:01:00] } 1-0\n";
    let stream = format!("{game}\n\n").repeat(3);
    for cut in 0..=stream.len() {
        let mut games = Vec::new();
        let read = read_games(Site::Lichess, &stream.as_bytes()[..cut], |arrival| {
            games.push(arrival.pgn);
            Ok(())
        });
        let whole = stream[..cut].matches(game.trim_end()).count();
        assert_eq!(games, vec![game; whole], "cut at {cut}");
        assert_eq!(
            read.is_ok(),
            stream[..cut].replace(game.trim_end(), "").trim().is_empty(),
            "cut at {cut}"
        );
    }
}

#[test]
fn an_arbiters_result_ends_a_game() {
    for result in ["0-0", "1/2-0", "+/-"] {
        let game = format!("[Result \"{result}\"]\n\n1. e4 {result}\n");
        assert!(read_games(Site::Lichess, game.as_bytes(), |_| Ok(())).is_ok(), "{result}");
    }
}

#[test]
fn games_are_known_by_their_ids_or_else_counted() {
    let mut known = Known::default();
    for tags in [
        "[Site \"https://lichess.org/abcd1234\"]",
        "[Site \"Chess.com\"]\n[Link \"https://www.chess.com/analysis/game/live/77?tab=review\"]",
        "[GameURL \"https://lichess.org/broadcast/old-title/r1/Round123/Game1234\"]",
        "[Event \"Chapter\"]",
    ] {
        known.insert(&tags_of(tags));
    }
    for (tags, is_new) in [
        ("[Site \"https://lichess.org/abcd1234\"]\n[White \"Renamed\"]", false),
        ("[Site \"https://lichess.org/abcd1234\"]\n[ChapterURL \"https://lichess.org/study/s/c\"]", true),
        ("[Link \"https://www.chess.com/game/live/77\"]", false),
        ("[Link \"https://www.chess.com/game/daily/77\"]", true),
        ("[Link \"https://www.chess.com/game/daily/77\"]", false),
        ("[GameURL \"https://lichess.org/broadcast/new-title/r1/Round123/Game1234\"]", false),
        ("[Event \"Chapter\"]", false),
        ("[Event \"Chapter\"]", true),
    ] {
        assert_eq!(known.admit(&tags_of(tags)), is_new, "{tags}");
    }
}

#[test]
fn days_count_from_1970() {
    assert_eq!(start_of_day("2013-01-01"), Some(1_356_998_400));
    assert_eq!(start_of_day("2024.03.01"), Some(1_709_251_200));
    for wrong in ["2026-02-29", "2026-13-01", "2026-00-10", "31.01.2026", "2026", "2026-01-01-01"] {
        assert_eq!(start_of_day(wrong), None, "{wrong}");
    }
}

#[test]
fn the_stored_record_holds_only_while_the_file_has_its_games() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fetched-1.json");
    assert_eq!(Covered::load(&fixture, &[10, 20, 99]), Some(Covered::new(0, 20, &[10, 20])));
    assert_eq!(Covered::load(&fixture, &[20, 99]), None);
}

#[test]
fn a_site_that_falls_silent_is_given_up() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let sites = Sites {
        patience: Duration::from_secs(1),
        ..sites_at(&format!("http://{}", listener.local_addr().unwrap()))
    };
    std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        let start =
            "HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n[Event \"A\"]\n\n1. e4 1-0\n\n[Event \"B\"]";
        stream.write_all(start.as_bytes()).unwrap();
        let _ = std::io::copy(&mut stream, &mut std::io::sink());
    });
    let request = Request { wanted: sites.parse("lichess:anna").unwrap(), since: None, most: None };
    let fetched = sites.fetch(&request, Watch { stop: &false.into(), progress: &|_| () });
    assert_eq!(fetched.games, ["[Event \"A\"]\n\n1. e4 1-0\n"]);
    assert!(matches!(fetched.failure, Some(FetchError::Silent(_))), "{:?}", fetched.failure);
}
