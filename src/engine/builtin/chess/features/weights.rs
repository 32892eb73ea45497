//! The evaluation's weights, each for the middlegame and the endgame. Worth is in centipawns.
//!
//! `benches/fit` writes the numbers; docs/engine.md has the method. They are fitted together, so one
//! alone need not look like its feature's value.

use super::super::tapered::{Weight, w};

pub(super) const TEMPO: Weight = w(31, 1);
/// Pawn to queen.
pub(super) const MATERIAL: [Weight; 5] = [
    w(38, 132), w(157, 209), w(213, 237), w(212, 394), w(136, 448),
];
/// Pawn to king; a line for each rank from the home rank up, mirrored so that the own king is on the right.
pub(super) const PLACE: [[Weight; 64]; 6] = [
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
        w(-12, 0), w(-17, -2), w(-18, -6), w(-26, -6), w(-27, 14), w(1, -31), w(18, -19), w(-15, -5),
        w(-20, -6), w(-18, -11), w(-22, -24), w(-23, -13), w(-21, -16), w(-16, -24), w(10, -14), w(-20, -15),
        w(-9, -5), w(-14, -11), w(-10, -26), w(-2, -29), w(3, -31), w(-1, -1), w(0, -6), w(-16, -6),
        w(3, 10), w(-11, 7), w(-3, -2), w(1, -12), w(11, -4), w(3, 43), w(0, 22), w(1, 13),
        w(20, 34), w(20, 13), w(18, 33), w(27, 12), w(28, 40), w(24, 58), w(81, 31), w(34, 22),
        w(-9, -12), w(-35, 5), w(30, -5), w(15, 12), w(23, 45), w(-22, 64), w(-4, 30), w(17, -3),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(4, -9), w(-31, 0), w(-32, 7), w(-32, 14), w(-8, 6), w(-37, 17), w(-36, -3), w(12, 9),
        w(-3, 13), w(-6, 35), w(3, -19), w(-11, 2), w(-7, -4), w(0, -13), w(23, 2), w(-5, -11),
        w(-6, 0), w(3, -5), w(-15, 4), w(-12, 13), w(1, 11), w(-11, 0), w(3, -16), w(-13, 16),
        w(19, 28), w(3, 16), w(21, -2), w(6, 18), w(15, 9), w(13, -6), w(6, 10), w(12, 1),
        w(12, 17), w(27, -4), w(0, 6), w(20, 15), w(19, 12), w(26, 2), w(14, 0), w(14, 4),
        w(-11, 3), w(29, -4), w(12, 11), w(45, -2), w(28, -1), w(19, -5), w(26, -10), w(13, -19),
        w(9, -19), w(5, 12), w(18, 3), w(37, -4), w(33, 4), w(46, -21), w(17, 11), w(-29, 11),
        w(-74, -36), w(-17, 10), w(-48, 7), w(-10, -3), w(2, 24), w(-37, -5), w(5, 8), w(-78, -23),
    ],
    [
        w(2, 32), w(3, -15), w(-5, -1), w(-14, 12), w(5, 8), w(-24, 5), w(-6, 13), w(-21, 15),
        w(26, 18), w(1, -29), w(14, -8), w(-17, 18), w(-4, -2), w(-7, -4), w(7, -26), w(18, -21),
        w(12, 4), w(8, 14), w(-6, 6), w(7, 5), w(12, 11), w(4, -8), w(13, 7), w(7, -2),
        w(19, 2), w(-4, 19), w(15, 14), w(17, 8), w(29, 8), w(24, 3), w(-8, 11), w(39, -34),
        w(0, 16), w(10, 2), w(12, 13), w(13, 17), w(7, 19), w(19, 18), w(22, 7), w(5, -10),
        w(13, 6), w(-14, 2), w(3, -8), w(9, 16), w(-15, 29), w(17, -2), w(39, 4), w(8, -3),
        w(-16, 4), w(-16, 1), w(-4, 6), w(-19, -2), w(3, 11), w(1, 13), w(-19, -6), w(-15, -6),
        w(-16, -22), w(-32, 0), w(-33, -8), w(-22, 17), w(-7, 5), w(-16, -8), w(17, -17), w(-44, -25),
    ],
    [
        w(-4, -1), w(-6, -5), w(0, 1), w(-1, 0), w(8, -4), w(-9, 17), w(-22, 10), w(-26, -8),
        w(-23, 2), w(-29, -4), w(0, -2), w(0, -2), w(-3, 2), w(-1, -5), w(24, -21), w(-40, 9),
        w(-11, 7), w(-2, -1), w(-6, 2), w(-41, 21), w(-6, 6), w(3, 16), w(0, 16), w(-29, 7),
        w(-7, 11), w(-14, 8), w(11, 3), w(-31, 17), w(-11, 17), w(4, 16), w(23, -13), w(-12, 10),
        w(-8, 19), w(-16, 21), w(21, -7), w(5, 3), w(5, -5), w(31, 5), w(9, 12), w(0, -3),
        w(-6, 8), w(21, -1), w(17, 4), w(17, -4), w(27, -12), w(30, 6), w(-1, -2), w(-5, -5),
        w(0, 12), w(12, 6), w(-4, 22), w(-1, 1), w(31, 0), w(44, -18), w(37, -2), w(-2, -2),
        w(-22, 12), w(24, 23), w(-7, 31), w(30, 11), w(15, 23), w(47, 4), w(13, 12), w(16, 0),
    ],
    [
        w(11, -43), w(4, 0), w(-1, -24), w(-7, -11), w(-4, -16), w(-2, -15), w(-20, 0), w(37, -4),
        w(15, -13), w(7, -9), w(6, -5), w(4, -3), w(0, -9), w(0, -4), w(-4, 27), w(-8, -38),
        w(30, -49), w(11, 4), w(-3, 32), w(-1, -5), w(-35, 53), w(1, 32), w(3, 30), w(13, 8),
        w(8, -12), w(1, 17), w(6, 17), w(0, 9), w(-15, 15), w(2, 26), w(-4, 39), w(17, -3),
        w(17, 1), w(-9, 10), w(-3, 28), w(-4, 26), w(-32, 50), w(-6, 21), w(-4, 46), w(7, 14),
        w(7, 16), w(4, 14), w(8, 20), w(-11, 5), w(5, 26), w(7, 25), w(-12, 45), w(19, 21),
        w(20, -7), w(-5, -1), w(-24, 20), w(20, -11), w(-23, 0), w(22, -1), w(-25, 29), w(36, 0),
        w(-8, -13), w(14, 0), w(9, -9), w(-17, -10), w(15, -14), w(-1, 10), w(40, -1), w(20, -16),
    ],
    [
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-78, 11), w(-24, -2), w(36, -8), w(18, 7),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-54, -2), w(-32, -5), w(25, -9), w(21, -11),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-71, 21), w(-35, 9), w(15, 6), w(7, 10),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-2, 6), w(1, -4), w(54, -6), w(-5, 10),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(10, 8), w(-10, 12), w(43, 12), w(12, -2),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-43, 20), w(-8, 24), w(18, 17), w(18, -5),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(-7, 16), w(10, -1), w(16, 18), w(29, -43),
        w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(9, -22), w(20, -43), w(8, -13), w(-3, -47),
    ],
];
pub(super) const MAY_CASTLE: Weight = w(47, -13);
/// By the number of safe squares.
pub(super) const KING_MOBILITY: [Weight; 6] = [
    w(5, -61), w(3, -8), w(0, 7), w(-1, 16), w(-2, 19), w(-3, 25),
];

// Officers. Tables of four are knight to queen.

/// By the number of useful squares (pairs of them for the queen).
pub(super) const MOBILITY: [[Weight; 12]; 4] = [
    [
        w(-80, -25), w(-28, -53), w(-15, 5), w(2, 16), w(14, 23), w(21, 39),
        w(30, 45), w(36, 46), w(47, 40), w(0, 0), w(0, 0), w(0, 0),
    ],
    [
        w(-42, -54), w(-27, -46), w(-15, -16), w(-3, 15), w(8, 27), w(13, 33),
        w(19, 36), w(19, 36), w(25, 34), w(29, 32), w(21, 36), w(58, 28),
    ],
    [
        w(-60, -36), w(-24, -53), w(5, -20), w(11, 6), w(16, 30), w(22, 42),
        w(21, 49), w(27, 49), w(31, 53), w(34, 56), w(34, 59), w(34, 69),
    ],
    [
        w(2, 1), w(-31, 5), w(-7, 17), w(11, -11), w(14, 10), w(18, 34),
        w(20, 52), w(21, 62), w(20, 63), w(22, 69), w(25, 69), w(41, 55),
    ],
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const FROM_ENEMY_KING: [[Weight; 64]; 4] = [
    [
        w(0, 0), w(-37, -36), w(-28, -28), w(-36, -16), w(49, 18), w(-10, 20), w(-6, 5), w(-3, 1),
        w(2, -52), w(-11, -35), w(0, 0), w(35, -9), w(21, 25), w(-9, 24), w(-5, 31), w(-7, -16),
        w(17, -37), w(0, 0), w(14, -37), w(-18, -4), w(32, 24), w(19, 15), w(14, 0), w(-43, -4),
        w(7, -17), w(32, -10), w(4, -7), w(23, 23), w(13, 12), w(-10, 25), w(1, 11), w(-22, -5),
        w(10, 12), w(4, 3), w(12, 6), w(14, 14), w(-2, 25), w(4, 19), w(-8, 6), w(-40, -18),
        w(16, 19), w(12, 19), w(14, -1), w(6, 18), w(14, 14), w(-6, 24), w(-3, 23), w(1, 2),
        w(-4, -4), w(12, -2), w(3, 22), w(6, 5), w(3, 7), w(-37, 29), w(-5, 2), w(-48, -10),
        w(9, -8), w(4, -1), w(11, -13), w(18, -15), w(12, 25), w(15, -1), w(-31, -5), w(-6, 5),
    ],
    [
        w(0, 0), w(-29, -32), w(21, -5), w(14, -8), w(-2, 9), w(-25, 18), w(21, 18), w(16, 28),
        w(-27, -26), w(0, 0), w(-4, -14), w(8, 6), w(2, 2), w(-7, 26), w(-33, 8), w(9, 10),
        w(17, 3), w(18, -20), w(-8, 57), w(-15, 2), w(5, 12), w(19, -3), w(2, 11), w(-2, -21),
        w(6, -7), w(0, -4), w(-6, 0), w(-10, 19), w(-3, -3), w(1, 16), w(-11, 3), w(-16, 7),
        w(11, 3), w(-2, 6), w(-1, 3), w(-4, -2), w(3, 3), w(-2, 0), w(-8, 7), w(-18, -9),
        w(6, -5), w(7, 10), w(-5, 7), w(4, 4), w(13, -1), w(26, 15), w(14, 5), w(-9, -18),
        w(3, 20), w(12, 1), w(8, 17), w(9, -10), w(5, -1), w(16, -8), w(2, 17), w(-9, 0),
        w(8, -10), w(0, 23), w(3, 5), w(16, -10), w(7, -12), w(3, 4), w(17, -36), w(8, 6),
    ],
    [
        w(0, 0), w(0, 0), w(36, -18), w(12, 10), w(55, 4), w(-2, 14), w(6, 29), w(13, 21),
        w(0, 0), w(-5, 6), w(39, -8), w(37, 7), w(20, 15), w(18, 6), w(17, -1), w(2, 14),
        w(5, -13), w(5, -4), w(34, -16), w(4, 9), w(4, 10), w(0, 15), w(-20, 19), w(9, -9),
        w(13, -27), w(-3, 0), w(5, -6), w(13, -5), w(1, 14), w(16, -3), w(13, 0), w(7, 4),
        w(28, -20), w(3, -1), w(2, 3), w(-1, 12), w(-11, 16), w(-9, 26), w(-8, 9), w(-21, 14),
        w(8, -10), w(7, -10), w(2, -3), w(0, 2), w(-13, 14), w(-30, 27), w(-6, 13), w(13, 11),
        w(1, -11), w(-10, -1), w(1, -8), w(-4, -1), w(-10, 17), w(-7, 2), w(-7, 8), w(-15, 14),
        w(-3, -6), w(-14, -2), w(-16, 8), w(-7, 4), w(-15, 10), w(-13, 19), w(-16, 16), w(-42, 47),
    ],
    [
        w(0, 0), w(0, 0), w(34, 4), w(21, -24), w(5, 14), w(12, -4), w(-38, -5), w(-25, -13),
        w(0, 0), w(0, 0), w(44, 17), w(25, 23), w(5, 24), w(-8, 30), w(-20, 14), w(-12, 9),
        w(-9, 42), w(-1, 41), w(4, 31), w(21, 43), w(-4, 34), w(20, -3), w(24, 15), w(-8, 10),
        w(12, 0), w(5, 22), w(16, 21), w(0, 43), w(4, 31), w(5, 16), w(6, -4), w(18, -6),
        w(17, 10), w(-5, 17), w(19, 5), w(0, 56), w(6, 21), w(-3, 0), w(0, 4), w(-46, 14),
        w(24, -22), w(3, -5), w(21, -6), w(5, 14), w(-5, 36), w(13, -23), w(-7, -24), w(-21, 4),
        w(4, 7), w(6, -5), w(-2, 17), w(5, 17), w(2, -8), w(-4, -24), w(-5, -25), w(-23, -3),
        w(18, -22), w(0, -41), w(0, 14), w(1, 9), w(-1, -6), w(-12, -13), w(13, -33), w(-27, -6),
    ],
];
pub(super) const FAR_FROM_OWN_KING: [Weight; 4] = [w(-3, -6), w(-3, 0), w(-3, 1), w(-5, 11)];
pub(super) const PAIR: [Weight; 4] = [w(1, -25), w(35, 49), w(36, -25), w(62, 26)];
pub(super) const WITH_OWN_PAWN: [Weight; 4] = [w(25, 32), w(25, 24), w(20, 45), w(75, 76)];
pub(super) const WITH_ENEMY_PAWN: [Weight; 4] = [w(16, 26), w(19, 28), w(16, 49), w(64, 93)];
pub(super) const WITH_RAM: [Weight; 4] = [w(-5, -1), w(-6, -4), w(0, -15), w(-40, -45)];
pub(super) const AGAINST_QUEEN: [Weight; 4] = [w(-21, -52), w(-29, -67), w(45, -97), w(61, 24)];
pub(super) const MINOR_BEHIND_PAWN: Weight = w(4, 17);
/// Knight and bishop; without and with a pawn's support.
pub(super) const OUTPOST: [[Weight; 2]; 2] = [
    [w(5, 0), w(14, 17)],
    [w(5, 1), w(35, 16)],
];
pub(super) const PAWN_ON_BISHOPS_SHADE: Weight = w(-7, 1);
pub(super) const STUCK_ON_BISHOPS_SHADE: Weight = w(2, -9);
pub(super) const TARGET_ON_BISHOPS_SHADE: Weight = w(-9, 3);
pub(super) const LONG_DIAGONAL: Weight = w(17, 16);
/// Open and half open.
pub(super) const ROOK_FILE: [Weight; 2] = [w(28, 14), w(15, 8)];

// Pawns. Tables of eight go by rank.

pub(super) const PAWN_COUNT: [Weight; 9] = [
    w(-20, 79), w(62, 2), w(-4, -33), w(-36, -41), w(-42, -44), w(-32, -46), w(-15, -19), w(10, 30), w(44, 72),
];
/// A line for each number of ranks away, and in it the number of files.
pub(super) const PAWN_FROM_OWN_KING: [Weight; 64] = [
    w(0, 0), w(31, 17), w(16, 5), w(1, 2), w(-4, -5), w(12, -15), w(-11, -7), w(-7, -8),
    w(42, 15), w(20, 19), w(11, 5), w(14, 1), w(-2, -2), w(-2, -3), w(-7, -11), w(-4, -9),
    w(29, 11), w(7, 19), w(7, 2), w(2, -2), w(2, -7), w(-11, -7), w(-15, -7), w(6, -17),
    w(20, 7), w(-1, 11), w(4, -1), w(-1, -1), w(-6, -5), w(-1, -13), w(-11, -11), w(-5, -7),
    w(3, 1), w(-4, 3), w(-5, -4), w(2, -1), w(-7, 5), w(-1, -4), w(-7, -3), w(6, -3),
    w(-46, 32), w(-22, 8), w(-32, 13), w(1, -4), w(-13, 17), w(7, 7), w(-23, 29), w(10, -11),
    w(-6, -19), w(-52, 9), w(-22, 13), w(-16, 18), w(-11, 7), w(29, 70), w(15, 24), w(-10, 23),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
pub(super) const PAWN_FROM_ENEMY_KING: [Weight; 64] = [
    w(0, 0), w(27, -12), w(52, -29), w(20, -9), w(-7, 4), w(-27, 14), w(-7, 1), w(-41, 16),
    w(-14, -1), w(16, -30), w(46, -32), w(21, -4), w(-3, 2), w(-20, 8), w(-15, 17), w(-11, 24),
    w(34, -20), w(28, -10), w(35, -8), w(4, 2), w(-11, 13), w(-19, 18), w(10, 8), w(34, 2),
    w(-5, -7), w(17, -6), w(5, 2), w(-2, 4), w(2, 7), w(-1, 10), w(-4, 15), w(4, 4),
    w(-12, -3), w(5, -1), w(-4, -1), w(-2, 4), w(-3, 7), w(1, 9), w(2, 11), w(-5, 14),
    w(-11, -4), w(-1, 2), w(-3, 5), w(-2, 3), w(-3, 9), w(6, 8), w(2, 10), w(-4, 2),
    w(-22, 1), w(-10, 2), w(-12, 13), w(-13, 9), w(-10, 14), w(-1, 8), w(-10, 14), w(-10, 21),
    w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0), w(0, 0),
];
/// Any, and an isolated one.
pub(super) const DOUBLED: [Weight; 2] = [w(-11, -31), w(-7, 11)];
/// On an open and on a closed file, as are the next two.
pub(super) const ISOLATED: [Weight; 2] = [w(-2, -19), w(1, -8)];
pub(super) const BACKWARD: [Weight; 2] = [w(-9, 5), w(-4, 2)];
pub(super) const HELD_BACK: [Weight; 2] = [w(2, -7), w(-1, 8)];
pub(super) const SUPPORTED: [Weight; 8] = [
    w(0, 0), w(0, 0), w(22, 7), w(16, 9), w(29, 22), w(63, 51), w(60, 88), w(0, 0),
];
pub(super) const ABREAST: [Weight; 8] = [
    w(0, 0), w(1, 0), w(3, 3), w(8, 7), w(16, 29), w(25, 74), w(1, 82), w(0, 0),
];
pub(super) const RAMMED: [Weight; 8] = [
    w(0, 0), w(12, 9), w(6, 5), w(0, 0), w(-6, -5), w(-12, -9), w(0, 0), w(0, 0),
];
pub(super) const CANDIDATE: [Weight; 8] = [
    w(0, 0), w(11, -11), w(10, -1), w(16, 4), w(-1, 13), w(18, 12), w(0, 0), w(0, 0),
];
pub(super) const PASSED: [Weight; 8] = [
    w(0, 0), w(-49, 9), w(-53, 14), w(-12, 10), w(4, 5), w(16, -5), w(25, 136), w(0, 0),
];
/// From the edge.
pub(super) const PASSER_FILE: [Weight; 4] = [w(-19, 44), w(-28, 59), w(-10, 32), w(-11, 25)];
pub(super) const PASSER_TO_OWN_KING: [Weight; 8] = [
    w(0, 0), w(7, -10), w(-6, -7), w(-1, -12), w(0, -17), w(2, -17), w(27, -30), w(0, 0),
];
pub(super) const PASSER_TO_ENEMY_KING: [Weight; 8] = [
    w(0, 0), w(9, -3), w(22, -5), w(10, 9), w(10, 19), w(11, 29), w(13, 36), w(0, 0),
];
pub(super) const PASSER_BLOCKED: [Weight; 8] = [
    w(0, 0), w(-10, 10), w(8, 5), w(-8, 5), w(2, 4), w(-2, -13), w(-103, -34), w(0, 0),
];
pub(super) const PASSER_MAY_STEP: [Weight; 8] = [
    w(0, 0), w(-13, 3), w(-4, -3), w(11, -5), w(-6, 16), w(24, 25), w(-18, 76), w(0, 0),
];
pub(super) const PASSER_MAY_RUN: [Weight; 8] = [
    w(0, 0), w(-22, 4), w(-45, 18), w(-24, 17), w(-28, 29), w(-39, 76), w(-18, 76), w(0, 0),
];
pub(super) const PASSER_ESCORTED: [Weight; 8] = [
    w(0, 0), w(-1, -10), w(2, -2), w(4, 2), w(17, 9), w(26, 28), w(55, 117), w(0, 0),
];
pub(super) const PASSER_TO_MOVE: [Weight; 8] = [
    w(0, 0), w(11, 0), w(5, 0), w(7, 2), w(1, 9), w(-7, 19), w(11, -1), w(0, 0),
];
/// Its own and the enemy's.
pub(super) const PASSER_BEFORE_ROOK: [Weight; 2] = [w(-1, 59), w(71, -86)];
pub(super) const PASSER_OUTRUNS_KING: Weight = w(-4, 134);

// Threats and room.

/// By pawn to king; against a guarded and a weak man; pawn to queen.
pub(super) const THREAT: [[[Weight; 5]; 2]; 6] = [
    [
        [w(-22, -8), w(61, 57), w(60, 82), w(55, 55), w(72, 10)],
        [w(-7, -6), w(74, 41), w(57, 42), w(48, 62), w(69, 20)],
    ],
    [
        [w(-4, 18), w(-23, 3), w(52, 29), w(24, 54), w(58, 17)],
        [w(6, 36), w(-31, -11), w(43, 18), w(49, 24), w(56, -12)],
    ],
    [
        [w(3, 13), w(27, 42), w(-14, -1), w(28, 61), w(70, 68)],
        [w(13, 33), w(45, 27), w(-10, -4), w(49, 30), w(79, 61)],
    ],
    [
        [w(-5, 21), w(4, 22), w(19, 14), w(-16, -33), w(89, 64)],
        [w(0, 52), w(36, 55), w(35, 69), w(-36, 5), w(64, 27)],
    ],
    [
        [w(-3, 9), w(10, 21), w(13, 15), w(10, 2), w(13, -13)],
        [w(8, 17), w(18, 39), w(13, 34), w(28, 32), w(-27, 55)],
    ],
    [
        [w(16, 25), w(-10, 17), w(20, 21), w(-9, 31), w(0, 0)],
        [w(20, 43), w(32, 21), w(51, 29), w(21, 27), w(0, 0)],
    ],
];
/// With the enemy to move, and with the move.
pub(super) const PREY: [Weight; 2] = [w(18, -3), w(66, 75)];
pub(super) const FORK: Weight = w(85, 46);
pub(super) const LOOSE_MINOR: Weight = w(8, 3);
/// By a knight, and by a bishop or rook.
pub(super) const QUEEN_HARASSED: [Weight; 2] = [w(15, 2), w(24, 7)];
/// The one man between a slider and the enemy king: their officer or pawn, our officer or pawn.
pub(super) const SCREEN: [Weight; 4] = [w(45, 64), w(7, -4), w(111, 73), w(7, 2)];
pub(super) const PAWN_MAY_STEP: Weight = w(-1, 11);
pub(super) const PUSH_THREAT: Weight = w(15, 18);
pub(super) const SPACE: Weight = w(1, 4);
pub(super) const SQUARE_WON: Weight = w(4, 4);

// Danger to the enemy king, in the units of `DANGER_SCALE`. Tables of four are knight to queen.

/// By the file's distance from the edge, and the pawn's rank from the defender's side, or 0 for no pawn.
pub(super) const SHELTER: [[Weight; 6]; 4] = [
    [w(42, 19), w(-40, 67), w(-41, 52), w(-19, 44), w(14, 22), w(54, -19)],
    [w(33, -4), w(-24, 21), w(-9, 36), w(10, 20), w(-2, 22), w(44, 9)],
    [w(21, 11), w(-8, 1), w(-5, 25), w(0, 46), w(-18, 71), w(15, 25)],
    [w(10, 4), w(-19, 23), w(-5, 26), w(-1, 22), w(-5, 14), w(-8, 13)],
];
/// Likewise, with a last line for a pawn that is blocked.
pub(super) const STORM: [[Weight; 6]; 5] = [
    [w(20, 28), w(-7, 9), w(-17, 25), w(-12, 11), w(-11, 17), w(-17, 25)],
    [w(6, 20), w(-3, -16), w(39, -31), w(34, -9), w(-6, 13), w(-22, 31)],
    [w(-6, 34), w(7, -26), w(51, 8), w(14, 18), w(-9, 36), w(-10, 48)],
    [w(-1, 32), w(6, -6), w(22, 35), w(8, 44), w(-10, 51), w(-28, 37)],
    [w(0, 0), w(0, 0), w(62, 41), w(-11, 24), w(-39, 48), w(-28, 45)],
];
/// From its home rank.
pub(super) const KING_RANK: [Weight; 4] = [w(30, 45), w(-14, 41), w(-39, 54), w(30, 31)];
pub(super) const KING_ATTACKER: [Weight; 4] = [w(26, 24), w(16, -2), w(20, -15), w(7, -6)];
pub(super) const ATTACK_NEXT_TO_KING: [Weight; 4] = [w(13, 9), w(-5, -6), w(-4, -4), w(18, -11)];
/// A bishop and a rook.
pub(super) const AIMED_AT_KING: [Weight; 2] = [w(32, 8), w(28, -8)];
pub(super) const SAFE_CHECK: [Weight; 4] = [w(79, 10), w(38, 33), w(77, 18), w(53, 35)];
pub(super) const SAFE_CHECKS: [Weight; 4] = [w(20, -14), w(-6, 2), w(35, 19), w(47, 7)];
pub(super) const UNSAFE_CHECK: [Weight; 4] = [w(9, -14), w(8, 7), w(9, 6), w(-10, 15)];
pub(super) const WEAK_NEXT_TO_KING: Weight = w(13, -3);
pub(super) const FLANK_ATTACK: Weight = w(10, 0);
pub(super) const FLANK_DEFENCE: Weight = w(-9, 1);
pub(super) const KING_GUARD: Weight = w(-22, -1);
pub(super) const QUEEN_GUARD: Weight = w(-18, 11);
pub(super) const ATTACK_TO_MOVE: Weight = w(47, 16);
/// Without and with one.
pub(super) const ATTACK_WITH_QUEEN: [Weight; 2] = [w(-48, -4), w(88, 191)];

// Winning chances, in the units of `USUAL_CHANCES`.

pub(super) const CHANCES_BY_PAWNS: [Weight; 9] = [
    w(0, -38), w(0, -24), w(0, -1), w(0, 2), w(0, 0), w(0, -2), w(0, -9), w(0, -14), w(0, -18),
];
pub(super) const CHANCES_ON_BOTH_WINGS: Weight = w(0, 14);
/// With no pawn, one, or more; by the defender's officer points.
pub(super) const CHANCES_BY_FORCE: [[Weight; 8]; 3] = [
    [w(0, -36), w(0, -22), w(0, -32), w(0, 10), w(0, -23), w(0, 26), w(0, 36), w(0, -2)],
    [w(0, 11), w(0, -10), w(0, 4), w(0, -14), w(0, -10), w(0, -14), w(0, -1), w(0, -42)],
    [w(0, 22), w(0, 9), w(0, 3), w(0, -8), w(0, -15), w(0, -12), w(0, -13), w(0, -14)],
];
pub(super) const CHANCES_PER_PASSER: Weight = w(0, -1);
pub(super) const CHANCES_PER_RAM: Weight = w(0, -2);
/// By the lead in officer points, from under 0 to over 1; with no pawn, one, or more.
pub(super) const CHANCES_BY_SURPLUS: [[Weight; 3]; 4] = [
    [w(0, 2), w(0, -27), w(0, -9)],
    [w(0, -45), w(0, -30), w(0, -10)],
    [w(0, -50), w(0, 13), w(0, -1)],
    [w(0, 36), w(0, 19), w(0, -35)],
];
/// With other officers, and alone.
pub(super) const UNLIKE_BISHOPS: [Weight; 2] = [w(0, -5), w(0, -75)];
/// By each side's officer points, and the lead in pawns.
pub(super) const LEVEL_ENDING: [[Weight; 3]; 5] = [
    [w(0, -2), w(0, 34), w(0, 50)],
    [w(0, -14), w(0, -2), w(0, 27)],
    [w(0, -21), w(0, -11), w(0, 27)],
    [w(0, -7), w(0, -4), w(0, 13)],
    [w(0, -6), w(0, 2), w(0, 16)],
];
pub(super) const PASSERS_HELD: [Weight; 5] = [
    w(0, -10), w(0, -24), w(0, -15), w(0, -10), w(0, -1),
];
pub(super) const CORNER_HELD: Weight = w(0, -119);
