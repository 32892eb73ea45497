"""Facts of a board that the checks of a review's sentences share."""

import re
from typing import Any

import chess

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}
PIECES = re.compile(r"(\w+) (pawn|knight|bishop|rook|queen)s?(?: on ([a-h][1-8]))?")
MOVE = r"(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?"
LINE = rf"\d+\.+ {MOVE}(?: (?:\d+\. )?{MOVE})*"

Move = dict[str, Any]


def points(board: chess.Board, side: chess.Color) -> int:
    return sum(VALUES[chess.piece_name(piece.piece_type)] for piece in board.piece_map().values() if piece.color == side)


def lead(board: chess.Board, side: chess.Color) -> int:
    return points(board, side) - points(board, not side)


def worth(words: str) -> int:
    return sum((COUNTS.get(count) or int(count)) * VALUES[name] for count, name, _ in PIECES.findall(words))


def stands_there(board: chess.Board, words: str) -> bool:
    placed = [(name, chess.parse_square(square)) for _, name, square in PIECES.findall(words) if square]
    return all(chess.PIECE_NAMES[board.piece_type_at(square) or 0] == name for name, square in placed)


def played(start: chess.Board, line: str) -> chess.Board:
    board = start.copy()
    for san in re.findall(MOVE, line):
        board.push_san(san)
    return board


def passed(board: chess.Board) -> chess.Board:
    free = board.copy()
    free.push(chess.Move.null())
    return free


def takes_back(board: chess.Board, san: str) -> bool:
    """Whether the move takes the piece that has just captured, or a piece like the one that was taken."""
    if not board.move_stack:
        return False
    earlier, move = board.copy(), board.parse_san(san)
    last = earlier.pop()
    taken = [VALUES[chess.piece_name(at.piece_type_at(by.to_square) or chess.PAWN)] for at, by in ((earlier, last), (board, move))]
    is_an_answer = move.to_square == last.to_square or taken[0] == taken[1] > 1
    return board.is_capture(move) and earlier.is_capture(last) and is_an_answer


def can_play(board: chess.Board, san: str) -> bool:
    return san.rstrip("+#") in (board.san(move).rstrip("+#") for move in board.legal_moves)


def square_of(board: chess.Board, words: str, side: chess.Color) -> chess.Square:
    """Of "the knight on e5", or of a side's "the king"."""
    return board.king(side) or 0 if words == "the king" else chess.parse_square(words[-2:])


def stands_between(board: chess.Board, front: chess.Square, back: chess.Square, side: chess.Color) -> bool:
    """Whether a piece of the side would bear on `back`, but for the piece on `front`."""
    without = board.copy(stack=False)
    without.remove_piece_at(front)
    return bool(without.attackers(side, back) - board.attackers(side, back))


def has_doubled_pawns(board: chess.Board, side: chess.Color, file: str) -> bool:
    return len(board.pieces(chess.PAWN, side) & chess.BB_FILES[chess.FILE_NAMES.index(file)]) > 1


def passed_pawns(board: chess.Board, side: chess.Color) -> list[chess.Square]:
    def stops(enemy: chess.Square, pawn: chess.Square) -> bool:
        return (enemy // 8 - pawn // 8) * (1 if side else -1) > 0 and abs(enemy % 8 - pawn % 8) <= 1

    enemies = board.pieces(chess.PAWN, not side)
    return [pawn for pawn in board.pieces(chess.PAWN, side) if not any(stops(enemy, pawn) for enemy in enemies)]


def rank_for(side: chess.Color, square: chess.Square) -> int:
    """From 1, as that side counts."""
    return chess.square_rank(square) + 1 if side else 8 - chess.square_rank(square)


def bishop_colours(board: chess.Board, side: chess.Color) -> list[int]:
    return [(square // 8 + square) % 2 for square in board.pieces(chess.BISHOP, side)]


def besiegers(board: chess.Board, side: chess.Color) -> chess.SquareSet:
    """The side's pieces that bear on the squares around the other king."""
    around = chess.SquareSet(chess.BB_KING_ATTACKS[board.king(not side) or 0])
    return chess.SquareSet(piece for square in around for piece in board.attackers(side, square))
