//! Puts an error's explanation together: the cause, what follows from it, and the cure.

use shakmaty::Position as _;

use super::{
    Attempt, Cause, Explanation, Lines, QUIET_LINE_PLIES,
    account::Account,
    case::Case,
    claim::{self, Claim},
    deed::{Sort, TELLING},
    ending,
    fault::Blame,
    gain::GAIN_PLIES,
    lesson::{Lesson, PLAIN, WORTH_A_SENTENCE},
    parry::Parry,
    price::Price,
    standing,
    words::{plays_of, spell},
};
use crate::{
    game::{Brush, Mark},
    review::{Verdict, motif::Combination},
    rules::color_name,
    text::capitalised,
};

/// The points of Win% that an error must lose for a tactic in its refutation to count without a prize.
const DECISIVE_LOSS: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Telling {
    Whole,
    /// Nothing may name the better move.
    FaultOnly,
}

/// An explanation as it is being written.
struct Draft<'a> {
    attempt: &'a Attempt<'a>,
    telling: Telling,
    sentences: Vec<String>,
    explanation: Explanation,
}

pub(super) fn explain(attempt: &Attempt, telling: Telling) -> Explanation {
    let mut draft = Draft { attempt, telling, sentences: Vec::new(), explanation: Explanation::default() };
    let lines = Lines::of(attempt);
    draft.tell_result(lines.as_ref());
    if let Some(lines) = &lines {
        let mut case = Case::new(attempt, lines);
        let mut claims = claim::about_error(attempt, lines, case.as_ref());
        if attempt.allows_repetition() {
            draft.tell_repetition();
            // The score comes from the game's past, so only what is plainly missed can show why it falls.
            claims.retain(|claim| {
                claim.cause() == Cause::Mate || claim.line_of_loss().is_none() && claim.points() > 1
            });
            case = None;
        }
        let is_about_a_mate = claims.iter().any(|claim| claim.cause() == Cause::Mate && !claim.is_foregone());
        if let Some(price) = case.as_ref().filter(|_| !is_about_a_mate).and_then(Price::of) {
            draft.tell_price(price);
        } else if !claims.is_empty() {
            draft.tell_claims(claims, lines, case.as_ref());
        } else if let Some(case) = case.filter(|_| attempt.verdict() >= Some(Verdict::Mistake))
            && let Some(lesson) = Lesson::of(&case, telling)
        {
            draft.tell_lesson(&case, lesson);
        }
    }
    draft.finish(lines.as_ref())
}

/// What the better move does, where that is worth a word beside a forced loss.
fn cure_for_loss(case: &Case, loss: &Combination, is_small: bool) -> Option<Account> {
    let cure = case.cure(Some(loss))?;
    let cure = if is_small { cure.in_brief() } else { cure.at_once() }?;
    let least = match cure.chief.sort {
        // Beside a mate, a piece that is saved is no cure.
        Sort::Defence if loss.end().is_checkmate() => WORTH_A_SENTENCE + 1,
        Sort::Defence => WORTH_A_SENTENCE,
        _ if is_small || case.is_missed_chance() => TELLING,
        _ => PLAIN,
    };
    (cure.chief.weight >= least).then_some(cure)
}

/// What the opponent does with the time. Where the chance is only put off, that is the whole lesson.
fn escape_from_chance(case: &Case, is_put_off: bool) -> Option<Account> {
    let escape = case.harm(Some(&case.lines.better))?;
    let escape = if is_put_off { escape.in_full() } else { escape.in_brief() }?;
    let least = if is_put_off || escape.chief.sort == Sort::Defence { WORTH_A_SENTENCE + 1 } else { TELLING };
    (escape.weight >= least || case.reply_wins_something()).then_some(escape)
}

impl Draft<'_> {
    fn is_whole(&self) -> bool {
        self.telling == Telling::Whole
    }

    /// A stalemate, or a result that the endgame tables know.
    fn tell_result(&mut self, lines: Option<&Lines>) {
        let stalemate =
            lines.filter(|lines| lines.tried.after.is_stalemate()).map(|_| "This is stalemate.".to_owned());
        let by_tables = ending::sentence(self.attempt);
        self.explanation.cause = stalemate.as_ref().or(by_tables.as_ref()).map(|_| Cause::Ending);
        let by_tables = by_tables.filter(|_| self.is_whole());
        self.sentences.extend(stalemate.into_iter().chain(by_tables));
    }

    fn tell_repetition(&mut self) {
        let opponent = color_name(!self.attempt.mover());
        self.explanation.cause = Some(Cause::Ending);
        self.sentences
            .push(format!("This repeats an earlier position, and lets {opponent} draw by repetition."));
    }

    fn tell_price(&mut self, Price { lost, is_paid_in_part, loss, sale, more }: Price) {
        self.explanation.cause = self.explanation.cause.or(Some(Cause::Material));
        self.explanation.refutation = plays_of(&loss).split_off(1);
        let (paid, more) =
            if is_paid_in_part { ("too little", format!("{more} more")) } else { ("nothing", more) };
        self.sentences
            .push(format!("{} is lost in any case, but this gets {paid} for it.", capitalised(lost)));
        if self.is_whole() {
            self.sentences.push(format!("Instead, {} gets {more}.", spell(&sale, .., self.attempt.style)));
            self.explanation.cure = plays_of(&sale);
        }
    }

    /// A mate or material that is lost or missed by force, with the fault behind it and the cure.
    fn tell_claims(&mut self, mut claims: Vec<Claim>, lines: &Lines, case: Option<&Case>) {
        let is_foregone = claims.first().is_some_and(Claim::is_foregone);
        let loss = claims.iter().find_map(Claim::line_of_loss).cloned();
        let blame =
            case.zip(loss.as_ref()).map(|(case, line)| Blame { case, line, harm: None, is_forced: true });
        // No fault brings about what was coming anyway. But a piece that is put in harm's way is worth a word.
        let fault = blame
            .and_then(|blame| blame.fault())
            .filter(|fault| !is_foregone || fault.cause == Cause::LoosePiece);
        let cause = fault.as_ref().map(|fault| fault.cause).or(self.explanation.cause);
        self.explanation.cause = cause.or(claims.first().map(Claim::cause));
        let tells_better_move = claims.iter().any(|claim| claim.line_of_loss().is_none());
        claims.retain(|claim| self.is_whole() || claim.line_of_loss().is_some());

        let mut subject = if self.sentences.is_empty() { "This" } else { "It also" };
        let was_lost = self.attempt.winner_anyway() == Some(!self.attempt.mover())
            && claims.iter().all(|claim| claim.cause() != Cause::Mate);
        self.sentences.extend(was_lost.then(|| standing::losing_already(self.attempt)));
        self.sentences.extend(fault.map(|fault| fault.sentence));
        if is_foregone {
            self.sentences
                .push(format!("{} was losing even with the best move.", color_name(self.attempt.mover())));
        }
        for claim in &claims {
            self.sentences.push(claim.sentence(subject, self.attempt.style));
            if let Some(line) = claim.source(lines).filter(|_| claims.len() == 1) {
                self.sentences.extend(self.attempt.why_not_taken_back(lines, line));
                self.sentences.extend(self.attempt.why_not_moved(lines, line));
            }
            claim.illustrate(&mut self.explanation);
            subject = "It also";
        }
        let Some(case) = case.filter(|_| self.is_whole()) else { return };
        let is_small = claims.iter().all(|claim| claim.points() < 2);
        let is_put_off = claims.iter().any(|claim| claim.is_put_off);
        match &loss {
            Some(loss) if !tells_better_move => {
                // What was coming anyway can only be put off.
                let cure = cure_for_loss(case, loss, is_small)
                    .filter(|cure| !is_foregone || cure.chief.sort == Sort::Defence);
                self.tell_cure(lines, cure, None);
            }
            None if is_small || is_put_off => self.tell_harm(lines, escape_from_chance(case, is_put_off)),
            _ => {}
        }
    }

    fn tell_lesson(&mut self, case: &Case, Lesson { cause, fault, is_miss, harm, cure }: Lesson) {
        let lines = case.lines;
        self.explanation.cause = self.explanation.cause.or(Some(cause));
        // The fault may name something that falls later than the account goes.
        self.explanation.refutation =
            plays_of(&lines.refutation.cut(if fault.is_some() { GAIN_PLIES } else { 0 }));
        let fault = fault.filter(|fault| self.is_whole() || !fault.is_a_hint());
        self.sentences.extend(fault.map(|fault| fault.sentence));
        let is_met = [&cure, &harm].into_iter().flatten().any(|account| account.is_a_defence);
        let parry = if harm.is_some() && !is_met { case.parry() } else { None };
        if !is_miss {
            self.tell_harm(lines, harm);
            self.tell_cure(lines, cure, parry);
        } else if let Some(chance) = cure.filter(|_| self.is_whole()) {
            self.tell_chance(lines, &chance);
            self.tell_harm(lines, harm);
            // A longer account of the better move has shown its answer already.
            self.tell_cure(lines, None, parry.filter(|_| chance.plies == 1));
        } else {
            // An escape names what it escapes from.
            self.tell_harm(lines, harm.filter(|harm| harm.weight >= TELLING && !harm.is_a_defence));
        }
    }

    fn tell_chance(&mut self, lines: &Lines, chance: &Account) {
        self.sentences.push(format!("This misses {}, which {}.", chance.moves, chance.deeds));
        self.tell_failed_defence(lines, &lines.better, chance);
        // The lesson is in the better move, so that is what is drawn and played out.
        self.explanation.missed = plays_of(&lines.better.cut(chance.shown_plies));
        let best = self.attempt.before.best();
        self.explanation.marks.extend(best.and_then(|best| Mark::of_play(best, Brush::Green)));
    }

    fn tell_harm(&mut self, lines: &Lines, harm: Option<Account>) {
        let Some(harm) = harm else { return };
        if harm.weight >= PLAIN {
            self.explanation.add_motifs(&lines.refutation.cut(GAIN_PLIES));
        }
        self.sentences.push(format!("Now {} {}.", harm.moves, harm.deeds));
        self.tell_failed_defence(lines, &lines.refutation, &harm);
        self.explanation.refutation = plays_of(&lines.refutation.cut(harm.shown_plies));
    }

    /// Why the answer that a reader would think of is no good.
    fn tell_failed_defence(&mut self, lines: &Lines, line: &Combination, account: &Account) {
        if account.is_about_a_capture {
            self.sentences.extend(self.attempt.why_not_taken_back(lines, line));
        }
        if account.plies == 1 && account.chief.sort == Sort::Attack {
            self.sentences.extend(self.attempt.why_not_moved(lines, line));
        }
    }

    /// `parry` is how the better move meets the reply.
    fn tell_cure(&mut self, lines: &Lines, cure: Option<Account>, parry: Option<Parry>) {
        if !self.is_whole() {
            return;
        }
        let best = spell(&lines.better, ..1, self.attempt.style);
        let (words, plays) = match (cure, parry) {
            (None, None) => return,
            (None, Some(Parry { words, plays })) => (format!("{best} {words}"), plays),
            (Some(cure), Some(Parry { words, plays })) if cure.plies == 1 => {
                (format!("{best} {}, and {words}", cure.deeds), plays)
            }
            (Some(Account { moves, deeds, shown_plies, .. }), _) => {
                (format!("{moves} {deeds}"), plays_of(&lines.better.cut(shown_plies)))
            }
        };
        self.sentences.push(format!("Instead, {words}."));
        self.explanation.cure = plays;
    }

    fn finish(mut self, lines: Option<&Lines>) -> Explanation {
        let attempt = self.attempt;
        if self.explanation.cause.is_none() && self.is_whole() {
            self.sentences.push(standing::sentence(attempt));
        }
        let mut explanation = Explanation { sentence: self.sentences.join(" "), ..self.explanation };
        if explanation.refutation.is_empty() {
            explanation.refutation = attempt.after.first_plays(QUIET_LINE_PLIES).to_vec();
        }
        if let Some(lines) =
            lines.filter(|_| explanation.motifs.is_empty() && attempt.points_lost() >= DECISIVE_LOSS)
        {
            // A combination's prize may be too far off to claim. Its motifs are on the board all the same.
            explanation.add_motifs(&lines.refutation.cut(QUIET_LINE_PLIES));
        }
        if explanation.marks.is_empty() {
            let reply = explanation.refutation.first().copied();
            explanation.marks.extend(reply.and_then(|reply| Mark::of_play(reply, Brush::Red)));
        }
        explanation
    }
}
