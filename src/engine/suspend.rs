//! Ctrl-Z. Engines have process groups of their own, which the terminal's signal does not reach, so
//! plyback pauses them before it stops and lets them go on when it is resumed.

use std::{
    io,
    process::Child,
    sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, getpgrp, getsid, kill_current_process_group, kill_process_group};
use signal_hook::{
    consts::{SIGSTOP, SIGTSTP},
    iterator::Signals,
    low_level::raise,
};

/// The signal takes far less time than this to reach the thread that handles it.
const LONGEST_DELIVERY: Duration = Duration::from_secs(2);

struct State {
    engine_groups: Vec<Pid>,
    signals_handled: u64,
}

/// It stays locked for as long as plyback is stopped.
static STATE: Mutex<State> = Mutex::new(State { engine_groups: Vec::new(), signals_handled: 0 });
static HANDLED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn add_engine(engine: &Child) {
    watch_for_ctrl_z();
    state().engine_groups.push(Pid::from_child(engine));
}

pub(super) fn remove_engine(engine: &Child) {
    state().engine_groups.retain(|&group| group != Pid::from_child(engine));
}

/// Does what Ctrl-Z does outside raw mode: stops plyback, its engines and any script that started it.
/// Returns once they are resumed.
pub(crate) fn suspend() -> io::Result<()> {
    let is_watched = watch_for_ctrl_z();
    let state = state();
    let handled_before = state.signals_handled;
    kill_current_process_group(Signal::TSTP)?;
    if is_watched {
        drop(
            HANDLED
                .wait_timeout_while(state, LONGEST_DELIVERY, |state| state.signals_handled == handled_before),
        );
    }
    Ok(())
}

/// Starts the handler once, and returns whether it runs. Without it Ctrl-Z still stops plyback itself.
fn watch_for_ctrl_z() -> bool {
    static IS_WATCHED: OnceLock<bool> = OnceLock::new();
    *IS_WATCHED.get_or_init(|| {
        let Ok(mut signals) = Signals::new([SIGTSTP]) else { return false };
        thread::spawn(move || signals.forever().for_each(|_| stop_until_resumed()));
        true
    })
}

fn stop_until_resumed() {
    let mut state = state();
    if can_be_resumed() {
        signal_engines(&state, Signal::STOP);
        let _ = raise(SIGSTOP);
        signal_engines(&state, Signal::CONT);
    }
    state.signals_handled += 1;
    HANDLED.notify_all();
}

fn signal_engines(state: &State, signal: Signal) {
    for &group in &state.engine_groups {
        let _ = kill_process_group(group, signal);
    }
}

/// A terminal that runs plyback directly has no shell to type `fg` in. Any program ignores Ctrl-Z there.
fn can_be_resumed() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}
