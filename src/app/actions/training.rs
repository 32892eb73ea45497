//! Starting a sitting: on whatever is due, or on the open file.

use super::jobs;
use crate::{
    app::{Context, Done, Effect, Menu, Tools, dialogs::cycled, modes::Quiz},
    rules::{Position, color_name},
    store::{
        LeftOn,
        answers::{Moment, Subject, TrainedFile, forget_trained, trained_files},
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
    context.run_errand("Reading your cards", move |tools| load_agenda(tools, now), start)
}

pub(super) fn load_agenda(tools: &Tools, now: Moment) -> Result<Agenda, String> {
    Agenda::load(tools.folders, &tools.opener.guessing_encodings(), now).map_err(progress_unreadable)
}

fn ask_what_to_forget(context: &mut Context) -> Done {
    let list = |tools: &Tools| trained_files(tools.folders).map_err(progress_unreadable);
    context.run_errand("Reading your cards", list, |context, files| {
        let mut menu = Menu::new("Stop training").text("Your progress is kept, should you take it up again.");
        for file in files {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let subject = file.subject.side().map_or("exercises", color_name);
            menu = menu
                .item(name.clone(), move |context| forget(context, name.clone(), file.clone()))
                .detail(subject);
        }
        context.open_dialog(menu)
    })
}

fn forget(context: &mut Context, name: String, file: TrainedFile) -> Done {
    let work = move |tools: &Tools| {
        forget_trained(tools.folders, &file.path, file.subject.side()).map_err(|error| error.to_string())
    };
    context.run_errand("Changing your list", work, move |context, _| {
        context.say(format!("{name} is no longer trained that way"));
        context.ask_for(Effect::CountCards)
    })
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
    if let Ok(plan) = Plan::new(context, Subject::White) {
        menu = with_open_file(context, menu, plan)?;
    }
    let Some(headline) = context.studies.headline.clone() else {
        if menu.items.is_empty() {
            return ask_for_file(context);
        }
        return context.open_dialog(menu.item("Another file…", ask_for_file));
    };
    let menu = menu.text(headline + ".").item("Whatever is due", start_what_is_due);
    context.open_dialog(
        menu.item("Another file…", ask_for_file).item("Stop training a file…", ask_what_to_forget),
    )
}

/// Adds the ways to train the open file, and chooses the likeliest.
fn with_open_file(context: &Context, mut menu: Menu, plan: Plan) -> Result<Menu, String> {
    let name = context.file_in_view()?.name();
    let game = context.workspace.peek(plan.game)?;
    let is_set_up = *game.start() != Position::start(game.start().variant());
    let mut subjects = vec![Subject::White, Subject::Black];
    subjects.extend(is_set_up.then_some(Subject::Exercises));
    let is_blacks = context.desk.is_flipped || name.to_lowercase().contains("black");
    let likeliest = if is_set_up { subjects.len() - 1 } else { usize::from(is_blacks) };
    for subject in subjects {
        let label = format!("{name}: {}…", subject_in_words(subject));
        menu = menu.item(label, move |context| Plan { subject, ..plan }.ask(context, 0));
    }
    Ok(menu.at(likeliest))
}

fn subject_in_words(subject: Subject) -> String {
    subject.side().map_or("its exercises".into(), |side| format!("{}'s repertoire", color_name(side)))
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
        let mut menu = Menu::new(format!("Train {}", subject_in_words(self.subject)))
            .text(context.workspace.file(self.game.file)?.name())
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
