//! Instructions. A load's or a store's alignment is always explicit: the parser fills in the ABI's.

use crate::{Attachment, Attributes, BlockId, MetadataId, MetadataKind, Name, Type, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    /// `None` for a numbered or void value.
    pub name: Option<Name>,
    /// The type of the result, or [`Type::Void`].
    pub ty: Type,
    pub op: Op,
    pub metadata: Vec<Attachment>,
    /// The line in the text that it was read from, counted from 1; 0 if it was built in memory.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Binary {
        op: BinaryOp,
        flags: Flags,
        lhs: Value,
        rhs: Value,
    },
    FNeg {
        flags: Flags,
        value: Value,
    },
    ICmp {
        predicate: IntPredicate,
        flags: Flags,
        lhs: Value,
        rhs: Value,
    },
    FCmp {
        predicate: FloatPredicate,
        flags: Flags,
        lhs: Value,
        rhs: Value,
    },
    /// To the type of the result.
    Cast {
        op: CastOp,
        flags: Flags,
        value: Value,
    },
    Select {
        flags: Flags,
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    Freeze(Value),
    Phi {
        flags: Flags,
        incoming: Vec<(Value, BlockId)>,
    },
    ExtractElement {
        vector: Value,
        index: Value,
    },
    InsertElement {
        vector: Value,
        element: Value,
        index: Value,
    },
    /// A `None` in the mask is a poison lane.
    ShuffleVector {
        first: Value,
        second: Value,
        mask: Vec<Option<u32>>,
    },
    ExtractValue {
        aggregate: Value,
        path: Vec<u32>,
    },
    InsertValue {
        aggregate: Value,
        element: Value,
        path: Vec<u32>,
    },
    /// The address space is that of the result.
    Alloca {
        element: Type,
        count: Option<Value>,
        align: u64,
    },
    Gep {
        flags: Flags,
        element: Type,
        base: Value,
        indices: Vec<Value>,
    },
    Load {
        pointer: Value,
        access: Access,
    },
    Store {
        value: Value,
        pointer: Value,
        access: Access,
    },
    AtomicRmw {
        op: RmwOp,
        pointer: Value,
        value: Value,
        access: Access,
    },
    /// `access` holds the ordering on success.
    CmpXchg {
        pointer: Value,
        expected: Value,
        new: Value,
        access: Access,
        failure: Ordering,
        weak: bool,
    },
    Fence(Atomic),
    Call(Box<Call>),
    Invoke {
        call: Box<Call>,
        normal: BlockId,
        unwind: BlockId,
    },
    /// Each clause is a `catch`, or a `filter` if its type is an array.
    LandingPad {
        cleanup: bool,
        clauses: Vec<Value>,
    },
    Resume(Value),
    Ret(Option<Value>),
    Br(BlockId),
    CondBr {
        condition: Value,
        then: BlockId,
        otherwise: BlockId,
    },
    Switch {
        value: Value,
        default: BlockId,
        cases: Vec<(crate::Bits, BlockId)>,
    },
    Unreachable,
    /// A `#dbg_...` record: it has no effect, and its operands are not uses.
    DebugRecord {
        kind: Name,
        operands: Vec<crate::Metadata>,
    },
    /// An instruction that is only carried along: `va_arg`, `indirectbr`, `callbr`, the funclet pads, ...
    Other(Box<OtherOp>),
}

/// An instruction's text, around the operands and blocks that it names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OtherOp {
    pub opcode: Name,
    pub is_terminator: bool,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(Name),
    Value(Value),
    Block(BlockId),
}

/// How memory is accessed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: u64,
    pub volatile: bool,
    pub atomic: Option<Atomic>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    pub ordering: Ordering,
    /// The name in `syncscope(...)`; `None` is the whole system.
    pub scope: Option<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallStyle {
    /// `tail`, `musttail` or `notail`.
    pub tail: Option<Name>,
    /// As written, such as `fastcc` or `cc 10`; `None` is the C convention.
    pub convention: Option<Name>,
    /// For a variadic callee, how many of the arguments are its fixed parameters.
    pub fixed_arguments: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: Value,
    pub arguments: Vec<Argument>,
    pub attributes: Attributes,
    pub result_attributes: Attributes,
    pub flags: Flags,
    pub style: CallStyle,
    pub bundles: Vec<(Name, Vec<Value>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Argument {
    pub value: Value,
    pub attributes: Attributes,
}

bitflags::bitflags! {
    /// Flags on instructions. `INBOUNDS` implies `NUSW` whether or not that is set too.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const INBOUNDS = 1 << 0;
        const NUSW = 1 << 1;
        const NUW = 1 << 2;
        const NSW = 1 << 3;
        const EXACT = 1 << 4;
        const DISJOINT = 1 << 5;
        const NNEG = 1 << 6;
        const SAMESIGN = 1 << 7;
        const REASSOC = 1 << 8;
        const NNAN = 1 << 9;
        const NINF = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
        /// A constant GEP carries `inrange`.
        const INRANGE = 1 << 15;
    }
}

/// Declares an enum whose variants are LLVM's keywords.
macro_rules! keywords {
    ($name:ident, $case:literal: $($variant:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display, strum::VariantArray)]
        #[strum(serialize_all = $case)]
        pub enum $name { $($variant),+ }
    };
}

keywords!(BinaryOp, "lowercase": Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
    FAdd, FSub, FMul, FDiv, FRem);
keywords!(CastOp, "lowercase": Trunc, ZExt, SExt, FpTrunc, FpExt, FpToUi, FpToSi, UiToFp, SiToFp, PtrToInt,
    PtrToAddr, IntToPtr, BitCast, AddrSpaceCast);
keywords!(IntPredicate, "lowercase": Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle);
keywords!(FloatPredicate, "lowercase": False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une,
    True);
keywords!(Ordering, "snake_case": Unordered, Monotonic, Acquire, Release, AcqRel, SeqCst);
keywords!(RmwOp, "snake_case": Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, Umax, Umin, Fadd, Fsub, Fmax, Fmin,
    Fmaximum, Fminimum, UincWrap, UdecWrap, UsubCond, UsubSat);

impl Access {
    /// Neither volatile nor atomic.
    pub fn plain(align: u64) -> Access {
        Access { align, volatile: false, atomic: None }
    }

    pub fn is_plain(&self) -> bool {
        !self.volatile && self.atomic.is_none()
    }
}

impl Inst {
    pub fn new(ty: Type, op: Op) -> Inst {
        Inst { name: None, ty, op, metadata: Vec::new(), line: 0 }
    }

    pub fn attachment(&self, kind: &MetadataKind) -> Option<MetadataId> {
        self.metadata.iter().find(|attachment| attachment.kind == *kind).map(|attachment| attachment.node)
    }
}

/// The body of [`Op::for_each_operand`] and of its mutable twin.
macro_rules! visit_operands {
    ($op:ident, $visit:ident, $iter:ident $(, $mut:tt)?) => {
        match $op {
            Op::FNeg { value, .. }
            | Op::Cast { value, .. }
            | Op::Freeze(value)
            | Op::ExtractValue { aggregate: value, .. }
            | Op::Load { pointer: value, .. }
            | Op::Resume(value)
            | Op::CondBr { condition: value, .. }
            | Op::Switch { value, .. } => $visit(value),
            Op::Binary { lhs: a, rhs: b, .. }
            | Op::ICmp { lhs: a, rhs: b, .. }
            | Op::FCmp { lhs: a, rhs: b, .. }
            | Op::ExtractElement { vector: a, index: b }
            | Op::ShuffleVector { first: a, second: b, .. }
            | Op::InsertValue { aggregate: a, element: b, .. }
            | Op::Store { value: a, pointer: b, .. }
            | Op::AtomicRmw { pointer: a, value: b, .. } => [a, b].into_iter().for_each($visit),
            Op::Select { condition: a, then: b, otherwise: c, .. }
            | Op::InsertElement { vector: a, element: b, index: c }
            | Op::CmpXchg { pointer: a, expected: b, new: c, .. } => [a, b, c].into_iter().for_each($visit),
            Op::Phi { incoming, .. } => incoming.$iter().for_each(|(value, _)| $visit(value)),
            Op::Alloca { count: value, .. } | Op::Ret(value) => value.$iter().for_each($visit),
            Op::Gep { base, indices, .. } => std::iter::once(base).chain(indices).for_each($visit),
            Op::LandingPad { clauses, .. } => clauses.$iter().for_each($visit),
            Op::Call(call) | Op::Invoke { call, .. } => {
                $visit(& $($mut)? call.callee);
                call.arguments.$iter().for_each(|argument| $visit(& $($mut)? argument.value));
                call.bundles.$iter().flat_map(|(_, values)| values).for_each($visit);
            }
            Op::Other(other) => other.pieces.$iter().for_each(|piece| {
                if let Piece::Value(value) = piece {
                    $visit(value)
                }
            }),
            Op::Fence(_) | Op::Br(_) | Op::Unreachable | Op::DebugRecord { .. } => {}
        }
    };
}

impl Op {
    pub fn for_each_operand<'a>(&'a self, mut visit: impl FnMut(&'a Value)) {
        visit_operands!(self, visit, iter)
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit, iter_mut, mut)
    }

    /// Visits each successor of a terminator, and each predecessor that a phi names.
    pub fn for_each_block_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Op::Br(block) => visit(block),
            Op::CondBr { then: a, otherwise: b, .. } | Op::Invoke { normal: a, unwind: b, .. } => {
                [a, b].into_iter().for_each(visit)
            }
            Op::Switch { default, cases, .. } => {
                [default].into_iter().chain(cases.iter_mut().map(|case| &mut case.1)).for_each(visit)
            }
            Op::Phi { incoming, .. } => incoming.iter_mut().for_each(|(_, block)| visit(block)),
            Op::Other(other) => other.pieces.iter_mut().for_each(|piece| {
                if let Piece::Block(block) = piece {
                    visit(block)
                }
            }),
            _ => {}
        }
    }

    /// The call of a `call` or an `invoke`.
    pub fn as_call(&self) -> Option<&Call> {
        if let Op::Call(call) | Op::Invoke { call, .. } = self { Some(call) } else { None }
    }

    pub fn is_terminator(&self) -> bool {
        match self {
            Op::Ret(_) | Op::Resume(_) | Op::Unreachable => true,
            Op::Br(_) | Op::CondBr { .. } | Op::Switch { .. } | Op::Invoke { .. } => true,
            Op::Other(other) => other.is_terminator,
            _ => false,
        }
    }

    /// One entry for each edge, so a block may be repeated.
    pub fn successors(&self) -> smallvec::SmallVec<[BlockId; 2]> {
        match self {
            Op::Br(block) => smallvec::smallvec![*block],
            Op::CondBr { then: a, otherwise: b, .. } | Op::Invoke { normal: a, unwind: b, .. } => [*a, *b].into(),
            Op::Switch { default, cases, .. } => [*default].into_iter().chain(cases.iter().map(|c| c.1)).collect(),
            Op::Other(other) => {
                other.pieces.iter().filter_map(|p| if let Piece::Block(b) = p { Some(*b) } else { None }).collect()
            }
            _ => smallvec::SmallVec::new(),
        }
    }
}
