//! Writes a game's tags, and corrects those that other programs would refuse or be misled by.

use crate::{
    game::{Game, ROSTER},
    pgn::tag_names::{self, LETTERS_TAG},
    rules::{Language, Notation, Style, Variant, is_standard_fen},
};

pub(super) fn write_tags(game: &Game, style: Style, out: &mut String) {
    let mut others = game.tags.iter().peekable();
    // Most games start with the roster, which then need not be looked for.
    let mut starts_with_roster = true;
    for (name, unknown) in ROSTER {
        let next = others.next_if(|&(own, _)| own == name).map(|(_, value)| value);
        starts_with_roster &= next.is_some();
        write_tag(name, next.or_else(|| game.tags.get(name)).unwrap_or(unknown), out);
    }
    for (name, value) in others {
        if starts_with_roster || ROSTER.iter().all(|&(own, _)| own != name) {
            write_other_tag(game, name, value, out);
        }
    }
    if has_foreign_letters(game, style) {
        write_tag(LETTERS_TAG, style.language.code(), out);
    }
}

pub(super) fn has_foreign_letters(game: &Game, style: Style) -> bool {
    let has_letters = matches!(style.notation, Notation::Short | Notation::Long);
    has_letters && style.language != Language::English && game.start().variant() != Variant::Dobutsu
}

fn write_other_tag(game: &Game, name: &str, value: &str, out: &mut String) {
    let has_fen = || game.tags.known("FEN").is_some();
    if name == "FEN" && has_fen() {
        write_start(game, value, out);
    } else if name == "SetUp" && has_fen() {
        write_tag(name, "1", out);
    } else if name.eq_ignore_ascii_case("PlyCount")
        && let Some(plies) = ply_count(game)
    {
        write_tag(name, &plies.to_string(), out);
    } else if name.as_bytes().last().is_some_and(u8::is_ascii_digit)
        && let Some(new_name) = tag_names::for_numbered_repeat(name, &game.tags)
    {
        write_tag(&new_name, value, out);
    } else {
        write_tag(name, value, out);
    }
}

/// Writes the FEN, and the tags without which other programs would not start from it.
fn write_start(game: &Game, fen: &str, out: &mut String) {
    let variant = game.start().variant();
    if variant != Variant::Standard && game.tags.get("Variant").is_none() {
        write_tag("Variant", variant.into_str(), out);
    }
    if game.tags.get("SetUp").is_none() {
        write_tag("SetUp", "1", out);
    }
    if game.unplayable.is_some() || is_standard_fen(fen, variant) {
        write_tag("FEN", fen, out);
    } else {
        write_tag("FEN", &game.start().fen(), out);
    }
}

/// The length of the main line, unless part of it could not be played.
fn ply_count(game: &Game) -> Option<usize> {
    if game.unplayable.is_some() || game[game.end()].notes().unread().is_some() {
        return None;
    }
    Some(game.main_line().count() - 1)
}

fn write_tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    out.push_str(name);
    out.push_str(" \"");
    if value.bytes().any(|byte| matches!(byte, b'\\' | b'"')) {
        out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\""));
    } else {
        out.push_str(value);
    }
    out.push_str("\"]\n");
}
