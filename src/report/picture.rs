//! A counterexample as a picture: the two threads if it takes two, and else the bytes of each object.

use super::count;
use ldst_validator::scene::{Lane, Object, Place, Scene, Symptom, Turn};
use maud::{Markup, html};
use std::collections::{BTreeMap, BTreeSet};

/// The bytes of an object that are drawn, at most.
const MOST_CELLS: usize = 64;

/// Bytes are drawn in aligned runs of this many.
const RUN: i64 = 8;

pub(super) fn draw(scene: &Scene) -> Markup {
    html! {
        @if !scene.threads.is_empty() {
            table.threads {
                tr { th { "this thread, as the target" } th { "another thread" } }
                @for turn in &scene.threads {
                    @match turn {
                        Turn::Ours(step) => tr { td.ours { code { (step) } } td {} },
                        Turn::Theirs(step) => tr { td {} td.theirs { (step) } },
                    }
                }
            }
        } @else {
            @for (index, each) in scene.objects.iter().enumerate() { (object(scene, index, each)) }
        }
    }
}

/// The offsets in this object at which things go wrong, and what happens there.
fn wrong_bytes(symptom: &Symptom, index: usize) -> Option<(Vec<i64>, String)> {
    match symptom {
        Symptom::Byte { at, source, target } if at.object == index => {
            Some((vec![at.offset], format!("ends as {source} in the source, and as {target} in the target")))
        }
        Symptom::Access { at, length } if at.object == index => {
            let offsets = (0..MOST_CELLS.min(*length as usize) as i64).map(|step| at.offset.wrapping_add(step));
            Some((offsets.collect(), "the target must not make this access".into()))
        }
        _ => None,
    }
}

/// The numbers of the arguments that point into this object, by offset.
fn pointers(scene: &Scene, index: usize) -> BTreeMap<i64, String> {
    let mut found = BTreeMap::<i64, String>::new();
    for (number, lanes) in (1..).zip(&scene.arguments) {
        if let [Lane::Pointer(Place { object, offset })] = lanes[..]
            && object == index
        {
            *found.entry(offset).or_default() += &format!("↑{number}");
        }
    }
    found
}

fn object(scene: &Scene, index: usize, Object { name, address, size, bytes }: &Object) -> Markup {
    let (wrong, caption) = wrong_bytes(&scene.symptom, index).unwrap_or_default();
    let (pointers, bytes) = (pointers(scene, index), BTreeMap::from_iter(bytes.iter().copied()));
    let is_inside = |offset: i64| (offset as u64) < *size;
    let mut shown = BTreeSet::new();
    for &offset in wrong.iter().chain(pointers.keys()).chain(bytes.keys()) {
        let start = offset - offset.rem_euclid(RUN);
        let run = (start..start.saturating_add(RUN)).filter(|&at| is_inside(at) || wrong.contains(&at) || at == offset);
        shown.extend(run.take(MOST_CELLS.saturating_sub(shown.len())));
    }
    let value = |offset| bytes.get(offset).map_or("·".into(), |byte| byte.map_or("??".into(), |b| format!("{b:02x}")));
    html! {
        @if !shown.is_empty() {
            figure.object {
                figcaption {
                    b { (name) } ", " (count(size, "byte")) " at " (format!("{address:#x}")) ", on entry"
                    @if !pointers.is_empty() { " (↑n: argument n)" }
                    @if !wrong.is_empty() { " " mark { (caption) } }
                }
                div.bytes {
                    @for offset in &shown {
                        div.gap[shown.first() != Some(offset) && !shown.contains(&offset.wrapping_sub(1))] {
                            small { (offset) }
                            span.outside[!is_inside(*offset)].wrong[wrong.contains(offset)] { (value(offset)) }
                            small { (pointers.get(offset).map_or("", String::as_str)) }
                        }
                    }
                }
            }
        }
    }
}
