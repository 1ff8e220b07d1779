//! The functions of the C library whose meaning is known.
//!
//! The allocator always has its meaning. The others have theirs only if one side alone calls them, since a call that
//! both sides make is cheaper to compare as a call, and needs no bound on its length.

use super::behaviour::Site;
use super::transfer::Transfer;
use super::{Lanes, Request, Scalar};
use crate::memory::Promises;
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::{Binary, Term};
use ldst_ir::{Attribute, Flag, Inst, ModRef, Type};
use smallvec::smallvec;

/// The most bytes that a comparison or a search reads. A longer one counts as a loop past its bound.
const LONGEST: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
enum Function {
    Malloc,
    Calloc,
    Free,
    Transfer(Transfer),
    Compare { is_ordered: bool },
    Length,
}

#[derive(Clone, Copy)]
enum CType {
    Void,
    Int,
    Size,
    Pointer,
}

/// Each function, with its result and then its parameters.
const FUNCTIONS: &[(&str, Function, &[CType])] = {
    use CType::*;
    &[
        ("malloc", Function::Malloc, &[Pointer, Size]),
        ("calloc", Function::Calloc, &[Pointer, Size, Size]),
        ("free", Function::Free, &[Void, Pointer]),
        ("memset", Function::Transfer(Transfer::Set), &[Pointer, Pointer, Int, Size]),
        ("memcpy", Function::Transfer(Transfer::Copy), &[Pointer, Pointer, Pointer, Size]),
        ("memmove", Function::Transfer(Transfer::Move), &[Pointer, Pointer, Pointer, Size]),
        ("memcmp", Function::Compare { is_ordered: true }, &[Int, Pointer, Pointer, Size]),
        ("bcmp", Function::Compare { is_ordered: false }, &[Int, Pointer, Pointer, Size]),
        ("strlen", Function::Length, &[Size, Pointer]),
    ]
};

impl<'a> Path<'_, 'a> {
    /// The result of a call, if it is to one of these functions.
    pub(super) fn library_function(&mut self, inst: &Inst, site: &Site<'a>, values: &[Lanes]) -> Step<Option<Lanes>> {
        let Some(function) = self.recognize(inst, site) else { return Ok(None) };
        let argument = |index: usize| values[index][0];
        Ok(Some(match function {
            Function::Malloc => self.allocate(argument(0), None)?,
            Function::Calloc => self.allocate(argument(0), Some(argument(1)))?,
            Function::Free => self.free(argument(0))?,
            Function::Transfer(kind) => {
                let mut values = [values, &[smallvec![Scalar::plain(Term::FALSE)]]].concat();
                if kind == Transfer::Set {
                    values[1][0].bits = self.terms.resize(argument(1).bits, 8);
                }
                self.transfer(kind, inst, site.call, &values)?;
                smallvec![argument(0)]
            }
            Function::Compare { is_ordered } => {
                smallvec![self.compare_bytes([argument(0), argument(1)], argument(2), is_ordered)?]
            }
            Function::Length => smallvec![self.string_length(argument(0))?],
        }))
    }

    fn recognize(&self, inst: &Inst, site: &Site<'a>) -> Option<Function> {
        let &(name, function, signature) = FUNCTIONS.iter().find(|known| known.0 == site.name())?;
        let is_off = |a: &Attribute| matches!(a, Attribute::String(key, _) if key.starts_with("no-builtin"));
        let is_builtin =
            !site.has_body() && !site.has(Flag::NoBuiltin) && !self.function().attributes.iter().any(is_off);
        let expected = signature.iter().map(|ty| match ty {
            CType::Void => Type::Void,
            CType::Int => Type::Int(32),
            CType::Size => Type::Int(self.pair.address_bits),
            CType::Pointer => Type::Ptr(0),
        });
        let arguments = site.call.arguments.iter().map(|argument| self.type_of(&argument.value).clone());
        let applies = match function {
            // What lies between a fork and its cut can make and end no object, so there these are calls like others.
            Function::Malloc | Function::Calloc | Function::Free if self.course.is_some() => false,
            Function::Malloc | Function::Calloc => true,
            Function::Free => site.behaviour().memory.anywhere().contains(ModRef::WRITE),
            _ => [Side::Source, Side::Target].into_iter().any(|side| self.pair.count_calls(side, name) == 0),
        };
        (is_builtin && applies && expected.eq([inst.ty.clone()].into_iter().chain(arguments))).then_some(function)
    }

    fn read_byte(&mut self, pointer: Scalar, offset: u64) -> Step<Scalar> {
        let request = Request {
            pointer: Scalar { bits: self.terms.offset(pointer.bits, offset as i64), ..pointer },
            space: 0,
            length: self.terms.int(64, 1),
            align: 1,
            guard: Term::TRUE,
            effect: ModRef::READ,
            volatile: false,
            atomic: false,
        };
        let loc = self.access(&request, Promises::default())?;
        Ok(self.plain_load(loc, &Type::Int(8))?[0])
    }

    /// The first number at which `ends` gives a condition that holds. The path splits at each, as in a loop.
    fn count_until(&mut self, mut ends: impl FnMut(&mut Self, u64) -> Step<Term>) -> Step<u64> {
        for count in 0..=LONGEST {
            let condition = ends(self, count)?;
            if self.branch(condition, true)? {
                return Ok(count);
            }
        }
        Err(Stop::Bound)
    }

    fn string_length(&mut self, string: Scalar) -> Step<Scalar> {
        let length = self.count_until(|path, offset| {
            let byte = path.read_byte(string, offset)?;
            path.require_defined(byte, "a byte of the string")?;
            Ok(path.terms.is_null(byte.bits))
        })?;
        Ok(Scalar::plain(self.terms.int(self.pair.address_bits, length)))
    }

    /// `memcmp` or `bcmp`. Of a result that is not zero, only the sign is given, and that only if `is_ordered`.
    fn compare_bytes(&mut self, [first, second]: [Scalar; 2], length: Scalar, is_ordered: bool) -> Step<Scalar> {
        self.require_defined(length, "the length")?;
        let zero = self.terms.int(32, 0);
        if self.side == Side::Source && first == second {
            return Ok(Scalar::plain(zero));
        }
        let length = self.count_until(|path, count| {
            let count = path.terms.int(path.pair.address_bits, count);
            Ok(path.terms.eq(length.bits, count))
        })?;
        if length == 0 {
            return Ok(Scalar::plain(zero));
        }
        let (a, b) = (self.read_number(first, length)?, self.read_number(second, length)?);
        let (is_equal, is_less) = (self.terms.eq(a.bits, b.bits), self.terms.ult(a.bits, b.bits));
        let (magnitude, sign) = (self.any_value(31), if is_ordered { is_less } else { self.any_value(1) });
        let (one, negative) = (self.terms.int(31, 1), self.terms.concat(Term::TRUE, magnitude));
        let positive = self.terms.binary(Binary::UMax, magnitude, one);
        let positive = self.terms.resize(positive, 32);
        let unequal = self.terms.ite(sign, negative, positive);
        Ok(Scalar::number(self.terms.ite(is_equal, zero, unequal), self.terms.or(a.poison, b.poison)))
    }

    /// Some bytes as one number, of which the first is the most significant.
    fn read_number(&mut self, pointer: Scalar, length: u64) -> Step<Scalar> {
        let bytes: Vec<Scalar> = (0..length).map(|offset| self.read_byte(pointer, offset)).collect::<Step<_>>()?;
        let bits = self.terms.join(bytes.iter().rev().map(|byte| byte.bits));
        Ok(Scalar::number(bits, self.terms.any(bytes.iter().map(|byte| byte.poison))))
    }

    /// One value, which the running side chooses.
    fn any_value(&mut self, width: u32) -> Term {
        let any = Scalar::plain(self.undef(width));
        self.freeze(any).bits
    }
}
