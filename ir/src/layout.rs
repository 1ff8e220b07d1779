//! Data layouts: the size and alignment of every type, by LLVM's rules.
//!
//! A size is `None` for a type that is unsized or scalable, or whose size in bits does not fit in 64. A query takes
//! time linear in the number of distinct types that it meets, and allocates only for structs inside structs.

use crate::{AddrSpace, StructType, Type};
use rustc_hash::FxHashMap;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct DataLayout {
    text: String,
    big_endian: bool,
    /// Sorted by space. The first is space 0, which also stands for every space that is not listed.
    pointers: Vec<PointerSpec>,
    ints: Alignments,
    floats: Alignments,
    vectors: Alignments,
    aggregate_align: u64,
    non_integral: Vec<AddrSpace>,
    legal_ints: Vec<u32>,
    alloca_space: AddrSpace,
    program_space: AddrSpace,
    global_space: AddrSpace,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PointerSpec {
    space: AddrSpace,
    bits: u32,
    index_bits: u32,
    align: Alignment,
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Alignment {
    abi: u64,
    preferred: u64,
}

/// Alignments by width in bits, sorted by width.
#[derive(Clone, Debug, PartialEq)]
struct Alignments(Vec<(u32, Alignment)>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{spec}` in the data layout {problem}")]
pub struct LayoutError {
    spec: String,
    problem: &'static str,
}

/// The size in bytes, padding included, and the alignment of each nested struct met so far.
type Measured = FxHashMap<*const StructType, (Option<u64>, u64)>;

const MAX_POINTER_BITS: u32 = 1024;

impl Alignment {
    const fn exactly(bytes: u64) -> Alignment {
        Alignment { abi: bytes, preferred: bytes }
    }

    /// Reads `ABI[:PREFERRED]`, in bits.
    fn parse(fields: &[u32]) -> Result<Alignment, &'static str> {
        let bytes = |bits: u32| match bits {
            0 => Ok(1),
            8.. if bits.is_power_of_two() => Ok(u64::from(bits / 8)),
            _ => Err("has an alignment that is not a power of two bytes"),
        };
        let abi = *fields.first().ok_or("has no alignment")?;
        Ok(Alignment { abi: bytes(abi)?, preferred: bytes(*fields.get(1).unwrap_or(&abi))? })
    }
}

impl Alignments {
    fn natural(widths: &[u32]) -> Alignments {
        Alignments(widths.iter().map(|&bits| (bits, Alignment::exactly(bits.div_ceil(8).into()))).collect())
    }

    fn set(&mut self, bits: u32, align: Alignment) {
        match self.0.binary_search_by_key(&bits, |entry| entry.0) {
            Ok(index) => self.0[index].1 = align,
            Err(index) => self.0.insert(index, (bits, align)),
        }
    }

    /// The entry of exactly this width or, without one, the size rounded up to a power of two.
    fn exact(&self, bits: u64) -> Alignment {
        let listed = self.0.iter().find(|entry| u64::from(entry.0) == bits);
        listed.map_or_else(|| Alignment::exactly(bits.div_ceil(8).next_power_of_two()), |entry| entry.1)
    }

    /// The first entry at least this wide or, without one, the widest.
    fn covering(&self, bits: u32) -> Alignment {
        let entry = self.0.iter().find(|entry| entry.0 >= bits).or(self.0.last());
        entry.map_or(Alignment::exactly(1), |entry| entry.1)
    }
}

impl Default for DataLayout {
    fn default() -> DataLayout {
        let mut ints = Alignments::natural(&[1, 8, 16, 32]);
        ints.set(64, Alignment { abi: 4, preferred: 8 });
        DataLayout {
            text: String::new(),
            big_endian: false,
            pointers: vec![PointerSpec { space: 0, bits: 64, index_bits: 64, align: Alignment::exactly(8) }],
            ints,
            floats: Alignments::natural(&[16, 32, 64, 128]),
            vectors: Alignments::natural(&[64, 128]),
            aggregate_align: 1,
            non_integral: Vec::new(),
            legal_ints: Vec::new(),
            alloca_space: 0,
            program_space: 0,
            global_space: 0,
        }
    }
}

impl DataLayout {
    /// Reads the string of a `target datalayout` line.
    pub fn parse(text: &str) -> Result<DataLayout, LayoutError> {
        let mut layout = DataLayout { text: text.to_owned(), ..DataLayout::default() };
        for spec in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(spec).map_err(|problem| LayoutError { spec: spec.to_owned(), problem })?;
        }
        layout.non_integral.sort_unstable();
        layout.non_integral.dedup();
        Ok(layout)
    }

    fn apply(&mut self, spec: &str) -> Result<(), &'static str> {
        // A pointer's address space may have a name, which says nothing about layout.
        let unnamed = spec.split_once('(').and_then(|(head, rest)| Some(head.to_owned() + rest.split_once(')')?.1));
        let spec = unnamed.as_deref().unwrap_or(spec);
        let (key, rest) = spec.split_at(spec.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(spec.len()));
        if matches!(key, "m" | "s" | "S" | "Fi" | "Fn") {
            return Ok(());
        }
        let number = |field: &str| if field.is_empty() { Ok(0) } else { field.parse::<u32>() };
        let fields: Vec<u32> = rest.split(':').map(number).collect::<Result<_, _>>().or(Err("has a bad number"))?;
        let (first, rest) = (fields[0], &fields[1..]);
        match key {
            "e" | "E" => self.big_endian = key == "E",
            "i" => self.ints.set(first, Alignment::parse(rest)?),
            "f" => self.floats.set(first, Alignment::parse(rest)?),
            "v" => self.vectors.set(first, Alignment::parse(rest)?),
            "a" => self.aggregate_align = Alignment::parse(rest)?.abi,
            "p" => self.set_pointer(first, rest)?,
            "pu" | "pe" | "pue" | "peu" => {
                self.set_pointer(first, rest)?;
                self.non_integral.push(first);
            }
            "n" => self.legal_ints = fields,
            "ni" => self.non_integral.extend(rest),
            "A" => self.alloca_space = first,
            "P" => self.program_space = first,
            "G" => self.global_space = first,
            _ => return Err("is not a known specification"),
        }
        Ok(())
    }

    /// Reads `SIZE:ABI[:PREFERRED[:INDEX]]`.
    fn set_pointer(&mut self, space: AddrSpace, fields: &[u32]) -> Result<(), &'static str> {
        let (&bits, rest) = fields.split_first().ok_or("has no size")?;
        let index_bits = *rest.get(2).unwrap_or(&bits);
        if !(1..=MAX_POINTER_BITS).contains(&bits) || !(1..=bits).contains(&index_bits) {
            return Err("needs a pointer of 1 to 1024 bits and an index that is no wider");
        }
        let spec = PointerSpec { space, bits, index_bits, align: Alignment::parse(rest)? };
        match self.pointers.binary_search_by_key(&space, |pointer| pointer.space) {
            Ok(index) => self.pointers[index] = spec,
            Err(index) => self.pointers.insert(index, spec),
        }
        Ok(())
    }

    pub fn big_endian(&self) -> bool {
        self.big_endian
    }

    fn pointer(&self, space: AddrSpace) -> &PointerSpec {
        self.pointers.iter().find(|pointer| pointer.space == space).unwrap_or(&self.pointers[0])
    }

    pub fn pointer_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).bits
    }

    /// The width of the offsets that `getelementptr` computes.
    pub fn index_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).index_bits
    }

    pub fn is_non_integral(&self, space: AddrSpace) -> bool {
        self.non_integral.contains(&space)
    }

    pub fn alloca_space(&self) -> AddrSpace {
        self.alloca_space
    }

    /// The address space of functions.
    pub fn program_space(&self) -> AddrSpace {
        self.program_space
    }

    /// The address space in which passes create global variables.
    pub fn global_space(&self) -> AddrSpace {
        self.global_space
    }

    pub fn legal_int_widths(&self) -> &[u32] {
        &self.legal_ints
    }

    /// The bits of a value. Those of an aggregate include its padding.
    #[inline]
    pub fn size_in_bits(&self, ty: &Type) -> Option<u64> {
        match ty {
            Type::Int(bits) => Some((*bits).into()),
            Type::Float(kind) => Some(kind.bits().into()),
            Type::Ptr(space) => Some(self.pointer_bits(*space).into()),
            Type::Vector(lanes, element) => self.size_in_bits(element)?.checked_mul((*lanes).into()),
            Type::Array(..) | Type::Struct(_) => self.measure(ty, &mut Measured::default()).0?.checked_mul(8),
            Type::Void | Type::ScalableVector(..) | Type::Opaque(_) => None,
        }
    }

    /// The bytes that a store may overwrite.
    #[inline]
    pub fn store_size(&self, ty: &Type) -> Option<u64> {
        Some(self.size_in_bits(ty)?.div_ceil(8))
    }

    /// The distance between neighbours in an array.
    pub fn alloc_size(&self, ty: &Type) -> Option<u64> {
        self.measure(ty, &mut Measured::default()).0.filter(|bytes| bytes.checked_mul(8).is_some())
    }

    pub fn abi_align(&self, ty: &Type) -> u64 {
        self.measure(ty, &mut Measured::default()).1
    }

    /// The alignment of an `alloca` that states none.
    pub fn preferred_align(&self, ty: &Type) -> u64 {
        match ty {
            Type::Array(_, element) => self.preferred_align(element),
            Type::Struct(_) => {
                let stated = self.text.split('-').find_map(|spec| spec.strip_prefix("a:")?.rsplit(':').next());
                self.abi_align(ty).max(stated.and_then(|bits| bits.parse::<u64>().ok()).unwrap_or(64) / 8)
            }
            _ => self.scalar_alignment(ty).preferred,
        }
    }

    /// `None` also if there is no such field.
    pub fn field_offset(&self, body: &StructType, index: usize) -> Option<u64> {
        let mut measured = Measured::default();
        let (end, _) = self.pack(body.fields.get(..index)?, body.packed, &mut measured);
        let (_, align) = self.measure(body.fields.get(index)?, &mut measured);
        end?.checked_next_multiple_of(if body.packed { 1 } else { align })
    }

    /// Whether every type has the same size, alignment and byte order in both.
    pub fn same_memory_layout(&self, other: &DataLayout) -> bool {
        let same_pointer = |listed: &PointerSpec| {
            let (a, b) = (self.pointer(listed.space), other.pointer(listed.space));
            (a.bits, a.index_bits, a.align.abi) == (b.bits, b.index_bits, b.align.abi)
        };
        let same_table = |a: &Alignments, b: &Alignments, find: fn(&Alignments, u32) -> Alignment| {
            a.0.iter().chain(&b.0).all(|&(bits, _)| find(a, bits).abi == find(b, bits).abi)
        };
        self.big_endian == other.big_endian
            && self.aggregate_align == other.aggregate_align
            && self.non_integral == other.non_integral
            && self.pointers.iter().chain(&other.pointers).all(same_pointer)
            && same_table(&self.ints, &other.ints, Alignments::covering)
            && same_table(&self.floats, &other.floats, |table, bits| table.exact(bits.into()))
            && same_table(&self.vectors, &other.vectors, |table, bits| table.exact(bits.into()))
    }

    fn scalar_alignment(&self, ty: &Type) -> Alignment {
        match ty {
            Type::Int(bits) => self.ints.covering(*bits),
            Type::Float(kind) => self.floats.exact(kind.bits().into()),
            Type::Ptr(space) => self.pointer(*space).align,
            Type::Vector(lanes, element) | Type::ScalableVector(lanes, element) => {
                self.vectors.exact(self.size_in_bits(element).unwrap_or(8).saturating_mul((*lanes).into()))
            }
            _ => Alignment::exactly(1),
        }
    }

    /// The allocation size and the ABI alignment.
    fn measure(&self, ty: &Type, measured: &mut Measured) -> (Option<u64>, u64) {
        match ty {
            Type::Array(count, element) => {
                let (size, align) = self.measure(element, measured);
                (size.and_then(|size| size.checked_mul(*count)), align)
            }
            Type::Struct(body) => {
                let key = std::sync::Arc::as_ptr(body);
                if let Some(&known) = measured.get(&key) {
                    return known;
                }
                let (end, align) = self.pack(&body.fields, body.packed, measured);
                let align = if body.packed { 1 } else { align.max(self.aggregate_align) };
                let result = (end.and_then(|end| end.checked_next_multiple_of(align)), align);
                if body.fields.iter().any(|field| matches!(field, Type::Struct(_) | Type::Array(..))) {
                    measured.insert(key, result);
                }
                result
            }
            _ => {
                let align = self.scalar_alignment(ty).abi;
                (self.store_size(ty).and_then(|size| size.checked_next_multiple_of(align)), align)
            }
        }
    }

    /// Where the last of some fields ends, and the greatest alignment among them.
    fn pack(&self, fields: &[Type], packed: bool, measured: &mut Measured) -> (Option<u64>, u64) {
        fields.iter().fold((Some(0u64), 1), |(end, greatest), field| {
            let (size, align) = self.measure(field, measured);
            let align = if packed { 1 } else { align };
            (end.and_then(|end| end.checked_next_multiple_of(align)?.checked_add(size?)), greatest.max(align))
        })
    }
}

/// The string that it was read from.
impl fmt::Display for DataLayout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
