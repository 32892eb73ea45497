//! What every layout's file has: escaped text, a head that forbids requests, styles and scripts.

use serde::Serialize;
use serde_json::Value;

use super::replay;
pub(super) use crate::text::Escaped;

/// A paragraph of plain text, or nothing if there is no text.
pub(super) fn paragraph(class: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p class=\"{class}\">{}</p>\n", Escaped(text)) }
}

/// Data for a page's script. Without a `<`, no text in it can end its element.
pub(super) fn data(class: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    format!("<script class=\"{class}\" type=\"application/json\">{json}</script>\n")
}

pub(super) const END: &str = "</body>\n</html>\n";

pub(super) struct Frame {
    pub(super) styles: &'static [&'static str],
    /// JavaScript modules besides the board's, each after those that it imports, and with each import on one line.
    pub(super) scripts: &'static [&'static str],
}

impl Frame {
    /// `sprites` and `parts` are the two halves of the picture kit.
    pub(super) fn head(&self, title: &str, sprites: &str, parts: &Value) -> String {
        let has_script = !self.scripts.is_empty();
        let mut head = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'{}\">\n\
             <link rel=\"icon\" href=\"data:,\">\n\
             <title>{}</title>\n<style>\n{}{}</style>\n</head>\n<body>\n\
             <svg id=\"sprites\" aria-hidden=\"true\">{sprites}</svg>\n",
            if has_script { "; script-src 'unsafe-inline'" } else { "" },
            Escaped(title),
            include_str!("assets/base.css"),
            self.styles.concat(),
        );
        if has_script {
            // This comes first so that a long page is never laid out as a plain document.
            head += "<script>document.body.className = \"live\";</script>\n";
            head += &data("kit", parts);
        }
        head
    }

    /// The modules, joined into one script. A module would wait for the end of the page, and this runs at once.
    pub(super) fn script(&self) -> String {
        let mut script = String::from("<script>\n(() => {\n\"use strict\";\n");
        for line in replay::SCRIPTS.iter().chain(self.scripts).flat_map(|module| module.lines()) {
            if !line.starts_with("import ") {
                script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
            }
        }
        script + "})();\n</script>\n"
    }
}
