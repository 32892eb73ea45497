//! Results are in UTF-8, so writing a source onto itself may change its encoding.

use std::{fs::File, io, path::Path};

use anyhow::{Result, bail};

use crate::pgn::{Batches, Encoding, Width};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Ascii,
    Utf8,
    Other,
}

fn content_of(path: &Path) -> io::Result<Content> {
    let mut content = Content::Ascii;
    for batch in Batches::new(File::open(path)?) {
        let batch = batch?;
        if batch.width != Width::Bytes || str::from_utf8(&batch.bytes).is_err() {
            return Ok(Content::Other);
        }
        if !batch.bytes.is_ascii() {
            content = Content::Utf8;
        }
    }
    Ok(content)
}

/// What to tell the user once the source at `path` is replaced. A command with `--encoding` that
/// is run a second time would misread its own result, and is refused.
pub(super) fn check(path: &Path, named: Option<Encoding>) -> Result<Option<String>> {
    let name = path.display();
    let content = match content_of(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        content => content?,
    };
    match (content, named) {
        (Content::Utf8, Some(named)) if named != Encoding::Utf8 => bail!(
            "{name} was left as it is: it is in UTF-8, and {} would garble it; run this without --encoding",
            named.name()
        ),
        (Content::Other, _) => Ok(Some(format!("{name} is now in UTF-8"))),
        _ => Ok(None),
    }
}
