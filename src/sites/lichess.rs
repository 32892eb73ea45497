//! lichess: one request, answered with a stream of PGN.

use super::{FetchError, Site, Wanted, download::Download, identity::address_of, whole::read_games};

const PGN: &str = "application/x-chess-pgn";
const DETAILS: &str = "clocks=true&evals=true&opening=true";
/// lichess refuses an earlier `since`.
const EARLIEST_MILLISECONDS: i64 = 1_356_998_400_070;

fn path(download: &Download) -> String {
    match &download.request.wanted {
        Wanted::Player { name, .. } => {
            let mut path = format!("/api/games/user/{name}?{DETAILS}");
            match download.request.most {
                Some(most) => path += &format!("&sort=dateDesc&max={most}"),
                // The next run has to start at the oldest game that is still being played.
                None => path += "&sort=dateAsc&ongoing=true",
            }
            let since = download.start.map(|seconds| seconds.saturating_mul(1000));
            if let Some(since) = since.filter(|&since| since >= EARLIEST_MILLISECONDS) {
                path += &format!("&since={since}");
            }
            path
        }
        Wanted::Game { id } => format!("/game/export/{id}?{DETAILS}"),
        Wanted::Study { id, chapter: None } => format!("/api/study/{id}.pgn?clocks=true&orientation=true"),
        Wanted::Study { id, chapter: Some(chapter) } => {
            format!("/api/study/{id}/{chapter}.pgn?clocks=true&orientation=true")
        }
        Wanted::Round { id, .. } => format!("/api/broadcast/round/{id}.pgn?clocks=true"),
    }
}

pub(super) fn download(download: &mut Download) -> Result<(), FetchError> {
    let wanted = &download.request.wanted;
    let had_token = download.client.has_token();
    let (mut status, mut body) = download.client.get(&path(download), PGN)?;
    // A token that lacks a scope is refused even for what anybody may read.
    if had_token && matches!(status, 401 | 403) {
        drop(body);
        download.client.drop_token();
        (status, body) = download.client.get(&path(download), PGN)?;
        if status == 200 {
            download.task.inform("lichess did not accept your token, so only what is public is fetched.");
        }
    }
    match status {
        200 | 204 => {}
        401 | 403 if matches!(wanted, Wanted::Round { .. }) => return Err(FetchError::BroadcastNeedsToken),
        401 | 403 if had_token => return Err(FetchError::TokenRefused(wanted.noun())),
        401 | 403 => return Err(FetchError::Private(wanted.noun())),
        404 | 410 => {
            return Err(FetchError::Unknown(Site::Lichess, format!("{} '{}'", wanted.noun(), wanted.name())));
        }
        status => return Err(FetchError::Status(Site::Lichess, status)),
    }
    let now = jiff::Timestamp::now().as_second();
    let mut first_began = None;
    let read = read_games(Site::Lichess, &mut body, |game| {
        match wanted {
            Wanted::Round { game: Some(only), .. } if address_of(&game.tags).as_ref() != Some(only) => {
                return Ok(());
            }
            // The number of games is not known, but how far they have come towards today is.
            Wanted::Player { .. } => {
                if let Some(began) = game.tags.began_in_seconds() {
                    let first = *first_began.get_or_insert(began);
                    let fraction = (began - first) as f64 / (now - first).max(1) as f64;
                    download.fraction = Some(fraction.clamp(0.0, 1.0));
                }
            }
            _ => {}
        }
        download.deliver(game)
    });
    match read {
        Err(error @ FetchError::File { .. }) => Err(error),
        read => body.finish().and(read),
    }
}
