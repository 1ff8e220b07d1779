//! AMD's kernels and shaders, and the pairs of accesses that only its back ends merge.

use super::Profile;
use crate::Features;
use crate::choices::{distant_pair, row};
use crate::emitter::mangle;
use crate::program::Program;
use ldst_ir::{Attribute, BinaryOp, Flag, FloatKind, MemoryEffects, ModRef, Type, Value};

pub const PROFILE: Profile = Profile {
    name: "amdgcn",
    spaces: &[0, 1, 3, 4, 5],
    shader: Some(("amdgpu_cs", "amdgcn-amd-amdpal")),
    thread_id: Some("llvm.amdgcn.workitem.id.x"),
    choices: &[
        row(25, Features::MACHINE.union(Features::ADDRESS_SPACES), |p| distant_pair(p, Some(LOCAL))),
        row(70, Features::DESCRIPTORS, |p| buffer_pair(p, "buffer")),
        row(40, Features::DESCRIPTORS, |p| buffer_pair(p, "tbuffer")),
        row(20, Features::DESCRIPTORS, constant_run),
        row(30, Features::DESCRIPTORS, image_pair),
    ],
};

const LOCAL: ldst_ir::AddrSpace = 3;
const I32: Type = Type::Int(32);

/// The formats of one 32-bit integer and of one float, and one of 16 bits, on GFX9 and on GFX11.
const FORMATS: [[u32; 3]; 2] = [[68, 116, 66], [20, 22, 11]];

/// None, `glc`, `slc` and swizzled.
const POLICIES: &[u32] = &[0, 0, 0, 0, 1, 2, 8];

fn int(value: u32) -> Value {
    Value::int(32, value.into())
}

/// Calls an intrinsic that always returns, and does nothing but this to memory.
fn call(p: &mut Program, name: &str, result: Type, arguments: Vec<Value>, effect: ModRef) -> Value {
    let name = format!("llvm.amdgcn.{name}");
    let value = p.emit.call(&name, result, arguments);
    let flags = [Flag::NoUnwind, Flag::WillReturn, Flag::NoSync, Flag::NoFree].map(Attribute::Flag);
    p.emit.module.functions[name.as_str()].attributes.0 =
        flags.into_iter().chain([Attribute::Memory(MemoryEffects::uniform(effect))]).collect();
    p.accesses += 1;
    value
}

/// `place` is every operand but the data.
fn access(p: &mut Program, family: &str, stores: bool, ty: &Type, mut place: Vec<Value>) {
    if stores {
        place.insert(0, p.value(ty));
        call(p, &format!("{family}.store.{}", mangle(ty)), Type::Void, place, ModRef::WRITE);
    } else {
        let value = call(p, &format!("{family}.load.{}", mangle(ty)), ty.clone(), place, ModRef::READ);
        p.observe(value);
    }
}

/// Sometimes an access of the same buffer at an unknown offset, or a store to global memory.
fn interrupt(p: &mut Program) {
    match p.dice.below(6) {
        drawn @ 0..=1 => {
            let place = vec![p.uniform_input(&Type::vector(4, I32)), p.index_input(&I32), int(0), int(0)];
            access(p, "raw.buffer", drawn == 0, &I32, place);
        }
        2 => {
            let value = p.input(&I32);
            p.export(value);
        }
        _ => {}
    }
}

fn offset(p: &mut Program, base: &Option<Value>, bytes: u32) -> Value {
    base.clone().map_or(int(bytes), |base| p.emit.with_constant(BinaryOp::Add, base, bytes.into()))
}

fn buffer_pair(p: &mut Program, kind: &str) {
    let (descriptor, stores) = (p.uniform_input(&Type::vector(4, I32)), p.dice.one_in(3));
    let [index, base] = [3, 2].map(|one_in| p.dice.one_in(one_in).then(|| p.index_input(&I32)));
    let displacement = if p.dice.one_in(4) { p.uniform_input(&I32) } else { int(0) };
    let family = format!("{}.{kind}", if index.is_some() { "struct" } else { "raw" });
    let formats = FORMATS[usize::from(p.cpu.starts_with("gfx1"))];
    let (mut start, mut policy, mut format) =
        (p.dice.pick(&[0, 4, 16, 4092]), p.dice.pick(POLICIES), p.dice.pick(&formats[..2]));
    for is_first in [true, false] {
        let words = if kind == "buffer" { p.dice.pick(&[1, 1, 2]) } else { 1 };
        let place =
            [Some(descriptor.clone()), index.clone(), Some(offset(p, &base, start)), Some(displacement.clone())];
        let place =
            place.into_iter().chain([(kind != "buffer").then(|| int(format)), Some(int(policy))]).flatten().collect();
        access(p, &family, stores, &if words == 1 { I32 } else { Type::vector(words, I32) }, place);
        if is_first {
            interrupt(p);
            start += 4 * words + p.dice.pick(&[0, 0, 0, 4]);
            policy = if p.dice.one_in(4) { p.dice.pick(POLICIES) } else { policy };
            format = if p.dice.one_in(3) { p.dice.pick(&formats) } else { format };
        }
    }
}

/// Words of a constant buffer, now and then with a gap.
fn constant_run(p: &mut Program) {
    let (descriptor, words) = (p.uniform_input(&Type::vector(4, I32)), p.dice.pick(&[1, 1, 1, 2, 4]));
    let (ty, mut start) = (if words == 1 { I32 } else { Type::vector(words, I32) }, 4 * p.dice.below(4));
    for _ in 0..p.dice.pick(&[2, 2, 4]) {
        let arguments = vec![descriptor.clone(), int(start), int(0)];
        let value = call(p, &format!("s.buffer.load.{}", mangle(&ty)), ty.clone(), arguments, ModRef::empty());
        p.observe(value);
        start += 4 * words + p.dice.pick(&[0, 0, 0, 4]);
    }
}

fn image_pair(p: &mut Program) {
    let (descriptor, x, y) = (p.uniform_input(&Type::vector(8, I32)), p.index_input(&I32), p.index_input(&I32));
    for (position, channels) in
        p.dice.pick(&[[1u32, 2], [3, 4], [8, 1], [3, 12], [5, 2], [3, 6]]).into_iter().enumerate()
    {
        if position == 1 {
            interrupt(p);
        }
        let float = Type::Float(FloatKind::Float);
        let ty = if channels.count_ones() == 1 { float } else { Type::vector(channels.count_ones(), float) };
        let arguments = vec![int(channels), x.clone(), y.clone(), descriptor.clone(), int(0), int(0)];
        let value = call(p, &format!("image.load.2d.{}.i32", mangle(&ty)), ty, arguments, ModRef::READ);
        p.observe(value);
    }
}
