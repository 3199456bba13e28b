//! A sprite moving under its own power: its speed as whole pixels, and a look at what is near.

use wide::f32x4;

use super::Moved;
use super::advance::advance;
use super::mover::{Alone, InCompany, Mover};
use super::obstacle::Met;
use super::probe::{Ledges, is_in_water};
use crate::geom::{Dir, Gravity, IVec2, Rect, Vec2};
use crate::terrain::STEP;
use crate::world::links::Reason;
use crate::world::space::{Space, SpaceMut};
use crate::world::store::{Call, SpriteStore, is_well_within_limits};
use crate::world::{Sprite, SpriteId, Surface};

/// No sprite moves further in one tick, in pixels.
const TOP_SPEED: f32 = (1 << 20) as f32;
/// Rounding with exactly a half would have a sprite that rests half way between pixels flip between them.
const ALMOST_HALF: f32 = 0.499;
/// The share of its excess over `top_speed` that a falling sprite keeps each tick, as on a dive.
const EXCESS_KEPT: f32 = 0.75;

/// The whole pixels of a sprite's next move. It keeps the part of a pixel that is left.
#[inline(always)]
fn take_whole_pixels(sprite: &mut Sprite) -> IVec2 {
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

impl Space<'_> {
    /// Whether a body that stays within `area` meets no sprite, and has none to carry.
    #[inline(always)]
    fn is_alone(&self, slot: usize, body: &Sprite, area: Rect) -> bool {
        let (index, blocked) = (&self.store.index, self.matrix.blocked(body.layer));
        let rivals = self.matrix.blockers(body.layer) | blocked;
        !index.holds_any(rivals)
            || !(body.has_extras && index.holds_any(blocked))
                && index
                    .query(area, rivals, &self.store.sprites)
                    .all(|(other, _)| other as usize == slot)
    }
}

/// All of these do nothing to a dead sprite.
impl SpaceMut<'_> {
    pub fn fall(&mut self, id: SpriteId) -> Moved {
        if let Some(sprite) =
            self.store.get_mut(id).filter(|sprite| sprite.gravity != Gravity::None)
        {
            let weight = sprite.wet_weight.filter(|_| is_in_water(sprite, self.tiles));
            let weight = weight.unwrap_or(sprite.weight);
            let excess = (sprite.vel.y - weight.top_speed).max(0.0);
            sprite.vel.y =
                (sprite.vel.y + weight.pull).min(weight.top_speed + excess * EXCESS_KEPT);
        }
        self.travel(id)
    }

    pub fn travel(&mut self, id: SpriteId) -> Moved {
        let Some(body) = self.store.get_mut(id) else { return Moved::default() };
        let by = take_whole_pixels(body);
        let (body, slot) = (&self.store.sprites[id.slot()], id.slot());
        let (start, reach) = (body.rect, by.abs().max_element() + i32::from(body.head_nudge) + 1);
        if body.turn_pending | (body.tilt != 0.0) | !is_well_within_limits(start) {
            return self.travel_in_company(id, by);
        }
        let area = start.grown(reach);
        if !body.ground.is_even() | self.tiles.is_uneven(area)
            || self.terrain.is_solid(area.grown(STEP))
        {
            return self.travel_unevenly(id, by);
        }
        if !self.view().is_alone(slot, body, area) {
            return self.travel_in_company(id, by);
        }
        self.travel_alone::<false>(slot, by, false)
    }

    #[inline(never)]
    fn travel_unevenly(&mut self, id: SpriteId, by: IVec2) -> Moved {
        let body = &self[id];
        // Each pixel along may be a step up and a step down.
        let stray = (by.x.abs() + 1) * 2 * STEP + by.y.abs() + i32::from(body.head_nudge) + 1;
        let area = body.rect.grown(stray);
        if body.carrier().is_some() || !self.view().is_alone(id.slot(), body, area) {
            return self.travel_in_company(id, by);
        }
        self.travel_alone::<true>(id.slot(), by, self.terrain.is_solid(area))
    }

    #[inline(always)]
    fn travel_alone<const UNEVEN: bool>(
        &mut self,
        slot: usize,
        by: IVec2,
        near_dirt: bool,
    ) -> Moved {
        let SpriteStore { sprites, index, .. } = self.store;
        let (body, dirt) = (&mut sprites[slot], near_dirt.then_some(self.terrain));
        let start = body.rect.min();
        let (moved, ground) = advance(&mut Alone::<UNEVEN> { body, tiles: self.tiles, dirt }, by);
        body.ground = ground;
        let end = body.rect.min();
        if (start.x ^ end.x) | (start.y ^ end.y) != 0 {
            index.slide(slot as u32, start, end, sprites);
        }
        moved
    }

    #[inline(never)]
    fn travel_in_company(&mut self, id: SpriteId, by: IVec2) -> Moved {
        if self[id].turn_pending {
            self.try_turn(id);
        }
        let (moved, ground) = advance(&mut self.mover(id, 0), by);
        self.store.set_ground(id, ground);
        if self[id].tilt != 0.0 {
            self.straighten(id, by.y);
        }
        moved
    }

    pub fn move_by(&mut self, id: SpriteId, by: IVec2) -> bool {
        let Some(sprite) = self.store.get(id) else { return false };
        let reached = [sprite.to_screen(Dir::Right), sprite.down].map(|axis| {
            let pixels = by.dot(axis.vec());
            let dir = if pixels < 0 { axis.opposite() } else { axis };
            let wanted = pixels.saturating_abs().min(TOP_SPEED as i32);
            self.mover(id, 0).shift(dir, wanted).distance == wanted
        });
        self.check_ground(id);
        reached == [true; 2]
    }

    pub fn drop_through(&mut self, id: SpriteId) -> bool {
        let Some(sprite) = self.store.get(id).filter(|sprite| sprite.on_ground()) else {
            return false;
        };
        let (space, lower) = (self.view(), sprite.rect.moved(sprite.down.vec()));
        let traps = sprite.surface == Surface::Solid && space.would_trap(id, lower);
        let free =
            !traps && !space.sweep(id, sprite.rect, sprite.down, 1, Ledges::Pass).met.is_some();
        if free {
            self.store.place(id, lower);
        }
        free
    }

    /// Looks again at what a standing sprite stands on, after something else has moved it.
    pub(super) fn check_ground(&mut self, id: SpriteId) {
        if self[id].on_ground() {
            self.store.set_ground(id, self.view().probe(id, self[id].down, 1).met);
        }
    }

    /// Does some moves that no ledge stops, if `on` is true.
    pub(super) fn on_rails<T>(
        &mut self,
        id: SpriteId,
        on: bool,
        go: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self[id].on_rails = on;
        let result = go(self);
        self[id].on_rails = false;
        result
    }
}

impl<'w> SpaceMut<'w> {
    #[inline]
    pub(super) fn mover(&mut self, id: SpriteId, chain: u32) -> InCompany<'_, 'w> {
        InCompany { space: self, id, chain }
    }
}

impl SpriteStore {
    #[inline(always)]
    pub fn place(&mut self, id: SpriteId, rect: Rect) {
        let Some(sprite) = self.get_mut(id) else { return };
        let start = sprite.rect;
        if start.size() != rect.size() || sprite.carrier().is_some() || !is_well_within_limits(rect)
        {
            return self.place_anew(id, rect.min(), rect.size());
        }
        (sprite.rect.x, sprite.rect.y, sprite.ground) = (rect.x, rect.y, Met::NOTHING);
        if (start.x ^ rect.x) | (start.y ^ rect.y) != 0 {
            self.index.slide(id.slot() as u32, start.min(), rect.min(), &self.sprites);
        }
    }

    /// The box comes in two parts, which fit registers, so that `place` need not store it.
    #[inline(never)]
    fn place_anew(&mut self, id: SpriteId, corner: IVec2, size: IVec2) {
        self.set_rect(id, Rect::new(corner.x, corner.y, size.x, size.y));
        self.set_ground(id, Met::NOTHING);
    }

    pub fn launch(&mut self, id: SpriteId, speed: f32) {
        if let Some(sprite) = self.get_mut(id) {
            (sprite.vel.y, sprite.remainder.y) = (-speed, 0.0);
            self.set_ground(id, Met::NOTHING);
        }
    }

    /// Leaves a sprite in the air if it was riding one that has died.
    pub fn lose_carrier(&mut self, id: SpriteId, dead: SpriteId) {
        if self.get(id).is_some_and(|sprite| sprite.carrier() == Some(dead)) {
            self.set_ground(id, Met::NOTHING);
        }
    }

    /// Keeps the observer link from a rider to its carrier in step with what it stands on.
    pub(super) fn set_ground(&mut self, id: SpriteId, ground: Met) {
        let (old, new) =
            (std::mem::replace(&mut self[id].ground, ground).sprite(), ground.sprite());
        if old != new {
            if let Some(carrier) = old {
                self.links.part(id, carrier, Reason::Riding);
            }
            if let Some(carrier) = new {
                self.link(id, carrier, Reason::Riding);
                self.calls.push_back((carrier, Call::Boarded(id)));
            }
        }
    }
}
