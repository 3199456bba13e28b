//! What a world asks of its arcade.

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::geom::Vec2;
use crate::input::InputValue;
use crate::world::Game;

/// The [`Game::Event`] of a game in an [`Arcade`](super::Arcade), for [`emit`](crate::World::emit).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Plays `sounds/NAME.wav` or `.ogg`.
    Sound(&'static str),
    /// Plays a sheet's `idle` tag once, with its pivot on a point of the world.
    Show(&'static str, Vec2),
    /// Floats a number up from a point of the world, as for damage.
    Number(i32, Vec2, Colour),
    /// The same with words.
    Text(&'static str, Vec2, Colour),
    /// Shakes the view by up to this many pixels.
    Shake(f32),
    /// Ends the round with these words, and the sound `win` if there is one. The first ending of a
    /// tick counts.
    Win(&'static str),
    /// Ends the round with these words, and the sound `lose` if there is one.
    Lose(&'static str),
    /// Holds the world while a dialogue box shows a speaker's name, which may be empty, and words.
    Say(&'static str, &'static str),
    /// The same, with a question and its answers. The place of the one that is chosen, from 0, is the
    /// first player's [`value`](crate::input::Input::value) in the next tick.
    Ask(InputValue, &'static str, &'static [&'static str]),
    /// Stores the world's state, in an arcade with [save points](super::Arcade::save_points).
    Save,
}

/// A ready [`Game`] for one whose sprites share only a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score(pub u32);

impl Game for Score {
    type Message = ();
    type Event = Effect;
}
