//! Turning keys and clicks into moves, for every mode that takes them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use shakmaty::{Move, Outcome, Piece, Role, Square};

use super::{
    Board, Entry, Pick,
    entry::{RefusedMove, clicked_target, without_number},
};
use crate::{
    pgn::parse_result,
    rules::{MoveError, MoveNumber, Play, Position, Style, color_name},
    text::capitalised,
    viewer::{
        context::{Context, Done, Request},
        dialogs::{Menu, is_plain},
        keymap::starts_entry,
    },
};

/// Room for a whole game that was typed on after a move that would not play.
const LONGEST_LINE: usize = 2_000;

pub(crate) trait TakesMoves {
    fn entry(&mut self) -> &mut Entry;

    /// The position that a move would be played in.
    fn position(&self, context: &Context) -> Result<Position, String>;

    /// Takes a legal move.
    fn play(&mut self, context: &mut Context, play: Play) -> Done;

    /// The game itself, for jumps, results and corrections. A quiz does not give it out.
    fn board(&mut self) -> Result<&mut Board, String>;
}

/// Whether a letter can be the start of a move that is typed in lower case.
fn starts_lower_case_move(letter: char, position: &Position, style: Style) -> bool {
    let letters = [style.language, Default::default()].map(|language| language.letters(position.variant()));
    let names_piece = |role: Option<Role>| role.is_some_and(|role| role != Role::Pawn);
    letter == 'o' || letters.iter().any(|letters| names_piece(letters.role(letter.to_ascii_uppercase())))
}

/// Whether a move is written as in `g1f3`.
fn is_by_squares(word: &str) -> bool {
    word.get(..2).is_some_and(|start| start.parse::<Square>().is_ok())
}

fn known_result(word: &str) -> Option<Outcome> {
    // `0-0` is castling here, whatever it means in a tag.
    parse_result(word).filter(|result| result.is_known() && !word.starts_with("0-0"))
}

/// Whether a word is a move, a move number or a result, be it legal or not.
pub(crate) fn is_entry(mode: &dyn TakesMoves, context: &Context, word: &str) -> bool {
    let is_move = |position: Position| {
        position.parse_move(word, context.style().language) != Err(MoveError::Unreadable)
    };
    word.parse::<MoveNumber>().is_ok()
        || known_result(word).is_some()
        || mode.position(context).is_ok_and(is_move)
}

fn ask_promotion(context: &mut Context, position: &Position, moves: &[Move]) -> Done {
    let letters = context.style().language.letters(position.variant());
    let mut menu = Menu::new("Promote to");
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King] {
        let Some(&promotion) = moves.iter().find(|legal| legal.promotion() == Some(role)) else { continue };
        let label = capitalised(position.variant().role_name(role));
        let position = position.clone();
        menu = menu.keyed(letters.letter(role).to_ascii_lowercase(), label, move |context| {
            context.request(Request::Play(position.clone().into(), Play::Move(promotion)))
        });
    }
    context.open_dialog(menu)
}

/// The promotions that a word could mean, if only the piece is missing from it.
fn promotions(position: &Position, word: &str, style: Style) -> Vec<Move> {
    let completions = position.completions(word, style).into_iter().filter_map(|(play, _)| play.as_move());
    let promotions: Vec<_> = completions.filter(|legal| legal.is_promotion()).collect();
    let is_one_pawn = promotions.iter().all(|legal| legal.from() == promotions[0].from());
    if promotions.len() > 1 && is_one_pawn { promotions } else { Vec::new() }
}

/// Plays a move or sets a result. A move that will not play leaves a refusal in the entry.
fn play_word(mode: &mut dyn TakesMoves, context: &mut Context, word: &str) -> Done {
    if let Some(result) = known_result(word) {
        mode.entry().is_kept_open = false;
        return mode.board()?.set_result(context, result);
    }
    let word = without_number(word);
    if word.chars().all(|c| c.is_ascii_digit()) {
        return Ok(());
    }
    let position = mode.position(context)?;
    let error = match position.parse_move(word, context.style().language) {
        Ok(play) => {
            let is_of_piece = play.as_move().is_some_and(|legal| legal.role() != Role::Pawn);
            context.choices.types_lower_case |=
                is_of_piece && !word.contains(|c: char| c.is_uppercase()) && !is_by_squares(word);
            mode.play(context, play)?;
            // A quiz has no board, and so no notes to write in.
            return mode.board().map_or(Ok(()), |board| board.sign_as_typed(context, &position, play, word));
        }
        Err(error) => error,
    };
    let why = format!("{word} is {error}");
    let misprints = match (error, mode.board()) {
        (MoveError::Illegal(_), Ok(board)) => board.misprints(context, word),
        _ => Vec::new(),
    };
    mode.entry().refusal = Some(RefusedMove { typed: word.into(), why: why.clone(), misprints });
    Err(why)
}

/// Takes a word that ended with Enter: a number jumps, and a promotion may ask for its piece.
pub(crate) fn enter_word(mode: &mut dyn TakesMoves, context: &mut Context, word: &str) -> Done {
    if let Ok(number) = word.parse() {
        return mode.board()?.go_to_move(context, number);
    }
    let position = mode.position(context)?;
    if let Err(MoveError::Ambiguous(_)) = position.parse_move(word, context.style().language) {
        let promotions = promotions(&position, word, context.style());
        if !promotions.is_empty() {
            return ask_promotion(context, &position, &promotions);
        }
    }
    let played = play_word(mode, context, word);
    if !mode.entry().offers_misprint() {
        mode.entry().refusal = None;
    }
    played
}

/// Plays the line's words in turn. One that fails stays on the line with all that follow it, so
/// that nothing typed is lost and no later move is played in the wrong position.
fn play_line(mode: &mut dyn TakesMoves, context: &mut Context) -> Done {
    let Entry { text, behind, .. } = mode.entry();
    let text = format!("{text} {behind}");
    *mode.entry() = Entry { is_kept_open: true, ..Entry::default() };
    let words: Vec<_> = text.split_whitespace().collect();
    for (index, word) in words.iter().enumerate() {
        if let Err(why) = play_word(mode, context, word) {
            // Only a game that is being typed in has later moves to wait for.
            let is_entering =
                mode.board().and_then(|board| board.open(context)).is_ok_and(|open| open.playing.is_none());
            let entry = mode.entry();
            if !is_entering {
                entry.close();
                return Err(why);
            }
            entry.text = words[index..].join(" ") + " ";
            entry.refusal.get_or_insert(RefusedMove { typed: (*word).into(), why, misprints: Vec::new() });
            break;
        }
    }
    Ok(())
}

/// Plays several moves that came as one line of text.
pub(crate) fn enter_words(mode: &mut dyn TakesMoves, context: &mut Context, line: &str) -> Done {
    for word in line.split_whitespace() {
        let played = play_word(mode, context, word);
        if played.is_err() && !mode.entry().offers_misprint() {
            mode.entry().refusal = None;
        }
        played?;
    }
    Ok(())
}

/// Makes the offered correction, and plays the refused move and whatever waits behind it.
fn mend_misprint(mode: &mut dyn TakesMoves, context: &mut Context) -> Done {
    let Some(refusal) = mode.entry().refusal.take() else { return Ok(()) };
    let Some(misprint) = refusal.misprints.first() else { return Ok(()) };
    mode.board()?.mend(context, misprint)?;
    if mode.entry().text.is_empty() {
        play_word(mode, context, &refusal.typed)?;
    } else {
        play_line(mode, context)?;
    }
    context.said(format!("{} is now {}", misprint.written, misprint.meant))
}

fn complete(entry: &mut Entry, position: &Position, style: Style) {
    let found = entry.completions(position, style);
    let current =
        if entry.stem.is_some() { found.iter().position(|(_, text)| *text == entry.text) } else { None };
    if let Some((_, next)) = found.iter().cycle().nth(current.map_or(0, |index| index + 1)) {
        let typed = std::mem::replace(&mut entry.text, next.clone());
        entry.stem.get_or_insert(typed);
    }
}

fn finish_line(mode: &mut dyn TakesMoves, context: &mut Context) -> Done {
    let text = mode.entry().text.trim().to_owned();
    // A shortcut's letter that was taken for the start of a move still works, with Enter.
    if let Ok(letter) = text.parse::<char>()
        && let Some(command) = context.keymap.command(KeyCode::Char(letter).into())
    {
        mode.entry().close();
        return context.then_run(command);
    }
    if mode.entry().refusal.is_some() && !mode.entry().offers_misprint() && mode.entry().behind.is_empty() {
        // Enter gives up a refused move, and takes one move after it for its correction.
        let position = mode.position(context)?;
        let is_legal = |word| position.parse_move(word, context.style().language).is_ok();
        match Vec::from_iter(text.split_whitespace())[..] {
            [last] | [_, last] if is_legal(last) || last == text => {
                mode.entry().close();
                return enter_word(mode, context, last);
            }
            _ => {}
        }
    }
    if text.contains(' ') || mode.entry().refusal.is_some() || !mode.entry().behind.is_empty() {
        play_line(mode, context)?;
        mode.entry().is_kept_open = false;
        return Ok(());
    }
    mode.entry().close();
    if text.is_empty() { Ok(()) } else { enter_word(mode, context, &text) }
}

/// Whether a character goes on a line that has nothing on it yet.
fn starts_word(mode: &mut dyn TakesMoves, context: &Context, position: &Position, c: char) -> bool {
    if starts_entry(c) {
        return true;
    }
    if !starts_lower_case_move(c, position, context.style()) {
        return false;
    }
    if mode.entry().is_kept_open {
        return true;
    }
    // These letters are shortcuts too. Where a game is being entered or played, one that starts a legal
    // move is a move. `q` quits there, until the user has shown that they type in lower case.
    let open = mode.board().and_then(|board| board.open(context));
    let is_at_open_end =
        open.is_ok_and(|open| open.game().is_end(open.cursor()) && open.game().result().is_unknown());
    let is_in_quiz = mode.board().is_err();
    let may_be_move = match c {
        'q' | 'k' | 'o' => context.choices.types_lower_case,
        _ => true,
    };
    let as_capital = c.to_uppercase().to_string();
    (is_at_open_end || is_in_quiz)
        && may_be_move
        && !position.completions(&as_capital, context.style()).is_empty()
}

/// Whether a character at the start of a word is a command, and cannot start a move there.
fn is_shortcut(mode: &mut dyn TakesMoves, context: &Context, position: &Position, key: KeyEvent) -> bool {
    let KeyCode::Char(c) = key.code else { return false };
    let may_be_move =
        (c != 'q' || context.choices.types_lower_case) && starts_word(mode, context, position, c);
    c != ' ' && !may_be_move && context.keymap.command(key).is_some()
}

/// Returns none for a key that is not the line's, which closes it.
pub(crate) fn entry_key(mode: &mut dyn TakesMoves, context: &mut Context, key: KeyEvent) -> Option<Done> {
    let position = mode.position(context).ok()?;
    let is_empty = mode.entry().text.is_empty() && mode.entry().behind.is_empty();
    let starts_word =
        matches!(key.code, KeyCode::Char(c) if is_empty && starts_word(mode, context, &position, c));
    let follows_refusal = mode.entry().refusal.is_some() && mode.entry().text.ends_with(' ');
    if follows_refusal && is_shortcut(mode, context, &position, key) {
        // Moves that wait behind the refused one are kept.
        if !mode.entry().text.trim().contains(' ') {
            mode.entry().close();
        }
        return None;
    }
    let entry = mode.entry();
    match key.code {
        KeyCode::Tab if entry.offers_misprint() => return Some(mend_misprint(mode, context)),
        KeyCode::Enter if is_empty && entry.offers_misprint() => return Some(mend_misprint(mode, context)),
        KeyCode::Down | KeyCode::Up if entry.offers_misprint() => {
            let misprints = &mut entry.refusal.as_mut()?.misprints;
            if key.code == KeyCode::Down { misprints.rotate_left(1) } else { misprints.rotate_right(1) }
        }
        KeyCode::Esc if entry.is_open() || entry.refusal.is_some() => entry.close(),
        KeyCode::Enter if entry.is_open() => return Some(finish_line(mode, context)),
        KeyCode::Char(' ') if is_empty && entry.is_kept_open => {}
        KeyCode::Char(' ') if !is_empty && entry.refusal.is_none() => return Some(play_line(mode, context)),
        KeyCode::Char(c) if is_plain(key) && (starts_word || !is_empty) => {
            if is_empty {
                entry.refusal = None;
            }
            if entry.text.len() < LONGEST_LINE && !c.is_control() {
                entry.text.push(c);
            }
            entry.stem = None;
            entry.picked = None;
        }
        KeyCode::Char(_) if !is_empty && key.modifiers.contains(KeyModifiers::ALT) => {}
        KeyCode::Backspace if !is_empty => {
            entry.text.pop();
            if key.modifiers.contains(KeyModifiers::ALT) {
                entry.text.truncate(entry.text.rfind(' ').map_or(0, |space| space + 1));
                entry.is_kept_open = true;
            }
            entry.stem = None;
            if !entry.text.contains(' ') {
                entry.refusal = None;
            }
        }
        KeyCode::Left | KeyCode::Home if !is_empty && entry.refusal.is_some() => entry.return_to_first_word(),
        KeyCode::Tab if !is_empty => complete(entry, &position, context.style()),
        // Moves that are waiting are too much to lose to a stray arrow.
        _ if entry.text.trim().contains(' ') || !entry.behind.is_empty() => {
            return is_plain(key).then_some(Ok(()));
        }
        _ => {
            close_entry(mode, context);
            return None;
        }
    }
    Some(Ok(()))
}

/// Closes the line. A whole move on it is played first, unless it would be the answer in a quiz.
pub(crate) fn close_entry(mode: &mut dyn TakesMoves, context: &mut Context) {
    let picked = mode.entry().picked;
    let word = std::mem::take(mode.entry()).text;
    let is_legal =
        |position: Position| position.parse_move(without_number(&word), context.style().language).is_ok();
    if !word.is_empty() && mode.board().is_ok() && mode.position(context).is_ok_and(is_legal) {
        let played = play_word(mode, context, &word);
        context.report(played);
    }
    mode.entry().picked = picked;
}

pub(crate) fn click_square(mode: &mut dyn TakesMoves, context: &mut Context, square: Square) -> Done {
    close_entry(mode, context);
    let position = mode.position(context)?;
    let picked = mode.entry().picked.take();
    let goes_there = |legal: &Move| legal.to() == square || clicked_target(&position, *legal) == square;
    let moves: Vec<_> =
        picked.into_iter().flat_map(|pick| pick.moves(&position)).filter(goes_there).collect();
    let is_own = |square| position.board().color_at(square) == Some(position.turn());
    // A move that is not legal is spelled out, so that the rules say what is wrong with it.
    match (&moves[..], picked) {
        ([only], _) => mode.play(context, Play::Move(*only)),
        ([_, ..], _) => ask_promotion(context, &position, &moves),
        (_, Some(Pick::Square(from))) if from == square => Ok(()),
        (_, Some(Pick::Square(from))) if is_own(from) && !is_own(square) => {
            enter_word(mode, context, &format!("{from}{square}"))
        }
        (_, Some(Pick::Hand(piece))) if !is_own(square) => {
            let letter = context.style().language.letters(position.variant()).letter(piece.role);
            enter_word(mode, context, format!("{letter}@{square}").trim_start())
        }
        _ => {
            mode.entry().picked = position.board().piece_at(square).map(|_| Pick::Square(square));
            Ok(())
        }
    }
}

pub(crate) fn click_hand(mode: &mut dyn TakesMoves, context: &Context, piece: Piece) -> Done {
    if piece.color != mode.position(context)?.turn() {
        return Err(format!("It is {}'s move", color_name(!piece.color)));
    }
    let entry = mode.entry();
    entry.picked = if entry.picked == Some(Pick::Hand(piece)) { None } else { Some(Pick::Hand(piece)) };
    Ok(())
}
