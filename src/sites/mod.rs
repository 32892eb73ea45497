//! Games from lichess and chess.com. Nothing else in plyback touches the network.

mod chesscom;
mod client;
mod download;
mod error;
mod identity;
mod lichess;
mod wanted;
mod whole;

#[cfg(test)]
mod tests;

use std::{env, time::Duration};

pub(crate) use download::{Download, Request};
pub(crate) use error::FetchError;
pub(crate) use identity::address_of;
pub(crate) use wanted::{AddressError, Wanted, is_address};
pub(crate) use whole::Arrival;

use crate::task::Task;

const LICHESS_ORIGIN: &str = "https://lichess.org";
const CHESSCOM_ORIGIN: &str = "https://api.chess.com";
/// The first that is set counts.
const PROXY_VARIABLES: [&str; 6] =
    ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "http_proxy", "HTTP_PROXY"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Site {
    #[strum(to_string = "lichess")]
    Lichess,
    #[strum(to_string = "chess.com")]
    ChessCom,
}

/// Where the sites are, and what plyback tells them. It has no `Debug`, which would print the token.
#[derive(Clone)]
pub(crate) struct Sites {
    /// A scheme and a host, without a slash at the end.
    lichess: String,
    chesscom: String,
    lichess_token: Option<String>,
    contact: Option<String>,
    /// Each proxy that is set, with the name of its variable.
    proxies: Vec<(&'static str, String)>,
    /// How long a site may stay silent.
    patience: Duration,
}

/// Games that were fetched into memory.
pub(crate) struct Fetched {
    /// Each is the PGN of a whole game. A player's are oldest first.
    pub(crate) games: Vec<String>,
    /// Why there may be more than these.
    pub(crate) failure: Option<FetchError>,
}

fn variable(name: &str) -> Option<String> {
    let value = env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

impl Sites {
    pub(crate) fn from_environment() -> Self {
        let origin =
            |name, usual: &str| variable(name).as_deref().unwrap_or(usual).trim_end_matches('/').into();
        Self {
            lichess: origin("PLYBACK_LICHESS_URL", LICHESS_ORIGIN),
            chesscom: origin("PLYBACK_CHESSCOM_URL", CHESSCOM_ORIGIN),
            lichess_token: variable("PLYBACK_LICHESS_TOKEN").or_else(|| variable("LICHESS_TOKEN")),
            contact: variable("PLYBACK_CONTACT"),
            proxies: PROXY_VARIABLES.into_iter().filter_map(|name| Some((name, variable(name)?))).collect(),
            patience: Duration::from_secs(30),
        }
    }

    pub(crate) fn origin(&self, site: Site) -> &str {
        match site {
            Site::Lichess => &self.lichess,
            Site::ChessCom => &self.chesscom,
        }
    }

    /// Fetches without writing anything. A game that is still being played comes as far as it goes.
    pub(crate) fn fetch(&self, request: &Request, task: &Task) -> Fetched {
        let mut games = Vec::new();
        let mut keep = |game: Arrival| {
            games.push(game.pgn);
            Ok(())
        };
        let failure = Download::new(self, request, task, &mut keep).run().err();
        if request.is_newest_first() {
            games.reverse();
        }
        Fetched { games, failure }
    }
}
