//! The place where a bomb started, and the rules that keep one within the hero's reach.

use bb_engine::prelude::*;
use serde::Serialize;

use super::KIND;
use crate::hero;
use crate::rules::{TILE, World};

/// The hero is near within this many pixels.
const NEAR: f32 = 3.0 * TILE as f32;
/// How long he waits near its place before a bomb that he cannot shoot comes back.
const PATIENCE: Ticks = Ticks::seconds(3.0);

#[derive(Clone, Copy, Serialize)]
pub(super) struct Home {
    pub rect: Rect,
    down: Dir,
    gravity: Gravity,
    on_dirt: bool,
    /// How long the hero has waited here.
    waited: Ticks,
}

impl Home {
    pub(crate) fn of(me: SpriteId, world: &World) -> Self {
        let (rect, down, gravity) = (world[me].rect(), world[me].down(), world[me].gravity());
        let on_dirt = world.terrain.is_solid(rect.beside(down, 1));
        Self { rect, down, gravity, on_dirt, waited: Ticks::ZERO }
    }

    /// The same place for the next bomb, which no one has waited for.
    pub(crate) fn forgetting(self) -> Self {
        Self { waited: Ticks::ZERO, ..self }
    }

    pub(crate) fn sprite(&self, shadow: bool) -> Sprite {
        let mut sprite = KIND.sprite(self.rect, self.down).with_gravity(self.gravity);
        sprite.look.shadow = shadow;
        sprite.with_surface(Surface::Landing)
    }

    /// Whether the dirt that it stood on has gone. A new bomb then floats, so that the hero can
    /// shoot it from the rim and dig on down in safety.
    pub(crate) fn is_undermined(&self, me: SpriteId, world: &World) -> bool {
        self.on_dirt && world.probe(me, self.down, 1).is_none()
    }

    /// Counts a tick, and says whether a bomb that lies above or below the hero's line of fire, or
    /// behind a wall, is to come back to him.
    pub(crate) fn calls_back(&mut self, me: SpriteId, world: &World) -> bool {
        let (place, bomb) = (self.rect.middle(), world[me].rect());
        let is_missed = |hero: &Sprite| {
            let sight = Ray { from: hero.rect().middle(), to: bomb.middle() };
            sight.from.distance(place) < NEAR
                && (hero.offset_to(bomb).y.abs() > TILE as f32
                    || world.cast(sight, Layers::NONE, |_| false).is_some())
        };
        let is_away = bomb.middle().distance(place) > TILE as f32;
        if is_away && hero::target(world).is_some_and(is_missed) {
            self.waited.count_up();
        } else {
            self.waited = Ticks::ZERO;
        }
        self.waited >= PATIENCE
    }
}

/// Whether the hero is down in the hole under a floating bomb, where he could not reach it.
pub(super) fn is_wanted_below(me: SpriteId, world: &World) -> bool {
    let offset = hero::target(world).map(|hero| world[me].offset_to(hero.rect()));
    offset.is_some_and(|offset| offset.y > NEAR && offset.x.abs() < offset.y)
}
