//! Which machine rewrites run, and the answers of their guards.

use crate::{Guard, Injection, Rewrite};
use ldst_ir::InstId;
use std::cell::{Cell, RefCell};

/// A guard that did not hold, and where.
type Refused = (&'static Rewrite, Guard, InstId);

pub struct Gate<'a> {
    pub enabled: &'a [&'static Rewrite],
    pub injection: Option<Injection>,
    /// `None` if nobody wants them.
    pub refusals: Option<RefCell<Vec<Refused>>>,
    /// Something went past the guard that is off, since this was last cleared.
    pub passed_injection: Cell<bool>,
}

impl Gate<'_> {
    pub fn runs(&self, rewrite: &Rewrite) -> bool {
        self.enabled.contains(&rewrite)
    }

    /// Whether the rewrite may act as if `condition` were true. A guard that it does not list is always enforced.
    pub fn holds(&self, rewrite: &'static Rewrite, origin: InstId, guard: Guard, condition: bool) -> bool {
        if condition || !rewrite.guards.contains(&guard) {
            return condition;
        }
        let is_off = self.injection == Some(Injection { rewrite, guard });
        if is_off {
            self.passed_injection.set(true);
        } else if let Some(refusals) = &self.refusals {
            refusals.borrow_mut().push((rewrite, guard, origin));
        }
        is_off
    }
}
