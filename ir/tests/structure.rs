//! Layouts, targets, dominators and float literals.

use ldst_ir::{Bits, Block, BlockId, Cfg, ConstantKind, DataLayout, FloatKind, Function, Global, Inst, Module, Op};
use ldst_ir::{Target, Type, Value, parse};
use quickcheck::{Gen, QuickCheck, Testable};

fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(12, 1)).tests(2000).quickcheck(property);
}

fn ty(text: &str) -> Type {
    parse(&format!("@g = external global {text}")).unwrap().globals["g"].ty.clone()
}

#[test]
fn sizes_and_alignments() {
    let table = [
        // Layout, type, store size, allocation size, alignment.
        ("", "i1", Some(1), Some(1), 1),
        ("", "i24", Some(3), Some(4), 4),
        ("", "i64", Some(8), Some(8), 4),
        ("i64:64", "i136", Some(17), Some(24), 8),
        ("f80:128", "x86_fp80", Some(10), Some(16), 16),
        ("", "<3 x i32>", Some(12), Some(16), 16),
        ("", "<9 x i1>", Some(2), Some(2), 2),
        ("p3:32:32", "<2 x ptr addrspace(3)>", Some(8), Some(8), 8),
        ("p:16:8", "ptr addrspace(9)", Some(2), Some(2), 1),
        ("", "{ i8, i32, i8 }", Some(12), Some(12), 4),
        ("", "<{ i8, i32, i8 }>", Some(6), Some(6), 1),
        ("a:32", "[2 x { i8 }]", Some(8), Some(8), 4),
        ("", "<vscale x 2 x i32>", None, None, 8),
        ("", "[4294967296 x [4294967296 x i8]]", None, None, 1),
    ];
    for (layout, text, store, alloc, align) in table {
        let (layout, ty) = (DataLayout::parse(layout).unwrap(), ty(text));
        assert_eq!(
            (layout.store_size(&ty), layout.alloc_size(&ty), layout.abi_align(&ty)),
            (store, alloc, align),
            "{ty}"
        );
    }
}

#[test]
fn field_offsets() {
    let Type::Struct(body) = ty("{ i8, { i16, i8 }, i64 }") else { panic!("not a struct") };
    let offsets = [0, 1, 2, 3].map(|index| DataLayout::default().field_offset(&body, index));
    assert_eq!(offsets, [Some(0), Some(2), Some(8), None]);
}

#[test]
fn layouts_are_compared_by_what_they_say_about_memory() {
    let same = |a, b| DataLayout::parse(a).unwrap().same_memory_layout(&DataLayout::parse(b).unwrap());
    assert!(same("", "e-m:e-p1:64:64-i8:8:32-v256:256-n32-S128"));
    for other in ["E", "i64:64", "i128:128", "p1:32:32", "p:64:64:64:32", "v128:64", "ni:1"] {
        assert!(!same("", other) && !same(other, ""), "{other}");
    }
}

#[test]
fn every_target_finds_itself_and_has_valid_layouts() {
    for &target in Target::ALL {
        assert_eq!(Target::find(target.name), Some(target));
        let module = target.empty_module();
        assert_eq!((module.target(), module.layout.to_string().as_str()), (target, target.layout));
        assert!(target.variants.iter().all(|variant| DataLayout::parse(variant.layout).is_ok()));
    }
}

/// A function whose block `i` can jump to each block in `edges[i]`.
fn graph(edges: &[Vec<u8>]) -> Function {
    let mut function = Function::new("f", Type::Void, Vec::new());
    function.blocks = vec![Block::default(); edges.len() + 1];
    let target = |to: &u8| BlockId(1 + u32::from(*to) % edges.len() as u32);
    for (block, targets) in (0..).map(BlockId).zip(edges.iter().chain([&Vec::new()])) {
        let cases = targets.iter().skip(1).take(2).map(|to| (Bits::zero(8), target(to))).collect();
        let switch = targets.first().map(|to| Op::Switch { value: Value::int(8, 0), default: target(to), cases });
        function.append(block, Inst::new(Type::Void, switch.unwrap_or(Op::Unreachable)));
    }
    function
}

fn reaches_without(function: &Function, goal: BlockId, avoided: BlockId) -> bool {
    let (mut seen, mut pending) = (vec![avoided], vec![BlockId::ENTRY]);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(function.terminator(block).unwrap().successors());
        }
    }
    seen[1..].contains(&goal)
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    fn property(edges: Vec<Vec<u8>>) -> bool {
        let function = graph(&edges);
        let cfg = Cfg::new(&function);
        let agrees = |a, b| cfg.dominates(a, b) != reaches_without(&function, b, a);
        function.block_ids().all(|a| function.block_ids().all(|b| agrees(a, b)))
    }
    holds(property as fn(_) -> _);
}

#[test]
fn every_float_reads_back_with_the_same_bits() {
    fn property(high: u64, low: u64) -> bool {
        use FloatKind::*;
        [Half, Bfloat, Float, Double, X86Fp80, Fp128, PpcFp128].into_iter().all(|kind| {
            let bits = Bits::new(kind.bits(), u128::from(high) << 64 | u128::from(low));
            let constant = ldst_ir::Constant { ty: Type::Float(kind), kind: ConstantKind::Bits(bits) };
            let mut module = Module::default();
            module.globals.insert("g".into(), Global::new(Type::Float(kind), Some(constant.into())));
            parse(&module.to_string()).unwrap() == module
        })
    }
    holds(property as fn(_, _) -> _);
}
