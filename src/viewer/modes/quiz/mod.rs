//! Playing cards of any kind. The board has only the card's own copy of the moves so far, so
//! nothing that follows them can be shown.

mod view;

use std::{cell::Cell, time::Duration};

use shakmaty::Square;

use crate::{
    engine::Analysis,
    game::SnapshotId,
    library::GameRef,
    rules::{Play, Position},
    training::{Answer, Card, Circumstances, Drill, Evaluations, Ruling, Then},
    viewer::{
        actions::{Direction, files, training},
        board::{Board, Entry, Excursion, Folds, Purpose, TakesMoves},
        command::Command,
        context::{Context, Done, Screen},
        dialogs::{Menu, Sheet},
        thinking::Query,
        workspace::OpenGame,
    },
};

pub(super) const REFUSAL: &str = "Not during training: Esc or :stop ends it";
/// Between the moves that lead to a card.
const LEAD_IN_PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, PartialEq, Eq)]
enum QuizState {
    Asking,
    /// The engine has yet to score what the drill needs.
    Judging(Answer),
    /// The right move is shown, until the user goes on.
    Showing {
        right: Play,
        wrong: Option<Play>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Help {
    None,
    Piece(Square),
    EnginesMove,
}

pub(crate) struct Quiz {
    /// The game that the cards are from, if they are from the one on the board.
    pub(super) game: Option<GameRef>,
    pub(super) entry: Entry,
    drill: Box<dyn Drill>,
    card: Card,
    /// The card's moves, with a cursor that lags behind while they are being played.
    so_far: OpenGame,
    stage: QuizState,
    last_ruling: Option<Ruling>,
    excursion: Option<Excursion>,
    help: Help,
    evaluations: Evaluations,
    has_engine: bool,
    folds: Folds,
}

/// Says what a drill has come to, and offers more practice where it has any.
fn show_summary(context: &mut Context, drill: &dyn Drill, last_words: &str) {
    let now = context.workspace.now();
    let text = format!("{last_words}\n\n{}", drill.summary(now)).trim().to_owned();
    let Some(practice) = drill.practice(now) else {
        return context.dialogs.push(Box::new(Sheet::new("Training done", text)));
    };
    let practice = Cell::new(Some(practice));
    let menu = Menu::new("Training done")
        .text(text)
        .item("Close", |_| Ok(()))
        .item("Practise the weakest cards", move |context| {
            practice.take().map_or(Ok(()), |drill| context.enter(Screen::Quiz(drill, None)))
        });
    context.dialogs.push(Box::new(menu));
}

impl Quiz {
    /// None if the drill has no card, which is then said.
    pub(super) fn new(context: &mut Context, drill: Box<dyn Drill>, game: Option<GameRef>) -> Option<Self> {
        let Some(card) = drill.card(context.style()) else {
            show_summary(context, drill.as_ref(), "");
            return None;
        };
        // What a review has found out already need not be asked again.
        let mut evaluations = Evaluations::default();
        if let Some(open) = game.and_then(|game| context.workspace.game(game).ok()) {
            for (&id, known) in open.evaluations.iter().filter(|(_, known)| known.best().is_some()) {
                evaluations.insert(open.game()[id].position.clone(), known.clone());
            }
        }
        let mut quiz = Self {
            game,
            entry: Entry::default(),
            drill,
            so_far: card.so_far.clone().into(),
            card,
            stage: QuizState::Asking,
            last_ruling: None,
            excursion: None,
            help: Help::None,
            evaluations,
            has_engine: true,
            folds: Folds::default(),
        };
        quiz.lay_out(context);
        Some(quiz)
    }

    fn lay_out(&mut self, context: &mut Context) {
        let lagging = if context.keymap.is_spoken { 0 } else { self.card.lead_in.unwrap_or(0) };
        self.so_far = self.card.so_far.clone().into();
        self.so_far.line.set_ply(self.so_far.line.last_ply().saturating_sub(lagging));
        self.stage = QuizState::Asking;
        self.help = Help::None;
        self.excursion = None;
        context.choices.is_flipped = self.card.position().turn().is_black();
    }

    fn is_leading_in(&self) -> bool {
        self.so_far.line.next().is_some()
    }

    fn finish_lead_in(&mut self) {
        self.so_far.line.set_ply(self.so_far.line.last_ply());
    }

    pub(super) fn pause(&self, context: &Context) -> Option<Duration> {
        if self.excursion.as_ref().is_some_and(Excursion::is_running) {
            return Some(context.choices.autoplay_pause());
        }
        self.is_leading_in().then_some(LEAD_IN_PAUSE)
    }

    pub(super) fn tick(&mut self) -> Done {
        if let Some(excursion) = &mut self.excursion {
            excursion.tick();
        }
        self.so_far.line.set_ply(self.so_far.line.ply() + 1);
        Ok(())
    }

    pub(crate) fn hint(&mut self, context: &mut Context) -> Done {
        if self.stage != QuizState::Asking {
            return Ok(());
        }
        self.finish_lead_in();
        self.help = self.drill.hint().map_or(Help::EnginesMove, Help::Piece);
        match self.help {
            Help::Piece(square) => context.said(format!("Move the piece on {square}")),
            _ => Ok(()),
        }
    }

    /// The last ruling's line, unless the board has moved on to another card.
    fn proof(&self) -> Option<&[Play]> {
        let ruling = self.last_ruling.as_ref().filter(|ruling| ruling.then != Then::NextCard)?;
        Some(&ruling.proof[..]).filter(|proof| !proof.is_empty())
    }

    pub(crate) fn why(&mut self, context: &mut Context) -> Done {
        if self.excursion.take().is_some() {
            return Ok(());
        }
        let plays = self.proof().ok_or("There is no line to play out")?.to_vec();
        let line = Excursion::new(Purpose::Proof, SnapshotId::ROOT, self.card.position().clone(), plays);
        if context.keymap.is_spoken {
            return context.said(format!("The line is {}.", line.spelled_whole(context)));
        }
        self.excursion = Some(line);
        Ok(())
    }

    /// Going forward from a question shows its answer.
    pub(crate) fn step(&mut self, context: &mut Context, direction: Direction) -> Done {
        if self.excursion.is_none() && direction == Direction::Forward {
            if self.stage != QuizState::Asking || self.is_leading_in() {
                return self.proceed(context);
            }
            self.stage = QuizState::Judging(Answer::GiveUp);
            return Ok(());
        }
        self.excursion = self.excursion.take().ok_or(REFUSAL)?.stepped(direction);
        Ok(())
    }

    pub(super) fn query(&self) -> Option<Query> {
        let mut wanted = Vec::new();
        if let QuizState::Judging(answer) = self.stage {
            wanted = self.drill.positions_to_score(&self.card, answer);
        }
        if self.help == Help::EnginesMove {
            wanted.push(self.card.position().clone());
        }
        let unscored = wanted.into_iter().find(|position| self.evaluations.of(position).is_none())?;
        self.has_engine.then(|| Query::Score(unscored.into()))
    }

    pub(super) fn hear(&mut self, query: Query, analysis: Analysis) -> Done {
        if let Query::Score(position) = query {
            self.evaluations.insert(*position, analysis);
        }
        Ok(())
    }

    /// A repertoire can be drilled all the same.
    pub(super) fn do_without_engine(&mut self) {
        self.has_engine = !matches!(self.stage, QuizState::Judging(_));
        if self.help == Help::EnginesMove {
            self.help = Help::None;
        }
    }

    /// Gives the ruling, once the engine has said all that it needs.
    pub(super) fn settle(&mut self, context: &mut Context) -> Done {
        if self.entry.is_open() || self.entry.picked.is_some() {
            self.finish_lead_in();
            self.excursion = None;
        }
        let (QuizState::Judging(answer), None) = (self.stage, self.query()) else { return Ok(()) };
        self.stage = QuizState::Asking;
        // The next answer tries the engine again.
        self.has_engine = true;
        let circumstances = Circumstances {
            evaluations: &self.evaluations,
            style: context.style(),
            now: context.workspace.now(),
        };
        let Some(ruling) = self.drill.answer(&self.card, answer, &circumstances) else {
            // The engine's own failure says more, where there was one.
            let failure = context.message.take().filter(|message| message.is_error);
            return Err(
                failure.map_or("The engine gave no score here, so it cannot judge".into(), |own| own.text)
            );
        };
        if let Some(Err(error)) = ruling.record.as_ref().map(|record| context.workspace.log_answer(record)) {
            context.warn(format!("That answer was not recorded: {error}"));
        }
        let then = ruling.then;
        let wrong =
            if let (Answer::Move(play), false) = (answer, ruling.is_good) { Some(play) } else { None };
        self.last_ruling = Some(ruling);
        match then {
            Then::AskAgain => {}
            Then::Show(right) => self.stage = QuizState::Showing { right, wrong },
            Then::NextCard => return self.next_card(context),
        }
        Ok(())
    }

    fn next_card(&mut self, context: &mut Context) -> Done {
        if let Some(card) = self.drill.card(context.style()) {
            self.card = card;
            self.lay_out(context);
            return Ok(());
        }
        let last_words = self.last_ruling.take().map(|ruling| format!("{} {}", ruling.words, ruling.reason));
        show_summary(context, self.drill.as_ref(), last_words.unwrap_or_default().trim());
        self.leave(context, 1)
    }

    /// Goes back to the cards' game, so many half-moves past the card, or else to what was shown before.
    fn leave(&self, context: &mut Context, plies_on: usize) -> Done {
        let Some(game) = self.game else {
            context.trained.headline = None;
            training::count_cards(context);
            context.choices.is_flipped = false;
            return files::show_beginning(context);
        };
        let open = context.workspace.look_at(game)?;
        let reached = open.game().main_line().nth(self.so_far.line.last_ply() + plies_on);
        if let Some(id) = reached {
            open.go_along(id);
        }
        context.enter(Screen::Game(game))
    }

    /// Enter only ever goes on, so that one too many gives nothing up.
    pub(super) fn proceed(&mut self, context: &mut Context) -> Done {
        match self.stage {
            QuizState::Asking if self.is_leading_in() => self.finish_lead_in(),
            QuizState::Asking if self.card.is_lesson => self.stage = QuizState::Judging(Answer::GiveUp),
            QuizState::Asking => {
                context.say(format!("Type a move; {} shows the answer", context.key_for(Command::Forward)))
            }
            QuizState::Judging(_) => {}
            QuizState::Showing { .. } => {
                self.last_ruling = None;
                return self.next_card(context);
            }
        }
        self.excursion = None;
        Ok(())
    }

    pub(super) fn escape(&mut self, context: &mut Context) -> Done {
        if self.excursion.take().is_some() { Ok(()) } else { self.end(context) }
    }

    pub(crate) fn end(&mut self, context: &mut Context) -> Done {
        context.say(format!("Training ended. {}", self.drill.summary(context.workspace.now())));
        self.leave(context, 0)
    }

    pub(super) fn run(&mut self, context: &mut Context, command: Command) -> Option<Done> {
        Some(match command {
            Command::Forward => self.step(context, Direction::Forward),
            Command::Back => self.step(context, Direction::Backward),
            Command::Why => self.why(context),
            Command::Hint => self.hint(context),
            Command::Stop => self.end(context),
            Command::Fen => context.said(self.card.position().fen()),
            _ => return None,
        })
    }
}

impl TakesMoves for Quiz {
    fn entry(&mut self) -> &mut Entry {
        &mut self.entry
    }

    fn position(&self, _: &Context) -> Result<Position, String> {
        Ok(self.card.position().clone())
    }

    /// Playing the move that is being shown goes on, as Enter does.
    fn play(&mut self, context: &mut Context, play: Play) -> Done {
        match self.stage {
            QuizState::Asking => {
                self.finish_lead_in();
                self.excursion = None;
                self.stage = QuizState::Judging(Answer::Move(play));
                Ok(())
            }
            QuizState::Showing { right, .. } if right == play => self.proceed(context),
            _ => Err("Enter goes on to the next position".into()),
        }
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        Err(REFUSAL.into())
    }
}
