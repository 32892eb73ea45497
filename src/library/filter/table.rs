//! Every filter. A row gives the flag `--name`, the typed `name:value` and the help of both.

use super::{
    FilterBuilder, builder, opening, pattern, played, position, tags, themes, value::BadValue, when,
};

/// Reads a filter's value, and adds what it asks for.
type Add = fn(&mut FilterBuilder, &str) -> Result<(), BadValue>;

pub(crate) struct Definition {
    pub(crate) name: &'static str,
    /// What the help calls its value. A filter without one is a switch.
    pub(crate) value_name: Option<&'static str>,
    pub(crate) help: &'static str,
    pub(super) add: Add,
}

const fn filter(name: &'static str, value_name: &'static str, add: Add, help: &'static str) -> Definition {
    Definition { name, value_name: Some(value_name), help, add }
}

const fn switch(name: &'static str, add: Add, help: &'static str) -> Definition {
    Definition { name, value_name: None, help, add }
}

/// Filters are read in this order, so each knows the ones above it.
#[rustfmt::skip]
pub(crate) const FILTERS: &[Definition] = &[
    filter("player", "NAME", tags::player, "Part of either player's name, or a whole name in any spelling"),
    filter("white", "NAME", tags::white, "The same, for White"),
    filter("black", "NAME", tags::black, "The same, for Black"),
    filter("event", "NAME", tags::event, "Part of the event's name"),
    filter("result", "RESULT", tags::result, "1-0, 0-1, 1/2-1/2 or *"),
        filter("outcome", "OUTCOME", tags::outcome, "won, drawn or lost, for the player that another filter names"),
    filter("year", "YEAR", when::year, "1990, 1990-1999, or 2018- for that year and later"),
    filter("date", "DAYS", when::date, "2025-03-01..2025-06-30; either end may be missing"),
    filter("round", "N", when::round, "A round with all its boards, one board such as 4.12, or 1-3"),
    filter("speed", "SPEED", when::speed, "ultrabullet, bullet, blitz, rapid, classical or correspondence"),
    filter("min-elo", "ELO", tags::min_elo, "The least rating of both players"),
    filter("rating", "RATING", tags::rating, "Puzzles whose Rating tag is in this range: 1400-1600"),
    filter("eco", "ECO", opening::eco, "B90, or B90-B99; a game without the tag is judged by its moves"),
    filter("variant", "NAME", position::variant, "Games of these rules, whose start --moves and explore begin from"),
    switch("variations", builder::variations, "For --fen, --moves and explore: count variations too"),
    filter("fen", "FEN", position::fen, "A position of the main line, by any move order"),
    filter("moves", "MOVES", position::moves, "The same, as moves from the start or from --fen: \"e4 c5\""),
    filter("pieces", "TERMS", pattern::pieces, "A position with these, capitals for White: \"Pd4, no Pc, R7, q\""),
    filter("material", "PIECES", pattern::material, "These pieces, for either colour; * is any number: KRP*vKRP*"),
    filter("structure", "FEN", pattern::structure, "A position with exactly these pawns"),
    filter("for", "N", pattern::stretch, "Pieces, material and structure hold for N positions in a row"),
    filter("played", "MOVES", played::played, "These half-moves in a row; * is any: \"Bxh7+ Kxh7 * h4\""),
    switch("either-side", builder::either_side, "Also with the colours swapped and the ranks mirrored"),
    filter("theme", "NAME", themes::add, "A pattern of `plyback themes` such as iqp, or a puzzle's theme such as fork"),
    filter("opening", "WORDS", opening::opening, "Words in the name of the opening that the moves have: najdorf"),
    switch("unique", builder::unique, "Only the first copy of each game"),
];
