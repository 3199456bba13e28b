//! Random numbers for the simulation, from a stream that never changes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Marsaglia's KISS99 generator.
///
/// Stored replays need the same numbers for ever, which no general-purpose crate promises.
///
/// ```
/// let mut kiss = bb_engine::Kiss::default();
/// assert_eq!([kiss.next_u32(), kiss.next_u32()], [769445856, 742012328]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kiss {
    z: u32,
    w: u32,
    jsr: u32,
    jcong: u32,
}

/// The state in Marsaglia's paper.
impl Default for Kiss {
    fn default() -> Self {
        Self { z: 362_436_069, w: 521_288_629, jsr: 123_456_789, jcong: 380_116_160 }
    }
}

impl Kiss {
    /// A generator for a seed. Every seed is a good one, and near seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        let part = |index: u8| crate::hash::of(&(seed, index)).0 as u32;
        // Zero and one large value would each hold a multiply-with-carry half still.
        let carry = |index| (part(index) >> 2) + 1;
        Self { z: carry(0), w: carry(1), jsr: part(2).max(1), jcong: part(3) }
    }

    /// The next 32 bits.
    pub fn next_u32(&mut self) -> u32 {
        self.z = 36_969 * (self.z & 0xffff) + (self.z >> 16);
        self.w = 18_000 * (self.w & 0xffff) + (self.w >> 16);
        self.jcong = self.jcong.wrapping_mul(69_069).wrapping_add(1_234_567);
        self.jsr ^= self.jsr << 17;
        self.jsr ^= self.jsr >> 13;
        self.jsr ^= self.jsr << 5;
        ((self.z << 16).wrapping_add(self.w) ^ self.jcong).wrapping_add(self.jsr)
    }

    /// A number in a range, or its start if the range is empty.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(0) as u64;
        range.start.wrapping_add(((u64::from(self.next_u32()) * count) >> 32) as i32)
    }

    /// A number from 0 up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_kiss99() {
        let mut kiss = Kiss::default();
        let stream: Vec<_> = (0..100_000).map(|_| kiss.next_u32()).collect();
        assert_eq!(stream[..4], [769_445_856, 742_012_328, 2_121_196_314, 2_805_620_942]);
        assert_eq!(stream[99_999], 941_074_834);
    }

    #[test]
    fn a_range_is_covered_and_never_left() {
        let mut kiss = Kiss::new(0);
        let seen: std::collections::BTreeSet<_> = (0..500).map(|_| kiss.range(-3..4)).collect();
        assert!(seen.into_iter().eq(-3..4));
        assert_eq!(kiss.range(5..5), 5);
    }
}
