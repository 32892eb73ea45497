//! The formulas of FSRS-6, with its default weights.  Its crate is mostly for fitting other weights,
//! which would lengthen the first build by a twentieth.

use crate::store::answers::Grade;

/// Numbered as in the algorithm's description.
const W: [f32; 21] = [
    0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796, 1.4835, 0.0614,
    0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
];

#[derive(Clone, Copy, Debug)]
pub(super) struct MemoryState {
    /// The days until the chance of recall has fallen to nine in ten.
    pub(super) stability: f32,
    /// From 1 to 10.
    difficulty: f32,
}

/// FSRS calls these again and good. Its hard is for a recall, which a hinted move is not.
fn rating(grade: Grade) -> f32 {
    match grade {
        Grade::Missed | Grade::Hinted => 1.0,
        Grade::Right => 3.0,
    }
}

fn first_difficulty(rating: f32) -> f32 {
    W[4] + 1.0 - (W[5] * (rating - 1.0)).exp()
}

impl MemoryState {
    pub(super) fn first(grade: Grade) -> Self {
        let rating = rating(grade);
        Self { stability: W[rating as usize - 1], difficulty: first_difficulty(rating) }
    }

    pub(super) fn chance_of_recall(self, days: f32) -> f32 {
        let scale = 0.9f32.powf(-1.0 / W[20]) - 1.0;
        (1.0 + scale * days / self.stability).powf(-W[20])
    }

    /// After an answer that comes so many days after the last.
    pub(super) fn after(self, grade: Grade, days: f32) -> Self {
        let Self { stability, difficulty } = self;
        let below_good = 3.0 - rating(grade);
        let forgotten = 1.0 - self.chance_of_recall(days);
        let stability = if days == 0.0 {
            let change = (W[17] * (W[18] - below_good)).exp() * stability.powf(-W[19]);
            stability * if grade == Grade::Right { change.max(1.0) } else { change }
        } else if grade != Grade::Right {
            let kept = W[11] * difficulty.powf(-W[12]) * ((stability + 1.0).powf(W[13]) - 1.0);
            (kept * (W[14] * forgotten).exp()).min(stability / (W[17] * W[18]).exp())
        } else {
            let gain =
                W[8].exp() * (11.0 - difficulty) * stability.powf(-W[9]) * (W[10] * forgotten).exp_m1();
            stability * (1.0 + gain)
        };
        let harder = difficulty + W[6] * below_good * (10.0 - difficulty) / 9.0;
        let drifted = harder + W[7] * (first_difficulty(4.0) - harder);
        Self { stability: stability.clamp(0.001, 36_500.0), difficulty: drifted.clamp(1.0, 10.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are those of the crate fsrs 6.6.2.
    #[test]
    fn each_kind_of_answer_gives_the_stability_of_the_reference() {
        let mut state = MemoryState::first(Grade::Right);
        for (grade, days, expected) in [
            (Grade::Right, 1.0, 7.3153),
            (Grade::Right, 0.0, 7.3153),
            (Grade::Right, 20.0, 54.67357),
            (Grade::Right, 20.0, 115.49094),
            (Grade::Missed, 0.0, 29.999212),
            (Grade::Missed, 0.0, 8.515176),
            (Grade::Right, 0.0, 8.515176),
        ] {
            state = state.after(grade, days);
            assert!((state.stability / expected - 1.0).abs() < 1e-4, "{state:?}, not {expected}");
        }
    }
}
