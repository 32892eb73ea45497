use fastrand::Rng;
use shakmaty::KnownOutcome;

use super::{
    reviewed::{JudgedMove, Phase, Reviewed},
    *,
};
use crate::{
    game::Score,
    library::{GameRef, Opener},
    pgn::{Source, testing::game},
    review::{ErrorMotifs, Judgement, Motif, Verdict},
    store::{Folders, Settings},
};

const OPENINGS: [&str; 6] = [
    "1. e4 e6 2. d4 d5",
    "1. e4 c5 2. Nf3 d6",
    "1. e4 e5 2. Nf3 Nc6 3. Bb5",
    "1. d4 d5 2. c4",
    "1. c4 e5",
    "1. e4 c6",
];

fn played(index: usize, pgn: &str, color: Color) -> Played {
    Played::of(GameRef::nth(index).into(), &game(pgn), color)
}

fn outcome(color: Color, points: f64) -> Option<KnownOutcome> {
    Some(KnownOutcome::from_winner((points != 0.5).then_some(color ^ (points == 0.0))))
}

/// Games in six openings with both colours. The player wins one share of the French with Black, and
/// another of the rest.
fn career(rng: &mut Rng, games: usize, french_share: f64, usual_share: f64) -> Vec<Played> {
    let kinds: Vec<_> =
        OPENINGS.iter().flat_map(|moves| Color::ALL.map(|color| played(0, moves, color))).collect();
    let one = |index| {
        let mut game = kinds[rng.usize(..kinds.len())].clone();
        game.at.game = GameRef::nth(index);
        game.speed = ["Blitz", "Rapid"][rng.usize(..2)].into();
        let share = if is_french_with_black(&game) { french_share } else { usual_share };
        game.result =
            outcome(game.color, if rng.usize(..12) == 0 { 0.5 } else { f64::from(rng.f64() < share) });
        game
    };
    (0..games).map(one).collect()
}

fn is_french_with_black(game: &Played) -> bool {
    game.color.is_black() && game.opening.as_ref().unwrap().family == "French Defense"
}

fn report_on(games: &[Played]) -> Document {
    let opener = Opener::new(&Folders::under("unused".as_ref()), &Settings::default(), Default::default());
    let sources = ["<u>.pgn", "other.pgn"].map(|name| Source::File(name.into()));
    document(games.to_vec(), &Library::of_sources(sources.into(), &opener))
}

fn findings(report: &Document) -> &[Row] {
    &report.sections[0].rows
}

fn rows(report: &Document, key: &str) -> Vec<String> {
    let section = report.sections.iter().find(|section| section.key == key).unwrap();
    let row = |row: &Row| row.values.iter().fold(row.label.clone(), |text, value| format!("{text} {value}"));
    section.rows.iter().map(row).collect()
}

#[test]
fn a_weak_opening_is_found_once_with_its_losses() {
    let games = career(&mut Rng::with_seed(1), 1000, 0.15, 0.55);
    let report = report_on(&games);
    let topic = |finding: &Row| finding.json.as_ref().unwrap()["topic"].clone();
    let about_openings = |finding: &&Row| topic(finding) == "openings" || topic(finding) == "lines";
    let [finding] = findings(&report).iter().filter(about_openings).collect::<Vec<_>>()[..] else {
        panic!("{:?}", findings(&report))
    };
    assert!(finding.label.starts_with("With Black in the French Defense, the score is"), "{}", finding.label);
    assert_eq!(finding.games.len(), games.iter().filter(|game| is_french_with_black(game)).count());
    assert_eq!(finding.examples.len(), 3);
    for example in &finding.examples {
        let game = games.iter().find(|game| game.at.game == example.game.game).unwrap();
        assert!(is_french_with_black(game) && game.is_lost());
    }
    assert!(rows(&report, "lines").iter().any(|row| row.starts_with("1. e4 e6 ")));
}

#[test]
fn shuffled_results_give_next_to_no_findings() {
    let mut rng = Rng::with_seed(2);
    for usual_share in [0.55, 0.9] {
        let mut games = career(&mut rng, 300, 0.0, usual_share);
        assert!(!findings(&report_on(&games)).is_empty());
        let mut points: Vec<_> = games.iter().filter_map(Played::points).collect();
        let mut false_alarms = 0;
        for _ in 0..60 {
            rng.shuffle(&mut points);
            for (game, &points) in games.iter_mut().zip(&points) {
                game.result = outcome(game.color, points);
            }
            false_alarms += usize::from(!findings(&report_on(&games)).is_empty());
        }
        assert!(false_alarms < 3, "{false_alarms} of 60");
    }
}

#[test]
fn an_opening_is_not_blamed_for_stronger_opponents() {
    let mut games = career(&mut Rng::with_seed(3), 1000, 0.15, 0.5);
    for game in &mut games {
        game.ratings =
            ByColor { white: Some(if is_french_with_black(game) { 1800 } else { 1500 }), black: Some(1500) };
    }
    assert!(findings(&report_on(&games)).is_empty());
}

#[test]
fn scores_ratings_and_clocks_are_counted_from_the_players_side() {
    let games = [
        ("2024.02.01", "1-0", "Time forfeit", 1520, "0:00:05", Color::Black),
        ("2024.01.09", "1-0", "Normal", 1500, "0:00:50", Color::White),
        ("2024.01.??", "1/2-1/2", "Time forfeit", 1490, "0:00:50", Color::White),
        ("2024.01.20", "*", "Unterminated", 1510, "0:00:50", Color::White),
    ];
    let games = games.into_iter().enumerate().map(|(index, (date, result, end, rating, clock, color))| {
        let [white, black] = color.fold_wb([rating, 1600], [1600, rating]);
        let pgn = format!(
            "[Date \"{date}\"][Result \"{result}\"][Termination \"{end}\"][WhiteElo \"{white}\"][BlackElo \"{black}\"]\
             [TimeControl \"60+0\"] 1. e4 {{[%clk 0:01:00]}} e6 {{[%clk {clock}]}} 2. d4 {result}"
        );
        played(index, &pgn, color)
    });
    let report = report_on(&games.collect::<Vec<_>>());
    assert_eq!(report.subtitle, "4 games, 2024-01 to 2024-02-01");
    assert_eq!(
        rows(&report, "colors"),
        ["White 3 1 1 0 75.0% 1791", "Black 1 0 0 1 0.0% -", "All 4 1 1 1 50.0% 1600"]
    );
    assert_eq!(rows(&report, "ratings"), ["2024-01 3 75.0% 1510 1510", "2024-02 1 0.0% 1520 1520"]);
    assert_eq!(rows(&report, "time_trouble"), ["Fell under a tenth of the time 1 0", "Lost on time 1 0"]);
    assert_eq!(report.json["lost_on_time"], 1);
    assert!(
        findings(&report).is_empty()
            && report.notes.iter().any(|note| note.contains("1 game without a result"))
    );
}

#[test]
fn a_review_gives_each_side_its_errors_and_winning_positions() {
    let pgn = "1. e4 e5 2. Qh5 Nf6 3. d3 Nxh5 4. a3 0-1";
    let game = game(pgn);
    let mut judgements = Vec::new();
    for (id, centipawns) in game.main_line().zip([20, 20, 20, 0, 0, -900, -900, -900]) {
        let verdict = (judgements.len() == 5).then_some(Verdict::Blunder);
        let score = Some(Score::Centipawns(centipawns));
        judgements.push(Judgement { id, score, verdict, ..Judgement::default() });
    }
    let mut white = played(0, pgn, Color::White);
    white.review = Reviewed::of(&game, &judgements);
    assert_eq!(white.review.as_ref().unwrap().winning_from, ByColor { white: None, black: Some(6) });
    let report = report_on(&[white]);
    assert_eq!(
        rows(&report, "skills")[1..],
        ["Conversion 0 - 100.0%", "Resourcefulness 1 0.0% -", "Awareness 0 - 100.0%", "Luck 1 0.0% -"]
    );
    let phases = report.sections.iter().find(|section| section.key == "phases").unwrap();
    assert_eq!(phases.rows[0].games[0].ply, Some(5));
    judgements[3].score = None;
    assert!(Reviewed::of(&game, &judgements).is_none());
}

/// Reviews in which each move allows a fork with the player's chance, or the opponent's.
fn with_forks(rng: &mut Rng, own_chance: f64, their_chance: f64) -> Document {
    let mut games = career(rng, 100, 0.5, 0.5);
    for game in &mut games {
        let moves = (1..=40).map(|ply| {
            let mover = game.mover(ply);
            let is_error = rng.f64() < if mover == game.color { own_chance } else { their_chance };
            let motifs =
                ErrorMotifs { allowed: Vec::from_iter(is_error.then_some(Motif::Fork)), missed: Vec::new() };
            JudgedMove {
                ply,
                mover,
                phase: Phase::Endgame,
                accuracy: if is_error { 0.3 } else { 1.0 },
                is_error,
                motifs,
            }
        });
        game.review = Some(Reviewed {
            moves: moves.collect(),
            accuracy: ByColor::default(),
            winning_from: ByColor::default(),
        });
    }
    report_on(&games)
}

#[test]
fn errors_are_a_finding_only_beyond_the_opponents() {
    let mut rng = Rng::with_seed(4);
    let report = with_forks(&mut rng, 0.1, 0.02);
    let said: Vec<_> = findings(&report).iter().map(|finding| finding.label.as_str()).collect();
    for start in ["The fork was allowed", "In the endgame, accuracy"] {
        assert!(said.iter().any(|sentence| sentence.starts_with(start)), "{said:?}");
    }
    assert!(findings(&with_forks(&mut rng, 0.02, 0.1)).is_empty());
    assert!((0..40).filter(|_| !findings(&with_forks(&mut rng, 0.05, 0.05)).is_empty()).count() <= 2);
}

#[test]
fn text_from_a_file_stays_text() {
    let mut games = career(&mut Rng::with_seed(1), 300, 0.0, 0.7);
    for game in &mut games {
        game.name = "<b>\u{1b}[2J".into();
        game.opponent = "</li><script>".into();
        game.link = Some("https://example.org/\"><img>".into());
    }
    let report = report_on(&games);
    let page = report.to_html(3, &|_| None);
    assert!(page.contains("&lt;script&gt;") && page.contains("&quot;&gt;&lt;img&gt;"));
    assert!(!["<b>", "<script", "<img", "<u>", "\u{1b}"].iter().any(|markup| page.contains(markup)));
    assert!(!report.to_text(3).contains('\u{1b}'));
}

/// Blitz on chess.com between equals, with the ratings after each game. The player gains or loses 15.
fn on_chesscom(results: &str) -> Vec<Played> {
    let mut rating = 900;
    let one = |(index, result)| {
        let (change, result) = if result == '+' { (15, "1-0") } else { (-15, "0-1") };
        let [own, other] = [rating + change, rating - change];
        rating = own;
        let tags = format!("[WhiteElo \"{own}\"][BlackElo \"{other}\"][Date \"2025.01.{:02}\"]", index + 1);
        played(index, &format!("[Site \"Chess.com\"][TimeControl \"180\"]{tags} {result}"), Color::White)
    };
    results.chars().enumerate().map(one).collect()
}

#[test]
fn chesscom_gives_the_ratings_after_a_game() {
    let report = report_on(&on_chesscom("+--++-+-"));
    assert_eq!(rows(&report, "strengths"), ["within 25 points 8 4 0 4 50.0% 904"]);
    assert_eq!(rows(&report, "ratings"), ["2025-01 8 50.0% 900 915"]);
}

#[test]
fn two_sites_share_neither_a_speed_nor_a_performance() {
    let mut games = on_chesscom("+-");
    let pgn = "[Site \"https://lichess.org/abcd1234\"][TimeControl \"180\"][BlackElo \"1500\"] 1-0";
    games.push(played(2, pgn, Color::White));
    let report = report_on(&games);
    assert_eq!(
        rows(&report, "speeds"),
        ["Blitz on chess.com 2 1 0 1 50.0% 908", "Blitz on lichess 1 1 0 0 100.0% -"]
    );
    assert_eq!(rows(&report, "colors")[1], "All 3 2 0 1 66.7% -");
}

#[test]
fn a_loss_on_time_is_read_in_the_players_language() {
    for (termination, is_on_time) in [
        ("Tempo77 ha ganado por tiempo", true),
        ("Tempo77 a gagné au temps", true),
        ("Tempo77 gewinnt durch Zeitüberschreitung", true),
        ("Tempo77 выиграл по времени", true),
        ("Tempo77 won by resignation", false),
    ] {
        let game =
            played(0, &format!("[White \"Tempo77\"][Termination \"{termination}\"] 1-0"), Color::Black);
        assert_eq!(game.flagged.is_some(), is_on_time, "{termination}");
    }
}

#[test]
fn scoring_less_with_black_is_no_finding_and_the_clock_is_one() {
    let mut games = career(&mut Rng::with_seed(5), 1000, 0.5, 0.5);
    let mut rng = Rng::with_seed(6);
    for game in &mut games {
        game.result = outcome(game.color, f64::from(rng.f64() < game.color.fold_wb(0.7, 0.4)));
        game.flagged = (game.is_lost() && rng.bool()).then_some(game.color);
    }
    let report = report_on(&games);
    let said: Vec<_> = findings(&report).iter().map(|finding| finding.label.as_str()).collect();
    assert!(said.len() == 1 && said[0].starts_with("Time trouble: when the clock"), "{said:?}");
}
