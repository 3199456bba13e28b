//! Interpolation: drawing between the last two ticks, for a display that is not at 60 Hz.
//!
//! The list remembers where it last saw each sprite, so a world keeps nothing for it and a tick
//! pays nothing.

use super::{Camera, Colour, DrawList};
use crate::geom::{Dir, IVec2, Rect, Vec2};
use crate::swarm::Member;
use crate::time::Ticks;
use crate::world::{Game, Space, Sprite, SpriteId, World};

/// A step that is further than this from rest, from the sprite's speed and from its last step is a
/// teleport. In pixels.
const TELEPORT: f32 = 16.0;
/// A world that is more ticks than this from the last one seen has jumped, as to a checkpoint.
const MOST_TICKS: i64 = 4;
/// A box or a member that leaves the view faster than this, in pixels a tick, goes a frame early.
const LONG_STEP: i32 = 32;
/// After this many frames with no lag the display is at 60 Hz, and sprites are no longer watched.
const IDLE_FRAMES: u8 = 16;

/// How much of a tick's step is still to come at this lag, in whole pixels.
pub(super) fn unmade(step: IVec2, lag: f32) -> IVec2 {
    (step.as_vec2() * lag).round().as_ivec2()
}

/// A lag held to between 0 and 1.
pub(super) fn checked(lag: f32) -> f32 {
    if lag > 0.0 { lag.min(1.0) } else { 0.0 }
}

/// What was last seen in one slot of the world's sprites.
#[derive(Clone, Copy)]
struct Trail {
    id: SpriteId,
    serial: u64,
    /// The number of the sighting.
    seen: u32,
    /// Its feet, which stay put when it crouches.
    at: IVec2,
    down: Dir,
    /// Its way in the last tick, and whether that was motion.
    step: IVec2,
    glides: bool,
}

#[derive(Default)]
pub(super) struct Motion {
    /// What the program has set, and what holds for this frame.
    asked: f32,
    pub lag: f32,
    /// The tick of the world that is being drawn.
    pub now: Ticks,
    /// For how many more frames sprites are watched.
    watching: u8,
    /// The tick of the last sighting, with the lag that it was last drawn at.
    last: Option<(Ticks, f32)>,
    /// Whether the world came to that tick by being rewound.
    backward: bool,
    sightings: u32,
    trails: Vec<Option<Trail>>,
}

impl Motion {
    pub(crate) fn begin_frame(&mut self) {
        self.watching =
            if self.asked > 0.0 { IDLE_FRAMES } else { self.watching.saturating_sub(1) };
        if self.watching == 0 {
            self.last = None;
        }
    }

    /// Takes in the world that this frame shows.
    pub(crate) fn watch(&mut self, space: Space<'_>, tick: Ticks) {
        self.now = tick;
        if self.watching == 0 && self.asked == 0.0 {
            return;
        }
        self.lag = match self.last {
            // Within a tick the lag only falls. If it rises, the clock has ticked and the world has not.
            Some((last, lag)) if last == tick => {
                if self.asked > lag {
                    0.0
                } else {
                    self.asked
                }
            }
            last => {
                let ticks = last.map(|last| i64::from(tick.0) - i64::from(last.0.0));
                let ticks = ticks.filter(|ticks| ticks.abs() <= MOST_TICKS);
                self.backward = ticks.is_some_and(|ticks| ticks < 0);
                self.sight(space, ticks.map(|ticks| ticks.abs() as i32));
                self.asked
            }
        };
        self.last = Some((tick, self.lag));
    }

    /// Notes where each sprite is, this many ticks after the last sighting.
    fn sight(&mut self, space: Space<'_>, ticks: Option<i32>) {
        let before = self.sightings;
        self.sightings = before.wrapping_add(1);
        space.gather(&mut Vec::new(), |id, sprite| {
            if self.trails.len() <= id.slot() {
                self.trails.resize(id.slot() + 1, None);
            }
            let (serial, at, down) = (sprite.serial(), feet(sprite), sprite.down());
            let mut trail = Trail {
                id,
                serial,
                seen: self.sightings,
                at,
                down,
                step: IVec2::ZERO,
                glides: false,
            };
            let is_same = |old: &Trail| {
                (old.id, old.serial, old.seen, old.down) == (id, serial, before, down)
            };
            if let (Some(old), Some(ticks)) = (self.trails[id.slot()].filter(is_same), ticks) {
                trail.step = (at - old.at) / ticks;
                let ways = [Vec2::ZERO, sprite.screen_vel(), old.step.as_vec2()];
                let is_near =
                    |way: &Vec2| (trail.step.as_vec2() - *way).abs().max_element() <= TELEPORT;
                trail.glides = ways.iter().any(is_near);
            }
            self.trails[id.slot()] = Some(trail);
            false
        });
    }

    /// Where to draw a swarm's member. Its speed tells where it was.
    #[inline]
    pub(crate) fn placing(&self) -> impl Fn(Member) -> Member + use<> {
        let ticks = if self.backward { self.lag } else { -self.lag };
        move |mut member| {
            if ticks != 0.0 && member.age().is_running() {
                member.at += member.vel * ticks;
            }
            member
        }
    }

    #[inline]
    pub(crate) fn offset(&self, id: SpriteId) -> IVec2 {
        if self.lag == 0.0 {
            return IVec2::ZERO;
        }
        let trail = self.trails.get(id.slot()).copied().flatten();
        let trail =
            trail.filter(|trail| trail.id == id && trail.seen == self.sightings && trail.glides);
        trail.map_or(IVec2::ZERO, |trail| -unmade(trail.step, self.lag))
    }
}

fn feet(sprite: &Sprite) -> IVec2 {
    sprite.rect().edge(sprite.down(), 0).centre()
}

impl DrawList {
    /// Has the frames from now on drawn this part of a tick behind the last one, from 0 to 1. Give it
    /// [`Clock::lag`](crate::time::Clock::lag) before each frame, or 0 while the game is paused.
    ///
    /// Sprites, boxes, shadows, swarms, particles and [carried lights](super::Light::carried_by) are
    /// then drawn between their last two ticks. A sprite that has just been spawned, or has jumped by
    /// over 16 px more than its speed, is drawn where it is. The list follows one world at a time.
    ///
    /// ```
    /// use bb_engine::draw::{Camera, Colour, DrawList};
    /// use bb_engine::{prelude::*, time::Clock};
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let (mut clock, mut camera) = (Clock::default(), Camera::new(ivec2(480, 270)));
    /// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
    /// // In each frame:
    /// for _ in 0..clock.advance(1.0 / 144.0) {
    ///     world.step(Buttons::NONE);
    ///     camera.follow(ivec2(0, 0));
    /// }
    /// list.set_lag(clock.lag());
    /// list.begin_world(&world, &camera, Colour::BLACK);
    /// list.sprites(&world);
    /// # Ok::<(), bb_engine::draw::SizeError>(())
    /// ```
    pub fn set_lag(&mut self, lag: f32) {
        (self.motion.asked, self.motion.lag) = (checked(lag), checked(lag));
    }

    /// The lag of this frame. Once the list has been given the world, it is 0 if that stands still.
    pub fn lag(&self) -> f32 {
        self.motion.lag
    }

    /// As [`Self::begin`], with a camera's zoom and its view at this frame's lag. While the world
    /// stands still, as in a hit stop, so does all that is drawn.
    pub fn begin_world<G: Game>(&mut self, world: &World<G>, camera: &Camera, background: Colour) {
        self.motion.watch(world.space(), world.tick());
        self.begin_zoomed(camera.corner_at(self.lag()), camera.shown_zoom(), background);
    }

    /// How far from its box a sprite is drawn in this frame. Add it to the place of what goes with it.
    #[inline]
    pub fn lag_offset(&self, id: SpriteId) -> IVec2 {
        self.motion.offset(id)
    }

    /// Where a thing can be now, if it is drawn in view.
    pub(super) fn view_with_lag(&self) -> Rect {
        self.view().grown(if self.lag() > 0.0 { LONG_STEP } else { 0 })
    }

    /// Moves all that `draw` draws in the world by a sprite's [`Self::lag_offset`].
    pub fn with_sprite(&mut self, id: SpriteId, draw: impl FnOnce(&mut Self)) {
        let (viewport, offset) = (self.viewport, self.lag_offset(id));
        self.viewport = viewport.moved(-offset);
        draw(self);
        self.viewport = viewport;
    }
}
