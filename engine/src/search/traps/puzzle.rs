//! What a game tells the trap finder.

use crate::geom::Rect;
use crate::hash;
use crate::input::Buttons;
use crate::search::{Move, Puzzle, Standing};
use crate::time::Ticks;

/// How long each choice is held in a game that gives no moves of its own.
const STEP: Ticks = Ticks(16);

/// A [`Puzzle`] that can be searched for traps. Its `step` is `Lost` at a death.
pub trait TrapPuzzle<I: Move = Buttons>: Puzzle<I> {
    /// The side of a tile in pixels, by which the finder judges what is near.
    const TILE: i32;

    /// A hash of where the player is: his tile, say, and his gravity. The finder takes it that he can
    /// do the same from anywhere in one spot, so no wall may run through it.
    fn spot(&self, state: &Self::State) -> u64;

    /// Whether he has footing, and all that he set off has run its course. A move ends only there.
    fn is_steady(&self, _state: &Self::State) -> bool {
        true
    }

    /// All that he has changed which may open or shut a way.
    fn situation(&self, _state: &Self::State) -> Situation {
        Situation::default()
    }

    /// The moves to try from a spot, such as each kind of jump: inputs, and how long to hold each.
    /// The last is held on until he is steady. The finder adds random play of its own.
    fn moves(&self, state: &Self::State) -> Vec<Vec<(I, Ticks)>> {
        self.choices(state).into_iter().map(|held| vec![(held, STEP)]).collect()
    }

    /// The input that takes him back to his last checkpoint, if the level has any.
    fn retry(&self) -> Option<I> {
        None
    }

    /// A number that rises each time that a checkpoint is taken.
    fn saves(&self, _state: &Self::State) -> u32 {
        0
    }

    /// As `step`, where he will not go back, for a game in which taking a checkpoint is slow.
    fn step_without_saving(&self, state: &mut Self::State, held: I) -> Standing {
        self.step(state, held)
    }
}

/// What the player has changed in a level.
#[derive(Clone, Debug, Default)]
pub struct Situation {
    /// What may matter anywhere. Give a hash for each key, switch or signal together with its value.
    pub flags: Vec<u64>,
    /// What matters only to one who comes by it, such as each crate and each hole.
    pub things: Vec<Placed>,
    /// What runs out, such as air, in a few coarse steps. A place is explored again when he comes
    /// to it with more.
    pub reserve: u32,
}

/// A thing at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// A hash of what it is and where.
    pub key: u64,
    /// The room that it takes, in pixels.
    pub area: Rect,
    /// Within this many pixels of that, each spot is explored again for its sake.
    pub reach: i32,
}

/// The hashes by which a state is known.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    pub spot: u64,
    /// The spot with the flags.
    pub site: u64,
    /// The flags and the things.
    pub situation: u64,
    /// All of it.
    pub place: u64,
}

pub(super) fn pair(a: u64, b: u64) -> u64 {
    hash::of(&(a, b)).0
}

impl Situation {
    pub(super) fn keys(&self, spot: u64) -> Keys {
        let flags = self.flags.iter().fold(0, |sum, &flag| flag.wrapping_add(sum));
        let things = self.things.iter().fold(0, |sum, thing| thing.key.wrapping_add(sum));
        let situation = pair(flags, things);
        Keys { spot, site: pair(spot, flags), situation, place: pair(spot, situation) }
    }

    pub(super) fn sorted(mut self) -> Self {
        self.things.sort_unstable_by_key(|thing| thing.key);
        self
    }

    /// Where the things are that only one of two sorted situations has.
    pub(super) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> + 'a {
        let only = |these: &'a Self, those: &'a Self| {
            let lacks = |thing: &&Placed| {
                those.things.binary_search_by_key(&thing.key, |it| it.key).is_err()
            };
            these.things.iter().filter(lacks).map(|thing| thing.area)
        };
        only(self, other).chain(only(other, self))
    }
}
