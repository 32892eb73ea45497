#!/usr/bin/env python3
"""Probe and review with real Syzygy tables, beside python-chess: endings.py BINARY TABLES"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import checklist
import chess
import chess.syzygy

RESULTS = {2: "win", 0: "draw", -2: "loss"}
PAWN_ENDING = '[FEN "8/3k4/8/3K4/3P4/8/8/8 b - - 0 1"]\n\n1... Kd8 2. Ke5 Ke7 *'
BISHOP_AND_KNIGHT = "8/8/8/4k3/8/8/8/KBN5 w - - {} 1"
# The table rounds this down to 58.
PLIES_TO_MATE = 59


def run(binary: str, *args: object, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [binary, *map(str, args)]
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=300, check=False)


def probe(binary: str, tables: str, fen: str) -> Any:
    return json.loads(run(binary, "probe", fen, "--syzygy", tables, "--json").stdout)


def review(binary: str, tables: str, pgn: str, *args: str) -> subprocess.CompletedProcess[str]:
    return run(binary, "review", "-", "--engine", "builtin", "--nodes", 500, "--syzygy", tables, *args, text=pgn)


def random_ending(chance: random.Random) -> chess.Board:
    while True:
        board = chess.Board.empty()
        for letter, square in zip(["K", "k", *chance.choices("QRBNPPqrbnpp", k=2)], chance.sample(range(64), 4)):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.choice(chess.COLORS)
        if board.is_valid():
            return board


def every_move_agrees(binary: str, tables: str) -> bool:
    chance = random.Random(15)
    with chess.syzygy.open_tablebase(tables) as reference:
        for _ in range(100):
            board = random_ending(chance)
            expected = {}
            for move in board.legal_moves:
                san = board.san_and_push(move)
                expected[san] = RESULTS[-reference.probe_wdl(board)]
                board.pop()
            if {move["san"]: move["result"] for move in probe(binary, tables, board.fen())["moves"]} != expected:
                return False
    return True


def best_moves_mate_in_time(binary: str, tables: str) -> bool:
    """Starts with no half-move to spare under the fifty-move rule."""
    board = chess.Board(BISHOP_AND_KNIGHT.format(100 - PLIES_TO_MATE))
    while not board.is_game_over() and board.halfmove_clock < 100:
        board.push_san(probe(binary, tables, board.fen())["moves"][0]["san"])
    return board.is_checkmate()


def main(binary: str, tables: str) -> int:
    judged = json.loads(review(binary, tables, PAWN_ENDING, "--json").stdout)["moves"]
    annotated = review(binary, tables, PAWN_ENDING).stdout
    without_tables = run(binary, "review", "-", "--engine", "builtin", "--nodes", 500, text=annotated).stdout
    with tempfile.TemporaryDirectory() as partial:
        for table in Path(tables).glob("K?vK.*"):
            shutil.copyfile(table, Path(partial, table.name))
        Path(partial, "KPvK.rtbz").write_bytes(b"cut short")
        damaged = review(binary, partial, PAWN_ENDING, "--json")
        missing = run(binary, "probe", BISHOP_AND_KNIGHT.format(0), "--syzygy", partial)
    late = probe(binary, tables, BISHOP_AND_KNIGHT.format(101 - PLIES_TO_MATE))
    checks = {
        "every move's result is python-chess's": every_move_agrees(binary, tables),
        "the best moves mate within the fifty-move rule": best_moves_mate_in_time(binary, tables),
        "a win that comes a half-move too late is cursed": late["result"] == "cursed-win",
        "only the move that changes the result is an error": [move["verdict"] for move in judged]
        == [None, "blunder", None],
        "it is explained by the tables": judged[1]["why"].startswith("This turns a win into a draw; only K"),
        "a review without the tables keeps what they said": "turns a win into a draw" in " ".join(without_tables.split()),
        "a damaged table is named once": damaged.stderr.count("KPvK.rtbz is damaged") == 1,
        "the engine then judges": damaged.returncode == 0 and len(json.loads(damaged.stdout)["moves"]) == 3,
        "probe names a missing table": missing.returncode == 1 and "KBNvK.rtbw is missing" in missing.stderr,
    }
    return checklist.report("endings", checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
