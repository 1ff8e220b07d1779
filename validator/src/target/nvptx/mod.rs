//! PTX with 64-bit addresses, for one thread, under the memory model of PTX 6 and later.
//!
//! Every access must be aligned to its whole size. Shared, local and constant addresses are offsets into windows of
//! the generic space, and global ones are generic as they are. Each parameter is an area of its own.

mod arithmetic;
mod memory;

use crate::exec::{Lanes, Scalar};
use crate::machine::{self, Architecture, Bank, Destination, Flow, Lifter, Machine, Member, Orders, Part, Passing};
use crate::machine::{Register, Sequential, Signature, Site, Stack};
use crate::path::{Path, Step};
use crate::term::Term;
use itertools::Itertools;
use ldst_ir::machine::{Bracket, Instruction, Operand};
use ldst_ir::{AddrSpace, Name, Type};

const GLOBAL: AddrSpace = 1;
const SHARED: AddrSpace = 3;
const LOCAL: AddrSpace = 5;
const WIDTHS: [u32; 6] = [1, 8, 16, 32, 64, 128];

/// The special registers, and how many bits they can fill.
const SPECIAL: &[(&str, u32)] = &[("tid.", 10), ("ntid.", 11), ("ctaid.", 31), ("nctaid.", 31), ("laneid", 5)];

const fn bank(index: usize) -> Bank {
    Bank { bits: WIDTHS[index], count: 0 }
}

pub static ARCHITECTURE: Architecture = Architecture {
    run: machine::run::<Ptx>,
    banks: &[bank(0), bank(1), bank(2), bank(3), bank(4), bank(5)],
    preserved: |_| 0,
    granule: 256,
    whole_vectors: &[],
    whole_scalar: 8,
    implied_orders: Orders::empty(),
    sequential: Sequential::BeforeEach,
    local_spaces: &[(SHARED, "block")],
    intrinsic,
    hidden_memory: None,
    control: Some(machine::Control {
        jumps: &["bra", "bra.uni", "ret", "trap"],
        guards: &["@"],
        retried: &["atom.cas"],
    }),
};

#[derive(Clone, Default)]
struct Ptx {
    /// The declared registers and families of registers, with their banks.
    registers: Vec<(Name, u8)>,
    /// The parameters in scope, with their areas.
    params: Vec<(Name, usize)>,
    /// The arrays in local memory, with their addresses.
    locals: Vec<(Name, Term)>,
    passing: Passing,
    /// How many have run. Nothing else changes the rest.
    declarations: usize,
}

fn special(path: &mut Path, name: &str) -> Option<Term> {
    SPECIAL.iter().find(|known| name.starts_with(known.0)).map(|known| path.special(name, known.1))
}

fn intrinsic(path: &mut Path, name: &str, _: &[Lanes], ty: &Type) -> Step<Option<Lanes>> {
    let name = name.strip_prefix("llvm.nvvm.read.ptx.sreg.").filter(|_| *ty == Type::Int(32));
    Ok(name.and_then(|name| special(path, name)).map(|value| [Scalar::plain(value)].into()))
}

/// The width of a type such as `b32`, `s16x2` or `pred`.
fn width_of(ty: &str) -> Option<u32> {
    match ty {
        "pred" => Some(1),
        _ if ty.ends_with("16x2") => Some(32),
        _ => ty.strip_prefix(['b', 'u', 's', 'f'])?.parse().ok().filter(|width| WIDTHS[1..].contains(width)),
    }
}

/// The name and the length in `name[length]`, or a name alone.
fn declared(operand: &Operand) -> Option<(&str, i128)> {
    match operand.as_suffixed(Bracket::Square) {
        Some((name, [length])) => Some((name.as_name()?, length.as_number()?)),
        _ => Some((operand.as_name()?, 0)),
    }
}

impl Ptx {
    fn register(&self, operand: &Operand) -> Option<Register> {
        let name = operand.as_name()?;
        let family = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let found = |wanted: &str| self.registers.iter().rposition(|known| known.0 == wanted);
        let (index, number) = match found(name) {
            Some(index) => (index, 0),
            None => (found(family)?, name[family.len()..].parse::<u32>().ok().filter(|&n| n < (1 << 22) - 1)? + 1),
        };
        Some(Register::new(self.registers[index].1, u32::try_from(index).ok().filter(|&i| i < 1 << 10)? << 22 | number))
    }

    /// The low `width` bits of an operand.
    fn read(&self, m: &mut Machine, operand: &Operand, width: u32) -> Step<Term> {
        let value = match operand {
            _ if let Some(register) = self.register(operand) => m.get(register),
            Operand::Number(number) => {
                return Ok(m.number(width, if width == 1 { (*number != 0).into() } else { *number }));
            }
            Operand::Prefix('!', inner) => self.read(m, inner, 1).map(|value| m.not(value))?,
            Operand::Group(Bracket::Curly, parts)
                if !parts.is_empty() && width.is_multiple_of(8 * parts.len() as u32) =>
            {
                let lanes: Vec<Term> =
                    parts.iter().map(|part| self.read(m, part, width / parts.len() as u32)).try_collect()?;
                m.join(lanes)
            }
            Operand::Infix('+', sides) => {
                let (a, b) = (self.read(m, &sides[0], width)?, self.read(m, &sides[1], width)?);
                m.add(a, b)
            }
            Operand::Name(name) if let Some(name) = name.strip_prefix('%') => {
                special(m.path, name).map_or_else(|| m.unknown(), Ok)?
            }
            Operand::Name(name) if let Some(local) = self.locals.iter().find(|local| local.0 == *name) => local.1,
            Operand::Name(name) => m.symbol(&name.replace("_$_", "."))?,
            _ => return m.unknown(),
        };
        if m.width(value) < width { m.unknown() } else { Ok(m.extract(value, 0, width)) }
    }

    /// Writes a register, which may be wider, or the registers in braces.
    fn write(&self, m: &mut Machine, operand: &Operand, value: Term, signed: bool) -> Step<Flow> {
        match operand {
            Operand::Name(sink) if sink == "_" => {}
            Operand::Group(Bracket::Curly, parts)
                if !parts.is_empty() && m.width(value).is_multiple_of(8 * parts.len() as u32) =>
            {
                let width = m.width(value) / parts.len() as u32;
                for (part, lane) in parts.iter().zip(m.lanes(value, width)) {
                    self.write(m, part, lane, signed)?;
                }
            }
            _ => {
                let register =
                    m.need(self.register(operand).filter(|found| WIDTHS[usize::from(found.bank)] >= m.width(value)))?;
                let value = m.extend(value, WIDTHS[usize::from(register.bank)], signed);
                m.set(register, value);
            }
        }
        Ok(Flow::Next)
    }

    fn area(&self, operand: &Operand) -> Option<usize> {
        self.params.iter().rfind(|param| Some(param.0.as_str()) == operand.as_name()).map(|param| param.1)
    }

    fn declare_param(&mut self, m: &mut Machine, operand: Option<&Operand>) -> Step<Flow> {
        let (name, _) = m.need(operand.and_then(declared))?;
        self.params.push((name.into(), m.new_area(16).0));
        Ok(Flow::Next)
    }

    /// `.reg .b32 %r<4>` declares a family, and `.reg .b32 a, b` single registers.
    fn declare_registers(&mut self, m: &Machine, operands: &[Operand]) -> Step<Flow> {
        let width = m.need(operands.first().and_then(|ty| width_of(ty.as_name()?.strip_prefix('.')?)))?;
        let bank = WIDTHS.iter().position(|&known| known == width).unwrap_or_default() as u8;
        let names = operands[1..].iter().filter_map(Operand::as_name).filter(|name| !["<", ">"].contains(name));
        for name in names {
            self.registers.retain(|known| known.0 != name || known.1 == bank);
            if self.registers.iter().all(|known| known.0 != name) {
                self.registers.push((name.into(), bank));
            }
        }
        Ok(Flow::Next)
    }

    /// The one array in local memory is the frame.
    fn declare_frame(&mut self, m: &mut Machine, operands: &[Operand]) -> Step<Flow> {
        let ([_, Operand::Number(align), Operand::Name(element), array], []) = (operands, &self.locals[..]) else {
            return m.unknown();
        };
        let (name, size) = m.need(declared(array).filter(|_| element == ".b8" && align.count_ones() == 1))?;
        let anchor =
            m.start_aligned_stack(Stack { space: LOCAL, extent: 0..size as i64, pointer: None }, *align as u64);
        self.locals.push((name.into(), anchor));
        Ok(Flow::Next)
    }

    /// Each value lies in the parameter of its position. A narrow integer fills a word, except in a kernel.
    fn assign(&self, m: &Machine, signature: &Signature, [arguments, results]: [&[Operand]; 2]) -> Step<Passing> {
        let width = if signature.convention == Some("ptx_kernel") { 0 } else { 32 };
        let parts = |members: &[Member], names: &[Operand]| {
            let mut parts = Vec::new();
            for value in members.chunk_by(|a, b| a.value == b.value) {
                let area = m.need(names.get(value[0].value).and_then(|name| self.area(name)))?;
                let extension = value[0].extension(width).filter(|_| !value[0].ty.is_vector());
                parts.extend(m.laid_out(value, area, 0).into_iter().map(|part| Part { extension, ..part }));
            }
            Ok(parts)
        };
        if signature.fixed.is_some() {
            return m.path.unsupported("a variadic call");
        }
        Ok(Passing {
            arguments: parts(&signature.arguments, arguments)?,
            results: parts(&signature.results, results)?,
            stack_bytes: 0,
        })
    }

    fn call(&mut self, m: &mut Machine, operands: &[Operand]) -> Step<Flow> {
        let (results, rest) = match operands {
            [Operand::Group(Bracket::Round, results), rest @ ..] => (&results[..], rest),
            _ => (&[][..], operands),
        };
        let arguments = rest.get(1).and_then(|list| list.as_group(Bracket::Round)).unwrap_or_default();
        let callee = m.need(rest.first())?;
        let name = m.need(callee.as_name())?.replace("_$_", ".");
        let destination =
            self.register(callee).map_or(Destination::Named(&name), |register| Destination::Address(m.get(register)));
        let site = Site { stack_pointer: m.anchor_of(0), kept: i64::MIN..i64::MAX };
        m.call(destination, site, &mut |m, signature| self.assign(m, signature, [arguments, results]))
    }
}

impl Lifter for Ptx {
    fn enter(m: &mut Machine) -> Step<Ptx> {
        let (mut ptx, function) = (Ptx::default(), m.path.function());
        let Some([results, arguments]) = m.code.listing.instructions.get(m.position..m.position + 2) else {
            return m.unknown();
        };
        let anchor = m.start_aligned_stack(Stack { space: LOCAL, extent: 0..0, pointer: None }, 1);
        for name in results.operands.iter().chain(&arguments.operands) {
            ptx.declare_param(m, Some(name))?;
        }
        function.params.iter().map(|param| &param.ty).chain([&function.result]).try_for_each(|ty| m.check_flat(ty))?;
        let is_kernel = results.mnemonic == ".entry";
        let signature = Signature { convention: is_kernel.then_some("ptx_kernel"), ..m.signature()? };
        ptx.passing = ptx.assign(m, &signature, [&arguments.operands, &results.operands])?;
        m.receive(&ptx.passing, anchor)?;
        m.assume_in(GLOBAL);
        m.settle_narrow_updates(4);
        m.position += 2;
        Ok(ptx)
    }

    fn fingerprint(&self, _: &Machine) -> usize {
        self.declarations
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let mut words = instruction.mnemonic.trim_start_matches('.').split('.');
        let (stem, words) = (words.next().unwrap_or_default(), words.collect_vec());
        self.declarations += usize::from(["reg", "param", "local"].contains(&stem));
        match (stem, &instruction.operands[..]) {
            ("reg", operands) => self.declare_registers(m, operands),
            ("param", operands) => self.declare_param(m, operands.last()),
            ("local", operands) => self.declare_frame(m, operands),
            ("shared" | "pragma" | "callprototype", _) => Ok(Flow::Next),
            ("@", [predicate]) => {
                let condition = self.read(m, predicate, 1)?;
                Ok(if m.is_taken(condition)? { Flow::Next } else { Flow::Jump(m.position + 2) })
            }
            ("bra", [label]) => m.branch(Term::TRUE, label),
            ("ret" | "end", []) => m.finish(&self.passing),
            ("trap", []) => m.trap(),
            ("call", operands) => self.call(m, operands),
            ("bar" | "barrier", [Operand::Number(0)]) if words.contains(&"sync") && !words.contains(&"warp") => {
                m.call_intrinsic(|name| name == "llvm.nvvm.barrier0")
            }
            ("ld" | "ldu" | "st" | "atom" | "red" | "fence" | "membar" | "cvta", operands) => {
                self.access(m, stem, &words, operands)
            }
            (_, [result, operands @ ..]) => {
                let (value, signed) = self.compute(m, stem, &words, operands)?;
                self.write(m, result, value, signed)
            }
            _ => m.unknown(),
        }
    }
}
