//! Guess the move: one side's moves of a game, scored against what was played.

use super::{
    Answer, Card, Circumstances, Drill, GameQuiz, Material, Ruling, Then,
    game_cards::{GameCards, NoCards},
};
use crate::{
    review::points_lost,
    rules::{Position, Style, color_name},
    store::answers::Moment,
    text::counted,
};

const MOST_POINTS: usize = 5;
const LEAST_GOOD_POINTS: usize = 3;

pub(crate) const GUESS_THE_MOVE: GameQuiz = GameQuiz { name: "Guess the move", needs_review: false, start };

struct Guessing {
    cards: GameCards,
    points: usize,
}

/// From the cursor on, or from the start if no move of that side follows it.
fn start(material: &Material) -> Result<Box<dyn Drill>, NoCards> {
    let after = |ply: usize| GameCards::new(material, material.game.main_line().skip(ply + 1));
    let cards = after(material.ply).or_else(|| after(0)).ok_or(NoCards::NoMoves)?;
    Ok(Box::new(Guessing { cards, points: 0 }))
}

impl Drill for Guessing {
    fn card(&self, _: Style) -> Option<Card> {
        let mut title = String::from(GUESS_THE_MOVE.name);
        if self.cards.done > 0 {
            title += &format!(": {} of {} points", self.points, self.cards.done * MOST_POINTS);
        }
        let mut card = self.cards.card(title)?;
        card.question = format!("What did {} play here?", color_name(card.position().turn()));
        Some(card)
    }

    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position> {
        let position = card.position();
        match (answer, self.cards.played()) {
            (Answer::Move(guess), Some(played)) => {
                vec![position.clone(), position.after(played), position.after(guess)]
            }
            _ => Vec::new(),
        }
    }

    fn answer(&mut self, card: &Card, answer: Answer, circumstances: &Circumstances) -> Option<Ruling> {
        let Circumstances { evaluations, style, .. } = *circumstances;
        let position = card.position();
        let played = self.cards.played()?;
        let Answer::Move(guess) = answer else {
            self.cards.done += 1;
            let words = format!("The game went {}.", position.spell_numbered(played, style));
            return Some(Ruling::good(words, Then::NextCard));
        };
        let attempt = circumstances.attempt(card, guess)?;
        let best = attempt.before.best()?;
        let after_game = evaluations.of(&position.after(played))?.score()?;
        let (points, praise) = if guess == played {
            (MOST_POINTS, "the game's move")
        } else if guess == best {
            (MOST_POINTS, "the engine's move")
        } else {
            match points_lost(after_game, attempt.after.score()?, position.turn()) {
                ..2.0 => (4, "as good as the game's move"),
                ..5.0 => (3, "a little weaker"),
                ..10.0 => (1, "clearly weaker"),
                _ => (0, "a mistake"),
            }
        };
        let mut words =
            format!("{} is {praise}: {}.", position.spell(guess, style), counted(points, "point"));
        if guess != played {
            words += &format!(" The game went {}.", position.spell(played, style));
        }
        if guess != best {
            words += &format!(" The engine plays {}.", position.spell(best, style));
        }
        self.cards.done += 1;
        self.points += points;
        if points >= LEAST_GOOD_POINTS {
            return Some(Ruling::good(words, Then::NextCard));
        }
        Some(Ruling::bad(words, Then::Show(played)).refuting(guess, attempt.explain_error()))
    }

    fn summary(&self, _: Moment) -> String {
        format!("You scored {} of {} points.", self.points, self.cards.done * MOST_POINTS)
    }
}
