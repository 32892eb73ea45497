//! How often chance alone would give a difference as large as one that was seen.

use super::results::Scoreline;

/// For a larger part, the normal curve is as good as the exact sum, and much quicker.
const MOST_GAMES_SUMMED: usize = 400;

pub(super) struct Chance {
    ln_factorials: Vec<f64>,
}

impl Chance {
    /// For counts of up to `most`.
    pub(super) fn new(most: usize) -> Self {
        let mut ln_factorials = vec![0.0];
        for number in 1..=most {
            ln_factorials.push(ln_factorials[number - 1] + (number as f64).ln());
        }
        Self { ln_factorials }
    }

    fn ln_choose(&self, all: usize, chosen: usize) -> f64 {
        if chosen > all {
            return f64::NEG_INFINITY;
        }
        self.ln_factorials[all] - self.ln_factorials[chosen] - self.ln_factorials[all - chosen]
    }

    /// The sign test: of at least `worse` heads in `worse + better` tosses of a fair coin.
    pub(super) fn of_so_many_worse(&self, worse: usize, better: usize) -> f64 {
        let all = worse + better;
        (worse..=all).map(|heads| (self.ln_choose(all, heads) - all as f64 * 2f64.ln()).exp()).sum()
    }

    /// The permutation test: that as many games, drawn from the whole, score as little as the part.
    pub(super) fn of_so_few_points(&self, part: Scoreline, whole: Scoreline) -> f64 {
        let drawn = part.finished();
        let half_points = 2 * part.wins + part.draws;
        if drawn > MOST_GAMES_SUMMED {
            let values = [(2.0, whole.wins), (1.0, whole.draws), (0.0, whole.losses)];
            let values: Vec<_> = values.into_iter().flat_map(|(value, count)| vec![value; count]).collect();
            // Without draws the half points go in steps of two, and the curve is read between steps.
            return of_so_low_a_sum(half_points as f64 + 1.0, drawn, &values);
        }
        let ln_all_ways = self.ln_choose(whole.finished(), drawn);
        let mut chance = 0.0;
        for wins in 0..=half_points / 2 {
            for draws in 0..=(half_points - 2 * wins).min(drawn - wins).min(whole.draws) {
                let ln_ways = self.ln_choose(whole.wins, wins)
                    + self.ln_choose(whole.draws, draws)
                    + self.ln_choose(whole.losses, drawn - wins - draws);
                chance += (ln_ways - ln_all_ways).exp();
            }
        }
        chance
    }
}

/// That `drawn` of the values add up to `sum` or less, by the normal curve.
pub(super) fn of_so_low_a_sum(sum: f64, drawn: usize, values: &[f64]) -> f64 {
    let all = values.len() as f64;
    let drawn = drawn as f64;
    let mean = values.iter().sum::<f64>() / all;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / all;
    let spread = (variance * drawn * (all - drawn) / (all - 1.0)).sqrt();
    if spread > 1e-6 { normal_tail((drawn * mean - sum) / spread) } else { 1.0 }
}

/// Laplace's continued fraction. It is poor near the middle, where nothing is found anyway.
fn normal_tail(deviations: f64) -> f64 {
    if deviations < 1.0 {
        return 1.0;
    }
    let fraction = (1..=100).rev().fold(deviations, |rest, step| deviations + f64::from(step) / rest);
    (-deviations * deviations / 2.0).exp() / std::f64::consts::TAU.sqrt() / fraction
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(wins: usize, draws: usize, losses: usize) -> Scoreline {
        Scoreline { games: wins + draws + losses, wins, draws, losses }
    }

    fn assert_near(got: f64, wanted: f64, within: f64) {
        assert!((got / wanted - 1.0).abs() < within, "{got} is not {wanted}");
    }

    #[test]
    fn the_tests_give_known_values() {
        let chance = Chance::new(4000);
        assert_near(chance.of_so_many_worse(9, 1), 11.0 / 1024.0, 1e-9);
        assert_near(chance.of_so_many_worse(0, 0), 1.0, 1e-9);
        assert_near(chance.of_so_few_points(score(0, 0, 4), score(4, 0, 4)), 1.0 / 70.0, 1e-9);
        // Of the ten pairs from W, W, D, L, L, three score half a point or less.
        assert_near(chance.of_so_few_points(score(0, 1, 1), score(2, 1, 2)), 0.3, 1e-9);
        assert_near(normal_tail(1.959_964), 0.025, 1e-5);
        assert_near(normal_tail(5.0), 2.866_516e-7, 1e-5);
    }

    #[test]
    fn the_curve_takes_over_where_the_sum_ends() {
        let chance = Chance::new(4000);
        let whole = score(1900, 200, 1900);
        let summed = chance.of_so_few_points(score(160, 20, 220), whole);
        assert_near(chance.of_so_few_points(score(160, 21, 220), whole), summed, 0.2);
    }
}
