//! A sprite moving under its own power: its speed as whole pixels, and a look at what is near.

use wide::f32x4;

use super::advance::advance;
use super::mover::{Alone, Blocks, Ground, InCompany, Mover, Near, Nothing};
use super::obstacle::{Met, Outcome};
use super::probe::{Ledges, is_in_water};
use crate::collision::CollisionMatrix;
use crate::geom::{Dir, Gravity, IVec2, Rect, Vec2};
use crate::index::SpatialHash;
use crate::memory::{FEWEST_TO_PREFETCH, prefetch};
use crate::terrain::STEP;
use crate::tiles::{Ramp, TileMap};
use crate::world::links::Reason;
use crate::world::space::SpaceMut;
use crate::world::store::{Call, SpriteStore, is_well_within_limits};
use crate::world::{Sprite, SpriteId, Surface, Weight};

/// How many slots ahead a body's surroundings are prefetched.
const LOOK_AHEAD: usize = 3;
/// No sprite moves further in one tick, in pixels.
const TOP_SPEED: f32 = (1 << 20) as f32;
/// Rounding with exactly a half would have a sprite that rests half way between pixels flip between them.
pub(super) const ALMOST_HALF: f32 = 0.499;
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

/// All that a body may enter or look at in a move, where each pixel along the floor may take it so
/// many up, or down.
#[inline(always)]
fn area_of_move(body: &Sprite, down: Dir, by: IVec2, [rise, drop]: [i32; 2]) -> Rect {
    let (nudge, along) = (i32::from(body.head_nudge), by.x.abs());
    let Rect { x, y, w, h } = body.rect.turned(-down.quarters());
    let (x, w) = (x + by.x.min(0) - nudge, w + along + 2 * nudge);
    let (y, h) = (y + by.y.min(0) - along * rise, h + by.y.abs() + along * (rise + drop) + 1);
    Rect::new(x, y, w, h).turned(down.quarters())
}

/// Bodies mostly move in the order of their slots, so this fetches what a later one will read and write.
#[inline(never)]
fn look_ahead(index: &SpatialHash, tiles: &TileMap, sprites: &[Sprite], slot: usize) {
    if let Some(soon) = sprites.get(slot + LOOK_AHEAD) {
        sprites.get(slot + 3 * LOOK_AHEAD).into_iter().for_each(|later| {
            prefetch(&later.look);
            prefetch(&later.weight);
        });
        index.prefetch(slot + LOOK_AHEAD);
        tiles.prefetch(soon.rect.centre());
    }
}

/// Whether a body that stays within `area` meets no sprite, and has none to carry.
#[inline(always)]
fn is_alone(
    index: &SpatialHash,
    matrix: &CollisionMatrix,
    sprites: &[Sprite],
    slot: usize,
    area: Rect,
) -> bool {
    let body = &sprites[slot];
    let rivals = matrix.blockers(body.layer) | matrix.blocked(body.layer);
    let may_carry = || body.has_extras && index.holds_any(matrix.blocked(body.layer));
    // A solid that ends its move right against a body picks that up.
    let area = area.grown(1);
    !(index.holds_any(rivals) && (may_carry() || index.any_but(slot as u32, area, rivals, sprites)))
}

#[inline(always)]
fn travel_alone(
    index: &mut SpatialHash,
    sprites: &mut [Sprite],
    slot: usize,
    near: impl Near,
    down: Dir,
    by: IVec2,
) -> Outcome {
    let body = &mut sprites[slot];
    let start = body.rect.min();
    let (moved, ground) = advance(&mut Alone { body, near }, down, by);
    body.ground = ground;
    let end = body.rect.min();
    if (start.x ^ end.x) | (start.y ^ end.y) != 0 {
        index.slide(slot as u32, start, end, sprites);
    }
    moved
}

/// All of these do nothing to a dead sprite.
impl SpaceMut<'_> {
    /// With `falls`, a tick of gravity comes first.
    pub(crate) fn travel(&mut self, id: SpriteId, falls: bool) -> Outcome {
        let (tiles, slot) = (self.tiles, id.slot());
        let (index, sprites) = (&mut self.store.index, &mut self.store.sprites[..]);
        if sprites.len() >= FEWEST_TO_PREFETCH {
            look_ahead(index, tiles, sprites, slot);
        }
        let Some(body) = sprites.get_mut(slot).filter(|body| body.version == id.version()) else {
            return Outcome::default();
        };
        if falls && body.gravity != Gravity::None {
            let weight = body.wet_weight.filter(|_| is_in_water(body, tiles));
            let Weight { pull, top_speed } = weight.unwrap_or(body.weight);
            // These comparisons are one instruction each, where `min` and `max` also test for NaN.
            let (excess, faster) = (body.vel.y - top_speed, body.vel.y + pull);
            let most = top_speed + if excess > 0.0 { excess } else { 0.0 } * EXCESS_KEPT;
            body.vel.y = if faster < most { faster } else { most };
        }
        let by = take_whole_pixels(body);
        if body.ghost | body.on_rails | body.is_turning() || !body.ground.is_even() {
            return self.travel_anywhere(id, by);
        }
        // With the frame as a constant, so are the axes of both sweeps.
        match body.down {
            Dir::Down => self.travel_in_frame(id, Dir::Down, by),
            Dir::Left => self.travel_in_frame(id, Dir::Left, by),
            Dir::Up => self.travel_in_frame(id, Dir::Up, by),
            Dir::Right => self.travel_in_frame(id, Dir::Right, by),
        }
    }

    #[inline(always)]
    fn travel_in_frame(&mut self, id: SpriteId, down: Dir, by: IVec2) -> Outcome {
        let (index, sprites) = (&mut self.store.index, &mut self.store.sprites[..]);
        let (tiles, slot) = (self.tiles, id.slot());
        let body = &sprites[slot];
        // One that stands may step off onto a slope.
        let area =
            area_of_move(body, down, by, [0, Ramp::LONGEST_RUN * i32::from(body.on_ground())]);
        let is_among_blocks = tiles
            .has_room_for(area, by.abs() + IVec2::new(body.head_nudge.into(), 1))
            && !tiles.is_uneven(area)
            && !self.terrain.holds_dirt(area.grown(STEP));
        if !is_among_blocks {
            self.travel_anywhere(id, by)
        } else if !is_alone(index, self.matrix, sprites, slot, area) {
            self.travel_in_company(id, by)
        } else {
            travel_alone(index, sprites, slot, Blocks(tiles, down), down, by)
        }
    }

    #[inline(never)]
    fn travel_anywhere(&mut self, id: SpriteId, by: IVec2) -> Outcome {
        let (index, sprites, slot) =
            (&mut self.store.index, &mut self.store.sprites[..], id.slot());
        let body = &sprites[slot];
        // Each pixel along may be a step up or down, and then a step down to the floor.
        let (area, down) = (area_of_move(body, body.down, by, [STEP, 2 * STEP]), body.down);
        let is_usual =
            !body.is_turning() && is_well_within_limits(body.rect) && body.carrier().is_none();
        if !is_usual || !is_alone(index, self.matrix, sprites, slot, area) {
            return self.travel_in_company(id, by);
        }
        let dirt = self.terrain.holds_dirt(area).then_some(self.terrain);
        if body.ghost || dirt.is_none() && self.tiles.is_void() {
            travel_alone(index, sprites, slot, Nothing, down, by)
        } else {
            travel_alone(index, sprites, slot, Ground(self.tiles, dirt), down, by)
        }
    }

    #[inline(never)]
    fn travel_in_company(&mut self, id: SpriteId, by: IVec2) -> Outcome {
        if self[id].turn_pending {
            self.try_turn(id);
        }
        let by = if self.store.pushables.is_empty() { by } else { self.push_ahead(id, by) };
        let down = self[id].down;
        let (moved, ground) = advance(&mut self.mover(id, 0), down, by);
        self.store.set_ground(id, ground);
        if self[id].tilt != 0.0 {
            self.straighten(id, by.y);
        }
        moved
    }

    pub(crate) fn move_by(&mut self, id: SpriteId, by: IVec2) -> bool {
        let Some(sprite) = self.store.get(id) else { return false };
        let reached = [sprite.to_screen(Dir::Right), sprite.down].map(|axis| {
            let pixels = by.max(IVec2::splat(-i32::MAX)).dot(axis.vec());
            let dir = if pixels < 0 { axis.opposite() } else { axis };
            let wanted = pixels.saturating_abs().min(TOP_SPEED as i32);
            self.mover(id, 0).shift(dir, wanted).distance == wanted
        });
        self.check_ground(id);
        reached == [true; 2]
    }

    pub(crate) fn drop_through(&mut self, id: SpriteId) -> bool {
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
    pub(crate) fn place(&mut self, id: SpriteId, rect: Rect) {
        let Some(sprite) = self.get_mut(id) else { return };
        let start = sprite.rect;
        if start.size() != rect.size() || sprite.carrier().is_some() || !is_well_within_limits(rect)
        {
            return self.place_anew(id, rect.min(), rect.size());
        }
        (sprite.rect.x, sprite.rect.y, sprite.ground) = (rect.x, rect.y, Met::NOTHING);
        if (start.x ^ rect.x) | (start.y ^ rect.y) != 0 {
            self.index.look_ahead(id.slot() as u32);
            self.index.slide(id.slot() as u32, start.min(), rect.min(), &self.sprites);
        }
    }

    /// The box comes in two parts, which fit registers, so that `place` need not store it.
    #[inline(never)]
    fn place_anew(&mut self, id: SpriteId, corner: IVec2, size: IVec2) {
        self.set_rect(id, Rect::new(corner.x, corner.y, size.x, size.y));
        self.set_ground(id, Met::NOTHING);
    }

    pub(crate) fn launch(&mut self, id: SpriteId, speed: f32) {
        if let Some(sprite) = self.get_mut(id) {
            (sprite.vel.y, sprite.remainder.y) = (-speed, 0.0);
            self.set_ground(id, Met::NOTHING);
        }
    }

    /// Leaves a sprite in the air if it was riding one that has died.
    pub(crate) fn lose_carrier(&mut self, id: SpriteId, dead: SpriteId) {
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
