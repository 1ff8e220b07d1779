//! Runs a compiler on the input of a stored finding again.

use crate::compiler::{Compiler, External, Limits};
use crate::finding::Record;
use crate::programs::Program;
use crate::tester::{Error, Failure, Outcome, Tester};
use ldst_optimizer::{Optimizer, Options};

/// The compiler that a finding names. The error says why there is none.
pub fn compiler_of(record: &Record, limits: Limits) -> Result<Compiler, String> {
    let own = |inject| Optimizer::new(Options { inject, ..Options::default() }).map_err(|error| error.to_string());
    match shlex::split(&record.compiler).as_deref() {
        Some([]) => own(None).map(Compiler::Own),
        Some([flag, guard]) if flag == "--inject" => own(Some(guard.clone())).map(Compiler::Own),
        Some([flag, command]) if flag == "--with" => {
            Ok(Compiler::External(External { command: command.clone(), limits }))
        }
        _ => Err(format!("`{}` names no compiler", record.compiler)),
    }
}

/// If the finding is of one pass alone, only that pass of the compiler runs.
pub fn replay(tester: &mut Tester, compiler: &Compiler, record: &Record) -> Result<Outcome<Failure>, Error> {
    let is_same_sort = record.compiler.starts_with("--with") == matches!(compiler, Compiler::External(_));
    let passes = record.passes.as_deref().filter(|_| is_same_sort);
    let program = ldst_ir::parse(&record.input).ok().and_then(|module| Program::named(module, &record.function));
    let (Some(program), compiler) = (program, compiler.with_passes(passes)) else {
        return Ok(Outcome::Undecided);
    };
    tester.checks_assembly = record.runs_back_end;
    tester.try_outcome(|tester| tester.test(&compiler, &program))
}
