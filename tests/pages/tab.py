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

    def open(self, games: str, layout: str = "viewer", size: tuple[int, int] = LAPTOP, title: str = "") -> None:
        self.pages += 1
        source = self.folder / "games.pgn"
        page = self.folder / f"page{self.pages}.html"
        source.write_text(games, encoding="utf-8")
        flags = ["--layout", layout, "--title", title or f"Lesson {self.pages}", "-o", str(page)]
        subprocess.run([self.binary, "export", str(source), *flags], check=True, capture_output=True, timeout=120)
        self.driver.resize(*size)
        self.url = page.as_uri()
        self.load(lambda: self.driver.visit(self.url))

    def edit_page(self, pattern: str, replacement: str) -> None:
        """Loads the page again with a change, to stand in for a browser that lacks something."""
        page = self.folder / f"page{self.pages}.html"
        text, changes = re.subn(pattern, replacement, page.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert changes > 0, pattern
        page.write_text(text, encoding="utf-8")
        self.reload()

    def reviewed(self, games: str) -> str:
        """The games with a quick review by the built-in engine."""
        command = [self.binary, "review", "-", "--engine", "builtin", "--nodes", "3000"]
        return subprocess.run(command, input=games, encoding="utf-8", check=True, capture_output=True).stdout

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
        self.value("addEventListener('click', () => window.isClicked = true, { once: true }), window.isClicked = false")
        self.driver.stroke([self.middle(selector)])
        self.wait_for("window.isClicked")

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

    def print(self, name: str, paper: Paper) -> list[str]:
        """The text of each printed sheet."""
        path = (self.pictures or self.folder) / f"{self.driver.name}-{name}-{paper.name}.pdf"
        path.write_bytes(self.driver.pdf(paper))
        text = subprocess.run(["pdftotext", "-layout", str(path), "-"], check=True, capture_output=True).stdout
        return text.decode().split("\f")[:-1]
