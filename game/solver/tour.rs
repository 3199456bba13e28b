//! The order in which to take the prizes, and the ticks from each to the end by way of the rest.
//!
//! It takes one flood for each prize. The order is built by cheapest insertion, and then each prize is
//! moved to a better place for as long as there is one.

use bb_engine::prelude::*;

use super::flood::{ERRAND, FAR, Flood, Starts};
use super::graph::{Graph, Node};
use crate::rules::World;

/// With more prizes than this, or more places in all their floods, the nearest comes first.
const PRIZES: usize = 64;
const PLACES: usize = 12_000_000;

pub(crate) struct Tour {
    /// In the order of the tour.
    pub prizes: Vec<SpriteId>,
    /// The places of each, and last those of the exits.
    stops: Vec<Vec<Node>>,
    /// To each stop, from each place of each prize. It is empty if the nearest comes first.
    legs: Vec<Vec<Vec<u32>>>,
}

impl Tour {
    /// `flood` floods the level as it starts.
    pub(crate) fn new(
        graph: &Graph,
        start: &World,
        prizes: Vec<SpriteId>,
        exits: &[SpriteId],
        flood: impl Fn(Starts) -> Flood,
    ) -> Self {
        let nodes = |id: &SpriteId| graph.nodes_in(&start.tiles, start[*id].rect());
        let mut stops = Vec::from_iter(prizes.iter().map(nodes));
        stops.push(exits.iter().flat_map(nodes).collect());
        let count = prizes.len();
        if count == 0 || count > PRIZES || count * graph.places() > PLACES {
            return Self { prizes, stops, legs: Vec::new() };
        }

        let hero = nodes(&start.state.hero);
        let legs = Vec::from_iter(stops.iter().enumerate().map(|(to, stop)| {
            let is_needed = (count > 1 || to == count) && !(graph.is_late)();
            let flood = is_needed.then(|| flood(stop.iter().map(|&node| (0, node)).collect()));
            let ticks =
                |node: &Node| flood.as_ref().map_or(FAR, |it| it[graph.place(*node)].min(FAR));
            let froms = stops[..count].iter().chain([&hero]);
            Vec::from_iter(froms.map(|from| Vec::from_iter(from.iter().map(ticks))))
        }));
        let least =
            Vec::from_iter(legs.iter().map(|to| Vec::from_iter(to.iter().map(|it| least(it)))));
        let mut order = order(count, |from, to| least[to][from]);
        let prizes = order.iter().map(|&at| prizes[at]).collect();
        let froms =
            |to: usize| Vec::from_iter(order[..count].iter().map(|&at| legs[to][at].clone()));
        let legs = order.iter().copied().chain([count]).map(froms).collect();
        order.push(count);
        Self { prizes, stops: order.iter().map(|&at| stops[at].clone()).collect(), legs }
    }

    /// Where a flood begins while these prizes are left, which are places in `prizes`, in order. Any
    /// of them may be taken first, and the rest follow the tour.
    pub(crate) fn starts(&self, left: &[usize]) -> Starts {
        let exit = self.prizes.len();
        if left.is_empty() {
            return self.stops[exit].iter().map(|&node| (0, node)).collect();
        } else if self.legs.is_empty() {
            let ticks = FAR.saturating_mul(left.len() as u32);
            return left
                .iter()
                .flat_map(|&at| &self.stops[at])
                .map(|&node| (ticks, node))
                .collect();
        }
        let mut starts = Starts::new();
        for &first in left {
            let rest = Vec::from_iter(left.iter().copied().filter(|&at| at != first).chain([exit]));
            let onward: u32 = rest.windows(2).map(|leg| least(&self.legs[leg[1]][leg[0]])).sum();
            let ticks = self.legs[rest[0]][first].iter();
            let ticks = ticks.map(|leg| leg + onward + ERRAND * left.len() as u32);
            starts.extend(ticks.zip(self.stops[first].iter().copied()));
        }
        starts
    }
}

fn least(leg: &[u32]) -> u32 {
    leg.iter().copied().min().unwrap_or(FAR)
}

/// A short way through the stops below `count`. To `ticks`, that number is the start when it is
/// left, and the end when it is come to.
fn order(count: usize, ticks: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    let detour = |order: &[usize], at: usize, stop: usize| {
        let before = at.checked_sub(1).map_or(count, |at| order[at]);
        let after = order.get(at).copied().unwrap_or(count);
        i64::from(ticks(before, stop) + ticks(stop, after)) - i64::from(ticks(before, after))
    };
    let cheapest = |order: &[usize], stop| {
        (0..=order.len()).min_by_key(|&at| detour(order, at, stop)).unwrap_or(0)
    };
    let mut order = Vec::new();
    for stop in 0..count {
        order.insert(cheapest(&order, stop), stop);
    }
    for _ in 0..count {
        let mut has_gained = false;
        for stop in 0..count {
            let was = order.iter().position(|&it| it == stop).unwrap_or(0);
            order.remove(was);
            let best = cheapest(&order, stop);
            let gains = detour(&order, best, stop) < detour(&order, was, stop);
            order.insert(if gains { best } else { was }, stop);
            has_gained |= gains;
        }
        if !has_gained {
            break;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_behind_a_one_way_drop_come_last_though_they_are_nearer() {
        // Each is a place along a floor, and whether it is below the drop.
        let stops = [(2_u32, true), (40, false), (9, true), (20, false)];
        let ticks = |from: usize, to: usize| {
            let (from, to) =
                (stops.get(from).unwrap_or(&(0, false)), stops.get(to).unwrap_or(&(0, true)));
            if from.1 && !to.1 { FAR } else { from.0.abs_diff(to.0) }
        };
        let order = order(stops.len(), ticks);
        assert_eq!(order[2..], [2, 0]);
    }
}
