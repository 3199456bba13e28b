//! What the hero hears.

use std::sync::Arc;

use bb_engine::audio::Audio;
use bb_engine::files::{FileError, Files};

use crate::assets::{OwnSounds, Tune};
use crate::level::Level;
use crate::play::Play;

/// Sounds further from the hero than this are dropped, in pixels: a little past the edge of the view.
const RANGE: f32 = 320.0;

/// A level's tune, and the files of its author's that are heard in place of the game's.
pub(crate) struct Soundtrack {
    pub tune: Tune,
    pub own: Option<Arc<dyn Files>>,
}

impl Soundtrack {
    pub(crate) fn of(level: &Level) -> Result<Self, FileError> {
        let tune = level.theme()?.tune;
        let own = OwnSounds::of(&level.home, &tune).map(|own| Arc::new(own) as _);
        Ok(Self { tune, own })
    }
}

/// Plays the sounds of the tick that `play` has just run.
pub fn sound(play: &Play, audio: &mut Audio) {
    let world = &play.world;
    let hero = world[world.state.hero].rect().middle();
    audio.set_range(RANGE);
    audio.set_listener(hero);
    for event in world.events() {
        if let Some(sound) = event.cue.sound {
            audio.play_at(sound, event.at);
        }
    }
}
