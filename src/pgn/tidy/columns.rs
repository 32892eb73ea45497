//! Scoresheets whose moves run down one column and then down the next.

use std::ops::Range;

use super::{Tidied, token::with_depths};
use crate::order::OrderBy;

/// One numbered pair of moves, with its notes.
struct Cell {
    number: u32,
    tokens: Range<usize>,
    starts_row: bool,
}

/// Puts the tokens in the order of their move numbers, if the text is laid out in columns.
pub(super) fn read_downwards(text: &str, tidied: &mut Tidied) {
    let mut cells = cells(text, tidied);
    let [first, second, ..] = &cells[..] else { return };
    let below_first = cells[1..].iter().find(|cell| cell.starts_row);
    let next_number = first.number.saturating_add(1);
    if second.starts_row
        || second.number <= next_number
        || below_first.is_none_or(|cell| cell.number != next_number)
    {
        return;
    }
    let before_first = 0..first.tokens.start;
    cells.order_by_key(|cell| cell.number);
    if cells.windows(2).any(|pair| pair[1].number - pair[0].number != 1) {
        return;
    }
    let order: Vec<usize> = before_first.chain(cells.into_iter().flat_map(|cell| cell.tokens)).collect();
    let words: Vec<&[u8]> = tidied.standard.split_inclusive(|&byte| byte == b' ').collect();
    tidied.standard = order.iter().flat_map(|&index| words[index]).copied().collect();
    tidied.tokens = order.iter().map(|&index| tidied.tokens[index]).collect();
    tidied.is_reordered = true;
}

fn cells(text: &str, tidied: &Tidied) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    let mut previous_end = 0;
    for (index, (token, depth)) in with_depths(&tidied.tokens).enumerate() {
        let number = token.number.value;
        if depth == 0 && token.number.is_written() && cells.last().is_none_or(|cell| cell.number != number) {
            let gap = text.get(previous_end..token.span().start).unwrap_or_default();
            cells.push(Cell { number, tokens: index..index, starts_row: gap.contains(['\r', '\n']) });
        }
        if let Some(cell) = cells.last_mut() {
            cell.tokens.end = index + 1;
        }
        previous_end = token.span().end;
    }
    cells
}
