//! Generated programs, by seed.

use ldst_generator::Config;
pub use ldst_generator::Dialect;
pub use ldst_ir::Processor;
use ldst_ir::{Module, Name, OnClash, Target};

/// A function to be compiled, and the module that defines it.
#[derive(Clone, Debug)]
pub struct Program {
    pub module: Module,
    pub name: Name,
}

impl Program {
    /// The module's last definition.
    pub fn new(module: Module) -> Program {
        let name = module.definitions().last().expect("a program has a function").name.clone();
        Program { module, name }
    }

    pub fn function(&self) -> &ldst_ir::Function {
        &self.module.functions[&self.name]
    }

    /// In the whole module.
    pub fn instructions(&self) -> usize {
        self.module.definitions().flat_map(|function| function.body()).count()
    }
}

/// Everything but the seed that decides what is generated.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub target: &'static Target,
    /// About how many accesses to memory a program has.
    pub size: usize,
    pub processor: Processor,
    pub dialect: Dialect,
}

impl Recipe {
    pub const DEFAULT_SIZE: usize = 16;

    pub fn new(target: &'static Target) -> Recipe {
        Recipe { target, size: Recipe::DEFAULT_SIZE, processor: Processor::default(), dialect: Dialect::default() }
    }

    pub fn config(&self) -> Config {
        let cpu = self.processor.cpu.as_deref().unwrap_or_default().into();
        Config { size: self.size, dialect: self.dialect, cpu, ..Config::new(self.target) }
    }

    pub fn program(&self, seed: u64) -> Program {
        let mut module = ldst_generator::from_seed(seed, &self.config());
        self.processor.mark(&mut module);
        Program::new(module)
    }

    /// The command that prints the program of this seed.
    pub fn command(&self, seed: u64) -> String {
        let dialect = (self.dialect != Dialect::default()).then(|| self.dialect.to_string());
        let flags = [("cpu", &self.processor.cpu), ("features", &self.processor.features), ("dialect", &dialect)];
        let flags = flags.iter().filter_map(|(flag, value)| Some(format!(" --{flag}={}", value.as_ref()?)));
        format!(
            "ldst gen --seed {seed} --target {} --size {}{}",
            self.target.name,
            self.size,
            flags.collect::<String>()
        )
    }

    /// One module of the programs of all these seeds, each under its [`batch_name`]. They share no variable.
    pub fn batch(&self, seeds: impl IntoIterator<Item = u64>) -> Module {
        let mut batch = self.target.empty_module();
        for seed in seeds {
            let program = self.program(seed);
            batch.triple.clone_from(&program.module.triple);
            let mut function = batch.import(&program.module, program.function(), OnClash::Rename);
            function.name = batch_name(seed);
            batch.functions.insert(function.name.clone(), function);
        }
        batch
    }
}

pub fn batch_name(seed: u64) -> Name {
    format!("seed_{seed}").into()
}
