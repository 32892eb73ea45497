//! Whether a game was lost on time.

use shakmaty::Color;

use super::Game;

/// chess.com writes how a game ended in the player's language. These start the word for time in each.
const WORDS_FOR_TIME: &str = "time tiempo temp zeit tijd tid czas čas idő timp süre zaman aika ajan waktu \
                              vrijeme врем час χρόν 시간";

/// Sites say so in the `Termination` tag, and other programs in the last comment.
fn ended_on_time(game: &Game) -> bool {
    let Some(termination) = game.tags.known("Termination") else {
        let text = game[game.end()].notes().prose().to_lowercase();
        return text.contains("time forfeit") || text.trim_end_matches(['.', ' ']).ends_with(" on time");
    };
    // The sentence names the winner, who may be called anything.
    let names = Color::ALL.map(|color| game.tags.player(color));
    let without = |mut text: String, name: &&str| {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_whole =
            |&at: &usize| !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter);
        if let Some(at) = text.match_indices(name).map(|(at, _)| at).find(is_whole) {
            text.replace_range(at..at + name.len(), " ");
        }
        text
    };
    let text = names.iter().fold(termination.to_owned(), without).to_lowercase();
    let starts_with_time = |word: &str| WORDS_FOR_TIME.split(' ').any(|time| word.starts_with(time));
    text.split(|c: char| !c.is_alphabetic()).any(starts_with_time) || text.contains(['时', '時'])
}

impl Game {
    pub(crate) fn loser_on_time(&self) -> Option<Color> {
        self.result().winner().filter(|_| ended_on_time(self)).map(Color::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn a_name_neither_makes_nor_hides_a_loss_on_time() {
        for (name, termination, is_on_time) in [
            ("Tim", "Time forfeit", true),
            ("me", "me won on time", true),
            ("timeless", "timeless won by resignation", false),
        ] {
            let game = game(&format!("[White \"{name}\"][Termination \"{termination}\"] 1. e4 1-0"));
            assert_eq!(game.loser_on_time(), is_on_time.then_some(Color::Black), "{name}");
        }
    }
}
