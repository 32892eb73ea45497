//! What a file holds that a result, which is to replace it, does not.

use std::{
    cell::Cell,
    collections::HashSet,
    fmt,
    fs::File,
    hash::{BuildHasher, RandomState},
    io::{self, Seek},
};

use super::Destination;
use crate::{
    game::{Game, Lacking},
    library::{Certainty, Library, Likeness, Register, Rename, ScanError, Selection, Texts},
    pgn::{Batches, Reader, SourceError, read_game, to_pgn},
    review::remove_review,
    rules::Play,
    task::Task,
    text::{counted, listed},
};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Loss {
    games: usize,
    /// From the games that the result has in another version.
    within_games: Lacking,
    has_other_text: bool,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Lacking { moves, notes, tags } = self.within_games;
        let counts = [(self.games, "game"), (moves, "move"), (notes, "comment"), (tags, "tag")];
        let lost = counts.into_iter().filter(|&(count, _)| count > 0);
        let mut parts: Vec<_> = lost.map(|(count, noun)| counted(count, noun)).collect();
        parts.extend(self.has_other_text.then(|| "text that was not read as a game".into()));
        f.write_str(&listed(&parts, "and"))
    }
}

/// A game of the file that the result does not have word for word, without what reviews added to it.
struct Sought {
    pgn: String,
    likeness: Likeness,
    main_line: Vec<Play>,
    /// What the nearest version so far lacks of it.
    lacking: Cell<Option<Lacking>>,
}

fn for_each_game(mut result: &File, each: &mut dyn FnMut(&Game)) -> io::Result<()> {
    result.rewind()?;
    let mut reader = Reader::default();
    for batch in Batches::new(result) {
        let batch = batch?;
        batch.games().for_each(|piece| each(&reader.read(&batch, piece).game));
    }
    Ok(())
}

/// What one block of the file came to.
#[derive(Default)]
struct Comparison {
    /// The hashes of the texts that the result has too.
    kept: Vec<u64>,
    sought: Vec<Sought>,
    lost: usize,
    has_tags: bool,
}

impl Loss {
    /// Without a result, every game is lost. None if nothing is, or if the file holds no games; where
    /// it `may_be_any_text`, only tags show that it does.
    pub(super) fn find(
        file: &Library,
        result: Option<&File>,
        to: &Destination,
        may_be_any_text: bool,
    ) -> Result<Option<Self>, ScanError> {
        let hasher = RandomState::new();
        let (mut new_texts, mut new_keys) = (HashSet::new(), HashSet::new());
        if let Some(result) = result {
            for_each_game(result, &mut |game| {
                new_texts.insert(hasher.hash_one(to_pgn(game)));
                new_keys.extend(Likeness::of(game).keys());
            })?;
        }

        let sort_out = |mut texts: Texts| {
            let mut part = Comparison::default();
            while let Some(read) = texts.read_next()? {
                let game = &mut read.reading.game;
                part.has_tags |=
                    game.tags.iter().any(|(name, _)| name != "Result" && game.tags.known(name).is_some());
                Rename::apply(&to.renames, &mut game.tags);
                let text = hasher.hash_one(to_pgn(game));
                if new_texts.contains(&text) {
                    part.kept.push(text);
                    continue;
                }
                remove_review(game);
                let likeness = Likeness::of(game);
                if likeness.keys().iter().any(|key| new_keys.contains(key)) {
                    let main_line = game.plays_to(game.end());
                    part.sought.push(Sought {
                        pgn: to_pgn(game),
                        likeness,
                        main_line,
                        lacking: Cell::default(),
                    });
                } else {
                    part.lost += 1;
                }
            }
            Ok((part, texts.into_problems().has_lost_text))
        };
        let (mut loss, mut all) = (Self::default(), Comparison::default());
        let task = Task::default();
        let scanned = file.scan_texts(&Selection::default(), &task, sort_out, |(part, has_lost_text)| {
            all.kept.extend(part.kept);
            all.sought.extend(part.sought);
            all.has_tags |= part.has_tags;
            loss.games += part.lost;
            loss.has_other_text |= has_lost_text;
            Ok(())
        });
        match scanned {
            Err(ScanError::Source(SourceError::Empty(_) | SourceError::NoGames(_))) => return Ok(None),
            _ if may_be_any_text && !all.has_tags => return Ok(None),
            scanned => scanned?,
        }
        loss.has_other_text |= !task.unread_sources().is_empty();

        if let Some(result) = result
            && !all.sought.is_empty()
        {
            let kept: HashSet<_> = all.kept.into_iter().collect();
            let is_kept = |game: &Game| kept.contains(&hasher.hash_one(to_pgn(game)));
            find_versions(&all.sought, result, to.is_a_source(), &is_kept)?;
        }
        for sought in all.sought {
            let Some(Lacking { moves, notes, tags }) = sought.lacking.get() else {
                loss.games += 1;
                continue;
            };
            loss.within_games.moves += moves;
            loss.within_games.notes += notes;
            loss.within_games.tags += tags;
        }
        Ok((loss != Self::default()).then_some(loss))
    }
}

/// One game of the result may stand for several of the file only where they are surely copies. A job that
/// has read the file names each tag's value that it drops, and any other would drop it unseen.
fn find_versions(
    sought: &[Sought],
    result: &File,
    was_read: bool,
    is_kept_game: &dyn Fn(&Game) -> bool,
) -> io::Result<()> {
    let mut register = Register::default();
    sought.iter().for_each(|game| register.add(&game.likeness));
    let size = |lacking: &Lacking| lacking.moves + lacking.notes + lacking.tags;
    for_each_game(result, &mut |game| {
        let likeness = Likeness::of(game);
        let mut is_taken = is_kept_game(game);
        for index in register.near(&likeness, 0) {
            let old = &sought[index];
            if old.lacking.get() == Some(Lacking::default()) || old.likeness.contradicts(&likeness) {
                continue;
            }
            let certainty = old.likeness.fit(&likeness).map(|fit| fit.certainty);
            let is_version = certainty >= Some(Certainty::Likely)
                || (old.likeness.tags_key() == likeness.tags_key()
                    && game.reached_by(&old.main_line).is_some());
            if certainty == Some(Certainty::Sure) || (is_version && !is_taken) {
                let old_game = read_game(&old.pgn);
                let mut lacking = game.lacks(&old_game);
                lacking.tags += if was_read { 0 } else { game.tags.clone().merge(&old_game.tags).len() };
                is_taken |= lacking == Lacking::default();
                old.lacking.set(old.lacking.get().into_iter().chain([lacking]).min_by_key(size));
            }
        }
    })
}
