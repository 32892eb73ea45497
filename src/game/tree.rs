//! A game as a tree of snapshots.

use std::ops::Index;

use shakmaty::Outcome;
use smallvec::SmallVec;

use super::{Notes, Tags};
use crate::rules::{Ending, Play, Position, Sequel, Style, Variant};

/// An index into a game's snapshots. It stays valid for as long as the game is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SnapshotId(u32);

impl SnapshotId {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) type Children = SmallVec<[SnapshotId; 4]>;

/// The whole board after one half-move, and its place in the tree.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub(crate) position: Position,
    /// The snapshot before, and the half-move that led from it. The start has none.
    pub(crate) origin: Option<(SnapshotId, Play)>,
    /// The first continues the line; the others are its variations.
    pub(super) children: Children,
    /// Boxed because most moves have none.
    pub(super) notes: Option<Box<Notes>>,
}

impl Snapshot {
    pub(crate) fn parent(&self) -> Option<SnapshotId> {
        self.origin.map(|(parent, _)| parent)
    }

    pub(crate) fn played(&self) -> Option<Play> {
        self.origin.map(|(_, play)| play)
    }

    pub(crate) fn children(&self) -> &[SnapshotId] {
        &self.children
    }

    pub(crate) fn next(&self) -> Option<SnapshotId> {
        self.children.first().copied()
    }

    pub(crate) fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(Notes::EMPTY)
    }
}

/// A game with a snapshot for every half-move. The vector only grows: a deleted move is merely
/// unlinked, so ids never dangle and undo is a relink.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) tags: Tags,
    /// Why no move can be played, when the variant is unknown or the FEN invalid.
    pub(crate) unplayable: Option<String>,
    snapshots: Vec<Snapshot>,
    /// For each snapshot, whether it is known to have no notes and to be the only child of the one before it in
    /// the vector. Most are, so a walk through a long game need not fetch their boards from memory.
    is_plain: Vec<bool>,
}

/// One step of a walk through the tree in the order that PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Move(SnapshotId),
    BeginVariation,
    EndVariation,
}

impl Default for Game {
    fn default() -> Self {
        Self::from_start(Tags::default(), Position::default())
    }
}

impl Index<SnapshotId> for Game {
    type Output = Snapshot;

    #[inline]
    fn index(&self, id: SnapshotId) -> &Snapshot {
        &self.snapshots[id.index()]
    }
}

impl Game {
    /// A new game, with the tags that its start needs in order to be read back.
    pub(crate) fn new(start: Position) -> Self {
        let mut tags = Tags::default();
        let variant = start.variant();
        if variant != Variant::Standard {
            tags.set("Variant", variant.into_str());
        }
        if variant == Variant::Chess960 || start.fen() != Position::start(variant).fen() {
            tags.set("SetUp", "1");
            tags.set("FEN", &start.fen());
        }
        Self::from_start(tags, start)
    }

    pub(crate) fn from_start(tags: Tags, start: Position) -> Self {
        let mut game = Self { tags, unplayable: None, snapshots: Vec::new(), is_plain: Vec::new() };
        game.restart(start);
        game
    }

    /// Drops every move and keeps the memory, for a reader that goes on to the next game.
    pub(crate) fn restart(&mut self, position: Position) {
        self.snapshots.clear();
        self.is_plain.clear();
        self.is_plain.push(false);
        self.snapshots.push(Snapshot { position, origin: None, children: Children::new(), notes: None });
    }

    pub(crate) fn start(&self) -> &Position {
        &self[SnapshotId::ROOT].position
    }

    pub(crate) fn result(&self) -> Outcome {
        self.tags.get("Result").and_then(|text| text.parse().ok()).unwrap_or(Outcome::Unknown)
    }

    /// The newest snapshots, from this index on, deleted moves included.
    pub(crate) fn ids_from(&self, index: usize) -> impl Iterator<Item = SnapshotId> {
        (index as u32..self.snapshots.len() as u32).map(SnapshotId)
    }

    /// One more than the largest id, deleted moves included.
    pub(crate) fn id_bound(&self) -> usize {
        self.snapshots.len()
    }

    /// Adds a legal half-move as the last child of `parent`, outside any undo history.
    #[inline(always)]
    pub(crate) fn append(&mut self, parent: SnapshotId, play: Play) -> SnapshotId {
        let id = self.detached(parent, play);
        let children = &mut self.snapshots[parent.index()].children;
        children.push(id);
        self.is_plain[parent.index() + 1] = children.len() == 1 && id.0 == parent.0 + 1;
        id
    }

    /// A snapshot whose links or notes are to change.
    pub(super) fn snapshot_mut(&mut self, id: SnapshotId) -> &mut Snapshot {
        self.is_plain.iter_mut().skip(id.index()).take(2).for_each(|is_plain| *is_plain = false);
        &mut self.snapshots[id.index()]
    }

    /// Adds another game's move, with its notes and all that follows it, outside any undo history.
    pub(super) fn append_copy(&mut self, parent: SnapshotId, other: &Self, first: SnapshotId) {
        let mut waiting = vec![(parent, first)];
        while let Some((parent, theirs)) = waiting.pop() {
            let Some(play) = other[theirs].played() else { continue };
            let copy = self.append(parent, play);
            if other.has_notes(theirs) {
                self.snapshot_mut(copy).notes.clone_from(&other[theirs].notes);
            }
            waiting.extend(other[theirs].children.iter().rev().map(|&child| (copy, child)));
        }
    }

    /// Makes the snapshot after a half-move, without yet making it a child.
    #[inline(always)]
    pub(super) fn detached(&mut self, parent: SnapshotId, play: Play) -> SnapshotId {
        let id = SnapshotId(self.snapshots.len() as u32);
        let snapshot = |position| Snapshot {
            position,
            origin: Some((parent, play)),
            children: Children::new(),
            notes: None,
        };
        match self[parent].position.as_chess().cloned() {
            // Unlike `push`, this builds the snapshot in its place.
            Some(chess) => self.snapshots.extend(std::iter::once_with(|| snapshot(chess.into()))),
            None => self.snapshots.push(snapshot(self[parent].position.clone())),
        }
        self.snapshots[id.index()].position.play(play);
        self.is_plain.push(false);
        id
    }

    /// Makes the newest move after `parent` the one that continues its line, outside any undo history.
    pub(crate) fn continue_with_newest(&mut self, parent: SnapshotId) {
        self.snapshot_mut(parent).children.rotate_right(1);
    }

    /// Ends the line at `id`, and keeps what followed in a variation that repeats its move, outside
    /// any undo history. PGN has no other way to say that moves were never played.
    pub(crate) fn end_line_at(&mut self, id: SnapshotId) {
        let Some((parent, play)) = self[id].origin else { return };
        let children = std::mem::take(&mut self.snapshot_mut(id).children);
        if children.is_empty() {
            return;
        }
        let repeat = self.append(parent, play);
        for child in &children {
            if let Some((own_parent, _)) = &mut self.snapshot_mut(*child).origin {
                *own_parent = repeat;
            }
        }
        self.snapshot_mut(repeat).children = children;
    }

    /// Those of deleted moves too, in no order.
    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        self.snapshots.iter().filter_map(|snapshot| snapshot.notes.as_deref())
    }

    pub(super) fn all_notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.snapshots.iter_mut().filter_map(|snapshot| snapshot.notes.as_deref_mut())
    }

    /// A move's notes, to change outside any undo history.
    pub(crate) fn notes_mut(&mut self, id: SnapshotId) -> &mut Notes {
        self.snapshot_mut(id).notes.get_or_insert_default()
    }

    pub(crate) fn child_with(&self, parent: SnapshotId, play: Play) -> Option<SnapshotId> {
        self[parent].children.iter().copied().find(|&child| self[child].played() == Some(play))
    }

    #[inline]
    pub(super) fn is_plain(&self, id: SnapshotId) -> bool {
        self.is_plain.get(id.index()) == Some(&true)
    }

    /// False for most moves. When true, the notes may still be empty.
    #[inline]
    pub(crate) fn has_notes(&self, id: SnapshotId) -> bool {
        !self.is_plain(id) && self[id].notes.is_some()
    }

    /// The move that continues the line.
    #[inline]
    pub(crate) fn after(&self, id: SnapshotId) -> Option<SnapshotId> {
        let neighbour = SnapshotId(id.0 + 1);
        if self.is_plain(neighbour) { Some(neighbour) } else { self[id].next() }
    }

    #[inline]
    fn before(&self, id: SnapshotId) -> Option<SnapshotId> {
        if self.is_plain(id) { Some(SnapshotId(id.0 - 1)) } else { self[id].parent() }
    }

    /// Whether a move has been deleted, and so is no child of its parent.
    pub(crate) fn is_unlinked(&self, id: SnapshotId) -> bool {
        !self.is_plain(id) && self[id].parent().is_some_and(|parent| !self[parent].children.contains(&id))
    }

    /// `from`, then each move that continues its line.
    pub(crate) fn onward(&self, from: SnapshotId) -> impl Iterator<Item = SnapshotId> + Clone {
        std::iter::successors(Some(from), |&id| self.after(id))
    }

    /// `from`, then each snapshot back to the start.
    pub(crate) fn backward(&self, from: SnapshotId) -> impl Iterator<Item = SnapshotId> {
        std::iter::successors(Some(from), |&id| self.before(id))
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = SnapshotId> + Clone {
        self.onward(SnapshotId::ROOT)
    }

    pub(crate) fn end(&self) -> SnapshotId {
        self.main_line().last().unwrap_or_default()
    }

    /// Whether `id` is the main line's end. It walks no line unless `id` ends one.
    pub(crate) fn is_end(&self, id: SnapshotId) -> bool {
        self[id].next().is_none() && id == self.end()
    }

    /// The half-moves from the start to `id`.
    pub(crate) fn plays_to(&self, id: SnapshotId) -> Vec<Play> {
        let mut plays: Vec<_> = self.backward(id).filter_map(|id| self[id].played()).collect();
        plays.reverse();
        plays
    }

    /// The reverse of [`plays_to`](Self::plays_to), which also finds a snapshot in a copy of its game.
    pub(crate) fn reached_by(&self, plays: &[Play]) -> Option<SnapshotId> {
        plays.iter().try_fold(SnapshotId::ROOT, |at, &play| self.child_with(at, play))
    }

    pub(crate) fn starts_variation(&self, id: SnapshotId) -> bool {
        self.before(id).is_some_and(|parent| self.after(parent) != Some(id))
    }

    /// The first move of the innermost variation that holds `id`; none on the main line.
    pub(crate) fn variation_start(&self, id: SnapshotId) -> Option<SnapshotId> {
        self.backward(id).find(|&id| self.starts_variation(id))
    }

    /// Every move after `from`, each followed by the variations that could replace it.
    pub(crate) fn walk(&self, from: SnapshotId) -> impl Iterator<Item = Step> {
        let mut next = self[from].next().map(Step::Move);
        let mut pending = Vec::new();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let step = next.take().or_else(|| pending.pop())?;
                if let Step::Move(id) = step {
                    next = self.after(id).map(Step::Move);
                    if !self.is_plain(id)
                        && let [first, others @ ..] = self[self[id].parent()?].children()
                        && *first == id
                        && !others.is_empty()
                    {
                        pending.extend(next.take());
                        for &other in others.iter().rev() {
                            pending.extend([Step::EndVariation, Step::Move(other), Step::BeginVariation]);
                        }
                    }
                }
                Some(step)
            },
        )
    }

    /// The start and every move, in the order that PGN writes them.
    pub(crate) fn all(&self) -> impl Iterator<Item = SnapshotId> {
        let moves = self.walk(SnapshotId::ROOT).filter_map(|step| match step {
            Step::Move(id) => Some(id),
            _ => None,
        });
        std::iter::once(SnapshotId::ROOT).chain(moves)
    }

    /// The move that led to `id`, without its number; empty at the start.
    pub(crate) fn spell(&self, id: SnapshotId, style: Style) -> String {
        let mut text = String::new();
        self.write_move(id, style, &mut text);
        text
    }

    /// Appends what [`Self::spell`] returns.
    #[inline(always)]
    pub(crate) fn write_move(&self, id: SnapshotId, style: Style, out: &mut String) {
        let snapshot = &self[id];
        if let Some((parent, play)) = snapshot.origin {
            let sequel = if snapshot.children.is_empty() { Sequel::Unknown } else { Sequel::GoesOn };
            self[parent].position.write_move(play, &snapshot.position, sequel, style, out);
        }
    }

    /// The move that led to `id`, with its number.
    pub(crate) fn label(&self, id: SnapshotId, style: Style) -> String {
        match self[id].origin {
            Some((parent, play)) => self[parent].position.spell_numbered(play, style),
            None => "Start".into(),
        }
    }

    /// The same with its signs, such as "16. a3??".
    pub(crate) fn label_with_signs(&self, id: SnapshotId, style: Style) -> String {
        self.label(id, style) + &self[id].notes().symbols()
    }

    /// How often the position at `id` has stood in its line, this time included.
    pub(crate) fn occurrences(&self, id: SnapshotId) -> usize {
        let position = &self[id].position;
        // Without drops, nothing repeats across a capture or a pawn move.
        let reach =
            if position.pockets().is_some() { usize::MAX } else { position.quiet_plies() as usize + 1 };
        self.backward(id).take(reach).filter(|&earlier| self[earlier].position == *position).count()
    }

    /// How the rules end the game at `id`, if they do.
    pub(crate) fn ending(&self, id: SnapshotId) -> Option<Ending> {
        let position = &self[id].position;
        let (limit, reason) = match position.variant() {
            Variant::Dobutsu => (3, "Repetition"),
            _ => (5, "Fivefold repetition"),
        };
        position.ending().or_else(|| (self.occurrences(id) >= limit).then(|| Ending::draw(reason)))
    }

    /// The draw that the side to move could claim at `id`.
    pub(crate) fn claimable_draw(&self, id: SnapshotId) -> Option<Ending> {
        if self.occurrences(id) >= 3 {
            Some(Ending::draw("Threefold repetition"))
        } else {
            (self[id].position.quiet_plies() >= 100).then(|| Ending::draw("Fifty moves without progress"))
        }
    }
}
