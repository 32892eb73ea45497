//! chess.com: a list of months, and then one request for each.

use std::io::Read;

use serde::{Deserialize, de::DeserializeOwned};

use super::{FetchError, Site, download::Download, whole::Arrival};
use crate::{
    game::Date,
    text::{printable, shortened},
};

/// Far more than the busiest player's month.
const MOST_BYTES: u64 = 256 << 20;
/// A month and a day, since the site's months need not follow UTC.
const LONGEST_MONTH_SECONDS: i64 = 32 * 24 * 60 * 60;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<ArchivedGame>,
}

#[derive(Deserialize)]
struct ArchivedGame {
    pgn: Option<String>,
}

#[derive(Deserialize)]
struct Complaint {
    message: String,
}

/// Fetches one JSON document. `what` names it in the error if the site does not have it.
fn get<T: DeserializeOwned>(download: &Download, path: &str, what: &str) -> Result<T, FetchError> {
    let (status, mut body) = download.client.get(path, "application/json")?;
    let mut bytes = Vec::new();
    let read = body.by_ref().take(MOST_BYTES).read_to_end(&mut bytes);
    read.map_err(|_| FetchError::Cut(Site::ChessCom))?;
    match status {
        200 => body.finish()?,
        401 | 403 => return Err(FetchError::Refused),
        404 | 410 => {
            let mut what = what.to_owned();
            if let Ok(Complaint { message }) = serde_json::from_slice(&bytes) {
                what += &format!(" (it says: {})", printable(&shortened(&message, 200)));
            }
            return Err(FetchError::Unknown(Site::ChessCom, what));
        }
        status => return Err(FetchError::Status(Site::ChessCom, status)),
    }
    serde_json::from_slice(&bytes).map_err(|error| {
        if error.is_eof() { FetchError::Cut(Site::ChessCom) } else { FetchError::NotGames(Site::ChessCom) }
    })
}

/// The `2026/01` that an archive's address ends with.
fn month_of(address: &str) -> &str {
    address.rsplit_once("/games/").map_or("", |(_, month)| month)
}

fn download_month(download: &mut Download, address: &str) -> Result<(), FetchError> {
    let path = download.client.path_on_site(address).ok_or(FetchError::Elsewhere(Site::ChessCom))?;
    let what = format!("games for {}", printable(&shortened(month_of(address), 7)));
    let Month { mut games } = get(download, path, &what)?;
    if download.request.is_newest_first() {
        games.reverse();
    }
    for listed in games {
        match listed.pgn.as_deref().and_then(Arrival::new) {
            _ if download.has_enough() => break,
            Some(game) => download.deliver(game)?,
            None => download.without_pgn += 1,
        }
    }
    Ok(())
}

pub(super) fn download(download: &mut Download) -> Result<(), FetchError> {
    let name = download.request.wanted.name();
    // The site redirects a name that is not in lower case.
    let path = format!("/pub/player/{}/games/archives", name.to_ascii_lowercase());
    let Archives { mut archives } = get(download, &path, &format!("account '{name}'"))?;
    archives.retain(|address| {
        let first_day = Date::parse(&format!("{}/1", month_of(address))).and_then(Date::start_in_seconds);
        first_day.zip(download.start).is_none_or(|(day, start)| day + LONGEST_MONTH_SECONDS > start)
    });
    if download.request.is_newest_first() {
        archives.reverse();
    }
    let mut first_gap = None;
    for (done, address) in archives.iter().enumerate() {
        if download.has_enough() {
            break;
        }
        if download.request.most.is_none() {
            download.fraction = Some(done as f64 / archives.len() as f64);
            download.report();
        }
        match download_month(download, address) {
            // One month that the site cannot give must not keep back all that follow.
            Err(gap @ (FetchError::Unknown(..) | FetchError::Elsewhere(_))) => {
                first_gap = first_gap.or(Some(gap))
            }
            month => month?,
        }
    }
    first_gap.map_or(Ok(()), Err)
}
