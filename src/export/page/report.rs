//! A report as a page, with its example games on the board that the game page has.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    Layout, Page,
    markup::{END, Frame},
    replay, viewer,
};
use crate::{
    document::{Document, Example, PAGE_STYLE},
    export::Orientation,
    game::Game,
    library::GameRef,
    picture::Theme,
    rules::Style,
};

const FRAME: Frame = Frame {
    styles: &[include_str!("assets/screen.css"), include_str!("assets/viewer.css"), PAGE_STYLE],
    ..viewer::FRAME
};

/// The address of an example in the page, as assets/address.js reads it.
fn address(example: &Example, games: &[(GameRef, &Game)]) -> Option<String> {
    let index = games.iter().position(|&(at, _)| at == example.game.game)?;
    let game = games[index].1;
    let before = example.game.ply.and_then(|ply| game.main_line().nth(ply.checked_sub(1)? as usize));
    let place = before.map(|id| format!("&move={}", game[id].position.move_number()));
    Some(format!("#game={}{}", index + 1, place.unwrap_or_default()))
}

/// A ranked table folds away all but the first `top` rows of each group.
pub(crate) fn report_page(document: &Document, top: usize, theme: Theme) -> String {
    let examples = document.sections.iter().flat_map(|section| &section.rows).flat_map(|row| &row.examples);
    let mut games =
        Vec::from_iter(examples.filter_map(|example| Some((example.game.game, example.replay.as_ref()?))));
    let mut seen = HashSet::new();
    games.retain(|&(at, _)| seen.insert(at));

    let title = format!("Report on {}", document.title);
    let (style, orientation) = (Style::default(), Orientation::Usual);
    let page = Page { layout: Layout::Viewer, title, style, theme, orientation };
    let report = document.to_html(top, &|example| address(example, &games));
    if games.is_empty() {
        return Frame { scripts: &[], ..FRAME }.head(&page.title, "", &Value::Null) + &report + END;
    }
    let mut html = page.head(&FRAME).0 + "<script>document.body.classList.add(\"reading\");</script>\n";
    html += &report;
    html += &viewer::opening();
    html.extend(games.iter().map(|(_, game)| viewer::article(game, style, orientation.bottom(game))));
    html + &FRAME.script() + replay::CLOSING + END
}
