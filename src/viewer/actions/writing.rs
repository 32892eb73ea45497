//! Writing a new file: asking for its name, and whether to replace one that is there.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    export::Format,
    jobs::output::{Destination, IfExists, Refusal},
    store::SaveError,
    task::Task,
    viewer::{
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

/// Writes the contents of a file, and says in words what they are.
type Produce = Arc<dyn Fn(&Path, Format, &Task, &mut dyn Write) -> anyhow::Result<String> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Writing {
    /// The name that Enter alone takes, without its ending.
    pub(super) usual_stem: String,
    /// The name's ending chooses among these. The first serves a name without one.
    pub(super) formats: Vec<Format>,
    pub(super) produce: Produce,
}

impl Writing {
    /// Asks for the file's name, unless it is given.
    pub(super) fn to(self, context: &mut Context, name: &str) -> Done {
        let extension = self.formats[0].extension();
        if name.is_empty() {
            let usual = format!("{}.{extension}", self.usual_stem);
            let prompt =
                Prompt::for_name("Export to", &usual, move |context, name| self.clone().to(context, name));
            return prompt.open_for_new_file(context);
        }
        let path = context.workspace.path_to_write(name, &extension);
        let Some(format) = Format::of_path(&path).filter(|format| self.formats.contains(format)) else {
            let endings: Vec<_> = self.formats.iter().map(|format| format.extension()).collect();
            return Err(format!("The name must end in .{}", endings.join(" or .")));
        };
        if context.workspace.file_at(&path).is_some() {
            return Err(format!(
                "{} holds games, and an export would replace them; use another name",
                path.display()
            ));
        }
        self.write(context, path, format, IfExists::Refuse)
    }

    fn write(self, context: &mut Context, path: PathBuf, format: Format, if_exists: IfExists) -> Done {
        let opener = context.workspace.opener().clone();
        let to = Destination {
            path: path.clone(),
            content: format.into(),
            if_exists,
            opener,
            sources: Vec::new(),
            renames: Vec::new(),
        };
        let (produce, own_path) = (Arc::clone(&self.produce), path.clone());
        let work = move |task: &Task| {
            let mut file = match to.create() {
                Err(error) if matches!(error.refusal, Refusal::Save(SaveError::Exists)) => return Ok(None),
                created => created?,
            };
            let contents = produce(&own_path, format, task, &mut file)?;
            file.commit(task)?;
            Ok(Some(contents))
        };
        context.run_job("Exporting", work, move |context, contents| match contents {
            Some(contents) => context.said(format!("Wrote {contents} to {}", path.display())),
            None => self.ask_to_replace(context, path, format),
        })
    }

    fn ask_to_replace(self, context: &mut Context, path: PathBuf, format: Format) -> Done {
        let renamed = self.clone();
        let menu = Menu::new("Replace the file?")
            .text(format!("{} already exists. Replacing it overwrites all that it holds.", path.display()))
            .keyed('n', "No, use another name", move |context| renamed.clone().to(context, ""))
            .keyed('y', "Yes, replace it", move |context| {
                self.clone().write(context, path.clone(), format, IfExists::Replace)
            });
        context.open_dialog(menu)
    }
}
