//! A sprite's box, motion and look.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::movement::Met;
use super::{Look, Obstacle, SpriteId};
use crate::collision::Layer;
use crate::geom::{Dir, Gravity, Rect, Vec2};
use crate::index::Bounded;
use crate::intern::Name;
use crate::time::Ticks;

/// When the triggers of a sprite that has none are due.
pub(super) const NEVER: Ticks = Ticks(u32::MAX);

/// Which way a sprite faces along its own floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    /// Toward its own left. It is drawn mirrored.
    Left,
    /// Toward its own right.
    #[default]
    Right,
}

impl Facing {
    /// The way that a speed or offset along the floor points, unless it is zero.
    pub fn of(x: f32) -> Option<Self> {
        (x != 0.0).then_some(if x < 0.0 { Self::Left } else { Self::Right })
    }

    /// -1 for left and 1 for right.
    #[inline]
    pub fn sign(self) -> f32 {
        // A choice between floats would be a branch, and one that cannot be predicted.
        static SIGNS: [f32; 2] = [-1.0, 1.0];
        SIGNS[self as usize]
    }

    /// As a direction in the sprite's own frame.
    pub fn dir(self) -> Dir {
        if self == Self::Left { Dir::Left } else { Dir::Right }
    }

    /// The other way.
    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// How a sprite meets those that the [`CollisionMatrix`](crate::CollisionMatrix) has it block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    /// Solid on every side. When it moves it carries, pushes and crushes.
    #[default]
    Solid,
    /// Solid only to what falls onto it, in whatever gravity. It stops rather than crush a rider.
    Landing,
    /// It blocks nothing for now.
    Open,
}

/// How a sprite falls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    /// In pixels a tick, gained each tick.
    pub pull: f32,
    /// The fastest that gravity makes it fall, in pixels a tick.
    pub top_speed: f32,
}

/// A box in the world, with its motion and its look.
///
/// A sprite moves in its own frame (see [`Dir`]): `vel.x` runs along its floor and `vel.y` is the way
/// it falls. So behaviour that is written for ordinary gravity works in all of them.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let bat = Sprite::new("bat", Rect::new(0, 0, 12, 10)).with_gravity(Gravity::Up).playing("hang");
/// assert_eq!(bat.to_screen(Dir::Right), Dir::Left);
/// ```
// What an idle sprite's turn reads lies together, and so does what a move reads.
#[derive(Clone, Debug, Serialize)]
#[repr(C)]
pub struct Sprite {
    pub(super) serial: u64,
    pub(super) kind: Name,
    /// How it falls in water, if that is different.
    pub wet_weight: Option<Weight>,
    /// How it is drawn.
    #[serde(skip)]
    pub look: Look,
    /// No trigger of its own is due before this.
    #[serde(skip)]
    pub(super) due: Ticks,
    /// The version of its handle while it is alive, and one less until its watchers are told.
    #[serde(skip)]
    pub(super) version: u32,
    /// False once its behaviour is known to have no `update`.
    #[serde(skip)]
    pub(super) updates: bool,
    /// Whether it has had a variable, trigger, closure, distortion, style, observer link or table entry.
    #[serde(skip)]
    pub(super) has_extras: bool,
    pub(super) layer: Layer,
    /// Which way it faces, in its own frame.
    pub facing: Facing,
    pub(super) ground: Met,
    pub(super) rect: Rect,
    /// Pixels a tick, in its own frame.
    pub vel: Vec2,
    /// The part of a pixel that it has travelled beyond its box, in its own frame.
    pub(super) remainder: Vec2,
    /// How it falls.
    pub weight: Weight,
    /// The quarter turns by which its picture lags behind its frame.
    #[serde(skip)]
    pub(super) tilt: f32,
    /// The pixels of fall over which the rest of that turn is spread.
    #[serde(skip)]
    pub(super) tilt_span: u8,
    /// How it meets the sprites that it blocks.
    pub surface: Surface,
    /// Whether a body that has one foot on it and one on the ground rides it. At first such a body
    /// stays on the ground, unless it was riding already.
    pub grips: bool,
    /// Whether it passes through tiles, dirt and solid sprites. It still touches.
    pub ghost: bool,
    /// Whether it is on a ladder, so that the ladder's top does not hold it.
    pub climbing: bool,
    /// Whether it goes up and down slopes and steps of dirt, as at first, or is stopped by them.
    pub follows_slopes: bool,
    /// How many pixels it may slip sideways when its head hits a corner. At first none.
    pub head_nudge: u8,
    pub(super) gravity: Gravity,
    pub(super) down: Dir,
    /// Whether its box has yet to turn with its gravity, for want of room.
    pub(super) turn_pending: bool,
    /// Whether it is in the middle of pushing or carrying, which ends a cycle of riders.
    #[serde(skip)]
    pub(super) shoving: bool,
    /// Whether it is in the middle of a move along a set course, which ledges do not stop.
    #[serde(skip)]
    pub(super) on_rails: bool,
}

impl Bounded for Sprite {
    #[inline(always)]
    fn bounds(&self) -> Rect {
        self.rect
    }
}

impl Sprite {
    /// A sprite at rest on the first layer, which falls downward when it is told to.
    ///
    /// Its kind is any text, such as a class from a map. It is kept as a [`Name`].
    #[inline]
    pub fn new(kind: impl AsRef<str>, rect: Rect) -> Self {
        static IDLE: LazyLock<Name> = LazyLock::new(|| Name::new("idle"));
        let kind = Name::new(kind);
        Self {
            vel: Vec2::ZERO,
            facing: Facing::Right,
            weight: Weight { pull: 0.3, top_speed: 5.0 },
            wet_weight: None,
            surface: Surface::Solid,
            grips: false,
            ghost: false,
            climbing: false,
            follows_slopes: true,
            head_nudge: 0,
            look: Look {
                sheet: kind,
                animation: *IDLE,
                age: Ticks::ZERO,
                depth: 0,
                visible: true,
                shadow: true,
            },
            kind,
            serial: 0,
            rect,
            layer: Layer::default(),
            remainder: Vec2::ZERO,
            gravity: Gravity::Down,
            down: Dir::Down,
            turn_pending: false,
            ground: Met::NOTHING,
            tilt: 0.0,
            tilt_span: 0,
            version: 0,
            due: NEVER,
            updates: true,
            shoving: false,
            on_rails: false,
            has_extras: false,
        }
    }

    /// Starts it on this layer.
    pub fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    /// Starts it in this gravity. Its box is taken to be turned already.
    pub fn with_gravity(self, gravity: Gravity) -> Self {
        Self { gravity, down: gravity.dir().unwrap_or(self.down), ..self }
    }

    /// Starts it at this speed, in its own frame.
    pub fn moving(self, vel: Vec2) -> Self {
        Self { vel, ..self }
    }

    /// Starts it with this surface.
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Starts it with this animation.
    pub fn playing(mut self, animation: impl AsRef<str>) -> Self {
        self.play(animation);
        self
    }

    /// What it is.
    #[inline]
    pub fn kind(&self) -> &'static str {
        self.kind.as_str()
    }

    /// A number that no other sprite of this world has had. A later sprite has a greater one.
    #[inline]
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Its box on the screen.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Its collision layer.
    #[inline]
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// Which way it falls.
    pub fn gravity(&self) -> Gravity {
        self.gravity
    }

    /// Its frame: the way its feet point. With no gravity, the way they last did.
    #[inline]
    pub fn down(&self) -> Dir {
        self.down
    }

    /// Where a direction in its own frame points on the screen.
    #[inline]
    pub fn to_screen(&self, local: Dir) -> Dir {
        self.down.dir_to_screen(local)
    }

    /// The way it faces, on the screen.
    pub fn ahead(&self) -> Dir {
        self.to_screen(self.facing.dir())
    }

    /// Its speed on the screen.
    pub fn screen_vel(&self) -> Vec2 {
        self.down.to_screen(self.vel)
    }

    /// Sets its speed from one on the screen.
    pub fn set_screen_vel(&mut self, vel: Vec2) {
        self.vel = self.down.to_local(vel);
    }

    /// From its middle to that of another box, in its own frame.
    pub fn offset_to(&self, other: Rect) -> Vec2 {
        self.down.to_local(other.middle() - self.rect.middle())
    }

    /// The middle of the side that it stands on.
    pub fn foot(&self) -> Vec2 {
        self.rect.edge(self.down, 0).middle()
    }

    /// What it stood on at the end of its last move.
    #[inline]
    pub fn ground(&self) -> Option<Obstacle> {
        self.ground.obstacle()
    }

    /// Whether it stands on anything.
    #[inline]
    pub fn on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// The sprite that it rides, and so observes.
    #[inline]
    pub fn carrier(&self) -> Option<SpriteId> {
        self.ground.sprite()
    }

    /// The quarter turns clockwise by which its picture still lags behind a change of gravity. This
    /// shrinks with the distance to the surface ahead, and is zero when it lands.
    pub fn tilt(&self) -> f32 {
        self.tilt
    }

    /// Faces the other way.
    #[inline]
    pub fn turn_round(&mut self) {
        self.facing = self.facing.opposite();
    }

    /// Faces the way that a speed or offset along its floor points, unless that is zero.
    pub fn face(&mut self, x: f32) {
        self.facing = Facing::of(x).unwrap_or(self.facing);
    }

    /// Plays an animation, from its start unless it is playing already.
    pub fn play(&mut self, animation: impl AsRef<str>) {
        if self.look.animation != animation.as_ref() {
            self.replay(animation);
        }
    }

    /// Plays an animation from its start.
    pub fn replay(&mut self, animation: impl AsRef<str>) {
        (self.look.animation, self.look.age) = (Name::new(animation), Ticks::ZERO);
    }

    /// A copy of a living sprite can be spawned, so this clears what belonged to the original.
    #[inline]
    pub(super) fn enter_world(&mut self, serial: u64, version: u32) {
        (self.serial, self.version, self.ground) = (serial, version, Met::NOTHING);
        (self.due, self.updates, self.has_extras) = (NEVER, true, false);
    }

    /// Whether its box or its picture has yet to follow a change of gravity.
    #[inline(always)]
    pub(super) fn is_turning(&self) -> bool {
        // The shift leaves out the sign, as there are two zeros.
        self.tilt.to_bits() << 1 | u32::from(self.turn_pending) != 0
    }

    /// Whether gravity pulls it this way.
    #[inline(always)]
    pub(super) fn falls(&self, dir: Dir) -> bool {
        (self.down == dir) & (self.gravity != Gravity::None)
    }
}
