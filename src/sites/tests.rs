use std::{io::Write, net::TcpListener, time::Duration};

use super::{whole::read_games, *};

fn sites_at(origin: &str) -> Sites {
    let (lichess, chesscom) = (origin.to_owned(), origin.to_owned());
    Sites {
        lichess,
        chesscom,
        lichess_token: None,
        contact: None,
        proxies: Vec::new(),
        patience: Duration::from_millis(200),
    }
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
    let request = sites.request("lichess:anna").unwrap();
    let fetched = sites.fetch(&request, &Task::default());
    assert_eq!(fetched.games, ["[Event \"A\"]\n\n1. e4 1-0\n"]);
    assert!(matches!(fetched.failure, Some(FetchError::Silent(_))), "{:?}", fetched.failure);
}
