//! The search over courses. It is a proof once each has been explored with the invariants and the cuts that stand.

use super::arrive::Meeting;
use super::course::{Arrival, Course, Prefix, Stage};
use super::cuts::{Cuts, count_paths};
use super::invariant::Knowledge;
use crate::claim::{Fault, Rule};
use crate::induction::{Renaming, adds_lasting_promise};
use crate::pair::{Pair, Side};
use crate::path::{Decisions, Effort, Graph, Path, Stop};
use crate::solver::Solver;
use crate::term::Term;
use ldst_ir::{BlockId, Cfg};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

/// With more paths than this through the source, it is worth cutting them before any is tried.
const FEW_PATHS: u64 = 24;
/// How many cuts are dropped for the failures after one cut, before that one is.
const MOST_STRIKES: u32 = 2;
/// How many cuts are dropped for the failures at one block.
const MOST_DROPS: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// Stop at the first path that the rules do not prove. The search can go on from there.
    Rules,
    Solver,
}

/// A cut, and one way to its forks.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Way {
    /// The node of the last cut that the way passes.
    parent: usize,
    cut: usize,
    blocks: [Vec<BlockId>; 2],
    events: usize,
}

/// The start of some paths: the entry, or a cut.
#[derive(Default)]
struct Node {
    start: Option<(Way, Knowledge)>,
    /// The cuts that its paths have arrived at, if they have been explored.
    arrives_at: Option<Vec<usize>>,
    is_queued: bool,
    is_gone: bool,
}

/// A path that is not proved.
struct Failure {
    /// The source's last block.
    block: BlockId,
    /// The cuts that it arrived at, if the fault may be theirs.
    suspects: Vec<usize>,
}

enum Halt {
    Failed(Failure),
    GivenUp,
}

/// An attempt at a proof. Its invariants hold terms, so it must keep to one [`Graph`], which is not cleared.
pub struct Lockstep {
    pub has_many_paths: bool,
    cuts: Rc<Cuts>,
    renaming: Renaming,
    nodes: Vec<Node>,
    ways: FxHashMap<Way, usize>,
    /// The nodes to explore, so ordered that all arrivals but those round a loop come before a cut is passed.
    queue: BTreeSet<(usize, usize)>,
    strikes: FxHashMap<usize, u32>,
    drops: FxHashMap<BlockId, u32>,
    /// How many more paths may be run.
    paths: u32,
}

impl Lockstep {
    /// `None` unless there is something to cut.
    pub fn new(pair: &Pair, paths: u32) -> Option<Lockstep> {
        let functions = [Side::Source, Side::Target].map(|side| pair.side(side).function);
        if pair.is_machine() || functions[0].blocks.len() < 3 || adds_lasting_promise(pair) {
            return None;
        }
        let cuts = Cuts::new(pair, functions.map(Cfg::new));
        (!cuts.all.is_empty()).then(|| Lockstep {
            has_many_paths: count_paths(functions[0], &cuts.cfgs[0])[0] > FEW_PATHS,
            cuts: Rc::new(cuts),
            renaming: Renaming::new(pair),
            nodes: vec![Node { is_queued: true, ..Node::default() }],
            ways: FxHashMap::default(),
            queue: BTreeSet::from([(0, 0)]),
            strikes: FxHashMap::default(),
            drops: FxHashMap::default(),
            paths,
        })
    }

    pub fn prove(&mut self, pair: &Pair, graph: &mut Graph, solver: &mut Solver, patience: Patience) -> bool {
        while let Some((_, node)) = self.queue.pop_first() {
            if std::mem::take(&mut self.nodes[node].is_queued) && !self.nodes[node].is_gone {
                let is_over = match self.explore(node, pair, graph, solver, patience) {
                    Ok(()) => false,
                    Err(Halt::Failed(failure)) if patience == Patience::Solver => !self.blame(node, failure),
                    Err(_) => true,
                };
                if is_over {
                    self.enqueue(node);
                    return false;
                }
            }
        }
        true
    }

    fn cut_of(&self, node: usize) -> Option<usize> {
        self.nodes[node].start.as_ref().map(|start| start.0.cut)
    }

    /// A node, and those of the cuts before it, but for the entry.
    fn lineage(&self, node: usize) -> impl Iterator<Item = (usize, &Way, &Knowledge)> {
        let start = |node: usize| self.nodes[node].start.as_ref().map(|(way, known)| (node, way, known));
        std::iter::successors(start(node), move |(_, way, _)| start(way.parent))
    }

    fn enqueue(&mut self, node: usize) {
        let is_again = self.nodes[node].arrives_at.is_some();
        let cut = self.cut_of(node).map(|cut| self.cuts.all[cut]);
        let key = cut.map_or(0, |cut| if is_again && cut.is_loop { 2 * cut.last_rank + 1 } else { 2 * cut.rank });
        if !std::mem::replace(&mut self.nodes[node].is_queued, true) {
            self.queue.insert((key, node));
        }
    }

    /// Forgets each node that `is_void` accepts, and all that come after one.
    fn forget(&mut self, is_void: impl Fn(&Way) -> bool) {
        for node in 1..self.nodes.len() {
            let Some((way, _)) = self.nodes[node].start.as_ref().filter(|_| !self.nodes[node].is_gone) else {
                continue;
            };
            if is_void(way) || self.nodes[way.parent].is_gone {
                self.ways.remove(way);
                self.nodes[node] = Node { is_gone: true, ..Node::default() };
            }
        }
    }

    fn prefix(&self, node: usize) -> Prefix {
        let stage = |(_, way, known): (usize, &Way, &Knowledge)| Stage {
            cut: way.cut,
            after: way.blocks.each_ref().map(Vec::len),
            invariant: Rc::new(known.invariant.clone()),
        };
        let Some((way, _)) = &self.nodes[node].start else { return Prefix::default() };
        let blocks = [0, 1].map(|side| [&way.blocks[side][..], &[self.cuts.all[way.cut].blocks[side]]].concat());
        Prefix { blocks, stages: self.lineage(node).map(stage).collect::<Vec<_>>().into_iter().rev().collect() }
    }

    fn explore(
        &mut self,
        node: usize,
        pair: &Pair,
        graph: &mut Graph,
        solver: &mut Solver,
        patience: Patience,
    ) -> Result<(), Halt> {
        if self.nodes[node].arrives_at.replace(Vec::new()).is_some() {
            self.forget(|way| way.parent == node);
        }
        let (prefix, mut decisions, mut failure) = (Rc::new(self.prefix(node)), Decisions::default(), None);
        loop {
            self.paths = self
                .paths
                .checked_sub(1)
                .filter(|_| !solver.is_spent && !solver.is_out_of_time())
                .ok_or(Halt::GivenUp)?;
            let mut attempt = |search: &mut Self, effort| {
                let mut path = Path::new(pair, graph, solver, &mut decisions);
                (path.bound, path.effort) = (0, effort);
                path.course = Some(Box::new(Course::new(search.cuts.clone(), prefix.clone())));
                path.decisions.begin_attempt();
                search.examine(node, &mut path)
            };
            let outcome = match attempt(self, Effort::Rules) {
                Err(Halt::Failed(_)) if patience == Patience::Solver => attempt(self, Effort::Sweep),
                outcome => outcome,
            };
            match outcome {
                // The paths that are left may yet show that the invariant of a loop was too bold.
                Err(Halt::Failed(found)) if self.lineage(node).any(|start| self.cuts.all[start.1.cut].is_loop) => {
                    failure = failure.or(Some(found));
                }
                outcome => outcome?,
            }
            if !decisions.advance() {
                break;
            }
        }
        let is_moot = self.lineage(node).any(|(node, ..)| self.nodes[node].is_queued);
        failure.filter(|_| !is_moot).map_or(Ok(()), |failure| Err(Halt::Failed(failure)))
    }

    fn examine(&mut self, node: usize, path: &mut Path) -> Result<(), Halt> {
        match path.run_course(&self.renaming) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(_) => return Err(Halt::GivenUp),
        }
        let arrivals = std::mem::take(&mut path.course().arrivals);
        let cuts: Vec<usize> = arrivals.iter().flatten().map(|arrival| arrival.cut).collect();
        self.nodes[node].arrives_at.get_or_insert_default().extend(&cuts);
        let block = path.source.blocks.last().copied().unwrap_or(BlockId::ENTRY);
        let has_own_branch = path.taken.len() > path.taken_by_source;
        if path.facts.is_contradictory() || (path.sweeps() && has_own_branch && path.proves_in_context(Term::FALSE)) {
            return Ok(());
        }
        let is_met = match arrivals {
            [None, None] => true,
            [Some(source), Some(target)] if source.cut == target.cut => {
                self.meet(node, path, &[source, target]).is_some()
            }
            _ => false,
        };
        if is_met && path.proves_all_claims() { Ok(()) } else { Err(Halt::Failed(Failure { block, suspects: cuts })) }
    }

    /// Makes the invariant of the cut that both sides have arrived at cover this arrival.
    fn meet(&mut self, node: usize, path: &mut Path, arrivals: &[Arrival; 2]) -> Option<()> {
        let (index, forks) = (arrivals[0].cut, std::mem::take(&mut path.course().forks));
        let cut = self.cuts.all[index];
        let [old, new] = [0, 1].map(|side| forks[side].iter().rfind(|fork| fork.block == cut.forks[side]));
        let (old, new) = old.zip(new).filter(|(a, b)| (a.passed, a.mark.events) == (b.passed, b.mark.events))?;
        let later = path.course().passed.len() - old.passed;
        let way = Way {
            parent: self.lineage(node).nth(later).map_or(0, |start| start.0),
            cut: index,
            blocks: [path.source.blocks[..old.blocks].to_vec(), path.run.blocks[..new.blocks].to_vec()],
            events: old.mark.events,
        };
        let found = self.ways.get(&way).copied();
        let before = found.and_then(|found| self.nodes[found].start.as_ref()).map(|start| &start.1);
        let known = path.weakened_at(&Meeting { cut, forks: [old, new], arrivals }, before).ok()?;
        let is_news = before.is_none_or(|before| before.invariant != known.invariant);
        let reached = found.unwrap_or(self.nodes.len());
        if found.is_none() {
            self.nodes.push(Node::default());
            self.ways.insert(way.clone(), reached);
        }
        self.nodes[reached].start = Some((way, known));
        is_news.then(|| self.enqueue(reached));
        Some(())
    }

    /// Drops a cut that the path arrived at, or the last that it passed. Says whether there was one to drop.
    fn blame(&mut self, node: usize, failure: Failure) -> bool {
        let can_go = |cut: &usize| !self.cuts.all[*cut].is_loop;
        let ahead = failure.suspects.into_iter().filter(can_go).min_by_key(|&cut| self.cuts.all[cut].rank);
        let behind = self.lineage(node).map(|start| start.1.cut).find(can_go);
        let strikes = self.strikes.entry(behind.unwrap_or(usize::MAX)).or_default();
        *strikes += 1;
        let culprit = if *strikes > MOST_STRIKES { behind.or(ahead) } else { ahead.or(behind) };
        let drops = self.drops.entry(failure.block).or_default();
        *drops += 1;
        let Some(cut) = culprit.filter(|_| *drops <= MOST_DROPS) else { return false };
        Rc::make_mut(&mut self.cuts).remove(cut);
        self.forget(|way| way.cut == cut);
        for other in 0..self.nodes.len() {
            let Node { arrives_at, is_gone, .. } = &self.nodes[other];
            if !is_gone && (other == node || arrives_at.as_ref().is_some_and(|cuts| cuts.contains(&cut))) {
                self.enqueue(other);
            }
        }
        true
    }
}

impl Path<'_, '_> {
    /// Runs both sides and collects the claims, but for those at a cut. Says whether the path needs a proof.
    ///
    /// Events get their likeliest twins and no merges, so that they have the same on every course.
    fn run_course(&mut self, renaming: &Renaming) -> Result<bool, Stop> {
        match self.run_source() {
            Err(Stop::Undefined) => return Ok(false),
            outcome => outcome?,
        }
        let course = self.course();
        if course.is_left || course.passed.len() < course.prefix.stages.len() {
            return Ok(false);
        }
        self.source = std::mem::take(&mut self.run);
        (self.side, self.taken_by_source) = (Side::Target, self.taken.len());
        let outcome = self.execute();
        if self.course().is_left || self.plan.is_excused() {
            return Ok(false);
        }
        let course = self.course();
        let is_on_time = course.passed_by_target == course.passed.len();
        let is_cut = !course.passed.is_empty() || course.has_arrived(Side::Source);
        match outcome {
            Ok(()) if is_on_time => self.compare_runs(),
            Ok(()) | Err(Stop::Undefined | Stop::Bound) => {
                self.claim(Term::FALSE, Fault::Undefined(Rule::Other("stops early")), None);
            }
            Err(stop) => return Err(stop),
        }
        self.check_promises();
        if is_cut {
            self.claim_only_inherited(self.settled_accesses(), |promises| renaming.apply(promises));
        }
        Ok(true)
    }

    fn proves_all_claims(&mut self) -> bool {
        let open = self.open_claims();
        (open.is_empty() || (self.sweeps() && open.iter().all(|claim| self.proves_locally(claim))))
            && self.doubt_beyond_claims().is_none()
    }
}
