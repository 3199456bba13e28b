//! Which state to go on from. While the guess leads nearer the goal it has every turn. The longer it
//! does not, the more widely effort is shared, so that no dead end takes it all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::archive::Novelty;
use super::groups::Groups;
use super::queue::Queue;
use super::sight::{Sight, join};
use super::tree::NodeId;
use crate::geom::IVec2;
use crate::hash;
use crate::random::Kiss;

/// The tedium of each queue. The first heads for the goal, and the last explores evenly whatever
/// the guess says.
const TEDIUM: [u64; 4] = [8, 32, 200, EVENLY];
const EVENLY: u64 = 1 << 32;
/// The tedium among arrangements: those near the goal come first.
const ARRANGEMENT_TEDIUM: u64 = 32;
/// The side of an area in pixels, and the tedium among areas. A dead end has many regions and few
/// areas, so their turns back out of it soonest.
const AREA: i32 = 64;
const AREA_TEDIUM: u64 = 16;
/// Who takes turns, each once so many tries in a row have come no nearer the goal.
const TURNS: [(u32, Turn); 9] = [
    (0, Turn::Queue(0)),
    (4, Turn::Areas),
    (8, Turn::Chapters),
    (8, Turn::Queue(1)),
    (16, Turn::Novelties),
    (32, Turn::Areas),
    (32, Turn::Queue(2)),
    (64, Turn::Arrangements),
    (128, Turn::Queue(3)),
];
/// A round has one more try for each so many that have come no nearer.
const STALLED_A_TRY: u32 = 32;
/// A region counts as tried so often for each twin that was found before it.
const TRIES_A_TWIN: u32 = 2;
/// Once a region has had this many tries, every other one is left to chance.
const TRIES_BEFORE_CHANCE: u32 = 2;

#[derive(Clone, Copy)]
enum Turn {
    Queue(usize),
    Areas,
    Chapters,
    /// The arrangements in which a thing first came to some place.
    Novelties,
    Arrangements,
}

/// How to go on from a state.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    /// Try each choice.
    Fan,
    /// Play at random, from this seed.
    Wander(u32),
    /// Hold the same buttons for as long as that moves something.
    Persist,
}

pub(super) struct Region {
    pub at: IVec2,
    nodes: Vec<NodeId>,
    /// Those that have not been fanned out from, each with its cost.
    fresh: BinaryHeap<Reverse<(Novelty, u32, NodeId)>>,
    /// Whether it began an arrangement, and what did so has yet to be carried on with.
    is_opening: bool,
}

pub(super) struct Frontier {
    pub regions: Vec<Region>,
    /// Of each region.
    tries: Vec<u32>,
    by_key: HashMap<u64, u32>,
    /// How many regions each site has.
    twins: HashMap<u64, u32>,
    /// Each change that has been seen, with its chapter.
    changes: HashSet<u64>,
    queues: [Queue; TEDIUM.len()],
    chapters: Groups,
    areas: Groups,
    novelties: Groups,
    arrangements: Groups,
    /// The place of the region that began each arrangement, by its key and by each of its regions.
    openings: HashMap<u64, u32>,
    arrangement_of: Vec<u32>,
    /// The least distance of any region, and the tries since that was found.
    nearest: u32,
    stalled: u32,
    turn: usize,
    random: Kiss,
}

impl Frontier {
    pub(crate) fn new() -> Self {
        Self {
            regions: Vec::new(),
            tries: Vec::new(),
            by_key: HashMap::new(),
            twins: HashMap::new(),
            changes: HashSet::new(),
            queues: TEDIUM.map(Queue::new),
            chapters: Groups::new(EVENLY),
            areas: Groups::new(AREA_TEDIUM),
            novelties: Groups::new(ARRANGEMENT_TEDIUM),
            arrangements: Groups::new(ARRANGEMENT_TEDIUM),
            openings: HashMap::new(),
            arrangement_of: Vec::new(),
            nearest: u32::MAX,
            stalled: 0,
            turn: 0,
            random: Kiss::new(0),
        }
    }

    /// How many tries are worth making before what they found is looked at.
    pub(crate) fn width(&self) -> u32 {
        1 + self.stalled / STALLED_A_TRY
    }

    /// How many arrangements have been seen.
    pub(crate) fn arrangements(&self) -> usize {
        self.arrangements.len()
    }

    /// `novelty` is `None` for a node that has been fanned out from already.
    pub(crate) fn add(&mut self, sight: &Sight, id: NodeId, cost: u32, novelty: Option<Novelty>) {
        let next = self.regions.len() as u32;
        let place = *self.by_key.entry(sight.region).or_insert(next);
        if place == next {
            self.open(sight, place);
        }
        let region = &mut self.regions[place as usize];
        region.nodes.push(id);
        region.fresh.extend(novelty.map(|novelty| Reverse((novelty, cost, id))));
    }

    fn open(&mut self, sight: &Sight, place: u32) {
        let &Sight { at, distance, chapter, arrangement, .. } = sight;
        let twins = self.twins.entry(sight.site).or_insert(0);
        let handicap = std::mem::replace(twins, *twins + 1) * TRIES_A_TWIN;
        let opening = *self.openings.entry(arrangement).or_insert(place);
        let is_first = !self.chapters.has(chapter);
        let is_novel = if opening == place {
            let is_new = |change: &&u64| self.changes.insert(join(chapter, **change));
            sight.changes.iter().filter(is_new).count() > 0 || is_first
        } else {
            self.novelties.has(arrangement)
        };

        self.queues.iter_mut().for_each(|queue| queue.add(place, distance, handicap));
        self.chapters.add(chapter, place, distance, handicap);
        let area = hash::of(&(chapter, at.div_euclid(IVec2::splat(AREA)))).0;
        self.areas.add(area, place, distance, handicap);
        self.arrangements.add(arrangement, place, distance, 0);
        if is_novel {
            self.novelties.add(arrangement, place, distance, 0);
        }
        let is_opening = opening == place && !is_first;
        self.regions.push(Region { at, nodes: Vec::new(), fresh: BinaryHeap::new(), is_opening });
        self.tries.push(0);
        self.arrangement_of.push(opening);
        if distance < self.nearest {
            (self.nearest, self.stalled) = (distance, 0);
        }
    }

    pub(crate) fn next(&mut self) -> (NodeId, Manner) {
        let (turn, place) = self.pick();
        self.stalled += 1;
        if matches!(turn, Turn::Novelties | Turn::Arrangements) {
            let opening = &mut self.regions[self.arrangement_of[place] as usize];
            if std::mem::take(&mut opening.is_opening) {
                return (opening.nodes[0], Manner::Persist);
            }
        }
        let (region, tries) = (&mut self.regions[place], &mut self.tries[place]);
        *tries += 1;
        let by_chance = *tries > TRIES_BEFORE_CHANCE && *tries % 2 == 1;
        match if by_chance { None } else { region.fresh.pop() } {
            Some(Reverse((_, _, id))) => (id, Manner::Fan),
            None => {
                let pick = self.random.range(0..region.nodes.len() as i32);
                (region.nodes[pick as usize], Manner::Wander(self.random.next_u32()))
            }
        }
    }

    /// Whose turn it is, and the place of its best region. Groups that tell nothing apart pass.
    fn pick(&mut self) -> (Turn, usize) {
        let has_moved = self.arrangements.len() > self.chapters.len();
        loop {
            self.turn = (self.turn + 1) % TURNS.len();
            let (joins_at, turn) = TURNS[self.turn];
            let place = match turn {
                _ if self.stalled < joins_at => None,
                Turn::Areas => self.areas.next(&self.tries),
                Turn::Queue(nth) => self.queues[nth].best(&self.tries),
                Turn::Chapters if self.chapters.len() > 1 => self.chapters.next(&self.tries),
                Turn::Novelties if has_moved => self.novelties.next(&self.tries),
                Turn::Arrangements if has_moved => self.arrangements.next(&self.tries),
                _ => None,
            };
            if let Some(place) = place {
                return (turn, place as usize);
            }
        }
    }
}
