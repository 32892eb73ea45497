//! UTF-16, alone or joined to files of single bytes.

use std::borrow::Cow;

use super::lex;

/// How a stretch of a file stores its characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Width {
    #[default]
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Width {
    /// The width that `bytes` starts in.
    pub(super) fn sniff(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Self::Utf16Be,
            _ => Self::Bytes,
        }
    }

    /// Bytes to a code unit.
    pub(crate) fn unit(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    pub(super) fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        let read = if self == Self::Utf16Be { u16::from_be_bytes } else { u16::from_le_bytes };
        bytes.as_chunks().0.iter().map(move |&pair| read(pair))
    }

    /// Where text of another width begins, if it does.
    pub(super) fn end_in(self, bytes: &[u8]) -> Option<usize> {
        if self == Self::Bytes {
            let alternates =
                |&zero: &usize| matches!(bytes[zero..], [0, 1..=0x7f, 0, 1..=0x7f, 0, 1..=0x7f, ..]);
            let zero = memchr::memchr_iter(0, bytes).find(alternates)?;
            let mark = (zero.saturating_sub(128)..zero)
                .find(|&at| matches!(bytes[at..], [0xff, 0xfe, _, 0 | 4, ..] | [0xfe, 0xff, 0 | 4, ..]));
            let start = mark.unwrap_or(zero - usize::from(zero > 0 && bytes[zero - 1].is_ascii_graphic()));
            return Some(start).filter(|&start| start > 0);
        }
        let ends_game = |unit: u16| u8::try_from(unit).is_ok_and(|byte| b"\r\n012*".contains(&byte));
        let joints = self.units(bytes).enumerate().filter(|&(_, unit)| ends_game(unit));
        joints.map(|(index, _)| index * 2 + 2).find(|&at| {
            let breaks = bytes[at..].iter().take(8).take_while(|byte| b"\r\n".contains(byte)).count();
            match &bytes[at + breaks..] {
                mark @ ([0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => Self::sniff(mark) != self || breaks % 2 == 1,
                [0xef, 0xbb, 0xbf, ..] | [b'1', b'.', b' ' | b'a'..=b'h' | b'N', 1..=0x7f, ..] => true,
                tag @ [b'[', b'A'..=b'z', b'A'..=b'z', b'A'..=b'z', ..] => lex::tag_at(tag, 0).is_some(),
                _ => false,
            }
        })
    }

    /// One byte for each code unit, close enough to Windows-1252 for finding games and lines.
    pub(crate) fn narrow(self, bytes: &[u8]) -> Cow<'_, [u8]> {
        let narrow = |unit| match unit {
            0xfeff | 0x2000..=0x200f | 0x202f => b' ',
            0x2010..=0x2015 | 0x2212 => b'-',
            0x2018..=0x201f => 0x93,
            // Russian letters become Windows-1251, in which moves are known by their letters.
            0x410..=0x44f => (unit - 0x410) as u8 + 0xc0,
            0x2026 => b'.',
            0x2654..=0x265f => b'N',
            _ => u8::try_from(unit).unwrap_or(0xff),
        };
        match self {
            Self::Bytes => Cow::Borrowed(bytes),
            _ => Cow::Owned(self.units(bytes).map(narrow).collect()),
        }
    }
}
