//! The functions that a back end calls on its own: block operations, atomics that the processor lacks, and arithmetic.

use super::calls::{Convention, Site};
use super::{Change, Flow, Machine, Marks, Orders, Reference, Scope, Signature};
use crate::exec::{Lanes, Scalar};
use crate::memory::{Data, Effect, Loc, Write};
use crate::ordering::Move;
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::{BinaryOp, FloatKind, ModRef, RmwOp, Type};

/// A longer block must be one that the source moves as a whole.
const LONGEST_SPELLED_OUT: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Routine {
    Set,
    Copy,
    Move,
    Integer(Binary, u32),
    Float(BinaryOp, FloatKind),
    /// Of this many bytes.
    Load(u32),
    Store(u32),
    Update(RmwOp, u32),
    Exchange(u32),
}

fn lookup(name: &str) -> Option<Routine> {
    if let Some((operation, size)) = name.strip_prefix("__atomic_").and_then(|rest| rest.rsplit_once('_')) {
        let bytes = size.parse().ok().filter(|bytes| [1, 2, 4, 8].contains(bytes))?;
        return Some(match operation {
            "load" => Routine::Load(bytes),
            "store" => Routine::Store(bytes),
            "exchange" => Routine::Update(RmwOp::Xchg, bytes),
            "compare_exchange" => Routine::Exchange(bytes),
            _ => Routine::Update(operation.strip_prefix("fetch_")?.parse().ok()?, bytes),
        });
    }
    if let Some((operation, mode)) =
        name.strip_prefix("__").and_then(|rest| rest.split_at_checked(rest.len().checked_sub(3)?))
    {
        let float = |kind| Some(Routine::Float(format!("f{operation}").parse().ok()?, kind));
        let integers = [
            ("mul", Binary::Mul),
            ("div", Binary::SDiv),
            ("udiv", Binary::UDiv),
            ("mod", Binary::SRem),
            ("umod", Binary::URem),
        ];
        let integer = |width| Some(Routine::Integer(integers.iter().find(|known| known.0 == operation)?.1, width));
        return match mode {
            "sf3" => float(FloatKind::Float),
            "df3" => float(FloatKind::Double),
            "di3" => integer(64),
            _ => None,
        };
    }
    [("memset", Routine::Set), ("memcpy", Routine::Copy), ("memmove", Routine::Move)]
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1)
}

pub fn is_known(name: &str) -> bool {
    lookup(name).is_some()
}

impl Routine {
    /// The types of its parameters, and of its result.
    fn types(self) -> (Vec<Type>, Type) {
        let (pointer, order, int) = (Type::Ptr(0), Type::Int(32), |bytes: u32| Type::Int(8 * bytes));
        match self {
            Routine::Set => (vec![pointer.clone(), int(1), int(8)], pointer),
            Routine::Copy | Routine::Move => (vec![pointer.clone(), pointer.clone(), int(8)], pointer),
            Routine::Integer(_, width) => (vec![Type::Int(width); 2], Type::Int(width)),
            Routine::Float(_, kind) => (vec![Type::Float(kind); 2], Type::Float(kind)),
            Routine::Load(bytes) => (vec![pointer, order], int(bytes)),
            Routine::Store(bytes) => (vec![pointer, int(bytes), order], Type::Void),
            Routine::Update(_, bytes) => (vec![pointer, int(bytes), order], int(bytes)),
            Routine::Exchange(bytes) => (vec![pointer.clone(), pointer, int(bytes), order.clone(), order], int(8)),
        }
    }
}

impl Machine<'_, '_, '_> {
    pub(super) fn call_library(&mut self, name: &str, site: Site, convention: Convention) -> Step<Flow> {
        let routine = self.need(lookup(name))?;
        let (params, result) = routine.types();
        let arguments = self.members(params.iter().map(|ty| (ty, Vec::new())))?;
        let results = self.members([(&result, Vec::new())].into_iter())?;
        let passing = convention(self, &Signature { arguments, results, convention: None, fixed: None })?;
        let shapes: Lanes =
            params.iter().map(|ty| Scalar::plain(self.path.terms.int(self.path.width(ty), 0))).collect();
        let values: Vec<Term> =
            self.take(&passing.arguments, &shapes, site.stack_pointer)?.iter().map(|lane| lane.bits).collect();
        let result = match routine {
            Routine::Set | Routine::Copy | Routine::Move => {
                self.transfer(routine, [values[0], values[1], values[2]]).map(|()| values[0])?
            }
            Routine::Integer(op, _) => self.binary(op, values[0], values[1]),
            Routine::Float(op, _) => self.float_arithmetic(op, values[0], values[1]),
            _ => match self.atomic_routine(routine, &values)? {
                Ok(result) => result,
                Err(flow) => return Ok(flow),
            },
        };
        self.come_back(&site, &passing, &[Scalar::plain(result)], &[]).map(|()| Flow::Next)
    }

    /// The result, or where to go instead if the routine may have to be tried again.
    fn atomic_routine(&mut self, routine: Routine, values: &[Term]) -> Step<Result<Term, Flow>> {
        // C numbers its orders: relaxed, consume, acquire, release, acq_rel and seq_cst.
        let mut orders = values.iter().rev().map(|&order| self.as_u64(order).filter(|&order| order <= 5));
        let (last, before) = (orders.next().flatten(), orders.next().flatten());
        // An exchange has one for success, and then one for failure.
        let (order, last) = self.need(if let Routine::Exchange(_) = routine { before } else { last }.zip(last))?;
        let acquires = [order, last].iter().any(|order| [2, 4, 5].contains(order));
        let marks = Marks { is_sequential: order == 5, ..Marks::ordered(acquires, order >= 3) };
        let at = |bytes| Reference::new(values[0], bytes).aligned(bytes).marked(marks);
        let mut result = values[0];
        let flow = match routine {
            Routine::Load(bytes) => return self.load(at(bytes)).map(Ok),
            Routine::Store(bytes) => self.store(at(bytes), values[1]).map(|()| Flow::Next)?,
            Routine::Update(op, bytes) => self.update(at(bytes), Change::Apply(op, values[1]), |_, old, _| {
                result = old;
                Ok(())
            })?,
            Routine::Exchange(bytes) => {
                let slot = Reference::new(values[1], bytes);
                let change = Change::Swap { expected: self.load(slot)?, new: values[2] };
                self.update(at(bytes), change, |m, old, succeeds| {
                    result = m.resize(succeeds, 64);
                    m.store(slot, old)
                })?
            }
            _ => return self.unknown(),
        };
        self.barrier(if order == 5 { Orders::STORE_LOAD } else { Orders::empty() }, Scope::SYSTEM);
        Ok(if matches!(flow, Flow::Next) { Ok(result) } else { Err(flow) })
    }

    /// `memset`, as an instruction may do it too.
    pub fn fill(&mut self, address: Term, byte: Term, length: Term) -> Step {
        self.transfer(Routine::Set, [address, byte, length])
    }

    /// `memcpy`, likewise.
    pub fn copy(&mut self, to: Term, from: Term, length: Term) -> Step {
        self.transfer(Routine::Copy, [to, from, length])
    }

    fn transfer(&mut self, routine: Routine, [to, from, length]: [Term; 3]) -> Step {
        let length = self.path.constant_by_bits(length).unwrap_or(length);
        let bytes = self.as_u64(length).filter(|&bytes| bytes <= LONGEST_SPELLED_OUT);
        let in_frame =
            [to, from].into_iter().any(|address| self.width(address) == 64 && self.area_of(address, 0).is_some());
        if (bytes.is_none() || !in_frame)
            && let Some((written, read)) = self.transfer_of_source(routine, [to, from, length], bytes.is_none())?
        {
            return self.transfer_whole(routine, written, read, from);
        }
        let Some(bytes) = bytes.map(|bytes| bytes as u32) else {
            return self.fail(crate::Kind::Bounds, "The target fills or copies a block that the source does not.");
        };
        if routine == Routine::Copy {
            self.require_no_overlap(to, from, bytes)?;
        }
        let chunks = (0..bytes).step_by(16).map(|offset| (offset, (bytes - offset).min(16)));
        let mut values = Vec::new();
        for (offset, bytes) in chunks.clone() {
            values.push(match routine {
                Routine::Set => self.join((0..bytes).map(|_| from)),
                _ => {
                    let address = self.offset(from, offset.into());
                    self.load(Reference::new(address, bytes))?
                }
            });
        }
        chunks.zip(values).try_for_each(|((offset, bytes), value)| {
            let address = self.offset(to, offset.into());
            self.store(Reference::new(address, bytes), value)
        })
    }

    /// `memcpy` takes two blocks that are apart, or the same. One in an area is apart from any that is not in that.
    fn require_no_overlap(&mut self, to: Term, from: Term, bytes: u32) -> Step {
        let [first, second] = [to, from].map(|address| self.area_of(address, 0).map(|found| found.0));
        let length = self.int(64, bytes.into());
        let [ahead, behind] = [(to, from), (from, to)].map(|(a, b)| {
            let distance = self.difference(a, b);
            self.ule(length, distance)
        });
        let (are_apart, are_same) = (self.and(ahead, behind), self.same(to, from));
        let is_fine = self.any([Term::of(first != second), are_apart, are_same]);
        self.require(is_fine, "copies between blocks that overlap")
    }

    /// What the source's transfer with these operands writes and reads. If `must_match`, its allocas are placed.
    fn transfer_of_source(
        &mut self,
        routine: Routine,
        operands: [Term; 3],
        must_match: bool,
    ) -> Step<Option<(Loc, Option<Loc>)>> {
        let accesses = self.path.source.accesses.clone();
        for (index, write) in accesses.iter().enumerate().filter(|(_, access)| access.is_write) {
            let read = accesses[..index]
                .iter()
                .rev()
                .take_while(|other| other.inst == write.inst)
                .filter(|other| !other.is_write);
            let read = read.map(|other| other.loc).find(|loc| loc.length == write.loc.length);
            if read.is_none() != (routine == Routine::Set) || !self.equals(write.loc.length, operands[2]) {
                continue;
            }
            let mut is_it = true;
            for (loc, ours) in [write.loc].into_iter().chain(read).zip(operands) {
                let (theirs, provenance) = (self.path.flat_address(loc.at), self.path.untagged(loc.at.object));
                if must_match {
                    self.place_alloca(Scalar::pointer(theirs, Term::FALSE, provenance), 0, ours)?;
                }
                is_it = is_it && self.equals(theirs, ours);
            }
            if is_it {
                return Ok(Some((write.loc, read)));
            }
        }
        Ok(None)
    }

    fn equals(&mut self, theirs: Term, ours: Term) -> bool {
        let same = self.same(theirs, ours);
        self.path.bits_refine(theirs, ours)
            || (self.path.sweeps() && self.path.have_common_unknown(theirs, ours) && self.path.proves_in_context(same))
    }

    fn transfer_whole(&mut self, routine: Routine, written: Loc, read: Option<Loc>, byte: Term) -> Step {
        for (loc, kind) in read.map(|read| (read, Move::Load)).into_iter().chain([(written, Move::Store)]) {
            let first = self.path.loc(loc.at, loc.bytes.unwrap_or(1));
            self.find_event(&first, kind, Marks { coherence: None, ..Marks::RELAXED })?;
        }
        let is_empty = self.is_null(written.length);
        let guard = self.not(is_empty);
        if let Some(read) = read {
            self.record(read, ModRef::READ, guard);
            if routine == Routine::Copy {
                self.path.require_apart(&written, &read)?;
            }
        }
        self.record(written, ModRef::WRITE, guard);
        let data = read.map_or(Data::Repeat(Scalar::plain(byte)), |read| Data::Copy(self.path.run.memory, read.at));
        self.path.apply(Effect::Write(Write::new(written, data)));
        Ok(())
    }
}
