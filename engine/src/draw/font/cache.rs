//! A map that keeps what was used lately, within a budget.

use std::hash::Hash;

use hashbrown::HashMap;

/// When the fresh half fills, the stale half goes and the fresh one takes its place.
#[derive(Debug)]
pub struct Cache<K, V> {
    /// Fresh, then stale: each value with its size, and the sum of those.
    halves: [(HashMap<K, (V, usize)>, usize); 2],
    budget: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { halves: Default::default(), budget }
    }

    /// `make` gives a value and the bytes that it holds elsewhere.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> V {
        let [fresh, stale] = &mut self.halves;
        if let Some((value, _)) = fresh.0.get(&key) {
            return value.clone();
        }
        let (value, bytes) =
            stale.0.remove(&key).inspect(|kept| stale.1 -= kept.1).unwrap_or_else(|| {
                let (value, bytes) = make();
                // A hash map can be half empty.
                (value, bytes + 2 * size_of::<(K, (V, usize))>())
            });
        if fresh.1 + bytes > self.budget / 2 {
            *stale = std::mem::take(fresh);
        }
        fresh.1 += bytes;
        fresh.0.insert(key, (value.clone(), bytes));
        value
    }

    pub fn bytes(&self) -> usize {
        self.halves[0].1 + self.halves[1].1
    }
}
