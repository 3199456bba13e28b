//! The world's calls that move a sprite, or look at what is in its way.

use super::probe::is_in_water;
use super::{Hit, Moved};
use crate::geom::{Dir, Gravity, IVec2, Rect, Vec2};
use crate::world::{Game, Sprite, SpriteId, World};

/// All of these do nothing to a dead sprite.
impl<G: Game> World<G> {
    /// Walks the way it faces at `speed` pixels a tick, and falls.
    #[inline(always)]
    pub fn walk(&mut self, id: SpriteId, speed: f32) -> Moved {
        if let Some(sprite) = self.get_mut(id) {
            sprite.vel.x = sprite.facing.sign() * speed;
        }
        self.fall(id)
    }

    /// Adds a tick of gravity, by the sprite's weight, and then travels.
    #[inline(always)]
    pub fn fall(&mut self, id: SpriteId) -> Moved {
        self.in_space(|space| space.travel(id, true)).into()
    }

    /// Moves by its `vel`, first along its floor and then across it, and keeps the part of a pixel
    /// that is left over. What stops it takes away its speed in that direction.
    ///
    /// It carries its riders and pushes what it blocks. If it comes to stand on a sprite it rides it.
    #[inline(always)]
    pub fn travel(&mut self, id: SpriteId) -> Moved {
        self.in_space(|space| space.travel(id, false)).into()
    }

    /// Moves by whole pixels on the screen, as far as it can, and leaves its speed alone.
    /// Returns whether it went all the way.
    pub fn move_by(&mut self, id: SpriteId, by: IVec2) -> bool {
        self.in_space(|space| space.move_by(id, by))
    }

    /// Gives a sprite another box, with no regard to what is there or on the way. Its riders stay
    /// behind. [`World::fits`] tells whether there is room.
    #[inline(always)]
    pub fn place(&mut self, id: SpriteId, rect: Rect) {
        self.store.place(id, rect);
    }

    /// Drops a pixel through the one-way tile, ladder top or landing surface that it stands on, after
    /// which that no longer holds it. Returns false if it stands on anything else, or on nothing.
    pub fn drop_through(&mut self, id: SpriteId) -> bool {
        self.in_space(|space| space.drop_through(id))
    }

    /// Throws a sprite off the ground at `speed` against its gravity.
    pub fn launch(&mut self, id: SpriteId, speed: f32) {
        self.store.launch(id, speed);
    }

    /// Changes which way a sprite falls. It keeps its speed on the screen and leaves its carrier.
    pub fn set_gravity(&mut self, id: SpriteId, gravity: Gravity) {
        self.in_space(|space| space.set_gravity(id, gravity));
    }

    /// The sprites that stand on this one.
    pub fn riders(&self, id: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.store.riders(id)
    }

    /// The speed of the sprite that this one rides, in this one's frame. Zero if it rides none.
    pub fn carrier_vel(&self, id: SpriteId) -> Vec2 {
        let speed =
            |rider: &Sprite| Some(rider.down.to_local(self.get(rider.carrier()?)?.screen_vel()));
        self.get(id).and_then(speed).unwrap_or_default()
    }
}

/// Directions here are on the screen. These panic on a stale handle, as `world[id]` does.
impl<G: Game> World<G> {
    /// The first thing that would stop a sprite within `reach` pixels along `dir`.
    pub fn probe(&self, id: SpriteId, dir: Dir, reach: i32) -> Option<Hit> {
        self.probe_from(id, self[id].rect, dir, reach)
    }

    /// As [`World::probe`], if the sprite's box were `rect`.
    pub fn probe_from(&self, id: SpriteId, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.space().hit_from(id, rect, dir, reach)
    }

    /// Whether a sprite is up against something, along its floor toward `dir`, that it cannot walk up.
    pub fn is_at_wall(&self, id: SpriteId, dir: Dir) -> bool {
        self.space().is_at_wall(id, dir)
    }

    /// Whether there is something to stand on, at most `drop` pixels lower, just ahead of a sprite.
    pub fn floor_ahead(&self, id: SpriteId, drop: i32) -> bool {
        self.space().floor_ahead(id, drop)
    }

    /// Whether `rect` is clear of solid tiles and dirt, and of the solid sprites that block this one.
    pub fn fits(&self, id: SpriteId, rect: Rect) -> bool {
        self.space().fits(id, rect)
    }

    /// Whether `rect` overlaps a sprite that this one blocks. Ask before making a sprite solid.
    pub fn would_trap(&self, id: SpriteId, rect: Rect) -> bool {
        self.space().would_trap(id, rect)
    }

    /// Whether a sprite is in water past its middle.
    pub fn in_water(&self, id: SpriteId) -> bool {
        is_in_water(&self[id], &self.tiles)
    }
}
