//! Learn from your mistakes: each error of a reviewed game, to be bettered.

use super::{Answer, Card, Drill, Evaluations, Material, Ruling, Standing, Then};
use crate::{
    review::is_good_enough,
    rules::{Play, Position, Style, color_name},
};

pub(crate) struct LearnFromMistakes;

impl Drill for LearnFromMistakes {
    fn name(&self) -> &'static str {
        "Learn from your mistakes"
    }

    fn needs_review(&self) -> bool {
        true
    }

    fn cards(&self, material: &Material) -> Result<Vec<Card>, String> {
        let errors = material.report.plies.iter().filter(|judged| judged.verdict.is_some());
        let cards = errors.filter_map(|judged| Card::before(material.game, judged.id));
        let cards: Vec<_> = cards.filter(|card| card.position.turn() == material.side).collect();
        if cards.is_empty() {
            return Err(format!("{} made no mistake to learn from", color_name(material.side)));
        }
        Ok(cards)
    }

    fn title(&self, standing: Standing) -> String {
        format!("Mistake {} of {}", standing.done + 1, standing.cards)
    }

    fn question(&self, card: &Card, style: Style) -> String {
        let played = card.position.spell_numbered(card.played, style);
        let side = color_name(card.position.turn());
        format!("{played} was played. Find a better move for {side}; Enter shows the answer.")
    }

    fn move_to_better(&self, card: &Card) -> Option<Play> {
        Some(card.played)
    }

    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position> {
        match answer {
            Answer::GiveUp => vec![card.position.clone()],
            Answer::Move(play) => vec![card.position.clone(), card.position.after(play)],
        }
    }

    fn judge(&self, card: &Card, answer: Answer, evaluations: &Evaluations, style: Style) -> Option<Ruling> {
        let position = &card.position;
        let before = evaluations.of(position)?;
        let best = before.best()?;
        let best_text = position.spell(best, style);
        let Answer::Move(play) = answer else {
            let words = format!("The answer is {best_text}.");
            return Some(Ruling { words, is_good: true, points: 0, then: Then::Show(best) });
        };
        let after = evaluations.of(&position.after(play))?.score()?;
        let tried = position.spell(play, style);
        let solved = |words| Some(Ruling { words, is_good: true, points: 1, then: Then::Show(play) });
        let missed = |words| Some(Ruling { words, is_good: false, points: 0, then: Then::AskAgain });
        if play == card.played {
            missed(format!("{tried} is the mistake itself. Try again."))
        } else if play == best {
            solved(format!("Yes: {tried} is the best move."))
        } else if is_good_enough(before.score()?, after, position.turn()) {
            solved(format!("Yes: {tried} is good. The engine plays {best_text}."))
        } else {
            missed(format!("{tried} is not good enough ({after}). Try again."))
        }
    }

    fn summary(&self, standing: Standing) -> String {
        format!("You mended {} of {} mistakes.", standing.points, standing.cards)
    }
}
