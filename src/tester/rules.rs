//! How to judge, and how much work a check may take.

use super::{Failure, Symptom, Tester};
use crate::Compiler;
use crate::programs::Program;
use ldst_validator::{Budget, Kind, Options};
use std::time::{Duration, Instant};

/// From the least work for a check to the most, short of no limit.
const BUDGETS: [Budget; 2] = [Budget { paths: 64, solver_steps: 5_000 }, Budget { paths: 256, solver_steps: 200_000 }];

const SHORTEST_TIMEOUT: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
pub struct Rules {
    pub options: Options,
    /// The kinds of miscompile that are counted but are not failures.
    pub allowed: Vec<Kind>,
}

impl Rules {
    /// With little time and work for each check: a hard one is worth less than the many that would fit in its time.
    pub fn for_campaign() -> Rules {
        let budget = Some(BUDGETS[0]);
        Rules {
            options: Options { timeout: Duration::from_secs(1), budget, ..Options::default() },
            allowed: Vec::new(),
        }
    }
}

impl Tester {
    /// A tester that gives up on a check about as soon as it can and still see this failure. A search for a smaller
    /// one then loses little time on the candidates that are right and hard to prove.
    pub fn frugal(&mut self, compiler: &Compiler, program: &Program, failure: &Failure) -> Tester {
        let Options { budget, timeout, .. } = self.rules.options;
        if budget.is_some() || !matches!(failure.symptom, Symptom::Miscompile(_)) {
            return self.within(budget, timeout);
        }
        for budget in BUDGETS.map(Some).into_iter().chain([None]) {
            let (mut tester, start) = (self.within(budget, timeout), Instant::now());
            let found = match failure.pair.as_deref() {
                Some([source, target]) => tester.judge(source.subject(), target.subject()),
                None => tester.test_for(compiler, program, failure),
            };
            if found.is_some_and(|found| found.symptom == failure.symptom) {
                return self.within(budget, (3 * start.elapsed()).max(SHORTEST_TIMEOUT).min(timeout));
            }
        }
        self.within(None, timeout)
    }

    fn within(&self, budget: Option<Budget>, timeout: Duration) -> Tester {
        let rules = Rules { options: Options { budget, timeout, ..self.rules.options.clone() }, ..self.rules.clone() };
        let Tester { checks_only_planted, checks_assembly, .. } = *self;
        Tester { checks_only_planted, checks_assembly, ..Tester::new(&rules) }.timed_by(&self.judge.stopwatch)
    }
}
