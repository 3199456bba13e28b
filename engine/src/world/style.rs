//! A sprite's rotation, scale, tint and flash. Each is a tween on the world's clock, so none costs a
//! tick anything. Play cannot read them, and they are not hashed.

use super::{Game, SpriteId, World};
use crate::colour::Colour;
use crate::geom::Vec2;
use crate::time::Ticks;
use crate::tween::{Ease, Lerp, Tween};

/// A tween, and the tick at which it began.
#[derive(Clone, Copy)]
struct Started<T>(Tween<T>, Ticks);

impl<T: Lerp> Started<T> {
    fn at(&self, now: Ticks, lag: f32) -> T {
        self.0.before(Ticks(now.0.saturating_sub(self.1.0)), lag)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tweens {
    rotation: Started<f32>,
    scale: Started<Vec2>,
    tint: Started<Colour>,
    flash: Started<Colour>,
}

/// What a sprite's tweens come to in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Styled {
    pub rotation: f32,
    pub scale: Vec2,
    pub tint: Colour,
    pub flash: Colour,
}

impl Tweens {
    fn plain() -> Self {
        Self {
            rotation: Started(0.0.into(), Ticks::ZERO),
            scale: Started(Vec2::ONE.into(), Ticks::ZERO),
            tint: Started(Colour::WHITE.into(), Ticks::ZERO),
            flash: Started(Colour::CLEAR.into(), Ticks::ZERO),
        }
    }

    pub(crate) fn at(&self, now: Ticks, lag: f32) -> Styled {
        Styled {
            rotation: self.rotation.at(now, lag),
            scale: self.scale.at(now, lag),
            tint: self.tint.at(now, lag),
            flash: self.flash.at(now, lag),
        }
    }
}

/// Changes how one sprite is drawn, and not its box. Each call takes a value or a [`Tween`], which
/// starts in this tick. [`World::style`] gives one.
pub struct Style<'a> {
    /// A dead sprite has none.
    tweens: Option<&'a mut Tweens>,
    now: Ticks,
}

impl Style<'_> {
    /// Rotates it clockwise about the middle of its box, in radians from how its gravity turns it.
    pub fn rotation(self, radians: impl Into<Tween<f32>>) -> Self {
        self.set(|tweens| &mut tweens.rotation, radians.into())
    }

    /// Stretches it along its own width and height, from its feet.
    pub fn scale(self, scale: impl Into<Tween<Vec2>>) -> Self {
        self.set(|tweens| &mut tweens.scale, scale.into())
    }

    /// Multiplies its colours and its alpha.
    pub fn tint(self, tint: impl Into<Tween<Colour>>) -> Self {
        self.set(|tweens| &mut tweens.tint, tint.into())
    }

    /// Covers its shape with a colour that fades away.
    pub fn flash(self, colour: Colour, length: Ticks) -> Self {
        let fade = Tween::new(colour, colour.faded(0.0), length).eased(Ease::QuadIn);
        self.set(|tweens| &mut tweens.flash, fade)
    }

    /// Takes all four away.
    pub fn reset(mut self) -> Self {
        self.tweens.iter_mut().for_each(|tweens| **tweens = Tweens::plain());
        self
    }

    fn set<T>(mut self, part: fn(&mut Tweens) -> &mut Started<T>, tween: Tween<T>) -> Self {
        if let Some(tweens) = &mut self.tweens {
            *part(tweens) = Started(tween, self.now);
        }
        self
    }
}

impl<G: Game> World<G> {
    /// Rotates, scales, tints or flashes a sprite's picture. It does nothing to a dead one.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let slime = world.spawn(Sprite::new("slime", Rect::new(0, 0, 12, 8)), ());
    /// let squash = Tween::new(vec2(1.5, 0.5), Vec2::ONE, Ticks(20)).eased(Ease::ElasticOut);
    /// world.style(slime).scale(squash).flash(Colour::WHITE, Ticks(8));
    /// ```
    pub fn style(&mut self, id: SpriteId) -> Style<'_> {
        let is_alive = self.get_mut(id).map(|sprite| sprite.has_extras = true).is_some();
        let tweens = is_alive.then(|| self.store.styles.entry(id).or_insert_with(Tweens::plain));
        Style { tweens, now: self.tick }
    }
}
