//! Catching up with a person: fetch, review what is new, check it against the repertoire, and make cards.

use std::collections::HashSet;

use serde_json::json;
use shakmaty::Color;

use super::{
    JobError,
    error::end_engine_work,
    fetch::{self, GameFile},
    people, repertoire,
};
use crate::{
    document::{Column, Document, Row, Section, Value, column},
    game::{Date, Game},
    library::{Filter, Library, Match, Opener, PlayersGame, ScanError, Selection},
    review::{Report, Review, ReviewedGame, judge, of_every_mistake},
    rules::{Style, color_name},
    sites::{FetchError, Sites},
    store::{Folders, Person, SeenGames, answers::Moment},
    task::Task,
    text::counted,
    training::{
        repertoire::{LeftBy, Repertoire},
        schedule::Enrolment,
    },
};

/// Unless it is told how many, a catch-up goes no further back than this, or than it has gone before.
const USUAL_REACH: usize = 20;
const COLUMNS: &[Column] = &[column("accuracy", "Accuracy"), column("cards", "Cards")];

pub(crate) struct Options {
    pub(crate) person: Person,
    pub(crate) folders: Folders,
    pub(crate) opener: Opener,
    pub(crate) review: Review,
    pub(crate) latest: Option<usize>,
    pub(crate) style: Style,
    pub(crate) now: Moment,
}

pub(crate) struct CaughtUp {
    pub(crate) document: Document,
    /// The cards for today, old and new.
    pub(crate) due: usize,
    /// The games that lie further back than this catch-up went.
    pub(crate) older: usize,
    pub(crate) has_repertoire: bool,
}

/// What is kept of each of the person's games while the new ones are picked.
struct Listed {
    key: String,
    began: Option<(Date, Option<u32>)>,
}

struct Reviewed {
    at: Match,
    game: Game,
    color: Color,
    accuracy: Option<f64>,
    cards: usize,
}

/// It outlasts notes, a new spelling of a name, and a move to another file.
fn key_of(game: &Game, color: Color) -> String {
    let moves = game.start().spell_line(&game.plays_to(game.end()), Style::default());
    let occasion = format!("{color} {} {:?}", game.start().fen(), game.tags.began_in_seconds());
    format!("{:08x}{:08x}", crc32fast::hash(moves.as_bytes()), crc32fast::hash(occasion.as_bytes()))
}

/// Returns how many games came. A failure does not keep the games at hand from being reviewed.
fn fetch_games(options: &Options, task: &Task) -> Result<usize, JobError> {
    let (Some(account), Some(path)) = (&options.person.account, &options.person.games) else { return Ok(0) };
    std::fs::create_dir_all(options.person.folders(&options.folders).data)?;
    let file = GameFile { path, opener: &options.opener, folders: &options.folders };
    let added = fetch::run(file, &Sites::from_environment().request(account)?, task);
    match added.failure {
        None | Some(FetchError::Interrupted) => {}
        Some(failure) if !path.exists() => return Err(failure.into()),
        Some(failure) => task.error(failure),
    }
    Ok(added.games)
}

/// The person's games of chess under any of their names, the newest first.
fn own_games(library: &Library, person: &Person, task: &Task) -> Result<Vec<PlayersGame<Listed>>, JobError> {
    let mut all: Vec<PlayersGame<Listed>> = Vec::new();
    let mut known = HashSet::new();
    for name in person.names_in_games() {
        let listed = |_, game: &Game, color| {
            let can_be_reviewed = game.start().as_chess().is_some()
                && game.unplayable.is_none()
                && game.main_line().count() > 2;
            can_be_reviewed.then(|| Listed { key: key_of(game, color), began: game.tags.began() })
        };
        // After the account's games, a name that fits only their opponents is no matter.
        let task = if all.is_empty() { task.clone() } else { task.without_notices() };
        let found = match library.games_of_player(&Filter::of_player(name).into(), &task, listed) {
            Err(ScanError::NoSuchPlayer(..)) => continue,
            found => found?,
        };
        for PlayersGame { at, color, name, value } in
            found.into_iter().filter(|game| known.insert(game.at.game))
        {
            all.extend(value.map(|value| PlayersGame { at, color, name, value }));
        }
    }
    if known.is_empty() {
        return Err(ScanError::NoSuchPlayer(
            person.names_in_games().join("' or '"),
            library.nearest_names(person.names_in_games()[0], task).trim().into(),
        )
        .into());
    }
    all.sort_by_key(|game| (game.value.began, game.at.game));
    all.reverse();
    Ok(all)
}

/// The games to review now, and how many older ones have not been seen either.
fn pick(
    mut games: Vec<PlayersGame<Listed>>,
    seen: &SeenGames,
    latest: Option<usize>,
) -> (Vec<PlayersGame<Listed>>, usize) {
    let is_seen = |game: &PlayersGame<Listed>| seen.games.contains(&game.value.key);
    let unseen = games.iter().filter(|game| !is_seen(game)).count();
    if latest.is_none() {
        // A few games at the end of the file were entered since, whatever their dates. Many are its older part.
        let last_seen = games.iter().filter(|game| is_seen(game)).map(|game| game.at.game).max();
        let is_added = |game: &PlayersGame<Listed>| last_seen.is_some_and(|last| game.at.game > last);
        let reach = games.iter().rposition(is_seen).unwrap_or(0).max(USUAL_REACH).min(games.len());
        let added: Vec<_> = games.drain(reach..).filter(is_added).collect();
        if added.len() <= USUAL_REACH {
            games.extend(added);
        }
    }
    games.retain(|game| !is_seen(game));
    games.truncate(latest.unwrap_or(usize::MAX));
    let older = unseen - games.len();
    (games, older)
}

/// Each game's cards are stored as its review ends, so a stop loses nothing.
fn review_games(
    library: &Library,
    new: &[PlayersGame<Listed>],
    options: &Options,
    task: &Task,
) -> Result<Vec<Reviewed>, JobError> {
    let own = options.person.folders(&options.folders);
    let mut reviewed = Vec::new();
    let mut keep = |ReviewedGame { at, game, findings }: ReviewedGame| -> Result<(), JobError> {
        let findings =
            findings.inspect_err(|refusal| task.error(format!("game {}: {refusal}", library.name_of(at))));
        let whole = findings.ok().filter(|findings| findings.iter().all(Option::is_some));
        let (Some(findings), Some(listed)) = (whole, new.iter().find(|listed| listed.at.game == at)) else {
            return Ok(());
        };
        let mistakes = Enrolment::of_mistakes(of_every_mistake(&game, &findings, listed.color));
        let cards = mistakes.store(&own, &options.opener)?;
        mistakes.count_as_missed(&own, options.now)?;
        SeenGames::add(&own, listed.value.key.clone())?;
        let accuracy = Report::of_judgements(&judge(&game, &findings)).side(&game, listed.color).accuracy;
        reviewed.push(Reviewed { at: listed.at, game, color: listed.color, accuracy, cards });
        Ok(())
    };
    let selection = Selection::of_games(new.iter().map(|game| game.at.game).collect());
    let mut games = library.games(&selection, &task.without_notices()).take(new.len());
    let mut kept = Ok(());
    let outcome = options.review.run(&mut games, task, &mut |game| {
        if kept.is_ok() {
            kept = keep(game).inspect_err(|_| task.stop());
        }
    });
    kept?;
    end_engine_work(outcome, !reviewed.is_empty(), task)?;
    Ok(reviewed)
}

fn games_section(reviewed: &[Reviewed]) -> Section {
    let row = |Reviewed { at, game, accuracy, cards, .. }: &Reviewed| {
        let date = game.tags.date().map(|date| format!(", {date}")).unwrap_or_default();
        let label = format!("{}, {}{date}", game.tags.title(), game.result());
        Row::new(
            label,
            vec![accuracy.map_or(Value::Unknown, Value::Percent), Value::Count(*cards)],
            vec![*at],
        )
    };
    Section { rows: reviewed.iter().map(row).collect(), ..Section::new("", "New games", COLUMNS) }
}

/// A game counts against the repertoire that it followed longest.
fn departure_sections(
    reviewed: &[Reviewed],
    repertoires: &[Repertoire],
    style: Style,
    library: &Library,
) -> Vec<Section> {
    let mut left = vec![Vec::new(); repertoires.len()];
    for Reviewed { at, game, color, .. } in reviewed.iter().rev() {
        let own = repertoires.iter().enumerate().filter(|(_, repertoire)| repertoire.side() == *color);
        let departures = own.filter_map(|(index, repertoire)| Some((index, repertoire.departure(game)?)));
        if let Some((index, departure)) = departures.max_by_key(|(_, departure)| departure.ply)
            && matches!(departure.left_by, Some(LeftBy::Player | LeftBy::Opponent))
        {
            left[index].push((*at, departure, game.tags.title()));
        }
    }
    let sections = repertoires.iter().zip(left).map(|(repertoire, left)| Section {
        key: "",
        title: format!("Out of the repertoire, with {}", color_name(repertoire.side())),
        ..repertoire::departures_section(repertoire, left, style, library)
    });
    sections.collect()
}

pub(crate) fn run(options: &Options, task: &Task) -> Result<CaughtUp, JobError> {
    let Options { person, folders, opener, now, .. } = options;
    let own = person.folders(folders);
    let fetched = fetch_games(options, task)?;
    // Whatever is stopped, the figures at the end are still worked out.
    let counting = task.in_background();
    let library = people::games_of(person, opener, task)?.hold(&counting)?;
    let (new, older) = pick(own_games(&library, person, &counting)?, &SeenGames::load(&own)?, options.latest);
    let reviewed = review_games(&library, &new, options, task)?;
    let repertoires = repertoire::read_trained(&own, opener, &counting)?;
    let mut sections = departure_sections(&reviewed, &repertoires, options.style, &library);
    let left: usize = sections.iter().flat_map(|section| &section.rows).map(|row| row.games.len()).sum();
    sections.push(games_section(&reviewed));
    sections.retain(|section| !section.rows.is_empty());
    let cards: usize = reviewed.iter().map(|game| game.cards).sum();
    let counts = people::agenda_of(person, folders, opener, *now)?.counts(*now);

    let mut notes =
        Vec::from_iter(person.account.as_ref().map(|_| format!("Fetched {}.", counted(fetched, "new game"))));
    notes.push(match (reviewed.len(), new.len()) {
        (_, 0) => "No game is waiting for a review.".into(),
        (done, all) if done < all => format!(
            "Reviewed {done} of {all} games, and made {}. Catch up again for the rest.",
            counted(cards, "card")
        ),
        (done, _) => format!("Reviewed {}, and made {}.", counted(done, "game"), counted(cards, "card")),
    });
    notes.extend((left > 0).then(|| format!("{} left the repertoire.", counted(left, "game"))));
    notes.push(format!("{}.", counts.headline()));
    let due = counts.for_today();
    let json = json!({
        "fetched": fetched, "reviewed": reviewed.len(), "cards": cards, "left_repertoire": left, "due": due, "older": older,
    });
    let document =
        Document { notes: vec![notes.join(" ")], sections, json, ..Document::new(&person.name, &library) };
    Ok(CaughtUp { document, due, older, has_repertoire: !repertoires.is_empty() })
}
