//! Decisions drawn from bytes. Once the bytes run out, every decision is the first or the plainest.

use arbitrary::Unstructured;
use ldst_ir::Bits;

pub struct Dice<'u, 'd>(&'u mut Unstructured<'d>);

impl<'u, 'd> Dice<'u, 'd> {
    pub fn new(bytes: &'u mut Unstructured<'d>) -> Self {
        Dice(bytes)
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    /// `count` must not be zero.
    pub fn below(&mut self, count: u32) -> u32 {
        let drawn = if count <= 32 { self.0.arbitrary::<u8>().map(u32::from) } else { self.0.arbitrary::<u32>() };
        drawn.unwrap_or(0) % count
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize].clone()
    }

    /// One of the last few, if there are any.
    pub fn recent<T>(&mut self, options: impl DoubleEndedIterator<Item = T>) -> Option<T> {
        let mut last: Vec<T> = options.rev().take(3).collect();
        (!last.is_empty()).then(|| last.swap_remove(self.below(last.len() as u32) as usize))
    }

    /// At least one weight must not be zero.
    pub fn weighted<T>(&mut self, options: impl Iterator<Item = (u32, T)>) -> T {
        let mut options: Vec<_> = options.collect();
        let mut rest = self.below(options.iter().map(|(weight, _)| weight).sum());
        let chosen = options.iter().position(|(weight, _)| rest.checked_sub(*weight).map(|left| rest = left).is_none());
        options.swap_remove(chosen.unwrap_or(0)).1
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, index - self.below(index as u32 + 1) as usize);
        }
    }

    /// Often small, or at an edge of the signed or the unsigned range.
    pub fn bits(&mut self, width: u32) -> Bits {
        match self.below(8) {
            0 => Bits::new(width, self.below(3).into()),
            1 => Bits::signed(width, -1 - i128::from(self.below(2))),
            2 => Bits::sign_bit(width).sub(&Bits::new(width, self.below(2).into())),
            3..=5 => Bits::new(width, self.below(100).into()),
            _ => Bits::new(width, self.0.arbitrary().unwrap_or(0)),
        }
    }
}
