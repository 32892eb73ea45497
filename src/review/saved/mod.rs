//! What a review leaves in a game's comments, written and read back. All of it is marked, so that
//! the next review can take it out again and leave the user's own notes alone.

mod explanation;
mod stamps;

pub(crate) use explanation::{
    line_in_san, own_words, prose_in_style, saved_explanation, without_explanation,
};
pub(super) use explanation::{remove_explanation, save_explanation, save_lesson};
pub(super) use stamps::{GameStamp, MoveStamp, STAMP, evaluation_depth};
