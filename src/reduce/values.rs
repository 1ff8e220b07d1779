//! Reductions that remove instructions and parameters, or cut the uses between them.

use super::annotations::is_debug_information;
use super::draft::{Choice, Draft, zero};
use ldst_ir::{Attribute, Attributes, Flag, Function, InstId, Op, Param, Type, Value};
use std::collections::HashMap;

/// How many earlier values of its type may stand in for an instruction.
const NEAREST: usize = 4;

/// How many values, the latest first, are tried as the result.
const RESULTS: usize = 32;

fn is_ordinary(ty: &Type) -> bool {
    !matches!(ty, Type::Void | Type::Opaque(_))
}

fn removable(function: &Function) -> impl Iterator<Item = (InstId, &ldst_ir::Inst)> {
    function.body().filter(|(_, inst)| !inst.op.is_terminator() && !matches!(inst.op, Op::LandingPad { .. }))
}

/// Removes instructions. One whose result is still used becomes a parameter.
pub(super) fn turn_into_parameters(draft: &mut Draft, choice: &mut Choice) {
    let chosen: Vec<InstId> = removable(&draft.function).map(|(id, _)| id).filter(|_| choice.take()).collect();
    let mut is_chosen = vec![false; draft.function.insts.len()];
    chosen.iter().for_each(|id| is_chosen[id.0 as usize] = true);
    draft.remove(|id| is_chosen[id.0 as usize]);
    let (uses, mut replacements) = (draft.use_counts(), HashMap::new());
    let function = &mut draft.function;
    for id in chosen.into_iter().filter(|id| uses[id.0 as usize] > 0) {
        if is_ordinary(&function[id].ty) {
            // Some rewrites fire only on values that are well defined. Another reduction drops the attribute.
            let attributes = Attributes(vec![Attribute::Flag(Flag::NoUndef)]);
            replacements.insert(id, Value::Param(function.params.len() as u32));
            function.params.push(Param { name: function[id].name.clone(), ty: function[id].ty.clone(), attributes });
        }
    }
    draft.replace(&replacements);
}

/// Replaces each chosen instruction by what `substitute` makes of it.
fn substitute(draft: &mut Draft, choice: &mut Choice, substitute: impl Fn(&Function, InstId) -> Option<Value>) {
    let valued = removable(&draft.function).filter(|(_, inst)| is_ordinary(&inst.ty));
    let offers = valued.filter_map(|(id, _)| Some((id, substitute(&draft.function, id)?)));
    let replacements = offers.filter(|_| choice.take()).collect();
    draft.sweeping(|draft| draft.replace(&replacements));
}

fn operands_of_its_type(function: &Function, id: InstId) -> Vec<Value> {
    let mut found = Vec::new();
    function[id].op.for_each_operand(|value| {
        if *function.type_of(value) == function[id].ty {
            found.push(value.clone());
        }
    });
    found
}

pub(super) fn bypass_to_first_operand(draft: &mut Draft, choice: &mut Choice) {
    substitute(draft, choice, |function, id| operands_of_its_type(function, id).into_iter().next());
}

pub(super) fn bypass_to_last_operand(draft: &mut Draft, choice: &mut Choice) {
    substitute(draft, choice, |function, id| operands_of_its_type(function, id).into_iter().skip(1).next_back());
}

pub(super) fn turn_into_zero(draft: &mut Draft, choice: &mut Choice) {
    substitute(draft, choice, |function, id| Some(zero(&function[id].ty)));
}

pub(super) fn turn_into_one(draft: &mut Draft, choice: &mut Choice) {
    substitute(draft, choice, |function, id| match function[id].ty {
        Type::Int(width) => Some(Value::int(width, 1)),
        _ => None,
    });
}

/// Replaces one instruction by a parameter or an earlier result.
pub(super) fn reuse_earlier_value(draft: &mut Draft, choice: &mut Choice) {
    let function = &draft.function;
    let mut earlier: HashMap<&Type, Vec<Value>> = HashMap::new();
    for (index, param) in (0..).zip(&function.params) {
        earlier.entry(&param.ty).or_default().push(Value::Param(index));
    }
    let mut replacements = HashMap::new();
    for (id, inst) in removable(function).filter(|(_, inst)| is_ordinary(&inst.ty)) {
        let values = earlier.entry(&inst.ty).or_default();
        replacements.extend(values.iter().rev().take(NEAREST).filter(|_| choice.take()).map(|old| (id, old.clone())));
        values.push(Value::Inst(id));
    }
    draft.sweeping(|draft| draft.replace(&replacements));
}

/// Returns nothing, or an earlier value: that drops the arithmetic that only carries a wrong value to the result.
pub(super) fn return_another_value(draft: &mut Draft, choice: &mut Choice) {
    let values = draft.ids().into_iter().filter(|&id| is_ordinary(&draft.function[id].ty));
    let values: Vec<_> = values.rev().take(RESULTS).map(|id| Some(Value::Inst(id))).collect();
    let Some(returned) = values.into_iter().chain([None]).filter(|_| choice.take()).last() else { return };
    draft.sweeping(|draft| {
        draft.function.result = returned.as_ref().map_or(Type::Void, |value| draft.function.type_of(value).clone());
        draft.function.result_attributes = Attributes::default();
        for id in draft.ids() {
            if let Op::Ret(value) = &mut draft.function[id].op {
                value.clone_from(&returned);
            }
        }
    });
}

/// The base and the number of bytes of `getelementptr T, ptr base, N`.
fn constant_offset(draft: &Draft, pointer: &Value) -> Option<(Value, i128)> {
    let Value::Inst(id) = pointer else { return None };
    let Op::Gep { element, base, indices, .. } = &draft.function[*id].op else { return None };
    let [index] = indices.as_slice() else { return None };
    Some((base.clone(), i128::from(index.as_bits()?.to_i64()?) * i128::from(draft.module.layout.alloc_size(element)?)))
}

/// Turns a constant offset from a constant offset into one.
pub(super) fn join_offsets(draft: &mut Draft, choice: &mut Choice) {
    draft.sweeping(|draft| {
        for id in draft.ids() {
            if let Some((middle, outer)) = constant_offset(draft, &Value::Inst(id))
                && let Some((root, inner)) = constant_offset(draft, &middle)
                && let Op::Gep { element, base, indices, .. } = &mut draft.function[id].op
                && choice.take()
            {
                (*element, *base, *indices) = (Type::Int(8), root, vec![Value::int(64, outer + inner)]);
            }
        }
    });
}

/// Makes operands that are not addresses zero.
pub(super) fn simplify_operands(draft: &mut Draft, choice: &mut Choice) {
    let original = draft.function.clone();
    draft.sweeping(|draft| {
        draft.for_each_operand_mut(|value| {
            let ty = original.type_of(value).clone();
            if is_ordinary(&ty) && ty.address_space().is_none() && *value != zero(&ty) && choice.take() {
                *value = zero(&ty);
            }
        });
    });
}

pub(super) fn drop_unused_parameters(draft: &mut Draft, choice: &mut Choice) {
    // Debug information names parameters without using them.
    if draft.function.body().any(|(_, inst)| is_debug_information(inst)) {
        return;
    }
    let mut is_used = vec![false; draft.function.params.len()];
    draft.for_each_operand_mut(|value| {
        if let Value::Param(index) = value {
            is_used[*index as usize] = true;
        }
    });
    let kept: Vec<u32> = (0..).zip(is_used).filter(|&(_, used)| used || !choice.take()).map(|each| each.0).collect();
    draft.function.params = kept.iter().map(|&index| draft.function.params[index as usize].clone()).collect();
    draft.for_each_operand_mut(|value| {
        if let Value::Param(index) = value {
            *index = kept.partition_point(|other| other < index) as u32;
        }
    });
}
