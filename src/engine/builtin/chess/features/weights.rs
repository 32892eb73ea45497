//! The evaluation's weights, each for the middlegame and the endgame. Worth is in centipawns.
//!
//! `benches/fit` writes the numbers; docs/engine.md has the method. They are fitted together, so one
//! alone need not look like its feature's value.

use super::super::tapered::{Weight, w};

pub(super) const TEMPO: Weight = w(24, 8);
/// Pawn to queen.
pub(super) const MATERIAL: [Weight; 5] = [
    w(7, 123), w(108, 193), w(150, 228), w(152, 371), w(92, 266),
];
/// Pawn to king; a line for each rank from the home rank up, mirrored so that the own king is on the right.
pub(super) const PLACE: [[Weight; 64]; 6] = [
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
        w(-13, -7), w(-11, -7), w(-11, -7), w(-23, -4), w(-23, 8), w(-1, -22), w(8, -19), w(-19, -15),
        w(-20, -16), w(-12, -18), w(-17, -20), w(-22, -15), w(-23, -11), w(-16, -14), w(-2, -20), w(-25, -19),
        w(-13, -7), w(-8, -12), w(-6, -18), w(-3, -22), w(-3, -20), w(-3, -8), w(-8, -4), w(-19, -7),
        w(-2, 8), w(1, 2), w(-2, -2), w(2, -4), w(10, -6), w(4, 15), w(-1, 17), w(-2, 11),
        w(23, 21), w(22, 19), w(19, 21), w(36, 13), w(42, 19), w(23, 43), w(30, 33), w(24, 24),
        w(-2, -17), w(-25, 1), w(2, 10), w(27, 13), w(19, 27), w(3, 40), w(-13, 20), w(12, 2),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(-15, -7), w(-11, 0), w(-21, 8), w(-11, 13), w(-2, 7), w(-19, 19), w(-17, 2), w(-19, 12),
        w(-2, 1), w(5, 16), w(-3, -4), w(-7, 3), w(-2, 4), w(-7, -4), w(-2, 11), w(-7, 2),
        w(-1, 8), w(2, 3), w(-6, 2), w(-1, 7), w(0, 9), w(-3, -3), w(4, -8), w(-6, 5),
        w(18, 6), w(12, 6), w(12, 9), w(9, 11), w(9, 13), w(18, 1), w(12, 2), w(13, 5),
        w(30, 6), w(19, -2), w(4, 7), w(22, 9), w(15, 9), w(16, 5), w(17, -5), w(16, 3),
        w(1, 4), w(14, -5), w(3, 9), w(20, 0), w(23, 2), w(14, -1), w(6, 3), w(19, -19),
        w(13, -3), w(7, -2), w(13, 6), w(8, 10), w(18, 7), w(15, -2), w(11, -8), w(1, -1),
        w(-71, -28), w(-24, 3), w(-42, 5), w(3, 1), w(-2, 17), w(-35, 2), w(5, 8), w(-64, -28),
    ],
    [
        w(0, 9), w(4, 8), w(-7, 2), w(-12, 14), w(5, 4), w(-25, 10), w(12, -4), w(-7, -6),
        w(16, 6), w(0, -17), w(2, -1), w(-9, 11), w(-7, 8), w(4, 2), w(4, -21), w(17, -12),
        w(15, -1), w(16, 8), w(-2, 5), w(4, 14), w(9, 16), w(-4, -2), w(15, 6), w(11, -3),
        w(19, -12), w(9, -1), w(8, 13), w(13, 15), w(14, 17), w(14, 13), w(3, 6), w(26, -21),
        w(-3, 0), w(7, 3), w(7, 4), w(14, 18), w(6, 19), w(16, 10), w(13, 6), w(-1, -3),
        w(-1, -1), w(6, 1), w(-15, 0), w(15, 2), w(16, 9), w(3, -4), w(23, -1), w(2, -3),
        w(3, -2), w(-9, -8), w(7, 7), w(-18, 14), w(-3, 5), w(1, 8), w(-23, 5), w(-7, 2),
        w(-12, -8), w(-15, 2), w(-38, 12), w(-12, 10), w(-20, 6), w(-38, 4), w(-8, 1), w(-24, -14),
    ],
    [
        w(-4, -8), w(-4, -7), w(-2, -4), w(0, -5), w(4, -6), w(-11, 15), w(-24, 10), w(-17, -14),
        w(-11, -3), w(-11, -4), w(-1, -4), w(2, -6), w(-3, 1), w(-5, 7), w(-1, -7), w(-30, -1),
        w(-15, 5), w(-13, 5), w(-18, 10), w(-10, 3), w(-11, 11), w(-7, 12), w(3, 8), w(-6, -6),
        w(-11, 10), w(-8, 15), w(-6, 17), w(-10, 12), w(-11, 21), w(-11, 23), w(6, 9), w(-5, 3),
        w(-6, 15), w(-1, 12), w(5, 8), w(2, 8), w(-3, 15), w(4, 15), w(3, 15), w(-6, 6),
        w(3, 9), w(6, 6), w(5, 7), w(10, 2), w(22, -1), w(17, 0), w(13, 5), w(11, -7),
        w(6, 5), w(-3, 9), w(15, 3), w(10, 6), w(25, 3), w(30, -3), w(14, 4), w(29, -8),
        w(4, 4), w(17, 8), w(4, 14), w(20, 9), w(17, 12), w(25, 7), w(11, 6), w(28, -7),
    ],
    [
        w(21, -29), w(2, -7), w(2, -20), w(-3, -22), w(-4, -14), w(-14, -10), w(-15, 0), w(9, -6),
        w(13, -9), w(10, -13), w(4, -13), w(-2, -2), w(-4, -3), w(1, -8), w(-8, -10), w(-18, -15),
        w(20, -7), w(10, -7), w(-4, 10), w(-7, 19), w(-14, 23), w(-4, 21), w(6, 0), w(11, -20),
        w(4, -6), w(5, 2), w(2, 7), w(-7, 18), w(-10, 27), w(-4, 22), w(4, 11), w(2, 5),
        w(6, -2), w(-4, 10), w(-1, 14), w(-6, 24), w(-16, 27), w(-2, 17), w(-10, 36), w(1, 10),
        w(12, 5), w(14, 2), w(-5, 9), w(-3, 10), w(-2, 22), w(4, 22), w(13, 16), w(12, 2),
        w(14, -3), w(-1, 3), w(1, 3), w(5, 3), w(-6, 23), w(9, 7), w(3, 23), w(26, 9),
        w(-15, 10), w(8, -1), w(8, 1), w(1, 4), w(1, 3), w(15, 2), w(9, 0), w(2, -10),
    ],
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-74, 2), w(-30, -5), w(19, -23), w(7, -11),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-50, -2), w(-28, -3), w(14, -17), w(14, -12),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-54, 18), w(-23, 11), w(20, -2), w(-11, 9),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(2, 3), w(15, 1), w(33, -5), w(-1, -2),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(1, 10), w(10, 12), w(25, 11), w(21, -4),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-18, 23), w(0, 29), w(21, 20), w(10, 4),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-1, 16), w(1, 13), w(23, 9), w(18, -31),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(3, -9), w(11, -11), w(14, -9), w(-2, -49),
    ],
];
pub(super) const MAY_CASTLE: Weight = w(35, -8);
/// By the number of safe squares.
pub(super) const KING_MOBILITY: [Weight; 6] = [
    w(3, -42), w(4, -11), w(2, 6), w(-1, 14), w(-3, 18), w(-6, 24),
];

// Officers. Tables of four are knight to queen.

/// By the number of useful squares (pairs of them for the queen).
pub(super) const MOBILITY: [[Weight; 12]; 4] = [
    [
        w(-63, -28), w(-10, -33), w(3, 9), w(14, 25), w(24, 33), w(30, 43),
        w(38, 45), w(43, 47), w(49, 44), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(-36, -28), w(-16, -28), w(-5, 1), w(4, 16), w(12, 23), w(16, 30),
        w(18, 34), w(21, 34), w(22, 36), w(25, 35), w(28, 31), w(41, 26),
    ],
    [
        w(-43, -12), w(-13, -22), w(6, -6), w(14, 18), w(19, 33), w(22, 40),
        w(22, 48), w(25, 48), w(28, 51), w(30, 54), w(31, 57), w(30, 66),
    ],
    [
        w(-12, -4), w(-18, -16), w(-1, -7), w(10, -3), w(12, 14), w(14, 27),
        w(16, 36), w(16, 42), w(15, 45), w(16, 47), w(21, 46), w(26, 37),
    ],
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const FROM_ENEMY_KING: [[Weight; 64]; 4] = [
    [
        w(0, 0), w(-3, -22), w(6, -15), w(4, -9), w(29, 27), w(-12, 25), w(-8, 18), w(-10, 4),
        w(-2, -22), w(15, -14), w(0, 0), w(15, 4), w(6, 20), w(-1, 19), w(-1, 12), w(2, 4),
        w(11, -19), w(0, 0), w(9, -18), w(-2, 6), w(20, 19), w(11, 16), w(-1, 13), w(-24, 1),
        w(3, -8), w(22, 2), w(4, 3), w(17, 17), w(7, 9), w(0, 12), w(-2, 9), w(-6, -10),
        w(10, 12), w(0, 2), w(6, 8), w(3, 13), w(5, 10), w(2, 13), w(-3, 12), w(-13, -6),
        w(6, 6), w(2, 6), w(5, 6), w(1, 8), w(6, 5), w(-2, 9), w(-2, 8), w(-11, 2),
        w(-4, -8), w(2, -4), w(-1, 1), w(4, -1), w(-2, 6), w(-8, 1), w(-12, 9), w(-27, -9),
        w(-5, -12), w(2, -14), w(2, -7), w(6, -3), w(8, -5), w(7, -11), w(-9, 1), w(-4, -2),
    ],
    [
        w(0, 0), w(-23, -9), w(9, 3), w(-3, 5), w(4, 18), w(-5, 7), w(6, 15), w(3, -2),
        w(-17, -5), w(0, 0), w(-3, -6), w(11, 6), w(0, 7), w(3, 19), w(-9, 6), w(-2, 3),
        w(11, 3), w(12, -9), w(23, 34), w(-6, 3), w(6, 15), w(-2, 10), w(3, 18), w(2, -7),
        w(6, -5), w(4, 4), w(-3, 1), w(-3, 17), w(-6, 1), w(-1, 14), w(-1, 7), w(5, 11),
        w(5, 5), w(-3, -1), w(3, 1), w(-6, 3), w(5, 11), w(-10, 2), w(-8, 12), w(0, -2),
        w(-2, -5), w(3, 7), w(-2, 0), w(4, 2), w(1, -2), w(7, 12), w(-6, -1), w(1, -4),
        w(4, 1), w(1, -2), w(7, 7), w(4, -6), w(9, -1), w(4, -9), w(7, 9), w(-1, -7),
        w(-3, -1), w(3, 9), w(-2, -3), w(14, -6), w(4, -10), w(11, -13), w(10, -19), w(11, -11),
    ],
    [
        w(0, 0), w(0, 0), w(21, -14), w(40, -5), w(25, 9), w(9, 13), w(4, 16), w(15, -1),
        w(0, 0), w(6, 2), w(24, -9), w(23, 3), w(8, 9), w(6, 6), w(6, 3), w(-7, 4),
        w(1, -19), w(8, -7), w(21, -12), w(12, 4), w(3, 7), w(-3, 9), w(-8, 10), w(2, -1),
        w(10, -16), w(4, 0), w(6, -4), w(13, -1), w(5, 4), w(1, 3), w(-6, 8), w(-11, 2),
        w(12, -12), w(0, 1), w(4, 1), w(9, 7), w(-6, 14), w(-3, 10), w(-3, 11), w(-12, 10),
        w(14, -6), w(-1, 4), w(2, 4), w(3, 8), w(3, 8), w(-5, 13), w(0, 8), w(-20, 10),
        w(5, -3), w(-2, 5), w(-4, 6), w(-4, 10), w(-8, 14), w(-9, 16), w(-10, 20), w(-19, 16),
        w(1, 4), w(-6, 4), w(-8, 10), w(-5, 12), w(-12, 17), w(-10, 19), w(-14, 26), w(-26, 27),
    ],
    [
        w(0, 0), w(0, 0), w(17, 1), w(10, -9), w(-6, 5), w(-11, 4), w(-26, 5), w(-12, -15),
        w(0, 0), w(0, 0), w(18, 15), w(12, 17), w(2, 18), w(-6, 12), w(-9, 2), w(-20, -2),
        w(-18, 21), w(0, 20), w(12, 25), w(13, 22), w(9, 16), w(4, 16), w(-2, 7), w(-14, 4),
        w(12, -1), w(3, 18), w(8, 3), w(5, 17), w(9, 15), w(8, 5), w(1, 5), w(3, 6),
        w(8, 5), w(8, 1), w(12, 9), w(3, 24), w(5, 12), w(-2, 9), w(3, 3), w(-24, 6),
        w(17, -7), w(7, 4), w(14, 0), w(10, 4), w(2, 14), w(1, 13), w(-12, -10), w(-17, -1),
        w(12, -8), w(9, -10), w(8, 6), w(9, 5), w(4, -2), w(-5, -15), w(-8, -5), w(0, -4),
        w(9, -4), w(4, -15), w(3, 9), w(3, 12), w(-3, -6), w(0, -13), w(-4, -20), w(-1, -7),
    ],
];
pub(super) const FAR_FROM_OWN_KING: [Weight; 4] = [w(-3, -3), w(-2, -1), w(-2, 1), w(-2, 4)];
pub(super) const PAIR: [Weight; 4] = [w(1, -14), w(21, 45), w(22, -24), w(65, 57)];
pub(super) const WITH_OWN_PAWN: [Weight; 4] = [w(18, 21), w(21, 16), w(21, 28), w(47, 58)];
pub(super) const WITH_ENEMY_PAWN: [Weight; 4] = [w(15, 18), w(15, 19), w(9, 34), w(42, 66)];
pub(super) const WITH_RAM: [Weight; 4] = [w(-2, 0), w(-4, -2), w(-1, -12), w(-19, -37)];
pub(super) const AGAINST_QUEEN: [Weight; 4] = [w(-32, -36), w(-26, -61), w(25, -84), w(51, 44)];
pub(super) const MINOR_BEHIND_PAWN: Weight = w(3, 10);
/// Knight and bishop; without and with a pawn's support.
pub(super) const OUTPOST: [[Weight; 2]; 2] = [
    [w(2, -2), w(12, 8)],
    [w(1, 1), w(25, 14)],
];
pub(super) const PAWN_ON_BISHOPS_SHADE: Weight = w(-5, 1);
pub(super) const STUCK_ON_BISHOPS_SHADE: Weight = w(0, -9);
pub(super) const TARGET_ON_BISHOPS_SHADE: Weight = w(-6, 1);
pub(super) const LONG_DIAGONAL: Weight = w(12, 15);
/// Open and half open.
pub(super) const ROOK_FILE: [Weight; 2] = [w(18, 16), w(9, 7)];

// Pawns. Tables of eight go by rank.

pub(super) const PAWN_COUNT: [Weight; 9] = [
    w(2, 49), w(45, -3), w(-8, -22), w(-34, -29), w(-38, -37), w(-30, -38), w(-15, -21), w(8, 8), w(37, 39),
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const PAWN_FROM_OWN_KING: [Weight; 64] = [
    w(0, 0), w(27, 9), w(13, 3), w(4, 1), w(-1, -1), w(-6, -6), w(-9, -3), w(0, -10),
    w(36, 10), w(21, 11), w(13, 3), w(15, 0), w(0, -2), w(-3, -3), w(-1, -9), w(2, -9),
    w(28, 6), w(12, 11), w(12, -1), w(6, -1), w(2, -3), w(-9, -4), w(-5, -5), w(4, -10),
    w(18, 6), w(7, 7), w(6, -5), w(2, -4), w(-4, -4), w(-5, -3), w(-6, -7), w(1, -7),
    w(2, 10), w(-2, 10), w(-5, 1), w(-2, 2), w(1, 0), w(-3, -3), w(-4, -5), w(3, -4),
    w(-23, 13), w(-17, 11), w(-9, 0), w(-4, 1), w(-2, 5), w(7, -9), w(4, 7), w(1, -6),
    w(-14, -12), w(-28, -5), w(-25, -3), w(-30, 13), w(-33, 8), w(8, 18), w(7, 26), w(-2, 15),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
pub(super) const PAWN_FROM_ENEMY_KING: [Weight; 64] = [
    w(0, 0), w(4, -15), w(45, -32), w(21, -15), w(-8, 4), w(-22, 6), w(-26, 5), w(-23, 6),
    w(2, -8), w(6, -25), w(39, -31), w(13, -10), w(5, -1), w(-13, 5), w(-11, 13), w(-13, 12),
    w(19, -15), w(23, -11), w(21, -12), w(7, -6), w(-1, 5), w(-7, 9), w(2, 9), w(5, 8),
    w(-1, -9), w(14, -7), w(6, -5), w(-2, -1), w(-2, 4), w(-4, 9), w(0, 13), w(-2, 9),
    w(-6, -7), w(5, -5), w(-1, -4), w(-1, 0), w(-5, 4), w(-1, 9), w(4, 9), w(-4, 14),
    w(-9, -2), w(-2, 0), w(-2, 0), w(-3, 3), w(-5, 6), w(-2, 9), w(1, 11), w(-7, 14),
    w(-16, 3), w(-9, 2), w(-10, 8), w(-10, 6), w(-10, 10), w(-3, 8), w(-6, 10), w(-9, 15),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
/// Any, and an isolated one.
pub(super) const DOUBLED: [Weight; 2] = [w(-7, -18), w(-3, -4)];
/// On an open and on a closed file, as are the next two.
pub(super) const ISOLATED: [Weight; 2] = [w(-1, -13), w(0, -5)];
pub(super) const BACKWARD: [Weight; 2] = [w(-4, 2), w(-2, 1)];
pub(super) const HELD_BACK: [Weight; 2] = [w(-2, -1), w(0, 2)];
pub(super) const SUPPORTED: [Weight; 8] = [
    w(0, 0), w(0, 0), w(17, 8), w(13, 7), w(26, 14), w(46, 41), w(86, 64), w(0, 0),
];
pub(super) const ABREAST: [Weight; 8] = [
    w(0, 0), w(2, 1), w(4, 2), w(7, 3), w(16, 16), w(28, 43), w(18, 65), w(0, 0),
];
pub(super) const RAMMED: [Weight; 8] = [
    w(0, 0), w(11, 13), w(5, 6), w(0, 0), w(-5, -6), w(-11, -13), w(0, 0), w(0, 0),
];
pub(super) const CANDIDATE: [Weight; 8] = [
    w(0, 0), w(6, -10), w(8, -2), w(11, 6), w(-1, 12), w(-12, 47), w(0, 0), w(0, 0),
];
pub(super) const PASSED: [Weight; 8] = [
    w(0, 0), w(-30, 3), w(-34, 4), w(-37, 16), w(3, 10), w(24, 9), w(27, 116), w(0, 0),
];
/// From the edge.
pub(super) const PASSER_FILE: [Weight; 4] = [w(-16, 47), w(-13, 54), w(-6, 36), w(-8, 32)];
pub(super) const PASSER_TO_OWN_KING: [Weight; 8] = [
    w(0, 0), w(3, -6), w(1, -8), w(5, -13), w(0, -15), w(-5, -17), w(9, -22), w(0, 0),
];
pub(super) const PASSER_TO_ENEMY_KING: [Weight; 8] = [
    w(0, 0), w(5, -4), w(10, -3), w(8, 6), w(8, 13), w(8, 24), w(19, 26), w(0, 0),
];
pub(super) const PASSER_BLOCKED: [Weight; 8] = [
    w(0, 0), w(2, 3), w(3, 3), w(1, -3), w(-2, -1), w(-7, -13), w(-56, -33), w(0, 0),
];
pub(super) const PASSER_MAY_STEP: [Weight; 8] = [
    w(0, 0), w(2, -4), w(1, -2), w(6, -4), w(-4, 9), w(17, 14), w(-14, 60), w(0, 0),
];
pub(super) const PASSER_MAY_RUN: [Weight; 8] = [
    w(0, 0), w(-32, 16), w(-52, 18), w(-52, 24), w(-42, 34), w(-43, 62), w(-14, 60), w(0, 0),
];
pub(super) const PASSER_ESCORTED: [Weight; 8] = [
    w(0, 0), w(1, -7), w(-2, 4), w(6, 5), w(10, 9), w(28, 23), w(43, 98), w(0, 0),
];
pub(super) const PASSER_TO_MOVE: [Weight; 8] = [
    w(0, 0), w(10, 1), w(5, -1), w(4, 1), w(0, 5), w(-1, 14), w(12, -7), w(0, 0),
];
/// Its own and the enemy's.
pub(super) const PASSER_BEFORE_ROOK: [Weight; 2] = [w(2, 44), w(30, -67)];
pub(super) const PASSER_OUTRUNS_KING: Weight = w(-9, 99);

// Threats and room.

/// By pawn to king; against a guarded and a weak man; pawn to queen.
pub(super) const THREAT: [[[Weight; 5]; 2]; 6] = [
    [
        [w(-16, -3), w(47, 49), w(49, 66), w(48, 46), w(58, 20)],
        [w(-4, 1), w(53, 45), w(43, 54), w(55, 55), w(47, 40)],
    ],
    [
        [w(-4, 15), w(-5, -3), w(37, 30), w(29, 45), w(47, 18)],
        [w(4, 28), w(-16, -2), w(29, 25), w(50, 27), w(41, 9)],
    ],
    [
        [w(2, 8), w(19, 26), w(-12, -11), w(24, 51), w(51, 67)],
        [w(8, 26), w(34, 27), w(-13, 4), w(38, 33), w(60, 48)],
    ],
    [
        [w(-3, 18), w(4, 18), w(13, 15), w(-16, -36), w(57, 83)],
        [w(0, 43), w(21, 52), w(26, 58), w(-28, -8), w(58, 32)],
    ],
    [
        [w(-1, 6), w(6, 16), w(11, -3), w(8, 4), w(7, -11)],
        [w(6, 17), w(10, 39), w(11, 32), w(20, 25), w(-15, 39)],
    ],
    [
        [w(10, 17), w(5, 18), w(32, 13), w(-15, 28), w(0, 0)],
        [w(10, 37), w(26, 30), w(45, 33), w(33, 32), w(0, 0)],
    ],
];
/// With the enemy to move, and with the move.
pub(super) const PREY: [Weight; 2] = [w(13, -10), w(46, 61)];
pub(super) const FORK: Weight = w(66, 35);
pub(super) const LOOSE_MINOR: Weight = w(6, 3);
/// By a knight, and by a bishop or rook.
pub(super) const QUEEN_HARASSED: [Weight; 2] = [w(11, 2), w(16, 8)];
/// The one man between a slider and the enemy king: their officer or pawn, our officer or pawn.
pub(super) const SCREEN: [Weight; 4] = [w(29, 58), w(5, -2), w(105, 53), w(14, -1)];
pub(super) const PAWN_MAY_STEP: Weight = w(0, 9);
pub(super) const PUSH_THREAT: Weight = w(12, 14);
pub(super) const SPACE: Weight = w(1, 2);
pub(super) const SQUARE_WON: Weight = w(3, 4);

// Danger to the enemy king, in the units of `DANGER_SCALE`. Tables of four are knight to queen.

/// By the file's distance from the edge, and the pawn's rank from the defender's side, or 0 for no pawn.
pub(super) const SHELTER: [[Weight; 6]; 4] = [
    [w(32, 16), w(-35, 39), w(-31, 30), w(-3, 26), w(30, 20), w(32, 5)],
    [w(27, 23), w(-30, 31), w(-7, 36), w(4, 34), w(22, 32), w(11, 30)],
    [w(17, 32), w(-12, 24), w(-3, 41), w(6, 47), w(6, 51), w(14, 45)],
    [w(5, 25), w(-7, 32), w(-8, 34), w(4, 30), w(9, 27), w(5, 27)],
];
/// Likewise, with a last line for a pawn that is blocked.
pub(super) const STORM: [[Weight; 6]; 5] = [
    [w(12, 38), w(-12, 10), w(-1, 34), w(23, 17), w(3, 29), w(-1, 37)],
    [w(0, 30), w(23, -11), w(46, -12), w(14, 11), w(-13, 25), w(-23, 35)],
    [w(-25, 36), w(25, 5), w(56, 13), w(5, 22), w(-31, 35), w(-30, 43)],
    [w(-3, 34), w(34, 18), w(44, 33), w(9, 36), w(-14, 40), w(-24, 39)],
    [w(0, 0), w(0, 0), w(37, 45), w(-14, 39), w(-34, 44), w(-33, 48)],
];
/// From its home rank.
pub(super) const KING_RANK: [Weight; 4] = [w(34, 51), w(-7, 57), w(-26, 72), w(30, 59)];
pub(super) const KING_ATTACKER: [Weight; 4] = [w(28, 9), w(10, -1), w(20, -12), w(8, -2)];
pub(super) const ATTACK_NEXT_TO_KING: [Weight; 4] = [w(11, 4), w(-5, -3), w(-5, 1), w(15, -5)];
/// A bishop and a rook.
pub(super) const AIMED_AT_KING: [Weight; 2] = [w(32, 7), w(22, -4)];
pub(super) const SAFE_CHECK: [Weight; 4] = [w(80, 4), w(20, 26), w(65, 14), w(60, 17)];
pub(super) const SAFE_CHECKS: [Weight; 4] = [w(22, -8), w(0, 2), w(37, 11), w(35, 5)];
pub(super) const UNSAFE_CHECK: [Weight; 4] = [w(5, -6), w(2, 5), w(12, 1), w(-5, 7)];
pub(super) const WEAK_NEXT_TO_KING: Weight = w(13, -3);
pub(super) const FLANK_ATTACK: Weight = w(9, 0);
pub(super) const FLANK_DEFENCE: Weight = w(-7, 1);
pub(super) const KING_GUARD: Weight = w(-18, -2);
pub(super) const QUEEN_GUARD: Weight = w(-13, 4);
pub(super) const ATTACK_TO_MOVE: Weight = w(43, 5);
/// Without and with one.
pub(super) const ATTACK_WITH_QUEEN: [Weight; 2] = [w(-36, -15), w(73, 265)];

// Winning chances, in the units of `USUAL_CHANCES`.

pub(super) const CHANCES_BY_PAWNS: [Weight; 9] = [
    w(0, -45), w(0, -24), w(0, 2), w(0, 8), w(0, 10), w(0, 9), w(0, 2), w(0, -5), w(0, -11),
];
pub(super) const CHANCES_ON_BOTH_WINGS: Weight = w(0, 13);
/// With no pawn, one, or more; by the defender's officer points.
pub(super) const CHANCES_BY_FORCE: [[Weight; 8]; 3] = [
    [w(0, -32), w(0, -16), w(0, -27), w(0, 13), w(0, 0), w(0, 9), w(0, 16), w(0, -6)],
    [w(0, 21), w(0, 3), w(0, 13), w(0, -5), w(0, 2), w(0, -11), w(0, -8), w(0, -21)],
    [w(0, 30), w(0, 13), w(0, 7), w(0, -2), w(0, -9), w(0, -6), w(0, -6), w(0, -3)],
];
pub(super) const CHANCES_PER_PASSER: Weight = w(0, -1);
pub(super) const CHANCES_PER_RAM: Weight = w(0, -2);
/// By the lead in officer points, from under 0 to over 1; with no pawn, one, or more.
pub(super) const CHANCES_BY_SURPLUS: [[Weight; 3]; 4] = [
    [w(0, -3), w(0, -25), w(0, 3)],
    [w(0, -38), w(0, -30), w(0, 5)],
    [w(0, -48), w(0, 18), w(0, 15)],
    [w(0, 48), w(0, 28), w(0, -26)],
];
/// With other officers, and alone.
pub(super) const UNLIKE_BISHOPS: [Weight; 2] = [w(0, -7), w(0, -93)];
/// By each side's officer points, and the lead in pawns.
pub(super) const LEVEL_ENDING: [[Weight; 3]; 5] = [
    [w(0, 7), w(0, 11), w(0, 22)],
    [w(0, -15), w(0, -3), w(0, 24)],
    [w(0, -24), w(0, -12), w(0, 28)],
    [w(0, -14), w(0, -4), w(0, 17)],
    [w(0, -6), w(0, 3), w(0, 19)],
];
pub(super) const PASSERS_HELD: [Weight; 5] = [
    w(0, -1), w(0, -23), w(0, -21), w(0, -10), w(0, -3),
];
pub(super) const CORNER_HELD: Weight = w(0, -135);
