//! Checks what `opt -O2` makes of generated programs with atomics: how many are decided, and with which alarms.

use crate::{Flags, Result};
use ldst::compiler::{External, Limits, Output};
use ldst::ir::{Function, Module, Op, Target};
use ldst::programs::{Dialect, Recipe, batch_name};
use ldst::tester::{Judge, adopt_layout};
use ldst::validator::{Options, Subject, Verdict};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const TARGETS: [&str; 5] = ["x86_64", "aarch64", "riscv64", "amdgcn", "nvptx"];
/// How many programs go through one run of `opt`.
const BATCH: usize = 200;

#[derive(Default)]
struct Counts {
    decided: usize,
    /// By verdict, with the kind or the reason.
    outcomes: BTreeMap<String, usize>,
}

pub fn measure(flags: &Flags) -> Result {
    let command = format!("{} -S -O2", shlex::try_quote(&flags.opt.to_string_lossy())?);
    let opt = External { command, limits: Limits { time: Duration::from_secs(600), ..Limits::default() } };
    let mut judge = Judge::new(&Options { timeout: flags.time, explain: false, ..Options::default() });
    let (mut counts, start) = (Counts::default(), Instant::now());
    let targets = Target::ALL.iter().filter(|target| TARGETS.contains(&target.name));
    for (&target, index) in targets.zip(0..) {
        let recipe = Recipe { size: flags.size, dialect: Dialect::IrOnly, ..Recipe::new(target) };
        let seeds =
            (flags.seed.rotate_left(32) + (index << 24)..).filter(|&seed| has_atomics(recipe.program(seed).function()));
        for seeds in seeds.take(flags.programs / TARGETS.len()).collect::<Vec<_>>().chunks(BATCH) {
            let mut source = recipe.batch(seeds.iter().copied());
            let Output::Ir(output) = opt.compile(&source.to_string())? else { return Err("opt printed no IR".into()) };
            adopt_layout(&mut source, &output);
            for &seed in seeds {
                let verdict = judge.check(subject(&source, seed)?, subject(&output, seed)?).verdict;
                counts.record(&verdict, || recipe.command(seed));
            }
        }
    }
    let all: usize = counts.outcomes.values().sum();
    println!("{all} programs of about {} accesses with atomics, in {:.0?}", flags.size, start.elapsed());
    counts.outcomes.iter().for_each(|(outcome, count)| println!("{count:8}  {outcome}"));
    println!("{:.2}% are decided within {:?} each.", 100.0 * counts.decided as f64 / all.max(1) as f64, flags.time);
    Ok(())
}

fn has_atomics(function: &Function) -> bool {
    function.body().any(|(_, inst)| match &inst.op {
        Op::Load { access, .. } | Op::Store { access, .. } => access.atomic.is_some(),
        op => matches!(op, Op::Fence(_) | Op::AtomicRmw { .. } | Op::CmpXchg { .. }),
    })
}

fn subject(module: &Module, seed: u64) -> Result<Subject<'_>> {
    let name = batch_name(seed);
    Ok(Subject { module, function: module.functions.get(&name).ok_or(format!("opt removed @{name}"))? })
}

impl Counts {
    /// Counts a verdict, and prints an alarm with the command that makes its program.
    fn record(&mut self, verdict: &Verdict, command: impl Fn() -> String) {
        let outcome = match verdict {
            Verdict::Invalid(found) => {
                println!("{}: {}: {}", command(), found.kind, found.reason);
                format!("invalid: {}", found.kind)
            }
            Verdict::Unknown(reason) => format!("unknown: {reason}"),
            other => other.name().into(),
        };
        self.decided += usize::from(matches!(verdict, Verdict::Valid { .. } | Verdict::Invalid(_)));
        *self.outcomes.entry(outcome).or_default() += 1;
    }
}
