//! What a name or an address asks for.

use super::{Request, Site, Sites};
use crate::text::shortened;

const ID_LENGTH: usize = 8;
/// A player's own link to a game has four more characters.
const PLAYER_LINK_LENGTH: usize = 12;
/// Pages of lichess whose names are as long as a game's.
const PAGES: [&str; 7] = ["analysis", "insights", "practice", "streamer", "timeline", "training", "features"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Player { site: Site, name: String },
    Game { id: String },
    Study { id: String, chapter: Option<String> },
    Round { id: String, game: Option<String> },
}

/// Why a name or an address stands for nothing that can be fetched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AddressError {
    #[error("'{0}' is no name on {1}: those have only letters, digits, - and _")]
    Name(String, Site),
    #[error("this is the address of a whole broadcast; open one of its rounds and take that")]
    WholeBroadcast,
    #[error("this address on lichess is of no player, game, study or broadcast round")]
    OtherLichessPage,
    #[error("chess.com gives out games only by player: use chesscom:NAME")]
    OtherChessComPage,
    #[error(
        "cannot fetch '{0}': give lichess:NAME, chesscom:NAME, or the address of a lichess game, study or broadcast round"
    )]
    OtherSite(String),
}

impl Wanted {
    pub(crate) fn site(&self) -> Site {
        match self {
            Self::Player { site, .. } => *site,
            _ => Site::Lichess,
        }
    }

    pub(crate) fn is_one_game(&self) -> bool {
        matches!(
            self,
            Self::Game { .. } | Self::Study { chapter: Some(_), .. } | Self::Round { game: Some(_), .. }
        )
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Player { .. } => "account",
            Self::Game { .. } => "game",
            Self::Study { .. } => "study",
            Self::Round { .. } => "broadcast round",
        }
    }

    /// The player's name, or what the site calls the game, study or round. It is fit for a file's name.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Player { name, .. } => name,
            Self::Game { id } | Self::Study { id, .. } | Self::Round { id, .. } => id,
        }
    }

    pub(crate) fn player(site: Site, name: &str) -> Result<Self, AddressError> {
        let name = name.trim().trim_start_matches('@');
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        if name.is_empty() || name.len() > 50 || !name.chars().all(is_allowed) {
            return Err(AddressError::Name(shortened(name, 40), site));
        }
        Ok(Self::Player { site, name: name.to_owned() })
    }
}

fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn first_id(segments: &[&str]) -> Option<String> {
    segments.first().filter(|segment| is_id(segment)).map(|&id| id.to_owned())
}

/// The id of the game that one segment of a path names.
pub(super) fn game_id(segment: &str) -> Option<&str> {
    let id = segment.get(..ID_LENGTH)?;
    let is_link = matches!(segment.len(), ID_LENGTH | PLAYER_LINK_LENGTH);
    (is_link && is_id(id) && !PAGES.contains(&id)).then_some(id)
}

/// An address's host, and the segments of its path.
pub(super) fn host_and_path(address: &str) -> (String, Vec<&str>) {
    let address = address.split(['?', '#']).next().unwrap_or_default();
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let mut segments = address.trim_end_matches(".pgn").split('/').filter(|segment| !segment.is_empty());
    let host = segments.next().unwrap_or_default().to_ascii_lowercase();
    (host.trim_start_matches("www.").to_owned(), segments.collect())
}

fn on_lichess(path: &[&str]) -> Result<Wanted, AddressError> {
    let path = path.strip_prefix(&["embed"]).or_else(|| path.strip_prefix(&["api"])).unwrap_or(path);
    let wanted = match *path {
        ["@", name, ..] | ["games", "user", name] => return Wanted::player(Site::Lichess, name),
        ["study", "embed", id, ref rest @ ..] | ["study", id, ref rest @ ..] if is_id(id) => {
            Some(Wanted::Study { id: id.into(), chapter: first_id(rest) })
        }
        ["broadcast", _, _, id, ref rest @ ..] | ["broadcast", "round", id, ref rest @ ..] if is_id(id) => {
            Some(Wanted::Round { id: id.into(), game: first_id(rest) })
        }
        ["broadcast", _, _] => return Err(AddressError::WholeBroadcast),
        ["game", "export", link] | ["game", link] | [link] | [link, "white" | "black"] => {
            game_id(link).map(|id| Wanted::Game { id: id.into() })
        }
        _ => None,
    };
    wanted.ok_or(AddressError::OtherLichessPage)
}

fn on_chesscom(path: &[&str]) -> Result<Wanted, AddressError> {
    match *path {
        ["member", name, ..] | [_, "member", name, ..] | ["games", "archive", name] => {
            Wanted::player(Site::ChessCom, name)
        }
        _ => Err(AddressError::OtherChessComPage),
    }
}

fn named_player(text: &str) -> Option<(Site, &str)> {
    let (prefix, name) = text.split_once(':')?;
    match prefix.to_ascii_lowercase().as_str() {
        "lichess" | "lichess.org" => Some((Site::Lichess, name)),
        "chesscom" | "chess.com" => Some((Site::ChessCom, name)),
        _ => None,
    }
}

/// Whether an argument is meant for the network, be it right or wrong. Ask only if no file has the name.
pub(crate) fn is_address(text: &str) -> bool {
    let (host, path) = host_and_path(text);
    let has_scheme = text.starts_with("http://") || text.starts_with("https://");
    let is_on_a_site = matches!(host.as_str(), "lichess.org" | "chess.com") && !path.is_empty();
    has_scheme || is_on_a_site || named_player(text).is_some()
}

impl Sites {
    /// Reads `lichess:NAME`, `chesscom:NAME` or an address, such as `lichess.org/abcd1234/black#23`.
    pub(crate) fn request(&self, text: &str) -> Result<Request, AddressError> {
        let mut request = Request::from(self.parse(text)?);
        if request.wanted.is_one_game() {
            request.side = host_and_path(text.trim()).1.last().and_then(|last| last.parse().ok());
            request.ply = text.trim().rsplit_once('#').and_then(|(_, ply)| ply.parse().ok());
        }
        Ok(request)
    }

    pub(super) fn parse(&self, text: &str) -> Result<Wanted, AddressError> {
        let text = text.trim();
        if let Some((site, name)) = named_player(text) {
            return Wanted::player(site, name);
        }
        let (host, path) = host_and_path(text);
        if host == "lichess.org" || host == host_and_path(&self.lichess).0 {
            return on_lichess(&path);
        }
        if host == "chess.com" {
            return on_chesscom(&path);
        }
        Err(AddressError::OtherSite(shortened(text, 60)))
    }
}
