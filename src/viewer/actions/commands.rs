//! What the commands do that need no mode.

use super::{
    Direction, catching_up, comparing, copies, departure, fetching, files, games, guide, help, marks,
    new_game, options, paste, people, preparing, puzzles, repertoire, report, saving, spellings, standings,
    tabs, training,
};
use crate::{
    rules::Position,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::open_command_line,
        workspace::IfDifferent,
    },
};

/// None for another command.
pub(crate) fn run(context: &mut Context, command: Command, argument: &str) -> Option<Done> {
    let has_games = !context.workspace.files().is_empty();
    Some(match command {
        Command::Faster => options::change_speed(context, 1),
        Command::Slower => options::change_speed(context, -1),
        Command::Jobs => guide::menu(context),
        Command::CatchUp => catching_up::command(context, argument),
        Command::People => people::command(context, argument),
        Command::Switch => tabs::switch(context, argument),
        Command::Findings => tabs::reopen_findings(context),
        Command::Fetch => fetching::command(context, argument),
        Command::Train => training::command(context, argument),
        Command::Save => saving::save(context, argument, IfDifferent::Ask, None),
        Command::SaveOver => saving::save(context, argument, IfDifferent::Replace, None),
        Command::SaveAndQuit => files::save_and_quit(context, argument),
        Command::Open => files::load(context, argument),
        Command::NewGame => new_game::ask(context),
        Command::Setup => new_game::set_up(context, &Position::default()),
        Command::Paste => paste::command(context, argument),
        Command::StartScreen => files::go_home(context),
        Command::Quit => files::quit(context),
        Command::QuitDropping => files::quit_dropping(context),
        Command::Menu => options::menu(context),
        Command::Help => help::show(context),
        Command::Prompt => open_command_line(context),
        Command::Flip => options::flip(context),
        Command::Set => options::set(context, argument),
        Command::Prepare if has_games || context.settings.reference.is_some() => {
            preparing::command(context, argument)
        }
        _ if !has_games => return None,
        Command::Report => report::command(context, argument),
        Command::Puzzles => puzzles::command(context, argument),
        Command::Repertoire => repertoire::check(context, argument),
        Command::Departure => departure::go_to_next(context),
        Command::Table => standings::command(context),
        Command::List => games::list(context, argument),
        Command::Select => marks::select(context, argument),
        Command::Copies => copies::find(context),
        Command::Spellings => spellings::list(context, argument),
        Command::Rename => spellings::rename(context, argument),
        Command::Compare => comparing::command(context, argument),
        Command::NextGame => games::neighbour(context, Direction::Forward),
        Command::PreviousGame => games::neighbour(context, Direction::Backward),
        Command::OpenGame => games::open_number(context, argument),
        Command::AddGame => games::add_empty(context),
        Command::RemoveGame => games::toggle_removal(context),
        _ => return None,
    })
}
