//! What a new version of some games adds, drops and changes.

use serde_json::{Value, json};

use super::{
    JobError,
    versions::{Version, read_versions},
};
use crate::{
    document::{Document, Row, Section, Shape},
    game::{Branch, Change, CommentPlace, Difference, Game, Tags, differences},
    library::{Certainty, Library, Selection, pair_versions},
    review::line_in_san,
    rules::{Position, Style},
    task::Task,
};

/// A game that is not the same in both.
#[expect(clippy::large_enum_variant, reason = "most pairs are of the large kind")]
pub(crate) enum Pair {
    Changed {
        old: Version,
        new: Version,
        /// Whether they are surely one game, or only alike enough to compare.
        may_be_joined: bool,
    },
    Added(Version),
    Dropped(Version),
}

/// The pairs, in the order of the new version, and then the games that it drops.
pub(crate) fn run(old: &Library, new: &Library, task: &Task) -> Result<Vec<Pair>, JobError> {
    let old = read_versions(old, &Selection::default(), task)?;
    let new = read_versions(new, &Selection::default(), task)?;
    // A file that breaks off must not look like one that drops its last games.
    if !task.unread_sources().is_empty() {
        return Err(JobError::CutShort);
    }
    let [ours, theirs] =
        [&old, &new].map(|versions| Vec::from_iter(versions.iter().map(|version| &version.likeness)));
    let partners = pair_versions(&ours, &theirs, Certainty::Possible);

    let mut unpaired: Vec<_> = old.into_iter().map(Some).collect();
    let mut pairs = Vec::new();
    for (new, partner) in new.into_iter().zip(partners) {
        match partner.and_then(|(index, certainty)| Some((unpaired[index].take()?, certainty))) {
            None => pairs.push(Pair::Added(new)),
            Some((old, _)) if old.pgn == new.pgn || differences(&old.game(), &new.game()).is_empty() => {}
            Some((old, certainty)) => {
                pairs.push(Pair::Changed { old, new, may_be_joined: certainty >= Certainty::Likely })
            }
        }
    }
    pairs.extend(unpaired.into_iter().flatten().map(Pair::Dropped));
    Ok(pairs)
}

impl Pair {
    fn versions(&self) -> [Option<&Version>; 2] {
        match self {
            Self::Changed { old, new, .. } => [Some(old), Some(new)],
            Self::Added(new) => [None, Some(new)],
            Self::Dropped(old) => [Some(old), None],
        }
    }

    pub(crate) fn new_version(&self) -> Option<&Version> {
        self.versions()[1]
    }

    /// The new version or else the old, and what differs. A missing version has no tags and no moves.
    pub(crate) fn differences(&self) -> (Game, Vec<Difference>) {
        let [old, new] = self.versions().map(|version| version.map(Version::game));
        let start = new.as_ref().or(old.as_ref()).map(Game::start).cloned().unwrap_or_default();
        let nothing = Game::from_start(Tags::default(), start);
        let found = differences(old.as_ref().unwrap_or(&nothing), new.as_ref().unwrap_or(&nothing));
        (new.or(old).unwrap_or(nothing), found)
    }

    pub(crate) fn document(&self, old: &Library, new: &Library) -> Document {
        let (game, differences) = self.differences();
        let [old_version, new_version] = self.versions();
        let old_number = old_version.map(|version| old.name_of(version.at).number);
        let new_number = new_version.map(|version| new.name_of(version.at).number);
        let title = game.tags.title();
        let heading = match (old_number, new_number) {
            (Some(old), Some(new)) if old == new => format!("Game {new}, {title}"),
            (Some(old), Some(new)) => format!("Game {new} (was {old}), {title}"),
            (_, Some(new)) => format!("Game {new}, {title}, is added"),
            (old, None) => format!("Old game {}, {title}, is dropped", old.unwrap_or_default()),
        };
        let changes: Vec<_> =
            differences.iter().map(|difference| change_json(game.start(), difference)).collect();
        let mut document = Document::new(heading, old);
        document.json = json!({"game": new_number.or(old_number), "old_game": old_number, "new_game": new_number, "changes": changes});
        if let Self::Changed { old, .. } = self {
            let row = |difference| {
                Row::new(in_words(&game, difference, Style::default()), Vec::new(), vec![old.at.into()])
            };
            let rows = differences.iter().map(row).collect();
            document.sections.push(Section { rows, shape: Shape::Lines, ..Section::new("", "", &[]) });
        }
        document
    }
}

/// A place in a variation is named by all the moves since it left the main line of `game`.
fn in_words(game: &Game, difference: &Difference, style: Style) -> String {
    let main_line = game.main_line().filter_map(|id| game[id].played());
    let shared = difference.after.iter().zip(main_line).take_while(|&(&own, main)| own == main).count();
    let place = match difference.after.split_at(shared) {
        _ if matches!(difference.change, Change::Tag { .. }) => "Tags".to_owned(),
        (_, []) => difference.place_name(game.start(), style),
        (shared, variation) => {
            let fork = shared.iter().fold(game.start().clone(), |position, &play| position.after(play));
            format!("({})", fork.spell_line(variation, style))
        }
    };
    format!("{place}: {}", difference.describe(style))
}

fn move_json(old: Option<&Branch>, new: Option<&Branch>) -> Value {
    let first = |branch: &Branch| branch.game.start().san(branch.play);
    let line = |branch: &Branch| line_in_san(branch.game.start(), &branch.line());
    json!({"kind": "move", "old": old.map(first), "new": new.map(first), "old_line": old.map(line), "new_line": new.map(line)})
}

fn change_json(start: &Position, difference: &Difference) -> Value {
    let joined = |comments: &[String]| (!comments.is_empty()).then(|| comments.join(" "));
    let mut change = match &difference.change {
        Change::Tag { name, old, new } => json!({"kind": "tag", "tag": name, "old": old, "new": new}),
        Change::Comment { place, old, new } => {
            let is_before = *place == CommentPlace::BeforeMove;
            json!({"kind": "comment", "before_move": is_before, "old": joined(old), "new": joined(new)})
        }
        Change::Nag { old, new } => json!({"kind": "nag", "old": old, "new": new}),
        Change::Line { old, new } => move_json(old.as_ref(), new.as_ref()),
        Change::MainLine { old, new, .. } => move_json(old.as_ref(), Some(new)),
        Change::Corrected { old, new } => move_json(Some(old), Some(new)),
    };
    change["after"] = line_in_san(start, &difference.after).into();
    change
}
