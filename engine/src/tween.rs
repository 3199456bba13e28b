//! Tweens: values that go from one to another over some ticks, with easing.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::geom::Vec2;
use crate::time::Ticks;

/// The pace of a change. Those that end in `In` start slowly, and those in `Out` end slowly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    /// An even pace.
    #[default]
    Linear,
    /// Gathers speed.
    QuadIn,
    /// Loses speed.
    QuadOut,
    /// Gathers speed, and loses it.
    QuadInOut,
    /// Gathers speed late.
    CubicIn,
    /// Loses speed early.
    CubicOut,
    /// Is quick only in the middle.
    CubicInOut,
    /// Swings as a pendulum does.
    SineInOut,
    /// Draws back before it goes.
    BackIn,
    /// Overshoots, and comes back.
    BackOut,
    /// Overshoots to and fro, like a spring.
    ElasticOut,
    /// Bounces off its end, like a ball.
    BounceOut,
}

impl Ease {
    /// The share of the way that is done after a share of the time, from 0 to 1.
    pub fn at(self, time: f32) -> f32 {
        const BACK: f32 = 1.70158;
        if time.is_nan() || time <= 0.0 {
            return 0.0;
        }
        if time >= 1.0 {
            return 1.0;
        }
        let out = |ease: Self| 1.0 - ease.at(1.0 - time);
        let both = |ease: Self| (ease.at(2.0 * time) + 1.0 - ease.at(2.0 - 2.0 * time)) / 2.0;
        let hop = |middle: f32, low: f32| 7.5625 * (time - middle) * (time - middle) + low;
        match self {
            Self::Linear => time,
            Self::QuadIn => time * time,
            Self::QuadOut => out(Self::QuadIn),
            Self::QuadInOut => both(Self::QuadIn),
            Self::CubicIn => time * time * time,
            Self::CubicOut => out(Self::CubicIn),
            Self::CubicInOut => both(Self::CubicIn),
            Self::SineInOut => (1.0 - libm::cosf(PI * time)) / 2.0,
            Self::BackIn => time * time * ((BACK + 1.0) * time - BACK),
            Self::BackOut => out(Self::BackIn),
            Self::ElasticOut => 1.0 - libm::exp2f(-10.0 * time) * libm::cosf(time * TAU / 0.3),
            Self::BounceOut => match time * 2.75 {
                ..1.0 => hop(0.0, 0.0),
                ..2.0 => hop(1.5 / 2.75, 0.75),
                ..2.5 => hop(2.25 / 2.75, 0.9375),
                _ => hop(2.625 / 2.75, 0.984375),
            },
        }
    }
}

/// What a [`Tween`] can change.
pub trait Lerp: Copy {
    /// The value this share of the way to another. The share may be a little outside 0 to 1.
    fn lerp_to(self, to: Self, share: f32) -> Self;
}

impl Lerp for f32 {
    fn lerp_to(self, to: Self, share: f32) -> Self {
        self * (1.0 - share) + to * share
    }
}

impl Lerp for Vec2 {
    fn lerp_to(self, to: Self, share: f32) -> Self {
        self * (1.0 - share) + to * share
    }
}

impl Lerp for Colour {
    fn lerp_to(self, to: Self, share: f32) -> Self {
        self.mixed(to, share)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Repeat {
    Once,
    Loop,
    PingPong,
}

/// A number, vector or colour that changes with its age. It keeps no clock, and gives the same on
/// every platform, so it may decide play.
///
/// ```
/// use bb_engine::prelude::*;
///
/// const DOOR: Tween<f32> = Tween::new(0.0, 32.0, Ticks(20)).eased(Ease::QuadOut);
/// assert_eq!([0, 10, 20, 99].map(|age| DOOR.at(Ticks(age))), [0.0, 24.0, 32.0, 32.0]);
/// assert_eq!(DOOR.ping_pong().at(Ticks(30)), 24.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Tween<T> {
    from: T,
    to: T,
    length: Ticks,
    ease: Ease,
    repeat: Repeat,
}

impl<T: Lerp> Tween<T> {
    /// Goes once at an even pace, and stays at its end.
    pub const fn new(from: T, to: T, length: Ticks) -> Self {
        Self { from, to, length, ease: Ease::Linear, repeat: Repeat::Once }
    }

    /// The same at another pace.
    pub const fn eased(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Starts again each time that it ends.
    pub const fn looping(self) -> Self {
        Self { repeat: Repeat::Loop, ..self }
    }

    /// Goes there and back for ever.
    pub const fn ping_pong(self) -> Self {
        Self { repeat: Repeat::PingPong, ..self }
    }

    /// Its value at an age.
    pub fn at(&self, age: Ticks) -> T {
        self.before(age, 0.0)
    }

    /// Whether it has come to rest at an age.
    pub fn is_done(&self, age: Ticks) -> bool {
        self.repeat == Repeat::Once && age >= self.length
    }

    /// Its value a part of a tick before an age.
    pub(crate) fn before(&self, age: Ticks, lag: f32) -> T {
        if !self.length.is_running() {
            return self.to;
        }
        let laps = (f64::from(age.0) - f64::from(lag)).max(0.0) / f64::from(self.length.0);
        let time = match self.repeat {
            Repeat::Once => laps,
            Repeat::Loop => laps.fract(),
            Repeat::PingPong => 1.0 - (laps % 2.0 - 1.0).abs(),
        };
        self.from.lerp_to(self.to, self.ease.at(time as f32))
    }
}

/// A value that stays as it is.
impl<T: Lerp> From<T> for Tween<T> {
    fn from(value: T) -> Self {
        Self::new(value, value, Ticks::ZERO)
    }
}
