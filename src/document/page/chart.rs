//! The page's charts. Only shapes stretch with the screen; their labels are ordinary text.

use crate::{
    document::{Curve, Row, Section, Value},
    game::Date,
    text::Escaped,
};

/// The style sheet has a colour for so many curves.
const MOST_CURVES: usize = 5;
const RATING_STEPS: [u32; 6] = [25, 50, 100, 200, 500, 20_000];
const MOST_GRID_LINES: u32 = 6;

/// Each bar's column, which is also its class, and its name.
const RESULTS: [(&str, &str); 3] = [("wins", "Won"), ("draws", "Drawn"), ("losses", "Lost")];
const SIDES: [(&str, &str); 2] = [("player", "Player"), ("opponents", "Opponents")];

fn has_column(section: &Section, key: &str) -> bool {
    section.columns.iter().any(|column| column.key == key)
}

fn legend_of(entries: impl Iterator<Item = (String, String)>) -> String {
    let entries: String =
        entries.map(|(class, name)| format!("<span><i class=\"{class}\"></i>{name}</span>")).collect();
    if entries.is_empty() { entries } else { format!("<p class=\"legend\">{entries}</p>\n") }
}

pub(super) fn legend(section: &Section) -> String {
    let bars = RESULTS.into_iter().chain(SIDES).filter(|(key, _)| has_column(section, key));
    legend_of(bars.map(|(key, name)| (key.to_owned(), name.to_owned())))
}

/// One bar of a row's results, or one for the player above one for the opponents.
pub(super) fn bars(section: &Section, row: &Row) -> String {
    let value = |row, key| section.value(row, key).unwrap_or_default();
    let piece = |key, whole: f64| {
        format!("<i class=\"{key}\" style=\"width:{:.1}%\"></i>", 100.0 * value(row, key) / whole.max(1.0))
    };
    let bar = |pieces: String| format!("<span class=\"bar\" aria-hidden=\"true\">{pieces}</span>");
    if has_column(section, "wins") {
        let finished = RESULTS.iter().map(|(key, _)| value(row, key)).sum();
        return bar(RESULTS.map(|(key, _)| piece(key, finished)).concat());
    }
    if !has_column(section, "player") {
        return String::new();
    }
    let is_percent = row.values.iter().any(|value| matches!(value, Value::Percent(_)));
    let values = section.rows.iter().flat_map(|row| SIDES.map(|(key, _)| value(row, key)));
    let longest = values.fold(if is_percent { 100.0 } else { 0.0 }, f64::max);
    SIDES.map(|(key, _)| bar(piece(key, longest))).concat()
}

/// The ratings of the commonest speeds, on one scale.
pub(super) fn curves(curves: &[Curve]) -> Option<String> {
    let curves = &curves[..curves.len().min(MOST_CURVES)];
    let points = curves.iter().flat_map(|curve| &curve.points);
    let first = points.clone().map(|&(date, _)| date).min()?;
    let last = points.clone().map(|&(date, _)| date).max()?;
    let lowest = points.clone().map(|&(_, rating)| u32::from(rating)).min()?;
    let highest = points.map(|&(_, rating)| u32::from(rating)).max()?;
    let step = RATING_STEPS.into_iter().find(|step| (highest - lowest) / step < MOST_GRID_LINES)?;
    let bottom = lowest / step * step;
    let top = (highest / step + 1) * step;
    let down = |rating: u32| 100.0 * f64::from(top - rating) / f64::from(top - bottom);
    let years = (in_years(last) - in_years(first)).max(f64::EPSILON);

    let numbered = curves.iter().enumerate();
    let names = numbered.map(|(index, curve)| (format!("curve{index}"), Escaped(&curve.name).to_string()));
    let mut html = legend_of(names) + "<div class=\"chart\">";
    for rating in (bottom..=top).step_by(step as usize) {
        html +=
            &format!("<div class=\"grid\" style=\"top:{:.1}%\"><span>{rating}</span></div>", down(rating));
    }
    html += "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"Rating over time\">";
    for (index, curve) in curves.iter().enumerate() {
        html += &format!("<polyline class=\"curve{index}\" points=\"");
        for &(date, rating) in &curve.points {
            html += &format!(
                "{:.2},{:.1} ",
                100.0 * (in_years(date) - in_years(first)) / years,
                down(rating.into())
            );
        }
        html += "\"/>";
    }
    Some(html + &format!("</svg></div><p class=\"dates\"><span>{first}</span><span>{last}</span></p>\n"))
}

/// Near enough for a chart.
fn in_years(date: Date) -> f64 {
    let months = f64::from(date.month.unwrap_or(1) - 1) + f64::from(date.day.unwrap_or(1) - 1) / 31.0;
    f64::from(date.year) + months / 12.0
}
