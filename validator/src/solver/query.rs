//! The full query of a path: its assumptions, the axioms of its objects, and what every lazy term stands for.
//!
//! That objects are disjoint is left out at first: few proofs need it, and a model often has it anyway.

use super::{Answer, Query};
use crate::claim::Claim;
use crate::exec::TARGET_CHOICE;
use crate::memory::FIRST_GLOBAL;
use crate::path::Path;
use crate::term::{Field, Input, Op, Term};
use crate::witness::World;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// What a solver makes of a path's claims.
pub enum Finding {
    Proved,
    /// The claims fail in this world, as far as the query knows.
    Suspect(Box<World>),
    Unknown,
}

/// What to ask of a model, beyond that it breaks a claim.
#[derive(Clone, Copy)]
pub struct Wish {
    /// No input is poison or undef, and the claim is of a kind that is reported first.
    pub clean: bool,
    /// Objects do not overlap.
    pub apart: bool,
}

pub struct FullQuery {
    assumptions: Vec<Term>,
    definitions: FxHashMap<Term, Term>,
    /// Every term in the query.
    seen: FxHashSet<Term>,
    /// The objects whose start or size is mentioned.
    objects: Vec<Term>,
}

impl Path<'_, '_> {
    pub fn refutes_abstractly(&mut self, conditions: &[Term], cut: &FxHashSet<Term>) -> bool {
        let query = Query { conditions, cut: Some(cut), share: 0.1, ..Query::default() };
        matches!(self.ask(&query), Answer::Impossible)
    }

    /// The source's `freeze`s that the target has no twin of. The source may choose their values.
    fn is_source_choice(&self, term: Term) -> bool {
        matches!(self.terms.op(term), Op::Freeze(serial) if serial & TARGET_CHOICE == 0)
            && !self.source.freezes.iter().any(|&(_, result, has_twin)| result == term && has_twin)
    }

    /// What a lazy term stands for.
    fn define(&mut self, term: Term) -> Option<Term> {
        let node = self.terms.node(term);
        let (operand, unknown) = (node.args[0], Op::Apply(Input::Unknown.at(term.index() as u32)));
        match node.op {
            Op::Read(..) => self.define_read(term),
            Op::Varies if self.terms.holds_undef(operand) => {
                let (possible, chance) = (self.terms.operands_vary(operand), self.terms.make(unknown, 1, &[]));
                Some(self.terms.and(possible, chance))
            }
            Op::Varies => Some(self.terms.operands_vary(operand)),
            Op::Freeze(Op::FIXED) => None,
            Op::Freeze(_) if let Some(chosen) = self.proofs.choice_for(term) => Some(chosen),
            Op::Freeze(_) if self.is_source_choice(term) => {
                // It may as well agree with another `freeze` of the same value, if the target has kept that one.
                let freezes = &self.source.freezes;
                let own = freezes.iter().find(|freeze| freeze.1 == term).map(|freeze| freeze.0);
                Some(
                    freezes
                        .iter()
                        .find(|&&(value, _, has_twin)| has_twin && Some(value) == own)
                        .map_or(operand, |freeze| freeze.1),
                )
            }
            Op::Freeze(_) => {
                let (varies, any) = (self.terms.varies(operand), self.terms.make(unknown, node.width, &[]));
                Some(self.terms.ite(varies, any, operand))
            }
            _ => None,
        }
    }

    fn include(&mut self, query: &mut FullQuery, roots: &[Term]) {
        let mut pending = roots.to_vec();
        while let Some(term) = pending.pop() {
            if !query.seen.insert(term) {
                continue;
            }
            let node = self.terms.node(term);
            match self.define(term) {
                Some(definition) => {
                    query.definitions.insert(term, definition);
                    pending.push(definition);
                }
                None => pending.extend(node.operands()),
            }
            if matches!(node.op, Op::Apply(symbol) if matches!(symbol.input, Input::Start | Input::Size))
                && !query.objects.contains(&node.args[0])
            {
                query.objects.push(node.args[0]);
                let axiom = self.object_axiom(node.args[0]);
                query.assumptions.push(axiom);
                pending.push(axiom);
            }
        }
    }

    fn object_axiom(&mut self, object: Term) -> Term {
        let (start, size) = (self.start_of(object), self.size_of(object));
        let fits = self.fits(start, size, self.pair.address_bits);
        let (at_null, is_empty) = (self.terms.is_null(start), self.terms.is_null(size));
        let spares_null =
            if self.pair.null_may_hold_object { Term::TRUE } else { self.terms.implies(at_null, is_empty) };
        self.terms.and(fits, spares_null)
    }

    /// An object that is known by its number has the same properties when an input names it.
    fn known_object_axioms(&mut self) -> Vec<Term> {
        let globals = (0..self.pair.globals.len() as u64).map(|index| FIRST_GLOBAL + index);
        let numbers = globals
            .chain(self.objects.locals.iter().map(|local| local.number))
            .chain([crate::memory::NULL_OBJECT])
            .collect_vec();
        let mut axioms = Vec::new();
        for number in numbers {
            let object = self.object(number);
            let lifespan = if self.may_be_freed(object) { self.lifespan(object) } else { self.terms.signed(16, -1) };
            let properties = [
                (Input::Start, self.start_of(object)),
                (Input::Size, self.size_of(object)),
                (Input::ReadOnly, self.is_read_only(object)),
                (Input::OnHeap, self.is_on_heap(object)),
                (Input::Lifespan, lifespan),
            ];
            for (input, value) in properties {
                let asked = self.input(input.at(0), self.terms.width(value), &[object]);
                axioms.push(self.terms.same(asked, value));
            }
        }
        axioms
    }

    /// Gathers what is known on this path, for a query about `goals`.
    pub fn full_query(&mut self, goals: &[Term]) -> FullQuery {
        let mut assumptions = [&self.taken[..], &self.axioms, &self.defined].concat();
        assumptions.extend(self.source_promises());
        assumptions.extend(self.known_object_axioms());
        let roots = [&assumptions, goals].concat();
        let mut query = FullQuery {
            assumptions,
            definitions: FxHashMap::default(),
            seen: FxHashSet::default(),
            objects: Vec::new(),
        };
        self.include(&mut query, &roots);
        query
    }

    fn objects_are_apart(&mut self, query: &FullQuery) -> Vec<Term> {
        let extents =
            query.objects.iter().map(|&object| (object, self.start_of(object), self.size_of(object))).collect_vec();
        let apart = |(&(a, first, length), &(b, second, size)): (&(Term, Term, Term), &(Term, Term, Term))| {
            let (end, limit) = (self.terms.add(first, length), self.terms.add(second, size));
            let ways = [self.terms.same(a, b), self.terms.ule(end, second), self.terms.ule(limit, first)];
            self.terms.any(ways)
        };
        extents.iter().tuple_combinations().map(apart).collect()
    }

    fn inputs(&self, query: &FullQuery) -> Vec<(Term, Input)> {
        let input =
            |&term: &Term| if let Op::Apply(symbol) = self.terms.op(term) { Some((term, symbol.input)) } else { None };
        let is_input =
            |&(_, input): &(Term, Input)| !matches!(input, Input::Operation | Input::Unknown | Input::Uninitialized);
        query.seen.iter().filter_map(input).filter(is_input).sorted().collect()
    }

    fn wishes(&mut self, query: &FullQuery, wish: Wish) -> Vec<Term> {
        let mut conditions = if wish.apart { self.objects_are_apart(query) } else { Vec::new() };
        let flags = self
            .inputs(query)
            .into_iter()
            .filter(|(_, input)| matches!(input.field(), Some(Field::Poison | Field::Undef)));
        conditions.extend(flags.filter(|_| wish.clean).map(|(flag, _)| self.terms.not(flag)));
        conditions
    }

    /// Whether the path can be taken by a source that is defined.
    pub fn may_be_defined(&mut self) -> bool {
        let query = self.full_query(&[]);
        let query = Query {
            conditions: &query.assumptions,
            definitions: Some(&query.definitions),
            share: 0.05,
            ..Query::default()
        };
        !matches!(self.ask(&query), Answer::Impossible)
    }

    /// Looks for inputs that break one of `claims`.
    pub fn search(&mut self, query: &mut FullQuery, claims: &[Claim], wish: Wish) -> Finding {
        let counts = |claim: &&Claim| !(wish.clean && claim.fault.kind().is_last_resort());
        let goal = self.terms.all(claims.iter().filter(counts).map(|claim| claim.goal));
        let mut conditions = vec![self.terms.not(goal)];
        conditions.extend(self.wishes(query, wish));
        self.include(query, &conditions);
        conditions.extend(&query.assumptions);
        let inputs = self.inputs(query);
        let with_operands =
            |&(term, _): &(Term, Input)| self.terms.node(term).operands().iter().copied().chain([term]).collect_vec();
        let wanted = inputs.iter().flat_map(with_operands).unique().collect_vec();
        let share = 0.7;
        match self.ask(&Query {
            conditions: &conditions,
            definitions: Some(&query.definitions),
            wanted: &wanted,
            share,
            ..Query::default()
        }) {
            Answer::Impossible => Finding::Proved,
            Answer::Unknown => Finding::Unknown,
            Answer::Possible(values) => {
                let mut world = World::default();
                for (term, _) in inputs {
                    let node = self.terms.node(term);
                    let Op::Apply(symbol) = node.op else { continue };
                    world.set(
                        symbol,
                        node.operands().iter().map(|operand| values[operand].clone()),
                        values[&term].clone(),
                    );
                }
                Finding::Suspect(Box::new(world))
            }
        }
    }

    /// Whether the source can meet the claims by how it resolves its own undef. It first tries zero, as LLVM does.
    pub fn source_can_choose(&mut self, query: &mut FullQuery, claims: &[Claim]) -> bool {
        let of_target = self.target_terms();
        let fixed = self.lowered(query, &[&self.taken[..], &of_target].concat());
        let is_undef = |term: &Term| matches!(self.terms.op(*term), Op::Undef(_)) && !fixed.contains(term);
        let choices = query.seen.iter().copied().filter(is_undef).sorted().collect_vec();
        if choices.is_empty() {
            return false;
        }
        let goal = self.terms.all(claims.iter().map(|claim| claim.goal));
        let conditions = [&query.assumptions[..], &[self.terms.not(goal)], &self.objects_are_apart(query)].concat();
        let mut zeroed = query.definitions.clone();
        zeroed.extend(choices.iter().map(|&choice| (choice, self.terms.int(self.terms.width(choice), 0))));
        let attempts = [(&zeroed, &[][..]), (&query.definitions, &choices[..])];
        // On a quantified query as large as those of machine code, Z3 can run for minutes past its timeout.
        let count = if self.pair.is_machine() { 1 } else { attempts.len() };
        attempts.into_iter().take(count).any(|(definitions, universal)| {
            let query = Query {
                conditions: &conditions,
                definitions: Some(definitions),
                universal,
                share: 0.3,
                ..Query::default()
            };
            matches!(self.ask(&query), Answer::Impossible)
        })
    }

    fn lowered(&self, query: &FullQuery, roots: &[Term]) -> FxHashSet<Term> {
        let (mut seen, mut pending) = (FxHashSet::default(), roots.to_vec());
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                pending.extend(query.definitions.get(&term).into_iter().chain(self.terms.node(term).operands()));
            }
        }
        seen
    }
}
