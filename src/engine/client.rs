//! Talks UCI to an engine, and trusts nothing that it says.

use std::{sync::mpsc::RecvTimeoutError, time::Duration};

use super::{
    Analysis, EngineChoice, EngineError, Limit, Question,
    collector::Collector,
    info::EngineOption,
    info::{Info, legal_move},
    link::Link,
    stopwatch::Stopwatch,
    watchdog::{LOADING_TIME, NodeLimit, PATIENCE, StopReason, Watchdog},
};
use crate::{
    game::Score,
    rules::{Play, Position},
    text::{printable, shortened},
};

/// How often a wait checks whether it is still wanted.
const POLL_TIME: Duration = Duration::from_millis(10);
/// A flood of lines in place of an answer must cost no memory.
const MOST_LINES_KEPT: usize = 1000;

pub(crate) struct Engine {
    link: Link,
    choice: EngineChoice,
    /// As the user named it, for errors.
    label: String,
    /// As it names itself.
    pub(crate) name: String,
    options: Vec<EngineOption>,
    node_limit: NodeLimit,
    /// Whether it is an engine such as lc0, which is slow to start and seldom reaches its nodes in time.
    is_like_lc0: bool,
    has_started: bool,
    /// Whether a search since the last `clear` was stopped short of its nodes, though the engine has
    /// met such a limit before. The machine was too busy then, and another try would do better.
    pub(crate) was_hurried: bool,
}

/// How one `go` command ended.
struct FinishedSearch {
    collector: Collector,
    best: Play,
    stop_reason: Option<StopReason>,
}

/// lc0 loads its network only when it is first needed, and says nothing meanwhile.
fn is_lc0(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("lc0") || name.contains("leela")
}

impl Engine {
    pub(crate) fn start(choice: &EngineChoice, stop: &dyn Fn() -> bool) -> Result<Self, EngineError> {
        let mut engine = Self::launch(choice)?;
        engine.shake_hands(stop)?;
        if engine.link.is_builtin() {
            engine.name = "plyback (built-in)".into();
            engine.node_limit = NodeLimit::Obeyed;
        }
        // A book's moves have no scores, and would play at full strength on any level.
        engine.set("OwnBook", "false");
        for (name, value) in &choice.options {
            engine.set_users_option(name, value, stop)?;
        }
        engine.wait_until_ready(stop)?;
        engine.clear(stop)?;
        if engine.is_like_lc0 {
            engine.load_network(stop)?;
        }
        engine.has_started = true;
        Ok(engine)
    }

    /// Makes the engine do now what it would put off until its first search, where it would look dead.
    fn load_network(&mut self, stop: &dyn Fn() -> bool) -> Result<(), EngineError> {
        self.link.send(format!("position fen {}", Position::default().fen()));
        self.link.send("go nodes 1");
        self.ask("stop", "bestmove", LOADING_TIME, stop)?;
        Ok(())
    }

    fn launch(choice: &EngineChoice) -> Result<Self, EngineError> {
        let program = choice.program();
        let path = program.as_deref().unwrap_or("builtin".as_ref());
        let label = printable(&path.to_string_lossy()).into_owned();
        let link = if program.is_some() { Link::to_program(path) } else { Ok(Link::to_builtin()) };
        Ok(Self {
            link: link.map_err(|error| EngineError::Missing(label.clone(), error.to_string()))?,
            choice: choice.clone(),
            name: label.clone(),
            label,
            options: Vec::new(),
            node_limit: NodeLimit::Untried,
            is_like_lc0: is_lc0(&path.file_name().unwrap_or_default().to_string_lossy()),
            has_started: false,
            was_hurried: false,
        })
    }

    fn shake_hands(&mut self, stop: &dyn Fn() -> bool) -> Result<(), EngineError> {
        for line in self.ask("uci", "uciok", self.patience(), stop)? {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = printable(&shortened(name, 40)).into_owned();
                self.is_like_lc0 |= is_lc0(name);
            }
            self.options.extend(EngineOption::parse(&line));
        }
        self.is_like_lc0 |= self.option("WeightsFile").is_some();
        Ok(())
    }

    fn set_users_option(
        &mut self,
        name: &str,
        value: &str,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), EngineError> {
        if self.option(name).is_none() {
            // The settings may hold options for an engine that this machine lacks.
            if self.link.is_builtin() {
                return Ok(());
            }
            return Err(EngineError::NoOption(self.label.clone(), name.to_owned()));
        }
        // An engine that is dead already must not be thought to have died of this option.
        self.wait_until_ready(stop)?;
        self.set(name, value);
        match self.ask("isready", "readyok", LOADING_TIME, stop) {
            Ok(_) => Ok(()),
            Err(EngineError::Died(label)) => Err(EngineError::BadOption(label, format!("{name}={value}"))),
            Err(other) => Err(other),
        }
    }

    fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().find(|option| option.is_named(name))
    }

    /// Does nothing if the engine lacks the option.
    fn set(&mut self, name: &str, value: &str) {
        let option = self.options.iter_mut().find(|option| option.is_named(name));
        if let Some(command) = option.and_then(|option| option.change_to(value)) {
            self.link.send(command);
        }
    }

    fn patience(&self) -> Duration {
        if self.has_started { PATIENCE } else { LOADING_TIME }
    }

    /// The next line, if one comes within `POLL_TIME`.
    fn listen(&self) -> Result<Option<String>, EngineError> {
        match self.link.replies.recv_timeout(POLL_TIME) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(EngineError::Died(self.label.clone())),
        }
    }

    fn no_answer(&self, said_instead: Option<&str>) -> EngineError {
        match said_instead {
            Some(line) => self.nonsense(&format!("it said '{}'", shortened(line, 40))),
            None => EngineError::Silent(self.label.clone()),
        }
    }

    fn nonsense(&self, what: &str) -> EngineError {
        EngineError::Nonsense(self.label.clone(), printable(what).into_owned())
    }

    /// Sends a command, and returns the lines before its answer.
    fn ask(
        &self,
        command: &str,
        answer: &str,
        patience: Duration,
        stop: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, EngineError> {
        self.link.send(command);
        let mut stopwatch = Stopwatch::start();
        let mut lines = Vec::new();
        while stopwatch.read() < patience {
            if let Some(line) = self.listen()? {
                if line.split(' ').next() == Some(answer) {
                    return Ok(lines);
                }
                if lines.len() < MOST_LINES_KEPT {
                    lines.push(line);
                }
            }
            if stop() {
                return Err(EngineError::Stopped);
            }
            // A program that repeats what it hears, or never stops talking, is not loading anything.
            let is_babbling =
                lines.len() == MOST_LINES_KEPT || lines.last().is_some_and(|line| line == command);
            if is_babbling && stopwatch.read() > PATIENCE {
                break;
            }
        }
        Err(self.no_answer(lines.last().map(String::as_str)))
    }

    fn wait_until_ready(&self, stop: &dyn Fn() -> bool) -> Result<(), EngineError> {
        self.ask("isready", "readyok", self.patience(), stop)?;
        Ok(())
    }

    /// Forgets earlier searches, so that the next one's result depends on nothing else.
    pub(crate) fn clear(&mut self, stop: &dyn Fn() -> bool) -> Result<(), EngineError> {
        self.was_hurried = false;
        self.link.send("ucinewgame");
        self.wait_until_ready(stop)
    }

    fn set_rules(&mut self, position: &Position) -> Result<(), EngineError> {
        let variant = position.variant();
        let is_offered = self
            .option("UCI_Variant")
            .is_some_and(|option| option.choices.contains(&variant.uci_name().into()));
        let knows_variant = variant.uci_name() == "chess" || is_offered;
        let knows_castling = !position.castles_freely() || self.option("UCI_Chess960").is_some();
        if !knows_variant || !knows_castling {
            return Err(EngineError::Variant(self.name.clone(), variant.into_str()));
        }
        // Stockfish crashes on more pieces than a set has.
        if position.as_chess().is_some() && position.board().occupied().count() > 32 {
            return Err(EngineError::Unreachable(self.name.clone()));
        }
        self.set("UCI_Variant", variant.uci_name());
        self.set("UCI_Chess960", &position.castles_freely().to_string());
        Ok(())
    }

    /// Searches until the limit, or until `stop` says so. Engines need not survive a position that no
    /// game could reach, so one that fails on such a position is started again for the next.
    pub(crate) fn search(
        &mut self,
        question: &Question,
        stop: &dyn Fn() -> bool,
        report: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        match self.search_once(question, stop, report) {
            Err(failure) if failure.is_fatal() && question.is_impossible() => {
                *self = Self::start(&self.choice, &|| false)?;
                Err(EngineError::Unreachable(self.name.clone()))
            }
            searched => searched,
        }
    }

    /// Only `bestmove` ends a search, so no line of this one can be taken for the next one's.
    fn search_once(
        &mut self,
        question: &Question,
        stop: &dyn Fn() -> bool,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let position_command = question.position_command.as_deref().ok_or(EngineError::NoPosition)?;
        if let Some(ending) = question.position.ending() {
            return Ok(Analysis::of_outcome(ending.outcome));
        }
        self.set_rules(&question.position)?;
        self.set("MultiPV", &question.lines.to_string());
        loop {
            // This drops whatever came after the last `bestmove`.
            self.wait_until_ready(&|| false)?;
            self.link.send(position_command);
            let search = self.go(question, stop, &mut report)?;
            let was_late = matches!(search.stop_reason, Some(StopReason::Silent | StopReason::OutOfTime));
            self.was_hurried |= was_late && self.node_limit == NodeLimit::Obeyed && !self.is_like_lc0;
            if self.node_limit == NodeLimit::Untried {
                self.node_limit = search.shows_of_node_limit(question);
                if self.node_limit == NodeLimit::Ignored && search.stop_reason.is_none() {
                    // The answer came too soon to be worth anything, so the question is put again.
                    continue;
                }
            }
            return Ok(search.collector.conclude(search.best));
        }
    }

    fn go(
        &self,
        question: &Question,
        stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<FinishedSearch, EngineError> {
        let limit = match self.node_limit {
            NodeLimit::Ignored => Limit { nodes: None, ..question.limit },
            NodeLimit::Untried | NodeLimit::Obeyed => question.limit,
        };
        self.link.send(question.go_command(limit));

        let mut collector = Collector::new(question);
        let mut watchdog = Watchdog::new(question.limit, self.node_limit);
        let mut stopwatch = Stopwatch::start();
        let mut stop_reason = None;
        let mut last_noise = None;
        loop {
            let line = self.listen()?;
            let now = stopwatch.read();
            let is_cancelled = stop_reason == Some(StopReason::Cancelled);
            if let Some(line) = line {
                if let Some(rest) = line.strip_prefix("bestmove") {
                    if is_cancelled {
                        return Err(EngineError::Stopped);
                    }
                    let best = self.read_best_move(rest, &question.position)?;
                    return Ok(FinishedSearch { collector, best, stop_reason });
                }
                if let Some(info) = Info::parse(&line, &question.position) {
                    if collector.is_progress(&info) {
                        watchdog.note_progress(now);
                    }
                    if collector.add(&info) && !is_cancelled {
                        report(&collector.analysis);
                    }
                }
                last_noise = if line.starts_with("info") { None } else { Some(line) };
            }

            let new_reason = if !is_cancelled && stop() {
                Some(StopReason::Cancelled)
            } else {
                watchdog.reason_to_stop(&collector, now)
            };
            if let Some(reason) = new_reason {
                self.link.send("stop");
                watchdog.note_stop(reason, now);
                stop_reason = Some(reason);
            }
            if watchdog.is_engine_lost(now) {
                return Err(self.no_answer(last_noise.as_deref()));
            }
        }
    }

    fn read_best_move(&self, text: &str, position: &Position) -> Result<Play, EngineError> {
        let word = text.split_whitespace().next().unwrap_or_default();
        legal_move(position, word)
            .ok_or_else(|| self.nonsense(&format!("its move '{}' is not legal", shortened(word, 20))))
    }
}

impl FinishedSearch {
    fn shows_of_node_limit(&self, question: &Question) -> NodeLimit {
        let Some(limit) = question.limit.nodes else { return NodeLimit::Untried };
        match (self.stop_reason, self.collector.nodes) {
            (Some(StopReason::Silent | StopReason::OutOfTime), None) => NodeLimit::Ignored,
            (None, _) if self.ended_too_soon(question, limit) => NodeLimit::Ignored,
            // A small limit can be met by chance.
            (None, Some(nodes)) if nodes >= limit && limit >= 10_000 => NodeLimit::Obeyed,
            _ => NodeLimit::Untried,
        }
    }

    /// Ethereal takes `go nodes` for a search with no time at all, and answers at depth 1.
    fn ended_too_soon(&self, question: &Question, node_limit: u64) -> bool {
        let analysis = &self.collector.analysis;
        let has_good_reason = !matches!(analysis.score(), Some(Score::Centipawns(_)))
            || question.position.legal_moves().len() == 1
            || question.limit.time.is_some()
            || question.limit.depth.is_some_and(|depth| analysis.depth >= depth);
        let is_shallow = match self.collector.nodes {
            Some(nodes) => nodes < node_limit / 10 && analysis.depth < 10,
            None => node_limit >= 1000 && analysis.depth <= 2,
        };
        is_shallow && !has_good_reason
    }
}
