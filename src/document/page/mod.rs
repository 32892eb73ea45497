//! A document as the text and charts of a web page. `export` puts the page around it.

mod chart;

use super::{Document, Example, Row, Section, Shape};
use crate::{library::Library, text::Escaped};

pub(crate) const PAGE_STYLE: &str = include_str!("style.css");
/// A narrow screen leaves these columns to the bar.
const SHOWN_BY_BAR: [&str; 3] = ["wins", "draws", "losses"];

/// Gives the address of an example within the page, if the page has its game.
type Address<'a> = &'a dyn Fn(&Example) -> Option<String>;

fn item_html(row: &Row, library: &Library, address: Address) -> String {
    let mut html = format!("<li><p>{}</p><ul>", Escaped(&row.label));
    for example in &row.examples {
        let name = format!("game {}: {}", library.name_of(example.game.game), example.caption);
        html += &match address(example) {
            Some(address) => format!("<li><a href=\"{}\">{}</a>", Escaped(&address), Escaped(&name)),
            None => format!("<li>{}", Escaped(&name)),
        };
        if let Some(link) = &example.link {
            html += &format!(" <a class=\"online\" rel=\"noreferrer\" href=\"{}\">online</a>", Escaped(link));
        }
        html += "</li>";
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

fn list_html(section: &Section, library: &Library, address: Address) -> String {
    let items: String = section.rows.iter().map(|row| item_html(row, library, address)).collect();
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
    pub(crate) fn to_html(&self, top: usize, address: Address) -> String {
        let mut html = format!(
            "<div id=\"report\">\n<header><h1>{}</h1><p>{}</p>",
            Escaped(&self.title),
            Escaped(&self.subtitle)
        );
        html.extend(self.notes.iter().map(|note| format!("<p class=\"note\">{}</p>", Escaped(note))));
        let (lists, tables): (Vec<_>, Vec<_>) =
            self.sections.iter().partition(|section| section.shape == Shape::Numbered);
        html += "</header>\n";
        html.extend(lists.into_iter().map(|section| list_html(section, &self.library, address)));
        html += "<div class=\"tables\" role=\"main\">\n";
        html.extend(tables.into_iter().map(|section| section_html(section, top)));
        html + "</div></div>\n"
    }
}
