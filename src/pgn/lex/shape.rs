//! Recognises an everyday move in standard notation without a branch for each character. Which
//! character comes next is what a processor guesses worst in a file of games.

const FILE: u32 = 0;
const RANK: u32 = 8;
const PIECE: u32 = 16;
const CAPTURE: u32 = 24;
const CHECK: u32 = 32;
const END: u32 = 40;

/// For each byte, one bit in the lane of its class.
const CLASSES: [u64; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'h' => 1 << FILE,
            b'1'..=b'8' => 1 << RANK,
            b'N' | b'B' | b'R' | b'Q' | b'K' => 1 << PIECE,
            b'x' => 1 << CAPTURE,
            b'+' | b'#' => 1 << CHECK,
            b' ' | b'\r' | b'\n' | b')' => 1 << END,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// The length of a move such as `e4`, `exd5`, `Nf3` or `Raxe1+`, if the text starts with one.
#[inline(always)]
pub(crate) fn everyday_move_len(text: &[u8; 8]) -> Option<usize> {
    let lanes =
        text.iter().zip(0..).fold(0, |lanes, (&byte, place)| lanes | CLASSES[usize::from(byte)] << place);
    let [file, rank, piece, capture, check, end] =
        [FILE, RANK, PIECE, CAPTURE, CHECK, END].map(|lane| u32::from((lanes >> lane) as u8));
    // Each of these has one bit, at a character's place.
    let after = end & end.wrapping_neg();
    let after_square = after >> u32::from(check & after >> 1 != 0);
    let square = after_square >> 2 & file & rank >> 1;
    let origin = (piece & 1) << 1 & (file | rank) | (file & 1 & capture >> 1);
    let understood = piece & 1 | origin | (capture & square >> 1 & !1);
    (square != 0 && (square - 1) & !understood == 0).then(|| after.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_accepts_only_what_pgn_reader_reads_whole() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..200_000 {
            let text = std::array::from_fn(|_| *rng.choice(b"aeeh1448NQxx+#  =O").unwrap());
            if let Some(len) = everyday_move_len(&text) {
                assert!(
                    pgn_reader::SanPlus::from_ascii(&text[..len]).is_ok() && text[len] == b' ',
                    "{text:?}"
                );
                accepted += 1;
            }
        }
        assert!(accepted > 1000, "{accepted}");
        assert_eq!(
            [b"e4 e5 2.", b"exd5)   ", b"Raxe1+\r\n", b"N1f3 Nf6"].map(everyday_move_len),
            [2, 4, 6, 4].map(Some)
        );
    }
}
