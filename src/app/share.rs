//! Games going out as pictures, pages and copies, and coming in by pasting.

use std::path::PathBuf;

use super::{App, Effect, Menu, Outcome, Prompt, Screen, Study};
use crate::{
    export::{Export, Format},
    game::Game,
    pgn::{read_text, to_pgn},
    rules::parse_position,
    store::with_extension,
};

impl App {
    pub(super) fn share_menu(&mut self) -> Outcome {
        let formats = [
            (Format::Png, "A picture of this position"),
            (Format::Svg, "The same, scalable"),
            (Format::Gif, "An animation of this line"),
            (Format::Html, "A web page of the game"),
            (Format::Pgn, "This game alone"),
        ];
        let mut menu = formats.into_iter().fold(Menu::new("Share"), |menu, (format, label)| {
            menu.item(label, move |app| app.export("", format)).detail(format.extension().to_uppercase())
        });
        menu.items.append(&mut self.command_menu("", &[("copy-fen", ""), ("copy-pgn", "")]).items);
        self.open_dialog(menu)
    }

    /// The name's extension decides the format; `default` serves a name without one.
    pub(super) fn export(&mut self, name: &str, default: Format) -> Outcome {
        if self.study.is_refused() {
            return Err("This game is past a limit, so it cannot be written".into());
        }
        if name.is_empty() {
            let number = if self.document.len() > 1 || default == Format::Pgn {
                format!("-{}", self.document.number(self.document.slot))
            } else {
                String::new()
            };
            let suggested = format!("{}{number}.{}", self.file_stem(), default.extension());
            let hint = format!("Type a name, or just Enter for {suggested}");
            return self.open_dialog(Prompt::for_path("Export to", hint, move |app, name| {
                app.export(if name.is_empty() { &suggested } else { name }, default)
            }));
        }
        let path = with_extension(name, &default.extension());
        let format =
            Format::of_path(&path).ok_or("The name must end in .png, .svg, .gif, .html, .json or .pgn")?;
        let style = if format == Format::Html { self.style() } else { Default::default() };
        self.ask_for(Effect::Share(
            Export { format, style, theme: self.settings.theme, bottom: self.bottom() },
            path,
            false,
        ))
    }

    pub(crate) fn confirm_export(&mut self, export: Export, path: PathBuf) -> Outcome {
        let menu = Menu::new("Replace the file?")
            .text(format!("{} already exists.", path.display()))
            .keyed('n', "No, use another name", move |app| app.export("", export.format))
            .keyed('y', "Yes, replace it", move |app| app.ask_for(Effect::Share(export, path.clone(), true)));
        self.open_dialog(menu)
    }

    /// A terminal never confirms a copy, so the text is shown too.
    pub(super) fn copy(&mut self, whole_game: bool) -> Outcome {
        let text = if whole_game { to_pgn(&self.study.game) } else { self.study.position().fen() };
        if whole_game {
            self.show_text("Copied, if the terminal allows it", text.clone())
        } else {
            self.say(format!("Copied: {text}"))
        }
        self.ask_for(Effect::Copy(text))
    }

    pub(super) fn paste_command(&mut self, text: &str) -> Outcome {
        if text.is_empty() {
            self.open_editor("Paste a PGN or a FEN".into(), "", false, Self::take_pasted)
        } else {
            self.take_pasted(text)
        }
    }

    /// A move is typed in, a position or games are added, and a file's name is loaded.
    pub(super) fn take_pasted(&mut self, text: &str) -> Outcome {
        let text = text.trim();
        let position = parse_position(text);
        let is_word = !text.contains(char::is_whitespace);
        match position {
            _ if text.is_empty() => return Ok(()),
            Ok(position) => self.add_study(Study::from(Game::new(position)).unsaved()),
            _ if self.screen == Screen::Board && is_word && self.is_entry(text) => {
                self.entry.text = text.into()
            }
            Err(fault) => {
                let readings = read_text(text);
                if readings.iter().any(|reading| reading.refused) {
                    return Err("That is past the limits of one game".into());
                }
                match (readings.len(), text.lines().count()) {
                    (0, 1) if text.to_lowercase().contains(".pgn") => {
                        return self.load(text.trim_matches('\''));
                    }
                    (0, 1) if text.matches('/').count() > 2 => return Err(format!("Invalid FEN: {fault}")),
                    (0, 1) if self.screen == Screen::List => self.filter_list(&crate::pgn::printable(text)),
                    (0, _) => return Err("That is neither PGN nor a FEN".into()),
                    (count, _) => {
                        readings
                            .into_iter()
                            .for_each(|reading| self.add_study(Study::from(reading).unsaved()));
                        self.say(format!(
                            "Pasted {count} game{} into {}",
                            if count == 1 { "" } else { "s" },
                            self.document.name()
                        ));
                        self.mention_problems();
                    }
                }
            }
        }
        Ok(())
    }
}
