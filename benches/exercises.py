#!/usr/bin/env python3
"""Hold exercises against a deeper search: exercises.py ENGINE EXERCISES.pgn NODES [COUNT]

An exercise holds if each of the solver's moves mates at once, or is the engine's choice and leads the next best by
35 points of Win%. Needs python-chess.
"""

import math
import sys
from pathlib import Path

import chess
import chess.engine
import chess.pgn

LEAST_LEAD = 35


def win_percent(score: chess.engine.PovScore) -> float:
    centipawns = max(-1000, min(1000, score.relative.score(mate_score=100_000)))
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def lead(engine: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move, nodes: int) -> float:
    """By how much the move leads all others; nothing or less if it is not the best."""
    after = board.copy()
    after.push(move)
    if after.is_checkmate() or board.legal_moves.count() == 1:
        return math.inf
    best, second = engine.analyse(board, chess.engine.Limit(nodes=nodes), multipv=2, game=object())
    return win_percent(best["score"]) - win_percent(second["score"]) if best["pv"][0] == move else 0


def least_lead(engine: chess.engine.SimpleEngine, exercise: chess.pgn.Game, nodes: int) -> float:
    board = exercise.board()
    leads = []
    for ply, move in enumerate(exercise.mainline_moves()):
        if ply % 2 == 0:
            leads.append(lead(engine, board, move, nodes))
        board.push(move)
    return min(leads)


def main(engine_path: str, exercises: str, nodes: str, count: str = "1000000") -> None:
    leads: list[float] = []
    with chess.engine.SimpleEngine.popen_uci(engine_path) as engine, Path(exercises).open(encoding="utf-8") as file:
        while len(leads) < int(count) and (exercise := chess.pgn.read_game(file)):
            leads.append(least_lead(engine, exercise, int(nodes)))
            if leads[-1] < LEAST_LEAD:
                print(f"a lead of only {leads[-1]:.1f}: {exercise.board().fen()}", flush=True)
    print(f"{sum(lead >= LEAST_LEAD for lead in leads)} of {len(leads)} hold")
    print(f"in {sum(lead > 0 for lead in leads)} every move of the solver is still the best")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
