//! Solves a quantified query on a thread of its own, which is given up if it does not come back.
//!
//! Z3 4.8.12 can work on such a query for hours past its timeout, and nothing can stop it. The thread then keeps a core
//! busy until the process ends, but the check goes on. The query travels as text, since a context stays on its thread.

use std::cell::Cell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use z3::SatResult;

/// How long past its timeout a query is waited for.
pub const SOLVER_GRACE: Duration = Duration::from_secs(20);

const STACK_BYTES: usize = 64 << 20;

type Job = Box<dyn FnOnce() -> SatResult + Send>;

thread_local! {
    /// A new thread needs a new context, which costs as much as ten queries.
    static ASSISTANT: Cell<Option<(Sender<Job>, Receiver<SatResult>)>> = const { Cell::new(None) };
}

fn hire() -> Option<(Sender<Job>, Receiver<SatResult>)> {
    let ((jobs, inbox), (outbox, results)) = (channel::<Job>(), channel());
    let work = move || inbox.into_iter().try_for_each(|job| outbox.send(job()));
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok().map(|_| (jobs, results))
}

/// `None` if the job is not done in time.
pub(super) fn within(limit: Duration, job: impl FnOnce() -> SatResult + Send + 'static) -> Option<SatResult> {
    let (jobs, results) = ASSISTANT.take().or_else(hire)?;
    jobs.send(Box::new(job)).ok()?;
    let result = results.recv_timeout(limit).ok()?;
    ASSISTANT.set(Some((jobs, results)));
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_never_ends_does_not_keep_the_next_from_its_answer() {
        let (_never, blocked) = channel::<SatResult>();
        assert_eq!(within(Duration::from_millis(1), move || blocked.recv().unwrap_or(SatResult::Unsat)), None);
        assert_eq!(within(Duration::from_secs(600), || SatResult::Sat), Some(SatResult::Sat));
    }
}
