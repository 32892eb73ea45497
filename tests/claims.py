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

import checklist
import chess
import chess.pgn
from claims_board import Move, lead, stands_there, takes_back, worth
from claims_causes import accounts, faults
from claims_praise import praises

MATE = re.compile(r"(allows|misses|ends in) (?:a \S+ )?mate in (\d+)")
MATERIAL = re.compile(r"(loses|misses the chance to win)(?: back)? ([^:]+):")
PROMOTION = re.compile(r"(lets a pawn|misses the chance to) promote")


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
        if takes_back(before, move["san"]) and not verb.startswith("misses"):
            gains.append(lead(end, winner) - lead(start, winner))
        is_as_counted = words.startswith("material") or worth(taken) - worth(given) in gains
        yield "material", gains[-1] > 0 and is_as_counted and stands_there(start, words)
    for verb in PROMOTION.findall(move["why"]):
        _, end, winner = played_out(before, move, verb)
        promotes = any(played.promotion for played in end.move_stack[::2])
        yield "promotion", promotes and lead(end, winner) > lead(before, winner)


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
            tests = (claims, faults, accounts) if move["verdict"] else (praises,) if "praise" in move else ()
            for kind, holds in (found for test in tests for found in test(board, move)):
                seen[kind] += 1
                if not holds:
                    seen["false"] += 1
                    print(kind, board.fen(), move)
            board.push_san(move["san"])
    print(dict(seen))
    checks = {
        "every error has a sentence": seen["unexplained"] == 0,
        "mates and material were claimed": seen["mate"] > 0 and seen["material"] > seen["errors"] / 5,
        "each common kind was claimed": all(seen[kind] for kind in ("fault", "deed", "praise")),
        "four in five mistakes and blunders have a cause": seen["grave with a cause"] >= 0.8 * seen["grave"],
        "every claim holds at the end of its line": seen["false"] == 0,
    }
    return checklist.report("claims", checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 4 else __doc__)
