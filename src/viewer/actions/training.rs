//! Starting a sitting: on whatever is due, or on the open file.

use super::guide;
use crate::{
    game::SnapshotId,
    library::GameRef,
    rules::color_name,
    store::{
        LeftOn,
        answers::{Subject, TrainedFile, forget_trained, trained_files},
    },
    task::Task,
    training::{
        deck::{Deck, Part},
        repertoire::Spot,
        schedule::{Agenda, AgendaError},
    },
    viewer::{
        command::Command,
        context::{Context, Done, Outcome, Screen},
        dialogs::{Menu, cycled},
        trained::Trained,
        workers::{AtExit, Sender},
    },
};

const DEPTHS: [Option<u32>; 7] = [None, Some(4), Some(6), Some(8), Some(10), Some(15), Some(20)];
const NEW_PER_DAY: [Option<usize>; 7] = [None, Some(0), Some(5), Some(10), Some(20), Some(50), Some(200)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    File,
    Chapter,
    FromCursor,
}

/// What the user has chosen for a sitting on the open file.
#[derive(Clone, Copy)]
struct Plan {
    game: GameRef,
    subject: Subject,
    extent: Extent,
    depth: Option<u32>,
    /// None for as many as last time.
    new_per_day: Option<usize>,
}

pub(super) fn start(context: &mut Context, agenda: Agenda) -> Done {
    if agenda.parts.is_empty() && agenda.troubles.is_empty() {
        return Err("Nothing is being trained yet: open a repertoire or exercises, and type :train".into());
    }
    let deck = Deck::new(agenda.parts, agenda.schedule, context.workspace.now());
    context.message = None;
    context.enter(Screen::Quiz(Box::new(deck), None))?;
    if !agenda.troubles.is_empty() {
        context.warn(agenda.troubles.join(" "));
    } else if !agenda.left_out.is_empty() {
        return context.said(agenda.left_out.join(" "));
    }
    Ok(())
}

/// Reads the files that the user trains, on a worker.
fn agenda_loader(context: &Context) -> impl FnOnce() -> std::io::Result<Agenda> + Send + use<> {
    let (folders, now) = (context.workspace.folders().clone(), context.workspace.now());
    let opener = context.workspace.opener().guessing_encodings();
    move || Agenda::load(&folders, &opener, now)
}

/// A log that cannot be read is named when the user trains, so it is passed over here.
pub(crate) fn count_cards(context: &mut Context) {
    let (load, now) = (agenda_loader(context), context.workspace.now());
    context.counting_cards =
        Some(context.workers.start(AtExit::Abandon, move |_, send: &Sender<Outcome>| {
            let trained = load().map(|agenda| Trained::of(&agenda, now)).unwrap_or_default();
            send(Box::new(move |context| {
                context.trained = trained;
                context.counting_cards = None;
                Ok(())
            }));
        }));
}

fn start_what_is_due(context: &mut Context) -> Done {
    let load = agenda_loader(context);
    context.run_job("Reading your cards", move |_| Ok(load().map_err(AgendaError::from)?), start)
}

fn ask_what_to_forget(context: &mut Context) -> Done {
    let folders = context.workspace.folders().clone();
    context.run_job(
        "Reading your cards",
        move |_| Ok(trained_files(&folders).map_err(AgendaError::from)?),
        |context, files| {
            let mut menu =
                Menu::new("Stop training").text("Your progress is kept, should you take it up again.");
            for file in files {
                let name = file.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let subject = file.subject.side().map_or("exercises", color_name);
                menu = menu
                    .item(name.clone(), move |context| forget(context, name.clone(), file.clone()))
                    .detail(subject);
            }
            context.open_dialog(menu)
        },
    )
}

fn forget(context: &mut Context, name: String, file: TrainedFile) -> Done {
    let folders = context.workspace.folders().clone();
    let work = move |_: &Task| Ok(forget_trained(&folders, &file.path, file.subject.side())?);
    context.run_job("Changing your list", work, move |context, _| {
        count_cards(context);
        context.said(format!("{name} is no longer trained that way"))
    })
}

fn subject_named(text: &str) -> Result<Subject, String> {
    match text.to_lowercase().as_str() {
        "white" => Ok(Subject::White),
        "black" => Ok(Subject::Black),
        "exercises" => Ok(Subject::Exercises),
        _ => Err("Type :train alone, or with white, black, exercises or due".into()),
    }
}

pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    match text {
        "due" => return start_what_is_due(context),
        "" => {}
        _ => return Plan::new(context, subject_named(text)?)?.start(context),
    }
    let mut menu = Menu::new("Train");
    if let Ok(plan) = Plan::new(context, Subject::White) {
        menu = with_open_file(context, menu, plan)?;
    }
    let Some(headline) = context.trained.headline.clone() else {
        if menu.len() == 0 {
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
    let is_set_up = game.start().is_set_up();
    let mut subjects = vec![Subject::White, Subject::Black];
    subjects.extend(is_set_up.then_some(Subject::Exercises));
    let is_blacks = context.choices.is_flipped || name.to_lowercase().contains("black");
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
    guide::open_then(context, "A repertoire, or a file of exercises", Command::Train)
}

impl Plan {
    fn new(context: &Context, subject: Subject) -> Result<Self, String> {
        let game = context.in_view.ok_or("Open a repertoire or a file of exercises first")?;
        Ok(Self { game, subject, extent: Extent::File, depth: None, new_per_day: None })
    }

    fn ask(self, context: &mut Context, selected: usize) -> Done {
        let mut extents = vec![Extent::File, Extent::Chapter];
        if context.left_on == LeftOn::Board || self.subject == Subject::Exercises {
            extents.push(Extent::FromCursor);
        }
        let extent = match (self.extent, self.subject) {
            (Extent::File, _) => "the whole file",
            (Extent::Chapter, Subject::Exercises) => "this one",
            (Extent::Chapter, _) => "this chapter",
            (Extent::FromCursor, Subject::Exercises) => "from this one on",
            (Extent::FromCursor, _) => "from this position",
        };
        let new = self.new_per_day.map_or("as usual".into(), |count| count.to_string());
        let mut menu = Menu::new(format!("Train {}", subject_in_words(self.subject)))
            .text(context.workspace.file(self.game.file)?.name())
            .item("Start", move |context| self.start(context))
            .cycle("Cards", extent, move |context, steps| {
                Self { extent: cycled(&extents, self.extent, steps), ..self }.ask(context, 1)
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
        let cursor =
            context.workspace.game(self.game).map_or(Vec::new(), |open| open.game().plays_to(open.cursor()));
        let library = context.workspace.library_of(self.game.file)?;
        let (folders, now) = (context.workspace.folders().clone(), context.workspace.now());
        let work = move |_: &Task| {
            let (mut agenda, games) = Agenda::of_source(&folders, &library, Some(self.subject), now)?;
            let index = games.iter().position(|&game| game == self.game);
            for Part { course, options, .. } in &mut agenda.parts {
                options.depth = self.depth;
                options.new_per_day = self.new_per_day.unwrap_or(options.new_per_day);
                match self.extent {
                    Extent::File => {}
                    Extent::Chapter => options.chapter = index,
                    Extent::FromCursor => {
                        options.from = index.and_then(|game| {
                            // Of an exercise only the game counts, and it may start a move later.
                            let start = course.repertoire().is_none().then_some(SnapshotId::ROOT);
                            Some(Spot { game, snapshot: course.games()[game].reached_by(&cursor).or(start)? })
                        });
                    }
                }
            }
            if let Err(error) = agenda.remember(&folders) {
                agenda.troubles.push(format!("The file was not added to those that you train: {error}"));
            }
            Ok(agenda)
        };
        context.run_job("Reading your cards", work, start)
    }
}
