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
