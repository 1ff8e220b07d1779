//! Runs a shell command as a filter, within limits of time and memory.
//!
//! The command gets a process group of its own, and nothing in that group outlives the run, even if ldst is killed.
//! Neither a command that never reads nor one that never stops writing can block the caller or fill its memory.

use rustix::process::{Pid, Signal, kill_process_group};
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Enough for the list of the passes that run on a large module.
const KEPT_ERROR_BYTES: u64 = 32 << 20;

const POLL: Duration = Duration::from_millis(100);

/// How long the pipes of a killed group may take to close. A process that has left the group can hold them open.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// For one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes, of all the command's processes together. Only Linux enforces it.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::from_secs(60), memory: 4 << 30 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    Exited(std::process::ExitStatus),
    OutOfTime,
    OutOfMemory,
}

pub(crate) struct Ran {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// A process group. Its leader waits on a pipe from ldst, and kills the group when that closes.
struct Group(Child);

impl Group {
    fn new() -> io::Result<Group> {
        let mut leader = shell("read -r _; kill -s KILL 0");
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().map(Group)
    }

    fn id(&self) -> i32 {
        Pid::from_child(&self.0).as_raw_nonzero().get()
    }

    #[cfg(target_os = "linux")]
    fn resident_bytes(&self) -> u64 {
        let all = procfs::process::all_processes().into_iter().flatten().filter_map(|each| each.ok()?.stat().ok());
        all.filter(|stat| stat.pgrp == self.id()).map(|stat| stat.rss * procfs::page_size()).sum()
    }

    #[cfg(not(target_os = "linux"))]
    fn resident_bytes(&self) -> u64 {
        0
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if the group has ended already.
        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        self.0.wait().ok();
    }
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(script);
    shell
}

pub(crate) fn run(command: &str, input: &str, limits: Limits) -> io::Result<Ran> {
    let (group, start, mut shell) = (Group::new()?, Instant::now(), shell(command));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(group.id());
    // LLVM takes about a second to put names on a crash's stack trace, which a reducer pays hundreds of times.
    let child = shell.env("LLVM_DISABLE_SYMBOLIZATION", "1").spawn()?;
    let (sender, finished) = mpsc::channel();
    let input = input.to_owned();
    std::thread::spawn(move || sender.send(converse(child, &input)));
    let ran = |ending, stdout, stderr: &[u8]| Ran { ending, stdout, stderr: String::from_utf8_lossy(stderr).into() };
    let ending = loop {
        match finished.recv_timeout(POLL.min(limits.time.saturating_sub(start.elapsed()))) {
            Ok(output) => {
                return output.map(|output| ran(Ending::Exited(output.status), output.stdout, &output.stderr));
            }
            Err(_) if start.elapsed() >= limits.time => break Ending::OutOfTime,
            Err(_) if group.resident_bytes() > limits.memory => break Ending::OutOfMemory,
            Err(_) => {}
        }
    };
    drop(group);
    let stderr = finished.recv_timeout(LAST_WORDS).ok().and_then(Result::ok).map(|output| output.stderr);
    Ok(ran(ending, Vec::new(), &stderr.unwrap_or_default()))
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
