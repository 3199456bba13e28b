//! What the finder has to say.

use hashbrown::{HashMap, HashSet};

use super::atlas::{PlaceId, START, Verdict};
use super::escape::Aim;
use super::explore::NOWHERE;
use super::groups::Group;
use super::puzzle::TrapPuzzle;
use super::{Job, TrapFinder};
use crate::geom::IVec2;
use crate::input::Replay;
use crate::search::tree::{NodeId, ROOT};
use crate::search::{Move, replay_of};
use crate::time::Ticks;

/// What going back does for one who is trapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A retry gets him out.
    Retry,
    /// A retry does not, since a checkpoint holds the trap.
    Held,
    /// A checkpoint puts him back where he can neither win nor stay alive.
    Deadly,
    /// No win was found from the very start.
    Start,
}

/// A state from which a hard search found no win.
#[derive(Clone, Debug)]
pub struct Trap {
    /// What a retry does there.
    pub sort: Sort,
    /// The inputs from the start into it.
    pub replay: Replay,
    /// The part of the replay that shut the way. At its start a win could still be had.
    pub step: std::ops::Range<Ticks>,
}

/// What is known of a tile that the player came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    /// Only that he came there, perhaps on his way to a death.
    Reached,
    /// He can win from it.
    Safe,
    /// It is in a trap.
    Trapped,
    /// It is one or the other, by what he has done before.
    Mixed,
}

/// How far a [`TrapFinder`] has come. A place is a spot in one situation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The ticks that it has played. This is the same on every machine, so it can be a budget.
    pub ticks: u64,
    /// The places that it has set out to judge.
    pub places: usize,
    /// Those of them that it has judged.
    pub judged: usize,
    /// Further places that it left alone, since all that is in them was seen in others.
    pub passed_over: usize,
    /// The traps that it has found.
    pub traps: usize,
    /// The pixel from which it is searching hard for a way out, if it is.
    pub suspect: Option<IVec2>,
    /// Whether it has found a win from the start.
    pub has_won: bool,
    /// Whether it has come to its end, and was not cut short for want of time or memory.
    pub is_done: bool,
}

/// A trap, as the finder keeps it.
pub(super) struct Found {
    sort: Sort,
    node: NodeId,
    places: Vec<PlaceId>,
}

impl<P: TrapPuzzle<I>, I: Move> TrapFinder<P, I> {
    /// How far it has come.
    pub fn coverage(&self) -> Coverage {
        let atlas = &self.atlas;
        let suspect = match &self.job {
            Some(Job::Search { place, escape, .. }) if matches!(escape.aim, Aim::Hard(_)) => {
                Some(atlas[*place].at).filter(|_| *place != START)
            }
            _ => None,
        };
        Coverage {
            suspect,
            ticks: self.ticks,
            places: atlas.wanted,
            judged: atlas.wanted - atlas.open,
            passed_over: atlas.unknown - atlas.open,
            traps: self.found.len(),
            has_won: atlas[START].is_safe(),
            is_done: self.is_done,
        }
    }

    /// Each trap that it has found so far, once.
    pub fn traps(&self) -> Vec<Trap> {
        let trap = |found: &Found| Trap {
            sort: found.sort,
            replay: replay_of(&self.tree.path(found.node)),
            step: self.fatal_step(found.node),
        };
        self.found.iter().map(trap).collect()
    }

    /// Each tile that he came to, as its column and row, in no order.
    pub fn shades(&self) -> impl Iterator<Item = (IVec2, Shade)> + use<P, I> {
        let trapped = HashSet::<PlaceId>::from_iter(
            self.found.iter().flat_map(|found| found.places.iter().copied()),
        );
        let shade = |id: PlaceId| match () {
            () if id == NOWHERE => Shade::Reached,
            () if self.atlas[id].is_safe() => Shade::Safe,
            () if trapped.contains(&id) => Shade::Trapped,
            () => Shade::Reached,
        };
        // Where he only passes through, it is enough that one way leads on.
        let mut tiles = HashMap::<IVec2, Shade>::new();
        for &(tile, to) in &self.trodden {
            let known = tiles.entry(tile).or_insert(Shade::Reached);
            if *known != Shade::Safe && shade(to) != Shade::Reached {
                *known = shade(to);
            }
        }
        for &id in &trapped {
            if shade(id) == Shade::Trapped {
                let tile = self.atlas[id].at.div_euclid(IVec2::splat(P::TILE));
                let known = tiles.entry(tile).or_insert(Shade::Trapped);
                let is_both = matches!(known, Shade::Safe | Shade::Mixed);
                *known = if is_both { Shade::Mixed } else { Shade::Trapped };
            }
        }
        tiles.into_iter()
    }

    /// The trap that a group is, once that is certain.
    pub(super) fn found_in(&self, group: &Group) -> Option<Found> {
        let place = self.witness(group)?;
        let finding = self.findings[&place];
        let back = if self.atlas[place].is_return { Some(place) } else { finding.retry };
        let sort = match back.filter(|&back| !self.atlas[back].is_safe()) {
            None => Sort::Retry,
            Some(back) if self.atlas[back].verdict == Verdict::Unknown => return None,
            Some(back) if self.findings.get(&back).is_some_and(|it| !it.lives_on) => Sort::Deadly,
            Some(_) => Sort::Held,
        };
        Some(Found { sort, node: finding.node, places: group.places.clone() })
    }

    pub(super) fn lost_from_the_start(&self) -> Found {
        Found { sort: Sort::Start, node: ROOT, places: self.atlas.ids().collect() }
    }

    /// From the last safe place on the way to a node, to the place after that.
    fn fatal_step(&self, mut id: NodeId) -> std::ops::Range<Ticks> {
        let mut ticks: u32 = self.tree.path(id).iter().map(|hold| hold.ticks).sum();
        let mut end = ticks;
        while id != ROOT {
            let node = self.tree.node(id);
            if node.region != NOWHERE {
                if self.atlas[node.region].is_safe() {
                    break;
                }
                end = ticks;
            }
            (id, ticks) = (node.parent, ticks - node.hold.ticks);
        }
        Ticks(ticks)..Ticks(end)
    }
}
