//! What drawing asks of a world.

use super::{Distortion, Hit, Space, Sprite, SpriteId, Styled};
use crate::collision::Layers;
use crate::geom::{Dir, Rect};
use crate::time::Ticks;

impl Space<'_> {
    /// Fills `found` with the sprites whose boxes overlap `area`, oldest first.
    pub(crate) fn gather_at(&self, area: Rect, found: &mut Vec<SpriteId>) {
        found.clear();
        found.extend(self.store.at(area, Layers::ALL));
        self.store.sort_by_age(found);
    }

    /// Fills `found` with the living sprites that pass a test, oldest first. They are tested in the
    /// order in which they lie in memory.
    #[inline]
    pub(crate) fn gather(
        &self,
        found: &mut Vec<SpriteId>,
        mut test: impl FnMut(SpriteId, &Sprite) -> bool,
    ) {
        found.clear();
        for (slot, sprite) in (0..).zip(&self.store.sprites) {
            if sprite.version & 1 == 1 && test(SpriteId::at(slot, sprite.version), sprite) {
                found.push(SpriteId::at(slot, sprite.version));
            }
        }
        self.store.sort_by_age(found);
    }

    #[inline]
    pub(crate) fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.store.get(id)
    }

    #[inline]
    pub(crate) fn distortion(&self, id: SpriteId, sprite: &Sprite) -> Option<&Distortion> {
        if sprite.has_extras { self.store.distortions.get(&id) } else { None }
    }

    /// What a sprite's style comes to, this part of a tick before `now`.
    #[inline]
    pub(crate) fn style(
        &self,
        id: SpriteId,
        sprite: &Sprite,
        now: Ticks,
        lag: f32,
    ) -> Option<Styled> {
        if sprite.has_extras { Some(self.store.styles.get(&id)?.at(now, lag)) } else { None }
    }

    /// As [`World::probe_from`](super::World::probe_from).
    pub(crate) fn hit_from(&self, id: SpriteId, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.probe_from(id, rect, dir, reach).hit()
    }

    /// As [`World::first_solid`](super::World::first_solid).
    pub(crate) fn solid_hit(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.first_solid(rect, dir, reach).hit()
    }
}
