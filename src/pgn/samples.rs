//! The famous games that are compiled into the binary.

macro_rules! samples {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../samples/", $name, ".pgn")))),*]
    };
}

/// Each sample's name and PGN, in the order that the start screen lists them.
pub(crate) const SAMPLES: &[(&str, &str)] = samples!(
    "opera" "immortal" "evergreen" "century" "kasparov" "paulsen" "bishops" "hastings" "rubinstein" "reti"
    "levitsky" "kinghunt" "zugzwang" "windmill" "avro" "tal" "reykjavik" "octopus" "kingwalk" "leko" "dobutsu"
);

/// A sample's tags, without the cost of its moves.
pub(crate) fn sample_tags(text: &str) -> crate::game::Tags {
    super::header::Header::read(text, &mut Default::default()).tags
}
