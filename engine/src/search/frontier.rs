//! Which state to go on from. Effort is shared between regions, so that no dead end takes it all.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::chapters::Chapters;
use super::puzzle::Survey;
use super::tree::NodeId;
use crate::geom::IVec2;
use crate::random::Kiss;

/// The queues take turns. In each, a try from a region makes it seem this many ticks further from
/// the goal. So the first heads for the goal, and the last explores evenly whatever the guess says.
const TEDIUM: [u64; 4] = [8, 32, 200, 1 << 32];
/// After the queues the chapters have a turn, and rank their regions as this queue does.
const CHAPTERS_QUEUE: usize = 1;
/// Once a region has had this many tries, every other one is left to chance.
const TRIES_BEFORE_CHANCE: u32 = 2;

/// What was new in a state. The lesser is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    Pose,
    Scene,
}

/// How to go on from a state.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    /// Try each choice.
    Fan,
    /// Play at random, from this seed.
    Wander(u32),
}

pub(super) struct Region {
    pub key: u64,
    pub at: IVec2,
    pub distance: u32,
    chapter: u32,
    tries: u32,
    nodes: Vec<NodeId>,
    /// Those that have not been fanned out from, each with its cost.
    fresh: BinaryHeap<Reverse<(Novelty, u32, NodeId)>>,
    /// The cost of the last node that was the best of `fresh`.
    cost: u32,
    /// Where it stands in the queues.
    scores: [u64; TEDIUM.len()],
}

pub(super) struct Frontier {
    pub regions: Vec<Region>,
    by_key: hashbrown::HashMap<u64, u32>,
    queues: [BTreeSet<(u64, u32)>; TEDIUM.len()],
    chapters: Chapters,
    /// How much of the cost so far counts beside the distance to go, in percent.
    thrift: u64,
    turn: usize,
    random: Kiss,
}

impl Frontier {
    pub(crate) fn new(thrift: u64) -> Self {
        Self {
            regions: Vec::new(),
            by_key: hashbrown::HashMap::new(),
            queues: Default::default(),
            chapters: Chapters::default(),
            thrift,
            turn: 0,
            random: Kiss::new(0),
        }
    }

    /// The place in `regions` of a state's region. A new one is not tried until it has a node.
    pub(crate) fn region_of(&mut self, survey: &Survey, at: IVec2) -> u32 {
        *self.by_key.entry(survey.region).or_insert_with(|| {
            self.regions.push(Region {
                key: survey.region,
                at,
                distance: survey.distance,
                chapter: self.chapters.number_of(survey.chapter),
                tries: 0,
                nodes: Vec::new(),
                fresh: BinaryHeap::new(),
                cost: 0,
                scores: [u64::MAX; TEDIUM.len()],
            });
            self.regions.len() as u32 - 1
        })
    }

    /// `novelty` is `None` for a node that has been fanned out from already.
    pub(crate) fn add(&mut self, place: u32, id: NodeId, cost: u32, novelty: Option<Novelty>) {
        let region = &mut self.regions[place as usize];
        if region.nodes.is_empty() {
            region.cost = cost;
            self.chapters.reach(region.chapter, region.distance);
        }
        region.nodes.push(id);
        region.fresh.extend(novelty.map(|novelty| Reverse((novelty, cost, id))));
        self.requeue(place);
    }

    pub(crate) fn next(&mut self) -> (NodeId, Manner) {
        self.turn = (self.turn + 1) % (TEDIUM.len() + 1);
        let place = match self.queues.get(self.turn) {
            Some(queue) => queue.first().map(|&(_, place)| place),
            None => self.chapters.next(),
        };
        let place = place.expect("the start's region never leaves");
        let region = &mut self.regions[place as usize];
        region.tries += 1;
        let by_chance = region.tries > TRIES_BEFORE_CHANCE && region.tries % 2 == 1;
        let next = match if by_chance { None } else { region.fresh.pop() } {
            Some(Reverse((_, _, id))) => (id, Manner::Fan),
            None => {
                let pick = self.random.range(0..region.nodes.len() as i32);
                (region.nodes[pick as usize], Manner::Wander(self.random.next_u32()))
            }
        };
        self.requeue(place);
        next
    }

    fn requeue(&mut self, place: u32) {
        let region = &mut self.regions[place as usize];
        region.cost = region.fresh.peek().map_or(region.cost, |Reverse(best)| best.1);
        let promise = u64::from(region.distance) + u64::from(region.cost) * self.thrift / 100;
        let before = region.scores[CHAPTERS_QUEUE];
        for ((queue, score), tedium) in self.queues.iter_mut().zip(&mut region.scores).zip(TEDIUM) {
            let now = promise + tedium * u64::from(region.tries);
            if now != *score {
                queue.remove(&(std::mem::replace(score, now), place));
                queue.insert((now, place));
            }
        }
        self.chapters.rescore(region.chapter, place, before, region.scores[CHAPTERS_QUEUE]);
    }
}
