//! Searching, exploring and reviewing, each on a thread of its own.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
};

use super::runtime::Post;
use crate::{
    app::{Exploring, ReviewJob, Searching},
    library::{Cache, Catalog, Exploration, Library},
    pgn::Source,
    review::{Progress, Reviewer},
    store::Slot,
};

type Job = Box<dyn FnOnce() + Send>;

/// A thread that, of the jobs waiting for it, runs only the newest.
#[derive(Default)]
struct Newest(Option<Sender<Job>>);

impl Newest {
    fn run(&mut self, job: impl FnOnce() + Send + 'static) {
        let jobs = self.0.get_or_insert_with(|| {
            let (jobs, inbox) = mpsc::channel::<Job>();
            thread::spawn(move || inbox.iter().for_each(|job| inbox.try_iter().last().unwrap_or(job)()));
            jobs
        });
        let _ = jobs.send(Box::new(job));
    }
}

pub(super) struct Workers {
    post: Post,
    searcher: Newest,
    explorer: Newest,
    /// The explorer's own file, kept open between steps.
    reference: Arc<Mutex<Option<Arc<Library>>>>,
    reviews: Vec<(Arc<AtomicBool>, JoinHandle<()>)>,
}

/// The catalog with its moves, telling of each further percent of the first reading.
fn with_lines(library: &Arc<Library>, report: impl Fn(f64)) -> Result<Catalog, String> {
    let mut told = 0.0;
    let catalog = library.catalog_with_lines(|progress| {
        if progress >= told + 0.01 {
            told = progress;
            report(progress);
        }
    });
    catalog.map_err(|error| library.source.unreadable(error).to_string())
}

fn open_reference(
    kept: &Mutex<Option<Arc<Library>>>,
    path: PathBuf,
    cache: Cache,
) -> Result<Arc<Library>, String> {
    let mut kept = kept.lock().map_err(|error| error.to_string())?;
    let open = || {
        Source::find(&path)
            .and_then(|source| Library::open(source, cache, None, || ()))
            .map_err(|error| error.to_string())
    };
    let library = kept
        .take()
        .filter(|library| library.source.path() == Some(&path) && library.is_unchanged())
        .map_or_else(open, Ok)?;
    Ok(Arc::clone(kept.insert(library)))
}

/// With no game in the position, also the ply at which the line left them.
fn explore(catalog: &Catalog, job: &Exploring) -> (Exploration, Option<usize>) {
    let at =
        |position: &crate::rules::Position| catalog.explore(&job.filters.clone().reaching(position.clone()));
    let found = at(&job.position);
    let left_at = (found.tally.games == 0)
        .then(|| job.earlier.partition_point(|position| at(position).tally.games > 0));
    (found, left_at.filter(|&ply| ply > 0))
}

impl Workers {
    pub(super) fn new(post: Post) -> Self {
        Self {
            post,
            searcher: Newest::default(),
            explorer: Newest::default(),
            reference: Arc::default(),
            reviews: Vec::new(),
        }
    }

    pub(super) fn search(
        &mut self,
        Searching { generation, query, order }: Searching,
        library: Option<Arc<Library>>,
    ) {
        let post = self.post.clone();
        self.searcher.run(move || {
            let catalog = match library {
                Some(library) if query.needs().lines => with_lines(&library, |progress| {
                    post.act(move |app| app.list.progress = app.list.is_searching.then_some(progress))
                }),
                library => Ok(library.map(|library| library.catalog()).unwrap_or_default()),
            };
            let matches = catalog.map(|catalog| catalog.search(&query, order));
            post.act(move |app| app.searched(generation, matches));
            let _ = post.0.send(super::runtime::Wake::Listed);
        });
    }

    pub(super) fn explore(&mut self, job: Exploring, library: Option<Arc<Library>>, cache: Cache) {
        let (post, kept) = (self.post.clone(), Arc::clone(&self.reference));
        self.explorer.run(move || {
            let is_open_file = |path: &PathBuf| {
                library.as_ref().and_then(|own| own.source.path()?.canonicalize().ok())
                    == path.canonicalize().ok().or(Some(PathBuf::new()))
            };
            let reference = job
                .reference
                .clone()
                .filter(|path| !is_open_file(path))
                .map(|path| open_reference(&kept, path, cache));
            let library = reference.unwrap_or(library.ok_or("any games: no file is open".into()));
            let catalog = library.and_then(|library| {
                with_lines(&library, |progress| post.act(move |app| app.explorer.progress = Some(progress)))
            });
            let answer = catalog.map(|catalog| explore(&catalog, &job));
            post.act(move |app| app.explored(job.generation, answer));
        });
    }

    pub(super) fn review(&mut self, job: ReviewJob, library: Option<Arc<Library>>) {
        let (post, stop) = (self.post.clone(), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&stop);
        self.reviews.retain(|(_, thread)| !thread.is_finished());
        self.reviews.push((flag, thread::spawn(move || review(job, library, &stop, &post))));
    }

    pub(super) fn stop_review(&self) {
        self.reviews.iter().for_each(|(stop, _)| stop.store(true, Ordering::Relaxed));
    }
}

/// Waits for the reviews' engines to be gone.
impl Drop for Workers {
    fn drop(&mut self) {
        self.stop_review();
        self.reviews.drain(..).for_each(|(_, thread)| _ = thread.join());
    }
}

fn review(job: ReviewJob, library: Option<Arc<Library>>, stop: &AtomicBool, post: &Post) {
    // A review fills every core, so it gives way to the keys. On Linux a priority belongs to one
    // thread, and passes to the engines that it starts.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    let ReviewJob { generation, engine, nodes, games: open, whole_file } = job;
    let stored = library
        .filter(|_| whole_file)
        .into_iter()
        .flat_map(|library| (0..).map_while(move |index| library.read(index).ok().flatten()));
    let stored = stored
        .enumerate()
        .map(|(index, reading)| (Slot::Stored(index), Some(reading.game).filter(|_| !reading.refused)));
    let stored = stored.map(|(slot, game)| (slot, open.get(&slot).cloned().unwrap_or(game)));
    let others = open.clone().into_iter().filter(|(slot, _)| !whole_file || matches!(slot, Slot::Added(_)));
    let games = stored.chain(others).filter_map(|(slot, game)| Some((slot, game?)));
    let mut name = String::from("the engine");
    let outcome = Reviewer { engine, nodes, stop }.run(games, |progress| match progress {
        Progress::Engine(own) => name = own,
        Progress::Position(done, all) => post.act(move |app| app.review_advanced(generation, done, all)),
        Progress::Done(slot, game, findings) => {
            post.act(move |app| app.game_reviewed(generation, slot, *game, findings))
        }
    });
    post.act(move |app| app.review_ended(generation, outcome.map(|()| name)));
}
