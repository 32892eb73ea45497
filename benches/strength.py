#!/usr/bin/env python3
"""Play `plyback uci` against a limited Stockfish, or against another build of plyback.

Stockfish plays at UCI_Elo 2200. Both sides get 0.1 s a move, unless nodes are given. Each of 25 openings is played
with both colours, so with nodes only 50 games differ. A game is drawn by the third repetition or the fiftieth move
once it is on the board. It is adjudicated as won when both engines have seen a lead of over 7 pawns for four moves
each. Needs python-chess.
"""
import argparse
import math
import statistics
import sys
from typing import NamedTuple

import chess
import chess.engine

OPENINGS = [
    "e4 e5 Nf3 Nc6 Bb5 a6", "e4 e5 Nf3 Nc6 Bc4 Bc5", "e4 e5 Nf3 Nf6", "e4 e5 Nf3 Nc6 d4 exd4", "e4 e5 Nc3 Nf6",
    "e4 c5 Nf3 d6", "e4 c5 Nf3 Nc6", "e4 c5 c3 Nf6", "e4 e6 d4 d5 Nc3", "e4 e6 d4 d5 e5 c5", "e4 c6 d4 d5",
    "e4 d5 exd5 Qxd5", "e4 d6 d4 Nf6 Nc3 g6", "d4 d5 c4 e6", "d4 d5 c4 c6", "d4 d5 c4 dxc4", "d4 d5 Bf4 Nf6",
    "d4 Nf6 c4 g6 Nc3 Bg7", "d4 Nf6 c4 e6 Nc3 Bb4", "d4 Nf6 c4 e6 g3", "d4 Nf6 c4 g6 Nc3 d5", "d4 f5 g3 Nf6",
    "c4 e5 Nc3", "c4 c5 Nf3", "Nf3 d5 g3",
]
DECISIVE_CENTIPAWNS, DECISIVE_PLIES = 700, 8


class Player(NamedTuple):
    engine: chess.engine.SimpleEngine
    limit: chess.engine.Limit


def points(ours: Player, theirs: Player, game: int) -> float:
    board, our_color = chess.Board(), game % 2 == 0
    for san in OPENINGS[game // 2 % len(OPENINGS)].split():
        board.push_san(san)
    our_leads: list[int] = []
    # Not claim_draw: that ends a game as soon as the side to move could repeat, even if it is winning.
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        player = ours if board.turn == our_color else theirs
        played = player.engine.play(board, player.limit, game=game, info=chess.engine.INFO_SCORE)
        assert played.move is not None
        board.push(played.move)
        score = played.info.get("score")
        our_leads.append(score.pov(our_color).score(mate_score=30_000) if score else 0)
        recent = our_leads[-DECISIVE_PLIES:]
        if len(recent) == DECISIVE_PLIES and max(min(recent), -max(recent)) > DECISIVE_CENTIPAWNS:
            return float(recent[0] > 0)
    return float(board.turn != our_color) if board.is_checkmate() else 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plyback")
    parser.add_argument("opponent")
    parser.add_argument("games", nargs="?", type=int, default=100)
    parser.add_argument("--build", action="store_true", help="the opponent is a build of plyback")
    parser.add_argument("--nodes", nargs=2, type=int, metavar=("OURS", "THEIRS"), help="for each move")
    args = parser.parse_args()
    our_limit = their_limit = chess.engine.Limit(time=0.1)
    if args.nodes:
        our_limit, their_limit = (chess.engine.Limit(nodes=nodes) for nodes in args.nodes)

    start = chess.engine.SimpleEngine.popen_uci
    opponent = [args.opponent, "uci"] if args.build else [args.opponent]
    with start([args.plyback, "uci"]) as ours, start(opponent) as theirs:
        if not args.build:
            theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": 2200})
        results: list[float] = []
        for game in range(args.games):
            results.append(points(Player(ours, our_limit), Player(theirs, their_limit), game))
            print(f"+{results.count(1)} ={results.count(0.5)} -{results.count(0)}", flush=True)
    score, error = statistics.mean(results), 1.96 * statistics.stdev(results) / math.sqrt(len(results))
    print(f"score {score:.1%} ± {error:.1%} (95% confidence) over {len(results)} games")
    return 0 if score >= 0.5 else 1


if __name__ == "__main__":
    sys.exit(main())
