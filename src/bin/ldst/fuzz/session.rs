//! Keeps a running campaign's state on disk, and ends or restarts the process when it must.

use super::summary;
use crate::output::{self, Format};
use ldst::campaign::{Campaign, Progress, Stall, State};
use miette::{IntoDiagnostic, Result};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The status of a process that Ctrl-C has killed.
const INTERRUPTED: i32 = 128 + 2;

/// A process that is killed has to do this much work again, at most, besides its rounds under way.
const BETWEEN_SAVES: Duration = Duration::from_millis(500);

pub struct Session {
    folder: PathBuf,
    deadline: Option<Instant>,
    /// Whoever ends the process holds this, so that nothing is half reported.
    state: Mutex<State>,
}

impl Session {
    /// `arguments` are the flags that the campaign was first started with.
    pub fn start(
        campaign: &mut Campaign,
        folder: PathBuf,
        arguments: Vec<String>,
        format: Format,
    ) -> Result<Arc<Session>> {
        let (state, deadline) = (State::new(campaign, arguments), campaign.time.map(|time| Instant::now() + time));
        let session = Arc::new(Session { folder, deadline, state: Mutex::new(state) });
        session.save(&mut session.state())?;
        let (interrupted, stalled, copy) = (session.clone(), session.clone(), campaign.clone());
        // It fails where a signal is ignored, as under `nohup`, and that signal must then stay ignored.
        ctrlc::try_set_handler(move || interrupted.interrupt(&copy, format)).ok();
        campaign.on_stall = Some(Arc::new(move |stall| stalled.restart(stall)));
        Ok(session)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn save(&self, state: &mut State) -> Result<()> {
        state.save(&self.folder).into_diagnostic()
    }

    pub fn advance(&self, progress: &Progress) -> Result<()> {
        let mut state = self.state();
        let has_found = progress.summary.findings > state.progress.summary.findings;
        state.progress.clone_from(progress);
        let is_due = state.saved.elapsed().map_or(true, |age| age > BETWEEN_SAVES);
        if is_due || has_found { self.save(&mut state) } else { Ok(()) }
    }

    fn interrupt(&self, campaign: &Campaign, format: Format) {
        let mut state = self.state();
        let saved = self.save(&mut state).and_then(|()| summary::print(campaign, &state.progress.summary, format));
        match saved {
            Ok(()) => output::note("interrupted: add --resume to go on"),
            Err(error) => _ = output::complain(&error),
        }
        std::process::exit(INTERRUPTED)
    }

    /// Replaces the process by one that resumes the campaign without the check that has stalled.
    fn restart(&self, stall: Stall) {
        let (Stall::Check(seed) | Stall::Reduction(seed)) = stall;
        output::note(format_args!("note: a check of program {seed} has overrun its timeout; going on without it"));
        let mut state = self.state();
        state.progress.stalls.push(stall);
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let time = left.map(|left| format!("--time={}ms", left.as_millis().max(1)));
        let failure = self.save(&mut state).and_then(|()| {
            let mut again = Command::new(std::env::current_exe().into_diagnostic()?);
            again.args(std::env::args_os().skip(1)).args(["--resume", &format!("--seed={}", state.seed)]).args(time);
            Err::<(), _>(again.exec()).into_diagnostic()
        });
        std::process::exit(failure.map_or_else(|error| output::complain(&error), |()| Default::default()).code().into())
    }
}
