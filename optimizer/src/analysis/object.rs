//! The object that a pointer points into, and whether its address gets out.
//!
//! Capture is decided for the whole function, wherever it happens. No edit captures an object, so an answer is at
//! worst too cautious later.

use super::{Callee, Intrinsic};
use crate::context::Cx;
use ldst_ir::{BlockId, Captures, CastOp, ConstantKind, Flag, Global, InstId, Op, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

const MOST_POINTERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    Local(InstId),
    /// The result of `malloc`.
    Heap(InstId),
    /// An index into the module's globals.
    Global(u32),
    NoaliasParam(u32),
    /// Some other parameter's: it existed before the function's own objects.
    Argument,
    /// Whatever was loaded, returned or made from an integer: anything but an uncaptured object.
    Escaped,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub is_captured: bool,
    pub has_lifetime_markers: bool,
}

impl Object {
    /// Two different identified objects never share a byte that is written.
    pub fn is_identified(self) -> bool {
        !matches!(self, Object::Argument | Object::Escaped | Object::Unknown)
    }
}

impl<'a> Cx<'a> {
    pub fn object(&self, pointer: &'a Value) -> Object {
        let mut pointers: SmallVec<[&Value; 8]> = smallvec![pointer];
        let (mut found, mut done) = (None, 0);
        while let Some(&pointer) = pointers.get(done) {
            done += 1;
            let origins = self.definition(pointer).map(derived_from).unwrap_or_default();
            if origins.is_empty() {
                let object = self.object_at(pointer);
                if *found.get_or_insert(object) != object {
                    return Object::Unknown;
                }
                continue;
            }
            self.facts.look_through(pointer);
            for origin in origins {
                if pointers.len() == MOST_POINTERS {
                    return Object::Unknown;
                } else if !pointers.contains(&origin) {
                    pointers.push(origin);
                }
            }
        }
        found.unwrap_or(Object::Unknown)
    }

    fn object_at(&self, pointer: &Value) -> Object {
        match pointer {
            Value::Param(index) if self.function().params[*index as usize].attributes.has(Flag::NoAlias) => {
                Object::NoaliasParam(*index)
            }
            Value::Param(_) => Object::Argument,
            Value::Inst(id) => match self.op(*id) {
                Op::Alloca { .. } => Object::Local(*id),
                _ if matches!(self.intrinsic(*id), Some(Intrinsic::Malloc)) => Object::Heap(*id),
                _ => Object::Escaped,
            },
            _ => {
                let index = pointer.as_global().and_then(|name| self.module.globals.get_index_of(name));
                index.map_or(Object::Escaped, |index| Object::Global(index as u32))
            }
        }
    }

    pub fn global(&self, object: Object) -> Option<&'a Global> {
        if let Object::Global(index) = object { Some(&self.module.globals[index as usize]) } else { None }
    }

    /// The size of an `alloca` that is made once and lives in the frame.
    pub fn frame_size(&self, id: InstId) -> Option<u64> {
        let Op::Alloca { element, count, .. } = self.op(id) else { return None };
        let count = count.as_ref().map_or(Some(1), |count| count.as_bits()?.to_u64())?;
        self.layout.alloc_size(element)?.checked_mul(count).filter(|_| self.body.block_of(id) == BlockId::ENTRY)
    }

    pub fn usage(&self, object: Object) -> Usage {
        let root = match object {
            Object::Local(id) if self.frame_size(id).is_some() => Value::Inst(id),
            Object::Heap(id) => Value::Inst(id),
            Object::NoaliasParam(index) => Value::Param(index),
            _ => return Usage { is_captured: true, has_lifetime_markers: true },
        };
        *self.facts.usage.borrow_mut().entry(object).or_insert_with(|| self.find_usage(root))
    }

    fn find_usage(&self, root: Value) -> Usage {
        let mut usage = Usage { is_captured: false, has_lifetime_markers: false };
        let (mut stack, mut seen) = (vec![root], FxHashSet::default());
        while let Some(pointer) = stack.pop() {
            for user in self.body.users(&pointer) {
                if derived_from(self.op(user)).is_empty() || !matches!(self.inst(user).ty, Type::Ptr(_)) {
                    usage.is_captured |= self.captures(user, &pointer);
                    usage.has_lifetime_markers |= matches!(self.intrinsic(user), Some(Intrinsic::Lifetime { .. }));
                } else if seen.insert(user) {
                    stack.push(Value::Inst(user));
                }
            }
        }
        usage
    }

    fn captures(&self, user: InstId, pointer: &Value) -> bool {
        match self.op(user) {
            Op::Load { access, .. } => access.volatile,
            Op::Store { value, access, .. } | Op::AtomicRmw { value, access, .. } => {
                value == pointer || access.volatile
            }
            Op::CmpXchg { expected, new, access, .. } => expected == pointer || new == pointer || access.volatile,
            Op::ICmp { rhs, .. } => rhs.as_constant().is_none_or(|constant| constant.kind != ConstantKind::Zero),
            Op::Call(call) | Op::Invoke { call, .. } => match self.intrinsic(user) {
                Some(Intrinsic::Fill { volatile, .. } | Intrinsic::Copy { volatile, .. }) => volatile,
                Some(_) => false,
                None => {
                    let callee = Callee::of(self.module, call);
                    let keeps = |index| callee.argument(index).all(|stated| stated.captures() != Captures::NONE);
                    let mut arguments = call.arguments.iter().enumerate();
                    call.callee == *pointer
                        || !call.bundles.is_empty()
                        || arguments.any(|(index, argument)| argument.value == *pointer && keeps(index))
                }
            },
            _ => true,
        }
    }
}

/// The pointers whose provenance an operation hands on.
fn derived_from(op: &Op) -> SmallVec<[&Value; 2]> {
    match op {
        Op::Gep { base, .. } => smallvec![base],
        Op::Cast { op: CastOp::AddrSpaceCast | CastOp::BitCast, value, .. } => smallvec![value],
        Op::Select { then, otherwise, .. } => smallvec![then, otherwise],
        Op::Phi { incoming, .. } => incoming.iter().map(|(value, _)| value).collect(),
        _ => SmallVec::new(),
    }
}
