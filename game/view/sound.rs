//! What the hero hears.

use std::sync::Arc;

use bb_engine::audio::Audio;
use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;

use crate::assets::{OwnSounds, Tune};
use crate::elements::earshot::{EARSHOT, is_news};
use crate::level::Level;
use crate::play::Play;
use crate::rules::Cue;

/// What he has set off is heard from its own side, and as if it were no further than this, in pixels.
const FAR_OFF: f32 = EARSHOT / 2.0;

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
    audio.set_range(EARSHOT);
    audio.set_listener(hero);
    // A gate of many cells is heard once, from the nearest.
    let mut linked = Vec::<(&Cue, Vec2)>::new();
    for event in world.events() {
        let (Some(sound), offset) = (event.cue.sound, event.at - hero) else { continue };
        if !event.cue.far {
            audio.play_at(sound, event.at);
            continue;
        }
        let reach = if is_news(world, event.source) { FAR_OFF } else { f32::INFINITY };
        let offset = offset.clamp_length_max(reach);
        match linked.iter_mut().find(|(cue, _)| *cue == event.cue) {
            Some((_, nearest)) if offset.length() < nearest.length() => *nearest = offset,
            Some(_) => {}
            None => linked.push((event.cue, offset)),
        }
    }
    for (cue, offset) in linked {
        cue.sound.into_iter().for_each(|sound| audio.play_at(sound, hero + offset));
    }
}
