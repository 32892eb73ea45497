//! The viewer line by line and in words, for screen readers. It drives the same `App`.

use std::io::{self, BufRead, Write};

use crossterm::event::KeyCode;
use shakmaty::Color;

use super::{Farewell, Runtime};
use crate::{
    app::{App, Dialog, Screen, StartItem},
    game::{NAGS, Score},
    library::Tally,
    pgn::printable,
    rules::{color_name, move_in_words, position_in_words},
};

const HELP: &str = "\
Type one thing on each line.
Enter, or next: one half-move forward. back: one back. first, last: the start or the end.
27 or 27b: go to that move. Nf3 or g1f3: play that move.
board: the position in words. moves: the legal moves. where: say this move again.
next-line: choose another line at a fork. return: back to the game. undo: undo.
engine: the best move and the score. threat, explorer and review speak too.
comment and words: add a comment.
list and words: the games that match. game and a number: open one. load and a name: open a file.
save and a name: save. quit: leave.
The viewer's other commands work too; keys lists them.";

const GAMES_LISTED: usize = 20;

/// What has been said, so that only news is told.
#[derive(Default, PartialEq)]
struct Told {
    screen: Option<Screen>,
    /// The study's revision, the cursor, and what would come next.
    place: Option<(u64, crate::game::SnapshotId, Option<crate::game::SnapshotId>)>,
}

fn about_move(app: &App) -> String {
    let (game, here, notes) = (&app.study.game, app.study.cursor(), app.study.notes());
    let words = |id: crate::game::SnapshotId| {
        game[id].origin.map(|(parent, play)| move_in_words(&game[parent].position, play))
    };
    let mut lines = vec![notes.prose_before(), words(here).unwrap_or("The start.".into())];
    lines.extend(game.variation_start(here).map(|_| "In a variation.".into()));
    lines.extend(
        NAGS.iter()
            .filter(|(nag, ..)| notes.nags.contains(nag))
            .map(|(.., meaning)| format!("Marked: {meaning}.")),
    );
    let judged = app.study.report().plies.get(app.study.line.ply()).filter(|judged| judged.id == here);
    lines.extend(judged.and_then(|judged| judged.verdict).map(|verdict| format!("{}.", verdict.name())));
    lines.push(notes.prose());
    lines.extend(notes.unread().map(|rest| format!("The rest could not be played: {rest}")));
    lines.extend(game.ending(here).map(|ending| format!("{ending}.")));
    if game[here].children().len() > 1 {
        let next = app.study.line.next().and_then(words).unwrap_or_default();
        lines.push(format!("A fork of {} lines. Next is {next}", game[here].children().len()));
    } else if here == game.end() && game.result().is_known() {
        lines.push(format!("The end of the game. The result is {}.", game.result()));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn about_list(app: &App) -> String {
    let rows = (0..GAMES_LISTED).map_while(|row| app.list_cells(row)).map(|row| {
        let [number, white, _, black, _, result, year, _, event] = row.cells;
        format!("Game {number}: {white} against {black}, {result}, {event} {year}\n")
    });
    format!(
        "{}{} games. Type game and a number, or list and words to filter.",
        rows.collect::<String>(),
        app.list_len()
    )
}

fn about_dialog(dialog: &Dialog) -> String {
    match dialog {
        Dialog::Menu(menu) => {
            let items = menu.items.iter().zip(1..).map(|(item, number)| {
                format!(
                    "{number}: {} {}\n",
                    item.label,
                    if item.detail.len() > 1 { item.detail.trim_matches(['‹', '›']) } else { "" }
                )
            });
            format!("{}. {}\n{}Type a number, or cancel.", menu.title, menu.text, items.collect::<String>())
        }
        Dialog::Prompt(prompt) => format!("{}. {}", prompt.title, prompt.hint),
        Dialog::Editor(editor) => format!("{}. Type a line to add.", editor.title),
        Dialog::Sheet(sheet) => format!("{}\n{}", sheet.title, sheet.text),
        Dialog::Overview(points, _) => points
            .iter()
            .fold("The turning points; type a move's number to go there.".into(), |text, (_, caption)| {
                text + "\n" + caption
            }),
        Dialog::Setup(_) => "The position editor needs the full screen. Type paste and a FEN.".into(),
    }
}

fn score_in_words(score: Score) -> String {
    match score {
        Score::Mate { winner, moves } => format!("{} mates in {moves}.", color_name(winner)),
        Score::Centipawns(cp) => format!(
            "{} leads by {:.1} pawns.",
            if cp < 0 { "Black" } else { "White" },
            f64::from(cp).abs() / 100.0
        ),
    }
}

/// What the panels would show. Each is said once, and then turned off.
fn answers(app: &mut App) -> Vec<String> {
    let (position, mut lines) = (app.study.position().clone(), Vec::new());
    if let Some(play) = app.hinted_move() {
        lines.push(format!(
            "{} Best is {}",
            app.score().map(score_in_words).unwrap_or_default(),
            move_in_words(&position, play)
        ));
        app.analyst.hint_at = None;
    }
    if app.analyst.shows_threat && !app.analyst.is_awaited() {
        let threat = position.passed().zip(app.threat().and_then(|threat| threat.best()));
        lines.push(format!(
            "The threat is {}",
            threat.map_or("the check itself.".into(), |(passed, play)| move_in_words(&passed, play))
        ));
        app.analyst.shows_threat = false;
    }
    if let Some(found) = app.explorer.found.as_ref().filter(|_| app.explorer.is_on) {
        lines.push(format!("{} games reached this position.", found.tally.games));
        lines.extend(found.moves.iter().take(8).map(|next| {
            let Tally { games, white, draws, black } = next.tally;
            format!(
                "{} {games} games: White won {white}, {draws} drawn, Black won {black}.",
                move_in_words(&position, next.play)
            )
        }));
        app.attempt(|app| app.run_line("explorer"));
    }
    if app.message.take_if(|message| message.text.starts_with("Reviewed with")).is_some() {
        let sides = [Color::White, Color::Black].map(|color| {
            format!("{}: {}.", color_name(color), app.study.report().side(&app.study.game, color))
        });
        lines.extend(
            sides
                .into_iter()
                .chain(["Type next-error to go through the errors, or learn to retry them.".into()]),
        );
    }
    lines
}

fn news(app: &mut App, told: &mut Told) -> Vec<String> {
    let mut lines = Vec::new();
    let place = (app.screen == Screen::Board)
        .then(|| (app.study.revision, app.study.cursor(), app.study.line.next()));
    let before = std::mem::replace(told, Told { screen: Some(app.screen), place });
    match app.screen {
        Screen::Start if before.screen != told.screen => {
            let names =
                app.start.items.iter().filter_map(|item| {
                    if let StartItem::Sample(name, _) = item { Some(*name) } else { None }
                });
            lines.push(format!(
                "Type load and a file, or load and a sample: {}.",
                names.collect::<Vec<_>>().join(", ")
            ));
        }
        Screen::List if before.screen != told.screen => lines.push(about_list(app)),
        Screen::Board if before.place != place => {
            let tags = &app.study.game.tags;
            let is_new_game = before.screen != told.screen
                || (app.study.line.ply() == 0
                    && before.place.map(|place| place.0) != Some(app.study.revision));
            lines.extend(
                is_new_game.then(|| format!("{}. {}", tags.title().replace('–', "against"), tags.occasion())),
            );
            lines.push(about_move(app));
        }
        _ => {}
    }
    lines.extend(answers(app));
    if !app.analyst.is_awaited() {
        lines.extend(
            app.training.as_mut().and_then(|training| training.feedback.take()).map(|(words, _)| words),
        );
        lines.extend(app.training_task().map(|(title, task)| format!("{title}. {task} Type stop to end.")));
    }
    lines.extend(app.message.take().map(|message| message.text));
    while let Some(dialog) = app.dialogs.last() {
        lines.push(about_dialog(dialog));
        if matches!(dialog, Dialog::Menu(_) | Dialog::Prompt(_) | Dialog::Editor(_)) {
            break;
        }
        app.dialogs.pop();
    }
    lines
}

/// Does what a line says. Some lines only ask for words.
fn obey(app: &mut App, line: &str, told: &mut Told) -> Option<String> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    match (app.dialogs.last(), word) {
        (Some(_), "cancel") => app.key(KeyCode::Esc.into()),
        (Some(Dialog::Menu(menu)), _) => {
            match line.parse::<usize>().ok().filter(|number| (1..=menu.items.len()).contains(number)) {
                Some(number) => {
                    app.click(crate::app::Click::Press(Some(crate::app::Target::Row(number - 1))))
                }
                None => line
                    .chars()
                    .take(1)
                    .map(KeyCode::Char)
                    .chain(line.is_empty().then_some(KeyCode::Enter))
                    .for_each(|code| app.key(code.into())),
            }
        }
        (Some(dialog), _) => {
            let closes = if matches!(dialog, Dialog::Editor(_)) { KeyCode::Esc } else { KeyCode::Enter };
            app.answer_prompt(line);
            app.key(closes.into());
        }
        (None, "help" | "?") => return Some(HELP.into()),
        (None, "board" | "position") => return Some(position_in_words(app.study.position())),
        (None, "where") => return Some(about_move(app)),
        (None, "moves") => {
            let moves = app.study.position().completions("", app.style());
            return Some(moves.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", "));
        }
        (None, "list") => {
            told.screen = None;
            app.attempt(|app| app.run_line("list"));
            app.filter_list(rest);
        }
        (None, "") if app.training.is_some() || app.is_engine_waiting() => app.attempt(App::proceed),
        (None, "" | "n" | "next")
            if rest.is_empty() && app.screen == Screen::Board && app.study.line.next().is_none() =>
        {
            return Some("This is the end of the line.".into());
        }
        (None, _) => app.attempt(|app| {
            app.run_line(match line.trim_start_matches(':') {
                "" | "n" | "next" => "forward",
                "p" | "previous" | "prev" => "back",
                "u" => "undo",
                "keys" => "help",
                "engine" | "eval" => "hint",
                line => line,
            })
        }),
    }
    None
}

pub(crate) fn run_plain(mut runtime: Runtime) -> io::Result<Farewell> {
    let (mut out, mut told) = (io::stdout(), Told::default());
    let mut say = |text: &str| writeln!(out, "{}", printable(text));
    say("plyback, in plain mode. Type help for the commands.")?;
    let mut lines = io::stdin().lock().split(b'\n');
    loop {
        if runtime.has_quit {
            runtime.app.message.iter().try_for_each(|message| say(&message.text))?;
            break;
        }
        // The engine's answer is told as a move of its own.
        runtime
            .act(|app| if app.list.is_searching { Vec::new() } else { news(app, &mut told) })
            .iter()
            .try_for_each(|line| say(line))?;
        let is_busy = |app: &App| {
            app.analyst.is_awaited()
                || (app.explorer.is_on && app.explorer.found.is_none())
                || app.list.is_searching
                || app.reviewing.progress.is_some()
        };
        if is_busy(&runtime.app) {
            let revision = runtime.app.study.revision;
            runtime.work_until(|app| !is_busy(app) || app.study.revision != revision);
            continue;
        }
        let Some(line) = lines.next().transpose()? else { break };
        runtime.games_up_to(usize::MAX);
        let words = runtime
            .act(|app| obey(app, printable(String::from_utf8_lossy(&line).trim()).as_ref(), &mut told));
        words.iter().try_for_each(|words| say(words))?;
    }
    Ok(runtime.farewell(false))
}
