//! Where a round's programs come from: the generator, or mutations of a user's functions.

use super::Campaign;
use crate::programs::{Dialect, Program, Recipe};
use crate::{Compiler, Tester};
use ldst_ir::Module;

/// The functions of one file. They have one triple and one set of types, so they can share a module again.
#[derive(Clone, Debug)]
pub struct CorpusFile {
    pub name: String,
    programs: Vec<Program>,
}

impl CorpusFile {
    /// A larger function is seldom decided within a campaign's budget.
    pub const MOST_INSTRUCTIONS: usize = 200;

    /// `None` if no function is small enough.
    pub fn new(name: String, module: &Module) -> Option<CorpusFile> {
        let small = module.definitions().filter(|function| function.body().count() <= CorpusFile::MOST_INSTRUCTIONS);
        let programs: Vec<_> = small.map(|function| Program::extract(module, &function.name)).collect();
        (!programs.is_empty()).then_some(CorpusFile { name, programs })
    }

    /// The seed picks the function, too.
    pub fn mutant(&self, seed: u64) -> Program {
        let mut program = self.programs[(seed % self.programs.len() as u64) as usize].clone();
        ldst_generator::mutate_from_seed(seed, &mut program.module, &program.name);
        program
    }
}

pub(super) enum Supply<'a> {
    Generated(Recipe),
    Mutated(&'a CorpusFile),
}

impl Supply<'_> {
    pub fn of_round(campaign: &Campaign, round: u64) -> Supply<'_> {
        let Campaign { corpus, targets, sizes, dialects, processor, seed, .. } = campaign;
        let turn = |count: usize, number: u64| (number % count as u64) as usize;
        let number = if corpus.is_empty() { round } else { round / 2 };
        if !corpus.is_empty() && round.is_multiple_of(2) {
            // A short campaign on a large corpus does not always get the same files.
            return Supply::Mutated(&corpus[turn(corpus.len(), seed.wrapping_mul(7919).wrapping_add(number))]);
        }
        let (target, mut processor) = (targets[turn(targets.len(), number)], processor.clone());
        if let Compiler::External(external) = &campaign.compiler
            && external.processor(&processor).cpu.is_none()
        {
            processor.cpu = target.usual_cpu.map(str::to_owned);
        }
        Supply::Generated(Recipe {
            target,
            size: sizes[turn(sizes.len(), number)],
            dialect: dialects[turn(dialects.len(), number / targets.len() as u64)],
            processor,
        })
    }

    pub fn program(&self, seed: u64) -> Program {
        match self {
            Supply::Generated(recipe) => recipe.program(seed),
            Supply::Mutated(file) => file.mutant(seed),
        }
    }

    /// Runs a check of one of its programs. A mutant may have no defined run, and its proofs then count for nothing.
    pub fn check<T>(&self, tester: &mut Tester, program: &Program, check: impl FnOnce(&mut Tester) -> T) -> T {
        match self {
            Supply::Generated(recipe) if recipe.dialect != Dialect::Mutants => check(tester),
            _ => tester.counting_vacuity(program, check),
        }
    }

    /// The command that prints the program of this seed.
    pub fn command(&self, seed: u64) -> String {
        match self {
            Supply::Generated(recipe) => recipe.command(seed),
            Supply::Mutated(file) => format!("ldst gen --seed {seed} --mutate {}", crate::compiler::quote(&file.name)),
        }
    }
}
