//! The SSE instructions that compute a vector register from others, or from one and memory.

use super::operands::Arg::{self, Immediate, Memory, Vector};
use super::transfers::insert;
use crate::machine::{Flow, Lane, Machine, Reference, Register};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate};

/// AVX's forms have a `v` before their names. They need no alignment, and do not overwrite their first operand.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Legacy,
    Vex,
}

/// Of two vectors: `a`, which the legacy form overwrites, and `b`.
#[derive(Clone, Copy)]
enum Pair {
    Lanes(Lane),
    /// `!a & b`.
    AndNot,
    /// The wide products of the even lanes.
    EvenProducts {
        signed: bool,
    },
    Unpack {
        is_high: bool,
    },
    /// Halves the width of the lanes, which have a sign, and saturates.
    Pack {
        signed: bool,
    },
    /// These lanes of `b:a`.
    Pick(&'static [u32]),
    /// The bytes of `a` that `b` lists.
    LookUp,
    // These take an immediate.
    Shuffle,
    Blend,
    Align,
}

/// Of one vector.
#[derive(Clone, Copy)]
enum Single {
    Abs,
    Pick(&'static [u32]),
    /// From lanes of this width.
    Extend {
        from: u32,
        signed: bool,
    },
    Broadcast,
    Convert(CastOp),
    /// Four lanes from this one upwards, by an immediate.
    Shuffle(u32),
}

#[derive(Clone, Copy)]
enum Form {
    Pair(Pair),
    Single(Single),
    Shift(Binary),
    /// Of the whole register, by bytes.
    ByteShift(Binary),
    /// By the signs of a third vector.
    Select,
    /// To a float of this width.
    Resize(u32),
    InsertFloat,
}

/// The width of the lanes that the ending of a name stands for. With `ss` and `sd` only the first lane is computed.
#[rustfmt::skip]
const ENDINGS: &[(&str, u32)] = &[
    ("", 128), ("b", 8), ("w", 16), ("d", 32), ("q", 64), ("ps", 32), ("pd", 64), ("ss", 32), ("sd", 64),
    ("bw", 8), ("wd", 16), ("dq", 32), ("qdq", 64), ("wb", 16), ("dw", 32), ("lw", 16), ("hw", 16), ("dup", 32),
];

/// Each stem with the endings that it takes.
#[rustfmt::skip]
const FORMS: &[(&str, &[&str], Form)] = {
    use {Binary::*, Lane::*, self::Pair::*};
    const fn lanes(op: Lane) -> Form { Form::Pair(Lanes(op)) }
    const fn extend(from: u32, signed: bool) -> Form { Form::Single(Single::Extend { from, signed }) }
    const ALL: &[&str] = &["b", "w", "d", "q"];
    const NARROW: &[&str] = &["b", "w"];
    const USUAL: &[&str] = &["b", "w", "d"];
    const WIDE: &[&str] = &["w", "d", "q"];
    const PACKED: &[&str] = &["ps", "pd"];
    const FLOATS: &[&str] = &["ps", "pd", "ss", "sd"];
    const DOUBLING: &[&str] = &["bw", "wd", "dq", "qdq"];
    &[
        ("padd", ALL, lanes(Plain(Add))), ("psub", ALL, lanes(Sub)), ("pmull", &["w", "d"], lanes(Plain(Mul))),
        ("padds", NARROW, lanes(Intrinsic("sadd.sat"))), ("paddus", NARROW, lanes(Intrinsic("uadd.sat"))),
        ("psubs", NARROW, lanes(Intrinsic("ssub.sat"))), ("psubus", NARROW, lanes(Intrinsic("usub.sat"))),
        ("pmulh", &["w"], lanes(High { signed: true })), ("pmulhu", &["w"], lanes(High { signed: false })),
        ("pmul", &["dq"], Form::Pair(EvenProducts { signed: true })),
        ("pmulu", &["dq"], Form::Pair(EvenProducts { signed: false })),
        ("pmins", USUAL, lanes(Plain(SMin))), ("pmaxs", USUAL, lanes(Plain(SMax))),
        ("pminu", USUAL, lanes(Plain(UMin))), ("pmaxu", USUAL, lanes(Plain(UMax))), ("pavg", NARROW, lanes(Average)),
        ("pcmpeq", ALL, lanes(Mask(IntPredicate::Eq))), ("pcmpgt", ALL, lanes(Mask(IntPredicate::Sgt))),
        ("pand", &[""], lanes(Plain(And))), ("por", &[""], lanes(Plain(Or))), ("pxor", &[""], lanes(Plain(Xor))),
        ("and", PACKED, lanes(Plain(And))), ("or", PACKED, lanes(Plain(Or))), ("xor", PACKED, lanes(Plain(Xor))),
        ("pandn", &[""], Form::Pair(AndNot)), ("andn", PACKED, Form::Pair(AndNot)),
        ("add", FLOATS, lanes(Float(BinaryOp::FAdd))), ("sub", FLOATS, lanes(Float(BinaryOp::FSub))),
        ("mul", FLOATS, lanes(Float(BinaryOp::FMul))), ("div", FLOATS, lanes(Float(BinaryOp::FDiv))),
        ("min", FLOATS, lanes(FloatPick(FloatPredicate::Olt))), ("max", FLOATS, lanes(FloatPick(FloatPredicate::Ogt))),
        ("cmpeq", FLOATS, lanes(FloatMask(FloatPredicate::Oeq))),
        ("cmpneq", FLOATS, lanes(FloatMask(FloatPredicate::Une))),
        ("cmplt", FLOATS, lanes(FloatMask(FloatPredicate::Olt))),
        ("cmpnlt", FLOATS, lanes(FloatMask(FloatPredicate::Uge))),
        ("cmple", FLOATS, lanes(FloatMask(FloatPredicate::Ole))),
        ("cmpnle", FLOATS, lanes(FloatMask(FloatPredicate::Ugt))),
        ("cmpord", FLOATS, lanes(FloatMask(FloatPredicate::Ord))),
        ("cmpunord", FLOATS, lanes(FloatMask(FloatPredicate::Uno))),
        ("psll", WIDE, Form::Shift(Shl)), ("psrl", WIDE, Form::Shift(LShr)), ("psra", &["w", "d"], Form::Shift(AShr)),
        ("pslldq", &[""], Form::ByteShift(Shl)), ("psrldq", &[""], Form::ByteShift(LShr)),
        ("punpckl", DOUBLING, Form::Pair(Unpack { is_high: false })),
        ("punpckh", DOUBLING, Form::Pair(Unpack { is_high: true })),
        ("unpckl", PACKED, Form::Pair(Unpack { is_high: false })),
        ("unpckh", PACKED, Form::Pair(Unpack { is_high: true })),
        ("packss", &["wb", "dw"], Form::Pair(Pack { signed: true })),
        ("packus", &["wb", "dw"], Form::Pair(Pack { signed: false })),
        ("movlh", &["ps"], Form::Pair(Pick(&[0, 1, 4, 5]))), ("movhl", &["ps"], Form::Pair(Pick(&[6, 7, 2, 3]))),
        ("pshuf", &["b"], Form::Pair(LookUp)), ("shuf", PACKED, Form::Pair(Shuffle)),
        ("palignr", &[""], Form::Pair(Align)), ("pblend", &["w"], Form::Pair(Blend)),
        ("blend", PACKED, Form::Pair(Blend)), ("vpblend", &["d"], Form::Pair(Blend)),
        ("pblendv", &["b"], Form::Select), ("blendv", PACKED, Form::Select), ("insert", &["ps"], Form::InsertFloat),
        ("pshuf", &["d", "lw"], Form::Single(Single::Shuffle(0))), ("pshuf", &["hw"], Form::Single(Single::Shuffle(4))),
        ("vpermil", &["ps"], Form::Single(Single::Shuffle(0))), ("pabs", USUAL, Form::Single(Single::Abs)),
        ("movsl", &["dup"], Form::Single(Single::Pick(&[0, 0, 2, 2]))),
        ("movsh", &["dup"], Form::Single(Single::Pick(&[1, 1, 3, 3]))),
        ("movd", &["dup"], Form::Single(Single::Pick(&[0, 1, 0, 1]))),
        ("vpbroadcast", ALL, Form::Single(Single::Broadcast)), ("vbroadcast", &["ss"], Form::Single(Single::Broadcast)),
        ("pmovzxb", WIDE, extend(8, false)), ("pmovzxw", &["d", "q"], extend(16, false)),
        ("pmovzxd", &["q"], extend(32, false)), ("pmovsxb", WIDE, extend(8, true)),
        ("pmovsxw", &["d", "q"], extend(16, true)), ("pmovsxd", &["q"], extend(32, true)),
        ("cvtdq2", &["ps"], Form::Single(Single::Convert(CastOp::SiToFp))),
        ("cvttps2", &["dq"], Form::Single(Single::Convert(CastOp::FpToSi))),
        ("cvtss2", &["sd"], Form::Resize(32)), ("cvtsd2", &["ss"], Form::Resize(64)),
    ]
};

/// The encoding, and the name of the legacy form.
pub fn encoding(name: &str) -> (Encoding, &str) {
    name.strip_prefix('v').map_or((Encoding::Legacy, name), |stem| (Encoding::Vex, stem))
}

impl Encoding {
    /// The operands before `a`, and the registers of `a` and of the result.
    pub fn split<'a, 'o>(self, args: &'a [Arg<'o>]) -> Option<(&'a [Arg<'o>], [Register; 2])> {
        match (self, args) {
            (Encoding::Legacy, [rest @ .., Vector(both)]) => Some((rest, [*both, *both])),
            (Encoding::Vex, [rest @ .., Vector(a), Vector(result)]) => Some((rest, [*a, *result])),
            _ => None,
        }
    }

    /// The low bits of a vector register, or as many from memory.
    pub fn read(self, m: &mut Machine, arg: Arg, bits: u32) -> Step<Term> {
        let align = if self == Encoding::Legacy && bits == 128 { 16 } else { 1 };
        match arg {
            Vector(register) => Ok(m.low(register, bits)),
            Memory(address) => m.load(Reference::new(address, bits / 8).aligned(align)),
            _ => m.unknown(),
        }
    }
}

/// The form, the width of the lanes, and how many bits are computed.
fn lookup(name: &str) -> Option<(Form, u32, u32)> {
    let (ending, form) = FORMS.iter().find_map(|&(stem, endings, form)| {
        let spelled = if stem.starts_with('v') { name } else { encoding(name).1 };
        Some((spelled.strip_prefix(stem).filter(|ending| endings.contains(ending))?, form))
    })?;
    let lane = ENDINGS.iter().find(|known| known.0 == ending)?.1;
    Some((form, lane, if matches!(ending, "ss" | "sd") { lane } else { 128 }))
}

pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let (encoding, (form, lane, bits)) = (encoding(name).0, m.need(lookup(name))?);
    let (byte, rest) = match args {
        [first @ Immediate(_), rest @ ..] => (Some(m.need(first.as_byte())?), rest),
        _ => (None, args),
    };
    if let (Form::Single(op), &[from, Vector(result)]) = (form, rest) {
        let read = match op {
            Single::Extend { from, .. } => 128 / lane * from,
            Single::Broadcast => lane,
            Single::Pick([0, 1, 0, 1]) => 64,
            _ => 128,
        };
        let value = encoding.read(m, from, read).and_then(|value| single(m, op, lane, value, byte))?;
        return Ok(insert(m, [result; 2], 0, value));
    }
    let (operands, registers) = m.need(encoding.split(rest))?;
    let a = m.low(registers[0], bits);
    let value = match (form, operands, byte) {
        (Form::Pair(Pair::Pick(_)), [Memory(_)], _) => return m.unknown(),
        (Form::Pair(op), &[b], _) => encoding.read(m, b, bits).and_then(|b| pair(m, op, lane, [a, b], byte))?,
        (Form::Shift(op), [], Some(by)) => m.shift_lanes(op, a, lane, by),
        (Form::ByteShift(op), [], Some(by)) => m.shift_lanes(op, a, 128, 8 * by),
        (Form::Shift(op), &[count], None) => encoding.read(m, count, 128).map(|count| shift(m, op, lane, a, count))?,
        (Form::Select, &[Vector(mask), b], None) if encoding == Encoding::Vex || mask.number == 0 => {
            let (mask, b) = (m.get(mask), encoding.read(m, b, 128)?);
            let mask = m.shift_lanes(Binary::AShr, mask, lane, lane);
            m.blend(mask, b, a)
        }
        (Form::Resize(from), &[b], None) => {
            let value = encoding.read(m, b, from)?;
            m.convert(if from < lane { CastOp::FpExt } else { CastOp::FpTrunc }, value, lane)
        }
        (Form::InsertFloat, &[b], Some(byte)) => {
            let (bits, from) = if matches!(b, Memory(_)) { (32, 4) } else { (128, 4 + (byte >> 6)) };
            let both = encoding.read(m, b, bits).map(|b| m.concat(b, a))?;
            let kept = |index| if index == byte >> 4 & 3 { from } else { index };
            m.shuffle(both, 32, (0..4).map(|index| if byte >> index & 1 == 1 { u32::MAX } else { kept(index) }))
        }
        _ => return m.unknown(),
    };
    Ok(insert(m, registers, 0, value))
}

fn single(m: &mut Machine, op: Single, lane: u32, value: Term, byte: Option<u32>) -> Step<Term> {
    Ok(match (op, byte) {
        (Single::Abs, None) => m.intrinsic_lanes("abs", value, lane)?,
        (Single::Pick(indices), None) => m.shuffle(value, lane, indices.iter().copied()),
        (Single::Extend { from, signed }, None) => m.extend_lanes(value, [from, lane], signed),
        (Single::Broadcast, None) => m.splat(value, 128),
        (Single::Convert(op), None) => m.map_lanes(value, lane, |m, value| m.convert(op, value, lane)),
        (Single::Shuffle(first), Some(byte)) => {
            let picked = |index: u32| if index & 4 == first { first + (byte >> (2 * (index & 3)) & 3) } else { index };
            m.shuffle(value, lane, (0..128 / lane).map(picked))
        }
        _ => return m.unknown(),
    })
}

fn pair(m: &mut Machine, op: Pair, lane: u32, [a, b]: [Term; 2], byte: Option<u32>) -> Step<Term> {
    let count = 128 / lane;
    let shuffle = |m: &mut Machine, lane: u32, index: &dyn Fn(u32) -> u32| {
        let both = m.concat(b, a);
        m.shuffle(both, lane, (0..128 / lane).map(index))
    };
    Ok(match (op, byte) {
        (Pair::Lanes(op), None) => m.lanewise(op, lane, a, b)?,
        (Pair::AndNot, None) => m.lanewise(Lane::Inverted(Binary::And), lane, b, a)?,
        (Pair::EvenProducts { signed }, None) => {
            let [a, b] = [a, b].map(|value| {
                let even = m.shuffle(value, 32, [0, 2]);
                m.extend_lanes(even, [32, 64], signed)
            });
            m.lanewise(Lane::Plain(Binary::Mul), 64, a, b)?
        }
        (Pair::Unpack { is_high }, None) => m.interleave(a, b, lane, is_high),
        (Pair::Pack { signed }, None) => {
            let [low, high] = [a, b].map(|value| m.map_lanes(value, lane, |m, value| saturate(m, value, signed)));
            m.concat(high, low)
        }
        (Pair::Pick(indices), None) => shuffle(m, lane, &|index| indices[index as usize]),
        (Pair::LookUp, None) => {
            let index = |byte: u64| if byte < 128 { byte as u32 % 16 } else { u32::MAX };
            let indices: Option<Vec<u32>> = m.lanes(b, 8).into_iter().map(|byte| m.as_u64(byte).map(index)).collect();
            m.shuffle(a, 8, m.need(indices)?)
        }
        (Pair::Shuffle, Some(byte)) => {
            shuffle(m, lane, &|index| 2 * index / count * count + (byte >> (index * count.ilog2())) % count)
        }
        (Pair::Blend, Some(byte)) => shuffle(m, lane, &|index| index + (byte >> index & 1) * count),
        (Pair::Align, Some(byte)) => {
            let both = m.concat(a, b);
            m.shuffle(both, 8, byte..byte + 16)
        }
        _ => return m.unknown(),
    })
}

/// Shifts each lane by the low 64 bits of `count`.
fn shift(m: &mut Machine, op: Binary, lane: u32, value: Term, count: Term) -> Term {
    let (count, limit) = (m.extract(count, 0, 64), m.int(64, lane.into()));
    let (is_small, [count, limit]) = (m.ult(count, limit), [count, limit].map(|term| m.resize(term, lane)));
    let count = m.ite(is_small, count, limit);
    m.map_lanes(value, lane, |m, value| m.binary(op, value, count))
}

/// A number with a sign, as the nearest that half as many bits can hold.
fn saturate(m: &mut Machine, value: Term, signed: bool) -> Term {
    let width = m.width(value) / 2;
    let (low, sign) = (m.extract(value, 0, width), m.sign(value));
    let extended = m.extend(low, 2 * width, signed);
    if extended == value {
        return low;
    }
    let (fits, is_positive) = (m.eq(extended, value), m.not(sign));
    // The sign stands apart, since it is often all that is wanted.
    let rest = width - u32::from(signed);
    let (kept, limit) = (m.extract(low, 0, rest), m.sext(is_positive, rest));
    let rest = m.ite(fits, kept, limit);
    if signed { m.concat(sign, rest) } else { rest }
}
