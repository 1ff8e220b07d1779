//! A failure as a file of IR that `ldst check` reproduces.
//!
//! A miscompile is written as `@src` and `@tgt`, so that it needs no compiler. Anything else, and a pair whose sides
//! disagree about a global, is written as the compiler's input. Comments at the top say what it is; a pair starts with
//! the `; expect:` line of a test case.

use crate::Compiler;
use crate::programs::Program;
use crate::reduce::Case;
use crate::tester::{Symptom, Tester};
use ldst_ir::{Function, Module, OnClash};
use ldst_validator::{Ignored, Options, Subject};

/// Raised when the meaning of a stored finding changes.
pub const FORMAT: u32 = 1;

const FORMAT_PREFIX: &str = "; ldst finding, format ";

#[derive(Clone, Debug)]
pub struct Finding {
    pub case: Case,
    /// A file name that no other finding of the campaign has.
    pub name: String,
    pub text: String,
    /// Of the source.
    pub instructions: usize,
}

/// The format of a stored finding, or `None` for any other text.
pub fn format_of(text: &str) -> Option<u32> {
    text.lines().take(2).find_map(|line| line.strip_prefix(FORMAT_PREFIX)?.trim().parse().ok())
}

impl Finding {
    /// `origin` is the command that generates the program before its reduction.
    pub fn new(tester: &mut Tester, compiler: &Compiler, case: Case, seed: u64, origin: &str) -> Finding {
        let failure = &case.failure;
        let words = failure.rewrite.map(str::to_owned).into_iter().chain([failure.symptom.to_string()]);
        let name = format!("{}-{seed}.ll", words.collect::<Vec<_>>().join("-"));
        let mut command = vec![format!("ldst check {name}")];
        command.extend(flags(&tester.rules().options));
        let mut lines = vec![format!("{FORMAT_PREFIX}{FORMAT}"), format!("; {failure}")];
        let pair = failure.pair.as_ref().and_then(|pair| faithful_pair(tester, pair, failure.symptom));
        match (&pair, compiler) {
            (Some(_), _) => lines.insert(0, format!("; expect: invalid {}", failure.symptom)),
            (None, Compiler::Own(_)) if tester.checks_assembly => {
                command[0] = format!("ldst opt --validate --emit asm {name}")
            }
            (None, Compiler::Own(_)) => command[0] = format!("ldst opt --validate {name}"),
            (None, Compiler::External(_)) => {}
        }
        let compiler = compiler.to_string().replace('\n', " ");
        command.extend(Some(compiler.clone()).filter(|flag| pair.is_none() && !flag.is_empty()));
        lines.push(format!("; compiler: {}", if compiler.is_empty() { "ldst" } else { &compiler }));
        lines.push(format!("; reduced from: {origin}"));
        lines.push(format!("; reproduce: {}", command.join(" ")));
        let module = pair.as_ref().unwrap_or(&case.program.module);
        let instructions =
            pair.as_ref().map_or(case.program.instructions(), |pair| pair.functions["src"].body().count());
        Finding { text: format!("{}\n\n{module}", lines.join("\n")), name, instructions, case }
    }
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
