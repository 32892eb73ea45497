//! The evaluation's weights, each for the middlegame and the endgame. Worth is in centipawns.
//!
//! `benches/fit` writes the numbers; docs/engine.md has the method. They are fitted together, so one
//! alone need not look like its feature's value.

use super::super::tapered::{Weight, w};

pub(super) const TEMPO: Weight = w(37, -1);
/// Pawn to queen.
pub(super) const MATERIAL: [Weight; 5] = [
    w(47, 115), w(186, 237), w(249, 255), w(247, 407), w(180, 506),
];
/// Pawn to king; a line for each rank from the home rank up, mirrored so that the own king is on the right.
pub(super) const PLACE: [[Weight; 64]; 6] = [
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
        w(-8, -8), w(-16, -4), w(-17, -2), w(-27, -3), w(-29, 8), w(11, -24), w(20, -18), w(-18, -10),
        w(-16, -15), w(-13, -20), w(-23, -16), w(-25, -14), w(-24, -12), w(-18, -12), w(7, -17), w(-27, -19),
        w(-7, -9), w(-11, -12), w(-16, -18), w(1, -24), w(0, -26), w(6, 0), w(-2, -2), w(-18, -7),
        w(10, 10), w(2, 1), w(0, 5), w(0, 0), w(24, -6), w(7, 27), w(13, 17), w(7, 9),
        w(42, 26), w(22, 16), w(12, 38), w(24, 20), w(34, 34), w(25, 59), w(48, 38), w(28, 17),
        w(-21, -12), w(-15, -5), w(9, 6), w(22, 19), w(17, 44), w(-4, 57), w(8, 17), w(-3, -6),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(-24, 21), w(-34, -7), w(-30, 8), w(-24, 5), w(-5, -3), w(-31, 20), w(-35, -10), w(10, 4),
        w(-8, 16), w(5, 37), w(-6, -3), w(-13, 3), w(-3, -5), w(-8, -9), w(2, 4), w(-14, -5),
        w(-9, 9), w(5, -7), w(-19, 4), w(-14, 7), w(1, 7), w(-11, 0), w(1, -12), w(-24, 16),
        w(14, 31), w(9, 6), w(23, 2), w(11, 12), w(12, 7), w(22, -9), w(5, -7), w(12, 2),
        w(15, 19), w(18, -1), w(6, 4), w(28, 9), w(21, 4), w(29, 5), w(21, -7), w(7, -3),
        w(-27, 4), w(21, -5), w(3, 12), w(39, -3), w(41, -10), w(8, -1), w(17, -12), w(29, -32),
        w(-3, -13), w(12, -2), w(5, 5), w(18, 2), w(-7, 13), w(47, -6), w(16, -1), w(-22, 21),
        w(-68, -50), w(-22, 0), w(-53, 3), w(-11, 2), w(9, 9), w(-10, 20), w(3, 11), w(-113, -52),
    ],
    [
        w(8, 26), w(3, -4), w(-7, -3), w(-18, 8), w(-1, 3), w(-33, 4), w(14, -7), w(-24, -11),
        w(12, 22), w(-8, -16), w(-8, -6), w(-21, 16), w(-16, 4), w(-1, -6), w(-4, -18), w(-6, -5),
        w(14, 7), w(22, 5), w(-14, 16), w(2, 5), w(16, 9), w(-4, -7), w(17, 7), w(6, -10),
        w(20, -10), w(-5, 7), w(9, 9), w(17, 7), w(22, 9), w(25, -3), w(-10, 11), w(34, -26),
        w(-12, 8), w(1, 7), w(12, 8), w(19, 9), w(12, 11), w(22, -1), w(27, 3), w(-1, -7),
        w(-7, 8), w(20, 1), w(-23, 9), w(14, 2), w(4, -5), w(-11, 9), w(24, -2), w(3, -11),
        w(-1, -4), w(-22, 3), w(0, 5), w(-14, 5), w(2, -1), w(12, -1), w(-7, -7), w(-5, -13),
        w(0, 2), w(-12, 4), w(-46, 5), w(5, 9), w(-14, 4), w(-25, -7), w(-26, -5), w(-29, -4),
    ],
    [
        w(-3, -8), w(-8, -5), w(-8, -2), w(-2, -6), w(2, -7), w(-15, 17), w(-36, 10), w(-31, -11),
        w(-17, 8), w(-20, -11), w(10, -10), w(2, -15), w(0, -3), w(3, -1), w(22, -27), w(-36, 3),
        w(-11, 8), w(-4, -6), w(-21, 8), w(-26, 8), w(-8, 0), w(-8, 10), w(6, 4), w(-20, -9),
        w(-4, 11), w(-3, 10), w(-15, 18), w(-26, 17), w(-24, 27), w(1, 23), w(14, -1), w(-13, 7),
        w(-24, 19), w(-5, 14), w(15, -4), w(1, 5), w(5, 6), w(15, 13), w(26, 4), w(-18, 4),
        w(-2, 10), w(15, 1), w(4, 13), w(5, 5), w(38, -10), w(7, 13), w(21, -5), w(2, -5),
        w(14, 3), w(15, 4), w(26, 3), w(24, -4), w(40, -9), w(38, -15), w(23, 2), w(4, -5),
        w(6, 6), w(33, -3), w(-8, 25), w(-4, 11), w(13, 12), w(36, 5), w(-11, 12), w(37, -8),
    ],
    [
        w(31, -28), w(20, -14), w(0, -13), w(-1, -9), w(-6, 6), w(8, -13), w(-29, 5), w(55, 13),
        w(12, -12), w(12, -21), w(0, 4), w(0, 0), w(-1, -9), w(-5, 11), w(-16, 16), w(-17, -13),
        w(20, -26), w(7, -1), w(-5, 17), w(-11, 20), w(-22, 35), w(-1, 39), w(4, 31), w(19, 5),
        w(-4, -5), w(10, 11), w(1, 4), w(6, 3), w(-7, 21), w(8, 15), w(11, 23), w(8, -2),
        w(17, -5), w(-7, 7), w(-11, 9), w(-6, 15), w(-20, 36), w(-4, 32), w(-10, 38), w(-1, 25),
        w(15, 4), w(-1, 20), w(-10, 15), w(-5, 3), w(15, 10), w(-3, 27), w(13, 29), w(17, 20),
        w(23, -6), w(-7, -8), w(-14, 27), w(-6, 6), w(-4, -7), w(28, 5), w(4, 21), w(38, 6),
        w(-4, -13), w(-7, 10), w(10, -3), w(-30, 3), w(3, -18), w(-11, 2), w(-2, -3), w(-6, 3),
    ],
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-81, 21), w(-28, 14), w(39, 6), w(13, 25),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-60, 1), w(-28, -2), w(27, -3), w(28, -6),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-64, 9), w(-29, 3), w(25, -2), w(-2, 9),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(7, -11), w(12, -12), w(53, -10), w(-21, 1),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-1, -4), w(-1, 3), w(33, 8), w(20, -10),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-39, 6), w(30, 12), w(14, 19), w(1, -2),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-11, 14), w(8, 3), w(31, 15), w(19, -46),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(15, -20), w(3, -21), w(8, -11), w(-2, -67),
    ],
];
pub(super) const MAY_CASTLE: Weight = w(51, -19);
/// By the number of safe squares.
pub(super) const KING_MOBILITY: [Weight; 6] = [
    w(1, -52), w(4, -12), w(2, 5), w(-1, 14), w(1, 17), w(-4, 22),
];

// Officers. Tables of four are knight to queen.

/// By the number of useful squares (pairs of them for the queen).
pub(super) const MOBILITY: [[Weight; 12]; 4] = [
    [
        w(-66, -18), w(-48, -52), w(-36, 7), w(-15, 14), w(-2, 17), w(9, 29),
        w(19, 29), w(32, 29), w(37, 29), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(-77, -33), w(-40, -45), w(-25, -7), w(-9, 9), w(3, 16), w(10, 19),
        w(16, 23), w(19, 23), w(22, 24), w(28, 22), w(29, 19), w(49, 17),
    ],
    [
        w(-93, -22), w(-38, -39), w(-5, -29), w(3, -2), w(12, 16), w(15, 24),
        w(16, 34), w(24, 30), w(26, 35), w(29, 37), w(30, 40), w(31, 49),
    ],
    [
        w(0, 0), w(-39, -2), w(-10, 2), w(7, -3), w(11, 19), w(18, 28),
        w(21, 45), w(22, 55), w(16, 66), w(20, 72), w(24, 71), w(20, 67),
    ],
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const FROM_ENEMY_KING: [[Weight; 64]; 4] = [
    [
        w(0, 0), w(-30, -26), w(-9, -20), w(-20, -8), w(25, 20), w(-41, 26), w(0, 18), w(14, 18),
        w(7, -28), w(10, -14), w(0, 0), w(22, -4), w(21, 21), w(-13, 26), w(-14, 30), w(13, 9),
        w(15, -30), w(0, 0), w(-2, -25), w(-19, 8), w(31, 21), w(24, 13), w(20, -3), w(-13, -5),
        w(2, -12), w(29, -4), w(0, -4), w(26, 14), w(9, 5), w(-16, 20), w(12, -4), w(9, -1),
        w(3, 16), w(-2, 4), w(6, 8), w(5, 3), w(0, 10), w(-5, 10), w(-7, -1), w(-30, -13),
        w(7, 7), w(3, 4), w(3, -1), w(5, -2), w(10, 1), w(-13, 20), w(-20, 11), w(-25, 3),
        w(-10, -11), w(3, -9), w(-8, 2), w(2, -7), w(0, 3), w(-41, 20), w(-26, 5), w(-40, 2),
        w(1, -21), w(-6, 1), w(-4, -13), w(5, -6), w(14, -2), w(6, -1), w(-28, -17), w(-16, -9),
    ],
    [
        w(0, 0), w(-39, -12), w(11, 7), w(-2, -3), w(8, 11), w(-14, 9), w(-4, 6), w(-2, 14),
        w(-44, -9), w(0, 0), w(-1, -10), w(12, 10), w(-4, 0), w(-3, 20), w(-56, 16), w(7, -7),
        w(24, 0), w(24, -16), w(23, 54), w(-8, 2), w(24, 5), w(2, 0), w(17, 16), w(-12, -16),
        w(-11, -8), w(-5, 4), w(-11, 4), w(-2, 17), w(-9, 0), w(2, 6), w(-16, -6), w(-11, 22),
        w(9, 6), w(-11, 0), w(-1, 4), w(-8, 1), w(-1, 10), w(-23, 3), w(-17, 13), w(11, -15),
        w(-2, -14), w(6, 4), w(-11, 1), w(0, 1), w(-2, -5), w(16, 8), w(-4, -6), w(1, -26),
        w(6, 2), w(1, -3), w(13, 0), w(5, -10), w(17, -7), w(13, -9), w(22, 1), w(-3, -2),
        w(-12, -9), w(-4, 20), w(-9, -5), w(13, -12), w(0, -12), w(11, -6), w(-3, -30), w(36, 17),
    ],
    [
        w(0, 0), w(0, 0), w(18, -9), w(45, -11), w(30, 11), w(9, 0), w(13, 23), w(5, 6),
        w(0, 0), w(1, -5), w(45, -22), w(33, -5), w(19, 0), w(9, -3), w(14, -7), w(-8, 2),
        w(4, -23), w(12, -12), w(24, -12), w(18, 1), w(-2, 7), w(9, 6), w(-3, 6), w(-21, -6),
        w(1, -32), w(3, -5), w(2, -7), w(6, -4), w(1, 8), w(7, -1), w(42, -9), w(5, 0),
        w(21, -16), w(-6, 1), w(2, 3), w(-5, 15), w(-6, 7), w(-22, 22), w(-3, -1), w(-12, 6),
        w(9, -6), w(6, -1), w(2, 3), w(-7, 9), w(-7, 13), w(-18, 17), w(-8, 16), w(-3, 14),
        w(5, -5), w(-4, 2), w(-1, 2), w(-8, 8), w(-12, 18), w(-15, 14), w(-6, 5), w(-29, 19),
        w(4, 0), w(-6, 1), w(-10, 8), w(-3, 10), w(-14, 19), w(-13, 16), w(-18, 28), w(-45, 34),
    ],
    [
        w(0, 0), w(0, 0), w(22, 0), w(36, -23), w(11, 14), w(-1, 8), w(-39, -4), w(-17, -6),
        w(0, 0), w(0, 0), w(36, 10), w(28, 16), w(0, 24), w(3, 9), w(-22, 10), w(-32, 17),
        w(-15, 27), w(-1, 28), w(23, 19), w(15, 44), w(10, 32), w(26, 10), w(1, 19), w(-24, 6),
        w(24, -25), w(9, 13), w(7, 21), w(1, 46), w(21, 29), w(6, 19), w(-4, -12), w(3, -18),
        w(18, -2), w(-1, 18), w(18, 16), w(-5, 38), w(9, 24), w(-3, 14), w(-1, 21), w(-49, 30),
        w(30, -26), w(4, 14), w(22, 4), w(16, 8), w(2, 35), w(4, 23), w(-20, -9), w(-8, 13),
        w(13, 5), w(10, 1), w(8, 11), w(8, 7), w(7, -2), w(-9, -11), w(-10, -18), w(-7, -3),
        w(12, -15), w(-3, -27), w(-1, 13), w(-4, 8), w(-8, -34), w(-18, -8), w(-17, -28), w(-3, -17),
    ],
];
pub(super) const FAR_FROM_OWN_KING: [Weight; 4] = [w(-4, -5), w(-4, -1), w(-4, 1), w(-3, 8)];
pub(super) const PAIR: [Weight; 4] = [w(-1, -14), w(41, 41), w(50, -39), w(25, -3)];
pub(super) const WITH_OWN_PAWN: [Weight; 4] = [w(29, 19), w(29, 15), w(27, 31), w(72, 54)];
pub(super) const WITH_ENEMY_PAWN: [Weight; 4] = [w(22, 19), w(21, 20), w(19, 37), w(68, 81)];
pub(super) const WITH_RAM: [Weight; 4] = [w(-6, 3), w(-8, 0), w(-3, -14), w(-44, -36)];
pub(super) const AGAINST_QUEEN: [Weight; 4] = [w(-14, -83), w(-15, -109), w(42, -124), w(23, -5)];
pub(super) const MINOR_BEHIND_PAWN: Weight = w(4, 12);
/// Knight and bishop; without and with a pawn's support.
pub(super) const OUTPOST: [[Weight; 2]; 2] = [
    [w(1, -8), w(15, 7)],
    [w(0, 5), w(32, 12)],
];
pub(super) const PAWN_ON_BISHOPS_SHADE: Weight = w(-7, 1);
pub(super) const STUCK_ON_BISHOPS_SHADE: Weight = w(-1, -9);
pub(super) const TARGET_ON_BISHOPS_SHADE: Weight = w(-7, 2);
pub(super) const LONG_DIAGONAL: Weight = w(21, 9);
/// Open and half open.
pub(super) const ROOK_FILE: [Weight; 2] = [w(34, 10), w(19, 3)];

// Pawns. Tables of eight go by rank.

pub(super) const PAWN_COUNT: [Weight; 9] = [
    w(-11, 68), w(72, -6), w(-12, -21), w(-34, -31), w(-47, -33), w(-31, -38), w(-15, -18), w(10, 23), w(50, 66),
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const PAWN_FROM_OWN_KING: [Weight; 64] = [
    w(0, 0), w(28, 12), w(14, 4), w(0, 3), w(-4, -4), w(-5, -8), w(-13, -4), w(-11, -8),
    w(42, 10), w(18, 15), w(7, 4), w(12, 2), w(-7, 1), w(-3, -3), w(-4, -11), w(0, -8),
    w(29, 10), w(5, 17), w(6, 1), w(-2, 1), w(0, -5), w(-13, -4), w(-8, -6), w(4, -11),
    w(18, 10), w(-1, 12), w(5, -1), w(-5, -1), w(-8, -4), w(-7, -5), w(-6, -12), w(-3, -5),
    w(-6, 11), w(-10, 12), w(-17, 0), w(-3, 2), w(-8, 6), w(-8, 0), w(-3, -12), w(0, -12),
    w(-19, 11), w(-17, 4), w(-8, 2), w(6, -3), w(-2, 17), w(18, 5), w(12, 2), w(-1, -20),
    w(-15, -31), w(-40, 6), w(-29, 0), w(-19, 5), w(-37, 17), w(-7, 41), w(21, 21), w(-14, 31),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
pub(super) const PAWN_FROM_ENEMY_KING: [Weight; 64] = [
    w(0, 0), w(10, -11), w(41, -30), w(16, -14), w(-18, 6), w(-10, 10), w(-11, 1), w(-54, 19),
    w(13, -7), w(-6, -16), w(49, -33), w(19, -8), w(6, -1), w(-24, 9), w(-3, 11), w(-42, 12),
    w(22, -12), w(33, -10), w(32, -12), w(10, -4), w(-9, 11), w(-18, 12), w(-6, 12), w(24, 4),
    w(-5, -6), w(25, -8), w(6, 0), w(0, 2), w(2, 5), w(-1, 8), w(0, 15), w(-4, 10),
    w(-8, -5), w(13, -4), w(1, 0), w(0, 4), w(-2, 5), w(4, 8), w(6, 9), w(2, 20),
    w(-9, -6), w(3, -2), w(-1, 2), w(-2, 5), w(-4, 8), w(1, 9), w(3, 10), w(0, 12),
    w(-22, 3), w(-8, 1), w(-11, 10), w(-12, 7), w(-8, 12), w(-2, 11), w(-4, 11), w(-18, 30),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
/// Any, and an isolated one.
pub(super) const DOUBLED: [Weight; 2] = [w(-6, -26), w(-12, 4)];
/// On an open and on a closed file, as are the next two.
pub(super) const ISOLATED: [Weight; 2] = [w(0, -18), w(2, -4)];
pub(super) const BACKWARD: [Weight; 2] = [w(-9, 10), w(-3, 4)];
pub(super) const HELD_BACK: [Weight; 2] = [w(1, -6), w(0, 4)];
pub(super) const SUPPORTED: [Weight; 8] = [
    w(0, 0), w(0, 0), w(26, 9), w(15, 9), w(35, 17), w(74, 39), w(78, 97), w(0, 0),
];
pub(super) const ABREAST: [Weight; 8] = [
    w(0, 0), w(5, 1), w(5, 4), w(11, 5), w(17, 23), w(36, 57), w(20, 29), w(0, 0),
];
pub(super) const RAMMED: [Weight; 8] = [
    w(0, 0), w(13, 13), w(8, 7), w(0, 0), w(-8, -7), w(-13, -13), w(0, 0), w(0, 0),
];
pub(super) const CANDIDATE: [Weight; 8] = [
    w(0, 0), w(10, -4), w(9, 2), w(16, 4), w(1, 12), w(5, 36), w(0, 0), w(0, 0),
];
pub(super) const PASSED: [Weight; 8] = [
    w(0, 0), w(-43, 3), w(-43, 10), w(-15, 16), w(8, 10), w(10, 2), w(23, 112), w(0, 0),
];
/// From the edge.
pub(super) const PASSER_FILE: [Weight; 4] = [w(-17, 42), w(-14, 50), w(-8, 27), w(-12, 29)];
pub(super) const PASSER_TO_OWN_KING: [Weight; 8] = [
    w(0, 0), w(6, -7), w(4, -7), w(-3, -12), w(-1, -17), w(5, -19), w(12, -22), w(0, 0),
];
pub(super) const PASSER_TO_ENEMY_KING: [Weight; 8] = [
    w(0, 0), w(7, -3), w(11, -3), w(14, 5), w(11, 16), w(8, 28), w(33, 29), w(0, 0),
];
pub(super) const PASSER_BLOCKED: [Weight; 8] = [
    w(0, 0), w(14, 11), w(-13, 13), w(3, 5), w(0, 5), w(-19, -5), w(-75, -40), w(0, 0),
];
pub(super) const PASSER_MAY_STEP: [Weight; 8] = [
    w(0, 0), w(-1, -3), w(1, -2), w(11, -2), w(-10, 14), w(14, 22), w(-20, 67), w(0, 0),
];
pub(super) const PASSER_MAY_RUN: [Weight; 8] = [
    w(0, 0), w(-27, 12), w(-47, 11), w(-45, 22), w(-20, 28), w(-28, 63), w(-20, 67), w(0, 0),
];
pub(super) const PASSER_ESCORTED: [Weight; 8] = [
    w(0, 0), w(-3, -6), w(-10, 5), w(10, 3), w(20, 4), w(25, 26), w(56, 104), w(0, 0),
];
pub(super) const PASSER_TO_MOVE: [Weight; 8] = [
    w(0, 0), w(10, 2), w(3, 0), w(3, 2), w(-2, 10), w(-8, 20), w(13, -2), w(0, 0),
];
/// Its own and the enemy's.
pub(super) const PASSER_BEFORE_ROOK: [Weight; 2] = [w(9, 44), w(50, -74)];
pub(super) const PASSER_OUTRUNS_KING: Weight = w(-3, 100);

// Threats and room.

/// By pawn to king; against a guarded and a weak man; pawn to queen.
pub(super) const THREAT: [[[Weight; 5]; 2]; 6] = [
    [
        [w(-27, 0), w(72, 47), w(71, 67), w(59, 51), w(83, 3)],
        [w(-10, 5), w(79, 37), w(53, 63), w(68, 49), w(73, 30)],
    ],
    [
        [w(-6, 17), w(-13, 1), w(62, 17), w(40, 36), w(63, 16)],
        [w(4, 32), w(-32, -8), w(46, 19), w(61, 23), w(59, -12)],
    ],
    [
        [w(1, 10), w(34, 25), w(-15, -7), w(31, 50), w(78, 55)],
        [w(13, 29), w(59, 13), w(-13, 4), w(58, 28), w(91, 53)],
    ],
    [
        [w(-3, 21), w(6, 19), w(17, 16), w(-22, -44), w(86, 65)],
        [w(5, 47), w(39, 52), w(40, 64), w(-44, -10), w(73, 34)],
    ],
    [
        [w(-4, 11), w(10, 21), w(13, 1), w(12, 2), w(12, -22)],
        [w(9, 20), w(22, 42), w(20, 24), w(30, 28), w(-33, 44)],
    ],
    [
        [w(20, 21), w(9, 20), w(26, 8), w(-18, 34), w(0, 0)],
        [w(23, 37), w(49, 29), w(54, 21), w(33, 27), w(0, 0)],
    ],
];
/// With the enemy to move, and with the move.
pub(super) const PREY: [Weight; 2] = [w(24, -10), w(84, 53)];
pub(super) const FORK: Weight = w(102, 25);
pub(super) const LOOSE_MINOR: Weight = w(10, 1);
/// By a knight, and by a bishop or rook.
pub(super) const QUEEN_HARASSED: [Weight; 2] = [w(18, 4), w(28, -4)];
/// The one man between a slider and the enemy king: their officer or pawn, our officer or pawn.
pub(super) const SCREEN: [Weight; 4] = [w(47, 53), w(8, -5), w(125, 53), w(20, -6)];
pub(super) const PAWN_MAY_STEP: Weight = w(0, 10);
pub(super) const PUSH_THREAT: Weight = w(18, 15);
pub(super) const SPACE: Weight = w(2, 2);
pub(super) const SQUARE_WON: Weight = w(4, 3);

// Danger to the enemy king, in the units of `DANGER_SCALE`. Tables of four are knight to queen.

/// By the file's distance from the edge, and the pawn's rank from the defender's side, or 0 for no pawn.
pub(super) const SHELTER: [[Weight; 6]; 4] = [
    [w(34, 10), w(-32, 52), w(-28, 36), w(10, 27), w(19, 21), w(35, -34)],
    [w(30, -1), w(-29, 23), w(-13, 34), w(16, 19), w(4, 22), w(45, -4)],
    [w(12, 0), w(-20, 2), w(-7, 22), w(11, 37), w(2, 49), w(9, 18)],
    [w(-1, 3), w(-29, 11), w(-8, 20), w(5, 9), w(1, 10), w(-13, 8)],
];
/// Likewise, with a last line for a pawn that is blocked.
pub(super) const STORM: [[Weight; 6]; 5] = [
    [w(4, 30), w(-25, 7), w(-6, 21), w(5, 8), w(-7, 18), w(-10, 29)],
    [w(3, 15), w(19, -25), w(50, -61), w(20, -22), w(-10, 11), w(-33, 31)],
    [w(-14, 17), w(5, -18), w(43, -18), w(27, 0), w(-24, 23), w(-16, 34)],
    [w(-4, 28), w(7, -11), w(58, 15), w(20, 31), w(-8, 36), w(-27, 35)],
    [w(0, 0), w(0, 0), w(67, 30), w(-13, 28), w(-45, 45), w(-21, 38)],
];
/// From its home rank.
pub(super) const KING_RANK: [Weight; 4] = [w(23, 50), w(-18, 28), w(-37, 31), w(34, 2)];
pub(super) const KING_ATTACKER: [Weight; 4] = [w(34, 8), w(19, -7), w(13, -15), w(11, -6)];
pub(super) const ATTACK_NEXT_TO_KING: [Weight; 4] = [w(13, 10), w(-6, -7), w(-5, 2), w(21, -15)];
/// A bishop and a rook.
pub(super) const AIMED_AT_KING: [Weight; 2] = [w(31, 7), w(32, -13)];
pub(super) const SAFE_CHECK: [Weight; 4] = [w(71, 14), w(44, 31), w(77, 20), w(68, 31)];
pub(super) const SAFE_CHECKS: [Weight; 4] = [w(9, -15), w(2, 7), w(25, 25), w(39, 4)];
pub(super) const UNSAFE_CHECK: [Weight; 4] = [w(12, -9), w(17, 6), w(19, 1), w(-2, 11)];
pub(super) const WEAK_NEXT_TO_KING: Weight = w(13, -2);
pub(super) const FLANK_ATTACK: Weight = w(10, 0);
pub(super) const FLANK_DEFENCE: Weight = w(-8, 2);
pub(super) const KING_GUARD: Weight = w(-24, 2);
pub(super) const QUEEN_GUARD: Weight = w(-24, 18);
pub(super) const ATTACK_TO_MOVE: Weight = w(50, 15);
/// Without and with one.
pub(super) const ATTACK_WITH_QUEEN: [Weight; 2] = [w(-44, 28), w(104, 123)];

// Winning chances, in the units of `USUAL_CHANCES`.

pub(super) const CHANCES_BY_PAWNS: [Weight; 9] = [
    w(279, -279), w(-61, -12), w(-37, 12), w(-19, 13), w(-7, 8), w(-14, 9), w(-16, 2), w(-18, -10), w(-21, -14),
];
pub(super) const CHANCES_ON_BOTH_WINGS: Weight = w(0, 17);
pub(super) const CHANCES_PER_PASSER: Weight = w(-4, 3);
pub(super) const CHANCES_PER_RAM: Weight = w(-1, -2);
/// By the lead in officer points, from under 0 to over 1; with no pawn, one, or more.
pub(super) const CHANCES_BY_SURPLUS: [[Weight; 3]; 4] = [
    [w(1, 3), w(-43, -30), w(-14, -8)],
    [w(-8, 7), w(32, -35), w(-26, 10)],
    [w(398, -605), w(-5, 16), w(-11, 12)],
    [w(-99, 216), w(-41, 44), w(-46, -18)],
];
/// With other officers, and alone.
pub(super) const UNLIKE_BISHOPS: [Weight; 2] = [w(5, -19), w(-15, -99)];
/// By each side's officer points, and the lead in pawns.
pub(super) const LEVEL_ENDING: [[Weight; 3]; 5] = [
    [w(0, 10), w(0, 45), w(0, 74)],
    [w(-3, -22), w(-2, -8), w(2, 22)],
    [w(-9, -32), w(-6, -18), w(7, 29)],
    [w(-13, -33), w(-7, -17), w(3, 9)],
    [w(-13, -24), w(-6, -11), w(4, 8)],
];
pub(super) const PASSERS_HELD: [Weight; 5] = [
    w(0, -1), w(-2, -17), w(-4, -14), w(-1, -3), w(0, 0),
];
pub(super) const CORNER_HELD: Weight = w(-1, -126);
