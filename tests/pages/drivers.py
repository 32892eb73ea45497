"""Headless Chromium and Firefox behind one interface. Input arrives as a user's would."""

import base64
import json
import os
import re
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple


class Point(NamedTuple):
    x: float
    y: float


class Paper(NamedTuple):
    name: str
    width_cm: float
    height_cm: float


class Driver(ABC):
    """One tab. Both browsers answer numbered JSON requests, and send events in between."""

    name: str
    process: "subprocess.Popen[bytes]"

    def __init__(self) -> None:
        self.calls = 0
        self.errors: list[str] = []
        self.is_phone = False

    def call(self, method: str, **params: Any) -> Any:
        self.calls += 1
        self.send({"id": self.calls, "method": method, "params": params})
        while True:
            message = self.receive()
            if message.get("id") == self.calls:
                assert "error" not in message, message
                return message["result"]
            if self.is_error(message):
                self.errors.append(str(message["params"]))

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @abstractmethod
    def send(self, request: dict[str, Any]) -> None: ...

    @abstractmethod
    def receive(self) -> Any: ...

    @abstractmethod
    def is_error(self, event: Any) -> bool: ...

    @abstractmethod
    def evaluate(self, expression: str) -> str:
        """The value of an expression that gives a string."""

    @abstractmethod
    def visit(self, url: str) -> None: ...

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def paste(self) -> None: ...

    @abstractmethod
    def second_tab(self) -> AbstractContextManager[None]:
        """Sends everything to a new tab for a while, and closes that afterwards."""

    @abstractmethod
    def stroke(self, points: list[Point]) -> None:
        """Presses at the first point and lets go at the last: a finger on a phone, else the mouse."""

    @abstractmethod
    def screenshot(self) -> bytes: ...

    @abstractmethod
    def pdf(self, paper: Paper) -> bytes:
        """Without backgrounds, as browsers print by default."""


class Chromium(Driver):
    """Through its DevTools pipe."""

    name = "chromium"
    FLAGS = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --remote-debugging-pipe"
    )
    KEY_CODES = (("Tab", 9), ("Enter", 13), ("Escape", 27), (" ", 32))

    def __init__(self, program: str, profile: Path) -> None:
        super().__init__()
        flags = [*self.FLAGS.split(), f"--user-data-dir={profile}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium takes commands on descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
        )
        self.unread = b""
        self.session: dict[str, str] = {}
        self.open_tab()

    def open_tab(self) -> None:
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Log.enable")

    @contextmanager
    def second_tab(self) -> Iterator[None]:
        first = self.session
        self.open_tab()
        try:
            yield
        finally:
            self.call("Page.close")
            self.session = first
            self.call("Page.bringToFront")

    def send(self, request: dict[str, Any]) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps(request | self.session).encode() + b"\0")

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "the browser ended"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        return json.loads(text)

    def is_error(self, event: Any) -> bool:
        # A request that the page's policy blocks is logged as an error too.
        if event.get("method") == "Log.entryAdded":
            return bool(event["params"]["entry"]["level"] == "error")
        return bool(event.get("method") == "Runtime.exceptionThrown")

    def evaluate(self, expression: str) -> str:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return str(answer["result"]["value"])

    def visit(self, url: str) -> None:
        self.call("Page.navigate", url=url)

    def resize(self, width: int, height: int) -> None:
        self.is_phone = min(width, height) < 500
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.is_phone}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)

    def press(self, key: str) -> None:
        code = dict(self.KEY_CODES).get(key, 0)
        text = key if len(key) == 1 else {"Enter": "\r"}.get(key, "")
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=code)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def paste(self) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", key="v", modifiers=2, commands=["paste"])
        self.call("Input.dispatchKeyEvent", type="keyUp", key="v", modifiers=2)

    def stroke(self, points: list[Point]) -> None:
        if self.is_phone:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[points[0]._asdict()])
            for point in points[1:]:
                self.call("Input.dispatchTouchEvent", type="touchMove", touchPoints=[point._asdict()])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        moves = [("mouseMoved", point) for point in points[1:]]
        for kind, point in [("mousePressed", points[0]), *moves, ("mouseReleased", points[-1])]:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point._asdict())

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def pdf(self, paper: Paper) -> bytes:
        inches = {"paperWidth": paper.width_cm / 2.54, "paperHeight": paper.height_cm / 2.54}
        return base64.b64decode(self.call("Page.printToPDF", **inches)["data"])


class Firefox(Driver):
    """Through WebDriver BiDi, on a WebSocket that it opens on a free local port."""

    name = "firefox"
    PREFERENCES = (
        ("network.dns.disabled", True),
        ("network.captive-portal-service.enabled", False),
        ("network.connectivity-service.enabled", False),
        ("browser.newtab.preload", False),
        ("browser.startup.page", 0),
    )
    KEYS = (
        *(("Tab", "\ue004"), ("Enter", "\ue007"), ("Escape", "\ue00c"), ("End", "\ue010"), ("Home", "\ue011")),
        *(("ArrowLeft", "\ue012"), ("ArrowUp", "\ue013"), ("ArrowRight", "\ue014"), ("ArrowDown", "\ue015")),
    )

    def __init__(self, program: str, profile: Path) -> None:
        super().__init__()
        profile.mkdir()
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in self.PREFERENCES]
        (profile / "user.js").write_text("".join(lines))
        log = profile / "log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [program, "--headless", "--no-remote", "--profile", str(profile), "--remote-debugging-port=0"],
                stdout=output,
                stderr=output,
                env=os.environ | {"HOME": str(profile)},
                start_new_session=True,
            )
        try:
            while not (found := re.search(r"listening on ws://([\d.]+):(\d+)", log.read_text())):
                assert self.process.poll() is None, log.read_text()
                time.sleep(0.1)
            self.connect(found[1], int(found[2]))
            self.call("session.new", capabilities={})
            self.call("session.subscribe", events=["log.entryAdded"])
            self.context = self.call("browsingContext.create", type="tab")["context"]
        except BaseException:
            self.close()
            raise

    def connect(self, host: str, port: int) -> None:
        self.socket = socket.create_connection((host, port))
        self.stream = self.socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(
            f"GET /session HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert b" 101 " in self.stream.readline()
        while self.stream.readline().strip():
            pass

    def send(self, request: dict[str, Any]) -> None:
        text = json.dumps(request).encode()
        # A text frame. A client must mask its bytes, here by turning each one's lowest bit.
        length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
        self.socket.sendall(b"\x81" + length + b"\x01" * 4 + bytes(byte ^ 1 for byte in text))

    def receive(self) -> Any:
        head = self.stream.read(2)
        assert head[:1] == b"\x81", "the browser ended"
        length = head[1]
        if length >= 126:
            length = int.from_bytes(self.stream.read(2 if length == 126 else 8), "big")
        return json.loads(self.stream.read(length))

    def is_error(self, event: Any) -> bool:
        return bool(event.get("method") == "log.entryAdded" and event["params"]["level"] == "error")

    def evaluate(self, expression: str) -> str:
        target = {"context": self.context}
        answer = self.call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return str(answer["result"]["value"])

    def visit(self, url: str) -> None:
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def resize(self, width: int, height: int) -> None:
        self.is_phone = min(width, height) < 500
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def perform(self, kind: str, actions: list[dict[str, Any]]) -> None:
        source: dict[str, Any] = {"type": kind, "id": kind, "actions": actions}
        if kind == "pointer" and self.is_phone:
            source |= {"id": "finger", "parameters": {"pointerType": "touch"}}
        self.call("input.performActions", context=self.context, actions=[source])

    def press(self, key: str) -> None:
        value = dict(self.KEYS).get(key, key)
        self.perform("key", [{"type": "keyDown", "value": value}, {"type": "keyUp", "value": value}])

    def paste(self) -> None:
        control = "\ue009"
        strokes = [("keyDown", control), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", control)]
        self.perform("key", [{"type": kind, "value": value} for kind, value in strokes])

    @contextmanager
    def second_tab(self) -> Iterator[None]:
        first = self.context
        self.context = self.call("browsingContext.create", type="tab")["context"]
        try:
            yield
        finally:
            self.call("browsingContext.close", context=self.context)
            self.context = first
            self.call("browsingContext.activate", context=first)

    def stroke(self, points: list[Point]) -> None:
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [first, down, *rest, up])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.context)["data"])

    def pdf(self, paper: Paper) -> bytes:
        page = {"width": paper.width_cm, "height": paper.height_cm}
        return base64.b64decode(self.call("browsingContext.print", context=self.context, page=page)["data"])
