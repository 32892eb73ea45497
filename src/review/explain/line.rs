//! Explains one line with none to compare it with: a threat, or a punishment that a file gives.

use shakmaty::Position as _;

use super::{
    Explanation, PlayedMove, QUIET_LINE_PLIES, best_line,
    claim::{self, Claim},
    tactic,
    words::{plays_of, spell},
};
use crate::{
    engine::Analysis,
    game::{Brush, Mark},
    review::motif::Combination,
    rules::{Play, Position, Style, color_name},
};

/// What the side that has just moved would do with another move. `passed` is the position after a
/// null move, `analysis` is of that position, and the refutation is played from it.
pub(crate) fn explain_threat(passed: &Position, analysis: &Analysis, style: Style) -> Option<Explanation> {
    let side = color_name(passed.turn());
    let first = analysis.best()?;
    let mut explanation = Explanation::default();
    let line = passed.as_chess().map(|start| best_line(start, None, analysis));
    if let Some(claim) = line.and_then(|line| claim::about_threat(&line, analysis.score())) {
        explanation.sentence = claim.sentence(side, style);
        claim.illustrate(&mut explanation);
    } else {
        let played = passed.spell_numbered(first, style);
        let score = analysis.score()?;
        explanation.sentence =
            format!("Given a free move, {side} would play {played}, with a score of {score}.");
        explanation.refutation = analysis.first_plays(QUIET_LINE_PLIES).to_vec();
        explanation.marks.extend(Mark::of_play(first, Brush::Red));
    }
    Some(explanation)
}

/// With no engine: takes the first move as a mistake and the rest as its punishment.
pub(crate) fn explain_line(mistake: PlayedMove, punishment: &[Play], style: Style) -> Explanation {
    let after = mistake.position.after(mistake.play);
    let mut explanation = Explanation { refutation: punishment.to_vec(), ..Explanation::default() };
    if punishment.is_empty() {
        explanation.sentence = "No move follows it, so there is no punishment to explain.".into();
        return explanation;
    }
    let Some(start) = after.as_chess() else {
        let line = after.spell_line(punishment, style);
        explanation.sentence = format!("This allows {line}. Themes are named only in chess and Chess960.");
        return explanation;
    };
    let line = Combination::new(start, mistake.in_chess(), punishment);
    if let Some(claim) = Claim::of_whole_line(&line) {
        explanation.sentence = claim.sentence("This", style);
        claim.illustrate(&mut explanation);
    } else if line.moves.is_empty() {
        explanation.sentence = "The reply is a pass, so there is no punishment to explain.".into();
    } else {
        let side = color_name(line.us());
        let outcome = match line.end() {
            end if end.is_checkmate() => format!("It is {side} who is mated"),
            end if end.is_stalemate() => "It ends in stalemate".into(),
            _ => "The line ends before anything is won".into(),
        };
        explanation.sentence = format!("This allows {}. {outcome}.", spell(&line, .., style));
        explanation.refutation = plays_of(&line);
    }
    explanation.motifs = tactic::motifs(&line);
    explanation
}
