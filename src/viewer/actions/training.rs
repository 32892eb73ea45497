//! Starting a sitting: on whatever is due, or on the open file.

use super::{guide, marks};
use crate::{
    jobs::people,
    library::{GameRef, Library, Selection},
    rules::color_name,
    store::{
        LeftOn, Person,
        answers::{Subject, TrainedFile, forget_trained, trained_files},
    },
    task::Task,
    text::grouped,
    training::{
        deck::{Deck, Part},
        repertoire::Spot,
        schedule::{Agenda, AgendaError, Choice},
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
    /// The marked games, or else those that pass the list's filter.
    Chosen,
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
    /// 0 for the user, and else a pupil's place among the pupils, from 1.
    learner: usize,
}

pub(super) fn start(context: &mut Context, agenda: Agenda) -> Done {
    if agenda.parts.is_empty() && agenda.troubles.is_empty() {
        return Err(
            "Nothing is being trained yet: catch up, or open a repertoire or puzzles and train them".into()
        );
    }
    let (troubles, left_out) = (agenda.troubles.join(" "), agenda.left_out.join(" "));
    context.message = None;
    context.enter(Screen::Quiz(Box::new(Deck::of_agenda(agenda, context.workspace.now())), None))?;
    if !troubles.is_empty() {
        context.warn(troubles);
    } else if !left_out.is_empty() {
        context.say(left_out);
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

pub(super) fn start_what_is_due(context: &mut Context, learner: Person) -> Done {
    let (folders, opener, now) =
        (context.workspace.folders().clone(), context.workspace.opener().clone(), context.workspace.now());
    context.run_job(
        "Reading the cards",
        move |_| Ok(people::agenda_of(&learner, &folders, &opener, now)?),
        start,
    )
}

pub(super) fn solve(context: &mut Context, learner: Person, library: Library, choice: Choice) -> Done {
    let (folders, now) = (context.workspace.folders().clone(), context.workspace.now());
    context.run_job(
        "Reading the cards",
        move |_| Ok(people::agenda_from(&learner, &folders, &library, &choice, now)?.0),
        start,
    )
}

pub(super) fn schedule(context: &mut Context, learner: Person, library: Library, choice: Choice) -> Done {
    let (folders, now) = (context.workspace.folders().clone(), context.workspace.now());
    let work = move |_: &Task| Ok(people::schedule(&learner, &folders, &library, &choice, now)?);
    context.run_job("Reading the cards", work, |context, news| {
        count_cards(context);
        context.said(news)
    })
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
                let subject = file.subject.side().map_or("puzzles", color_name);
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
        "puzzles" | "exercises" => Ok(Subject::Exercises),
        _ => Err("Type :train alone, or with white, black, puzzles or due".into()),
    }
}

pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    match text {
        "due" => return start_what_is_due(context, Person::nameless_user()),
        "" => {}
        _ => return Plan::new(context, subject_named(text)?)?.start(context),
    }
    let mut menu = Menu::new("Train");
    if let Ok(plan) = Plan::new(context, Subject::White) {
        if plan.extent == Extent::Chosen && context.workspace.peek(plan.game)?.start().is_set_up() {
            return Plan { subject: Subject::Exercises, ..plan }.ask(context, 0);
        }
        menu = with_open_file(context, menu, plan)?;
    }
    let Some(headline) = context.trained.headline.clone() else {
        if menu.len() == 0 {
            return ask_for_file(context);
        }
        return context.open_dialog(menu.item("Another file…", ask_for_file));
    };
    let due_row = menu.len();
    menu = menu.text(headline + ".").item("Whatever is due", |context| command(context, "due"));
    // A game that is in no file is seldom a repertoire.
    if context.file_in_view().is_ok_and(|file| file.path().is_none()) {
        menu = menu.at(due_row);
    }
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
    subject.side().map_or("its puzzles".into(), |side| format!("{}'s repertoire", color_name(side)))
}

fn ask_for_file(context: &mut Context) -> Done {
    guide::open_then(context, "A repertoire, or a file of puzzles", Command::Train)
}

/// In the list: the marked games, or else those that a filter has left. Empty for all.
fn chosen(context: &Context) -> Vec<GameRef> {
    if context.left_on != LeftOn::List {
        return Vec::new();
    }
    match context.listing.marked_games(&context.workspace) {
        none if none.is_empty() && context.listing.is_filtered() => marks::listed(context).unwrap_or(none),
        marked => marked,
    }
}

/// The user, and then each pupil.
fn learners(context: &Context) -> Result<Vec<Person>, String> {
    let pupils = context.workspace.people()?.into_iter().filter(|person| !person.is_user);
    Ok([Person::nameless_user()].into_iter().chain(pupils).collect())
}

impl Plan {
    fn new(context: &Context, subject: Subject) -> Result<Self, String> {
        let game = context.in_view.ok_or("Open a repertoire or a file of puzzles first")?;
        let extent = if chosen(context).is_empty() { Extent::File } else { Extent::Chosen };
        Ok(Self { game, subject, extent, depth: None, new_per_day: None, learner: 0 })
    }

    fn ask(self, context: &mut Context, selected: usize) -> Done {
        let mut extents = vec![Extent::File, Extent::Chapter];
        if context.left_on == LeftOn::Board || self.subject == Subject::Exercises {
            extents.push(Extent::FromCursor);
        }
        let chosen = chosen(context).len();
        extents.extend((chosen > 0).then_some(Extent::Chosen));
        let extent = match (self.extent, self.subject) {
            (Extent::File, _) => "the whole file".into(),
            (Extent::Chosen, _) if context.listing.marked.is_empty() => {
                format!("the {} listed", grouped(chosen))
            }
            (Extent::Chosen, _) => format!("the {} marked", grouped(chosen)),
            (Extent::Chapter, Subject::Exercises) => "this one".into(),
            (Extent::Chapter, _) => "this chapter".into(),
            (Extent::FromCursor, Subject::Exercises) => "from this one on".into(),
            (Extent::FromCursor, _) => "from this position".to_owned(),
        };
        let new = self.new_per_day.map_or("as usual".into(), |count| count.to_string());
        let learners = learners(context)?;
        let learner = learners.get(self.learner).and_then(Person::pupils_name);
        let later = learner
            .as_ref()
            .map_or("Later: put it on my schedule".into(), |name| format!("Give it to {name}"));
        let mut menu = Menu::new(format!("Train {}", subject_in_words(self.subject)))
            .text(context.workspace.file(self.game.file)?.name())
            .item("Start", move |context| self.start(context))
            .item(later, move |context| self.schedule(context))
            .cycle("Cards", &extent, move |context, steps| {
                Self { extent: cycled(&extents, self.extent, steps), ..self }.ask(context, 2)
            })
            .cycle("New cards a day", &new, move |context, steps| {
                Self { new_per_day: cycled(&NEW_PER_DAY, self.new_per_day, steps), ..self }.ask(context, 3)
            });
        if self.subject != Subject::Exercises {
            let depth = self.depth.map_or("every move".into(), |last| format!("up to move {last}"));
            menu = menu.cycle("Depth", &depth, move |context, steps| {
                Self { depth: cycled(&DEPTHS, self.depth, steps), ..self }.ask(context, 4)
            });
        }
        if learners.len() > 1 {
            let (places, row) = (Vec::from_iter(0..learners.len()), menu.len());
            menu = menu.cycle("For", learner.as_deref().unwrap_or("me"), move |context, steps| {
                Self { learner: cycled(&places, self.learner, steps), ..self }.ask(context, row)
            });
        }
        context.open_dialog(menu.at(selected))
    }

    /// Who trains, and which games of which library.
    fn cards(self, context: &mut Context) -> Result<(Person, Library, Choice), String> {
        let learner =
            learners(context)?.into_iter().nth(self.learner).ok_or("That pupil has been removed")?;
        let file = context.workspace.file(self.game.file)?;
        let games = match self.extent {
            Extent::Chosen => Some(chosen(context)),
            Extent::Chapter if self.subject == Subject::Exercises => Some(vec![self.game]),
            Extent::FromCursor if self.subject == Subject::Exercises => Some(
                (0..file.len())
                    .filter_map(|index| file.game_at(index))
                    .skip_while(|&game| game != self.game)
                    .collect(),
            ),
            _ => None,
        };
        let is_one_file = games.iter().flatten().all(|game| game.file == self.game.file);
        let library = if is_one_file {
            context.workspace.library_of(self.game.file)?
        } else {
            context.workspace.library()
        };
        let selection = Selection { chosen: games, ..Selection::default() };
        Ok((
            learner,
            library,
            Choice { subject: Some(self.subject), selection, chapter: None, new_per_day: self.new_per_day },
        ))
    }

    fn schedule(self, context: &mut Context) -> Done {
        let (learner, library, mut choice) = self.cards(context)?;
        if matches!(self.extent, Extent::Chapter | Extent::FromCursor) {
            choice.selection.chosen.get_or_insert(vec![self.game]);
        }
        schedule(context, learner, library, choice)
    }

    fn start(self, context: &mut Context) -> Done {
        let cursor =
            context.workspace.game(self.game).map_or(Vec::new(), |open| open.game().plays_to(open.cursor()));
        let (learner, library, choice) = self.cards(context)?;
        let (folders, now) = (context.workspace.folders().clone(), context.workspace.now());
        let work = move |_: &Task| {
            let (mut agenda, games) = people::agenda_from(&learner, &folders, &library, &choice, now)?;
            let index = games.iter().position(|&game| game == self.game);
            for Part { course, options, .. } in
                agenda.parts.iter_mut().filter(|part| part.course.repertoire().is_some())
            {
                options.depth = self.depth;
                match self.extent {
                    Extent::File | Extent::Chosen => {}
                    Extent::Chapter => options.chapter = index,
                    Extent::FromCursor => {
                        options.from = index.and_then(|game| {
                            Some(Spot { game, snapshot: course.games()[game].reached_by(&cursor)? })
                        });
                    }
                }
            }
            if let Err(error) = agenda.keep_limits() {
                agenda.troubles.push(format!("The daily limit was not kept: {error}"));
            }
            Ok(agenda)
        };
        context.run_job("Reading the cards", work, start)
    }
}
