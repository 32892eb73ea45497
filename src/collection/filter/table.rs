//! Every filter. A row gives the flag `--name`, the typed `name:value` and the help of both.

use super::{Builder, pattern, position, tags};

pub(crate) struct Definition {
    pub(crate) name: &'static str,
    /// What the help calls its value. A filter without one is a switch.
    pub(crate) value_name: Option<&'static str>,
    pub(crate) help: &'static str,
    /// Reads the value, and adds what it asks for.
    pub(super) add: fn(&mut Builder, &str) -> Result<(), String>,
}

/// Filters are read in this order, whatever order they were given in.
pub(crate) const FILTERS: &[Definition] = &[
    Definition {
        name: "player",
        value_name: Some("NAME"),
        help: "Part of either player's name, or a whole name in any spelling",
        add: tags::player,
    },
    Definition { name: "white", value_name: Some("NAME"), help: "The same, for White", add: tags::white },
    Definition { name: "black", value_name: Some("NAME"), help: "The same, for Black", add: tags::black },
    Definition {
        name: "event",
        value_name: Some("NAME"),
        help: "Part of the event's name",
        add: tags::event,
    },
    Definition {
        name: "result",
        value_name: Some("RESULT"),
        help: "1-0, 0-1, 1/2-1/2 or *",
        add: tags::result,
    },
    Definition { name: "year", value_name: Some("YEAR"), help: "1990, or 1990-1999", add: tags::year },
    Definition {
        name: "min-elo",
        value_name: Some("ELO"),
        help: "The least rating of both players",
        add: tags::min_elo,
    },
    Definition { name: "eco", value_name: Some("ECO"), help: "B90, or B90-B99", add: tags::eco },
    Definition {
        name: "variant",
        value_name: Some("NAME"),
        help: "Games of these rules, whose start --moves and explore begin from",
        add: position::variant,
    },
    Definition {
        name: "fen",
        value_name: Some("FEN"),
        help: "A position of the main line, by any move order",
        add: position::fen,
    },
    Definition {
        name: "moves",
        value_name: Some("MOVES"),
        help: "The same, as moves from the start or from --fen: \"e4 c5\"",
        add: position::moves,
    },
    Definition {
        name: "material",
        value_name: Some("PIECES"),
        help: "Exactly these pieces, for either colour, at any point: KRPvKR",
        add: pattern::material,
    },
];
