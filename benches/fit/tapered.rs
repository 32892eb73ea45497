//! Stands in for the engine's `tapered`: a sum that lists its terms, each by its place in `weights.rs`.

use std::panic::Location;

#[derive(Clone, Copy)]
pub struct Weight {
    pub values: [i32; 2],
    pub place: &'static Location<'static>,
}

#[track_caller]
pub const fn w(middle: i32, end: i32) -> Weight {
    Weight { values: [middle, end], place: Location::caller() }
}

#[derive(Clone, Default)]
pub struct Tapered(pub Vec<(Weight, i64)>);

impl Tapered {
    pub fn add(&mut self, weight: Weight, times: impl Into<i64>) {
        self.0.extend(Some((weight, times.into())).filter(|&(_, times)| times != 0));
    }
}
