//! The tags of a game.

use compact_str::CompactString;
use shakmaty::Color;

use crate::rules::color_name;

/// The seven tags that every PGN game starts with, and what each says when unknown.
pub(crate) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game's tags, in file order. Names are unique, whatever their case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(Vec<(CompactString, CompactString)>);

impl Tags {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The value, unless it is empty or a placeholder such as `?`.
    pub(crate) fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| value.contains(|c| !matches!(c, '?' | '.' | ' ' | '-' | '*')))
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) {
        match self.0.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, own)) => *own = value.into(),
            None => self.push_new(name, value),
        }
    }

    /// Adds a tag that the caller knows is not here yet.
    pub(crate) fn push_new(&mut self, name: &str, value: &str) {
        if self.0.is_empty() {
            self.0.reserve(12);
        }
        self.0.push((name.into(), value.into()));
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// A player's name, or the colour when there is none.
    pub(crate) fn player(&self, color: Color) -> &str {
        let side = color_name(color);
        self.known(side).unwrap_or(side)
    }

    pub(crate) fn has_players(&self) -> bool {
        Color::ALL.into_iter().any(|color| self.known(color_name(color)).is_some())
    }

    pub(crate) fn rating(&self, color: Color) -> Option<u16> {
        self.get(color.fold_wb("WhiteElo", "BlackElo"))?.trim().parse().ok().filter(|&elo| elo > 0)
    }

    /// The side that the game's author wants at the bottom of the board.
    pub(crate) fn orientation(&self) -> Option<Color> {
        match self.get("Orientation")?.trim().to_ascii_lowercase().as_str() {
            "white" | "w" => Some(Color::White),
            "black" | "b" => Some(Color::Black),
            _ => None,
        }
    }

    /// The players, as a heading.
    pub(crate) fn title(&self) -> String {
        format!("{} – {}", self.player(Color::White), self.player(Color::Black))
    }

    /// Event, place and year, as far as they are known.
    pub(crate) fn occasion(&self) -> String {
        let event = self.known("Event");
        let site = self.known("Site").filter(|site| !site.contains("://"));
        let site = site.filter(|site| !event.is_some_and(|event| event.contains(site)));
        let year = self.year().map(|year| year.to_string());
        let year = year.filter(|year| !event.is_some_and(|event| event.contains(year)));
        [event, site, year.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::tags_of;

    #[test]
    fn orientation_names_the_side_at_the_bottom() {
        let values = ["black", "White", " B", "sideways"];
        let sides = values.map(|value| tags_of(&format!("[orientation \"{value}\"]")).orientation());
        assert_eq!(sides, [Some(Color::Black), Some(Color::White), Some(Color::Black), None]);
    }
}
