"""The reader's own moves and quoted lines, on the game page."""

import json
import re
from pathlib import Path

from .tab import LAPTOP, PHONE, Tab, expect, pgn, samples

ASSETS = Path(__file__).parents[2] / "src/export/page/assets"
ITALIAN = pgn("1. e4 e5 2. Nf3 Nc6 {Then 3. Bc4 Bc5, and after 4. c3 White is ready.} 3. Bb5")
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
VARIANTS = [
    ("Standard", "chess", START),
    ("Chess960", "chess", "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w KQkq - 0 1"),
    ("Crazyhouse", "crazyhouse", START.replace(" w", "[] w")),
    ("Three-check", "3check", START.replace("- 0", "- 3+3 0")),
    ("Atomic", "atomic", START),
    ("Antichess", "antichess", START.replace("KQkq", "-")),
    ("King of the Hill", "kingofthehill", START),
    ("Racing Kings", "racingkings", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"),
    ("Horde", "horde", "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"),
    ("Dobutsu", "dobutsu", "gle/1c1/1C1/ELG[] w - - 0 1"),
]


def own_moves_are_tapped_and_dragged_and_one_button_leads_back(tab: Tab) -> None:
    for size in (PHONE, LAPTOP):
        tab.open(ITALIAN, size=size)
        tab.tap("e2", "e4")
        expect((tab.text(".move.current"), tab.is_shown("#leave")), ("1. e4", False))
        tab.drag("c7", "c5")
        tab.tap("g1", "g3", "g1", "f3")
        expect((tab.text("#current"), tab.piece_on("c5"), tab.piece_on("f3")), ("2. Nf3", "p", "N"))
        tab.expect_to_fit("#leave")
        tab.keep_picture(f"own-moves-{size[0]}")
        tab.press("ArrowLeft", "ArrowLeft", "End")
        expect(tab.piece_on("c5"), "p")
        tab.click("#leave")
        expect((tab.text("#current"), tab.text("#ahead"), tab.piece_on("c5")), ("1. e4", "1... e5", ""))


def moves_are_typed_in_any_usual_way(tab: Tab) -> None:
    tab.open(ITALIAN)
    tab.type("f4")
    expect((tab.text("#current"), tab.text("#bottom .name")), ("1. f4", "White"))
    tab.type("e7e5", "fxe5", "nc6", "Ng1-f3", "Ne7")
    expect(tab.text("#notice"), "Which one: Nce7 or Nge7?")
    tab.type("Ke6")
    expect(tab.text("#notice"), "Ke6 is not a legal move here.")
    tab.type("Nge7", "e3", "b6", "bb5", "Bb7", "0-0")
    expect((tab.text("#current"), tab.piece_on("f1"), tab.focused()), ("6. O-O", "R", "typed"))
    tab.press("Escape")
    expect(tab.text("#current"), "Start")
    tab.open(ITALIAN, flags="--lang de --notation long")
    tab.type("Sc3", "Nf6")
    expect(tab.text("#current"), "1... Sg8-f6")


def every_kind_of_move_can_be_made(tab: Tab) -> None:
    games = [
        pgn("", FEN="4k3/P7/8/3pP3/8/8/8/4K3 w - d6 0 2"),
        pgn("", FEN="k7/8/8/8/8/8/8/5K1R w H - 0 1", Variant="Chess960"),
        pgn("1. e4 d5 2. exd5 Qxd5 3. --", Variant="Crazyhouse"),
        pgn("1. Cxb3", Variant="Dobutsu"),
    ]
    tab.open("".join(games), size=PHONE)
    tab.tap("e5", "d6", "e8", "f7", "a7", "a8")
    tab.click("#promotions button:has([aria-label=rook])")
    expect((tab.text("#current"), tab.piece_on("d5")), ("3. a8=R", ""))
    tab.press("]")
    tab.tap("f1", "h1")
    expect((tab.text("#current"), tab.piece_on("g1")), ("1. O-O", "K"))
    tab.press("]", "End")
    tab.drag("p", "e3")
    expect(tab.piece_on("e3"), "p")
    tab.press("]", "End")
    tab.tap("a4", "a3", "b3", "b4")
    expect((tab.text("#current"), tab.text("#evaluation")), ("2. Cxb4+", "White wins"))


def the_position_is_copied(tab: Tab) -> None:
    wanted = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"
    tab.open(ITALIAN, size=PHONE)
    tab.tap("d2", "d4")
    tab.click("#show-tools")
    tab.expect_to_fit("#typed", "#copy", "#flip", "#board")
    tab.click("#copy")
    tab.wait_for_text("#notice", "copied")
    expect(tab.pasted(), wanted)
    tab.value("Object.defineProperty(navigator, 'clipboard', {}) && 0")
    tab.click("#copy")
    tab.wait_for("document.querySelector('#copy-by-hand').open")
    expect(tab.read("#copy-by-hand textarea", "value"), wanted)


def a_quoted_line_is_tapped_and_stepped_through(tab: Tab) -> None:
    tab.open(ITALIAN, size=PHONE)
    tab.press("End", "ArrowLeft")
    tab.click(".quote span")
    expect((tab.text("#current"), tab.piece_on("c4")), ("3. Bc4", "B"))
    tab.click("#forward")
    tab.click("#forward")
    expect((tab.text(".quote .current"), tab.piece_on("c3")), ("4. c3", "P"))
    tab.keep_picture("quoted-line")
    tab.click("#leave")
    expect((tab.text("#current"), tab.text("#ahead")), ("2... Nc6", "3. Bb5"))


def every_move_that_a_review_quotes_leads_to_its_position(tab: Tab) -> None:
    tab.open(tab.reviewed(samples("immortal")))
    quoted, wrong, missed = tab.value(
        """(() => {
          const moves = [...document.querySelectorAll(".quote span")];
          const leadsElsewhere = move => {
            move.click();
            return !document.querySelector("#current").textContent.includes(move.textContent);
          };
          const unlinked = [...document.querySelectorAll(".why")].flatMap(why => [...why.childNodes])
            .filter(node => node instanceof Text && /\\d\\.+ [A-Za-h]\\w*\\d|[KQRBN]x?[a-h]\\d/.test(node.data));
          const texts = nodes => nodes.map(node => node.textContent);
          return [moves.length, texts(moves.filter(leadsElsewhere)), texts(unlinked)];
        })()"""
    )
    assert quoted > 20, quoted
    expect((wrong, missed), ([], []))


def the_focus_is_never_lost(tab: Tab) -> None:
    tab.open(pgn("1. e4 {Not 1. g4 d5.} e5 (1... c5)") + ITALIAN)
    tab.tab_to("#forward")
    tab.press("Enter", "Enter", "Enter")
    expect((tab.text("#current"), tab.focused()), ("1... e5", "forward"))
    tab.press("ArrowLeft")
    tab.tab_to(".quote")
    tab.press("Enter", "ArrowRight")
    expect((tab.text("#current"), tab.focused()), ("1... d5", "quote"))
    tab.press("]")
    expect(tab.focused(), "board")
    tab.press("[")
    for button, move in (("#leave", "1. e4"), ("#forks button", "1... c5"), ("#leave", "1... e5")):
        tab.tab_to(button)
        tab.press("Enter")
        expect((tab.text("#current"), tab.focused()), (move, "board"))
    tab.press("/", "Escape")
    tab.wait_for("document.activeElement.id == 'board'")


def the_pages_rules_are_plybacks(tab: Tab) -> None:
    modules = "".join((ASSETS / f"{name}.js").read_text() for name in ("vendor/chessops", "move", "chess", "dobutsu"))
    rules = re.sub(r"^import .*|^export ", "", modules, flags=re.MULTILINE)
    tab.open(ITALIAN)
    games, perft = tab.value(
        f"""(() => {{ {rules}
          const read = (rules, fen) => rules == "dobutsu" ? DobutsuPosition.read(fen) : ChessPosition.read(rules, fen);
          let seed = 1;
          const games = {json.dumps(VARIANTS * 5)}.map(([variant, rules, fen]) => {{
            let position = read(rules, fen);
            const plies = [];
            while (plies.length < 120 && !position.ending()) {{
              const moves = position.moves(), move = moves[(seed = seed * 48271 % 2147483647) % moves.length];
              const san = position.san(move);
              position = position.after(move);
              plies.push([san, position.fen()]);
            }}
            return [variant, fen, plies];
          }});
          const count = (position, depth) =>
            depth ? position.moves().reduce((sum, move) => sum + count(position.after(move), depth - 1), 0) : 1;
          return [games, {json.dumps([VARIANTS[0], VARIANTS[-1]])}.map(([, rules, fen], i) => count(read(rules, fen), 3 + 2 * i))];
        }})()"""
    )
    expect(perft, [8902, 8122])
    text = "".join(pgn(" ".join(san for san, _ in plies), Variant=variant, FEN=fen) for variant, fen, plies in games)
    for line, (variant, _, plies) in zip(tab.run("export", "-", "--format", "json", given=text).splitlines(), games, strict=True):
        for own, move in zip(plies, json.loads(line)["moves"], strict=True):
            expect([variant, *own], [variant, move["san"], move["fen"]])


CHECKS = [
    own_moves_are_tapped_and_dragged_and_one_button_leads_back,
    moves_are_typed_in_any_usual_way,
    every_kind_of_move_can_be_made,
    the_position_is_copied,
    a_quoted_line_is_tapped_and_stepped_through,
    every_move_that_a_review_quotes_leads_to_its_position,
    the_focus_is_never_lost,
    the_pages_rules_are_plybacks,
]
