//! A fault as it is stored: a file of IR that `ldst check` reproduces, and a [`Record`] beside it for reports.
//!
//! A miscompile is written as `@src` and `@tgt`, so that it needs no compiler. Anything else, and a pair whose sides
//! disagree about a global, is written as the compiler's input. Comments at the top say what it is; a pair starts with
//! the `; expect:` line of a test case.

mod evidence;
mod record;
mod signature;
pub mod store;

pub use evidence::Evidence;
pub use record::{FORMAT, Record, format_of};
pub use signature::{Known, Signature};

use crate::Compiler;
use crate::programs::Program;
use crate::tester::{Symptom, Tester};
use crate::triage::Fault;
use ldst_ir::{Function, Module, OnClash};
use ldst_validator::{Ignored, Options, Subject};

const LONGEST_LABEL: usize = 60;

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub record: Record,
    /// The file of IR.
    pub text: String,
}

/// Where a failure was first seen.
pub struct Origin<'a> {
    /// For the name of the file: a seed, or a function.
    pub label: String,
    /// Such as the command that generates the program.
    pub text: String,
    pub compiler: &'a Compiler,
}

impl Origin<'_> {
    /// Safe in a file's name, and different for each origin.
    fn id(&self) -> String {
        let label = self.label.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(LONGEST_LABEL);
        let hash = store::stable_hash(&format!("{} {}", self.text, self.compiler));
        format!("{}-{:06x}", label.collect::<String>(), hash % 0xff_fffd)
    }
}

impl Finding {
    /// Compiles and checks the case once more, to explain it.
    pub fn new(tester: &mut Tester, fault: Fault, origin: &Origin) -> Finding {
        let failure = &fault.case.failure;
        let pair = failure.pair.as_ref().and_then(|pair| faithful_pair(tester, pair, failure.symptom));
        let (evidence, version) = (Evidence::of(tester.rules(), &fault), fault.compiler.version());
        let told = evidence.reason.clone().filter(|(kind, _)| failure.symptom == Symptom::Miscompile(*kind));
        let reason = told.map_or_else(|| failure.reason.clone(), |(_, reason)| reason);
        let record = Record { evidence, version, reason, ..Record::new(&fault, origin, tester.checks_assembly) };
        Finding { text: text(&record, &fault, pair.as_ref(), &tester.rules().options), record, fault }
    }

    /// Runs nothing.
    pub fn unexplained(tester: &Tester, fault: Fault, origin: &Origin) -> Finding {
        let record = Record::new(&fault, origin, tester.checks_assembly);
        Finding { text: text(&record, &fault, None, &tester.rules().options), record, fault }
    }
}

fn text(record: &Record, fault: &Fault, pair: Option<&Module>, options: &Options) -> String {
    let verb = match (pair, &fault.compiler) {
        (None, Compiler::Own(_)) if record.runs_back_end => "opt --validate --emit asm",
        (None, Compiler::Own(_)) => "opt --validate",
        _ => "check",
    };
    let mut command = vec![format!("ldst {verb} {}", record.name)];
    command.extend(flags(options));
    command.extend(Some(record.compiler.clone()).filter(|flag| pair.is_none() && !flag.is_empty()));
    let expectation = pair.map(|_| format!("; expect: invalid {}\n", record.kind)).unwrap_or_default();
    format!("{expectation}{}\n{}", record.header(&command.join(" ")), pair.unwrap_or(&fault.case.program.module))
}

/// The flags that a check needs to come to the same verdict.
fn flags(options: &Options) -> Vec<String> {
    let ignored = Ignored::iter_names(&options.ignore).map(|(name, _)| format!("--ignore {}", name.to_lowercase()));
    ignored
        .chain((options.unroll != Options::default().unroll).then(|| format!("--unroll {}", options.unroll)))
        .collect()
}

/// Both sides in one module, with the globals of whichever side keeps the failure as it is.
fn faithful_pair(tester: &mut Tester, [source, target]: &[Program; 2], symptom: Symptom) -> Option<Module> {
    let orders = [[(source, "src"), (target, "tgt")], [(target, "tgt"), (source, "src")]];
    orders.into_iter().filter_map(|sides| ldst_ir::parse(&join(sides).to_string()).ok()).find(|module| {
        let side = |name: &str| Subject { module, function: &module.functions[name] };
        tester.judge(side("src"), side("tgt")).is_some_and(|failure| failure.symptom == symptom)
    })
}

fn join(sides: [(&Program, &str); 2]) -> Module {
    let Module { triple, layout, .. } = &sides[0].0.module;
    let mut module = Module { triple: triple.clone(), layout: layout.clone(), ..Module::default() };
    let mut functions = sides.map(|(side, name)| Function {
        name: name.into(),
        ..module.import(&side.module, side.function(), OnClash::Share)
    });
    functions.sort_by(|a, b| a.name.cmp(&b.name));
    module.functions.extend(functions.map(|function| (function.name.clone(), function)));
    module
}
