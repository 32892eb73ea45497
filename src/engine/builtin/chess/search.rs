//! Alpha-beta with a principal variation: what happens at a node. `moves` goes through its moves, and
//! `selective` says which lines get less depth, or more.

use shakmaty::{Chess, Move, Position as _};

use super::{
    super::{
        MATE, MAX_PLY, Window,
        budget::Budget,
        deepen::{Candidate, Searcher},
        is_mate,
    },
    mates::{line_after_mating_move, longest_mate_to_prove},
    memory::SearchMemory,
    moves::Among,
    node::{Node, is_noisy, key},
    table::{Bound, SearchResult},
};
use crate::rules::Position;

pub(crate) struct ChessSearch<'a> {
    root: &'a Chess,
    pub(super) memory: &'a mut SearchMemory,
    pub(super) budget: &'a Budget<'a>,
    /// The keys of the game's positions and then the search's, up to the current node.
    path: Vec<u64>,
    game_length: usize,
    pub(super) root_depth: i32,
    /// For each ply, the best line found from it.
    pub(super) lines: Vec<Vec<Move>>,
    proved_mates: Vec<ProvedMate>,
    /// For each ply, the static score of its node; none in check.
    static_scores: [Option<i32>; MAX_PLY],
}

/// The position after a root move that is proved to mate, and the line from there.
struct ProvedMate {
    key: u64,
    line: Vec<Move>,
}

/// Whether a node is expected to have a move that reaches beta.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expectation {
    Cutoff,
    NoCutoff,
}

impl Expectation {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Cutoff => Self::NoCutoff,
            Self::NoCutoff => Self::Cutoff,
        }
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) node: &'a Node,
    pub(super) depth: i32,
    pub(super) window: Window,
    pub(super) expectation: Expectation,
    /// The result of an earlier search.
    pub(super) stored: Option<SearchResult>,
    /// The evaluation, corrected.
    pub(super) static_score: i32,
    /// Whether the mover stands better than a move ago.
    pub(super) is_improving: bool,
}

impl Visit<'_> {
    pub(super) fn table_move(&self) -> Option<Move> {
        self.stored?.best
    }

    pub(super) fn expects_cutoff(&self) -> bool {
        self.expectation == Expectation::Cutoff
    }
}

/// The mover's score if the node is checkmate.
pub(super) fn mated_score(node: &Node) -> i32 {
    node.ply as i32 - MATE
}

impl Searcher for ChessSearch<'_> {
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, window: Window) -> Option<i32> {
        self.path.truncate(self.game_length);
        let node = &Node::root(self.root);
        if longest_mate_to_prove(depth) > longest_mate_to_prove(self.root_depth) {
            self.prove_mates(node, candidates, longest_mate_to_prove(depth));
        }
        self.root_depth = depth;
        let evaluation = self.evaluation(node, None);
        // The best move so far stands in for the table's, so that it is searched first.
        let stored =
            SearchResult { best: Some(candidates.first()?.first), ..SearchResult::unsearched(evaluation) };
        let visit = self.begin_visit(node, depth, window, Expectation::NoCutoff, Some(stored), evaluation);
        Some(self.search_moves(&visit, Among::Candidates(candidates))?.score)
    }
}

impl<'a> ChessSearch<'a> {
    pub(crate) fn new(
        root: &'a Chess,
        game: &[Position],
        memory: &'a mut SearchMemory,
        budget: &'a Budget,
    ) -> Self {
        memory.table.begin_search();
        let path: Vec<_> = game.iter().filter_map(Position::as_chess).map(key).collect();
        Self {
            root,
            memory,
            budget,
            game_length: path.len(),
            path,
            root_depth: 0,
            lines: vec![Vec::new(); MAX_PLY + 2],
            proved_mates: Vec::new(),
            static_scores: [None; MAX_PLY],
        }
    }

    fn prove_mates(&mut self, root: &Node, candidates: &[Candidate], most_moves: u32) {
        for candidate in candidates {
            if let Some(line) =
                line_after_mating_move(&root.position, candidate.first, most_moves, self.budget)
            {
                self.proved_mates.push(ProvedMate { key: root.after(candidate.first).key, line });
            }
        }
    }

    /// Before any correction. The table's is used if there is one.
    pub(super) fn evaluation(&mut self, node: &Node, stored: Option<SearchResult>) -> i32 {
        match stored {
            Some(stored) => stored.evaluation,
            None if node.in_check => 0,
            None => self.memory.evaluator.evaluate(&node.position),
        }
    }

    /// One repetition within the search is a draw, since it could be forced again. In the game it takes two.
    fn is_drawn(&self, node: &Node) -> bool {
        let reversible_plies = node.position.halfmoves() as usize;
        let same_mover = self.path.iter().enumerate().rev().take(reversible_plies).skip(1).step_by(2);
        let mut is_repeated = false;
        for (index, &key) in same_mover {
            if key == node.key {
                let is_within_search = index + 1 >= self.game_length;
                if is_within_search || is_repeated {
                    return true;
                }
                is_repeated = true;
            }
        }
        reversible_plies >= 100 && !node.position.is_checkmate()
    }

    /// The window and the score are the parent's.
    pub(super) fn search_child(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
        expectation: Expectation,
    ) -> Option<i32> {
        self.lines[node.ply].clear();
        let window = window.flipped();
        if self.is_drawn(node) {
            return Some(0);
        }
        if node.ply == 1
            && let Some(mate) = self.proved_mates.iter().find(|mate| mate.key == node.key)
        {
            self.lines[node.ply].clone_from(&mate.line);
            return Some(MATE - 1 - mate.line.len() as i32);
        }
        // No mate from here can beat a shorter one that is known.
        let worst = mated_score(node);
        let best = -worst - 1;
        if worst >= window.beta || best <= window.alpha {
            return Some(-window.alpha.clamp(worst, best));
        }
        let depth = if node.in_check { depth.max(0) + 1 } else { depth };
        if depth <= 0 || node.ply >= MAX_PLY {
            return Some(-self.quiesce(node, window)?);
        }
        self.path.push(node.key);
        let score = self.search(node, depth, window, expectation);
        self.path.pop();
        Some(-score?)
    }

    fn begin_visit<'n>(
        &mut self,
        node: &'n Node,
        depth: i32,
        window: Window,
        expectation: Expectation,
        stored: Option<SearchResult>,
        evaluation: i32,
    ) -> Visit<'n> {
        let static_score = self.memory.corrections.apply(node, evaluation);
        self.static_scores[node.ply] = if node.in_check { None } else { Some(static_score) };
        self.memory.history.killers[node.ply + 1] = None;
        // If the mover was in check a move ago, the move before that is compared.
        let score_ago = |plies: usize| self.static_scores[node.ply.checked_sub(plies)?];
        let is_improving = self.static_scores[node.ply] > score_ago(2).or_else(|| score_ago(4));
        Visit { node, depth, window, expectation, stored, static_score, is_improving }
    }

    fn search(&mut self, node: &Node, depth: i32, window: Window, expectation: Expectation) -> Option<i32> {
        self.budget.spend()?;
        let stored = self.memory.table.get(node);
        // Near the fiftieth move a score depends on the count, which the key leaves out.
        if let Some(stored) = stored
            && stored.depth >= depth
            && stored.decides(window.beta)
            && window.is_null()
            && node.position.halfmoves() < 90
        {
            return Some(stored.score);
        }
        let evaluation = self.evaluation(node, stored);
        if stored.is_none() {
            self.memory.table.put(node, SearchResult::unsearched(evaluation));
        }
        let mut visit = self.begin_visit(node, depth, window, expectation, stored, evaluation);
        if window.is_null() && !node.in_check && !is_mate(window.beta) {
            let assured = self.assured_score(&visit)?;
            if assured >= window.beta {
                return Some(assured);
            }
        }
        if visit.is_unpromising() {
            visit.depth -= 1;
        }
        let best = self.search_moves(&visit, Among::All)?;
        let bound = Bound::of(best.score, window);
        let (score, depth) = (best.score, visit.depth);
        let result = SearchResult { best: best.raised_alpha, score, bound, depth, evaluation };
        self.memory.table.put(node, result);
        if !node.in_check && !result.best.is_some_and(is_noisy) {
            self.memory.corrections.learn(node, visit.static_score, &result);
        }
        Some(result.score)
    }
}
