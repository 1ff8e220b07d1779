//! Faults that show only late in a loop, planted in the pairs that induction proves.

mod common;

use ldst::ir::{self, BinaryOp, BlockId, ConstantKind, Flags, Function, Inst, InstId, IntPredicate, Module, Op};
use ldst::ir::{Processor, Type, Value};
use ldst::validator::{Budget, Options, Subject, Validator, Verdict};
use std::time::Duration;

const LATE_ITERATIONS: [i128; 3] = [100, 4_097, 1 << 30];

/// Changes one instruction of a loop of one block, in one iteration.
struct Mutant {
    function: Function,
    block: BlockId,
    position: usize,
}

impl Mutant {
    fn insert(&mut self, ty: Type, op: Op) -> Value {
        let id = self.function.add(Inst::new(ty, op));
        self.function[self.block].insts.insert(self.position, id);
        self.position += 1;
        Value::Inst(id)
    }

    /// Adds a counter, and a test of it before the instruction.
    fn is_iteration(&mut self, number: i128) -> Value {
        let (flags, word) = (Flags::empty(), Type::Int(64));
        let phi = self.function.add(Inst::new(word.clone(), Op::Unreachable));
        self.function[self.block].insts.insert(0, phi);
        self.position += 1;
        let next =
            self.insert(word, Op::Binary { op: BinaryOp::Add, flags, lhs: Value::Inst(phi), rhs: Value::int(64, 1) });
        let edge = |&from: &BlockId| (if from == self.block { next.clone() } else { Value::int(64, 0) }, from);
        let incoming = ir::Cfg::new(&self.function).predecessors(self.block).iter().map(edge).collect();
        self.function[phi].op = Op::Phi { flags, incoming };
        let (predicate, lhs, rhs) = (IntPredicate::Eq, Value::Inst(phi), Value::int(64, number));
        self.insert(Type::BOOL, Op::ICmp { predicate, flags, lhs, rhs })
    }

    /// Something else of the same type.
    fn other_than(&mut self, value: &Value) -> Value {
        let (ty, flags) = (self.function.type_of(value).clone(), Flags::empty());
        let op = match &ty {
            Type::Ptr(_) => {
                Op::Gep { flags, element: Type::Int(32), base: value.clone(), indices: vec![Value::int(64, -1)] }
            }
            Type::Int(bits) => Op::Binary { op: BinaryOp::Xor, flags, lhs: value.clone(), rhs: Value::int(*bits, 1) },
            _ => return Value::constant(ty, ConstantKind::Zero),
        };
        self.insert(ty, op)
    }
}

/// The function with one operand of a load, a store or a branch wrong in one iteration.
fn mutate(function: &Function, (block, id, operand): (BlockId, InstId, usize), iteration: i128) -> Function {
    let position = function[block].insts.iter().position(|&other| other == id).unwrap();
    let (mut mutant, mut op, mut index) =
        (Mutant { function: function.clone(), block, position }, function[id].op.clone(), 0);
    let condition = mutant.is_iteration(iteration);
    op.for_each_operand_mut(|value| {
        if index == operand {
            let (then, otherwise, condition) = (mutant.other_than(value), value.clone(), condition.clone());
            let ty = mutant.function.type_of(value).clone();
            *value = mutant.insert(ty, Op::Select { flags: Flags::empty(), condition, then, otherwise });
        }
        index += 1;
    });
    mutant.function[id].op = op;
    mutant.function
}

/// The latest iteration that a loop's phis surely let it reach.
fn latest(function: &Function, block: BlockId) -> i128 {
    let phis = function[block].insts.iter().map(|&id| &function[id]).filter(|inst| matches!(inst.op, Op::Phi { .. }));
    let widths = phis.filter_map(|phi| if let Type::Int(bits @ 16..) = phi.ty { Some(bits) } else { None });
    1 << (widths.min().unwrap_or(64) - 6)
}

/// A block whose name starts with `tail` runs only a few times, so it has none.
fn sites(function: &Function) -> Vec<(BlockId, InstId, usize)> {
    let loops = function.block_ids().filter(|&block| function.terminator(block).unwrap().successors().contains(&block));
    let loops = loops.filter(|&block| !function[block].name.as_ref().is_some_and(|name| name.starts_with("tail")));
    let operands = |id: InstId| match function[id].op {
        Op::Store { .. } => 2,
        Op::Load { .. } | Op::CondBr { .. } => 1,
        _ => 0,
    };
    let of_block = |block: BlockId| {
        function[block].insts.iter().flat_map(move |&id| (0..operands(id)).map(move |operand| (block, id, operand)))
    };
    loops.flat_map(of_block).collect()
}

fn validator() -> Validator {
    let (timeout, budget) = (Duration::from_secs(120), Some(Budget { paths: 1000, solver_steps: 2_000_000 }));
    Validator::new(Options { timeout, budget, unroll: 0, explain: false, ..Options::default() })
}

fn is_valid(module: &Module, target: &Function) -> bool {
    ir::verify_function(module, target).unwrap();
    let [source, target] = [&module.functions["src"], target].map(|function| Subject { module, function });
    matches!(validator().check(source, target).unwrap().verdict, Verdict::Valid { .. })
}

#[test]
fn a_fault_in_one_late_iteration_is_never_valid() {
    let mut iterations = LATE_ITERATIONS.into_iter().cycle();
    let mut mutants = 0;
    for path in common::modules_under("corpus/rules/loops") {
        let text = std::fs::read_to_string(&path).unwrap();
        if !text.starts_with("; expect: valid") {
            continue;
        }
        let module = ir::parse(&text).unwrap();
        let target = &module.functions["tgt"];
        let sites = sites(target);
        // The counter alone changes nothing, so what follows fails for its fault and not for want of effort.
        let (block, id, _) = sites[0];
        assert!(is_valid(&module, &mutate(target, (block, id, usize::MAX), 100)), "{}", path.display());
        for (site, iteration) in sites.into_iter().zip(&mut iterations) {
            let mutant = mutate(target, site, iteration.min(latest(target, site.0)));
            assert!(!is_valid(&module, &mutant), "{}:\n{}", path.display(), module.display_function(&mutant));
            mutants += 1;
        }
    }
    assert!(mutants >= 25, "only {mutants} mutants");
}

/// How to make something happen in one iteration of a target's `loop.s` in the corpus.
struct Code {
    target: &'static str,
    /// What stands before the loop's label, and after it: a spare register counts down from `LATE`.
    counter: [&'static str; 2],
    faults: &'static [&'static str],
}

const CODE: &[Code] = &[
    Code {
        target: "x86_64",
        counter: ["movq $LATE, %r11", "decq %r11\njne .Lusual\nFAULT\n.Lusual:"],
        faults: &[
            "incl %eax",
            "incq %rcx",
            "btsq $32, %rcx",
            "addq $4, %rdi",
            "decl %edx",
            "xorl %ebx, %ebx",
            "movq $0, (%rsp)",
            "movl $0, -4(%rsi,%rcx,4)",
            "retq",
        ],
    },
    Code {
        target: "aarch64",
        counter: ["mov x11, #LATE", "subs x11, x11, #1\nb.ne .Lusual\nFAULT\n.Lusual:"],
        faults: &[
            "mov w8, wzr",
            "sub w9, w9, #1",
            "add x1, x1, #4",
            "mov x30, xzr",
            "fmov d8, x0",
            "ldr w10, [x0, #-4]",
        ],
    },
    Code {
        target: "riscv64",
        counter: ["li t0, LATE", "addi t0, t0, -1\nbnez t0, .Lusual\nFAULT\n.Lusual:"],
        faults: &["li a2, 0", "addi a0, a0, -4", "addi a3, a3, 4", "addi sp, sp, -16", "sw zero, 0(a0)"],
    },
    Code {
        target: "nvptx",
        counter: [
            "mov.b64 %rd3, LATE;",
            "add.s64 %rd3, %rd3, -1;\nsetp.ne.s64 %p2, %rd3, 0;\n@%p2 bra $Lusual;\nFAULT\n$Lusual:",
        ],
        faults: &["mov.b32 %r4, 0;", "mov.b32 %r1, 0;", "add.s64 %rd2, %rd2, -4;"],
    },
];

#[test]
fn a_fault_in_one_late_iteration_of_assembly_is_never_valid() {
    for Code { target, counter: [before, after], faults } in CODE {
        let read = |end| std::fs::read_to_string(format!("corpus/assembly/{target}/loop.{end}")).unwrap();
        let (module, assembly) = (ir::parse(&read("ll")).unwrap(), read("s"));
        let label = assembly.lines().find(|line| line.ends_with("Lloop:")).unwrap();
        let verdict = |fault: &str, iteration: i128| {
            let planted = format!("{before}\n{label}\n{after}").replace("LATE", &iteration.to_string());
            let text = assembly.replace(label, &planted.replace("FAULT", fault));
            let listing = ir::machine::parse(&text, module.target()).unwrap();
            let source = Subject { module: &module, function: &module.functions["f"] };
            validator().check_assembly(source, &listing, &Processor::default()).unwrap().verdict
        };
        assert!(matches!(verdict("", 100), Verdict::Valid { .. }), "{target}");
        for (fault, iteration) in faults.iter().zip(LATE_ITERATIONS.into_iter().cycle()) {
            let found = verdict(fault, iteration);
            assert!(
                !matches!(found, Verdict::Valid { .. } | Verdict::Unsupported(_)),
                "{target}: {fault}: {}",
                found.name()
            );
        }
    }
}
