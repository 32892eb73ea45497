//! A sum with one value for the middlegame and another for the endgame.

/// The worth of a feature. Both values share one number, so that one addition serves both.
#[derive(Clone, Copy)]
pub(super) struct Weight(i32);

pub(super) const fn w(middle: i32, end: i32) -> Weight {
    Weight((end << 16) + middle)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tapered(i32);

impl Tapered {
    #[inline(always)]
    pub(super) fn add(&mut self, weight: Weight, times: impl Into<i64>) {
        self.0 = self.0.wrapping_add(weight.0.wrapping_mul(times.into() as i32));
    }

    pub(super) fn middle(self) -> i32 {
        (self.0 as i16).into()
    }

    pub(super) fn end(self) -> i32 {
        self.0.wrapping_add(0x8000) >> 16
    }
}
