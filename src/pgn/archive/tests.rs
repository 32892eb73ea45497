use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};

use crate::pgn::Source;

const GAME: &[u8] = b"1. e4 e5 *\n";
const MIB: usize = 1 << 20;

/// How many bytes came out of a file, up to 64 MiB, and the error that ended them.
fn unpack(stored: &[u8]) -> (usize, Option<String>) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(stored).unwrap();
    let opened = match Source::File(file.path().into()).open(Default::default()) {
        Ok(opened) => opened,
        Err(error) => return (0, Some(error.to_string())),
    };
    let mut text = Vec::new();
    let error = opened.text.take(64 * MIB as u64).read_to_end(&mut text).err();
    (text.len(), error.map(|error| error.to_string()))
}

/// A frame with a window of `2^window_log` bytes: so many full blocks of zeros, and then a game.
fn zstd_frame(window_log: u8, blocks: usize) -> Vec<u8> {
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
    frame.extend([0x02, 0x00, 0x10, 0].repeat(blocks));
    frame.extend([(GAME.len() as u8) << 3 | 1, 0, 0]);
    frame.extend(GAME);
    frame
}

fn gzip_of_zeros(mebibytes: usize) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), Compression::best());
    member.write_all(&[0; MIB]).unwrap();
    member.finish().unwrap().repeat(mebibytes)
}

fn zip_of_zeros(members: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    zip.start_file("0.pgn", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&[0; MIB]).unwrap();
    for number in 1..members {
        zip.deep_copy_file("0.pgn", &format!("{number}.pgn")).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn long_windows_are_read() {
    for window_log in [20, 27, 28, 31] {
        assert_eq!(unpack(&zstd_frame(window_log, 0).repeat(2)), (2 * GAME.len(), None), "{window_log}");
    }
}

#[test]
fn an_archive_that_grows_too_much_is_refused_early() {
    let many_frames = zstd_frame(20, 8).repeat(2048);
    for stored in
        [zstd_frame(20, 16_384), zstd_frame(31, 16_384), many_frames, gzip_of_zeros(2048), zip_of_zeros(200)]
    {
        let (len, error) = unpack(&stored);
        assert!(error.unwrap().contains("more than 100 times its size"));
        assert!(len < 64 * MIB, "{len}");
    }
}

#[test]
fn a_small_archive_may_grow_by_any_factor() {
    assert_eq!(unpack(&zstd_frame(20, 64)), (8 * MIB + GAME.len(), None));
}

#[test]
fn other_archives_are_named() {
    for (start, name) in [
        (&b"BZh91AY&SY"[..], "bzip2"),
        (b"\xfd7zXZ\0\0", "xz"),
        (b"7z\xbc\xaf\x27\x1c", "7-Zip"),
        (b"Rar!\x1a\x07\x01\0", "RAR"),
    ] {
        let error = unpack(start).1.unwrap();
        assert!(error.contains(name) && error.ends_with("unpack it first"), "{error}");
    }
    assert_eq!(unpack(b"Rar! said the lion\n1. e4 *").1, None);
}
