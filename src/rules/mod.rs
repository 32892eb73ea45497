//! A position: its legal moves, their notation, its FEN and how it ends.

mod descriptive;
mod diagram;
mod dobutsu;
mod ending;
mod fen;
mod letters;
mod material;
mod notation;
mod openings;
mod position;
mod quick;
mod refusal;
mod resolve;
mod spelling;
mod variant;
mod words;
mod written;

pub(crate) use descriptive::Descriptive;
pub(crate) use diagram::{ascii_diagram, board_list, board_map, editor_url, parse_position};
pub(crate) use dobutsu::steps as dobutsu_steps;
pub(crate) use ending::Ending;
pub(crate) use fen::{FenError, is_standard_fen, parse_fen, parse_fen_forgiving};
pub(crate) use letters::{Language, Letters};
pub(crate) use material::{captured, material_lead};
pub(crate) use notation::{MoveNumber, Notation, Sequel, Style, without_number};
pub(crate) use openings::{NamedMove, OPENING_PLIES, Opening, is_in_book};
pub(crate) use position::{Play, Position};
pub(crate) use refusal::MoveError;
pub(crate) use spelling::{Candidate, Spelling};
pub(crate) use variant::Variant;
pub(crate) use words::{color_name, move_in_words, position_in_words, state_in_words};
pub(crate) use written::{Target, Written, is_dash};
