//! `--help`, with the commands grouped by job. clap can group options, but not commands.

use clap::Command;

const JOBS: [(&str, &[&str]); 7] = [
    ("Bring games in", &["fetch", "check"]),
    ("Play and study", &["play", "show", "branch", "samples"]),
    ("Understand mistakes", &["review", "explain", "probe", "report"]),
    ("Train", &["catch-up", "train", "people", "puzzles", "repertoire"]),
    ("Prepare, and keep files clean", &["list", "table", "explore", "themes", "diff", "merge"]),
    ("Teach and share", &["export", "fen", "sissa"]),
    ("Set up", &["keys", "completions", "man", "uci"]),
];

pub(super) fn grouped_by_job(root: Command) -> Command {
    let styles = root.get_styles();
    let [header, literal] = [*styles.get_header(), *styles.get_literal()];
    let mut list = format!("{header}Commands:{header:#}");
    for (job, names) in JOBS {
        list += &format!("\n {job}\n");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            list += &format!("  {literal}{:<12}{literal:#} {about}\n", command.get_name());
        }
    }
    let arguments =
        format!("{header}Arguments:{header:#}\n{{positionals}}\n\n{header}Options:{header:#}\n{{options}}");
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}\n{arguments}{{after-help}}\n"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::commands::Cli;

    #[test]
    fn every_command_is_listed_under_one_job() {
        let root = Cli::command();
        let mut commands: Vec<_> = root.get_subcommands().map(Command::get_name).collect();
        let mut listed: Vec<_> = JOBS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, commands);
    }
}
