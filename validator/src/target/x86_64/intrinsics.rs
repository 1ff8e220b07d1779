//! The intrinsics for packed integers that LLVM folds into plain IR.
//!
//! A lane of the result is poison if a lane that it is computed from is. Operands of another shape than the
//! instruction's, such as those of MMX, leave the intrinsic uninterpreted.

use crate::exec::{Lanes, Scalar};
use crate::path::Path;
use crate::term::{Binary, Compare, Term};

const EXTENSIONS: &[&str] = &["sse2", "ssse3", "sse41", "avx2", "avx512"];
/// Horizontal operations and shuffles work within parts of this many bits.
const PART: u32 = 128;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    Wraps,
    Saturates,
}

#[derive(Clone, Copy)]
enum Packed {
    /// By one count: an integer, or the low 64 bits of a vector.
    Shift(Binary),
    ShiftEach(Binary),
    Average,
    ApplySign,
    MultiplyHigh(Sign),
    /// Adds neighbouring products. The sign is that of the first factor.
    MultiplyAdd(Sign, Overflow),
    AddNeighbours(Overflow),
    SubtractNeighbours(Overflow),
    Pack(Sign),
    Shuffle,
}

/// By the name after the extension. A longer name comes before its prefix.
#[rustfmt::skip]
const INTRINSICS: &[(&str, Packed)] = {
    use {Binary::*, Overflow::*, Packed::*, Sign::*};
    &[
        ("psll", Shift(Shl)), ("psrl", Shift(LShr)), ("psra", Shift(AShr)),
        ("pslli", Shift(Shl)), ("psrli", Shift(LShr)), ("psrai", Shift(AShr)),
        ("psllv", ShiftEach(Shl)), ("psrlv", ShiftEach(LShr)), ("psrav", ShiftEach(AShr)),
        ("pavg", Average), ("psign", ApplySign), ("pmulh", MultiplyHigh(Signed)), ("pmulhu", MultiplyHigh(Unsigned)),
        ("pmadd.wd", MultiplyAdd(Signed, Wraps)), ("pmaddw.d", MultiplyAdd(Signed, Wraps)),
        ("pmadd.ub.sw", MultiplyAdd(Unsigned, Saturates)), ("pmaddubs.w", MultiplyAdd(Unsigned, Saturates)),
        ("phadd.sw", AddNeighbours(Saturates)), ("phadd", AddNeighbours(Wraps)),
        ("phsub.sw", SubtractNeighbours(Saturates)), ("phsub", SubtractNeighbours(Wraps)),
        ("packsswb", Pack(Signed)), ("packssdw", Pack(Signed)),
        ("packuswb", Pack(Unsigned)), ("packusdw", Pack(Unsigned)), ("pshuf.b", Shuffle),
    ]
};

fn lookup(name: &str) -> Option<Packed> {
    let (extension, name) = name.strip_prefix("llvm.x86.")?.split_once('.')?;
    let names_it = |stem: &str| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    // These shift a whole register by bytes.
    let is_packed = EXTENSIONS.contains(&extension) && !name.contains(".dq");
    INTRINSICS.iter().find(|known| is_packed && names_it(known.0)).map(|known| known.1)
}

pub fn intrinsic(path: &mut Path, name: &str, values: &[Lanes]) -> Option<Lanes> {
    let (op, [a, b]) = (lookup(name)?, values) else { return None };
    let width = path.terms.width(a.first()?.bits);
    let is_uniform = |lanes: &Lanes| lanes.iter().all(|lane| path.terms.width(lane.bits) == width);
    let is_register = [8, 16, 32, 64].contains(&width) && (a.len() as u32 * width).is_multiple_of(PART);
    let is_count = b.len() == 1 || (is_uniform(b) && b.len() as u32 * width == PART);
    let fits = if let Packed::Shift(_) = op { is_count } else { is_uniform(b) && a.len() == b.len() };
    (is_register && is_uniform(a) && fits).then(|| Arithmetic { path, width }.apply(op, a, b))?
}

/// Operations on lanes of one width.
struct Arithmetic<'x, 'p, 'a> {
    path: &'x mut Path<'p, 'a>,
    width: u32,
}

impl Arithmetic<'_, '_, '_> {
    fn apply(&mut self, op: Packed, a: &[Scalar], b: &[Scalar]) -> Option<Lanes> {
        let (width, part) = (self.width, (PART / self.width) as usize);
        let pairs = a.iter().copied().zip(b.iter().copied());
        let by_parts = || a.chunks(part).zip(b.chunks(part)).flat_map(|(a, b)| [a, b]);
        let neighbours = || by_parts().flat_map(|lanes| lanes.chunks(2)).map(|pair| (pair[0], pair[1]));
        Some(match op {
            Packed::Shift(op) => {
                let count = self.count(b);
                a.iter().map(|&lane| self.shift(op, lane, count)).collect()
            }
            Packed::ShiftEach(op) => pairs.map(|(lane, count)| self.shift(op, lane, count)).collect(),
            Packed::Average => pairs.map(|(a, b)| self.average(a, b)).collect(),
            Packed::ApplySign => pairs.map(|(a, b)| self.apply_sign(a, b)).collect(),
            Packed::MultiplyHigh(sign) => pairs
                .map(|(a, b)| {
                    let product = self.exact(Binary::Mul, (a, sign), (b, sign));
                    Scalar { bits: self.path.terms.extract(product.bits, width, width), ..product }
                })
                .collect(),
            Packed::MultiplyAdd(sign, overflow) => {
                let products: Lanes =
                    pairs.map(|(a, b)| self.exact(Binary::Mul, (a, sign), (b, Sign::Signed))).collect();
                products.chunks(2).map(|pair| self.sum(pair[0], pair[1], 2 * width, overflow)).collect()
            }
            Packed::AddNeighbours(overflow) => neighbours().map(|(a, b)| self.sum(a, b, width, overflow)).collect(),
            Packed::SubtractNeighbours(overflow) => neighbours()
                .map(|(a, b)| {
                    let wide = self.path.terms.sext(b.bits, width + 1);
                    let opposite = Scalar { bits: self.path.terms.neg(wide), ..b };
                    self.sum(a, opposite, width, overflow)
                })
                .collect(),
            Packed::Pack(sign) => by_parts().flatten().map(|&lane| self.saturate(lane, width / 2, sign)).collect(),
            Packed::Shuffle if width == 8 => {
                b.iter().enumerate().map(|(lane, &index)| self.pick(&a[lane / part * part..][..part], index)).collect()
            }
            Packed::Shuffle => return None,
        })
    }

    fn count(&mut self, lanes: &[Scalar]) -> Scalar {
        let used = &lanes[..lanes.len().div_ceil(2)];
        let terms = &mut *self.path.terms;
        let count = Scalar::number(
            terms.join(used.iter().map(|lane| lane.bits)),
            terms.any(used.iter().map(|lane| lane.poison)),
        );
        self.path.run.joint_choices.extend(terms.may_vary(count.bits).then_some(count.bits));
        count
    }

    /// A count past the width shifts every bit out.
    fn shift(&mut self, op: Binary, lane: Scalar, count: Scalar) -> Scalar {
        let terms = &mut *self.path.terms;
        let (wide, most) = (terms.resize(count.bits, 64), terms.int(64, self.width.into()));
        let amount = terms.binary(Binary::UMin, wide, most);
        let amount = terms.resize(amount, self.width);
        Scalar::number(terms.binary(op, lane.bits, amount), terms.or(lane.poison, count.poison))
    }

    /// A sum or a product, at a width at which it cannot wrap.
    fn exact(&mut self, op: Binary, a: (Scalar, Sign), b: (Scalar, Sign)) -> Scalar {
        let (terms, width) = (&mut *self.path.terms, 2 * self.width + 2);
        let [x, y] = [a, b].map(|(lane, sign)| match sign {
            Sign::Signed => terms.sext(lane.bits, width),
            Sign::Unsigned => terms.resize(lane.bits, width),
        });
        Scalar::number(terms.binary(op, x, y), terms.or(a.0.poison, b.0.poison))
    }

    fn sum(&mut self, a: Scalar, b: Scalar, width: u32, overflow: Overflow) -> Scalar {
        let sum = self.exact(Binary::Add, (a, Sign::Signed), (b, Sign::Signed));
        match overflow {
            Overflow::Wraps => Scalar { bits: self.path.terms.resize(sum.bits, width), ..sum },
            Overflow::Saturates => self.saturate(sum, width, Sign::Signed),
        }
    }

    /// The number of `width` bits that is nearest to a signed one.
    fn saturate(&mut self, value: Scalar, width: u32, sign: Sign) -> Scalar {
        let terms = &mut *self.path.terms;
        let (wide, magnitude) = (terms.width(value.bits), width - u32::from(sign == Sign::Signed));
        let most = terms.constant(&ldst_ir::Bits::ones(wide).lshr(wide - magnitude));
        let least = if sign == Sign::Signed { terms.not(most) } else { terms.int(wide, 0) };
        let below = terms.binary(Binary::SMin, value.bits, most);
        let within = terms.binary(Binary::SMax, below, least);
        Scalar::number(terms.resize(within, width), value.poison)
    }

    fn average(&mut self, a: Scalar, b: Scalar) -> Scalar {
        let sum = self.exact(Binary::Add, (a, Sign::Unsigned), (b, Sign::Unsigned));
        let rounded = self.path.terms.offset(sum.bits, 1);
        Scalar { bits: self.path.terms.extract(rounded, 1, self.width), ..sum }
    }

    fn apply_sign(&mut self, a: Scalar, b: Scalar) -> Scalar {
        let terms = &mut *self.path.terms;
        let (zero, opposite) = (terms.int(self.width, 0), terms.neg(a.bits));
        let (is_zero, is_negative) = (terms.is_null(b.bits), terms.compare(Compare::Slt, b.bits, zero));
        let otherwise = terms.ite(is_zero, zero, a.bits);
        Scalar::number(terms.ite(is_negative, opposite, otherwise), terms.or(a.poison, b.poison))
    }

    /// The byte that the low bits of `index` name, or zero if its sign is set.
    fn pick(&mut self, table: &[Scalar], index: Scalar) -> Scalar {
        let picked = self.pick_by_bits(table, index.bits);
        let (clears, zero) = (self.path.terms.sign(index.bits), Scalar::plain(self.path.terms.int(8, 0)));
        let chosen = self.path.choose(clears, zero, picked);
        self.path.poison_if(chosen, index.poison)
    }

    fn pick_by_bits(&mut self, table: &[Scalar], index: Term) -> Scalar {
        if let [only] = table {
            return Scalar::number(only.bits, only.poison);
        }
        let (low, high) = table.split_at(table.len() / 2);
        let bit = self.path.terms.extract(index, low.len().ilog2(), 1);
        let (low, high) = (self.pick_by_bits(low, index), self.pick_by_bits(high, index));
        self.path.choose(bit, high, low)
    }
}
