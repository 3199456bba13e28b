//! Keeping long lists near their length, and asking for memory ahead of its use.

/// A long list grows by this share of itself at a time.
const GROWTH: usize = 16;
/// A short one doubles, which wastes little and is moved less often.
const SHORT: usize = 64;

/// Fewer sprites than this are not worth prefetching when they are visited in order.
pub(crate) const FEWEST_TO_PREFETCH: usize = 16_384;
/// The same, when they are visited at random.
pub(crate) const FEWEST_TO_PREFETCH_AT_RANDOM: usize = 4096;

/// Makes room for `more` items. Unlike `Vec::reserve`, it leaves little spare.
#[inline(always)]
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        grow(list, more);
    }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize) {
    let spare = ((list.len() + more) / GROWTH).max(list.len().min(SHORT));
    list.reserve_exact(more + spare);
}

/// Sets the item at an index. A list that is too short is first filled up to it.
#[inline]
pub(crate) fn put<T>(list: &mut Vec<T>, at: usize, item: T, filler: impl FnMut() -> T) {
    if let Some(old) = list.get_mut(at) {
        *old = item;
    } else {
        make_room(list, at + 1 - list.len());
        list.resize_with(at, filler);
        list.push(item);
    }
}

/// Starts bringing a value into the cache, and does not wait. Only x86-64 has a safe way to.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_value);
}
