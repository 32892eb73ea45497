//! What the live board shows, beyond the snapshot itself.

use shakmaty::Bitboard;

use super::{App, Pick};
use crate::{
    game::{Brush, Mark},
    picture::Scene,
    rules::Play,
};

fn arrow(play: Play, brush: Brush) -> Option<Mark> {
    play.squares().map(|(from, to)| Mark { from: from.unwrap_or(to), to, brush })
}

impl App {
    pub(crate) fn scene(&self) -> Scene {
        let (study, position) = (&self.study, self.study.position());
        if let Some((plays, shown)) = &self.analyst.preview {
            let previewed =
                plays[..*shown].iter().fold(position.clone(), |position, &play| position.after(play));
            let mut scene = Scene::of_position(&previewed, self.bottom(), self.settings.theme);
            let last = plays[..*shown].last().and_then(|play| play.squares());
            scene.last_move = last.into_iter().flat_map(|(from, to)| from.into_iter().chain([to])).collect();
            scene.marks.extend(plays.get(*shown).and_then(|&next| arrow(next, Brush::Blue)));
            return scene;
        }
        let mut scene = Scene::of_snapshot(&study.game, study.cursor(), self.bottom(), self.settings.theme);
        let [mistake, answer] = self.training.as_ref().map_or([None; 2], |training| {
            scene.marks.clear();
            training.arrows(study)
        });
        let best = self.engine_lines().and_then(|analysis| analysis.best());
        let threat = self.threat().and_then(|analysis| analysis.best());
        let plays = [
            (mistake, Brush::Red),
            (threat, Brush::Red),
            (best, Brush::Blue),
            (answer.or(self.hinted_move()), Brush::Green),
        ];
        scene.marks.extend(plays.into_iter().filter_map(|(play, brush)| arrow(play?, brush)));
        if let Some(route) = &self.travel.route {
            let brush = |ply| if ply <= study.line.ply() { Brush::Blue } else { Brush::Yellow };
            scene.marks = route
                .stops
                .windows(2)
                .map(|pair| Mark { from: pair[0].2, to: pair[1].2, brush: brush(pair[1].0) })
                .collect();
        }
        if let Some(pick) = self.entry.picked {
            scene.selected = if let Pick::Square(square) = pick { Some(square) } else { None };
            scene.targets = pick.targets(position);
        }
        let typed = self.completions();
        let chosen = typed
            .iter()
            .find(|(_, text)| *text == self.entry.text)
            .or(typed.first().filter(|_| typed.len() == 1));
        match chosen {
            Some(&(play, _)) => scene.marks.extend(arrow(play, Brush::Green)),
            None => {
                scene.targets |=
                    typed.iter().filter_map(|(play, _)| Some(play.squares()?.1)).collect::<Bitboard>()
            }
        }
        scene.changed = self
            .travel
            .pin
            .as_ref()
            .filter(|pin| pin.position.size() == position.size())
            .map_or(Bitboard::EMPTY, |pin| pin.position.differences(position));
        scene
    }
}
