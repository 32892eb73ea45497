//! Saving, and the questions that a failed save leads to.

use std::{path::PathBuf, rc::Rc};

use crate::{
    library::FileId,
    store::SaveError,
    text::counted,
    viewer::{
        context::{Action, Context, Done},
        dialogs::{Menu, Prompt},
        workspace::{IfDifferent, OpenFile, SaveFailure, SaveRequest, Saved},
    },
};

/// A save on its way. Each question holds it, so cancelling one forgets what was to follow too.
#[derive(Clone)]
struct Saving {
    request: SaveRequest,
    then: Option<Action>,
}

impl Saving {
    /// Tells whether the file is saved. If it is not, a question is open.
    fn write(&self, context: &mut Context) -> bool {
        let path = self.request.path.display();
        match context.workspace.save(&self.request) {
            Ok(Saved::Plainly) => context.say(format!("Saved {path}")),
            Ok(Saved::WithOtherChanges) => {
                context.say(format!(
                    "Saved {path}. It had changed on disk, and now has those changes and yours"
                ));
            }
            Err(failure) => {
                let question = self.question(context, failure).keyed('c', "Cancel", |_| Ok(()));
                context.dialogs.push(Box::new(question));
                return false;
            }
        }
        // What follows asks whether any work is still unsaved.
        context.workspace.keep_journals(context.last_on_board, context.choices.is_flipped);
        true
    }

    fn attempt(self, context: &mut Context) -> Done {
        if !self.write(context) {
            return Ok(());
        }
        context.leave_bookmark();
        self.then.map_or(Ok(()), |then| then(context))
    }

    fn again(&self, change: impl FnOnce(&mut SaveRequest)) -> impl Fn(&mut Context) -> Done + 'static {
        let mut saving = self.clone();
        change(&mut saving.request);
        move |context| saving.clone().attempt(context)
    }

    fn elsewhere(&self) -> impl Fn(&mut Context) -> Done + 'static {
        let saving = self.clone();
        move |context| {
            let saving = saving.clone();
            let prompt = Prompt::for_name("Save as", "", move |context, name| {
                let mut saving = saving.clone();
                saving.request.path = context.workspace.path_to_write(name, "pgn");
                saving.request.if_different = IfDifferent::Ask;
                saving.attempt(context)
            });
            prompt.open_for_new_file(context)
        }
    }

    fn question(&self, context: &Context, failure: SaveFailure) -> Menu {
        const ELSEWHERE: &str = "Save under another name";
        let name = self.request.path.file_name().unwrap_or_default().to_string_lossy();
        let replace = self.again(|request| request.if_different = IfDifferent::Replace);
        match failure {
            SaveFailure::Refused(SaveError::Exists) => Menu::new("Replace the file?")
                .text(format!("{name} already exists. Replacing it overwrites all that it holds."))
                .keyed('n', "No, save under another name", self.elsewhere())
                .keyed('y', "Yes, replace it", replace),
            SaveFailure::Conflict { games, can_overwrite } => {
                let games = counted(games, "game");
                let menu = Menu::new("Not saved")
                    .text(format!(
                        "{name} has changed on disk, in {games} that you edited too. Your work is still here."
                    ))
                    .item(ELSEWHERE, self.elsewhere())
                    .item(
                        "Keep both versions in it",
                        self.again(|request| request.if_different = IfDifferent::KeepBoth),
                    );
                if can_overwrite { menu.item("Overwrite the changes on disk", replace) } else { menu }
            }
            SaveFailure::Refused(error) => {
                let menu = Menu::new("Not saved")
                    .text(format!("{name} was not written: {error}. Your work is still here."));
                if !matches!(error, SaveError::Encoding(_) | SaveError::Undecodable(_)) {
                    return menu.item(ELSEWHERE, self.elsewhere());
                }
                let mut as_utf8 = self.clone();
                as_utf8.request.as_utf8 = true;
                let menu = menu.item("Save as UTF-8 under another name", as_utf8.elsewhere());
                let is_guessed = context.workspace.opener().options().encoding.is_none();
                if is_guessed || matches!(error, SaveError::Undecodable(_)) {
                    return menu;
                }
                menu.item("Convert the whole file to UTF-8", as_utf8.again(|_| ()))
            }
        }
    }
}

pub(super) fn save_to(
    context: &mut Context,
    file: FileId,
    path: PathBuf,
    if_different: IfDifferent,
    then: Option<Action>,
) -> Done {
    Saving { request: SaveRequest { file, path, if_different, as_utf8: false }, then }.attempt(context)
}

fn ask_name(context: &mut Context, file: FileId, then: Option<Action>) -> Done {
    let open = context.workspace.file(file)?;
    let usual =
        open.save_path().map_or_else(|| format!("{}.pgn", open.stem()), |path| path.display().to_string());
    let prompt = Prompt::for_name("Save as", &usual, move |context, name| {
        save_to(context, file, context.workspace.path_to_write(name, "pgn"), IfDifferent::Ask, then.clone())
    });
    prompt.open_for_new_file(context)
}

fn file_to_save(context: &Context) -> Result<FileId, String> {
    Ok(context.file_in_view().map_err(|_| "There is no game to save yet")?.id())
}

/// The files that a save is about.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Shown,
    AllTabs,
}

impl Reach {
    pub(super) fn unsaved_files(self, context: &Context) -> impl Iterator<Item = &OpenFile> {
        let files = match self {
            Self::Shown => context.workspace.files(),
            Self::AllTabs => context.workspace.files_of_all_tabs(),
        };
        files.iter().filter(|file| file.has_unsaved_work())
    }
}

/// Saves each shown file that has unsaved work in its own place, or the file in view under `name`.
pub(crate) fn save(
    context: &mut Context,
    name: &str,
    if_different: IfDifferent,
    then: Option<Action>,
) -> Done {
    let in_view = file_to_save(context)?;
    // An edit made by this very key counts too.
    context.workspace.keep_journals(context.last_on_board, context.choices.is_flipped);
    if !name.is_empty() {
        return save_to(context, in_view, context.workspace.path_to_write(name, "pgn"), if_different, then);
    }
    save_all(context, Reach::Shown, if_different, then)
}

pub(super) fn save_all(
    context: &mut Context,
    reach: Reach,
    if_different: IfDifferent,
    then: Option<Action>,
) -> Done {
    let mut files: Vec<_> = reach.unsaved_files(context).map(|file| file.id()).collect();
    if files.is_empty() {
        files.push(file_to_save(context)?);
    }
    // After a question about one file, the others are still to be saved.
    let after_all = then.clone();
    let go_on: Action = Rc::new(move |context| match &after_all {
        _ if reach.unsaved_files(context).next().is_some() => {
            save_all(context, reach, if_different, after_all.clone())
        }
        Some(then) => then(context),
        None => Ok(()),
    });
    for &file in &files {
        let Some(path) = context.workspace.file(file)?.save_path().map(PathBuf::from) else {
            return ask_name(context, file, Some(go_on));
        };
        let request = SaveRequest { file, path, if_different, as_utf8: false };
        if !(Saving { request, then: Some(Rc::clone(&go_on)) }).write(context) {
            return Ok(());
        }
    }
    if files.len() > 1 {
        context.say(format!("Saved {} files", files.len()));
    }
    context.leave_bookmark();
    then.map_or(Ok(()), |then| then(context))
}

pub(super) fn save_with_name(context: &mut Context) -> Done {
    ask_name(context, file_to_save(context)?, None)
}
