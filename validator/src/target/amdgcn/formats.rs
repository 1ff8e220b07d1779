//! The formats of typed buffers, as an intrinsic numbers them and as an instruction names them.

use ldst_ir::machine::{Bracket, Operand};

const NUMBERS: [&str; 8] = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "", "FLOAT"];

/// In GFX9's order, from 1. The three numbers are the first of GFX11's formats for it, and which of [`NUMBERS`] those
/// run from and to. Packed formats, whose components are not whole bytes, have no bits.
const LAYOUTS: &[(u32, u32, [usize; 3])] = &[
    (8, 1, [1, 0, 5]),
    (16, 1, [7, 0, 7]),
    (8, 2, [14, 0, 5]),
    (32, 1, [20, 4, 7]),
    (16, 2, [23, 0, 7]),
    (0, 3, [0; 3]),
    (0, 3, [0; 3]),
    (0, 4, [0; 3]),
    (0, 4, [0; 3]),
    (8, 4, [42, 0, 5]),
    (32, 2, [48, 4, 7]),
    (16, 4, [51, 0, 7]),
    (32, 3, [58, 4, 7]),
    (32, 4, [61, 4, 7]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    /// Of one component.
    pub bits: u32,
    pub components: u32,
    pub number: &'static str,
}

impl Format {
    /// That of an untyped access.
    pub fn raw(bits: u32) -> Format {
        Format { bits, components: 16, number: "UINT" }
    }

    pub fn numbered(format: usize, is_gfx11: bool) -> Option<Format> {
        let numbers = |[_, from, to]: [usize; 3]| NUMBERS[from..=to].iter().filter(|number| !number.is_empty());
        let found = match is_gfx11 {
            true => LAYOUTS.iter().find_map(|layout| {
                Some((layout, *numbers(layout.2).nth(format.checked_sub(layout.2[0])?)?)).filter(|_| layout.0 > 0)
            }),
            false => LAYOUTS.get((format & 15).checked_sub(1)?).zip(NUMBERS.get(format >> 4).copied()),
        };
        found.filter(|(layout, _)| layout.0 > 0).map(|(&(bits, components, _), number)| Format {
            bits,
            components,
            number,
        })
    }

    /// From `format:[BUF_DATA_FORMAT_32_32,BUF_NUM_FORMAT_FLOAT]`, `format:[BUF_FMT_32_32_FLOAT]` or a number.
    pub fn named(operand: Option<&Operand>, is_gfx11: bool) -> Option<Format> {
        let Some(names) = operand.and_then(|operand| operand.as_group(Bracket::Square)) else {
            return Format::numbered(
                operand.map_or(Some(1), |number| usize::try_from(number.as_number()?).ok())?,
                is_gfx11,
            );
        };
        let words = || names.iter().filter_map(Operand::as_name).flat_map(|name| name.split('_'));
        let widths: Vec<u32> = words().filter_map(|word| word.parse().ok()).collect();
        let number = NUMBERS.into_iter().find(|number| words().any(|word| word == *number)).unwrap_or("UNORM");
        let (bits, components) = (widths.first().copied().unwrap_or(8), widths.len().max(1) as u32);
        ([8, 16, 32].contains(&bits) && widths.iter().all(|&width| width == bits)).then_some(Format {
            bits,
            components,
            number,
        })
    }

    /// Whether a component is an integer that only needs extending, and then whether with a sign.
    pub fn extension(self) -> Option<bool> {
        (["UINT", "SINT"].contains(&self.number) || (self.bits, self.number) == (32, "FLOAT"))
            .then_some(self.number == "SINT")
    }
}
