//! The accesses that litmus programs are made of, and a short notation for them.
//!
//! Every access is to one whole location, and all locations start at 0. `Wx1.rel` stores 1 to `x` with release
//! ordering, `Ry.acq` loads `y`, `Ux2.acqrel` exchanges `x` with 2, and `F.sc` is a fence. No suffix means plain.

use itertools::Itertools;
use std::fmt;

pub const LOCATIONS: [char; 4] = ['x', 'y', 'z', 'w'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum Kind {
    #[strum(serialize = "R")]
    Load,
    #[strum(serialize = "W")]
    Store,
    #[strum(serialize = "U")]
    Update,
    #[strum(serialize = "F")]
    Fence,
}

impl Kind {
    pub fn reads(self) -> bool {
        matches!(self, Kind::Load | Kind::Update)
    }

    pub fn writes(self) -> bool {
        matches!(self, Kind::Store | Kind::Update)
    }

    /// The orderings that this kind can have. None comes after a stronger one.
    pub fn orders(self) -> &'static [Order] {
        use Order::*;
        match self {
            Kind::Load => &[Plain, Rlx, Acq, Sc],
            Kind::Store => &[Plain, Rlx, Rel, Sc],
            Kind::Update => &[Rlx, Acq, Rel, AcqRel, Sc],
            Kind::Fence => &[Acq, Rel, AcqRel, Sc],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    Plain,
    Rlx,
    Acq,
    Rel,
    AcqRel,
    Sc,
}

impl Order {
    pub fn at_least(self, other: Order) -> bool {
        self >= other && (self, other) != (Order::Rel, Order::Acq)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Access {
    pub kind: Kind,
    /// An index into [`LOCATIONS`]; `None` for a fence.
    pub location: Option<u8>,
    /// What is written, or 0 if nothing is.
    pub value: u8,
    pub order: Order,
}

impl Access {
    /// The weakest access of its kind.
    pub fn new(kind: Kind, location: Option<u8>) -> Access {
        Access { kind, location, value: 0, order: kind.orders()[0] }
    }

    /// One access for each of the kinds and locations.
    pub fn all(kinds: &[Kind], locations: &[u8]) -> Vec<Access> {
        kinds.iter().cartesian_product(locations).map(|(&kind, &location)| Access::new(kind, Some(location))).collect()
    }

    pub fn with_order(self, order: Order) -> Access {
        Access { order, ..self }
    }

    /// The access, writing `value` if it writes.
    pub fn with_value(self, value: u8) -> Access {
        Access { value: if self.kind.writes() { value } else { 0 }, ..self }
    }

    /// The kind and the ordering alone.
    pub fn class(self) -> String {
        Access { location: None, value: 0, ..self }.to_string()
    }

    fn parse(text: &str) -> Access {
        let (head, order) = text.split_once('.').unwrap_or((text, "plain"));
        let location = LOCATIONS.iter().position(|&name| head.contains(name));
        Access {
            kind: head[..1].parse().expect("a kind"),
            location: location.map(|index| index as u8),
            value: head.get(2..).filter(|digits| !digits.is_empty()).map_or(0, |n| n.parse().expect("a value")),
            order: order.parse().expect("an ordering"),
        }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.kind)?;
        if let Some(location) = self.location {
            write!(f, "{}", LOCATIONS[usize::from(location)])?;
        }
        if self.value != 0 {
            write!(f, "{}", self.value)?;
        }
        if self.order != Order::Plain {
            write!(f, ".{}", self.order)?;
        }
        Ok(())
    }
}

pub fn parse_thread(text: &str) -> Vec<Access> {
    text.split_whitespace().map(Access::parse).collect()
}

pub fn show_thread(thread: &[Access]) -> String {
    thread.iter().join(" ")
}
