//! Games for other programs and other people: JSON, pictures, web pages and handouts.

mod exercise;
mod format;
mod gif;
mod json;
mod orientation;
mod page;
mod quotes;

pub(crate) use exercise::{Homework, WHAT_GIVES_EXERCISES, is_exercise};
pub(crate) use format::{Format, write_picture};
pub(crate) use json::{name_fields, tags_json, write_json};
pub(crate) use orientation::Orientation;
pub(crate) use page::{Layout, Page, report_page};
