//! Runs numbered tasks on several threads and hands over their results in order.
//!
//! What the consumer sees therefore does not depend on the number of threads. With one job, no thread is started.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

/// As much as the main thread usually has, so that an input behaves alike on both.
const STACK_BYTES: usize = 8 << 20;

/// The number of threads to use when the user names none.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Applies `work` to each item, with a tool that each thread makes once.
pub fn map<I: Sync, W, T: Send>(
    jobs: usize,
    items: &[I],
    new_tool: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &I) -> T + Sync,
) -> Vec<T> {
    let (mut results, work) = (Vec::with_capacity(items.len()), &work);
    let new_worker = || {
        let mut tool = new_tool();
        move |index| Some(work(&mut tool, items.get(index as usize)?))
    };
    let ControlFlow::<Infallible>::Continue(()) = in_order(jobs.min(items.len()), new_worker, |result| {
        results.push(result);
        ControlFlow::Continue(())
    });
    results
}

/// Gives tasks 0, 1, 2, ... to workers until one returns `None` or `consume` breaks. Each thread makes one worker.
pub fn in_order<W, T: Send, B>(
    jobs: usize,
    new_worker: impl Fn() -> W + Sync,
    mut consume: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B>
where
    W: FnMut(u64) -> Option<T>,
{
    if jobs <= 1 {
        return (0..).map_while(new_worker()).try_for_each(consume);
    }
    let next_task = AtomicU64::new(0);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for _ in 0..jobs {
            let (sender, next_task, new_worker) = (sender.clone(), &next_task, &new_worker);
            let work = move || {
                let mut worker = new_worker();
                let tasks = std::iter::repeat_with(|| next_task.fetch_add(1, Ordering::Relaxed));
                tasks.map_while(|task| Some((task, worker(task)?))).try_for_each(|done| sender.send(done).ok())
            };
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread can start");
        }
        drop(sender);
        let (mut early, mut awaited) = (BTreeMap::new(), 0);
        for (task, result) in results {
            early.insert(task, result);
            while let Some(result) = early.remove(&awaited) {
                awaited += 1;
                consume(result)?;
            }
        }
        // A worker that ran out of time may have left a gap.
        early.into_values().try_for_each(consume)
    })
}
