//! The user and their pupils, and which of each one's games have been caught up with.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Folders, versioned};
use crate::text::{folded, listed};

const VERSION: u64 = 1;
const SEEN_VERSION: u64 = 1;
/// Of a name, so many letters go into the name of its folder.
const LETTERS_IN_FOLDER: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) name: String,
    /// The name in the games, where it differs.
    pub(crate) player: Option<String>,
    pub(crate) games: Option<PathBuf>,
    /// Such as `lichess:NAME`.
    pub(crate) account: Option<String>,
    /// The repertoires that were named last. They are among the person's trained files.
    pub(crate) white: Option<PathBuf>,
    pub(crate) black: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) is_user: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct People {
    /// It outlasts its person, so that none of the pupils who are left inherits the user's progress.
    user: Option<String>,
    people: Vec<Person>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PersonError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("nobody is called '{name}'; there {}", who_there_is(.known))]
    Unknown { name: String, known: Vec<String> },
    #[error("plyback does not know you yet: `plyback people add NAME --games FILE` tells it")]
    NoUser,
}

fn who_there_is(known: &[String]) -> String {
    match known {
        [] => "is nobody yet".into(),
        [only] => format!("is only {only}"),
        several => format!("are {}", listed(several, "and")),
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn list_path(folders: &Folders) -> PathBuf {
    folders.data.join("people.json")
}

impl People {
    /// The first is the user, which also lets a user change their name, unless the name is that of a removed pupil.
    fn would_be_user(&self, name: &str, folders: &Folders) -> bool {
        let is_first = self.people.is_empty() && !pupils_folder(name, folders).exists();
        is_first || self.user.as_deref().is_some_and(|user| is_same_name(user, name))
    }
}

/// It follows from the name alone, so a person who is added again finds their progress.
fn pupils_folder(name: &str, folders: &Folders) -> PathBuf {
    let checksum = crc32fast::hash(name.trim().to_lowercase().as_bytes());
    folders.data.join("people").join(format!("{}-{checksum:08x}", as_file_name(name)))
}

/// A name in the letters that every file system takes.
pub(crate) fn as_file_name(name: &str) -> String {
    let letters = folded(name.trim()).replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    letters.chars().take(LETTERS_IN_FOLDER).collect()
}

impl Person {
    /// The user, for a job that needs only their progress.
    pub(crate) fn nameless_user() -> Self {
        Self { is_user: true, ..Self::default() }
    }

    /// None for the user.
    pub(crate) fn pupils_name(&self) -> Option<String> {
        (!self.is_user).then(|| self.name.clone())
    }
    /// The user first, and then the pupils as they were added.
    pub(crate) fn all(folders: &Folders) -> io::Result<Vec<Self>> {
        let People { user, mut people } = versioned::read(&list_path(folders), VERSION)?;
        for person in &mut people {
            person.is_user = user.as_deref().is_some_and(|user| is_same_name(user, &person.name));
        }
        people.sort_by_key(|person| !person.is_user);
        Ok(people)
    }

    /// Without a name, the user.
    pub(crate) fn find(folders: &Folders, name: Option<&str>) -> Result<Self, PersonError> {
        let people = Self::all(folders)?;
        let Some(name) = name else {
            return people.into_iter().find(|person| person.is_user).ok_or(PersonError::NoUser);
        };
        let known = people.iter().map(|person| person.name.clone()).collect();
        let found = people.into_iter().find(|person| is_same_name(&person.name, name));
        found.ok_or(PersonError::Unknown { name: name.into(), known })
    }

    /// The person with this name, or else a new one, who is not stored yet.
    pub(crate) fn named(folders: &Folders, name: &str) -> io::Result<Self> {
        let people: People = versioned::read(&list_path(folders), VERSION)?;
        let known = people.people.iter().find(|person| is_same_name(&person.name, name)).cloned();
        let person = known.unwrap_or_else(|| Self { name: name.trim().into(), ..Self::default() });
        Ok(Self { is_user: people.would_be_user(name, folders), ..person })
    }

    pub(crate) fn store(&self, folders: &Folders) -> io::Result<()> {
        versioned::change(&list_path(folders), VERSION, |list: &mut People| {
            if self.is_user {
                list.user = Some(self.name.clone());
            }
            match list.people.iter_mut().find(|known| is_same_name(&known.name, &self.name)) {
                Some(known) => *known = self.clone(),
                None => list.people.push(self.clone()),
            }
        })
    }

    /// Their files and their progress stay.
    pub(crate) fn remove(&self, folders: &Folders) -> io::Result<()> {
        versioned::change(&list_path(folders), VERSION, |list: &mut People| {
            list.people.retain(|known| !is_same_name(&known.name, &self.name));
        })
    }

    /// plyback's folders, with this person's progress as the data. The user's is where it always was.
    pub(crate) fn folders(&self, folders: &Folders) -> Folders {
        let data = if self.is_user { folders.data.clone() } else { pupils_folder(&self.name, folders) };
        Folders { data, ..folders.clone() }
    }

    /// What the games may call this person, the surest first.
    pub(crate) fn names_in_games(&self) -> Vec<&str> {
        let online = self.account.as_deref().and_then(|account| Some(account.split_once(':')?.1));
        online.into_iter().chain([self.player.as_deref().unwrap_or(&self.name)]).collect()
    }
}

/// The games whose mistakes a person has had cards for, each by a checksum.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SeenGames {
    pub(crate) games: BTreeSet<String>,
}

impl SeenGames {
    fn path(data: &Path) -> PathBuf {
        data.join("seen.json")
    }

    /// `folders` are the person's.
    pub(crate) fn load(folders: &Folders) -> io::Result<Self> {
        versioned::read(&Self::path(&folders.data), SEEN_VERSION)
    }

    pub(crate) fn add(folders: &Folders, game: String) -> io::Result<()> {
        versioned::change(&Self::path(&folders.data), SEEN_VERSION, |seen: &mut Self| {
            _ = seen.games.insert(game)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(folders: &Folders, name: &str) -> Person {
        let person = Person::named(folders, name).unwrap();
        person.store(folders).unwrap();
        std::fs::create_dir_all(person.folders(folders).data).unwrap();
        person
    }

    #[test]
    fn version_1_is_read() {
        let (_root, folders) =
            Folders::holding(list_path, include_str!("../../tests/fixtures/people-v1.json"));
        let [coach, pupil] = &Person::all(&folders).unwrap()[..] else { panic!("not two people") };
        assert_eq!((coach.is_user, coach.folders(&folders).data), (true, folders.data.clone()));
        assert_eq!(coach.white, Some("/chess/e4.pgn".into()));
        assert_eq!(pupil.names_in_games(), ["anna_b", "Berg, Anna"]);
        assert_eq!(pupil.folders(&folders).data, folders.data.join("people/anna-215cbeb7"));
        let (_root, folders) = Folders::holding(
            |folders| SeenGames::path(&folders.data),
            include_str!("../../tests/fixtures/seen-v1.json"),
        );
        assert_eq!(SeenGames::load(&folders).unwrap().games.len(), 2);
    }

    #[test]
    fn nobody_inherits_another_persons_progress() {
        let (_root, folders) = Folders::temporary();
        let [coach, anna, other] = ["Coach", "Änna", "../Anna"].map(|name| add(&folders, name));
        assert!(coach.is_user && !anna.is_user);
        assert_ne!(anna.folders(&folders).data, other.folders(&folders).data);
        assert_eq!(other.folders(&folders).data.parent(), Some(&*folders.data.join("people")));
        coach.remove(&folders).unwrap();
        assert!(matches!(Person::find(&folders, None), Err(PersonError::NoUser)));
        assert!(!add(&folders, "Bo").is_user && add(&folders, "coach").is_user);
        Person::all(&folders).unwrap().iter().for_each(|person| person.remove(&folders).unwrap());
        assert_eq!(add(&folders, "änna").folders(&folders).data, anna.folders(&folders).data);
    }

    #[test]
    fn a_damaged_or_newer_list_is_left_as_it_is() {
        for text in ["{\"people\": 3}", "{\"version\": 2, \"people\": []}"] {
            let (_root, folders) = Folders::holding(list_path, text);
            assert!(Person::default().store(&folders).is_err());
            assert_eq!(std::fs::read_to_string(list_path(&folders)).unwrap(), text);
        }
    }
}
