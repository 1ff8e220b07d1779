//! Whole bytes that are cut out of an integer or placed in one. Positions count from the least significant byte.

use super::prelude::*;

/// An instruction that depends on only some bytes of a loaded integer.
pub struct Cut {
    result: InstId,
    low: u32,
    size: u32,
    /// Where the bytes lie in the result. The rest of it is zero.
    placed: u32,
}

/// `zext(value) << 8 * low`, with no bit shifted out.
pub struct Field<'a> {
    pub value: &'a Value,
    pub low: u32,
    pub size: u32,
    /// The extension has no use but the shift.
    pub is_sole_use: bool,
}

fn in_bytes(bits: u64) -> Option<u32> {
    when(bits.is_multiple_of(8)).and_then(|()| (bits / 8).try_into().ok())
}

fn integer_size(ty: &Type) -> Option<u32> {
    if let Type::Int(bits) = *ty { in_bytes(bits.into()) } else { None }
}

impl Cut {
    /// The cut that starts with one user of a load, if it is narrower than the load and legal.
    pub fn of(cx: &Cx, load: &Transfer, user: InstId) -> Option<Cut> {
        let whole = integer_size(load.ty)?;
        let cut = match cx.op(user) {
            Op::Binary { op: op @ (BinaryOp::LShr | BinaryOp::AShr), rhs, .. } => {
                let low = in_bytes(rhs.as_bits()?.to_u64()?).filter(|&low| low < whole)?;
                let next = cx.used_once(&Value::Inst(user)).and_then(|_| cx.body.users(&Value::Inst(user)).next());
                match next.and_then(|next| Cut::keeping(cx, next)).filter(|cut| low + cut.low + cut.size <= whole) {
                    Some(cut) => Cut { low: low + cut.low, ..cut },
                    None if *op == BinaryOp::LShr => Cut { result: user, low, size: whole - low, placed: 0 },
                    None => return None,
                }
            }
            _ => Cut::keeping(cx, user)?,
        };
        let offset = if cx.layout.big_endian() { whole - cut.low - cut.size } else { cut.low };
        let is_legal = cx.is_legal(load.location.space, cut.size, align_at(load.align(), offset.into()));
        (cut.size < whole && is_legal).then_some(cut)
    }

    /// A truncation, or a mask of neighbouring bytes.
    fn keeping(cx: &Cx, result: InstId) -> Option<Cut> {
        match cx.op(result) {
            Op::Cast { op: CastOp::Trunc, .. } => {
                Some(Cut { result, low: 0, size: integer_size(&cx.inst(result).ty)?, placed: 0 })
            }
            Op::Binary { op: BinaryOp::And, rhs, .. } => {
                let mask = rhs.as_bits().filter(|mask| !mask.is_zero())?;
                let (low, size) = (in_bytes(mask.trailing_zeros().into())?, in_bytes(mask.count_ones().into())?);
                mask.extract(low * 8, size * 8).is_ones().then_some(Cut { result, low, size, placed: low })
            }
            _ => None,
        }
    }

    /// Replaces the result by a load of just these bytes.
    pub fn load_alone<'a>(&self, edit: &mut Builder<'_, 'a>, load: &Transfer<'a>) {
        let offset = edit.cx.in_byte_order(load.size(), self.low, self.size);
        let narrow = edit.load_part(load, offset, Type::Int(self.size * 8));
        let value = edit.place_field(narrow, &edit.cx.inst(self.result).ty, self.placed);
        edit.replace(self.result, value);
    }
}

impl<'a> Field<'a> {
    pub fn of(cx: &Cx<'a>, placed: &'a Value) -> Option<Field<'a>> {
        let (extended, low) = match cx.definition(placed)? {
            Op::Binary { op: BinaryOp::Shl, lhs, rhs, .. } => (lhs, in_bytes(rhs.as_bits()?.to_u64()?)?),
            _ => (placed, 0),
        };
        let Op::Cast { op: CastOp::ZExt, value, .. } = cx.definition(extended)? else { return None };
        let (size, whole) = (integer_size(cx.type_of(value))?, integer_size(cx.type_of(placed))?);
        (low.checked_add(size)? <= whole).then(|| Field {
            value,
            low,
            size,
            is_sole_use: cx.used_once(extended).is_some(),
        })
    }
}

/// Asks that the bytes which a store writes back as it loaded them still hold that value.
pub fn require_write_back(cx: &Cx, load: &Transfer, store: &Transfer) -> Option<()> {
    when(load.location.base == store.location.base)?;
    cx.require(SameAddress, load.location.same_bytes(store.location))?;
    cx.require_plain(load.id)?;
    cx.require_plain(store.id)?;
    cx.allow_move(Motion::TrustLoad, store.location, store.id, load.id).map(|_| ())
}
