//! What went wrong in a file, and where.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Origin, lex, limits::PROBLEMS_SHOWN};
use crate::{
    game::{SnapshotId, Tags},
    order::OrderBy,
    text::printable,
};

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

/// A problem whose place in the file is not yet known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    /// Where play stopped.
    pub(crate) snapshot: Option<SnapshotId>,
}

impl Remark {
    pub(crate) fn warning(message: impl AsRef<str>) -> Self {
        Self {
            severity: Severity::Warning,
            message: printable(message.as_ref()).into_owned(),
            snapshot: None,
        }
    }

    pub(crate) fn error(message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Error, ..Self::warning(message) }
    }

    pub(crate) fn error_at(snapshot: SnapshotId, message: impl AsRef<str>) -> Self {
        Self { snapshot: Some(snapshot), ..Self::error(message) }
    }

    /// A record has no text to point into, so the excerpt says which game it is.
    pub(super) fn into_problem(self, game: usize, line: u64, tags: &Tags) -> Problem {
        let Self { severity, message, snapshot } = self;
        let excerpt = [tags.title(), tags.occasion()];
        Problem { game, line, column: 1, severity, message, excerpt, snapshot }
    }
}

/// Why a game cannot be read or played at all, and the place that says so.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub(super) span: Range<usize>,
    pub(super) reason: String,
}

/// The problems found in one game's text, before their places in the file are counted.
#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    found: Vec<(Range<usize>, Remark)>,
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
            && self.found.iter().filter(|(_, own)| own.severity == severity).count() < PROBLEMS_SHOWN
    }

    pub(super) fn add(&mut self, span: Range<usize>, remark: Remark) {
        if self.has_room(remark.severity) {
            self.found.push((span, remark));
        }
    }

    pub(super) fn warn(&mut self, span: Range<usize>, message: impl AsRef<str>) {
        self.add(span, Remark::warning(message));
    }

    pub(super) fn error(&mut self, span: Range<usize>, message: impl AsRef<str>) {
        self.add(span, Remark::error(message));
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
        self.found.order_by_key(|(span, _)| span.start);
        let locate = |(span, Remark { severity, message, snapshot }): (Range<usize>, Remark)| {
            let Origin { line, column, .. } = origin.after(&text.as_bytes()[..span.start]);
            Problem { game, line, column, severity, message, excerpt: excerpt(text, span), snapshot }
        };
        self.found.into_iter().map(locate).collect()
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
