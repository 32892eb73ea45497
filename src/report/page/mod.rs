//! A report as one HTML page. It has no script, and asks for nothing outside itself.

mod chart;

use super::{Finding, PlayerReport, Row, Section, SourceNames};
use crate::text::printable;

const STYLE: &str = include_str!("style.css");
/// A narrow screen leaves these columns to the bar.
const SHOWN_BY_BAR: [&str; 3] = ["wins", "draws", "losses"];

/// Text that stays text, in an element or in a quoted attribute.
fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn finding_html(finding: &Finding, sources: SourceNames) -> String {
    let mut html = format!("<li><p>{}</p><ul>", escaped(&finding.sentence));
    for example in &finding.examples {
        let mut name = escaped(&example.name(sources));
        if let Some(link) = &example.link {
            name = format!("<a rel=\"noreferrer\" href=\"{}\">{name}</a>", escaped(link));
        }
        html += &format!("<li>{name}: {}</li>", escaped(&example.caption));
    }
    html + "</ul></li>\n"
}

fn class_of(key: &str) -> &'static str {
    if SHOWN_BY_BAR.contains(&key) { " class=\"wide\"" } else { "" }
}

fn row_html(section: &Section, row: &Row) -> String {
    let mut html = format!("<tr><th scope=\"row\">{}{}</th>", escaped(&row.label), chart::bars(section, row));
    for (column, value) in section.columns.iter().zip(&row.values) {
        html += &format!("<td{}>{value}</td>", class_of(column.key));
    }
    html + "</tr>\n"
}

fn table_html(section: &Section, rows: &[Row], heading: &str) -> String {
    let mut html = format!("<table><thead><tr><th scope=\"col\">{}</th>", escaped(heading));
    for column in section.columns {
        html += &format!("<th scope=\"col\"{}>{}</th>", class_of(column.key), column.title);
    }
    html += "</tr></thead><tbody>\n";
    html.extend(rows.iter().map(|row| row_html(section, row)));
    html + "</tbody></table>\n"
}

fn folded_away(summary: &str, html: &str) -> String {
    format!("<details><summary>{}</summary>{html}</details>\n", escaped(summary))
}

fn section_html(section: &Section, top: usize) -> String {
    let mut html = format!("<section id=\"{}\"><h2>{}</h2>\n", section.key, escaped(section.title));
    html += &chart::legend(section);
    let chart = chart::curves(&section.curves);
    html += chart.as_deref().unwrap_or_default();
    for group in section.groups() {
        let heading = group[0].group.as_deref().unwrap_or_default();
        let (shown, rest) =
            group.split_at(if section.is_ranked { group.len().min(top) } else { group.len() });
        let table = table_html(section, shown, heading);
        html += &if chart.is_some() { folded_away(heading, &table) } else { table };
        if !rest.is_empty() {
            html += &folded_away(&format!("{} more", rest.len()), &table_html(section, rest, heading));
        }
    }
    if !section.note.is_empty() {
        html += &format!("<p class=\"note\">{}</p>", escaped(section.note));
    }
    html + "</section>\n"
}

impl PlayerReport {
    /// A ranked table folds away all but the first `top` rows of each group.
    pub(crate) fn to_html(&self, sources: SourceNames, top: usize) -> String {
        let player = escaped(&self.player);
        let mut html = format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Report on {player}</title>\n<style>\n{STYLE}</style></head><body>\n\
             <header><h1>{player}</h1><p>{}</p>",
            escaped(&self.subtitle())
        );
        html.extend(self.notes.iter().map(|note| format!("<p class=\"note\">{}</p>", escaped(note))));
        html += "</header>\n<section id=\"findings\"><h2>Findings</h2><ol>\n";
        html.extend(self.findings.iter().map(|finding| finding_html(finding, sources)));
        html += &format!("</ol><p class=\"note\">{}</p></section>\n<main>\n", escaped(&self.findings_note()));
        html.extend(self.sections.iter().map(|section| section_html(section, top)));
        html + "</main></body></html>\n"
    }
}
