//! Vectors and aggregates.

use super::{Lanes, Scalar, scalar_types};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{Type, Value};
use smallvec::smallvec;
use std::ops::Range;

/// The scalars of an aggregate that a path of indices selects.
fn member_lanes(mut ty: &Type, path: &[u32]) -> Range<usize> {
    let mut start = 0;
    for &index in path {
        let member = ty.member(index.into()).unwrap_or(&Type::Void);
        start += match ty {
            Type::Struct(body) => body.fields[..index as usize].iter().map(|field| scalar_types(field).len()).sum(),
            _ => index as usize * scalar_types(member).len(),
        };
        ty = member;
    }
    start..start + scalar_types(ty).len()
}

impl Path<'_, '_> {
    /// Whether `index` is `lane`.
    fn selects(&mut self, index: Term, lane: usize) -> Term {
        let width = self.terms.width(index);
        if width < 64 && lane >> width != 0 {
            return Term::FALSE;
        }
        let lane = self.terms.int(width, lane as u64);
        self.terms.eq(index, lane)
    }

    /// An index, made a constant if the path splits on it. The source may pick one value of an undef.
    fn split_on_lane(&mut self, index: Scalar, lanes: usize) -> Scalar {
        let is_open = !self.terms.is_constant(index.bits) && !self.terms.holds_undef(index.bits);
        if !is_open || (self.side == Side::Target && !self.has_one_value(index.bits)) || !self.splits() {
            return index;
        }
        let lane = (0..lanes).find(|&lane| {
            let selected = self.selects(index.bits, lane);
            self.decide(selected, true)
        });
        match lane {
            Some(lane) => Scalar { bits: self.terms.int(self.terms.width(index.bits), lane as u64), ..index },
            None => self.poison(self.terms.width(index.bits)),
        }
    }

    /// Whether an index is poison or past the last of `lanes`.
    fn misses(&mut self, index: Scalar, lanes: usize) -> Term {
        let width = self.terms.width(index.bits);
        if width < 64 && (lanes - 1) >> width != 0 {
            return index.poison;
        }
        let last = self.terms.int(width, lanes as u64 - 1);
        let outside = self.terms.ult(last, index.bits);
        self.terms.or(index.poison, outside)
    }

    pub(super) fn extract_element(&mut self, vector: &Value, index: &Value) -> Step<Lanes> {
        let (lanes, index) = (self.operand(vector)?, self.scalar(index)?);
        let index = self.split_on_lane(index, lanes.len());
        let mut result = lanes[0];
        match self.terms.as_u64(index.bits) {
            Some(lane) => result = lanes.get(lane as usize).copied().unwrap_or(result),
            None => {
                for (lane, &value) in lanes.iter().enumerate().skip(1) {
                    let selected = Scalar::plain(self.selects(index.bits, lane));
                    result = self.select_scalar(selected, value, result);
                }
            }
        }
        let missed = self.misses(index, lanes.len());
        Ok(smallvec![self.poison_if(result, missed)])
    }

    pub(super) fn insert_element(&mut self, vector: &Value, element: &Value, index: &Value) -> Step<Lanes> {
        let (mut lanes, element, index) = (self.operand(vector)?, self.scalar(element)?, self.scalar(index)?);
        let index = self.split_on_lane(index, lanes.len());
        let (missed, constant) = (self.misses(index, lanes.len()), self.terms.as_u64(index.bits));
        for (lane, old) in lanes.iter_mut().enumerate() {
            *old = match constant {
                Some(chosen) if chosen == lane as u64 => element,
                Some(_) => *old,
                None => {
                    let selected = Scalar::plain(self.selects(index.bits, lane));
                    self.select_scalar(selected, element, *old)
                }
            };
            *old = self.poison_if(*old, missed);
        }
        Ok(lanes)
    }

    pub(super) fn shuffle(&mut self, first: &Value, second: &Value, mask: &[Option<u32>]) -> Step<Lanes> {
        let mut lanes = self.operand(first)?;
        lanes.extend(self.operand(second)?);
        let poison = self.poison(self.terms.width(lanes[0].bits));
        Ok(mask
            .iter()
            .map(|index| index.and_then(|index| lanes.get(index as usize).copied()).unwrap_or(poison))
            .collect())
    }

    pub(super) fn extract_value(&mut self, aggregate: &Value, path: &[u32]) -> Step<Lanes> {
        Ok(self.operand(aggregate)?[member_lanes(self.type_of(aggregate), path)].into())
    }

    pub(super) fn insert_value(&mut self, aggregate: &Value, element: &Value, path: &[u32]) -> Step<Lanes> {
        let mut lanes = self.operand(aggregate)?;
        lanes[member_lanes(self.type_of(aggregate), path)].copy_from_slice(&self.operand(element)?);
        Ok(lanes)
    }

    /// Cuts the same bits into the lanes of `ty`. A lane is poison if any that it overlaps is.
    pub fn bitcast(&mut self, lanes: Lanes, ty: &Type) -> Lanes {
        let (from, to) = (self.terms.width(lanes[0].bits), self.width(ty));
        if from == to {
            return lanes;
        }
        let cut = |lane: u32| {
            let (start, end) = (lane * to, (lane + 1) * to);
            let (mut parts, mut poison) = (smallvec![], Term::FALSE);
            for index in start / from..end.div_ceil(from) {
                let (first, last) =
                    (start.max(index * from) - index * from, end.min((index + 1) * from) - index * from);
                let low = if self.terms.big_endian { from - last } else { first };
                parts.push(self.terms.extract(lanes[index as usize].bits, low, last - first));
                poison = self.terms.or(poison, lanes[index as usize].poison);
            }
            Scalar::number(self.join_in_memory_order(parts), poison)
        };
        (0..ty.lanes()).map(cut).collect()
    }
}
