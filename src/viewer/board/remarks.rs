//! What is shown of the position at the cursor, whether the game is being studied or played.

use super::{Board, BoardView, ending_at};
use crate::{
    game::{Brush, Mark, NAGS},
    picture::Scene,
    review::{prose_in_style, saved_explanation, starts_engines_line, without_explanation},
    viewer::{
        command::Command,
        context::{Context, Done},
        remark::{Ink, Remark},
        thinking::Query,
        workspace::OpenGame,
    },
};

/// Why the game stops here, if its text could not be read on.
fn faults(open: &OpenGame) -> Vec<Remark> {
    let game = open.game();
    let here = open.cursor();
    // A mended game no longer has the fault that its text had.
    let is_broken_here = game.unplayable.is_some()
        || open.notes().unread().is_some()
        || game[here].children().iter().any(|&child| game[child].notes().unread().is_some());
    let mut remarks = Vec::new();
    for fault in open.problems.iter().filter(|problem| is_broken_here && problem.snapshot == Some(here)) {
        remarks.push(Remark::new(
            format!("Line {}, column {}: {}", fault.line, fault.column, fault.message),
            Ink::Bad,
        ));
    }
    if open.notes().broken_line().is_some() && game.unplayable.is_none() {
        remarks.push(Remark::new("Enter mends the move, and reads on.", Ink::Accent));
    }
    remarks
}

/// The annotator's words and symbols.
fn annotations(open: &OpenGame, context: &Context) -> Vec<Remark> {
    let notes = open.notes();
    let mut remarks = Vec::new();
    let before = notes.prose_before();
    if !before.is_empty() {
        let (game, here) = (open.game(), open.cursor());
        let label = |id| game.label(id, context.style());
        // A review's "Mistake. Better is" speaks of the game's move, which is not in sight here.
        let judged = open.report().plies.get(open.line.ply());
        let replaced = judged.filter(|judged| judged.best == game[here].played()).map(|judged| judged.id);
        let words = match replaced.filter(|_| starts_engines_line(game, here)) {
            Some(error) => format!("The review prefers {} to {}.", label(here), label(error)),
            None => format!("{before} {}", label(here)),
        };
        remarks.push(Remark::new(words, Ink::Comment));
    }
    // A review's sentence is among the verdicts, unless an edit has made its line illegal.
    let prose = match saved_explanation(open.game(), open.cursor()) {
        Some(_) => without_explanation(notes).prose(),
        None => prose_in_style(notes, context.style()),
    };
    remarks.push(Remark::new(prose, Ink::Comment));
    remarks.extend(
        notes.unread().map(|rest| Remark::new(format!("Not read: {}", rest.replace('\n', " ")), Ink::Faint)),
    );
    // Everybody knows the first six symbols, from `!` to `?!`.
    let symbols = NAGS.iter().filter(|(nag, ..)| *nag > 6 && notes.nags.contains(nag));
    let meanings: Vec<_> = symbols.map(|(_, symbol, meaning)| format!("{symbol} {meaning}")).collect();
    remarks.push(Remark::new(meanings.join(", "), Ink::Faint));
    if notes.wants_diagram() {
        remarks.push(Remark::new("Marked for a diagram", Ink::Faint));
    }
    remarks.retain(|remark| !remark.text.is_empty());
    remarks
}

impl Board {
    pub(crate) fn hint(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        if open.position().legal_moves().is_empty() {
            return Err("There is no move to play".into());
        }
        self.hint_at = Some(open.cursor());
        Ok(())
    }

    /// What the engine has yet to find out for the hint.
    pub(crate) fn hint_query(&self, open: &OpenGame) -> Option<Query> {
        self.hint_at.filter(|id| !open.evaluations.contains_key(id)).map(Query::Glance)
    }

    fn route_marks(&self, ply: usize) -> Option<Vec<Mark>> {
        let hops = self.route.as_ref()?.stops.windows(2).map(|pair| {
            let brush = if pair[1].ply <= ply { Brush::Blue } else { Brush::Yellow };
            Mark { from: pair[0].square, to: pair[1].square, brush }
        });
        Some(hops.collect())
    }

    /// `verdicts` is what the mode has to say about the move. It goes before the annotator's words.
    pub(crate) fn view<'a>(&'a self, context: &'a Context, verdicts: Vec<Remark>) -> Option<BoardView<'a>> {
        let open = self.open(context).ok()?;
        let here = open.cursor();
        let position = open.position();
        let style = context.style();
        let hint = self.hint_at.and_then(|id| open.evaluations.get(&id)?.best());

        let mut scene = Scene::of_snapshot(open.game(), here, context.bottom(), context.settings.theme);
        scene.marks.extend(hint.and_then(|play| Mark::of_play(play, Brush::Green)));
        if let Some(marks) = self.route_marks(open.line.ply()) {
            scene.marks = marks;
        }
        if let Some(pin) = context.choices.pin.as_ref().filter(|pin| pin.position.size() == position.size()) {
            scene.changed = pin.position.differences(position);
        }
        self.entry.draw_on(&mut scene, position, style);

        let mut remarks = self.entry.remarks();
        if let Some(route) = &self.route {
            let squares: Vec<_> = route.stops.iter().map(|stop| stop.square.to_string()).collect();
            remarks.push(Remark::new(format!("{}: {}", route.piece, squares.join(" → ")), Ink::Note));
        }
        remarks.extend(faults(open));
        remarks.extend(verdicts);
        remarks.extend(annotations(open, context));
        if let Some(twin) = open.transposition() {
            let label = open.game().label(twin, style);
            let text =
                format!("Also reached by {label}; {} goes there.", context.key_for(Command::Transposition));
            remarks.push(Remark::new(text, Ink::Note));
        }

        let mut view = BoardView::new(context, Some(self.game), open, scene, &self.folds)?;
        if let Some(ending) = ending_at(open.game(), here) {
            view.state = Remark::new(ending, Ink::Accent);
        }
        Some(BoardView {
            remarks,
            hint,
            entry: self.entry.view(position, style),
            picked: self.entry.picked,
            is_panel_focused: self.focus.is_some(),
            pin: context.choices.pin.as_ref(),
            ..view
        })
    }
}
