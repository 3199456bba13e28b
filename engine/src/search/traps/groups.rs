//! Telling which doubted places are one and the same trap.

use hashbrown::{HashMap, HashSet};
use pathfinding::prelude::bfs_reach;

use super::atlas::{Atlas, Place, PlaceId, Verdict};
use super::puzzle::Flag;
use crate::geom::Rect;

/// Ways in that differ in their things are one trap if they are within this many tiles.
const ALIKE: i32 = 2;

/// What seems to be one trap.
#[derive(Default)]
pub(super) struct Group {
    /// The places by which it is entered, and those in it where a retry puts him. Oldest first.
    pub ways_in: Vec<PlaceId>,
    /// All its places.
    pub places: Vec<PlaceId>,
}

/// A way in, and what changed in the step to it.
struct WayIn<'a> {
    id: PlaceId,
    place: &'a Place,
    new_flags: Vec<Flag>,
    changed: Option<Rect>,
}

impl<'a> WayIn<'a> {
    fn at(id: PlaceId, atlas: &'a Atlas) -> Option<Self> {
        let (place, parent) = (&atlas[id], &atlas[atlas[id].parent]);
        let is_first = place.is_return || parent.is_safe() || parent.verdict == Verdict::Fatal;
        (place.is_wanted && place.verdict == Verdict::Doubted && is_first).then(|| {
            // What a retry sets back is no cause of anything.
            let now = &place.situation;
            let before = if place.is_return { now } else { &parent.situation };
            let new_flags = now.flags.iter().copied().filter(|flag| !before.flags.contains(flag));
            let changed = now.moved(before).reduce(Rect::union);
            Self { id, place, new_flags: new_flags.collect(), changed }
        })
    }

    /// Whether the step to it changed nothing but where he is.
    fn is_a_move(&self) -> bool {
        self.new_flags.is_empty() && self.changed.is_none()
    }

    /// Whether both are at one spot, come of the same deed, or differ only by things.
    fn is_like(&self, other: &Self, near: i32) -> bool {
        let (mine, its) = (self.place, other.place);
        let same_things = mine.situation.things == its.situation.things;
        mine.keys.spot == its.keys.spot
            || self.new_flags.iter().any(|flag| other.new_flags.contains(flag))
            || self.changed.zip(other.changed).is_some_and(|(a, b)| a.grown(near).overlaps(b))
            || (mine.at - its.at).abs().max_element() <= near && !same_things
    }
}

/// For the spot of each way in that is only a move, the spots that it leads to in any situation that
/// is not safe.
fn rooms(atlas: &Atlas, ways: &[WayIn<'_>]) -> HashMap<u64, HashSet<u64>> {
    let (mut onward, mut rooms) = (HashMap::<u64, HashSet<u64>>::new(), HashMap::new());
    for place in atlas.places.iter().filter(|place| place.verdict == Verdict::Doubted) {
        let targets = place.targets.iter().map(|&target| atlas[target].keys.spot);
        onward.entry(place.keys.spot).or_default().extend(targets);
    }
    for spot in ways.iter().filter(|way| way.is_a_move()).map(|way| way.place.keys.spot) {
        let next = |spot: &u64| onward.get(spot).into_iter().flatten().copied();
        rooms.entry(spot).or_insert_with(|| bfs_reach(spot, next).collect());
    }
    rooms
}

/// The groups, oldest first.
pub(super) fn groups(atlas: &Atlas, tile: i32) -> Vec<Group> {
    let ways = Vec::from_iter(atlas.ids().filter_map(|id| WayIn::at(id, atlas)));
    let rooms = rooms(atlas, &ways);
    let leads_to = |from: &WayIn<'_>, to: &WayIn<'_>| {
        from.is_a_move() && rooms[&from.place.keys.spot].contains(&to.place.keys.spot)
    };
    // For each way in, the oldest of its group.
    let mut oldest = Vec::from_iter(0..ways.len());
    let mut join = |a: usize, b: usize| {
        let (kept, gone) = (oldest[a].min(oldest[b]), oldest[a].max(oldest[b]));
        if kept != gone {
            oldest.iter_mut().filter(|it| **it == gone).for_each(|it| *it = kept);
        }
    };
    // For each place, the first way in that leads to it.
    let (mut owners, mut owned) = (HashMap::<PlaceId, usize>::new(), Vec::new());
    for (nth, way) in ways.iter().enumerate() {
        let mut stack = vec![way.id];
        while let Some(id) = stack.pop() {
            if let Some(&owner) = owners.get(&id) {
                join(nth, owner);
            } else {
                owners.insert(id, nth);
                owned.push((id, nth));
                stack.extend(&atlas[id].targets);
            }
        }
        for (other, earlier) in ways[..nth].iter().enumerate() {
            if way.is_like(earlier, ALIKE * tile)
                || leads_to(way, earlier) && leads_to(earlier, way)
            {
                join(nth, other);
            }
        }
        if let Some(&owner) = owners.get(&way.place.parent).filter(|_| way.place.is_return) {
            join(nth, owner);
        }
    }
    let mut groups = Vec::from_iter(ways.iter().map(|_| Group::default()));
    ways.iter().zip(&oldest).for_each(|(way, &group)| groups[group].ways_in.push(way.id));
    owned.into_iter().for_each(|(id, nth)| groups[oldest[nth]].places.push(id));
    groups.retain(|group| !group.ways_in.is_empty());
    groups
}
