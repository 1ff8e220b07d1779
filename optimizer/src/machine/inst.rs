//! Machine instructions. Every target has the same operations on 32-bit and 64-bit words; it decides which operands
//! they take and prints each as one or a few of its own instructions.

use super::{Base, Mem, Order};
use ldst_ir::{BinaryOp, InstId, IntPredicate, RmwOp};
use smallvec::SmallVec;

/// Registers below this number are physical.
pub const FIRST_VIRTUAL: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    General,
    /// 16-byte registers, which only carry data.
    Vector,
    /// One value for all the threads that run in lockstep.
    Uniform,
}

/// Some bytes of a register, or of a tuple of consecutive ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reg {
    pub id: u32,
    pub bank: Bank,
    pub offset: u8,
    pub bytes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Reg(Reg),
    /// That of a 32-bit operation is sign-extended.
    Imm(i64),
    /// What the instruction's [`Mem`] holds.
    Memory,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Width {
    W32,
    #[default]
    W64,
}

/// What the bits above a value hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    Any,
    Zero,
    Sign,
}

/// A comparison of an instruction's first two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub predicate: IntPredicate,
    pub width: Width,
}

/// A block, by its position in the function.
pub type Label = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Copy,
    /// The same register from this byte on, at the result's size. It costs nothing where registers have no types.
    View(u8),
    /// Two 32-bit halves, the low one first.
    Join,
    /// From 32 bits to 64.
    Extend(Fill),
    Extract {
        low: u8,
        bits: u8,
        fill: Fill,
    },
    /// The first operand with so many low bits of the second.
    Insert(u8),
    /// The amount of a shift has 32 bits.
    Binary(BinaryOp, Width),
    /// One or zero.
    Compare(Test),
    /// The fourth operand if the test holds, or else the third.
    Select(Test),
    /// A 64-bit half of a vector register.
    Lane(u8),
    /// A vector register from one or two halves.
    Pack,
    /// The address that the [`Mem`] names.
    Address,
    /// A target's own instruction, without effects on memory. Each `{}` takes a result and then an operand.
    Native(&'static str),
    /// The data is in equal parts, in the order of their addresses.
    Load,
    Store,
    /// Its operands are a condition, and then the results if that is zero.
    MaskedLoad,
    /// Its first operand is a condition.
    MaskedStore,
    /// Combines its operand into memory, not atomically.
    Modify(BinaryOp),
    Update(RmwOp),
    /// Its operands are the expected value and the new one.
    CompareSwap,
    Fence(Order),
    Barrier,
    /// Before the arguments of a call to this symbol are put in place.
    BeginCall(u32),
    Call(u32),
    /// After the results have been taken.
    EndCall,
    /// The prologue. Its results are the physical registers that hold inputs.
    Enter,
    Jump(Label),
    Branch(Test, Label, Label),
    Return,
    Trap,
    // The rest exist only after selection.
    Label(Label),
    JumpIf(Test, Label),
    /// A target's own conditional jump.
    NativeJump(&'static str, Label),
    /// Leaves out what follows, up to `Resume`, if its operand is zero.
    Skip,
    Resume,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub defs: SmallVec<[Reg; 2]>,
    pub uses: SmallVec<[Operand; 2]>,
    pub mem: Option<Box<Mem>>,
    /// The IR instruction that it comes from.
    pub origin: InstId,
}

/// The low `bits` bits.
pub fn mask(bits: u32) -> u64 {
    if bits >= 64 { u64::MAX } else { (1 << bits) - 1 }
}

impl Reg {
    pub const fn new(bank: Bank, id: u32, bytes: u8) -> Reg {
        Reg { id, bank, offset: 0, bytes }
    }

    pub fn is_virtual(self) -> bool {
        self.id >= FIRST_VIRTUAL
    }

    /// Of a virtual register, among the function's.
    pub fn index(self) -> usize {
        (self.id - FIRST_VIRTUAL) as usize
    }

    pub fn part(self, offset: u8, bytes: u8) -> Reg {
        Reg { offset: self.offset + offset, bytes, ..self }
    }

    /// Whether both start at the same byte of the same physical register, or of the same virtual one.
    pub fn starts_like(self, other: Reg) -> bool {
        (self.bank, self.number()) == (other.bank, other.number())
    }

    /// That of its first register, once tuples have been placed. Only those of 32-bit registers have offsets.
    pub fn number(self) -> u32 {
        self.id + u32::from(self.offset) / 4
    }

    pub fn bits(self) -> u32 {
        8 * u32::from(self.bytes)
    }

    pub fn width(self) -> Width {
        Width::of(self.bits())
    }
}

impl Operand {
    pub fn reg(self) -> Option<Reg> {
        if let Operand::Reg(reg) = self { Some(reg) } else { None }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

impl Width {
    /// The narrower one that holds so many bits.
    pub fn of(bits: u32) -> Width {
        if bits <= 32 { Width::W32 } else { Width::W64 }
    }

    pub fn bits(self) -> u32 {
        if self == Width::W32 { 32 } else { 64 }
    }

    pub fn bytes(self) -> u8 {
        (self.bits() / 8) as u8
    }

    /// The immediate that has these low bits.
    pub fn wrap(self, value: i64) -> i64 {
        if self == Width::W32 { (value as i32).into() } else { value }
    }
}

impl Test {
    pub const NOT_ZERO: Test = Test { predicate: IntPredicate::Ne, width: Width::W32 };

    pub fn is_signed(self) -> bool {
        use IntPredicate::*;
        matches!(self.predicate, Sgt | Sge | Slt | Sle)
    }

    pub fn inverted(self) -> Test {
        use IntPredicate::*;
        self.exchanged(&[(Eq, Ne), (Ugt, Ule), (Uge, Ult), (Sgt, Sle), (Sge, Slt)])
    }

    /// For the operands in the other order.
    pub fn swapped(self) -> Test {
        use IntPredicate::*;
        self.exchanged(&[(Ugt, Ult), (Uge, Ule), (Sgt, Slt), (Sge, Sle)])
    }

    pub fn unsigned(self) -> Test {
        use IntPredicate::*;
        if self.is_signed() { self.exchanged(&[(Sgt, Ugt), (Sge, Uge), (Slt, Ult), (Sle, Ule)]) } else { self }
    }

    /// From a target's names for eq, ne, ugt, uge, ult, ule, sgt, sge, slt and sle.
    pub fn name(self, names: &[&'static str; 10]) -> &'static str {
        names[self.predicate as usize]
    }

    fn exchanged(self, pairs: &[(IntPredicate, IntPredicate)]) -> Test {
        let mut both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.find(|pair| pair.0 == self.predicate).map_or(self, |(_, predicate)| Test { predicate, ..self })
    }
}

impl Op {
    /// The label that it may jump to, after selection.
    pub fn target(self) -> Option<Label> {
        match self {
            Op::Jump(label) | Op::JumpIf(_, label) | Op::NativeJump(_, label) => Some(label),
            _ => None,
        }
    }

    pub fn successors(self) -> SmallVec<[Label; 2]> {
        if let Op::Branch(_, then, otherwise) = self {
            [then, otherwise].into()
        } else {
            self.target().into_iter().collect()
        }
    }

    pub fn relabel(&mut self, new: impl Fn(Label) -> Label) {
        match self {
            Op::Jump(label) => *label = new(*label),
            Op::Branch(_, then, otherwise) => (*then, *otherwise) = (new(*then), new(*otherwise)),
            _ => {}
        }
    }
}

pub fn commutes(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Mul | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
}

pub fn shifts(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr)
}

pub fn divides(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::UDiv | BinaryOp::URem | BinaryOp::SDiv | BinaryOp::SRem)
}

impl Inst {
    pub fn new(op: Op, defs: &[Reg], uses: &[Operand]) -> Inst {
        Inst { op, defs: defs.into(), uses: uses.into(), mem: None, origin: InstId(0) }
    }

    pub fn copy(to: Reg, from: impl Into<Operand>) -> Inst {
        Inst::new(Op::Copy, &[to], &[from.into()])
    }

    pub fn accessing(self, mem: Mem) -> Inst {
        Inst { mem: Some(Box::new(mem)), ..self }
    }

    /// The memory that it reads or writes.
    pub fn access(&self) -> Option<&Mem> {
        self.mem.as_deref().filter(|_| self.op != Op::Address)
    }

    pub fn writes_memory(&self) -> bool {
        matches!(self.op, Op::Store | Op::MaskedStore | Op::Modify(_) | Op::Update(_) | Op::CompareSwap)
    }

    /// Whether it matters only for its results.
    pub fn is_removable(&self) -> bool {
        self.op != Op::Enter
            && !self.defs.is_empty()
            && self.defs.iter().all(|def| def.is_virtual())
            && !self.writes_memory()
            && self.access().is_none_or(Mem::is_plain)
    }

    /// Whether it may run wherever its operands are ready.
    pub fn is_movable(&self) -> bool {
        self.is_removable()
            && self.access().is_none()
            && !matches!(self.op, Op::Binary(op, _) if divides(op))
            && self.inputs().all(Reg::is_virtual)
    }

    /// The registers that it reads, those of its address last.
    pub fn inputs(&self) -> impl Iterator<Item = Reg> {
        self.uses.iter().filter_map(|operand| operand.reg()).chain(self.mem.iter().flat_map(|mem| mem.inputs()))
    }

    pub fn for_each_input_mut(&mut self, mut visit: impl FnMut(&mut Reg)) {
        let (base, descriptor) = self.mem.as_mut().map(|mem| (&mut mem.base, mem.descriptor.as_mut())).unzip();
        let described = descriptor.flatten().into_iter().flat_map(|descriptor| descriptor.operands_mut());
        for operand in self.uses.iter_mut().chain(described) {
            if let Operand::Reg(reg) = operand {
                visit(reg);
            }
        }
        if let Some(Base::Reg(reg)) = base {
            visit(reg);
        }
    }

    pub fn rename(&mut self, new: impl Fn(Reg) -> Reg) {
        self.for_each_input_mut(|reg| *reg = new(*reg));
        self.defs.iter_mut().for_each(|reg| *reg = new(*reg));
    }

    /// The size of the register that an operand needs.
    pub fn operand_bytes(&self, position: usize) -> u8 {
        match self.op {
            Op::Binary(op, _) if shifts(op) && position == 1 => 4,
            Op::Binary(_, width) => width.bytes(),
            Op::Compare(test) | Op::Select(test) | Op::Branch(test, ..) if position < 2 => test.width.bytes(),
            Op::Join | Op::Extend(_) | Op::Skip => 4,
            Op::Pack => 8,
            Op::Store | Op::Modify(_) => {
                self.access().map_or(8, |mem| (mem.data_bytes() as usize / self.uses.len()).max(4) as u8)
            }
            _ => self.defs.first().map_or(8, |def| def.bytes),
        }
    }
}
