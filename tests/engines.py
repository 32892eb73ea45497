#!/usr/bin/env python3
"""Review with Debian's other engines, and suspend a review with Ctrl-Z's signal: engines.py BINARY

Needs Linux, and the packages stockfish, ethereal-chess, toga2, gnuchess and fairy-stockfish.
"""
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import checklist

# Ethereal answers a node limit at depth 1. Toga II and GNU Chess search on past it.
ENGINES = ["ethereal-chess", "toga2", "gnuchess", "fairy-stockfish"]
LONGER_THAN_PATIENCE = 9.5
# Depth 1 does not see the mate in two after 1...Ka8. In the second game 7. d3 loses the queen.
GAMES = """[FEN "1k6/8/2K5/8/8/8/8/7R b - - 0 1"]

1... Ka8 2. Kb6 Kb8 3. Rh8# 1-0

[Event "?"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3 Nf6 5. Qg3 d6 6. Qh4 Nd5 7. d3 Qxh4 0-1
"""


def start_review(binary: str, engine: str, nodes: int) -> subprocess.Popen[str]:
    """The review gets a process group of its own, as a shell's job does, and an empty cache."""
    folder = Path(tempfile.mkdtemp())
    (folder / "games.pgn").write_text(GAMES)
    command = [binary, "review", str(folder / "games.pgn"), "--json", "--engine", engine, "--nodes", str(nodes)]
    env = os.environ | {"XDG_CACHE_HOME": str(folder)}
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, process_group=0)


def is_sound(review: subprocess.Popen[str]) -> bool:
    output, _ = review.communicate(timeout=300)
    if review.returncode != 0:
        return False
    ending, opening = (json.loads(line)["moves"] for line in output.splitlines())
    return bool(ending[0]["mate"] == 2 and opening[-2]["verdict"] == "blunder")


def states_of_engines(review: subprocess.Popen[str]) -> list[str]:
    """Linux's letter for each child process: T if it is stopped."""
    states = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if int(parent) == review.pid:
            states.append(state)
    return states


def comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 20
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def check_suspension(binary: str) -> dict[str, bool]:
    review = start_review(binary, "stockfish", 600_000)
    has_started = comes_true(lambda: bool(states_of_engines(review)))
    time.sleep(1)
    os.killpg(review.pid, signal.SIGTSTP)
    has_paused = comes_true(lambda: set(states_of_engines(review)) == {"T"})
    time.sleep(LONGER_THAN_PATIENCE)
    stays_paused = set(states_of_engines(review)) == {"T"}
    os.killpg(review.pid, signal.SIGCONT)
    return {
        "Ctrl-Z pauses the engines": has_started and has_paused and stays_paused,
        "the review goes on after Ctrl-Z": is_sound(review),
    }


def main(binary: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = scratch
        checks = {f"{name} reviews": is_sound(start_review(binary, name, 100_000)) for name in ENGINES}
        checks |= check_suspension(binary)
    return checklist.report("engines", checks)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
