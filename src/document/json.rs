//! A document as one JSON object.

use serde_json::{Value as Json, json};

use super::{Document, Row, Section};
use crate::library::{Library, Match};

pub(crate) fn game_json(at: Match, library: &Library) -> Json {
    library.name_of(at.game).added_to(at.ply.map_or_else(|| json!({}), |ply| json!({"ply": ply})))
}

fn row_json(section: &Section, row: &Row, library: &Library) -> Json {
    if let Some(own) = &row.json {
        return own.clone();
    }
    let mut object = json!({"name": row.label});
    if let Some(group) = &row.group {
        object["group"] = group.as_str().into();
    }
    for (column, value) in section.columns.iter().zip(&row.values) {
        object[column.key] = json!(value);
    }
    object["in"] = row.games.iter().map(|&at| game_json(at, library)).collect();
    object
}

impl Document {
    pub(crate) fn to_json(&self) -> Json {
        let mut object = self.json.clone();
        for section in self.sections.iter().filter(|section| !section.key.is_empty()) {
            object[section.key] =
                section.rows.iter().map(|row| row_json(section, row, &self.library)).collect();
        }
        object
    }
}
