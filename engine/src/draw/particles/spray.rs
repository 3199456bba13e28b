//! What a kind of particle is like.

use crate::draw::Colour;

/// How a particle is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speck {
    /// A square.
    Square,
    /// A line back along its way, as long as it is fast.
    Streak,
    /// An upright cross whose arms are one less than its size.
    Glint,
    /// A ring whose radius is one less than its size.
    Ring,
}

/// What a particle does when it meets solid tiles, ledges or dirt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    /// It goes through.
    Passes,
    /// It is gone.
    Vanishes,
    /// It rebounds with this share of its speed.
    Bounces(f32),
    /// It stays there, as a stain, for the rest of its life.
    Settles,
}

/// Where a particle can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Anywhere. Water slows it.
    Any,
    /// It is gone when it falls into water.
    Air,
    /// It is gone when it leaves water.
    Water,
}

/// A kind of particle. Write one as `Spray { .., ..Spray::new(colours) }`.
///
/// Each particle draws its own value from between the two of a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spray {
    /// The colours that it goes through in its life, in even steps.
    pub colours: &'static [Colour],
    /// How many a burst has.
    pub count: u32,
    /// How far from the spot it may start, in pixels: sideways, and along gravity.
    pub scatter: [f32; 2],
    /// Its first heading, in degrees clockwise from straight up against gravity.
    pub heading: [f32; 2],
    /// Its first speed, in pixels a tick.
    pub speed: [f32; 2],
    /// How long it lasts, in ticks.
    pub life: [f32; 2],
    /// Its first size, in pixels. It shrinks to one pixel in the second half of its life.
    pub size: [f32; 2],
    /// The speed that it gains in a tick. Below zero it rises.
    pub gravity: f32,
    /// The share of its speed that it loses in a tick.
    pub drag: f32,
    /// The most sideways speed that it gains by chance in a tick.
    pub wander: f32,
    /// How it is drawn.
    pub speck: Speck,
    /// What the ground does to it.
    pub impact: Impact,
    /// Where it can be.
    pub medium: Medium,
    /// Whether it shines by itself, and so is drawn in front of darkness.
    pub glows: bool,
}

impl Spray {
    /// Eight single pixels that drift all ways for about half a second.
    pub const fn new(colours: &'static [Colour]) -> Self {
        Self {
            colours,
            count: 8,
            scatter: [0.0, 0.0],
            heading: [-180.0, 180.0],
            speed: [0.5, 1.5],
            life: [20.0, 40.0],
            size: [1.0, 1.0],
            gravity: 0.0,
            drag: 0.0,
            wander: 0.0,
            speck: Speck::Square,
            impact: Impact::Passes,
            medium: Medium::Any,
            glows: false,
        }
    }
}
