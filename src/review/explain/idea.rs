//! The move that does the work in a line that wins material, where it has no motif with a name.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::{
    board::{
        in_danger, is_forcing, mate_threatened, newly_attacked, newly_pinned, pieces_on, pin_on,
        telling_pin_on,
    },
    tactic::{is_taken, is_won},
    trade::Trade,
    words::{move_name, piece_on, role_name},
};
use crate::{
    review::motif::{
        Combination, HalfMove, is_trapped,
        safety::{attackers, exchange_gain, value, value_at},
    },
    rules::Style,
};

/// An idea is looked for in so many of the winner's moves.
const FIRST_MOVES: usize = 4;
/// A piece that is hunted must fall within so many half-moves.
const HUNT_PLIES: usize = 6;
/// One that cannot get away may be left for longer.
const SNARE_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// The move takes the prize.
    Capture,
    /// The prize cannot get away: it is pinned, trapped or one of two, or has lost its guard.
    Snare,
    /// The move only goes after the prize.
    Hunt,
}

pub(super) struct Idea {
    pub(super) ply: usize,
    /// Such as "attacks the pawn on e3".
    pub(super) deed: String,
    pub(super) sort: Sort,
}

/// One of the winner's moves, and what falls after it.
struct Blow<'a> {
    /// The loser's move before it.
    last: Option<&'a HalfMove>,
    half: &'a HalfMove,
    sequel: &'a [HalfMove],
    /// What the line wins, where that can be counted.
    trade: Option<&'a Trade>,
    /// Where the pieces stand after it that the line goes on to win.
    prizes: Bitboard,
    style: Style,
}

type Test = fn(&Blow) -> Option<String>;

/// The first that holds describes a move. Those marked `true` hold even if the piece is taken at once.
const TESTS: &[(Sort, bool, Test)] = &[
    (Sort::Capture, true, takes),
    (Sort::Snare, false, threatens_mate),
    (Sort::Snare, false, traps),
    (Sort::Snare, false, pins),
    (Sort::Snare, false, attacks_two),
    (Sort::Snare, false, attacks_pinned_piece),
    (Sort::Snare, true, uncovers),
    (Sort::Snare, true, removes_guard),
    (Sort::Hunt, false, goes_after),
    (Sort::Hunt, false, keeps_threatening),
];

/// Each of the first moves that has an idea. None is looked for once the loser has had a free move.
fn ideas<'a>(line: &'a Combination, trade: Option<&'a Trade>, style: Style) -> impl Iterator<Item = Idea> {
    let leaves_no_choice = |pair: &[HalfMove]| {
        let [ours, answer] = pair else { return false };
        ours.after.is_check() || answer.captures_on(ours.to()) || newly_attacked(ours).contains(answer.from())
    };
    let forced = line.moves.chunks(2).take_while(|pair| leaves_no_choice(pair)).count();
    (0..line.moves.len()).step_by(2).take(FIRST_MOVES.min(forced + 1)).filter_map(move |ply| {
        let blow = Blow::new(line, ply, trade, style);
        let stays = blow.stays();
        let mut tests = TESTS.iter().filter(|&&(_, holds_anyway, _)| stays || holds_anyway);
        tests.find_map(|&(sort, _, test)| Some(Idea { ply, deed: test(&blow)?, sort }))
    })
}

/// The first snare for a piece in a line, whatever the count comes to in the end.
pub(super) fn snare(line: &Combination, style: Style) -> Option<Idea> {
    ideas(line, None, style).find(|idea| idea.sort == Sort::Snare)
}

/// `line` ends where `trade` is won.
pub(super) fn idea(line: &Combination, trade: &Trade, style: Style) -> Option<Idea> {
    // Only a pawn's capture is worth telling after other moves, and only the capture ends a line.
    let is_telling = |idea: &Idea| match idea.sort {
        Sort::Capture => idea.ply == 0 || idea.ply == 2 && trade.net == 1,
        Sort::Snare => idea.ply + 1 < line.moves.len(),
        Sort::Hunt => idea.ply + 1 < line.moves.len() && idea.ply <= 2,
    };
    // A snare says more than the hunt that leads to it.
    ideas(line, Some(trade), style).filter(is_telling).min_by_key(|idea| match idea.sort {
        Sort::Capture if idea.ply == 0 => 0,
        Sort::Snare => 1,
        Sort::Hunt => 2,
        Sort::Capture => 3,
    })
}

/// The snare that a line's first move sets, whatever the loser then gives.
pub(super) fn first_attack(line: &Combination, style: Style) -> Option<Idea> {
    let blow = Some(Blow::new(line, 0, None, style)).filter(Blow::stays)?;
    let blow = Blow { prizes: in_danger(&blow.half.after), ..blow };
    let deed = attacks_two(&blow).or_else(|| traps(&blow)).or_else(|| attacks_pinned_piece(&blow))?;
    Some(Idea { ply: 0, deed, sort: Sort::Snare })
}

/// The first move of a mate that is more than a check.
pub(super) fn mating_idea(line: &Combination, style: Style) -> Option<Idea> {
    let is_a_hunt = line.moves.iter().step_by(2).take(FIRST_MOVES).all(|half| half.after.is_check());
    line.moves.iter().enumerate().step_by(2).take(FIRST_MOVES - 1).find_map(|(ply, half)| {
        let is_a_piece = half.played.is_capture() && exchange_gain(&half.before, half.played) > 1 && ply == 0;
        let deed = match mate_threatened(half) {
            Some(mate) => format!("threatens {}", move_name(&mate, style)),
            None if half.played.is_promotion() => "promotes".into(),
            None if ply == 2 && is_a_hunt => "hunts the king with check after check".into(),
            None if is_a_piece => format!("takes {}", piece_on(half.before.board(), half.to())),
            None => return None,
        };
        Some(Idea { ply, deed, sort: Sort::Snare })
    })
}

impl<'a> Blow<'a> {
    fn new(line: &'a Combination, ply: usize, trade: Option<&'a Trade>, style: Style) -> Self {
        let (half, sequel) = (&line.moves[ply], &line.moves[ply + 1..]);
        let board = half.after.board();
        let is_prize = |&at: &Square| match trade {
            Some(trade) if trade.net == 1 || trade.is_of_pawns() => {
                trade.has_worth(value_at(board, at)) && is_taken(sequel, at)
            }
            Some(trade) if !board.pawns().contains(at) && trade.has_worth(value_at(board, at)) => {
                is_taken(sequel, at)
            }
            Some(_) if board.pawns().contains(at) => {
                sequel.iter().skip(1).step_by(2).take(2).any(|next| next.captures_on(at))
            }
            _ => !board.pawns().contains(at) && is_won(&sequel[..sequel.len().min(SNARE_PLIES)], at),
        };
        let prizes = half.after.us().into_iter().filter(is_prize).collect();
        let last = ply.checked_sub(1).map_or(line.lead_in.as_ref(), |last| line.moves.get(last));
        Self { last, half, sequel, trade, prizes, style }
    }

    /// Whether the moved piece is left where it is, or taken only at a loss or by a piece that was pinned.
    fn stays(&self) -> bool {
        let taker = self.sequel.first().filter(|answer| answer.captures_on(self.half.to()));
        let is_in_vain = |taker: &HalfMove| exchange_gain(&taker.before, taker.played) < -1;
        taker.is_none_or(|taker| is_in_vain(taker) || pin_on(self.half.after.board(), taker.from()).is_some())
    }

    fn name(&self, square: Square) -> String {
        piece_on(self.half.after.board(), square)
    }

    /// The loser's pieces that the moved piece bears on, and did not before.
    fn struck(&self) -> Bitboard {
        let before = self.half.before.board().attacks_from(self.half.from());
        self.half.after.board().attacks_from(self.half.to()) & !before & self.half.after.us()
    }
}

fn takes(blow: &Blow) -> Option<String> {
    let half = blow.half;
    let victim = half.played.capture().filter(|_| !half.played.is_en_passant())?;
    let is_kept = exchange_gain(&half.before, half.played) > 0 || !is_taken(blow.sequel, half.to());
    let is_the_prize = blow.trade?.taken.first().is_some_and(|&dearest| value(dearest) == value(victim));
    let given = blow.last.filter(|last| last.to() == half.to()).and_then(|last| last.played.capture());
    let check = if half.after.is_check() { " with check" } else { "" };
    (is_kept && is_the_prize && value(victim) > given.map_or(0, value))
        .then(|| format!("takes {}{check}", piece_on(half.before.board(), half.to())))
}

fn threatens_mate(blow: &Blow) -> Option<String> {
    let mate = move_name(&mate_threatened(blow.half)?, blow.style);
    match (newly_attacked(blow.half) & blow.prizes).first() {
        Some(prize) => Some(format!("attacks {} and threatens {mate}", blow.name(prize))),
        None => blow.trade.map(|_| format!("threatens {mate}")),
    }
}

fn traps(blow: &Blow) -> Option<String> {
    // The engine may give something else for a trapped piece.
    let is_minor = |at| value_at(blow.half.after.board(), at) == value(Role::Knight);
    let costs_a_piece =
        |&at: &Square| blow.prizes.contains(at) || blow.trade.map_or(is_minor(at), |trade| trade.net > 1);
    let mut attacked = newly_attacked(blow.half).into_iter().filter(costs_a_piece);
    Some(format!("traps {}", blow.name(attacked.find(|&at| is_trapped(&blow.half.after, at))?)))
}

fn pins(blow: &Blow) -> Option<String> {
    let (pinned, behind) = newly_pinned(blow.half)?;
    (blow.prizes.contains(pinned) || blow.prizes.contains(behind))
        .then(|| format!("pins {} against {}", blow.name(pinned), blow.name(behind)))
}

fn attacks_two(blow: &Blow) -> Option<String> {
    let (half, attacked) = (blow.half, newly_attacked(blow.half));
    let endangered = in_danger(&half.after);
    let prize = (endangered & blow.prizes).first()?;
    if half.after.is_check() {
        return attacked.contains(prize).then(|| format!("checks and attacks {}", blow.name(prize)));
    }
    let board = half.after.board();
    let other = endangered.without(prize).into_iter().max_by_key(|&at| value_at(board, at))?;
    let [new, old] = match (attacked.contains(prize), attacked.contains(other)) {
        (true, true) => {
            return Some(format!("attacks both {}", pieces_on(board, Bitboard::from(prize).with(other))));
        }
        (true, false) if !board.pawns().contains(other) => [prize, other],
        (false, true) => [other, prize],
        _ => return None,
    };
    Some(format!("attacks {} while {} hangs", blow.name(new), blow.name(old)))
}

fn attacks_pinned_piece(blow: &Blow) -> Option<String> {
    blow.struck().into_iter().find_map(|at| {
        let (by, behind) = telling_pin_on(blow.half.after.board(), at)?;
        let costs = blow.prizes.contains(at) || blow.prizes.contains(behind);
        (by != blow.half.to() && costs)
            .then(|| format!("attacks {}, which is pinned against {}", blow.name(at), blow.name(behind)))
    })
}

fn uncovers(blow: &Blow) -> Option<String> {
    let (half, board) = (blow.half, blow.half.after.board());
    let is_uncovered = |&at: &Square| {
        let mut enemies = attackers(board, at, half.before.turn()).without(half.to()).into_iter();
        let falls_there = blow.sequel.get(1).is_some_and(|next| next.captures_on(at));
        falls_there && enemies.any(|enemy| attacks::between(enemy, at).contains(half.from()))
    };
    let victim = (newly_attacked(half) & blow.prizes).into_iter().find(is_uncovered)?;
    Some(format!("uncovers an attack on {}", blow.name(victim)))
}

fn removes_guard(blow: &Blow) -> Option<String> {
    let (half, [answer, next, ..]) = (blow.half, blow.sequel) else { return None };
    let before = half.before.board();
    blow.trade?;
    let prize = Some(next.to()).filter(|&at| next.played.is_capture() && blow.prizes.contains(at))?;
    let guards = attackers(before, prize, !half.before.turn());
    if guards.contains(half.to()) {
        Some(format!("takes the {} that guards {prize}", role_name(before.role_at(half.to())?)))
    } else if !guards.contains(answer.from())
        || answer.after.board().attacks_from(answer.to()).contains(prize)
    {
        None
    } else if blow.struck().contains(answer.from()) {
        Some(format!("drives away the {} that guards {prize}", role_name(answer.played.role())))
    } else {
        let lured = role_name(answer.played.role());
        answer.captures_on(half.to()).then(|| format!("draws the {lured} away from guarding {prize}"))
    }
}

fn goes_after(blow: &Blow) -> Option<String> {
    let half = blow.half;
    let board = half.after.board();
    let soon = &blow.sequel[..blow.sequel.len().min(HUNT_PLIES)];
    let hunted = (blow.struck() & blow.prizes).into_iter().filter(|&at| is_taken(soon, at));
    if let Some(victim) = hunted.max_by_key(|&at| value_at(board, at)) {
        let again =
            if attackers(board, victim, half.before.turn()).more_than_one() { " once more" } else { "" };
        return Some(format!("attacks {}{again}", blow.name(victim)));
    }
    let is_eaten = |later: &&HalfMove| later.played.role() == Role::King && blow.prizes.contains(later.to());
    let eaten = blow.sequel.iter().skip(1).step_by(2).find(is_eaten)?.to();
    (half.played.role() == Role::King && half.to().distance(eaten) < half.from().distance(eaten))
        .then(|| format!("heads for {}", blow.name(eaten)))
}

fn goes_after_a_piece(blow: &Blow) -> Option<String> {
    let board = blow.half.after.board();
    let attacked = newly_attacked(blow.half) & !board.pawns();
    attacked.any().then(|| format!("attacks {}", pieces_on(board, attacked)))
}

fn keeps_threatening(blow: &Blow) -> Option<String> {
    let is_relentless = blow.sequel.iter().skip(1).step_by(2).all(is_forcing) && blow.trade?.net > 1;
    Some(format!("{} and keeps up the threats", goes_after_a_piece(blow).filter(|_| is_relentless)?))
}
