"""A report's page, with its example games."""

from .tab import LAPTOP, MARKUP, PHONE, QUICK_ENGINE, Tab, expect, pgn


def blitz(number: int) -> str:
    """Berg has Black, and loses on time in every other game."""
    is_lost = number % 2 == 0
    moves = f"1. e4 {{[%clk 0:03:00]}} e5 {{[%clk 0:03:00]}} 2. Nf3 {{[%clk 0:02:59]}} Nc6 {{[%clk 0:0{'0:05' if is_lost else '2:50'}]}} 3. Bb5"
    result = "1-0" if is_lost else "0-1"
    tags = {"White": f"{MARKUP}{number}", "Black": "Berg", "Result": result, "Date": f"{1900 + number}.01.01"}
    ending = "Time forfeit" if is_lost else "Normal"
    return pgn(moves, TimeControl="180+0", Termination=ending, **tags).replace(" *", f" {result}")


def an_example_opens_at_its_move_and_leads_back(tab: Tab) -> None:
    for size, flags in ((PHONE, []), (LAPTOP, ["--review", "--latest", "6", *QUICK_ENGINE])):
        tab.make("".join(blitz(number) for number in range(60)), size, "report", "--player", "Berg", *flags)
        assert tab.text("#findings li p").startswith("Time trouble") and not tab.is_shown("#board")
        expect((tab.count("article"), tab.count(".story"), tab.count("img")), (3, 3 if flags else 0, 0))
        tab.expect_to_fit("h1", "#findings a")
        tab.keep_picture(f"report-{size[0]}")
        link = "#findings li li:nth-child(2) a"
        tab.click(link)
        tab.wait_for("document.querySelector('#board').checkVisibility()")
        assert tab.text(link).endswith("at " + tab.text("#current")), tab.text(link)
        expect((tab.text("#bottom .name"), tab.text("#top .name")), ("Berg", f"{MARKUP}56"))
        tab.expect_to_fit("#board", "#to-report", "#forward")
        tab.keep_picture(f"report-game-{size[0]}")
        tab.press("Home")
        tab.type("d4")
        expect(tab.piece_on("d4"), "P")
        tab.value("history.back()")
        tab.wait_for(f"document.activeElement.matches('{link}')")
        tab.press("Enter")
        tab.wait_for("document.activeElement.id == 'board'")
        tab.click("#to-report")
        tab.wait_for("document.querySelector('#report').checkVisibility()")


def a_report_without_examples_has_no_script(tab: Tab) -> None:
    tab.make(blitz(1), PHONE, "report", "--player", "Berg")
    expect((tab.count("script"), tab.text("h1")), (0, "Berg"))
    tab.expect_to_fit("h1")


CHECKS = [
    an_example_opens_at_its_move_and_leads_back,
    a_report_without_examples_has_no_script,
]
