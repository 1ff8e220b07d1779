//! Measures campaigns against ldst's own optimizer: their rate, and how soon they catch each planted bug.

use crate::{Flags, Result, percentile};
use ldst::Compiler;
use ldst::campaign::{Campaign, Event};
use ldst::ir::Target;
use ldst::optimizer::{Injection, Optimizer, Options, Rewrite, has_backend};
use ldst::programs::Recipe;
use ldst::tester::Error;

fn campaign(flags: &Flags, optimizer: Optimizer) -> Campaign {
    Campaign { seed: flags.seed, time: Some(flags.time), ..Campaign::new(Compiler::Own(optimizer)) }
}

pub fn measure_rate(flags: &Flags) -> Result {
    let campaign = Campaign { sizes: vec![Recipe::DEFAULT_SIZE], ..campaign(flags, Optimizer::default()) };
    let summary = campaign.run(|_| Ok::<_, Error>(()))?;
    let (tally, seconds) = (&summary.tally, summary.elapsed.as_secs_f64());
    println!("A campaign of {seconds:.1} s, with programs of about {} accesses", Recipe::DEFAULT_SIZE);
    println!("  programs a second          {:.0}", tally.programs as f64 / seconds);
    println!("  rewrites checked a second  {:.0}", tally.checks() as f64 / seconds);
    println!("  proved without Z3          {:.1}%", 100.0 * tally.share_without_solver());
    println!("  verdicts                   {:?}", tally.verdicts);
    println!("  findings                   {}", summary.findings);
    Ok(())
}

/// As `ldst fuzz --target` runs them, and with programs of one size.
pub fn measure_back_ends(flags: &Flags) -> Result {
    println!("{:12}{:>8}{:>20}{:>10}  verdicts", "target", "sizes", "programs a second", "findings");
    for &target in Target::ALL.iter().filter(|target| has_backend(target)) {
        let usual = Campaign {
            targets: vec![target],
            max_findings: usize::MAX,
            ..campaign(flags, Optimizer::default()).with_back_ends()
        };
        for (name, sizes) in [("usual", usual.sizes.clone()), ("16", vec![Recipe::DEFAULT_SIZE])] {
            let summary = Campaign { sizes, ..usual.clone() }.run(|_| Ok::<_, Error>(()))?;
            let rate = summary.tally.programs as f64 / summary.elapsed.as_secs_f64();
            println!("{:12}{name:>8}{rate:>20.0}{:>10}  {:?}", target.name, summary.findings, summary.tally.verdicts);
        }
    }
    Ok(())
}

pub fn measure_guards(flags: &Flags, is_wanted: fn(&Rewrite) -> bool) -> Result {
    let injections = || Injection::all().filter(|injection| is_wanted(injection.rewrite));
    println!("{:52}{:>9}{:>14}  kind", "guard turned off", "found in", "instructions");
    let mut caught = Vec::new();
    for injection in injections() {
        let name = injection.to_string();
        let optimizer = Optimizer::new(Options { inject: Some(name.clone()), ..Options::default() })?;
        let mut found = None;
        let summary = campaign(flags, optimizer).run(|event| {
            if let Event::Found(finding) = event {
                found = Some((finding.record.instructions, finding.fault.case.failure.clone()));
            }
            Ok::<_, Error>(())
        })?;
        match found {
            Some((size, failure)) if failure.rewrite == Some(injection.rewrite.name) => {
                println!("{name:52}{:>7.2} s{size:>14}  {}", summary.elapsed.as_secs_f64(), failure.symptom);
                caught.push((summary.elapsed, size));
            }
            Some((_, failure)) => println!("{name:52}{:>9}  found another fault, {failure}", "missed"),
            None => println!("{name:52}{:>9}", "missed"),
        }
    }
    let [time, worst_time] = [0.5, 1.0].map(|share| percentile(caught.iter().map(|each| each.0), share));
    let [size, worst_size] = [0.5, 1.0].map(|share| percentile(caught.iter().map(|each| each.1), share));
    println!("Caught {} of {}. Times include the reduction.", caught.len(), injections().count());
    println!("Median {time:.2?} and {size} instructions; at worst {worst_time:.2?} and {worst_size} instructions.");
    Ok(())
}
