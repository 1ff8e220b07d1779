//! Loads, stores and atomic updates, by the family of instructions that reaches their memory.

use super::super::descriptors::{FORMATS, components};
use super::super::{FLAT, Generation, LOCAL, PRIVATE, local_pairs};
use super::waits::Counters;
use super::{Printer, operand, register};
use crate::machine::*;
use ldst_ir::RmwOp::{self, *};

/// On GFX9 for global and for local memory, and on GFX11 for both. Then the kind of number.
const UPDATES: &[(RmwOp, [&str; 5])] = &[
    (Xchg, ["swap", "wrxchg", "swap", "storexchg", "b"]),
    (Add, ["add", "add", "add", "add", "u"]),
    (Sub, ["sub", "sub", "sub", "sub", "u"]),
    (And, ["and", "and", "and", "and", "b"]),
    (Or, ["or", "or", "or", "or", "b"]),
    (Xor, ["xor", "xor", "xor", "xor", "b"]),
    (Max, ["smax", "max", "max", "max", "i"]),
    (Min, ["smin", "min", "min", "min", "i"]),
    (Umax, ["umax", "max", "max", "max", "u"]),
    (Umin, ["umin", "min", "min", "min", "u"]),
];
const COMPARE_SWAP: [&str; 5] = ["cmpswap", "cmpst", "cmpswap", "cmpstore", "b"];

/// The bits of a policy that are printed.
const CACHE_BITS: [&str; 3] = [" glc", " slc", " dlc"];

fn update_names(inst: &Inst) -> Option<[&'static str; 5]> {
    if let Op::Update(op) = inst.op {
        lookup(UPDATES, op)
    } else {
        (inst.op == Op::CompareSwap).then_some(COMPARE_SWAP)
    }
}

/// The size as local memory and GFX11 write it.
fn in_bits(inst: &Inst, mem: &Mem) -> String {
    let kind = match mem.fill {
        _ if inst.op == Op::Store || mem.bytes >= 4 => 'b',
        Fill::Sign => 'i',
        _ => 'u',
    };
    format!("{kind}{}", 8 * mem.bytes)
}

fn in_words(inst: &Inst, mem: &Mem) -> String {
    let sign = match mem.fill {
        _ if inst.op == Op::Store => "",
        Fill::Sign => "s",
        _ => "u",
    };
    match mem.bytes {
        1 => format!("{sign}byte"),
        2 => format!("{sign}short"),
        4 => "dword".into(),
        bytes => format!("dwordx{}", bytes / 4),
    }
}

fn field(name: &str, value: i64) -> String {
    if value == 0 { String::new() } else { format!(" {name}:{value}") }
}

/// The register that is loaded or stored.
fn data(inst: &Inst) -> Reg {
    inst.defs.first().copied().or(inst.uses.first().and_then(|operand| operand.reg())).expect("an access has data")
}

impl Printer<'_> {
    pub(super) fn access(&mut self, inst: &Inst, mem: &Mem) {
        let data = data(inst);
        if let (Bank::Uniform, Base::Slot(slot)) = (data.bank, mem.base) {
            return self.in_lanes(inst.op, data, self.stack.lane(slot) + mem.offset as u32 / 4);
        }
        let widest = self.generation.pick(4, 16);
        if mem.space == PRIVATE && mem.bytes > widest {
            for start in (0..mem.bytes).step_by(widest as usize) {
                let (mut piece, bytes) = (inst.clone(), widest.min(mem.bytes - start));
                piece.rename(|reg| reg.part(start as u8, bytes as u8));
                self.access(&piece, &mem.part(start.into(), bytes));
            }
            return;
        }
        self.order_before(inst, mem);
        let (text, counters) = match (&mem.descriptor, mem.space) {
            _ if data.bank == Bank::Uniform => (self.scalar_load(inst, mem), Counters::SCALAR),
            (Some(descriptor), _) => (self.through_descriptor(inst, mem, descriptor), Counters::VECTOR),
            (_, LOCAL) => (self.local(inst, mem), Counters::SHARED),
            (_, PRIVATE) => (self.private(inst, mem), Counters::VECTOR),
            (_, FLAT) => (self.flat_or_global(inst, mem), Counters::FLAT),
            _ => (self.flat_or_global(inst, mem), Counters::VECTOR),
        };
        self.issue(inst, counters, &(text + &self.cache_bits(inst, mem)));
        self.order_after(inst, mem);
    }

    /// Such as `load_dwordx2` or `atomic_add_u32`.
    fn action(&self, inst: &Inst, mem: &Mem) -> String {
        match (update_names(inst), self.generation) {
            (Some([name, ..]), Generation::Gfx9) => format!("atomic_{name}{}", if mem.bytes == 8 { "_x2" } else { "" }),
            (Some([_, _, name, _, kind]), Generation::Gfx11) => format!("atomic_{name}_{kind}{}", 8 * mem.bytes),
            (None, generation) => {
                let size = generation.pick::<fn(&Inst, &Mem) -> String>(in_words, in_bits)(inst, mem);
                format!("{}_{size}", if inst.op == Op::Store { "store" } else { "load" })
            }
        }
    }

    fn cache_bits(&self, inst: &Inst, mem: &Mem) -> String {
        let policy =
            mem.descriptor.as_ref().map_or(0, |descriptor| descriptor.policy) | self.policy_for_order(inst, mem);
        let available =
            if data(inst).bank == Bank::Uniform { 0b101 } else { 0b111 } & self.generation.pick(0b11, 0b111);
        CACHE_BITS
            .iter()
            .enumerate()
            .filter(|(bit, _)| (policy & available) >> bit & 1 == 1)
            .map(|(_, name)| *name)
            .collect()
    }

    fn flat_or_global(&self, inst: &Inst, mem: &Mem) -> String {
        let address = mem.base_register().map(Operand::Reg);
        let operands =
            inst.defs.iter().map(|&def| def.into()).chain(address).chain(inst.uses.iter().copied()).map(operand);
        let (family, scalar_base) = if mem.space == FLAT { ("flat", "") } else { ("global", ", off") };
        format!(
            "{family}_{} {}{scalar_base}{}",
            self.action(inst, mem),
            elf::list(operands),
            field("offset", mem.offset)
        )
    }

    fn private(&mut self, inst: &Inst, mem: &Mem) -> String {
        let (data, action, address) = (register(data(inst)), self.action(inst, mem), mem.base_register().map(register));
        let (scalar, offset) = if address.is_some() { (None, mem.offset) } else { self.frame_operand(mem) };
        let (vector, offset) = (address.as_deref().unwrap_or("off"), field("offset", offset));
        let scalar = scalar.map_or(self.generation.pick("0", "off").into(), register);
        match self.generation {
            Generation::Gfx9 => format!(
                "buffer_{action} {data}, {vector}, s[0:3], {scalar}{}{offset}",
                if address.is_some() { " offen" } else { "" }
            ),
            Generation::Gfx11 if inst.op == Op::Store => format!("scratch_{action} {vector}, {data}, {scalar}{offset}"),
            Generation::Gfx11 => format!("scratch_{action} {data}, {vector}, {scalar}{offset}"),
        }
    }

    fn local(&self, inst: &Inst, mem: &Mem) -> String {
        let (size, mut offsets) = (mem.bytes.max(4) as u8, field("offset", mem.offset));
        let stored = inst.uses.first().and_then(|operand| operand.reg());
        let mut parts: Vec<Reg> =
            stored.iter().flat_map(|all| (0..all.bytes).step_by(size.into()).map(|at| all.part(at, size))).collect();
        let verb = if inst.op == Op::Store {
            self.generation.pick("write", "store")
        } else {
            self.generation.pick("read", "load")
        };
        let mnemonic = match (update_names(inst), mem.shape) {
            (Some([_, gfx9, _, gfx11, kind]), _) => {
                // GFX9 takes the expected value first.
                parts.rotate_left(self.generation.pick(1, 0));
                format!("{}_rtn_{kind}{}", self.generation.pick(gfx9, gfx11), 8 * mem.bytes)
            }
            (None, Shape::Pair(distance)) => {
                let stride =
                    local_pairs::stride(mem.bytes, mem.offset, distance).expect("the offsets have been fitted");
                let unit = stride * i64::from(mem.bytes);
                offsets = field("offset0", mem.offset / unit) + &field("offset1", (mem.offset + distance) / unit);
                let form =
                    self.generation.pick(["2", "2st64"], ["_2addr", "_2addr_stride64"])[usize::from(stride == 64)];
                format!("{verb}{form}_{}", in_bits(inst, mem))
            }
            _ => format!("{verb}_{}", in_bits(inst, mem)),
        };
        let operands = inst.defs.iter().copied().chain(mem.base_register()).chain(parts).map(register);
        format!("ds_{mnemonic} {}{offsets}", elf::list(operands))
    }

    fn scalar_load(&self, inst: &Inst, mem: &Mem) -> String {
        let (action, data, base) = (self.action(inst, mem), register(data(inst)), mem.base_register().map(register));
        match (mem.descriptor.as_ref().map(|descriptor| operand(descriptor.words[0])), base) {
            (Some(words), Some(base)) => format!("s_buffer_{action} {data}, {words}, {base} offset:{:#x}", mem.offset),
            (Some(words), None) => format!("s_buffer_{action} {data}, {words}, {:#x}", mem.offset),
            (None, base) => format!("s_{action} {data}, {}, {:#x}", base.unwrap_or_default(), mem.offset),
        }
    }

    fn through_descriptor(&self, inst: &Inst, mem: &Mem, descriptor: &Descriptor) -> String {
        let (coordinates, base) =
            (descriptor.coordinates.first().and_then(|operand| operand.reg()), mem.base_register());
        let bytes = coordinates.into_iter().chain(base).map(|reg| reg.bytes).sum();
        let address = coordinates.or(base).map_or("off".into(), |first| register(first.part(0, bytes)));
        let operands = format!("{}, {address}, {}", register(data(inst)), operand(descriptor.words[0]));
        let modes = [coordinates.map_or("", |_| " idxen"), base.map_or("", |_| " offen"), &field("offset", mem.offset)]
            .concat();
        let displacement = operand(descriptor.displacement);
        match descriptor.kind {
            DescriptorKind::Image(channels) => {
                let shape = self.generation.pick(String::new(), format!(" dim:SQ_RSRC_IMG_{}D", bytes / 4));
                format!("image_load {operands} dmask:{channels:#x}{shape} unorm")
            }
            DescriptorKind::Typed(format) => {
                let (verb, channels) =
                    (if inst.op == Op::Store { "store" } else { "load" }, &"xyzw"[..mem.bytes as usize / 4]);
                format!(
                    "tbuffer_{verb}_format_{channels} {operands}, {displacement} format:{}{modes}",
                    self.format_name(format)
                )
            }
            _ => format!("buffer_{} {operands}, {displacement}{modes}", self.action(inst, mem)),
        }
    }

    fn format_name(&self, format: u32) -> String {
        let Some((row, count)) = components(self.generation.pick(0, 1), format) else { return format.to_string() };
        let (sizes, number) = ("_32".repeat(count), FORMATS[row].0);
        self.generation
            .pick(format!("[BUF_DATA_FORMAT{sizes},BUF_NUM_FORMAT_{number}]"), format!("[BUF_FMT{sizes}_{number}]"))
    }
}
