//! A validator that always answers, so that one function cannot keep the others from being checked.

use super::panics;
use ldst_ir::Processor;
use ldst_ir::machine::Listing;
use ldst_validator::{Mismatch, Options, Report, Subject, Validator, Verdict};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Judge {
    options: Options,
    validator: Validator,
    pub(super) stopwatch: Stopwatch,
}

/// Lets another thread see how long a check has been running. Its clones show the same time.
#[derive(Clone, Default)]
pub struct Stopwatch(Arc<Mutex<Option<Instant>>>);

impl Stopwatch {
    fn set(&self, start: Option<Instant>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = start;
    }

    /// Zero between checks.
    pub fn running_for(&self) -> Duration {
        self.0.lock().ok().and_then(|start| *start).map_or(Duration::ZERO, |start| start.elapsed())
    }
}

fn unsolved(verdict: Verdict) -> Report {
    Report { verdict, solver_queries: 0 }
}

impl Judge {
    pub fn new(options: &Options) -> Judge {
        Judge { options: options.clone(), validator: Validator::new(options.clone()), stopwatch: Stopwatch::default() }
    }

    /// The error is the message of a panic. A changed signature is `unsupported`: a compiler may change that of a
    /// function with local linkage.
    pub fn try_check(&mut self, source: Subject, target: Subject) -> Result<Report, String> {
        self.guarded(|validator| validator.check(source, target))
    }

    /// As [`try_check`](Judge::try_check).
    pub fn try_check_assembly(
        &mut self,
        source: Subject,
        listing: &Listing,
        processor: &Processor,
    ) -> Result<Report, String> {
        self.guarded(|validator| validator.check_assembly(source, listing, processor))
    }

    fn guarded(&mut self, check: impl FnOnce(&mut Validator) -> Result<Report, Mismatch>) -> Result<Report, String> {
        self.stopwatch.set(Some(Instant::now()));
        let result = panics::catch(|| check(&mut self.validator));
        self.stopwatch.set(None);
        let result = result.inspect_err(|_| self.validator = Validator::new(self.options.clone()))?;
        Ok(result.unwrap_or_else(|mismatch| unsolved(Verdict::Unsupported(mismatch.to_string()))))
    }

    /// A panic is `unknown`.
    pub fn check_assembly(&mut self, source: Subject, listing: &Listing, processor: &Processor) -> Report {
        self.try_check_assembly(source, listing, processor).unwrap_or_else(|panic| unsolved(Verdict::Unknown(panic)))
    }

    /// Whether the function is undefined on every input.
    pub fn is_vacuous(&mut self, source: Subject) -> bool {
        let report = self.guarded(|validator| Ok(unsolved(Verdict::Valid { vacuous: validator.is_vacuous(source) })));
        matches!(report, Ok(Report { verdict: Verdict::Valid { vacuous: true }, .. }))
    }

    /// A panic is `unknown`.
    pub fn check(&mut self, source: Subject, target: Subject) -> Report {
        self.try_check(source, target).unwrap_or_else(|panic| unsolved(Verdict::Unknown(panic)))
    }
}
