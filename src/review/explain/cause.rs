//! The kinds of reason that an error can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "kebab-case")]
pub(crate) enum Cause {
    Mate,
    Material,
    MissedForcingMove,
    BadTrade,
    IgnoredThreat,
    LoosePiece,
    LostTime,
    KingSafety,
    Activity,
    WrongRecapture,
    Ending,
    MovedDefender,
}
