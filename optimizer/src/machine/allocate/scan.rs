//! One attempt to give every virtual register a place, in the order in which they become live.

use super::lives::{Life, Lives, Span, units};
use crate::machine::{Bank, Linear, Lowered, Reg, RegisterFile, Traits};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Outcome {
    /// The first physical register of each virtual one.
    pub places: Vec<u32>,
    /// The virtual registers that got none.
    pub evicted: Vec<usize>,
    /// The preserved registers that are used.
    pub saved: Vec<Reg>,
}

struct Scan<'a> {
    code: &'a Linear,
    lives: &'a Lives,
    traits: &'a Traits,
    /// Those from this one on were made by spills, and must get a place.
    first_temporary: usize,
    can_repeat: &'a dyn Fn(usize) -> bool,
    places: Vec<Option<u32>>,
    /// In order, who has each physical register when.
    owners: FxHashMap<(Bank, u32), Vec<(Span, usize)>>,
    evicted: Vec<usize>,
}

pub fn scan(
    code: &Linear,
    lives: &Lives,
    traits: &Traits,
    first_temporary: usize,
    can_repeat: &dyn Fn(usize) -> bool,
) -> Lowered<Outcome> {
    let (places, owners) = (vec![None; lives.of.len()], FxHashMap::default());
    let mut scan = Scan { code, lives, traits, first_temporary, can_repeat, places, owners, evicted: Vec::new() };
    let mut order: Vec<_> =
        lives.of.iter().enumerate().filter_map(|(index, life)| Some((life.whole()?.start, index))).collect();
    order.sort_unstable();
    for (_, index) in order {
        scan.place(index).ok_or("an instruction that needs more registers than there are")?;
    }
    let preserved =
        traits.registers.iter().flat_map(|file| ids(file.preserved).map(|id| Reg::new(file.bank, id, file.bytes)));
    let saved = preserved.filter(|reg| scan.is_used(reg.bank, reg.id)).collect();
    Ok(Outcome { places: scan.places.iter().map(|place| place.unwrap_or(0)).collect(), evicted: scan.evicted, saved })
}

fn ids(ranges: &[std::ops::RangeInclusive<u32>]) -> impl Iterator<Item = u32> + Clone {
    ranges.iter().cloned().flatten()
}

fn is_among(ranges: &[std::ops::RangeInclusive<u32>], id: u32) -> bool {
    ranges.iter().any(|range| range.contains(&id))
}

/// Those of some disjoint spans, in order, that meet one more.
fn meeting<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    let first = items.partition_point(|item| span_of(item).end < span.start);
    &items[first..first + items[first..].partition_point(|item| span_of(item).start <= span.end)]
}

/// The physical registers that a life would take from `first` on, and when.
fn demands(life: &Life, first: u32) -> impl Iterator<Item = (u32, Span)> {
    (first..).zip(&life.spans).filter_map(|(id, span)| Some((id, (*span)?)))
}

impl Scan<'_> {
    fn is_used(&self, bank: Bank, id: u32) -> bool {
        self.owners.get(&(bank, id)).is_some_and(|owners| !owners.is_empty())
    }

    /// Whether only other virtual registers can be in the way.
    fn is_possible(&self, file: &RegisterFile, life: &Life, first: u32) -> bool {
        let alignment = if file.bank == Bank::Uniform { life.spans.len().next_power_of_two().min(4) } else { 1 };
        first.is_multiple_of(alignment as u32)
            && demands(life, first).all(|(id, span)| {
                let next_call = self.lives.calls.get(self.lives.calls.partition_point(|&time| time <= span.start));
                let survives = is_among(file.preserved, id)
                    || (is_among(file.volatile, id) && next_call.is_none_or(|&time| time > span.end));
                survives
                    && self
                        .lives
                        .fixed
                        .get(&(file.bank, id))
                        .is_none_or(|fixed| meeting(fixed, span, |each| *each).is_empty())
            })
    }

    fn rivals(&self, bank: Bank, life: &Life, first: u32) -> impl Iterator<Item = usize> {
        let owners = move |(id, span)| Some(meeting(self.owners.get(&(bank, id))?, span, |owner| owner.0));
        demands(life, first).filter_map(owners).flatten().map(|owner| owner.1)
    }

    fn hinted(&self, life: &Life) -> impl Iterator<Item = u32> {
        life.hints.iter().filter_map(|&(own, other)| {
            let first = if other.is_virtual() { self.places[other.index()]? } else { other.id };
            (first + units(self.traits, other).start as u32).checked_sub(units(self.traits, own).start as u32)
        })
    }

    /// What it costs to have no place, for each instruction that this frees a register over.
    fn weight(&self, index: usize) -> f32 {
        let life = &self.lives.of[index];
        let accesses = match () {
            _ if index >= self.first_temporary => f32::INFINITY,
            _ if (self.can_repeat)(index) && self.code.insts[life.writers[0]].access().is_none() => {
                life.reads as f32 / 4.0
            }
            _ if (self.can_repeat)(index) => life.reads as f32,
            _ => (life.reads + life.writers.len()) as f32,
        };
        accesses / life.whole().map_or(1, |span| span.end - span.start + 1) as f32
    }

    fn place(&mut self, index: usize) -> Option<()> {
        let (life, bank) = (&self.lives.of[index], self.code.registers[index].bank);
        let file = self.traits.file(bank)?;
        let is_new =
            |first| demands(life, first).any(|(id, _)| is_among(file.preserved, id) && !self.is_used(bank, id));
        let all = ids(file.volatile).chain(ids(file.preserved));
        let is_free =
            |&first: &u32| self.is_possible(file, life, first) && self.rivals(bank, life, first).next().is_none();
        let first = match self.hinted(life).filter(|&first| !is_new(first)).chain(all.clone()).find(is_free) {
            // Saving and restoring one more register costs two accesses.
            Some(first) if is_new(first) && life.reads <= 2 && (self.can_repeat)(index) => None,
            Some(first) => Some(first),
            None => {
                let cost = |first| self.rivals(bank, life, first).map(|rival| self.weight(rival)).sum::<f32>();
                let costs = all.filter(|&first| self.is_possible(file, life, first)).map(|first| (first, cost(first)));
                costs.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 < self.weight(index)).map(|best| best.0)
            }
        };
        let Some(first) = first else {
            self.evicted.push(index);
            return (index < self.first_temporary).then_some(());
        };
        self.rivals(bank, life, first).collect::<Vec<_>>().into_iter().for_each(|rival| self.evict(rival, bank));
        for (id, span) in demands(life, first) {
            let owners = self.owners.entry((bank, id)).or_default();
            owners.insert(owners.partition_point(|owner| owner.0.end < span.start), (span, index));
        }
        self.places[index] = Some(first);
        Some(())
    }

    fn evict(&mut self, index: usize, bank: Bank) {
        let Some(first) = self.places[index].take() else { return };
        for (id, span) in demands(&self.lives.of[index], first) {
            let owners = self.owners.entry((bank, id)).or_default();
            owners.remove(owners.partition_point(|owner| owner.0.end < span.start));
        }
        self.evicted.push(index);
    }
}
