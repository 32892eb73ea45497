#!/usr/bin/env python3
"""Checks every layout of the HTML export in real browsers, one after the other.

Needs chromium, firefox-esr and pdftotext on PATH.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

from pages import finding, paper, playing, quiz, report, score, viewer
from pages.drivers import Chromium, Firefox
from pages.tab import Tab, expect

BROWSERS: dict[str, type[Chromium] | type[Firefox]] = {"chromium": Chromium, "firefox-esr": Firefox}
CHECKS: list[Callable[[Tab], None]] = [
    check for part in (playing, finding, quiz, score, report, paper, viewer) for check in part.CHECKS
]
SECONDS_FOR_A_CHECK = 240


def give_up(*_: object) -> None:
    raise TimeoutError("no answer in time")


def run_checks(tab: Tab, checks: list[Callable[[Tab], None]]) -> int:
    """Returns how many failed."""
    failed = 0
    for check in checks:
        signal.alarm(SECONDS_FOR_A_CHECK)
        tab.driver.errors.clear()
        try:
            check(tab)
            expect(tab.driver.errors, [])
        except TimeoutError:
            # A browser that has hung would fail every later check too.
            sys.exit(f"FAILED {check.__name__}: {tab.driver.name} gave no answer in time")
        except (AssertionError, OSError, subprocess.SubprocessError) as error:
            line = traceback.extract_tb(error.__traceback__)[1].line
            print(f"FAILED {check.__name__}: {line}: {error} {tab.driver.errors}", flush=True)
            failed += 1
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--browser", choices=BROWSERS, help="only this one")
    parser.add_argument("--only", nargs="+", default=[""], help="the checks with one of these in their name")
    parser.add_argument("--pictures", type=Path, help="a folder that keeps screenshots and PDFs")
    args = parser.parse_args()
    checks = [check for check in CHECKS if any(word in check.__name__ for word in args.only)]
    names = [args.browser] if args.browser else list(BROWSERS)
    for program in [*names, "pdftotext"]:
        if not shutil.which(program):
            parser.error(f"{program} is not on PATH")
    if not checks:
        parser.error("no check has such a name")

    signal.signal(signal.SIGALRM, give_up)
    all_passed = True
    for name in names:
        signal.alarm(SECONDS_FOR_A_CHECK)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ.update({f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "STATE", "CACHE", "DATA")})
            driver = BROWSERS[name](name, Path(folder) / "profile")
            try:
                failed = run_checks(Tab(driver, args.binary, Path(folder), args.pictures), checks)
            finally:
                driver.close()
        print(f"{name}: {len(checks) - failed} passed, {failed} failed", flush=True)
        all_passed = all_passed and failed == 0
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
