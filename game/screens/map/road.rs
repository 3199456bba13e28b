//! Where a pack's levels lie on the map, and the road between them. It follows from their order alone.

use std::f32::consts::PI;

use bb_engine::prelude::*;

use crate::level::Pack;

/// Where the road sets out, below the Falls.
const START: IVec2 = ivec2(132, 172);
/// From one main level to the next, and how much further it is to another world, in pixels.
const STRIDE: i32 = 88;
const STRAIT: i32 = 84;
/// How far south the main levels lie, by turns, and the side levels.
const SOUTH: [i32; 7] = [176, 160, 180, 164, 178, 156, 170];
const SIDE_SOUTH: i32 = 96;
/// How much of the map lies beyond the last level.
const MARGIN: i32 = 130;
/// The road is a string of steps about this many pixels apart.
const STEP: f32 = 2.0;

/// A level's place on the map.
#[derive(Clone, Copy, Default)]
pub(super) struct Stop {
    /// At sea level.
    pub at: IVec2,
    /// The step of the road that it is on.
    pub step: usize,
    /// For a side level, the main levels that it lies between.
    pub between: Option<[usize; 2]>,
}

/// A point of the road.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// At sea level.
    pub at: IVec2,
    /// The next step toward the Falls, which is always an earlier one.
    before: usize,
    /// The levels that it leads from and to, and the share of the way that is done.
    pub leg: [usize; 2],
    pub share: f32,
}

pub(super) struct Road {
    /// By their places in the pack.
    pub stops: Vec<Stop>,
    pub steps: Vec<Step>,
    pub width: i32,
}

impl Road {
    pub(super) fn of(pack: &Pack) -> Self {
        let mains = Vec::from_iter(pack.main_levels());
        let first = Step { at: START, before: 0, leg: [mains[0]; 2], share: 0.0 };
        let stops = vec![Stop::default(); pack.levels.len()];
        let mut road = Self { stops, steps: vec![first], width: 0 };
        let (mut x, mut from) = (START.x + STRIDE / 4, mains[0]);
        for (&place, south) in mains.iter().zip(SOUTH.into_iter().cycle()) {
            let crosses = place != from && pack.levels[place].world.is_some();
            x += STRIDE + if crosses { STRAIT } else { 0 };
            road.lay(road.steps.len() - 1, [from, place], ivec2(x, south), ivec2(0, 7));
            from = place;
        }
        road.width = x + MARGIN;

        // A side level forks off where it is listed.
        for place in (0..pack.levels.len()).filter(|&place| pack.levels[place].is_side()) {
            let next = mains.partition_point(|&main| main < place);
            let between = [mains[next - 1], mains[next.min(mains.len() - 1)]];
            let fork = between.map(|main| road.stops[main].step).into_iter().sum::<usize>() / 2;
            let end = ivec2(road.steps[fork].at.x, SIDE_SOUTH);
            road.lay(fork, [between[0], place], end, ivec2(-4, 0));
            road.stops[place].between = Some(between);
        }
        road
    }

    /// Adds the steps from one that is laid to a level's stop, by a way that bows to one side.
    fn lay(&mut self, mut before: usize, leg: [usize; 2], end: IVec2, bow: IVec2) {
        let start = self.steps[before].at.as_vec2();
        let way = end.as_vec2() - start;
        let count = (way.length() / STEP).ceil() as usize;
        for share in (1..=count).map(|step| step as f32 / count as f32) {
            let south = if way.x == 0.0 { share } else { Ease::SineInOut.at(share) };
            let at = start + way * vec2(share, south) + bow.as_vec2() * libm::sinf(share * PI);
            self.steps.push(Step { at: at.round().as_ivec2(), before, leg, share });
            before = self.steps.len() - 1;
        }
        self.stops[leg[1]] = Stop { at: end, step: before, between: None };
    }

    /// The steps after one that lead to another, the last of them first.
    pub(super) fn route(&self, mut from: usize, mut to: usize) -> Vec<usize> {
        let (mut back, mut on) = (Vec::new(), Vec::new());
        while from != to {
            if from > to {
                from = self.steps[from].before;
                back.push(from);
            } else {
                on.push(to);
                to = self.steps[to].before;
            }
        }
        on.extend(back.into_iter().rev());
        on
    }

    /// The level that lies that way from one.
    pub(super) fn beside(&self, place: usize, way: Dir) -> Option<usize> {
        let places = 0..self.stops.len();
        let is_main = |&other: &usize| self.stops[other].between.is_none();
        let forks_at = |end| {
            places.clone().find(|&it| self.stops[it].between.is_some_and(|it| it[end] == place))
        };
        match (self.stops[place].between, way) {
            (Some([west, _]), Dir::Left | Dir::Down) => Some(west),
            (Some([_, east]), Dir::Right) => Some(east),
            (None, Dir::Left) => (0..place).rfind(is_main),
            (None, Dir::Right) => (place + 1..places.end).find(is_main),
            (None, Dir::Up) => forks_at(0).or_else(|| forks_at(1)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bb_engine::files::Memory;

    use super::*;
    use crate::level::campaign;

    /// Of a pack whose levels have these prices.
    fn road(prices: &[u32]) -> Road {
        let names = Vec::from_iter((0..prices.len()).map(|place| format!("{place}.txt")));
        let tables = prices.iter().enumerate().filter(|(_, gems)| **gems > 0);
        let tables = tables.map(|(place, gems)| format!("[level.{place}]\ngems = {gems}\n"));
        let manifest = format!("levels = {names:?}\n{}", String::from_iter(tables));
        let files = names.iter().fold(Memory::default(), |files, name| files.with(name, "@D"));
        Road::of(&Pack::open(Arc::new(files.with("pack.toml", manifest)), "".as_ref()).unwrap())
    }

    #[test]
    fn a_side_level_forks_off_where_it_is_listed_whatever_its_price() {
        let road = road(&[0, 99, 0, 0, 0, 1, 0, 5]);
        let gaps = [1, 5, 7].map(|side| road.stops[side].between);
        assert_eq!(gaps, [[0, 2], [4, 6], [6, 6]].map(Some));
        let up = [0, 2, 3, 4, 6].map(|main| road.beside(main, Dir::Up));
        assert_eq!(up, [Some(1), Some(1), None, Some(5), Some(7)]);
    }

    #[test]
    fn each_side_level_of_the_campaign_has_its_own_fork_and_enough_gems_before_it() {
        let (pack, mut gems) = (campaign::pack(), 0);
        for (place, level) in pack.levels.iter().enumerate() {
            if level.is_side() {
                assert!(!pack.levels[place - 1].is_side(), "{:?} shares a fork", level.file);
                assert!(level.needs_gems <= gems, "only {gems} gems lie before {:?}", level.file);
            } else {
                gems += campaign::label(place).gems;
            }
        }
    }

    #[test]
    fn the_route_between_any_two_levels_keeps_to_the_road_and_ends_there() {
        let road = road(&[0, 0, 3, 0, 0, 0, 9]);
        for (from, to) in road.stops.iter().flat_map(|a| road.stops.iter().map(move |b| (a, b))) {
            let mut at = from.at;
            for step in road.route(from.step, to.step).into_iter().rev() {
                assert!(at.distance_squared(road.steps[step].at) <= 13);
                at = road.steps[step].at;
            }
            assert_eq!(at, to.at);
        }
    }
}
