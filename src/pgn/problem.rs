//! What went wrong in a file, and where.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Origin, lex, limits::PROBLEMS_SHOWN};
use crate::{game::SnapshotId, order::OrderBy, text::printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Problem {
    pub(crate) game: usize,
    pub(crate) line: u64,
    pub(crate) column: u64,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    /// The source line, cut to fit a screen, and carets to print under it.
    #[serde(skip)]
    pub(crate) excerpt: [String; 2],
    /// The snapshot at which play stopped.
    #[serde(skip)]
    pub(crate) snapshot: Option<SnapshotId>,
}

impl Problem {
    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// One line, in the form that editors jump to.
    pub(crate) fn headline(&self, file: &str) -> String {
        let severity = if self.is_error() { "error" } else { "warning" };
        format!("{file}:{}:{}: {severity}: game {}: {}", self.line, self.column, self.game, self.message)
    }
}

/// Why a game cannot be read or played at all, and the place that says so.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub(super) span: Range<usize>,
    pub(super) reason: String,
}

/// A problem as found in one game's text, before its place in the file is counted.
#[derive(Clone, Debug)]
struct Fault {
    span: Range<usize>,
    severity: Severity,
    message: String,
    snapshot: Option<SnapshotId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    found: Vec<Fault>,
    is_muted: bool,
}

impl Faults {
    /// A list that keeps nothing, for a reading that is only a trial.
    pub(super) fn muted() -> Self {
        Self { found: Vec::new(), is_muted: true }
    }

    pub(super) fn len(&self) -> usize {
        self.found.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.found.truncate(len);
    }

    /// Whether one more fault would be kept.
    pub(super) fn has_room(&self, severity: Severity) -> bool {
        !self.is_muted
            && self.found.iter().filter(|fault| fault.severity == severity).count() < PROBLEMS_SHOWN
    }

    fn add(&mut self, fault: Fault) {
        if self.has_room(fault.severity) {
            self.found.push(fault);
        }
    }

    pub(super) fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.add(Fault { span, severity: Severity::Warning, message: message.into(), snapshot: None });
    }

    pub(super) fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.add(Fault { span, severity: Severity::Error, message: message.into(), snapshot: None });
    }

    /// An error at which play stopped.
    pub(super) fn error_at(&mut self, span: Range<usize>, snapshot: SnapshotId, message: String) {
        self.add(Fault { span, severity: Severity::Error, message, snapshot: Some(snapshot) });
    }

    /// The faults in the order of their game's `text`. Finding its `origin` takes time, so that is
    /// asked for only if there are any.
    pub(super) fn located(
        mut self,
        text: &str,
        origin: impl FnOnce() -> Origin,
        game: usize,
    ) -> Vec<Problem> {
        if self.found.is_empty() {
            return Vec::new();
        }
        let origin = origin();
        self.found.order_by_key(|fault| fault.span.start);
        self.found.into_iter().map(|fault| fault.locate(text, origin, game)).collect()
    }
}

impl Fault {
    fn locate(self, text: &str, origin: Origin, game: usize) -> Problem {
        let Origin { line, column, .. } = origin.after(&text.as_bytes()[..self.span.start]);
        let message = printable(&self.message).into_owned();
        let excerpt = excerpt(text, self.span);
        Problem { game, line, column, severity: self.severity, message, excerpt, snapshot: self.snapshot }
    }
}

/// The part of a line around `span`, and a line of carets that point at it.
fn excerpt(text: &str, span: Range<usize>) -> [String; 2] {
    let line_start = lex::line_start(text.as_bytes(), span.start);
    let line_end = lex::line_end(text.as_bytes(), span.start);
    let from = text.ceil_char_boundary(line_start.max(span.start.saturating_sub(80)));
    let to = text.floor_char_boundary(line_end.min(from + 120));
    let shown = |range: Range<usize>| printable(&text[range]).into_owned();
    let ellipsis = if from > line_start { "…" } else { "" };
    let lead = format!("{ellipsis}{}", shown(from..span.start));
    let carets = "^".repeat(shown(span.start..span.end.min(to)).width().clamp(1, 40));
    [format!("{lead}{}", shown(span.start..to)), " ".repeat(lead.width()) + &carets]
}
