//! A map that keeps what was used lately, within a budget.

use std::hash::Hash;

use hashbrown::HashMap;

/// When the fresh half fills, the stale half goes and the fresh one takes its place.
#[derive(Debug)]
pub(crate) struct Cache<K, V> {
    fresh: Half<K, V>,
    stale: Half<K, V>,
    budget: usize,
}

#[derive(Debug)]
struct Half<K, V> {
    /// Each with its size.
    values: HashMap<K, (V, usize)>,
    bytes: usize,
}

impl<K, V> Half<K, V> {
    fn new() -> Self {
        Self { values: HashMap::new(), bytes: 0 }
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub(crate) fn new(budget: usize) -> Self {
        Self { fresh: Half::new(), stale: Half::new(), budget }
    }

    /// `make` gives a value and the bytes that it holds elsewhere.
    pub(crate) fn get(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> V {
        let Self { fresh, stale, budget } = self;
        if let Some((value, _)) = fresh.values.get(&key) {
            return value.clone();
        }
        let kept = stale.values.remove(&key).inspect(|(_, bytes)| stale.bytes -= bytes);
        let (value, bytes) = kept.unwrap_or_else(|| {
            let (value, bytes) = make();
            // A hash map can be half empty.
            (value, bytes + 2 * size_of::<(K, (V, usize))>())
        });
        if bytes > *budget / 2 {
            return value;
        } else if fresh.bytes + bytes > *budget / 2 {
            *stale = std::mem::replace(fresh, Half::new());
        }
        fresh.bytes += bytes;
        fresh.values.insert(key, (value.clone(), bytes));
        value
    }

    pub(crate) fn bytes(&self) -> usize {
        self.fresh.bytes + self.stale.bytes
    }
}
