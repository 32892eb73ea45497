//! Syzygy endgame tables: the exact result of every move, under the fifty-move rule.

mod probe;
mod result;

#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use shakmaty::{Chess, Color, Move, Position as _};
use shakmaty_syzygy::{AmbiguousWdl, Dtz, Metric, ProbeError, SyzygyError, Wdl};
use walkdir::WalkDir;

use super::Analysis;
use crate::{
    order::OrderBy,
    rules::{Play, Position},
};

pub(crate) use probe::{Probe, ProbedMove};
pub(crate) use result::{EXACT_DEPTH, TableResult, is_exact};

/// How many half-moves of perfect play an analysis shows.
const LINE_PLIES: usize = 8;
/// A folder that was named by mistake may have a whole disk below it.
const FOLDER_DEPTH: usize = 4;
/// In half-moves.
const FIFTY_MOVES: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TableError {
    #[error("the folder of endgame tables {} cannot be read: {cause}", folder.display())]
    Unreadable { folder: PathBuf, cause: String },
    #[error("the folder {} holds no Syzygy tables (.rtbw and .rtbz files)", .0.display())]
    Empty(PathBuf),
    #[error("the endgame table {} is missing", .0.display())]
    Missing(PathBuf),
    #[error("the endgame table {} is damaged: {cause}", file.display())]
    Damaged { file: PathBuf, cause: String },
    #[error("the endgame tables have no position {0}")]
    NotCovered(&'static str),
}

/// One folder of tables. A table is opened when it is first needed, and threads may share them.
#[derive(Debug)]
pub(crate) struct Tablebase {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    folder: PathBuf,
    /// Where the table of each name was found.
    files: HashMap<OsString, PathBuf>,
    /// The files that are named like tables and cannot be any, each with the reason.
    rejected: HashMap<PathBuf, String>,
    /// The pieces of the largest table, sound or not.
    most_pieces: usize,
    told: Mutex<Vec<TableError>>,
}

impl Tablebase {
    pub(crate) fn open(folder: &Path) -> Result<Self, TableError> {
        let unreadable =
            |error: io::Error| TableError::Unreadable { folder: folder.to_owned(), cause: error.to_string() };
        let mut tables = shakmaty_syzygy::Tablebase::new();
        let mut rejected = HashMap::new();
        let mut most_pieces = 0;
        let mut files = HashMap::new();
        // The usual download has a folder for each kind of table, such as 3-4-5-wdl and 3-4-5-dtz.
        for entry in WalkDir::new(folder).follow_links(true).max_depth(FOLDER_DEPTH).sort_by_file_name() {
            let file = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) if error.depth() == 0 => return Err(unreadable(error.into())),
                Err(error) => error.path().unwrap_or(folder).to_owned(),
            };
            let pieces = file.file_stem().map_or(0, |name| name.len().saturating_sub("v".len()));
            match tables.add_file(&file) {
                Ok(()) => {}
                // The file is not named like a table.
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => continue,
                Err(error) => _ = rejected.insert(file.clone(), error.to_string()),
            }
            files.insert(file.file_name().unwrap_or_default().to_owned(), file);
            most_pieces = most_pieces.max(pieces);
        }
        if most_pieces == 0 {
            return Err(TableError::Empty(folder.to_owned()));
        }
        Ok(Self { tables, folder: folder.to_owned(), files, rejected, most_pieces, told: Mutex::default() })
    }

    /// Whether the folder should know the position. If so, a failed probe is worth telling of.
    fn covers(&self, position: &Position) -> bool {
        let is_small = |chess: &Chess| chess.board().occupied().count() <= self.most_pieces;
        position.as_chess().is_some_and(|chess| is_small(chess) && chess.castles().is_empty())
    }

    /// The result of a position and of each of its moves.
    pub(crate) fn probe(&self, position: &Position) -> Result<Probe, TableError> {
        let chess = position.as_chess().ok_or(TableError::NotCovered("of this variant"))?;
        if chess.board().occupied().count() > 7 {
            return Err(TableError::NotCovered("with more than seven pieces"));
        }
        let dtz = self.tables.probe_dtz(chess).map_err(|error| self.named(error, chess))?;
        let moves = chess.legal_moves().into_iter().map(|legal| self.probe_move(chess, legal));
        let probe = Probe::new(chess, dtz.ignore_rounding().0, moves.collect::<Result<_, _>>()?);
        if probe.result.sign() != dtz.signum() {
            let file = self.file(&material_name(chess), Metric::Wdl);
            let cause = "it disagrees with itself, or with a table that it leads to".into();
            return Err(TableError::Damaged { file, cause });
        }
        Ok(probe)
    }

    fn probe_move(&self, position: &Chess, played: Move) -> Result<ProbedMove, TableError> {
        let mut after = position.clone();
        after.play_unchecked(played);
        let play = Play::Move(played);
        if after.is_checkmate() {
            return Ok(ProbedMove { play, result: TableResult::Win, dtz: 1, mates: true });
        }
        let (result, dtz) = if played.is_zeroing() {
            let theirs =
                self.tables.probe_wdl_after_zeroing(&after).map_err(|error| self.named(error, &after))?;
            (TableResult::from(-theirs), Dtz::before_zeroing(-theirs))
        } else {
            let theirs = self.tables.probe_dtz(&after).map_err(|error| self.named(error, &after))?;
            let counted = match AmbiguousWdl::from_dtz_and_halfmoves(theirs, after.halfmoves()) {
                AmbiguousWdl::MaybeWin if !self.ends_in_time(&after)? => Wdl::CursedWin,
                AmbiguousWdl::MaybeLoss if !self.ends_in_time(&after)? => Wdl::BlessedLoss,
                certain => certain.after_zeroing(),
            };
            (TableResult::from(-counted), (-theirs.ignore_rounding()).add_plies_saturating(1))
        };
        Ok(ProbedMove { play, result, dtz: dtz.0, mates: false })
    }

    /// Whether best play mates, captures or moves a pawn before the fifty-move rule applies. Most
    /// tables count whole moves, so at the very limit only playing it out can tell.
    fn ends_in_time(&self, position: &Chess) -> Result<bool, TableError> {
        let mut position = position.clone();
        while position.halfmoves() < FIFTY_MOVES {
            let best = self.tables.best_move(&position).map_err(|error| self.named(error, &position))?;
            let Some((played, _)) = best else { break };
            if played.is_zeroing() {
                return Ok(true);
            }
            position.play_unchecked(played);
        }
        Ok(position.is_checkmate())
    }

    /// The tables' answer in the form of an engine's, with a line for every move; see [`is_exact`].
    /// An engine's own answer, if it is given, lends its mate, or its choice among drawing moves.
    /// Each fault of the tables goes to `tell` once.
    pub(crate) fn consult(
        &self,
        position: &Position,
        engine: Option<&Analysis>,
        tell: impl FnOnce(TableError),
    ) -> Option<Analysis> {
        if !self.covers(position) {
            return None;
        }
        let probe = self.probe(position).map_err(|fault| self.tell_once(fault, tell)).ok()?;
        let mut analysis = probe.as_analysis(position.turn(), engine);
        if let Some(best) = analysis.lines.first_mut().filter(|best| best.score.mate().is_none())
            && let [first] = best.plays[..]
        {
            let mut position = position.after(first);
            while best.plays.len() < LINE_PLIES
                && position.ending().is_none()
                && let Some(next) =
                    self.probe(&position).ok().and_then(|probe| Some(probe.moves.first()?.play))
            {
                best.plays.push(next);
                position.play(next);
            }
        }
        Some(analysis)
    }

    fn tell_once(&self, fault: TableError, tell: impl FnOnce(TableError)) {
        if let Ok(mut told) = self.told.lock()
            && !told.contains(&fault)
        {
            told.push(fault.clone());
            tell(fault);
        }
    }

    fn file(&self, material: &str, metric: Metric) -> PathBuf {
        let extension = match metric {
            Metric::Wdl => "rtbw",
            Metric::Dtz => "rtbz",
        };
        let name = OsString::from(format!("{material}.{extension}"));
        self.files.get(&name).cloned().unwrap_or_else(|| self.folder.join(name))
    }

    fn absent(&self, file: PathBuf) -> TableError {
        match self.rejected.get(&file) {
            Some(cause) => TableError::Damaged { file, cause: cause.clone() },
            None => TableError::Missing(file),
        }
    }

    fn named(&self, error: SyzygyError, position: &Chess) -> TableError {
        match error {
            SyzygyError::Castling => TableError::NotCovered("in which a side may still castle"),
            // This only means that no sound table in the folder is so large.
            SyzygyError::TooManyPieces => self.absent(self.file(&material_name(position), Metric::Wdl)),
            SyzygyError::MissingTable { metric, material } => {
                self.absent(self.file(&material.to_string(), metric))
            }
            SyzygyError::ProbeFailed { metric, material, error } => {
                let cause = match *error {
                    ProbeError::Read { error } => error.to_string(),
                    ProbeError::Magic { .. } => "it does not start like a Syzygy table".into(),
                    ProbeError::CorruptedTable { .. } => "its contents make no sense".into(),
                };
                TableError::Damaged { file: self.file(&material.to_string(), metric), cause }
            }
        }
    }
}

/// The name of a position's table, such as `KRvKP`. The side with more pieces, or dearer ones, is first.
fn material_name(position: &Chess) -> String {
    let mut sides = Color::ALL.map(|color| {
        let pieces = position.board().material_side(color).zip_role().into_iter().rev();
        pieces.flat_map(|(role, count)| std::iter::repeat_n(role, count.into())).collect::<Vec<_>>()
    });
    sides.order_by(|first, second| (second.len(), second).cmp(&(first.len(), first)));
    sides.map(|roles| roles.into_iter().map(|role| role.upper_char()).collect::<String>()).join("v")
}
