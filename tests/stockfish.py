#!/usr/bin/env python3
"""Review a game with the real Stockfish, which plyback must find by itself: stockfish.py BINARY"""
import json
import subprocess
import sys

import checklist


def review(binary: str, *args: str, pgn: str = "") -> subprocess.CompletedProcess[str]:
    command = [binary, "review", "--nodes", "300000", *args]
    return subprocess.run(command, input=pgn, capture_output=True, text=True, check=True, timeout=300)


def main(binary: str) -> int:
    first = review(binary, "reti", "--json")
    report = json.loads(first.stdout)
    verdicts = {move["san"]: move["verdict"] for move in report["moves"]}
    annotated = review(binary, "reti").stdout
    checks = {
        "Stockfish is found": "Stockfish" in first.stderr,
        "8...Nxe4, which allows mate, is a blunder": verdicts["Nxe4"] == "blunder",
        "the queen sacrifice is no error": verdicts["Qd8+"] is None,
        "the winner is more accurate": report["white"]["accuracy"] > report["black"]["accuracy"],
        "the same nodes give the same review": review(binary, "reti", "--json").stdout == first.stdout,
        "a second review changes nothing": review(binary, "-", pgn=annotated).stdout == annotated,
    }
    return checklist.report("stockfish", checks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
