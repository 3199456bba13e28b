//! Dividing by a number that is known only at run time, at the cost of a multiplication.

const SHORT_SHIFT: u32 = 35;

/// Exact for dividends below 2^31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divisor {
    factor: u64,
    shift: u32,
    /// The factor for a shift of [`SHORT_SHIFT`].
    short_factor: u64,
    value: u32,
}

impl Divisor {
    /// `value` is from 1 to 2^31.
    pub(crate) fn new(value: u32) -> Self {
        let shift = 31 + value.next_power_of_two().ilog2();
        let factor = |shift: u32| (1_u64 << shift).div_ceil(value.into());
        Self { factor: factor(shift), shift, short_factor: factor(SHORT_SHIFT), value }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u32 {
        self.value
    }

    #[inline(always)]
    pub(crate) fn quotient(self, dividend: u32) -> u32 {
        ((u64::from(dividend) * self.factor) >> self.shift) as u32
    }

    /// The greatest dividend that [`Self::short_quotient`] takes.
    pub(crate) fn short_limit(self) -> u32 {
        ((1 << SHORT_SHIFT) / u64::from(self.value)).min(1 << (u64::BITS - SHORT_SHIFT)) as u32 - 1
    }

    /// As [`Self::quotient`], in fewer instructions.
    #[inline(always)]
    pub(crate) fn short_quotient(self, dividend: u32) -> u32 {
        ((u64::from(dividend) * self.short_factor) >> SHORT_SHIFT) as u32
    }

    #[inline(always)]
    pub(crate) fn remainder(self, dividend: u32) -> u32 {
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
                let short = dividend.min(divisor.short_limit());
                for short in [short, (short / value * value).saturating_sub(1)] {
                    assert_eq!(divisor.short_quotient(short), short / value, "{short} / {value}");
                }
            }
        }
    }
}
