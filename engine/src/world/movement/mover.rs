//! A body in the middle of a move, with what it may meet.
//!
//! One look round before the move says what is near. The rules then run against a mover that knows
//! only of that, so the compiler drops whatever they say of the rest.

use std::hint::select_unpredictable;

use super::obstacle::{Met, Stop};
use super::probe::{Ledges, sweep_ground};
use crate::geom::{Dir, Gravity, Rect};
use crate::terrain::Terrain;
use crate::tiles::{Clearance, Shape, TileMap};
use crate::world::space::SpaceMut;
use crate::world::{Sprite, SpriteId};

/// How a straight move went.
#[derive(Clone, Copy, Default)]
pub(super) struct Shifted {
    pub distance: i32,
    /// What stopped it. A pinched sprite holds it back but is no obstacle.
    pub obstacle: Met,
    pub pinched: Option<SpriteId>,
    /// Whether other sprites may have been moved, so that what was seen before it may be stale.
    pub shoved: bool,
}

pub(super) trait Mover {
    /// Whether a slope, a ladder or dirt may be near.
    const UNEVEN: bool;

    fn body(&self) -> &Sprite;
    fn body_mut(&mut self) -> &mut Sprite;
    fn is_near_dirt(&self) -> bool;

    /// What would stop the body within `reach` pixels along `dir`, if its box were `rect`.
    fn probe_from(&self, rect: Rect, dir: Dir, reach: i32) -> Stop;

    /// Goes `pixels` along `dir`, which the body has been found to have room for. It returns how
    /// that went if it had other sprites to push or carry.
    fn go(&mut self, dir: Dir, pixels: i32) -> Option<Shifted>;

    #[inline(always)]
    fn probe(&self, dir: Dir, reach: i32) -> Stop {
        self.probe_from(self.body().rect, dir, reach)
    }

    /// Moves up to `pixels` along `dir`.
    #[inline(always)]
    fn shift(&mut self, dir: Dir, pixels: i32) -> Shifted {
        self.shift_to(self.probe(dir, pixels), dir, pixels)
    }

    /// As [`Mover::shift`], where `stop` is what a probe of at least that reach has found.
    #[inline(always)]
    fn shift_to(&mut self, stop: Stop, dir: Dir, pixels: i32) -> Shifted {
        let (distance, obstacle) =
            (stop.distance.min(pixels), stop.met.only_if(stop.distance < pixels));
        match self.go(dir, distance) {
            Some(shoved) if shoved.distance < distance => shoved,
            shoved => Shifted { distance, obstacle, pinched: None, shoved: shoved.is_some() },
        }
    }

    /// Slips the least distance, up to `most`, toward either side at which `clear` holds.
    fn nudge(&mut self, sides: [Dir; 2], most: i32, clear: impl Fn(&Self, Rect) -> bool) -> bool {
        let room = sides.map(|side| (side, self.probe(side, most).distance));
        let mut tries = (1..=most).flat_map(|by| {
            room.into_iter().filter(move |room| by <= room.1).map(move |room| (room.0, by))
        });
        let found = tries.find(|&(side, by)| clear(self, self.body().rect.moved(side.vec() * by)));
        found.is_some_and(|(side, by)| self.shift(side, by).distance == by)
    }
}

/// What a body that is [`Alone`] may meet.
pub(super) trait Near: Copy {
    const UNEVEN: bool = false;

    fn sweep(self, body: &Sprite, rect: Rect, dir: Dir, reach: i32) -> Stop;

    #[inline(always)]
    fn has_dirt(self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(super) struct Nothing;

impl Near for Nothing {
    #[inline(always)]
    fn sweep(self, _: &Sprite, _: Rect, _: Dir, reach: i32) -> Stop {
        Stop { distance: reach, met: Met::NOTHING }
    }
}

/// Blocks and one-way tiles, well inside a map, for a body in this frame.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'w>(pub &'w TileMap, pub Dir);

impl Near for Blocks<'_> {
    #[inline(always)]
    fn sweep(self, body: &Sprite, rect: Rect, dir: Dir, reach: i32) -> Stop {
        // One that falls often stands against a line of cells. Other moves seldom cross one.
        let seldom = dir.is_horizontal() != self.1.is_horizontal() || body.gravity == Gravity::None;
        let Clearance { distance, solid } = self.0.short_clearance(rect, dir, reach, seldom);
        let (block, ledge) = (Met::tile(Shape::Solid), Met::tile(Shape::OneWay(dir.opposite())));
        Stop { distance, met: select_unpredictable(solid, block, ledge).only_if(distance < reach) }
    }
}

/// Any tile or wall, and the dirt if any is near.
#[derive(Clone, Copy)]
pub(super) struct Ground<'w>(pub &'w TileMap, pub Option<&'w Terrain>);

impl Near for Ground<'_> {
    const UNEVEN: bool = true;

    #[inline(always)]
    fn sweep(self, body: &Sprite, rect: Rect, dir: Dir, reach: i32) -> Stop {
        sweep_ground(self.0, self.1, body, rect, dir, reach, Ledges::of(body))
    }

    #[inline(always)]
    fn has_dirt(self) -> bool {
        self.1.is_some()
    }
}

/// A body with no sprite near that it could meet. The index hears of its move at the end.
pub(super) struct Alone<'w, N> {
    pub body: &'w mut Sprite,
    pub near: N,
}

impl<N: Near> Mover for Alone<'_, N> {
    const UNEVEN: bool = N::UNEVEN;

    #[inline(always)]
    fn body(&self) -> &Sprite {
        self.body
    }

    #[inline(always)]
    fn body_mut(&mut self) -> &mut Sprite {
        self.body
    }

    #[inline(always)]
    fn is_near_dirt(&self) -> bool {
        self.near.has_dirt()
    }

    #[inline(always)]
    fn probe_from(&self, rect: Rect, dir: Dir, reach: i32) -> Stop {
        self.near.sweep(self.body, rect, dir, reach)
    }

    #[inline(always)]
    fn go(&mut self, dir: Dir, pixels: i32) -> Option<Shifted> {
        let signed = select_unpredictable(matches!(dir, Dir::Left | Dir::Up), -pixels, pixels);
        self.body.rect.x += select_unpredictable(dir.is_horizontal(), signed, 0);
        self.body.rect.y += select_unpredictable(dir.is_horizontal(), 0, signed);
        None
    }
}

/// A body among sprites that may stop it, or that it may push or carry.
pub(super) struct InCompany<'s, 'w> {
    pub space: &'s mut SpaceMut<'w>,
    pub id: SpriteId,
    /// How many sprites' moves have led to this one.
    pub chain: u32,
}

impl Mover for InCompany<'_, '_> {
    const UNEVEN: bool = true;

    #[inline]
    fn body(&self) -> &Sprite {
        &self.space[self.id]
    }

    #[inline]
    fn body_mut(&mut self) -> &mut Sprite {
        &mut self.space[self.id]
    }

    #[inline]
    fn is_near_dirt(&self) -> bool {
        !self.space.terrain.is_empty()
    }

    #[inline]
    fn probe_from(&self, rect: Rect, dir: Dir, reach: i32) -> Stop {
        self.space.view().probe_from(self.id, rect, dir, reach)
    }

    #[inline]
    fn go(&mut self, dir: Dir, pixels: i32) -> Option<Shifted> {
        self.space.go(self.id, dir, pixels, self.chain)
    }
}
