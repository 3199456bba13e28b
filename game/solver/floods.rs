//! The ticks from each place to the end, by way of the prizes that are left.

use std::collections::HashMap;
use std::sync::Arc;

use bb_engine::hash;
use bb_engine::prelude::*;

use super::graph::{ERRAND, Flood, Graph, Node};
use crate::rules::World;

/// More than any way that a flood can find.
const FAR: u32 = 1 << 18;
/// The best order of the prizes is worked out if a flood for each set of them would have no more than
/// so many places in all. Otherwise the nearest comes first.
const TOUR_PLACES: u64 = 20_000_000;
/// The most places that are remembered, and the most tours.
const PLACES: u64 = 32_000_000;
const TOURS: usize = 500_000;

/// What has been worked out so far, by a hash of the question.
#[derive(Default)]
pub(crate) struct Cache {
    floods: HashMap<u64, Arc<Flood>>,
    tours: HashMap<u64, Arc<[u32]>>,
}

/// The floods of a level with its barriers as they are in one world.
pub(crate) struct Floods<'a> {
    pub graph: &'a Graph,
    pub world: &'a World,
    /// The state of the barriers.
    pub barriers: u64,
    pub cache: &'a mut Cache,
}

impl Floods<'_> {
    /// The ticks from each place to take these prizes and leave.
    pub(crate) fn through(&mut self, prizes: &[Rect]) -> Arc<Flood> {
        self.flood(hash::of(&(prizes, self.barriers)).0, |floods| {
            let graph = floods.graph;
            let plans_tour =
                (1..16).contains(&prizes.len()) && graph.places() << prizes.len() <= TOUR_PLACES;
            let by_legs = plans_tour && floods.legs_are_fewer(prizes);
            let errand = if prizes.is_empty() { 0 } else { ERRAND };
            let mut starts = Vec::new();
            for (at, &goal) in
                if prizes.is_empty() { &graph.exits } else { prizes }.iter().enumerate()
            {
                let onward: Option<Arc<[u32]>> = match () {
                    () if !plans_tour || (graph.is_late)() => None,
                    () if by_legs => Some(floods.tour(goal, &without(prizes, at))),
                    () => Some(floods.read(goal, &without(prizes, at))),
                };
                starts.extend(floods.nodes(goal).into_iter().enumerate().map(|(nth, node)| {
                    let ticks = onward.as_ref().map_or(u32::MAX, |onward| onward[nth]);
                    (ticks.min(far(prizes.len())).saturating_add(errand), node)
                }));
            }
            starts
        })
    }

    /// Whether a flood to each place of each prize is less work than one for each set of prizes.
    /// Both ways give the same ticks.
    fn legs_are_fewer(&self, prizes: &[Rect]) -> bool {
        let nodes = prizes.iter().flat_map(|&prize| self.nodes(prize));
        let unknown = nodes.filter(|&node| !self.cache.floods.contains_key(&self.leg_key(node)));
        unknown.count() + 2 < 1 << prizes.len()
    }

    /// What [`Self::through`] gives at each place of a box.
    fn read(&mut self, from: Rect, prizes: &[Rect]) -> Arc<[u32]> {
        let flood = self.through(prizes);
        self.nodes(from).iter().map(|node| flood[node.place as usize]).collect()
    }

    /// As [`Self::read`], but put together from legs, by the Held-Karp algorithm.
    fn tour(&mut self, from: Rect, prizes: &[Rect]) -> Arc<[u32]> {
        let key = hash::of(&(from, prizes, self.barriers)).0;
        if prizes.is_empty() {
            return self.read(from, prizes);
        } else if let Some(tour) = self.cache.tours.get(&key) {
            return tour.clone();
        }
        let (graph, starts) = (self.graph, self.nodes(from));
        let mut least = vec![u32::MAX; starts.len()];
        for (at, &next) in prizes.iter().enumerate().take_while(|_| !(graph.is_late)()) {
            let onward = self.tour(next, &without(prizes, at));
            for (end, ticks) in self.nodes(next).into_iter().zip(&*onward) {
                let leg = self.flood(self.leg_key(end), |_| vec![(0, end)]);
                let after = far(prizes.len()).min(*ticks) + ERRAND;
                for (least, start) in least.iter_mut().zip(&starts) {
                    *least = leg[start.place as usize].saturating_add(after).min(*least);
                }
            }
        }
        if self.cache.tours.len() >= TOURS {
            self.cache.tours.clear();
        }
        self.cache.tours.entry(key).or_insert(least.into()).clone()
    }

    /// A leg is the flood to one place.
    fn leg_key(&self, end: Node) -> u64 {
        hash::of(&("leg", end.place, self.barriers)).0
    }

    /// The flood that is known by `key`, which spreads from `starts`.
    fn flood(
        &mut self,
        key: u64,
        starts: impl FnOnce(&mut Self) -> Vec<(u32, Node)>,
    ) -> Arc<Flood> {
        if let Some(flood) = self.cache.floods.get(&key) {
            return flood.clone();
        }
        let flood = Arc::new(self.graph.spread(starts(self), self.world));
        if (self.cache.floods.len() as u64 + 1) * self.graph.places() > PLACES {
            self.cache.floods.clear();
        }
        self.cache.floods.insert(key, flood.clone());
        flood
    }

    fn nodes(&self, area: Rect) -> Vec<Node> {
        self.world.tiles.cells_in(area).flat_map(|cell| self.graph.nodes(cell)).collect()
    }
}

fn without(prizes: &[Rect], at: usize) -> Vec<Rect> {
    [&prizes[..at], &prizes[at + 1..]].concat()
}

/// What so many errands are taken to cost where a flood knows no way.
pub(crate) fn far(errands: usize) -> u32 {
    FAR.saturating_mul(errands as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elements::{door, key};
    use crate::level::Level;

    /// Keys on a floor, in the air, down a drop and shut in, with dirt and a second gravity.
    const SCATTERED: &str = "[legend]\nu = { kind = 'gravity', direction = 'up' }\n---
###################
#........k.....#k##
#..............####
#.@....k...u..D...#
####..#########...#
#k....%%..........#
###################";

    fn with_floods(sketch: &str, test: impl FnOnce(&mut Floods<'_>, &[Rect])) {
        let world = &Level::from_sketch(sketch, "a.txt".as_ref()).unwrap().world(0);
        let boxes = |kind| Vec::from_iter(world.find_all(kind).map(|id| world[id].rect()));
        let graph = &Graph::new(world, boxes(door::KIND.name), Arc::new(|| false));
        let mut floods = Floods { graph, world, barriers: 0, cache: &mut Cache::default() };
        test(&mut floods, &boxes(key::KIND.name));
    }

    #[test]
    fn legs_give_the_very_ticks_that_a_flood_for_each_set_of_prizes_does() {
        with_floods(SCATTERED, |floods, keys| {
            for at in 0..keys.len() {
                let rest = without(keys, at);
                *floods.cache = Cache::default();
                let flooded = floods.read(keys[at], &rest);
                assert!(floods.cache.tours.is_empty());
                assert_eq!(floods.tour(keys[at], &rest), flooded);
            }
        });
    }

    #[test]
    fn the_order_of_nine_keys_takes_a_flood_for_each_key_and_not_for_each_set() {
        with_floods("..............\n@kkkkkkkkk...D\n##############", |floods, keys| {
            floods.through(keys);
            assert_eq!(floods.cache.floods.len(), keys.len() + 2);
        });
    }
}
