//! The log of answers: one JSON object a line, only ever added to.
//!
//! Each line carries the version and stands alone, so a damaged line costs one answer, and the logs
//! of two computers can be joined.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Answer;
use crate::store::{Folders, lock::lock_folder, sync, write::last_byte};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct LogLine {
    version: u32,
    #[serde(flatten)]
    answer: Answer,
}

/// All that the log holds.
#[derive(Debug, Default)]
pub(crate) struct Log {
    /// In the order in which they were given, whatever the clock said.
    pub(crate) answers: Vec<Answer>,
    /// The numbers of the lines that could not be read, from 1.
    pub(crate) damaged_lines: Vec<usize>,
    /// How many lines a later version of plyback wrote.
    pub(crate) newer_lines: usize,
}

pub(crate) fn log_path(folders: &Folders) -> PathBuf {
    folders.data.join("answers.jsonl")
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

pub(crate) fn read_log(folders: &Folders) -> io::Result<Log> {
    let path = log_path(folders);
    match fs::read(&path) {
        Ok(bytes) => Ok(parse(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Log::default()),
        Err(error) => Err(naming(&path, &error)),
    }
}

fn parse(bytes: &[u8]) -> Log {
    let mut log = Log::default();
    for (index, text) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
        match serde_json::from_slice::<LogLine>(text) {
            Ok(line) if line.version == VERSION => log.answers.push(line.answer),
            _ if is_newer(text) => log.newer_lines += 1,
            // A line that was cut short is reported only while it is the last, so the warning passes.
            _ if text.ends_with(b"\n") && is_cut_short(text) => {}
            _ => log.damaged_lines.push(index + 1),
        }
    }
    log
}

fn is_newer(text: &[u8]) -> bool {
    let line: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
    line["version"].as_u64().is_some_and(|version| version > VERSION.into())
}

/// After a power cut, some file systems fill the rest of a write with zeros.
fn is_cut_short(text: &[u8]) -> bool {
    let written = text.split(|&byte| byte == 0).next().unwrap_or_default();
    let ends_in_zeros = text[written.len()..].trim_ascii_end().iter().all(|&byte| byte == 0);
    ends_in_zeros
        && serde_json::from_slice::<LogLine>(written.trim_ascii_end()).is_err_and(|error| error.is_eof())
}

/// Adds an answer, and returns once it is on the disk.
pub(crate) fn log_answer(folders: &Folders, answer: &Answer) -> io::Result<()> {
    let path = log_path(folders);
    append(&folders.data, &path, answer).map_err(|error| naming(&path, &error))
}

fn append(folder: &Path, path: &Path, answer: &Answer) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let _lock = lock_folder(folder)?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let is_new = file.metadata()?.len() == 0;
    let mut text = Vec::new();
    if !is_new && last_byte(&mut file)? != b'\n' {
        text.push(b'\n');
    }
    serde_json::to_writer(&mut text, &LogLine { version: VERSION, answer: answer.clone() })?;
    text.push(b'\n');
    file.write_all(&text)?;
    sync(&file)?;
    if is_new {
        // The names of the file and of its folder must outlast a power cut too. Not every system
        // can sync a folder, and those that cannot do not need it.
        for folder in folder.ancestors().take(2) {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{super::*, *};

    const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/answers-v1.jsonl");

    fn answer(time: i64) -> Answer {
        Answer {
            moment: Moment { time, zone: 3600 },
            position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -".into(),
            moves: vec!["e2e4".into()],
            grade: Grade::Right,
        }
    }

    #[test]
    fn version_1_is_read_and_written_the_same() {
        let log = parse(FIXTURE);
        assert_eq!(log.answers[0], answer(1_767_261_600));
        let grades: Vec<_> = log.answers.iter().map(|answer| answer.grade).collect();
        assert_eq!(grades, [Grade::Right, Grade::Missed, Grade::Right, Grade::Hinted]);
        let (_root, folders) = Folders::holding(log_path, b"");
        for answer in &log.answers {
            log_answer(&folders, answer).unwrap();
        }
        assert_eq!(fs::read(log_path(&folders)).unwrap(), FIXTURE);
    }

    #[test]
    fn a_log_cut_anywhere_keeps_its_whole_lines_and_takes_more() {
        let first_line = FIXTURE.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        let second_line = FIXTURE[first_line..].iter().position(|&byte| byte == b'\n').unwrap();
        for cut in (1..second_line).step_by(7) {
            for filler in [&b""[..], b"\0\0\0"] {
                let (_root, folders) =
                    Folders::holding(log_path, [&FIXTURE[..first_line + cut], filler].concat());
                assert_eq!(read_log(&folders).unwrap().damaged_lines, [2]);
                log_answer(&folders, &answer(7)).unwrap();
                let log = read_log(&folders).unwrap();
                assert_eq!(log.answers, [answer(1_767_261_600), answer(7)]);
                assert!(log.damaged_lines.is_empty(), "cut at {cut}");
            }
        }
    }

    #[test]
    fn foreign_and_newer_lines_are_counted_and_left_in_place() {
        let bytes = [b"\xff\xfe rubbish\n\n{\"version\":2,\"card\":7}\n", FIXTURE].concat();
        let (_root, folders) = Folders::holding(log_path, &bytes);
        log_answer(&folders, &answer(7)).unwrap();
        let log = read_log(&folders).unwrap();
        assert_eq!((log.answers.len(), log.newer_lines), (5, 1));
        assert_eq!(log.damaged_lines, [1]);
        assert!(fs::read(log_path(&folders)).unwrap().starts_with(&bytes));
    }

    #[test]
    fn writers_at_once_lose_nothing() {
        let (_root, folders) = &Folders::temporary();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || {
                    for turn in 0..10 {
                        log_answer(folders, &answer(writer * 10 + turn)).unwrap();
                    }
                });
            }
        });
        let mut times: Vec<_> = read_log(folders).unwrap().answers.iter().map(|a| a.moment.time).collect();
        times.sort_unstable();
        assert_eq!(times, (0..40).collect::<Vec<_>>());
    }

    #[test]
    fn a_log_that_cannot_be_written_says_where() {
        let (_root, folders) = Folders::temporary();
        fs::create_dir_all(log_path(&folders)).unwrap();
        assert!(log_answer(&folders, &answer(1)).unwrap_err().to_string().contains("answers.jsonl"));
        assert!(read_log(&folders).is_err());
    }
}
