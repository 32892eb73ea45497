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
from collections.abc import Iterator
from typing import Any

import checklist
import chess
import chess.pgn

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}
MATE = re.compile(r"(allows|misses) (?:a \S+ )?mate in (\d+)")
MATERIAL = re.compile(r"(loses|misses the chance to win)(?: back)? ([^:]+):")
PROMOTION = re.compile(r"(lets a pawn|misses the chance to) promote")
PIECES = re.compile(r"(\w+) (pawn|knight|bishop|rook|queen)s?(?: on ([a-h][1-8]))?")
MOVE = r"[KQRBNOa-h][\w=+#-]*"
DUTY = re.compile(r"[Tt]he \w+ on (\w\d) was (guarding|shielding the king from a check on|shielding) (?:the \w+ on )?(\w\d)")
ATTACKED = re.compile(r"The \w+ on (\w\d) was already under attack")
THREAT = re.compile(rf"was threatening ({MOVE})")
AFTER = re.compile(r"After (\d.*?) (the .*?) (are both attacked|has no safe square|is attacked)")
BETTER = re.compile(rf"(?:^|Instead, )({MOVE}) (?:was stronger, since it |[\w +#]*? and )?(attacks|pins) ([^:,.]*)")
COSTS = re.compile(r"(costs|gains) ([\w ]+?) in the engine's line: (.*?[a-hO=][\w+#]*)\.(?: |$)")
MATING = re.compile(rf"The king is in danger: (.*?) threatens ({MOVE})")
DOUBLED = re.compile(r"doubled pawns on the (\w)-file")
DEED = r"(takes|attacks both|attacks|pins|traps|uncovers an attack on|threatens) ([^.,]*)"
ALLOWED = re.compile(rf"(?:Now|and now) (\d.*?) {DEED}")
MISSED = re.compile(rf"This misses (\d.*?), which {DEED}")
THREATENED = re.compile(rf"was threatening ({MOVE}), which {DEED}")
SPOILS = re.compile(rf"({MOVE}) (?:would have taken|first takes) ([^.]*)")
MET = re.compile(rf"After ({MOVE}), ({MOVE}) is met by ({MOVE})")
CHECKS = re.compile(r"open to checks: (\d+\.+ \S+)")
CHASED = re.compile(rf"This costs time: \d+\.+ ({MOVE}) .*?by attacking ([^.]*)")
AT_HOME = re.compile(r"while (the .*?) are still at home")
ACTIVE = re.compile(rf"({MOVE}) was more active: it (takes the open|brings the rook to the seventh|strikes at) ([^.]*)")
CASTLED = re.compile(r"The king stays in the centre, where (O-O(?:-O)?)")
NEARER = re.compile(rf"The king was needed: ({MOVE}) (?:heads for|keeps nearer to) the (?:passed )?pawn on (\w\d)")
QUEENS_OFF = re.compile(r"[Tt]he trade (\d.*?) takes the queens off")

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
        yield "material", gains[0] > 0 and worth(taken) - worth(given) in gains and stands_there(start, words)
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
    for line, mate in MATING.findall(why):
        yield "threat", is_threat(played(after, line), mate)
    for san in THREAT.findall(why):
        yield "threat", is_threat(before, san)
    for line, words, _ in AFTER.findall(why):
        yield "attack", all_attacked(played(after, line), words)
    for san, _, words in BETTER.findall(why):
        yield "attack", san == move["best"] and all_attacked(played(before, san), words.partition(" against ")[0])
    for verb, words, line in COSTS.findall(why):
        side = before.turn == (verb == "gains")
        taken, _, given = words.partition(" for ")
        end = played(before if verb == "gains" else after, line)
        yield "material", lead(end, side) - lead(before, side) == worth(taken) - worth(given)
    for file in DOUBLED.findall(why):
        boards = [played(after, " ".join(move["refutation"][:plies])) for plies in range(len(move["refutation"]) + 1)]
        on_file = chess.BB_FILES[chess.FILE_NAMES.index(file)]
        yield "structure", any(len(board.pieces(chess.PAWN, before.turn) & on_file) > 1 for board in boards)


def does(start: chess.Board, line: str, deed: str, words: str) -> bool:
    """Whether the last move of a line does what is said of it."""
    end = played(start, line)
    if deed == "takes":
        last = end.pop()
        is_check_right = "with check" not in words or end.gives_check(last)
        return stands_there(end, words) and chess.square_name(last.to_square) in words and is_check_right
    if deed == "threatens":
        threat = re.match(MOVE, words)
        return threat is None or is_threat(end, threat[0])
    return all_attacked(end, words.partition(" against ")[0])


def threats(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """The same for what the opponent or the better move takes and threatens."""
    why, after, passed = move["why"], played(before, move["san"]), before.copy(stack=False)
    passed.push(chess.Move.null())
    for pattern, start in ((ALLOWED, after), (MISSED, before), (THREATENED, passed)):
        for line, deed, words in pattern.findall(why):
            yield "deed", does(start, line, deed, words)
    for san, words in SPOILS.findall(why):
        yield "deed", san == move["best"] and does(before, san, "takes", words)
    for best, reply, answer in MET.findall(why):
        moves = played(before, f"{best} {reply} {answer}").move_stack
        yield "parry", best == move["best"] and moves[1].to_square == moves[2].to_square


def positional(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """The same for time, activity, the king and trades."""
    why, after = move["why"], played(before, move["san"])
    for line in CHECKS.findall(why):
        yield "king", played(after, line).is_check()
    for san in CASTLED.findall(why):
        yield "king", san == move["best"].rstrip("+") and after.king(before.turn) == before.king(before.turn)
    for san, words in CHASED.findall(why):
        yield "time", all_attacked(played(after, san), words)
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
    for line in QUEENS_OFF.findall(why):
        starts_with_the_move = line.split()[1] == move["san"]
        yield "trade", not played(before if starts_with_the_move else after, line).queens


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
        "each common kind was claimed": all(seen[kind] for kind in ("duty", "threat", "attack", "deed", "parry")),
        "four in five mistakes and blunders have a cause": seen["grave with a cause"] >= 0.8 * seen["grave"],
        "every claim holds at the end of its line": seen["false"] == 0,
    }
    return checklist.report("claims", checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 4 else __doc__)
