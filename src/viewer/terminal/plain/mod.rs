//! The viewer line by line and in words, for screen readers. It reads out the same view that the
//! screen draws, and gives the same commands.

mod news;
mod words;

use std::{
    io::{self, BufRead, Write},
    thread,
};

use self::news::Told;
use super::{
    Runtime,
    input::watch_signals,
    runtime::{Exit, Wake},
};
use crate::{
    rules::position_in_words,
    text::printable,
    viewer::{app::App, context::Request, view::Body},
};

const HELP: &str = "\
Type one thing on each line.
Enter, or next: one half-move forward. back: one back. first, last: the start or the end.
27 or 27b: go to that move. Nf3 or g1f3: play that move. e4 e5 nf3: play several.
board: the position in words. moves: the legal moves. where: say this move again.
next-line: choose another line at a fork. return: back to the game. undo: undo.
engine: the best move and the score. threat, explorer, when, why and review speak too.
comment and words: add a comment.
list and words: the games that match. game and a number: open one. open and a name: open a file. switch: another open file.
catch-up: from your new games to cards. people: you and your pupils. jobs: report, prepare, teach.
save and a name: save. quit: leave.
The viewer's other commands work too; keys lists them.";

/// The answer to a line that only asks for words.
fn reply(app: &App, line: &str) -> Option<String> {
    let view = app.view();
    if matches!(line, "help" | "?") {
        return Some(HELP.into());
    }
    let Body::Board(board) = &view.body else {
        return matches!(line, "board" | "position" | "where" | "moves").then(|| "Open a game first".into());
    };
    let is_at_end = board.open.line.next().is_none() && board.excursion.is_none();
    match line {
        "board" | "position" => Some(position_in_words(board.position())),
        "where" => Some(words::about_move(board)),
        "moves" => {
            let moves = board.position().completions("", view.settings.style);
            Some(moves.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", "))
        }
        "" | "n" | "next" if is_at_end && !board.awaits_enter => Some("This is the end of the line.".into()),
        _ => None,
    }
}

/// Does what a line says, and returns the words that it asked for.
fn obey(app: &mut App, line: &str, told: &mut Told) -> Option<String> {
    let view = app.view();
    let awaits_enter = matches!(&view.body, Body::Board(board) if board.awaits_enter);
    let has_dialog = view.dialog.is_some();
    if has_dialog {
        if line == "cancel" {
            app.cancel()
        } else {
            app.answer(line)
        }
        return None;
    }
    if let Some(reply) = reply(app, line) {
        return Some(reply);
    }
    let line = line.trim_start_matches(':');
    if line.split(' ').next() == Some("list") {
        told.forget_list();
    }
    let command = match line {
        "" if awaits_enter => {
            app.proceed();
            return None;
        }
        "" | "n" | "next" => "forward",
        "p" | "previous" | "prev" => "back",
        "u" => "undo",
        "keys" => "help",
        "engine" | "eval" | "hint" => {
            told.forget_hint();
            "hint"
        }
        _ => line,
    };
    app.request(Request::Line(command.into()));
    None
}

/// Reads out what is new, and closes what has had its say.
fn tell_news(runtime: &mut Runtime, told: &mut Told) -> Vec<String> {
    let news = told.news(&runtime.app.view());
    let mut lines = news.lines;
    runtime.app.update(|app| app.context.message = None);
    loop {
        let view = runtime.app.view();
        let (Some(dialog), None) = (view.dialog, view.waiting) else { break };
        lines.push(dialog.words());
        if dialog.takes_a_line() {
            return lines;
        }
        runtime.app.update(App::cancel);
    }
    for panel in news.panels_to_close {
        runtime.app.update(|app| app.close_panel(panel));
    }
    lines
}

fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

/// None at the end of the input. A thread reads the line, so that a signal can end the wait for it.
fn next_line(runtime: &mut Runtime, told: &mut Told) -> io::Result<Option<String>> {
    let wakes = runtime.wakes.clone();
    thread::spawn(move || {
        let line = io::stdin().lock().split(b'\n').next().transpose();
        wakes.send(line.map_or(Wake::Interrupt, Wake::Line))
    });
    loop {
        match runtime.wait(None) {
            Ok(Wake::Line(line)) => return Ok(line.map(|bytes| String::from_utf8_lossy(&bytes).into())),
            Ok(Wake::Interrupt) | Err(_) => return Err(io::ErrorKind::Interrupted.into()),
            Ok(wake) => {
                let had_clock = runtime.app.until_next_figure().is_some();
                runtime.take(wake);
                // A flag falls while nothing is typed.
                if had_clock && runtime.app.until_next_figure().is_none() {
                    tell_news(runtime, told).iter().try_for_each(|line| say(line))?;
                }
            }
        }
    }
}

fn converse(runtime: &mut Runtime) -> io::Result<()> {
    let mut told = Told::default();
    say("plyback, in plain mode. Type help for the commands.")?;
    runtime.list_all_games();
    runtime.count_cards_now();
    while !runtime.is_leaving() {
        for line in tell_news(runtime, &mut told) {
            say(&line)?;
        }
        // The engine's move is told as soon as it comes, even if there is more to wait for.
        if runtime.app.is_waiting() {
            while runtime.app.is_waiting() && !told.has_news(&runtime.app.view()) && runtime.take_answer(None)
            {
            }
            continue;
        }
        let Some(line) = next_line(runtime, &mut told)? else { break };
        let line = printable(line.trim());
        if let Some(words) = runtime.app.update(|app| obey(app, &line, &mut told)) {
            say(&words)?;
        }
        runtime.list_all_games();
    }
    runtime.app.view().message.map_or(Ok(()), |message| say(&message.text))
}

pub(crate) fn run_plain(mut runtime: Runtime) -> io::Result<Exit> {
    watch_signals(runtime.wakes.clone())?;
    // A signal during the wait for a line, or the loss of the terminal, is an interruption.
    if converse(&mut runtime).is_err() {
        runtime.interrupt();
    }
    Ok(runtime.exit())
}
