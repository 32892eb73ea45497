//! Ways through a game that having every position at hand makes cheap.

use crossterm::event::KeyCode;
use shakmaty::{Color, Square};

use super::{App, Dialog, Outcome, Pick, Prompt};
use crate::{
    game::{Landmark, Score, SnapshotId},
    picture::Scene,
    review::win_percent,
    rules::{Position, color_name, material_lead},
};

const OVERVIEW_DIAGRAMS: usize = 6;
const KINDS: [(&str, Landmark); 6] = [
    ("capture", Landmark::Capture),
    ("check", Landmark::Check),
    ("promotion", Landmark::Promotion),
    ("trade", Landmark::QueenTrade),
    ("comment", Landmark::Comment),
    ("fork", Landmark::Fork),
];

/// A snapshot kept beside the board. It is a copy, so it outlives edits and changes of game.
pub(crate) struct Pin {
    pub(crate) label: String,
    pub(crate) position: Position,
    pub(crate) scene: Scene,
    pub(crate) score: Option<Score>,
}

pub(crate) struct Route {
    pub(crate) piece: String,
    /// Each snapshot at which the piece arrived somewhere, with its ply.
    pub(crate) stops: Vec<(usize, SnapshotId, Square)>,
}

#[derive(Default)]
pub(crate) struct Travel {
    pub(crate) pin: Option<Pin>,
    pub(crate) route: Option<Route>,
    /// What `next` and `previous` repeat.
    sought: Option<Landmark>,
}

impl App {
    pub(super) fn jump_menu(&mut self) -> Outcome {
        let lines = [
            ("next capture", "Next capture"),
            ("next check", "Next check"),
            ("next promotion", "Next promotion"),
            ("next trade", "Next queen trade"),
            ("next comment", "Next comment"),
            ("next fork", "Next fork in the tree"),
            ("middlegame", ""),
            ("endgame", ""),
            ("overview", ""),
            ("search", ""),
            ("route", ""),
            ("square", ""),
            ("pin", ""),
        ];
        let repeat = format!(
            "Then {} and {} repeat it, forward and back.",
            self.keymap.hint("next"),
            self.keymap.hint("previous")
        );
        self.open_dialog(self.command_menu("Jump", &lines).text(repeat))
    }

    pub(super) fn seek(&mut self, kind: &str, forward: bool) -> Outcome {
        if !kind.is_empty() {
            let named = KINDS.into_iter().find(|(name, _)| kind.contains(name)).map(|(_, landmark)| landmark);
            let named = named.ok_or("The kinds are capture, check, promotion, trade, comment and fork")?;
            (self.travel.sought, self.travel.route) = (Some(named), None);
        }
        let direction = if forward { "later" } else { "earlier" };
        if let Some(route) = &self.travel.route {
            let (ply, mut stops) =
                (self.study.line.ply(), route.stops.iter().filter(|stop| self.study.holds(stop.1)));
            let stop =
                if forward { stops.find(|stop| stop.0 > ply) } else { stops.rfind(|stop| stop.0 < ply) };
            return self.jump(stop.ok_or_else(|| format!("That piece makes no {direction} move"))?.1);
        }
        let Some(sought) = &self.travel.sought else { return self.jump_menu() };
        let (name, found) =
            (sought.name(), sought.seek(&self.study.game, &self.study.line, forward, self.style()));
        self.jump(found.ok_or_else(|| {
            if matches!(sought, Landmark::Text(_)) {
                format!("No {name}")
            } else {
                format!("No {direction} {name}")
            }
        })?)?;
        self.said(format!(
            "A {name}; {} finds the next, {} the previous",
            self.keymap.hint("next"),
            self.keymap.hint("previous")
        ))
    }

    fn seek_new(&mut self, landmark: Landmark) -> Outcome {
        (self.travel.sought, self.travel.route) = (Some(landmark), None);
        self.seek("", true).or_else(|why| self.seek("", false).map_err(|_| why))
    }

    pub(super) fn search(&mut self, text: &str) -> Outcome {
        if !text.is_empty() {
            return self.seek_new(Landmark::Text(text.into()));
        }
        self.open_dialog(Prompt::new("Search", "Words of a comment, or a move such as Nxf7", |app, text| {
            app.attempt(|app| if text.is_empty() { Ok(()) } else { app.search(text) });
            Ok(())
        }))
    }

    pub(super) fn go_to_phase(&mut self, endgame: bool) -> Outcome {
        let (game, line) = (&self.study.game, &self.study.line);
        if game.start().variant() == crate::rules::Variant::Dobutsu {
            return Err("Middlegames and endgames are for chess only".into());
        }
        let (ply, name) =
            if endgame { (line.endgame(game), "endgame") } else { (line.middlegame(game), "middlegame") };
        self.go_to_ply(ply.ok_or_else(|| format!("This line never reaches the {name}"))?)?;
        self.said(format!("The {name} starts here"))
    }

    /// Runs `then` on the named square, or the one that is picked, or one that is asked for.
    fn with_square(
        &mut self,
        named: &str,
        title: &'static str,
        then: fn(&mut Self, Square) -> Outcome,
    ) -> Outcome {
        match (named, self.entry.picked.take()) {
            ("", Some(Pick::Square(square))) => then(self, square),
            ("", _) => {
                self.open_dialog(Prompt::new(title, "A square, such as e4", move |app, named| match named {
                    "" => Ok(()),
                    _ => app.with_square(named, title, then),
                }))
            }
            _ => {
                let square = self
                    .study
                    .position()
                    .squares()
                    .find(|square| square.to_string().eq_ignore_ascii_case(named));
                then(self, square.ok_or_else(|| format!("'{named}' is no square of this board"))?)
            }
        }
    }

    pub(super) fn route(&mut self, named: &str) -> Outcome {
        self.with_square(named, "Follow the piece on", |app, square| {
            let (position, line) = (app.study.position(), &app.study.line);
            let piece =
                position.board().piece_at(square).ok_or_else(|| format!("No piece stands on {square}"))?;
            let stops = line
                .route(&app.study.game, square)
                .into_iter()
                .map(|(ply, at)| (ply, line.snapshots()[ply], at))
                .collect();
            let piece = format!("{}'s {}", color_name(piece.color), position.variant().role_name(piece.role));
            app.travel.route = Some(Route { piece, stops });
            app.said(format!(
                "{} and {} follow it; Esc ends",
                app.keymap.hint("next"),
                app.keymap.hint("previous")
            ))
        })
    }

    pub(super) fn watch_square(&mut self, named: &str) -> Outcome {
        self.with_square(named, "Watch the square", |app, square| app.seek_new(Landmark::Square(square)))
    }

    /// The cursor's evaluation: the engine's, or else the file's.
    pub(crate) fn score(&self) -> Option<Score> {
        let live = self.study.evaluations.get(&self.study.cursor()).and_then(crate::engine::Analysis::score);
        live.or(self.study.notes().eval()).filter(|_| self.training.is_none())
    }

    pub(super) fn toggle_pin(&mut self) -> Outcome {
        if self.travel.pin.take().is_none() {
            let (game, here) = (&self.study.game, self.study.cursor());
            let scene = Scene::of_snapshot(game, here, self.bottom(), self.settings.theme);
            let (label, position) = (game.label(here, self.style()), game[here].position.clone());
            self.travel.pin = Some(Pin { label, position, scene, score: self.score() });
            self.say(format!("Pinned: step on to compare; {} unpins", self.keymap.hint("pin")));
        }
        Ok(())
    }

    pub(super) fn go_to_transposition(&mut self) -> Outcome {
        self.jump(self.study.transposition().ok_or("No other line reaches this position")?)
    }

    /// The main line's turning points: where the evaluation, the material or an annotator says so.
    fn turning_points(&self) -> Vec<(SnapshotId, String)> {
        let (game, plies) = (&self.study.game, &self.study.report().plies);
        let last = plies.len() - 1;
        // Material counts once the exchange is over, two plies on.
        let lead = |ply: usize| material_lead(&game[plies[ply.min(last)].id].position);
        let weigh = |ply: usize| {
            let (judged, notes) = (plies[ply], game[plies[ply].id].notes());
            let chances = |ply: usize| plies[ply].score.map(|score| win_percent(score, Color::White));
            let swing =
                chances(ply).zip(chances(ply - 1)).map_or(0.0, |(after, before)| (after - before).abs());
            let is_capture =
                game[judged.id].played().and_then(|play| play.as_move()).is_some_and(|m| m.is_capture());
            let material =
                if is_capture { f64::from((lead(ply + 1) - lead(ply - 1)).abs()) * 2.0 + 1.0 } else { 0.0 };
            let marked = notes.judgement().map_or(0.0, |nag| if matches!(nag, 3 | 4) { 20.0 } else { 10.0 });
            swing + material + marked + if notes.prose().is_empty() { 0.0 } else { 5.0 }
        };
        let weights: Vec<_> = (0..=last).map(|ply| if ply == 0 { 0.0 } else { weigh(ply) }).collect();
        let mut chosen = vec![last];
        while chosen.len() < OVERVIEW_DIAGRAMS {
            // Distance from the others counts too, so that the diagrams spread over the game.
            let gap = |ply: usize| chosen.iter().map(|&own| own.abs_diff(ply)).fold(ply, usize::min);
            let worth = |ply: usize| (weights[ply] + 1.0) * (gap(ply) as f64).sqrt();
            let Some(next) =
                (1..last).filter(|&ply| gap(ply) > 0).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
            else {
                break;
            };
            chosen.push(next);
        }
        chosen.sort_unstable();
        let caption = |ply: usize| {
            let (id, score) = (
                plies[ply].id,
                plies[ply].score.filter(|score| score.mate() != Some(0)).map(|score| format!(" {score}")),
            );
            (
                id,
                format!(
                    "{}{}{}",
                    game.label(id, self.style()),
                    game[id].notes().symbols(),
                    score.unwrap_or_default()
                ),
            )
        };
        chosen.into_iter().map(caption).collect()
    }

    pub(super) fn overview(&mut self) -> Outcome {
        self.open_dialog(Dialog::Overview(self.turning_points(), 0))
    }

    pub(super) fn overview_key(
        &mut self,
        points: Vec<(SnapshotId, String)>,
        selected: usize,
        code: KeyCode,
    ) -> Outcome {
        let count = points.len();
        let selected = match code {
            KeyCode::Esc | KeyCode::Char('z' | 'q') => return Ok(()),
            KeyCode::Enter | KeyCode::Char(' ') => return self.jump(points[selected.min(count - 1)].0),
            KeyCode::Char(digit @ '1'..='9')
                if let Some((id, _)) = points.get(digit as usize - '1' as usize) =>
            {
                return self.jump(*id);
            }
            KeyCode::Right => (selected + 1) % count,
            KeyCode::Left => (selected + count - 1) % count,
            KeyCode::Up | KeyCode::Down => (selected + 3) % OVERVIEW_DIAGRAMS,
            _ => selected,
        };
        self.open_dialog(Dialog::Overview(points, selected.min(count - 1)))
    }
}
