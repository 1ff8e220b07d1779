//! Operands that are the same in each run, and lie at the edges more often than not.

#[derive(Default)]
pub struct Random(u64);

/// Infinity, a NaN and one, as a `float` and as a `double`.
const FLOATS: [[u64; 3]; 2] = [[0x7f80_0000, 0x7fc0_0000, 0x3f80_0000], [0x7ff << 52, 0xfff << 51, 0x3ff << 52]];

impl Random {
    fn next(&mut self) -> u64 {
        self.0 += 1;
        let mut hasher = std::hash::DefaultHasher::new();
        std::hash::Hash::hash(&self.0, &mut hasher);
        std::hash::Hasher::finish(&hasher)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn lane(&mut self, width: u32) -> u64 {
        let (sign, float) = (1 << (width - 1), self.pick(&FLOATS[usize::from(width == 64)]));
        let small = self.next() % 70;
        let choices = [0, 1, u64::MAX, sign, sign - 1, small, small.wrapping_neg(), float, self.next(), self.next()];
        self.pick(&choices) & u64::MAX >> (64 - width)
    }

    /// Some words repeat others, so that comparisons find them equal.
    pub fn operands(&mut self, count: usize) -> Vec<u64> {
        let mut words = Vec::new();
        for index in 0..count {
            let width = self.pick(&[8, 16, 32, 32, 64, 64]);
            let lanes = (0..64).step_by(width as usize).fold(0, |word, low| word | self.lane(width) << low);
            let repeats = index >= 2 && self.below(5) == 0;
            words.push(if repeats { words[index - 1 - self.below(2)] } else { lanes });
        }
        words
    }
}
