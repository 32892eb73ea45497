//! Reviewing games with an engine.

mod json;

pub(crate) use self::json::to_json;

use shakmaty::Color;

use super::{JobError, end_engine_work};
use crate::{
    engine::Analysis,
    game::{Edit, Game},
    library::{GameName, Library, Selection},
    pgn::to_pgn,
    review::{Findings, Report, Review, ReviewedGame, Story, annotate, judge},
    rules::Style,
    store::check_game,
    task::Task,
};

pub(crate) struct Options {
    pub(crate) selection: Selection,
    pub(crate) review: Review,
    /// Whether the games that a stopped review did not reach are passed on too, without findings.
    pub(crate) passes_on_the_rest: bool,
    /// For the summary of each game.
    pub(crate) style: Style,
}

/// Games that tell how many they are, so that a review can say how long is left.
struct Counted<I> {
    games: I,
    count: Option<usize>,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.games.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.count)
    }
}

/// The story that the game tells once the findings are written into it.
fn story(game: &Game, findings: &[Option<Analysis>], style: Style) -> Option<Story> {
    let mut annotated = game.clone();
    annotate(&mut Edit::new(&mut annotated), findings);
    Story::of(&annotated, style)
}

/// The story and the players' figures; none for a game without scores.
fn summary(name: &GameName, game: &Game, findings: &Findings, style: Style) -> Option<String> {
    let judgements = judge(game, findings);
    let report = Report::of_judgements(&judgements);
    if !report.has_scores() {
        return None;
    }
    let mut text = format!("Game {name}");
    if let Some(part) = report.shortfall() {
        text += &format!(", only {part}");
    }
    if judgements.iter().any(|judgement| judgement.is_kept) {
        text += ", which keeps its earlier, deeper review";
    }
    for color in [Color::White, Color::Black] {
        text += &format!("\n  {}: {}", game.tags.player(color), report.side(game, color));
    }
    if let Some(story) = story(game, findings, style) {
        let moments = story.moments.into_iter().map(|moment| format!("\n    {}", moment.text));
        text += &format!("\n  {}{}", story.summary, moments.collect::<String>());
        text.extend(story.praise.map(|praise| format!("\n  {praise}")));
    }
    Some(text)
}

/// Hands each game to `take` as its review ends, and returns the engine's name.
pub(crate) fn run(
    library: &Library,
    options: &Options,
    task: &Task,
    take: &mut dyn FnMut(ReviewedGame) -> Result<(), JobError>,
) -> Result<Option<String>, JobError> {
    let mut games = library.games(&options.selection, task);
    let count = library.count_if_quick(&options.selection);
    // An engine that fails before it has given anything leaves no result at all, so games wait for that.
    let mut engine_has_answered = false;
    let mut waiting = Vec::new();
    let mut taken = Ok(());
    let outcome = options.review.run(&mut Counted { games: &mut games, count }, task, &mut |reviewed| {
        let name = library.name_of(reviewed.at);
        if options.review.engine.is_passed_over(reviewed.game.start().variant()) {
            task.inform(format!(
                "Game {name}: outside engines play chess only, so the built-in one reviewed Dōbutsu"
            ));
        }
        match &reviewed.findings {
            Err(refusal) => task.error(format!("game {name}: {refusal}")),
            Ok(findings) => {
                engine_has_answered |= findings.iter().flatten().any(|analysis| analysis.best().is_some());
                if engine_has_answered
                    && let Some(summary) = summary(&name, &reviewed.game, findings, options.style)
                {
                    task.inform(summary);
                }
            }
        }
        waiting.push(reviewed);
        if engine_has_answered && taken.is_ok() {
            taken = waiting.drain(..).try_for_each(&mut *take).inspect_err(|_| task.stop());
        }
    });
    taken?;
    let engine = outcome.clone().unwrap_or_default();
    end_engine_work(outcome, engine_has_answered, task)?;
    waiting.into_iter().try_for_each(&mut *take)?;
    if options.passes_on_the_rest {
        games.try_for_each(|(at, game)| take(ReviewedGame { at, game, findings: Ok(Findings::new()) }))?;
    } else if task.is_stopped() {
        return Ok(engine);
    }
    games.finish()?;
    Ok(engine)
}

/// The annotated game.
pub(crate) fn to_annotated_pgn(
    ReviewedGame { mut game, findings, .. }: ReviewedGame,
) -> Result<String, JobError> {
    if let Some(findings) = findings.ok().filter(|findings| !findings.is_empty()) {
        annotate(&mut Edit::new(&mut game), &findings);
    }
    let pgn = to_pgn(&game);
    check_game(&pgn)?;
    Ok(pgn)
}
