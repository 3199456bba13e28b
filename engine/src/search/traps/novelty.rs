//! Which places are worth exploring. There are far too many to explore them all.

use hashbrown::HashSet;

use super::atlas::Place;
use super::puzzle::pair;

/// What is new about a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Novelty {
    /// The spot, a thing, or the spot together with one flag or with one thing near it.
    Pair,
    /// Only the whole set of flags, at this spot or beside these things.
    Set,
    Nothing,
}

#[derive(Default)]
pub(super) struct Seen(HashSet<u64>);

impl Seen {
    pub(super) fn note(&mut self, place: &Place) -> Novelty {
        let (keys, situation) = (place.keys, &place.situation);
        let close = situation.things.iter().filter(|it| it.area.grown(it.reach).contains(place.at));
        let mut close = Vec::from_iter(close.map(|thing| thing.key));
        // To have nothing near is news too.
        close.extend(close.is_empty().then_some(0));

        let facts = situation.flags.iter().map(|flag| flag.key).chain(close.iter().copied());
        let with_spot = facts.map(|fact| pair(keys.spot, fact));
        let has_new_pair = self.add(with_spot.chain(situation.things.iter().map(|it| it.key)));
        match (has_new_pair, self.add(close.iter().map(|&thing| pair(keys.site, thing)))) {
            (true, _) => Novelty::Pair,
            (false, true) => Novelty::Set,
            (false, false) => Novelty::Nothing,
        }
    }

    /// Returns whether any was new.
    fn add(&mut self, facts: impl Iterator<Item = u64>) -> bool {
        let before = self.0.len();
        facts.for_each(|fact| _ = self.0.insert(fact));
        self.0.len() > before
    }
}
