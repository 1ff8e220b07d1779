//! The intrinsics that access memory: `memset`, `memcpy` and `memmove` of any length, and masked accesses.

use super::access::Request;
use super::{Lanes, Scalar};
use crate::claim::Rule;
use crate::machine::VolatileTransfer;
use crate::memory::{Data, Effect, Loc, Promises, Write};
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{Argument, Call, Inst, MetadataKind, ModRef, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Set,
    Copy,
    Move,
}

impl Path<'_, '_> {
    fn argument_request(&mut self, argument: &Argument, pointer: Scalar, length: Term, effect: ModRef) -> Request {
        let space = self.type_of(&argument.value).address_space().unwrap_or(0);
        Request { pointer, space, length, align: 1, guard: Term::TRUE, effect, volatile: false, atomic: false }
    }

    /// `values` are the arguments with their attributes applied.
    pub(super) fn transfer(&mut self, kind: Transfer, inst: &Inst, call: &Call, values: &[Lanes]) -> Step<Lanes> {
        let [target, source, length, volatile] = [0, 1, 2, 3].map(|index| values[index][0]);
        self.require_defined(length, "the length")?;
        let length = self.pinned(length.bits);
        if self.terms.width(length) > 64 {
            let fits = self.fits_in(length, 64, false);
            self.require(fits, Rule::Other("accesses more bytes than there are"))?;
        }
        // Machine code may have a loop for it.
        let length = if self.pair.is_machine() { self.split_on_index(length, Term::TRUE) } else { length };
        let (length, volatile) = (self.terms.resize(length, 64), volatile.bits == Term::TRUE);
        if volatile && !self.pair.is_machine() {
            self.volatile_transfer(call, values)?;
        }
        let is_empty = self.terms.is_null(length);
        let guard = self.terms.not(is_empty);
        if guard == Term::FALSE {
            return Ok(Lanes::new());
        }
        let side = |path: &mut Self, index: usize, pointer, effect| {
            let argument = &call.arguments[index];
            let align = argument.attributes.align().unwrap_or(1);
            let request =
                Request { guard, volatile, align, ..path.argument_request(argument, pointer, length, effect) };
            let loc = path.check_access(&request)?;
            path.note_fields(inst, &request, loc);
            Ok(loc)
        };
        let from = (kind != Transfer::Set).then(|| side(self, 1, source, ModRef::READ)).transpose()?;
        from.filter(|_| !volatile).map_or(Ok(()), |from| self.note_plain_read(from))?;
        let loc = side(self, 0, target, ModRef::WRITE)?;
        let data = match from {
            None => Data::Repeat(Scalar { origin: 0, ..source }),
            Some(from) => {
                if kind == Transfer::Copy {
                    self.require_apart(&loc, &from)?;
                    self.run.copies_apart.extend(self.pair.is_machine().then_some([loc, from]));
                }
                self.note_copy(from.at, loc.at);
                Data::Copy(self.run.memory, from.at)
            }
        };
        let write = Write::new(loc, data);
        self.require_permission(&write)?;
        if from.is_none_or(|from| from.at != loc.at) {
            self.apply(Effect::Write(write));
        }
        if volatile && self.pair.is_machine() {
            let (next, after) = (self.run.events.len(), self.run.memory);
            self.run.volatile_transfers.push(VolatileTransfer { next, from, to: loc, after });
        }
        Ok(Lanes::new())
    }

    /// The two sides of a `memcpy` are the same or do not overlap.
    pub fn require_apart(&mut self, a: &Loc, b: &Loc) -> Step {
        if self.uses_rules() && self.side == crate::pair::Side::Target && !self.may_overlap(a, b) {
            return Ok(());
        }
        let (overlap, first, second) = (self.overlap_term(a, b), self.flat_address(a.at), self.flat_address(b.at));
        let same = self.terms.same(first, second);
        let allowed = self.terms.implies(overlap, same);
        self.require(allowed, Rule::Aliasing("memcpy, whose two sides may not overlap", None))
    }

    /// Notes an access, and one more for each field that `!tbaa.struct` gives a tag.
    fn note_fields(&mut self, inst: &Inst, request: &Request, loc: Loc) {
        let (side, promises) = (self.pair.side(self.side), self.promises(inst));
        self.note_access(request, loc, promises);
        let fields =
            inst.attachment(&MetadataKind::TbaaStruct).map_or(&[][..], |list| side.module.node(list).operands());
        for field in fields.chunks_exact(3) {
            let number = |index: usize| field[index].as_bits().and_then(|bits| bits.to_i64());
            let tag = field[2].as_node().and_then(|tag| side.tbaa.get(&tag));
            if let (Some(offset @ 0..), Some(bytes @ 1..), Some(&tag)) = (number(0), number(1), tag)
                && loc.bytes.is_some_and(|all| offset.saturating_add(bytes) <= all)
            {
                let field = self.loc(loc.at.moved(offset), bytes);
                self.note_access(request, field, Promises { tbaa: Some(tag), ..Promises::default() });
            }
        }
    }

    /// A masked load or gather, or with a `stored` value a masked store or scatter.
    pub(super) fn masked(&mut self, inst: &Inst, call: &Call, values: &[Lanes], is_store: bool) -> Step<Lanes> {
        let first = usize::from(is_store);
        let (address, ty) =
            (&call.arguments[first], if is_store { self.type_of(&call.arguments[0].value) } else { &inst.ty });
        // Before LLVM 22 the alignment is an argument of its own.
        let has_alignment = call.arguments.len() == 4;
        let stated =
            if has_alignment { self.terms.as_u64(values[first + 1][0].bits) } else { address.attributes.align() };
        let (align, element) = (stated.unwrap_or(1).max(1), ty.scalar());
        let mask = &values[first + 1 + usize::from(has_alignment)];
        if !self.width(element).is_multiple_of(8) {
            return self.unsupported("a masked access to elements that are not whole bytes");
        }
        let bytes = u64::from(self.width(element) / 8);
        let is_scattered = matches!(self.type_of(&address.value), Type::Vector(..));
        let effect = if is_store { ModRef::WRITE } else { ModRef::READ };
        if !is_scattered {
            // As for a plain access, the base is one aligned address whichever lanes are on.
            let (base, space) = (values[first][0], self.type_of(&address.value).address_space().unwrap_or(0));
            self.require_defined(base, "the address")?;
            let (at, aligned) = (self.place(base, space), self.terms.aligned(base.bits, align));
            let loc = self.loc(at, (bytes * mask.len() as u64) as i64);
            self.require(aligned, Rule::Alignment(loc, align))?;
        }
        let mut result = Lanes::new();
        for (lane, &enabled) in mask.iter().enumerate() {
            // An undef lane may be either. A poison one may be too, since nothing says that it is undefined.
            let guard = self.freeze(enabled).bits;

            let guard =
                if guard.as_bool().is_none() && self.splits() { Term::of(self.decide(guard, true)) } else { guard };
            let offset = if is_scattered { 0 } else { lane as u64 * bytes };
            let base = values[first][if is_scattered { lane } else { 0 }];
            let pointer = Scalar { bits: self.terms.offset(base.bits, offset as i64), ..base };
            let (length, align) = (self.terms.int(64, bytes), align.min(1 << offset.trailing_zeros().min(63)));
            let request = Request { guard, align, ..self.argument_request(address, pointer, length, effect) };
            let loc = (guard != Term::FALSE).then(|| self.access(&request, self.promises(inst))).transpose()?;
            match loc {
                Some(loc) if is_store => {
                    self.write(
                        Write { guard, ..Write::new(loc, Data::Uninitialized) },
                        element,
                        &values[0][lane..=lane],
                    )?;
                }
                None if is_store => {}
                _ => {
                    let otherwise = values[values.len() - 1][lane];
                    let read = match loc {
                        None => otherwise,
                        Some(loc) if guard == Term::TRUE || self.world.is_some() => self.plain_load(loc, element)?[0],
                        Some(loc) => self.read(loc.at, element)?[0],
                    };
                    // The lane is what a `select` on the mask gives, and so poison if that is.
                    let bits = if guard.as_bool().is_some() { guard } else { enabled.bits };
                    result.push(self.select_scalar(Scalar::number(bits, enabled.poison), read, otherwise));
                }
            }
        }
        Ok(result)
    }
}
