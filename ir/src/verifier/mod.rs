//! Checks that a module is well formed, whether it was read or built.
//!
//! In a module that passes:
//! - every id is in range, every symbol is defined, and each instruction is in at most one place;
//! - each block is phis, then other instructions, then one terminator, and nothing branches to the entry;
//! - the types of operands and results agree, what is loaded or stored is sized, and constants fit their types;
//! - in reachable blocks each definition dominates its uses, and everywhere phis match the edges into their blocks;
//! - alignments are powers of two, and orderings suit their instructions;
//! - calls to the intrinsics on memory have one of the signatures that LLVM has given them;
//! - the metadata and attributes that promise something about a value have the shape that fits its type.
//!
//! LLVM checks more, such as the structure of debug information and of funclets.

mod constants;
mod flow;
mod intrinsics;
mod operations;
mod promises;

use crate::{Attachment, Error, Function, Inst, Metadata, Module, Op, Type, Value};

/// A broken rule, in words.
type Check = Result<(), String>;

fn require(condition: bool, cause: &str) -> Check {
    if condition { Ok(()) } else { Err(cause.to_owned()) }
}

fn same_type(found: &Type, expected: &Type, what: &str) -> Check {
    if found == expected { Ok(()) } else { Err(format!("{what} has type `{found}`, not `{expected}`")) }
}

fn alignment(bytes: u64) -> Check {
    require(bytes.is_power_of_two() && bytes <= crate::limits::ALIGNMENT, "an alignment must be a power of two")
}

/// Checks a whole module. An error has the line of the instruction at fault, if that was read from text.
pub fn verify(module: &Module) -> Result<(), Error> {
    constants::check_globals(module).map_err(|cause| Error::on_line(0, cause))?;
    module.functions.iter().try_for_each(|(name, function)| match *name == function.name {
        true => verify_function(module, function),
        false => Err(Error::on_line(function.line, format!("@{} is listed as @{name}", function.name))),
    })
}

/// Checks one function, which need not be in the module.
pub fn verify_function(module: &Module, function: &Function) -> Result<(), Error> {
    let fault = |line: u32, cause: String| match line {
        0 => Error::on_line(0, format!("in @{}: {cause}", function.name)),
        _ => Error::on_line(line, cause),
    };
    check_header(module, function).map_err(|cause| fault(function.line, cause))?;
    let places = flow::Places::new(function).map_err(|cause| fault(function.line, cause))?;
    for (_, inst) in function.body() {
        check_inst(module, function, inst).map_err(|cause| fault(inst.line, cause))?;
    }
    flow::check(function, &places).map_err(|(id, cause)| fault(function[id].line, cause))
}

/// Checks the types of a constant expression, but not its operands' insides.
pub(crate) fn check_expression(op: &Op, ty: &Type) -> Check {
    operations::check(op, ty, &|value| value.as_constant().map_or(&Type::Void, |constant| &constant.ty))
}

fn check_header(module: &Module, function: &Function) -> Check {
    for param in &function.params {
        require(param.ty != Type::Void, "a parameter cannot be `void`")?;
        promises::check_attributes(&param.attributes, &param.ty)?;
    }
    promises::check_attributes(&function.result_attributes, &function.result)?;
    function.header.constants.iter().try_for_each(|(_, constant)| constants::check(module, constant))?;
    check_attachments(module, &function.header.metadata)
}

fn check_attachments(module: &Module, attachments: &[Attachment]) -> Check {
    attachments.iter().try_for_each(|attachment| check_metadata(module, &Metadata::Node(attachment.node)))
}

fn check_metadata(module: &Module, metadata: &Metadata) -> Check {
    match metadata {
        Metadata::Node(id) => require((id.0 as usize) < module.metadata.len(), "a metadata node is not in the module"),
        Metadata::Value(Value::Const(constant)) => constants::check(module, constant),
        _ => Ok(()),
    }
}

fn check_operand(module: &Module, function: &Function, value: &Value) -> Check {
    match value {
        Value::Param(index) => require((*index as usize) < function.params.len(), "there is no such parameter"),
        Value::Inst(id) => {
            let has_result = function.insts.get(id.0 as usize).is_some_and(|inst| inst.ty != Type::Void);
            require(has_result, "an operand is not the result of any instruction")
        }
        Value::Const(constant) => constants::check(module, constant),
        Value::Metadata(metadata) => check_metadata(module, metadata),
    }
}

/// Applies a check to each operand until one fails.
fn each_operand<'a>(op: &'a Op, mut check: impl FnMut(&'a Value) -> Check) -> Check {
    let mut result = Ok(());
    op.for_each_operand(|value| {
        if result.is_ok() {
            result = check(value);
        }
    });
    result
}

fn check_inst(module: &Module, function: &Function, inst: &Inst) -> Check {
    each_operand(&inst.op, |value| check_operand(module, function, value))?;
    operations::check(&inst.op, &inst.ty, &|value| function.type_of(value))?;
    match &inst.op {
        Op::Ret(value) => {
            let returned = value.as_ref().map_or(&Type::Void, |value| function.type_of(value));
            same_type(returned, &function.result, "the returned value")?;
        }
        Op::Call(call) | Op::Invoke { call, .. } => {
            intrinsics::check(function, call, &inst.ty)?;
            promises::check_call(function, call, &inst.ty)?;
        }
        Op::DebugRecord { operands, .. } => operands.iter().try_for_each(|operand| check_metadata(module, operand))?,
        _ => {}
    }
    check_attachments(module, &inst.metadata)?;
    inst.metadata.iter().try_for_each(|attachment| promises::check_attachment(module, attachment, &inst.ty))
}
