//! Tier 1 comparison of two states of memory.
//!
//! Each state is reduced to the effects that still show, since the last state that the two have in common. They
//! agree if the same bytes are written with values that refine, and if any two effects that come in another order
//! cannot touch the same byte. A write of what the bytes already hold may be missing from either side.

use super::ranges::{Ranges, Span, overlap};
use super::resolve::{Races, Segments};
use super::{Data, Effect, Loc, Memory, Place, Reach, Write};
use crate::path::Path;
use crate::term::Term;
use ldst_ir::AddrSpace;
use smallvec::SmallVec;
use std::rc::Rc;

/// How often to drop writes that change nothing and compare again.
const ROUNDS: usize = 4;

/// The bytes on which two states are compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Focus {
    Bytes(Loc),
    /// All within reach, except for some locations.
    Reach(Rc<Reach>, Vec<Loc>),
}

type Key = (Term, Term, AddrSpace);

/// An effect that still shows: some bytes of a plain write, or all of any other.
#[derive(Clone, Copy)]
struct Item {
    /// The state that the effect led to.
    state: Memory,
    /// Larger for older effects.
    age: u32,
    piece: Option<(Key, Span)>,
}

/// Parts of writes that change nothing.
type Dropped = Vec<(Memory, Span)>;

#[derive(Default)]
struct Overwritten {
    /// By base, and by the condition under which they are.
    ranges: SmallVec<[((Key, Term), Ranges); 4]>,
    objects: SmallVec<[Term; 2]>,
    reaches: SmallVec<[Rc<Reach>; 1]>,
}

impl Overwritten {
    fn of(&mut self, key: Key) -> &mut Ranges {
        self.under(key, Term::TRUE)
    }

    fn under(&mut self, base: Key, guard: Term) -> &mut Ranges {
        let key = (base, guard);
        let index = self.ranges.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.ranges.push((key, Ranges::default()));
            self.ranges.len() - 1
        });
        &mut self.ranges[index].1
    }
}

impl Path<'_, '_> {
    /// Whether every byte in focus is known to be in `target` what it is in `source`, or more defined.
    pub fn memory_refines(&mut self, source: Memory, target: Memory, focus: &Focus) -> bool {
        if source == target {
            return true;
        }
        if !self.uses_rules() || !self.times_agree(source, target, focus) {
            return false;
        }
        let question = (source, target, focus.clone());
        if let Some(&known) = self.proofs.memories.get(&question) {
            return known;
        }
        // The answer while the question is open: a proof may not rest on itself.
        self.proofs.memories.insert(question.clone(), false);
        // A write that only one side has may restore what both wrote before they parted.
        let (fork, entry) = (self.log.fork(source, target), Memory::default());
        let mut since = |fork| crate::term::deeper(|| self.compare_views(source, target, fork, focus));
        let answer = since(fork) || (fork != entry && since(entry));
        self.proofs.memories.insert(question, answer);
        answer
    }

    /// Whether the releases and acquires in between leave the target's bytes at least as defined.
    fn times_agree(&self, source: Memory, target: Memory, focus: &Focus) -> bool {
        let Focus::Bytes(loc) = focus else { return true };
        self.log.clock(source).admits(self.log.clock(target))
            || [source, target].into_iter().flat_map(|state| self.log.history(state)).all(|effect| match effect {
                Effect::Sync { reach, .. } => self.is_unshared(reach, &loc.at),
                Effect::Call { .. } | Effect::Write(_) => true,
            })
    }

    fn compare_views(&mut self, source: Memory, target: Memory, fork: Memory, focus: &Focus) -> bool {
        let mut dropped = [Dropped::new(), Dropped::new()];
        for _ in 0..ROUNDS {
            let views = [self.view(source, fork, focus, &dropped[0]), self.view(target, fork, focus, &dropped[1])];
            let (pairs, mut lone) = match_pieces(&views);
            lone.retain(|&(side, state, _)| side == 1 || !self.allows_anything(state));
            if lone.is_empty() {
                return self.pairs_agree(pairs, &views);
            }
            let before = dropped[0].len() + dropped[1].len();
            for (side, state, span) in lone {
                if self.is_out_of_focus(state, span, focus) || self.changes_nothing(state, span, side == 0) {
                    dropped[side].push((state, span));
                }
            }
            if dropped[0].len() + dropped[1].len() == before {
                break;
            }
        }
        false
    }

    fn write_of(&self, state: Memory) -> Option<(Write, Memory)> {
        if let (&Effect::Write(write), before) = self.log.last(state)? { Some((write, before)) } else { None }
    }

    fn is_out_of_focus(&mut self, state: Memory, span: Span, focus: &Focus) -> bool {
        let (Focus::Bytes(wanted), Some((write, _))) = (focus, self.write_of(state)) else { return false };
        let part = self.loc(Place { offset: span.0, ..write.loc.at }, span.1 - span.0);
        !self.may_overlap(wanted, &part)
    }

    /// Whether a write of the source is refined by whatever the target has in its place.
    fn allows_anything(&mut self, state: Memory) -> bool {
        match self.write_of(state).map(|(write, _)| write.data) {
            Some(Data::Value(value) | Data::Repeat(value)) => {
                self.holds(value.poison) || (self.pair.is_machine() && self.terms.is_undef(value.bits))
            }
            Some(Data::Uninitialized) => self.pair.is_machine(),
            _ => false,
        }
    }

    /// Whether leaving out part of a write makes the source no less defined, or the target no more.
    fn changes_nothing(&mut self, state: Memory, span: Span, in_source: bool) -> bool {
        let Some((write, before)) = self.write_of(state) else { return false };
        let (mut new, mut old) = (Segments::new(), Segments::new());
        self.written(&write, span, &mut new);
        // The source has permission for what it writes, so no release since its last acquire has taken that.
        let is_store = write.atomic.is_none() && write.guard == Term::TRUE && matches!(write.data, Data::Value(_));
        let races = if in_source && is_store && self.pair.has_atomics { Races::Ignored } else { Races::Exact };
        self.resolve(before, write.loc.at, span, races, &mut old);
        if in_source { self.segments_refine(&new, &old) } else { self.segments_refine(&old, &new) }
    }

    /// The effects since `fork` that show in focus, the newest first.
    fn view(&mut self, mut state: Memory, fork: Memory, focus: &Focus, dropped: &Dropped) -> Vec<Item> {
        let (mut items, mut gone, mut age) = (Vec::new(), Overwritten::default(), 0);
        if let Focus::Reach(_, except) = focus {
            except
                .iter()
                .filter_map(|loc| Some((loc, loc.span()?)))
                .for_each(|(loc, s)| gone.of(loc.at.key()).insert(s));
            let is_whole = |loc: &&Loc| loc.bytes.is_none() && loc.length == self.size_of(loc.at.object);
            gone.objects.extend(except.iter().filter(is_whole).map(|loc| loc.at.object));
        }
        while state != fork
            && let Some((effect, before)) = self.log.last(state)
        {
            age += 1;
            let item = Item { state, age, piece: None };
            let finished = match effect.clone() {
                Effect::Write(write) => self.view_write(&write, item, focus, dropped, &mut gone, &mut items),
                Effect::Sync { .. } => false,
                Effect::Call { event, .. }
                    if matches!(focus,
                        Focus::Bytes(loc) if self.source_call_avoids(event, loc)) =>
                {
                    false
                }
                Effect::Call { reach, partial, .. } => {
                    let reached = if let Focus::Bytes(loc) = focus { self.glance(&reach, &loc.at) } else { None };
                    items.extend((reached != Some(false) && !reach.is_empty()).then_some(item));
                    if !partial && !gone.reaches.contains(&reach) {
                        gone.reaches.push(reach);
                    }
                    !partial && reached == Some(true) && !self.pair.has_hidden_tags
                }
            };
            if finished {
                break;
            }
            state = before;
        }
        items
    }

    /// Adds what shows of a write, and says whether it hides all that is older.
    fn view_write(
        &mut self,
        write: &Write,
        item: Item,
        focus: &Focus,
        dropped: &Dropped,
        gone: &mut Overwritten,
        items: &mut Vec<Item>,
    ) -> bool {
        let (at, key) = (write.loc.at, write.loc.at.key());
        let in_focus = match focus {
            Focus::Bytes(loc) => self.may_overlap(loc, &write.loc),
            Focus::Reach(reach, _) => self.glance(reach, &at) != Some(false),
        };
        if !in_focus
            || gone.objects.contains(&at.object)
            || gone.reaches.iter().any(|reach| self.glance(reach, &at) == Some(true))
            || self.truth(write.guard) == Some(false)
        {
            return false;
        }
        let own = if let Focus::Bytes(loc) = focus { loc.span().filter(|_| loc.at.key() == key) } else { None };
        let intact = !dropped.iter().any(|(state, _)| *state == item.state);
        if write.whole && intact {
            gone.objects.push(at.object);
        }
        let Some(span) = write.loc.span() else {
            items.push(item);
            return false;
        };
        let span = own.and_then(|own| overlap(own, span)).unwrap_or(span);
        if write.atomic.is_some() || !self.holds(write.guard) {
            let is_hidden = gone.of(key).gaps(span).into_iter().all(|gap| gone.under(key, write.guard).covers(gap));
            items.extend((!is_hidden).then_some(item));
            gone.under(key, write.guard).insert(span);
            return false;
        }
        let covered = gone.of(key);
        let mut skipped = Ranges::default();
        dropped.iter().filter(|(state, _)| *state == item.state).for_each(|&(_, part)| skipped.insert(part));
        for part in skipped.gaps(span) {
            items.extend(covered.gaps(part).into_iter().map(|gap| Item { piece: Some((key, gap)), ..item }));
            covered.insert(part);
        }
        own.is_some_and(|own| covered.covers(own))
    }

    fn pairs_agree(&mut self, mut pairs: Vec<(Item, Item)>, views: &[Vec<Item>; 2]) -> bool {
        let mut others: Vec<Item> = views[1].iter().filter(|item| item.piece.is_none()).copied().collect();
        for &item in views[0].iter().filter(|item| item.piece.is_none()) {
            let Some(twin) = others.iter().position(|other| self.effect_refines(item.state, other.state)) else {
                if self.allows_anything(item.state) {
                    continue;
                }
                return false;
            };
            pairs.push((item, others.remove(twin)));
        }
        others.is_empty() && pairs.iter().all(|(a, b)| self.piece_refines(a, b)) && self.order_is_harmless(pairs)
    }

    fn piece_refines(&mut self, source: &Item, target: &Item) -> bool {
        let (Some((a, _)), Some((b, _))) = (self.write_of(source.state), self.write_of(target.state)) else {
            return true;
        };
        if !self.times_agree(source.state, target.state, &Focus::Bytes(a.loc)) {
            return source.piece.is_some() && self.allows_anything(source.state);
        }
        let Some((_, span)) = source.piece.filter(|_| a.data != b.data || a.loc.at.offset != b.loc.at.offset) else {
            return true;
        };
        let (mut first, mut second) = (Segments::new(), Segments::new());
        self.written(&a, span, &mut first);
        self.written(&b, span, &mut second);
        self.segments_refine(&first, &second)
    }

    /// Compares two effects as wholes.
    fn effect_refines(&mut self, source: Memory, target: Memory) -> bool {
        let (Some((a, _)), Some((b, _))) = (self.write_of(source), self.write_of(target)) else {
            return self.log.last(source).map(|last| last.0) == self.log.last(target).map(|last| last.0);
        };
        let same_place = |a: &Place, b: &Place| a.key() == b.key() && a.offset == b.offset;
        same_place(&a.loc.at, &b.loc.at)
            && a.atomic == b.atomic
            && self.bits_refine(a.guard, b.guard)
            && self.bits_refine(a.loc.length, b.loc.length)
            && match (a.data, b.data) {
                (Data::Value(x), Data::Value(y)) | (Data::Repeat(x), Data::Repeat(y)) => self.scalar_refines(x, y),
                (Data::Copy(first, from), Data::Copy(second, other)) if same_place(&from, &other) => {
                    self.memory_refines(first, second, &Focus::Bytes(Loc { at: from, ..a.loc }))
                }
                (x, y) => x == y,
            }
    }

    /// Whether every two effects that the target has in another order touch different bytes.
    fn order_is_harmless(&mut self, mut pairs: Vec<(Item, Item)>) -> bool {
        pairs.sort_by_key(|(source, target)| (source.age, target.age));
        // An insertion sort by the target's order meets each inverted pair once.
        for next in 1..pairs.len() {
            for index in (1..=next).rev() {
                if pairs[index - 1].1.age <= pairs[index].1.age {
                    break;
                }
                if self.conflict(&pairs[index - 1].0, &pairs[index].0)
                    && !self.allows_anything(pairs[index - 1].0.state)
                {
                    return false;
                }
                pairs.swap(index - 1, index);
            }
        }
        true
    }

    fn conflict(&mut self, a: &Item, b: &Item) -> bool {
        match (self.loc_of(a), self.loc_of(b)) {
            (Some(first), Some(second)) => self.may_overlap(&first, &second),
            (None, None) => true,
            (first, second) => {
                let (loc, call) = if first.is_some() { (first, b) } else { (second, a) };
                match (loc, self.log.last(call.state)) {
                    (Some(loc), Some((Effect::Call { reach, .. }, _))) => self.glance(reach, &loc.at) != Some(false),
                    _ => true,
                }
            }
        }
    }

    fn loc_of(&mut self, item: &Item) -> Option<Loc> {
        let whole = self.write_of(item.state)?.0.loc;
        Some(item.piece.map_or(whole, |(_, span)| self.loc(Place { offset: span.0, ..whole.at }, span.1 - span.0)))
    }
}

/// A piece that only one side writes: the side, the state that its write led to, and the bytes.
type Lone = (usize, Memory, Span);

/// Cuts the pieces of both views where either is cut, and pairs those that hold the same bytes.
fn match_pieces(views: &[Vec<Item>; 2]) -> (Vec<(Item, Item)>, Vec<Lone>) {
    let mut stacks = views.each_ref().map(|view| {
        let mut pieces: Vec<_> = view.iter().filter_map(|item| Some((item.piece?, *item))).collect();
        pieces.sort_unstable_by_key(|&(piece, _)| std::cmp::Reverse(piece));
        pieces
    });
    let (mut pairs, mut lone) = (Vec::with_capacity(stacks[0].len()), Vec::new());
    loop {
        let heads = stacks.each_ref().map(|stack| stack.last().copied());
        let starts = heads.map(|head| head.map(|((key, span), _)| (key, span.0)));
        let Some((key, start)) = starts.into_iter().flatten().min() else { return (pairs, lone) };
        let cuts = heads.into_iter().flatten().filter(|((other, _), _)| *other == key);
        let end = cuts.map(|((_, span), _)| if span.0 == start { span.1 } else { span.0 }).min().unwrap_or(start);
        let taken = [0, 1].map(|side| {
            let ((_, span), item) = heads[side].filter(|_| starts[side] == Some((key, start)))?;
            stacks[side].pop();
            stacks[side].extend((end < span.1).then_some(((key, (end, span.1)), item)));
            Some(Item { piece: Some((key, (start, end))), ..item })
        });
        match taken {
            [Some(source), Some(target)] => pairs.push((source, target)),
            _ => lone.extend((0..2).filter_map(|side| Some((side, taken[side]?.state, (start, end))))),
        }
    }
}
