//! Games as one web page that needs no other file: a head, any number of games, and a tail.
//!
//! The moves are plain HTML, which reads well even where scripts do not run. Each move carries its
//! position, and the page's script adds the board.

use std::fmt::{self, Display, Write};

use shakmaty::Color;

use crate::{
    game::{Game, NAGS, Notes, SnapshotId, Step},
    picture::{Scene, Theme, assembly, board_name, kit},
    rules::{Style, Variant},
};

/// Deeper variations go in parentheses: a phone has no room to indent them, and browsers limit nesting.
const DEEPEST_INDENT: usize = 5;

pub(crate) fn html_head(title: &str, theme: Theme) -> String {
    let (definitions, parts) = kit(theme);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <svg id=\"sprites\" aria-hidden=\"true\">{definitions}</svg>\n\
         <script id=\"kit\" type=\"application/json\">{parts}</script>\n{}",
        Escaped(title),
        include_str!("page/style.css"),
        include_str!("page/stage.html"),
    )
}

pub(crate) fn html_game(game: &Game, style: Style, bottom: Color) -> String {
    let mut article = Article { game, style, text: String::new(), depth: 0, needs_number: true };
    // Writing to a string does not fail.
    let _ = article.write(bottom);
    article.text
}

pub(crate) fn html_tail() -> String {
    format!("</main>\n<script>\n{}</script>\n</body>\n</html>\n", include_str!("page/script.js"))
}

/// Text that stays text, in an element or in a quoted attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ if c.is_control() && !c.is_whitespace() => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// One game's part of the page, while it is being written.
struct Article<'a> {
    game: &'a Game,
    style: Style,
    text: String,
    /// How many variations are open.
    depth: usize,
    /// Black's move needs its number when something stands between it and White's.
    needs_number: bool,
}

impl Article<'_> {
    fn write(&mut self, bottom: Color) -> fmt::Result {
        let game = self.game;
        let board = board_name(game.start().variant());
        writeln!(self.text, "<article data-board=\"{board}\" data-bottom=\"{bottom}\">")?;
        self.header()?;
        write!(self.text, "<div class=\"moves\"><span class=\"start\"")?;
        self.snapshot_attributes(SnapshotId::ROOT)?;
        write!(self.text, "></span>")?;
        self.comment(&game[SnapshotId::ROOT].notes().prose_before())?;
        self.notes_after(game[SnapshotId::ROOT].notes())?;
        for step in game.walk(SnapshotId::ROOT) {
            match step {
                Step::Move(id) => self.half_move(id)?,
                Step::BeginVariation => self.begin_variation(),
                Step::EndVariation => self.end_variation(),
            }
        }
        if let Some(result) = game.result().known() {
            write!(self.text, "<b class=\"result\">{}</b>", result.to_string().replace("1/2", "½"))?;
        }
        writeln!(self.text, "</div>\n</article>")
    }

    fn header(&mut self) -> fmt::Result {
        let (tags, variant) = (&self.game.tags, self.game.start().variant());
        let player = |color| {
            let rating = tags.rating(color).map(|rating| format!(" <small>{rating}</small>"));
            format!(
                "<span class=\"{color}\">{}{}</span>",
                Escaped(tags.player(color)),
                rating.unwrap_or_default()
            )
        };
        writeln!(self.text, "<h1>{} – {}</h1>", player(Color::White), player(Color::Black))?;
        let (occasion, annotator) =
            (tags.occasion(), tags.known("Annotator").map(|name| format!("Notes: {name}")));
        let facts = [
            tags.known("Title"),
            Some(occasion.as_str()).filter(|occasion| !occasion.is_empty()),
            (variant != Variant::Standard).then(|| variant.name()),
            tags.known("Opening"),
            annotator.as_deref(),
        ];
        let facts: Vec<_> =
            facts.into_iter().flatten().map(|fact| format!("<span>{}</span>", Escaped(fact))).collect();
        writeln!(self.text, "<p class=\"facts\">{}</p>", facts.join(" · "))?;
        match &self.game.unplayable {
            Some(reason) => writeln!(self.text, "<p class=\"unread\">{}</p>", Escaped(reason)),
            None => Ok(()),
        }
    }

    fn snapshot_attributes(&mut self, id: SnapshotId) -> fmt::Result {
        // The script turns the board, and the head has the theme, so neither matters here.
        let scene = assembly(&Scene::of_snapshot(self.game, id, Color::White, Theme::default()));
        write!(self.text, " data-id=\"{}\" data-scene=\"{}\"", id.index(), Escaped(&scene))
    }

    fn half_move(&mut self, id: SnapshotId) -> fmt::Result {
        let (game, notes) = (self.game, self.game[id].notes());
        let parent = game[id].parent().unwrap_or_default();
        self.comment(&notes.prose_before())?;
        write!(self.text, "<span class=\"move\" data-parent=\"{}\"", parent.index())?;
        self.snapshot_attributes(id)?;
        let meanings = NAGS.iter().filter(|(nag, ..)| notes.nags.contains(nag)).map(|&(.., meaning)| meaning);
        let meanings = meanings.collect::<Vec<_>>().join(", ");
        if !meanings.is_empty() {
            write!(self.text, " title=\"{meanings}\"")?;
        }
        let number = game[parent].position.move_number();
        let is_numbered = std::mem::take(&mut self.needs_number) || number.side.is_white();
        let hidden = if is_numbered { "" } else { " hidden" };
        let spelled = game.spell(id, self.style) + &notes.symbols();
        writeln!(self.text, "><i{hidden}>{} </i>{}</span>", number.dotted(), Escaped(&spelled))?;
        self.notes_after(notes)
    }

    fn notes_after(&mut self, notes: &Notes) -> fmt::Result {
        self.comment(&notes.prose())?;
        let Some(unread) = notes.unread() else { return Ok(()) };
        self.needs_number = true;
        writeln!(self.text, "<span class=\"unread\">Not read: <code>{}</code></span>", Escaped(unread))
    }

    fn comment(&mut self, prose: &str) -> fmt::Result {
        if prose.is_empty() {
            return Ok(());
        }
        self.needs_number = true;
        // PGN wraps its lines anywhere, so only a blank line is a break that the writer meant.
        let paragraphs: Vec<_> =
            prose.split("\n\n").map(|paragraph| Escaped(paragraph).to_string()).collect();
        writeln!(self.text, "<span class=\"comment\">{}</span>", paragraphs.join("<br>"))
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
        self.text += if self.depth <= DEEPEST_INDENT { "<div class=\"variation\">" } else { "(" };
        self.needs_number = true;
    }

    fn end_variation(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text += if self.depth <= DEEPEST_INDENT { "</div>\n" } else { ")\n" };
        self.depth -= 1;
        self.needs_number = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Language, Play};

    fn html(game: &Game) -> String {
        html_game(game, Style::default(), Color::White)
    }

    #[test]
    fn markup_stays_text_and_commands_are_drawn_or_dropped() {
        let mut game = Game::default();
        game.tags.set("White", "<img src=\"x\">");
        let id = game.append(SnapshotId::ROOT, game.start().parse_move("e4", Language::English).unwrap());
        let notes = game.notes_mut(id);
        notes.after = vec!["[%clk 0:01:00] </script> [%cal Gd2d4]".into(), "[%unread] 1... <b>Ke9".into()];
        notes.nags = vec![3];
        let text = html(&game);
        for absent in ["<img", "</script", "<b>", "[%"] {
            assert!(!text.contains(absent), "{absent}");
        }
        for present in ["&lt;/script&gt;", "e4!!", "Not read: <code>1... &lt;b&gt;Ke9", "|0,51,35"] {
            assert!(text.contains(present), "{present}");
        }
        assert!(html_head("</title>", Theme::Wood).contains("<title>&lt;/title&gt;</title>"));
    }

    #[test]
    fn deep_nesting_opens_few_elements() {
        let (mut game, mut at) = (Game::default(), SnapshotId::ROOT);
        for _ in 0..10_000 {
            game.append(at, Play::Null);
            at = game.append(at, Play::Null);
        }
        let text = html(&game);
        assert_eq!(text.matches("class=\"move\"").count(), 20_000);
        assert_eq!(text.matches("class=\"variation\"").count(), DEEPEST_INDENT);
        assert_eq!(text.matches("<div").count(), text.matches("</div>").count());
    }
}
