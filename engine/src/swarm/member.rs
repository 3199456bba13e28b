//! One member of a swarm, as a game sees it.

use serde::Serialize;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::geom::{IVec2, Rect, Vec2};
use crate::time::Ticks;

/// A copy of one member of a [`Swarm`](super::Swarm), or one that is about to be spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Member {
    /// Its middle, on the screen. Its box lies round the pixel that this is in.
    pub at: Vec2,
    /// In pixels a tick, on the screen.
    pub vel: Vec2,
    /// The ticks that it has left, unless it lives for ever.
    pub life: Option<Ticks>,
    /// For the game: its damage, its owner, or a place in a table.
    pub value: u32,
    pub(super) age: Ticks,
    pub(super) serial: u32,
}

impl Member {
    /// The fastest that one goes along either axis, in pixels a tick.
    pub const TOP_SPEED: f32 = 1024.0;
    /// The furthest that one can be from the origin along either axis, in pixels. An `f32` still has
    /// half pixels there.
    pub const FURTHEST: i32 = 1 << 22;

    /// One that lives for ever, with a value of 0.
    #[inline]
    pub fn new(at: Vec2, vel: Vec2) -> Self {
        Self { at, vel, ..Self::default() }
    }

    /// Has it removed at the end of this many ticks.
    #[inline]
    #[must_use]
    pub fn lasting(self, life: Ticks) -> Self {
        Self { life: Some(life), ..self }
    }

    /// Starts it with this value.
    #[inline]
    #[must_use]
    pub fn with_value(self, value: u32) -> Self {
        Self { value, ..self }
    }

    /// Has it removed when the closure that was lent it returns.
    pub fn remove(&mut self) {
        self.life = Some(Ticks::ZERO);
    }

    /// The ticks for which it has moved.
    pub fn age(&self) -> Ticks {
        self.age
    }

    /// How many members its swarm had spawned before it. This wraps round at 2^32.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// It with a speed that can be stored, unless it is nowhere or has no time left.
    #[inline]
    pub(super) fn checked(self) -> Option<Self> {
        let is_placed = self.at.abs().cmple(Vec2::splat(Self::FURTHEST as f32)).all();
        (is_placed && self.life != Some(Ticks::ZERO)).then(|| Self { vel: sane(self.vel), ..self })
    }
}

/// A speed held to [`Member::TOP_SPEED`], with 0 for what is not a number.
#[inline]
pub(super) fn sane(vel: Vec2) -> Vec2 {
    if vel.abs().cmple(Vec2::splat(Member::TOP_SPEED)).all() {
        return vel;
    }
    let top = Member::TOP_SPEED;
    vel.to_array().map(|n| if n.is_nan() { 0.0 } else { n.clamp(-top, top) }).into()
}

/// The box of a member of this size.
#[inline]
pub(super) fn box_at(at: Vec2, size: IVec2) -> Rect {
    boxes_at([at; 2], size)[0]
}

/// The boxes of a member at two places, which must be within reach of an `i32`.
#[inline(always)]
pub(super) fn boxes_at(places: [Vec2; 2], size: IVec2) -> [Rect; 2] {
    // Without SSE4, `floor` is a call to the C library.
    let places = f32x4::from([places[0].x, places[0].y, places[1].x, places[1].y]);
    let cut = places.fast_trunc_int();
    let [first, second]: [[i32; 2]; 2] =
        cast(cut + cast::<_, i32x4>(places.simd_lt(cut.round_float())));
    [Rect::around(first.into(), size), Rect::around(second.into(), size)]
}

/// The middle of the pixel that a member's box lies round.
#[inline]
pub(super) fn middle_of(rect: Rect) -> Vec2 {
    rect.centre().as_vec2() + 0.5
}

/// The part of a box in which there can be members.
pub(super) fn within_reach(area: Rect) -> Rect {
    let far = IVec2::splat(Member::FURTHEST);
    let end = area.min().saturating_add(area.size().max(IVec2::ZERO));
    Rect::between(area.min().clamp(-far, far), end.clamp(-far, far))
}
