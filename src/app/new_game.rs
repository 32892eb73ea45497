//! The form for a new game, or for playing on from a snapshot.

use shakmaty::Color;

use super::{App, Menu, Outcome, Prompt, Study};
use crate::{
    engine::Level,
    game::{Game, Line},
    rules::{Position, Variant, color_name, parse_fen},
    store::Seats,
};

/// White's entries come first.
#[derive(Clone, Debug)]
pub(crate) struct NewGame {
    pub(crate) engines: [bool; 2],
    pub(crate) names: [String; 2],
    pub(crate) level: u8,
    pub(crate) variant: Variant,
    /// None for the variant's own start.
    pub(crate) start: Option<Position>,
}

/// What the form will start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    NewGame,
    /// From the cursor, in the tree.
    Variation,
    /// From the cursor, as another game of the file.
    Copy,
}

const SIDES: [Color; 2] = [Color::White, Color::Black];

impl NewGame {
    fn against_engine(human: Color) -> Self {
        Self {
            engines: SIDES.map(|side| side != human),
            names: Default::default(),
            level: Level::DEFAULT,
            variant: Variant::Standard,
            start: None,
        }
    }

    fn seats(&self) -> Seats {
        Seats { white_is_engine: self.engines[0], black_is_engine: self.engines[1], level: self.level }
    }

    fn game(&self, start: Position, today: &str) -> Game {
        let mut game = Game::new(start);
        game.tags.set("Event", "Casual game");
        game.tags.set("Date", today);
        for ((side, name), is_engine) in SIDES.into_iter().zip(&self.names).zip(self.engines) {
            let default = if is_engine { format!("Engine, level {}", self.level) } else { "?".into() };
            game.tags.set(
                color_name(side),
                &crate::pgn::printable(if name.is_empty() { &default } else { name }).replace('\n', " "),
            );
        }
        game
    }
}

impl App {
    pub(crate) fn start_game(&mut self, form: &NewGame) {
        let number = self.chance.usize(..960);
        let usual = || {
            if form.variant == Variant::Chess960 {
                Position::chess960(number)
            } else {
                Position::start(form.variant)
            }
        };
        self.start_document(form.game(form.start.clone().unwrap_or_else(usual), &self.today).into());
        self.take_seats(form.seats());
    }

    pub(super) fn new_game_menu(&mut self, form: Option<NewGame>) -> Outcome {
        let two_people = NewGame { engines: [false; 2], ..NewGame::against_engine(Color::White) };
        self.game_form(form.unwrap_or(two_people), Purpose::NewGame, 0)
    }

    pub(super) fn play_on_menu(&mut self) -> Outcome {
        let (game, here) = (&self.study.game, self.study.cursor());
        if let Some(reason) = game.unplayable.clone().or(game.ending(here).map(|ending| ending.to_string())) {
            return Err(format!("There is no playing on from here. {reason}"));
        }
        self.game_form(NewGame::against_engine(self.study.position().turn()), Purpose::Variation, 0)
    }

    fn begin(&mut self, form: &NewGame, purpose: Purpose) -> Outcome {
        self.dialogs.clear();
        if purpose == Purpose::NewGame {
            let form = form.clone();
            return self.unless_unsaved("start", move |app| {
                app.start_game(&form);
                Ok(())
            });
        }
        if purpose == Purpose::Copy {
            let mut game = form.game(self.study.game.start().clone(), &self.today);
            let end = self
                .study
                .game
                .plays_to(self.study.cursor())
                .into_iter()
                .fold(game.end(), |at, play| game.append(at, play));
            let mut study = Study::from(game).unsaved();
            study.line = Line::through(&study.game, end);
            self.add_study(study);
        }
        self.take_seats(form.seats());
        Ok(())
    }

    fn game_form(&mut self, form: NewGame, purpose: Purpose, selected: usize) -> Outcome {
        let is_new = purpose == Purpose::NewGame;
        let started = form.clone();
        let mut menu = Menu::new(if is_new { "New game" } else { "Play on from here" })
            .item("Start", move |app| app.begin(&started, purpose));
        // Each row reopens the form, changed, on itself.
        let cycle = |menu: Menu, label: &str, value: &str, change: fn(&mut NewGame, isize)| {
            let (form, row) = (form.clone(), menu.items.len());
            menu.cycle(label, value, move |app, step| {
                let mut form = form.clone();
                change(&mut form, step);
                app.game_form(form, purpose, row)
            })
        };
        let player = |is_engine| if is_engine { "the engine" } else { "a person" };
        menu = cycle(menu, "White", player(form.engines[0]), |form, _| form.engines[0] ^= true);
        menu = cycle(menu, "Black", player(form.engines[1]), |form, _| form.engines[1] ^= true);
        menu = cycle(
            menu,
            "Engine level",
            &format!("{}, {}", form.level, Level::new(form.level).name()),
            |form, step| {
                form.level = (isize::from(form.level) + step - 1).rem_euclid(Level::MOST.into()) as u8 + 1;
            },
        );
        if is_new {
            menu = cycle(menu, "Variant", form.variant.name(), |form, step| {
                form.variant = Variant::ALL
                    [(form.variant as isize + step).rem_euclid(Variant::ALL.len() as isize) as usize];
                form.start = None;
            });
            let (chosen, row) = (form.clone(), menu.items.len());
            let start = if form.start.is_some() { "set up" } else { "the usual one" };
            menu =
                menu.item("Position", move |app| app.start_position_menu(chosen.clone(), row)).detail(start);
        } else {
            let (kept, row) = (form.clone(), menu.items.len());
            let (shown, other) = if purpose == Purpose::Variation {
                ("a variation", Purpose::Copy)
            } else {
                ("a new game", Purpose::Variation)
            };
            menu = menu.cycle("Keep it as", shown, move |app, _| app.game_form(kept.clone(), other, row));
        }
        for (index, side) in SIDES.into_iter().enumerate().filter(|_| purpose != Purpose::Variation) {
            let (named, row, label) =
                (form.clone(), menu.items.len(), format!("{}'s name", color_name(side)));
            let ask = move |app: &mut Self| {
                let (form, old) = (named.clone(), named.names[index].clone());
                let set = move |app: &mut Self, name: &str| {
                    let mut form = form.clone();
                    form.names[index] = name.into();
                    app.game_form(form, purpose, row)
                };
                app.open_dialog(Prompt::new(format!("{}'s name", color_name(side)), "", set).holding(&old))
            };
            menu = menu.item(label, ask).detail(form.names[index].clone());
        }
        self.open_dialog(menu.at(selected))
    }

    fn start_position_menu(&mut self, form: NewGame, row: usize) -> Outcome {
        let [usual, typed, by_hand, unchanged] = std::array::from_fn(|_| form.clone());
        let menu = Menu::new("Starting position")
            .item("The usual one", move |app| {
                app.game_form(NewGame { start: None, ..usual.clone() }, Purpose::NewGame, 0)
            })
            .item("A FEN…", move |app| {
                let form = typed.clone();
                app.open_dialog(Prompt::new("FEN", "Type or paste it", move |app, fen| {
                    let start = parse_fen(fen, Some(form.variant))
                        .map_err(|fault| format!("Invalid FEN: {fault}"))?;
                    app.game_form(NewGame { start: Some(start), ..form.clone() }, Purpose::NewGame, 0)
                }))
            })
            .item("Set up by hand…", move |app| app.open_setup(Some(by_hand.clone())))
            .on_escape(move |app| app.game_form(unchanged.clone(), Purpose::NewGame, row));
        self.open_dialog(menu)
    }
}
