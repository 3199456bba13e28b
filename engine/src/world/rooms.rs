//! Going from room to room inside one world, so that replays, rewind and search go along.

use std::sync::Arc;

use super::{Game, World};
use crate::tiles::TileMap;

type Furnish<G> = Arc<dyn Fn(&mut World<G>) + Send + Sync>;

#[derive(Clone)]
pub(super) struct Rooms<G: Game> {
    pub changes: u32,
    /// Set by a hook, until the end of a step.
    next: Option<Furnish<G>>,
}

impl<G: Game> Default for Rooms<G> {
    fn default() -> Self {
        Self { changes: 0, next: None }
    }
}

impl<G: Game> World<G> {
    /// Empties the world when this tick ends, or at once between ticks, and has `furnish` fill it.
    ///
    /// The sprites go with no hook, and their handles find nothing. The tiles, dirt and swarms go too.
    /// The state, the matrix, the clips, the random stream, the time and what the players hold all stay, so a
    /// button that is down is not pressed anew. Of several calls in a tick, the first counts. For a hook
    /// that is set off between ticks, as by [`World::send`], it is when the next tick ends.
    ///
    /// ```
    /// use bb_engine::arcade::prelude::*;
    ///
    /// let mut world = World::new(Score(3), TileMap::default(), 0);
    /// let door = world.spawn_with(Sprite::unseen("door"), |_, world| {
    ///     world.change_room(|world| _ = world.load_text("..\n##", |_, _, _| None));
    /// });
    /// world.step(JUMP);
    /// assert!(!world.is_alive(door) && world.is_solid(Rect::new(0, 16, 1, 1)));
    /// world.step(JUMP);
    /// assert!(world.state == Score(3) && !world.input().pressed(JUMP));
    /// ```
    pub fn change_room(&mut self, furnish: impl Fn(&mut Self) + Send + Sync + 'static) {
        self.rooms.next.get_or_insert_with(|| Arc::new(furnish));
        if !self.stepping && !self.hooks.busy {
            self.enter_next_room();
        }
    }

    /// How often the room has been changed. A view that sees this change cuts to the new one.
    pub fn room_changes(&self) -> u32 {
        self.rooms.changes
    }

    pub(super) fn enter_next_room(&mut self) {
        let Some(furnish) = self.rooms.next.take() else { return };
        let empty = Self::new(self.state.clone(), TileMap::default(), 0);
        let Self { matrix, clips, random, tick, inputs, rooms, store, events, .. } =
            std::mem::replace(self, empty);
        (self.matrix, self.random, self.tick) = (matrix, random, tick);
        (self.inputs, self.events, self.clips) = (inputs, events, clips);
        self.rooms.changes = rooms.changes.wrapping_add(1);
        self.store.carry_on_from(store);
        furnish(self);
    }
}
