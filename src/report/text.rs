//! A report as text, for a terminal of 80 columns.

use unicode_width::UnicodeWidthStr;

use super::{PlayerReport, Section, SourceNames, model::Column};
use crate::text::printable;

const WIDTH: usize = 79;
const WIDEST_LABEL: usize = 42;
const NARROWEST_CELL: usize = 6;
/// Keeps a move's number with its move while a text is parted into words.
const GLUE: char = '\u{a0}';

/// Lines of at most `width`, parted between words.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let is_move_number = |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u8>().is_ok();
    for word in text.split(' ') {
        match words.last_mut() {
            Some(number) if is_move_number(number) => *number += &format!("{GLUE}{word}"),
            _ => words.push(word.to_owned()),
        }
    }
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines.iter().map(|line| line.replace(GLUE, " ")).collect()
}

fn paragraph(lines: &mut Vec<String>, first_indent: &str, text: &str) {
    let indent = " ".repeat(first_indent.len());
    for (index, line) in wrapped(text, WIDTH - indent.len()).into_iter().enumerate() {
        lines.push(format!("{}{line}", if index == 0 { first_indent } else { &indent }));
    }
}

fn cell_width(column: &Column) -> usize {
    column.title.len().max(NARROWEST_CELL)
}

fn label_width(section: &Section) -> usize {
    let cells: usize = section.columns.iter().map(|column| 1 + cell_width(column)).sum();
    WIDTH.saturating_sub(cells).min(WIDEST_LABEL)
}

fn table_line(label: &str, cells: impl Iterator<Item = String>, section: &Section) -> String {
    let mut line = format!("{label}{}", " ".repeat(label_width(section).saturating_sub(label.width())));
    for (cell, column) in cells.zip(section.columns) {
        line += &format!(" {cell:>width$}", width = cell_width(column));
    }
    line
}

fn write_section(lines: &mut Vec<String>, section: &Section, top: usize) {
    lines.push(String::new());
    lines.push(table_line(section.title, section.columns.iter().map(|column| column.title.into()), section));
    for rows in section.groups() {
        lines.extend(rows[0].group.as_ref().map(|group| format!("  {group}")));
        let indent = if rows[0].group.is_some() { "    " } else { "  " };
        let shown = if section.is_ranked { rows.len().min(top) } else { rows.len() };
        for row in &rows[..shown] {
            for (index, label) in wrapped(&row.label, label_width(section).saturating_sub(indent.len() + 2))
                .into_iter()
                .enumerate()
            {
                if index == 0 {
                    let cells = row.values.iter().map(ToString::to_string);
                    lines.push(table_line(&format!("{indent}{label}"), cells, section));
                } else {
                    lines.push(format!("{indent}  {label}"));
                }
            }
        }
        if shown < rows.len() {
            lines.push(format!("{indent}and {} more", rows.len() - shown));
        }
    }
    if !section.note.is_empty() {
        paragraph(lines, "  ", section.note);
    }
}

impl PlayerReport {
    /// A ranked table shows the first `top` rows of each group.
    pub(crate) fn to_text(&self, sources: SourceNames, top: usize) -> String {
        let mut lines = Vec::new();
        paragraph(&mut lines, "", &format!("{}: {}", self.player, self.subtitle()));
        for note in &self.notes {
            paragraph(&mut lines, "", note);
        }
        lines.extend([String::new(), "Findings".into()]);
        for (index, finding) in self.findings.iter().enumerate() {
            paragraph(&mut lines, &format!("  {}. ", index + 1), &finding.sentence);
            for example in &finding.examples {
                paragraph(&mut lines, "     - ", &format!("{}: {}", example.name(sources), example.caption));
            }
        }
        paragraph(&mut lines, "  ", &self.findings_note());
        for section in &self.sections {
            write_section(&mut lines, section, top);
        }
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }
}
