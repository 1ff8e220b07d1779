//! Instructions and constant expressions.

use super::{Prefixed, Printer, Quoted, each, names::Label, separated, show, when};
use crate::{Access, Atomic, BlockId, Call, Flags, InstId, Op, OtherOp, Piece, Type, Value};
use smallvec::SmallVec;
use std::fmt::{self, Display, Formatter};

/// The flags that `fast` stands for.
pub(crate) const FAST_MATH: Flags = Flags::REASSOC
    .union(Flags::NNAN)
    .union(Flags::NINF)
    .union(Flags::NSZ)
    .union(Flags::ARCP)
    .union(Flags::CONTRACT)
    .union(Flags::AFN);

/// Each flag, after a space.
impl Display for Flags {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut flags = *self - Flags::INRANGE;
        if flags.contains(Flags::INBOUNDS) {
            flags -= Flags::NUSW;
        }
        if flags.contains(FAST_MATH) {
            flags -= FAST_MATH;
            f.write_str(" fast")?;
        }
        flags.iter_names().try_for_each(|(name, _)| write!(f, " {}", name.to_ascii_lowercase()))
    }
}

impl Display for Atomic {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", each("syncscope(", self.scope.iter().map(|scope| Quoted(scope)), ") "), self.ordering)
    }
}

/// What follows `load` or `store`.
fn qualifiers(access: &Access) -> impl Display {
    show(move |f| write!(f, "{}{}", when(access.atomic.is_some(), " atomic"), when(access.volatile, " volatile")))
}

/// What ends an access.
fn ordering_and_alignment(access: &Access) -> impl Display {
    show(move |f| write!(f, "{}, align {}", each(" ", &access.atomic, ""), access.align))
}

/// The opcode, with its flags and its predicate, of an operation that can also be a constant expression.
fn head(op: &Op) -> impl Display {
    show(move |f| match op {
        Op::Binary { op, flags, .. } => write!(f, "{op}{flags}"),
        Op::Cast { op, flags, .. } => write!(f, "{op}{flags}"),
        Op::FNeg { flags, .. } => write!(f, "fneg{flags}"),
        Op::ICmp { predicate, flags, .. } => write!(f, "icmp{flags} {predicate}"),
        Op::FCmp { predicate, flags, .. } => write!(f, "fcmp{flags} {predicate}"),
        Op::Select { flags, .. } => write!(f, "select{flags}"),
        Op::Gep { flags, .. } => write!(f, "getelementptr{flags}"),
        Op::ExtractElement { .. } => f.write_str("extractelement"),
        Op::InsertElement { .. } => f.write_str("insertelement"),
        Op::ShuffleVector { .. } => f.write_str("shufflevector"),
        Op::ExtractValue { .. } => f.write_str("extractvalue"),
        Op::InsertValue { .. } => f.write_str("insertvalue"),
        Op::Freeze(_) => f.write_str("freeze"),
        _ => f.write_str("<not an expression>"),
    })
}

fn mask<'a>(lanes: &'a [Option<u32>], result: &'a Type) -> impl Display {
    let lane = |lane: &Option<u32>| lane.map_or_else(|| "i32 poison".to_owned(), |lane| format!("i32 {lane}"));
    show(move |f| match result.with_scalar(Type::Int(32)) {
        ty if lanes.iter().all(|lane| *lane == Some(0)) => write!(f, "{ty} zeroinitializer"),
        ty if lanes.iter().all(Option::is_none) => write!(f, "{ty} poison"),
        ty => write!(f, "{ty} <{}>", separated(lanes.iter().map(lane))),
    })
}

impl<'a> Printer<'a> {
    /// `line_break` goes before each case of a switch.
    pub(super) fn inst(self, f: &mut Formatter, id: InstId, line_break: &'static str) -> fmt::Result {
        let locals = self.locals.expect("an instruction is printed with its function");
        let inst = &locals.function[id];
        if inst.ty != Type::Void {
            write!(f, "%{} = ", locals.inst(id))?;
        }
        match &inst.op {
            op if op.is_terminator() => self.terminator(f, op, &inst.ty, line_break)?,
            op => self.operation(f, op, &inst.ty)?,
        }
        self.attachments(", ", &inst.metadata).fmt(f)
    }

    pub(super) fn expression(self, f: &mut Formatter, op: &'a Op, ty: &'a Type) -> fmt::Result {
        head(op).fmt(f)?;
        if let Op::Gep { flags, .. } = op
            && flags.contains(Flags::INRANGE)
            && let Some((from, to)) = self.module.gep_ranges.get(op)
        {
            write!(f, " inrange({from}, {to})")?;
        }
        write!(f, " ({})", self.operands(op, ty))
    }

    /// What follows the [`head`]: every operand with its type, and whatever else the operation has.
    fn operands(self, op: &'a Op, ty: &'a Type) -> impl Display {
        show(move |f| {
            let mut values = SmallVec::<[&Value; 4]>::new();
            op.for_each_operand(|value| values.push(value));
            let values = separated(values.iter().map(|value| self.typed(value)));
            match op {
                Op::Cast { .. } => write!(f, "{values} to {ty}"),
                Op::Gep { element, .. } => write!(f, "{element}, {values}"),
                Op::ShuffleVector { mask: lanes, .. } => write!(f, "{values}, {}", mask(lanes, ty)),
                Op::ExtractValue { path, .. } | Op::InsertValue { path, .. } => {
                    write!(f, "{values}, {}", separated(path))
                }
                _ => values.fmt(f),
            }
        })
    }

    fn operation(self, f: &mut Formatter, op: &'a Op, ty: &'a Type) -> fmt::Result {
        match op {
            Op::Binary { lhs, rhs, .. } | Op::ICmp { lhs, rhs, .. } | Op::FCmp { lhs, rhs, .. } => {
                write!(f, "{} {}, {}", head(op), self.typed(lhs), self.value(rhs))
            }
            Op::Phi { flags, incoming } => {
                let edge = |(value, block): &'a (Value, BlockId)| {
                    show(move |f| write!(f, " [ {}, %{} ]", self.value(value), self.block(*block)))
                };
                write!(f, "phi{flags} {ty}{}", each("", incoming.iter().take(1).map(edge), ""))?;
                each(",", incoming.iter().skip(1).map(edge), "").fmt(f)
            }
            Op::Alloca { element, count, align } => {
                let count = each(", ", count.iter().map(|count| self.typed(count)), "");
                let space = each(", addrspace(", ty.address_space().filter(|&space| space != 0), ")");
                write!(f, "alloca {element}{count}, align {align}{space}")
            }
            Op::Load { pointer, access } => {
                write!(f, "load{} {ty}, {}{}", qualifiers(access), self.typed(pointer), ordering_and_alignment(access))
            }
            Op::Store { access, .. } => {
                write!(f, "store{} {}{}", qualifiers(access), self.operands(op, ty), ordering_and_alignment(access))
            }
            Op::AtomicRmw { op: kind, access, .. } => {
                let volatile = when(access.volatile, " volatile");
                write!(f, "atomicrmw{volatile} {kind} {}{}", self.operands(op, ty), ordering_and_alignment(access))
            }
            Op::CmpXchg { access: Access { align, volatile, atomic }, failure, weak, .. } => {
                let (weak, volatile, success) =
                    (when(*weak, " weak"), when(*volatile, " volatile"), each(" ", atomic, ""));
                write!(f, "cmpxchg{weak}{volatile} {}{success} {failure}, align {align}", self.operands(op, ty))
            }
            Op::Fence(atomic) => write!(f, "fence {atomic}"),
            Op::Call(call) => write!(f, "{}call{}", each("", &call.style.tail, " "), self.call(call, ty)),
            Op::LandingPad { cleanup, clauses } => {
                write!(f, "landingpad {ty}{}", when(*cleanup, " cleanup"))?;
                clauses.iter().try_for_each(|clause| {
                    let kind = if matches!(self.type_of(clause), Type::Array(..)) { "filter" } else { "catch" };
                    write!(f, " {kind} {}", self.typed(clause))
                })
            }
            Op::DebugRecord { kind, operands } => {
                write!(f, "#{kind}({})", separated(operands.iter().map(|operand| self.metadata(operand))))
            }
            Op::Other(other) => self.other(f, other),
            _ => write!(f, "{} {}", head(op), self.operands(op, ty)),
        }
    }

    fn terminator(self, f: &mut Formatter, op: &'a Op, ty: &'a Type, line_break: &'static str) -> fmt::Result {
        let label = |block: &'a BlockId| show(move |f| write!(f, "label %{}", self.block(*block)));
        match op {
            Op::Ret(None) => f.write_str("ret void"),
            Op::Ret(Some(value)) => write!(f, "ret {}", self.typed(value)),
            Op::Resume(value) => write!(f, "resume {}", self.typed(value)),
            Op::Br(block) => write!(f, "br {}", label(block)),
            Op::CondBr { condition, then, otherwise } => {
                write!(f, "br {}, {}, {}", self.typed(condition), label(then), label(otherwise))
            }
            Op::Switch { value, default, cases } => {
                write!(f, "switch {}, {} [", self.typed(value), label(default))?;
                for (bits, block) in cases {
                    write!(f, "{line_break}i{} {bits}, {}", bits.width(), label(block))?;
                }
                f.write_str(" ]")
            }
            Op::Invoke { call, normal, unwind } => {
                write!(f, "invoke{} to {} unwind {}", self.call(call, ty), label(normal), label(unwind))
            }
            Op::Other(other) => self.other(f, other),
            _ => f.write_str("unreachable"),
        }
    }

    fn block(self, block: BlockId) -> Label<'a> {
        self.locals.map_or(Label::Missing, |locals| locals.block(block))
    }

    fn other(self, f: &mut Formatter, other: &'a OtherOp) -> fmt::Result {
        f.write_str(&other.opcode)?;
        other.pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Value(value) => write!(f, " {}", self.value(value)),
            Piece::Block(block) => write!(f, " %{}", self.block(*block)),
        })
    }

    /// What follows `call` or `invoke`.
    fn call(self, call: &'a Call, result: &'a Type) -> impl Display {
        show(move |f| {
            let space = self.type_of(&call.callee).address_space();
            let space = each(" addrspace(", space.filter(|&space| space != self.module.layout.program_space()), ")");
            let convention = each(" ", &call.style.convention, "");
            write!(f, "{}{convention}{}{space} {result}", call.flags, Prefixed(&call.result_attributes))?;
            if let Some(fixed) = call.style.fixed_arguments {
                let types = call.arguments.iter().take(fixed as usize).map(|argument| self.type_of(&argument.value));
                write!(f, " ({}...)", each("", types, ", "))?;
            }
            write!(f, " {}({}){}", self.value(&call.callee), self.arguments(call), Prefixed(&call.attributes))?;
            let bundles = call.bundles.iter().map(|(name, values)| {
                show(move |f| write!(f, "{}({})", Quoted(name), separated(values.iter().map(|v| self.typed(v)))))
            });
            if call.bundles.is_empty() { Ok(()) } else { write!(f, " [ {} ]", separated(bundles)) }
        })
    }

    fn arguments(self, call: &'a Call) -> impl Display {
        let arguments = separated(call.arguments.iter().map(move |crate::Argument { value, attributes }| {
            show(move |f| write!(f, "{}{} {}", self.type_of(value), Prefixed(attributes), self.value(value)))
        }));
        let forwards_varargs = call.style.tail.as_deref() == Some("musttail")
            && self.locals.is_some_and(|locals| locals.function.header.variadic);
        let rest = when(forwards_varargs, if call.arguments.is_empty() { "..." } else { ", ..." });
        show(move |f| write!(f, "{arguments}{rest}"))
    }
}
