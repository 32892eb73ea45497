//! What a report needs to know of one game, from the player's side.

use shakmaty::{ByColor, Color, KnownOutcome};

use super::reviewed::Reviewed;
use crate::{
    game::{Date, Game, SnapshotId, Tags, UNKNOWN_SPEED, Venue},
    library::Match,
    review::Findings,
    rules::{Opening, Play, Position, Style, Variant, material_lead},
};

/// How far the lines of openings are followed.
const LINE_PLIES: usize = 16;
/// The first move is worth about this many rating points.
const FIRST_MOVE: f64 = 20.0;

#[derive(Clone, Debug)]
pub(super) struct OpeningFamily {
    /// Without its variation: `French Defense`.
    pub(super) family: String,
    pub(super) ply: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(super) at: Match,
    pub(super) color: Color,
    pub(super) name: String,
    pub(super) opponent: String,
    pub(super) result: Option<KnownOutcome>,
    /// Those before the game, once the pools are settled.
    pub(super) ratings: ByColor<Option<u16>>,
    /// The player's, as the file has it.
    pub(super) written_rating: Option<u16>,
    pub(super) venue: Venue,
    /// The date, and the second of the day where that is known.
    pub(super) began: Option<(Date, Option<u32>)>,
    pub(super) link: Option<String>,
    /// A variant has its name here, since it has a rating of its own.
    pub(super) speed: String,
    pub(super) opening: Option<OpeningFamily>,
    pub(super) start: Position,
    pub(super) plays: Vec<Play>,
    /// A hash of the position after each of the first half-moves, in a game from the usual start.
    pub(super) early_positions: Vec<u64>,
    /// For each half-move, the mover's clock after it as a share of the game's estimated time.
    clocks: Vec<Option<f32>>,
    /// Who lost on time.
    pub(super) flagged: Option<Color>,
    /// White's, in pawns, at the end.
    pub(super) final_lead: i32,
    pub(super) review: Option<Reviewed>,
    /// Empty without a review.
    pub(super) findings: Findings,
}

fn opening_of(game: &Game) -> Option<OpeningFamily> {
    let (ply, opening) = game.last_named(Opening::of)?;
    Some(OpeningFamily { family: opening.name.split([':', ',']).next()?.to_owned(), ply })
}

fn link_of(tags: &Tags) -> Option<String> {
    let mut addresses = ["Link", "Site"].into_iter().filter_map(|tag| tags.known(tag));
    addresses.find(|address| address.starts_with("https://")).map(Into::into)
}

impl Played {
    pub(crate) fn of(at: Match, game: &Game, color: Color) -> Self {
        let tags = &game.tags;
        let line: Vec<_> = game.main_line().collect();
        let end = game.end();
        let variant = game.start().variant();
        let is_usual = variant == Variant::Standard && *game.start() == Position::default();
        let result = game.result().known();
        let seconds = ByColor::new_with(|side| game.estimated_seconds(side));
        let clock = |&id: &SnapshotId| {
            Some((game[id].notes().clock()?.as_secs_f64() / seconds[!game[id].position.turn()]?) as f32)
        };
        let early = line[1..].iter().take(if is_usual { LINE_PLIES } else { 0 });
        Self {
            at,
            color,
            name: tags.player(color).to_owned(),
            opponent: tags.player(!color).to_owned(),
            result,
            ratings: ByColor::new_with(|color| tags.rating(color)),
            written_rating: tags.rating(color),
            venue: Venue::of(tags),
            began: tags.began(),
            link: link_of(tags),
            speed: if variant == Variant::Standard { game.speed() } else { variant.into_str() }.into(),
            opening: if is_usual { opening_of(game) } else { None },
            start: game.start().clone(),
            plays: game.plays_to(end),
            early_positions: early.map(|&id| game[id].position.key()).collect(),
            clocks: line[1..].iter().map(clock).collect(),
            flagged: game.loser_on_time(),
            final_lead: material_lead(&game[end].position),
            review: None,
            findings: Vec::new(),
        }
    }

    pub(super) fn has_speed(&self) -> bool {
        self.speed != UNKNOWN_SPEED
    }

    pub(super) fn date(&self) -> Option<Date> {
        self.began.map(|(date, _)| date)
    }

    pub(super) fn at_ply(&self, ply: usize) -> Match {
        self.at.at_ply(ply)
    }

    /// The player's: 1, a half or 0.
    pub(super) fn points(&self) -> Option<f64> {
        Some(self.result?.winner().map_or(0.5, |winner| f64::from(winner == self.color)))
    }

    pub(super) fn is_lost(&self) -> bool {
        self.result.and_then(KnownOutcome::winner) == Some(!self.color)
    }

    /// By how much the opponent's rating is higher.
    pub(super) fn rating_gap(&self) -> Option<i32> {
        Some(i32::from(self.ratings[!self.color]?) - i32::from(self.ratings[self.color]?))
    }

    /// The points that the ratings and the colour predict. Unrated players count as equals.
    pub(super) fn expected_points(&self) -> f64 {
        let gap = f64::from(self.rating_gap().unwrap_or(0)) + self.color.fold_wb(-FIRST_MOVE, FIRST_MOVE);
        1.0 / (1.0 + 10f64.powf(gap / 400.0))
    }

    /// Who played the half-move that led to `ply`.
    pub(super) fn mover(&self, ply: usize) -> Color {
        self.start.turn() ^ ply.is_multiple_of(2)
    }

    /// The share of the time that the mover had left after `ply`.
    pub(super) fn time_left(&self, ply: usize) -> Option<f64> {
        (*self.clocks.get(ply.checked_sub(1)?)?).map(f64::from)
    }

    /// The players, date and result, and the move that led to `ply`.
    pub(super) fn caption(&self, ply: Option<usize>) -> String {
        let [white, black] = self.color.fold_wb([&self.name, &self.opponent], [&self.opponent, &self.name]);
        let mut parts = vec![format!("{white} – {black}")];
        parts.extend(self.date().map(|date| date.to_string()));
        parts.extend(self.result.map(|result| result.to_string()));
        if let Some((&play, before)) = ply.and_then(|ply| self.plays.get(..ply)?.split_last()) {
            let position = before.iter().fold(self.start.clone(), |position, &play| position.after(play));
            parts.push(format!("at {}", position.spell_numbered(play, Style::default())));
        }
        parts.join(", ")
    }
}
