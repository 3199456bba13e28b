//! Run-length encoding, so that a row of like pixels is one quad.

use std::ops::Range;

/// The start, length and value of each stretch of `range` over which `value` stays the same.
pub(super) fn stretches<T: PartialEq>(
    range: Range<i32>,
    value: impl Fn(i32) -> T,
) -> impl Iterator<Item = (i32, i32, T)> {
    let mut values = range.map(move |n| (n, value(n))).peekable();
    std::iter::from_fn(move || {
        let (start, first) = values.next()?;
        let more = std::iter::from_fn(|| values.next_if(|next| next.1 == first)).count();
        Some((start, 1 + more as i32, first))
    })
}
