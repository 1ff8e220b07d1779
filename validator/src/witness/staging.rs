//! Makes the [`Scene`] of a counterexample, from the concrete run that its story is told from.

use crate::Kind;
use crate::claim::{Claim, Fault, Observed, Rule};
use crate::exec::Scalar;
use crate::pair::Side;
use crate::path::Path;
use crate::scene::{Lane, Object, Place, Scene, Symptom};
use crate::term::Term;

/// The objects that have a name, each with its number.
type Cast = [(u64, Object)];

impl Path<'_, '_> {
    pub(super) fn scene(&mut self, claim: &Claim, kind: Kind) -> Scene {
        let cast = self.named_objects();
        let params = self.source.params.clone();
        let arguments = params.iter().map(|lanes| lanes.iter().map(|&lane| self.lane(&cast, lane)).collect()).collect();
        let blamed = self.blamed(claim);
        let lines = |side: Side| {
            blamed.iter().filter(|each| each.0 == side).map(|&(side, inst)| self.pair.line(side, inst)).collect()
        };
        Scene {
            arguments,
            source_lines: lines(Side::Source),
            target_lines: lines(Side::Target),
            symptom: self.symptom(&cast, claim).unwrap_or_default(),
            threads: self.turns(claim, kind).unwrap_or_default(),
            objects: cast.into_iter().map(|(_, object)| object).collect(),
        }
    }

    fn named_objects(&self) -> Vec<(u64, Object)> {
        let read = self.bytes_at(0);
        let object = |(number, address, size): (u64, u64, u64)| {
            let own = read.range((number, 0)..=(number, u64::MAX));
            let bytes = own.map(|(&(_, at), byte)| (at.wrapping_sub(address) as i64, byte.ok())).collect();
            Some((number, Object { name: self.object_name(number)?, address, size, bytes }))
        };
        self.placed_objects(false).into_iter().filter_map(object).collect()
    }

    fn place_in(&self, cast: &Cast, object: Term, address: Term) -> Option<Place> {
        let number = self.terms.as_u64(object)?;
        let address = self.terms.as_bits(address)?;
        // Machine code has no object for an address just past the end of one.
        let is_at_end = |Object { address: start, size, .. }: &Object| address.to_u64() == start.checked_add(*size);
        let object =
            cast.iter().position(|each| each.0 == number).or(cast.iter().position(|each| is_at_end(&each.1)))?;
        let start = ldst_ir::Bits::new(address.width(), cast[object].1.address.into());
        Some(Place { object, offset: address.sub(&start).to_i64()? })
    }

    fn lane(&mut self, cast: &Cast, value: Scalar) -> Lane {
        let Some(bits) = self.terms.as_bits(value.bits).filter(|_| value.poison != Term::TRUE) else {
            return Lane::Undefined;
        };
        let object = self.object_of(value.provenance);
        let is_pointer = value.provenance != Term::NO_PROVENANCE && !bits.is_zero();
        let place = self.place_in(cast, object, value.bits).filter(|_| is_pointer);
        place.map_or_else(|| Lane::Number(bits.to_big().to_string()), Lane::Pointer)
    }

    fn symptom(&mut self, cast: &Cast, claim: &Claim) -> Option<Symptom> {
        Some(match claim.fault {
            Fault::Differs { observed: Observed::Result, lane, .. } => Symptom::Result { lane },
            Fault::Differs { observed: Observed::Byte(object, address), source, target, .. } => {
                let [source, target] = [source, target].map(|byte| match self.terms.as_u64(byte.bits) {
                    Some(bits) if byte.poison != Term::TRUE => format!("{bits:02x}"),
                    _ => self.show(byte),
                });
                Symptom::Byte { at: self.place_in(cast, object, address)?, source, target }
            }
            Fault::InventedWrite(object, address) => {
                Symptom::Access { at: self.place_in(cast, object, address)?, length: 1 }
            }
            Fault::Undefined(Rule::Bounds(loc) | Rule::Alignment(loc, _) | Rule::ReadOnly(loc) | Rule::Dead(loc)) => {
                let address = self.flat_address(loc.at);
                Symptom::Access {
                    at: self.place_in(cast, loc.at.object, address)?,
                    length: self.terms.as_u64(loc.length)?,
                }
            }
            _ => return None,
        })
    }
}
