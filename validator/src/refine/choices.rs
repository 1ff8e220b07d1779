//! Tier 1 proofs in which the source makes its choices as LLVM makes them for it.
//!
//! An undef becomes zero. A `freeze` that the target has moved onto an operand gives what its own operand does with
//! that frozen one. Each `freeze` makes one choice for the whole path, and none if the path depends on it.

use crate::exec::Scalar;
use crate::path::{Effort, Path};
use crate::term::{Op, Term, deeper};
use rustc_hash::{FxHashMap, FxHashSet};

/// Those of the target's `freeze`s whose results the source takes in place of their operands.
#[derive(Clone, Copy, PartialEq)]
enum Freezes {
    New,
    All,
}

/// What substitutions have given while the path has learned nothing new. A long sum is then gone through only once.
#[derive(Default)]
pub struct Substituted {
    /// How many conditions the path had.
    conditions: usize,
    flags: FxHashMap<Term, Term>,
    /// Where neither side has a `freeze`.
    choices: FxHashMap<Term, Term>,
}

impl Path<'_, '_> {
    pub(super) fn refines_by_choice(&mut self, source: Scalar, target: Scalar) -> bool {
        if self.effort == Effort::None || self.world.is_some() {
            return false;
        }
        if self.can_be_poison(source.poison) {
            return true;
        }
        let conditions = self.taken.len() + self.defined.len() + self.axioms.len();
        if self.proofs.substituted.conditions != conditions {
            self.proofs.substituted = Substituted { conditions, ..Substituted::default() };
        }
        let mut tried = vec![(source.bits, target.bits)];
        let target =
            Scalar { bits: self.with_known_flags(target.bits), poison: self.with_known_flags(target.poison), ..target };
        let of_target = self.terms.reachable(&[target.bits], |term| self.terms.holds_undef(term));
        let attempts =
            [(Freezes::New, FxHashSet::default()), (Freezes::New, of_target), (Freezes::All, FxHashSet::default())];
        for (freezes, kept) in attempts {
            let mut done = self.thawed(source.poison, freezes);
            done.extend(kept.into_iter().filter(|&term| self.terms.is_undef(term)).map(|term| (term, term)));
            let [bits, poison] = self.each_with_choices([source.bits, source.poison], done);
            let chosen = Scalar { bits, poison: self.terms.or(source.poison, poison), ..source };
            if !tried.contains(&(bits, target.bits)) && self.refines_as_it_is(chosen, target) {
                return true;
            }
            tried.push((bits, target.bits));
        }
        false
    }

    fn each_with_choices(&mut self, terms: [Term; 2], mut given: FxHashMap<Term, Term>) -> [Term; 2] {
        if !given.is_empty() || !self.run.freezes.is_empty() || !self.source.freezes.is_empty() {
            return terms.map(|term| self.with_choices(term, &mut given));
        }
        let mut done = std::mem::take(&mut self.proofs.substituted.choices);
        let chosen = terms.map(|term| self.with_choices(term, &mut done));
        self.proofs.substituted.choices = done;
        chosen
    }

    /// Whether the source's own undef can make a value poison, as that of a load with `!range` can.
    fn can_be_poison(&mut self, poison: Term) -> bool {
        self.terms.holds_undef(poison) && {
            let mut ones = |terms: &mut crate::term::Terms, term| match terms.op(term) {
                Op::Undef(_) => Some(terms.signed(terms.width(term), -1)),
                _ => (!terms.holds_undef(term)).then_some(term),
            };
            self.terms.substitute(poison, &mut FxHashMap::default(), &mut ones) == Term::TRUE
        }
    }

    /// Each operand of a `freeze` of the target with its result, if the operand is poison only where `poison` holds.
    /// The result is then one of the operand's values.
    fn thawed(&mut self, poison: Term, wanted: Freezes) -> FxHashMap<Term, Term> {
        let mut freezes = self.run.freezes.clone();
        freezes.retain(|&(operand, result, _)| {
            let has_twin = self.source.freezes.iter().any(|freeze| freeze.1 == result);
            (wanted == Freezes::All || !has_twin)
                && !self.terms.is_constant(operand.bits)
                && self.poison_covers(poison, operand.poison)
        });
        freezes.into_iter().map(|(operand, result, _)| (operand.bits, result)).collect()
    }

    /// A term of the source with its choices made, and with each input that has one value on this path replaced by it.
    fn with_choices(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Term {
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let node = self.terms.node(term);
        let result = match node.op {
            Op::Undef(_) => self.terms.int(node.width, 0),
            Op::Freeze(serial) if serial != Op::FIXED => self.choice(term).unwrap_or(term),
            Op::Apply(_) | Op::Read(..) => self.known_value(term).unwrap_or(term),
            Op::Small | Op::Wide(_) | Op::Varies | Op::Freeze(_) => term,
            _ => {
                let mut operands: Vec<Term> =
                    node.operands().iter().map(|&operand| deeper(|| self.with_choices(operand, done))).collect();
                // A condition that may be undef can come out the same twice.
                for arm in (1..operands.len()).filter(|_| node.op == Op::Ite) {
                    let inner = self.terms.node(operands[arm]);
                    if inner.op == Op::Ite && inner.args[0] == operands[0] {
                        operands[arm] = inner.args[arm];
                    }
                }
                if operands == node.operands() { term } else { self.terms.rebuild(term, &operands) }
            }
        };
        done.insert(term, result);
        result
    }

    /// A term of the target without the choices that this path settles, such as whether a device answers.
    fn with_known_flags(&mut self, term: Term) -> Term {
        let facts = &mut *self.facts;
        self.terms.substitute(term, &mut self.proofs.substituted.flags, &mut |terms, term| match terms.op(term) {
            Op::Apply(_) if terms.width(term) == 1 && !terms.may_vary(term) => {
                Some(facts.truth(terms, term).map_or(term, Term::of))
            }
            Op::Apply(_) | Op::Read(..) | Op::Freeze(_) | Op::Varies => Some(term),
            _ => None,
        })
    }

    fn known_value(&mut self, term: Term) -> Option<Term> {
        if self.terms.width(term) == 1 {
            return self.truth(term).map(Term::of);
        }
        let (least, greatest) = self.facts.range(self.terms, term)?.unsigned;
        (least == greatest).then(|| self.terms.int(self.terms.width(term), least))
    }

    /// The operand of a `freeze` of the source that has no twin.
    fn lone_operand(&self, frozen: Term) -> Option<Scalar> {
        self.source.freezes.iter().find(|&&(_, result, has_twin)| result == frozen && !has_twin).map(|freeze| freeze.0)
    }

    fn bears_on_path(&self, frozen: Term) -> bool {
        self.terms.reachable(&[&self.taken[..], &self.defined].concat(), |_| true).contains(&frozen)
    }

    /// What a `freeze` of the source chooses: its operand's bits, poison or not, with the choices in those made.
    fn choice(&mut self, frozen: Term) -> Option<Term> {
        if let Some(known) = self.proofs.choice_for(frozen) {
            return Some(known);
        }
        let operand = self.lone_operand(frozen).filter(|_| !self.bears_on_path(frozen))?;
        let mut done = self.thawed(operand.poison, Freezes::New);
        let value = self.with_choices(operand.bits, &mut done);
        self.has_one_value(value).then(|| *self.proofs.chosen.entry(frozen).or_insert(value))
    }

    /// Whether a `freeze` of the source can choose the target's value: its operand's bits or, if that is poison or
    /// undef, any one value.
    pub(super) fn can_choose(&mut self, frozen: Term, target: Term) -> bool {
        if let Some(known) = self.proofs.choice_for(frozen) {
            return self.bits_refine(known, target);
        }
        let Some(operand) = self.lone_operand(frozen).filter(|_| self.has_one_value(target)) else { return false };
        let is_free = !self.bears_on_path(frozen);
        let fits = if self.holds(operand.poison) || self.terms.is_undef(operand.bits) {
            // A choice may not rest on itself, and a read may hide that it does.
            let may_be_it = |term: Term| term == frozen || self.as_read(term).is_some();
            is_free && !self.terms.reachable(&[target], |_| true).into_iter().any(may_be_it)
        } else {
            !self.terms.holds_undef(operand.bits) && self.same_normal_form(operand.bits, target)
        };
        self.proofs.chosen.extend(fits.then_some((frozen, target)));
        fits
    }
}
