//! Alpha-beta with a principal variation. `selective` says which lines get less depth, or more.

use shakmaty::{Chess, Move, MoveList, Position as _};

use super::{
    super::{
        MATE, MAX_PLY, Window,
        budget::Budget,
        deepen::{Candidate, Searcher},
        is_mate,
    },
    mates::{mating_line, reach},
    memory::Memory,
    node::{Node, is_noisy, key},
    order::{Picker, Stage},
    selective::{Choice, Rivals},
    table::{Bound, Finding},
};
use crate::rules::Position;

pub(crate) struct ChessSearch<'a> {
    root: &'a Chess,
    pub(super) memory: &'a mut Memory,
    pub(super) budget: &'a Budget<'a>,
    /// The keys of the game's positions and then the search's, up to the current node.
    path: Vec<u64>,
    game_length: usize,
    pub(super) root_depth: i32,
    /// For each ply, the best line found from it.
    lines: Vec<Vec<Move>>,
    /// The keys after root moves that are proved to mate, each with its line.
    mates: Vec<(u64, Vec<Move>)>,
    /// For each ply, the corrected evaluation of its node; none in check.
    standings: [Option<i32>; MAX_PLY],
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) node: &'a Node,
    pub(super) depth: i32,
    pub(super) window: Window,
    pub(super) expects_cutoff: bool,
    /// By an earlier search.
    pub(super) found: Option<Finding>,
    /// The static evaluation, corrected.
    pub(super) standing: i32,
    /// Whether the mover stands better than a move ago.
    pub(super) is_improving: bool,
}

/// Which of a node's moves are searched.
pub(super) enum Among<'a> {
    All,
    AllBut(Move),
    Candidates(&'a mut [Candidate]),
}

impl Among<'_> {
    fn has(&self, m: Move) -> bool {
        match self {
            Self::All => true,
            Self::AllBut(excluded) => m != *excluded,
            Self::Candidates(candidates) => candidates.iter().any(|candidate| candidate.first == m),
        }
    }
}

impl Searcher for ChessSearch<'_> {
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, window: Window) -> Option<i32> {
        self.path.truncate(self.game_length);
        let node = &Node::root(self.root);
        if reach(depth) > reach(self.root_depth) {
            self.mates.extend(candidates.iter().filter_map(|&Candidate { first, .. }| {
                Some((node.after(first).key, mating_line(self.root, first, reach(depth), self.budget)?))
            }));
        }
        self.root_depth = depth;
        let found = Finding { best: Some(candidates.first()?.first), ..self.begin_finding(node, None) };
        let visit = self.begin_visit(node, depth, window, false, Some(found), found.evaluation);
        Some(self.search_moves(&visit, Among::Candidates(candidates))?.0)
    }
}

impl<'a> ChessSearch<'a> {
    pub(crate) fn new(
        root: &'a Chess,
        game: &[Position],
        memory: &'a mut Memory,
        budget: &'a Budget,
    ) -> Self {
        memory.table.begin_search();
        let path: Vec<_> = game.iter().filter_map(Position::as_chess).map(key).collect();
        let (game_length, lines) = (path.len(), vec![Vec::new(); MAX_PLY + 2]);
        Self {
            root,
            memory,
            budget,
            path,
            game_length,
            root_depth: 0,
            lines,
            mates: Vec::new(),
            standings: [None; MAX_PLY],
        }
    }

    /// Once within the search is a draw, since it could be forced again; in the game it takes two.
    fn is_drawn(&self, node: &Node) -> bool {
        let reversible = node.position.halfmoves() as usize;
        let earlier = self.path.iter().enumerate().rev().take(reversible).skip(1).step_by(2);
        let weights = earlier
            .filter(|&(_, &key)| key == node.key)
            .map(|(index, _)| if index + 1 >= self.game_length { 2 } else { 1 });
        weights.sum::<u32>() >= 2 || reversible >= 100 && !node.position.is_checkmate()
    }

    /// The score of a child node for its parent, whose window this is.
    pub(super) fn descend(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
        expects_cutoff: bool,
    ) -> Option<i32> {
        self.lines[node.ply].clear();
        let window = window.flipped();
        if self.is_drawn(node) {
            return Some(0);
        }
        if let Some((_, line)) = self.mates.iter().find(|&&(key, _)| node.ply == 1 && key == node.key) {
            self.lines[node.ply].clone_from(line);
            return Some(MATE - 1 - line.len() as i32);
        }
        // No mate from here can beat a shorter one that is known.
        let (worst, best) = (node.ply as i32 - MATE, MATE - node.ply as i32 - 1);
        if worst >= window.beta || best <= window.alpha {
            return Some(-window.alpha.clamp(worst, best));
        }
        let depth = if node.in_check { depth.max(0) + 1 } else { depth };
        if depth <= 0 || node.ply >= MAX_PLY {
            return Some(-self.quiesce(node, window)?);
        }
        self.path.push(node.key);
        let score = self.search(node, depth, window, expects_cutoff);
        self.path.pop();
        Some(-score?)
    }

    fn begin_visit<'n>(
        &mut self,
        node: &'n Node,
        depth: i32,
        window: Window,
        expects_cutoff: bool,
        found: Option<Finding>,
        evaluation: i32,
    ) -> Visit<'n> {
        let standing = self.memory.appraiser.correct(node, evaluation);
        self.standings[node.ply] = (!node.in_check).then_some(standing);
        self.memory.experience.killers[node.ply + 1] = None;
        let before = [2, 4].into_iter().find_map(|back| self.standings[node.ply.checked_sub(back)?]);
        let is_improving = self.standings[node.ply] > before;
        Visit { node, depth, window, expects_cutoff, found, standing, is_improving }
    }

    fn search(&mut self, node: &Node, depth: i32, window: Window, expects_cutoff: bool) -> Option<i32> {
        self.budget.spend()?;
        let found = self.memory.table.get(node);
        // Near the fiftieth move a score depends on the count, which the key leaves out.
        if let Some(found) = found.filter(|found| found.depth >= depth && found.decides(window.beta))
            && window.is_scout()
            && node.position.halfmoves() < 90
        {
            return Some(found.score);
        }
        let mut finding = self.begin_finding(node, found);
        if found.is_none() {
            self.memory.table.put(node, finding);
        }
        let mut visit = self.begin_visit(node, depth, window, expects_cutoff, found, finding.evaluation);
        if window.is_scout() && !node.in_check && !is_mate(window.beta) {
            let assured = self.assured_score(&visit)?;
            if assured >= window.beta {
                return Some(assured);
            }
        }
        visit.depth -= i32::from(visit.is_unpromising());
        (finding.score, finding.best) = self.search_moves(&visit, Among::All)?;
        finding.depth = visit.depth;
        finding.bound = Bound::of(finding.score, window);
        self.memory.table.put(node, finding);
        if !node.in_check && !finding.best.is_some_and(is_noisy) {
            self.memory.appraiser.learn(node, visit.standing, &finding);
        }
        Some(finding.score)
    }

    /// The best score, and its move if it raised alpha.
    pub(super) fn search_moves(&mut self, visit: &Visit, mut among: Among) -> Option<(i32, Option<Move>)> {
        let (node, mut window) = (visit.node, visit.window);
        let (threatened, known) = (node.threatened(), visit.found.and_then(|found| found.best));
        let mut picker = Picker::new(node, threatened, known);
        let (mut best_score, mut best, mut tried, mut count) = (-MATE, None, MoveList::new(), 0);
        while let Some(m) = picker.next(&self.memory.experience) {
            if !among.has(m) {
                continue;
            }
            count += 1;
            let choice = Choice::new(visit, &self.memory.experience, threatened, m, count);
            // Combinations run on checks, so these are spared whatever they seem to lose.
            if node.ply > 0 && !is_mate(best_score) && !node.gives_check(m) {
                if picker.stage == Stage::Quiet && choice.ends_quiets(visit, window.alpha) {
                    picker.keep_checks();
                    continue;
                }
                if choice.is_hopeless(visit, picker.stage) {
                    continue;
                }
            }
            let mut depth = visit.depth - 1;
            if Some(m) == known && matches!(among, Among::All) {
                match self.try_rivals(visit, m)? {
                    Rivals::AlsoCutOff(score) => return Some((score, None)),
                    Rivals::Extend(plies) => depth += plies,
                }
            }
            let child = node.after(m);
            let score = match count {
                1 => self.descend(&child, depth, window, window.is_scout() && !visit.expects_cutoff)?,
                _ => self.search_late(visit, &child, choice.reduction(visit, &child), window, best_score)?,
            };
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(m));
                if !visit.window.is_scout() {
                    self.lines[node.ply] = [&[m], &self.lines[child.ply][..]].concat();
                }
                if let Among::Candidates(candidates) = &mut among {
                    let (rest, is_exact) = (self.lines[child.ply].clone(), score < window.beta);
                    Candidate { first: m, score, is_exact, rest }.move_to_front(candidates);
                }
            }
            if score >= window.beta {
                let depth = visit.depth + i32::from(score > window.beta + 50);
                self.memory.experience.learn(node, threatened, m, &tried, depth);
                break;
            }
            tried.push(m);
        }
        Some(match among {
            _ if count > 0 => (best_score, best),
            Among::AllBut(_) => (window.alpha, None),
            _ => (if node.in_check { node.ply as i32 - MATE } else { 0 }, None),
        })
    }

    /// A move after the first has to earn its depth, and then its window.
    fn search_late(
        &mut self,
        visit: &Visit,
        child: &Node,
        reduction: i32,
        window: Window,
        best_score: i32,
    ) -> Option<i32> {
        let (mut depth, scout) = (visit.depth - 1, Window::scout(window.alpha + 1));
        let reduced = (depth - reduction).max(1).min(depth);
        let mut score = self.descend(child, reduced, scout, reduced < depth || !visit.expects_cutoff)?;
        if score > window.alpha && reduced < depth {
            depth += i32::from(score > best_score + 35 + 2 * depth)
                - i32::from(score < best_score + 6 && child.ply > 1);
            if reduced < depth {
                score = self.descend(child, depth, scout, !visit.expects_cutoff)?;
            }
        }
        if score > window.alpha && !visit.window.is_scout() {
            score = self.descend(child, depth, window, false)?;
        }
        Some(score)
    }
}
