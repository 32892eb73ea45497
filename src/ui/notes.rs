//! The words about the current move: the comment, and what plyback has to add.

use ratatui::{layout::Rect, style::Style, text::Line};

use super::{
    canvas::{Canvas, Ink},
    text::wrapped,
};
use crate::{app::App, game::NAGS};

/// More than any panel shows.
const MOST_LINES: usize = 40;

pub(super) fn lines(canvas: &Canvas, app: &App, width: u16) -> Vec<Line<'static>> {
    let (study, notes) = (&app.study, app.study.notes());
    let (game, here) = (&study.game, study.cursor());
    let mut parts: Vec<(String, Option<Ink>)> = Vec::new();
    if let Some(route) = &app.travel.route {
        let squares: Vec<_> = route.stops.iter().map(|(.., square)| square.to_string()).collect();
        parts.push((format!("{}: {}", route.piece, squares.join(" → ")), Some(Ink::Note)));
    }
    if let Some(play) = app.hinted_move() {
        parts.push((format!("Hint: {}", study.position().spell(play, app.style())), Some(Ink::Good)));
    }
    // A mended game no longer has the fault that its text had.
    let is_broken_here = notes.unread().is_some()
        || game[here].children().iter().any(|&child| game[child].notes().unread().is_some());
    let faults = study
        .problems
        .iter()
        .filter(|problem| problem.snapshot == Some(here) && (is_broken_here || game.unplayable.is_some()));
    parts.extend(faults.map(|fault| {
        (format!("Line {}, column {}: {}", fault.line, fault.column, fault.message), Some(Ink::Bad))
    }));
    if notes.broken_line().is_some() && game.unplayable.is_none() {
        parts.push(("Enter mends the move, and reads on.".into(), Some(Ink::Accent)));
    }
    let prose = notes.prose();
    let judged = study.report().plies.get(study.line.ply()).filter(|judged| judged.id == here);
    if let Some((verdict, best)) = judged.and_then(|judged| Some((judged.verdict?, judged.best))) {
        let better = best
            .zip(game[here].parent())
            .map(|(best, parent)| format!("{} was best.", game[parent].position.spell(best, app.style())));
        // lichess, or an earlier review, may have said it in the comment.
        let name = Some(format!("{}.", verdict.name())).filter(|_| !prose.contains(verdict.name()));
        let news: Vec<_> = name.into_iter().chain(better.filter(|better| !prose.contains(better))).collect();
        parts.push((news.join(" "), Some(Ink::of_verdict(verdict))));
    }
    let before = notes.prose_before();
    parts.push((
        if before.is_empty() { before } else { format!("{before} {}", game.label(here, app.style())) },
        None,
    ));
    parts.push((prose, None));
    parts.extend(
        notes.unread().map(|rest| (format!("Not read: {}", rest.replace('\n', " ")), Some(Ink::Faint))),
    );
    let meanings: Vec<_> = NAGS
        .iter()
        .filter(|(nag, ..)| *nag > 6 && notes.nags.contains(nag))
        .map(|(_, sign, meaning)| format!("{sign} {meaning}"))
        .collect();
    parts.push((meanings.join(", "), Some(Ink::Faint)));
    if let Some(twin) = study.transposition() {
        parts.push((
            format!(
                "Also reached by {}; {} goes there.",
                game.label(twin, app.style()),
                app.keymap.hint("transposition")
            ),
            Some(Ink::Note),
        ));
    }
    let styled = parts.iter().flat_map(|(text, ink)| {
        let style = ink.map_or(Style::new(), |ink| canvas.ink(ink));
        wrapped(text, width).map(move |line| Line::styled(line.to_owned(), style))
    });
    styled.take(MOST_LINES).collect()
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, lines: Vec<Line>) {
    if area.height < 2 {
        return;
    }
    let remark = match lines.len() {
        0 => format!("{} writes one", app.keymap.hint("comment")),
        count if count >= area.height.into() && app.study.notes().broken_line().is_none() => {
            "Enter reads it all".into()
        }
        _ => String::new(),
    };
    canvas.heading(&mut area, "Comment", &remark, Ink::Faint);
    canvas.lines(area, lines.into_iter());
}
