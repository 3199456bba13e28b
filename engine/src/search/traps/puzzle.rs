//! What a game tells the trap finder.

use serde::Serialize;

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
    /// Each key, switch or signal. Every spot is explored again for each of its values.
    pub flags: Vec<Flag>,
    /// What matters only to one who comes by it, such as each crate and each hole.
    pub things: Vec<Placed>,
    /// What runs out, such as air, in a few coarse steps. A place is explored again when he comes
    /// to it with more.
    pub reserve: u32,
}

/// A key, a switch or a signal, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    pub(super) key: u64,
    area: Option<Rect>,
}

impl Flag {
    /// One that may matter anywhere, such as `Flag::of(&("red key", true))`.
    pub fn of(name_and_value: &impl Serialize) -> Self {
        Self { key: hash::of(name_and_value).0, area: None }
    }

    /// Says that it matters only in some pixels, such as those of a lever and its gate. A way to win
    /// that keeps out of them is then taken to do for any of its values, which spares many searches.
    #[must_use]
    pub fn within(self, area: impl Into<Option<Rect>>) -> Self {
        Self { area: area.into(), ..self }
    }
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
    /// The spot with the flags that may matter anywhere, and with all of them.
    pub kin: u64,
    pub site: u64,
    /// The flags and the things.
    pub situation: u64,
    /// All of it.
    pub place: u64,
}

pub(super) fn pair(a: u64, b: u64) -> u64 {
    hash::of(&(a, b)).0
}

impl Keys {
    /// The keys under which it finds models, the closest first.
    pub(super) fn circles(self) -> impl Iterator<Item = u64> {
        std::iter::once(self.site).chain((self.kin != self.site).then_some(self.kin))
    }
}

/// Those that only one of two lists has. Both are sorted by their keys.
fn unshared<'a, T>(a: &'a [T], b: &'a [T], key: fn(&T) -> u64) -> impl Iterator<Item = &'a T> {
    let only = move |these: &'a [T], those: &'a [T]| {
        these.iter().filter(move |it| those.binary_search_by_key(&key(it), key).is_err())
    };
    only(a, b).chain(only(b, a))
}

impl Situation {
    pub(super) fn keys(&self, spot: u64) -> Keys {
        let add = |sum: u64, flag: &Flag| sum.wrapping_add(flag.key);
        let flags = self.flags.iter().fold(0, add);
        let kin = pair(spot, self.flags.iter().filter(|flag| flag.area.is_none()).fold(0, add));
        let things = self.things.iter().fold(0, |sum, thing| thing.key.wrapping_add(sum));
        let situation = pair(flags, things);
        Keys { spot, kin, site: pair(spot, flags), situation, place: pair(spot, situation) }
    }

    pub(super) fn sorted(mut self) -> Self {
        self.flags.sort_unstable_by_key(|flag| flag.key);
        self.things.sort_unstable_by_key(|thing| thing.key);
        self
    }

    /// Where the things are that only one of two sorted situations has.
    pub(super) fn moved<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        unshared(&self.things, &other.things, |thing| thing.key).map(|thing| thing.area)
    }

    /// As [`Self::moved`], and the areas of the flags that differ.
    pub(super) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        let flags = unshared(&self.flags, &other.flags, |flag| flag.key);
        self.moved(other).chain(flags.filter_map(|flag| flag.area))
    }
}
