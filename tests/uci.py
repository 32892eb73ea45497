#!/usr/bin/env python3
"""Use `plyback uci` through python-chess, as another program would: uci.py BINARY"""
import sys
import time

import chess
from chess.engine import Limit, Mate, SimpleEngine

import checklist

MATE_IN_TWO = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 16"


def plays_to_the_end(engine: SimpleEngine, board: chess.Board, limit: Limit) -> bool:
    """python-chess raises an error on an illegal move."""
    while not board.is_game_over(claim_draw=True):
        move = engine.play(board, limit).move
        if move is None:
            return False
        board.push(move)
    return True


def stops_when_told(engine: SimpleEngine) -> bool:
    with engine.analysis(chess.Board()) as analysis:
        time.sleep(0.2)
        analysis.stop()
        return analysis.wait().move is not None


def main(binary: str) -> int:
    start, only = chess.Board(), chess.Move.from_uci("h2h4")
    clocks = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01)
    with SimpleEngine.popen_uci([binary, "uci"]) as engine:
        engine.configure({"Hash": 8})
        lines = engine.analyse(start, Limit(depth=8), multipv=5)
        checks = {
            "it gives its name": engine.id["name"].startswith("plyback"),
            "it gives five lines": len({line["pv"][0] for line in lines}) == 5,
            "it finds a mate": engine.analyse(chess.Board(MATE_IN_TWO), Limit(mate=2))["score"].white() == Mate(2),
            "it keeps to the moves named": engine.play(start, Limit(depth=4), root_moves=[only]).move == only,
            "it stops when told": stops_when_told(engine),
            "it plays on a clock": plays_to_the_end(engine, chess.Board(), clocks),
            "it plays Chess960": plays_to_the_end(engine, chess.Board.from_chess960_pos(77), Limit(nodes=5000)),
        }
    return checklist.report("uci", checks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
