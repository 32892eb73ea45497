//! The opening explorer. It follows the board, shares the list's filter, and only looks.

use std::path::PathBuf;

use super::{Focus, Study};
use crate::{
    app::{
        Context, Done, Effect, ExplorerAnswer, ExplorerJob, Menu, Panel,
        actions::{files, finding},
        board::TakesMoves,
        listing::Reaching,
        view::ExplorerView,
    },
    library::Filter,
    pgn::Source,
    rules::{Position, color_name},
    workspace::{OpenGame, Revision},
};

/// How far back the explorer looks for where a line left the known games.
const OPENING_PLIES: usize = 80;

/// All that the answer depends on.
#[derive(PartialEq)]
struct Question {
    position: Position,
    filter: String,
    reference: Option<PathBuf>,
    /// None for a reference file, which no edit changes.
    revision: Option<Revision>,
    is_flipped: bool,
}

#[derive(Default)]
pub(super) struct Explorer {
    asked: Option<Question>,
    /// The generation of the search under way.
    awaited: Option<u64>,
    /// Always of the position on the board.
    answer: Option<ExplorerAnswer>,
    /// Whether the answer has only the games of one player with one colour.
    is_of_one_side: bool,
    last_rows: usize,
    /// Of the first reading of the file's moves.
    progress: Option<f64>,
}

impl Explorer {
    /// Its moves, and then its top games.
    pub(super) fn rows(&self) -> usize {
        self.answer.as_ref().map_or(0, |answer| answer.found.moves.len() + answer.found.top_games.len())
    }
}

/// The reference file, unless it is open anyway and is all that is.
fn reference(context: &Context) -> Option<PathBuf> {
    let path = context.settings.reference.clone()?;
    let is_open = context.workspace.files().iter().filter(|file| !file.is_scratch()).count() == 1
        && context.workspace.file_at(&path).is_some();
    (!is_open).then_some(path)
}

/// Opens the reference file in place of the open ones, with the filter as it is.
fn open_reference(
    context: &mut Context,
    path: PathBuf,
    then: impl Fn(&mut Context) -> Done + 'static,
) -> Done {
    files::unless_unsaved(context, "open it", move |context| {
        let typed = context.listing.typed.clone();
        files::open(context, vec![Source::File(path.clone())])?;
        context.listing.typed = typed;
        then(context)
    })
}

fn list_reaching(context: &mut Context, reaching: &Reaching) -> Done {
    if Filter::parse_without_position(context.listing.typed.value()).is_err()
        || context.listing.filter_text().is_empty()
    {
        context.listing.typed.reset();
    }
    if context.listing.has_picked() {
        context.listing.pick(None);
    }
    context.listing.reaching = Some(reaching.clone());
    context.show_list()
}

impl Study {
    pub(in crate::app) fn toggle_explorer(&mut self, context: &mut Context, typed: &str) -> Done {
        let has_games = context.workspace.files().iter().any(|file| file.stored_len() > 0);
        if context.settings.reference.is_none() && !has_games {
            return Err("The explorer needs games: open a file, or name one with :set reference FILE".into());
        }
        if !typed.is_empty() {
            // A bare name is a player's, whose repertoire is what people come for.
            let filter = match typed {
                "all" => String::new(),
                _ if typed.contains(':') || matches!(typed, "variations" | "unique") => typed.into(),
                _ => format!("player:\"{typed}\""),
            };
            Filter::parse_without_position(&filter)?;
            context.listing.pick(None);
            context.listing.typed = filter.into();
        }
        context.desk.shows_explorer = !context.desk.shows_explorer || !typed.is_empty();
        let focus = context.desk.shows_explorer.then_some(Focus { panel: Panel::Explorer, row: 0 });
        if focus.is_none() {
            self.excursion = None;
        }
        self.set_focus(context, focus);
        Ok(())
    }

    pub(in crate::app) fn toggle_variations(&mut self, context: &mut Context) -> Done {
        finding::toggle_word(context, "variations");
        if context.desk.shows_explorer { Ok(()) } else { self.toggle_explorer(context, "") }
    }

    pub(in crate::app::modes) fn is_exploring(&self) -> bool {
        self.explorer.awaited.is_some()
    }

    pub(super) fn keep_exploring(&mut self, context: &mut Context) -> Done {
        if !context.desk.shows_explorer {
            self.explorer = Explorer::default();
            self.unfocus(context, Panel::Explorer);
            return Ok(());
        }
        let reference = reference(context);
        let question = Question {
            position: self.position(context)?,
            filter: context.listing.filter_text().into(),
            revision: reference.is_none().then(|| context.workspace.revision()),
            reference,
            is_flipped: context.desk.is_flipped,
        };
        if self.explorer.asked.as_ref() == Some(&question) {
            return Ok(());
        }
        let filter = Filter::parse(&question.filter).map_err(|why| {
            context.desk.shows_explorer = false;
            format!("The explorer shares the list's filter, which is wrong: {why}")
        })?;
        if self.explorer.asked.as_ref().is_none_or(|asked| asked.position != question.position) {
            self.explorer.answer = None;
        }
        let open = self.board.open(context)?;
        let before = open.line.snapshots()[..open.line.ply()].iter().take(OPENING_PLIES);
        let mut earlier: Vec<_> = before.map(|&id| open.game()[id].position.clone()).collect();
        if self.excursion.is_some() {
            earlier.clear();
        }
        let job = ExplorerJob {
            generation: context.next_generation(),
            games: context.workspace.searchable(),
            reference: question.reference.clone(),
            filter,
            position: question.position.clone(),
            earlier,
        };
        self.explorer.awaited = Some(job.generation);
        self.explorer.asked = Some(question);
        context.ask_for(Effect::Explore(job.into()))
    }

    pub(in crate::app) fn explorer_advanced(&mut self, generation: u64, progress: f64) {
        if self.explorer.awaited == Some(generation) {
            self.explorer.progress = Some(progress);
        }
    }

    pub(in crate::app) fn explored(
        &mut self,
        context: &mut Context,
        generation: u64,
        answer: Result<ExplorerAnswer, String>,
    ) {
        if self.explorer.awaited.take_if(|awaited| *awaited == generation).is_none() {
            return;
        }
        self.explorer.progress = None;
        match answer {
            Ok(mut answer) => {
                // A player's repertoire is the games with the colour at the bottom of the board.
                let own =
                    context.bottom().fold_wb(answer.found.as_white.take(), answer.found.as_black.take());
                self.explorer.is_of_one_side = own.is_some();
                if let Some(own) = own {
                    answer.found = *own;
                }
                self.explorer.answer = Some(answer);
                self.explorer.last_rows = self.explorer.rows();
            }
            Err(why) => {
                context.desk.shows_explorer = false;
                context.warn(format!("The explorer cannot read {why}"));
            }
        }
    }

    /// Looks at a move of the explorer, or opens one of its top games.
    pub(super) fn choose_in_explorer(&mut self, context: &mut Context, row: usize) -> Done {
        let Some(answer) = &self.explorer.answer else { return Ok(()) };
        if let Some(play) = answer.found.moves.get(row).map(|continuation| continuation.play) {
            self.focus = Some(Focus { panel: Panel::Explorer, row: 0 });
            let open = context.workspace.look_at(self.board.game)?;
            match open.game().child_with(open.cursor(), play) {
                Some(known) if self.excursion.is_none() => open.go(known),
                _ => self.look_further(context, play)?,
            }
            return Ok(());
        }
        let Some(top) = answer.found.top_games.get(row - answer.found.moves.len()) else { return Ok(()) };
        let index = top.game - 1;
        let ply = Some(top.ply);
        if let Some(games) = &answer.games {
            let game = games.game_at(top.source, index).ok_or("That game is no longer in its file")?;
            return context.show_game(game, ply);
        }
        open_reference(context, reference(context).ok_or("There is no reference file")?, move |context| {
            context.workspace.wait_for_games(index + 1);
            let game = context.workspace.game_at(index).ok_or("That game is no longer in its file")?;
            context.show_game(game, ply)
        })
    }

    pub(in crate::app) fn list_games_here(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        let mut label = open.game().label(open.cursor(), context.style());
        if let Some(excursion) = self.excursion.as_ref().filter(|excursion| excursion.has_left()) {
            label = excursion.spelled(context);
        }
        let side = self.explorer.is_of_one_side.then(|| context.bottom());
        let reaching = Reaching { position: self.position(context)?, label, side };
        let Some(path) = reference(context) else { return list_reaching(context, &reaching) };
        let elsewhere = reaching.clone();
        let menu = Menu::new("Games that reached this position")
            .item("In this file", move |context| list_reaching(context, &reaching))
            .item("In the reference file, which opens it", move |context| {
                let reaching = elsewhere.clone();
                open_reference(context, path.clone(), move |context| list_reaching(context, &reaching))
            });
        context.open_dialog(menu.at(usize::from(context.desk.shows_explorer)))
    }

    fn explorer_title(&self, context: &Context) -> String {
        let filter = context.listing.filter_text();
        if filter.is_empty() {
            let name =
                reference(context).and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
            return name.unwrap_or("Explorer".into());
        }
        let mut title = filter.replace('"', "");
        if self.explorer.is_of_one_side {
            title = format!("As {}: {}", color_name(context.bottom()), title.trim_start_matches("player:"));
        }
        title
    }

    pub(super) fn explorer_view<'a>(
        &'a self,
        context: &Context,
        open: &OpenGame,
    ) -> Option<ExplorerView<'a>> {
        if !context.desk.shows_explorer {
            return None;
        }
        let explorer = &self.explorer;
        let found = explorer.answer.as_ref().map(|answer| &answer.found);
        let left_with =
            explorer.answer.as_ref().and_then(|answer| open.line.snapshots().get(answer.left_at?));
        let explanation = match (found, explorer.progress, left_with) {
            (None, Some(progress), _) => format!("Reading the moves, once: {:.0}%", 100.0 * progress),
            (None, None, _) => String::new(),
            (Some(_), _, Some(&id)) => {
                let label = open.game().label(id, context.style());
                format!("No game reached this position. The line left them with {label}.")
            }
            (Some(_), _, None) => "No game reached this position.".into(),
        };
        let next = open.line.next().filter(|_| self.excursion.is_none());
        Some(ExplorerView {
            title: self.explorer_title(context),
            position: self.position(context).ok()?,
            scorer: if explorer.is_of_one_side {
                context.bottom()
            } else {
                self.position(context).ok()?.turn()
            },
            found,
            last_rows: explorer.last_rows,
            player_score: found
                .filter(|_| explorer.is_of_one_side)
                .and_then(|found| found.tally.score(context.bottom())),
            explanation,
            played: next.and_then(|next| open.game()[next].played()),
            chosen: self.chosen_in(Panel::Explorer),
        })
    }
}
