//! What plyback prints about itself.

use anyhow::Result;
use clap::Command;

use crate::{
    library::THEMES,
    pgn::{SAMPLES, tags_of},
};

pub(super) fn samples() -> String {
    let rows = SAMPLES.iter().map(|(name, text)| {
        let tags = tags_of(text);
        let year = tags.year().map(|year| year.to_string()).unwrap_or_default();
        format!("{name:<11} {year:<4}  {:<26}  {}\n", tags.get("Title").unwrap_or_default(), tags.title())
    });
    rows.collect()
}

pub(super) fn themes() -> String {
    let mut table = "| Theme | Finds | As filters, for either side |\n| --- | --- | --- |\n".to_owned();
    for theme in THEMES {
        let forms: Vec<_> =
            theme.forms.iter().map(|form| format!("`{}`", form.replace('|', "\\|"))).collect();
        table += &format!("| `{}` | {} | {} |\n", theme.name, theme.title, forms.join(" or "));
    }
    table
}

pub(super) fn completions(shell: clap_complete::Shell, mut plyback: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut plyback, "plyback", &mut script);
    String::from_utf8_lossy(&script).into()
}

/// One page for everything: each command's own section follows the overview.
pub(super) fn man_page(plyback: &Command) -> Result<String> {
    let mut page = Vec::new();
    clap_mangen::Man::new(plyback.clone()).render(&mut page)?;
    for command in plyback.get_subcommands() {
        let heading = format!(".SH \"PLYBACK {}\"", command.get_name().to_uppercase());
        let man = clap_mangen::Man::new(command.clone());
        let mut section = Vec::new();
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let text = String::from_utf8_lossy(&section)
            .replace(".SH DESCRIPTION", &heading)
            .replace(".SH OPTIONS\n", "");
        page.extend(text.replace(".SH \"FILTERS", ".SS \"FILTERS").bytes());
    }
    Ok(String::from_utf8(page)?)
}
