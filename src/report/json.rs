//! A report as one JSON object.

use serde_json::{Value as Json, json};

use super::{Finding, PlayerReport, Row, Section, SourceNames, Value};
use crate::library::Match;

/// Scripts can rely on these being there, even if the games give no row.
const ALWAYS_PRESENT: [&str; 8] =
    ["colors", "speeds", "strengths", "openings", "lines", "ratings", "time_left", "time_trouble"];

fn game_json(at: &Match, sources: SourceNames) -> Json {
    let mut object = json!({"game": at.game + 1});
    if let Some(ply) = at.ply {
        object["ply"] = ply.into();
    }
    if let Some(source) = sources.get(at.source as usize) {
        object["source"] = source.as_str().into();
    }
    object
}

fn row_json(section: &Section, row: &Row, sources: SourceNames) -> Json {
    let mut object = json!({"name": row.label});
    if let Some(group) = &row.group {
        object["group"] = group.as_str().into();
    }
    for (column, value) in section.columns.iter().zip(&row.values) {
        object[column.key] = match *value {
            Value::Count(count) => count.into(),
            Value::Percent(percent) => percent.into(),
            Value::Rating(rating) => rating.into(),
            Value::Unknown => Json::Null,
        };
    }
    object["in"] = row.games.iter().map(|at| game_json(at, sources)).collect();
    object
}

fn finding_json(finding: &Finding, sources: SourceNames) -> Json {
    json!({
        "text": finding.sentence,
        "topic": finding.topic,
        "count": finding.games.len(),
        "chance": finding.chance,
        "examples": finding.examples.iter().map(|example| game_json(&example.game, sources)).collect::<Json>(),
        "in": finding.games.iter().map(|at| game_json(at, sources)).collect::<Json>(),
    })
}

impl PlayerReport {
    pub(crate) fn to_json(&self, sources: SourceNames) -> Json {
        let mut object = json!({
            "player": self.player,
            "games": self.games(),
            "white": self.scores.white,
            "black": self.scores.black,
            "lost_on_time": self.lost_on_time,
            "reviewed": self.reviewed,
            "notes": self.notes,
            "comparisons": self.comparisons,
            "findings": self.findings.iter().map(|finding| finding_json(finding, sources)).collect::<Json>(),
        });
        for key in ALWAYS_PRESENT {
            object[key] = json!([]);
        }
        for section in &self.sections {
            object[section.key] = section.rows.iter().map(|row| row_json(section, row, sources)).collect();
        }
        object
    }
}
