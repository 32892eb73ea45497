//! The panel's first rows: the last move and the state of play, over the opening's name and the score.

use ratatui::{layout::Rect, text::Span};

use crate::{
    rules::{OPENING_PLIES, Opening, Variant},
    viewer::{
        board::{BoardView, ScoreChange},
        canvas::{BOLD, Canvas, Ink, clipped_at_start, signed, take_top, time_spent},
    },
};

/// The code that the list shows for the game, from the last position of its main line that has a name.
fn code_of_game<'a>(view: &'a BoardView) -> Option<&'a str> {
    let game = view.open.game();
    let code = game.tags.known("ECO").filter(|_| view.excursion.is_none())?;
    let (last_named, _) = game.last_named(Opening::of_if_loaded)?;
    (game.main_line().nth(view.open.line.ply().max(last_named)) == Some(view.open.cursor())).then_some(code)
}

fn opening(view: &BoardView) -> String {
    let line = &view.open.line;
    match view.position().variant() {
        Variant::Standard => {
            let so_far = line.snapshots()[..=line.ply().min(OPENING_PLIES)].iter().rev();
            let mut positions =
                [view.position()].into_iter().chain(so_far.map(|&id| &view.open.game()[id].position));
            let Some(opening) = positions.find_map(Opening::of_if_loaded) else { return String::new() };
            format!("{} {}", code_of_game(view).unwrap_or(opening.eco), opening.name)
        }
        Variant::Dobutsu => "Dōbutsu · no opening names".into(),
        variant => variant.into_str().into(),
    }
}

fn score_change(change: ScoreChange) -> String {
    match change.before {
        Some(before) => format!("{} → {}", signed(before), signed(change.after)),
        None => signed(change.after),
    }
}

/// Takes its rows from the area.
pub(super) fn draw(canvas: &mut Canvas, area: &mut Rect, view: &BoardView) {
    let open = view.open;
    let game = open.game();
    let mut first = take_top(area, 1);
    let mut second = take_top(area, 1);
    let judgement_ink = open.notes().judgement().map(Ink::of_judgement);
    if let Some(excursion) = &view.excursion {
        canvas.put(&mut first, canvas.span("Looking at ", Ink::Accent));
        canvas.line(first, Span::styled(clipped_at_start(&excursion.moves, first.width.into()), BOLD));
        return canvas.line(second, canvas.span(opening(view), Ink::Faint));
    }
    if game.result().is_known() {
        canvas.put_right(&mut first, Span::styled(game.result().as_str().replace("1/2", "½"), BOLD));
    }
    canvas.put(&mut first, Span::styled(game.label(open.cursor(), canvas.settings.style), BOLD));
    canvas.put(&mut first, canvas.span(open.notes().symbols() + "  ", judgement_ink.unwrap_or(Ink::Faint)));
    if let Some(change) = view.score_change {
        let style = judgement_ink.map_or(BOLD, |ink| canvas.ink(ink).patch(BOLD));
        canvas.put_right(&mut second, Span::styled(score_change(change), style));
    }
    // A state too long for the first row is worth more than the opening's name.
    if view.state.text.chars().count() > first.width.into() {
        canvas.line(second, canvas.remark(&view.state));
    } else {
        canvas.line(first, canvas.remark(&view.state));
        if second.width > 24
            && let Some(spent) = game.time_spent(open.cursor())
        {
            canvas.put_right(&mut second, canvas.span(format!("took {}", time_spent(spent)), Ink::Faint));
        }
        canvas.line(second, canvas.span(opening(view), Ink::Faint));
    }
    if let Some(opponent) = &view.opponent {
        canvas.paragraph(area, opponent, canvas.ink(Ink::Side));
    }
}
