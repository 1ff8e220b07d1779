//! Types, constants, operands and metadata.

use super::{Printer, Quoted, Symbol, each, names::Label, separated, show, when};
use crate::lexer::escape;
use crate::{Attachment, Constant, ConstantKind, Metadata, MetadataBody, MetadataId, MetadataNode, MetadataPiece};
use crate::{StructType, Type, Value, float};
use std::fmt::{self, Display, Formatter};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(kind) => write!(f, "{kind}"),
            Type::Ptr(0) => f.write_str("ptr"),
            Type::Ptr(space) => write!(f, "ptr addrspace({space})"),
            Type::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Type::ScalableVector(lanes, element) => write!(f, "<vscale x {lanes} x {element}>"),
            Type::Array(count, element) => write!(f, "[{count} x {element}]"),
            Type::Struct(body) => match &body.name {
                Some(name) => write!(f, "{}", Symbol('%', name)),
                None => write!(f, "{}", braced(body, separated(&body.fields))),
            },
            Type::Opaque(text) => f.write_str(text),
        }
    }
}

/// The members of a struct or of its type, in its brackets.
pub(super) fn braced(body: &StructType, members: impl Display) -> impl Display {
    let (open, close, space) = (when(body.packed, "<"), when(body.packed, ">"), when(!body.fields.is_empty(), " "));
    show(move |f| write!(f, "{open}{{{space}{members}{space}}}{close}"))
}

impl MetadataNode {
    /// Whether LLVM writes the node where it is used, without a number.
    pub(super) fn is_inline(&self) -> bool {
        let is_text = |piece: &MetadataPiece| !matches!(piece, MetadataPiece::Reference(Metadata::Node(_)));
        matches!(&self.body, MetadataBody::Specialized(name, pieces)
            if (name == "DIExpression" || name == "DIArgList") && pieces.iter().all(is_text))
    }
}

impl<'a> Printer<'a> {
    pub(super) fn type_of(self, value: &'a Value) -> &'a Type {
        match (value, self.locals) {
            (Value::Const(constant), _) => &constant.ty,
            (_, Some(locals)) => locals.function.type_of(value),
            (_, None) => &Type::Void,
        }
    }

    pub(super) fn symbol(self, name: &'a str) -> impl Display {
        show(move |f| match self.renumbered.and_then(|numbers| numbers.get(name)) {
            Some(number) => write!(f, "@{number}"),
            None => Symbol('@', name).fmt(f),
        })
    }

    fn local(self, value: &Value) -> Label<'a> {
        match (value, self.locals) {
            (Value::Param(index), Some(locals)) => locals.param(*index),
            (Value::Inst(id), Some(locals)) => locals.inst(*id),
            _ => Label::Missing,
        }
    }

    pub(super) fn value(self, value: &'a Value) -> impl Display {
        show(move |f| match value {
            Value::Const(constant) => self.write_constant(f, constant),
            Value::Metadata(metadata) => self.write_metadata(f, metadata),
            Value::Param(_) | Value::Inst(_) => write!(f, "%{}", self.local(value)),
        })
    }

    pub(super) fn typed(self, value: &'a Value) -> impl Display {
        show(move |f| write!(f, "{} {}", self.type_of(value), self.value(value)))
    }

    pub(super) fn typed_constant(self, constant: &'a Constant) -> impl Display {
        show(move |f| write!(f, "{} ", constant.ty).and_then(|()| self.write_constant(f, constant)))
    }

    pub(super) fn write_constant(self, f: &mut Formatter, constant: &'a Constant) -> fmt::Result {
        match (&constant.kind, &constant.ty) {
            (ConstantKind::Bits(bits), Type::Float(kind)) => float::write(f, bits, *kind),
            (ConstantKind::Bits(bits), Type::Int(1)) => write!(f, "{}", !bits.is_zero()),
            (ConstantKind::Bits(bits), _) => bits.fmt(f),
            (ConstantKind::Zero, Type::Ptr(_)) => f.write_str("null"),
            (ConstantKind::Zero, _) => f.write_str("zeroinitializer"),
            (ConstantKind::Undef, _) => f.write_str("undef"),
            (ConstantKind::Poison, _) => f.write_str("poison"),
            (ConstantKind::Global(name), _) => self.symbol(name).fmt(f),
            (ConstantKind::Aggregate(members), ty) => {
                let members = separated(members.iter().map(|member| self.typed_constant(member)));
                match ty {
                    Type::Struct(body) => braced(body, members).fmt(f),
                    Type::Array(..) => write!(f, "[{members}]"),
                    _ => write!(f, "<{members}>"),
                }
            }
            // `splat` is new in LLVM 18. It is spelled out unless that multiplies an expression or is very long.
            (ConstantKind::Splat(lane), Type::Vector(lanes @ ..=256, _))
                if !matches!(lane.kind, ConstantKind::Expr(_)) =>
            {
                write!(f, "<{}>", separated((0..*lanes).map(|_| self.typed_constant(lane))))
            }
            (ConstantKind::Splat(lane), _) => write!(f, "splat ({})", self.typed_constant(lane)),
            (ConstantKind::Bytes(bytes), _) => write!(f, "c\"{}\"", escape(bytes)),
            (ConstantKind::Expr(op), ty) => self.expression(f, op, ty),
            (ConstantKind::Opaque(text), _) => f.write_str(text),
        }
    }

    pub(super) fn metadata(self, metadata: &'a Metadata) -> impl Display {
        show(move |f| self.write_metadata(f, metadata))
    }

    fn write_metadata(self, f: &mut Formatter, metadata: &'a Metadata) -> fmt::Result {
        match metadata {
            Metadata::Null => f.write_str("null"),
            Metadata::Node(id) => self.node(*id).fmt(f),
            Metadata::String(text) => write!(f, "!{}", Quoted(text)),
            // Debug information does not keep a value alive.
            Metadata::Value(value @ Value::Inst(_)) if self.local(value) == Label::Missing => {
                write!(f, "{} undef", self.type_of(value))
            }
            Metadata::Value(value) => self.typed(value).fmt(f),
        }
    }

    /// A reference to a node.
    pub(super) fn node(self, id: MetadataId) -> impl Display {
        show(move |f| match self.module.node(id) {
            node if node.is_inline() => self.write_node_body(f, node),
            _ => write!(f, "!{}", self.module.node_numbers.of(id)),
        })
    }

    pub(super) fn write_node_body(self, f: &mut Formatter, node: &'a MetadataNode) -> fmt::Result {
        f.write_str(when(node.distinct, "distinct "))?;
        match &node.body {
            MetadataBody::Tuple(operands) => {
                write!(f, "!{{{}}}", separated(operands.iter().map(|operand| self.metadata(operand))))
            }
            MetadataBody::Specialized(name, pieces) => {
                write!(f, "!{name}(")?;
                pieces.iter().try_for_each(|piece| match piece {
                    MetadataPiece::Text(text) => f.write_str(text),
                    MetadataPiece::Reference(metadata) => self.write_metadata(f, metadata),
                })?;
                f.write_str(")")
            }
        }
    }

    /// Each attachment, after `separator`.
    pub(super) fn attachments(self, separator: &'static str, attachments: &'a [Attachment]) -> impl Display {
        let one = move |each: &'a Attachment| show(move |f| write!(f, "!{} {}", each.kind, self.node(each.node)));
        each(separator, attachments.iter().map(one), "")
    }
}
