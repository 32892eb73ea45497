#!/usr/bin/env python3
"""Review only the mistakes of lichess puzzles: puzzles.py BINARY PUZZLES.csv COUNT [SEED]

Counts how often the review gives lichess's reply, and names one of the puzzle's motifs. Needs python-chess.
"""

import csv
import json
import random
import subprocess
import sys
from pathlib import Path

import chess

MOTIFS = {
    *("fork", "pin", "skewer", "discoveredAttack", "doubleCheck", "hangingPiece", "trappedPiece", "deflection"),
    *("attraction", "sacrifice", "promotion", "backRankMate", "smotheredMate", "mateIn1", "mateIn2", "mateIn3"),
}


def main(binary: str, puzzles: str, count: str, seed: str = "1") -> None:
    with Path(puzzles).open(encoding="utf-8") as file:
        rows = random.Random(int(seed)).sample(list(csv.DictReader(file)), int(count))
    games = []
    replies = []
    for row in rows:
        board = chess.Board(row["FEN"])
        mistake, punishment = map(chess.Move.from_uci, row["Moves"].split()[:2])
        games.append(f'[SetUp "1"]\n[FEN "{row["FEN"]}"]\n\n{board.variation_san([mistake])} *\n\n')
        board.push(mistake)
        replies.append(board.san(punishment))
    command = [binary, "review", "-", "--json"]
    output = subprocess.run(command, input="".join(games), capture_output=True, text=True, check=True).stdout
    found = named = with_motifs = 0
    for row, reply, line in zip(rows, replies, output.splitlines(), strict=True):
        move = json.loads(line)["moves"][0]
        motifs = MOTIFS & set(row["Themes"].split())
        found += move.get("refutation", [])[:1] == [reply]
        named += bool(motifs & set(move.get("motifs", [])))
        with_motifs += bool(motifs)
    print(f"the reply: {found} of {len(rows)} ({found / len(rows):.1%})")
    print(f"a motif: {named} of the {with_motifs} that have one ({named / with_motifs:.1%})")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
