//! Ways through a game that having every position at hand makes cheap.

use shakmaty::Square;

use super::{Board, Pick};
use crate::{
    game::{Game, Landmark, Line, SnapshotId},
    picture::Scene,
    rules::{Variant, color_name},
    viewer::{
        actions::Direction,
        choices::Pin,
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

/// Each with its word after `:next`.
const KINDS: [(&str, Landmark); 6] = [
    ("capture", Landmark::Capture),
    ("check", Landmark::Check),
    ("promotion", Landmark::Promotion),
    ("trade", Landmark::QueenTrade),
    ("comment", Landmark::Comment),
    ("fork", Landmark::Fork),
];

const SQUARE_HINT: &str = "A square, such as e4";

/// A square that the followed piece came to.
pub(super) struct Stop {
    pub(super) ply: usize,
    snapshot: SnapshotId,
    pub(super) square: Square,
}

pub(crate) struct Route {
    pub(super) piece: String,
    pub(super) stops: Vec<Stop>,
}

impl Board {
    pub(crate) fn jump_menu(&mut self, context: &mut Context) -> Done {
        let [next, previous] = [Command::SeekNext, Command::SeekPrevious].map(|name| context.key_for(name));
        let mut menu =
            Menu::new("Jump").text(format!("Then {next} and {previous} repeat it, forward and back."));
        for (word, landmark) in KINDS {
            let label = format!("Next {}", landmark.name());
            menu = menu.item(label, move |context| context.then_run_with(Command::SeekNext, word));
        }
        for (label, word) in [
            ("The middlegame", "middlegame"),
            ("The endgame", "endgame"),
            ("Next change on a square…", "square"),
        ] {
            menu = menu.item(label, move |context| context.then_run_with(Command::SeekNext, word));
        }
        let others = [
            Command::Overview,
            Command::OfPanel("when"),
            Command::Departure,
            Command::Search,
            Command::Route,
            Command::Pin,
        ];
        context.open_dialog(menu.commands(&context.keymap, &others))
    }

    fn follow_route(&mut self, context: &mut Context, direction: Direction) -> Done {
        let open = self.open(context)?;
        let here = open.line.ply();
        let stops = self.route.iter().flat_map(|route| &route.stops).filter(|stop| open.holds(stop.snapshot));
        let stop = direction.nearest(stops, here, |stop| stop.ply);
        let stop =
            stop.ok_or_else(|| format!("That piece makes no {} move", direction.pick("later", "earlier")))?;
        self.jump(context, stop.snapshot)
    }

    pub(crate) fn seek(&mut self, context: &mut Context, kind: &str, direction: Direction) -> Done {
        match kind {
            "middlegame" => return self.go_to_phase(context, kind, Line::middlegame),
            "endgame" => return self.go_to_phase(context, kind, Line::endgame),
            "square" => return self.watch_square(context, ""),
            _ if kind.len() == 2 => return self.watch_square(context, kind),
            _ => {}
        }
        if !kind.is_empty() {
            let named = KINDS.into_iter().find(|(word, _)| kind.contains(word));
            let (_, landmark) =
                named.ok_or("The kinds are capture, check, promotion, trade, comment, fork, middlegame, endgame and a square")?;
            context.choices.sought = Some(landmark);
            self.route = None;
        }
        if self.route.is_some() {
            return self.follow_route(context, direction);
        }
        let Some(sought) = &context.choices.sought else { return self.jump_menu(context) };
        let open = self.open(context)?;
        let name = sought.name();
        let Some(found) =
            sought.seek(open.game(), &open.line, direction == Direction::Forward, context.style())
        else {
            // Text is sought all round the game, so it has no earlier or later.
            let which =
                if matches!(sought, Landmark::Text(_)) { "" } else { direction.pick("later ", "earlier ") };
            return Err(format!("No {which}{name}"));
        };
        self.jump(context, found)?;
        let [next, previous] = [Command::SeekNext, Command::SeekPrevious].map(|name| context.key_for(name));
        context.said(format!("A {name}; {next} finds the next, {previous} the previous"))
    }

    fn seek_new(&mut self, context: &mut Context, landmark: Landmark) -> Done {
        context.choices.sought = Some(landmark);
        self.route = None;
        let Err(why) = self.seek(context, "", Direction::Forward) else { return Ok(()) };
        self.seek(context, "", Direction::Backward).map_err(|_| why)
    }

    pub(crate) fn search(&mut self, context: &mut Context, text: &str) -> Done {
        if text.is_empty() {
            let hint = "Words of a comment, or a move such as Nxf7";
            return Prompt::for_command(Command::Search, "Search", hint).open(context);
        }
        self.seek_new(context, Landmark::Text(text.into()))
    }

    /// `start` finds the half-move at which the phase begins.
    fn go_to_phase(
        &mut self,
        context: &mut Context,
        name: &str,
        start: fn(&Line, &Game) -> Option<usize>,
    ) -> Done {
        let open = self.open(context)?;
        if open.position().variant() == Variant::Dobutsu {
            return Err("Middlegames and endgames are for chess only".into());
        }
        let ply = start(&open.line, open.game());
        self.go_to_ply(context, ply.ok_or_else(|| format!("This line never reaches the {name}"))?)?;
        context.said(format!("The {name} starts here"))
    }

    /// The named square, or else the one that is picked.
    fn square(&mut self, context: &Context, named: &str) -> Result<Option<Square>, String> {
        match self.entry.picked.take() {
            Some(Pick::Square(square)) if named.is_empty() => Ok(Some(square)),
            _ if named.is_empty() => Ok(None),
            _ => {
                let mut squares = self.open(context)?.position().squares();
                let square = squares.find(|square| square.to_string().eq_ignore_ascii_case(named));
                square.map(Some).ok_or_else(|| format!("'{named}' is no square of this board"))
            }
        }
    }

    pub(crate) fn follow_piece(&mut self, context: &mut Context, named: &str) -> Done {
        let Some(square) = self.square(context, named)? else {
            return Prompt::for_command(Command::Route, "Follow the piece on", SQUARE_HINT).open(context);
        };
        let open = self.open(context)?;
        let position = open.position();
        let piece =
            position.board().piece_at(square).ok_or_else(|| format!("No piece stands on {square}"))?;
        let stop = |(ply, square)| Stop { ply, snapshot: open.line.snapshots()[ply], square };
        self.route = Some(Route {
            piece: format!("{}'s {}", color_name(piece.color), position.variant().role_name(piece.role)),
            stops: open.line.route(open.game(), square).into_iter().map(stop).collect(),
        });
        context.said(format!(
            "{} and {} follow it; Esc ends",
            context.key_for(Command::SeekNext),
            context.key_for(Command::SeekPrevious)
        ))
    }

    fn watch_square(&mut self, context: &mut Context, named: &str) -> Done {
        match self.square(context, named)? {
            Some(square) => self.seek_new(context, Landmark::Square(square)),
            None => Prompt::for_command(Command::SeekNext, "Watch the square", SQUARE_HINT).open(context),
        }
    }

    pub(crate) fn toggle_pin(&mut self, context: &mut Context) -> Done {
        if context.choices.pin.take().is_some() {
            return Ok(());
        }
        let open = self.open(context)?;
        let here = open.cursor();
        context.choices.pin = Some(Pin {
            label: open.game().label(here, context.style()),
            position: open.position().clone(),
            scene: Scene::of_snapshot(open.game(), here, context.bottom(), context.settings.theme),
            score: open.score(here),
        });
        context.said(format!("Pinned: step on to compare; {} unpins", context.key_for(Command::Pin)))
    }

    pub(crate) fn go_to_transposition(&mut self, context: &mut Context) -> Done {
        let twin = self.open(context)?.transposition().ok_or("No other line reaches this position")?;
        self.jump(context, twin)
    }
}
