//! What the hero hears.

use bb_engine::audio::Audio;

use crate::play::Play;

/// Sounds further from the hero than this are dropped, in pixels: a little past the edge of the view.
const RANGE: f32 = 320.0;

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
