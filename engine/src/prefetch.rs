//! Asking for memory ahead of its use.

/// Starts bringing a value into the cache, and does not wait. Only x86-64 has a safe way to.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_value);
}
