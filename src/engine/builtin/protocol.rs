//! The engine's side of UCI. This thread only reads commands, so that `stop` and `isready` are always heard.

use std::{
    sync::{atomic::Ordering, mpsc},
    thread,
};

use super::session::{Searches, Session};

/// Each ply holds several move lists, which the usual 2 MB would barely fit.
const STACK_BYTES: usize = 16 << 20;

/// Answers commands until `quit` or their end. At their end, a search that has a limit is finished first.
pub(crate) fn serve(commands: impl Iterator<Item = String>, reply: &(dyn Fn(String) + Sync)) {
    let searches = Searches::default();
    thread::scope(|scope| {
        let (outbox, inbox) = mpsc::channel::<String>();
        let work = || {
            let mut session = Session::new(&searches, reply);
            inbox.into_iter().for_each(|command| session.obey(&command));
        };
        let worker = match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(worker) => worker,
            Err(error) => return reply(format!("info string cannot search: {error}")),
        };
        let mut ordered = 0;
        for command in commands {
            // PowerShell starts what it pipes with a byte order mark.
            let command = command.trim_start_matches('\u{feff}');
            let name = command.split_whitespace().next().unwrap_or_default();
            match name {
                "stop" | "quit" => searches.stopped.store(ordered, Ordering::Relaxed),
                "go" | "ucinewgame" => searches.overtaken.store(ordered, Ordering::Relaxed),
                // An idle engine answers after it has set up its hash, and a searching one at once.
                "isready" if searches.finished.load(Ordering::Relaxed) < ordered => {
                    reply("readyok".into());
                    continue;
                }
                _ => {}
            }
            if name == "quit" {
                break;
            }
            ordered += usize::from(name == "go");
            // The worker ends only after this thread has dropped the sender.
            let _ = outbox.send(command.into());
            worker.thread().unpark();
        }
        searches.overtaken.store(ordered, Ordering::Relaxed);
        worker.thread().unpark();
    });
}
