//! The thread that owns the hash and obeys one command after another.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use super::{
    budget::Budget,
    chess::{ChessSearch, SearchMemory},
    deepen::deepen,
    dobutsu::DobutsuSearch,
    orders::Orders,
};
use crate::{
    engine::info::legal_move,
    rules::{FenError, Play, Position, Variant, parse_fen},
};

const DEFAULT_HASH_MEGABYTES: usize = 16;

#[derive(Debug, thiserror::Error)]
enum BadPosition {
    #[error("invalid FEN: {0}")]
    Fen(#[from] FenError),
    #[error("illegal move {0}")]
    Move(String),
}

const GREETING: [&str; 7] = [
    concat!("id name plyback ", env!("CARGO_PKG_VERSION")),
    "id author the plyback project",
    "option name Hash type spin default 16 min 1 max 1024",
    "option name MultiPV type spin default 1 min 1 max 64",
    "option name UCI_Chess960 type check default false",
    "option name UCI_Variant type combo default chess var chess var dobutsu",
    "uciok",
];

/// What a session shares with the thread that reads commands. Each counts searches from the first on.
#[derive(Default)]
pub(super) struct Searches {
    pub(super) stopped: AtomicUsize,
    /// Something waits behind these, so those that have no limit must stop.
    pub(super) overtaken: AtomicUsize,
    pub(super) finished: AtomicUsize,
}

pub(super) struct Session<'a> {
    reply: &'a dyn Fn(String),
    searches: &'a Searches,
    memory: SearchMemory,
    /// From the start to the current position; empty after one that could not be read.
    history: Vec<Position>,
    lines: usize,
    is_chess960: bool,
    is_dobutsu: bool,
}

impl<'a> Session<'a> {
    /// The hash is allocated at once, and again when it is resized, so that no search pays for it from its clock.
    pub(super) fn new(searches: &'a Searches, reply: &'a dyn Fn(String)) -> Self {
        let memory = SearchMemory::new(DEFAULT_HASH_MEGABYTES);
        let history = vec![Position::default()];
        Self { reply, searches, memory, history, lines: 1, is_chess960: false, is_dobutsu: false }
    }

    pub(super) fn obey(&mut self, command: &str) {
        match &command.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci", ..] => GREETING.into_iter().for_each(|line| (self.reply)(line.into())),
            ["isready", ..] => (self.reply)("readyok".into()),
            ["ucinewgame", ..] => self.memory.clear(),
            ["setoption", "name", name, "value", value] => self.set(name, value),
            ["position", rest @ ..] => match self.read_position(rest) {
                Ok(history) => self.history = history,
                Err(fault) => {
                    (self.reply)(format!("info string {fault}"));
                    self.history.clear();
                }
            },
            ["go", rest @ ..] => self.go(rest),
            _ => {}
        }
    }

    fn go(&mut self, words: &[&str]) {
        let position = self.history.last().cloned().unwrap_or_default();
        let orders = Orders::parse(words, &position, self.lines);
        let Searches { stopped, overtaken, finished } = self.searches;
        let number = finished.load(Ordering::Relaxed) + 1;
        let is_among = |count: &AtomicUsize| number <= count.load(Ordering::Relaxed);
        let must_stop = || is_among(stopped) || (orders.is_endless && is_among(overtaken));
        let best = self.best_move(&orders, &Budget::new(&orders, &must_stop));
        while orders.is_endless && !must_stop() {
            thread::park();
        }
        finished.store(number, Ordering::Relaxed);
        (self.reply)(format!("bestmove {}", best.as_deref().unwrap_or("(none)")));
    }

    /// In UCI's notation.
    fn best_move(&mut self, orders: &Orders, budget: &Budget) -> Option<String> {
        let position = self.history.last()?;
        let best = if let Some(chess) = position.as_chess() {
            let mut search = ChessSearch::new(chess, &self.history, &mut self.memory, budget);
            deepen(&mut search, position, orders, budget, self.reply)?
        } else {
            let mut search = DobutsuSearch::new(&self.history, budget);
            deepen(&mut search, position, orders, budget, self.reply)?
        };
        Some(position.uci(Play::Move(best)))
    }

    fn set(&mut self, name: &str, value: &str) {
        match name.to_lowercase().as_str() {
            "hash" => {
                // The old hash goes first, or both would have to fit.
                self.memory = SearchMemory::new(0);
                self.memory =
                    SearchMemory::new(value.parse().unwrap_or(DEFAULT_HASH_MEGABYTES).clamp(1, 1024));
            }
            "multipv" => self.lines = value.parse().unwrap_or(1).clamp(1, 64),
            "uci_chess960" => self.is_chess960 = value == "true",
            "uci_variant" => self.is_dobutsu = value == "dobutsu",
            _ => {}
        }
    }

    fn variant(&self) -> Variant {
        if self.is_dobutsu {
            Variant::Dobutsu
        } else if self.is_chess960 {
            Variant::Chess960
        } else {
            Variant::Standard
        }
    }

    fn read_position(&self, words: &[&str]) -> Result<Vec<Position>, BadPosition> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let mut position = match parts.next() {
            Some(["fen", fields @ ..]) => parse_fen(&fields.join(" "), Some(self.variant()))?,
            _ => Position::start(self.variant()),
        };
        let mut history = vec![position.clone()];
        for &text in parts.next().unwrap_or_default() {
            let play = if text == "0000" && position.passed().is_some() {
                Play::Null
            } else {
                legal_move(&position, text).ok_or_else(|| BadPosition::Move(text.into()))?
            };
            position.play(play);
            history.push(position.clone());
        }
        Ok(history)
    }
}
