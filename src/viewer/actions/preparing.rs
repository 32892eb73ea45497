//! One screen on an opponent, and the ways to practise for the game.

use std::{collections::HashSet, sync::Arc};

use shakmaty::Color;

use super::{
    games, new_game, people,
    players::{self, Opponent},
    report, tabs, training,
};
use crate::{
    document::{BoardLink, Within},
    jobs::{
        people::agenda_of,
        repertoire::read_trained,
        report::opponent::{self, Preparation},
    },
    library::Filter,
    rules::{Position, color_name},
    store::Person,
    task::Task,
    viewer::{
        command::Command,
        context::{Context, Done, Request},
        dialogs::{Menu, Outline},
        listing::Picked,
    },
};

pub(super) fn command(context: &mut Context, name: &str) -> Done {
    players::with_opponent(context, name, "Prepare for whom?", |context, opponent| {
        let mut menu = Menu::new(format!("Against {}, you have", opponent.name));
        for (key, side) in [('w', Color::White), ('b', Color::Black)] {
            let opponent = opponent.clone();
            menu = menu.keyed(key, color_name(side), move |context| prepare(context, opponent.clone(), side));
        }
        context.open_dialog(menu)
    })
}

fn prepare(context: &mut Context, opponent: Opponent, side: Color) -> Done {
    let (folders, style, library) =
        (context.workspace.folders().clone(), context.style(), opponent.library.clone());
    let selection = Filter::of_player(&opponent.name).into();
    let work = move |task: &Task| {
        let repertoires = read_trained(&folders, library.opener(), task)?;
        Ok(opponent::run(&library, opponent::Options { selection, side, repertoires, style }, task)?)
    };
    context.run_job("Reading their games", work, move |context, found| show(context, opponent, side, found))
}

/// Asks each of the user's moves in these positions, due or not.
fn drill(context: &mut Context, side: Color, positions: Arc<HashSet<u64>>) -> Done {
    let (folders, opener, now) =
        (context.workspace.folders().clone(), context.workspace.opener().clone(), context.workspace.now());
    let work = move |_: &Task| {
        let mut agenda = agenda_of(&Person::nameless_user(), &folders, &opener, now)?;
        agenda.parts.retain(|part| part.course.subject().side() == Some(side));
        agenda.parts.iter_mut().for_each(|part| part.only = Some(HashSet::clone(&positions)));
        Ok(agenda)
    };
    context.run_job("Reading the cards", work, training::start)
}

fn show(
    context: &mut Context,
    opponent: Opponent,
    side: Color,
    Preparation { document, likely, has_repertoire }: Preparation,
) -> Done {
    let mut outline = Outline::new(document.heading());
    outline.stands_alone = !opponent.is_at_home;
    document.notes.iter().for_each(|note| outline.fact(note, ""));
    if !likely.is_empty() {
        let likely = Arc::new(likely);
        outline.link_with_key(&context.keymap, Command::Train, "Drill the likely lines", move |context| {
            drill(context, side, Arc::clone(&likely))
        });
    }
    let partner = opponent.clone();
    outline.link_with_key(
        &context.keymap,
        Command::PlayOn,
        "Play against their openings…",
        move |context| new_game::spar(context, partner.clone(), side),
    );
    if !has_repertoire {
        outline.link("Name your repertoire, to see where they meet it…", "", people::details_of_user);
    }
    let (library, is_at_home) = (opponent.library.clone(), opponent.is_at_home);
    let open = move |context: &mut Context, picked: &Picked| {
        if is_at_home {
            games::show_picked(context, picked)
        } else {
            tabs::show_elsewhere(context, &library, picked)
        }
    };
    document.sections.iter().for_each(|section| outline.section(section, open.clone()));
    outline.heading("More", "");
    let within = Within::GamesOf(opponent.name.clone());
    let start = BoardLink {
        start: Position::default(),
        plays: Vec::new(),
        reply: None,
        side: !side,
        within,
        against: None,
    };
    outline.link_with_key(
        &context.keymap,
        Command::Explorer,
        "Explore their games on the board",
        move |context| context.request(Request::Follow(start.clone().into())),
    );
    let writing = report::as_page(document, "preparation", context.settings.theme);
    outline.link_with_key(&context.keymap, Command::Export, "Write this as a page…", move |context| {
        writing.clone().to(context, "")
    });
    outline.link("Check again, with what has been saved since", "", move |context| {
        prepare(context, opponent.clone(), side)
    });
    context.open_dialog(outline)
}
