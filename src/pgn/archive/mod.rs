//! Compressed sources as plain streams.

mod meter;
mod zip;
mod zstd;

use std::{fmt::Display, io};

pub(super) use self::{
    meter::{Counted, Limited},
    zip::zip_members,
    zstd::Zstd,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Zstd,
    Zip,
    /// An archive that plyback knows by name, and cannot unpack.
    Unsupported(&'static str),
}

impl Packing {
    /// By a file's first bytes, whatever its name. Four are enough.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Unsupported("a bzip2 archive (.bz2)")),
            [0xfd, b'7', b'z', b'X', ..] => Some(Self::Unsupported("an xz archive (.xz)")),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Self::Unsupported("a 7-Zip archive (.7z)")),
            [b'R', b'a', b'r', b'!'] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                Some(Self::Unsupported("a RAR archive (.rar)"))
            }
            [0x04, 0x22, 0x4d, 0x18, ..] => Some(Self::Unsupported("an LZ4 archive (.lz4)")),
            _ => None,
        }
    }
}

fn damaged(cause: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the archive is damaged or cut short ({cause})"))
}

#[cfg(test)]
mod tests;
