//! Learn from your mistakes: each error of a reviewed game, to be bettered.

use std::cmp::Reverse;

use super::{
    Answer, Card, Circumstances, Drill, GameQuiz, Material, Ruling, Then,
    game_cards::{GameCards, NoCards},
};
use crate::{
    engine::Analysis,
    game::{Brush, Mark},
    review::{Verdict, is_good_enough},
    rules::{Play, Position, Style, color_name},
    store::answers::Moment,
    text::counted,
};

/// So much of the best line can be played out.
const PROOF_PLIES: usize = 6;

pub(crate) const LEARN_FROM_MISTAKES: GameQuiz =
    GameQuiz { name: "Learn from your mistakes", needs_review: true, start };

struct Learning {
    cards: GameCards,
    mended: usize,
}

fn start(material: &Material) -> Result<Box<dyn Drill>, NoCards> {
    let report = material.report;
    // One move that was missed again and again is asked once, at its gravest verdict.
    let rank = |ply: usize| (report.plies[ply].verdict, Reverse(ply));
    let counts = |ply: usize| report.plies[ply].verdict.is_some() && !report.is_in_decided_game(ply);
    let is_asked = |&ply: &usize| {
        let is_outranked = |other: usize| counts(other) && rank(other) > rank(ply);
        counts(ply) && !report.same_misses(material.game, ply).into_iter().any(is_outranked)
    };
    let errors = (0..report.plies.len()).filter(is_asked);
    match GameCards::new(material, errors.map(|ply| report.plies[ply].id)) {
        Some(cards) => Ok(Box::new(Learning { cards, mended: 0 })),
        None => Err(NoCards::NoMistakes(material.side)),
    }
}

impl Learning {
    /// What was wrong with the game's move, and what the best one achieves.
    fn reason_for(&self, card: &Card, best: Play, circumstances: &Circumstances) -> String {
        let (review, style) = (self.cards.reviews_reason(best), circumstances.style);
        let played = self.cards.played().map(|played| card.position().spell(played, style));
        let fault = review.as_ref().zip(played);
        let fault = fault.map(|(review, played)| format!("{played}: {}", style.applied_to(&review.sentence)));
        // The best line says all that is needed of the position after its first move.
        let unasked = Analysis::default();
        let attempt = circumstances.attempt_with(card, best, &unasked);
        let cure = attempt.and_then(|attempt| attempt.cure_after(review.as_ref()));
        Vec::from_iter(fault.into_iter().chain(cure)).join(" ")
    }
}

impl Drill for Learning {
    fn card(&self, style: Style) -> Option<Card> {
        let mistake = self.cards.played()?;
        let mut card = self.cards.card(format!("Mistake {} of {}", self.cards.done + 1, self.cards.len()))?;
        let played = card.position().spell_numbered(mistake, style);
        let side = color_name(card.position().turn());
        let verdict = match self.cards.judged()?.verdict? {
            Verdict::Inaccuracy => "an inaccuracy",
            Verdict::Mistake => "a mistake",
            Verdict::Blunder => "a blunder",
        };
        card.question = format!("{played} was {verdict}. Find a better move for {side}.");
        card.marks.extend(Mark::of_play(mistake, Brush::Red));
        Some(card)
    }

    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position> {
        match answer {
            Answer::GiveUp => vec![card.position().clone()],
            Answer::Move(play) => vec![card.position().clone(), card.position().after(play)],
        }
    }

    fn answer(&mut self, card: &Card, answer: Answer, circumstances: &Circumstances) -> Option<Ruling> {
        let position = card.position();
        let before = circumstances.evaluations.of(position)?;
        let best = before.best()?;
        let best_text = position.spell(best, circumstances.style);
        let proof = before.first_plays(PROOF_PLIES).to_vec();
        let Answer::Move(play) = answer else {
            let reason = self.reason_for(card, best, circumstances);
            self.cards.done += 1;
            return Some(Ruling {
                proof,
                reason,
                ..Ruling::good(format!("The answer is {best_text}."), Then::Show(best))
            });
        };
        let attempt = circumstances.attempt(card, play)?;
        let after = attempt.after.score()?;
        let tried = position.spell(play, circumstances.style);
        let is_the_mistake = Some(play) == self.cards.played();
        let is_good = play == best || is_good_enough(before.score()?, after, position.turn());
        if is_the_mistake || !is_good {
            let words = if is_the_mistake {
                format!("{tried} is what was played. Try again.")
            } else {
                format!("{tried} is not good enough. Try again.")
            };
            let ruling = Ruling::bad(words, Then::AskAgain);
            // What a move misses is the answer, which must not be given away while it is still asked.
            return Some(match attempt.explain_fault() {
                Some(fault) if !fault.sentence.contains(&best_text) => ruling.refuting(play, fault),
                _ => ruling.with_reply(&attempt),
            });
        }
        let reason = self.reason_for(card, best, circumstances);
        self.cards.done += 1;
        self.mended += 1;
        let words = if play == best {
            format!("Yes: {tried} is the best move.")
        } else {
            format!("Yes: {tried} is good. The engine plays {best_text}.")
        };
        Some(Ruling { reason, proof, ..Ruling::good(words, Then::Show(play)) })
    }

    fn summary(&self, _: Moment) -> String {
        format!("You mended {} of {}.", self.mended, counted(self.cards.len(), "mistake"))
    }
}
