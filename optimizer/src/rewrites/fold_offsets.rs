//! Does not trade an offset that fits an instruction for one that does not, while the inner pointer stays in use.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "fold-offsets",
    summary: "Fold a chain of constant offsets into one.",
    guards: &[FlagsHold],
    stages: &[Stage::Simplify, Stage::Lower],
    fires_on: any_target,
    anchor: On::GEP,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Gep { base: inner @ Value::Inst(inner_id), flags, .. } = cx.op(id) else { return None };
    let Op::Gep { flags: inner_flags, .. } = cx.op(*inner_id) else { return None };
    let ((base, first), second) = (cx.constant_gep(inner)?, cx.constant_offset(id)?);
    when(cx.used_once(inner).is_some() || cx.fits_users(id, first + second) || !cx.fits_users(id, second))?;
    let wanted = *flags & Flags::INBOUNDS;
    let flags = if cx.holds(FlagsHold, inner_flags.contains(wanted)) { wanted } else { Flags::empty() };
    let mut edit = cx.edit(id);
    let offset = Value::int(edit.index_bits(base), (first + second).into());
    let pointer = edit.gep(flags, Type::Int(8), base.clone(), offset);
    edit.finish_replacing(id, pointer)
}
