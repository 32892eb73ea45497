"""Worksheets and books, printed and on screens."""

import subprocess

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
        expect([sheet.count("to move") for sheet in sheets], [6, 6, 1, 0, 0])
        # On both sides, the answers are the front of the third leaf.
        expect(["Name" in sheet for sheet in sheets], [True, True, True, False, False])
        expect(["Qb8+" in sheet for sheet in sheets], [False, False, False, False, True])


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


def dark_squares_survive_a_harsh_copier(tab: Tab) -> None:
    tab.open(TWO_MATES, "worksheet")
    tab.print("copied", A4)
    dots_per_inch = 300
    # The middle of the first diagram has only empty squares, half of them dark.
    left, top, side = (round(mm / 25.4 * dots_per_inch) for mm in (25, 58, 21))
    crop = ["-x", str(left), "-y", str(top), "-W", str(side), "-H", str(side)]
    command = ["pdftoppm", "-gray", "-r", str(dots_per_inch), "-l", "1", *crop, str(tab.pdf_path("copied", A4))]
    greys = subprocess.run(command, check=True, capture_output=True).stdout[-side * side :]
    # One copier drops every grey, and another makes it black.
    for threshold in (64, 215):
        inked = sum(grey < threshold for grey in greys) / len(greys)
        assert 0.04 < inked < 0.25, (threshold, inked)


def no_heading_stands_alone_at_the_foot_of_a_column(tab: Tab) -> None:
    def game(number: int) -> str:
        words = "{Opening words.} " if number % 2 else ""
        scores = "{[%eval 0.2]}" if number % 3 == 0 else ""
        moves = f"{words}1. a3 {scores} h6 {scores} 2. b3 {scores} {{{'More words. ' * (number * 7 % 40)}}} g6"
        return pgn(moves, White=f"Heading{number}x")

    tab.open("".join(game(number) for number in range(40)), "book")
    for paper in (A4, LETTER):
        tab.print("headings", paper)
        middle = round(paper.width_cm / 2.54 * 36)
        for left in (0, middle):
            crop = ["-x", str(left), "-y", "0", "-W", str(middle), "-H", "2000"]
            command = ["pdftotext", "-layout", *crop, str(tab.pdf_path("headings", paper)), "-"]
            columns = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split("\f")
            assert sum("Heading" in column for column in columns) > 5
            expect([column[-200:] for column in columns if "Heading" in column and "a3" not in column.split("Heading")[-1]], [])


CHECKS = [
    dark_squares_survive_a_harsh_copier,
    no_heading_stands_alone_at_the_foot_of_a_column,
    a_worksheet_prints_six_to_a_sheet_and_the_answers_apart,
    every_exercise_has_room_to_write,
    a_book_prints_two_columns_with_figurines_and_diagrams,
    handouts_fit_a_phone_and_a_laptop,
]
