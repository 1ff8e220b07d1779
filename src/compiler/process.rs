//! Runs a shell command as a filter, within a time limit.
//!
//! The command gets a process group of its own, so that everything it starts can be killed with it. Neither a
//! command that never reads nor one that never stops writing can block the caller or fill its memory.

use rustix::process::{Pid, Signal, kill_process_group};
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

const KEPT_ERROR_BYTES: u64 = 64 << 10;

static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill(group: Pid) {
    // It fails only if the group has ended already.
    kill_process_group(group, Signal::KILL).ok();
}

/// Kills the compilers that are running and keeps others from starting. For a process that is about to exit: the
/// terminal's Ctrl-C does not reach their groups.
pub fn kill_running_commands() {
    let groups = running();
    groups.iter().copied().for_each(kill);
    std::mem::forget(groups);
}

/// `None` if the time ran out.
pub(super) fn run(command: &str, input: &str, limit: Duration) -> io::Result<Option<Output>> {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    // LLVM takes about a second to put names on a crash's stack trace, which a reducer pays hundreds of times.
    shell.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let (child, group) = {
        let mut groups = running();
        let child = shell.spawn()?;
        let group = Pid::from_child(&child);
        groups.push(group);
        (child, group)
    };
    let (sender, finished) = mpsc::channel();
    let input = input.to_owned();
    std::thread::spawn(move || sender.send(converse(child, &input)));
    let output = finished.recv_timeout(limit).ok();
    if output.is_none() {
        kill(group);
    }
    running().retain(|&other| other != group);
    output.transpose()
}

fn converse(mut child: Child, input: &str) -> io::Result<Output> {
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut stdin, stdout_pipe), mut stderr_pipe) = pipes.expect("all three are pipes");
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    std::thread::scope(|scope| {
        // A command may end without reading; its status says whether that is a fault.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        scope.spawn(|| {
            stderr_pipe.by_ref().take(KEPT_ERROR_BYTES).read_to_end(&mut stderr)?;
            io::copy(&mut stderr_pipe, &mut io::sink())
        });
        stdout_pipe.take(ldst_ir::limits::TEXT_BYTES as u64 + 1).read_to_end(&mut stdout)
    })?;
    Ok(Output { status: child.wait()?, stdout, stderr })
}
