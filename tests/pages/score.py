"""A quiz's score, which no slip may cost and no release may lose."""

import json
from pathlib import Path

from .drivers import Point
from .quiz import CASTLING, OPERA, TWO_MATES, agree_to
from .tab import PHONE, Tab, expect

FIXTURES = Path(__file__).parents[1] / "fixtures"


def marks(tab: Tab) -> str:
    return " ".join(tab.read_all("#numbers button", "className"))


def the_score_survives_a_reload_and_counts_first_tries(tab: Tab) -> None:
    tab.open(TWO_MATES + OPERA, "quiz", PHONE)
    tab.tap("b8", "b1")
    tab.wait_for_text("#feedback", "Rb1# works too")
    tab.click("#onward")
    tab.reload()
    expect((tab.text("#score"), tab.text("#numbers [aria-current=true]")), ("Score 1 / 2", "2"))
    agree_to(tab, "#give-up")
    expect(tab.text(".open .current"), "16. Qb8+")
    tab.click("#again")
    tab.tap("b3", "b8")
    tab.tap("d1", "d8")
    tab.wait_for_text("#feedback", "Solved")
    expect(marks(tab), "solved shown")


def a_finished_exercise_reopens_as_finished(tab: Tab) -> None:
    tab.open(TWO_MATES + OPERA, "quiz", PHONE)
    tab.tap("a8", "a1")
    for reopen in (tab.reload, lambda: tab.press("]", "[")):
        reopen()
        expect((tab.text("#feedback"), tab.is_shown("#hint")), ("Finished: solved at the first try.", False))
        assert "Ra1#" in tab.read("body", "innerText")


def the_result_names_what_was_missed_and_is_copied(tab: Tab) -> None:
    tab.open(TWO_MATES + OPERA + CASTLING, "quiz", PHONE, title="Week 3")
    tab.tap("a8", "a1")
    tab.click("#onward")
    agree_to(tab, "#give-up")
    tab.click("#score")
    tab.expect_whole("#summary, #missed button")
    tab.keep_picture("quiz-result")
    tab.click("#copy-result")
    tab.wait_for_text("#copy-result", "Copied")
    tab.click("#missed button")
    lines = tab.pasted().splitlines()
    expect(lines[:3], ["Week 3: 1 out of 3", "Solved at the first try: 1", "Still to do: 3"])
    assert lines[3].startswith("No. 2, answer shown: 16. Qb8+ · mate in 2, deflection · Morphy"), lines


def no_slip_of_a_finger_costs_anything(tab: Tab) -> None:
    tab.open(TWO_MATES + OPERA + CASTLING, "quiz", PHONE)
    tab.tap("a8", "a1")
    onward, give_up = tab.middle("#onward"), Point(tab.box("#back")["right"], tab.middle("#back").y)
    tab.touch(onward)
    tab.touch(onward)
    expect(marks(tab), "solved new new")
    for selector in ("#hint", "#give-up"):
        tab.click(selector)
        tab.keep_picture("quiz-asks-first")
        tab.click_anew("#confirm .close")
    tab.click("#score")
    tab.touch(give_up)
    expect((tab.count("dialog[open]"), marks(tab)), (0, "solved new new"))
    tab.click("#score")
    tab.click("#restart")
    tab.click_anew("#confirm .close")
    expect(marks(tab), "solved new new")
    tab.click_anew("#restart")
    tab.click_anew("#agree")
    tab.reload()
    expect(marks(tab), "new new new")


def a_second_tab_adds_to_the_score(tab: Tab) -> None:
    tab.open(TWO_MATES + CASTLING + OPERA, "quiz")
    with tab.driver.second_tab():
        tab.load(lambda: tab.driver.visit(tab.url))
        tab.press("]")
        tab.type("O-O-O")
        tab.wait_for_text("#score", "1 / 3")
    tab.wait_for_text("#score", "1 / 3")
    tab.tap("a8", "a1")
    tab.reload()
    expect(marks(tab), "solved solved new")


def a_score_of_version_1_is_kept(tab: Tab) -> None:
    stored = json.loads((FIXTURES / "quiz-score-v1.json").read_text())
    tab.open((FIXTURES / "quiz-score-v1.pgn").read_text(), "quiz", title="Week 1")
    for key, value in stored.items():
        tab.value(f"localStorage.setItem({json.dumps(key)}, {json.dumps(value)})")
    tab.reload()
    # The page that stored it had a fourth exercise, which the third gives away.
    expect((marks(tab), tab.text("#numbers [aria-current=true]")), ("solved helped shown slipped", "4"))


def the_score_survives_a_reload_without_storage(tab: Tab) -> None:
    tab.open(TWO_MATES, "quiz")
    tab.edit_page("<body>", "<body><script>Object.defineProperty(window, 'localStorage', { get() { throw 1; } })</script>")
    tab.tap("a8", "a1")
    tab.reload()
    expect(tab.text("#score"), "Score 1 / 1")


CHECKS = [
    the_score_survives_a_reload_and_counts_first_tries,
    a_finished_exercise_reopens_as_finished,
    the_result_names_what_was_missed_and_is_copied,
    no_slip_of_a_finger_costs_anything,
    a_second_tab_adds_to_the_score,
    a_score_of_version_1_is_kept,
    the_score_survives_a_reload_without_storage,
]
