//! Memory: bytes addressed by an object and an address, each with its own poison. The first byte of a pointer also
//! holds its provenance.
//!
//! A state of memory is a list of the effects that led to it ([`log`]). [`exact`] says what a byte of a state is,
//! and is the definition. [`resolve`] and [`view`] are tier 1: they reach the same answers by looking at bases and
//! offsets, or leave the question open. Objects are disjoint, and an access outside its object is undefined, so two
//! accesses overlap only if they name one object.

mod exact;
mod footprint;
mod image;
mod log;
mod objects;
mod promises;
mod ranges;
mod resolve;
mod secrets;
mod tbaa;
mod view;

pub use image::Image;
pub use log::{Clock, Data, Effect, Loc, Log, Memory, Place, Reach, Write};
pub use objects::{FIRST_GLOBAL, LOCAL, Local, NULL_OBJECT, OBJECT_BITS, Objects, Storage, TAG_BITS};
pub use promises::{Access, Promises, SourceIndex};
pub use resolve::{Content, Races, Segments};
pub use tbaa::{Tag, TypeTags};
pub use view::Focus;
