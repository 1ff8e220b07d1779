//! From equal values to refinement under undef.
//!
//! A solver, or a normal form, shows that two terms are equal when each undef has one value. But each *use* of an
//! undef may see another, so `x + x` does not refine `x * 2`. The target is taken to refine the source if it uses each
//! thing that may be undef once, or no more often than the source does. Where it uses one more often, a concrete run
//! looks for a counterexample, and failing that the answer is `unknown`.

use crate::exec::{Lanes, Run};
use crate::memory::{Data, Effect, Loc, Write};
use crate::path::Path;
use crate::term::{Binary, Input, Node, Op, Term, deeper};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::rc::Rc;

/// How often something is used: in all, and counting a use of some of its bits as that share of one.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: f32,
    share: f32,
}

impl Uses {
    const ONCE: Uses = Uses { count: 1.0, share: 1.0 };

    fn add(&mut self, more: Uses) {
        *self = Uses { count: self.count + more.count, share: self.share + more.share };
    }

    fn times(self, each: Uses) -> Uses {
        Uses { count: self.count * each.count, share: self.share * each.share }
    }
}

/// A term, or a byte of memory by its base and offset.
type Leaf = (Term, i32);
type Tally = FxHashMap<Leaf, Uses>;

struct Census<'s> {
    /// The terms that count as leaves although they have operands.
    stop: &'s FxHashSet<Term>,
    choices: FxHashMap<Term, Rc<Tally>>,
    /// The terms without undef that were met.
    fixed: Vec<Term>,
}

impl Path<'_, '_> {
    /// Why the claims of a path, if they all hold, are not yet a proof.
    pub fn doubt_beyond_claims(&mut self) -> Option<&'static str> {
        let rewritten: Vec<_> = self.claims.iter().filter_map(|claim| claim.rewritten).collect();
        if !rewritten.into_iter().all(|(source, target)| self.uses_undef_no_more(source, target))
            || self.splits_a_choice()
        {
            return Some("the target uses a value that may be undef more often than the source");
        }
        self.replaces_odd_store().then_some("a store that does not fill its last byte becomes one of another width")
    }

    pub fn uses_undef_no_more(&mut self, source: Term, target: Term) -> bool {
        if !self.terms.may_vary(target) || self.has_one_value(target) {
            return true;
        }
        let in_source = self.terms.reachable(&[source], |term| self.terms.may_vary(term));
        let mut shared =
            self.terms.reachable(&[target], |term| self.terms.may_vary(term) && !in_source.contains(&term));
        shared.retain(|term| in_source.contains(term));
        self.compare_uses(source, target, &shared) || self.compare_uses(source, target, &FxHashSet::default())
    }

    /// Whether the target takes apart what one use of an undef gives the source. Lanes and bytes are compared one by
    /// one, which does not show that they all see the same value.
    pub fn splits_a_choice(&mut self) -> bool {
        self.splits_lanes() || self.splits_a_store()
    }

    /// Whether parts of a term, each `width` bits wide, depend on the same bits of something that may be undef.
    pub fn is_entangled(&mut self, term: Term, width: u32) -> bool {
        let mixes = |term: Term| match self.terms.node(term) {
            node if node.width <= width || !self.terms.may_vary(term) => false,
            Node { op: Op::Binary(op), .. } => !matches!(op, Binary::And | Binary::Or | Binary::Xor),
            Node { op: Op::Ite, args, .. } => self.terms.may_vary(args[0]),
            Node { op: Op::Apply(symbol), .. } => symbol.input == Input::Operation,
            node => matches!(node.op, Op::Neg | Op::Sext),
        };
        let is_wide =
            |term| self.terms.width(term) > width && self.terms.may_vary(term) && self.as_read(term).is_none();
        let mixing: Vec<Term> =
            self.terms.reachable(&[term], is_wide).into_iter().filter(|&term| mixes(term)).collect();
        mixing.into_iter().any(|term| !self.has_one_value(term))
    }

    /// Whether several stores that only the target has write the bytes of one entangled value of the source.
    fn splits_a_store(&mut self) -> bool {
        let written = |run: &Run| run.accesses.iter().filter(|a| a.is_write).map(|a| a.loc).collect::<Vec<_>>();
        let (before, mut new) = (written(&self.source), written(&self.run));
        if before == new {
            return false;
        }
        let known: FxHashSet<Loc> = before.into_iter().collect();
        // A vector that joins some of the source's stores has their places as its lanes.
        let [old_cells, new_cells] = [self.source.memory, self.run.memory].map(|state| {
            self.log
                .history(state)
                .filter_map(|effect| if let Effect::Write(write) = effect { Some(write.loc) } else { None })
                .counts()
        });
        let cells: Vec<&Loc> =
            new_cells.iter().filter(|(loc, count)| old_cells.get(loc) < Some(count)).map(|cell| cell.0).collect();
        new.retain(|loc| {
            !known.contains(loc) && !self.is_local(loc.at.object) && cells.iter().any(|cell| loc.touches(cell))
        });
        let is_split = |whole: &Loc| {
            !new.iter().any(|loc| loc.contains(whole)) && new.iter().filter(|loc| loc.touches(whole)).count() > 1
        };
        let stored = self.log.history(self.source.memory).filter_map(|effect| match effect {
            Effect::Write(Write { loc, data: Data::Value(value), .. }) if is_split(loc) => Some(value.bits),
            _ => None,
        });
        stored.collect::<Vec<_>>().into_iter().any(|bits| self.is_entangled(bits, 8))
    }

    /// Whether the target computes something new from a value that gave several lanes at once only in the source.
    fn splits_lanes(&mut self) -> bool {
        let mut split = self.source.joint_choices.clone();
        split.retain(|condition| !self.run.joint_choices.contains(condition) && !self.has_one_value(*condition));
        if split.is_empty() {
            return false;
        }
        let bits = |lanes: &Lanes| lanes.iter().map(|lane| lane.bits).collect::<Vec<_>>();
        let known: FxHashSet<_> = self.source.values.iter().map(bits).collect();
        let new: Vec<Term> =
            self.run.values.iter().map(bits).filter(|value| !known.contains(value)).flatten().collect();
        let (used, roots) = (self.undef_roots(&new), self.undef_roots(&split));
        !used.is_disjoint(&roots) || split.into_iter().any(|whole| self.recomputes_lanes(whole))
    }

    /// The inputs and undefs that make some terms vary. A read stands for all those from its base.
    fn undef_roots(&mut self, terms: &[Term]) -> FxHashSet<Term> {
        let is_root = |op| {
            matches!(op, Op::Undef(_) | Op::Read(..))
                || matches!(op, Op::Apply(symbol) if symbol.input != Input::Operation)
        };
        let below = self.terms.reachable(terms, |term| self.terms.may_vary(term) && !is_root(self.terms.op(term)));
        let roots: Vec<Term> = below.into_iter().filter(|&term| is_root(self.terms.op(term))).collect();
        let name = |term: Term| {
            let node = self.terms.node(term);
            (!self.has_one_value(term)).then_some(if let Op::Read(..) = node.op { node.args[2] } else { term })
        };
        roots.into_iter().filter_map(name).collect()
    }

    /// Whether the target has more than one of the lanes that the source cuts from a value.
    fn recomputes_lanes(&self, whole: Term) -> bool {
        let lanes = self.source.joint_lanes.iter().filter(|joint| joint.0 == whole).flat_map(|joint| &joint.1);
        let lanes: FxHashSet<Term> = lanes.map(|lane| lane.bits).filter(|&bits| self.terms.may_vary(bits)).collect();
        let holders = self.run.values.iter().flatten().filter(|lane| lanes.contains(&lane.bits));
        holders.count() > 1
    }

    fn compare_uses(&mut self, source: Term, target: Term, stop: &FxHashSet<Term>) -> bool {
        let mut census = Census { stop, choices: FxHashMap::default(), fixed: Vec::new() };
        let before = self.tally(source, &mut census);
        let is_choice = |term: Term| matches!(self.terms.op(term), Op::Freeze(serial) if serial != Op::FIXED);
        let may_be_frozen = self.terms.reachable(&census.fixed, |_| true).into_iter().any(is_choice);
        self.tally(target, &mut census).iter().all(|(leaf, after)| match before.get(leaf) {
            Some(before) => after.count <= before.count.max(1.0) || after.share <= before.share * 1.001,
            None => after.share <= 1.001 && !may_be_frozen,
        })
    }

    /// Hands the uses of each term down to its operands, which all come before it in the graph.
    fn tally(&mut self, root: Term, census: &mut Census) -> Tally {
        let (mut tally, mut pending) = (Tally::default(), BTreeMap::from([(root, Uses::ONCE)]));
        while let Some((term, uses)) = pending.pop_last() {
            let node = self.terms.node(term);
            let mut count = |leaf: Leaf, uses: Uses| tally.entry(leaf).or_default().add(uses);
            match node.op {
                _ if !self.terms.may_vary(term) => census.fixed.push(term),
                _ if self.has_one_value(term) => {}
                Op::Read(_, offset) => {
                    (0..node.width as i32 / 8).for_each(|byte| count((node.args[2], offset + byte), uses))
                }
                Op::Undef(_) => count((term, i32::MIN), uses),
                Op::Apply(symbol) if symbol.input != Input::Operation => count((term, i32::MIN), uses),
                _ if census.stop.contains(&term) => count((term, i32::MIN), uses),
                Op::Extract(_) => {
                    let share = node.width as f32 / self.terms.width(node.args[0]) as f32;
                    pending.entry(node.args[0]).or_default().add(uses.times(Uses { count: 1.0, share }));
                }
                Op::Ite => {
                    pending.entry(node.args[0]).or_default().add(uses);
                    self.tally_arms(term, census).iter().for_each(|(&leaf, inner)| count(leaf, uses.times(*inner)));
                }
                _ => node.operands().iter().for_each(|&operand| pending.entry(operand).or_default().add(uses)),
            }
        }
        tally
    }

    /// Only one arm of a choice is used.
    fn tally_arms(&mut self, choice: Term, census: &mut Census) -> Rc<Tally> {
        if let Some(known) = census.choices.get(&choice) {
            return known.clone();
        }
        let [_, then, otherwise] = self.terms.node(choice).args;
        let [mut most, other] = [then, otherwise].map(|arm| deeper(|| self.tally(arm, census)));
        for (leaf, uses) in other {
            let own = most.entry(leaf).or_default();
            *own = Uses { count: own.count.max(uses.count), share: own.share.max(uses.share) };
        }
        census.choices.entry(choice).or_insert(Rc::new(most)).clone()
    }
}
