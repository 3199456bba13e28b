//! Sprites that are fixed to another, as a sword or a turret is.

use super::attachments::Attachment;
use super::links::Reason;
use super::space::SpaceMut;
use super::store::SpriteStore;
use super::{Game, Sprite, SpriteId, World};
use crate::geom::{IVec2, Rect};
use crate::limits::COORDINATE;
use crate::time::Ticks;

/// The most owners that a sprite can have above it.
const LONGEST_CHAIN: usize = 64;

impl<G: Game> World<G> {
    /// Fixes a sprite to an owner, with its foot at `offset` from the owner's: x is the way that the
    /// owner faces, and y the way that it falls.
    ///
    /// It follows in the same tick whatever moves the owner, takes the owner's facing, gravity and speed,
    /// and is a `ghost`. It observes its owner, and dies with it unless it [detaches](Self::detach)
    /// on that news. Attach it again to change the offset or the owner.
    ///
    /// Returns false, and does nothing, if either is dead, or the sprite would come to own itself or to
    /// have more than 64 owners above it.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let tank = world.spawn(Sprite::new("tank", Rect::new(0, 0, 16, 8)), ());
    /// let gun = world.spawn(Sprite::new("gun", Rect::new(0, 0, 8, 2)), ());
    /// world.attach(gun, tank, ivec2(6, -8));
    /// assert_eq!(world[gun].rect(), Rect::new(10, -2, 8, 2));
    /// world[tank].turn_round();
    /// world.step(Buttons::NONE);
    /// assert_eq!(world[gun].rect(), Rect::new(-2, -2, 8, 2));
    /// world.kill(tank);
    /// assert!(!world.is_alive(gun));
    /// ```
    pub fn attach(&mut self, id: SpriteId, owner: SpriteId, offset: IVec2) -> bool {
        let is_attached = self.store.attach(id, owner, offset);
        if is_attached {
            // With these, `run_triggers` works out when it is next due.
            self.extras_mut(id);
            self.in_space(|space| space.keep_with_owner(id, false));
        }
        is_attached
    }

    /// Lets an attached sprite go where it is, at its owner's speed.
    pub fn detach(&mut self, id: SpriteId) {
        self.store.detach(id);
    }

    /// The sprite that this one is attached to.
    pub fn owner(&self, id: SpriteId) -> Option<SpriteId> {
        self.store.owner(id)
    }

    /// The living sprites that are attached to this one.
    pub fn attached(&self, owner: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.watchers(owner).filter(move |&id| self.owner(id) == Some(owner))
    }

    #[inline]
    pub(super) fn move_attached(&mut self) {
        if !self.store.attachments.is_empty() {
            self.in_space(|space| space.move_attached());
        }
    }
}

impl SpriteStore {
    fn attach(&mut self, id: SpriteId, owner: SpriteId, offset: IVec2) -> bool {
        let is_sound = self.get(id).is_some()
            && self.get(owner).is_some()
            && self.lineage(owner).all(|above| above != id)
            && self.lineage(owner).count() <= LONGEST_CHAIN;
        if is_sound {
            self.detach(id);
            let offset = offset.clamp(IVec2::splat(-COORDINATE), IVec2::splat(COORDINATE));
            let was_ghost = std::mem::replace(&mut self[id].ghost, true);
            self.attachments.insert(self[id].serial, Attachment { id, owner, offset, was_ghost });
            self.link(id, owner, Reason::Attached);
        }
        is_sound
    }

    pub(crate) fn detach(&mut self, id: SpriteId) {
        let Some(serial) = self.lingering(id).map(Sprite::serial) else { return };
        if let Some(Attachment { owner, was_ghost, .. }) = self.attachments.remove(&serial) {
            self[id].ghost = was_ghost;
            self.links.part(id, owner, Reason::Attached);
        }
    }

    pub(crate) fn owner(&self, id: SpriteId) -> Option<SpriteId> {
        Some(self.attachments.get(&self.lingering(id)?.serial)?.owner)
    }

    /// A sprite, its owner, and so on up.
    pub(crate) fn lineage(&self, id: SpriteId) -> impl Iterator<Item = SpriteId> {
        std::iter::successors(Some(id), |&id| self.owner(id))
    }
}

impl SpaceMut<'_> {
    fn move_attached(&mut self) {
        let mut next = 0;
        while let Some((&serial, &Attachment { id, .. })) =
            self.store.attachments.range(next..).next()
        {
            self.keep_with_owner(id, true);
            next = serial + 1;
        }
    }

    /// Brings a sprite to its place, after each owner above it. One that `carries` takes its riders along.
    pub(crate) fn keep_with_owner(&mut self, id: SpriteId, carries: bool) {
        if self.store.owner(id).is_some() {
            let chain = smallvec::SmallVec::<[_; 4]>::from_iter(self.store.lineage(id));
            chain.into_iter().rev().skip(1).for_each(|id| self.go_to_owner(id, carries));
        }
    }

    fn go_to_owner(&mut self, id: SpriteId, carries: bool) {
        let Some(sprite) = self.store.get(id) else { return };
        let Attachment { owner, offset, .. } = self.store.attachments[&sprite.serial];
        let Some(owner) = self.store.get(owner) else { return };
        let size = sprite.rect.turned(sprite.down.quarters()).size();
        let rect =
            owner.on_screen(Rect::new(offset.x - size.x / 2, offset.y - size.y, size.x, size.y));
        let Sprite { facing, gravity, down, vel, tilt, .. } = *owner;
        if carries && (sprite.facing, sprite.down) == (facing, down) {
            self.drag(id, rect.min() - sprite.rect.min());
        }
        self.store.place(id, rect);
        let sprite = &mut self[id];
        (sprite.facing, sprite.gravity, sprite.down) = (facing, gravity, down);
        (sprite.vel, sprite.tilt, sprite.turn_pending) = (vel, tilt, false);
        // Being due is what has it brought to its place just before its update.
        sprite.due = Ticks::ZERO;
    }
}

impl Sprite {
    /// Where a box lies on the screen that is measured from its foot as it is drawn: upright, and facing right.
    pub fn on_screen(&self, drawn: Rect) -> Rect {
        let body = self.rect.turned(-self.down.quarters());
        let mut upright = drawn.moved(IVec2::new(body.x + body.w / 2, body.bottom()));
        if self.facing == super::Facing::Left {
            upright.x = body.x + body.right() - upright.right();
        }
        upright.turned(self.down.quarters())
    }
}
