//! A few rows of sketch, and the means to play them.

use std::ops::{Deref, DerefMut};

use bb_engine::audio::Sound;
use bb_engine::prelude::*;
use hbf::level::Level;
use hbf::play::Play;
pub use hbf::rules::buttons::{DOWN, JUMP, LEFT, RETRY, RIGHT, SHOOT, UP};

pub const NONE: Buttons = Buttons::NONE;

/// A level being played. It derefs to its [`Play`].
#[derive(Clone)]
pub struct Scene(Play);

/// The text of a sketch. `legend` is the lines under `[legend]`.
pub fn sketch(legend: &str, rows: &[&str]) -> String {
    format!("[legend]\n{legend}\n---\n{}", rows.join("\n"))
}

pub fn level(text: &str) -> Result<Level, String> {
    Level::from_sketch(text, "a.txt".as_ref()).map_err(|error| error.to_string())
}

pub fn scene(legend: &str, rows: &[&str]) -> Scene {
    let level = level(&sketch(legend, rows)).unwrap();
    assert_eq!(level.warnings(), []);
    Scene(Play::new(&level, 0))
}

impl Scene {
    /// Holds buttons for some ticks.
    pub fn hold(&mut self, ticks: u32, held: impl Into<Buttons>) -> &mut Self {
        let held = held.into();
        (0..ticks).for_each(|_| self.step(held));
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(ticks, NONE)
    }

    /// Holds buttons until something is so, and returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, held: impl Into<Buttons>, done: impl Fn(&Self) -> bool) -> u32 {
        let held = held.into();
        (1..=3000).find(|_| done(self.hold(1, held))).expect("it never came to pass")
    }

    /// Holds buttons for some ticks, and returns what `look` saw after each.
    pub fn watch<T>(
        &mut self,
        ticks: u32,
        held: impl Into<Buttons>,
        look: impl Fn(&Self) -> T,
    ) -> Vec<T> {
        let held = held.into();
        (0..ticks).map(|_| look(self.hold(1, held))).collect()
    }

    pub fn hero(&self) -> &Sprite {
        &self.world[self.world.state.hero]
    }

    /// The oldest living sprite of a kind.
    #[track_caller]
    pub fn id(&self, kind: &str) -> SpriteId {
        self.world.find(kind).unwrap_or_else(|| panic!("there is no {kind}"))
    }

    #[track_caller]
    pub fn the(&self, kind: &str) -> &Sprite {
        &self.world[self.id(kind)]
    }

    pub fn count(&self, kind: &str) -> usize {
        self.world.count_kind(kind)
    }

    /// Whether the last tick gave this sound.
    pub fn heard(&self, name: &'static str) -> bool {
        let sounds = self.world.events().iter().filter_map(|event| event.cue.sound);
        sounds.map(|sound| sound.vary(0.0)).any(|sound| sound == Sound::new(name).vary(0.0))
    }

    /// Whether the last tick showed this effect.
    pub fn showed(&self, effect: &str) -> bool {
        self.world.events().iter().any(|event| event.cue.effect == Some(effect))
    }
}

impl Deref for Scene {
    type Target = Play;

    fn deref(&self) -> &Play {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Play {
        &mut self.0
    }
}
