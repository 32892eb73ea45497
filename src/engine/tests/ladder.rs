//! Rates the playing levels by matches against each other and against Stockfish's own skill levels.
//! It needs Stockfish and a release build; docs/engine.md has the command and the figures.

use fastrand::Rng;
use shakmaty::Color;

use super::*;

/// How far a measured rating may lie from the estimate that users see.
const TOLERANCE: f64 = 200.0;
/// Level 6 plays these for both sides, so that no two games are alike.
const OPENING_PLIES: usize = 8;
const LONGEST_GAME_PLIES: usize = 300;
/// From level 7 up, a game is won once both players see this lead. Lower levels often throw such a lead away.
const DECISIVE_CENTIPAWNS: i32 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Contestant {
    Level(u8),
    /// Stockfish with its `Skill Level` option, at the rating that its authors measured.
    Skill {
        skill: u32,
        rating: f64,
    },
}

const SKILL_0: Contestant = Contestant::Skill { skill: 0, rating: 1320.0 };
const SKILL_3: Contestant = Contestant::Skill { skill: 3, rating: 1742.0 };
const SKILL_5: Contestant = Contestant::Skill { skill: 5, rating: 2204.0 };

/// The level, its opponent, and how many pairs of games they play. Stronger players cost more time.
const PAIRINGS: [(u8, Contestant, usize); 13] = [
    (1, Contestant::Level(2), 25),
    (2, Contestant::Level(3), 25),
    (3, Contestant::Level(4), 25),
    (4, Contestant::Level(5), 20),
    (5, Contestant::Level(6), 15),
    (6, Contestant::Level(7), 12),
    (7, Contestant::Level(8), 10),
    (8, Contestant::Level(9), 8),
    (4, SKILL_0, 15),
    (5, SKILL_0, 10),
    (6, SKILL_3, 15),
    (7, SKILL_5, 10),
    (8, SKILL_5, 8),
];

struct Seat {
    player: Contestant,
    engine: Engine,
}

impl Seat {
    fn new(player: Contestant, engine_of_levels: &str) -> Self {
        let (engine, engine_options) = match player {
            Contestant::Level(_) => (engine_of_levels, Vec::new()),
            Contestant::Skill { skill, .. } => ("stockfish", vec![("Skill Level".into(), skill.to_string())]),
        };
        Self { player, engine: Engine::start(&choice(engine, engine_options), &|| false).unwrap() }
    }

    /// Plays a move as `player`, and returns the lead that it sees for White.
    fn play(&mut self, player: Contestant, game: &mut Game, rng: &mut Rng) -> i32 {
        let mut question = match player {
            Contestant::Level(level) => Level::new(level).question(game, game.end()),
            // Stockfish picks its move at this depth, however long it searches on.
            Contestant::Skill { skill, .. } => {
                Question::at(game, game.end(), Limit { depth: Some(skill + 1), ..Limit::default() }, 1)
            }
        };
        // The result must not depend on how busy the computer is.
        question.limit.time = None;
        let analysis = self.engine.search(&question, &|| false, |_| ()).unwrap();
        let play = match player {
            Contestant::Level(level) => Level::new(level).choose(&question.position, &analysis, rng),
            Contestant::Skill { .. } => analysis.best(),
        };
        game.append(game.end(), play.unwrap());
        analysis.score().unwrap().clamped(Color::White)
    }
}

/// The winner, if there is one.
fn play_game(
    mut game: Game,
    white: &mut Seat,
    black: &mut Seat,
    decisive: i32,
    rng: &mut Rng,
) -> Option<Color> {
    white.engine.clear(&|| false).unwrap();
    black.engine.clear(&|| false).unwrap();
    let mut last_lead: i32 = 0;
    for _ in 0..LONGEST_GAME_PLIES {
        if let Some(ending) = game.ending(game.end()).or(game.claimable_draw(game.end())) {
            return ending.outcome.winner();
        }
        let seat = game[game.end()].position.turn().fold_wb(&mut *white, &mut *black);
        let lead = seat.play(seat.player, &mut game, rng);
        if lead.min(last_lead) > decisive || lead.max(last_lead) < -decisive {
            return Some(Color::from_white(lead > 0));
        }
        last_lead = lead;
    }
    None
}

struct MatchResult {
    level: Contestant,
    opponent: Contestant,
    points: f64,
    games: f64,
}

/// Each opening is played with both colours.
fn play_match(engine: &str, level: u8, opponent: Contestant, pairs: usize) -> MatchResult {
    let mut rng = Rng::with_seed(level.into());
    let mut ours = Seat::new(Contestant::Level(level), engine);
    let mut theirs = Seat::new(opponent, engine);
    let decisive = if level >= 7 { DECISIVE_CENTIPAWNS } else { i32::MAX };
    let mut points = 0.0;
    for _ in 0..pairs {
        let mut opening = Game::default();
        for _ in 0..OPENING_PLIES {
            ours.play(Contestant::Level(6), &mut opening, &mut rng);
        }
        let as_white = play_game(opening.clone(), &mut ours, &mut theirs, decisive, &mut rng);
        let as_black = play_game(opening, &mut theirs, &mut ours, decisive, &mut rng);
        points += as_white.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        points += as_black.map_or(0.5, |winner| winner.fold_wb(0.0, 1.0));
    }
    println!("{engine} level {level} scores {points} of {} against {opponent:?}", 2 * pairs);
    MatchResult { level: ours.player, opponent, points, games: 2.0 * pairs as f64 }
}

/// The levels' most likely ratings, by their numbers. Each match counts one draw more, so that a clean
/// sweep gives a finite rating.
fn fit_ratings(results: &[MatchResult]) -> [f64; Level::MOST as usize] {
    let mut ratings = [1500.0; _];
    for _ in 0..100_000 {
        for result in results {
            let rating = |player| match player {
                Contestant::Level(level) => ratings[usize::from(level)],
                Contestant::Skill { rating, .. } => rating,
            };
            let expected = 1.0 / (1.0 + 10f64.powf((rating(result.opponent) - rating(result.level)) / 400.0));
            let surprise = result.points + 0.5 - (result.games + 1.0) * expected;
            for (player, change) in [(result.level, surprise), (result.opponent, -surprise)] {
                if let Contestant::Level(level) = player {
                    ratings[usize::from(level)] += change / 20.0;
                }
            }
        }
    }
    ratings
}

fn check_estimates(engine: &str) {
    let results = PAIRINGS.map(|(level, opponent, pairs)| play_match(engine, level, opponent, pairs));
    let ratings = fit_ratings(&results);
    println!("{engine}: {:.0?}", &ratings[1..]);
    for level in 1..Level::MOST {
        let estimate = f64::from(Level::new(level).rating().unwrap());
        assert!((ratings[usize::from(level)] - estimate).abs() < TOLERANCE, "level {level}");
    }
}

#[test]
#[ignore = "plays for minutes, and needs Stockfish"]
fn the_estimates_hold_for_the_builtin_engine() {
    check_estimates("builtin");
}

#[test]
#[ignore = "plays for minutes, and needs Stockfish"]
fn the_estimates_hold_for_stockfish() {
    check_estimates("stockfish");
}

#[test]
fn three_points_in_four_are_191_points_of_rating() {
    let results = [
        MatchResult {
            level: Contestant::Level(1),
            opponent: Contestant::Level(2),
            points: 24.5,
            games: 99.0,
        },
        MatchResult { level: Contestant::Level(2), opponent: SKILL_0, points: 49.5, games: 99.0 },
    ];
    assert_eq!(fit_ratings(&results).map(f64::round)[1..3], [1320.0 - 191.0, 1320.0]);
}
