//! Gives each group of regions turns of its own, so that one which seems further from the goal is
//! still followed up.

use std::collections::BTreeSet;

use super::queue::Queue;

/// The tedium by which a group picks among its own regions.
const WITHIN: u64 = 32;

pub(super) struct Groups {
    /// Each turn in which a group comes no nearer the goal makes it seem this many ticks further.
    tedium: u64,
    all: Vec<Group>,
    by_key: hashbrown::HashMap<u64, u32>,
    ranked: BTreeSet<(u64, u32)>,
}

struct Group {
    /// The turns that it has had since it last came nearer the goal, and how near that was.
    idle: u32,
    nearest: u32,
    regions: Queue,
}

impl Groups {
    pub(crate) fn new(tedium: u64) -> Self {
        Self { tedium, all: Vec::new(), by_key: hashbrown::HashMap::new(), ranked: BTreeSet::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn has(&self, key: u64) -> bool {
        self.by_key.contains_key(&key)
    }

    /// Puts a region in the group that is known by `key`.
    pub(crate) fn add(&mut self, key: u64, place: u32, distance: u32, handicap: u32) {
        let number = *self.by_key.entry(key).or_insert_with(|| {
            self.all.push(Group { idle: 0, nearest: distance, regions: Queue::new(WITHIN) });
            self.ranked.insert((distance.into(), self.all.len() as u32 - 1));
            self.all.len() as u32 - 1
        });
        let group = &mut self.all[number as usize];
        group.regions.add(place, distance, handicap);
        if distance < group.nearest {
            self.set(number, 0, distance);
        }
    }

    /// The best region of the group whose turn it is.
    pub(crate) fn next(&mut self, tries: &[u32]) -> Option<u32> {
        let &(_, number) = self.ranked.first()?;
        let Group { idle, nearest, .. } = self.all[number as usize];
        self.set(number, idle + 1, nearest);
        self.all[number as usize].regions.best(tries)
    }

    fn set(&mut self, number: u32, idle: u32, nearest: u32) {
        let group = &mut self.all[number as usize];
        let rank = |it: &Group| (u64::from(it.nearest) + self.tedium * u64::from(it.idle), number);
        self.ranked.remove(&rank(group));
        (group.idle, group.nearest) = (idle, nearest);
        self.ranked.insert(rank(group));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_that_seems_further_gets_turns_and_gets_more_while_it_gains() {
        let (mut groups, tries) = (Groups::new(1 << 32), [0; 3]);
        groups.add(7, 0, 10, 0);
        groups.add(9, 1, 500, 0);
        assert_eq!([(); 4].map(|()| groups.next(&tries).unwrap()), [0, 1, 0, 1]);
        groups.add(9, 2, 490, 0);
        assert_eq!([(); 3].map(|()| groups.next(&tries).unwrap()), [2, 2, 0]);
    }
}
