//! Makes the examples: a teacher engine plays itself, and its quiet positions are written down.

use std::{
    fs::File,
    io::{BufRead, BufReader, Lines, Write, stdout},
    ops::ControlFlow,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result};
use fastrand::Rng;
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, EnPassantMode, Move, Position, fen::Fen, uci::UciMove};

const DEPTH: u32 = 6;
/// In centipawns. A game ends here, as nothing more is to be learnt from it.
const DECIDED: i32 = 900;
/// A game also ends after this many half-moves without a capture or a pawn's move.
const STALLED: u32 = 40;

struct Teacher {
    process: Child,
    commands: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Teacher {
    fn start(program: &str) -> Result<Self> {
        let process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot start {program}"))?;
        let (commands, replies) = process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        Ok(Self { process, commands, replies: BufReader::new(replies).lines() })
    }

    /// The best move, and the score for the side to move.
    fn ask(&mut self, setup: &str, position: &Chess) -> Result<(Move, i32)> {
        self.commands.write_all(format!("{setup}\ngo depth {DEPTH}\n").as_bytes())?;
        let mut score = None;
        loop {
            let line = self.replies.next().context("the teacher stopped")??;
            let after = |name| line.split(' ').skip_while(|&word| word != name).nth(1);
            let number = |name| after(name)?.parse::<i32>().ok();
            score = number("cp").or(number("mate").map(|moves| moves.signum() * DECIDED)).or(score);
            if let Some(best) = after("bestmove") {
                return Ok((best.parse::<UciMove>()?.to_move(position)?, score.context("no score")?));
            }
        }
    }
}

/// Gives the position after some half-moves of a game.
struct Opening(usize);

impl Visitor for Opening {
    type Tags = ();
    type Movetext = Chess;
    type Output = Chess;

    fn begin_tags(&mut self) -> ControlFlow<Chess, ()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Chess, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<Chess> {
        let Some(m) = san.san.to_move(position).ok().filter(|_| self.0 > 0) else {
            return ControlFlow::Break(position.clone());
        };
        position.play_unchecked(m);
        self.0 -= 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Chess {
        position
    }
}

/// One line for each quiet position: its FEN, then White's score and White's points in the game.
fn play_out(teacher: &mut Teacher, mut position: Chess) -> Result<String> {
    let fen = |position: &Chess| Fen::from_position(position, EnPassantMode::Legal);
    let (mut setup, mut quiet, mut lead) = (format!("position fen {} moves", fen(&position)), Vec::new(), 0);
    while !position.is_game_over() && position.halfmoves() < STALLED && i32::abs(lead) < DECIDED {
        let (best, score) = teacher.ask(&setup, &position)?;
        lead = position.turn().fold_wb(score, -score);
        // A score that fades with the fifty moves says less about the board.
        if !(position.is_check() || best.is_capture() || best.is_promotion()) && position.halfmoves() < 16 {
            quiet.push(format!("{};{lead}", fen(&position)));
        }
        setup += &format!(" {}", UciMove::from_standard(best));
        position.play_unchecked(best);
    }
    let points = 0.5 + 0.5 * f64::from(lead / DECIDED).clamp(-1.0, 1.0);
    Ok(quiet.iter().map(|line| format!("{line};{points}\n")).collect())
}

/// Each game starts from a real one, unbalanced by a few random moves.
pub fn label(teacher: &str, games: &str, count: usize, seed: u64) -> Result<()> {
    let mut reader = Reader::new(File::open(games).with_context(|| format!("cannot open {games}"))?);
    let (mut rng, mut openings) = (Rng::with_seed(seed), Vec::new());
    while let Some(opening) = reader.read_game(&mut Opening(rng.usize(..60).min(rng.usize(..60))))? {
        openings.push(opening);
    }
    let mut teacher = Teacher::start(teacher)?;
    for _ in 0..count {
        let mut position = rng.choice(&openings).with_context(|| format!("{games} has no game"))?.clone();
        for _ in 0..rng.u8(..6) {
            rng.choice(position.legal_moves()).inspect(|&m| position.play_unchecked(m));
        }
        stdout().write_all(play_out(&mut teacher, position)?.as_bytes())?;
    }
    drop(teacher.commands);
    teacher.process.wait()?;
    Ok(())
}
