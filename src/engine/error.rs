//! How an engine can fail. The first field names the engine.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("the engine {0} could not be started: {1}")]
    Missing(String, String),
    #[error("the engine {0} stopped unexpectedly")]
    Died(String),
    #[error("the engine {0} does not answer")]
    Silent(String),
    #[error("the engine {0} does not speak UCI: {1}")]
    Nonsense(String, String),
    #[error("the engine {0} has no option '{1}'")]
    NoOption(String, String),
    #[error("the engine {0} stopped on the option '{1}'")]
    BadOption(String, String),
    #[error("the engine {0} cannot play {1}")]
    Variant(String, &'static str),
    #[error("the engine {0} cannot take a position that no game could reach")]
    Unreachable(String),
    #[error("the position to analyse is not in this game")]
    NoPosition,
    #[error("the search was stopped")]
    Stopped,
}

impl EngineError {
    /// Whether the engine is of no more use.
    pub(crate) fn is_fatal(&self) -> bool {
        !matches!(self, Self::Variant(..) | Self::Unreachable(_) | Self::NoPosition | Self::Stopped)
    }
}
