//! Faults that show only late in a loop, planted in the pairs that induction proves.

mod common;

use ldst::ir::{self, BinaryOp, BlockId, ConstantKind, Flags, Function, Inst, InstId, IntPredicate, Module, Op};
use ldst::ir::{Type, Value};
use ldst::validator::{Budget, Options, Subject, Validator, Verdict};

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

fn sites(function: &Function) -> Vec<(BlockId, InstId, usize)> {
    let loops = function.block_ids().filter(|&block| function.terminator(block).unwrap().successors().contains(&block));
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

fn is_valid(module: &Module, target: &Function) -> bool {
    ir::verify_function(module, target).unwrap();
    let budget = Some(Budget { paths: 1000, solver_steps: 2_000_000 });
    let options = Options {
        timeout: std::time::Duration::from_secs(120),
        budget,
        unroll: 0,
        explain: false,
        ..Options::default()
    };
    let [source, target] = [&module.functions["src"], target].map(|function| Subject { module, function });
    matches!(Validator::new(options).check(source, target).unwrap().verdict, Verdict::Valid { .. })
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
            let mutant = mutate(target, site, iteration);
            assert!(!is_valid(&module, &mutant), "{}:\n{}", path.display(), module.display_function(&mutant));
            mutants += 1;
        }
    }
    assert!(mutants >= 25, "only {mutants} mutants");
}
