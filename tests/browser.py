#!/usr/bin/env python3
"""Checks the HTML export in a real browser: browser.py BINARY

Needs `chromium` on PATH. Keys and clicks are sent through its DevTools pipe, as a user's would arrive.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
).split()
MARKUP = "</script><img src=x onerror='window.broken=1'><b>&amp;"


def pgn(moves: str, **tags: str) -> str:
    lines = [f'[{name} "{value}"]' for name, value in {"Event": "Test", **tags}.items()]
    return "\n".join([*lines, "", moves + " *", "", ""])


ANNOTATED = pgn("1. e4 $1 {Best. [%clk 0:05:00] [%cal Gd2d4]} e5 (1... c5 2. Nf3 (2. c3 d5) d6) 2. Nf3 Nc6")


class Browser:
    """One tab of a headless Chromium."""

    def __init__(self, chromium: str, binary: str, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium takes commands on descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", chromium, *flags]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
        )
        self.unread = b""
        self.calls = 0
        self.errors: list[str] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                chunk = self.process.stdout.read(65536)
                assert chunk, "the browser ended"
                self.unread += chunk
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(str(message["params"]))
            if message.get("id") == self.calls:
                assert "error" not in message, message
                return message["result"]

    def value(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, games: str, width: int = 1200, height: int = 800) -> None:
        source, page = self.folder / "games.pgn", self.folder / f"page{self.calls}.html"
        source.write_text(games, encoding="utf-8")
        export = [self.binary, "export", str(source), "--format", "html", "-o", str(page)]
        subprocess.run(export, check=True, timeout=120)
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.call("Emulation.setDeviceMetricsOverride", **screen)
        self.call("Page.navigate", url=page.as_uri())
        while not self.value(f"location.href.endsWith('{page.name}') && document.readyState == 'complete'"):
            time.sleep(0.05)

    def press(self, *keys: str) -> str:
        """Returns the move that the board then shows."""
        for key in keys:
            for event in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=event, key=key)
        return self.text("#current")

    def click(self, selector: str) -> str:
        box = self.box(selector)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for event in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **place)
        return self.text("#current")

    def read(self, selector: str, member: str) -> Any:
        return self.value(f"document.querySelector({json.dumps(selector)}).{member}")

    def box(self, selector: str) -> Any:
        return self.read(selector, "getBoundingClientRect().toJSON()")

    def text(self, selector: str) -> str:
        return str(self.read(selector, "textContent"))

    def count(self, selector: str) -> int:
        return int(self.value(f"document.querySelectorAll({json.dumps(selector)}).length"))


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"found {found!r}, wanted {wanted!r}"


def arrow_keys_step(browser: Browser) -> None:
    browser.open(ANNOTATED)
    start = browser.read("#board", "innerHTML")
    expect(browser.press("ArrowRight"), "1. e4!")
    assert browser.read("#board", "innerHTML") != start, "the board did not change"
    expect(browser.press("End", "ArrowRight"), "2... Nc6")
    expect(browser.press("ArrowLeft"), "2. Nf3")
    expect(browser.press("Home", "ArrowLeft"), "Start")
    expect(browser.read("#board", "innerHTML"), start)


def variations_can_be_entered_and_left(browser: Browser) -> None:
    browser.open(ANNOTATED)
    expect(browser.press("ArrowRight", "ArrowRight", "ArrowDown"), "1... c5")
    expect(browser.press("ArrowLeft", "ArrowRight"), "1... c5")
    expect(browser.press("End"), "2... d6")
    expect(browser.click(".variation .variation .move"), "2. c3")
    expect(browser.click("#forward"), "2... d5")
    expect(browser.press("ArrowUp", "ArrowUp"), "1... e5")
    expect(browser.click("#rivals button"), "1... c5")


def commands_are_drawn_and_not_printed(browser: Browser) -> None:
    browser.open(ANNOTATED)
    expect(browser.text(".comment"), "Best.")
    browser.press("ArrowRight")
    upright = browser.box("#board path")
    browser.click("#flip")
    assert browser.box("#board path")["y"] < upright["y"], "the arrow did not turn with the board"
    expect(browser.text("#bottom .name"), "Black")


def markup_stays_text(browser: Browser) -> None:
    browser.open(pgn(f"1. e4 {{{MARKUP}}} e5", Event=MARKUP, White=MARKUP) + ANNOTATED)
    browser.press("End", "f")
    for selector in ("h1 .white", ".facts", ".comment", "#top .name"):
        expect(browser.text(selector), MARKUP)
    assert MARKUP in browser.text("#chooser option")
    expect((browser.count("img, b:not(.result)"), browser.value("window.broken")), (0, None))


def each_game_has_its_board_and_pockets(browser: Browser) -> None:
    crazyhouse = pgn("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qxg2", Variant="Crazyhouse")
    browser.open(crazyhouse + pgn("1. Cxb3", Variant="Dobutsu"))
    browser.press("End")
    expect((browser.count("#bottom .pocket svg"), browser.text("#top .pocket")), (1, "2"))
    browser.value("chooser.selectedIndex = 1; chooser.dispatchEvent(new Event('change'))")
    expect(browser.press("ArrowRight"), "1. Cxb3")
    expect(browser.read("#board", "getAttribute('viewBox')"), "0 0 300 400")
    expect(browser.read("#bottom .pocket svg", "ariaLabel"), "chick")


def a_phone_shows_board_and_moves_at_once(browser: Browser) -> None:
    browser.open(ANNOTATED, width=375, height=667)
    assert browser.box("#board")["width"] > 300, "the board is small"
    assert browser.box(".move")["bottom"] < 667, "the moves are out of sight"
    expect(browser.read("html", "scrollWidth"), 375)


def deep_variations_can_be_reached(browser: Browser) -> None:
    dance = [("Nc3", "Nf3"), ("Nc6", "Nf6"), ("Nh4", "Ng1"), ("Nh5", "Ng8")] * 250
    browser.open(pgn(" ".join(f"{main} ({side}" for main, side in dance) + ")" * len(dance)))
    browser.value("[...document.querySelectorAll('.move')].at(-1).click()")
    expect(browser.press("ArrowLeft"), "500. Ng1")


CHECKS: list[Callable[[Browser], None]] = [
    arrow_keys_step,
    variations_can_be_entered_and_left,
    commands_are_drawn_and_not_printed,
    markup_stays_text,
    each_game_has_its_board_and_pockets,
    a_phone_shows_board_and_moves_at_once,
    deep_variations_can_be_reached,
]


def give_up(*_: object) -> None:
    raise TimeoutError("no answer in time")


def run_checks(browser: Browser) -> int:
    """Returns how many failed."""
    failed = 0
    for check in CHECKS:
        signal.alarm(90)
        browser.errors.clear()
        try:
            check(browser)
            expect(browser.errors, [])
        except (AssertionError, OSError, subprocess.SubprocessError) as error:
            print(f"FAILED {check.__name__}: {error}")
            failed += 1
    return failed


def main() -> int:
    chromium = shutil.which("chromium")
    if len(sys.argv) != 2 or not chromium:
        print(__doc__, file=sys.stderr)
        return 2
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(90)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Browser(chromium, sys.argv[1], Path(folder))
        try:
            failed = run_checks(browser)
        finally:
            browser.close()
    print(f"browser: {len(CHECKS) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
