//! A test that a game is deterministic, by rolling back each tick.

use std::fmt;

use super::Simulation;
use crate::hash::Part;
use crate::input::Replay;
use crate::time::Ticks;

/// Why a game would not replay, rewind or play over a network as it should.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub enum Desync {
    /// Its state holds a collection whose order differs from run to run.
    #[error(
        "at tick {}, {part} holds a `{collection}`{}, whose order differs from run to run; \
         use a `BTreeMap`, a `BTreeSet` or a `Vec`",
        tick.0,
        if field.is_empty() { String::new() } else { format!(" in `{field}`") }
    )]
    Unordered {
        /// When it was first seen.
        tick: Ticks,
        /// The part of the state.
        part: String,
        /// The fields that lead to it in that part.
        field: String,
        /// `HashMap` or `HashSet`.
        collection: &'static str,
    },
    /// The same tick went differently the second time.
    #[error(
        "tick {} went differently when it was rolled back and run again, first in {part}; play reads \
         something that is not in the state, such as a clock, a static, another source of chance, \
         what a closure shares or the order of a hash map",
        tick.0
    )]
    Rollback {
        /// The tick, counted from 1.
        tick: Ticks,
        /// The first part of the state that differs.
        part: String,
    },
    /// A tick went differently when only the sprites' looks did.
    #[error(
        "tick {} went differently with other looks, first in {part}; play reads a sprite's `Look`, \
         which is not in the hash, so keep that in a field of the behaviour",
        tick.0
    )]
    ReadsLook {
        /// The tick, counted from 1.
        tick: Ticks,
        /// The first part of the state that differs.
        part: String,
    },
}

/// A test that fails prints this.
impl fmt::Debug for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Plays a replay, and rolls back each tick to run it again: once as it was, and once with other
/// looks. All must give the same hash, and no state may hold a hash map.
///
/// ```
/// use bb_engine::{arcade::prelude::*, input::Replay, sync_test};
///
/// let world = World::from_text((), "@...\n####", |world, _, cell| {
///     Some(world.spawn(Sprite::standing("fox", cell, 10, 12), Jumper::default()))
/// })?;
/// sync_test(world, &Replay::random(&[LEFT, RIGHT, JUMP], Ticks(600), 1))?;
/// # Ok::<(), Failure>(())
/// ```
pub fn sync_test<S: Simulation>(mut state: S, replay: &Replay) -> Result<(), Desync> {
    check_order(Ticks::ZERO, state.parts())?;
    for (tick, input) in (1..).map(Ticks).zip(replay.inputs()) {
        let (mut again, mut disguised) = (state.clone(), state.clone());
        state.step(input);
        let (hash, parts) = (state.state_hash(), state.parts());
        check_order(tick, parts.clone())?;
        again.step(input);
        if again.state_hash() != hash {
            return Err(Desync::Rollback { tick, part: first_difference(parts, again.parts()) });
        }
        disguised.scramble_looks();
        disguised.step(input);
        if disguised.state_hash() != hash {
            let part = first_difference(parts, disguised.parts());
            return Err(Desync::ReadsLook { tick, part });
        }
    }
    Ok(())
}

fn check_order(tick: Ticks, parts: Vec<Part>) -> Result<(), Desync> {
    let found = parts.into_iter().find_map(|part| Some((part.unordered?, part.name)));
    found.map_or(Ok(()), |((field, collection), part)| {
        Err(Desync::Unordered { tick, part, field, collection })
    })
}

/// A part that only one side has, such as a sprite that only one spawned, is a difference too.
fn first_difference(ours: Vec<Part>, theirs: Vec<Part>) -> String {
    let is_ours = |part: &Part| ours.iter().any(|it| it.name == part.name);
    let differing = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
    differing.map_or("the state".into(), |(ours, theirs)| {
        if is_ours(theirs) { ours.name.clone() } else { theirs.name.clone() }
    })
}
