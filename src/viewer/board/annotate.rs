//! Comments, symbols and marks.

use strum::VariantArray;

use super::Board;
use crate::{
    game::{Brush, CommentPlace, Mark, NAGS, Notes, SnapshotId},
    review::{Story, prose_in_style},
    rules::{Play, Position},
    text::shortened,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Editing, Editor, Menu, Prompt, Sheet},
        workspace::{MoveRef, Revision},
    },
};

const MARKS_USAGE: &str =
    "Arrows such as e2e4 and squares such as d5, with red, yellow, blue or green; none removes them all";

fn prose_at(notes: &Notes, place: CommentPlace) -> String {
    if place == CommentPlace::BeforeMove { notes.prose_before() } else { notes.prose() }
}

fn edit_notes(context: &mut Context, at: MoveRef, change: impl FnOnce(&mut Notes)) -> Done {
    context.workspace.change_at(at)?.edit(|edit| edit.notes(at.snapshot, change));
    Ok(())
}

/// A comment while it is being typed. It is in the game from the first letter, so that the journal
/// has it. Each letter replaces the last edit, so that one undo takes it all.
struct TypedSign {
    at: MoveRef,
    place: CommentPlace,
    original: String,
    /// The game's revision after the draft was last written.
    written_at: Option<Revision>,
}

impl TypedSign {
    fn update(&mut self, context: &mut Context, text: &str, editing: Editing) -> Done {
        let open = context.workspace.change_at(self.at)?;
        let had_draft = self.written_at.is_some();
        if self.written_at.take() == Some(open.revision()) {
            let here = open.cursor();
            open.undo();
            open.go(here);
        }
        let wanted = if editing == Editing::Cancelled { &self.original } else { text.trim() };
        if prose_at(open.game()[self.at.snapshot].notes(), self.place) != wanted {
            open.edit(|edit| edit.notes(self.at.snapshot, |notes| notes.set_prose(self.place, wanted)));
            self.written_at = Some(open.revision());
        }
        if editing == Editing::Cancelled && had_draft {
            // If another edit came between two letters, cancelling took an edit of its own.
            let way_back =
                context.key_for(if self.written_at.is_some() { Command::Undo } else { Command::Redo });
            context.say(format!("The comment is as it was; {way_back} brings back what you typed"));
        }
        Ok(())
    }
}

/// Reads marks and colours in any order. A colour belongs to the marks before it, or if the line
/// starts with one, to the marks after it.
fn read_marks(text: &str, position: &Position) -> Result<Vec<Mark>, String> {
    let brush_named = |word: &str| {
        Brush::VARIANTS.iter().copied().find(|brush| brush.into_str().starts_with(&word.to_lowercase()))
    };
    let words: Vec<_> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let colours_lead = words.first().is_some_and(|first| brush_named(first).is_some());
    if colours_lead
        && words.len() > 1
        && let Some(last) = words.last().filter(|last| brush_named(last).is_some())
    {
        return Err(format!(
            "'{last}' colours nothing: put every colour before its marks, or every one after"
        ));
    }
    let mut marks: Vec<Mark> = Vec::new();
    let mut coloured = 0;
    let mut leading = None;
    for word in words {
        if let Some(brush) = brush_named(word) {
            if colours_lead {
                leading = Some(brush);
            } else {
                marks[coloured..].iter_mut().for_each(|mark| mark.brush = brush);
            }
            coloured = marks.len();
            continue;
        }
        let is_on_board = |square| position.squares().any(|own| own == square);
        let squares = word.replace('-', "");
        let mark = Mark::parse(&squares).or_else(|| Mark::parse(&squares.to_lowercase()));
        let mark = mark.filter(|mark| is_on_board(mark.from) && is_on_board(mark.to));
        let mark = mark.ok_or_else(|| format!("'{word}' is no mark. {MARKS_USAGE}"))?;
        marks.push(Mark { brush: leading.unwrap_or(mark.brush), ..mark });
    }
    if marks.is_empty() { Err(MARKS_USAGE.into()) } else { Ok(marks) }
}

fn toggle_marks(context: &mut Context, at: MoveRef, text: &str) -> Done {
    if text == "none" {
        return edit_notes(context, at, |notes| notes.set_marks(&[]));
    }
    let marks = read_marks(text, &context.workspace.change_at(at)?.game()[at.snapshot].position)?;
    edit_notes(context, at, |notes| {
        for mark in marks {
            notes.toggle_mark(mark);
        }
    })
}

impl Board {
    pub(crate) fn edit_menu(&mut self, context: &mut Context) -> Done {
        let notes = [Command::Comment, Command::CommentBefore, Command::Nag, Command::Mark, Command::Tag];
        let tree = [
            Command::Promote,
            Command::Demote,
            Command::Mainline,
            Command::Delete,
            Command::Cut,
            Command::Replace,
            Command::NullMove,
            Command::Diagram,
            Command::AddPuzzle,
            Command::Setup,
        ];
        context.open_dialog(Menu::new("Edit").commands(&context.keymap, &[&notes[..], &tree[..]].concat()))
    }

    /// With text, adds it to the comment; with none, opens the editor on it.
    pub(crate) fn comment(&mut self, context: &mut Context, place: CommentPlace, text: &str) -> Done {
        let at = self.here(context)?;
        let style = context.style();
        let open = context.workspace.change_at(at)?;
        let place = if at.snapshot == SnapshotId::ROOT { CommentPlace::AfterMove } else { place };
        let original = prose_at(open.notes(), place);
        if !text.is_empty() {
            return edit_notes(context, at, |notes| {
                notes.set_prose(place, format!("{original}\n{text}").trim())
            });
        }
        let label = open.game().label(at.snapshot, style);
        let title = match place {
            _ if at.snapshot == SnapshotId::ROOT => "Introduction".into(),
            CommentPlace::BeforeMove => format!("Comment before {label}"),
            CommentPlace::AfterMove => format!("Comment after {label}"),
        };
        let mut draft = TypedSign { at, place, original: original.clone(), written_at: None };
        context.open_dialog(Editor::new(title, &original, move |context, text, editing| {
            draft.update(context, text, editing)
        }))
    }

    pub(crate) fn nag(&mut self, context: &mut Context, typed: &str) -> Done {
        let at = self.here(context)?;
        if at.snapshot == SnapshotId::ROOT {
            return Err("A symbol belongs to a move: step to one first".into());
        }
        if !typed.is_empty() {
            let named = NAGS.iter().find(|(_, symbol, _)| *symbol == typed).map(|&(nag, ..)| nag);
            let nag = named.or(typed.trim_start_matches('$').parse().ok());
            let nag = nag.ok_or_else(|| format!("'{typed}' is no symbol; :nag alone lists them"))?;
            return edit_notes(context, at, |notes| notes.toggle_nag(nag));
        }
        let present = &self.open(context)?.notes().nags;
        let mut menu = Menu::new("Symbol");
        for (nag, symbol, meaning) in NAGS {
            let toggle = move |context: &mut Context| edit_notes(context, at, |notes| notes.toggle_nag(nag));
            menu = menu.item(format!("{symbol:<3}{meaning}"), toggle);
            menu = menu.detail(if present.contains(&nag) { "✓" } else { "" });
        }
        context.open_dialog(menu)
    }

    /// Gives the move just played from `before` the sign that it was typed with, as in `Nxf7!?`.
    pub(super) fn sign_as_typed(
        &mut self,
        context: &mut Context,
        before: &Position,
        play: Play,
        word: &str,
    ) -> Done {
        let sign = &word[word.trim_end_matches(['!', '?']).len()..];
        let Some(&(nag, ..)) = NAGS.iter().find(|(_, symbol, _)| *symbol == sign) else { return Ok(()) };
        let open = self.open(context)?;
        let game = open.game();
        let is_here = game[open.cursor()]
            .origin
            .is_some_and(|(parent, played)| played == play && game[parent].position == *before);
        if !is_here || open.notes().nags.contains(&nag) {
            return Ok(());
        }
        edit_notes(context, self.here(context)?, |notes| notes.toggle_nag(nag))
    }

    pub(crate) fn draw_mark(&mut self, context: &mut Context, mark: Mark) -> Done {
        edit_notes(context, self.here(context)?, |notes| notes.toggle_mark(mark))
    }

    pub(crate) fn mark(&mut self, context: &mut Context, text: &str) -> Done {
        let at = self.here(context)?;
        if !text.is_empty() {
            return toggle_marks(context, at, text);
        }
        context.open_dialog(Prompt::new("Arrows and marks", MARKS_USAGE, move |context, text| {
            if text.is_empty() { Ok(()) } else { toggle_marks(context, at, text) }
        }))
    }

    pub(crate) fn toggle_diagram(&mut self, context: &mut Context) -> Done {
        edit_notes(context, self.here(context)?, Notes::toggle_diagram)?;
        let is_wanted = self.open(context)?.notes().wants_diagram();
        context.said(if is_wanted {
            "A book or worksheet will have this position"
        } else {
            "No diagram here"
        })
    }

    pub(crate) fn show_problems(&mut self, context: &mut Context) -> Done {
        let mut paragraphs = Vec::new();
        for problem in &self.open(context)?.problems {
            let place = format!("Line {}, column {}", problem.line, problem.column);
            paragraphs.push(format!(
                "# {place}\n{}\n  {}",
                problem.message,
                shortened(&problem.excerpt[0], 70)
            ));
        }
        if paragraphs.is_empty() {
            return context.said("This game was read without a problem");
        }
        context.open_dialog(Sheet::new("Problems in the file", paragraphs.join("\n\n")))
    }

    /// Enter mends a broken game, or shows the whole of a comment or of the game's story.
    pub(crate) fn proceed(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let notes = open.notes();
        if notes.broken_line().is_some() && open.game().unplayable.is_none() {
            return self.replace(context, "");
        }
        let story = open.story().filter(|_| open.cursor() == SnapshotId::ROOT);
        let mut paragraphs = story.map(|story| whole_story(story, context)).unwrap_or_default();
        paragraphs.extend([notes.prose_before(), prose_in_style(notes, context.style())]);
        paragraphs.extend(notes.unread().map(|rest| format!("Not read: {rest}")));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        if !paragraphs.is_empty() {
            let title = open.game().label(open.cursor(), context.style());
            context.open_dialog(Sheet::new(&title, paragraphs.join("\n\n")))?;
        }
        Ok(())
    }
}

/// How a reviewed game went, each of its moments, and the keys that lead there.
fn whole_story(Story { summary, moments, praise }: &Story, context: &Context) -> Vec<String> {
    let [overview, departure] =
        [Command::Overview, Command::Departure].map(|command| context.key_for(command));
    let keys = format!(
        "{overview} shows the game in diagrams. {departure} goes to where it left the book or your repertoire."
    );
    let paragraphs = [summary].into_iter().chain(moments.iter().map(|moment| &moment.text)).chain(praise);
    paragraphs.map(|text| context.style().applied_to(text)).chain([keys]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_colours_come_in_any_order() {
        for (typed, meant) in [
            ("e2e4", "green e2e4"),
            ("e2e4 red", "red e2e4"),
            ("red e2e4", "red e2e4"),
            ("e2-e4 d5 red f7 b a1", "red e2e4, red d5d5, blue f7f7, green a1a1"),
            ("red e2e4, d5 yellow g1f3", "red e2e4, red d5d5, yellow g1f3"),
            ("Rd4 E2E4 b4", "red d4d4, green e2e4, green b4b4"),
        ] {
            let marks = read_marks(typed, &Position::default()).unwrap();
            let spell = |mark: &Mark| format!("{} {}{}", mark.brush.into_str(), mark.from, mark.to);
            let spelled: Vec<_> = marks.iter().map(spell).collect();
            assert_eq!(spelled.join(", "), meant);
        }
        assert!(read_marks("e2e4 pink", &Position::default()).unwrap_err().starts_with("'pink'"));
    }
}
