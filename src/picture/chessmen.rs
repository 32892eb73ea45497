//! The chess set.

use shakmaty::{Piece, Role};

use super::{Rgb, shape::Shape};

const INK: Rgb = [24, 22, 26];
const IVORY: Rgb = [255, 253, 247];
const EBONY: Rgb = [48, 46, 52];
const SILVER: Rgb = [226, 224, 220];
const LINE_WIDTH: f32 = 3.2;

const PLINTH: &str = "M24 88 V84 Q24 78 30 78 H70 Q76 78 76 84 V88 Z";
const CROWN_BAND: &str = "M30 67 Q50 61 70 67 L67 78 H33 Z";
const CROWN_SEAMS: &str = "M35 67 Q50 63 65 67 M36 78 H64";

struct Design {
    /// Outlined parts, from the back to the front.
    parts: &'static [&'static str],
    /// Where parts meet. A black piece hides its outlines, so it shows these as light lines.
    seams: &'static [&'static str],
    /// Lines drawn on both colours.
    engraving: &'static [&'static str],
}

fn design(role: Role) -> Design {
    match role {
        Role::Pawn => Design {
            parts: &[
                "M34 78 C41 71 44 62 44 52 H56 C56 62 59 71 66 78 Z",
                "O50 34 12 12",
                "M40 45 H60 C65 45 65 53 60 53 H40 C35 53 35 45 40 45 Z",
                "M27 88 V84 Q27 78 33 78 H67 Q73 78 73 84 V88 Z",
            ],
            seams: &[],
            engraving: &[],
        },
        Role::Knight => Design {
            parts: &[
                "M31 78 C31 65 44 62 48 49 C44 53 39 53 35 55 C32 57 31 63 26 63 C21 63 14 59 15 53 \
                 C17 47 23 41 26 33 C28 28 31 25 35 23 L35 12 L44 19 L50 11 L54 20 C73 24 80 47 72 78 Z",
                PLINTH,
            ],
            seams: &["M35 78 H68"],
            engraving: &["O36 35 1.3 1.3", "M22 53 L22.5 52", "M56 28 C67 35 70 50 66.5 69"],
        },
        Role::Bishop => Design {
            parts: &[
                "M41 69 H59 Q61 75 68 78 H32 Q39 75 41 69 Z",
                "M50 20 C39 28 31 38 31 48 C31 55 35 60 40 63 H60 C65 60 69 55 69 48 C69 38 61 28 50 20 Z",
                "O50 15.5 5.5 5.5",
                "M38 62 H62 C67 62 67 70 62 70 H38 C33 70 33 62 38 62 Z",
                PLINTH,
            ],
            seams: &["M41 62 H59 M37 78 H63"],
            engraving: &["M50 36 V52 M42.5 43.5 H57.5"],
        },
        Role::Rook => Design {
            parts: &[
                "M34 70 L36 40 H64 L66 70 Z",
                "M27 17 H37 V25 H45 V17 H55 V25 H63 V17 H73 V33 L64 41 H36 L27 33 Z",
                "M29 78 L34 69 H66 L71 78 Z",
                PLINTH,
            ],
            seams: &["M39 41 H61 M38 69 H62 M33 78 H67"],
            engraving: &[],
        },
        Role::Queen => Design {
            parts: &[
                "M30 68 L16 32 L34 50 L32 22 L44.5 47 L50 17 L55.5 47 L68 22 L66 50 L84 32 L70 68 Z",
                "O15 29 5 5 O31.5 19.5 5 5 O50 15 5 5 O68.5 19.5 5 5 O85 29 5 5",
                CROWN_BAND,
                PLINTH,
            ],
            seams: &[CROWN_SEAMS],
            engraving: &[],
        },
        Role::King => Design {
            parts: &[
                "M47 28 V20 H41 V14 H47 V8 H53 V14 H59 V20 H53 V28 Z",
                "M50 56 C39 42 38 27 50 27 C62 27 61 42 50 56 Z",
                "M30 68 C26 60 15 56 15 45 C15 30 42 27 50 53 V68 Z",
                "M70 68 C74 60 85 56 85 45 C85 30 58 27 50 53 V68 Z",
                CROWN_BAND,
                PLINTH,
            ],
            seams: &[CROWN_SEAMS, "M39 38.5 Q46.5 43 50 53 Q53.5 43 61 38.5 M50 53 V64"],
            engraving: &[],
        },
    }
}

pub(super) fn chessman(piece: Piece) -> Vec<Shape> {
    let Design { parts, seams, engraving } = design(piece.role);
    let body = piece.color.fold_wb(IVORY, EBONY);
    let detail = piece.color.fold_wb(INK, SILVER);
    let mut shapes: Vec<Shape> =
        parts.iter().map(|part| Shape::new(part).fill(body).stroke(INK, LINE_WIDTH)).collect();
    if piece.color.is_black() {
        shapes.extend(seams.iter().map(|seam| Shape::new(seam).stroke(detail, LINE_WIDTH * 0.75)));
    }
    shapes.extend(engraving.iter().map(|line| Shape::new(line).stroke(detail, LINE_WIDTH)));
    shapes
}

/// The piece in plain white, with its engraving in black.
pub(super) fn flat_chessman(role: Role) -> Vec<Shape> {
    let white = [255; 3];
    let Design { parts, engraving, .. } = design(role);
    let body = parts.iter().map(|part| Shape::new(part).fill(white).stroke(white, LINE_WIDTH * 0.75));
    let cuts = engraving.iter().map(|line| Shape::new(line).stroke([0; 3], LINE_WIDTH * 1.25));
    body.chain(cuts).collect()
}
