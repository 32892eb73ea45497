//! Starting a sitting: on whatever is due, or on the open file.

use super::jobs;
use crate::{
    app::{Context, Done, Menu, Tools, dialogs::cycled, modes::Quiz},
    rules::{Position, color_name},
    store::{
        LeftOn,
        answers::{Subject, trained_files},
    },
    training::{
        Sitting,
        deck::{Course, Deck, Options, Part},
        repertoire::Spot,
        schedule::{Agenda, Schedule},
    },
    workspace::GameRef,
};

/// A sitting holds its games in memory, and a table of puzzles can have millions.
const MOST_GAMES: usize = 20_000;
const DEPTHS: [Option<u32>; 7] = [None, Some(4), Some(6), Some(8), Some(10), Some(15), Some(20)];
const NEW_PER_DAY: [Option<usize>; 7] = [None, Some(0), Some(5), Some(10), Some(20), Some(50), Some(200)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    File,
    Chapter,
    FromCursor,
}

/// What the user has chosen for a sitting on the open file.
#[derive(Clone, Copy)]
struct Plan {
    game: GameRef,
    subject: Subject,
    scope: Scope,
    depth: Option<u32>,
    /// None for as many as last time.
    new_per_day: Option<usize>,
}

pub(super) fn start(context: &mut Context, agenda: Agenda) -> Done {
    if agenda.parts.is_empty() && agenda.troubles.is_empty() {
        return Err("Nothing is being trained yet: open a repertoire or exercises, and type :train".into());
    }
    let deck = Deck::new(agenda.parts, agenda.schedule, (context.clock)());
    Quiz::start(context, Box::new(Sitting(deck)), None)?;
    if !agenda.troubles.is_empty() {
        context.warn(agenda.troubles.join(" "));
    }
    Ok(())
}

fn start_what_is_due(context: &mut Context) -> Done {
    let now = (context.clock)();
    let work = move |tools: &Tools| {
        Agenda::load(tools.folders, &tools.opener.guessing_encodings(), now).map_err(progress_unreadable)
    };
    context.run_errand("Reading your cards", work, start)
}

fn progress_unreadable(error: std::io::Error) -> String {
    format!("your progress cannot be read: {error}")
}

fn subject_named(text: &str) -> Result<Subject, String> {
    match text.to_lowercase().as_str() {
        "white" => Ok(Subject::White),
        "black" => Ok(Subject::Black),
        "exercises" => Ok(Subject::Exercises),
        _ => Err("Type :train alone, or with white, black, exercises or due".into()),
    }
}

pub(in crate::app) fn command(context: &mut Context, text: &str) -> Done {
    match text {
        "due" => return start_what_is_due(context),
        "" => {}
        _ => return Plan::new(context, subject_named(text)?)?.start(context),
    }
    let mut menu = Menu::new("Train");
    if let Some(headline) = context.studies.headline.clone() {
        menu = menu.text(headline + ".").item("Whatever is due", start_what_is_due);
    }
    let Ok(plan) = Plan::new(context, Subject::White) else {
        if context.studies.headline.is_none() {
            return ask_for_file(context);
        }
        return context.open_dialog(menu.item("Another repertoire or exercises…", ask_for_file));
    };
    let name = context.file_in_view()?.name().to_owned();
    let start = context.workspace.peek(plan.game)?.start().clone();
    let mut subjects = vec![Subject::White, Subject::Black];
    if start != Position::start(start.variant()) {
        subjects.insert(0, Subject::Exercises);
    }
    for subject in subjects {
        let label = match subject.side() {
            Some(side) => format!("{name} as {}'s repertoire…", color_name(side)),
            None => format!("The exercises of {name}…"),
        };
        menu = menu.item(label, move |context| Plan { subject, ..plan }.ask(context, 0));
    }
    context.open_dialog(menu.item("Another file…", ask_for_file))
}

fn ask_for_file(context: &mut Context) -> Done {
    jobs::open_then(context, "A repertoire, or a file of exercises", "train")
}

impl Plan {
    fn new(context: &Context, subject: Subject) -> Result<Self, String> {
        let game = context.in_view.ok_or("Open a repertoire or a file of exercises first")?;
        Ok(Self { game, subject, scope: Scope::File, depth: None, new_per_day: None })
    }

    fn ask(self, context: &mut Context, selected: usize) -> Done {
        let mut scopes = vec![Scope::File, Scope::Chapter];
        if context.left_on == LeftOn::Board || self.subject == Subject::Exercises {
            scopes.push(Scope::FromCursor);
        }
        let scope = match (self.scope, self.subject) {
            (Scope::File, _) => "the whole file",
            (Scope::Chapter, Subject::Exercises) => "this one",
            (Scope::Chapter, _) => "this chapter",
            (Scope::FromCursor, Subject::Exercises) => "from this one on",
            (Scope::FromCursor, _) => "from this position",
        };
        let new = self.new_per_day.map_or("as usual".into(), |count| count.to_string());
        let mut menu = Menu::new("Train")
            .item("Start", move |context| self.start(context))
            .cycle("Cards", scope, move |context, steps| {
                Self { scope: cycled(&scopes, self.scope, steps), ..self }.ask(context, 1)
            })
            .cycle("New cards a day", &new, move |context, steps| {
                Self { new_per_day: cycled(&NEW_PER_DAY, self.new_per_day, steps), ..self }.ask(context, 2)
            });
        if self.subject != Subject::Exercises {
            let depth = self.depth.map_or("every move".into(), |last| format!("up to move {last}"));
            menu = menu.cycle("Depth", &depth, move |context, steps| {
                Self { depth: cycled(&DEPTHS, self.depth, steps), ..self }.ask(context, 3)
            });
        }
        context.open_dialog(menu.at(selected))
    }

    fn start(self, context: &mut Context) -> Done {
        context.workspace.wait_for_games(MOST_GAMES + 1);
        let workspace = &context.workspace;
        let file = workspace.file(self.game.file)?;
        let name = file.name().to_owned();
        let path = file.path().map(Into::into);
        let games = (0..file.len().min(MOST_GAMES)).filter_map(|index| file.game_at(index));
        let games: Vec<_> = games.filter(|&game| !workspace.is_removed(game)).collect();
        let is_cut = file.len() > MOST_GAMES;
        let cursor = workspace.game(self.game).map_or(Vec::new(), |open| open.game().plays_to(open.cursor()));
        let feed = context.workspace.feed(Some(games));
        let now = (context.clock)();
        let work = move |tools: &Tools| {
            let mut options = Options { depth: self.depth, ..Options::default() };
            let mut games = Vec::new();
            let count = feed.len();
            for read in feed.games() {
                tools.count(games.len(), count)?;
                let (identity, game) = read?;
                if identity == self.game {
                    let spot = game.reached_by(&cursor).map(|snapshot| Spot { game: games.len(), snapshot });
                    options.chapter = (self.scope == Scope::Chapter).then_some(games.len());
                    options.from = spot.filter(|_| self.scope == Scope::FromCursor);
                }
                games.push(game);
            }
            let course = Course::new(name, games, self.subject).map_err(|error| error.to_string())?;
            let mut part = Part { course, options, path };
            let known = trained_files(tools.folders).unwrap_or_default().into_iter().find(|file| {
                file.subject == self.subject && part.path.as_deref().is_some_and(|path| file.is_at(path))
            });
            let usual = known.map_or(options.new_per_day, |file| file.new_per_day);
            part.options.new_per_day = self.new_per_day.unwrap_or(usual);
            let schedule = Schedule::load(tools.folders).map_err(progress_unreadable)?;
            let mut agenda = Agenda {
                parts: vec![part],
                troubles: schedule.warnings(now),
                schedule,
                is_incomplete: false,
            };
            if is_cut {
                agenda
                    .troubles
                    .push(format!("Only the first {MOST_GAMES} are trained; export a selection for others."));
            }
            if let Err(error) = agenda.remember(tools.folders) {
                agenda.troubles.push(format!("The file was not added to those that you train: {error}"));
            }
            Ok(agenda)
        };
        context.run_errand("Reading your cards", work, start)
    }
}
