//! A sum with one value for the middlegame and another for the endgame.

/// The worth of a feature in the middlegame and in the endgame.
pub(super) type Weight = (i16, i16);

#[derive(Clone, Copy, Default)]
pub(super) struct Tapered {
    pub(super) middle: i32,
    pub(super) end: i32,
}

impl Tapered {
    pub(super) fn add(&mut self, (middle, end): Weight, times: impl Into<i64>) {
        let times = times.into() as i32;
        self.middle += i32::from(middle) * times;
        self.end += i32::from(end) * times;
    }

    /// In the middlegame, threats to a king are worth more together than apart.
    pub(super) fn add_danger(&mut self, danger: Self) {
        self.middle += danger.middle.max(0).pow(2) / 256;
        self.end += danger.end.max(0);
    }
}
