//! The player's rating over time, for each speed.

use super::{GAMES, Played, ReportDraft, parted, results::Scoreline};
use crate::{
    document::{Column, Curve, Row, Section, Value, column},
    game::Date,
};

const COLUMNS: &[Column] =
    &[GAMES, column("score", "Score"), column("rating", "Rating"), column("peak", "Peak")];
/// Periods grow from months to quarters and years, until a speed has no more than this many.
const MOST_PERIODS: usize = 12;

#[derive(Clone, Copy)]
enum Period {
    Month,
    Quarter,
    Year,
}

impl Period {
    fn name(self, date: Date) -> String {
        match (self, date.month) {
            (Self::Month, Some(month)) => format!("{}-{month:02}", date.year),
            (Self::Quarter, Some(month)) => format!("{} Q{}", date.year, month.div_ceil(3)),
            _ => date.year.to_string(),
        }
    }
}

struct Rated<'a> {
    game: &'a Played,
    date: Date,
    rating: u16,
}

fn rows(games: &[Rated], period: Period) -> Vec<Row> {
    let row = |games: &[Rated]| {
        let last = games.last()?;
        let peak = games.iter().map(|rated| rated.rating).max()?;
        let played: Vec<_> = games.iter().map(|rated| rated.game).collect();
        let values = vec![
            Value::Count(games.len()),
            Value::percent(Scoreline::of(&played).share()),
            Value::Rating(last.rating.into()),
            Value::Rating(peak.into()),
        ];
        Some(Row::new(period.name(last.date), values, played.iter().map(|game| game.at).collect()))
    };
    games.chunk_by(|a, b| period.name(a.date) == period.name(b.date)).filter_map(row).collect()
}

pub(super) fn add(draft: &mut ReportDraft, games: &[&Played]) {
    let mut section = Section::new("ratings", "Rating over time", COLUMNS);
    section.note = "The rating is that at the period's last game.".into();
    for (speed, games) in parted(games, |game| Some(&game.speed)) {
        let rated = |game| Some(Rated { game, date: game.date()?, rating: game.written_rating? });
        let games: Vec<_> = games.into_iter().filter_map(rated).collect();
        let mut finer = [Period::Month, Period::Quarter].into_iter().map(|period| rows(&games, period));
        let rows =
            finer.find(|rows| rows.len() <= MOST_PERIODS).unwrap_or_else(|| rows(&games, Period::Year));
        section.rows.extend(rows.into_iter().map(|row| row.under(speed)));
        let day_ends = games.chunk_by(|a, b| a.date == b.date).filter_map(<[_]>::last);
        let points: Vec<_> = day_ends.map(|rated| (rated.date, rated.rating)).collect();
        if points.len() > 1 {
            section.curves.push(Curve { name: speed.to_owned(), points });
        }
    }
    draft.add(section);
}
