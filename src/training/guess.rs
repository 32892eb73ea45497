//! Guess the move: one side's moves of a game, scored against what was played.

use super::{Answer, Card, Drill, Evaluations, Material, Ruling, Standing, Then};
use crate::{
    review::points_lost,
    rules::{Play, Position, Style, color_name},
};

const MOST_POINTS: u32 = 5;
const LEAST_GOOD_POINTS: u32 = 3;

pub(crate) struct GuessTheMove;

impl Drill for GuessTheMove {
    fn name(&self) -> &'static str {
        "Guess the move"
    }

    fn needs_review(&self) -> bool {
        false
    }

    /// From the cursor on, or from the start if no move of that side follows it.
    fn cards(&self, material: &Material) -> Result<Vec<Card>, String> {
        let cards_after = |ply: usize| -> Vec<Card> {
            let moves = material.game.main_line().skip(ply + 1);
            let cards = moves.filter_map(|id| Card::before(material.game, id));
            cards.filter(|card| card.position.turn() == material.side && card.played != Play::Null).collect()
        };
        let mut cards = cards_after(material.ply);
        if cards.is_empty() {
            cards = cards_after(0);
        }
        if cards.is_empty() {
            return Err("There are no moves to guess".into());
        }
        Ok(cards)
    }

    fn title(&self, standing: Standing) -> String {
        if standing.done == 0 {
            return self.name().into();
        }
        format!("{}: {} of {} points", self.name(), standing.points, standing.done as u32 * MOST_POINTS)
    }

    fn question(&self, card: &Card, _: Style) -> String {
        format!("What did {} play here? Enter shows it.", color_name(card.position.turn()))
    }

    fn move_to_better(&self, _: &Card) -> Option<Play> {
        None
    }

    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position> {
        match answer {
            Answer::GiveUp => Vec::new(),
            Answer::Move(play) => {
                vec![card.position.clone(), card.position.after(card.played), card.position.after(play)]
            }
        }
    }

    fn judge(&self, card: &Card, answer: Answer, evaluations: &Evaluations, style: Style) -> Option<Ruling> {
        let position = &card.position;
        let Answer::Move(play) = answer else {
            let words = format!("The game went {}.", position.spell_numbered(card.played, style));
            return Some(Ruling { words, is_good: true, points: 0, then: Then::NextCard });
        };
        let best = evaluations.of(position)?.best()?;
        let after_game = evaluations.of(&position.after(card.played))?.score()?;
        let after_guess = evaluations.of(&position.after(play))?.score()?;
        let (points, praise) = if play == card.played {
            (MOST_POINTS, "the game's move")
        } else if play == best {
            (MOST_POINTS, "the engine's move")
        } else {
            match points_lost(after_game, after_guess, position.turn()) {
                ..2.0 => (4, "as good as the game's move"),
                ..5.0 => (3, "a little weaker"),
                ..10.0 => (1, "clearly weaker"),
                _ => (0, "a mistake"),
            }
        };
        let unit = if points == 1 { "point" } else { "points" };
        let mut words = format!("{} is {praise}: {points} {unit}.", position.spell(play, style));
        if play != card.played {
            words += &format!(" The game went {}.", position.spell(card.played, style));
        }
        if play != best {
            words += &format!(" The engine plays {}.", position.spell(best, style));
        }
        Some(Ruling { words, is_good: points >= LEAST_GOOD_POINTS, points, then: Then::NextCard })
    }

    fn summary(&self, standing: Standing) -> String {
        format!("You scored {} of {} points.", standing.points, standing.cards as u32 * MOST_POINTS)
    }
}
