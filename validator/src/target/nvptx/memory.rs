//! Loads, stores, atomics, fences and the conversion of addresses.

use super::{GLOBAL, LOCAL, Ptx, SHARED, width_of};
use crate::machine::{Change, Flow, Machine, Marks, Orders, Reference, Scope};
use crate::path::Step;
use ldst_ir::machine::{Bracket, Operand};
use ldst_ir::{AddrSpace, RmwOp};

const SPACES: &[(&str, AddrSpace)] =
    &[("global", GLOBAL), ("shared", SHARED), ("shared::cta", SHARED), ("const", 4), ("local", LOCAL)];

/// By their names in PTX and in the IR.
const SCOPES: &[(&str, &str)] =
    &[("cta", "block"), ("cluster", "cluster"), ("gpu", "device"), ("gl", "device"), ("sys", "")];

/// The other words that an access may have.
const QUALIFIERS: &[&str] = &[
    "weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "mmio", "nc", "v2", "v4", "v8", "param", "ca",
    "cg", "cs", "wb",
];

/// With the operation for unsigned, signed and float operands.
const UPDATES: &[(&str, [RmwOp; 3])] = &[
    ("exch", [RmwOp::Xchg; 3]),
    ("add", [RmwOp::Add, RmwOp::Add, RmwOp::Fadd]),
    ("and", [RmwOp::And; 3]),
    ("or", [RmwOp::Or; 3]),
    ("xor", [RmwOp::Xor; 3]),
    ("min", [RmwOp::Umin, RmwOp::Min, RmwOp::Fmin]),
    ("max", [RmwOp::Umax, RmwOp::Max, RmwOp::Fmax]),
    ("inc", [RmwOp::UincWrap; 3]),
    ("dec", [RmwOp::UdecWrap; 3]),
];

fn find<T: Copy>(table: &[(&str, T)], words: &[&str]) -> Option<T> {
    table.iter().find(|known| words.contains(&known.0)).map(|known| known.1)
}

fn marks(m: &Machine, stem: &str, words: &[&str]) -> Marks {
    let has = |word: &str| words.contains(&word);
    // Before sm_60 an atomic cannot name a scope, and no other device takes part.
    let is_old = || {
        let target = m.code.listing.setting("", ".target").and_then(|operands| operands.first()?.as_name());
        target.is_some_and(|name| name.len() == "sm_50".len() && name < "sm_60")
    };
    let scope = match find(SCOPES, words) {
        Some(name) => Some(m.scope(name)),
        None if stem == "atom" || stem == "red" => Some(if is_old() { Scope::SYSTEM } else { m.scope("device") }),
        None => has("volatile").then_some(Scope::SYSTEM),
    };
    Marks {
        coherence: scope,
        acquires: scope.filter(|_| has("acquire") || has("acq_rel")),
        releases: scope.filter(|_| has("release") || has("acq_rel")),
        is_special: scope.is_some(),
        is_unread: stem == "red",
        is_sequential: false,
    }
}

impl Ptx {
    pub(super) fn access(&self, m: &mut Machine, stem: &str, words: &[&str], operands: &[Operand]) -> Step<Flow> {
        let (space, ty) = (find(SPACES, words), words.last().copied().unwrap_or_default());
        let is_signed = ty.starts_with('s');
        match (stem, operands) {
            ("fence" | "membar", []) => fence(m, stem, words),
            ("cvta", [result, address]) => {
                let (address, space) = (self.read(m, address, 64)?, m.need(space.filter(|_| ty == "u64"))?);
                let converted =
                    if words[0] == "to" { m.path.narrow(address, space) } else { m.path.widen(address, space) };
                self.write(m, result, converted, false)
            }
            ("ld" | "ldu", [result, place]) => {
                let reference = self.reference(m, stem, words, place)?;
                let value = m.load(reference)?;
                self.write(m, result, value, is_signed)
            }
            ("st", [place, value]) => {
                let reference = self.reference(m, stem, words, place)?;
                let value = self.read(m, value, 8 * reference.bytes)?;
                m.store(reference, value).map(|()| Flow::Next)
            }
            ("atom", [result, place, values @ ..]) => self.atomic(m, words, Some(result), place, values),
            ("red", [place, values @ ..]) => self.atomic(m, words, None, place, values),
            _ => m.unknown(),
        }
    }

    fn reference(&self, m: &mut Machine, stem: &str, words: &[&str], place: &Operand) -> Step<Reference> {
        let (ty, qualifiers) = m.need(words.split_last())?;
        let is_known = |word: &&str| {
            let word = [*word];
            QUALIFIERS.contains(&word[0])
                || word == ["cas"]
                || find(SPACES, &word).is_some()
                || find(SCOPES, &word).is_some()
                || find(UPDATES, &word).is_some()
        };
        let width = m.need(width_of(ty).filter(|&width| width > 1 && qualifiers.iter().all(is_known)))?;
        let bytes = width / 8 * find(&[("v2", 2), ("v4", 4), ("v8", 8)], words).unwrap_or(1);
        let Some([inside]) = place.as_group(Bracket::Square) else { return m.unknown() };
        if words.contains(&"param") {
            let (name, offset) =
                inside.as_infix('+').map_or((inside, Some(0)), |sides| (&sides[0], sides[1].as_number()));
            let (anchor, offset) = (m.anchor_of(m.need(self.area(name))?), m.need(offset)?);
            return Ok(Reference::new(m.offset(anchor, offset as i64), bytes).aligned(bytes.min(16)));
        }
        let address = self.read(m, inside, 64)?;
        let (space, may_be_stale) = (find(SPACES, words).unwrap_or(0), stem == "ldu" || words.contains(&"nc"));
        Ok(Reference {
            space,
            may_be_stale,
            ..Reference::new(address, bytes).aligned(bytes).marked(marks(m, stem, words))
        })
    }

    fn atomic(
        &self,
        m: &mut Machine,
        words: &[&str],
        result: Option<&Operand>,
        place: &Operand,
        values: &[Operand],
    ) -> Step<Flow> {
        let reference = self.reference(m, if result.is_some() { "atom" } else { "red" }, words, place)?;
        let sort = words.last().and_then(|ty| ['s', 'f'].iter().position(|letter| ty.starts_with(*letter)));
        let mut read = |value| self.read(m, value, 8 * reference.bytes);
        let change = match (values, find(UPDATES, words)) {
            ([expected, new], None) if words.contains(&"cas") => {
                Change::Swap { expected: read(expected)?, new: read(new)? }
            }
            ([value], Some(operations)) => Change::Apply(operations[sort.map_or(0, |sort| sort + 1)], read(value)?),
            _ => return m.unknown(),
        };
        m.update(reference, change, |m, old, _| {
            result.map_or(Ok(()), |result| self.write(m, result, old, false).map(drop))
        })
    }
}

fn fence(m: &mut Machine, stem: &str, words: &[&str]) -> Step<Flow> {
    let orders = match words {
        [_] if stem == "membar" => Orders::all(),
        ["sc", _] => Orders::all(),
        [_] | ["acq_rel", _] => Orders::ACQUIRE | Orders::RELEASE,
        ["acquire", _] => Orders::ACQUIRE,
        ["release", _] => Orders::RELEASE,
        _ => return m.unknown(),
    };
    let scope = m.scope(m.need(find(SCOPES, words))?);
    m.barrier(orders, scope);
    Ok(Flow::Next)
}
