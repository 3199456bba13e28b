//! How the player stands in a pack: which of its levels are open, and their medals.

use bb_engine::store::Store;

use super::{Progress, Record};
use crate::level::{Medal, Pack, campaign};
use crate::settings;

/// Why a level is not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// The level in this place is to be won first.
    After(usize),
    /// It is a side level.
    Gems {
        /// The gems that open it.
        needs: u32,
        /// Those that have been brought home from the whole pack.
        has: u32,
    },
}

/// A pack's records as they are now, by the places of its levels. Making one loads no level.
///
/// A level that has been won is open, and so is every level while an assist is on.
#[derive(Clone)]
pub struct Standing {
    pack: Pack,
    records: Vec<Option<Record>>,
    locks: Vec<Option<Lock>>,
}

impl Standing {
    /// In the campaign, each main level is opened by the one before it.
    pub fn in_campaign(store: &Store) -> Self {
        let keys = Vec::from_iter(campaign::files().into_iter().map(campaign::name).map(Some));
        let mut standing = Self::new(campaign::pack(), &keys, store, |_| true);
        for (lock, key) in standing.locks.iter_mut().zip(keys.iter().flatten()) {
            lock.take_if(|_| store.get::<Progress>().was_opened(key));
        }
        standing
    }

    /// In any other pack, only a boss holds back the levels after it. `keys` has the
    /// [key](Progress::key) of each level that can be read, and a boss that cannot holds back nothing.
    pub fn in_pack(pack: &Pack, keys: &[Option<String>], store: &Store) -> Self {
        let is_read = |place| keys.get(place).is_some_and(Option::is_some);
        Self::new(pack, keys, store, |place| pack.levels[place].is_boss && is_read(place))
    }

    /// A main level waits for the nearest one before it that `holds_back` others.
    fn new(
        pack: &Pack,
        keys: &[Option<String>],
        store: &Store,
        holds_back: impl Fn(usize) -> bool,
    ) -> Self {
        let record =
            |place| store.get::<Progress>().of(keys.get::<usize>(place)?.as_ref()?).cloned();
        let records = (0..pack.levels.len()).map(record).collect();
        let mut standing = Self { pack: pack.clone(), records, locks: Vec::new() };
        let is_assisted = settings::is_assisted(store.get_or(settings::usual));
        let (has, mut waits_for) = (standing.gems(), None);
        for (place, level) in pack.levels.iter().enumerate() {
            let (needs, is_won) = (level.needs_gems, standing.record(place).is_some());
            let lock = match level.is_side() {
                true => (has < needs).then_some(Lock::Gems { needs, has }),
                false => waits_for.map(Lock::After),
            };
            standing.locks.push(lock.filter(|_| !is_won && !is_assisted));
            if !level.is_side() && holds_back(place) {
                waits_for = (!is_won).then_some(place);
            }
        }
        standing
    }

    /// That of a level which has been won.
    pub fn record(&self, place: usize) -> Option<&Record> {
        self.records.get(place)?.as_ref()
    }

    /// What keeps a level shut, if anything does.
    pub fn lock(&self, place: usize) -> Option<Lock> {
        *self.locks.get(place)?
    }

    /// Whether a level can be played.
    pub fn is_open(&self, place: usize) -> bool {
        self.lock(place).is_none()
    }

    /// The best that a level has earned.
    pub fn medal(&self, place: usize) -> Option<Medal> {
        self.record(place)?.medal(self.pack.levels[place].medals)
    }

    /// How many levels have this medal as their best.
    pub fn medals(&self, medal: Medal) -> usize {
        (0..self.records.len()).filter(|&place| self.medal(place) == Some(medal)).count()
    }

    /// The gems that have been brought home.
    pub fn gems(&self) -> u32 {
        self.records.iter().flatten().map(|record| record.gems.len() as u32).sum()
    }

    /// How many levels have been won.
    pub fn won(&self) -> usize {
        self.records.iter().flatten().count()
    }

    /// The best times of those, added up.
    pub fn ticks(&self) -> u32 {
        self.records.iter().flatten().fold(0, |sum, record| sum.saturating_add(record.best.ticks))
    }

    /// The first main level that is open and has not been won.
    pub fn next_to_win(&self) -> Option<usize> {
        self.pack.main_levels().find(|&place| self.is_open(place) && self.record(place).is_none())
    }
}
