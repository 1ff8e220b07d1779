//! What is guessed to hold whenever a loop of the source and one of the target are at their cuts.
//!
//! Every invariant also says that the target's memory refines the source's, but for the stale cells.

use super::facts::Fact;
use super::folds::Fold;
use super::loops::{Loop, Loops, Slot};
use super::peek::{Inputs, cell};
use super::ties::Carried;
use crate::exec::Drift;
use crate::pair::Side;
use itertools::Itertools;
use ldst_ir::{InstId, Op, Type, Value};

/// The most iterations of the source that one of the target may stand for.
pub const WIDEST: i64 = 64;
/// The most cells whose contents are followed through a loop.
const MOST_CELLS: usize = 96;

/// What is known of a slot of the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    /// Its bits are those at the entry, plus its stride for each iteration.
    pub is_affine: bool,
    /// It is affine, and poison only if it was at the entry.
    pub keeps_poison: bool,
    /// It has the provenance that it had at the entry.
    pub keeps_object: bool,
}

/// What a slot of the target refines. With no guess left, it may be anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    /// A [peek](super::peek) at an instruction of the source.
    Like(InstId),
    /// Its value at the entry, plus its stride for each iteration.
    Affine,
    /// The same, or poison if an affine slot of the source is.
    AffineOrPoison,
}

#[derive(Clone, PartialEq)]
pub struct Invariant {
    /// How many iterations of the source one of the target is.
    pub ratio: i64,
    /// The source leaves its loop only in the last of those.
    pub stays: bool,
    pub courses: Vec<Course>,
    pub folds: Vec<Fold>,
    /// For each slot of the target. The first is in force.
    pub guesses: Vec<Vec<Guess>>,
    /// In place of the guesses, if the target is machine code.
    pub carried: Vec<Carried>,
    /// The cut skips nothing, so that ties can be tried on the first iteration. That proves nothing.
    pub is_on_trial: bool,
    pub facts: Vec<(Side, Fact)>,
    /// Accesses of the source whose bytes the loop leaves as they are.
    pub kept: Vec<InstId>,
    /// The loop's stores to a fixed address.
    pub fixed_stores: Vec<InstId>,
    /// Those of them whose bytes the target does not keep up to date.
    pub stale: Vec<InstId>,
    pub drift: Drift,
}

/// A loop, with those of its function.
type Within<'l, 'a> = (&'l Loops<'a>, &'l Loop);

fn constant_stride(slot: &Slot) -> Option<i64> {
    slot.stride.as_ref()?.constant()
}

fn is_fixed((loops, own): Within, pointer: &Value) -> bool {
    !matches!(*pointer, Value::Inst(address) if loops.inputs(own, address) != Some(Inputs::BeforeLoop))
}

/// How many bytes an iteration writes and how many it reads at addresses that move, if it takes every branch.
fn traffic((loops, own): Within) -> [u64; 2] {
    let function = loops.function;
    loops.body(own).fold([0; 2], |[written, read], id| {
        let size = |ty| loops.layout.store_size(ty).unwrap_or(0);
        let call = function[id].op.as_call();
        let is_named = |prefix| call.and_then(|call| call.callee.as_global()).is_some_and(|n| n.starts_with(prefix));
        match &function[id].op {
            Op::Load { pointer, .. } | Op::Store { pointer, .. } if is_fixed((loops, own), pointer) => [written, read],
            Op::Store { value, .. } => [written + size(function.type_of(value)), read],
            Op::Call(call) if is_named("llvm.masked.store") => {
                [written + size(function.type_of(&call.arguments[0].value)), read]
            }
            op if matches!(op, Op::Load { .. }) || is_named("llvm.masked.load") => {
                [written, read + size(&function[id].ty)]
            }
            _ => [written, read],
        }
    })
}

/// The quotient of two strides that best explains how much more the target's iteration accesses.
fn ratio(source: Within, target: Within) -> i64 {
    let ([written, read], [more_written, more_read]) = (traffic(source), traffic(target));
    let (before, after) = if written > 0 && more_written > 0 { (written, more_written) } else { (read, more_read) };
    let has_tail = target.0.all.len() > source.0.all.len();
    let growth = if after == 0 && has_tail { WIDEST as f64 } else { after.max(1) as f64 / before.max(1) as f64 };
    let old = source.1.slots.iter().filter_map(constant_stride).chain([1]);
    let new = target.1.slots.iter().filter_map(constant_stride);
    let quotients = new.cartesian_product(old).filter_map(|(new, old)| {
        new.checked_rem(old).filter(|&rest| rest == 0).and_then(|_| (new / old).checked_abs())
    });
    let misfit = |ratio: &i64| (*ratio as f64 / growth).ln().abs();
    let ratios = [1].into_iter().chain(quotients).filter(|ratio| (1..=WIDEST).contains(ratio));
    ratios.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1)
}

/// The guesses for a slot of the target, the likeliest first.
fn guesses((loops, own): Within, (others, other): Within, index: usize, ratio: i64) -> Vec<Guess> {
    let (slot, function) = (&other.slots[index], loops.function);
    let inst = &others.function[slot.inst];
    let moves_alike = |old: &Slot| match (constant_stride(old), constant_stride(slot)) {
        (Some(old), Some(new)) => old.checked_mul(ratio) == Some(new),
        _ => true,
    };
    // A compiler puts its new phis first, and keeps the names of the old.
    let distance = |position: usize| (own.slots.len() - position).abs_diff(other.slots.len() - index);
    let slots = own.slots.iter().enumerate().filter(|(_, old)| function[old.inst].ty == inst.ty && moves_alike(old));
    let slots = slots.sorted_by_key(|&(position, old)| (function[old.inst].name != inst.name, distance(position)));
    let mut guesses: Vec<Guess> = slots.map(|(_, old)| Guess::Like(old.inst)).collect();
    let type_of = |id| cell(function, id).map_or(&function[id].ty, |(_, ty)| ty);
    let fits = |&id: &InstId| *type_of(id) == inst.ty && own.slot(id).is_none() && loops.inputs(own, id).is_some();
    let (cells, others): (Vec<_>, Vec<_>) = loops.body(own).filter(fits).partition(|&id| cell(function, id).is_some());
    guesses.extend(cells.into_iter().map(Guess::Like));
    match slot.stride {
        Some(_) => guesses.extend([Guess::Affine, Guess::AffineOrPoison]),
        None => guesses.extend(others.into_iter().map(Guess::Like)),
    }
    guesses
}

impl Invariant {
    /// The strongest that is worth trying.
    pub fn guess(source: Within, target: Within) -> Invariant {
        let ((loops, own), is_code) = (source, target.0.outline.is_some());
        let ratio = if is_code { 1 } else { ratio(source, target) };
        let folds = if ratio > 1 { Fold::guesses(source, target) } else { Vec::new() };
        let is_part = |index| folds.iter().any(|fold| fold.parts.contains(&index));
        let guesses = |index| if is_part(index) { Vec::new() } else { guesses(source, target, index, ratio) };
        let course = |(index, slot): (usize, &Slot)| {
            let is_affine = slot.stride.is_some() && folds.iter().all(|fold| fold.whole != index);
            Course { is_affine, keeps_poison: is_affine, keeps_object: true }
        };
        let function = loops.function;
        let has_fixed_address = |&id: &InstId| {
            let is_small = |ty: &Type| !matches!(ty, Type::Array(..) | Type::Struct(_));
            cell(function, id).is_some_and(|(pointer, ty)| is_small(ty) && is_fixed(source, pointer))
        };
        let outside = function.body().map(|(id, _)| id).filter(|&id| !own.contains(loops.home(id)));
        let may_be_sunk = |id: &InstId| !is_code && matches!(function[*id].op, Op::Store { .. });
        let facts = |side, within| Fact::guesses(within).into_iter().map(move |fact| (side, fact));
        Invariant {
            ratio,
            stays: true,
            courses: own.slots.iter().enumerate().map(course).collect(),
            guesses: (0..target.1.slots.len()).map(guesses).collect(),
            folds,
            carried: Vec::new(),
            is_on_trial: is_code,
            facts: facts(Side::Source, source).chain(facts(Side::Target, target)).collect(),
            kept: loops.body(own).chain(outside).filter(has_fixed_address).take(MOST_CELLS).collect(),
            fixed_stores: loops.body(own).filter(may_be_sunk).filter(has_fixed_address).collect(),
            stale: Vec::new(),
            drift: Drift::default(),
        }
    }

    /// Whether the two loops count in different ways, so that facts about their counters may matter.
    pub fn needs_facts(&self) -> bool {
        let is_affine = |guesses: &Vec<Guess>| matches!(guesses.first(), Some(Guess::Affine | Guess::AffineOrPoison));
        self.ratio > 1 || !self.carried.is_empty() || self.guesses.iter().any(is_affine)
    }
}
