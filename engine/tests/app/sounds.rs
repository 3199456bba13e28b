//! What an app plays.

use std::sync::Arc;

use bb_engine::app::{App, Scene};
use bb_engine::audio::Sound;
use bb_engine::files::{Files, Folder, Memory};

use crate::driver::Driver;

struct Modded(Option<Arc<dyn Files>>);

impl Scene for Modded {
    fn own_sounds(&self) -> Option<Arc<dyn Files>> {
        self.0.clone()
    }
}

#[test]
fn a_sound_that_only_a_scene_brings_is_played_with_that_scene_and_not_missed_after_it() {
    let mut app = App::new("", Memory::default(), Modded(None));
    let own = Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets").into());
    for (sounds, voices) in [(None, 0), (Some(Arc::new(own) as Arc<dyn Files>), 1), (None, 1)] {
        app.scene_mut::<Modded>().unwrap().0 = sounds;
        app.wait(1).context_mut().play_if_present(Sound::new("coin"));
        assert_eq!((app.context().audio.voices(), app.take_errors()), (voices, vec![]));
    }
}
