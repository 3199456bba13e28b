//! The coarse states that have been seen, and the ways that were found from region to region.

use hashbrown::{HashMap, HashSet};
use pathfinding::prelude::dijkstra_all;

use super::frontier::Novelty;
use super::puzzle::Survey;

/// Stands for the region of every state that is won.
pub(super) const GOAL: u32 = u32::MAX;
/// A state that was seen before is tried again if it now costs this many ticks less.
const SAVING: u32 = 4;

#[derive(Default)]
pub(super) struct Archive {
    /// The least cost at which each pose was seen.
    poses: HashMap<u64, u32>,
    scenes: HashSet<u64>,
    /// The fewest ticks seen from one region to another.
    links: HashMap<(u32, u32), u32>,
    /// Whether a cheaper way to a state is as good as a new state.
    pub thrifty: bool,
}

impl Archive {
    pub(crate) fn novelty(&self, survey: &Survey, cost: u32) -> Option<Novelty> {
        match self.poses.get(&survey.pose_key()) {
            None => Some(Novelty::Pose),
            Some(&least) if self.thrifty && cost + SAVING <= least => Some(Novelty::Pose),
            Some(_) => (!self.scenes.contains(&survey.scene_key())).then_some(Novelty::Scene),
        }
    }

    pub(crate) fn note(&mut self, survey: &Survey, cost: u32) {
        let least = self.poses.entry(survey.pose_key()).or_insert(cost);
        *least = cost.min(*least);
        self.scenes.insert(survey.scene_key());
    }

    pub(crate) fn link(&mut self, from: u32, to: u32, ticks: u32) {
        if from != to {
            let least = self.links.entry((from, to)).or_insert(ticks);
            *least = ticks.min(*least);
        }
    }

    pub(crate) fn links(&self) -> usize {
        self.links.len()
    }

    /// The ticks to the goal from each region that has a known way to it, in no order.
    pub(crate) fn ticks_to_goal(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut leading_to = HashMap::<u32, Vec<(u32, u32)>>::new();
        for (&(from, to), &ticks) in &self.links {
            leading_to.entry(to).or_default().push((from, ticks));
        }
        let reached = dijkstra_all(&GOAL, |to| leading_to.remove(to).unwrap_or_default());
        reached.into_iter().map(|(region, (_, ticks))| (region, ticks))
    }
}
