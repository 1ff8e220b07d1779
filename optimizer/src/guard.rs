//! The legality conditions that rewrites ask about. Each can be turned off for one rewrite at a time.

use ldst_ir::Target;
use strum::EnumMessage;

/// A condition without which a rewrite would be wrong.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    strum::Display,
    strum::IntoStaticStr,
    strum::EnumMessage,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Guard {
    /// The access is not volatile.
    NotVolatile,
    /// The access is not atomic.
    NotAtomic,
    /// Nothing in between may write the bytes.
    NoClobberBetween,
    /// A local or `noalias` object is out of others' reach only if its address is not captured.
    NotCaptured,
    /// Pointers of two address spaces are apart only if the target says so.
    SpacesDisjoint,
    /// Two TBAA tags are apart only if neither type can hold the other.
    TypesDisjoint,
    /// Two accesses are apart only if one excludes all of the other's scopes in some domain.
    ScopesDisjoint,
    /// Nothing in between may read the bytes.
    NoReadBetween,
    /// Nothing in between may free the object.
    NoFreeBetween,
    /// Nothing in between synchronizes with another thread in a direction that matters.
    NoSyncBetween,
    /// No acquire lies in between.
    NoAcquireBetween,
    /// No release lies in between.
    NoReleaseBetween,
    /// No release is followed by an acquire in between, so no other thread can take the bytes and hand them back.
    NoHandoverBetween,
    /// Nothing in between may unwind or fail to return.
    NoExitBetween,
    /// The access that the rewrite relies on runs whenever the changed one does.
    AlwaysExecuted,
    /// The accesses name the same bytes.
    SameAddress,
    /// Every byte concerned is covered by the other access.
    Covered,
    /// The accesses leave no byte between them untouched.
    NoGap,
    /// The bytes are known to be readable.
    Dereferenceable,
    /// Reading more bytes cannot break a `noalias` parameter's promise.
    NoaliasHolds,
    /// The new access claims no more alignment than is known.
    AlignmentHolds,
    /// The metadata that is kept is still true.
    MetadataHolds,
    /// The poison-generating flags that are kept are still true.
    FlagsHold,
    /// Low bits are at low addresses only on a little-endian target.
    ByteOrder,
    /// No pointer passes through an integer.
    KeepsProvenance,
    /// Poison in one byte does not reach bytes that were free of it.
    NoPoisonSpread,
    /// A value that becomes an address or gains a use is neither undef nor poison, or is frozen.
    NotUndef,
    /// The stored value is poison. Undef is not enough: the memory may hold poison.
    OnlyPoison,
    /// The index arithmetic cannot wrap.
    IndexCannotWrap,
    /// The index is within the vector.
    IndexInRange,
    /// The object dies when the function returns.
    IsLocal,
    /// The global is constant.
    IsConstant,
    /// Neither the linker nor the loader can replace the initializer.
    InitializerIsFinal,
    /// The bytes that are no longer stored would not have changed.
    RestUnchanged,
    /// The mask is the one that the rewrite needs.
    MaskMatches,
    /// The instruction writes no memory.
    NoSideEffects,
    /// The call returns, and does not unwind.
    AlwaysReturns,
    /// The atomic that stays orders at least as much as the one that goes.
    OrderingKept,
    /// The atomic that stays reaches at least as many threads as the one that goes.
    ScopeKept,
    /// No other atomic access lies in between.
    NoAtomicBetween,
    /// Two accesses that change places are too many iterations apart to share a byte.
    FarEnough,
    /// A test before the loop rules out that two accesses which change places share a byte.
    OverlapChecked,
    /// The offset fits the instruction's field.
    OffsetFits,
    /// The instruction reads no more bytes than the load did.
    SameWidth,
    /// Nothing reads the upper bits of the register.
    UpperBitsDead,
    /// The upper half of the register is copies of bit 31.
    AlreadyExtended,
    /// The memory does not change while the function runs.
    IsInvariant,
    /// The accesses ask the caches for the same treatment.
    SamePolicy,
    /// Consecutive offsets in the buffer are consecutive in memory.
    NoSwizzle,
    /// Both formats have 32-bit components of one kind of number.
    FormatsJoin,
    /// All the channels of one load are below those of the other.
    MasksDisjoint,
}

impl Guard {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The condition, in a sentence.
    pub fn summary(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// The guard that answers for this one in a rewrite that does not list it.
    pub(crate) fn broader(self) -> Option<Guard> {
        use Guard::*;
        match self {
            NotCaptured | SpacesDisjoint | TypesDisjoint | ScopesDisjoint | NoFreeBetween => Some(NoClobberBetween),
            NoAcquireBetween | NoReleaseBetween | NoHandoverBetween => Some(NoSyncBetween),
            _ => None,
        }
    }

    /// Whether the condition can be false on the target.
    pub(crate) fn matters_on(self, target: &Target) -> bool {
        match self {
            Guard::ByteOrder => Target::default_layout(target.triple).big_endian(),
            Guard::SpacesDisjoint => target.spaces.len() > 1,
            Guard::ScopeKept => target.sync_scopes.len() > 1,
            _ => true,
        }
    }
}
