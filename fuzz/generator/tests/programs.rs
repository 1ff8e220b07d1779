//! What every generated program guarantees. The tests that need LLVM's tools pass over any that is not installed.

use ldst_generator::{Config, Dialect, Features, Unstructured, closed_from_seed, from_seed, generate, generate_closed};
use ldst_ir::{Module, Op, Target};
use quickcheck::{Gen, QuickCheck};
use std::io::Write;
use std::process::{Command, Output, Stdio};

fn config(seed: u64) -> Config {
    let dialect = [Dialect::Functions, Dialect::IrOnly, Dialect::Shaders][seed as usize % 3];
    Config { dialect, ..Config::new(Target::ALL[seed as usize % Target::ALL.len()]) }
}

fn programs(count: u64, excluded: Features) -> impl Iterator<Item = Module> {
    (0..count).map(move |seed| from_seed(seed, &config(seed).without(excluded)))
}

fn all_text(modules: impl Iterator<Item = Module>) -> String {
    modules.map(|module| module.to_string()).collect()
}

fn survives_printing(module: &Module) -> bool {
    let text = module.to_string();
    ldst_ir::verify(module).is_ok() && ldst_ir::parse(&text).is_ok_and(|again| again.to_string() == text)
}

/// `None` if the tool is not installed.
fn run(tool: &str, module: &Module) -> Option<Output> {
    let mut child =
        Command::new(tool).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().ok()?;
    child.stdin.take()?.write_all(module.to_string().as_bytes()).unwrap();
    Some(child.wait_with_output().unwrap())
}

#[test]
fn any_bytes_give_a_well_formed_program() {
    fn property(bytes: Vec<u8>, target: u8) -> bool {
        let config = Config { features: Features::all(), ..config(target.into()) };
        survives_printing(&generate(&mut Unstructured::new(&bytes), &config))
            && survives_printing(&generate_closed(&mut Unstructured::new(&bytes), 16))
    }
    assert!(property(Vec::new(), 0) && property(vec![u8::MAX; 2000], 0));
    QuickCheck::new().rng(Gen::from_size_and_seed(600, 1)).tests(500).quickcheck(property as fn(_, _) -> bool);
}

#[test]
fn a_seed_always_gives_the_same_program() {
    insta::assert_snapshot!(from_seed(1, &Config { size: 6, ..Config::default() }));
}

#[test]
fn size_is_about_the_number_of_accesses() {
    for size in [8, 16, 128] {
        let accesses = |seed| {
            let module = from_seed(seed, &Config { size, ..config(seed) });
            module.functions["f"]
                .body()
                .filter(|(_, inst)| matches!(inst.op, Op::Load { .. } | Op::Store { .. }))
                .count()
        };
        let mean = (0..100).map(accesses).sum::<usize>() / 100;
        assert!((size * 3 / 4..=size * 3 / 2).contains(&mean), "{mean} accesses for size {size}");
    }
}

#[test]
fn features_appear_unless_they_are_excluded() {
    let signs: &[(Features, &[&str])] = &[
        (Features::ORDERING, &[" atomic ", "atomicrmw", "cmpxchg", "fence", "syncscope", "barrier", " volatile "]),
        (Features::UNDEF, &[" undef", " poison", "!range", "!nonnull"]),
        (Features::CALLS, &["callee", "emit.vertex"]),
        (Features::BRANCHES, &["br i1", "switch", "phi ptr"]),
        (Features::LOCALS, &["alloca", "lifetime.end"]),
        (Features::HEAP, &["@malloc", "@free"]),
        (Features::BLOCK_OPERATIONS, &["memset", "memcpy", "memmove"]),
        (Features::MASKED, &["masked.load", "masked.store"]),
        (Features::TBAA | Features::SCOPES, &["!tbaa", "!alias.scope", "!noalias"]),
        (Features::KERNELS, &["amdgpu_kernel", "ptx_kernel"]),
        (Features::DESCRIPTORS, &["raw.buffer.store", "struct.tbuffer.load", "s.buffer.load", "image.load"]),
        (Features::MACHINE, &["workitem.id", "sreg.tid"]),
        (Features::LOAD_PROMISES, &["!invariant.load", "!noundef"]),
        (Features::ADDRESS_SPACES, &["addrspace(3)", "addrspace(64)", "addrspace(65)", "addrspacecast"]),
    ];
    let everything = all_text(programs(2100, Features::empty()));
    for (excluded, signs) in signs {
        let rest = all_text(programs(300, *excluded));
        for sign in *signs {
            assert!(everything.contains(sign), "no program has `{sign}`");
            assert!(!rest.contains(sign), "`{sign}` appears without {excluded:?}");
        }
    }
}

#[test]
fn llvm_reads_the_programs() {
    for tool in (15..=22).map(|version| format!("llvm-as-{version}")) {
        for module in programs(21, Features::empty()).chain((0..4).map(|seed| closed_from_seed(seed, 24))) {
            let Some(output) = run(&tool, &module) else { break };
            assert!(output.status.success(), "{tool}: {}\n{module}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn loops_are_well_formed_and_appear_in_their_dialect_alone() {
    let has_loop = |module: &Module| {
        let (function, cfg) = (&module.functions["f"], ldst_ir::Cfg::new(&module.functions["f"]));
        function.block_ids().any(|block| cfg.predecessors(block).iter().any(|&from| cfg.dominates(block, from)))
    };
    for seed in 0..500 {
        let module = from_seed(seed, &Config { dialect: Dialect::Loops, size: 4, ..config(seed) });
        assert!(survives_printing(&module) && has_loop(&module), "{module}");
        assert!(!has_loop(&from_seed(seed, &config(seed))), "seed {seed}");
    }
}
