//! The evaluation's weights: centipawns in the middlegame and in the endgame.
//!
//! Fitted to 270,000 quiet positions from master and online games, most with a few random moves added,
//! each scored by the mean of Stockfish 15's static evaluation and its depth-5 search. The fit is least squares
//! on the expected result (a logistic curve of the score) with a small ridge penalty; `TEMPO` was then lowered.

use super::tapered::Weight;

pub(super) const TEMPO: Weight = (22, 14);
/// Pawn to queen.
pub(super) const MATERIAL: [Weight; 5] = [(75, 112), (364, 335), (382, 351), (476, 587), (1007, 1070)];
/// Pawn to king; from the home rank up, and in each rank from the rim to the middle.
#[rustfmt::skip]
pub(super) const PLACE: [[Weight; 32]; 6] = [
    [
        (0, 0), (0, 0), (0, 0), (0, 0), (-26, -5), (-12, -4), (-9, 0), (-18, 6),
        (-25, -11), (-13, -12), (-16, -11), (-18, -9), (-12, -7), (-11, -6), (1, -17), (1, -20),
        (-2, 3), (2, -2), (6, -12), (11, -19), (23, 0), (26, 14), (28, 8), (42, -1),
        (-8, 10), (-7, 34), (19, 33), (22, 31), (0, 0), (0, 0), (0, 0), (0, 0),
    ],
    [
        (-32, -7), (-17, -17), (-27, -10), (-18, -5), (-12, -9), (-15, 1), (-12, -12), (-9, -10),
        (-6, -13), (-1, -9), (-9, -4), (-4, 6), (5, -3), (9, 1), (7, 9), (5, 9),
        (12, 3), (17, 0), (21, 9), (24, 15), (3, 5), (14, 2), (17, 8), (31, 10),
        (1, 9), (-2, 12), (36, 2), (25, 17), (-64, -12), (0, -2), (-5, -2), (4, -2),
    ],
    [
        (1, -12), (2, -10), (-19, -3), (-12, -3), (8, -8), (5, -21), (8, -14), (-9, -3),
        (5, -8), (13, -7), (0, 1), (-1, 3), (15, -10), (1, 1), (-4, 6), (6, 9),
        (-8, 0), (9, 4), (15, 2), (13, 14), (8, -3), (8, 8), (19, 4), (17, 4),
        (-19, -3), (-15, 5), (-4, 9), (1, 4), (-25, 12), (-18, 10), (-8, -1), (-14, 11),
    ],
    [
        (-14, -6), (-10, -5), (-3, -5), (7, -12), (-24, -3), (-8, -7), (-6, -5), (-1, -8),
        (-13, -2), (2, -5), (-6, -2), (0, -6), (-13, 1), (-10, 4), (-9, 7), (-4, 1),
        (-4, 4), (13, 3), (7, 6), (17, 3), (-3, 6), (10, 1), (18, 2), (25, 0),
        (-4, -3), (-10, 5), (13, -1), (17, 1), (-4, 2), (2, 10), (14, 5), (-1, 8),
    ],
    [
        (-9, -20), (-14, -23), (-14, -22), (-5, -21), (-10, -17), (-2, -30), (5, -30), (2, -9),
        (3, -20), (2, 1), (-4, 11), (-8, 13), (1, 2), (3, 10), (1, 12), (-13, 36),
        (-3, 8), (7, 8), (7, 20), (-14, 39), (7, -9), (16, 5), (9, 18), (5, 23),
        (15, -22), (-10, 4), (15, -3), (0, 15), (-16, 0), (3, 2), (14, -7), (8, 7),
    ],
    [
        (26, -43), (32, -36), (5, -26), (-24, -20), (28, -23), (22, -25), (-9, -11), (-27, -7),
        (-7, -11), (5, -14), (-12, -5), (-17, 2), (-33, -3), (-4, -1), (-12, 8), (-12, 9),
        (-5, 8), (4, 11), (4, 15), (-9, 23), (5, 23), (8, 29), (6, 28), (12, 8),
        (6, 11), (5, 14), (3, 30), (2, 19), (-5, -8), (3, 3), (0, 4), (1, -10),
    ],
];
/// Knight to queen, by the number of useful squares (pairs of them for the queen).
#[rustfmt::skip]
pub(super) const MOBILITY: [[Weight; 12]; 4] = [
    [
        (-28, -9), (-34, -39), (-17, -15), (-6, 1), (5, 6), (9, 16),
        (18, 14), (25, 16), (29, 11), (0, 0), (0, 0), (0, 0),
    ],
    [
        (-53, -24), (-30, -33), (-19, -27), (-11, -8), (0, -4), (5, 6),
        (9, 13), (16, 13), (15, 20), (20, 15), (19, 19), (28, 11),
    ],
    [
        (-7, -5), (-25, -32), (-5, -42), (1, -16), (-1, -3), (1, 2),
        (1, 6), (4, 7), (5, 15), (8, 17), (7, 22), (13, 26),
    ],
    [
        (1, 0), (-21, -4), (-17, -8), (-8, -16), (-4, -13), (-1, -4),
        (1, 5), (1, 12), (4, 12), (6, 12), (8, 11), (30, -8),
    ],
];
pub(super) const FAR_FROM_OWN_KING: [Weight; 4] = [(-3, -3), (-1, -2), (0, 1), (0, 1)];
pub(super) const MINOR_BEHIND_PAWN: Weight = (4, 13);
pub(super) const BISHOP_PAIR: Weight = (28, 50);
pub(super) const PAWN_ON_BISHOPS_SHADE: Weight = (-4, -4);
/// Without and with a pawn's support.
pub(super) const OUTPOST: [Weight; 2] = [(10, -8), (21, 10)];
/// Open and half open.
pub(super) const ROOK_FILE: [Weight; 2] = [(25, 9), (12, -4)];

// Pawns. Tables of two are for an open and a closed file; tables of eight go by rank.
pub(super) const DOUBLED: Weight = (-9, -21);
pub(super) const ISOLATED: [Weight; 2] = [(-3, -10), (-5, 0)];
pub(super) const BACKWARD: [Weight; 2] = [(-12, -6), (1, -4)];
pub(super) const SUPPORTED: [Weight; 8] =
    [(0, 0), (0, 0), (16, 6), (5, 7), (13, 13), (37, 33), (31, 51), (0, 0)];
pub(super) const ABREAST: [Weight; 8] =
    [(0, 0), (6, -4), (4, 1), (8, 7), (20, 27), (37, 58), (1, 11), (0, 0)];
pub(super) const PASSED: [Weight; 8] =
    [(0, 0), (25, 8), (-4, 16), (-31, 37), (4, 53), (27, 67), (26, 109), (0, 0)];
pub(super) const PASSER_BLOCKED: [Weight; 8] =
    [(0, 0), (-4, -1), (-4, -2), (2, -12), (-7, -19), (-4, -36), (-9, -56), (0, 0)];
pub(super) const PASSER_MAY_STEP: [Weight; 8] =
    [(0, 0), (7, -3), (6, -1), (-2, 5), (4, 13), (21, 20), (-2, 34), (0, 0)];
pub(super) const PASSER_MAY_RUN: [Weight; 8] =
    [(0, 0), (-37, 25), (-49, 21), (-45, 24), (-37, 33), (-37, 60), (-3, 77), (0, 0)];
pub(super) const PASSER_TO_OWN_KING: [Weight; 8] =
    [(0, 0), (-6, 1), (2, -4), (6, -12), (7, -16), (5, -18), (14, -20), (0, 0)];
pub(super) const PASSER_TO_ENEMY_KING: [Weight; 8] =
    [(0, 0), (-1, -1), (-3, 3), (0, 11), (-4, 19), (-6, 32), (6, 37), (0, 0)];
pub(super) const PASSER_OUTRUNS_KING: Weight = (-5, 100);

// The king's home. Pawns go by their distance ahead of it; the last entry is for no pawn.
pub(super) const MAY_CASTLE: Weight = (35, -25);
/// Beside the king's file, and on it.
pub(super) const SHELTER: [[Weight; 6]; 2] = [
    [(7, 9), (4, 4), (-7, 8), (-1, 13), (-4, -1), (-14, 15)],
    [(0, 0), (10, -1), (3, 0), (3, 4), (2, -12), (-18, 9)],
];
/// Free to advance, and blocked.
pub(super) const STORM: [[Weight; 6]; 2] = [
    [(-3, 17), (31, 2), (-22, 7), (-12, 8), (3, 2), (1, 1)],
    [(0, 0), (0, 0), (-10, -8), (0, -2), (1, -2), (-4, 23)],
];

// Threats.
pub(super) const PIN: Weight = (23, 47);
/// By a pawn, a minor piece and a rook; against pawn to queen.
pub(super) const THREAT: [[Weight; 5]; 3] = [
    [(0, 0), (51, 21), (50, 27), (26, 20), (41, 4)],
    [(2, 10), (20, 22), (35, 22), (35, 14), (43, -4)],
    [(1, 25), (21, 11), (23, 16), (0, -4), (38, 5)],
];
/// A pawn and an officer.
pub(super) const HANGING: [Weight; 2] = [(6, 28), (12, 13)];
pub(super) const PUSH_THREAT: Weight = (13, 5);
pub(super) const SQUARE_WON: Weight = (4, 1);

// Danger to the enemy king, in the units of `Tapered::add_danger`. Tables of four are knight to queen.
pub(super) const KING_ATTACKER: [Weight; 4] = [(25, 0), (18, 3), (18, -7), (15, 1)];
pub(super) const SAFE_CHECK: [Weight; 4] = [(63, 3), (24, 26), (46, 18), (48, 37)];
pub(super) const UNSAFE_CHECK: Weight = (18, 4);
pub(super) const ATTACK_NEXT_TO_KING: Weight = (12, -3);
pub(super) const WEAK_NEXT_TO_KING: Weight = (15, -4);
pub(super) const KING_COVER: Weight = (-27, -9);
pub(super) const KING_GUARD: Weight = (-17, 3);
/// Without and with one.
pub(super) const ATTACK_WITH_QUEEN: [Weight; 2] = [(-5, 19), (71, 39)];
