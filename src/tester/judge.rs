//! A validator that always answers, so that one function cannot keep the others from being checked.

use super::panics;
use ldst_validator::{Options, Report, Subject, Validator, Verdict};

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
        let result = panics::catch(|| self.validator.check(source, target));
        let result = result.inspect_err(|_| self.validator = Validator::new(self.options.clone()))?;
        Ok(result.unwrap_or_else(|mismatch| unsolved(Verdict::Unsupported(mismatch.to_string()))))
    }

    /// A panic is `unknown`.
    pub fn check(&mut self, source: Subject, target: Subject) -> Report {
        self.try_check(source, target).unwrap_or_else(|panic| unsolved(Verdict::Unknown(panic)))
    }
}
