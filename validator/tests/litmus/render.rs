//! A pair as LLVM IR: `@src` and `@tgt` over two `i32` globals, each returning its results in the lanes of a vector.

use crate::access::{Access, Kind, LOCATIONS, Order};
use crate::change::{Origin, Pair};
use itertools::Itertools;

pub fn module(pair: &Pair) -> String {
    let (old, new): (Vec<_>, Vec<_>) = pair.results.iter().map(|&(old, new)| (Origin::Read(old), new)).unzip();
    let globals = "@x = external global i32, align 4\n@y = external global i32, align 4\n";
    format!("{globals}\n{}\n{}", function("src", &pair.source, &old), function("tgt", &pair.target, &new))
}

fn function(name: &str, accesses: &[Access], results: &[Origin]) -> String {
    let vector = format!("<{} x i32>", results.len());
    let mut lines = accesses.iter().enumerate().map(|(index, &access)| instruction(index, access)).collect_vec();
    let mut returned = "zeroinitializer".to_owned();
    for (lane, origin) in results.iter().enumerate() {
        let value = match origin {
            Origin::Read(index) => format!("%v{index}"),
            Origin::Constant(value) => value.to_string(),
        };
        lines.push(format!("%r{lane} = insertelement {vector} {returned}, i32 {value}, i32 {lane}"));
        returned = format!("%r{lane}");
    }
    let (ty, operand) = if results.is_empty() { ("void", String::new()) } else { (&*vector, format!(" {returned}")) };
    lines.push(format!("ret {ty}{operand}"));
    format!("define {ty} @{name}() {{\n  {}\n}}\n", lines.join("\n  "))
}

fn instruction(index: usize, Access { kind, location, value, order }: Access) -> String {
    let atomic = if order == Order::Plain { "" } else { " atomic" };
    let order = match order {
        Order::Plain => "",
        Order::Rlx => " monotonic",
        Order::Acq => " acquire",
        Order::Rel => " release",
        Order::AcqRel => " acq_rel",
        Order::Sc => " seq_cst",
    };
    let global = LOCATIONS[usize::from(location.unwrap_or(0))];
    match kind {
        Kind::Load => format!("%v{index} = load{atomic} i32, ptr @{global}{order}, align 4"),
        Kind::Store => format!("store{atomic} i32 {value}, ptr @{global}{order}, align 4"),
        Kind::Update => format!("%v{index} = atomicrmw xchg ptr @{global}, i32 {value}{order}, align 4"),
        Kind::Fence => format!("fence{order}"),
    }
}
