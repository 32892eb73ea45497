//! A game's speed, by the rules of the place where it was played.

use super::{Game, Tags, time_control::TimeControl};

pub(crate) const UNKNOWN_SPEED: &str = "Unknown speed";
const CORRESPONDENCE: &str = "Correspondence";
const DAILY: &str = "Daily";
const SECONDS_A_DAY: f64 = 86_400.0;

/// Each has speeds and ratings of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Venue {
    Lichess,
    ChessCom,
    Board,
    /// Another site, or no place at all. It gets lichess's speeds.
    Unknown,
}

impl Venue {
    pub(crate) fn of(tags: &Tags) -> Self {
        let places = ["Site", "Link", "GameURL"].map(|name| tags.known(name).unwrap_or_default());
        let places = places.join(" ").to_lowercase();
        if places.contains("/broadcast/") {
            Self::Board
        } else if places.contains("lichess.org") {
            Self::Lichess
        } else if places.contains("chess.com") {
            Self::ChessCom
        } else if places.trim().is_empty() || ["://", ".org", ".com"].iter().any(|web| places.contains(web)) {
            Self::Unknown
        } else {
            Self::Board
        }
    }

    pub(super) fn is_site(self) -> bool {
        matches!(self, Self::Lichess | Self::ChessCom)
    }

    /// As it reads after a speed.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Lichess => "on lichess",
            Self::ChessCom => "on chess.com",
            Self::Board => "over the board",
            Self::Unknown => "elsewhere",
        }
    }

    fn speed(self, control: TimeControl) -> &'static str {
        // FIDE counts sixty moves where the sites count forty, and its blitz includes ten minutes.
        let for_fide = control.start + 60.0 * control.increment;
        match (self, control.estimated_seconds()) {
            (Self::ChessCom, SECONDS_A_DAY..) => DAILY,
            (_, SECONDS_A_DAY..) => CORRESPONDENCE,
            (Self::Lichess, ..30.0) => "UltraBullet",
            (_, ..180.0) => "Bullet",
            (Self::ChessCom, ..600.0) => "Blitz",
            (Self::ChessCom, _) => "Rapid",
            (Self::Board, _) if for_fide <= 600.0 => "Blitz",
            (Self::Board, _) if for_fide < 3600.0 => "Rapid",
            (Self::Board, _) => "Classical",
            (_, ..480.0) => "Blitz",
            (_, ..1500.0) => "Rapid",
            _ => "Classical",
        }
    }
}

pub(crate) const SPEEDS: [&str; 7] =
    ["UltraBullet", "Bullet", "Blitz", "Rapid", "Classical", CORRESPONDENCE, DAILY];

pub(crate) fn speed_in_name(event: &str) -> Option<&'static str> {
    let is_named =
        |name: &&str| event.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(name));
    SPEEDS.into_iter().find(is_named)
}

impl Tags {
    fn speed_of(&self, control: TimeControl) -> &'static str {
        if control.is_in_minutes { Venue::Board } else { Venue::of(self) }.speed(control)
    }

    /// The speed by the time control alone. A game's first clock can correct that.
    pub(crate) fn speed(&self) -> Option<&'static str> {
        TimeControl::of(self, None).map(|control| self.speed_of(control))
    }
}

impl Game {
    /// The name of the game's speed, from its time control or else from the name of its event.
    pub(crate) fn speed(&self) -> &'static str {
        let by_control = self.time_control().map(|control| self.tags.speed_of(control));
        by_control.or_else(|| speed_in_name(self.tags.known("Event")?)).unwrap_or(UNKNOWN_SPEED)
    }

    /// The time that a side has for the whole game. A game of days has none worth measuring against.
    pub(crate) fn estimated_seconds(&self, side: shakmaty::Color) -> Option<f64> {
        Some(self.time_control_of(side)?.estimated_seconds()).filter(|&seconds| seconds < SECONDS_A_DAY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn each_venue_has_its_own_speeds() {
        let lichess = "https://lichess.org/abcd1234";
        for (control, site, event, name) in [
            ("120+1", "?", "?", "Bullet"),
            ("600", "?", "Blitz", "Rapid"),
            ("15+0", lichess, "?", "UltraBullet"),
            ("90+30", lichess, "?", "Rapid"),
            ("300+5", lichess, "?", "Rapid"),
            ("300+5", "Chess.com", "?", "Blitz"),
            ("3600", "Chess.com", "?", "Rapid"),
            ("1/259200", "Chess.com", "?", "Daily"),
            ("1/259200", "?", "?", "Correspondence"),
            ("1500+10", "Leeds ENG", "?", "Rapid"),
            ("600", "Leeds ENG", "?", "Blitz"),
            ("25+10", "?", "?", "Rapid"),
            ("90+30", "https://lichess.org/broadcast/open/round-1/Round123", "?", "Classical"),
            ("40/5400+30:1800+30", "?", "?", "Classical"),
            ("-", "?", "Rated Correspondence game", "Correspondence"),
            ("inf", "?", "Blitzen Open", UNKNOWN_SPEED),
        ] {
            let game = game(&format!("[Event \"{event}\"][Site \"{site}\"][TimeControl \"{control}\"] *"));
            assert_eq!(game.speed(), name, "{control} at {site}");
        }
    }
}
