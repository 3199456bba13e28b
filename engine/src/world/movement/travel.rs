//! A sprite moving under its own power.

use slotmap::Key;
use wide::f32x4;

use super::probe::Ledges;
use super::{Moved, Obstacle};
use crate::geom::{Dir, IVec2, Rect, Vec2};
use crate::limits::COORDINATE;
use crate::world::hooks::Call;
use crate::world::observers::Reason;
use crate::world::{Facing, Game, Notice, Sprite, SpriteId, Surface, World};

/// No sprite moves further in one tick, in pixels.
const TOP_SPEED: f32 = (1 << 20) as f32;
/// Rounding with exactly a half would have a sprite that rests half way between pixels flip between them.
const ALMOST_HALF: f32 = 0.499;
/// The share of its excess over `top_speed` that a falling sprite keeps each tick, as on a dive.
const EXCESS_KEPT: f32 = 0.75;

/// The whole pixels of a sprite's next move. It keeps the part of a pixel that is left.
#[inline(always)]
pub(super) fn take_whole_pixels(sprite: &mut Sprite) -> IVec2 {
    // Read one at a time: a caller has often just written one, and a read of both would wait for that.
    if !(sprite.vel.x.abs() <= TOP_SPEED && sprite.vel.y.abs() <= TOP_SPEED) {
        std::hint::cold_path();
        let sane =
            |speed: f32| if speed.is_nan() { 0.0 } else { speed.clamp(-TOP_SPEED, TOP_SPEED) };
        sprite.vel = Vec2::new(sane(sprite.vel.x), sane(sprite.vel.y));
    }
    // As a vector, since that need not pay for a cast that saturates.
    let total = f32x4::from((sprite.vel + sprite.remainder).extend(0.0).extend(0.0).to_array());
    let whole = (total + f32x4::splat(ALMOST_HALF).copysign(total)).fast_trunc_int();
    let ([x, y, ..], left) = (whole.to_array(), (total - whole.round_float()).to_array());
    sprite.remainder = Vec2::new(left[0], left[1]);
    IVec2::new(x, y)
}

/// All of these do nothing to a dead sprite.
impl<G: Game> World<G> {
    /// Walks the way it faces at `speed` pixels a tick, and falls.
    #[inline]
    pub fn walk(&mut self, id: SpriteId, speed: f32) -> Moved {
        if let Some(sprite) = self.get_mut(id) {
            sprite.vel.x = sprite.facing.sign() * speed;
        }
        self.fall(id)
    }

    /// Adds a tick of gravity, by the sprite's weight, and then travels.
    #[inline]
    pub fn fall(&mut self, id: SpriteId) -> Moved {
        if let Some(sprite) = self.get(id).filter(|sprite| sprite.gravity.dir().is_some()) {
            let weight = sprite.wet_weight.filter(|_| self.in_water(id)).unwrap_or(sprite.weight);
            let excess = (sprite.vel.y - weight.top_speed).max(0.0);
            self[id].vel.y =
                (sprite.vel.y + weight.pull).min(weight.top_speed + excess * EXCESS_KEPT);
        }
        self.travel(id)
    }

    /// Moves by its `vel`, first along its floor and then across it, and keeps the part of a pixel
    /// that is left over. What stops it takes away its speed in that direction.
    ///
    /// It carries its riders and pushes what it blocks. If it comes to stand on a sprite it rides it.
    #[inline(always)]
    pub fn travel(&mut self, id: SpriteId) -> Moved {
        self.travel_quickly(id)
    }

    /// Moves by whole pixels on the screen, as far as it can, and leaves its speed alone.
    /// Returns whether it went all the way.
    pub fn move_by(&mut self, id: SpriteId, by: IVec2) -> bool {
        let Some(sprite) = self.get(id) else { return false };
        let axes = [sprite.to_screen(Dir::Right), sprite.down];
        self.undisturbed(|world| {
            let reached = axes.map(|axis| {
                let pixels = by.dot(axis.vec());
                let dir = if pixels < 0 { axis.opposite() } else { axis };
                let wanted = pixels.saturating_abs().min(TOP_SPEED as i32);
                world.shift(id, dir, wanted, 0).distance == wanted
            });
            world.check_ground(id);
            reached == [true; 2]
        })
    }

    /// Gives a sprite another box, with no regard to what is there or on the way. Its riders stay
    /// behind. [`World::fits`] tells whether there is room.
    #[inline(always)]
    pub fn place(&mut self, id: SpriteId, rect: Rect) {
        let Some(sprite) = self.get_mut(id) else { return };
        // Most calls only move a sprite that is in the air, and well within the limits.
        let near = |at: i32| (-COORDINATE..=0).contains(&at.wrapping_sub(COORDINATE / 2));
        let small = sprite.rect.size() == rect.size() && (rect.w | rect.h) <= COORDINATE / 2;
        if small && near(rect.x) && near(rect.y) && !sprite.on_ground() {
            if sprite.rect.min() != rect.min() {
                (sprite.rect.x, sprite.rect.y) = (rect.x, rect.y);
                self.index.slide(id.data(), rect);
            }
        } else {
            self.place_anew(id, rect.min(), rect.size());
        }
    }

    #[inline(never)]
    fn place_anew(&mut self, id: SpriteId, corner: IVec2, size: IVec2) {
        self.set_rect(id, Rect::new(corner.x, corner.y, size.x, size.y));
        self.set_ground(id, None);
    }

    /// Drops a pixel through the one-way tile, ladder top or landing surface that it stands on, after
    /// which that no longer holds it. Returns false if it stands on anything else, or on nothing.
    pub fn drop_through(&mut self, id: SpriteId) -> bool {
        let Some(sprite) = self.get(id).filter(|sprite| sprite.on_ground()) else { return false };
        let lower = sprite.rect.moved(sprite.down.vec());
        let traps = sprite.surface == Surface::Solid && self.would_trap(id, lower);
        let free = !traps && self.sweep(id, sprite.rect, sprite.down, 1, Ledges::Pass).is_none();
        if free {
            self.place(id, lower);
        }
        free
    }

    /// Throws a sprite off the ground at `speed` against its gravity.
    pub fn launch(&mut self, id: SpriteId, speed: f32) {
        if let Some(sprite) = self.get_mut(id) {
            (sprite.vel.y, sprite.remainder.y) = (-speed, 0.0);
            self.set_ground(id, None);
        }
    }

    pub(super) fn advance(&mut self, id: SpriteId, by: IVec2) -> Moved {
        if self[id].turn_pending {
            self.try_turn(id);
        }
        let sprite = &self[id];
        let (down, stood_on, speed) = (sprite.down, sprite.ground, sprite.vel.y);
        let mut moved = Moved::default();
        if by.x != 0 {
            let dir = sprite.to_screen(if by.x < 0 { Dir::Left } else { Dir::Right });
            self.go_along(id, dir, by.x.abs(), stood_on.filter(|_| speed >= 0.0), &mut moved);
        }
        if by.y < 0 {
            self.go_up(id, -by.y, &mut moved);
        } else if by.y > 0 {
            let shifted = self.shift(id, down, by.y, 0);
            (moved.floor, moved.pinched) = (shifted.obstacle, shifted.pinched.or(moved.pinched));
        }

        let settles = speed >= 0.0 && self[id].gravity.dir().is_some();
        let below = || moved.floor.or_else(|| Some(self.probe(id, down, 1)?.obstacle));
        let ground = if settles { below() } else { None };
        moved.floor = moved.floor.or(ground);
        moved.landed = (ground.is_some() && stood_on.is_none()).then_some(speed);
        self.set_ground(id, ground);

        let sprite = &mut self[id];
        if moved.wall.is_some() {
            (sprite.vel.x, sprite.remainder.x) = (0.0, 0.0);
        }
        if moved.floor.or(moved.ceiling).is_some() {
            (sprite.vel.y, sprite.remainder.y) = (0.0, 0.0);
        }
        if sprite.tilt.quarters != 0.0 {
            self.straighten(id, by.y);
        }
        moved
    }

    /// Rises, and slips round a corner that its head only just catches.
    fn go_up(&mut self, id: SpriteId, pixels: i32, moved: &mut Moved) {
        let up = self[id].down.opposite();
        let mut shifted = self.shift(id, up, pixels, 0);
        let sprite = &self[id];
        if shifted.obstacle.is_some() && sprite.head_nudge > 0 {
            // It is never nudged back against the way it is going.
            let sides = match Facing::of(sprite.vel.x) {
                Some(going) => [going; 2],
                None => [sprite.facing, sprite.facing.opposite()],
            };
            let sides = sides.map(|side| sprite.to_screen(side.dir()));
            let clear = |world: &Self, rect| world.probe_from(id, rect, up, 1).is_none();
            if self.nudge(id, sides, sprite.head_nudge.into(), 0, clear) {
                shifted = self.shift(id, up, pixels - shifted.distance, 0);
            }
        }
        (moved.ceiling, moved.pinched) = (shifted.obstacle, shifted.pinched.or(moved.pinched));
    }

    /// Looks again at what a standing sprite stands on, after something else has moved it.
    pub(super) fn check_ground(&mut self, id: SpriteId) {
        if self[id].on_ground() {
            self.set_ground(id, self.probe(id, self[id].down, 1).map(|hit| hit.obstacle));
        }
    }

    /// Keeps the observer link from a rider to its carrier in step with what it stands on.
    #[inline]
    pub(in crate::world) fn set_ground(&mut self, id: SpriteId, ground: Option<Obstacle>) {
        let old = self[id].stand_on(ground).and_then(Obstacle::sprite);
        let new = ground.and_then(Obstacle::sprite);
        if old != new {
            if let Some(carrier) = old {
                self.links.part(id, carrier, Reason::Riding);
            }
            if let Some(carrier) = new {
                self.links.join(id, carrier, Reason::Riding);
                self.enqueue(carrier, Call::Notice(Notice::Boarded(id)));
            }
        }
    }
}
