//! Moves and arithmetic of general registers and of memory.

use super::operands::Arg::{self, General, Immediate, Memory};
use super::operands::{View, address, general, suffix_bits};
use super::{CONDITIONS, RAX, RBP, RDX, RSP, bits, memory};
use crate::machine::{Condition, Flags, Flow, Lane, Machine, Reference};
use crate::path::Step;
use crate::term::{Binary, Compare, Term};
use ldst_ir::machine::Operand;

/// The mnemonics that may have a letter for their width after them, as may a `cmov`.
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "mov", "add", "cmp", "test", "sub", "xor", "and", "or", "push", "pop", "adc", "sbb", "inc", "dec", "neg", "not",
    "movabs", "movbe", "movnti", "imul", "mul", "div", "idiv", "xchg", "xadd", "cmpxchg",
    "shl", "sal", "shr", "sar", "rol", "ror", "shld", "shrd", "shlx", "shrx", "sarx", "rorx",
    "bswap", "bt", "bts", "btr", "btc", "bsf", "bsr", "tzcnt", "lzcnt", "popcnt", "andn",
];

/// Those that extend the sign of so many bits of `%rax`: within it, or into `%rdx`.
const WIDENINGS: &[(&str, u32, bool)] = &[
    ("cbtw", 8, false),
    ("cwtl", 16, false),
    ("cltq", 32, false),
    ("cwtd", 16, true),
    ("cltd", 32, true),
    ("cqto", 64, true),
];

/// The mnemonic without its letter for a width, and that width or else the last register's.
pub fn sized<'n>(name: &'n str, args: &[Arg]) -> Option<(&'n str, u32)> {
    let is_stem = |stem: &str| {
        STEMS.contains(&stem) || stem.strip_prefix("cmov").and_then(|name| Condition::named(CONDITIONS, name)).is_some()
    };
    match name.split_at_checked(name.len().checked_sub(1)?).map(|(stem, letter)| (stem, suffix_bits(letter)))? {
        (stem, Some(bits)) if is_stem(stem) => Some((stem, bits)),
        _ if !is_stem(name) => None,
        // The count of a shift says nothing about its width.
        _ if matches!(args, [General(_), Memory(_)]) && bits::is_shift(name) => None,
        _ => args.iter().rev().find_map(|arg| if let General(view) = arg { Some((name, view.bits)) } else { None }),
    }
}

pub fn load_address(m: &mut Machine, name: &str, place: &Operand, result: &Operand) -> Step<Flow> {
    let fits = |view: &View| view.bits >= 32 && suffix_bits(&name[3..]).is_none_or(|bits| bits == view.bits);
    let result = m.need(general(m, result).filter(fits))?;
    address(m, place, result.bits).map(|value| result.write(m, value))
}

pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    if let Some((stem, width)) = sized(name, args) {
        return with_width(m, stem, width, args);
    }
    match args {
        [place] if let Some(condition) = name.strip_prefix("set") => {
            let holds = m.condition(CONDITIONS, condition)?;
            let byte = m.resize(holds, 8);
            place.write(m, byte)
        }
        [from, to @ General(_)] if let Some(([old, new], signed)) = extension(name) => {
            let value = from.read_place(m, old)?;
            let value = m.extend(value, new, signed);
            to.write(m, value)
        }
        [] if let Some(&(_, bits, splits)) = WIDENINGS.iter().find(|known| known.0 == name) => {
            let value = m.low(RAX, bits);
            let wide = m.sext(value, 2 * bits);
            let high = m.extract(wide, bits, bits);
            Ok(if splits { View::new(RDX, bits).write(m, high) } else { View::new(RAX, 2 * bits).write(m, wide) })
        }
        [] if matches!(name, "leave" | "leaveq") => {
            let frame = m.get(RBP);
            m.set(RSP, frame);
            with_width(m, "pop", 64, &[General(View::new(RBP, 64))])
        }
        _ => m.unknown(),
    }
}

/// The two widths in a name such as `movzbl`, and whether it extends the sign.
fn extension(name: &str) -> Option<([u32; 2], bool)> {
    let (signed, letters) = (name.starts_with("movs"), name.strip_prefix("movs").or(name.strip_prefix("movz"))?);
    let (from, to) = letters.split_at_checked(1)?;
    let (from, to) = (suffix_bits(from)?, suffix_bits(to)?);
    (from < to && (signed || from < 32)).then_some(([from, to], signed))
}

fn with_width(m: &mut Machine, stem: &str, width: u32, args: &[Arg]) -> Step<Flow> {
    match (stem, args) {
        ("mov" | "movabs", [Immediate(value), General(to)]) if to.bits == width && width == 64 => {
            m.expression(value).map(|value| to.write(m, value))
        }
        ("mov", [Immediate(symbol), General(to)]) if (to.bits, width, symbol.as_number()) == (32, 32, None) => {
            m.expression(symbol).map(|address| View::new(to.register, 64).write(m, address))
        }
        ("mov", [from, to]) => from.read(m, width).and_then(|value| to.write(m, value)),
        ("movnti", [from @ General(_), Memory(address)]) if width >= 32 => {
            from.read(m, width).and_then(|value| memory::stream(m, *address, value))
        }
        ("movbe", [from @ General(_), to @ Memory(_)] | [from @ Memory(_), to @ General(_)]) if width > 8 => {
            let value = from.read(m, width)?;
            let value = m.reverse(value, 8);
            to.write(m, value)
        }
        ("push", [from]) if width == 64 => {
            let (value, top) = (from.read(m, 64)?, m.get(RSP));
            let top = m.offset(top, -8);
            m.set(RSP, top);
            Memory(top).write(m, value)
        }
        ("pop", [to @ General(_)]) if width == 64 => {
            let top = m.get(RSP);
            let (value, top) = (m.load(Reference::new(top, 8))?, m.offset(top, 8));
            m.set(RSP, top);
            to.write(m, value)
        }
        ("cmp" | "test", [b, a]) => {
            let (a, b) = (a.read_place(m, width)?, b.read(m, width)?);
            if stem == "cmp" {
                m.flags = Flags::Difference(a, b);
            } else {
                apply(m, "and", a, Some(b))?;
            }
            Ok(Flow::Next)
        }
        ("add" | "sub" | "and" | "or" | "xor" | "adc" | "sbb" | "inc" | "dec" | "neg" | "not", [from @ .., to]) => {
            let (a, b) = (to.read_place(m, width)?, operand(m, from, width)?);
            apply(m, stem, a, b).and_then(|value| to.write(m, value))
        }
        ("xchg" | "xadd" | "cmpxchg", _) => memory::exchange(m, stem, width, args),
        ("mul" | "imul", [b]) => multiply_wide(m, stem == "imul", width, *b),
        ("imul", [b, to @ General(_)]) => multiply(m, width, [*to, *b], *to),
        ("imul", [b @ Immediate(_), a, to @ General(_)]) => multiply(m, width, [*a, *b], *to),
        ("div" | "idiv", [b]) => divide(m, stem == "idiv", width, *b),
        (_, [from, to @ General(_)]) if let (Some(condition), 16..) = (stem.strip_prefix("cmov"), width) => {
            let (holds, new, old) =
                (m.condition(CONDITIONS, condition)?, from.read_place(m, width)?, to.read(m, width)?);
            let value = m.ite(holds, new, old);
            to.write(m, value)
        }
        _ => bits::step(m, stem, width, args),
    }
}

/// The operand that an instruction may have besides the one that it changes.
pub fn operand(m: &mut Machine, args: &[Arg], width: u32) -> Step<Option<Term>> {
    match args {
        [] => Ok(None),
        [from] => from.read(m, width).map(Some),
        _ => m.unknown(),
    }
}

/// The result of an instruction that changes `a`. It sets the flags.
pub fn apply(m: &mut Machine, stem: &str, a: Term, b: Option<Term>) -> Step<Term> {
    Ok(match (stem, b) {
        ("add", Some(b)) if a == b => {
            m.sum_with_flags(a, b, Term::FALSE, false);
            let one = m.like(a, 1);
            m.binary(Binary::Shl, a, one)
        }
        ("add" | "sub", Some(b)) => m.sum_with_flags(a, b, Term::FALSE, stem == "sub"),
        ("adc" | "sbb", Some(b)) => {
            let (carry, width) = (m.condition(CONDITIONS, "c")?, m.width(a));
            let value = m.sum_with_flags(a, b, carry, stem == "sbb");
            if stem == "sbb" && a == b { m.sext(carry, width) } else { value }
        }
        ("and" | "or" | "xor", Some(b)) => {
            let value = match stem {
                "and" => m.operate(Binary::And, a, b),
                "or" => m.operate(Binary::Or, a, b),
                _ => m.binary(Binary::Xor, a, b),
            };
            m.flags = Flags::Result { value, below: Some(Term::FALSE), overflow: Some(Term::FALSE) };
            value
        }
        ("inc" | "dec", None) => {
            let (below, step) = (m.flag(Condition::Below), m.like(a, if stem == "inc" { 1 } else { -1 }));
            let (value, overflow) = (m.add(a, step), m.compare(Compare::AddWrapsSigned, a, step));
            m.flags = Flags::Result { value, below, overflow: Some(overflow) };
            value
        }
        ("neg", None) => {
            let zero = m.like(a, 0);
            m.sum_with_flags(zero, a, Term::FALSE, true)
        }
        ("not", None) => m.not(a),
        _ => return m.unknown(),
    })
}

/// The low half of a product. It sets the flags.
fn product(m: &mut Machine, signed: bool, a: Term, b: Term) -> Term {
    let wraps = m.compare(if signed { Compare::MulWrapsSigned } else { Compare::MulWrapsUnsigned }, a, b);
    m.flags = Flags::only([(Condition::Below, wraps), (Condition::Overflow, wraps)]);
    m.binary(Binary::Mul, a, b)
}

fn multiply(m: &mut Machine, width: u32, [a, b]: [Arg; 2], to: Arg) -> Step<Flow> {
    m.need((width > 8).then_some(()))?;
    let (a, b) = (a.read_place(m, width)?, b.read(m, width)?);
    let value = product(m, true, a, b);
    to.write(m, value)
}

/// The low and the high half of a product or a dividend.
fn accumulator(width: u32) -> [View; 2] {
    [View::new(RAX, width), if width == 8 { View { register: RAX, low: 8, bits: 8 } } else { View::new(RDX, width) }]
}

fn multiply_wide(m: &mut Machine, signed: bool, width: u32, b: Arg) -> Step<Flow> {
    let ([low, high], b) = (accumulator(width), b.read_place(m, width)?);
    let a = low.read(m);
    let (bottom, top) = (product(m, signed, a, b), m.combine(Lane::High { signed }, a, b)?);
    low.write(m, bottom);
    Ok(high.write(m, top))
}

fn divide(m: &mut Machine, signed: bool, width: u32, divisor: Arg) -> Step<Flow> {
    let ([low, high], divisor) = (accumulator(width), divisor.read_place(m, width)?);
    let (bottom, top) = (low.read(m), high.read(m));
    let (whole, is_zero) = (m.concat(top, bottom), m.is_null(divisor));
    let is_narrow = m.extend(bottom, 2 * width, signed) == whole;
    let (a, b) = if is_narrow { (bottom, divisor) } else { (whole, m.extend(divisor, 2 * width, signed)) };
    let ops = if signed { [Binary::SDiv, Binary::SRem] } else { [Binary::UDiv, Binary::URem] };
    let [quotient, remainder] = ops.map(|op| m.binary(op, a, b));
    let overflows = if is_narrow {
        let (least, minus_one) = (m.constant(&ldst_ir::Bits::sign_bit(width)), m.like(b, -1));
        let causes = [Term::of(signed), m.eq(a, least), m.eq(b, minus_one)];
        m.all(causes)
    } else {
        let kept = m.resize(quotient, width);
        let kept = m.extend(kept, 2 * width, signed);
        let fits = m.eq(kept, quotient);
        m.not(fits)
    };
    let faults = m.or(is_zero, overflows);
    let is_fine = m.not(faults);
    m.require(is_fine, "divides by zero, or gets a quotient that is too large")?;
    m.flags = Flags::UNDEFINED;
    low.write(m, quotient);
    Ok(high.write(m, remainder))
}
