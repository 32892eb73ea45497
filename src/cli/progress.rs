//! Progress on standard error, where that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::tell;
use crate::library::Meter;

/// A job shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

pub(super) fn progress_bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("━╸ ")).with_finish(ProgressFinish::AndClear)
}

/// The bar of one source.
pub(super) struct ReadingBar {
    bar: ProgressBar,
    meter: Meter,
}

impl ReadingBar {
    pub(super) fn new(meter: Meter) -> Self {
        let template = match meter.size {
            Some(_) => "{wide_bar} {percent:>3}%  {eta} left",
            None => "{spinner} {bytes} read",
        };
        Self { bar: progress_bar(meter.size, template), meter }
    }

    pub(super) fn advance(&self) {
        if self.bar.elapsed() > BAR_DELAY {
            self.bar.set_position(self.meter.consumed());
        }
    }

    pub(super) fn tell(&self, text: &str) {
        if self.bar.position() > 0 { self.bar.suspend(|| tell(text)) } else { tell(text) }
    }
}
