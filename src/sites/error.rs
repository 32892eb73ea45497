use super::Site;

/// Why a fetch ended early. Each is a whole message, and none can hold the token.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FetchError {
    #[error("interrupted")]
    Interrupted,
    #[error("{0} cannot be reached ({1}); check your connection")]
    Unreachable(Site, String),
    #[error("{0} stopped answering")]
    Silent(Site),
    #[error("the connection to {0} was cut")]
    Cut(Site),
    #[error("{0} has no {1}")]
    Unknown(Site, String),
    #[error("this {0} is private; a token in PLYBACK_LICHESS_TOKEN opens those that you may see")]
    Private(&'static str),
    #[error("lichess did not accept your token: it has expired, or may not read this {0}")]
    TokenRefused(&'static str),
    #[error(
        "lichess gives out a broadcast only for a token with the scope study:read, in PLYBACK_LICHESS_TOKEN"
    )]
    BroadcastNeedsToken,
    #[error("{0} names no proxy that plyback can use, and plyback will not go round it")]
    Proxy(&'static str),
    #[error("the lichess token in the environment has characters that no token has")]
    TokenMalformed,
    #[error("chess.com refused the request; it may want your e-mail address in PLYBACK_CONTACT")]
    Refused,
    #[error("{0} has had too many requests from here; try again in a few minutes")]
    Busy(Site),
    #[error("{0} answered with error {1}; try again later")]
    Status(Site, u16),
    #[error("{0} sent a page that is not PGN; does this network want you to sign in first?")]
    NotGames(Site),
    #[error("{0} pointed to an address on another site, which plyback does not follow")]
    Elsewhere(Site),
    #[error("{0} sends the request round in circles")]
    Circles(Site),
    #[error("cannot write {path}: {cause}")]
    File { path: String, cause: String },
}
