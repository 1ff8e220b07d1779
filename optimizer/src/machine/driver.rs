//! Compiles one function: lowering, the target's rewrites one edit at a time, selection, allocation and printing.
//!
//! For an observer that wants steps, the code after each is selected and printed with its virtual registers.

use super::rewrites::{Cx, simplify};
use super::{At, Backend, Code, File, Gate, Linear, Lowered, Machine, Pass, Writer, allocate, lower, select};
use crate::{Observer, Optimizer, Refusal, Rewrite};
use ldst_ir::{Function, InstId, Module, Name};
use std::cell::Cell;

/// The name of the step from the IR to the first machine code.
pub const SELECTION: &str = "select";
/// The name of the steps that spill, and of the last, which gives registers their places.
pub const ALLOCATION: &str = "allocate";

/// A wide access is built up by doubling, with a sweep for each.
const MOST_SWEEPS: usize = 6;

/// Something that a back end does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    #[error("there is no back end for {0}; name a target with a triple or with --target")]
    Target(String),
    #[error("{place}the {target} back end does not support {construct}")]
    Construct { target: &'static str, place: String, construct: String },
}

/// The assembly of one function.
#[derive(Clone, Debug)]
pub struct Compiled {
    name: Name,
    pub(crate) text: String,
    pub(crate) entry: String,
    symbols: Vec<Name>,
    /// Some edit went past the guard that is turned off.
    pub is_planted: bool,
}

/// The machine code after one step.
pub struct MachineStep<'a> {
    /// A rewrite's name, [`SELECTION`] or [`ALLOCATION`].
    pub name: &'static str,
    pub module: &'a Module,
    /// The IR that selection started from.
    pub function: &'a Function,
    /// A whole file. Before the last step its registers are virtual, and numbered from 1000.
    pub listing: &'a str,
}

fn backend_of(module: &Module) -> Result<&'static Backend, Unsupported> {
    let name = || module.triple.as_ref().map_or("a module without a triple".into(), |triple| format!("`{triple}`"));
    let backend = crate::target::backend(module.target()).ok_or_else(|| Unsupported::Target(name()))?;
    let (triple, usual) = (module.triple.as_deref().unwrap_or_default(), module.target().empty_module().layout);
    let is_foreign = ["apple", "darwin", "windows"].iter().any(|system| triple.contains(system));
    let spaces =
        [0, usual.alloca_space()].into_iter().chain(module.target().spaces.iter().map(|space| space.number).take(6));
    let differs = { spaces }.any(|space| usual.pointer_bits(space) != module.layout.pointer_bits(space))
        || (usual.big_endian(), usual.alloca_space()) != (module.layout.big_endian(), module.layout.alloca_space());
    if is_foreign || differs {
        return Err(refusal(module, None, None, format!("{} with the data layout `{}`", name(), module.layout)));
    }
    Ok(backend)
}

fn refusal(module: &Module, function: Option<&Function>, inst: Option<InstId>, construct: String) -> Unsupported {
    let place = function.map(|function| match inst.map_or(function.line, |inst| function[inst].line) {
        0 => format!("@{}: ", function.name),
        line => format!("@{}, line {line}: ", function.name),
    });
    Unsupported::Construct { target: module.target().name, place: place.unwrap_or_default(), construct }
}

/// A file of these functions that defines all the variables of their module.
pub fn assemble(module: &Module, functions: &[Compiled]) -> Result<String, Unsupported> {
    let is_special = |name: &&Name| name.starts_with("llvm.") && !name.ends_with("used");
    let odd = module
        .aliases
        .keys()
        .chain(module.globals.keys().filter(is_special))
        .next()
        .map(|name| format!("the symbol @{name}"));
    if let Some(construct) = odd.or(module.assembly.first().map(|_| "`module asm`".into())) {
        return Err(refusal(module, None, None, construct));
    }
    let variables = module.globals.keys().filter(|name| !name.starts_with("llvm."));
    file(module, functions, variables)
}

fn file<'a>(
    module: &'a Module,
    compiled: &'a [Compiled],
    variables: impl Iterator<Item = &'a Name>,
) -> Result<String, Unsupported> {
    let mut seen = rustc_hash::FxHashSet::default();
    let symbols: Vec<&Name> =
        variables.chain(compiled.iter().flat_map(|each| &each.symbols)).filter(|name| seen.insert(*name)).collect();
    let functions: Vec<_> = compiled.iter().map(|each| (&module.functions[&each.name], each)).collect();
    (backend_of(module)?.file)(&File { module, functions: &functions, symbols: &symbols })
        .map_err(|construct| refusal(module, None, None, construct))
}

impl Compiled {
    /// A file of this function alone, with the variables that it names.
    pub fn listing(&self, module: &Module) -> Result<String, Unsupported> {
        file(module, std::slice::from_ref(self), [].into_iter())
    }
}

impl Optimizer {
    /// Compiles a definition of the module, as it is. An observer that ends the run only stops the rewrites.
    pub fn compile(
        &self,
        module: &Module,
        function: &Function,
        observer: &mut dyn Observer,
    ) -> Result<Compiled, Unsupported> {
        let backend = backend_of(module)?;
        let refuse = |inst, construct| refusal(module, Some(function), inst, construct);
        let machine = (backend.machine)(module, function).map_err(|construct| refuse(None, construct))?;
        let code = lower(module, function, &*machine).map_err(|(construct, inst)| refuse(inst, construct))?;
        let gate = Gate {
            enabled: self.rewrites(),
            injection: self.injection(),
            refusals: observer.wants_refusals().then(Default::default),
            passed_injection: Cell::new(false),
        };
        let run =
            Run { module, function, machine: &*machine, gate: &gate, observer, is_stopped: false, is_planted: false };
        run.compile(backend, code).map_err(|construct| refuse(None, construct))
    }
}

struct Run<'a> {
    module: &'a Module,
    function: &'a Function,
    machine: &'a dyn Machine,
    gate: &'a Gate<'a>,
    observer: &'a mut dyn Observer,
    is_stopped: bool,
    is_planted: bool,
}

impl Run<'_> {
    fn compile(mut self, backend: &Backend, mut code: Code) -> Lowered<Compiled> {
        let (machine, gate) = (self.machine, self.gate);
        self.show(SELECTION, || select(code.clone(), machine));
        for pass in backend.passes.iter().filter(|pass| gate.runs(&pass.rewrite)) {
            let sweeps = (0..MOST_SWEEPS).take_while(|_| self.sweep(pass, &mut code)).count();
            if sweeps > 0 && pass.redefines_loads {
                simplify(&mut code, machine);
            }
        }
        let mut code = select(code, machine);
        gate.passed_injection.set(false);
        if !machine.traits().registers.is_empty() {
            allocate::allocate(&mut code, machine, gate, &mut |code, rewrite| {
                self.edited(rewrite);
                self.show(rewrite.map_or(ALLOCATION, |rewrite| rewrite.name), || code.clone());
            })?;
        }
        self.report_refusals();
        let compiled = self.print(&code)?;
        self.tell(ALLOCATION, &compiled, "");
        Ok(compiled)
    }

    /// Whether it changed anything.
    fn sweep(&mut self, pass: &'static Pass, code: &mut Code) -> bool {
        let (machine, mut has_changed) = (self.machine, false);
        let mut cx = Cx::new(code, machine, self.module.target(), self.gate, &pass.rewrite);
        for block in 0..cx.code.blocks.len() {
            let mut at = At { block, index: 0 };
            while at.index < cx.code.blocks[block].insts.len() && !self.is_stopped {
                self.gate.passed_injection.set(false);
                if cx.attempt(pass, at).is_none() {
                    at.index += 1;
                    continue;
                }
                has_changed = true;
                self.edited(Some(&pass.rewrite));
                self.show(pass.rewrite.name, || select(cx.code.clone(), machine));
            }
        }
        if has_changed {
            code.remove_dead();
        }
        has_changed
    }

    fn edited(&mut self, rewrite: Option<&'static Rewrite>) {
        self.is_planted |= self.gate.passed_injection.get();
        self.is_stopped |= rewrite.is_some_and(|rewrite| self.observer.fired(rewrite).is_break());
    }

    fn print(&self, code: &Linear) -> Lowered<Compiled> {
        let mut out = Writer::new(self.module.functions.get_index_of(&self.function.name).unwrap_or(0), code);
        self.machine.print(code, &mut out)?;
        Ok(Compiled {
            name: self.function.name.clone(),
            text: out.text,
            entry: out.entry,
            symbols: code.symbols.clone(),
            is_planted: self.is_planted,
        })
    }

    fn is_watched(&self) -> bool {
        !self.is_stopped && self.observer.wants_machine_steps()
    }

    /// What cannot be printed now cannot be printed at the end either, and is reported then.
    fn show(&mut self, name: &'static str, code: impl FnOnce() -> Linear) {
        if self.is_watched() {
            let (mut code, is_allocated) = (code(), self.machine.traits().registers.is_empty());
            if !is_allocated {
                allocate::spread_out(&mut code);
            }
            if let Ok(compiled) = self.print(&code) {
                self.tell(name, &compiled, if is_allocated { "" } else { "\t.ldst_virtual_registers\n" });
            }
        }
    }

    fn tell(&mut self, name: &'static str, compiled: &Compiled, heading: &str) {
        if let Some(Ok(listing)) = self.is_watched().then(|| compiled.listing(self.module)) {
            let step = MachineStep {
                name,
                module: self.module,
                function: self.function,
                listing: &(heading.to_owned() + &listing),
            };
            self.is_stopped = self.observer.machine_step(&step).is_break();
        }
    }

    fn report_refusals(&mut self) {
        let mut seen = rustc_hash::FxHashSet::default();
        for (rewrite, guard, inst) in self.gate.refusals.iter().flat_map(|refusals| refusals.take()) {
            if seen.insert((rewrite.name, guard, inst)) {
                self.observer.refusal(&Refusal { rewrite, guard, module: self.module, function: self.function, inst });
            }
        }
    }
}
