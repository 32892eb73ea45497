//! The form for an analysis board, a new game, or playing on from a position.

use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{
    files, games,
    players::{self, Opponent},
};
use crate::{
    engine::{EngineChoice, Level},
    game::{Clock, Game, Line},
    jobs::spar::Openings,
    library::{GameRef, Library},
    rules::{Position, Variant, color_name, parse_fen},
    store::Seats,
    task::Task,
    text::capitalised,
    text::{printable, shortened},
    viewer::{
        command::Command,
        context::{Context, Done, Screen},
        dialogs::{Menu, Prompt, Suggestion, cycled, latest_players, open_setup},
        workspace::{MoveRef, OpenGame, Playing},
    },
};

#[derive(Clone)]
pub(crate) struct NewGame {
    /// None for an analysis board, where nobody plays.
    pub(crate) seats: Option<Seats>,
    /// Empty where the player has no name.
    pub(crate) names: ByColor<String>,
    pub(crate) variant: Variant,
    /// None for the variant's own start.
    pub(crate) start: Option<Position>,
    /// The position of a game to play on from.
    pub(crate) played_from: Option<MoveRef>,
    /// What the engine's side plays for as long as they last.
    pub(crate) openings: Option<Openings>,
}

const CLOCKS: [&str; 8] = ["none", "3+2", "5+0", "5+3", "10+0", "15+10", "30+0", "90+30"];

/// Whether the engine has White, and whether it has Black. None for an analysis board.
type Engines = Option<(bool, bool)>;

/// The ways to fill the seats, in the order that the form goes through them.
const OPPONENTS: [(Engines, &str); 5] = [
    (None, "analysis board"),
    (Some((false, true)), "White, against the engine"),
    (Some((true, false)), "Black, against the engine"),
    (Some((false, false)), "two people"),
    (Some((true, true)), "two engines"),
];

fn seats(engines: Engines, earlier: Option<Seats>) -> Option<Seats> {
    let (level, clock) = earlier.map_or((Level::DEFAULT, None), |seats| (seats.level, seats.clock));
    engines.map(|(white_is_engine, black_is_engine)| Seats { white_is_engine, black_is_engine, level, clock })
}

impl NewGame {
    /// Against the engine if a person's colour is given, and else an analysis board.
    fn new(person: Option<Color>) -> Self {
        Self {
            seats: seats(person.map(|color| (color.is_black(), color.is_white())), None),
            names: ByColor::default(),
            variant: Variant::Standard,
            start: None,
            played_from: None,
            openings: None,
        }
    }

    /// The engine goes on at the level nearest to their rating.
    fn with_openings(mut self, openings: Openings) -> Self {
        if let (Some(seats), Some(rating)) = (&mut self.seats, openings.rating) {
            seats.level = Level::nearest(rating).number();
        }
        Self { openings: Some(openings), ..self }
    }

    fn game(&self, context: &Context, start: Position, event: &str) -> Game {
        let mut game = Game::new(start);
        let Some(seats) = self.seats else { return game };
        game.tags.set("Event", event);
        game.tags.set("Date", &context.workspace.today().strftime("%Y.%m.%d").to_string());
        if let Some(clock) = seats.clock {
            game.tags.set("TimeControl", &clock.to_tag());
        }
        // The engine's moves must not count as that player's in a search.
        if let Some(openings) =
            self.openings.as_ref().filter(|_| seats.white_is_engine || seats.black_is_engine)
        {
            game.tags.set("Event", &format!("Sparring: the openings of {}", openings.name()));
        }
        for color in [Color::White, Color::Black] {
            let name = match &self.names[color] {
                name if !name.is_empty() => printable(name).replace('\n', " "),
                _ if seats.is_engine(color) => format!("Engine, level {}", seats.level),
                _ => "?".into(),
            };
            game.tags.set(color_name(color), &name);
        }
        game
    }

    fn opponents(&self) -> (Engines, &'static str) {
        let engines = self.seats.map(|seats| (seats.white_is_engine, seats.black_is_engine));
        OPPONENTS.into_iter().find(|(own, _)| *own == engines).unwrap_or_default()
    }

    fn cycle_opponents(&mut self, step: isize) {
        // Playing on needs players, so it skips the analysis board.
        let (engines, _) =
            cycled(&OPPONENTS[usize::from(self.played_from.is_some())..], self.opponents(), step);
        self.seats = seats(engines, self.seats);
    }

    fn cycle_level(&mut self, step: isize) {
        if let Some(seats) = &mut self.seats {
            seats.level = cycled(&Vec::from_iter(1..=Level::MOST), seats.level, step);
        }
    }

    fn cycle_variant(&mut self, step: isize) {
        self.variant = cycled(Variant::VARIANTS, self.variant, step);
        self.start = None;
    }
}

/// How strong a level is, in words that claim no more than was measured.
pub(crate) fn strength_of(level: Level, variant: Variant) -> String {
    match level.rating() {
        Some(rating) if variant != Variant::Dobutsu => format!("Rated about {rating}, an estimate"),
        _ => String::new(),
    }
}

/// Opens the position editor, whose position becomes a game of the file.
pub(crate) fn set_up(context: &mut Context, position: &Position) -> Done {
    open_setup(context, position, |context, start| {
        let Some(start) = start else { return Ok(()) };
        context.dialogs.clear();
        games::add(context, vec![Game::new(start).into()])?;
        context.said("The position is set up as a new game: type its moves")
    })
}

fn take_seats(context: &mut Context, game: GameRef, playing: Playing, form: &NewGame) -> Done {
    let open = context.workspace.look_at(game)?;
    open.playing = Some(playing);
    open.openings.clone_from(&form.openings);
    let variant = open.position().variant();
    if let Some(person) = playing.seats.lone_person() {
        context.choices.is_flipped = person.is_black();
    }
    context.choices.pin = None;
    if EngineChoice::new(&context.settings).is_passed_over(variant) {
        context.say("Outside engines play chess only, so the built-in one plays Dōbutsu");
    } else if playing.seats.are_both_engines() {
        context.say(format!("{} pauses the engines", context.key_for(Command::Autoplay)));
    } else {
        context.say(format!("Type a move and Enter; {} takes it back", context.key_for(Command::Takeback)));
    }
    context.enter(Screen::Game(game))
}

/// The new game gets a tab of its own.
pub(super) fn start(context: &mut Context, form: &NewGame) -> Done {
    let start = match &form.start {
        Some(start) => start.clone(),
        None if form.variant == Variant::Chess960 => Position::chess960(context.chance.usize(..960)),
        None => Position::start(form.variant),
    };
    let game = files::start_with(context, form.game(context, start, "Casual game"))?;
    match form.seats {
        Some(seats) => take_seats(context, game, Playing { seats, played_from: None }, form),
        None => files::explain_entry(context, ""),
    }
}

/// An unfinished game goes on in itself, unless it gets a clock. Otherwise the new game is a game of its own, so
/// that what was really played stays out of sight.
fn start_playing_on(context: &mut Context, form: &NewGame, from: MoveRef, seats: Seats) -> Done {
    let original = context.workspace.game(from.game)?.game();
    if from.snapshot == original.end() && original.result().is_unknown() && seats.clock.is_none() {
        return take_seats(context, from.game, Playing { seats, played_from: None }, form);
    }
    let mut game =
        form.game(context, original.start().clone(), &format!("Played on from {}", original.tags.title()));
    let mut last = game.end();
    for play in original.plays_to(from.snapshot) {
        last = game.append(last, play);
    }
    let mut open = OpenGame::from(game);
    open.line = Line::through(open.game(), last);
    let game = context.workspace.add_blank(from.game.file, open)?;
    take_seats(context, game, Playing { seats, played_from: Some(from) }, form)
}

fn accept(context: &mut Context, form: &NewGame) -> Done {
    context.dialogs.clear();
    if let (Some(from), Some(seats)) = (form.played_from, form.seats) {
        return start_playing_on(context, form, from, seats);
    }
    let form = form.clone();
    files::unless_unsaved(context, "start", move |context| start(context, &form))
}

/// Each row reopens the form, changed, on itself.
fn cycling_row(
    menu: Menu,
    form: &NewGame,
    label: &str,
    value: &str,
    change: fn(&mut NewGame, isize),
) -> Menu {
    let form = form.clone();
    let row = menu.len();
    menu.cycle(label, value, move |context, step| {
        let mut form = form.clone();
        change(&mut form, step);
        show(context, form, row)
    })
}

fn name_row(menu: Menu, form: &NewGame, color: Color) -> Menu {
    let label = format!("{}'s name", color_name(color));
    let title = label.clone();
    let row = menu.len();
    let asked = form.clone();
    let ask = move |context: &mut Context| {
        let form = asked.clone();
        let prompt = Prompt::new(&title, "", move |context, name| {
            let mut form = form.clone();
            form.names[color] = name.into();
            show(context, form, row)
        });
        let people = context.workspace.people()?.into_iter().map(|person| Suggestion::new(person.name, ""));
        prompt
            .holding(&asked.names[color])
            .suggesting(people.chain(latest_players(context)).collect())
            .open(context)
    };
    menu.item(label, ask).detail(&form.names[color])
}

fn clock_row(menu: Menu, form: &NewGame, clock: Option<Clock>) -> Menu {
    let (row, form) = (menu.len(), form.clone());
    let ask = move |context: &mut Context| {
        let form = form.clone();
        let prompt =
            Prompt::new("Clock", "Minutes, and seconds added for each move", move |context, typed| {
                let clock = if matches!(typed, "" | "none") {
                    None
                } else {
                    Some(typed.parse().map_err(capitalised)?)
                };
                show(
                    context,
                    NewGame { seats: form.seats.map(|seats| Seats { clock, ..seats }), ..form.clone() },
                    row,
                )
            });
        prompt.suggesting(CLOCKS.map(|clock| Suggestion::new(clock, "")).into()).open(context)
    };
    menu.item("Clock", ask).detail(clock.map_or("none".into(), |clock| clock.to_string()))
}

fn take_openings(
    context: &mut Context,
    form: NewGame,
    library: impl FnOnce(&Task) -> anyhow::Result<Library> + Send + 'static,
    name: Option<String>,
) -> Done {
    let work = move |task: &Task| Ok(Openings::of(&library(task)?, name.as_deref(), task)?);
    context.run_job("Reading the games", work, move |context, openings| {
        show(context, form.with_openings(openings), 0)
    })
}

fn ask_openings(context: &mut Context, form: &NewGame, row: usize) -> Done {
    let [own, of_player, of_all, unchanged] = std::array::from_fn(|_| form.clone());
    let menu = Menu::new("The engine's openings")
        .item("Its own", move |context| show(context, NewGame { openings: None, ..own.clone() }, row))
        .item("Those of a player…", move |context| {
            let form = of_player.clone();
            players::with_opponent(
                context,
                "",
                "Whose openings?",
                move |context, Opponent { name, library, .. }| {
                    take_openings(context, form.clone(), move |_| Ok(library), Some(name))
                },
            )
        })
        .item("Those of all the reference games", move |context| {
            let games = players::games_to_study(context)?;
            take_openings(context, of_all.clone(), move |task| Ok(games(task)?.swap_remove(0).0), None)
        })
        .on_cancel(move |context| show(context, unchanged.clone(), row));
    context.open_dialog(menu)
}

/// The form for a game against someone's openings, in which the user has this colour.
pub(super) fn spar(context: &mut Context, Opponent { name, library, .. }: Opponent, side: Color) -> Done {
    let mut form = NewGame::new(Some(side));
    let user = context.workspace.user()?;
    form.names[side] = user.map(|user| user.player.unwrap_or(user.name)).unwrap_or_default();
    take_openings(context, form, move |_| Ok(library), Some(name))
}

fn show(context: &mut Context, form: NewGame, selected: usize) -> Done {
    let title = if form.played_from.is_some() { "Play on from here" } else { "New game" };
    let accepted = form.clone();
    let mut menu = Menu::new(title).item("Start", move |context| accept(context, &accepted));
    let (_, opponents) = form.opponents();
    menu = cycling_row(menu, &form, "Play", opponents, NewGame::cycle_opponents);
    if let Some(seats) = form.seats.filter(|seats| seats.white_is_engine || seats.black_is_engine) {
        let level = Level::new(seats.level);
        let name = format!("{}, {}", seats.level, level.name());
        menu = cycling_row(menu, &form, "Level", &name, NewGame::cycle_level);
        menu = menu.text(strength_of(level, form.variant));
    }
    if form.played_from.is_none() {
        menu = cycling_row(menu, &form, "Variant", form.variant.into_str(), NewGame::cycle_variant);
        let row = menu.len();
        let chosen = form.clone();
        menu = menu.item("Position", move |context| ask_position(context, &chosen, row));
        menu = menu.detail(if form.start.is_some() { "set up" } else { "the usual one" });
    }
    for color in [Color::White, Color::Black] {
        if form.seats.is_some_and(|seats| !seats.is_engine(color)) {
            menu = name_row(menu, &form, color);
        }
    }
    if let Some(seats) = form.seats {
        menu = clock_row(menu, &form, seats.clock);
        if seats.white_is_engine || seats.black_is_engine {
            let (row, chosen) = (menu.len(), form.clone());
            menu = menu.item("Openings", move |context| ask_openings(context, &chosen, row));
            menu = menu.detail(
                form.openings
                    .as_ref()
                    .map_or("the engine's own".into(), |openings| shortened(&openings.name(), 24)),
            );
        }
    }
    context.open_dialog(menu.at(selected))
}

fn ask_position(context: &mut Context, form: &NewGame, row: usize) -> Done {
    let [usual, typed, by_hand, unchanged] = std::array::from_fn(|_| form.clone());
    let menu = Menu::new("Starting position")
        .item("The usual one", move |context| show(context, NewGame { start: None, ..usual.clone() }, 0))
        .item("A FEN…", move |context| {
            let form = typed.clone();
            context.open_dialog(Prompt::new("FEN", "Type or paste it", move |context, fen| {
                let start =
                    parse_fen(fen, Some(form.variant)).map_err(|fault| format!("Invalid FEN: {fault}"))?;
                show(context, NewGame { start: Some(start), ..form.clone() }, 0)
            }))
        })
        .item("Set up by hand…", move |context| {
            let start = by_hand.start.clone().unwrap_or_else(|| Position::start(by_hand.variant));
            let form = by_hand.clone();
            open_setup(context, &start, move |context, start| {
                show(context, NewGame { start: start.or(form.start), ..form }, 0)
            })
        })
        .on_cancel(move |context| show(context, unchanged.clone(), row));
    context.open_dialog(menu)
}

pub(crate) fn ask(context: &mut Context) -> Done {
    show(context, NewGame::new(None), 0)
}

pub(crate) fn ask_for_engine_game(context: &mut Context) -> Done {
    show(context, NewGame::new(Some(Color::White)), 0)
}

pub(crate) fn play_on(context: &mut Context, game: GameRef) -> Done {
    let open = context.workspace.game(game)?;
    let ending = open.game().ending(open.cursor()).map(|ending| ending.to_string());
    if let Some(reason) = open.game().unplayable.clone().or(ending) {
        return Err(format!("There is no playing on from here. {reason}"));
    }
    let form = NewGame {
        variant: open.position().variant(),
        played_from: Some(MoveRef { game, snapshot: open.cursor() }),
        ..NewGame::new(Some(open.position().turn()))
    };
    show(context, form, 0)
}
