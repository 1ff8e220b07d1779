//! The `lp64` calling conventions, as LLVM applies them to IR types. A vector is its lanes.

use super::{FLOAT, INTEGER, RA, SP};
use crate::machine::{Abi, Home, Machine, Member, Part, Passing, Register, Signature};
use crate::path::Step;
use ldst_ir::Type;

pub static ABI: Abi = Abi { stack_pointer: SP, link: Some(RA), red_zone: 0, returned_address: None, assign };

const FIRST_ARGUMENT: u32 = 10;

/// The widest float that goes in a float register: 64 bits with the D extension, and otherwise none.
fn float_bits(m: &Machine) -> u32 {
    let module = m.path.pair.side(m.path.side).module;
    let flags = module.named_metadata.get("llvm.module.flags").into_iter().flatten();
    let mut strings = flags.flat_map(|&flag| module.node(flag).operands()).filter_map(|operand| match operand {
        ldst_ir::Metadata::String(text) => text.strip_prefix("lp64"),
        _ => None,
    });
    let stated = m.code.listing.setting("", ".attribute").and_then(|operands| operands.last()?.as_name());
    let has_double = m.code.processor.feature("d") == Some(true) || stated.is_some_and(|isa| isa.contains("_d2"));
    match strings.next() {
        Some("f") => 32,
        Some("d") => 64,
        None if has_double => 64,
        _ => 0,
    }
}

struct Assigner {
    /// The next integer and float registers, and the first that are not for arguments.
    next: [u32; 2],
    end: u32,
    stack: i64,
    float_bits: u32,
}

impl Assigner {
    fn home(&mut self, is_float: bool) -> Home {
        let Some(bank) = [FLOAT, INTEGER]
            .into_iter()
            .find(|&bank| self.next[usize::from(bank)] < self.end && (is_float || bank == INTEGER))
        else {
            self.stack += 8;
            return Home::Stack(self.stack - 8);
        };
        self.next[usize::from(bank)] += 1;
        Home::Register(Register::new(bank, self.next[usize::from(bank)] - 1))
    }

    /// `align` is that of the member's type.
    fn parts(&mut self, member: &Member, align: u64, is_fixed: bool) -> Vec<Part> {
        let is_float = matches!(member.ty.scalar(), Type::Float(_));
        let in_float_registers = is_float && is_fixed && member.bits <= self.float_bits;
        let words = (0..member.ty.lanes()).flat_map(|lane| (0..member.bits).step_by(64).map(move |low| (lane, low)));
        let words: Vec<(u32, u32)> = words.collect();
        // More than two words go by reference.
        let reference = (words.len() > 2 && !in_float_registers).then(|| self.home(false));
        let is_aligned_pair = words.len() == 2 && align >= 16 && !in_float_registers;
        if is_aligned_pair && self.next[0] >= self.end {
            self.stack = (self.stack + 15) / 16 * 16;
        } else if is_aligned_pair && !is_fixed {
            self.next[0] += self.next[0] % 2;
        }
        let stride =
            if member.ty.is_vector() && is_float && self.float_bits >= member.bits { member.bits / 8 } else { 8 };
        let part = |(index, (lane, low)): (usize, (u32, u32))| {
            let bits = (member.bits - low).min(64);
            let (extension, behind) =
                (member.word_extension(bits, 64), reference.map(|_| index as i64 * i64::from(stride)));
            let home = reference.unwrap_or_else(|| self.home(in_float_registers));
            Part { low, bits, extension, behind, ..member.part(lane, home) }
        };
        words.into_iter().enumerate().map(part).collect()
    }
}

fn assign(m: &mut Machine, signature: &Signature) -> Step<Passing> {
    let float_bits = float_bits(m);
    let assigner = |count| Assigner { next: [FIRST_ARGUMENT; 2], end: FIRST_ARGUMENT + count, stack: 0, float_bits };
    let (mut taken, mut given, mut arguments) = (assigner(8), assigner(2), Vec::new());
    for member in &signature.arguments {
        let is_fixed = signature.fixed.is_none_or(|fixed| member.value < fixed);
        let parts = taken.parts(member, m.path.pair.layout.abi_align(member.ty), is_fixed);
        let is_float_vector = member.ty.is_vector() && matches!(member.ty.scalar(), Type::Float(_));
        let spills = is_float_vector && float_bits > 0 && taken.next[usize::from(FLOAT)] == taken.end;
        if member.block.is_some() || spills {
            return m.path.unsupported("a `byval` argument, or a vector that uses up the float registers,");
        }
        arguments.extend(parts);
    }
    let mut results: Vec<Part> = signature.results.iter().flat_map(|member| given.parts(member, 1, true)).collect();
    // Only two words come back in registers, whatever their banks.
    results.iter_mut().skip(2).for_each(|part| part.home = Home::Stack(0));
    match signature.convention {
        // `fastcc` has more registers than these, and begins with them.
        Some(name) if name != "fastcc" || taken.stack > 0 => m.path.unsupported(format_args!("the convention {name}")),
        _ => Ok(Passing { arguments, results, stack_bytes: taken.stack }),
    }
}
