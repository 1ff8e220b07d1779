//! Looks for a context in which the target of a pair has an outcome that the source lacks.
//!
//! An outcome is what the function returns, what its caller and the partner read, and the final memory. Undef in the
//! source covers any value, and undef in the target is covered only by undef.
//!
//! A partner that writes whatever it has read would race in some execution of nearly every program with a plain
//! store, and that would excuse any target. So the partner may stop after a read that does not give the value that it
//! waits for (it freezes the value first). A race of two writes in the source then excuses an outcome of the target
//! only if the partner, up to its own racing write, reads the same in both. Whatever a partner that never stops
//! refutes is refuted this way too.

use crate::access::Access;
use crate::change::{Origin, Pair};
use crate::context::Context;
use crate::rc11::{Execution, Skeleton};
use crate::relation::Lanes;
use indexmap::IndexSet;
use itertools::Itertools;

/// A lane of a context that tells the target from the source.
#[derive(Clone, Copy)]
pub struct Refutation<'a> {
    pub context: &'a Context,
    pub lane: usize,
}

/// The first of the contexts that refutes each pair. Pairs with much in common are cheaper together than apart.
pub fn refute<'a>(pairs: &[Pair], contexts: &'a [Context]) -> Vec<Option<Refutation<'a>>> {
    let mut functions = IndexSet::new();
    let sides = pairs.iter().map(|pair| [&pair.source, &pair.target].map(|side| functions.insert_full(side).0));
    let mut open = sides.enumerate().collect_vec();
    let mut outlines = IndexSet::new();
    let outline = |function: &[Access]| function.iter().map(|access| (access.kind, access.location)).collect_vec();
    let outline_of = functions.iter().map(|function| outlines.insert_full(outline(function)).0).collect_vec();

    let mut refutations = vec![None; pairs.len()];
    for context in contexts {
        let mut skeletons = outlines.iter().map(|_| None).collect_vec();
        let mut executions = functions.iter().map(|_| None).collect_vec();
        open.retain(|&(index, sides)| {
            for function in sides {
                executions[function].get_or_insert_with(|| {
                    let events = context.around(functions[function]);
                    let skeleton = skeletons[outline_of[function]].get_or_insert_with(|| Skeleton::new(&events));
                    skeleton.executions(&events, context.lanes())
                });
            }
            let [source, target] = sides.map(|function| executions[function].as_deref().expect("just filled in"));
            let lanes = Comparison { pair: &pairs[index], context }.new_outcomes(source, target);
            refutations[index] = (lanes != 0).then(|| Refutation { context, lane: lanes.trailing_zeros() as usize });
            lanes == 0
        });
    }
    refutations
}

/// The lanes of the context that refute the pair.
pub fn refuting_lanes(pair: &Pair, context: &Context) -> Lanes {
    let [source, target] = [&pair.source, &pair.target].map(|function| {
        let events = context.around(function);
        Skeleton::new(&events).executions(&events, context.lanes())
    });
    Comparison { pair, context }.new_outcomes(&source, &target)
}

struct Comparison<'a> {
    pair: &'a Pair,
    context: &'a Context,
}

impl Comparison<'_> {
    fn new_outcomes(&self, source: &[Execution], target: &[Execution]) -> Lanes {
        let mut new = 0;
        for (index, execution) in target.iter().enumerate() {
            // The execution in the same place is the likeliest match.
            let mut candidate = if index < source.len() { index } else { 0 };
            let (mut unmatched, mut untried) = (execution.allowed, source.len());
            while unmatched != 0 && untried != 0 {
                unmatched &= !self.covered(&source[candidate], execution, unmatched);
                candidate = if candidate + 1 < source.len() { candidate + 1 } else { 0 };
                untried -= 1;
            }
            new |= unmatched;
        }
        new
    }

    /// Those of the lanes in which the source's execution gives the target's outcome, or excuses it.
    fn covered(&self, source: &Execution, target: &Execution, lanes: Lanes) -> Lanes {
        let Comparison { pair, context } = self;
        let same_value = |old: usize, value: u8, undef: Lanes| {
            source.raced[old] | if source.read[old] == value { !undef } else { 0 }
        };
        let same_read = |old: usize, new: usize| same_value(old, target.read[new], target.raced[new]);
        let (mut agreeing, mut excused) = (lanes & source.allowed, 0);
        for (index, event) in context.events.iter().enumerate() {
            if index < context.partner && event.kind.writes() {
                excused |= agreeing & source.raced[index];
            }
            if event.kind.reads() && index < context.hole {
                agreeing &= same_read(index, index);
            } else if event.kind.reads() {
                agreeing &= same_read(index + pair.source.len(), index + pair.target.len());
            }
        }
        if agreeing == 0 || source.memory != target.memory {
            return excused;
        }
        for &(old, origin) in &pair.results {
            agreeing &= match origin {
                Origin::Read(new) => same_read(context.hole + old, context.hole + new),
                Origin::Constant(value) => same_value(context.hole + old, value, 0),
            };
        }
        excused | (agreeing & !target.undefined)
    }
}
