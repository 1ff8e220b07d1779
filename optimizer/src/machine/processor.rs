//! What a function's attributes say about the processor.

use super::Lowered;
use ldst_ir::{Attribute, Function};

pub fn string_attribute<'a>(function: &'a Function, key: &str) -> Option<&'a str> {
    function.attributes.iter().find_map(|attribute| match attribute {
        Attribute::String(name, value) if name == key => Some(value.as_deref().unwrap_or_default()),
        _ => None,
    })
}

pub fn cpu(function: &Function) -> Option<&str> {
    string_attribute(function, "target-cpu").filter(|name| !["", "generic"].contains(name))
}

/// Each feature that is named, and whether it is turned on.
pub fn features(function: &Function) -> impl DoubleEndedIterator<Item = (&str, bool)> {
    let list = string_attribute(function, "target-features").unwrap_or_default();
    list.split(',').map(|entry| (entry.trim_start_matches(['+', '-']), !entry.starts_with('-')))
}

/// The last word on a feature.
pub fn feature(function: &Function, name: &str) -> Option<bool> {
    features(function).rfind(|entry| entry.0 == name).map(|entry| entry.1)
}

/// Refuses any but the C convention.
pub fn require_c_convention(convention: Option<&str>) -> Lowered<()> {
    convention.filter(|name| *name != "ccc").map_or(Ok(()), |name| Err(format!("the calling convention `{name}`")))
}
