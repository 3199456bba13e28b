//! An arcade's world as two machines run it, with the waits that a question and an ending make.
//!
//! At one machine a scene holds the world. Over a network both must hold it at the very same tick and
//! let it go at the very same tick, so the hold is part of the state and a reply is part of the input.

use std::rc::Rc;

use serde::Serialize;

use super::Effect;
use super::any_world::AnyWorld;
use crate::hash::{self, StateHash};
use crate::input::{InputValue, TickInput};
use crate::simulation::Simulation;

/// The value that lifts a hold. The world never sees it.
pub(super) const REPLY: InputValue = InputValue(u8::MAX);

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) enum Hold {
    /// Until either player chooses one of so many answers.
    Question(InputValue, usize),
    /// Until both want another round.
    Ending([bool; 2]),
}

#[derive(Clone)]
pub(super) struct Shared {
    pub world: AnyWorld,
    pub hold: Option<Hold>,
    /// How many holds there have been. A reply names its own, so that a late one lifts no other.
    pub holds: u16,
    /// What the world was given in the last tick, unless it was held.
    pub given: Option<TickInput>,
    /// The next round's first world, from when this machine's player has asked for it.
    pub next: Option<Rc<AnyWorld>>,
}

/// The number of a [`REPLY`] that makes a choice in a hold.
pub(super) fn reply(hold: u16, choice: i32) -> i32 {
    i32::from(hold) << 16 | choice
}

impl Shared {
    pub(crate) fn new(world: AnyWorld) -> Self {
        Self { world, hold: None, holds: 0, given: None, next: None }
    }

    /// What the world emitted in the last tick.
    pub(crate) fn effects(&self) -> &[Effect] {
        if self.given.is_some() { self.world.events() } else { &[] }
    }

    fn hold_for_effects(&self) -> Option<Hold> {
        if self.effects().iter().any(|it| matches!(it, Effect::Win(_) | Effect::Lose(_))) {
            return Some(Hold::Ending([false; 2]));
        }
        self.effects().iter().find_map(|effect| match *effect {
            Effect::Ask(value, _, answers @ [_, ..]) => Some(Hold::Question(value, answers.len())),
            _ => None,
        })
    }
}

impl Simulation for Shared {
    fn step(&mut self, mut input: TickInput) {
        let choices = [0, 1].map(|player| {
            let (_, number) = input.players[player].as_mut()?.value.take_if(|it| it.0 == REPLY)?;
            ((number >> 16) as u16 == self.holds).then_some(number as u16)
        });
        self.given = None;
        match &mut self.hold {
            None => {}
            Some(Hold::Question(value, answers)) => {
                let mut choices = choices.into_iter().flatten();
                let Some(choice) = choices.find(|&it| usize::from(it) < *answers) else { return };
                input.players[0].get_or_insert_default().value = Some((*value, choice.into()));
            }
            Some(Hold::Ending(ready)) => {
                *ready = [0, 1].map(|player| ready[player] || choices[player].is_some());
                if let Some(next) = self.next.take_if(|_| *ready == [true; 2]) {
                    (self.world, self.hold) = (Rc::unwrap_or_clone(next), None);
                }
                return;
            }
        }
        self.world.step(input);
        self.given = Some(input);
        self.hold = self.hold_for_effects();
        self.holds = self.holds.wrapping_add(self.hold.is_some().into());
    }

    fn state_hash(&self) -> StateHash {
        hash::of(&(self.world.state_hash(), self.hold, self.holds))
    }
}
