//! The ways through a library. Each works on all cores, and tells the task what could not be read.

use std::{any::Any, io, ops::ControlFlow, sync::Arc};

use rayon::prelude::*;

use super::{
    Found, Library, Member, Needs, ReadGame, ScanError, Selection, Texts, pass::Visit, stream::Streaming,
    texts::Copies, units::search_units,
};
use crate::{
    pgn::map_batches,
    task::{Progress, Stopped, Task},
};

/// A block's result. Hiding its type keeps the machinery of a scan from being compiled for each job.
pub(super) type Erased = Box<dyn Any + Send>;
pub(super) type Take<'a> = &'a mut dyn FnMut(Erased) -> Result<(), ScanError>;

/// Gives `scan` a way to hand results to `take`. A failure of that stops the scan, and is the result.
fn taking<T: 'static, E: From<ScanError>>(
    mut take: impl FnMut(T) -> Result<(), E>,
    scan: impl FnOnce(Take) -> Result<(), ScanError>,
) -> Result<(), E> {
    let mut taken = Ok(());
    let scanned = scan(&mut |result| {
        if let Ok(result) = result.downcast() {
            taken = take(*result);
        }
        if taken.is_ok() { Ok(()) } else { Err(Stopped.into()) }
    });
    taken?;
    Ok(scanned?)
}

impl Library {
    /// Runs `work` on the index of each block, and `take` on the results in the order of the sources.
    /// A source's unsaved games come after its stored ones.
    pub(crate) fn scan<T: Send + 'static, E: From<ScanError>>(
        &self,
        selection: &Selection,
        needs: Needs,
        task: &Task,
        work: impl Fn(&Found) -> T + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        taking(take, |take| self.scan_erased(selection, needs, task, &|found| Box::new(work(found)), take))
    }

    /// Adds up what the blocks' indexes hold, in any order.
    pub(super) fn fold<T: Default + Send + 'static>(
        &self,
        selection: &Selection,
        task: &Task,
        add: impl Fn(&mut T, &Found) + Sync,
        merge: fn(T, T) -> T,
    ) -> Result<T, ScanError> {
        let add = |mut sum: T, found: &Found| {
            add(&mut sum, found);
            sum
        };
        if !self.is_held() {
            let mut all = T::default();
            let take = |sum| {
                all = merge(std::mem::take(&mut all), sum);
                Ok::<_, ScanError>(())
            };
            self.scan(selection, Needs::ROWS, task, |found| add(T::default(), found), take)?;
            return Ok(all);
        }
        // The explorer comes here at every step, so it keeps one sum for each core and not each block.
        self.wait_until_indexed();
        let units = self.units_for(selection, task)?;
        let sums = units.par_iter().try_fold(T::default, |sum, unit| {
            task.check()?;
            Ok::<_, ScanError>(add(sum, &unit.found(selection)?))
        });
        let all = sums.try_reduce(T::default, |sum, more| Ok(merge(sum, more)))?;
        self.tell_of_held(selection, task)?;
        Ok(all)
    }

    /// Runs `work` on the text of the selected games, some at a time, and `take` on the results in order.
    pub(crate) fn scan_texts<T: Send + 'static, E: From<ScanError>>(
        &self,
        selection: &Selection,
        task: &Task,
        work: impl Fn(Texts) -> io::Result<T> + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        taking(take, |take| {
            self.scan_texts_erased(selection, task, &|texts| Ok(Box::new(work(texts)?)), take)
        })
    }

    /// Reads the selected games. `each` gathers some of them into a `T`, which `take` gets in order.
    /// The problems that it leaves in a reading go to the task.
    pub(crate) fn read_all<T: Default + Send + 'static, E: From<ScanError>>(
        &self,
        selection: &Selection,
        task: &Task,
        each: impl Fn(&mut T, ReadGame) -> io::Result<()> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |mut texts: Texts| {
            let mut part = T::default();
            while let Some(game) = texts.read_next()? {
                each(&mut part, game)?;
            }
            Ok((part, texts.into_problems()))
        };
        self.scan_texts(selection, task, work, |(part, problems)| {
            problems.tell(task);
            take(part)
        })
    }

    /// The same, where `each` adds to one list.
    pub(crate) fn gather<T: Send + 'static>(
        &self,
        selection: &Selection,
        task: &Task,
        each: impl Fn(&mut Vec<T>, ReadGame) + Sync,
    ) -> Result<Vec<T>, ScanError> {
        let mut all = Vec::new();
        let each = |part: &mut Vec<T>, game: ReadGame| {
            each(part, game);
            Ok(())
        };
        self.read_all(selection, task, each, |part| {
            all.extend(part);
            Ok::<_, ScanError>(())
        })?;
        Ok(all)
    }

    fn scan_erased(
        &self,
        selection: &Selection,
        needs: Needs,
        task: &Task,
        work: &(dyn Fn(&Found) -> Erased + Sync),
        take: Take,
    ) -> Result<(), ScanError> {
        // Copies are known only once every game has been seen.
        if !self.is_held() && !selection.filter.is_unique() {
            let work = &|member: &Member, Visit { block, .. }: Visit| {
                Ok(work(&Found::new(member, &block, block.extent.first, selection)?))
            };
            return self.stream(Streaming { selection, needs, task, work, take });
        }
        let library = self.hold(task)?;
        library.wait_until_indexed();
        let units = library.units_for(selection, task)?;
        for result in search_units(&units, selection, |_, found| Ok(work(&found))) {
            task.check()?;
            take(result?)?;
        }
        library.tell_of_held(selection, task)
    }

    fn scan_texts_erased(
        &self,
        selection: &Selection,
        task: &Task,
        work: &(dyn Fn(Texts) -> io::Result<Erased> + Sync),
        take: Take,
    ) -> Result<(), ScanError> {
        if !self.is_held() && !selection.filter.is_unique() {
            let work = &|member: &Member, visit: Visit| work(Texts::of_visit(member, visit, selection)?);
            return self.stream(Streaming { selection, needs: Needs::TEXT, task, work, take });
        }
        let library = self.hold(task)?;
        let matches = library.selected(selection, task)?;
        let copies = Arc::new(Copies::of(&library, selection, task)?);
        let mut done = 0;
        let mut taken = Ok(());
        let runs = library.runs(&matches).map(Ok);
        let work = |run| (<[_]>::len(run), Texts::of_run(&library, run, &copies).and_then(work));
        map_batches(runs, work, |(games, result)| {
            done += games;
            task.advance(|| Progress::new("", done, matches.len()));
            taken = if task.is_stopped() {
                Err(Stopped.into())
            } else {
                result.map_err(ScanError::Io).and_then(&mut *take)
            };
            if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        task.check()?;
        taken
    }
}
