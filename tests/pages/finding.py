"""Finding a mistake in a game, and a game in a long page."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .drivers import Point
from .tab import LAPTOP, PHONE, Tab, expect, pgn, samples
from .viewer import MANY

DANCE = ["Nf3", "Nf6", "Ng1", "Ng8"] * 30
# White blunders at move 21, and Black gives it all back at move 41.
SCORED = pgn(" ".join(f"{move} {{[%eval {-5 if 40 <= ply < 81 else 0}]}}" for ply, move in enumerate(DANCE)))
PAIRINGS = [
    ("O'Kelly de Galway, Alberic", "Vachier-Lagrave, Maxime", "1-0"),
    ("Nepomniachtchi, Ian Alexandrovich", "Praggnanandhaa, Rameshbabu", "0-1"),
    ("Ivanov, Sergey", "O’Kelly de Galway, Alberic", "1/2-1/2"),
]
CLUB_NIGHT = "".join(
    pgn("1. e4", White=white, Black=black, Result=result, Event="Open 2021-01").replace(" *", f" {result}")
    for white, black, result in PAIRINGS
)


def a_tap_beside_a_blunders_dot_goes_to_the_blunder(tab: Tab) -> None:
    tab.open(SCORED, size=PHONE)
    graph = tab.box(".graph")
    dot = Point(graph["left"] + graph["width"] * 41 / 120, graph["top"] + graph["height"] * 0.86)
    for across in (-8, -3, 3, 8):
        tab.press("Home")
        tab.driver.stroke([Point(dot.x + across, dot.y), Point(dot.x + across + 1, dot.y)])
        expect(tab.text("#current"), "21. Nf3")
    tab.driver.stroke([Point(dot.x + 20, dot.y), Point(dot.x + 5, dot.y)])
    assert tab.text("#current").startswith("22"), "a drag must reach the moves beside a dot"


def next_mistake_goes_round_the_mistakes(tab: Tab) -> None:
    tab.open(SCORED + pgn("1. e4 f6? 2. d4 g5??") + pgn("1. e4"), size=PHONE)
    for move in ("21. Nf3", "41... Nf6", "21. Nf3"):
        tab.click("#next-mistake")
        expect(tab.text("#current"), move)
    tab.press("]", "m", "m")
    expect((tab.text("#current"), tab.is_shown("#next-mistake")), ("2... g5??", True))
    tab.press("]")
    assert not tab.is_shown("#next-mistake")


def a_reviewed_game_opens_with_its_story_and_moments(tab: Tab) -> None:
    games = tab.reviewed(pgn("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#"))
    for size in (PHONE, LAPTOP):
        tab.open(games, size=size)
        story, pane = tab.box(".story"), tab.box("article")
        assert pane["top"] - 1 <= story["top"] and story["bottom"] <= pane["bottom"] + 1
        tab.keep_picture(f"story-{size[0]}")
        tab.click(".moment > .quote")
        expect(tab.text("#current"), "3... Nf6??")


def names_and_forks_are_whole_on_a_phone(tab: Tab) -> None:
    others = "".join(f"(2. {move})" for move in ("Nc3", "Bc4", "d4", "f4", "Qh5", "Ne2", "Bb5"))
    tab.open(pgn(f"1. e4 e5 (1... c5) (1... e6) 2. Nf3 {others}") + CLUB_NIGHT, size=PHONE)
    tab.press("ArrowRight", "ArrowRight")
    expect(tab.count("#forks button, #rivals button"), 9)
    tab.expect_whole("#status, #status button")
    tab.keep_picture("wide-fork")
    tab.click("#choose")
    tab.expect_whole("#list, #list button, #list span")
    tab.keep_picture("long-names")


def the_search_takes_apostrophes_pairings_and_results(tab: Tab) -> None:
    tab.open(CLUB_NIGHT, size=PHONE)
    tab.click("#choose")
    searches = {
        "O’Kelly": "13",
        "o'kelly": "13",
        "Ivanov vs OKelly": "3",
        "Kelly - Vachier-Lagrave": "1",
        "1-0": "1",
        "0-1": "2",
        "½-½": "3",
        "kelly 1/2": "3",
    }
    for typed, wanted in searches.items():
        tab.read("#search", "select()")
        tab.press(*typed)
        expect((typed, "".join(tab.read_all("#list button:not([hidden]) .place", "textContent"))), (typed, wanted))


def back_closes_the_search_and_leaves_no_step_behind(tab: Tab) -> None:
    is_closed = "!document.querySelector('#chooser').open && history.state === null"
    tab.open(CLUB_NIGHT, size=PHONE)
    tab.press("]", "End")
    tab.click("#choose")
    tab.value("history.back()")
    tab.wait_for(is_closed)
    expect((tab.text("#chosen")[:6], tab.text("#current")), ("2 of 3", "1. e4"))
    tab.press("/", "Escape")
    tab.wait_for(is_closed)
    tab.press("/", *"ivanov", "Enter")
    for place in ("3 of 3", "2 of 3", "1 of 3"):
        tab.wait_for_text("#chosen", place)
        if place != "1 of 3":
            tab.value("history.back()")


def the_first_game_is_played_before_the_others_arrive(tab: Tab) -> None:
    tab.open(samples("opera") + "\n" + MANY, size=PHONE)
    page = tab.page().read_bytes()
    # At 1.6 Mbit/s, so many bytes take two seconds.
    first_part = page.index(b"Member 3<")
    assert first_part < 400_000, first_part
    may_finish = threading.Event()

    class SlowLine(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page[:first_part])
            may_finish.wait()
            self.wfile.write(page[first_part:])

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), SlowLine) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            tab.value(f"setTimeout(() => location = 'http://127.0.0.1:{server.server_port}/')")
            tab.wait_for("location.port && document.querySelector('#chosen').textContent.includes('1 of 4…')")
            tab.tap("e2", "e4")
            expect(tab.text("#current"), "1. e4")
            tab.value("location.hash = '#game=249&move=1b'")
            tab.wait_for_text("#chosen", "Loading game 249")
            may_finish.set()
            tab.wait_for_text("#chosen", "249 of 250 · Réti")
            expect(tab.text("#current"), "1... e5")
        finally:
            may_finish.set()
            server.shutdown()


CHECKS = [
    a_tap_beside_a_blunders_dot_goes_to_the_blunder,
    next_mistake_goes_round_the_mistakes,
    a_reviewed_game_opens_with_its_story_and_moments,
    names_and_forks_are_whole_on_a_phone,
    the_search_takes_apostrophes_pairings_and_results,
    back_closes_the_search_and_leaves_no_step_behind,
    the_first_game_is_played_before_the_others_arrive,
]
