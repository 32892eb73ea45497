#!/usr/bin/env python3
"""Times a repertoire and a report: training.py BINARY REPERTOIRE SIDE GAMES PLAYER

Each figure is the median of several whole runs, by the wall clock and in processor time. Needs python-chess.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn

RUNS = 9
# A card that is always known has been answered on these days of its first year.
ANSWERED_ON = (0, 2, 13, 59, 222)
DAY = 86_400


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, command: list[str]) -> None:
    walls, processors = [], []
    for _ in range(RUNS):
        wall, processor = time.perf_counter(), processor_seconds()
        subprocess.run(
            command,
            check=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
        )
        walls.append(time.perf_counter() - wall)
        processors.append(processor_seconds() - processor)
    wall_ms, processor_ms = (
        1000 * statistics.median(times) for times in (walls, processors)
    )
    print(f"{name}: {wall_ms:.0f} ms, {processor_ms:.0f} ms of processor time")


def own_moves(repertoire: str, side: chess.Color) -> dict[str, str]:
    """The first move in each position in which the side is to move."""
    moves: dict[str, str] = {}
    with open(repertoire, encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            waiting: list[tuple[chess.pgn.GameNode, chess.Board]] = [
                (game, game.board())
            ]
            while waiting:
                node, board = waiting.pop()
                for child in node.variations:
                    if board.turn == side:
                        moves.setdefault(board.epd(), child.move.uci())
                    after = board.copy(stack=False)
                    after.push(child.move)
                    waiting.append((child, after))
    return moves


def write_log(path: Path, moves: dict[str, str]) -> int:
    start = int(time.time()) - 365 * DAY
    answers = [
        {
            "version": 1,
            "time": start + day * DAY,
            "zone": 0,
            "position": position,
            "moves": [move],
            "grade": "right",
        }
        for day in ANSWERED_ON
        for position, move in moves.items()
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(answer) + "\n" for answer in answers))
    return len(answers)


def main(binary: str, repertoire: str, side: str, games: str, player: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            {
                f"XDG_{kind}_HOME": f"{home}/{kind}"
                for kind in ("CONFIG", "STATE", "CACHE", "DATA")
            }
        )
        train = [binary, "train", repertoire, "--side", side]
        # With no input, plain mode shows the first card and ends.
        first_card, status = [*train, "--plain"], [*train, "--status", "--json"]
        measure("The first card of a new repertoire", first_card)
        color = chess.WHITE if side == "white" else chess.BLACK
        answers = write_log(
            Path(home, "DATA/plyback/answers.jsonl"), own_moves(repertoire, color)
        )
        counts = json.loads(
            subprocess.run(status, check=True, capture_output=True, timeout=120).stdout
        )
        measure(
            f"The same after {answers} answers ({counts['cards']} cards, {counts['new']} new)",
            status,
        )
        measure(
            "A report without an engine", [binary, "report", games, "--player", player]
        )


if __name__ == "__main__":
    if len(sys.argv) != 6:
        sys.exit(__doc__)
    main(*sys.argv[1:])
