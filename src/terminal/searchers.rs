//! Searching the list and exploring, each on a thread of its own.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Sender},
    },
    thread,
};

use super::runtime::Post;
use crate::{
    app::{ExplorerAnswer, ExplorerJob, SearchJob},
    library::{Collection, Opener, Searched, explore, search},
    pgn::Source,
    rules::Position,
};

type Job = Box<dyn FnOnce() + Send>;

/// A thread that, of the jobs waiting for it, runs only the newest.
#[derive(Default)]
struct NewestJob(Option<Sender<Job>>);

impl NewestJob {
    fn run(&mut self, job: impl FnOnce() + Send + 'static) {
        let jobs = self.0.get_or_insert_with(|| {
            let (jobs, inbox) = mpsc::channel::<Job>();
            thread::spawn(move || {
                while let Ok(oldest) = inbox.recv() {
                    inbox.try_iter().last().unwrap_or(oldest)();
                }
            });
            jobs
        });
        let _ = jobs.send(Box::new(job));
    }
}

/// The explorer's own file, kept open between steps.
type Reference = Mutex<Option<Arc<dyn Collection>>>;

pub(super) struct Searchers {
    post: Post,
    list: NewestJob,
    explorer: NewestJob,
    reference: Arc<Reference>,
}

/// Passes progress on only when it has grown by a whole percent, as each report costs a frame.
fn each_percent(report: impl Fn(f64) + Sync) -> impl Fn(f64) + Sync {
    let told = AtomicU32::new(0);
    move |progress| {
        let percent = (100.0 * progress) as u32;
        if told.fetch_max(percent, Ordering::Relaxed) < percent {
            report(progress);
        }
    }
}

fn open_reference(kept: &Reference, path: PathBuf, opener: &Opener) -> Result<Searched, String> {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|collection| collection.source().path() != Some(&path) || !collection.is_intact());
    if kept.is_none() {
        let opened = Source::find(&path).and_then(|source| opener.open(source, || ()));
        *kept = Some(opened.map_err(|error| error.to_string())?);
    }
    Ok(Searched { collection: kept.clone(), ..Searched::default() })
}

fn answer(
    mut job: ExplorerJob,
    reference: Option<Searched>,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<ExplorerAnswer, String> {
    let sources = reference.as_ref().map_or(&job.games.sources[..], std::slice::from_ref);
    let at = |position: &Position| explore(sources, &job.filter.clone().reaching(position.clone()), progress);
    let found = at(&job.position)?;
    let mut left_at = None;
    if found.tally.games == 0 {
        let is_known = |position: &Position| at(position).is_ok_and(|found| found.tally.games > 0);
        left_at = Some(job.earlier.partition_point(is_known)).filter(|&ply| ply > 0);
    }
    job.games.recount();
    Ok(ExplorerAnswer { found, left_at, games: reference.is_none().then_some(job.games) })
}

impl Searchers {
    pub(super) fn new(post: Post) -> Self {
        Self { post, list: NewestJob::default(), explorer: NewestJob::default(), reference: Arc::default() }
    }

    pub(super) fn search(&mut self, job: SearchJob) {
        let post = self.post.clone();
        let SearchJob { generation, mut games, filter, order } = job;
        self.list.run(move || {
            let progress =
                each_percent(|progress| post.act(move |app| app.search_advanced(generation, progress)));
            let found = search(&games.sources, &filter, order, &progress);
            games.recount();
            post.act(move |app| app.searched(generation, games, found));
        });
    }

    pub(super) fn explore(&mut self, job: ExplorerJob, opener: Opener) {
        let post = self.post.clone();
        let kept = Arc::clone(&self.reference);
        self.explorer.run(move || {
            let generation = job.generation;
            let progress =
                each_percent(|progress| post.act(move |app| app.explorer_advanced(generation, progress)));
            let reference =
                job.reference.clone().map(|path| open_reference(&kept, path, &opener)).transpose();
            let answer = reference.and_then(|reference| answer(job, reference, &progress));
            post.act(move |app| app.explored(generation, answer));
        });
    }
}
