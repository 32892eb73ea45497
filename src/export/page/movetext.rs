//! A game's moves, comments and variations as plain HTML, which reads well where no script runs.

use std::{
    collections::{HashMap, HashSet},
    fmt::{self, Write},
};

use shakmaty::Color;

use super::{
    markup::Escaped,
    prose::{move_codes, plain, with_quotes},
};
use crate::{
    export::quotes::{Author, Subject},
    game::{Game, Mark, NAGS, SnapshotId, Step},
    picture::{Scene, Theme},
    review::{Report, Story, Verdict, prose_in_style, saved_explanation, without_explanation},
    rules::Style,
};

/// A place in the text, by the move next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NotePlace {
    Before(SnapshotId),
    After(SnapshotId),
}

pub(super) enum Medium {
    /// A script plays the moves, and the lines that the comments quote.
    Board,
    /// The markup of each diagram, by its place.
    Paper(HashMap<NotePlace, String>),
}

/// Variations deeper than `deepest_indent` go in parentheses: there is no room to indent them, and
/// browsers limit nesting.
pub(super) fn movetext(game: &Game, style: Style, medium: Medium, deepest_indent: usize) -> String {
    let mistakes = mistakes(game);
    let mut writer = Writer {
        game,
        style,
        medium,
        deepest_indent,
        mistakes,
        text: String::new(),
        depth: 0,
        needs_number: true,
    };
    // Writing to a string does not fail.
    let _ = writer.write();
    writer.text
}

/// The game's result, if it has one.
pub(super) fn result(game: &Game) -> String {
    let Some(result) = game.result().known() else { return String::new() };
    format!("<b class=\"result\">{}</b>\n", result.to_string().replace("1/2", "½").replace('-', "–"))
}

/// The arrows and rings of a move's comments.
pub(super) fn marks(game: &Game, id: SnapshotId) -> Vec<Mark> {
    Scene::of_snapshot(game, id, Color::White, Theme::default()).marks
}

/// The mistakes and blunders of the main line, by their scores or by their signs.
fn mistakes(game: &Game) -> HashSet<SnapshotId> {
    let plies = Report::of_notes(game).plies.into_iter();
    let is_marked = |id: SnapshotId| matches!(game[id].notes().judgement(), Some(2 | 4));
    plies.filter(|ply| ply.verdict >= Some(Verdict::Mistake) || is_marked(ply.id)).map(|ply| ply.id).collect()
}

struct Writer<'a> {
    game: &'a Game,
    style: Style,
    medium: Medium,
    deepest_indent: usize,
    mistakes: HashSet<SnapshotId>,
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
        self.comment("comment", SnapshotId::ROOT, &game[SnapshotId::ROOT].notes().prose_before())?;
        self.story()?;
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

    /// On a board, each moment leads to its move.
    fn story(&mut self) -> fmt::Result {
        let Some(story) = Story::of(self.game, Style::default()) else { return Ok(()) };
        let Medium::Board = self.medium else {
            return self.prose("comment story", SnapshotId::ROOT, &story.in_short(), Author::Plyback);
        };
        let mut html = plain(&story.summary, Author::Plyback, self.style);
        for moment in &story.moments {
            let Some(id) = self.game.main_line().nth(moment.ply) else { continue };
            let told = moment.text.strip_prefix(&moment.label).unwrap_or(&moment.text);
            let subject = Subject::of(self.game, id);
            write!(
                html,
                " <span class=\"moment\"><a class=\"quote\" role=\"button\" tabindex=\"0\" data-home=\"{0}\" \
                 data-from=\"{0}\"><span data-step=\"0\">{1}</span></a><span class=\"told\">{2}</span></span>",
                id.index(),
                plain(&moment.label, Author::Plyback, self.style),
                with_quotes(told, &subject, Author::Plyback, self.style),
            )?;
        }
        if let Some(praise) = &story.praise {
            write!(html, " <span class=\"praise\">{}</span>", plain(praise, Author::Plyback, self.style))?;
        }
        self.note("comment story", html)
    }

    fn board_attributes(&mut self, id: SnapshotId) -> fmt::Result {
        let Medium::Board = self.medium else { return Ok(()) };
        let game = self.game;
        write!(self.text, " data-id=\"{}\"", id.index())?;
        let mut marks = marks(game, id);
        marks.extend(saved_explanation(game, id).into_iter().flat_map(|explanation| explanation.marks));
        if !marks.is_empty() {
            let codes = marks.iter().map(|Mark { brush, from, to }| format!("{}{from}{to}", *brush as usize));
            write!(self.text, " data-marks=\"{}\"", Vec::from_iter(codes).join(" "))?;
        }
        if self.mistakes.contains(&id) {
            self.text += " data-mistake";
        }
        if let Some((parent, play)) = game[id].origin {
            write!(self.text, " data-parent=\"{}\" data-move=\"{}\"", parent.index(), move_codes(&[play]))?;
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
        self.comment("comment before", id, &notes.prose_before())?;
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
                self.comment("comment", id, &without_explanation(notes).prose())?;
                self.prose("comment why", id, &explanation.sentence, Author::Plyback)?;
            }
            None => self.comment("comment", id, &prose_in_style(notes, self.style))?,
        }
        let Some(unread) = notes.unread() else { return Ok(()) };
        self.needs_number = true;
        writeln!(self.text, "<span class=\"unread\">Not read: <code>{}</code></span>", Escaped(unread))
    }

    fn comment(&mut self, class: &str, id: SnapshotId, text: &str) -> fmt::Result {
        self.prose(class, id, text, Author::Person(self.style.language))
    }

    fn prose(&mut self, class: &str, id: SnapshotId, text: &str, author: Author) -> fmt::Result {
        match self.medium {
            _ if text.is_empty() => Ok(()),
            Medium::Board => {
                self.note(class, with_quotes(text, &Subject::of(self.game, id), author, self.style))
            }
            Medium::Paper(_) => self.note(class, plain(text, author, self.style)),
        }
    }

    fn note(&mut self, class: &str, html: impl fmt::Display) -> fmt::Result {
        self.needs_number = true;
        writeln!(self.text, "<span class=\"{class}\">{html}</span>")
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
