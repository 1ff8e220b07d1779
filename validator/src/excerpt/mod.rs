//! Checking only the part of a function that an edit changed.
//!
//! Two functions of one module with the same blocks are often the same but for a few instructions. An *excerpt* is
//! the pair of functions made of a window around those: what flows in becomes parameters, and what the rest goes on to
//! use becomes the result. If the target's excerpt refines the source's on every input, the target refines the source,
//! however many paths and loops the rest has. If it does not, nothing follows: the excerpt has inputs that the whole
//! cannot have. A target's excerpt is also held to making no promise about aliasing that the source's does not, since
//! the accesses outside are not there to check it against.

mod build;
mod diff;
mod registers;
mod window;

pub use build::Excerpt;

use crate::Subject;
use crate::induction::may_loop;
use diff::Diff;

/// Whether the target is the source with some variables kept in registers. Such an edit fits no window.
pub fn only_promotes(source: Subject, target: Subject) -> bool {
    std::ptr::eq(source.module, target.module)
        && registers::lacks_a_variable(source.function, target.function)
        && registers::keeps_variables_in_registers(source.function, target.function, &source.module.layout)
}

/// Whether two modules have the same text for a function and for all that it refers to. Most functions of a large
/// module come out of most passes so.
pub fn is_unchanged(source: Subject, target: Subject) -> bool {
    let [before, after] = [source, target].map(|side| side.function.body().map(|(_, inst)| &inst.op));
    let text = |side: Subject| side.module.extract(side.function).to_string();
    !std::ptr::eq(source.module, target.module)
        && source.function.insts.len() == target.function.insts.len()
        && before.zip(after).all(|(a, b)| a == b || matches!(a, ldst_ir::Op::DebugRecord { .. }))
        && text(source) == text(target)
}

/// The excerpts of a pair.
pub struct Excerpts<'a> {
    diff: Diff<'a>,
}

impl<'a> Excerpts<'a> {
    /// `None` unless the functions differ only inside their blocks.
    pub fn new(source: Subject<'a>, target: Subject<'a>) -> Option<Excerpts<'a>> {
        std::ptr::eq(source.module, target.module)
            .then(|| Diff::new(source.function, target.function))?
            .map(|diff| Excerpts { diff })
    }

    pub fn is_identity(&self) -> bool {
        self.diff.changed().next().is_none()
    }

    /// Whether the whole functions may have too many paths to check.
    pub fn is_large(&self) -> bool {
        const MOST_BLOCKS: usize = 16;
        self.diff.functions[0].blocks.len() > MOST_BLOCKS || may_loop(self.diff.functions[0])
    }

    /// From the smallest to the largest.
    pub fn iter(&self, layout: &'a ldst_ir::DataLayout) -> impl Iterator<Item = Excerpt> {
        window::windows(&self.diff, self.is_large()).filter_map(move |window| build::build(&self.diff, &window, layout))
    }
}
