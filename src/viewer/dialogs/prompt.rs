//! A line of text to type, with suggestions.

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::{Margin, Rect};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::{
    NARROWEST, accept_or_cancel, as_sentence,
    command_search::{is_unfinished, matching_commands},
    moved, room_for,
    suggestions::{Suggestion, among, paths},
    usual_width,
};
use crate::{
    store::FileKind,
    text::printable,
    viewer::{
        canvas::{BORDERS, Canvas, Ink, centred, framed, input_line, more, scrolled, take_top, wrapped},
        command::Command,
        context::{Context, Dialog, Done, Request},
        keymap::Keymap,
        pointer::Target,
        remark::Hint,
    },
};

const LONGEST_PASTE: usize = 10_000;
const SUGGESTIONS_IN_WORDS: usize = 3;

type TextAction = Box<dyn Fn(&mut Context, &str) -> Done>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PromptKind {
    /// Any text, which Tab may complete from what is known.
    Text,
    /// One of the known names.
    Name,
    /// A file to read.
    Source,
    /// A name that may be new, so that only Tab completes it.
    Path(FileKind),
    Command,
}

pub(crate) fn open_command_line(context: &mut Context) -> Done {
    let prompt = Prompt::new("Commands", "", |context, line| context.request(Request::Line(line.into())));
    Prompt { kind: PromptKind::Command, ..prompt }.open(context)
}

pub(crate) struct Prompt {
    title: String,
    hint: String,
    kind: PromptKind,
    input: Input,
    known: Vec<Suggestion>,
    suggestions: Vec<Suggestion>,
    selected: Option<usize>,
    on_enter: TextAction,
}

/// Types pasted text into a line.
pub(crate) fn paste_into(input: &mut Input, text: &str) {
    for c in printable(text.trim()).chars().take(LONGEST_PASTE) {
        input.handle(InputRequest::InsertChar(if c == '\n' { ' ' } else { c }));
    }
}

impl Prompt {
    pub(crate) fn new(
        title: impl Into<String>,
        hint: impl Into<String>,
        on_enter: impl Fn(&mut Context, &str) -> Done + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            hint: hint.into(),
            kind: PromptKind::Text,
            input: Input::default(),
            known: Vec::new(),
            suggestions: Vec::new(),
            selected: None,
            on_enter: Box::new(on_enter),
        }
    }

    /// Asks for the argument of a command, and then runs it. An empty answer does nothing.
    pub(crate) fn for_command(command: Command, title: &str, hint: &str) -> Self {
        Self::new(title, hint, move |context, argument| {
            if argument.is_empty() { Ok(()) } else { context.then_run_with(command, argument) }
        })
    }

    /// Asks for a name. Enter alone takes the usual one, unless that is empty.
    pub(crate) fn for_name(
        title: &str,
        usual: &str,
        then: impl Fn(&mut Context, &str) -> Done + 'static,
    ) -> Self {
        let offer = if usual.is_empty() { String::new() } else { format!(", or just Enter for {usual}") };
        let usual = usual.to_owned();
        Self::new(title, format!("Type a name{offer}"), move |context, typed| {
            match if typed.is_empty() { &usual } else { typed } {
                "" => Err("Type a name".into()),
                name => then(context, name),
            }
        })
    }

    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Tab completes from these, and any other text is taken as it is.
    pub(crate) fn suggesting(self, known: Vec<Suggestion>) -> Self {
        Self { known, ..self }
    }

    /// The answer is one of these, so Enter takes the only one that fits.
    pub(crate) fn open_among(self, context: &mut Context, known: Vec<Suggestion>) -> Done {
        Self { kind: PromptKind::Name, known, ..self }.open(context)
    }

    /// For a file that is to be read.
    pub(crate) fn open_for_file(self, context: &mut Context) -> Done {
        Self { kind: PromptKind::Source, ..self }.open(context)
    }

    /// For a file that is to be written. A name that only starts like another's must not replace that.
    pub(crate) fn open_for_new_file(self, context: &mut Context) -> Done {
        self.open_for_path(context, FileKind::Games)
    }

    pub(crate) fn open_for_path(self, context: &mut Context, kind: FileKind) -> Done {
        Self { kind: PromptKind::Path(kind), ..self }.open(context)
    }

    /// Whether its text may name a file, or a command that does.
    pub(crate) fn reaches_files(&self) -> bool {
        !matches!(self.kind, PromptKind::Text | PromptKind::Name)
    }

    pub(crate) fn holding(self, text: &str) -> Self {
        Self { input: text.into(), ..self }
    }

    fn is_command_line(&self) -> bool {
        self.kind == PromptKind::Command
    }

    fn suggest(&mut self, context: &Context) {
        let typed = self.input.value();
        self.selected = None;
        self.suggestions = match self.kind {
            PromptKind::Text | PromptKind::Name => among(&self.known, typed),
            PromptKind::Source => paths(context, typed, FileKind::Games, true),
            PromptKind::Path(kind) => paths(context, typed, kind, false),
            PromptKind::Command => matching_commands(context, typed),
        };
    }

    /// The only suggestion, where what is typed is no answer by itself.
    fn only_choice(&self, context: &Context) -> Option<String> {
        let ([only], typed) = (&self.suggestions[..], self.input.value().trim()) else { return None };
        let is_taken = match self.kind {
            PromptKind::Text | PromptKind::Path(_) => false,
            PromptKind::Name => true,
            PromptKind::Source => context.workspace.sources_named(typed).is_err(),
            PromptKind::Command => is_unfinished(context, typed, only),
        };
        (is_taken && !typed.is_empty()).then(|| only.text.clone())
    }

    /// Opens the prompt with fresh suggestions for its text.
    pub(crate) fn open(mut self, context: &mut Context) -> Done {
        self.suggest(context);
        context.open_dialog(self)
    }

    /// The chosen suggestion, or for a path as much as all of them share.
    fn completion(&self) -> Option<String> {
        let mut completion = self.suggestions.get(self.selected.unwrap_or(0))?.text.clone();
        let has_paths = matches!(self.kind, PromptKind::Source | PromptKind::Path(_));
        if has_paths && self.selected.is_none() {
            for suggestion in &self.suggestions {
                while !suggestion.text.starts_with(&completion) {
                    completion.pop();
                }
            }
        }
        // Names that differ in their case may share less than was typed.
        let is_shorter = has_paths && completion.len() < self.input.value().len();
        Some(if is_shorter { self.input.value().into() } else { completion })
    }

    fn move_selection(&mut self, code: KeyCode) {
        self.selected = match self.selected {
            Some(selected) => moved(selected, self.suggestions.len(), code),
            None => (!self.suggestions.is_empty()).then_some(0),
        };
    }

    fn accept(self, context: &mut Context) -> Done {
        let chosen = self.selected.and_then(|_| self.completion()).or_else(|| self.only_choice(context));
        // A folder, or a command that needs more, is only typed in.
        if let Some(start) = chosen.as_ref().filter(|text| text.ends_with(['/', ' '])) {
            return self.holding(start).open(context);
        }
        let text = printable(chosen.as_deref().unwrap_or(self.input.value()).trim()).into_owned();
        let done = (self.on_enter)(context, &text);
        if done.is_err() {
            context.open_dialog(self)?;
        }
        done
    }

    fn choose(self, context: &mut Context, row: usize) -> Done {
        Self { selected: Some(row), ..self }.accept(context)
    }
}

const MOST_SHOWN: usize = 8;

fn suggestions(canvas: &mut Canvas, area: Rect, prompt: &Prompt) {
    let top = scrolled(0, prompt.selected.unwrap_or(0), prompt.suggestions.len(), area.height.into());
    for (row, (index, suggestion)) in area.rows().zip(prompt.suggestions.iter().enumerate().skip(top)) {
        let text = suggestion.text.as_str();
        let slash = text.trim_end_matches('/').rfind('/').filter(|_| prompt.reaches_files());
        let name = slash.map_or(text, |slash| &text[slash + 1..]);
        if prompt.is_command_line() {
            let name = format!("{name:<14} ");
            canvas.line(row, vec![canvas.span(name, Ink::Side), suggestion.help.as_str().into()]);
        } else {
            let mut rest = row;
            canvas.put_right(&mut rest, canvas.span(&suggestion.help, Ink::Faint));
            canvas.line(rest, canvas.span(name, Ink::Side));
        }
        canvas.hit(row, Target::Row(index));
        if prompt.selected == Some(index) {
            canvas.highlight(row.outer(Margin::new(1, 0)));
        }
    }
    more(canvas, area, top, prompt.suggestions.len());
}

fn draw(canvas: &mut Canvas, room: Rect, width: u16, prompt: &Prompt) {
    let fixed_rows = wrapped(&prompt.hint, width.min(room.width) - BORDERS).len() + 3;
    let most_listed = if prompt.reaches_files() { MOST_SHOWN } else { MOST_SHOWN.min(prompt.known.len()) };
    // The top stays where it is while the list grows and shrinks.
    let mut area = centred(room, width, (fixed_rows + most_listed) as u16);
    area.height = area.height.min((fixed_rows + most_listed.min(prompt.suggestions.len())) as u16);
    let mut inside = framed(canvas, area, &prompt.title);
    canvas.paragraph(&mut inside, &prompt.hint, canvas.ink(Ink::Faint));
    let mut row = take_top(&mut inside, 1);
    canvas.put(&mut row, canvas.span("› ", Ink::Accent));
    input_line(canvas, row, &prompt.input);
    suggestions(canvas, inside, prompt);
}

/// The matching commands, just above the command line.
fn commands(canvas: &mut Canvas, room: Rect, prompt: &Prompt) {
    if prompt.suggestions.is_empty() {
        return;
    }
    let height = (prompt.suggestions.len().min(usize::from(room.height / 2)) + 2) as u16;
    let area = Rect { y: room.bottom() - height, height, width: room.width.min(80), ..room };
    let inside = framed(canvas, area, &prompt.title);
    suggestions(canvas, inside, prompt);
}

impl Dialog for Prompt {
    fn key(mut self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done {
        match key.code {
            KeyCode::Enter => return self.accept(context),
            KeyCode::Backspace if self.is_command_line() && self.input.value().is_empty() => return Ok(()),
            KeyCode::Tab => match self.completion() {
                Some(text) if text != self.input.value() => return self.holding(&text).open(context),
                _ => self.move_selection(KeyCode::Down),
            },
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => {
                self.move_selection(key.code)
            }
            _ => {
                if self.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value) {
                    return self.open(context);
                }
            }
        }
        context.open_dialog(*self)
    }

    fn paste(mut self: Box<Self>, context: &mut Context, text: &str) -> Done {
        paste_into(&mut self.input, text);
        self.open(context)
    }

    fn answer(self: Box<Self>, context: &mut Context, line: &str) -> Done {
        if line.is_empty() {
            return self.accept(context);
        }
        let mut prompt = self.holding(line);
        prompt.suggest(context);
        prompt.accept(context)
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        if !self.reaches_files() && self.known.is_empty() {
            return accept_or_cancel(Vec::new(), "done");
        }
        accept_or_cancel(vec![Hint::key(KeyCode::Tab, "complete"), Hint::plain("↑↓", "choose")], "go")
    }

    fn command_line(&self) -> Option<&Input> {
        self.is_command_line().then_some(&self.input)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, beside: Rect) {
        let width = usual_width(beside);
        match self.kind {
            PromptKind::Command => commands(canvas, room_for(NARROWEST, body, beside), self),
            _ => draw(canvas, room_for(width, body, beside), width, self),
        }
    }

    fn words(&self) -> String {
        let offered = self
            .suggestions
            .iter()
            .filter(|suggestion| !suggestion.help.is_empty())
            .take(SUGGESTIONS_IN_WORDS);
        let offered: String =
            offered.map(|Suggestion { text, help, .. }| format!("\n{text}: {help}")).collect();
        format!("{} {}{offered}", as_sentence(&self.title), self.hint)
    }
}
