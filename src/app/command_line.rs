//! Running commands by name, finding them, and listing them.

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};

use super::{
    App, Menu, Outcome, Prompt, PromptKind, Screen,
    commands::{self, Command, GROUPS, Scope},
};

impl App {
    pub(super) fn run(&mut self, command: &Command, argument: &str) -> Outcome {
        let gives_nothing_away = matches!(command.name, "fen" | "hint" | "stop");
        match (commands::scope(command), self.screen) {
            (Scope::File | Scope::Board, Screen::Start) => return Err("Open a game first".into()),
            (Scope::Board, _) if self.training.is_some() && !gives_nothing_away => {
                return Err("Not during training: Esc ends it".into());
            }
            (Scope::Board, Screen::List) if command.name == "review" && argument == "all" => {}
            (Scope::Board, Screen::List) => {
                return Err("Open a game first: Enter opens the chosen one".into());
            }
            _ => {}
        }
        (command.run)(self, argument)
    }

    /// Runs what was typed after `:`. A move or a move number works there too.
    pub(crate) fn run_line(&mut self, line: &str) -> Outcome {
        let (name, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match commands::find(name) {
            Some(command) => self.run(command, argument.trim()),
            None if name.is_empty() => Ok(()),
            None if self.screen == Screen::Board && self.is_entry(name) => self.enter(name),
            None => {
                Err(format!("There is no command '{name}'; {} searches them", self.keymap.hint("commands")))
            }
        }
    }

    pub(super) fn open_command_line(&mut self, kind: PromptKind) -> Outcome {
        self.retype(Prompt::new("Commands", "", Self::run_line).of_kind(kind))
    }

    /// The commands that fit what is typed, the best first. None once an argument has begun.
    pub(super) fn matching_commands(&self, typed: &str) -> Vec<(String, String)> {
        let exact = commands::find(typed.split(' ').next().unwrap_or_default());
        if typed.contains(' ')
            && exact.is_some_and(|command| !command.argument.is_empty() && command.name != "next")
        {
            return Vec::new();
        }
        let pattern = Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        let usable =
            |command: &&Command| self.screen == Screen::Board || commands::scope(command) != Scope::Board;
        let mut found: Vec<_> = (commands::all().filter(usable))
            .filter_map(|command| {
                let score = pattern.score(
                    Utf32Str::new(&format!("{} {}", command.name, command.help), &mut buffer),
                    &mut matcher,
                );
                let is_exact = exact.is_some_and(|own| own.name == command.name) && !typed.contains(' ');
                Some(((is_exact, command.name.starts_with(typed), score.or(is_exact.then_some(0))?), command))
            })
            .collect();
        found.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        let suggestion = |(_, command): (_, &Command)| {
            let needs_more = !command.argument.is_empty() && !command.argument.starts_with('[');
            let keys = self.keymap.keys(command.name).join(", ");
            let help =
                if keys.is_empty() { command.help.into() } else { format!("{}  ({keys})", command.help) };
            (format!("{}{}", command.name, if needs_more { " " } else { "" }), help)
        };
        found.into_iter().map(suggestion).collect()
    }

    /// A menu whose items are commands, with their keys. Each is a command line and its label.
    pub(super) fn command_menu(&self, title: &str, lines: &[(&'static str, &str)]) -> Menu {
        lines.iter().fold(Menu::new(title), |menu, &(line, label)| {
            let label =
                commands::find(line).filter(|_| label.is_empty()).map_or(label, |command| command.help);
            menu.item(label, move |app| app.run_line(line)).detail(self.keymap.keys(line).join(", "))
        })
    }

    pub(super) fn help(&mut self) -> Outcome {
        let mut groups: Vec<_> = GROUPS.iter().collect();
        if self.screen != Screen::Board {
            groups.sort_by_key(|group| group.scope == Scope::Board);
        }
        let sections = groups.into_iter().map(|group| {
            let rows = group.rows(&self.keymap).into_iter().map(|[keys, line, help]| {
                let name = line.split(' ').next().unwrap_or_default();
                format!("  {:<17}{help}\n", if keys.is_empty() { name } else { &keys })
            });
            format!("# {}\n{}", group.title, rows.collect::<String>())
        });
        self.show_text("Help: keys and commands", sections.collect::<Vec<_>>().join("\n"));
        Ok(())
    }
}
