//! Puts the search's scores on Stockfish's scale, for which a review's verdicts are made.

/// A lead as the search scores it, and as Stockfish does.
struct Mark {
    ours: i32,
    stockfish: i32,
}

/// `benches/scale.py` compares the two engines. Straight lines join the marks, and the last line goes on.
const MARKS: [Mark; 4] = [
    Mark { ours: 0, stockfish: 0 },
    Mark { ours: 200, stockfish: 260 },
    Mark { ours: 400, stockfish: 470 },
    Mark { ours: 800, stockfish: 720 },
];

/// The centipawns to report for a score that is no mate.
pub(crate) fn centipawns(score: i32) -> i32 {
    let lead = score.abs();
    let upper = MARKS.iter().position(|mark| lead < mark.ours).unwrap_or(MARKS.len() - 1);
    let from = &MARKS[upper - 1];
    let to = &MARKS[upper];
    let rise = (lead - from.ours) * (to.stockfish - from.stockfish) / (to.ours - from.ours);
    score.signum() * (from.stockfish + rise)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_meets_its_marks_and_keeps_the_order_of_scores() {
        for mark in &MARKS {
            assert_eq!(centipawns(mark.ours), mark.stockfish);
        }
        for score in 0..30_000 {
            assert_eq!(centipawns(-score), -centipawns(score));
            assert!(centipawns(score + 2) > centipawns(score), "{score}");
        }
    }
}
