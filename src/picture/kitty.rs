//! Commands of kitty's graphics protocol.
//!
//! Each has `q=2`, which silences a reply that would arrive among the keys.

use ratatui::layout::Size;

/// The most Base64 that one command may carry.
const CHUNK_LENGTH: usize = 4096;

/// Shows an image at the cursor, in place of any with the same id. `C=1` holds the cursor still.
pub(super) fn show(id: u32, mut base64_png: &str, cells: Size) -> String {
    let mut keys = format!("a=T,f=100,i={id},p=1,c={},r={},C=1,", cells.width, cells.height);
    let mut commands = String::new();
    while !base64_png.is_empty() {
        let (chunk, rest) = base64_png.split_at(base64_png.len().min(CHUNK_LENGTH));
        commands += &format!("\x1b_G{keys}q=2,m={};{chunk}\x1b\\", u8::from(!rest.is_empty()));
        keys.clear();
        base64_png = rest;
    }
    commands
}

pub(super) fn delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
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
}
