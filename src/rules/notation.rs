//! Writing moves and their numbers.

use std::{fmt, str::FromStr};

use shakmaty::{CastlingMode, Color, Move, Position as _, Role, san::San, variant::VariantPosition};

use super::{Language, Play, Position, Variant, figurine};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Short,
    Long,
    Uci,
    Figurine,
}

impl Notation {
    pub(crate) const ALL: [Self; 4] = [Self::Short, Self::Long, Self::Uci, Self::Figurine];

    pub(crate) fn name(self) -> &'static str {
        ["short", "long", "uci", "figurine"][self as usize]
    }
}

/// How moves are written. The default is standard PGN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) notation: Notation,
    pub(crate) language: Language,
}

/// A move's place in the game: `27` is White's 27th, `27b` Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub(crate) number: u32,
    pub(crate) side: Color,
}

impl MoveNumber {
    /// Half-moves before this one, in a game that starts at White's first.
    pub(crate) fn plies_before(self) -> i64 {
        (i64::from(self.number) - 1) * 2 + i64::from(self.side.is_black())
    }

    /// As printed before a move: `27.` or `27...`.
    pub(crate) fn dotted(self) -> String {
        format!("{}{}", self.number, self.side.fold_wb(".", "..."))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.fold_wb("", "b"))
    }
}

impl FromStr for MoveNumber {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let side = match &text[digits..] {
            "" | "." | "w" | "W" => Some(Color::White),
            "b" | "B" | "..." | "…" => Some(Color::Black),
            _ => None,
        };
        match side.filter(|_| digits > 0) {
            Some(side) => Ok(Self { number: text[..digits].parse().unwrap_or(u32::MAX), side }),
            None => Err("expected a move number such as 27, or 27b for Black's move".into()),
        }
    }
}

impl Position {
    /// The move in standard notation.
    pub(crate) fn san(&self, play: Play) -> String {
        self.spell(play, Style::default())
    }

    pub(crate) fn spell(&self, play: Play, style: Style) -> String {
        let mut text = String::new();
        self.write_move(play, &self.after(play), false, style, &mut text);
        text
    }

    /// The move with its number: `27. Nf3` or `27... Nf6`.
    pub(crate) fn spell_numbered(&self, play: Play, style: Style) -> String {
        format!("{} {}", self.move_number().dotted(), self.spell(play, style))
    }

    /// A line of moves from here, numbered.
    pub(crate) fn spell_line(&self, line: &[Play], style: Style) -> String {
        let mut position = self.clone();
        let words = line.iter().enumerate().map(|(index, &play)| {
            let word = match index == 0 || position.turn().is_white() {
                true => position.spell_numbered(play, style),
                false => position.spell(play, style),
            };
            position.play(play);
            word
        });
        words.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn uci(&self, play: Play) -> String {
        match (self, play) {
            (_, Play::Null) => "0000".into(),
            (Self::Chess(_), Play::Move(m)) => {
                m.to_uci(CastlingMode::from_chess960(self.castles_freely())).to_string()
            }
            (Self::Dobutsu(_), Play::Move(m)) => match m.from() {
                Some(from) => format!("{from}{}{}", m.to(), if m.is_promotion() { "+" } else { "" }),
                None => format!("{}@{}", super::letters::ANIMALS.letter(m.role()), m.to()),
            },
        }
    }

    /// Appends a move that leads from here to `after`, which callers often have at hand. Knowing
    /// that play `goes_on` from there spares looking for mate.
    pub(crate) fn write_move(&self, play: Play, after: &Self, goes_on: bool, style: Style, out: &mut String) {
        let Play::Move(m) = play else { return out.push_str("--") };
        if let (Some(chess), Some(next), true) =
            (self.as_chess(), after.as_chess(), style == Style::default())
            && super::quick::write_everyday_move(chess, m, out)
        {
            if super::quick::is_check(next) {
                out.push(if !goes_on && next.is_checkmate() { '#' } else { '+' });
            }
            return;
        }
        if style.notation == Notation::Uci {
            return out.push_str(&self.uci(play));
        }
        let variant = self.variant();
        let is_dobutsu = variant == Variant::Dobutsu;
        let letter = |role: Role| match style.notation {
            Notation::Figurine if !is_dobutsu => figurine(role.of(Color::White)),
            _ => style.language.letters(variant).letter(role),
        };
        if (m.role() != Role::Pawn || is_dobutsu) && !m.is_castle() {
            out.push(letter(m.role()));
        }
        match self.shortest(m) {
            San::Normal { file, rank, capture, to, promotion, .. } => {
                let long = m.from().filter(|_| style.notation == Notation::Long);
                let file = file.filter(|_| !is_dobutsu || m.role() != Role::Pawn);
                out.extend(long.map(|from| from.file()).or(file).map(|file| file.char()));
                out.extend(long.map(|from| from.rank()).or(rank).map(|rank| rank.char()));
                if capture || long.is_some() {
                    out.push(if capture { 'x' } else { '-' });
                }
                out.extend([to.file().char(), to.rank().char()]);
                match promotion {
                    Some(_) if is_dobutsu => out.push('+'),
                    Some(role) => out.extend(['=', letter(role)]),
                    None => {}
                }
            }
            San::Put { to, .. } => out.extend(['@', to.file().char(), to.rank().char()]),
            castling => castling.append_to_string(out),
        }
        out.extend(after.check_mark());
    }

    fn shortest(&self, m: Move) -> San {
        San::disambiguate(m, &self.moves_to(m.role(), m.to()))
    }

    fn check_mark(&self) -> Option<char> {
        match self {
            Self::Dobutsu(_) => None,
            // Looking for mate only in check saves generating every position's moves.
            Self::Chess(VariantPosition::Chess(chess)) if !chess.is_check() => None,
            Self::Chess(chess) => shakmaty::san::Suffix::from_position(chess).map(|s| s.char()),
        }
    }

    /// The legal moves that a partly typed one could become, in the user's notation.
    pub(crate) fn completions(&self, typed: &str, style: Style) -> Vec<(Play, String)> {
        let bare = |text: &str| text.replace(['x', '-', '=', '+', '#'], "").replace(['0', 'o'], "O");
        let wanted = bare(typed);
        let shown = Style { notation: Notation::Short, ..style };
        let mut found: Vec<_> = (self.legal_moves().into_iter().map(Play::Move))
            .filter(|&play| {
                let forms = [Notation::Short, Notation::Long, Notation::Uci];
                let spelled = forms.map(|notation| self.spell(play, Style { notation, ..style }));
                // One letter is a piece or a pawn's file, not yet the start of a square pair.
                let tried = if wanted.len() < 2 { &spelled[..1] } else { &spelled[..] };
                tried.iter().any(|text| bare(text).starts_with(&wanted))
            })
            .map(|play| (play, self.spell(play, shown)))
            .collect();
        found.sort_by_cached_key(|(_, text)| (!bare(text).starts_with(&wanted), text.clone()));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_spells_a_move_its_own_way() {
        let start = Position::default();
        let knight = start.parse_move("Nf3", Language::English).unwrap();
        let spelled =
            Notation::ALL.map(|notation| start.spell(knight, Style { notation, language: Language::German }));
        assert_eq!(spelled, ["Sf3", "Sg1-f3", "g1f3", "♘f3"]);
    }

    #[test]
    fn completions_follow_what_is_typed() {
        let offered = |typed| {
            let found = Position::default().completions(typed, Style::default());
            found.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(offered("N"), "Na3 Nc3 Nf3 Nh3");
        assert_eq!(offered("g"), "g3 g4");
        assert_eq!(offered("g1"), "Nf3 Nh3");
        assert_eq!(offered("Q"), "");
    }
}
