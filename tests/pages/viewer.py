"""The page for playing through games."""

from .drivers import Point
from .tab import A4, LAPTOP, MARKUP, PHONE, PHONE_ON_ITS_SIDE, Tab, expect, pgn, samples

ANNOTATED = pgn("1. e4 $1 {Best. [%clk 0:05:00] [%cal Gd2d4]} e5 (1... c5 2. Nf3 (2. c3 d5) d6) 2. Nf3 Nc6")
CLUB = "".join(pgn("1. d4 d5 2. c4", White=f"Member {number}") for number in range(247))
MANY = CLUB + pgn("1. c4 e5", White="Réti, Richard", Black="Łasker") + ANNOTATED


def after(tab: Tab, *keys: str) -> str:
    """The move that the board shows after these keys."""
    tab.press(*keys)
    return tab.text("#current")


def after_click(tab: Tab, selector: str) -> str:
    tab.click(selector)
    return tab.text("#current")


def arrow_keys_step(tab: Tab) -> None:
    tab.open(ANNOTATED)
    start = tab.read("#board", "innerHTML")
    expect(after(tab, "ArrowRight"), "1. e4!")
    assert tab.read("#board", "innerHTML") != start, "the board did not change"
    expect(after(tab, "End", "ArrowRight"), "2... Nc6")
    expect(after(tab, "ArrowLeft"), "2. Nf3")
    expect(after(tab, "Home", "ArrowLeft"), "Start")
    expect(tab.read("#board", "innerHTML"), start)


def variations_can_be_entered_and_left(tab: Tab) -> None:
    tab.open(ANNOTATED)
    expect(after(tab, "ArrowRight", "ArrowRight", "ArrowDown"), "1... c5")
    expect(after(tab, "ArrowLeft", "ArrowRight"), "1... c5")
    expect(after(tab, "End"), "2... d6")
    expect(after_click(tab, ".variation .variation .move"), "2. c3")
    expect(after_click(tab, "#forward"), "2... d5")
    expect(after(tab, "ArrowUp", "ArrowUp"), "1... e5")
    expect(after_click(tab, "#rivals button"), "1... c5")


def a_side_line_shows_the_way_back_and_the_way_in(tab: Tab) -> None:
    tab.open(ANNOTATED, size=PHONE)
    assert not tab.is_shown("#leave")
    tab.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown")
    tab.expect_to_fit("#leave")
    tab.keep_picture("viewer-side-line")
    expect(after_click(tab, "#leave"), "1... e5")
    expect(after(tab, "ArrowDown", "ArrowLeft"), "1. e4!")
    expect((tab.text("#forward.aside"), tab.text("#forks button")), ("1... c5", "e5"))
    tab.keep_picture("viewer-fork")
    expect(after_click(tab, "#forks button"), "1... e5")


def commands_are_drawn_and_not_printed(tab: Tab) -> None:
    tab.open(ANNOTATED)
    expect(tab.text(".comment"), "Best.")
    tab.press("ArrowRight")
    upright = tab.box("#board path")
    tab.click("#flip")
    assert tab.box("#board path")["y"] < upright["y"], "the arrow did not turn with the board"
    expect(tab.text("#bottom .name"), "Black")


def markup_stays_text(tab: Tab) -> None:
    tab.open(pgn(f"1. e4 {{{MARKUP}}} e5", Event=MARKUP, White=MARKUP) + ANNOTATED, title=MARKUP)
    tab.press("End", "f", "/")
    for selector in ("h2 .white", ".facts", ".comment", "#top .name", "#list .where"):
        expect(tab.text(selector), MARKUP)
    expect((tab.count("img, b:not(.result)"), tab.value("window.broken")), (0, None))


def the_address_keeps_game_move_and_side(tab: Tab) -> None:
    def state() -> tuple[str, ...]:
        return tuple(tab.text(selector) for selector in ("#chosen", "#current", "#bottom .name"))

    tab.open(MANY)
    tab.press("End")
    tab.value("location.hash = '#game=249&move=1b'")
    tab.wait_for_text("#current", "1... e5")
    tab.press("ArrowDown", "ArrowRight", "ArrowDown", "f")
    expect(tab.value("location.hash"), "#game=249&move=2&line=2.1-3.1&side=black")
    tab.reload()
    expect(state(), ("249 of 249 · White – Black", "2. c3", "Black"))
    tab.press("[")
    expect(state(), ("248 of 249 · Réti, Richard – Łasker", "Start", "Réti, Richard"))
    tab.value("history.back()")
    tab.wait_for_text("#current", "2. c3")
    expect(state(), ("249 of 249 · White – Black", "2. c3", "Black"))
    tab.value("location.hash = '#game=999&move=x&line=1.7-&side=up'")
    tab.wait_for_text("#chosen", "1 of 249")
    expect(after(tab, "ArrowRight"), "1. d4")


def a_held_key_leaves_the_right_address(tab: Tab) -> None:
    tab.open(pgn("Nf3 Nf6 Ng1 Ng8 " * 55))
    # Chromium ignores changes of address after 200 in ten seconds.
    tab.value("Array.from({ length: 220 }, () => document.querySelector('#forward').click()).length")
    tab.wait_for("location.hash.includes('move=110b')")


def a_game_is_found_by_name_and_keys_then_work_on_it(tab: Tab) -> None:
    tab.open(MANY, size=PHONE)
    tab.click("#choose")
    tab.keep_picture("viewer-search")
    tab.press(*"lasker RETI")
    expect(tab.text("#found"), "1 of 249 games")
    tab.click("#list button:not([hidden])")
    expect(after(tab, "ArrowDown", "End", "F"), "1... e5")
    expect((tab.text("#bottom .name"), after(tab, "Home")), ("Łasker", "Start"))
    tab.press("/", *"member 24", "ArrowDown", "ArrowDown", "Enter")
    expect((tab.text("#bottom .name"), after(tab, "End")), ("Member 24", "2. c4"))


def each_game_has_its_board_and_pockets(tab: Tab) -> None:
    crazyhouse = pgn("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qxg2", Variant="Crazyhouse")
    tab.open(crazyhouse + pgn("1. Cxb3", Variant="Dobutsu"))
    tab.press("End")
    expect((tab.count("#bottom .pocket svg"), tab.text("#top .pocket")), (1, "2"))
    expect(after(tab, "]", "ArrowRight"), "1. Cxb3")
    expect(tab.count("#board .piece"), 7)
    expect(tab.read("#bottom .pocket svg", "ariaLabel"), "chick")


def every_screen_shows_board_moves_and_buttons_at_once(tab: Tab) -> None:
    for size in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        tab.open(samples("opera", "dobutsu"), size=size)
        for name in ("chess", "dobutsu"):
            tab.press(*["ArrowRight"] * 13)
            tab.expect_to_fit("#board", "#last", "#top", "#bottom", ".open .current")
            assert tab.box("#board")["height"] > 0.45 * size[1], "the board is small"
            tab.keep_picture(f"viewer-{name}-{size[0]}")
            tab.press("]")
    assert "Teacher" in tab.print("viewer", A4)[0]


def no_comment_of_the_samples_is_cut_on_a_phone(tab: Tab) -> None:
    tab.open(samples(), size=PHONE)
    seen, cut = tab.value(
        """(() => {
          let seen = 0;
          const cut = [];
          for (const article of document.querySelectorAll("article")) {
            for (const comment of article.querySelectorAll(".comment")) {
              const step = comment.matches(".before") ? "nextElementSibling" : "previousElementSibling";
              let move = comment;
              while (!move.dataset.id) move = move[step];
              (move.matches(".start") ? document.querySelector("#first") : move).click();
              const text = comment.getBoundingClientRect(), pane = article.getBoundingClientRect();
              if (text.top < pane.top - 1 || text.bottom > pane.bottom + 1 || !text.height) cut.push(comment.textContent);
              seen += 1;
            }
            document.querySelector("#next-game").click();
          }
          return [seen, cut];
        })()"""
    )
    assert seen > 90, seen
    expect(cut, [])


def a_comment_longer_than_the_screen_says_so(tab: Tab) -> None:
    tab.open(pgn(f"1. e4 {{{'Very long. ' * 60}}} e5"), size=PHONE)
    tab.press("ArrowRight")
    tab.expect_to_fit(".current", "#more")
    tab.press("ArrowRight")
    assert not tab.is_shown("#more")


def dobutsu_suits_a_childs_hand(tab: Tab) -> None:
    tab.open(samples("dobutsu"), size=PHONE)
    for box in tab.read_all("#controls nav button", "getBoundingClientRect()"):
        assert min(box["width"], box["height"]) >= 56, box
    expect(sorted(tab.read_all("#board text", "textContent")), list("1234abc"))
    assert tab.box("#board text")["height"] >= 20


def a_review_has_its_graph_and_explanations(tab: Tab) -> None:
    games = tab.reviewed(samples("opera"))
    for size in (PHONE, LAPTOP):
        tab.open(games, size=size)
        assert "accuracy" in tab.text(".figures") and tab.count(".graph .error") > 0
        assert "left the book" in tab.text(".story")
        tab.value("(m => { while (!m.dataset.id) m = m.previousElementSibling; m.click(); })(document.querySelector('.why'))")
        tab.expect_to_fit(".graph", ".why", "#evaluation")
        tab.keep_picture(f"viewer-review-{size[0]}")
        graph = tab.box(".graph")
        tab.driver.stroke([Point(graph["right"] - 2, graph["top"] + 10)])
        tab.wait_for_text("#current", "17. Rd8#")


def the_tap_after_a_quick_drag_on_the_graph_counts(tab: Tab) -> None:
    tab.open(tab.reviewed(samples("opera")), size=PHONE)
    graph = tab.box(".graph")
    across = [Point(x, graph["top"] + 10) for x in (graph["left"] + 2, tab.middle(".graph").x, graph["right"] - 2)]
    # Whether a drag is quick enough for a fling varies from run to run.
    for _ in range(10):
        tab.driver.stroke(across)
        tab.wait_for_text("#current", "17. Rd8#")
        tab.click("#back")
        tab.wait_for_text("#current", "Nxb8")


def without_scripts_every_game_is_text(tab: Tab) -> None:
    tab.open(samples("opera", "reti"), size=PHONE)
    tab.edit_page("<script.*?</script>", "")
    expect(tab.read_all("article, #stage, #controls", "checkVisibility()"), [False, False, True, True])
    tab.expect_to_fit("h2")


def deep_variations_can_be_reached(tab: Tab) -> None:
    dance = [("Nc3", "Nf3"), ("Nc6", "Nf6"), ("Nh4", "Ng1"), ("Nh5", "Ng8")] * 250
    tab.open(pgn(" ".join(f"{main} ({side}" for main, side in dance) + ")" * len(dance)))
    tab.value("[...document.querySelectorAll('.move')].at(-1).click()")
    expect(after(tab, "ArrowLeft"), "500. Ng1")


CHECKS = [
    arrow_keys_step,
    variations_can_be_entered_and_left,
    a_side_line_shows_the_way_back_and_the_way_in,
    commands_are_drawn_and_not_printed,
    markup_stays_text,
    the_address_keeps_game_move_and_side,
    a_game_is_found_by_name_and_keys_then_work_on_it,
    each_game_has_its_board_and_pockets,
    every_screen_shows_board_moves_and_buttons_at_once,
    no_comment_of_the_samples_is_cut_on_a_phone,
    a_comment_longer_than_the_screen_says_so,
    dobutsu_suits_a_childs_hand,
    a_review_has_its_graph_and_explanations,
    the_tap_after_a_quick_drag_on_the_graph_counts,
    without_scripts_every_game_is_text,
    deep_variations_can_be_reached,
    a_held_key_leaves_the_right_address,
]
