//! What any deterministic game gets from cheap clones: rewind, recording, and a test of its determinism.

mod past;
mod rewind;
mod sync_test;
mod timeline;

pub use self::rewind::Rewind;
pub use self::sync_test::{Desync, sync_test};
pub use self::timeline::Timeline;
use crate::hash::{Part, StateHash};
use crate::input::TickInput;
use crate::intern::Name;
use crate::world::{Game, World};

/// All that decides how a game goes on: a [`World`], or a game's own type round one.
///
/// Equal states that are given equal input must stay equal.
///
/// ```
/// use bb_engine::hash::{self, StateHash};
/// use bb_engine::{Simulation, prelude::*};
///
/// #[derive(Clone)]
/// struct Race {
///     world: World<()>,
///     laps: u32,
/// }
///
/// impl Simulation for Race {
///     fn step(&mut self, input: TickInput) {
///         self.world.step(input);
///     }
///
///     fn state_hash(&self) -> StateHash {
///         hash::of(&(self.world.state_hash(), self.laps))
///     }
/// }
/// ```
pub trait Simulation: Clone {
    /// Runs one tick.
    fn step(&mut self, input: TickInput);

    /// A hash of all that can change play.
    fn state_hash(&self) -> StateHash;

    /// About how many bytes a clone takes, which is what a rewind's budget goes by.
    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    /// The state part by part, so that a [`sync_test`] can name the one at fault.
    fn parts(&self) -> Vec<Part> {
        Vec::new()
    }

    /// Changes all that is only seen, so that a [`sync_test`] can tell whether play reads it.
    fn scramble_looks(&mut self) {}
}

impl<G: Game> Simulation for World<G> {
    fn step(&mut self, input: TickInput) {
        self.step_with(&input);
    }

    fn state_hash(&self) -> StateHash {
        self.state_hash()
    }

    fn footprint(&self) -> usize {
        self.footprint()
    }

    fn parts(&self) -> Vec<Part> {
        self.parts()
    }

    fn scramble_looks(&mut self) {
        let (other, is_odd) = (Name::new("?"), self.tick().0 % 2 == 1);
        for id in Vec::from_iter(self.sprites().map(|(id, _)| id)) {
            let look = &mut self[id].look;
            (look.sheet, look.animation) = (other, other);
            look.age.0 = if is_odd { 0 } else { look.age.0.wrapping_add(1009) };
            (look.depth, look.visible, look.shadow) = (!look.depth, !look.visible, !look.shadow);
        }
    }
}
