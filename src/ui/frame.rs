//! The rows around every screen: the title, the status line and the key hints.

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{BOLD, CHOSEN, Canvas, Ink, take_bottom, take_top},
    dialogs::input_line,
    text::{games, grouped, wrap},
};
use crate::app::{App, Dialog, Panel, PromptKind, Screen, Target};

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App) {
    title(canvas, take_top(&mut area, 1), app);
    let mut foot = take_bottom(&mut area, 2);
    let command = app.dialogs.last().and_then(|dialog| match dialog {
        Dialog::Prompt(prompt) if matches!(prompt.kind, PromptKind::Command | PromptKind::Palette) => {
            Some(prompt)
        }
        _ => None,
    });
    let mut status = take_top(&mut foot, 1);
    if let Some(prompt) = command {
        canvas.put(&mut status, canvas.span(":", Ink::Accent));
        input_line(canvas, status, &prompt.input);
    } else if !app.entry.text.is_empty() {
        entry(canvas, status, app);
    } else if let Some(fault) =
        app.list.fault.as_ref().filter(|_| app.screen == Screen::List && app.message.is_none())
    {
        canvas.line(status, canvas.span(fault, Ink::Bad));
    } else if let Some(message) = &app.message {
        // A long message takes the hints' row, and then the rows above.
        let lines = wrap(&crate::pgn::printable(&message.text), area.width);
        let rows = (lines.len() as u16).clamp(1, 4);
        let style = if message.is_error { canvas.ink(Ink::Bad).patch(BOLD) } else { BOLD };
        let place = Rect { y: status.y - rows.saturating_sub(2), height: rows, ..status };
        for (row, line) in place.rows().zip(lines) {
            canvas.line(row, Span::styled(super::text::padded(&line, row.width.into()), style));
        }
        if rows > 1 {
            return;
        }
    }
    hints(canvas, foot, app);
}

fn title(canvas: &mut Canvas, mut row: Rect, app: &App) {
    canvas.put(&mut row, Span::styled(" plyback ", canvas.ink(Ink::Accent).patch(CHOSEN).patch(BOLD)));
    canvas.put(&mut row, " ".into());
    if app.screen == Screen::Start {
        return canvas.line(row, canvas.span("Replay, study and analyse chess games", Ink::Faint));
    }
    let (document, tags) = (&app.document, &app.study.game.tags);
    if app.has_unsaved_work() {
        canvas.put_right(&mut row, canvas.span("● unsaved", Ink::Accent));
    }
    if app.screen == Screen::List {
        canvas.put(&mut row, Span::styled(document.name(), BOLD));
        return canvas.line(row, canvas.span(format!("  {}", games(document.len())), Ink::Faint));
    }
    let place = match (document.len(), document.removed.contains(&document.slot)) {
        (..=1, _) => String::new(),
        (_, true) => " · to be removed".into(),
        (count, _) => format!(" · {}/{}", grouped(document.number(document.slot)), grouped(count)),
    };
    let name = super::text::clipped(document.name(), usize::from(row.width) / 4);
    canvas.put_right(&mut row, canvas.span(name + &place, Ink::Faint));
    canvas.put(&mut row, Span::styled(tags.known("Title").map_or_else(|| tags.title(), str::to_owned), BOLD));
    canvas.line(row, canvas.span(format!("  {}", tags.occasion()), Ink::Faint));
}

/// What is being typed, and the legal moves that it could become.
fn entry(canvas: &mut Canvas, mut row: Rect, app: &App) {
    let (text, found) = (&app.entry.text, app.completions());
    let is_number = text.parse::<crate::rules::MoveNumber>().is_ok();
    let label = if is_number {
        "Go to move ".into()
    } else {
        format!("{} ", app.study.position().move_number().dotted())
    };
    canvas.put(&mut row, canvas.span(label, Ink::Accent));
    canvas.put(&mut row, Span::styled(text, BOLD));
    canvas.drawn.cursor = Some(row.as_position());
    canvas.put(&mut row, "   ".into());
    let words: Vec<_> = found.into_iter().map(|(_, word)| word).collect();
    let note = match app.study.position().parse_move(text, app.style().language) {
        _ if is_number => "Enter jumps; add b for Black's move".into(),
        Ok(play) if words.is_empty() => app.study.position().spell(play, app.style()),
        Err(_) if words.is_empty() => "no legal move starts so".into(),
        _ => words.join("  "),
    };
    canvas.line(row, canvas.span(note, if words.is_empty() { Ink::Faint } else { Ink::Side }));
}

/// A hint's key, its word, and what a click on it does.
type Hint = (String, &'static str, Option<Target>);

fn board_hints(app: &App) -> Vec<Hint> {
    let command = |name: &'static str, word| (app.keymap.hint(name), word, Some(Target::Command(name)));
    let plain = |keys: &str, word| (keys.to_owned(), word, None);
    let mut hints = match app.focus {
        _ if !app.entry.text.is_empty() => {
            vec![key(KeyCode::Enter, "go"), key(KeyCode::Tab, "complete"), key(KeyCode::Esc, "cancel")]
        }
        _ if app.training.is_some() => vec![
            plain("Nf3", "try a move"),
            key(KeyCode::Enter, "answer, next"),
            command("hint", "hint"),
            key(KeyCode::Esc, "end"),
        ],
        Some((Panel::Engine, _)) => vec![
            plain("↑↓", "line"),
            plain("←→", "preview"),
            key(KeyCode::Enter, "add as a variation"),
            key(KeyCode::Esc, "back"),
        ],
        Some((Panel::Explorer, _)) => vec![
            plain("↑↓", "choose"),
            key(KeyCode::Enter, "play"),
            plain("←→", "step"),
            command("games-here", "games"),
            command("explorer", "close"),
        ],
        None if app.study.seats.is_some_and(|seats| seats.are_both_engines()) => vec![
            command("autoplay", if app.is_engine_waiting() { "go on" } else { "pause" }),
            plain("←→", "step"),
            command("play", "end…"),
            command("w", "save"),
        ],
        None if app.study.seats.is_some() => {
            let example = if app.study.position().size() == (8, 8) { "e4" } else { "b2b3" };
            vec![
                plain(example, "or click to move"),
                command("undo", "take back"),
                command("hint", "hint"),
                command("play", "resign…"),
                command("w", "save"),
            ]
        }
        None => {
            let mut hints = vec![
                plain("←→", "step"),
                plain("27⏎", "jump"),
                plain(if app.study.position().size() == (8, 8) { "Nf3⏎" } else { "b2b3⏎" }, "try"),
            ];
            let is_aside = app.study.game.variation_start(app.study.cursor()).is_some();
            hints.extend(is_aside.then(|| command("return", "to game")));
            hints.extend(app.has_unsaved_work().then(|| command("w", "save")));
            hints.extend(app.analyst.is_on.then(|| command("panel", "lines")));
            hints.extend((app.document.len() > 1).then(|| command("list", "list")));
            let more = [
                ("engine", "engine"),
                ("review", "review"),
                ("edit", "edit"),
                ("autoplay", if app.autoplay.is_on { "pause" } else { "autoplay" }),
                ("flip", "flip"),
                ("jump", "jumps"),
                ("overview", "overview"),
                ("explorer", "explorer"),
                ("share", "share"),
                ("play", "play on"),
                ("commands", "commands"),
            ];
            hints.extend(more.map(|(name, word)| command(name, word)));
            hints
        }
    };
    hints.extend(
        [command("menu", "menu"), command("help", "help")].into_iter().filter(|_| app.entry.text.is_empty()),
    );
    hints
}

fn key(code: KeyCode, word: &'static str) -> Hint {
    (if code == KeyCode::Enter { "Enter".into() } else { code.to_string() }, word, Some(Target::Key(code)))
}

fn hints(canvas: &mut Canvas, mut row: Rect, app: &App) {
    let plain = |keys: &str, word| (keys.to_owned(), word, None);
    let (enter, escape, help) =
        (|word| key(KeyCode::Enter, word), |word| key(KeyCode::Esc, word), key(KeyCode::Char('?'), "help"));
    let mut hints = match (app.dialogs.last(), app.screen) {
        (Some(Dialog::Menu(_)), _) => vec![plain("↑↓", "or a number"), enter("choose"), escape("close")],
        (Some(Dialog::Prompt(prompt)), _) if prompt.kind == PromptKind::Text => {
            vec![enter("done"), escape("cancel")]
        }
        (Some(Dialog::Prompt(_)), _) => {
            vec![key(KeyCode::Tab, "complete"), plain("↑↓", "choose"), enter("go"), escape("cancel")]
        }
        (Some(Dialog::Editor(_)), _) => vec![escape("keep and close"), enter("new line")],
        (Some(Dialog::Sheet(_)), _) => {
            vec![plain("↑↓ Space", "scroll"), plain(":", "search commands"), escape("close")]
        }
        (Some(Dialog::Setup(_)), _) => vec![enter("done"), escape("cancel")],
        (Some(Dialog::Overview(..)), _) => {
            vec![plain("←→", "or a number"), enter("go there"), escape("close")]
        }
        (None, Screen::Start) => {
            let letters = [('o', "open a file"), ('n', "new game"), (',', "settings"), ('q', "quit")];
            [plain("↑↓", "choose"), enter("open")]
                .into_iter()
                .chain(letters.map(|(c, word)| key(KeyCode::Char(c), word)))
                .chain([help])
                .collect()
        }
        (None, Screen::List) => vec![
            plain("↑↓", "choose"),
            enter("open"),
            key(KeyCode::Tab, "sort"),
            plain("←→", "reverse"),
            plain(":q", "quit"),
            escape("clear, menu"),
            help,
        ],
        (None, Screen::Board) => board_hints(app),
    };
    // The last two, the menu and the help, always stay.
    let width = |hints: &[Hint]| {
        hints.iter().map(|(keys, word, _)| keys.chars().count() + word.chars().count() + 3).sum::<usize>()
    };
    while width(&hints) > usize::from(row.width) + 2 && hints.len() > 2 {
        hints.remove(hints.len() - 3);
    }
    for (keys, word, target) in hints {
        let keys = canvas.put(&mut row, canvas.span(keys, Ink::Accent));
        let word = canvas.put(&mut row, canvas.span(format!(" {word}"), Ink::Faint));
        super::canvas::take_left(&mut row, 2);
        target.inspect(|&target| canvas.hit(keys.union(word), target));
    }
}
