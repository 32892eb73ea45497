//! A document as text, for a terminal of 80 columns.

use unicode_width::UnicodeWidthStr;

use super::{Column, Document, Row, Section, Shape};
use crate::text::{grouped, printable, wrapped};

const WIDTH: usize = 79;
/// In a table with several columns, labels take no more than this.
const WIDEST_LABEL: usize = 42;
const NARROWEST_CELL: usize = 6;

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
    let room = WIDTH.saturating_sub(section.columns.iter().map(|column| 1 + cell_width(column)).sum());
    let has_sentences =
        section.rows.iter().any(|row| row.json.is_some()) || section.title.width() > WIDEST_LABEL;
    if has_sentences { room } else { room.min(WIDEST_LABEL) }
}

fn table_line(label: &str, cells: impl Iterator<Item = String>, section: &Section, width: usize) -> String {
    let mut line = format!("{label}{}", " ".repeat(width.saturating_sub(label.width())));
    for (cell, column) in cells.zip(section.columns) {
        line += &format!(" {cell:>width$}", width = cell_width(column));
    }
    line.trim_end().into()
}

impl Document {
    fn write_examples(&self, lines: &mut Vec<String>, row: &Row, indent: &str) {
        for example in &row.examples {
            let name = self.library.name_of(example.game.game);
            paragraph(lines, &format!("{indent}- "), &format!("game {name}: {}", example.caption));
        }
    }

    fn write_table(&self, lines: &mut Vec<String>, section: &Section, top: usize) {
        let width = label_width(section);
        let titles = section.columns.iter().map(|column| column.title.into());
        lines.extend([String::new(), table_line(&section.title, titles, section, width)]);
        for rows in section.groups() {
            lines.extend(rows[0].group.as_ref().map(|group| format!("  {group}")));
            let indent = if rows[0].group.is_some() { "    " } else { "  " };
            let shown = section.shown_of(rows, top);
            for row in &rows[..shown] {
                let mut label = wrapped(&row.label, width.saturating_sub(indent.len() + 2)).into_iter();
                let first = format!("{indent}{}", label.next().unwrap_or_default());
                lines.push(table_line(&first, row.values.iter().map(ToString::to_string), section, width));
                lines.extend(label.map(|rest| format!("{indent}  {rest}")));
                self.write_examples(lines, row, &format!("{indent}  "));
            }
            if shown < rows.len() {
                lines.push(format!("{indent}and {} more", grouped(rows.len() - shown)));
            }
        }
    }

    /// A ranked table shows the first `top` rows of each group.
    pub(crate) fn to_text(&self, top: usize) -> String {
        let mut lines = vec![self.heading()];
        for note in &self.notes {
            paragraph(&mut lines, "", note);
        }
        for section in &self.sections {
            match section.shape {
                Shape::Table | Shape::Ranked => self.write_table(&mut lines, section, top),
                Shape::Lines => lines.extend(section.rows.iter().map(|row| format!("  {}", row.label))),
                Shape::Numbered => {
                    lines.extend([String::new(), section.title.clone()]);
                    for (row, number) in section.rows.iter().zip(1..) {
                        paragraph(&mut lines, &format!("  {number}. "), &row.label);
                        self.write_examples(&mut lines, row, "     ");
                    }
                }
            }
            if !section.note.is_empty() {
                paragraph(&mut lines, "  ", &section.note);
            }
        }
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }
}
