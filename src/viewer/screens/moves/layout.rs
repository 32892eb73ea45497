//! Breaking a game into rows. A variation starts and ends with a row, so folding only skips rows.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::LaidOut;
use crate::{
    game::{Game, SnapshotId, Step},
    review::prose_in_style,
    rules::Style,
    store::MoveList,
    viewer::canvas::wrapped,
};

/// Deeper variations are not indented further.
pub(super) const DEEPEST: usize = 6;

pub(super) enum Item {
    Move {
        id: SnapshotId,
        is_numbered: bool,
    },
    /// A part of the comment on this move.
    Words {
        id: SnapshotId,
        text: String,
    },
    Result,
}

pub(super) enum Row {
    Pair {
        white: Option<SnapshotId>,
        black: Option<SnapshotId>,
    },
    Flow {
        depth: usize,
        /// The first move of the variation that this row opens.
        opens: Option<SnapshotId>,
        items: Vec<Item>,
    },
}

pub(super) struct Variation {
    pub(super) first_move: SnapshotId,
    pub(super) depth: usize,
    pub(super) rows: Range<usize>,
    /// The index of the variation that it lies in.
    outer: Option<usize>,
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) rows: Vec<Row>,
    pub(super) has_comments: bool,
    variations: Vec<Variation>,

    /// For each snapshot, the rows from its move to the end of its comment.
    rows_of: Vec<Range<u32>>,
}

/// The cells before the text of a row at this depth.
pub(super) fn indent(list: MoveList, depth: usize) -> usize {
    let margin = if list == MoveList::Columns { 2 } else { 0 };
    margin + 2 * depth.min(DEEPEST)
}

pub(super) fn move_text(game: &Game, id: SnapshotId, is_numbered: bool, style: Style) -> String {
    match game[id].parent() {
        Some(parent) if is_numbered => game[parent].position.move_number().dotted() + &game.spell(id, style),
        _ => game.spell(id, style),
    }
}

/// A move's symbols, and a sign if it has an unread rest or a comment that is not shown.
pub(super) fn suffix(game: &Game, id: SnapshotId, shows_comment: bool) -> String {
    let notes = game[id].notes();
    let mut suffix = notes.symbols();
    if notes.unread().is_some() {
        suffix += " ✗";
    } else if !shows_comment && (!notes.prose().is_empty() || !notes.prose_before().is_empty()) {
        suffix += "°";
    }
    suffix
}

struct Typesetter<'a> {
    game: &'a Game,
    layout: LaidOut,
    page: Page,
    /// The innermost variation that has begun and not ended.
    variation: Option<usize>,
    depth: usize,
    /// The cells left in the last row, if more may go into it.
    room: Option<usize>,
    /// Whether the last thing was a move, so that Black's reply needs no number.
    follows_move: bool,
    /// Whose the last move was. Remembering it spares a look at each board.
    was_white: bool,
}

impl Typesetter<'_> {
    fn full_room(&self) -> usize {
        usize::from(self.layout.width).saturating_sub(indent(self.layout.list, self.depth)).max(1)
    }

    fn fits(&self, width: usize) -> bool {
        self.room.is_some_and(|room| width <= room)
    }

    /// Adds an item to the last row, or to a new one if it does not fit.
    fn put(&mut self, item: Item, width: usize) {
        if !self.fits(width) {
            let variation = self.variation.map(|index| &self.page.variations[index]);
            let opens = variation.filter(|variation| variation.rows.start == self.page.rows.len());
            let opens = opens.map(|variation| variation.first_move);
            self.page.rows.push(Row::Flow { depth: self.depth, opens, items: Vec::new() });
            self.room = Some(self.full_room());
        }
        if let Some(Row::Flow { items, .. }) = self.page.rows.last_mut() {
            items.push(item);
        }
        self.room = self.room.and_then(|room| room.checked_sub(width + 1));
    }

    /// In the main line a long comment is a paragraph of its own, as in a book.
    fn put_comment(&mut self, id: SnapshotId, comment: &str) {
        if comment.is_empty() {
            return;
        }
        let stands_alone = self.depth == 0 && (!self.fits(comment.width()) || comment.contains('\n'));
        for (index, paragraph) in comment.lines().enumerate() {
            if stands_alone || index > 0 {
                self.room = None;
            }
            let mut rest = paragraph.trim();
            let first_word = rest.split(' ').next().unwrap_or_default();
            if let Some(room) = self.room.filter(|&room| first_word.width() <= room)
                && let Some(start) = wrapped(rest, room as u16).first()
                && let Some(after) = rest.strip_prefix(start.as_str())
            {
                self.put(Item::Words { id, text: start.as_str().into() }, start.width());
                rest = after.trim_start();
            }
            for line in wrapped(rest, self.full_room() as u16) {
                self.room = None;
                self.put(Item::Words { id, text: line.as_str().into() }, line.width());
            }
        }
        if stands_alone {
            self.room = None;
        }
        self.follows_move = false;
    }

    fn put_in_pair(&mut self, id: SnapshotId, is_white: bool) {
        match self.page.rows.last_mut() {
            Some(Row::Pair { black: black @ None, .. }) if self.follows_move && !is_white => {
                *black = Some(id)
            }
            _ if is_white => self.page.rows.push(Row::Pair { white: Some(id), black: None }),
            _ => self.page.rows.push(Row::Pair { white: None, black: Some(id) }),
        }
    }

    fn put_in_flow(&mut self, id: SnapshotId, is_white: bool) {
        let suffix = suffix(self.game, id, self.layout.list == MoveList::Text).width();
        let width = |is_numbered| move_text(self.game, id, is_numbered, self.layout.style).width() + suffix;
        let mut is_numbered = is_white || !self.follows_move;
        let mut cells = width(is_numbered);
        if !is_numbered && !self.fits(cells) {
            is_numbered = true;
            cells = width(true);
        }
        self.put(Item::Move { id, is_numbered }, cells);
    }

    fn put_move_with_notes(&mut self, id: SnapshotId) {
        let (notes, is_text) = (self.game[id].notes(), self.layout.list == MoveList::Text);
        let (before, after) = (notes.prose_before(), prose_in_style(notes, self.layout.style));
        self.page.has_comments |= !before.is_empty() || !after.is_empty();
        if is_text {
            self.put_comment(id, &before);
        }
        self.put_move(id);
        if is_text {
            self.put_comment(id, &after);
        }
        self.page.rows_of[id.index()].end = self.page.rows.len() as u32;
    }

    #[inline]
    fn put_move(&mut self, id: SnapshotId) {
        let is_white =
            if self.follows_move { !self.was_white } else { self.game[id].position.turn().is_black() };
        self.was_white = is_white;
        if self.depth == 0 && self.layout.list != MoveList::Text {
            self.put_in_pair(id, is_white);
        } else {
            self.put_in_flow(id, is_white);
        }
        self.follows_move = true;
        let rows = self.page.rows.len() as u32;
        self.page.rows_of[id.index()] = rows - 1..rows;
    }

    fn begin_variation(&mut self, first_move: SnapshotId) {
        let start = self.page.rows.len();
        self.depth += 1;
        let variation =
            Variation { first_move, depth: self.depth, rows: start..start, outer: self.variation };
        self.page.variations.push(variation);
        self.variation = Some(self.page.variations.len() - 1);
        self.room = None;
        self.follows_move = false;
    }

    fn end_variation(&mut self) {
        if let Some(index) = self.variation {
            self.page.variations[index].rows.end = self.page.rows.len();
            self.variation = self.page.variations[index].outer;
            self.depth -= 1;
        }
        self.room = None;
        self.follows_move = false;
    }
}

impl Page {
    pub(super) fn new(game: &Game, layout: LaidOut) -> Self {
        let introduction = game[SnapshotId::ROOT].notes().prose();
        let page = Self {
            rows: Vec::with_capacity(game.id_bound().div_ceil(2) + 2),
            rows_of: vec![0..1; game.id_bound()],
            has_comments: !introduction.is_empty(),
            ..Self::default()
        };
        let mut builder = Typesetter {
            game,
            layout,
            page,
            variation: None,
            depth: 0,
            room: None,
            follows_move: false,
            was_white: false,
        };
        if layout.list == MoveList::Text {
            builder.put_comment(SnapshotId::ROOT, &introduction);
            builder.page.rows_of[0].end = builder.page.rows.len().max(1) as u32;
        }
        let mut is_beginning = false;
        for step in game.walk(SnapshotId::ROOT) {
            match step {
                Step::BeginVariation => is_beginning = true,
                Step::EndVariation => builder.end_variation(),
                Step::Move(id) => {
                    if std::mem::take(&mut is_beginning) {
                        builder.begin_variation(id);
                    }
                    if game.has_notes(id) { builder.put_move_with_notes(id) } else { builder.put_move(id) }
                }
            }
        }
        if layout.list == MoveList::Text && game.result().is_known() {
            builder.put(Item::Result, 3);
        }
        builder.page
    }

    pub(super) fn rows_of(&self, id: SnapshotId) -> Range<usize> {
        self.rows_of.get(id.index()).map_or(0..1, |rows| rows.start as usize..rows.end as usize)
    }

    /// The variations that have this row, from the inside out.
    pub(super) fn variations_around(&self, row: usize) -> impl Iterator<Item = &Variation> {
        let last_begun =
            self.variations.partition_point(|variation| variation.rows.start <= row).checked_sub(1);
        std::iter::successors(last_begun, |&index| self.variations[index].outer)
            .map(|index| &self.variations[index])
            .skip_while(move |variation| !variation.rows.contains(&row))
    }
}
