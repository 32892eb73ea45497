"""Reads what a review says of a good move, and checks it on the board."""

import re
from collections.abc import Iterator

import chess
from claims_board import LINE, MOVE, Move, lead, played, worth

SACRIFICE = re.compile(
    rf"A sound sacrifice of (?P<given>[\w ,]+?)(?P<how>, which mates|\. Taking it allows mate|, and the material comes back|(?=: after))"
    rf"(?P<joint>: after |: |, starting with )(?P<line>{LINE})"
)
MATE = re.compile(rf"It forces (?:a \S+ )?mate in (\d+): ({LINE})\.(?: |$)")


def is_sacrifice(before: chess.Board, san: str, given: str, how: str, joint: str, line: str) -> bool:
    """The line starts by taking a piece, which leaves the mover behind, and it ends as it is said to."""
    side, offered = before.turn, played(before, san)
    capture, end = offered.parse_san(re.findall(MOVE, line)[0]), played(offered, line)
    victim = chess.PIECE_NAMES[offered.piece_type_at(capture.to_square) or 0]
    if lead(played(offered, offered.san(capture)), side) >= 0:
        return False
    lost = lead(before, side) - lead(end, side)
    if how == ", and the material comes back":
        return given == f"the {victim}" and lost <= 0
    if how:
        return given == f"the {victim}" and (joint == ", starting with " or end.is_checkmate() and end.turn != side)
    price, _, got = given.partition(" for ")
    return given == f"the {victim}" or worth(price) - worth(got) == lost


def praises(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    words = move["praise"]
    if move["moment"] == "sacrifice":
        found = SACRIFICE.match(words)
        yield "praise", found is not None and is_sacrifice(before, move["san"], *found.groups())
    else:
        yield "praise", move["san"] == move["best"]
    for moves, line in MATE.findall(words):
        yield "mate", played(before, line).is_checkmate() and len(re.findall(MOVE, line)) == 2 * int(moves) - 1
