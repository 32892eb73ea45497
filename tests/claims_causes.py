"""Reads what a review says of an error's cause and cure, and checks each part of it on the board."""

import re
from collections.abc import Callable, Iterator

import chess
from claims_board import (
    LINE,
    MOVE,
    Move,
    besiegers,
    can_play,
    has_doubled_pawns,
    lead,
    passed,
    played,
    points,
    square_of,
    stands_between,
    stands_there,
    takes_back,
    worth,
)
from claims_deeds import DEEDS, Step

ACCOUNT = re.compile(rf"(Now|Instead,|This misses) ({LINE})(?:, which)? (.*?)(?<! \d)(?<! \d\d)(?<! \d\d\d)(?<!\.)\.(?: |$)")
SEQUEL = re.compile(rf"; after ({LINE}), \d+\.+ ({MOVE}) ")
PARRY = re.compile(rf"meets ({MOVE}) with \d+\.+ ({MOVE})(?:, which )?")
GAIN = re.compile(r"(?:, winning|, and later wins|wins) ([\w ]+)")
# The sentences that are no fault: other checks read them, or they claim nothing about the board.
OPENER = re.compile(
    r"^(?:Now|Instead,|Taking back with|Moving the|So|(?:This|It also) (?:misses|loses (?!time|a move)|allows|lets|ends|one ends|is stalemate))"
    r"|o simple cause was found|replies|is lost in any case|is still winning|was losing (?:already|even with the best move)"
)
PRICE = re.compile(rf"(\w+ \w+) is lost in any case, but this gets (nothing|too little) for it\. Instead, ({LINE}) gets ([\w ,]+)")
FAILS = re.compile(rf"Taking back with \d+\.+ ({MOVE}) fails to ({LINE})")
FLIGHT = re.compile(rf"Moving the (\w+) with \d+\.+ ({MOVE}) fails to ({LINE})")


def gains(before: chess.Board, step: Step, words: str) -> bool:
    """Whether the line gets so far ahead of the error's board, or of one beside it where an exchange is under way."""
    starts = [before, *([Step(before, []).before] if before.move_stack else [])]
    first = before.san(step.after.move_stack[len(before.move_stack)])
    if step.side != before.turn and takes_back(before, first):
        starts.append(played(before, first))
    taken, _, given = words.partition(" for ")
    won = {lead(board, step.side) - lead(start, step.side) for board in step.soon() for start in starts}
    return max(won) > 0 if words == "material" else worth(taken) - worth(given) in won


def deeds(before: chess.Board, step: Step, words: str) -> Iterator[tuple[str, bool]]:
    """Checks the words from the left. Any that have no check count as false."""
    while words:
        if sequel := SEQUEL.match(words):
            moves = re.findall(MOVE, sequel[0])
            step, words = Step(played(step.after, " ".join(moves)), step.rest[len(moves) :]), words[sequel.end() :]
        elif parry := PARRY.match(words):
            answered = played(step.after, parry[1]) if can_play(step.after, parry[1]) else None
            if not answered or not can_play(answered, parry[2]):
                yield "parry", False
                return
            yield "parry", True
            step, words = Step(played(answered, parry[2]), []), words[parry.end() :]
        elif gain := GAIN.match(words):
            # A better move that meets the reply comes without its own line.
            if step.rest or not gain[0].startswith(","):
                yield "material", gains(before, step, gain[1])
            words = words[gain.end() :]
        elif joint := re.match(r",? and ", words):
            words = words[joint.end() :]
        elif found := next(((match, check) for pattern, check in DEEDS if (match := pattern.match(words))), None):
            match, check = found
            yield "deed", bool(check(step, *match.groups()))
            words = words[match.end() :]
            if match[0].startswith("threatens") and (effect := re.match(r", (?!winning)(\w+)ing\b", words)):
                words = words[effect.end() :]
                verb = {"trapp": "trap", "pinn": "pin", "sett": "set"}.get(effect[1], effect[1])
                verb += "es" if verb in ("tak", "giv", "driv", "promot", "forc", "lin") else "s"
                pattern, check = next(deed for deed in DEEDS if deed[0].match(verb + words))
                carried_out = pattern.match(verb + words)
                assert carried_out
                yield "deed", bool(check(Step(played(passed(step.after), match[1]), []), *carried_out.groups()))
                words = words[carried_out.end() - len(verb) :]
        else:
            yield "unchecked", False
            return


def squares_of(board: chess.Board, san: str) -> tuple[chess.Square, chess.Square]:
    move = board.parse_san(san)
    return move.from_square, move.to_square


def is_sold_dearer(before: chess.Board, move: Move, lost: str, paid: str, line: str, more: str) -> bool:
    """Both lines lose the piece, and the better one ends so much further ahead than the refutation does at some point."""

    def taken(board: chess.Board) -> tuple[int, int]:
        """The points that the mover and the opponent have lost."""
        own, other = (points(before, side) - points(board, side) for side in (before.turn, not before.turn))
        return own, other

    given, got = taken(played(before, line))
    ends = (played(before, " ".join([move["san"], *move["refutation"][:plies]])) for plies in range(len(move["refutation"]) + 1))
    is_as_told = given == worth(lost.lower()) and (got == worth(more)) == (paid == "nothing")
    return re.findall(MOVE, line)[0] == move["best"] and is_as_told and (given, got - worth(more)) in map(taken, ends)


def start_of_line(before: chess.Board, move: Move, told: str) -> tuple[chess.Board, str]:
    """The board and the first move of the line that these words end with."""
    is_missed = re.findall(r"misses|loses|allows|lets|Now", told)[-1] == "misses"
    return (before, move["best"]) if is_missed else (played(before, move["san"]), move["refutation"][0])


def is_lost_in_flight(board: chess.Board, name: str, flight: str, line: str) -> bool:
    """Whether an attacked piece of that kind moves, and the line then wins more than a pawn or mates."""
    origin, end = board.parse_san(flight).from_square, played(board, f"{flight} {line}")
    is_lost = end.is_checkmate() or lead(board, board.turn) - lead(end, board.turn) > 1
    is_named = chess.PIECE_NAMES[board.piece_type_at(origin) or 0] == name
    return is_named and board.is_attacked_by(not board.turn, origin) and is_lost


def accounts(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    """What the reply and the better move do."""
    why, after = move["why"], played(before, move["san"])
    if price := PRICE.search(why):
        yield "material", is_sold_dearer(before, move, *price.groups())
        return
    for opener, line, words in ACCOUNT.findall(why):
        moves = re.findall(MOVE, line)
        # Where the better move meets the reply, the cure is that line, which bears out nothing else.
        better = move.get("missed") or ([] if PARRY.search(words) else move.get("cure", []))
        start, whole = (after, move["refutation"]) if opener == "Now" else (before, better)
        yield "line", moves[0] == (whole[0] if opener == "Now" else move["best"])
        yield from deeds(before, Step(played(start, line), whole[len(moves) :]), words)
    for reply, _ in PARRY.findall(why):
        yield "parry", squares_of(after, move["refutation"][0]) == squares_of(played(before, move["best"]), reply)
    for found in FAILS.finditer(why):
        start, first = start_of_line(before, move, why[: found.start()])
        capture, recapture = played(start, f"{first} {found[1]} {found[2]}").move_stack[len(start.move_stack) :][:2]
        yield "deed", capture.to_square == recapture.to_square
    for found in FLIGHT.finditer(why):
        yield "deed", is_lost_in_flight(played(*start_of_line(before, move, why[: found.start()])), *found.groups())


def had_duty(step: Step, piece: str, duty: str, where: str) -> bool:
    square, board = chess.parse_square(where), step.before
    if duty == "guarding":
        return chess.parse_square(piece) == step.origin and square in board.attacks(step.origin)
    others = [board.king(step.side) or 0] if "king" in duty else chess.SquareSet(board.occupied_co[not step.side])
    return any(step.origin in chess.SquareSet.between(other, square) for other in others)


def leaves_king(step: Step) -> bool:
    return step.piece == chess.PAWN and chess.square_distance(step.origin, step.before.king(step.side) or 0) == 1


def is_pinned_against(step: Step, piece: str, behind: str) -> bool:
    front, back = (square_of(step.after, words, step.side) for words in (piece, behind))
    return stands_there(step.after, piece) and stands_between(step.after, front, back, not step.side)


def is_trade(step: Step) -> bool:
    return step.before.is_capture(step.move) and recapture(step).to == step.to


def recapture(step: Step) -> Step:
    return Step(played(step.after, step.rest[0]), step.rest[1:])


def soon_falls(step: Step, piece: str) -> bool:
    """Whether the opponent takes a piece of that kind in the refutation."""
    boards = [played(step.after, " ".join(step.rest[:plies])) for plies in range(1, len(step.rest) + 1, 2)]
    taken = {blow.before.piece_type_at(blow.to) for blow in (Step(board, []) for board in boards)}
    return stands_there(step.after, piece) and step.after.piece_type_at(step.square(piece)) in taken


def is_driven_to(step: Step, square: str) -> bool:
    reply = recapture(step)
    again = recapture(reply)
    return reply.after.is_attacked_by(reply.side, step.to) and (again.origin, again.to) == (step.to, step.square(square))


def is_in_the_way(step: Step, square: str, piece: str) -> bool:
    """The other piece could go to the square, at once or after the pawn before it has moved."""
    other = step.square(piece)
    is_ahead = step.after.piece_type_at(other) == chess.PAWN and other % 8 == step.to % 8 and abs(other - step.to) <= 16
    reaches = step.to in step.before.attacks(other) or bool(chess.BB_RAYS[other][step.to]) and step.after.piece_type_at(other) != chess.PAWN
    return step.square(square) == step.to and stands_there(step.after, piece) and (is_ahead or reaches)


def distance_from_centre(square: chess.Square) -> float:
    return abs(square % 8 - 3.5)


# What is said of the move itself. Each check is given the pattern's groups.
FAULTS: dict[str, Callable[..., object]] = {
    r"[Tt]he \w+ on (\w\d) was (guarding|shielding the king from a check on|shielding) (?:the \w+ on )?(\w\d)": had_duty,
    r"The king was (guarding|shielding) (?:the \w+ on )?(\w\d)": lambda step, duty, square: step.piece == chess.KING
    and had_duty(step, chess.square_name(step.origin), duty, square),
    r"(The \w+ on \w\d) was already under attack": lambda step, piece: stands_there(step.before, piece)
    and step.before.is_attacked_by(not step.side, step.square(piece)),
    rf"was threatening ({MOVE})": lambda step, san: can_play(passed(step.before), san),
    r"The wrong piece takes on (\w\d)": lambda step, square: step.takes(square)
    and len(step.before.attackers(step.side, step.to)) > 1,
    r"that leaves doubled pawns on the (\w)-file": lambda step, file: has_doubled_pawns(step.after, step.side, file),
    "that breaks up the pawns in front|This opens the king|This loosens the pawns in front": leaves_king,
    "before it has castled": lambda step: leaves_king(step) and step.before.king(step.side) in (chess.E1, chess.E8),
    r"This opens the (?:\w-file|rank|diagonal) to (the \w+ on \w\d)": lambda step, piece: recapture(step).attacks(piece)
    and step.origin in chess.SquareSet.between(recapture(step).to, step.square(piece)),
    r"Giving the (\w+) for a (\w+) does not pay": lambda step, given, taken: is_trade(step)
    and [chess.PIECE_NAMES[piece or 0] for piece in (step.piece, step.before.piece_type_at(step.to))] == [given, taken],
    "gives up castling": lambda step: step.before.has_castling_rights(step.side)
    and not step.after.has_castling_rights(step.side)
    and not step.before.is_castling(step.move),
    r"This castles into \w+'s attack": lambda step: step.before.is_castling(step.move)
    and any(san[0].islower() and abs(chess.FILE_NAMES.index(san[0]) - step.to % 8) <= 3 for san in step.rest[:3:2]),
    r"This leaves (the \w+ on \w\d) pinned against (the king|the \w+ on \w\d)": is_pinned_against,
    "This repeats an earlier position": lambda step: step.after.is_repetition(2),
    "the king walks into a check": lambda step: step.piece == chess.KING and recapture(step).after.is_check(),
    r"On (\w\d) the \w+ is a target": lambda step, square: step.square(square) == step.to
    and step.comes(lambda board: board.is_attacked_by(not step.side, step.to)),
    r"This blocks the retreat of (the \w+ on \w\d)": lambda step, piece: step.to in step.before.attacks(step.square(piece))
    and recapture(step).attacks(piece),
    "The check (?:leads nowhere|only)": lambda step: step.after.is_check() and not step.checks(1, 1),
    r"only drives the king to (\w\d)": lambda step, square: recapture(step).after.king(not step.side) == step.square(square),
    r"only helps \w+ to develop": lambda step: chess.square_rank(recapture(step).origin) in (0, 7),
    r"([Tt]he \w+ on \w\d)(?:, which| was already under attack, and) soon falls": soon_falls,
    "gives up the bishop pair": lambda step: len(step.before.pieces(chess.BISHOP, step.side)) > 1
    and step.piece == chess.BISHOP,
    r"as the \w+ is driven back to (\w\d)": lambda step, square: step.square(square) == step.origin and is_driven_to(step, square),
    r"as the \w+ has to go to (\w\d) after all": lambda step, square: step.square(square) in step.before.attacks(step.origin)
    and is_driven_to(step, square),
    r"On (\w\d) the \w+ is in the way of (the \w+ on \w\d)": is_in_the_way,
    "that takes away from the centre": lambda step: step.piece == chess.PAWN
    and distance_from_centre(step.to) > distance_from_centre(step.origin),
    "Grabbing the pawn": lambda step: step.before.piece_type_at(step.to) == chess.PAWN,
    r"On (\w\d) the \w+ is simply taken": lambda step, square: recapture(step).takes(square),
    r"with (the [\w ]*?) still at home": lambda step, pieces: stands_there(step.before, pieces)
    and stands_there(chess.Board(), pieces),
    "This trade": is_trade,
    "lets go of the pin": lambda step: step.piece in (chess.BISHOP, chess.ROOK, chess.QUEEN),
    "that was aiming at the king": lambda step: step.origin in besiegers(step.before, step.side),
    r"develops \w+'s": lambda step: chess.square_rank(recapture(step).origin) in (0, 7),
    r"brings \w+'s \w+ to the centre": lambda step: step.to in chess.SquareSet(chess.BB_CENTER),
    r"opens the (\w)-file for": lambda step, file: chess.square_name(recapture(step).origin)[0] == file,
}


def faults(before: chess.Board, move: Move) -> Iterator[tuple[str, bool]]:
    step = Step(played(before, move["san"]), move["refutation"])
    for pattern, check in FAULTS.items():
        if found := re.search(pattern, move["why"]):
            yield "fault", bool(check(step, *found.groups()))
    for sentence in re.split(r"(?<![\d.])\. |(?<=[a-h][1-8])\. ", move["why"]):
        if not OPENER.search(sentence) and not any(re.search(pattern, sentence) for pattern in FAULTS):
            yield "unchecked", False
