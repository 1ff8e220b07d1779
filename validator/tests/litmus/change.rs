//! Every reordering, removal, merge and change of strength on functions of up to three accesses over `x` and `y`.
//!
//! A fence counts as an access. Of two sources that differ only by exchanging `x` and `y`, one is kept. Each pair
//! makes one change, sound or not, and no pair is listed twice.

use crate::access::{Access, Kind, Order, show_thread};
use itertools::Itertools;
use std::fmt;

/// Where a function gets a value that it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// What the access at this position read.
    Read(usize),
    Constant(u8),
}

#[derive(Clone)]
pub struct Pair {
    pub source: Vec<Access>,
    pub target: Vec<Access>,
    /// Each returned value: the position of its read in the source, and its origin in the target.
    pub results: Vec<(usize, Origin)>,
    /// The change, without the accesses that take no part in it.
    pub shape: String,
}

impl Pair {
    /// The target has the source's accesses at the positions `kept`, in that order. Only their reads are returned.
    pub fn keeping(source: &[Access], kept: &[usize], shape: String) -> Pair {
        let reads = kept.iter().enumerate().filter(|&(_, &old)| source[old].kind.reads());
        Pair {
            source: source.to_vec(),
            target: kept.iter().map(|&old| source[old]).collect(),
            results: reads.map(|(new, &old)| (old, Origin::Read(new))).collect(),
            shape,
        }
    }

    fn without(source: &[Access], dropped: usize, shape: String) -> Pair {
        Pair::keeping(source, &(0..source.len()).filter(|&old| old != dropped).collect_vec(), shape)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}] to [{}]", show_thread(&self.source), show_thread(&self.target))
    }
}

/// The sources' kinds and locations, shortest first. Each write has its own value.
pub fn outlines() -> Vec<Vec<Access>> {
    let mut alphabet = Access::all(&[Kind::Load, Kind::Store, Kind::Update], &[0, 1]);
    alphabet.push(Access::new(Kind::Fence, None));
    (1..=3)
        .flat_map(|length| std::iter::repeat_n(&alphabet, length).multi_cartesian_product())
        .filter(|outline| outline.iter().find_map(|access| access.location) != Some(1))
        .map(|outline| outline.iter().zip(1..).map(|(access, value)| access.with_value(value)).collect())
        .collect()
}

/// Every pair whose source is the outline, at any orderings.
pub fn pairs(outline: &[Access]) -> Vec<Pair> {
    let choices = outline.iter().map(|access| access.kind.orders().iter().map(|&order| access.with_order(order)));
    choices.multi_cartesian_product().flat_map(|source| changes(&source)).collect()
}

pub fn changes(source: &[Access]) -> Vec<Pair> {
    let all = [merges, removals, reorderings, strength_changes].into_iter().flat_map(|changes| changes(source));
    all.unique_by(|pair| (pair.target.clone(), pair.results.clone())).filter(changes_something).collect()
}

fn changes_something(pair: &Pair) -> bool {
    pair.source != pair.target || pair.results.iter().any(|&(old, new)| new != Origin::Read(old))
}

fn reorderings(source: &[Access]) -> Vec<Pair> {
    let pair = |kept: Vec<usize>| {
        let crossed = kept.iter().tuple_combinations().filter(|(a, b)| a > b).collect_vec();
        let shape = match crossed[..] {
            [(&second, &first)] => {
                let (first, second) = (source[first], source[second]);
                let place = if first.location.is_some() && first.location == second.location { ", same" } else { "" };
                format!("swap {} {}{place}", first.class(), second.class())
            }
            _ => format!("reorder {}", source.iter().map(|access| access.kind).join(" ")),
        };
        Pair::keeping(source, &kept, shape)
    };
    (0..source.len()).permutations(source.len()).map(pair).collect()
}

fn removals(source: &[Access]) -> Vec<Pair> {
    (0..source.len()).map(|index| Pair::without(source, index, format!("remove {}", source[index].class()))).collect()
}

fn strength_changes(source: &[Access]) -> Vec<Pair> {
    let positions = (0..source.len()).collect_vec();
    let mut pairs = Vec::new();
    for (index, access) in source.iter().enumerate() {
        for &order in access.kind.orders() {
            let mut pair = Pair::keeping(source, &positions, format!("make {} {order}", access.class()));
            pair.target[index].order = order;
            pairs.push(pair);
        }
    }
    pairs
}

/// One access stands in for another of its location, or one fence for another, whatever lies between them.
fn merges(source: &[Access]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (first, second) in (0..source.len()).tuple_combinations() {
        let (earlier, later) = (source[first], source[second]);
        if earlier.location != later.location {
            continue;
        }
        if !later.kind.writes() {
            pairs.extend(merged(source, first, second));
        }
        if earlier.kind == later.kind || (earlier.kind.writes() && later.kind.writes()) {
            pairs.extend(merged(source, second, first));
        }
    }
    pairs
}

/// Drops an access in favour of the one `kept`, which stays as it is, or becomes as strong as both if it can.
fn merged(source: &[Access], kept: usize, dropped: usize) -> Vec<Pair> {
    let (stays, goes) = (source[kept], source[dropped]);
    let position = kept - usize::from(dropped < kept);
    let mut pair = Pair::without(source, dropped, String::new());
    if goes.kind.writes() {
        // An update that overwrote the dropped write returns that write's value, and reads in its place.
        for result in pair.results.iter_mut().filter(|result| result.0 == kept) {
            result.1 = Origin::Constant(goes.value);
        }
        if goes.kind.reads() && stays.kind.reads() {
            pair.results.push((dropped, Origin::Read(position)));
        }
    } else if goes.kind.reads() {
        let origin = if stays.kind.writes() { Origin::Constant(stays.value) } else { Origin::Read(position) };
        pair.results.push((dropped, origin));
    }
    let covers_both = |order: &Order| order.at_least(stays.order) && order.at_least(goes.order);
    let joined = stays.kind.orders().iter().copied().find(covers_both);
    let (first, second) = (source[kept.min(dropped)].class(), source[kept.max(dropped)].class());
    let which = if kept < dropped { "first" } else { "second" };
    let with_order = |order| {
        let mut pair = Pair { shape: format!("merge {first} {second} into the {which}, {order}"), ..pair.clone() };
        pair.target[position].order = order;
        pair
    };
    std::iter::once(stays.order).chain(joined).map(with_order).collect()
}
