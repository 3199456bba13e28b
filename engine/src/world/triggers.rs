//! Closures that a sprite runs after a time, or when something comes true.

use std::sync::Arc;

use serde::Serialize;

use super::extras::{Action, Condition, Extras, Trigger};
use super::sprite::NEVER;
use super::{Game, SpriteId, World};
use crate::memory::make_room;
use crate::time::Ticks;

/// A handle with which to cancel a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TriggerId {
    owner: SpriteId,
    serial: u64,
}

/// A trigger fires just before its sprite's update, and dies with its sprite.
impl<G: Game> World<G> {
    /// Runs `action` once, after a delay of at least one tick.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let spark = world.spawn(Sprite::new("spark", Rect::new(0, 0, 2, 2)), ());
    /// world.after(spark, Ticks(2), |me, world| _ = world.kill(me));
    /// world.step(Buttons::NONE);
    /// assert!(world.is_alive(spark));
    /// world.step(Buttons::NONE);
    /// assert!(!world.is_alive(spark));
    /// ```
    pub fn after(
        &mut self,
        id: SpriteId,
        delay: Ticks,
        action: impl Fn(SpriteId, &mut Self) + Send + Sync + 'static,
    ) -> TriggerId {
        self.add_trigger(id, delay, None, None, Arc::new(action))
    }

    /// Runs `action` each time that `period` has passed.
    pub fn every(
        &mut self,
        id: SpriteId,
        period: Ticks,
        action: impl Fn(SpriteId, &mut Self) + Send + Sync + 'static,
    ) -> TriggerId {
        self.add_trigger(id, period, Some(period), None, Arc::new(action))
    }

    /// Runs `action` once, in the first tick after this one in which `condition` holds.
    pub fn when(
        &mut self,
        id: SpriteId,
        condition: impl Fn(SpriteId, &Self) -> bool + Send + Sync + 'static,
        action: impl Fn(SpriteId, &mut Self) + Send + Sync + 'static,
    ) -> TriggerId {
        self.add_trigger(id, Ticks::ZERO, None, Some(Arc::new(condition)), Arc::new(action))
    }

    /// Removes a trigger, if it is still waiting.
    pub fn cancel(&mut self, trigger: TriggerId) {
        if let Some(extras) = self.extras.get_mut(&trigger.owner) {
            extras.triggers.retain(|waiting| waiting.serial != trigger.serial);
        }
    }

    fn add_trigger(
        &mut self,
        owner: SpriteId,
        delay: Ticks,
        period: Option<Ticks>,
        condition: Option<Condition<G>>,
        action: Action<G>,
    ) -> TriggerId {
        let (serial, due) = (self.store.next_serial(), self.tick_after(delay));
        if let Some(extras) = self.extras_mut(owner) {
            make_room(&mut extras.triggers, 1);
            extras.triggers.push(Trigger { serial, due, period, condition, action });
            self[owner].due = self[owner].due.min(due);
        }
        TriggerId { owner, serial }
    }

    fn tick_after(&self, delay: Ticks) -> Ticks {
        Ticks(self.tick.0.saturating_add(delay.0.max(1)))
    }

    /// An action may add and cancel triggers, so the next one is looked up afresh by its serial.
    pub(super) fn run_triggers(&mut self, id: SpriteId) {
        let mut done = 0;
        while let Some(Extras { triggers, .. }) = self.extras.get(&id) {
            let start = triggers.partition_point(|trigger| trigger.serial <= done);
            let ready = |trigger: &Trigger<G>| {
                trigger.due <= self.tick
                    && trigger.condition.as_ref().is_none_or(|holds| holds(id, self))
            };
            let Some(at) = (start..triggers.len()).find(|&at| ready(&triggers[at])) else {
                self[id].due = triggers.iter().map(|trigger| trigger.due).min().unwrap_or(NEVER);
                return;
            };
            let Trigger { serial, period, action, .. } = triggers[at].clone();
            let again = period.map(|period| self.tick_after(period));
            match (again, self.extras_mut(id)) {
                (Some(due), Some(extras)) => extras.triggers[at].due = due,
                _ => self.cancel(TriggerId { owner: id, serial }),
            }
            done = serial;
            self.undisturbed(|world| action(id, world));
        }
    }
}
