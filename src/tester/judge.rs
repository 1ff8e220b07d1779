//! A validator that always answers, so that one function cannot keep the others from being checked.

use super::panics;
use ldst_ir::Processor;
use ldst_ir::machine::Listing;
use ldst_validator::{Mismatch, Options, Report, Subject, Validator, Verdict};

pub struct Judge {
    options: Options,
    validator: Validator,
}

fn unsolved(verdict: Verdict) -> Report {
    Report { verdict, solver_queries: 0 }
}

impl Judge {
    pub fn new(options: &Options) -> Judge {
        Judge { options: options.clone(), validator: Validator::new(options.clone()) }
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
        let result = panics::catch(|| check(&mut self.validator));
        let result = result.inspect_err(|_| self.validator = Validator::new(self.options.clone()))?;
        Ok(result.unwrap_or_else(|mismatch| unsolved(Verdict::Unsupported(mismatch.to_string()))))
    }

    /// A panic is `unknown`.
    pub fn check_assembly(&mut self, source: Subject, listing: &Listing, processor: &Processor) -> Report {
        self.try_check_assembly(source, listing, processor).unwrap_or_else(|panic| unsolved(Verdict::Unknown(panic)))
    }

    /// A panic is `unknown`.
    pub fn check(&mut self, source: Subject, target: Subject) -> Report {
        self.try_check(source, target).unwrap_or_else(|panic| unsolved(Verdict::Unknown(panic)))
    }
}
