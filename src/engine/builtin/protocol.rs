//! The engine's side of UCI. This thread only reads commands, so that `stop` and `isready` are always heard.

use std::{
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread::{self, Thread},
};

use super::{
    orders::Orders,
    worker::{self, SearchControl, WorkerTask},
};
use crate::{
    engine::info::legal_move,
    rules::{FenError, Play, Position, Variant, parse_fen},
};

const DEFAULT_HASH_MEGABYTES: usize = 16;
/// Each ply holds several move lists, which the usual 2 MB would barely fit.
const STACK_BYTES: usize = 16 << 20;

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

struct Session<'a> {
    reply: &'a dyn Fn(String),
    tasks: Sender<WorkerTask>,
    worker: Thread,
    /// The search under way, and those that wait behind it.
    searches: Vec<Arc<SearchControl>>,
    /// From the start to the current position; empty after one that could not be read.
    history: Vec<Position>,
    lines: usize,
    is_chess960: bool,
    is_dobutsu: bool,
}

/// Answers commands until `quit` or their end. At their end, a search that has a limit is finished first.
pub(crate) fn serve(commands: impl Iterator<Item = String>, reply: &(dyn Fn(String) + Sync)) {
    let (tasks, inbox) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || worker::work(inbox, DEFAULT_HASH_MEGABYTES, reply);
        let worker = match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(worker) => worker.thread().clone(),
            Err(error) => return reply(format!("info string cannot search: {error}")),
        };
        let mut session = Session {
            reply,
            tasks,
            worker,
            searches: Vec::new(),
            history: vec![Position::default()],
            lines: 1,
            is_chess960: false,
            is_dobutsu: false,
        };
        for command in commands {
            // PowerShell starts what it pipes with a byte order mark.
            let words: Vec<_> = command.trim_start_matches('\u{feff}').split_whitespace().collect();
            if words.first() == Some(&"quit") {
                return session.stop_searches();
            }
            session.obey(&words);
        }
        session.stop_endless_searches();
    });
}

impl Session<'_> {
    fn obey(&mut self, words: &[&str]) {
        self.searches.retain(|search| !search.is_over());
        match words {
            ["uci", ..] => GREETING.into_iter().for_each(|line| (self.reply)(line.into())),
            // An idle engine answers after it has set up its hash, and a searching one at once.
            ["isready", ..] if self.searches.is_empty() => self.queue(WorkerTask::SayReady),
            ["isready", ..] => (self.reply)("readyok".into()),
            ["ucinewgame", ..] => {
                self.stop_endless_searches();
                self.queue(WorkerTask::ClearMemory);
            }
            ["setoption", "name", name, "value", value] => self.set(name, value),
            ["position", rest @ ..] => match self.read_position(rest) {
                Ok(history) => self.history = history,
                Err(fault) => {
                    (self.reply)(format!("info string {fault}"));
                    self.history.clear();
                }
            },
            ["go", rest @ ..] => self.go(rest),
            ["stop", ..] => self.stop_searches(),
            _ => {}
        }
    }

    fn queue(&self, task: WorkerTask) {
        // The worker ends only after this session has.
        let _ = self.tasks.send(task);
    }

    fn go(&mut self, words: &[&str]) {
        self.stop_endless_searches();
        let position = self.history.last().cloned().unwrap_or_default();
        let orders = Orders::parse(words, &position, self.lines);
        let control = Arc::new(SearchControl::new(&orders));
        self.searches.push(Arc::clone(&control));
        self.queue(WorkerTask::Search { history: self.history.clone(), orders, control });
    }

    fn stop_searches(&self) {
        for search in &self.searches {
            search.stop(&self.worker);
        }
    }

    fn stop_endless_searches(&self) {
        for search in self.searches.iter().filter(|search| search.is_endless) {
            search.stop(&self.worker);
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        match name.to_lowercase().as_str() {
            "hash" => {
                let megabytes = value.parse().unwrap_or(DEFAULT_HASH_MEGABYTES).clamp(1, 1024);
                self.queue(WorkerTask::ResizeHash { megabytes });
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
