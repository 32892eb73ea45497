//! The viewer's one way to do work beside the keys.

use std::{
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use crate::task::{Event, Task};

/// Has the event loop run a function, and then update and draw.
pub(crate) type Waker = Arc<dyn Fn(Box<dyn FnOnce() + Send>) + Send + Sync>;

/// Hands a result over to the event loop.
pub(crate) type Sender<T> = Arc<dyn Fn(T) + Send + Sync>;

/// Work under way. Dropping this stops the work, so an answer that nobody wants any more never arrives.
pub(crate) struct Running<T> {
    pub(crate) task: Task,
    results: mpsc::Receiver<T>,
}

impl<T> Running<T> {
    /// The next result that has arrived.
    pub(crate) fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.task.stop();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtExit {
    /// For work that writes files or runs engines, neither of which may outlive the viewer.
    Wait,
    Abandon,
}

pub(crate) struct Workers {
    wake: Waker,
    awaited_at_exit: Vec<(Task, JoinHandle<()>)>,
}

impl Workers {
    pub(crate) fn new(wake: Waker) -> Self {
        Self { wake, awaited_at_exit: Vec::new() }
    }

    /// Runs `work` on a thread. It may send any number of results, which arrive between two keys.
    pub(crate) fn start<T: Send + 'static>(
        &mut self,
        at_exit: AtExit,
        work: impl FnOnce(&Task, &Sender<T>) + Send + 'static,
    ) -> Running<T> {
        let (sender, results) = mpsc::channel();
        let wake = Arc::clone(&self.wake);
        let send: Sender<T> = Arc::new(move |result| {
            let sender = sender.clone();
            wake(Box::new(move || _ = sender.send(result)));
        });
        Running { task: self.spawn(at_exit, Box::new(move |task| work(task, &send))), results }
    }

    fn spawn(&mut self, at_exit: AtExit, work: Box<dyn FnOnce(&Task) + Send>) -> Task {
        let wake = Arc::clone(&self.wake);
        let task = Task::new(move |event| {
            if let Event::Progress(_) = event {
                wake(Box::new(|| ()));
            }
        });
        let own = task.clone();
        let thread = thread::spawn(move || work(&own));
        self.awaited_at_exit.retain(|(_, thread)| !thread.is_finished());
        if at_exit == AtExit::Wait {
            self.awaited_at_exit.push((task.clone(), thread));
        }
        task
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.awaited_at_exit.iter().for_each(|(task, _)| task.stop());
        for (_, thread) in self.awaited_at_exit.drain(..) {
            let _ = thread.join();
        }
    }
}
