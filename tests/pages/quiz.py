"""The page for solving exercises."""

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


def agree_to(tab: Tab, selector: str) -> None:
    """Presses a button that asks first."""
    tab.click(selector)
    tab.click_anew("#agree")


def an_exercise_is_solved_by_tapping_and_dragging(tab: Tab) -> None:
    for size in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        tab.open(OPERA + TWO_MATES + PROMOTION, "quiz", size)
        tab.expect_to_fit("#board", "#hint", ".open .turn", ".open .task")
        assert "Qb8" not in tab.read("body", "innerText")
        tab.tap("b3")
        expect(tab.count("#board .target"), 16)
        tab.keep_picture(f"quiz-asked-{size[0]}")
        tab.tap("b8")
        tab.wait_for_text("#feedback", "The reply is Nxb8")
        tab.drag("d1", "d8")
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
        for _ in range(4):
            tab.drag(origin, target)
            tab.wait_for_text("#feedback", "Solved")
            tab.click_anew("#again")


def an_illegal_move_costs_nothing_and_a_wrong_one_half_a_point(tab: Tab) -> None:
    tab.open(OPERA, "quiz", PHONE)
    tab.drag("b3", "h8")
    tab.tap("e8", "e7")
    expect(tab.read("#feedback", "className"), "")
    tab.tap("b3", "b7")
    tab.wait_for_text("#feedback", "Not Qb7. Too slow.")
    tab.keep_picture("quiz-wrong")
    tab.reload()
    tab.drag("b3", "b8")
    tab.tap("d1", "d8")
    tab.wait_for_text("#score", "½ / 1")


def hints_give_the_idea_and_then_the_piece(tab: Tab) -> None:
    tab.open(OPERA, "quiz", PHONE)
    agree_to(tab, "#hint")
    expect(tab.text("#feedback"), "Look for: mate in 2, deflection.")
    tab.click("#hint")
    expect(tab.text("#feedback"), "Move the marked queen.")
    ring, queen = tab.middle("#board .hinted"), tab.square("b3")
    assert abs(ring.x - queen.x) + abs(ring.y - queen.y) < 4
    tab.keep_picture("quiz-hint")


def a_wrong_move_is_punished_and_one_button_leads_back(tab: Tab) -> None:
    tab.open(OPERA, "quiz", PHONE)
    tab.drag("b3", "d5")
    tab.wait_for_text("#feedback", "Not Qd5.")
    tab.click("#again")
    tab.tap("b3", "b6")
    tab.wait_for("!document.querySelector('#board [data-piece=Q]')")
    assert "loses the queen" in tab.text("#feedback") and "xb6" in tab.text("#feedback .quote")
    tab.keep_picture("quiz-punished")
    tab.click("#back")
    expect(tab.piece_on("b6"), "Q")
    tab.click("#feedback .quote span")
    assert tab.piece_on("b6").islower()
    # No key leads from the punishment into the answer.
    tab.press("Home", "End", "ArrowRight", "ArrowDown")
    expect((tab.piece_on("b3"), tab.is_shown("#hint"), "Qb8" in tab.read("body", "innerText")), ("Q", True, False))
    tab.tap("b3", "b8")
    tab.tap("d1", "d8")
    tab.wait_for_text(".open details > .why", "mate in 2: 16. Qb8+ Nxb8 17. Rd8#")
    tab.click(".open .why .quote span")
    tab.tap("d7", "b8")
    tab.tap("g5", "h4")
    expect(tab.piece_on("h4"), "B")
    tab.click("#leave")
    expect((tab.text(".open .current"), tab.piece_on("g5")), ("16. Qb8+", "B"))


def a_quiz_from_a_game_shows_the_last_move_and_takes_an_equal_one(tab: Tab) -> None:
    moves = "1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Nf3 {[%eval 0]} d6 {[%eval 0]} 3. d4 {[%eval 0]} Qg5 {[%eval 0]}"
    tab.open(pgn(moves + " 4. a3 {[%eval -3]} (4. Nxg5)"), "quiz", PHONE)
    expect(tab.text(".task").replace("\xa0", " "), "Last move: 3... Qg5. Find the best move; the game had 4. a3.")
    expect(tab.read("article", "dataset.lastMove"), "d8 g5")
    tab.keep_picture("quiz-last-move")
    tab.tap("c1", "g5")
    tab.wait_for_text("#feedback", "Solved! Bxg5 works too.")
    expect(tab.text("#score"), "Score 1 / 1")
    tab.press("Escape")
    tab.click("#again")
    tab.tap("a2", "a3")
    tab.wait_for_text("#feedback", "Not a3.")


def a_quiz_needs_only_the_keyboard(tab: Tab) -> None:
    tab.open(OPERA + PROMOTION + TWO_MATES, "quiz")
    tab.type("Qb6")
    tab.wait_for_text("#feedback", "Not Qb6")
    tab.press("Escape")
    tab.type("qb8", "d1d8")
    tab.wait_for_text("#feedback", "Solved")
    tab.press("]")
    tab.type("e8")
    tab.tab_to("#promotions :last-child")
    tab.press("Enter")
    tab.type("Nxc7")
    tab.wait_for_text("#score", "1½ / 3")
    tab.read("#board", "focus()")
    tab.tab_to("#onward")
    tab.press("Enter")
    tab.read("#board", "focus()")
    tab.tab_to("#give-up")
    tab.press("Enter")
    tab.read("#agree", "focus()")
    tab.press("Enter")
    expect((tab.text(".open .current"), tab.focused()), ("1... Ra1#", "board"))


def long_feedback_is_whole_on_a_phone(tab: Tab) -> None:
    tab.open(OPERA.replace("Too slow.", "This is too slow, as you will see. " * 8), "quiz", PHONE)
    tab.tap("b3", "b7")
    tab.wait_for_text("#feedback", "Not Qb7")
    tab.expect_whole("#feedback")
    tab.expect_to_fit("#board", "#feedback", "#again")
    tab.keep_picture("quiz-long-feedback")


def promotions_castling_and_drops_can_be_played(tab: Tab) -> None:
    tab.open(PROMOTION + CASTLING + CASTLING + DROP + DOBUTSU, "quiz", PHONE)
    tab.tap("e7", "e8")
    tab.wait_for("document.querySelector('#promotion').open")
    tab.keep_picture("quiz-promotion")
    tab.click("#promotions button:has([aria-label=knight])")
    moves = [("e8", "c7"), ("e1", "c1"), ("e1", "a1"), ("N", "f7"), ("P", "c3")]
    for solved, (origin, target) in enumerate(moves, start=1):
        tab.expect_to_fit("#board", "#hint")
        if len(origin) == 1:
            tab.keep_picture(f"quiz-drop-{origin}")
        if solved % 2:
            tab.tap(origin, target)
        else:
            tab.drag(origin, target)
        tab.wait_for_text("#score", f"{solved} / 5")
        tab.click_anew("#onward")


def a_reply_never_lands_in_the_next_exercise(tab: Tab) -> None:
    tab.open(OPERA + TWO_MATES, "quiz")
    tab.tap("b3", "b8")
    tab.click("#numbers button:nth-child(2)")
    board = tab.read("#board", "innerHTML")
    tab.value("setTimeout(() => window.isLater = true, 1000)")
    tab.wait_for("window.isLater")
    expect(tab.read("#board", "innerHTML"), board)


def a_long_explanation_gets_room_on_a_phone(tab: Tab) -> None:
    tab.open(TWO_MATES.replace("Ra1#", f"Ra1# {{{'The king has no way out. ' * 14}}}"), "quiz", PHONE)
    agree_to(tab, "#give-up")
    assert tab.box(".moves .comment")["bottom"] <= tab.box("#feedback")["top"]
    tab.keep_picture("quiz-wordy")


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
    agree_to(tab, "#hint")
    tab.tap("a8", "a2")
    tab.wait_for_text("#feedback", MARKUP)
    expect((tab.text("h1"), tab.count("img, b"), tab.value("window.broken")), (MARKUP, 0, None))


CHECKS = [
    an_exercise_is_solved_by_tapping_and_dragging,
    the_tap_after_a_quick_drag_counts,
    an_illegal_move_costs_nothing_and_a_wrong_one_half_a_point,
    hints_give_the_idea_and_then_the_piece,
    a_wrong_move_is_punished_and_one_button_leads_back,
    a_quiz_from_a_game_shows_the_last_move_and_takes_an_equal_one,
    a_quiz_needs_only_the_keyboard,
    long_feedback_is_whole_on_a_phone,
    promotions_castling_and_drops_can_be_played,
    a_reply_never_lands_in_the_next_exercise,
    a_long_explanation_gets_room_on_a_phone,
    without_scripts_a_quiz_shows_diagrams_and_folded_answers,
    markup_stays_text_in_a_quiz,
]
