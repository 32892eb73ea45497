//! The evaluation's weights: centipawns in the middlegame and in the endgame.
//!
//! Fitted to 380,000 quiet positions (from real games, most with random moves added, and from the leaves of
//! our own search), scored by Stockfish 15's static evaluation (for games, averaged with a depth-5 search).
//! The fit is ridge least squares on a logistic curve of the score; `TEMPO` was lowered afterwards.

use super::tapered::Weight;

pub(super) const TEMPO: Weight = (22, 14);
/// Pawn to queen.
pub(super) const MATERIAL: [Weight; 5] = [(55, 108), (409, 323), (417, 361), (490, 590), (1097, 1039)];
/// Pawn to king; a line for each rank from the home rank up, mirrored so that the own king is on the right.
#[rustfmt::skip]
pub(super) const PLACE: [[Weight; 64]; 6] = [
    [
        (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0),
        (-22, -1), (-19, 3), (-13, -2), (-13, 4), (-11, 10), (15, 3), (18, 0), (-12, -5),
        (-27, -8), (-22, -8), (-20, -14), (-19, -14), (-16, -9), (-6, -6), (9, -7), (-14, -5),
        (-14, -1), (-16, -1), (-6, -25), (-5, -24), (-3, -21), (2, -14), (-3, 7), (-12, 4),
        (-6, 11), (-3, -1), (-5, -19), (3, -25), (14, -26), (14, -13), (7, 14), (2, 9),
        (12, 10), (26, 10), (15, -5), (29, -12), (29, -3), (29, 8), (13, 40), (19, 19),
        (-8, -8), (-3, 11), (7, -14), (17, -6), (14, 19), (17, 42), (1, 47), (-11, 24),
        (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0),
    ],
    [
        (-27, -3), (-1, -17), (-9, -11), (-9, -8), (5, -8), (-9, -19), (-7, -20), (-20, -8),
        (-8, -9), (-3, 6), (-8, -12), (-1, -9), (-1, -14), (-6, -10), (-8, -1), (-6, -12),
        (-1, -3), (-2, -3), (-10, -6), (-2, 3), (1, -1), (-4, -6), (5, -14), (-8, 0),
        (11, 5), (5, 9), (2, 9), (-2, 7), (0, 11), (5, 7), (12, -3), (0, 1),
        (17, 7), (11, 0), (7, 6), (21, 13), (5, 15), (12, 4), (6, -1), (9, 8),
        (2, 7), (4, -3), (1, 11), (8, 12), (18, 11), (6, 6), (7, 6), (3, -1),
        (-5, 9), (1, 20), (28, 4), (24, 13), (5, 15), (18, -5), (2, 14), (-10, -2),
        (-43, -8), (-8, -5), (-1, -1), (8, 8), (-2, 6), (-7, -3), (1, -7), (-39, -25),
    ],
    [
        (4, -2), (10, -13), (-7, -12), (-9, -10), (0, -13), (-23, -6), (-3, -4), (-2, -14),
        (18, -5), (7, -17), (9, -11), (-7, -9), (-7, -6), (4, -23), (12, -25), (6, -14),
        (9, 0), (16, -1), (4, 1), (-2, 1), (2, -4), (1, -6), (10, -12), (8, -15),
        (9, -4), (6, 2), (-4, 6), (9, 9), (0, 12), (-2, 1), (-10, -2), (19, -14),
        (-6, 7), (0, 6), (12, 0), (18, 8), (7, 15), (13, 12), (9, -3), (-19, 0),
        (-5, 5), (-5, 7), (0, 9), (11, 4), (25, 6), (21, 6), (21, 3), (11, 1),
        (-8, 6), (-9, 6), (-11, 16), (-8, 8), (-10, 18), (-2, 6), (-15, 14), (-39, 2),
        (-16, 7), (-8, 10), (-2, 8), (-12, -6), (-8, 3), (-4, 1), (-28, 19), (-16, 7),
    ],
    [
        (-1, -9), (4, -11), (5, -9), (10, -16), (15, -18), (1, -5), (-22, 4), (-8, -20),
        (-15, -4), (-11, -4), (-4, -2), (3, -12), (-5, -7), (-2, -12), (6, -20), (-28, -7),
        (-8, -4), (-10, 2), (-13, 2), (-2, -2), (1, -7), (2, -1), (11, -1), (-11, -9),
        (-12, 3), (-19, 13), (-9, 8), (-6, 6), (-13, 5), (-13, 3), (9, -7), (-10, -4),
        (1, 6), (4, 9), (-2, 13), (7, 7), (4, 12), (-2, 11), (11, -1), (-8, -1),
        (-2, 8), (9, -1), (5, 12), (18, -2), (14, 3), (14, 0), (10, -2), (2, -3),
        (-2, -1), (-4, 3), (12, 4), (18, 9), (8, 10), (9, 4), (-8, 1), (11, -10),
        (-3, 1), (3, 6), (5, 11), (6, 9), (-3, 19), (8, 5), (3, 2), (4, 0),
    ],
    [
        (-4, -16), (-7, -11), (-6, -6), (2, -10), (1, -6), (-15, 1), (-10, -9), (-4, -5),
        (-5, -9), (3, -14), (8, -20), (8, -7), (7, 0), (15, -21), (-5, -11), (2, -9),
        (8, -20), (7, -7), (2, 7), (-4, 11), (-2, 11), (4, 18), (11, 1), (6, 0),
        (-3, -7), (0, -5), (2, 7), (-11, 23), (-13, 25), (-1, 7), (2, 11), (-1, 3),
        (0, 0), (5, 6), (-1, 20), (-6, 19), (-11, 19), (-2, 13), (-2, 7), (-8, -1),
        (0, -7), (10, 4), (3, 10), (-5, 17), (5, 11), (4, 8), (4, -1), (-1, -8),
        (-2, -9), (-1, -5), (4, -2), (-5, -5), (-3, 5), (14, -1), (-4, -2), (5, -7),
        (-19, -1), (4, 5), (5, -4), (5, 4), (-5, -11), (17, -7), (8, 1), (-14, -7),
    ],
    [
        (0, 0), (0, 0), (0, 0), (0, 0), (-35, -19), (-18, -20), (16, -29), (16, -38),
        (0, 0), (0, 0), (0, 0), (0, 0), (-30, -6), (-11, -9), (18, -17), (24, -17),
        (0, 0), (0, 0), (0, 0), (0, 0), (-5, -1), (-3, -6), (14, -15), (4, -10),
        (0, 0), (0, 0), (0, 0), (0, 0), (-17, 9), (-11, 3), (0, -5), (-28, -5),
        (0, 0), (0, 0), (0, 0), (0, 0), (-11, 18), (7, 14), (5, 19), (4, 7),
        (0, 0), (0, 0), (0, 0), (0, 0), (11, 16), (2, 31), (12, 30), (2, 29),
        (0, 0), (0, 0), (0, 0), (0, 0), (5, 20), (5, 23), (14, 20), (13, 11),
        (0, 0), (0, 0), (0, 0), (0, 0), (-1, -14), (1, -13), (3, -8), (-4, -21),
    ],
];
/// Knight to queen, by the number of useful squares (pairs of them for the queen).
#[rustfmt::skip]
pub(super) const MOBILITY: [[Weight; 12]; 4] = [
    [
        (-31, -13), (-33, -44), (-18, -21), (-6, -4), (5, 2), (9, 17),
        (18, 19), (24, 24), (31, 20), (0, 0), (0, 0), (0, 0),
    ],
    [
        (-47, -26), (-31, -32), (-19, -25), (-10, -7), (0, -3), (5, 7),
        (8, 9), (15, 12), (15, 17), (18, 15), (20, 19), (25, 15),
    ],
    [
        (-16, -10), (-27, -49), (-9, -34), (-3, -10), (0, -1), (2, 6),
        (3, 8), (6, 9), (9, 14), (10, 17), (9, 23), (14, 26),
    ],
    [
        (1, 0), (-20, -2), (-18, -19), (-9, -21), (-6, -13), (-3, -6),
        (-1, 5), (0, 14), (2, 17), (6, 16), (16, 10), (33, 0),
    ],
];
/// Knight to queen.
pub(super) const FAR_FROM_OWN_KING: [Weight; 4] = [(-3, -3), (-1, -2), (-2, 2), (-1, 7)];
pub(super) const FAR_FROM_ENEMY_KING: [Weight; 4] = [(-7, 4), (-3, 2), (-4, 5), (-3, -5)];
/// Two knights, bishops and rooks.
pub(super) const PAIR: [Weight; 3] = [(0, 0), (27, 53), (40, -32)];
pub(super) const PAWN_COUNT: [Weight; 9] =
    [(50, -8), (8, -12), (-17, 9), (-33, 10), (-31, 8), (-20, 5), (-6, 3), (14, -3), (36, -10)];
pub(super) const KNIGHT_PER_RAM: Weight = (2, 13);
pub(super) const STUCK_ON_BISHOPS_SHADE: Weight = (1, -7);
pub(super) const SPACE: Weight = (1, 5);
pub(super) const MINOR_BEHIND_PAWN: Weight = (5, 9);
pub(super) const PAWN_ON_BISHOPS_SHADE: Weight = (-4, -2);
/// Without and with a pawn's support.
pub(super) const OUTPOST: [Weight; 2] = [(9, -6), (19, 5)];
/// Open and half open.
pub(super) const ROOK_FILE: [Weight; 2] = [(26, 16), (13, 2)];

// Pawns. Tables of two are for an open and a closed file; tables of eight go by rank.
pub(super) const DOUBLED: Weight = (-2, -23);
pub(super) const ISOLATED: [Weight; 2] = [(-5, -9), (-7, -1)];
pub(super) const BACKWARD: [Weight; 2] = [(-5, -5), (-1, 0)];
pub(super) const SUPPORTED: [Weight; 8] =
    [(0, 0), (0, 0), (15, 10), (8, 9), (17, 15), (45, 30), (31, 48), (0, 0)];
pub(super) const ABREAST: [Weight; 8] = [(0, 0), (2, 1), (4, 1), (8, 3), (18, 26), (40, 48), (2, 12), (0, 0)];
pub(super) const CANDIDATE: [Weight; 8] =
    [(0, 0), (8, -17), (6, -5), (13, 0), (12, 7), (32, 22), (0, 0), (0, 0)];
pub(super) const PASSED: [Weight; 8] =
    [(0, 0), (21, 10), (-18, 15), (-26, 39), (15, 53), (39, 70), (34, 114), (0, 0)];
pub(super) const PASSER_BLOCKED: [Weight; 8] =
    [(0, 0), (-3, 5), (-3, 6), (1, -5), (-5, -9), (-4, -32), (-5, -91), (0, 0)];
pub(super) const PASSER_MAY_STEP: [Weight; 8] =
    [(0, 0), (9, -9), (7, -6), (0, -2), (-1, 6), (20, 11), (-23, 66), (0, 0)];
pub(super) const PASSER_MAY_RUN: [Weight; 8] =
    [(0, 0), (-34, 24), (-43, 14), (-42, 26), (-25, 31), (-35, 70), (-6, 154), (0, 0)];
pub(super) const PASSER_TO_OWN_KING: [Weight; 8] =
    [(0, 0), (-4, -2), (2, -3), (6, -13), (5, -18), (2, -19), (11, -14), (0, 0)];
pub(super) const PASSER_TO_ENEMY_KING: [Weight; 8] =
    [(0, 0), (0, 1), (1, 3), (2, 12), (-3, 22), (-2, 34), (7, 40), (0, 0)];
pub(super) const PASSER_OUTRUNS_KING: Weight = (-6, 94);
pub(super) const PASSER_BEFORE_ROOK: Weight = (6, 28);
pub(super) const PAWN_MAY_STEP: Weight = (1, 12);

// The king's home. Pawns go by their distance ahead of it; the last entry is for no pawn.
pub(super) const MAY_CASTLE: Weight = (27, -13);
/// Beside the king's file, and on it.
pub(super) const SHELTER: [[Weight; 6]; 2] = [
    [(0, 7), (-3, 5), (-10, 7), (-1, 8), (-3, -3), (-11, 18)],
    [(0, 0), (8, -2), (2, 1), (3, 2), (1, -13), (-14, 12)],
];
/// Free to advance, and blocked.
pub(super) const STORM: [[Weight; 6]; 2] = [
    [(-2, 13), (22, -1), (-21, 5), (-9, 7), (0, 4), (-4, 3)],
    [(0, 0), (0, 0), (-5, -10), (3, -3), (1, 3), (-16, 23)],
];

// Threats.
pub(super) const PIN: Weight = (24, 40);
/// By a pawn, a minor piece and a rook; against pawn to queen.
pub(super) const THREAT: [[Weight; 5]; 3] = [
    [(0, 0), (53, 24), (56, 34), (35, 23), (48, 10)],
    [(1, 9), (21, 22), (35, 24), (37, 21), (48, 6)],
    [(3, 20), (22, 20), (24, 25), (-1, 6), (34, 10)],
];
/// A pawn and an officer.
pub(super) const HANGING: [Weight; 2] = [(7, 26), (12, 4)];
pub(super) const KING_THREAT: Weight = (37, 9);
pub(super) const QUEEN_HARASSED: Weight = (10, -5);
pub(super) const LOOSE_MINOR: Weight = (6, 3);
pub(super) const PUSH_THREAT: Weight = (14, 5);
pub(super) const SQUARE_WON: Weight = (3, 1);

// Danger to the enemy king, in the units of `Tapered::add_danger`. Tables of four are knight to queen.
pub(super) const KING_ATTACKER: [Weight; 4] = [(13, 1), (7, 4), (8, -9), (-3, -2)];
pub(super) const SAFE_CHECK: [Weight; 4] = [(64, -6), (36, 19), (52, 20), (50, 24)];
pub(super) const UNSAFE_CHECK: Weight = (14, 10);
pub(super) const ATTACK_NEXT_TO_KING: Weight = (3, 2);
pub(super) const WEAK_NEXT_TO_KING: Weight = (9, -1);
pub(super) const FLANK_ATTACK: Weight = (9, -4);
pub(super) const FLANK_DEFENCE: Weight = (-7, 0);
pub(super) const KING_FLIGHT: Weight = (-1, 6);
pub(super) const KING_COVER: Weight = (-22, -14);
pub(super) const KING_GUARD: Weight = (-11, 4);
/// Without and with one.
pub(super) const ATTACK_WITH_QUEEN: [Weight; 2] = [(64, -4), (132, 70)];
