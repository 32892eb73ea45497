"""The page for solving exercises."""

from .drivers import Point
from .tab import LAPTOP, MARKUP, PHONE, PHONE_ON_ITS_SIDE, Tab, expect, pgn

OPERA = pgn(
    "{Mate in two.} 16. Qb8+ (16. Qb7 {Too slow.}) Nxb8 17. Rd8# {The queen drew the knight away from the file.}",
    FEN="4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16",
    White="Morphy, Paul",
    Black="Duke of Brunswick and Count Isouard",
    Event="Paris, 1858",
    Themes="mateIn2 deflection short",
)
TWO_MATES = pgn("1... Ra1#", FEN="rr2k3/8/8/8/8/8/5PPP/6K1 b - - 0 1")
PROMOTION = pgn("1. e8=N+ Kf7 2. Nxc7", FEN="8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1")
CASTLING = pgn("1. O-O-O+", FEN="3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1")
DROP = pgn("1. N@f7#", FEN="6rk/6pp/8/8/8/8/8/K7[NPPq] w - - 0 1", Variant="Crazyhouse")
DOBUTSU = pgn("1. C@c3", FEN="gl1/1e1/2G/EL1[Cc] w", Variant="Dobutsu")


def point(tab: Tab, name: str) -> Point:
    """The middle of a square such as `e4`, or of a piece in hand such as `N`. A chick is `P`."""
    if len(name) == 1:
        return tab.middle(f"#bottom [data-piece={name}]")
    data = tab.read("article.open", "dataset")
    files, ranks, margin = (3, 4, 0.3) if data["board"] == "dobutsu" else (8, 8, 0)
    column = ord(name[0]) - ord("a")
    row = ranks - int(name[1])
    if data["bottom"] == "black":
        column, row = files - 1 - column, ranks - 1 - row
    box = tab.box("#board")
    side = box["width"] / (files + margin)
    return Point(box["left"] + (margin + column + 0.5) * side, box["top"] + (row + 0.5) * side)


def tap(tab: Tab, *names: str) -> None:
    tab.wait_for("document.querySelector('.playable')")
    for name in names:
        tab.driver.stroke([point(tab, name)])


def drag(tab: Tab, origin: str, target: str) -> None:
    tab.wait_for("document.querySelector('.playable')")
    start, end = point(tab, origin), point(tab, target)
    tab.driver.stroke([start, Point((start.x + end.x) / 2, (start.y + end.y) / 2), end])


def an_exercise_is_solved_by_tapping_and_dragging(tab: Tab) -> None:
    for size in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        tab.open(OPERA + TWO_MATES + PROMOTION, "quiz", size)
        tab.expect_to_fit("#board", "#hint", ".open .turn", ".open .task")
        assert "Qb8" not in tab.read("body", "innerText")
        tap(tab, "b3")
        expect(tab.count("#board .target"), 16)
        tab.keep_picture(f"quiz-asked-{size[0]}")
        tap(tab, "b8")
        tab.wait_for_text("#feedback", "The reply is Nxb8")
        drag(tab, "d1", "d8")
        tab.wait_for_text("#feedback", "Solved")
        expect(tab.text("#score"), "Score 1 / 3")
        assert "drew the knight away" in tab.read("body", "innerText")
        tab.expect_to_fit("#board", "#onward", ".open .moves > .comment")
        tab.keep_picture(f"quiz-solved-{size[0]}")
        tab.click("#onward")
        expect(tab.text(".open .turn"), "Black to move")


def the_tap_after_a_quick_drag_counts(tab: Tab) -> None:
    for game, origin, target in [(TWO_MATES, "a8", "a1"), (DROP, "N", "f7"), (DOBUTSU, "P", "c3")]:
        tab.open(game, "quiz", PHONE)
        # Whether a drag is quick enough for a fling varies from run to run.
        for _ in range(10):
            drag(tab, origin, target)
            tab.wait_for_text("#feedback", "Solved")
            tab.click("#again")


def an_illegal_move_costs_nothing_and_a_wrong_one_half_a_point(tab: Tab) -> None:
    tab.open(OPERA, "quiz", PHONE)
    drag(tab, "b3", "h8")
    tap(tab, "e8", "e7")
    expect(tab.read("#feedback", "className"), "")
    tap(tab, "b3", "b7")
    tab.wait_for_text("#feedback", "Not Qb7. Too slow.")
    tab.keep_picture("quiz-wrong")
    tab.reload()
    drag(tab, "b3", "b8")
    tap(tab, "d1", "d8")
    tab.wait_for_text("#score", "½ / 1")


def hints_give_the_idea_and_then_the_piece(tab: Tab) -> None:
    tab.open(OPERA, "quiz", PHONE)
    tab.click("#hint")
    expect(tab.text("#feedback"), "Look for: mate in 2, deflection.")
    tab.click("#hint")
    expect(tab.text("#feedback"), "Move the marked queen.")
    ring, queen = tab.middle("#board .hinted"), point(tab, "b3")
    assert abs(ring.x - queen.x) + abs(ring.y - queen.y) < 4
    tab.keep_picture("quiz-hint")


def the_score_survives_a_reload_and_counts_first_tries(tab: Tab) -> None:
    tab.open(TWO_MATES + OPERA, "quiz", PHONE)
    tap(tab, "b8", "b1")
    tab.wait_for_text("#feedback", "Rb1# works too")
    tab.click("#onward")
    tab.reload()
    expect((tab.text("#score"), tab.text("#numbers [aria-current=true]")), ("Score 1 / 2", "2"))
    tab.click("#give-up")
    expect(tab.text(".open .current"), "16. Qb8+")
    tab.click("#again")
    tap(tab, "b3", "b8")
    tap(tab, "d1", "d8")
    tab.wait_for_text("#feedback", "Solved")
    tab.click("#onward")
    expect(tab.text("#total"), "1 out of 2")
    tab.keep_picture("quiz-score")
    tab.click("#restart")
    tab.reload()
    expect(tab.text("#score"), "Score 0 / 2")


def promotions_castling_and_drops_can_be_played(tab: Tab) -> None:
    tab.open(PROMOTION + CASTLING + CASTLING + DROP + DOBUTSU, "quiz", PHONE)
    tap(tab, "e7", "e8")
    tab.wait_for("document.querySelector('#promotion').open")
    tab.keep_picture("quiz-promotion")
    tab.click("#promotions button:has([aria-label=knight])")
    moves = [("e8", "c7"), ("e1", "c1"), ("e1", "a1"), ("N", "f7"), ("P", "c3")]
    for solved, (origin, target) in enumerate(moves, start=1):
        tab.expect_to_fit("#board", "#hint")
        if len(origin) == 1:
            tab.keep_picture(f"quiz-drop-{origin}")
        if solved % 2:
            tap(tab, origin, target)
        else:
            drag(tab, origin, target)
        tab.wait_for_text("#score", f"{solved} / 5")
        tab.click("#onward")


def a_reply_never_lands_in_the_next_exercise(tab: Tab) -> None:
    tab.open(OPERA + TWO_MATES, "quiz")
    tap(tab, "b3", "b8")
    tab.click("#numbers button:nth-child(2)")
    board = tab.read("#board", "innerHTML")
    tab.value("setTimeout(() => window.isLater = true, 1000)")
    tab.wait_for("window.isLater")
    expect(tab.read("#board", "innerHTML"), board)


def a_long_explanation_gets_room_on_a_phone(tab: Tab) -> None:
    tab.open(TWO_MATES.replace("Ra1#", f"Ra1# {{{'The king has no way out. ' * 14}}}"), "quiz", PHONE)
    tab.click("#give-up")
    assert tab.box(".comment")["bottom"] <= tab.box("#feedback")["top"]
    tab.keep_picture("quiz-wordy")


def the_score_survives_a_reload_without_storage(tab: Tab) -> None:
    tab.open(TWO_MATES, "quiz")
    tab.edit_page("<body>", "<body><script>Object.defineProperty(window, 'localStorage', { get() { throw 1; } })</script>")
    tap(tab, "a8", "a1")
    tab.reload()
    expect(tab.text("#score"), "Score 1 / 1")


def without_scripts_a_quiz_shows_diagrams_and_folded_answers(tab: Tab) -> None:
    tab.open(OPERA + TWO_MATES, "quiz", PHONE)
    tab.edit_page("<script.*?</script>", "")
    expect(tab.read_all(".diagram", "checkVisibility()"), [True, True])
    assert "Qb8" not in tab.read("body", "innerText") and not tab.is_shown("#hint")
    tab.click("summary")
    assert "Qb8" in tab.read("body", "innerText")
    tab.keep_picture("quiz-no-script")


def markup_stays_text_in_a_quiz(tab: Tab) -> None:
    moves = f"{{{MARKUP}}} 1... Ra1# {{{MARKUP}}} (1... Ra2 {{{MARKUP}}})"
    tab.open(pgn(moves, FEN="r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", White=MARKUP, Themes=MARKUP), "quiz", title=MARKUP)
    tab.click("#hint")
    tap(tab, "a8", "a2")
    tab.wait_for_text("#feedback", MARKUP)
    expect((tab.text("h1"), tab.count("img, b"), tab.value("window.broken")), (MARKUP, 0, None))


CHECKS = [
    an_exercise_is_solved_by_tapping_and_dragging,
    the_tap_after_a_quick_drag_counts,
    an_illegal_move_costs_nothing_and_a_wrong_one_half_a_point,
    hints_give_the_idea_and_then_the_piece,
    the_score_survives_a_reload_and_counts_first_tries,
    promotions_castling_and_drops_can_be_played,
    a_reply_never_lands_in_the_next_exercise,
    a_long_explanation_gets_room_on_a_phone,
    the_score_survives_a_reload_without_storage,
    without_scripts_a_quiz_shows_diagrams_and_folded_answers,
    markup_stays_text_in_a_quiz,
]
