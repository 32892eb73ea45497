#!/usr/bin/env python3
"""Compare the built-in engine's scores with Stockfish's: scale.py PLYBACK STOCKFISH GAMES.pgn [POSITIONS]

Takes one position from each game, mostly ones where a side leads, since errors are judged there. If the two means of
a band differ, move the marks in src/engine/builtin/chess/scale.rs. Needs python-chess.
"""
import itertools
import math
import random
import statistics
import sys
from collections.abc import Iterator
from typing import NamedTuple, TextIO

import chess
import chess.pgn
from chess.engine import INFO_SCORE, Limit, SimpleEngine

OPENING_PLIES = 12
GLANCE_NODES, OUR_NODES, STOCKFISH_NODES = 3000, 100_000, 200_000
LEVEL_CENTIPAWNS, DECIDED_CENTIPAWNS = 60, 900
SHARE_OF_LEVEL_POSITIONS_SKIPPED = 0.6
BANDS = [0, 100, 200, 300, 450, 600, 3000]


class Scores(NamedTuple):
    """For the side that leads, as the built-in engine sees it."""

    ours: int
    stockfish: int


def centipawns(engine: SimpleEngine, board: chess.Board, nodes: int) -> int | None:
    """For White; none for a mate."""
    return engine.analyse(board, Limit(nodes=nodes), info=INFO_SCORE)["score"].white().score()


def positions(games: TextIO, stockfish: SimpleEngine) -> Iterator[chess.Board]:
    rng = random.Random(1)
    while (game := chess.pgn.read_game(games)) is not None:
        nodes = list(game.mainline())[OPENING_PLIES:-1]
        if not nodes:
            continue
        board = rng.choice(nodes).board()
        glance = centipawns(stockfish, board, GLANCE_NODES)
        if glance is None or abs(glance) > DECIDED_CENTIPAWNS:
            continue
        if abs(glance) >= LEVEL_CENTIPAWNS or rng.random() >= SHARE_OF_LEVEL_POSITIONS_SKIPPED:
            yield board


def win_percent(score: int) -> float:
    return 100 / (1 + math.exp(-0.00368208 * score))


def report(scores: list[Scores]) -> None:
    for low, high in itertools.pairwise(BANDS):
        band = [pair for pair in scores if low <= pair.ours < high]
        if band:
            ours = statistics.mean(pair.ours for pair in band)
            theirs = statistics.mean(pair.stockfish for pair in band)
            print(f"{low} to {high}: {len(band)} positions, ours {ours:.0f}, Stockfish's {theirs:.0f}")
    difference = statistics.mean(abs(win_percent(pair.ours) - win_percent(pair.stockfish)) for pair in scores)
    print(f"mean difference {difference:.1f} points of Win%, over {len(scores)} positions")


def main(plyback: str, stockfish_path: str, games_path: str, count: str = "200") -> None:
    scores = []
    with (
        SimpleEngine.popen_uci([plyback, "uci"]) as builtin,
        SimpleEngine.popen_uci(stockfish_path) as stockfish,
        open(games_path, encoding="utf-8", errors="replace") as games,
    ):
        for board in itertools.islice(positions(games, stockfish), int(count)):
            ours = centipawns(builtin, board, OUR_NODES)
            theirs = centipawns(stockfish, board, STOCKFISH_NODES)
            if ours is not None and theirs is not None:
                scores.append(Scores(abs(ours), theirs if ours >= 0 else -theirs))
    report(scores)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
