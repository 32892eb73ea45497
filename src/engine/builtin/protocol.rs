//! The engine's side of UCI.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread::{self, ScopedJoinHandle},
    time::Duration,
};

use shakmaty::Color;

use super::{
    chess::{ChessSearch, Memory},
    deepen::{Budget, Orders, deepen},
    dobutsu::DobutsuSearch,
};
use crate::{
    engine::analysis::legal_move,
    rules::{Play, Position, Variant, parse_fen},
};

const HASH_MEGABYTES: usize = 16;
/// Each ply holds several move lists, which the usual 2 MB would barely fit.
const STACK_BYTES: usize = 16 << 20;
/// Kept back from the clock for the way to the other program.
const LAG: Duration = Duration::from_millis(15);

const GREETING: [&str; 7] = [
    concat!("id name plyback ", env!("CARGO_PKG_VERSION")),
    "id author the plyback project",
    "option name Hash type spin default 16 min 1 max 1024",
    "option name MultiPV type spin default 1 min 1 max 64",
    "option name UCI_Chess960 type check default false",
    "option name UCI_Variant type combo default chess var chess var dobutsu",
    "uciok",
];

struct Session {
    /// From the start to the current position; empty after one that could not be read.
    history: Vec<Position>,
    lines: usize,
    chess960: bool,
    dobutsu: bool,
    megabytes: usize,
}

/// Answers commands until `quit` or their end.
pub(crate) fn serve(commands: impl Iterator<Item = String>, reply: &(dyn Fn(String) + Sync)) {
    let mut session = Session {
        history: vec![Position::default()],
        lines: 1,
        chess960: false,
        dobutsu: false,
        megabytes: HASH_MEGABYTES,
    };
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        // A search owns the memory while it runs, and hands it back.
        let mut running: Option<(ScopedJoinHandle<Memory>, bool)> = None;
        let mut memory = None;
        let finish = |running: &mut Option<(ScopedJoinHandle<Memory>, bool)>, at_once: bool| {
            let (search, is_endless) = running.take()?;
            stop.store(at_once || is_endless, Ordering::Relaxed);
            search.thread().unpark();
            search.join().ok()
        };
        for command in commands {
            let words: Vec<_> = command.split_whitespace().collect();
            if matches!(words.first(), Some(&("stop" | "quit" | "go" | "ucinewgame"))) {
                memory = finish(&mut running, matches!(words[0], "stop" | "quit")).or(memory);
            }
            match words[..] {
                ["uci", ..] => GREETING.into_iter().for_each(|line| reply(line.into())),
                ["isready", ..] => reply("readyok".into()),
                ["ucinewgame", ..] => memory.iter_mut().for_each(Memory::clear),
                ["setoption", "name", name, "value", value] => session.set(name, value),
                ["position", ref rest @ ..] => {
                    session.history = session.read_position(rest).unwrap_or_else(|fault| {
                        reply(format!("info string {fault}"));
                        Vec::new()
                    });
                }
                ["go", ref rest @ ..] => {
                    let kept = memory.take().filter(|memory: &Memory| memory.megabytes == session.megabytes);
                    let mut memory = kept.unwrap_or_else(|| Memory::new(session.megabytes));
                    let (orders, history, stop) = (session.orders(rest), session.history.clone(), &stop);
                    let is_endless = orders.is_endless;
                    stop.store(false, Ordering::Relaxed);
                    let search =
                        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                            think(&history, &orders, &mut memory, stop, reply);
                            memory
                        });
                    match search {
                        Ok(search) => running = Some((search, is_endless)),
                        Err(error) => {
                            reply(format!("info string cannot search: {error}"));
                            reply("bestmove (none)".into());
                        }
                    }
                }
                ["quit", ..] => return,
                _ => {}
            }
        }
        finish(&mut running, false);
    });
}

fn think(
    history: &[Position],
    orders: &Orders,
    memory: &mut Memory,
    stop: &AtomicBool,
    reply: &dyn Fn(String),
) {
    let budget = Budget::new(orders, stop);
    let best = history.last().and_then(|position| {
        let best = match position.as_chess() {
            Some(chess) => deepen(
                &mut ChessSearch::new(chess, history, memory, &budget),
                position,
                orders,
                &budget,
                reply,
            ),
            None => deepen(&mut DobutsuSearch::new(history, &budget), position, orders, &budget, reply),
        };
        Some(position.uci(Play::Move(best?)))
    });
    while orders.is_endless && !stop.load(Ordering::Relaxed) {
        thread::park();
    }
    reply(format!("bestmove {}", best.as_deref().unwrap_or("(none)")));
}

impl Session {
    fn set(&mut self, name: &str, value: &str) {
        match name.to_lowercase().as_str() {
            "hash" => self.megabytes = value.parse().unwrap_or(HASH_MEGABYTES).clamp(1, 1024),
            "multipv" => self.lines = value.parse().unwrap_or(1).clamp(1, 64),
            "uci_chess960" => self.chess960 = value == "true",
            "uci_variant" => self.dobutsu = value == "dobutsu",
            _ => {}
        }
    }

    fn read_position(&self, words: &[&str]) -> Result<Vec<Position>, String> {
        let variant = match (self.dobutsu, self.chess960) {
            (true, _) => Variant::Dobutsu,
            (_, true) => Variant::Chess960,
            _ => Variant::Standard,
        };
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut position = match start {
            ["fen", fields @ ..] => parse_fen(&fields.join(" "), Some(variant))
                .map_err(|fault| format!("invalid FEN: {fault}"))?,
            _ => Position::start(variant),
        };
        let mut history = vec![position.clone()];
        for &text in moves.iter().skip(1) {
            let null = Some(Play::Null).filter(|_| text == "0000" && position.passed().is_some());
            position
                .play(null.or(legal_move(&position, text)).ok_or_else(|| format!("illegal move {text}"))?);
            history.push(position.clone());
        }
        Ok(history)
    }

    fn orders(&self, words: &[&str]) -> Orders {
        let after = |name| words.iter().skip_while(move |&&word| word != name).skip(1);
        let number = |name| {
            after(name).next().and_then(|word| word.parse::<i64>().ok()).map(|value| value.max(0) as u64)
        };
        let position = self.history.last().cloned().unwrap_or_default();
        let [clock, increment] = match position.turn() {
            Color::White => ["wtime", "winc"],
            Color::Black => ["btime", "binc"],
        };
        let from_clock = number(clock).map(|left| {
            let share =
                left / number("movestogo").unwrap_or(25).clamp(1, 25) + number(increment).unwrap_or(0) / 2;
            Duration::from_millis(share.min(left * 3 / 4)).saturating_sub(LAG)
        });
        let time = number("movetime").map(Duration::from_millis).or(from_clock);
        let depth = number("depth").or(number("mate").map(|moves| moves.saturating_mul(4).saturating_add(8)));
        Orders {
            is_endless: words.contains(&"infinite") || (time, depth, number("nodes")) == (None, None, None),
            depth: depth.map_or(64, |depth| depth.clamp(1, 64) as i32),
            nodes: number("nodes").unwrap_or(u64::MAX),
            time,
            lines: self.lines,
            only: after("searchmoves").map_while(|text| legal_move(&position, text)?.as_move()).collect(),
        }
    }
}
