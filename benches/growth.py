#!/usr/bin/env python3
"""Run each job at two sizes, to see that its cost grows with its work: growth.py PLYBACK GAMES.pgn [JOB]...

GAMES.pgn needs 100,000 games. The status is 1 if ten times the games take over 15 times the processor or 250 MB.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

MOST_GROWTH, MOST_MEGABYTES = 15, 250
# Starting the program takes about this long, so shorter times say nothing of growth.
LEAST_SECONDS = 0.05


class Call(NamedTuple):
    arguments: str
    typed: str = ""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def read_games(path: str, count: int) -> Iterator[str]:
    with open(path, encoding="utf-8", errors="replace") as file:
        game = ""
        for line in file:
            if line.startswith("[Event ") and game:
                yield game
                game, count = "", count - 1
                if count == 0:
                    return
            game += line


def write(name: str, games: Iterator[str]) -> None:
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(games)


def of_one_player(game: str) -> str:
    return re.sub(r'\[White ".*"\]', '[White "Berg, Anna"]', game)


def untagged(game: str) -> str:
    return re.sub(r"(?m)^\[.*\n", "", game)


def plain(arguments: str, typed: str = "") -> Callable[[Iterator[str]], Call]:
    def prepare(games: Iterator[str]) -> Call:
        write("a.pgn", map(of_one_player, games))
        return Call(arguments, typed)

    return prepare


def two_untagged_files(call: Call) -> Callable[[Iterator[str]], Call]:
    """No game of the one is in the other, so that none is settled by finding its copy."""

    def prepare(games: Iterator[str]) -> Call:
        texts = [untagged(game) for game in games]
        write("a.pgn", iter(texts[::2]))
        write("b.pgn", iter(texts[1::2]))
        return call

    return prepare


def folder(games: Iterator[str]) -> Call:
    os.mkdir("games")
    for number, game in enumerate(games):
        Path(f"games/{number}.pgn").write_text(game, encoding="utf-8")
    return Call("list games")


def puzzles(games: Iterator[str]) -> Call:
    def rank(bits: int) -> str:
        return "".join("Nn"[bits >> file & 1] for file in range(8))

    numbers = (number for number, _ in enumerate(games))
    write("a.pgn", (f'[FEN "k7/pp6/8/{rank(n >> 8)}/{rank(n)}/8/7P/7K w - - 0 1"]\n\n1. Kg1 *\n\n' for n in numbers))
    return Call("train a.pgn --status")


def over_an_older_result(games: Iterator[str]) -> Call:
    write("a.pgn", map(of_one_player, games))
    with open("a.pgn", encoding="utf-8") as file:
        write("b.pgn", (line for line in file if not line.startswith("[ECO ")))
    return Call("export a.pgn -o b.pgn")


def with_a_repertoire(arguments: str) -> Callable[[Iterator[str]], Call]:
    """Each tenth game's first twelve moves are a chapter."""

    def prepare(games: Iterator[str]) -> Call:
        texts = [of_one_player(game) for game in games]
        write("a.pgn", iter(texts))
        write("b.pgn", (re.sub(r"(?s)\s13\..*", " *\n\n", re.sub(r'\[Result .*\n', "", game)) for game in texts[::10]))
        return Call(arguments)

    return prepare


QUICKLY = "--engine builtin --nodes 100"
VIEWER = "a.pgn --plain"
# Each with the larger of its two counts of games.
JOBS: dict[str, tuple[int, Callable[[Iterator[str]], Call]]] = {
    "diff": (10_000, two_untagged_files(Call("diff a.pgn b.pgn"))),
    ":compare": (10_000, two_untagged_files(Call(VIEWER, "compare b.pgn\n"))),
    "merge": (30_000, plain("merge a.pgn")),
    "folder": (10_000, folder),
    ":collect": (90_000, plain(VIEWER, "select-all\ncollect b.pgn\n")),
    ":rename": (30_000, plain(VIEWER, "rename Berg, Anna=Berg, A\nsave\n")),
    ":remove-game": (30_000, plain(VIEWER, "list result:1-0\nselect-all\nremove-game\nsave\n")),
    "train": (60_000, puzzles),
    "-o": (30_000, over_an_older_result),
    "report": (30_000, plain("report a.pgn --player Berg,Anna")),
    "prepare": (30_000, plain("report a.pgn --player Berg,Anna --prepare black")),
    "table": (30_000, plain("table a.pgn")),
    "unique": (90_000, plain("export a.pgn --unique")),
    "explore": (90_000, plain("explore a.pgn")),
    "page": (10_000, plain("export a.pgn -o a.html")),
    "book": (10_000, plain("export a.pgn --layout book -o a.html")),
    "json": (30_000, plain("export a.pgn --format json")),
    "check": (90_000, plain("check a.pgn")),
    "list": (90_000, plain("list a.pgn --opening sicilian --played RxN --json")),
    "spellings": (90_000, plain("list a.pgn --spellings a")),
    "explain": (30_000, plain("explain a.pgn")),
    "tree": (30_000, plain("merge a.pgn --tree --plies 20")),
    "repertoire": (30_000, with_a_repertoire("repertoire b.pgn --side white --games a.pgn --player Berg,Anna --reference a.pgn")),
    "drill": (30_000, with_a_repertoire("train b.pgn --side white --status")),
    "review": (100, plain(f"review a.pgn {QUICKLY}")),
    "puzzles": (100, plain(f"puzzles a.pgn {QUICKLY}")),
}


def measure(plyback: str, call: Call) -> Cost:
    folders = {f"XDG_{name}_HOME": str(Path(name).absolute()) for name in ("CACHE", "CONFIG", "DATA", "STATE")}
    Path("typed").write_text(call.typed, encoding="utf-8")
    # A child of this process would start with this one's peak of memory.
    timed = ["/usr/bin/time", "-q", "-o", "cost", "-f", "%U %S %M", plyback, *call.arguments.split()]
    with open("typed", "rb") as typed:
        done = subprocess.run(
            timed, stdin=typed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=os.environ | folders, check=False
        )
    # Status 1 only says that the files differ, or that some game has an error.
    if done.returncode > 1:
        sys.exit(f"{call.arguments} failed: {done.stderr[-300:]!r}")
    user, system, kilobytes = map(float, Path("cost").read_text(encoding="utf-8").split())
    return Cost(user + system, kilobytes / 1000)


def main(plyback: str, games: str, names: list[str]) -> bool:
    all_hold = True
    for name in names or JOBS:
        size, prepare = JOBS[name]
        costs = []
        for count in (size // 10, size):
            with tempfile.TemporaryDirectory() as place:
                os.chdir(place)
                costs.append(measure(plyback, prepare(read_games(games, count))))
        (small, _), (large, megabytes) = costs
        growth = large / max(small, LEAST_SECONDS)
        holds = growth <= MOST_GROWTH and megabytes <= MOST_MEGABYTES
        all_hold &= holds
        figures = f"{small:5.2f} s, {size:6} games {large:5.2f} s, {growth:4.1f} times, {megabytes:4.0f} MB"
        print(f"{name:13}{figures}{'' if holds else '  too much'}", flush=True)
    return all_hold


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(0 if main(os.path.abspath(sys.argv[1]), os.path.abspath(sys.argv[2]), sys.argv[3:]) else 1)
