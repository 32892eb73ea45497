//! Adding and changing people, and finding each one's games and cards.

use std::path::{Path, PathBuf};

use shakmaty::{ByColor, Color};

use super::JobError;
use crate::{
    library::{GameRef, Library, Opener},
    sites::{Site, Sites, Wanted},
    store::{
        Folders, Person,
        answers::{Moment, Subject, forget_trained, trained_files},
        as_file_name, real_path,
    },
    task::Task,
    text::{counted, printable},
    training::{
        deck::Counts,
        schedule::{Agenda, Choice, Enrolment, MOST_GAMES},
    },
};

/// What is none stays as it is, and what is empty is taken away.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    pub(crate) player: Option<String>,
    pub(crate) games: Option<PathBuf>,
    pub(crate) account: Option<String>,
    pub(crate) repertoires: ByColor<Option<PathBuf>>,
}

/// A person, with what their own folder tells.
#[derive(Clone)]
pub(crate) struct PersonStatus {
    pub(crate) person: Person,
    pub(crate) counts: Counts,
}

/// A bare name is on the site of the account that it corrects, or else on lichess.
fn account_named(text: &str, old: Option<&str>) -> Result<String, JobError> {
    let site = old.and_then(|old| old.split(':').next()).unwrap_or("lichess");
    let text = if text.contains([':', '/']) { text.to_owned() } else { format!("{site}:{}", text.trim()) };
    match Sites::from_environment().request(&text)?.wanted {
        Wanted::Player { site: Site::Lichess, name } => Ok(format!("lichess:{name}")),
        Wanted::Player { site: Site::ChessCom, name } => Ok(format!("chesscom:{name}")),
        _ => Err(JobError::NoAccount),
    }
}

fn unless_empty(path: &Path) -> Option<PathBuf> {
    (!path.as_os_str().is_empty()).then(|| real_path(path))
}

/// Adds a person, or changes one. Nothing is stored unless all of it can be used.
pub(crate) fn change(
    folders: &Folders,
    opener: &Opener,
    name: &str,
    changes: &Changes,
) -> Result<Person, JobError> {
    let mut person = Person::named(folders, &printable(name).replace('\n', " "))?;
    if person.name.is_empty() {
        return Err(JobError::NoName);
    }
    let own = person.folders(folders);
    if let Some(player) = &changes.player {
        person.player = Some(player.trim().to_owned()).filter(|player| !player.is_empty());
    }
    if let Some(account) = &changes.account {
        person.account = (!account.trim().is_empty())
            .then(|| account_named(account, person.account.as_deref()))
            .transpose()?;
    }
    if let Some(games) = &changes.games {
        person.games = unless_empty(games);
    }
    match (&person.games, &person.account) {
        (None, Some(_)) => person.games = Some(own.data.join(format!("{}.pgn", as_file_name(&person.name)))),
        (Some(path), Some(_)) if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pgn")) => {
            return Err(JobError::NotPgn);
        }
        (Some(path), None) if changes.games.is_some() => {
            _ = Library::of_path(path, opener, &Task::default())?
        }
        _ => {}
    }
    let mut replaced = Vec::new();
    for side in Color::ALL {
        let Some(path) = changes.repertoires[side].as_deref().map(unless_empty) else { continue };
        let file = path.as_deref().map(|path| repertoire_at(path, side, &own, opener)).transpose()?;
        let shown = repertoire_of(&person, side, &own);
        let named = std::mem::replace(side.fold_wb(&mut person.white, &mut person.black), path.clone());
        // A repertoire that was trained without being named here stays, unless it is taken away.
        let old = if path.is_some() { named } else { shown };
        replaced.push((side, old.filter(|old| Some(old) != path.as_ref()), file));
    }
    person.store(folders)?;
    for (side, old, new) in replaced {
        old.map(|old| forget_trained(&own, &old, Some(side))).transpose()?;
        new.map(|new| new.store(&own, opener)).transpose()?;
    }
    Ok(person)
}

/// It fails unless the file has a move for that side.
fn repertoire_at(path: &Path, side: Color, own: &Folders, opener: &Opener) -> Result<Enrolment, JobError> {
    let library = Library::of_path(path, opener, &Task::default())?;
    let choice = Choice { subject: Some(Subject::of_side(Some(side))), ..Choice::default() };
    let (agenda, _) = Agenda::of_source(own, &library, &choice, Moment::now())?;
    let file = agenda.parts.first().and_then(|part| part.as_file());
    Ok(Enrolment::File(file.ok_or(JobError::NoRepertoire)?))
}

/// The one that was named, if it is still trained, and else the first that is.
fn repertoire_of(person: &Person, side: Color, own: &Folders) -> Option<PathBuf> {
    let mut trained = trained_files(own).unwrap_or_default();
    trained.retain(|file| file.subject.side() == Some(side));
    let named = side.fold_wb(&person.white, &person.black).as_deref();
    let file = trained.iter().find(|file| named.is_some_and(|named| file.is_at(named))).or(trained.first());
    file.map(|file| file.path.clone())
}

/// All that a person trains.
pub(crate) fn agenda_of(
    person: &Person,
    folders: &Folders,
    opener: &Opener,
    now: Moment,
) -> Result<Agenda, JobError> {
    let agenda = Agenda::load(&person.folders(folders), &opener.guessing_encodings(), now)?;
    Ok(Agenda { pupil: person.pupils_name(), ..agenda })
}

/// Some cards of one source. For a repertoire it also names each of its games.
pub(crate) fn agenda_from(
    person: &Person,
    folders: &Folders,
    library: &Library,
    choice: &Choice,
    now: Moment,
) -> Result<(Agenda, Vec<GameRef>), JobError> {
    let (agenda, games) = Agenda::of_source(&person.folders(folders), library, choice, now)?;
    Ok((Agenda { pupil: person.pupils_name(), ..agenda }, games))
}

/// Puts a file, or the chosen games of one, on a person's schedule, and says what is then due.
pub(crate) fn schedule(
    person: &Person,
    folders: &Folders,
    library: &Library,
    choice: &Choice,
    now: Moment,
) -> Result<String, JobError> {
    let (agenda, _) = agenda_from(person, folders, library, choice, now)?;
    for part in &agenda.parts {
        let enrolment = match part.as_file().filter(|_| choice.selection.is_everything()) {
            Some(file) => Enrolment::File(file),
            None if agenda.counts(now).cards > MOST_GAMES => return Err(JobError::SetTooLarge),
            None => {
                let games = library.games(&choice.selection, &Task::default()).map(|(_, game)| game);
                Enrolment::of_chosen(&library.title(), part.course.subject(), games.collect())
            }
        };
        enrolment.store(&agenda.folders, library.opener())?;
    }
    let whose = person.pupils_name().map_or("your".into(), |name| format!("{name}'s"));
    let today = agenda_of(person, folders, library.opener(), now)?.counts(now).headline();
    Ok(format!("{} went on {whose} schedule. {today}", counted(agenda.counts(now).cards, "card")))
}

pub(crate) fn status_of(
    mut person: Person,
    folders: &Folders,
    opener: &Opener,
    now: Moment,
) -> Result<PersonStatus, JobError> {
    let own = person.folders(folders);
    [person.white, person.black] =
        [Color::White, Color::Black].map(|side| repertoire_of(&person, side, &own));
    Ok(PersonStatus { counts: agenda_of(&person, folders, opener, now)?.counts(now), person })
}

pub(crate) fn list(folders: &Folders, opener: &Opener, now: Moment) -> Result<Vec<PersonStatus>, JobError> {
    Person::all(folders)?.into_iter().map(|person| status_of(person, folders, opener, now)).collect()
}

pub(crate) fn games_of(person: &Person, opener: &Opener, task: &Task) -> Result<Library, JobError> {
    let path = person.games.as_ref().filter(|path| person.account.is_none() || path.exists());
    Ok(Library::of_path(path.ok_or_else(|| JobError::NoGames(person.name.clone()))?, opener, task)?)
}

/// Of a person's names, the one that has most games in a library. None if it has none of theirs.
pub(crate) fn name_in(library: &Library, person: &Person, task: &Task) -> Result<Option<String>, JobError> {
    let (library, task) = (library.hold(task)?, task.without_notices());
    let mut best = (0, None);
    for name in person.names_in_games() {
        let games = library.players_named(name, &task)?.first().map_or(0, |player| player.games());
        if games > best.0 {
            best = (games, Some(name.to_owned()));
        }
    }
    Ok(best.1)
}
