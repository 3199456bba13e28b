//! Dividing by a number that is known only at run time, at the cost of a multiplication.

/// Exact for dividends below 2^31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divisor {
    factor: u64,
    shift: u32,
    value: u32,
}

impl Divisor {
    /// `value` is from 1 to 2^31.
    pub fn new(value: u32) -> Self {
        let shift = 31 + value.next_power_of_two().ilog2();
        Self { factor: (1_u64 << shift).div_ceil(value.into()), shift, value }
    }

    #[inline(always)]
    pub fn get(self) -> u32 {
        self.value
    }

    #[inline(always)]
    pub fn quotient(self, dividend: u32) -> u32 {
        ((u64::from(dividend) * self.factor) >> self.shift) as u32
    }

    #[inline(always)]
    pub fn remainder(self, dividend: u32) -> u32 {
        dividend - self.quotient(dividend) * self.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_division_on_both_sides_of_the_least_and_greatest_multiples() {
        for value in (1..300).chain([65_535, 1_000_003, (1 << 28) - 1, 1 << 28]) {
            let last = i32::MAX as u32 / value * value;
            for dividend in [0, value - 1, value, last - 1, last, i32::MAX as u32] {
                let divisor = Divisor::new(value);
                let ours = (divisor.quotient(dividend), divisor.remainder(dividend));
                assert_eq!(ours, (dividend / value, dividend % value), "{dividend} / {value}");
            }
        }
    }
}
