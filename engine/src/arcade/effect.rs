//! What a world asks of its arcade.

use serde::Serialize;

use crate::geom::Vec2;
use crate::world::Game;

/// The [`Game::Event`] of a game in an [`Arcade`](super::Arcade), for [`emit`](crate::World::emit).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Plays `sounds/NAME.wav` or `.ogg`.
    Sound(&'static str),
    /// Plays a sheet's `idle` tag once, with its pivot on a point of the world.
    Show(&'static str, Vec2),
    /// Shakes the view by up to this many pixels.
    Shake(f32),
    /// Ends the round with these words, and the sound `win` if there is one. The first ending of a
    /// tick counts.
    Win(&'static str),
    /// Ends the round with these words, and the sound `lose` if there is one.
    Lose(&'static str),
}

/// A ready [`Game`] for one whose sprites share only a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score(pub u32);

impl Game for Score {
    type Message = ();
    type Event = Effect;
}
