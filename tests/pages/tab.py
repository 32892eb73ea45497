"""What a check does with an exported page."""

import json
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .drivers import Driver, Paper, Point

PHONE = (390, 664)
PHONE_ON_ITS_SIDE = (750, 342)
LAPTOP = (1280, 720)
A4 = Paper("a4", 21.0, 29.7)
LETTER = Paper("letter", 21.59, 27.94)
SAMPLES = Path(__file__).parents[2] / "samples"
MARKUP = "</script><img src=x onerror='window.broken=1'><b>&amp;"
QUICK_ENGINE = ["--engine", "builtin", "--nodes", "3000"]
# Only a failing check waits this many seconds.
PATIENCE = 30


def pgn(moves: str, **tags: str) -> str:
    lines = [f'[{name} "{value}"]' for name, value in {"Event": "Test", **tags}.items()]
    return "\n".join([*lines, "", moves + " *", "", ""])


def samples(*names: str) -> str:
    """The built-in games of these names, or all of them."""
    paths = [SAMPLES / f"{name}.pgn" for name in names] or sorted(SAMPLES.glob("*.pgn"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"found {found!r}, wanted {wanted!r}"


class Tab:
    def __init__(self, driver: Driver, binary: str, folder: Path, pictures: Path | None) -> None:
        self.driver = driver
        self.binary = binary
        self.folder = folder
        self.pictures = pictures
        self.pages = 0
        self.url = ""

    def run(self, *arguments: str, given: str = "") -> str:
        """What plyback prints."""
        command = [self.binary, *arguments]
        return subprocess.run(command, input=given, encoding="utf-8", check=True, capture_output=True).stdout

    def page(self) -> Path:
        return self.folder / f"page{self.pages}.html"

    def open(
        self, games: str, layout: str = "viewer", size: tuple[int, int] = LAPTOP, title: str = "", flags: str = ""
    ) -> None:
        engine = QUICK_ENGINE if layout in ("quiz", "worksheet") else []
        title = title or f"Lesson {self.pages + 1}"
        self.make(games, size, "export", "--layout", layout, "--title", title, *engine, *flags.split())

    def make(self, games: str, size: tuple[int, int], command: str, *flags: str) -> None:
        """Opens the page that a command makes of the games."""
        self.pages += 1
        page = self.page()
        self.run(command, "-", *flags, "-o", str(page), given=games)
        self.driver.resize(*size)
        self.url = page.as_uri()
        self.load(lambda: self.driver.visit(self.url))

    def edit_page(self, pattern: str, replacement: str) -> None:
        """Loads the page again with a change, to stand in for a browser that lacks something."""
        page = self.page()
        text, changes = re.subn(pattern, replacement, page.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert changes > 0, pattern
        page.write_text(text, encoding="utf-8")
        self.reload()

    def reviewed(self, games: str) -> str:
        """The games with a quick review by the built-in engine."""
        return self.run("review", "-", *QUICK_ENGINE, given=games)

    def load(self, start: Callable[[], object]) -> None:
        """Waits for the new document that `start` asks for."""
        self.value("window.isOld = true")
        start()
        self.wait_for("!window.isOld && document.readyState == 'complete'")

    def reload(self) -> None:
        self.load(lambda: self.value("setTimeout(() => location.reload())"))

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE
        problem = ""
        while time.monotonic() < deadline:
            try:
                if self.value(f"Boolean({condition})"):
                    return
            except AssertionError as error:
                # A script fails if its document is replaced under it.
                problem = str(error)
            time.sleep(0.05)
        raise AssertionError(f"never true: {condition} {problem}")

    def wait_for_text(self, selector: str, words: str) -> None:
        self.wait_for(f"document.querySelector({json.dumps(selector)}).textContent.includes({json.dumps(words)})")

    def value(self, expression: str) -> Any:
        return json.loads(self.driver.evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def read(self, selector: str, member: str) -> Any:
        return self.value(f"document.querySelector({json.dumps(selector)}).{member}")

    def read_all(self, selector: str, member: str) -> Any:
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => each.{member})")

    def box(self, selector: str) -> Any:
        return self.read(selector, "getBoundingClientRect()")

    def text(self, selector: str) -> str:
        return str(self.read(selector, "textContent"))

    def count(self, selector: str) -> int:
        return len(self.read_all(selector, "tagName"))

    def is_shown(self, selector: str) -> bool:
        return bool(self.read(selector, "checkVisibility()"))

    def middle(self, selector: str) -> Point:
        box = self.box(selector)
        return Point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click(self, selector: str) -> None:
        assert self.is_shown(selector), f"{selector} is hidden"
        self.touch(self.middle(selector))

    def touch(self, point: Point) -> None:
        """Taps, and waits for the click that follows."""
        listen = "addEventListener('click', () => window.isClicked = true, { once: true, capture: true })"
        self.value(f"{listen}, window.isClicked = false")
        self.driver.stroke([point])
        self.wait_for("window.isClicked")

    def click_anew(self, selector: str) -> None:
        """Taps where the last tap was, too late to be the second of a double tap."""
        time.sleep(0.55)
        self.click(selector)

    def square(self, name: str) -> Point:
        """The middle of a square such as `e4`, or of a piece in hand such as `N` or `n`. A chick is `P`."""
        if len(name) == 1:
            return self.middle(f".held[data-piece='{name}']")
        data = self.read("article.open", "dataset")
        files, ranks, margin = (3, 4, 0.3) if data["rules"] == "dobutsu" else (8, 8, 0)
        column = ord(name[0]) - ord("a")
        row = ranks - int(name[1])
        if data["bottom"] == "black":
            column, row = files - 1 - column, ranks - 1 - row
        box = self.box("#board")
        side = box["width"] / (files + margin)
        return Point(box["left"] + (margin + column + 0.5) * side, box["top"] + (row + 0.5) * side)

    def tap(self, *squares: str) -> None:
        self.wait_for("document.querySelector('.playable')")
        for name in squares:
            self.driver.stroke([self.square(name)])

    def drag(self, origin: str, target: str) -> None:
        self.wait_for("document.querySelector('.playable')")
        start, end = self.square(origin), self.square(target)
        self.driver.stroke([start, Point((start.x + end.x) / 2, (start.y + end.y) / 2), end])

    def type(self, *moves: str) -> None:
        for move in moves:
            self.wait_for("document.querySelector('.playable')")
            self.press(*move, "Enter")

    def piece_on(self, square: str) -> str:
        return "".join(self.read_all(f"#board [data-square={square}]", "dataset.piece"))

    def focused(self) -> str:
        """The id or else the class of what has the focus, which must be something that can be seen."""
        assert self.value("document.activeElement != document.body && document.activeElement.checkVisibility()")
        return str(self.value("document.activeElement.id || document.activeElement.className"))

    def tab_to(self, selector: str) -> None:
        """Presses Tab until this has the focus."""
        for _ in range(40):
            if self.value(f"document.activeElement.matches({json.dumps(selector)})"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reached {selector}")

    def pasted(self) -> str:
        """What the clipboard holds."""
        self.value("document.body.insertAdjacentHTML('beforeend', '<textarea id=pasted></textarea>')")
        self.read("#pasted", "focus()")
        self.driver.paste()
        self.wait_for("document.querySelector('#pasted').value")
        text = str(self.read("#pasted", "value"))
        self.read("#pasted", "remove()")
        return text

    def expect_whole(self, selector: str) -> None:
        """None of these is cut short, or has more than it shows."""
        cut = "(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)"
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        assert self.value(f"{found}.length") > 0, selector
        expect(self.value(f"{found}.filter({cut}).map(e => e.textContent)"), [])

    def press(self, *keys: str) -> None:
        for key in keys:
            self.driver.press(key)

    def expect_to_fit(self, *selectors: str) -> None:
        """The page needs no sideways scrolling, and these are wholly on the screen."""
        width, height = self.value("[document.documentElement.clientWidth, innerHeight]")
        expect(self.read("html", "scrollWidth"), width)
        for selector in selectors:
            box = self.box(selector)
            is_inside = box["left"] >= 0 and box["top"] >= 0 and box["right"] <= width and box["bottom"] <= height
            assert is_inside and box["width"] > 0, f"{selector} is at {box}"

    def keep_picture(self, name: str) -> None:
        if self.pictures:
            (self.pictures / f"{self.driver.name}-{name}.png").write_bytes(self.driver.screenshot())

    def pdf_path(self, name: str, paper: Paper) -> Path:
        return (self.pictures or self.folder) / f"{self.driver.name}-{name}-{paper.name}.pdf"

    def print(self, name: str, paper: Paper) -> list[str]:
        """The text of each printed sheet."""
        path = self.pdf_path(name, paper)
        path.write_bytes(self.driver.pdf(paper))
        text = subprocess.run(["pdftotext", "-layout", str(path), "-"], check=True, capture_output=True).stdout
        return text.decode().split("\f")[:-1]
