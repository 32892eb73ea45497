//! A game's moves, comments and variations as plain HTML, which reads well where no script runs.

use std::{
    collections::HashMap,
    fmt::{self, Write},
};

use shakmaty::Color;

use super::markup::Escaped;
use crate::{
    game::{Game, NAGS, SnapshotId, Step},
    picture::{Scene, Theme, assembly},
    review::{Story, saved_explanation, without_explanation},
    rules::Style,
};

/// A place in the text, by the move next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NotePlace {
    Before(SnapshotId),
    After(SnapshotId),
}

pub(super) enum Medium {
    /// Each move carries its position, for a script to show.
    Board,
    /// The markup of each diagram, by its place.
    Paper(HashMap<NotePlace, String>),
}

/// Variations deeper than `deepest_indent` go in parentheses: there is no room to indent them, and
/// browsers limit nesting.
pub(super) fn movetext(game: &Game, style: Style, medium: Medium, deepest_indent: usize) -> String {
    let mut writer =
        Writer { game, style, medium, deepest_indent, text: String::new(), depth: 0, needs_number: true };
    // Writing to a string does not fail.
    let _ = writer.write();
    writer.text
}

/// The game's result, if it has one.
pub(super) fn result(game: &Game) -> String {
    let Some(result) = game.result().known() else { return String::new() };
    format!("<b class=\"result\">{}</b>\n", result.to_string().replace("1/2", "½").replace('-', "–"))
}

/// A position as the page's script reads it. The script turns the board, and the head has the theme.
pub(super) fn scene(game: &Game, id: SnapshotId) -> Scene {
    Scene::of_snapshot(game, id, Color::White, Theme::default())
}

struct Writer<'a> {
    game: &'a Game,
    style: Style,
    medium: Medium,
    deepest_indent: usize,
    text: String,
    /// How many variations are open.
    depth: usize,
    /// Black's move needs its number when something stands between it and White's.
    needs_number: bool,
}

impl Writer<'_> {
    fn write(&mut self) -> fmt::Result {
        let game = self.game;
        self.text += "<div class=\"moves\"><span class=\"start\"";
        self.board_attributes(SnapshotId::ROOT)?;
        self.text += "></span>";
        self.diagram(NotePlace::After(SnapshotId::ROOT));
        self.comment("comment", &game[SnapshotId::ROOT].notes().prose_before())?;
        if let Some(story) = Story::of(self.game, self.style) {
            self.comment("comment story", &story.in_short())?;
        }
        self.notes_after(SnapshotId::ROOT)?;
        for step in game.walk(SnapshotId::ROOT) {
            match step {
                Step::Move(id) => self.half_move(id)?,
                Step::BeginVariation => self.begin_variation(),
                Step::EndVariation => self.end_variation(),
            }
        }
        writeln!(self.text, "</div>")
    }

    fn board_attributes(&mut self, id: SnapshotId) -> fmt::Result {
        let Medium::Board = self.medium else { return Ok(()) };
        let game = self.game;
        let mut scene = scene(game, id);
        if let Some(explanation) = saved_explanation(game, id) {
            scene.marks.extend(explanation.marks);
        }
        write!(self.text, " data-id=\"{}\" data-scene=\"{}\"", id.index(), Escaped(&assembly(&scene)))?;
        if let Some(parent) = game[id].parent() {
            write!(self.text, " data-parent=\"{}\"", parent.index())?;
        }
        match game[id].notes().eval() {
            // A mate on the board needs no figure.
            Some(score) if score.mate() != Some(0) => write!(self.text, " data-score=\"{score}\""),
            _ => Ok(()),
        }
    }

    fn diagram(&mut self, spot: NotePlace) {
        if let Medium::Paper(diagrams) = &self.medium
            && let Some(diagram) = diagrams.get(&spot)
        {
            self.text += diagram;
            self.needs_number = true;
        }
    }

    fn half_move(&mut self, id: SnapshotId) -> fmt::Result {
        let game = self.game;
        let notes = game[id].notes();
        self.diagram(NotePlace::Before(id));
        self.comment("comment before", &notes.prose_before())?;
        self.text += "<span class=\"move\"";
        self.board_attributes(id)?;
        let meanings = NAGS.iter().filter(|(nag, ..)| notes.nags.contains(nag)).map(|&(.., meaning)| meaning);
        let meanings = meanings.collect::<Vec<_>>().join(", ");
        if !meanings.is_empty() {
            write!(self.text, " title=\"{meanings}\"")?;
        }
        self.text.push('>');
        let number = game[game[id].parent().unwrap_or_default()].position.move_number();
        if std::mem::take(&mut self.needs_number) || number.side.is_white() {
            write!(self.text, "<i>{} </i>", number.dotted())?;
        } else if let Medium::Board = self.medium {
            write!(self.text, "<i hidden>{} </i>", number.dotted())?;
        }
        self.spelling(&(game.spell(id, self.style) + &notes.symbols()))?;
        self.text += "</span>\n";
        self.diagram(NotePlace::After(id));
        self.notes_after(id)
    }

    /// A figurine comes from another font than the letters beside it, so it has a style of its own.
    fn spelling(&mut self, spelled: &str) -> fmt::Result {
        for c in Escaped(spelled).to_string().chars() {
            if ('♔'..='♟').contains(&c) {
                write!(self.text, "<span class=\"figurine\">{c}</span>")?;
            } else {
                self.text.push(c);
            }
        }
        Ok(())
    }

    fn notes_after(&mut self, id: SnapshotId) -> fmt::Result {
        let game = self.game;
        let notes = game[id].notes();
        match saved_explanation(game, id) {
            Some(explanation) => {
                self.comment("comment", &without_explanation(notes).prose())?;
                self.comment("comment why", &self.style.applied_to(&explanation.sentence))?;
            }
            None => self.comment("comment", &notes.prose())?,
        }
        let Some(unread) = notes.unread() else { return Ok(()) };
        self.needs_number = true;
        writeln!(self.text, "<span class=\"unread\">Not read: <code>{}</code></span>", Escaped(unread))
    }

    fn comment(&mut self, class: &str, prose: &str) -> fmt::Result {
        if prose.is_empty() {
            return Ok(());
        }
        self.needs_number = true;
        // PGN wraps its lines anywhere, so only a blank line is a break that the writer meant.
        let paragraphs: Vec<_> =
            prose.split("\n\n").map(|paragraph| Escaped(paragraph).to_string()).collect();
        writeln!(self.text, "<span class=\"{class}\">{}</span>", paragraphs.join("<br>"))
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
        self.text += match self.depth.saturating_sub(self.deepest_indent) {
            0 => "<div class=\"variation\">",
            1 => "<span class=\"aside\">(",
            _ => "(",
        };
        self.needs_number = true;
    }

    fn end_variation(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text += match self.depth.saturating_sub(self.deepest_indent) {
            0 => "</div>\n",
            1 => ")</span>\n",
            _ => ")\n",
        };
        self.depth -= 1;
        self.needs_number = true;
    }
}
