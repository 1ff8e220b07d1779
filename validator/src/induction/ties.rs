//! What machine code keeps in its registers and its frame at a cut.
//!
//! Whatever some iteration changes is *carried*, and has a list of ties. The first is in force, and with none left it
//! is junk. Code has no phis to guess from, so the lists start long, and a *trial* of the first iteration, which skips
//! nothing, strikes out most of each.
//!
//! A poison slot of the source may as well have the bits that the code has. That is one choice, so unless a tie is the
//! only one to a slot, it speaks of the very bits, poison or not.

use super::affine::Affine;
use super::arrive::Meeting;
use super::invariant::Invariant;
use super::loops::{Loop, Loops};
use super::peek::cell;
use super::route::Cut;
use super::search::Halt;
use crate::claim::Observed;
use crate::exec::{Lanes, Scalar, scalar_types};
use crate::machine::{Holder, Machine, Snapshot};
use crate::memory::Storage;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Term};
use itertools::Itertools;
use ldst_ir::{InstId, IntPredicate, Op, Type, Value};
use std::cmp::Reverse;

/// How many values of the source, beyond its slots, a holder is compared with.
const MOST_PEEKS: usize = 48;
/// A longer step is a short one that has wrapped around at a narrower width.
const LONGEST_STEP: u64 = 1 << 24;
const COUNTER_WIDTHS: [u32; 4] = [64, 32, 16, 8];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Basis {
    /// Those of a [peek](super::peek) at the source, from this bit upwards.
    Like(InstId, u32),
    /// Those at the entry, plus for each iteration a constant, or that times what another holder had then.
    Counts(i64, Option<Holder>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Above {
    /// Zeros, and the sign is zero as well.
    Both,
    Zeros,
    Sign,
    Junk,
}

/// What the low bits of a holder are, and what stands above them.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tie {
    basis: Basis,
    bits: u32,
    above: Above,
    /// The rules could not show it on trial. The solver may.
    is_doubted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    holder: Holder,
    width: u32,
    ties: Vec<Tie>,
}

impl Tie {
    fn each(basis: Basis, bits: u32, width: u32) -> impl Iterator<Item = Tie> {
        let aboves: &[Above] =
            if bits == width { &[Above::Zeros] } else { &[Above::Both, Above::Zeros, Above::Sign, Above::Junk] };
        aboves.iter().map(move |&above| Tie { basis, bits, above, is_doubted: false })
    }

    fn is_unchanged(&self, width: u32) -> bool {
        (self.basis, self.bits) == (Basis::Counts(0, None), width)
    }

    fn like(&self) -> Option<InstId> {
        if let Basis::Like(id, _) = self.basis { Some(id) } else { None }
    }
}

impl Carried {
    /// The value of the source that the tie in force is to.
    pub fn like(&self) -> Option<InstId> {
        self.ties.first()?.like()
    }

    fn may_count(&self) -> bool {
        self.ties.iter().any(|tie| tie.like().is_none())
    }
}

/// The slots of a loop, and then what else can be peeked at in it.
fn likes(loops: &Loops, own: &Loop) -> Vec<InstId> {
    let others = loops.body(own).filter(|&id| own.slot(id).is_none() && loops.inputs(own, id).is_some());
    own.slots.iter().map(|slot| slot.inst).chain(others.take(MOST_PEEKS)).collect()
}

impl Machine<'_, '_, '_> {
    /// Passes a cut.
    pub fn pass(&mut self, cut: &Cut) -> Step {
        let (count, likes) = self.path.pass_in_code(cut)?;
        let mut entered = Vec::new();
        for carried in &cut.invariant.carried {
            let step = carried.ties.first().map(|tie| self.step_of(tie)).transpose()?;
            entered.push((self.held_in(carried.holder)?, step.flatten()));
        }
        for ((carried, (first, step)), like) in cut.invariant.carried.iter().zip(entered).zip(likes) {
            let width = self.width(first);
            let value = match carried.ties.first() {
                _ if cut.invariant.is_on_trial => first,
                Some(tie) => {
                    let low = match (tie.basis, like, step) {
                        (Basis::Like(_, skip), Some(lanes), _) => self.path.bits_of(&lanes, skip, tie.bits),
                        (.., Some(step)) => self.path.counted(first, step, count),
                        _ => unreachable!("a tie has a peek or a step"),
                    };
                    self.filled(low, tie.above, width)
                }
                None => self.junk(width),
            };
            self.hold(carried.holder, value);
        }
        Ok(())
    }

    fn step_of(&mut self, tie: &Tie) -> Step<Option<Term>> {
        let Basis::Counts(factor, holder) = tie.basis else { return Ok(None) };
        let unit = holder.map(|holder| self.held_in(holder)).transpose()?;
        Ok(Some(self.path.stride_term(factor, unit, tie.bits)))
    }

    fn filled(&mut self, low: Term, above: Above, width: u32) -> Term {
        if above == Above::Both {
            let is_positive = self.path.is_nonnegative(low);
            self.path.axiom(is_positive);
        }
        match above {
            Above::Junk => self.padded(low, width),
            _ => self.path.extend(Scalar::plain(low), width, above == Above::Sign),
        }
    }
}

impl Path<'_, '_> {
    fn stride_term(&mut self, factor: i64, unit: Option<Term>, bits: u32) -> Term {
        let factor = self.terms.signed(bits, factor);
        let Some(unit) = unit.map(|unit| self.terms.resize(unit, bits)) else { return factor };
        self.terms.binary(Binary::Mul, unit, factor)
    }

    fn is_nonnegative(&mut self, bits: Term) -> Term {
        let zero = self.terms.int(self.terms.width(bits), 0);
        self.compare(IntPredicate::Sge, bits, zero)
    }

    /// The low bits of a counter after `count` steps.
    fn counted(&mut self, first: Term, step: Term, count: Term) -> Term {
        let first = self.terms.resize(first, self.terms.width(step));
        if self.terms.is_zero(step) { first } else { self.advanced(&[Scalar::plain(first)], &[step], count)[0].bits }
    }

    /// Some bits of a value, lane 0 lowest.
    fn bits_of(&mut self, lanes: &Lanes, skip: u32, bits: u32) -> Term {
        let whole = self.terms.join(lanes.iter().map(|lane| lane.bits));
        self.terms.extract(whole, skip, bits)
    }

    /// The holders that an invariant carries, with the ties that this arrival leaves them.
    pub(super) fn carried_on(&mut self, meeting: &Meeting) -> Result<Vec<Carried>, Halt> {
        let mut carried = meeting.cut.invariant.carried.clone();
        if let Some(from) = meeting.from {
            let known = carried.iter().map(|carried| carried.holder).collect_vec();
            let changed = from.code.changes(&meeting.arrivals[1].code, &known).ok_or(Halt::Unproved)?;
            if !changed.is_empty() {
                carried.extend(changed.into_iter().map(|holder| self.carry(meeting, &from.code, holder)));
                return Ok(carried);
            }
        }
        if meeting.cut.invariant.is_on_trial {
            carried.iter_mut().for_each(|own| self.try_ties(meeting, own));
            return Ok(carried);
        }
        // A wrong tie of a counter spoils the addresses, and with them all that is loaded.
        for own in carried.iter_mut().sorted_by_key(|own| !own.may_count()) {
            let Some(tie) = own.ties.first() else { continue };
            if !self.tie_holds(meeting, own, tie, false)? {
                if !self.route().has_solver {
                    return Err(Halt::NeedsSolver);
                }
                if !self.tie_holds(meeting, own, tie, true)? {
                    own.ties.remove(0);
                    break;
                }
            }
        }
        Ok(carried)
    }

    /// Strikes out the ties that the rules do not show to hold. One to a slot is only put back, if it held at first.
    fn try_ties(&mut self, meeting: &Meeting, own: &mut Carried) {
        let judge = |tie: &Tie| match self.tie_holds(meeting, own, tie, false) {
            Ok(true) => Some(*tie),
            _ => {
                let is_to_slot = tie.like().is_some_and(|id| meeting.own(Side::Source).slot(id).is_some());
                (is_to_slot && meeting.from.is_some()).then_some(Tie { is_doubted: true, ..*tie })
            }
        };
        own.ties = own.ties.iter().filter_map(judge).sorted_by_key(|tie| tie.is_doubted).collect();
    }

    /// All the ties that are worth trying for a holder which a step has changed, the likeliest first.
    fn carry(&mut self, meeting: &Meeting, from: &Snapshot, holder: Holder) -> Carried {
        let values = [from, &meeting.arrivals[1].code].map(|snapshot| snapshot.value(self, holder));
        let Some(width) = values.into_iter().flatten().next().map(|value| self.terms.width(value)) else {
            return Carried { holder, width: 0, ties: Vec::new() };
        };
        let mut ties = Tie::each(Basis::Counts(0, None), width, width).collect_vec();
        for bits in COUNTER_WIDTHS.into_iter().filter(|&bits| bits <= width) {
            let basis = values[0].zip(values[1]).and_then(|(old, new)| self.count_between(from, [old, new], bits));
            ties.extend(basis.into_iter().flat_map(|basis| Tie::each(basis, bits, width)));
        }
        let (loops, own) = (&meeting.loops[0], meeting.own(Side::Source));
        for id in likes(loops, own) {
            let ty = cell(loops.function, id).map_or(&loops.function[id].ty, |(_, ty)| ty);
            let whole: u32 = scalar_types(ty).into_iter().map(|lane| self.width(lane)).sum();
            let lane = if matches!(ty, Type::Vector(..)) { self.width(ty).min(width) } else { width };
            for (skip, bits) in (0..whole).step_by(lane as usize).flat_map(|skip| [(skip, width), (skip, lane)]).dedup()
            {
                ties.extend(Tie::each(Basis::Like(id, skip), bits.min(whole - skip), width));
            }
        }
        // What is arbitrary in the source can be matched by nothing but a tie to it.
        let is_arbitrary = |id| match own.slot(id) {
            Some(slot) => !meeting.cut.invariant.courses[slot].is_affine,
            None => cell(loops.function, id).is_some(),
        };
        ties[1..]
            .sort_by_key(|tie| (!tie.like().is_some_and(is_arbitrary), tie.above == Above::Junk, Reverse(tie.bits)));
        Carried { holder, width, ties }
    }

    /// What an iteration that leads from one value to another adds to their low bits, if that is plain.
    fn count_between(&mut self, from: &Snapshot, values: [Term; 2], bits: u32) -> Option<Basis> {
        let [old, new] = values.map(|value| self.terms.resize(value, bits));
        let difference = self.terms.sub(new, old);
        let difference = Affine::of(self.terms, difference)?;
        if let Some(constant) = difference.as_constant() {
            return (constant.unsigned_abs() <= LONGEST_STEP).then_some(Basis::Counts(constant, None));
        }
        let factors = [1, -1, 2, 4, 8, 16];
        let mut candidates = factors.into_iter().cartesian_product(from.registers().collect_vec());
        let found = candidates.find(|&(factor, (_, unit))| {
            let step = self.stride_term(factor, Some(unit), bits);
            Affine::of(self.terms, step).is_some_and(|step| step.distance_from(&difference) == Some(0))
        });
        found.map(|(factor, (holder, _))| Basis::Counts(factor, Some(holder)))
    }

    fn tie_holds(&mut self, meeting: &Meeting, own: &Carried, tie: &Tie, with_solver: bool) -> Step<bool> {
        let (holder, width) = (own.holder, own.width);
        let Some(value) = meeting.arrivals[1].code.value(self, holder) else {
            // Junk that no instruction has looked at is as good a start as any.
            return Ok(meeting.from.is_none() && tie.is_unchanged(width));
        };
        let low = self.terms.resize(value, tie.bits);
        let Some(expected) = self.expected_bits(meeting, holder, tie, low)? else { return Ok(false) };
        let (zeros, sign) = (self.terms.resize(low, width), self.terms.sext(low, width));
        let wholes: &[Term] = match tie.above {
            Above::Both => &[zeros, sign],
            Above::Zeros => &[zeros],
            Above::Sign => &[sign],
            Above::Junk => &[],
        };
        let wholes = wholes.iter().map(|&whole| (Scalar::plain(whole), value));
        Ok(wholes.chain([(expected, low)]).all(|(expected, found)| {
            let (expected, found) = (Scalar { bits: self.spelled(expected.bits), ..expected }, self.spelled(found));
            let claim =
                |path: &mut Self| path.compare_values(Observed::Result, &[expected], &[Scalar::plain(found)], None);
            self.bits_refine(expected.bits, found) || (with_solver && self.proves_claims_of(claim))
        }))
    }

    /// What the low bits of a holder must refine for a tie to hold, unless the tie cannot.
    fn expected_bits(&mut self, meeting: &Meeting, holder: Holder, tie: &Tie, low: Term) -> Step<Option<Scalar>> {
        match (tie.basis, meeting.from) {
            (Basis::Like(id, skip), _) => {
                let lanes = self.peek_at_arrival(meeting, id)?;
                let bits = self.bits_of(&lanes, skip, tie.bits);
                if let ([only], true) = (&lanes[..], is_only_tie(meeting, holder, id)) {
                    return Ok(Some(Scalar::number(bits, only.poison)));
                }
                // Where the source has poison in memory that both share, the code's memory settles the choice.
                let may_be_poison = meeting.own(Side::Source).slot(id).is_some() || self.is_unplaced(meeting, id);
                let is_sure = may_be_poison || lanes.iter().all(|lane| self.truth(lane.poison) == Some(false));
                Ok((is_sure && !self.terms.holds_undef(bits)).then(|| Scalar::plain(bits)))
            }
            (Basis::Counts(..), None) => Ok(Some(Scalar::plain(low))),
            (Basis::Counts(factor, unit), Some(from)) => {
                let is_steady = unit.is_none_or(|unit| meeting.cut.invariant.keeps(unit));
                let (old, unit) = (from.code.value(self, holder), unit.map(|unit| from.code.value(self, unit)));
                let Some(old) = old.filter(|_| is_steady && unit != Some(None)) else { return Ok(None) };
                let (step, one) = (self.stride_term(factor, unit.flatten(), tie.bits), self.terms.int(64, 1));
                Ok(Some(Scalar::plain(self.counted(old, step, one))))
            }
        }
    }
}

impl Path<'_, '_> {
    /// Whether a peek is at an alloca that the code keeps nowhere but in holders.
    fn is_unplaced(&mut self, meeting: &Meeting, id: InstId) -> bool {
        let function = meeting.loops[0].function;
        let base = |pointer: &&Value| match pointer {
            &&Value::Inst(id) if let Op::Gep { base, .. } = &function[id].op => Some(base),
            _ => None,
        };
        let root = std::iter::successors(cell(function, id).map(|cell| cell.0), base).last();
        let Some(&Value::Inst(root)) = root else { return false };
        let local = self.objects.locals.iter().find(|local| local.made_by == (Side::Source, Some(root)));
        local.is_some_and(|local| local.storage == Storage::Stack && self.placement(local.number).is_none())
    }
}

impl Invariant {
    /// Whether a holder has, after the cut, all that it had at the entry.
    fn keeps(&self, holder: Holder) -> bool {
        let is_unchanged = |own: &Carried| own.ties.first().is_some_and(|tie| tie.is_unchanged(own.width));
        self.carried.iter().all(|own| own.holder != holder || is_unchanged(own))
    }
}

/// Whether a value is a slot that is arbitrary at the cut, and that no holder but one is tied to, even by a peek.
fn is_only_tie(meeting: &Meeting, holder: Holder, id: InstId) -> bool {
    let (invariant, own) = (&meeting.cut.invariant, meeting.own(Side::Source));
    let mut others = invariant.carried.iter().filter(|other| other.holder != holder).filter_map(Carried::like);
    own.slot(id).is_some_and(|slot| !invariant.courses[slot].is_affine)
        && (invariant.is_on_trial || others.all(|other| other != id && own.slot(other).is_some()))
}
