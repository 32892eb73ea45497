//! `.cbv` archives. Members are unpacked into memory or nameless files, so their names lead nowhere.

use std::{
    io::{self, BufReader, Read, Write},
    sync::Arc,
};

use super::{
    NEWER_FORMAT,
    codec::Unpacker,
    companions::{Companion, Findings},
};
use crate::{
    library::index::Cache,
    pgn::{ReadOptions, Remark},
    store::Text,
};

const HEAD_BYTES: usize = 8;
const NAME_BYTES: usize = 128;
/// An entry has a name and then three numbers. What follows those differs between versions.
const SHORTEST_ENTRY: usize = NAME_BYTES + 12;
const IN_MEMORY_UP_TO: u64 = 16 << 20;
/// A member may unpack to this much, and beyond it to [`MOST_RATIO`] times its packed size.
const UNPACKED_FREELY: u64 = 16 << 20;
const MOST_RATIO: u64 = 100;
/// One byte tells which database a record is of.
const MOST_DATABASES: usize = 256;

struct Member {
    name: String,
    offset: u64,
    packed: u64,
    size: u64,
}

impl Member {
    fn parse(entry: &[u8]) -> Self {
        let name = entry[..NAME_BYTES].split(|&byte| byte == 0).next().unwrap_or_default();
        let numbers = entry[NAME_BYTES..SHORTEST_ENTRY].as_chunks().0;
        let number = |index: usize| u64::from(u32::from_le_bytes(numbers[index]));
        let name = ReadOptions::default().decode(name).into_owned();
        Self { name, offset: number(0), packed: number(1), size: number(2) }
    }

    /// Its name without this ending, in lower case.
    fn stem(&self, ending: &str) -> Option<String> {
        self.name.to_lowercase().strip_suffix(ending).map(str::to_owned)
    }
}

pub(super) struct Archive<'a> {
    file: Companion,
    members: Vec<Member>,
    /// The name of each database.
    pub(super) stems: Vec<String>,
    cache: &'a Cache,
}

fn read_members(file: &Companion) -> io::Result<Vec<Member>> {
    let mut table = BufReader::new(file.text.reader(0));
    let mut head = [0; HEAD_BYTES];
    let is_read = table.read_exact(&mut head).is_ok();
    let ([8, 0, count_low, count_high, entry_bytes, 0, _, 0], true) = (head, is_read) else {
        return Err(io::Error::other(
            "the archive is encrypted, or is not one of ChessBase's; ChessBase can make one without a password",
        ));
    };
    let mut entry = vec![0; entry_bytes.into()];
    let mut members = Vec::new();
    for _ in 0..u16::from_le_bytes([count_low, count_high]) {
        if entry.len() < SHORTEST_ENTRY || table.read_exact(&mut entry).is_err() {
            return Err(io::Error::other("the archive's list of files is damaged or cut short"));
        }
        members.push(Member::parse(&entry));
    }
    Ok(members)
}

impl<'a> Archive<'a> {
    pub(super) fn new(file: Companion, cache: &'a Cache) -> io::Result<Self> {
        let members = read_members(&file)?;
        let stems: Vec<_> = members.iter().filter_map(|member| member.stem(".cbh")).collect();
        let size: u64 = members.iter().map(|member| member.size).sum();
        let refusal = match stems.len() {
            0 if members.iter().any(|member| member.stem(".2cbh").is_some()) => NEWER_FORMAT,
            0 => "the archive holds no .cbh database",
            count if count > MOST_DATABASES => "the archive is past the limit of 256 databases",
            2.. if size > UNPACKED_FREELY.max(file.len * MOST_RATIO) => {
                "the archive claims an impossible size"
            }
            _ => return Ok(Self { file, members, stems, cache }),
        };
        Err(io::Error::other(refusal))
    }

    /// Writes a member up to any damage, and gives the number of bytes.
    fn unpack(&self, member: &Member, out: &mut dyn Write) -> io::Result<u64> {
        let mut stream = BufReader::new(self.file.text.reader(member.offset).take(member.packed));
        let mut unpacker = Unpacker::default();
        let mut unpacked = Vec::new();
        let mut written = 0;
        let mut head = [0; 4];
        while stream.read_exact(&mut head).is_ok() {
            let mut block = vec![0; u16::from_le_bytes([head[0], head[1]]).into()];
            unpacked.clear();
            let is_sound =
                stream.read_exact(&mut block).is_ok() && unpacker.unpack(&block, &mut unpacked).is_some();
            if !is_sound || written + unpacked.len() as u64 > member.size {
                break;
            }
            out.write_all(&unpacked)?;
            written += unpacked.len() as u64;
        }
        Ok(written)
    }

    pub(super) fn open(&self, stem: &str, extension: &str, findings: &mut Findings) -> io::Result<Companion> {
        let ending = format!(".{extension}");
        let member = self.members.iter().find(|member| member.stem(&ending).as_deref() == Some(stem));
        let member = member.ok_or_else(|| io::Error::other(format!("the archive has no {ending} file")))?;
        if member.size > UNPACKED_FREELY.max(member.packed.min(self.file.len) * MOST_RATIO) {
            return Err(io::Error::other(format!("the archive's {ending} file claims an impossible size")));
        }
        let unpacked = if member.size <= IN_MEMORY_UP_TO / self.stems.len() as u64 {
            let mut bytes = Vec::new();
            Companion { len: self.unpack(member, &mut bytes)?, text: Text::Memory(bytes.into()) }
        } else {
            let mut file = self.cache.nameless_file()?;
            Companion { len: self.unpack(member, &mut file)?, text: Text::Spool(Arc::new(file)) }
        };
        if unpacked.len < member.size {
            let damage = format!("the archive is damaged or cut short in its {ending} file");
            if unpacked.len == 0 {
                return Err(io::Error::other(damage));
            }
            findings.remarks.push(Remark::error(damage));
        }
        Ok(unpacked)
    }
}
