//! Talks UCI to an engine, and trusts nothing that it says.

use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{
    Analysis, EngineChoice, Question,
    analysis::{Info, legal_move},
    link::Link,
    starvation::Starvation,
};
use crate::{
    pgn::{printable, shortened},
    rules::Position,
};

/// How long an engine may owe an answer.
const PATIENCE: Duration = Duration::from_secs(if cfg!(test) { 2 } else { 7 });
/// How often a wait looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("the engine {0} could not be started: {1}")]
    Missing(String, String),
    #[error("the engine {0} stopped unexpectedly")]
    Died(String),
    #[error("the engine {0} does not answer")]
    Silent(String),
    #[error("the engine {0} does not speak UCI: {1}")]
    Nonsense(String, String),
    #[error("the engine {0} has no option '{1}'")]
    NoOption(String, String),
    #[error("the engine {0} stopped on the option '{1}'")]
    BadOption(String, String),
    #[error("the engine {0} cannot play {1}")]
    Variant(String, &'static str),
    #[error("the engine {0} cannot take a position that no game could reach")]
    Unreachable(String),
    #[error("the search was stopped")]
    Stopped,
}

impl EngineError {
    /// Whether the engine is of no more use.
    pub(crate) fn is_fatal(&self) -> bool {
        !matches!(self, Self::Variant(..) | Self::Unreachable(_) | Self::Stopped)
    }
}

pub(crate) struct Engine {
    link: Link,
    /// As the user named it, for errors.
    label: String,
    /// As it names itself.
    pub(crate) name: String,
    /// Each `option name` line, from the name on.
    offered: Vec<String>,
    current: Vec<(&'static str, String)>,
}

impl Engine {
    pub(crate) fn start(choice: &EngineChoice, stop: &dyn Fn() -> bool) -> Result<Self, EngineError> {
        let program = choice.program();
        let label =
            program.as_ref().map_or("builtin".into(), |path| printable(&path.to_string_lossy()).into_owned());
        let link = match &program {
            Some(program) => Link::to_program(program)
                .map_err(|error| EngineError::Missing(label.clone(), error.to_string()))?,
            None => Link::to_builtin(),
        };
        let mut engine = Self { link, name: label.clone(), label, offered: Vec::new(), current: Vec::new() };
        for line in engine.ask("uci", "uciok", stop)? {
            if let Some(name) = line.strip_prefix("id name ") {
                let name = if program.is_some() { name } else { "plyback (built-in)" };
                engine.name = printable(&shortened(name, 40)).into_owned();
            }
            engine.offered.extend(line.strip_prefix("option name ").map(str::to_lowercase));
        }
        for (name, value) in &choice.options {
            if engine.option(name).is_some() {
                engine.link.send(format!("setoption name {name} value {value}").replace('\n', " "));
                engine.ask("isready", "readyok", stop).map_err(|error| match error {
                    EngineError::Died(label) => EngineError::BadOption(label, format!("{name}={value}")),
                    other => other,
                })?;
            } else if program.is_some() {
                return Err(EngineError::NoOption(engine.label.clone(), name.clone()));
            }
        }
        engine.ask("isready", "readyok", stop)?;
        Ok(engine)
    }

    fn option(&self, name: &str) -> Option<&str> {
        let start = format!("{} type ", name.to_lowercase());
        self.offered.iter().find_map(|option| option.strip_prefix(&start))
    }

    /// The next line, or none after a glance.
    fn listen(&self) -> Result<Option<String>, EngineError> {
        match self.link.replies.recv_timeout(GLANCE) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(EngineError::Died(self.label.clone())),
        }
    }

    fn overdue(&self, last_line: Option<&str>) -> EngineError {
        match last_line {
            Some(line) => self.nonsense(format!("it said '{}'", shortened(line, 40))),
            None => EngineError::Silent(self.label.clone()),
        }
    }

    fn nonsense(&self, what: String) -> EngineError {
        EngineError::Nonsense(self.label.clone(), printable(&what).into_owned())
    }

    /// Sends a command, and returns the lines before its answer.
    fn ask(&self, command: &str, answer: &str, stop: &dyn Fn() -> bool) -> Result<Vec<String>, EngineError> {
        self.link.send(command);
        let (asked, mut lines) = (Instant::now(), Vec::new());
        while asked.elapsed() < PATIENCE {
            match self.listen()? {
                Some(line) if line == answer => return Ok(lines),
                _ if stop() => return Err(EngineError::Stopped),
                line => lines.extend(line.filter(|_| lines.len() < 1000)),
            }
        }
        Err(self.overdue(lines.last().map(String::as_str)))
    }

    fn set(&mut self, name: &'static str, value: String) {
        if self.option(name).is_some() && !self.current.contains(&(name, value.clone())) {
            self.link.send(format!("setoption name {name} value {value}"));
            self.current.retain(|(own, _)| *own != name);
            self.current.push((name, value));
        }
    }

    fn prepare(&mut self, position: &Position, lines: usize) -> Result<(), EngineError> {
        let variant = position.variant();
        let listed =
            |choices: &str| choices.split(" var ").skip(1).any(|own| own.trim() == variant.uci_name());
        let knows_rules = variant.uci_name() == "chess" || self.option("UCI_Variant").is_some_and(listed);
        if !knows_rules || (position.castles_freely() && self.option("UCI_Chess960").is_none()) {
            return Err(EngineError::Variant(self.name.clone(), variant.name()));
        }
        // Stockfish crashes on more men than a set has.
        if position.as_chess().is_some() && position.board().occupied().count() > 32 {
            return Err(EngineError::Unreachable(self.name.clone()));
        }
        self.set("UCI_Variant", variant.uci_name().into());
        self.set("UCI_Chess960", position.castles_freely().to_string());
        self.set("MultiPV", lines.to_string());
        Ok(())
    }

    /// Forgets earlier searches, so that the next one's result depends on nothing else.
    pub(crate) fn clear(&mut self, stop: &dyn Fn() -> bool) -> Result<(), EngineError> {
        self.link.send("ucinewgame");
        self.ask("isready", "readyok", stop).map(drop)
    }

    /// Searches until the limit, or until `stop` says so. Only `bestmove` ends a search, so no
    /// line of this one can be taken for the next one's.
    pub(crate) fn search(
        &mut self,
        question: &Question,
        stop: &dyn Fn() -> bool,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let position = &question.position;
        if let Some(ending) = position.ending() {
            return Ok(Analysis::of_outcome(ending.outcome));
        }
        self.prepare(position, question.lines)?;
        // Whatever came after the last `bestmove` is flushed by this.
        self.ask("isready", "readyok", &|| false)?;
        self.link.send(&question.setup);
        self.link.send(question.go());
        let mut search = Search::new(question);
        let mut starvation = Starvation::of_process(self.link.process_id());
        loop {
            let line = self.listen()?;
            match line.as_deref().and_then(|line| line.strip_prefix("bestmove")) {
                Some(_) if search.stopped => return Err(EngineError::Stopped),
                Some(best) => return search.conclude(best).map_err(|what| self.nonsense(what)),
                None if line.as_deref().is_some_and(|line| search.hear(line)) && !search.stopped => {
                    report(&search.analysis)
                }
                None => {}
            }
            if !search.stopped && stop() {
                self.link.send("stop");
                (search.stopped, search.deadline) = (true, Instant::now() + PATIENCE / 4);
            }
            if search.should_ping() {
                self.link.send("isready");
            }
            if let Some(starvation) = &mut starvation {
                search.excuse(starvation.take());
            }
            if Instant::now() > search.deadline {
                return Err(self.overdue(search.last_noise.as_deref()));
            }
        }
    }
}

/// One search under way.
struct Search<'a> {
    question: &'a Question,
    analysis: Analysis,
    /// The last bound score, for an engine that gives no other.
    bound: Option<Info>,
    deadline: Instant,
    /// How long this search may go between two scores.
    gap: Duration,
    pinged: bool,
    stopped: bool,
    last_noise: Option<String>,
}

impl<'a> Search<'a> {
    fn new(question: &'a Question) -> Self {
        let long_search = Duration::from_micros(
            question.limit.nodes.unwrap_or(0).saturating_sub(3_000_000).min(1 << 40) * 3,
        );
        let (analysis, gap, deadline) =
            (Analysis::default(), PATIENCE + long_search, Instant::now() + PATIENCE);
        Self {
            question,
            analysis,
            bound: None,
            deadline,
            gap,
            pinged: false,
            stopped: false,
            last_noise: None,
        }
    }

    /// An open search may be quiet for long at great depth, and then has to show that it lives.
    fn should_ping(&mut self) -> bool {
        let is_open = self.question.limit.nodes.is_none() && self.question.limit.time.is_none();
        let is_due =
            is_open && !self.analysis.lines.is_empty() && Instant::now() + PATIENCE / 2 > self.deadline;
        is_due && !self.stopped && !std::mem::replace(&mut self.pinged, true)
    }

    /// Only an engine that has shown real work is given back the time it waited for a core.
    fn excuse(&mut self, wait: Duration) {
        if !self.stopped && !self.analysis.lines.is_empty() {
            self.deadline += wait;
        }
    }

    /// Takes a line, and tells whether the analysis changed.
    fn hear(&mut self, line: &str) -> bool {
        let info = Info::parse(line, &self.question.position);
        let has_advanced = info
            .as_ref()
            .is_some_and(|info| info.depth > self.analysis.depth || self.analysis.lines.is_empty());
        if (has_advanced || (line == "readyok" && std::mem::take(&mut self.pinged))) && !self.stopped {
            self.deadline = Instant::now() + self.gap;
        }
        let Some(info) = info else {
            self.last_noise = (!line.starts_with("info") && line != "readyok").then(|| line.to_owned());
            return false;
        };
        let lines = &mut self.analysis.lines;
        if info.is_bound || info.variation.plays.is_empty() {
            self.bound = Some(info).filter(|info| info.rank == 0).or(self.bound.take());
            return false;
        }
        if info.rank > lines.len() || info.rank >= self.question.lines {
            return false;
        }
        // A move that has climbed the list must not also stand in its old place.
        let first = info.variation.plays.first().copied();
        let old_place = lines.iter().position(|line| line.plays.first().copied() == first);
        if old_place.is_some_and(|place| place < info.rank) {
            return false;
        }
        old_place.map(|place| lines.remove(place));
        lines.insert(info.rank, info.variation);
        lines.truncate(self.question.lines);
        if info.rank == 0 {
            self.analysis.depth = info.depth;
        }
        true
    }

    fn conclude(mut self, best: &str) -> Result<Analysis, String> {
        let text = best.split_whitespace().next().unwrap_or_default();
        let best = legal_move(&self.question.position, text)
            .ok_or_else(|| format!("its move '{}' is not legal", shortened(text, 20)))?;
        let lines = &mut self.analysis.lines;
        if lines.is_empty() {
            lines.push(self.bound.ok_or("it gave a move without a score")?.variation);
        }
        match lines.iter().position(|line| line.plays.first() == Some(&best)) {
            Some(place) => lines[..=place].rotate_right(1),
            None => lines[0].plays = vec![best],
        }
        Ok(self.analysis)
    }
}
