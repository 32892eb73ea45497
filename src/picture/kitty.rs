//! Commands of kitty's graphics protocol.
//!
//! Each has `q=2`, which silences a reply that would arrive among the keys.

use std::fmt::Write;

use ratatui::layout::{Position, Size};

/// The most Base64 that one command may carry.
const CHUNK_LENGTH: usize = 4096;

/// The character that stands for one cell of an image. Its colour says which image.
const PLACEHOLDER: char = '\u{10EEEE}';
/// The combining marks that stand for the numbers 0 to 15 on a placeholder.
const NUMBER_MARKS: [char; 16] = [
    '\u{305}', '\u{30D}', '\u{30E}', '\u{310}', '\u{312}', '\u{33D}', '\u{33E}', '\u{33F}', '\u{346}',
    '\u{34A}', '\u{34B}', '\u{34C}', '\u{350}', '\u{351}', '\u{352}', '\u{357}',
];

/// Shows an image at the cursor, in place of any with the same id. `C=1` holds the cursor still.
pub(super) fn show(id: u32, base64_png: &str, cells: Size) -> String {
    transmit(&format!("a=T,f=100,i={id},p=1,c={},r={},C=1,", cells.width, cells.height), base64_png).concat()
}

pub(super) fn delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

fn transmit(mut keys: &str, mut base64: &str) -> Vec<String> {
    let mut commands = Vec::new();
    while !base64.is_empty() {
        let (chunk, rest) = base64.split_at(base64.len().min(CHUNK_LENGTH));
        commands.push(format!("\x1b_G{keys}q=2,m={};{chunk}\x1b\\", u8::from(!rest.is_empty())));
        keys = "";
        base64 = rest;
    }
    commands
}

/// An image that is sent past tmux, and shown wherever its placeholders stand. To tmux those are
/// text, so it moves, hides and redraws them like any other.
#[derive(Clone, Copy)]
pub(super) struct ImageInTmux {
    /// One of the 256 colours, since tmux may round any other.
    color: u8,
    /// The id's highest byte. It keeps viewers in different panes from replacing each other's images.
    family: u8,
}

impl ImageInTmux {
    /// tmux may write the first sixteen colours in another form.
    const FIRST_COLOR: u8 = 16;
    pub(super) const MOST: usize = 256 - Self::FIRST_COLOR as usize;

    /// None from [`Self::MOST`] on.
    pub(super) fn nth(index: usize) -> Option<Self> {
        let color = Self::FIRST_COLOR.checked_add(u8::try_from(index).ok()?)?;
        let family = 1 + std::process::id() % (NUMBER_MARKS.len() as u32 - 1);
        Some(Self { color, family: family as u8 })
    }

    fn id(self) -> u32 {
        u32::from_be_bytes([self.family, 0, 0, self.color])
    }

    pub(super) fn upload(self, base64_png: &str, cells: Size) -> String {
        let keys = format!("a=T,U=1,f=100,i={},c={},r={},", self.id(), cells.width, cells.height);
        transmit(&keys, base64_png).iter().map(|command| past_tmux(command)).collect()
    }

    pub(super) fn delete(self) -> String {
        past_tmux(&delete(self.id()))
    }

    /// Only a row's first cell is numbered. The terminal counts on from there.
    pub(super) fn placeholders(self, corner: Position, cells: Size) -> String {
        let first_column = NUMBER_MARKS[0];
        let family = NUMBER_MARKS[usize::from(self.family)];
        let mut text = format!("\x1b[38;5;{}m", self.color);
        for (down, row) in (0..cells.height).zip(NUMBER_MARKS) {
            let _ = write!(text, "\x1b[{};{}H", corner.y + down + 1, corner.x + 1);
            text.extend([PLACEHOLDER, row, first_column, family]);
            text.extend((1..cells.width).map(|_| PLACEHOLDER));
        }
        text + "\x1b[39m"
    }
}

/// Wraps a command so that tmux hands it to the terminal unread.
fn past_tmux(command: &str) -> String {
    format!("\x1bPtmux;{}\x1b\\", command.replace('\x1b', "\x1b\x1b"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_goes_in_chunks() {
        let full = "A".repeat(CHUNK_LENGTH);
        assert_eq!(
            show(7, &format!("{full}BBBB"), Size::new(4, 2)),
            format!("\x1b_Ga=T,f=100,i=7,p=1,c=4,r=2,C=1,q=2,m=1;{full}\x1b\\\x1b_Gq=2,m=0;BBBB\x1b\\")
        );
    }

    #[test]
    fn placeholders_name_the_image_that_went_past_tmux() {
        let image = ImageInTmux { color: 17, family: 2 };
        assert_eq!(
            image.upload("AAAA", Size::new(2, 2)),
            "\x1bPtmux;\x1b\x1b_Ga=T,U=1,f=100,i=33554449,c=2,r=2,q=2,m=0;AAAA\x1b\x1b\\\x1b\\"
        );
        assert_eq!(
            image.placeholders(Position::new(4, 0), Size::new(2, 2)),
            "\x1b[38;5;17m\x1b[1;5H\u{10EEEE}\u{305}\u{305}\u{30E}\u{10EEEE}\
             \x1b[2;5H\u{10EEEE}\u{30D}\u{305}\u{30E}\u{10EEEE}\x1b[39m"
        );
    }
}
