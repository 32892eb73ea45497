#!/usr/bin/env python3
"""Review real games, and check each claim of the review: claims.py BINARY GAMES COUNT [REVIEW FLAGS]

The claims are read from the sentences, and checked on python-chess's board.
"""

import io
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import checklist
import chess
import chess.pgn

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}
MATE = re.compile(r"(allows|misses|hastens the end, with) (?:a \S+ )?mate in (\d+)")
MATERIAL = re.compile(r"(loses|misses the chance to win)(?: back)? ([^:]+):")
PROMOTION = re.compile(r"(lets a pawn|misses the chance to) promote")
PIECES = re.compile(r"(\w+) (pawn|knight|bishop|rook|queen)s?(?: on ([a-h][1-8]))?")
MOVE = r"(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?"
LINE = rf"\d+\.+ {MOVE}(?: (?:\d+\. )?{MOVE})*"
DUTY = re.compile(r"[Tt]he \w+ on (\w\d) was (guarding|shielding the king from a check on|shielding) (?:the \w+ on )?(\w\d)")
ATTACKED = re.compile(r"The \w+ on (\w\d) was already under attack")
THREAT = re.compile(rf"was threatening ({MOVE})")
BETTER = re.compile(rf"Instead, ({MOVE}) (?:[\w +#]*? and )?(attacks|pins) ([^:,.]*)")
COSTS = re.compile(rf"(costs|gains) ([\w ]+?) in the engine's line: ({LINE})")
DOUBLED = re.compile(r"leaves doubled pawns on the (\w)-file")
SPOILS = re.compile(rf"({MOVE}) (?:would have taken|first takes) ([^.]*)")
MET = re.compile(rf"After ({MOVE}), ({MOVE}) is met by ({MOVE})")
FAILS = re.compile(rf"Taking back with ({MOVE}) fails to ({LINE})")
AT_HOME = re.compile(r"(?:while|with) (the .*?) (?:are |is )?still at home")
ACTIVE = re.compile(rf"({MOVE}) was more active: it (takes the open|brings the rook to the seventh|strikes at) ([^.]*)")
CASTLED = re.compile(r"The king stays in the centre, where (O-O(?:-O)?)")
NEARER = re.compile(rf"The king was needed: ({MOVE}) (?:heads for|keeps nearer to) the (?:passed )?pawn on (\w\d)")
QUEENS_OFF = re.compile(rf"(?:This trade|The trade ({LINE})) takes the queens off")
DRIVEN = re.compile(r"only drives (the \w+ on \w\d) to (\w\d), where it bears on ([^.]*)")
ENDINGS = re.compile(rf"(misses a|allows a|lets the last) [^:]*?(perpetual check|pawn ending): ({LINE})")
RUNNER = re.compile(r"passed pawn on (\w\d)")

Move = dict[str, Any]


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(VALUES[chess.piece_name(piece.piece_type)] * (1 if piece.color == side else -1) for piece in pieces)


def worth(words: str) -> int:
    return sum((COUNTS.get(count) or int(count)) * VALUES[name] for count, name, _ in PIECES.findall(words))


def played_out(before: chess.Board, move: Move, verb: str) -> tuple[chess.Board, chess.Board, chess.Color]:
    """The line's first and last boards, and the side that gains by it."""
    start = before.copy(stack=False)
    is_missed = verb.startswith("misses")
    if not is_missed:
        start.push_san(move["san"])
    end = start.copy(stack=False)
    for san in move["missed" if is_missed else "refutation"]:
        end.push_san(san)
    return start, end, start.turn


def stands_there(board: chess.Board, words: str) -> bool:
    placed = [(name, chess.parse_square(square)) for _, name, square in PIECES.findall(words) if square]
    return all(chess.PIECE_NAMES[board.piece_type_at(square) or 0] == name for name, square in placed)


def claims(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """Each claim's kind, and whether it holds."""
    for verb, moves in MATE.findall(move["why"]):
        _, end, winner = played_out(before, move, verb)
        yield "mate", end.is_checkmate() and end.turn != winner and len(end.move_stack) == 2 * int(moves) - 1
    for verb, words in MATERIAL.findall(move["why"]):
        start, end, winner = played_out(before, move, verb)
        taken, _, given = words.partition(" for ")
        gains = [lead(end, winner) - lead(before, winner)]
        # A move that takes back ends an earlier exchange, so the count may start after it.
        if before.move_stack and before.peek().to_square == before.parse_san(move["san"]).to_square:
            gains.append(lead(end, winner) - lead(start, winner))
        is_as_counted = words.startswith("material") or worth(taken) - worth(given) in gains
        yield "material", gains[0] > 0 and is_as_counted and stands_there(start, words)
    for verb in PROMOTION.findall(move["why"]):
        _, end, winner = played_out(before, move, verb)
        promotes = any(played.promotion for played in end.move_stack[::2])
        yield "promotion", promotes and lead(end, winner) > lead(before, winner)


def played(start: chess.Board, line: str) -> chess.Board:
    board = start.copy(stack=False)
    for san in re.findall(MOVE, line):
        board.push_san(san)
    return board


def all_attacked(board: chess.Board, words: str) -> bool:
    """Whether the pieces stand where the words say, and the side that has just moved attacks them."""
    squares = [chess.parse_square(square) for *_, square in PIECES.findall(words) if square]
    return stands_there(board, words) and all(board.is_attacked_by(not board.turn, square) for square in squares)


def is_threat(before: chess.Board, san: str) -> bool:
    passed = before.copy(stack=False)
    passed.push(chess.Move.null())
    return san in map(passed.san, passed.legal_moves)


def had_duty(before: chess.Board, piece: chess.Square, duty: str, square: chess.Square) -> bool:
    if duty == "guarding":
        return square in before.attacks(piece)
    others = [before.king(before.turn) or 0] if "king" in duty else chess.SquareSet(before.occupied_co[not before.turn])
    return any(piece in chess.SquareSet.between(other, square) for other in others)


def causes(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """The same for what is said of the cause and the cure."""
    why, after = move["why"], played(before, move["san"])
    for piece, duty, square in DUTY.findall(why):
        has_moved = before.parse_san(move["san"]).from_square == chess.parse_square(piece)
        yield "duty", has_moved and had_duty(before, chess.parse_square(piece), duty, chess.parse_square(square))
    for square in map(chess.parse_square, ATTACKED.findall(why)):
        yield "threat", before.color_at(square) == before.turn and before.is_attacked_by(not before.turn, square)
    for san in THREAT.findall(why):
        yield "threat", is_threat(before, san)
    for san, _, words in BETTER.findall(why):
        yield "attack", san == move["best"] and all_attacked(played(before, san), words.partition(" against ")[0])
    for verb, words, line in COSTS.findall(why):
        side = before.turn == (verb == "gains")
        taken, _, given = words.partition(" for ")
        end = played(before if verb == "gains" else after, line)
        yield "material", lead(end, side) - lead(before, side) == worth(taken) - worth(given)
    for file in DOUBLED.findall(why):
        boards = [played(after, " ".join(move["refutation"][:plies])) for plies in range(len(move["refutation"]) + 1)]
        yield "structure", any(has_doubled_pawns(board, before.turn, file) for board in boards)


def last_move(end: chess.Board) -> tuple[chess.Board, chess.Move]:
    start = end.copy()
    return start, start.pop()


def takes(end: chess.Board, words: str) -> bool:
    start, last = last_move(end)
    guarded = re.search(r"that guards (\w\d)", words)
    if guarded:
        return start.is_capture(last) and chess.parse_square(guarded[1]) in start.attacks(last.to_square)
    is_there = "undefended" in words or chess.square_name(last.to_square) in words
    return start.is_capture(last) and stands_there(start, words) and is_there and ("with check" not in words or end.is_check())


def attacks(end: chess.Board, words: str) -> bool:
    return all_attacked(end, re.split(" against | by | and threatens ", words)[0])


def threatens(end: chess.Board, words: str) -> bool:
    threat = re.search(MOVE, words)
    return threat is not None and is_threat(end, threat[0])


def shuts_in(end: chess.Board, words: str) -> bool:
    square = chess.parse_square(words[-2:])
    flights = (move for move in end.legal_moves if move.from_square == square)
    return stands_there(end, words) and all(end.is_attacked_by(not end.turn, move.to_square) for move in flights)


def drives_guard(end: chess.Board, words: str) -> bool:
    """The words are such as "the bishop that guards f4"."""
    guards = end.attackers(end.turn, chess.parse_square(words[-2:]))
    named = (guard for guard in guards if chess.PIECE_NAMES[end.piece_type_at(guard) or 0] == words.split()[1])
    return any(end.is_attacked_by(not end.turn, guard) for guard in named)


def has_doubled_pawns(board: chess.Board, side: chess.Color, file: str) -> bool:
    return len(board.pieces(chess.PAWN, side) & chess.BB_FILES[chess.FILE_NAMES.index(file)]) > 1


def opens_king(end: chess.Board, _: str) -> bool:
    """Whether a pawn beside a king has gone, or must now take back."""
    start = end.root()
    shelter = (chess.BB_KING_ATTACKS[start.king(side) or 0] & start.pawns & start.occupied_co[side] for side in chess.COLORS)
    capturers = [move.from_square for move in end.legal_moves if move.to_square == end.peek().to_square]
    pawns = (pawn for pawns in shelter for pawn in chess.SquareSet(pawns))
    return any(end.piece_at(pawn) != start.piece_at(pawn) or pawn in capturers for pawn in pawns)


# What a sentence says of a line's last move, and the test of that on the line's last board.
DEEDS: dict[str, Callable[[chess.Board, str], bool]] = {
    "takes": takes,
    "attacks both": attacks,
    "attacks": attacks,
    "checks and attacks": lambda end, words: end.is_check() and attacks(end, words),
    "pins": attacks,
    "traps": attacks,
    "uncovers an attack on": attacks,
    "meets it by attacking": attacks,
    "gains time by driving": attacks,
    "gains a move by attacking": attacks,
    "brings a piece out by attacking": attacks,
    "threatens": threatens,
    "shuts in": shuts_in,
    "drives away": drives_guard,
    "leaves weak doubled pawns on": lambda end, words: has_doubled_pawns(end, not end.turn, words[4]),
    "brings a piece out": lambda end, _: chess.square_rank(end.peek().from_square) == (7 if end.turn else 0),
    "brings the queen to the centre": lambda end, _: bool(end.queens & chess.BB_CENTER),
    "opens the": lambda end, words: not end.pieces(chess.PAWN, not end.turn) & chess.BB_FILES["abcdefgh".index(words[0])],
    "breaks open the king": opens_king,
    "breaks up the pawns in front of the king": opens_king,
    "keeps the king from castling": lambda end, _: not end.has_castling_rights(not end.turn),
    "trades off the attacking queen": lambda end, _: not end.queens,
    "only improves the king": lambda end, _: end.root().is_check() and end.king(not end.turn) == end.peek().to_square,
    "simply blocks it": lambda end, _: end.root().is_check() and end.king(not end.turn) != end.peek().to_square,
}
DEED = rf"({'|'.join(DEEDS)})((?: [^.,(]*)?)"
ALLOWED = re.compile(rf"(?:Now|and now|in danger:|wastes a move:|costs time:|, since) ({LINE}) {DEED}")
MISSED = re.compile(rf"(?:This|It also) misses ({LINE}), which {DEED}")
THREATENED = re.compile(rf"was threatening ({MOVE}), which now {DEED}")


def threats(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """The same for what the opponent or the better move takes and threatens."""
    why, after = move["why"], played(before, move["san"])
    for pattern, start in ((ALLOWED, after), (MISSED, before), (THREATENED, after)):
        for line, deed, words in pattern.findall(why):
            yield "deed", DEEDS[deed](played(start, line), words.strip())
    for san, words in SPOILS.findall(why):
        yield "deed", san == move["best"] and takes(played(before, san), words)
    for best, reply, answer in MET.findall(why):
        moves = played(before, f"{best} {reply} {answer}").move_stack
        yield "parry", best == move["best"] and moves[1].to_square == moves[2].to_square
    for recapture, line in FAILS.findall(why):
        is_missed = "misses" in why.partition("Taking back")[0]
        first = (before, move["best"]) if is_missed else (after, move["refutation"][0])
        moves = played(first[0], f"{first[1]} {recapture} {line}").move_stack
        yield "parry", moves[0].to_square == moves[1].to_square


def is_passed(board: chess.Board, pawn: chess.Square) -> bool:
    side = bool(board.color_at(pawn))
    ahead = (enemy for enemy in board.pieces(chess.PAWN, not side) if (enemy // 8 - pawn // 8) * (1 if side else -1) > 0)
    return board.piece_type_at(pawn) == chess.PAWN and all(abs(enemy % 8 - pawn % 8) > 1 for enemy in ahead)


def bishops(board: chess.Board, side: chess.Color) -> list[int]:
    """The colour of each one's square."""
    return [(square // 8 + square) % 2 for square in board.pieces(chess.BISHOP, side)]


# What is said of the move itself, and the test of that on its board and on the last one of its refutation.
FACTS: dict[str, Callable[[chess.Board, chess.Move, chess.Board], bool]] = {
    "Grabbing the pawn": lambda before, move, _: before.piece_type_at(move.to_square) == chess.PAWN,
    "The check wastes": lambda before, move, _: before.gives_check(move),
    "Taking back could wait": lambda before, move, _: before.peek().to_square == move.to_square,
    "before it has castled": lambda before, *_: before.king(before.turn) in (chess.E1, chess.E8),
    "while the king is still there": lambda before, *_: (before.king(before.turn) or 0) % 8 in (3, 4),
    "gives up the bishop pair": lambda before, _, end: len(bishops(end, before.turn)) < len(bishops(before, before.turn)),
    "bishops of opposite colours": lambda _, __, end: bishops(end, chess.WHITE) != bishops(end, chess.BLACK),
    "who has more material": lambda before, _, end: min(lead(before, before.turn), lead(end, before.turn)) < 0,
    "lets the passed pawn advance": lambda before, _, end: is_passed(end.root(), end.move_stack[0].from_square),
}


def positional(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """The same for time, activity, the king and trades."""
    why, after = move["why"], played(before, move["san"])
    for verb, kind, line in ENDINGS.findall(why):
        end = played(before if verb == "misses a" else after, line)
        checks = [played(end.root(), " ".join(re.findall(MOVE, line)[: ply + 1])) for ply in range(0, len(end.move_stack), 2)]
        is_of_pawns = end.occupied == end.pawns | end.kings
        yield "ending", is_of_pawns if kind == "pawn ending" else all(board.is_check() for board in checks)
    for square in map(chess.parse_square, RUNNER.findall(why)):
        yield "ending", is_passed(before, square)
    for san in CASTLED.findall(why):
        yield "king", san == move["best"].rstrip("+") and after.king(before.turn) == before.king(before.turn)
    for piece, square, targets in DRIVEN.findall(why):
        end = played(after, move["refutation"][0])
        has_gone = end.peek().uci() == piece[-2:] + square
        yield "time", all_attacked(after, piece) and has_gone and all_attacked(end, targets)
    for words in AT_HOME.findall(why):
        yield "time", stands_there(before, words) and stands_there(chess.Board(), words)
    for san, deed, words in ACTIVE.findall(why):
        end = played(before, san)
        square = end.peek().to_square
        holds = {
            "takes the open": not end.pawns & chess.BB_FILES[chess.square_file(square)],
            "brings the rook to the seventh": chess.square_rank(square) == (6 if before.turn else 1),
            "strikes at": all_attacked(end, words),
        }
        yield "activity", holds[deed]
    for san, pawn in NEARER.findall(why):
        kings = [board.king(before.turn) or 0 for board in (played(before, san), after)]
        better, worse = (chess.square_distance(king, chess.parse_square(pawn)) for king in kings)
        yield "ending", better < worse
    end = played(after, " ".join(move["refutation"]))
    for words, is_true in FACTS.items():
        if words in why:
            yield "fact", is_true(before, before.parse_san(move["san"]), end)
    for line in QUEENS_OFF.findall(why):
        yield "trade", not played(after, line or " ".join(move["refutation"])).queens


def main(binary: str, games: str, count: str, *flags: str) -> int:
    def output(*args: str) -> str:
        command = [binary, *args, games, "--game", f"1-{count}"]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=3000).stdout

    pgn = io.StringIO(output("export"))
    seen: Counter[str] = Counter()
    for line in output("review", "--json", *flags).splitlines():
        game = chess.pgn.read_game(pgn)
        assert game is not None
        board = game.board()
        for move in json.loads(line)["moves"]:
            if move["verdict"]:
                seen["errors"] += 1
                seen["unexplained"] += not move["why"]
                is_grave = move["verdict"] != "inaccuracy"
                seen["grave"] += is_grave
                seen["grave with a cause"] += is_grave and move["cause"] is not None
                for kind, holds in (found for test in (claims, causes, threats, positional) for found in test(board, move)):
                    seen[kind] += 1
                    if not holds:
                        seen["false"] += 1
                        print(board.fen(), move)
            board.push_san(move["san"])
    print(dict(seen))
    checks = {
        "every error has a sentence": seen["unexplained"] == 0,
        "mates and material were claimed": seen["mate"] > 0 and seen["material"] > seen["errors"] / 5,
        "each common kind was claimed": all(seen[kind] for kind in ("duty", "threat", "deed", "parry")),
        "four in five mistakes and blunders have a cause": seen["grave with a cause"] >= 0.8 * seen["grave"],
        "every claim holds at the end of its line": seen["false"] == 0,
    }
    return checklist.report("claims", checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 4 else __doc__)
