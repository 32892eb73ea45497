//! What went wrong in a file, and where.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Origin, Width, lex, limits::PROBLEMS_SHOWN};
use crate::{
    game::SnapshotId,
    text::{printable, shortened},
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

/// A problem as found in one game's text, before its place in the file is counted.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) span: Range<usize>,
    pub(super) severity: Severity,
    pub(super) message: String,
    pub(super) snapshot: Option<SnapshotId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Faults(pub(super) Vec<Fault>);

impl Faults {
    pub(super) fn has_room(&self, severity: Severity) -> bool {
        self.0.iter().filter(|fault| fault.severity == severity).count() < PROBLEMS_SHOWN
    }

    fn add(&mut self, severity: Severity, span: Range<usize>, snapshot: Option<SnapshotId>, message: String) {
        if self.has_room(severity) {
            self.0.push(Fault { span, severity, message, snapshot });
        }
    }

    pub(super) fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.add(Severity::Warning, span, None, message.into());
    }

    pub(super) fn skipped_line(&mut self, text: &str, span: Range<usize>) {
        self.warn(
            span.clone(),
            format!("skipped a line that starts with %: '{}'", shortened(&text[span], 40)),
        );
    }

    pub(super) fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.add(Severity::Error, span, None, message.into());
    }

    pub(super) fn error_at(&mut self, span: Range<usize>, snapshot: SnapshotId, message: String) {
        self.add(Severity::Error, span, Some(snapshot), message);
    }
}

impl Fault {
    pub(super) fn locate(self, text: &str, origin: Origin, game: usize) -> Problem {
        let (bytes, start) = (text.as_bytes(), self.span.start);
        let Origin { line, column, .. } = origin.after(&bytes[..start], Width::Bytes);
        let line_start = lex::line_start(bytes, start);
        let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(80)));
        let to = text.floor_char_boundary(lex::line_end(bytes, start).min(from + 120));
        let shown = |range: Range<usize>| printable(&text[range].replace('\t', " ")).into_owned();
        let lead = format!("{}{}", if from > line_start { "…" } else { "" }, shown(from..start));
        let carets = "^".repeat(shown(start..self.span.end.min(to)).width().clamp(1, 40));
        let excerpt = [format!("{lead}{}", shown(start..to)), " ".repeat(lead.width()) + &carets];
        let message = printable(&self.message).into_owned();
        Problem { game, line, column, severity: self.severity, message, excerpt, snapshot: self.snapshot }
    }
}
