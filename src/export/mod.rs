//! Games for other programs and other people: JSON, HTML and pictures.

mod format;
mod gif;
mod html;
mod json;

pub(crate) use format::{Export, Format};
use html::{html_game, html_head, html_tail};
pub(crate) use json::tags_json;
use json::write_json;
