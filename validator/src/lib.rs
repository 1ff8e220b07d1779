//! Decides whether one LLVM function refines another, and explains it when it does not.
//!
//! On every input and memory for which the source is defined, the target must be defined, return and leave in
//! memory what the source does, and look the same to callees and other threads. [`Verdict::Valid`] is a proof of
//! that, and [`Verdict::Invalid`] a counterexample that has been run. Anything less is said to be less.
//!
//! ```
//! use ldst_validator::{Kind, Options, Subject, Validator, Verdict};
//!
//! let module = ldst_ir::parse(
//!     "define i32 @src(ptr %p) {
//!        %v = load i32, ptr %p, align 1
//!        ret i32 %v
//!      }
//!      define i32 @tgt(ptr %p) {
//!        %v = load i32, ptr %p, align 4
//!        ret i32 %v
//!      }",
//! )?;
//! let subject = |name: &str| Subject { module: &module, function: &module.functions[name] };
//! let report = Validator::new(Options::default()).check(subject("src"), subject("tgt"))?;
//! assert!(matches!(report.verdict, Verdict::Invalid(found) if found.kind == Kind::Alignment));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod claim;
mod excerpt;
mod exec;
mod facts;
mod induction;
mod lockstep;
mod machine;
mod memory;
mod ordering;
mod pair;
mod path;
mod refine;
pub mod scene;
mod solver;
mod target;
mod term;
mod verdict;
mod witness;

pub use solver::SOLVER_GRACE;
pub use verdict::{Counterexample, Kind, Mismatch, Report, Verdict};

use check::{Check, Notes};
use excerpt::Excerpts;
use ldst_ir::machine::Listing;
use ldst_ir::{Function, Module, Processor};
use pair::{Extent, Pair};
use path::{Decisions, Graph};
use solver::Solver;
use std::path::PathBuf;
use std::time::Duration;
use term::Terms;

/// A verified function, with the module that its globals and metadata are in. It need not be in that module itself.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
}

impl<'a> Subject<'a> {
    /// `None` unless the module defines the function.
    pub fn named(module: &'a Module, name: &str) -> Option<Subject<'a>> {
        module.functions.get(name).filter(|found| found.is_definition()).map(|function| Subject { module, function })
    }
}

bitflags::bitflags! {
    /// Promises to drop from both sides.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Ignored: u8 {
        const TBAA = 1;
        const SCOPES = 2;
    }
}

/// Limits on the work of a check. Unlike a timeout, they do not depend on the machine or its load.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub paths: u32,
    /// For each query, in Z3's own steps. The check ends at the first query that uses them up.
    pub solver_steps: u32,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// For each pair of functions.
    pub timeout: Duration,
    pub budget: Option<Budget>,
    /// How many iterations of a loop to check, if that stays cheap. A known trip count is followed to its end.
    pub unroll: u32,
    /// Skip tiers 1 and 2.
    pub solver_only: bool,
    pub ignore: Ignored,
    /// An existing folder to write each solver query to.
    pub dump_smt: Option<PathBuf>,
    /// Minimize a counterexample and tell its story, and look for a source that is undefined on every input.
    pub explain: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            timeout: Duration::from_secs(10),
            budget: None,
            unroll: 4,
            solver_only: false,
            ignore: Ignored::empty(),
            dump_smt: None,
            explain: true,
        }
    }
}

/// Checks pairs of functions, one at a time. It keeps its memory between checks, so a thread should keep one.
pub struct Validator {
    options: Options,
    symbolic: Graph,
    concrete: Graph,
}

impl Validator {
    pub fn new(options: Options) -> Validator {
        let terms = if options.solver_only { Terms::plain() } else { Terms::normalizing() };
        Validator { options, symbolic: Graph::new(terms), concrete: Graph::new(Terms::normalizing()) }
    }

    pub fn check(&mut self, source: Subject, target: Subject) -> Result<Report, Mismatch> {
        pair::check_comparable(source, target)?;
        let mut solver = self.solver_for(source);
        let verdict = match Pair::new(source, target, self.options.ignore) {
            Err(construct) => Verdict::Unsupported(construct),
            Ok(mut pair) => {
                let is_proved = !self.options.solver_only && self.proves_by_excerpt(source, target, &mut solver);
                self.begin(&mut pair, &mut solver, Notes::default()).verdict(is_proved)
            }
        };
        Ok(Report { verdict, solver_queries: solver.queries })
    }

    /// Checks the function of the same name in a listing. The function's attributes and the listing's directives add
    /// to what `processor` says.
    pub fn check_assembly(
        &mut self,
        source: Subject,
        listing: &Listing,
        processor: &Processor,
    ) -> Result<Report, Mismatch> {
        pair::check_comparable(source, source)?;
        let name = &source.function.name;
        let entry = listing.entry(name).ok_or_else(|| Mismatch::Missing(name.to_string()))?;
        let mut solver = self.solver_for(source);
        let pair =
            machine::Code::new(source, listing, entry, processor).and_then(|code| match self.options.solver_only {
                true => Err("assembly without the rules, which find its frame and its addresses".into()),
                false => Pair::with_code(source, code, self.options.ignore),
            });
        let verdict = match pair {
            Err(construct) => Verdict::Unsupported(construct),
            Ok(mut pair) => self.begin(&mut pair, &mut solver, Notes::default()).verdict(false),
        };
        Ok(Report { verdict, solver_queries: solver.queries })
    }

    /// Whether the function can be shown to be undefined on every input.
    pub fn is_vacuous(&mut self, subject: Subject) -> bool {
        let Ok(mut pair) = Pair::new(subject, subject, self.options.ignore) else { return false };
        let mut solver = self.solver_for(subject);
        self.symbolic.clear(&pair);
        self.concrete.functions.clear();
        self.begin(&mut pair, &mut solver, Notes::default()).is_vacuous()
    }

    fn solver_for(&self, source: Subject) -> Solver {
        let stem =
            || source.function.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_").chars().take(100).collect();
        let mut solver =
            Solver::new(self.options.timeout, self.options.dump_smt.clone().map(|folder| (folder, stem())));
        solver.steps = self.options.budget.map(|budget| budget.solver_steps);
        solver
    }

    fn begin<'c, 'a>(&'c mut self, pair: &'c mut Pair<'a>, solver: &'c mut Solver, notes: Notes) -> Check<'c, 'a> {
        let Validator { options, symbolic, concrete } = self;
        solver.forget();
        Check { pair, options, symbolic, concrete, solver, notes }
    }

    /// Tries each excerpt with tier 1 and then, if the whole may be too much, with the solver as well.
    fn proves_by_excerpt(&mut self, source: Subject, target: Subject, solver: &mut Solver) -> bool {
        if excerpt::only_promotes(source, target) || excerpt::is_unchanged(source, target) {
            return true;
        }
        let Some(excerpts) = Excerpts::new(source, target) else { return false };
        let mut proves = |excerpt: excerpt::Excerpt, with_solver: bool| {
            let [source, target] = excerpt.functions.each_ref().map(|function| Subject { function, ..source });
            Pair::new(source, target, self.options.ignore).is_ok_and(|mut pair| {
                pair.extent = Extent::Excerpt { may_read_more: excerpt.may_read_more };
                self.begin(&mut pair, solver, Notes::default()).proves(with_solver)
            })
        };
        let layout = &source.module.layout;
        excerpts.is_identity()
            || excerpts.iter(layout).any(|excerpt| proves(excerpt, false))
            || (excerpts.is_large() && excerpts.iter(layout).any(|excerpt| proves(excerpt, true)))
    }

    /// Runs a function that takes no arguments, with its globals as they are initialized, and gives the integer that
    /// it returns. The error says why there is no such one number.
    pub fn evaluate(&mut self, subject: Subject) -> Result<ldst_ir::Bits, String> {
        let mut pair = Pair::new(subject, subject, self.options.ignore)?;
        pair.start_from_initializers();
        self.concrete.clear(&pair);
        let (mut solver, mut decisions, mut world) =
            (Solver::new(self.options.timeout, None), Decisions::default(), witness::World::default());
        let mut path = path::Path::new(&pair, &mut self.concrete, &mut solver, &mut decisions);
        path.world = Some(&mut world);
        path.run_source().map_err(|stop| {
            pair.locate(pair::Side::Source, path.run.current, format_args!("the run stops ({stop:?})"))
        })?;
        match &path.run.end {
            exec::End::Returned(lanes)
                if lanes.len() == 1 && lanes[0].poison == term::Term::FALSE && path.taken.is_empty() =>
            {
                path.terms.as_bits(lanes[0].bits).ok_or_else(|| "the result has several values".into())
            }
            _ => Err("the function does not return one defined scalar".into()),
        }
    }
}
