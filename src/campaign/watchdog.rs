//! Notices a check that runs far past its timeout. Z3 can do that, and no thread can be stopped from outside.

use super::Stall;
use crate::tester::Stopwatch;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// How far past its timeout a check must be. The validator gives up later, and would leave a busy thread behind.
const PATIENCE: Duration = ldst_validator::SOLVER_GRACE.saturating_sub(Duration::from_secs(5));

const POLL: Duration = Duration::from_millis(500);

/// What one worker is doing.
#[derive(Default)]
pub(super) struct Pulse {
    pub stopwatch: Stopwatch,
    task: Mutex<Option<Stall>>,
}

impl Pulse {
    /// Says what is to be left out if one of the next checks does not end.
    pub fn begin(&self, task: Stall) {
        *self.task.lock().unwrap_or_else(PoisonError::into_inner) = Some(task);
    }

    fn stall(&self, limit: Duration) -> Option<Stall> {
        self.task.lock().ok()?.filter(|_| self.stopwatch.running_for() > limit)
    }
}

/// Its thread ends when it is dropped.
pub(super) struct Watchdog {
    pulses: mpsc::Sender<Arc<Pulse>>,
}

impl Watchdog {
    pub fn start(timeout: Duration, on_stall: Option<Arc<dyn Fn(Stall) + Send + Sync>>) -> Watchdog {
        let (pulses, arrivals) = mpsc::channel::<Arc<Pulse>>();
        if let Some(on_stall) = on_stall {
            let (limit, mut watched) = (timeout + PATIENCE, Vec::new());
            std::thread::spawn(move || {
                loop {
                    match arrivals.recv_timeout(POLL) {
                        Ok(pulse) => watched.push(pulse),
                        Err(RecvTimeoutError::Disconnected) => return,
                        Err(_) => watched.iter().filter_map(|pulse| pulse.stall(limit)).for_each(&*on_stall),
                    }
                }
            });
        }
        Watchdog { pulses }
    }

    pub fn pulse(&self) -> Arc<Pulse> {
        let pulse = Arc::<Pulse>::default();
        // Nobody listens if nobody wants to know of a stall.
        self.pulses.send(pulse.clone()).ok();
        pulse
    }
}
