"""Worksheets and books, printed and on screens."""

from .quiz import CASTLING, DOBUTSU, DROP, OPERA, PROMOTION, TWO_MATES
from .tab import A4, LAPTOP, LETTER, PHONE, Tab, expect, pgn, samples

WORDY = pgn(
    "{White to play and win. Find the quiet move, and write down both main lines.} 1. Ra8#",
    FEN="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    White="A very long name " * 5,
    Event="An event with a very long name " * 5,
)
EXERCISES = OPERA + TWO_MATES + WORDY + PROMOTION + DROP + DOBUTSU + (CASTLING + OPERA + WORDY) * 2 + OPERA


def a_worksheet_prints_six_to_a_sheet_and_the_answers_apart(tab: Tab) -> None:
    tab.open(EXERCISES, "worksheet", title="Tuesday juniors: mates, forks and other surprises, week 3")
    for paper in (A4, LETTER):
        sheets = tab.print("worksheet", paper)
        expect([sheet.count("to move") for sheet in sheets], [6, 6, 1, 0])
        expect([("Name" in sheet, "Qb8+" in sheet) for sheet in sheets], [(True, False)] * 3 + [(False, True)])


def every_exercise_has_room_to_write(tab: Tab) -> None:
    tab.open(EXERCISES, "worksheet")
    pixels_in_15_mm = 57
    for box in tab.read_all(".lines", "getBoundingClientRect()"):
        assert box["height"] > pixels_in_15_mm, box


def a_book_prints_two_columns_with_figurines_and_diagrams(tab: Tab) -> None:
    tab.open(samples("century", "dobutsu", "kasparov") + "\n" + tab.reviewed(samples("opera")), "book")
    expect(tab.count("script"), 0)
    assert all(tab.read_all("article", "querySelector('figure .diagram') != null"))
    for paper in (A4, LETTER):
        sheets = tab.print("book", paper)
        assert all(len(sheet.split()) > 20 for sheet in sheets), "a sheet is empty"
        assert "♘" in sheets[0] and "After" in sheets[0]
        starts = [line.index("After") for line in sheets[0].splitlines() if "After" in line]
        assert max(starts) - min(starts) > 30, "the first two diagrams are not in different columns"


def handouts_fit_a_phone_and_a_laptop(tab: Tab) -> None:
    for layout, games in (("worksheet", EXERCISES), ("book", samples("opera", "reti"))):
        for size in (PHONE, LAPTOP):
            tab.open(games, layout, size)
            tab.expect_to_fit("h1")
            assert tab.box(".diagram")["width"] > 200
            tab.keep_picture(f"{layout}-{size[0]}")


CHECKS = [
    a_worksheet_prints_six_to_a_sheet_and_the_answers_apart,
    every_exercise_has_room_to_write,
    a_book_prints_two_columns_with_figurines_and_diagrams,
    handouts_fit_a_phone_and_a_laptop,
]
