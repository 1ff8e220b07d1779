//! Calls, in all their forms.

use super::{Parser, Result, attributes::Place, constants::Typed, opaque::Pieces};
use crate::lexer::Kind;
use crate::printer::{Prefixed, separated};
use crate::{Argument, Call, CallStyle, Function, Name, Op, Param, Type, Value};
use std::sync::Arc;

/// A call, with the types that were written in it.
struct WrittenCall {
    call: Call,
    result: Type,
    argument_types: Vec<Type>,
}

impl Parser<'_> {
    pub(super) fn call_instruction(&mut self) -> Result<(Op, Type)> {
        let tail = (self.previous.text != "call").then(|| Name::new(self.previous.text));
        if tail.is_some() {
            self.expect_word("call")?;
        }
        let WrittenCall { mut call, result, .. } = self.call()?;
        call.style.tail = tail;
        Ok((Op::Call(Box::new(call)), result))
    }

    pub(super) fn invoke(&mut self) -> Result<(Op, Type)> {
        let WrittenCall { call, result, .. } = self.call()?;
        self.expect_word("to")?;
        let normal = self.label()?;
        self.expect_word("unwind")?;
        Ok((Op::Invoke { call: Box::new(call), normal, unwind: self.label()? }, result))
    }

    /// A jump out of inline assembly, which is only carried along.
    pub(super) fn callbr(&mut self) -> Result<(Op, Type)> {
        let first = self.previous;
        let WrittenCall { call, result, argument_types } = self.call()?;
        if !call.bundles.is_empty() || call.style != CallStyle::default() {
            return Err(self.complain(first, "cannot have bundles, a convention or a variadic callee"));
        }
        let mut pieces = Pieces::default();
        pieces.text(format_args!("{} {result}", Prefixed(&call.result_attributes)));
        pieces.value(call.callee);
        pieces.text("(");
        for (index, (argument, ty)) in call.arguments.into_iter().zip(argument_types).enumerate() {
            pieces.text(format_args!("{}{ty}{}", if index > 0 { ", " } else { "" }, Prefixed(&argument.attributes)));
            pieces.value(argument.value);
        }
        pieces.text(format_args!("){}", Prefixed(&call.attributes)));
        self.follow(&["to", "LABEL", "[LABEL]"], &mut pieces)?;
        Ok((pieces.finish("callbr", true), result))
    }

    fn call(&mut self) -> Result<WrittenCall> {
        let (flags, convention, result_attributes) = (self.flags(), self.convention()?, self.attributes(Place::Value)?);
        let space = self.address_space()?.unwrap_or(self.module.layout.program_space());
        let (result, parameters) = self.type_or_signature()?;
        let first = self.token;
        let callee = self.value(&Type::Ptr(space))?;
        let (arguments, argument_types): (Vec<_>, Vec<_>) =
            self.list(b"()", Self::argument)?.into_iter().flatten().unzip();
        let mut style = CallStyle { convention, ..CallStyle::default() };
        if let Some(parameters) = parameters {
            if !argument_types.starts_with(&parameters.types)
                || (!parameters.variadic && argument_types.len() > parameters.types.len())
            {
                let cause = format!("these arguments do not fit the parameters `({})`", separated(&parameters.types));
                return Err(self.error(self.span_from(first), cause));
            }
            style.fixed_arguments = parameters.variadic.then_some(parameters.types.len() as u32);
        }
        let attributes = self.attributes(Place::Function)?;
        let bundles = if self.at(b'[') { self.list(b"[]", Self::bundle)? } else { Vec::new() };
        let call = Call { callee, arguments, attributes, result_attributes, flags, style, bundles };
        let written = WrittenCall { call, result, argument_types };
        self.note_intrinsic(&written);
        Ok(written)
    }

    /// `None` for the `...` with which a `musttail` call passes on its caller's arguments.
    fn argument(&mut self) -> Result<Option<(Argument, Type)>> {
        if self.eat_if(self.token.kind == Kind::Ellipsis) {
            return Ok(None);
        }
        let is_metadata = self.word() == "metadata";
        let (ty, attributes) = (self.ty()?, self.attributes_before_value(is_metadata)?);
        let value = if is_metadata { Value::Metadata(Arc::new(self.metadata()?)) } else { self.value(&ty)? };
        Ok(Some((Argument { value, attributes }, ty)))
    }

    fn attributes_before_value(&mut self, is_metadata: bool) -> Result<crate::Attributes> {
        if is_metadata { Ok(Default::default()) } else { self.attributes(Place::Value) }
    }

    fn bundle(&mut self) -> Result<(Name, Vec<Value>)> {
        let operand = |this: &mut Self| match this.eat_word("metadata") {
            true => Ok(Value::Metadata(Arc::new(this.metadata()?))),
            false => this.typed().map(|Typed { value, .. }| value),
        };
        Ok((self.string()?, self.list(b"()", operand)?))
    }

    /// Since LLVM 19 an intrinsic needs no declaration, so one is made ready from its first call.
    fn note_intrinsic(&mut self, written: &WrittenCall) {
        let Some(name) = written.call.callee.as_global().filter(|name| name.starts_with("llvm.")) else { return };
        if !self.symbols.intrinsics.contains_key(name) {
            let fixed = written.call.style.fixed_arguments;
            let types = written.argument_types.iter().take(fixed.map_or(usize::MAX, |count| count as usize));
            let params = types.map(|ty| Param { name: None, ty: ty.clone(), attributes: Default::default() });
            let mut declaration = Function::new(name.clone(), written.result.clone(), params.collect());
            declaration.header.variadic = fixed.is_some();
            self.symbols.intrinsics.insert(name.clone(), declaration);
        }
    }
}
