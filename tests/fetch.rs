//! `fetch` against a server on loopback that answers as the sites' documents say.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use crate::support::{BINARY, Home, Ran};

const TOKEN: &str = "lip_NotARealToken";
/// 2026-01-01.
const NEW_YEAR_MILLISECONDS: u64 = 1_767_225_600_000;
const DAY_MILLISECONDS: u64 = 86_400_000;

#[derive(Default)]
struct State {
    /// The days of January 2026 on which the player began a game.
    days: Vec<u64>,
    unfinished: Option<u64>,
    /// Whole replies, which are given before any usual one.
    script: Vec<String>,
    /// The next usual reply stops after this many bytes.
    cut_after: Option<usize>,
    /// Whether a cut reply leaves the connection open.
    hangs: bool,
    /// The head of each request.
    requests: Vec<String>,
}

struct Site {
    origin: String,
    state: Arc<Mutex<State>>,
    home: Home,
}

fn game(day: u64, result: &str) -> String {
    format!(
        "[Event \"Rated game\"]\n[Site \"https://lichess.org/game{day:04}\"]\n[White \"Anna\"]\n[Black \"Bo\"]\n\
         [Result \"{result}\"]\n[UTCDate \"2026.01.{day:02}\"]\n[UTCTime \"00:00:00\"]\n\n\
         1. e4 {{ [%clk 0:03:00] }} 1... e5 {{ [%eval 0.2] }} {result}\n\n\n"
    )
}

fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn lichess_games(state: &State, query: &str) -> String {
    let number = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.parse::<u64>().ok());
    let mut days = state.days.clone();
    days.retain(|day| NEW_YEAR_MILLISECONDS + (day - 1) * DAY_MILLISECONDS >= number("since=").unwrap_or(0));
    days.retain(|&day| Some(day) != state.unfinished || query.contains("ongoing=true"));
    if !query.contains("sort=dateAsc") {
        days.reverse();
    }
    days.truncate(number("max=").unwrap_or(99) as usize);
    days.iter().map(|&day| game(day, if Some(day) == state.unfinished { "*" } else { "1-0" })).collect()
}

fn chesscom_month(month: &str) -> String {
    let listed = |day: u64| {
        let pgn = format!(
            "[Site \"Chess.com\"]\n[White \"Anna\"]\n[Result \"0-1\"]\n[UTCDate \"2026.{month}.{day:02}\"]\n\
             [Link \"https://www.chess.com/game/live/{month}{day}\"]\n\n1. d4 {{[%clk 0:02:59.9]}} 0-1\n"
        );
        serde_json::json!({ "pgn": pgn })
    };
    serde_json::json!({ "games": [listed(20), { "rules": "bughouse" }, listed(25)] }).to_string()
}

fn usual_reply(state: &State, origin: &str, head: &str) -> String {
    let target = head.split(' ').nth(1).unwrap();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let body = match path {
        _ if !head.contains("user-agent: plyback/") => return reply("404 Not Found", "<html>"),
        "/api/games/user/Anna" => lichess_games(state, query),
        "/game/export/game0003" => game(3, "1-0"),
        "/api/broadcast/round/Round123.pgn" => game(1, "1-0") + &game(2, "*"),
        "/api/study/Secret12.pgn" if !head.contains(&format!("Bearer {TOKEN}")) => return reply("403 No", ""),
        "/api/study/Secret12.pgn" => {
            "[Event \"One\"]\n[Result \"*\"]\n[ChapterURL \"https://lichess.org/study/Secret12/Chapter1\"]\n\n*".into()
        }
        "/pub/player/anna/games/archives" => {
            let months = ["01", "02", "03"].map(|month| format!("{origin}/pub/player/anna/games/2026/{month}"));
            serde_json::json!({ "archives": months }).to_string()
        }
        _ => match path.strip_prefix("/pub/player/anna/games/2026/") {
            Some(month) => chesscom_month(month),
            None => return reply("404 Not Found", r#"{"message":"User not found."}"#),
        },
    };
    reply("200 OK", &body)
}

fn serve(mut stream: TcpStream, origin: &str, state: &Mutex<State>) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let mut state = state.lock().unwrap();
    let mut answer =
        if state.script.is_empty() { usual_reply(&state, origin, &head) } else { state.script.remove(0) };
    if let Some(bytes) = state.cut_after.take() {
        answer.truncate(bytes);
    }
    let _ = stream.write_all(answer.as_bytes());
    state.requests.push(head);
    let hangs = std::mem::take(&mut state.hangs);
    drop(state);
    if hangs {
        let _ = std::io::copy(&mut stream, &mut std::io::sink());
    }
}

impl Site {
    fn with_games(days: &[u64]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State { days: days.to_vec(), ..State::default() }));
        let (own_origin, own_state) = (origin.clone(), Arc::clone(&state));
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|stream| serve(stream, &own_origin, &own_state));
        });
        Self { origin, state, home: Home::new() }
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn command(&self, args: &str) -> Command {
        self.plyback(&format!("fetch {args} -o mine.pgn"))
    }

    fn plyback(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split(' ')).current_dir(self.home.path(""));
        for name in ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            command.env(name, self.home.path(name));
        }
        for name in ["all_proxy", "http_proxy", "https_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.env("PLYBACK_LICHESS_URL", &self.origin).env("PLYBACK_CHESSCOM_URL", &self.origin);
        command.env_remove("PLYBACK_LICHESS_TOKEN").env_remove("LICHESS_TOKEN");
        command
    }

    fn fetch(&self, args: &str) -> Ran {
        run(&mut self.command(args))
    }

    /// The ids of the file's games, without what all of them share.
    fn games(&self) -> Vec<u64> {
        assert!(self.home.run("check mine.pgn").out.contains("0 errors, 0 warnings"));
        let text = self.home.read("mine.pgn");
        let addresses = text.lines().filter(|line| line.contains("https://"));
        addresses.map(|line| line.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()).collect()
    }
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

#[test]
fn a_second_fetch_adds_only_new_games_and_keeps_every_byte() {
    let site = Site::with_games(&[1, 2, 25]);
    assert_eq!(site.fetch("lichess:Anna").err, "Added 3 games to mine.pgn.\n");
    assert!(site.state().requests[0].contains("clocks=true&evals=true&opening=true"));
    let annotated = site.home.read("mine.pgn").replace("1. e4", "1.   e4! {Mine}").replace('\n', "\r\n");
    site.home.write("mine.pgn", &annotated);
    assert_eq!(site.fetch("lichess:Anna").err, "No new games for mine.pgn.\n");
    site.state().days = vec![1, 2, 20, 25, 26];
    assert_eq!(site.fetch("lichess:Anna").status, 0);
    assert!(site.state().requests[2].contains("since="));
    assert!(site.home.read("mine.pgn").starts_with(&annotated));
    assert_eq!(site.games(), [1, 2, 25, 20, 26]);
}

#[test]
fn fetches_at_the_same_time_add_each_game_once() {
    let site = Site::with_games(&[1, 2, 3]);
    let fetches: Vec<_> = (0..4)
        .map(|_| site.command("lichess:Anna").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
        .collect();
    for fetch in fetches {
        assert!(fetch.wait_with_output().unwrap().status.success());
    }
    assert_eq!(site.games(), [1, 2, 3]);
}

#[test]
fn gaps_of_every_origin_are_filled() {
    let site = Site::with_games(&[1, 2, 3, 4, 5, 30, 31]);
    site.fetch("lichess:Anna --max 2");
    site.fetch("https://lichess.org/game0003/black");
    site.fetch("lichess:Anna --since 2026-01-05");
    assert_eq!(site.games(), [30, 31, 3, 5]);
    site.state().unfinished = Some(2);
    assert!(site.fetch("lichess:Anna").err.contains("1 game still being played"));
    site.state().unfinished = None;
    site.fetch("lichess:Anna");
    assert_eq!(site.games(), [30, 31, 3, 5, 1, 4, 2]);
}

#[test]
fn a_deleted_game_stays_deleted_and_an_aborted_one_never_comes() {
    let site = Site::with_games(&[1, 2, 3, 4]);
    let aborted = game(9, "*").replace("[Result", "[Termination \"Abandoned\"]\n[Result");
    site.state().script = vec![reply("200 OK", &(game(1, "1-0") + &game(2, "1-0") + &aborted))];
    assert_eq!(site.fetch("lichess:Anna").err, "Added 2 games to mine.pgn.\n");
    site.home.write("mine.pgn", game(2, "1-0"));
    assert!(site.fetch("lichess:Anna").err.contains("1 game that you deleted"));
    assert_eq!(site.games(), [2, 3, 4]);
    std::fs::remove_file(site.home.path("mine.pgn")).unwrap();
    site.fetch("lichess:Anna");
    assert_eq!(site.games(), [1, 2, 3, 4]);
}

#[test]
fn a_changed_chapter_is_offered_and_the_users_own_notes_are_no_change() {
    let site = Site::with_games(&[]);
    let study =
        |moves| format!("[ChapterURL \"https://lichess.org/study/Study123/Chapter1\"]\n\n{moves} *\n");
    site.state().script =
        ["1. e4", "1. e4 e5", "1. e4 e5"].map(|moves| reply("200 OK", &study(moves))).into();
    site.home.write("mine.pgn", study("1. e4 {Mine}"));
    assert_eq!(site.fetch("lichess.org/study/Study123").err, "No new games for mine.pgn.\n");
    assert!(site.fetch("lichess.org/study/Study123").err.contains(":compare lichess.org/study/Study123"));
    let merged = run(&mut site.plyback("merge mine.pgn lichess.org/study/Study123")).out;
    assert!(merged.contains("1. e4 {Mine} 1... e5 *"), "{merged}");
}

#[test]
fn an_address_is_a_source_with_its_side_and_move() {
    let site = Site::with_games(&[1, 2]);
    assert_eq!(run(&mut site.plyback("list lichess:Anna --count")).out, "2\n");
    site.home.write("game.pgn", game(3, "1-0"));
    let [by_address, by_flags] = ["show lichess.org/game0003/black#1", "show game.pgn --ply 1 --flip"]
        .map(|args| run(&mut site.plyback(args)));
    assert_eq!((by_address.status, by_address.out), (0, by_flags.out));
}

#[test]
fn a_token_that_is_refused_does_not_hide_what_is_public() {
    let site = Site::with_games(&[]);
    site.state().script = vec![reply("403 No", "")];
    let ran = run(site.command("lichess.org/game0003").env("PLYBACK_LICHESS_TOKEN", TOKEN));
    assert_eq!((ran.status, site.games()), (0, vec![3]));
    assert!(!site.state().requests[1].contains(TOKEN));
    site.state().script = vec![reply("401 No", "")];
    assert!(site.fetch("lichess.org/broadcast/a/b/Round123").err.contains("study:read"));
}

#[test]
fn a_proxy_is_never_gone_round() {
    let site = Site::with_games(&[1]);
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap();
    let (sender, greetings) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in proxy.incoming().flatten() {
            let mut first = [0];
            let _ = std::io::Read::read_exact(&mut stream, &mut first);
            let _ = sender.send(first[0]);
        }
    });
    for (scheme, greeting) in
        [("socks5", Some(5)), ("socks5h", Some(5)), ("http", Some(b'C')), ("gopher", None)]
    {
        let ran = run(site.command("lichess:Anna").env("ALL_PROXY", format!("{scheme}://{address}")));
        assert_eq!((ran.status, greetings.try_iter().last()), (1, greeting), "{scheme}: {}", ran.err);
    }
    assert!(site.state().requests.is_empty());
}

#[test]
fn a_cut_connection_keeps_whole_games_and_the_next_run_goes_on() {
    let site = Site::with_games(&[1, 2, 20, 21]);
    site.state().cut_after = Some(game(1, "1-0").len() * 4);
    let ran = site.fetch("lichess:Anna");
    assert_eq!((ran.status, site.games()), (1, vec![1, 2, 20]));
    assert!(ran.err.contains("the connection to lichess was cut"), "{}", ran.err);
    assert_eq!((site.fetch("lichess:Anna").status, site.games()), (0, vec![1, 2, 20, 21]));
}

#[cfg(unix)]
#[test]
fn an_interrupted_fetch_ends_although_the_site_hangs() {
    use rustix::process::{Pid, Signal, kill_process};
    let site = Site::with_games(&[1, 2, 3]);
    site.state().cut_after = Some(game(1, "1-0").len() * 3);
    site.state().hangs = true;
    let mut child = site.command("lichess:Anna").stderr(Stdio::null()).spawn().unwrap();
    let started = Instant::now();
    while site.state().requests.is_empty() {
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    site.fetch("lichess:Anna");
    assert_eq!(site.games(), [1, 2, 3]);
}

#[test]
fn each_failure_gets_a_sentence_and_no_file() {
    let site = Site::with_games(&[]);
    let elsewhere = Site::with_games(&[1]);
    let moved = format!("302 Found\r\nLocation: {}/api/games/user/Anna", elsewhere.origin);
    let foreign_month = format!(r#"{{"archives":["{}/pub/player/anna/games/2026/01"]}}"#, elsewhere.origin);
    let busy = reply("429 Slow\r\nRetry-After: 0", "");
    for (args, script, sentence) in [
        ("lichess:Nobody", vec![], "lichess has no account 'Nobody'"),
        ("chesscom:Nobody", vec![], "chess.com has no account 'Nobody' (it says: User not found.)"),
        ("lichess.org/study/Secret12", vec![], "this study is private"),
        ("lichess:Anna", vec![reply("200 OK", "<html><p>1. e4 e5 1-0</html>")], "not PGN"),
        ("lichess:Anna", vec![reply("200 OK", r#"[{"id": 1}]"#)], "not PGN"),
        ("chesscom:Anna", vec![reply("200 OK", "<html>")], "not PGN"),
        ("lichess:Anna", vec![reply("503 Down", "")], "error 503"),
        ("lichess:Anna", vec![reply(&moved, "")], "another site"),
        ("chesscom:Anna", vec![reply("200 OK", &foreign_month)], "another site"),
        ("lichess:Anna", vec![reply("302 Found\r\nLocation: /again", ""); 6], "circles"),
        ("lichess:Anna", vec![busy; 4], "too many requests"),
        ("lichess:Anna", vec![String::new()], "was cut"),
    ] {
        site.state().script = script;
        let ran = site.fetch(args);
        assert!(ran.status == 1 && ran.err.contains(sentence), "{sentence}: {}", ran.err);
    }
    let ran = site.fetch("lichess:Anna");
    assert_eq!((ran.status, ran.err.as_str()), (0, "No games were found to add to mine.pgn.\n"));
    assert!(!site.home.path("mine.pgn").exists());
    assert!(elsewhere.state().requests.is_empty());
}

#[test]
fn a_429_is_waited_out() {
    let site = Site::with_games(&[1]);
    site.state().script = vec![reply("429 Slow\r\nRetry-After: 1", "")];
    let started = Instant::now();
    assert!(site.fetch("lichess:Anna").err.contains("lichess asks for a pause: waiting 1 second"));
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_eq!(site.games(), [1]);
}

#[test]
fn the_token_goes_only_to_lichess() {
    let site = Site::with_games(&[]);
    for args in ["lichess.org/study/Secret12", "lichess.org/study/Secret12", "chesscom:Anna"] {
        let ran = run(site.command(args).env("PLYBACK_LICHESS_TOKEN", TOKEN));
        assert!(ran.status == 0 && !ran.err.contains(TOKEN), "{}", ran.err);
    }
    assert_eq!(site.state().requests.iter().filter(|head| head.contains(TOKEN)).count(), 2);
    let text = site.home.read("mine.pgn");
    assert!(text.matches("Chapter1").count() == 1 && !text.contains(TOKEN));
}

#[test]
fn chesscom_is_read_month_by_month() {
    let site = Site::with_games(&[]);
    site.fetch("chesscom:Anna --max 3");
    assert_eq!(site.games(), [225, 320, 325]);
    assert_eq!(
        site.fetch("chesscom:Anna").err,
        "Added 3 games to mine.pgn. The site has no PGN of 3 games.\n"
    );
    assert_eq!(site.games(), [225, 320, 325, 120, 125, 220]);
    site.state().requests.clear();
    site.fetch("chesscom:Anna");
    assert_eq!(site.state().requests.len(), 2, "the list, and the last month");
}

#[test]
fn a_round_gives_its_finished_games() {
    let site = Site::with_games(&[]);
    let ran = site.fetch("https://lichess.org/broadcast/open/round-1/Round123");
    assert_eq!(ran.err, "Added 1 game to mine.pgn. Left for later: 1 game still being played.\n");
}

#[test]
fn the_viewer_opens_an_address_and_gets_a_players_games() {
    let site = Site::with_games(&[1, 2, 3]);
    let view = |source: Option<&str>, typed: &str| {
        site.home.write("typed", typed);
        let mut command = Command::new(BINARY);
        command.args(source).arg("--plain").current_dir(site.home.path("")).envs(site.home.folders());
        command.env("PLYBACK_LICHESS_URL", &site.origin).env("PLYBACK_CHESSCOM_URL", &site.origin);
        run(command.stdin(std::fs::File::open(site.home.path("typed")).unwrap()))
    };
    let opened = view(Some("https://lichess.org/game0003"), "");
    assert!(opened.out.contains("Anna against Bo") && !opened.err.contains("unsaved"), "{}", opened.err);
    assert_eq!(view(Some("https://lichess.org/study/Secret12"), "").status, 1);
    let fetched = view(None, "fetch\n1\nAnna\nmine\n");
    assert!(fetched.out.contains("Added 3 games to mine.pgn") && fetched.out.contains("Game 3: Anna"));
    assert_eq!(site.games(), [1, 2, 3]);
    let by_the_viewer = site.home.read("mine.pgn");
    std::fs::remove_file(site.home.path("mine.pgn")).unwrap();
    site.fetch("lichess:Anna");
    assert_eq!(site.home.read("mine.pgn"), by_the_viewer);
}

#[test]
fn the_games_of_a_broadcast_may_share_one_site() {
    let site = Site::with_games(&[]);
    let board = |white: &str| {
        game(1, "1-0").replace("Anna", white).replace("game0001", "broadcast/open/round-1/Round123")
    };
    let round = ["Berg", "Dahl", "Eide", "Foss", "Holm"].map(board).concat();
    for said in ["Added 5 games", "No new games"] {
        site.state().script = vec![reply("200 OK", &round.replace("\"Bo\"", "\"?\""))];
        let ran = site.fetch("https://lichess.org/broadcast/open/round-1/Round123");
        assert!(ran.err.contains(said), "{}", ran.err);
    }
}

#[test]
fn only_catching_up_fetches_and_it_takes_only_what_is_new() {
    let site = Site::with_games(&[1, 2]);
    let said = |args: &str| run(&mut site.plyback(args)).out;
    for args in ["people add Me --account lichess:Anna", "people", "train --status"] {
        said(args);
    }
    assert!(site.state().requests.is_empty());
    let catch_up = || {
        let found: serde_json::Value =
            serde_json::from_str(&said("catch-up --engine builtin --nodes 500 --json")).unwrap();
        [found["fetched"].as_u64().unwrap(), found["reviewed"].as_u64().unwrap()]
    };
    assert_eq!([catch_up(), catch_up()], [[2, 2], [0, 0]]);
    site.state().days.push(3);
    assert_eq!(catch_up(), [1, 1]);
}
