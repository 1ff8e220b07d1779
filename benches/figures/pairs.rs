//! Times whole processes on pairs of files. A pair is decided if it is proved or refuted.

use crate::{Flags, Result, percentile};
use ldst::ir::Target;
use ldst::optimizer::Optimizer;
use ldst::programs::Recipe;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

const GENERATED_PAIRS: u64 = 50;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Valid,
    Invalid,
    Open,
}

struct Tool<'a> {
    name: &'static str,
    program: &'a Path,
    arguments: Vec<String>,
    answer: fn(&Output) -> Answer,
}

pub fn measure(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let folders = match flags.folders.as_slice() {
        [] => [8, 32].into_iter().map(|size| generate(scratch.path(), flags.seed, size)).collect::<Result<_>>()?,
        folders => folders.to_vec(),
    };
    let milliseconds = flags.time.as_millis();
    let ldst = Tool {
        name: "ldst",
        program: Path::new(env!("CARGO_BIN_EXE_ldst")),
        arguments: vec!["check".into(), "--jobs=1".into(), format!("--timeout={milliseconds}ms")],
        answer: ldst_answer,
    };
    let alive = flags.alive_tv.as_deref().map(|program| Tool {
        name: "alive-tv",
        program,
        arguments: vec![format!("--smt-to={milliseconds}")],
        answer: alive_answer,
    });
    println!(
        "{:24}{:10}{:>7}{:>9}{:>9}{:>11}{:>11}",
        "folder", "tool", "pairs", "decided", "invalid", "median", "95th"
    );
    for folder in folders {
        let pairs = pairs_in(&folder)?;
        for tool in [&ldst].into_iter().chain(&alive) {
            let runs = pairs.iter().map(|pair| tool.run(pair, flags.time)).collect::<Result<Vec<_>>>()?;
            print_row(&folder, tool, &runs);
        }
    }
    println!("Times are of the decided pairs.");
    Ok(())
}

fn print_row(folder: &Path, tool: &Tool, runs: &[(Answer, Duration)]) {
    let decided: Vec<Duration> = runs.iter().filter(|run| run.0 != Answer::Open).map(|run| run.1).collect();
    let invalid = runs.iter().filter(|run| run.0 == Answer::Invalid).count();
    let share = 100.0 * decided.len() as f64 / runs.len() as f64;
    let [median, slow] = [0.5, 0.95].map(|share| percentile(decided.iter().copied(), share).as_secs_f64() * 1000.0);
    let folder = folder.file_name().unwrap_or_default().display();
    println!("{folder:24}{:10}{:>7}{share:>8.0}%{invalid:>9}{median:>8.1} ms{slow:>8.1} ms", tool.name, runs.len());
}

fn generate(parent: &Path, seed: u64, size: usize) -> Result<PathBuf> {
    let folder = parent.join(format!("generated-{size}"));
    std::fs::create_dir(&folder)?;
    for index in 0..GENERATED_PAIRS {
        let mut module = Recipe { size, ..Recipe::new(Target::GENERIC) }.program(seed.wrapping_add(index)).module;
        std::fs::write(folder.join(format!("{index}.src.ll")), module.to_string())?;
        Optimizer::default().optimize_module(&mut module, &mut ());
        std::fs::write(folder.join(format!("{index}.tgt.ll")), module.to_string())?;
    }
    Ok(folder)
}

fn pairs_in(folder: &Path) -> Result<Vec<[PathBuf; 2]>> {
    let mut pairs = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(".src.ll") {
            pairs.push([entry.path(), folder.join(format!("{stem}.tgt.ll"))]);
        }
    }
    pairs.sort();
    if pairs.is_empty() { Err(format!("{} holds no NAME.src.ll", folder.display()).into()) } else { Ok(pairs) }
}

impl Tool<'_> {
    /// The process is killed when the time is up.
    fn run(&self, pair: &[PathBuf; 2], limit: Duration) -> Result<(Answer, Duration)> {
        let mut command = Command::new(self.program);
        command
            .args(&self.arguments)
            .args(pair)
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::null());
        let start = Instant::now();
        let child = command.spawn().map_err(|error| format!("{}: {error}", self.program.display()))?;
        let pid = rustix::process::Pid::from_child(&child);
        let (finished, watch) = std::sync::mpsc::channel::<()>();
        std::thread::spawn(move || {
            if watch.recv_timeout(limit) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                rustix::process::kill_process(pid, rustix::process::Signal::KILL).ok();
            }
        });
        let output = child.wait_with_output()?;
        drop(finished);
        Ok(((self.answer)(&output), start.elapsed()))
    }
}

fn ldst_answer(output: &Output) -> Answer {
    match output.status.code() {
        Some(0) => Answer::Valid,
        Some(1) => Answer::Invalid,
        _ => Answer::Open,
    }
}

/// Reads the summary, whose lines are such as "0 incorrect transformations".
fn alive_answer(output: &Output) -> Answer {
    let text = String::from_utf8_lossy(&output.stdout);
    let count = |what: &str| text.lines().find_map(|line| line.trim().strip_suffix(what)?.trim().parse::<u32>().ok());
    let open = count("failed-to-prove transformations").zip(count("Alive2 errors"));
    match (count(" incorrect transformations"), count(" correct transformations"), open) {
        (Some(1..), ..) => Answer::Invalid,
        (_, Some(1..), Some((0, 0))) => Answer::Valid,
        _ => Answer::Open,
    }
}
