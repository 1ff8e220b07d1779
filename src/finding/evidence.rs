//! What a compiler makes of a reduced input, and why that is wrong.
//!
//! Both sides are read back from their text before they are checked, so that the lines of the story are the text's.

use crate::compiler::{Compiler, Output};
use crate::tester::{Judge, Rules, Symptom, adopt_layout};
use crate::triage::Fault;
use ldst_ir::machine::{Instruction, Listing};
use ldst_ir::{Function, Module, Processor};
use ldst_validator::scene::Scene;
use ldst_validator::{Kind, Options, Report, Subject, Verdict};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Empty for a crash or a hang.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub output: String,
    pub is_assembly: bool,
    /// The function's part of the output, counting lines from 0.
    pub output_lines: Range<usize>,
    pub story: String,
    pub scene: Scene,
    /// The story in one line. Its values are simpler than those with which the failure was found.
    #[serde(skip)]
    pub(super) reason: Option<(Kind, String)>,
}

impl Evidence {
    pub(super) fn of(rules: &Rules, fault: &Fault) -> Evidence {
        let timeout = rules.options.timeout.max(Options::default().timeout);
        let mut judge = Judge::new(&Options { explain: true, budget: None, timeout, ..rules.options.clone() });
        let is_miscompile = matches!(fault.case.failure.symptom, Symptom::Miscompile(_));
        is_miscompile.then(|| gather(&mut judge, fault)).flatten().unwrap_or_default()
    }

    fn new(output: String, is_assembly: bool, output_lines: Range<usize>, report: Report) -> Evidence {
        let (reason, story, scene) = match report.verdict {
            Verdict::Invalid(found) => (Some((found.kind, found.reason)), found.story, found.scene),
            _ => Default::default(),
        };
        Evidence { output, is_assembly, output_lines, story, scene, reason }
    }
}

fn gather(judge: &mut Judge, Fault { compiler, case, .. }: &Fault) -> Option<Evidence> {
    let (input, name) = (case.program.module.to_string(), &case.program.name);
    let output = match (compiler, &case.failure.pair) {
        (Compiler::External(external), _) => external.text(&input).ok()?,
        (Compiler::Own(_), Some(pair)) => pair[1].module.to_string(),
        (Compiler::Own(_), None) => case.failure.assembly.clone()?,
    };
    let mut source = ldst_ir::parse(&input).ok()?;
    match Output::read(output.clone()).ok()? {
        Output::Ir(module) => {
            adopt_layout(&mut source, &module);
            let target = Subject::named(&module, name)?;
            let report = judge.check(Subject::named(&source, name)?, target);
            Some(Evidence::new(output, false, lines_of(target.function), report))
        }
        Output::Assembly(text) => {
            let (listing, processor) = read_assembly(compiler, &mut source, text)?;
            let report = judge.check_assembly(Subject::named(&source, name)?, &listing, &processor);
            Some(Evidence::new(output, true, lines_in(&listing, name).unwrap_or_default(), report))
        }
    }
}

fn read_assembly(compiler: &Compiler, source: &mut Module, text: String) -> Option<(Listing, Processor)> {
    let usual = Processor::default();
    match compiler {
        Compiler::External(external) => Some((external.read_assembly(source, text).ok()?, external.processor(&usual))),
        Compiler::Own(_) => Some((ldst_ir::machine::parse(&text, source.target()).ok()?, usual)),
    }
}

/// From `define` to the closing brace.
fn lines_of(function: &Function) -> Range<usize> {
    let last = function.body().map(|(_, inst)| inst.line).fold(function.line, u32::max);
    function.line.saturating_sub(1) as usize..last as usize + 1
}

fn lines_in(listing: &Listing, function: &str) -> Option<Range<usize>> {
    let code = &listing.instructions[listing.entry(function)?..];
    let last = code.iter().take_while(|instruction| instruction.mnemonic != Instruction::END).last()?;
    Some(code[0].line as usize - 1..last.line as usize)
}
