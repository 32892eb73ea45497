//! A report on a player, whose rows lead to their games.

use std::{path::PathBuf, rc::Rc};

use super::{
    games, jobs, reviewing,
    roster::{Roster, Studied, picked},
    share,
};
use crate::{
    app::{Advance, Context, Done, Outline, Prompt, PromptKind, Tools, context::capitalised},
    export::Format,
    report::{LATEST_GAMES, Played, PlayerReport, ReviewProgress, Section, review_latest},
    store::{Expected, SaveError, with_extension, write_safely},
    workspace::Searchable,
};

/// Of a ranked section, so many rows of each group are shown.
const RANKED_ROWS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Plain,
    Reviewed,
}

struct Made {
    name: String,
    depth: Depth,
    report: PlayerReport,
    games: Searchable,
}

/// The word `review` after the name asks for the engine's part too.
pub(in crate::app) fn command(context: &mut Context, text: &str) -> Done {
    let (name, depth) = match text.strip_suffix(" review") {
        Some(name) => (name, Depth::Reviewed),
        None => (text, Depth::Plain),
    };
    jobs::with_player(context, name, "A report on whom?", move |context, name| make(context, name, depth))
}

fn make(context: &mut Context, name: &str, depth: Depth) -> Done {
    let roster = Roster::new(context, name);
    let settings = context.settings.clone();
    let effort = reviewing::usual_effort(context);
    let name = name.to_owned();
    let work = move |tools: &Tools| {
        let Studied { games, seated } = roster.study(tools, Played::of)?;
        let mut played: Vec<_> = seated.into_iter().map(|seated| seated.value).collect();
        let mut troubles = Vec::new();
        if depth == Depth::Reviewed {
            troubles = tools.with_review(&settings, effort, |review, troubles| {
                review_latest(review, &mut played, LATEST_GAMES, |progress| match progress {
                    ReviewProgress::Engine { .. } => {}
                    ReviewProgress::Games { done, total } => (tools.tell)(Advance {
                        words: format!("Reviewed {done} of {total}. Esc reports on those."),
                        fraction: Some(done as f64 / total.max(1) as f64),
                    }),
                    ReviewProgress::TableProblem(problem) => troubles.push(problem.to_string()),
                    ReviewProgress::Refused(refusal) => troubles.push(refusal.to_string()),
                })
            });
        }
        let mut report = PlayerReport::new(&played);
        report.notes.extend(troubles.into_iter().map(capitalised));
        Ok(Made { name, depth, report, games })
    };
    context.run_errand("Making the report", work, show)
}

fn add_section(outline: &mut Outline, section: &Section, games: &Searchable) {
    let width_of = |column: usize| {
        let values = section.rows.iter().filter_map(|row| row.values.get(column));
        values.map(|value| value.to_string().len()).fold(section.columns[column].title.len(), usize::max)
    };
    let widths: Vec<_> = (0..section.columns.len()).map(width_of).collect();
    let in_columns = |cells: Vec<String>| {
        cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:>width$}"))
            .collect::<Vec<_>>()
            .join("  ")
    };
    let titles = in_columns(section.columns.iter().map(|column| column.title.into()).collect());
    for rows in section.groups() {
        match rows.first().and_then(|row| row.group.as_ref()) {
            Some(group) => outline.heading(format!("{}: {group}", section.title), &titles),
            None => outline.heading(section.title, &titles),
        }
        for row in rows.iter().take(if section.is_ranked { RANKED_ROWS } else { usize::MAX }) {
            let figures = in_columns(row.values.iter().map(ToString::to_string).collect());
            let picked = picked(&row.label, games, &row.games);
            if picked.games.is_empty() {
                outline.fact(&row.label, figures);
            } else {
                outline.link(&row.label, figures, move |context| games::show_picked(context, &picked));
            }
        }
    }
    if !section.note.is_empty() {
        outline.fact(section.note, "");
    }
}

fn show(context: &mut Context, made: Made) -> Done {
    let Made { name, depth, report, games } = made;
    let mut outline = Outline::new(format!("{}: {}", report.player, report.subtitle()));
    outline.heading("What to work on", "");
    for (finding, number) in report.findings.iter().zip(1..) {
        let picked = picked(&finding.sentence, &games, &finding.games);
        outline.link(format!("{number}. {}", finding.sentence), "", move |context| {
            games::show_picked(context, &picked)
        });
    }
    outline.fact(report.findings_note(), "");
    for note in &report.notes {
        outline.fact(note, "");
    }
    outline.heading("More", "");
    if depth == Depth::Plain {
        let label = format!("Review the latest {LATEST_GAMES} games, for accuracy and tactics");
        outline.link(label, "", move |context| make(context, &name, Depth::Reviewed));
    }
    let report = Rc::new(report);
    let own = Rc::clone(&report);
    outline.link("Write this as a page with charts…", "", move |context| ask_name(context, &own));
    for section in &report.sections {
        add_section(&mut outline, section, &games);
    }
    context.open_dialog(outline)
}

fn ask_name(context: &mut Context, report: &Rc<PlayerReport>) -> Done {
    let report = Rc::clone(report);
    let prompt = Prompt::new(
        "Write the report to",
        "Type a name, or just Enter for report.html",
        move |context, name| {
            let path = with_extension(if name.is_empty() { "report" } else { name }, "html");
            if Format::of_path(&path) != Some(Format::Html) {
                return Err("The name must end in .html".into());
            }
            write(context, &report, path, &Expected::Absent)
        },
    );
    prompt.of_kind(PromptKind::Path).reopen(context)
}

fn write(context: &mut Context, report: &Rc<PlayerReport>, path: PathBuf, expected: &Expected) -> Done {
    let files = context.workspace.files();
    let sources: Vec<_> =
        files.iter().filter(|_| files.len() > 1).map(|file| file.name().to_owned()).collect();
    let page = report.to_html(&sources, RANKED_ROWS);
    match write_safely(&path, expected, |out| out.write_all(page.as_bytes())) {
        Ok(_) => context.said(format!("Wrote {}; {} goes back", path.display(), context.key_for("findings"))),
        Err(SaveError::Exists) => {
            let [renamed, replaced] = [Rc::clone(report), Rc::clone(report)];
            share::ask_to_replace(
                context,
                &path.clone(),
                move |context| ask_name(context, &renamed),
                move |context| write(context, &replaced, path.clone(), &Expected::Anything),
            )
        }
        Err(error) => Err(format!("{} was not written: {error}", path.display())),
    }
}
