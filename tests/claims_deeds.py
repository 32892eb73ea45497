"""A check for each thing that a review can say of one move of a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import chess
from claims_board import (
    MOVE,
    besiegers,
    bishop_colours,
    can_play,
    has_doubled_pawns,
    lead,
    passed,
    passed_pawns,
    played,
    rank_for,
    square_of,
    stands_between,
    stands_there,
)


@dataclass
class Step:
    """The board after a move, and as much of the line's rest as the review gives."""

    after: chess.Board
    rest: list[str]

    def __post_init__(self) -> None:
        self.before = self.after.copy()
        self.move = self.before.pop()
        self.side = self.before.turn
        self.origin, self.to = self.move.from_square, self.move.to_square
        self.piece = self.before.piece_type_at(self.origin)
        self.their_king = self.after.king(not self.side) or 0

    def square(self, words: str) -> chess.Square:
        return square_of(self.after, words, not self.side)

    def attacks(self, *pieces: str) -> bool:
        are_there = all(stands_there(self.after, piece) for piece in pieces)
        return are_there and all(self.after.is_attacked_by(self.side, self.square(piece)) for piece in pieces)

    def takes(self, piece: str) -> bool:
        return self.before.is_capture(self.move) and stands_there(self.before, piece) and self.square(piece) == self.to

    def is_before(self, front: str, back: str) -> bool:
        return self.attacks(front) and stands_between(self.after, self.square(front), self.square(back), self.side)

    def is_uncovered(self, square: chess.Square) -> bool:
        return any(self.origin in chess.SquareSet.between(by, square) for by in self.after.attackers(self.side, square))

    def is_pinned(self, square: chess.Square) -> bool:
        others = chess.SquareSet(self.after.occupied_co[not self.side])
        return any(stands_between(self.after, square, back, self.side) for back in others if back != square)

    def has_no_safe_move(self, piece: str) -> bool:
        flights = (move for move in self.after.legal_moves if move.from_square == self.square(piece))
        boards = ((played(self.after, self.after.san(move)), move.to_square) for move in flights)
        return stands_there(self.after, piece) and all(board.is_attacked_by(self.side, to) for board, to in boards)

    def soon(self) -> Iterator[chess.Board]:
        """The boards of the line. Where the review gives none, those that a few captures lead to."""
        yield from (played(self.after, " ".join(self.rest[:plies])) for plies in range(len(self.rest) + 1))
        boards = [] if len(self.rest) > 3 else [self.after]
        for _ in range(3):
            boards = [played(board, board.san(move)) for board in boards for move in board.generate_legal_captures()]
            yield from boards

    def comes(self, has: Callable[[chess.Board], object]) -> bool:
        return any(map(has, self.soon()))

    def nears(self, square: chess.Square) -> bool:
        is_nearer = chess.square_distance(self.to, square) < chess.square_distance(self.origin, square)
        return self.piece == chess.KING and is_nearer

    def is_on_open_file(self, file: str) -> bool:
        is_there = self.piece == chess.ROOK and chess.square_name(self.to)[0] == file
        return is_there and not self.after.pawns & chess.BB_FILES[chess.square_file(self.to)]

    def checks(self, first: int, count: int) -> bool:
        """Whether the side checks so many times, from its move of this number on, as far as the line goes."""
        plies = [2 * turn for turn in range(first, first + count) if 2 * turn <= len(self.rest)]
        return all(played(self.after, " ".join(self.rest[:ply])).is_check() for ply in plies)


def guards(step: Step, guard: str, prize: str) -> bool:
    return step.attacks(guard) and step.square(prize) in step.after.attacks(step.square(guard))


def simplifies(step: Step) -> bool:
    """A piece of each side comes off in the exchange that the move starts or ends, and the side is ahead after it."""
    start = Step(step.before, []).before if step.before.move_stack and step.before.peek().to_square == step.to else step.before
    return step.comes(
        lambda board: all(count_pieces(board, side) < count_pieces(start, side) for side in chess.COLORS)
        and lead(board, step.side) > 0
    )


def draws_away(step: Step, guard: str, prize: str) -> bool:
    takers = step.after.attackers(not step.side, step.to) & step.before.attackers(not step.side, step.square(prize))
    return any(chess.PIECE_NAMES[step.after.piece_type_at(taker) or 0] == guard for taker in takers)


def threatens(step: Step, san: str) -> bool:
    free = passed(step.after)
    return can_play(free, san) and played(free, san).is_checkmate() == san.endswith("#")


def stops(step: Step, san: str) -> bool:
    """The move could be played before, and now cannot, or no longer mates, or can be taken."""
    if not can_play(step.after, san):
        return can_play(passed(step.before), san) or "x" in san
    end = played(step.after, san)
    return not end.is_checkmate() and (san.endswith("#") or end.is_attacked_by(step.side, end.peek().to_square))


def defends(step: Step, piece: str) -> bool:
    before, after = (len(board.attackers(step.side, step.square(piece))) for board in (step.before, step.after))
    return stands_there(step.after, piece) and after > before


def unpins(step: Step, piece: str) -> bool:
    square, own = step.square(piece), chess.SquareSet(step.before.occupied_co[step.side])
    return any(stands_between(step.before, square, back, not step.side) for back in own if back != square)


def breaks_shelter(step: Step) -> bool:
    shelter = chess.BB_KING_ATTACKS[step.their_king] & step.before.pawns & step.before.occupied_co[not step.side]
    return step.comes(lambda board: shelter & ~(board.pawns & board.occupied_co[not step.side]))


def strikes_near_king(step: Step) -> bool:
    struck = step.after.attacks(step.to) & step.after.pieces(chess.PAWN, not step.side)
    return step.piece == chess.PAWN and any(chess.square_distance(pawn, step.their_king) <= 3 for pawn in struck)


def is_outpost(step: Step) -> bool:
    beside = (pawn for pawn in step.after.pieces(chess.PAWN, not step.side) if abs(pawn % 8 - step.to % 8) == 1)
    return step.piece == chess.KNIGHT and all(rank_for(step.side, pawn) <= rank_for(step.side, step.to) for pawn in beside)


def has_opposite_bishops(board: chess.Board) -> bool:
    return sorted(bishop_colours(board, chess.WHITE) + bishop_colours(board, chess.BLACK)) == [0, 1]


def is_passed(step: Step, square: str) -> bool:
    return any(chess.parse_square(square) in passed_pawns(step.after, side) for side in chess.COLORS)


def promotes(step: Step, file: str) -> bool:
    """Where the review gives no line, the side must at least have a pawn on that file."""
    if len(step.rest) > 1:
        return any("=" in san and san[0] == file for san in step.rest[1::2])
    return any(chess.square_name(pawn)[0] == file for pawn in step.after.pieces(chess.PAWN, step.side))


def is_isolated(board: chess.Board, side: chess.Color, square: chess.Square) -> bool:
    pawns = board.pieces(chess.PAWN, side)
    return square in pawns and all(abs(pawn % 8 - square % 8) != 1 for pawn in pawns)


def takes_bishop_pair(step: Step, reached: Iterable[chess.Square]) -> bool:
    theirs, own = (step.before.pieces(chess.BISHOP, side) for side in (not step.side, step.side))
    return step.piece == chess.KNIGHT and len(theirs) > 1 and len(own) > 1 and any(square in theirs for square in reached)


def count_pieces(board: chess.Board, side: chess.Color) -> int:
    return chess.popcount(board.occupied_co[side] & ~board.pawns)


def trades_queens(step: Step) -> bool:
    return step.comes(lambda board: not board.queens)


def trades(step: Step, given: str | None, taken: str | None, both: str | None) -> bool:
    """The move takes one piece, and the other can be taken next."""
    victims = (step.after.piece_type_at(move.to_square) for move in step.after.generate_legal_captures())
    is_given = any(chess.PIECE_NAMES[victim or 0] == (given or both) for victim in victims)
    return is_given and chess.PIECE_NAMES[step.before.piece_type_at(step.to) or 0] == (taken or both)


def chases_into_trap(step: Step, piece: str, flight: str, push: str) -> bool:
    fled = played(step.after, step.after.san(chess.Move(step.square(piece), step.square(flight))))
    return step.attacks(piece) and Step(played(fled, push), []).has_no_safe_move(piece[:-2] + flight)


def hems_in(step: Step, pawn: str, bishop: str) -> bool:
    """The pawn cannot step forward, and stands on one of the bishop's diagonals."""
    is_blocked = step.square(pawn) - step.to == (8 if step.side else -8)
    return stands_there(step.after, f"{pawn} {bishop}") and is_blocked and step.square(pawn) in step.after.attacks(step.square(bishop))


def is_backed_by_a_rook(step: Step, file: str) -> bool:
    rooks = step.after.attackers(step.side, step.to) & step.after.pieces(chess.ROOK, step.side)
    return any(chess.square_name(rook)[0] == file == chess.square_name(step.to)[0] for rook in rooks)


PIECE = r"(the king|the \w+ on \w\d)"
SQUARE = r"([a-h][1-8])"
# The first pattern that fits is a deed's check. It is given the pattern's groups.
CHECKS: dict[str, Callable[..., object]] = {
    rf"takes {PIECE}, since ({MOVE}) fails to ({MOVE})": lambda step, piece, answer, win: step.takes(piece)
    and played(step.after, answer).peek().to_square == step.to
    and can_play(played(step.after, answer), win),
    rf"takes {PIECE}, uncovering an attack on {PIECE}": lambda step, piece, other: step.takes(piece)
    and step.is_uncovered(step.square(other)),
    "takes the king to safety": lambda step: step.before.is_castling(step.move),
    rf"takes {PIECE}(?: with check)? in return": lambda step, piece: step.takes(piece)
    and lead(step.after, step.side) == lead(Step(step.before, []).before, step.side),
    rf"takes {PIECE}(?: with check)?, which falls in any case": Step.takes,
    rf"takes {PIECE}(?: with check)?, though the piece comes back": lambda step, piece: step.takes(piece)
    and step.comes(lambda board: lead(board, step.side) <= lead(step.before, step.side) + 1),
    rf"takes {PIECE} en passant(?: with check)?": lambda step, pawn: step.before.is_en_passant(step.move) and stands_there(step.before, pawn),
    rf"takes {PIECE} with check": lambda step, piece: step.takes(piece) and step.after.is_check(),
    rf"(?:takes|trades off) {PIECE}": Step.takes,
    rf"takes back on {SQUARE}": lambda step, square: step.takes(square) and step.before.peek().to_square == step.to,
    rf"takes the \w+ that guards {SQUARE}": lambda step, prize: step.square(prize) in step.before.attacks(step.to),
    rf"draws the (\w+) away from guarding {SQUARE}": draws_away,
    r"gives the \w+ to (?:get at the king|open the centre while the king is still there)": lambda step: (
        step.before.piece_type_at(step.to) == chess.PAWN and step.after.is_attacked_by(not step.side, step.to)
    ),
    "promotes": lambda step: step.move.promotion,
    rf"unpins {PIECE}": unpins,
    r"saves the \w+": lambda step: step.before.is_attacked_by(not step.side, step.origin),
    rf"defends {PIECE}": defends,
    rf"stops ({MOVE})": stops,
    "blocks the check": lambda step: step.before.is_check() and step.piece != chess.KING,
    rf"drives {PIECE} to {SQUARE}, where ({MOVE}) would trap it": chases_into_trap,
    rf"(?:traps|attacks(?= the \w+ on \w\d, which has no safe square)) {PIECE}(?:, which has no safe square)?": lambda step, piece: step.attacks(piece) and step.has_no_safe_move(piece),
    rf"attacks {PIECE} and {PIECE} behind it": Step.is_before,
    rf"shuts in {PIECE}": Step.has_no_safe_move,
    rf"blocks {PIECE}, hemming in {PIECE}": hems_in,
    rf"strikes at {PIECE}(?: and {PIECE})?, to open the (\w)-file for the rook": lambda step, pawn, other, file: (
        step.attacks(pawn, other or pawn) and is_backed_by_a_rook(step, file)
    ),
    rf"(?:attacks both|forks|strikes at) {PIECE} and {PIECE}": Step.attacks,
    rf"attacks {PIECE} while {PIECE} hangs": Step.attacks,
    rf"(?:attacks|pins) {PIECE}, which guards {PIECE}": guards,
    r"(?:attacks|piles up on|strikes at) the pinned (\w+ on \w\d)": lambda step, piece: step.attacks(f"the {piece}")
    and step.is_pinned(step.square(piece)),
    rf"drives {PIECE} off to {SQUARE}": lambda step, piece, to: step.attacks(piece)
    and chess.Move(step.square(piece), step.square(to)) in step.after.legal_moves,
    rf"(?:attacks|gains time on|drives off|strikes at|challenges) {PIECE}": Step.attacks,
    rf"(?:pins|skewers) {PIECE} (?:against|and) {PIECE}": Step.is_before,
    rf"pins the \w+ that blocks on {SQUARE}": lambda step, square: step.after.is_check()
    and any(step.square(square) in chess.SquareSet.between(by, step.their_king) for by in step.after.checkers()),
    rf"uncovers an attack on {PIECE}(?:, hitting {PIECE} too)?": lambda step, piece, other: step.attacks(other or piece)
    and step.is_uncovered(step.square(piece)),
    rf"uncovers a check from {PIECE}, hitting {PIECE} too": lambda step, checker, other: step.attacks(other)
    and step.square(checker) in step.after.checkers(),
    rf"sets up a discovered check from {PIECE}": lambda step, checker: step.to
    in chess.SquareSet.between(step.square(checker), step.their_king),
    rf"lines up against {PIECE}, behind {PIECE}": lambda step, queen, front: stands_between(
        step.after, step.square(front), step.square(queen), step.side
    ),
    rf"threatens ({MOVE})(?: and mate)?": threatens,
    "leads to a perpetual check": lambda step: step.checks(1, 1),
    "starts a run of checks that holds the game": lambda step: step.checks(0, 4) and lead(step.before, step.side) < 0,
    "starts a windmill of discovered checks": lambda step: step.checks(0, 3)
    and sum(board.is_check() and board.peek().to_square not in board.checkers() for board in step.soon())
    >= min(2, len(step.rest) // 4),
    "starts a hunt of the king": lambda step: step.checks(0, 3),
    rf"starts a run of checks that picks up {PIECE}": lambda step, piece: step.checks(0, 3)
    and step.comes(
        lambda board: board.is_check()
        and board.peek().to_square == step.square(piece)
        and lead(board, step.side) > lead(step.before, step.side)
    ),
    "leads to stalemate": lambda step: len(step.rest) not in range(1, 8) or step.comes(chess.Board.is_stalemate),
    "uses the weak back rank": lambda step: step.to in step.after.checkers()
    and rank_for(step.side, step.to) == rank_for(step.side, step.their_king) == 8
    and all(move.from_square != step.their_king for move in step.after.legal_moves),
    "keeps the king from castling": lambda step: step.after.is_check() and step.after.has_castling_rights(not step.side),
    "breaks up the pawns in front of the king": breaks_shelter,
    "opens lines against the king|opens the centre while the king is still there": strikes_near_king,
    r"gets at the king along the (\w)-file": lambda step, file: chess.square_name(step.their_king)[0] == file
    and chess.square_name(step.to)[0] == file,
    r"brings the \w+ into the attack on the king": lambda step: step.to in besiegers(step.after, step.side),
    r"leaves a pawn ending that (?:\w+ wins|favours \w+|\w+ holds)": lambda step: step.comes(
        lambda board: board.occupied == board.pawns | board.kings
    ),
    "leaves bishops of opposite colours, where an advantage is hard to win with": lambda step: step.comes(has_opposite_bishops),
    "trades off the attacking queen|trades queens and takes the pressure off": trades_queens,
    r"trades queens, with \w+ ahead in material": lambda step: step.comes(lambda board: not board.queens and lead(board, step.side) > 0),
    r"simplifies, with \w+ ahead in material": simplifies,
    r"trades (?:a (\w+) for a (\w+)|(\w+)s)": trades,
    rf"leaves an isolated pawn on {SQUARE}": lambda step, square: step.comes(
        lambda board: is_isolated(board, not step.side, step.square(square))
    ),
    "wins the bishop pair": lambda step: takes_bishop_pair(step, [step.to]) and step.before.is_capture(step.move),
    "goes after the bishop pair": lambda step: takes_bishop_pair(step, step.after.attacks(step.to)),
    r"leaves (?:weak )?doubled pawns on the (\w)-file": lambda step, file: step.comes(
        lambda board: has_doubled_pawns(board, not step.side, file)
    ),
    r"runs with the passed (\w)-pawn, which promotes": promotes,
    r"runs with the passed \w-pawn|pushes the passed pawn on": lambda step: step.origin in passed_pawns(step.before, step.side),
    r"helps the (\w)-pawn to promote": promotes,
    "makes a passed pawn": lambda step: step.comes(
        lambda board: len(passed_pawns(board, step.side)) > len(passed_pawns(step.before, step.side))
    ),
    rf"(?:blockades|puts the rook behind) the passed pawn on {SQUARE}": lambda step, square: is_passed(step, square)
    and step.square(square) % 8 == step.to % 8,
    rf"brings the king nearer to the passed pawn on {SQUARE}": lambda step, square: is_passed(step, square)
    and step.nears(step.square(square)),
    rf"heads for {PIECE}": lambda step, pawn: stands_there(step.after, pawn) and step.nears(step.square(pawn)),
    "takes the opposition": lambda step: abs(step.to - step.their_king) in (2, 16),
    "brings the king towards the centre": lambda step: any(map(step.nears, chess.SquareSet(chess.BB_CENTER))),
    "brings the king in": lambda step: step.piece == chess.KING and rank_for(step.side, step.to) >= 5,
    "(?:brings the rook to|doubles the rooks on) the seventh rank": lambda step: step.piece == chess.ROOK
    and rank_for(step.side, step.to) == 7,
    r"(?:takes|contests|doubles the rooks on) the open (\w)-file": Step.is_on_open_file,
    "posts the knight where no pawn can drive it off": is_outpost,
    r"develops the \w+": lambda step: rank_for(step.side, step.origin) == 1,
}
DEEDS = [(re.compile(pattern), check) for pattern, check in CHECKS.items()]
