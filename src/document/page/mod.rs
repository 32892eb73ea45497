//! A document as one HTML page. It has no script, and asks for nothing outside itself.

mod chart;

use super::{Document, Row, Section, Shape};
use crate::{library::Library, text::Escaped};

const STYLE: &str = include_str!("style.css");
/// A narrow screen leaves these columns to the bar.
const SHOWN_BY_BAR: [&str; 3] = ["wins", "draws", "losses"];

fn item_html(row: &Row, library: &Library) -> String {
    let mut html = format!("<li><p>{}</p><ul>", Escaped(&row.label));
    for example in &row.examples {
        let mut name = Escaped(&format!("game {}", library.name_of(example.game.game))).to_string();
        if let Some(link) = &example.link {
            name = format!("<a rel=\"noreferrer\" href=\"{}\">{name}</a>", Escaped(link));
        }
        html += &format!("<li>{name}: {}</li>", Escaped(&example.caption));
    }
    html + "</ul></li>\n"
}

fn class_of(key: &str) -> &'static str {
    if SHOWN_BY_BAR.contains(&key) { " class=\"wide\"" } else { "" }
}

fn row_html(section: &Section, row: &Row) -> String {
    let mut html = format!("<tr><th scope=\"row\">{}{}</th>", Escaped(&row.label), chart::bars(section, row));
    for (column, value) in section.columns.iter().zip(&row.values) {
        html += &format!("<td{}>{value}</td>", class_of(column.key));
    }
    html + "</tr>\n"
}

fn table_html(section: &Section, rows: &[Row], heading: &str) -> String {
    let mut html = format!("<table><thead><tr><th scope=\"col\">{}</th>", Escaped(heading));
    for column in section.columns {
        html += &format!("<th scope=\"col\"{}>{}</th>", class_of(column.key), column.title);
    }
    html += "</tr></thead><tbody>\n";
    html.extend(rows.iter().map(|row| row_html(section, row)));
    html + "</tbody></table>\n"
}

fn folded_away(summary: &str, html: &str) -> String {
    format!("<details><summary>{}</summary>{html}</details>\n", Escaped(summary))
}

fn list_html(section: &Section, library: &Library) -> String {
    let items: String = section.rows.iter().map(|row| item_html(row, library)).collect();
    let (title, note) = (Escaped(&section.title), Escaped(&section.note));
    format!(
        "<section id=\"{}\"><h2>{title}</h2><ol>\n{items}</ol><p class=\"note\">{note}</p></section>\n",
        section.key
    )
}

fn section_html(section: &Section, top: usize) -> String {
    let mut html = format!("<section id=\"{}\"><h2>{}</h2>\n", section.key, Escaped(&section.title));
    html += &chart::legend(section);
    let chart = chart::curves(&section.curves);
    html += chart.as_deref().unwrap_or_default();
    for group in section.groups() {
        let heading = group[0].group.as_deref().unwrap_or_default();
        let (shown, rest) = group.split_at(section.shown_of(group, top));
        let table = table_html(section, shown, heading);
        html += &if chart.is_some() { folded_away(heading, &table) } else { table };
        if !rest.is_empty() {
            html += &folded_away(&format!("{} more", rest.len()), &table_html(section, rest, heading));
        }
    }
    if !section.note.is_empty() {
        html += &format!("<p class=\"note\">{}</p>", Escaped(&section.note));
    }
    html + "</section>\n"
}

impl Document {
    /// A ranked table folds away all but the first `top` rows of each group.
    pub(crate) fn to_html(&self, top: usize) -> String {
        let title = Escaped(&self.title);
        let mut html = format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Report on {title}</title>\n<style>\n{STYLE}</style></head><body>\n\
             <header><h1>{title}</h1><p>{}</p>",
            Escaped(&self.subtitle)
        );
        html.extend(self.notes.iter().map(|note| format!("<p class=\"note\">{}</p>", Escaped(note))));
        let (lists, tables): (Vec<_>, Vec<_>) =
            self.sections.iter().partition(|section| section.shape == Shape::Numbered);
        html += "</header>\n";
        html.extend(lists.into_iter().map(|section| list_html(section, &self.library)));
        html += "<main>\n";
        html.extend(tables.into_iter().map(|section| section_html(section, top)));
        html + "</main></body></html>\n"
    }
}
