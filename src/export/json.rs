//! A game as one line of JSON. It is written by walking the tree, as nesting may be far deeper
//! than a recursive serializer could go.

use std::fmt::Write;

use serde::Serialize;

use crate::{
    game::{Game, Notes, SnapshotId, Step, Tags},
    library::GameName,
    rules::Style,
};

fn json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn tags_json(tags: &Tags) -> String {
    let pairs: Vec<_> = tags.iter().map(|(name, value)| format!("{}:{}", json(name), json(value))).collect();
    format!("{{{}}}", pairs.join(","))
}

fn write_notes(notes: &Notes, out: &mut String) {
    if !notes.nags.is_empty() {
        let _ = write!(out, ",\"nags\":{}", json(&notes.nags));
    }
    for (name, comments) in [("comments", &notes.after), ("comments_before", &notes.before)] {
        if !comments.is_empty() {
            let _ = write!(out, ",\"{name}\":{}", json(comments));
        }
    }
}

/// The first fields of a game's object.
pub(crate) fn name_fields(name: &GameName) -> String {
    match &name.source {
        Some(source) => format!(r#""source":{},"game":{}"#, json(&**source), name.number),
        None => format!(r#""game":{}"#, name.number),
    }
}

pub(crate) fn write_json(game: &Game, name: &GameName, out: &mut String) {
    let name = name_fields(name);
    let (tags, start) = (tags_json(&game.tags), game.start().fen());
    let _ = write!(out, r#"{{{name},"tags":{tags},"result":"{}","start":"{start}""#, game.result());
    write_notes(game[SnapshotId::ROOT].notes(), out);
    out.push_str(",\"moves\":[");
    // A move's object stays open, since its variations may follow.
    let close_move = |previous: Option<Step>| match previous {
        Some(Step::Move(_)) => "}",
        Some(Step::EndVariation) => "]}",
        None | Some(Step::BeginVariation) => "",
    };
    let mut previous = None;
    for step in game.walk(SnapshotId::ROOT) {
        let closing = close_move(previous);
        match step {
            Step::BeginVariation => out.push_str(if closing == "}" { ",\"variations\":[[" } else { ",[" }),
            Step::EndVariation => out.extend([closing, "]"]),
            Step::Move(id) => {
                let uci =
                    game[id].origin.map(|(parent, play)| game[parent].position.uci(play)).unwrap_or_default();
                let (san, fen) = (game.spell(id, Style::default()), game[id].position.fen());
                out.extend([closing, if closing.is_empty() { "" } else { "," }]);
                let _ = write!(out, r#"{{"san":"{san}","uci":"{uci}","fen":"{fen}""#);
                write_notes(game[id].notes(), out);
            }
        }
        previous = Some(step);
    }
    out.extend([close_move(previous), "]}\n"]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn variations_nest_under_the_move_they_replace() {
        let mut text = String::new();
        let nested = game("{\"hi\"} 1. e4! ({or} 1. d4 d5 (1... f5)) (1. c4) e5 1-0");
        write_json(&nested, &GameName { number: 7, source: None }, &mut text);
        let game: serde_json::Value = serde_json::from_str(&text).unwrap();
        let first = &game["moves"][0];
        assert_eq!(
            (&game["game"], &game["comments"][0], &first["nags"][0]),
            (&7.into(), &"\"hi\"".into(), &1.into())
        );
        assert_eq!(first["variations"][0][0]["comments_before"][0], "or");
        assert_eq!(first["variations"][0][1]["variations"][0][0]["uci"], "f7f5");
        assert_eq!(
            (&first["variations"][1][0]["san"], &game["moves"][1]["san"]),
            (&"c4".into(), &"e5".into())
        );
    }
}
