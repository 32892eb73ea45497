#!/usr/bin/env python3
"""Time the work that spans games: library.py PLYBACK GAMES.pgn [patterns|index|copies]...

`patterns` runs beside pgn-extract's -z and Scid's material search, and needs pgn-extract, scid and
xvfb. `index` times an append, an edit and an archive. `copies` searches the games ten times over.
Each line has the wall time and the processor time, which a busy machine changes far less.
"""
import gzip
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PATTERNS = [
    ["--material", "KRP*vKRP*", "--for", "4"],
    ["--material", "KQP*vKRRP*"],
    ["--pieces", "Nd5, pd6, pe5"],
    ["--pieces", "Kb1, kg8, Ph5", "--either-side"],
    ["--structure", "8/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/8"],
    ["--played", "Bxh7+ Kxh7"],
    ["--played", "RxN x"],
    ["--opening", "najdorf"],
]
# The first pattern, in the peers' words.
PGN_EXTRACT_PATTERN = "3 rp* rp*\n"
SCID_SCRIPT = """
set db [sc_base create SCID4 base]
sc_base import $db games.pgn
sc_base close $db
set start [clock microseconds]
set db [sc_base open base]
set opened [clock microseconds]
sc_search material -wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} -wb {0 0} -bb {0 0} -wn {0 0} -bn {0 0} \\
    -wm {0 0} -bm {0 0} -wp {0 8} -bp {0 8} -flip 1 -filter 2 -range {1 999} -length 4
puts "[expr {$opened - $start}] [expr {[clock microseconds] - $opened}] [sc_filter count $db dbfilter]"
exit 0
"""
FEN = "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1"


class Run(NamedTuple):
    wall: float
    processor: float
    output: bytes

    def __str__(self) -> str:
        return f"{self.wall:7.3f} s, processor {self.processor:7.3f} s"

    def against(self, slower: "Run") -> str:
        return f"{self}: {slower.wall / self.wall:5.0f} and {slower.processor / self.processor:4.0f} times as fast"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str) -> Run:
    processor_before = processor_seconds()
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    # Status 1 only says that some game has an error.
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"{' '.join(command)} failed: {done.stderr[-300:]!r}")
    return Run(time.perf_counter() - start, processor_seconds() - processor_before, done.stdout)


def best_of_three(*command: str) -> Run:
    return min(run(*command) for _ in range(3))


def patterns(plyback: str) -> None:
    Path("pattern").write_text(PGN_EXTRACT_PATTERN)
    peer = run("pgn-extract", "--quiet", "-zpattern", "games.pgn")
    print(f"{'pgn-extract -z':<46} {peer.output.count(b'[Event '):6} games {peer}")
    Path("search.tcl").write_text(SCID_SCRIPT)
    opening, searching, found = map(int, run("xvfb-run", "-a", "tkscid", "search.tcl").output.split()[-3:])
    print(f"{'Scid':<46} {found:6} games {searching / 1e6:7.3f} s, after {opening / 1e6:.3f} s to open")
    table = run(plyback, "themes").output.decode().splitlines()[2:]
    themes = [["--theme", row.split("`")[1]] for row in table]
    for pattern in PATTERNS + themes:
        ours = best_of_three(plyback, "list", "games.pgn", "--count", *pattern)
        print(f"{' '.join(pattern):<46.46} {int(ours.output):6} games {ours.against(peer)}")


def index(plyback: str) -> None:
    shutil.copyfile("games.pgn", "changing.pgn")
    search = [plyback, "list", "changing.pgn", "--count", "--fen", FEN]
    first = run(*search)
    print(f"{'first search':<24} {first}")
    subprocess.run([plyback, "export", "opera", "-o", "changing.pgn", "--append"], check=True)
    print(f"{'after an append':<24} {run(*search).against(first)}")
    text = Path("changing.pgn").read_bytes()
    middle = text.index(b"[Event ", len(text) // 2)
    Path("changing.pgn").write_bytes(text[:middle] + b'[Event "New"]\n\n1. e4 *\n\n' + text[middle:])
    print(f"{'after an edit':<24} {run(*search).against(first)}")
    Path("games.pgn.gz").write_bytes(gzip.compress(text, compresslevel=1))
    search = [plyback, "list", "games.pgn.gz", "--count", "--fen", FEN]
    first = run(*search)
    print(f"{'first of an archive':<24} {first}")
    print(f"{'second of an archive':<24} {run(*search).against(first)}")


def copies(plyback: str) -> None:
    Path("tenfold.pgn").write_bytes((Path("games.pgn").read_bytes() + b"\r\n") * 10)
    run(plyback, "list", "tenfold.pgn", "--count", "--fen", FEN)
    games = int(run(plyback, "list", "tenfold.pgn", "--count").output)
    unique = best_of_three(plyback, "list", "tenfold.pgn", "--count", "--unique")
    print(f"{int(unique.output)} different games among {games}: {unique}")


def main(plyback: str, games: str, *parts: str) -> None:
    plyback = str(Path(plyback).resolve())
    games_path = Path(games).resolve()
    benchmarks = {"patterns": patterns, "index": index, "copies": copies}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(XDG_CACHE_HOME=scratch, HOME=scratch, PATH=os.environ["PATH"] + ":/usr/games")
        Path("games.pgn").symlink_to(games_path)
        for part in parts or tuple(benchmarks):
            benchmarks[part](plyback)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
